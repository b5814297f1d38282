//! WGSL expressions, as text with the few facts that combining them needs.

use std::fmt;

/// The templates that select a vector's lanes.
pub const LANES: [&str; 4] = ["$0.x", "$0.y", "$0.z", "$0.w"];

#[derive(Clone, Debug)]
pub struct Expression {
    pub text: String,
    /// Whether it needs no parentheses as an operand.
    is_atom: bool,
    /// Whether WGSL evaluates it when the shader is created, where overflow and the like are errors.
    pub is_constant: bool,
    /// Whether it has the same value wherever it is written.
    pub is_stable: bool,
    /// The bits of an integer constant.
    pub value: Option<u32>,
}

impl Expression {
    /// A variable, or a part of one.
    pub fn reference(text: impl Into<String>) -> Expression {
        Expression { text: text.into(), is_atom: true, is_constant: false, is_stable: false, value: None }
    }

    /// The name of a value.
    pub fn name(text: impl Into<String>) -> Expression {
        Expression { is_stable: true, ..Expression::reference(text) }
    }

    pub fn constant(text: impl Into<String>) -> Expression {
        let text = text.into();
        Expression { is_atom: !text.starts_with('-'), is_constant: true, ..Expression::name(text) }
    }

    pub fn u32(value: u32) -> Expression {
        let text = if value > 0xff_ffff { format!("{value:#x}u") } else { format!("{value}u") };
        Expression { value: Some(value), ..Expression::constant(text) }
    }

    pub fn i32(value: i32) -> Expression {
        // A literal has no sign, and 2147483648 is no i32.
        let text = if value == i32::MIN { format!("i32({value})") } else { format!("{value}i") };
        Expression { value: Some(value as u32), ..Expression::constant(text) }
    }

    /// Replaces `$0`, `$1` and so on with operands, in parentheses where they need them.
    pub fn fill(template: &str, operands: &[Expression]) -> Expression {
        let mut pieces = template.split('$');
        let mut text = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let (operand, rest) = (&operands[usize::from(piece.as_bytes()[0] - b'0')], &piece[1..]);
            let stands_alone =
                (text.ends_with(['(', '[']) || text.ends_with(", ")) && rest.starts_with([',', ')', ']']);
            text += &if stands_alone || template.len() == 2 { operand.argument() } else { operand.operand() };
            text += rest;
        }
        let is_constant = operands.iter().all(|operand| operand.is_constant);
        Expression { is_atom: is_atom(&text), is_constant, ..Expression::reference(text) }
    }

    /// A call of a built-in function or a constructor.
    pub fn build(function: &str, arguments: &[Expression]) -> Expression {
        let list: Vec<String> = arguments.iter().map(Expression::argument).collect();
        let is_constant = arguments.iter().all(|argument| argument.is_constant);
        Expression { is_constant, ..Expression::reference(format!("{function}({})", list.join(", "))) }
    }

    /// A call of a function that the shader declares.
    pub fn call(function: &str, arguments: &[Expression]) -> Expression {
        Expression { is_constant: false, ..Expression::build(function, arguments) }
    }

    pub fn apply(&self, template: &str) -> Expression {
        Expression::fill(template, std::slice::from_ref(self))
    }

    /// Lane `index` of a vector.
    pub fn lane(&self, index: u32) -> Expression {
        self.apply(LANES[index as usize % 4])
    }

    /// Each lane of a vector of `count`, or a scalar itself.
    pub fn lanes(&self, count: u32) -> Vec<Expression> {
        if count == 1 { vec![self.clone()] } else { (0..count).map(|lane| self.lane(lane)).collect() }
    }

    fn operand(&self) -> String {
        if self.is_atom { self.text.clone() } else { format!("({})", self.text) }
    }

    pub fn argument(&self) -> String {
        // WGSL would read `f(a < b, c > d)` as a template.
        if self.text.contains(" < ") { self.operand() } else { self.text.clone() }
    }
}

/// Whether the text has no operator outside its brackets.
fn is_atom(text: &str) -> bool {
    let mut depth = 0;
    let is_operator = |letter: char| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        depth == 0 && " -!~".contains(letter)
    };
    !text.chars().any(is_operator)
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A sum of a constant and of `u32` expressions, each times a constant.
#[derive(Clone, Debug, Default)]
pub struct Sum {
    pub constant: u32,
    pub terms: Vec<(Expression, u32)>,
}

impl Sum {
    pub fn of(term: Expression, factor: u32) -> Sum {
        Sum::default().plus(term, factor)
    }

    pub fn plus(mut self, term: Expression, factor: u32) -> Sum {
        match term.value {
            Some(value) => self.constant = self.constant.wrapping_add(value.wrapping_mul(factor)),
            None => self.terms.push((term, factor)),
        }
        self
    }

    pub fn shifted(&self, by: u32) -> Sum {
        self.clone().plus(Expression::u32(by), 1)
    }

    /// The sum divided by a power of two, rounded down.
    pub fn over(&self, divisor: u32) -> Expression {
        if self.terms.iter().any(|(_, factor)| !factor.is_multiple_of(divisor)) {
            return self.over(divisor / 2).apply("$0 / 2u");
        }
        let scaled = self.terms.iter().map(|(term, factor)| match factor / divisor {
            1 => term.clone(),
            factor => Expression::fill("$0 * $1", &[term.clone(), Expression::u32(factor)]),
        });
        // Pointer arithmetic may go backwards.
        let constant = Expression::u32((self.constant as i32).div_euclid(divisor as i32) as u32);
        let parts = scaled.chain((constant.value != Some(0)).then(|| constant.clone()));
        parts.reduce(|sum, part| Expression::fill("$0 + $1", &[sum, part])).unwrap_or(constant)
    }
}
