//! The language of the signature tables: a rule says what an operand or a result may be, and can say so in words.

use super::op::{Check, Op, Place, RESULT, alternatives, one_of};
use super::shape::{class, form};
use crate::finding::Finding;
use crate::grammar::{Kind, Opcode};
use crate::ir::{Id, Type};

/// A function from names in `$names` to signatures: the rule for the result, then one for each operand word.
macro_rules! signatures {
    ($(#[$doc:meta])* $visibility:vis fn $function:ident($key:ty) in $names:ident {
        $($($name:ident)|+ => [$($rule:expr),*],)*
    }) => {
        $(#[$doc])*
        $visibility fn $function(key: $key) -> &'static [Rule] {
            match key {
                $($($names::$name)|+ => const { &[$($rule),*] },)*
                _ => &[],
            }
        }
    };
}

#[derive(Clone, Copy)]
pub enum Rule {
    /// Anything: a literal, a missing result, or an operand that is checked elsewhere.
    Any,
    Numeric(Numeric),
    /// The type found at another place.
    Same(Place),
    ComponentOf(Place),
    /// A type of this opcode, and what to call it.
    Declared(Opcode, &'static str),
    /// A pointer into one of these storage classes, or into any if there are none.
    Pointer(&'static Rule, &'static [u32]),
    /// A variable in one of these storage classes.
    Variable(&'static [u32]),
    Array(&'static Rule, u64),
    /// A struct of two members.
    Pair(&'static Rule, &'static Rule),
    Constant(&'static Rule),
    Either(&'static Rule, &'static Rule),
    /// An integer as wide as an address.
    Size,
}

#[derive(Clone, Copy)]
pub struct Numeric {
    classes: u8,
    forms: u8,
    /// The widths allowed, or-ed together; 0 for any.
    widths: u32,
    /// A bit for each count allowed; 0 for any.
    counts: u32,
    rows: u32,
    lanes_of: Option<Place>,
    width_of: Option<Place>,
    component_of: Option<Place>,
}

pub const fn numeric(classes: u8, forms: u8) -> Rule {
    let (lanes_of, width_of, component_of) = (None, None, None);
    Rule::Numeric(Numeric { classes, forms, widths: 0, counts: 0, rows: 0, lanes_of, width_of, component_of })
}

macro_rules! refinements {
    ($($(#[$doc:meta])* $name:ident($argument:ident: $type:ty) { $field:ident = $value:expr })*) => {
        impl Rule {
            $($(#[$doc])*
            pub const fn $name(self, $argument: $type) -> Rule {
                let Rule::Numeric(numeric) = self else { panic!("only a numeric rule can be refined") };
                Rule::Numeric(Numeric { $field: $value, ..numeric })
            })*
        }
    };
}

refinements! {
    /// One width, or several or-ed together.
    bits(widths: u32) { widths = widths }
    forms(forms: u8) { forms = forms }
    counts(counts: &[u32]) { counts = bit_set(counts) }
    rows(rows: u32) { rows = rows }
    lanes_of(place: Place) { lanes_of = Some(place) }
    width_of(place: Place) { width_of = Some(place) }
    component_of(place: Place) { component_of = Some(place) }
}

const fn bit_set(numbers: &[u32]) -> u32 {
    match numbers {
        [] => 0,
        [first, rest @ ..] => 1 << *first | bit_set(rest),
    }
}

impl Rule {
    pub const fn vector(self, count: u32) -> Rule {
        self.forms(form::VECTOR).counts(&[count])
    }

    /// As many components as the type at a place has, and as wide.
    pub const fn sized_as(self, place: Place) -> Rule {
        self.lanes_of(place).width_of(place)
    }

    pub const fn or_cooperative(self) -> Rule {
        self.forms(form::SCALAR | form::VECTOR | form::COOPERATIVE)
    }
}

/// The rules that the tables are written in. A plural is a scalar or a vector.
pub mod words {
    pub use super::Rule::{self, *};
    pub use super::numeric;
    pub use crate::verify::op::RESULT;
    pub use crate::verify::shape::{class, form};

    const LANES: u8 = form::SCALAR | form::VECTOR;

    pub const SAME: Rule = Same(RESULT);
    pub const BOOL: Rule = numeric(class::BOOL, form::SCALAR);
    pub const BOOLS: Rule = BOOL.forms(LANES);
    pub const INT: Rule = numeric(class::INT, form::SCALAR);
    pub const INTS: Rule = INT.forms(LANES);
    pub const UINT: Rule = numeric(class::UNSIGNED, form::SCALAR);
    pub const UINTS: Rule = UINT.forms(LANES);
    pub const FLOAT: Rule = numeric(class::FLOAT, form::SCALAR);
    pub const FLOATS: Rule = FLOAT.forms(LANES);
    pub const IEEE_FLOATS: Rule = numeric(class::IEEE, LANES);
    pub const FLOAT_VECTOR: Rule = FLOAT.forms(form::VECTOR);
    pub const MATRIX: Rule = FLOAT.forms(form::MATRIX);
    pub const NUMBER: Rule = numeric(class::INT | class::FLOAT, form::SCALAR);
    pub const NUMBERS: Rule = NUMBER.forms(LANES);
    pub const COOPERATIVE: Rule = NUMBER.forms(form::COOPERATIVE);
    pub const PLAIN: Rule = numeric(class::BOOL | class::INT | class::FLOAT, LANES);
    pub const VECTOR: Rule = numeric(u8::MAX, form::VECTOR);
    pub const I32: Rule = INT.bits(32);
    pub const U32: Rule = UINT.bits(32);
    pub const F32: Rule = FLOAT.bits(32);
    pub const POINTER: Rule = Pointer(&Any, &[]);
    pub const VOID: Rule = Declared(crate::grammar::Opcode::TypeVoid, "void");
}

impl Op<'_> {
    #[inline]
    pub fn expect_signature(&self, signature: &[Rule]) -> Check {
        let [result, operands @ ..] = signature else { return Ok(()) };
        self.expect(RESULT, result)?;
        operands.iter().take(self.len()).enumerate().try_for_each(|(place, rule)| self.expect(place, rule))
    }

    #[inline(always)]
    pub fn expect(&self, place: Place, rule: &Rule) -> Check {
        let holds = match rule {
            Rule::Any => true,
            Rule::Numeric(numeric) => numeric.admits(self, self.type_at(place)),
            &Rule::Same(other) if self.type_at(other) == self.type_at(place) => true,
            _ => rule.admits(self, self.at(place), self.type_at(place)),
        };
        if holds { Ok(()) } else { Err(self.breach(place, rule)) }
    }

    #[cold]
    pub fn breach(&self, place: Place, rule: &Rule) -> Box<Finding> {
        self.unexpected(place, rule.describe(self))
    }
}

impl Rule {
    /// This recurses on the rule, never on the type.
    pub fn admits(&self, op: &Op, value: Id, ty: Id) -> bool {
        let module = op.module;
        match *self {
            Rule::Any => true,
            Rule::Numeric(numeric) => numeric.admits(op, ty),
            Rule::Same(place) => op.types_agree(op.type_at(place), ty),
            Rule::ComponentOf(place) => op.shape_at(place).component == ty,
            Rule::Declared(opcode, _) => module.opcode(ty) == opcode,
            Rule::Pointer(to, classes) => module.pointer(ty).is_some_and(|(storage, pointee)| {
                (classes.is_empty() || classes.contains(&storage))
                    && (pointee == Id::NONE || to.admits(op, Id::NONE, pointee))
            }),
            Rule::Variable(classes) => module.opcode(value).is_variable() && classes.contains(&module.words(value)[0]),
            Rule::Array(of, count) => match module.ty(ty) {
                Type::Array { element, .. } => {
                    module.part_count(ty).is_none_or(|found| found == count) && of.admits(op, Id::NONE, element)
                }
                _ => false,
            },
            Rule::Pair(first, second) => match module.ty(ty) {
                Type::Struct { members: &[a, b] } => first.admits(op, Id::NONE, a) && second.admits(op, Id::NONE, b),
                _ => false,
            },
            Rule::Constant(rule) => op.is_constant(value) && rule.admits(op, value, ty),
            Rule::Either(first, second) => first.admits(op, value, ty) || second.admits(op, value, ty),
            Rule::Size => op.shape(ty).is(class::INT, form::SCALAR) && Some(op.shape(ty).width) == op.address_width(),
        }
    }

    #[cold]
    pub fn describe(&self, op: &Op) -> String {
        match *self {
            Rule::Any => "anything".into(),
            Rule::Numeric(numeric) => numeric.describe(op),
            Rule::Same(place) => format!("{}, like {}", op.name(op.type_at(place)), op.title(place)),
            Rule::ComponentOf(place) => match op.shape_at(place).component.some() {
                Some(component) => format!("{}, the component type of {}", op.name(component), op.title(place)),
                None => format!("the component type of {}", op.title(place)),
            },
            Rule::Declared(_, noun) => noun.into(),
            Rule::Pointer(to, classes) => {
                let into = if classes.is_empty() { "" } else { " into " };
                let to = if matches!(to, Rule::Any) { String::new() } else { format!(" to {}", to.describe(op)) };
                format!("a pointer{into}{}{to}", one_of(Kind::StorageClass, classes))
            }
            Rule::Variable(classes) => format!("a variable in {}", one_of(Kind::StorageClass, classes)),
            Rule::Array(of, count) => format!("an array of {count} elements, each {}", of.describe(op)),
            Rule::Pair(first, second) => format!("a struct of {} and {}", first.describe(op), second.describe(op)),
            Rule::Constant(rule) => format!("a constant that is {}", rule.describe(op)),
            Rule::Either(first, second) => format!("{}, or {}", first.describe(op), second.describe(op)),
            Rule::Size => "an integer as wide as a physical address".into(),
        }
    }
}

impl Numeric {
    #[inline]
    fn admits(&self, op: &Op, ty: Id) -> bool {
        let shape = op.shape(ty);
        shape.is(self.classes, self.forms)
            && (self.widths == 0 || shape.width.is_power_of_two() && self.widths & shape.width != 0)
            && (self.counts == 0 || shape.count == 0 || shape.count < 32 && self.counts >> shape.count & 1 != 0)
            && (self.rows == 0 || self.rows == shape.rows)
            && self.lanes_of.is_none_or(|place| op.type_at(place) == ty || op.lanes_agree(op.type_at(place), ty))
            && self.width_of.is_none_or(|place| op.shape_at(place).width == shape.width)
            && self.component_of.is_none_or(|place| op.shape_at(place).component == shape.component)
    }

    fn describe(&self, op: &Op) -> String {
        let bits = |set: u32| (0..32).filter(move |bit| set >> bit & 1 != 0);
        let named = |set: u8, names: &[(u8, &'static str)]| {
            let (mut left, mut chosen) = (set, Vec::new());
            for &(bits, name) in names {
                if left & bits == bits {
                    left &= !bits;
                    chosen.push(name);
                }
            }
            alternatives(chosen)
        };
        let classes = [
            (u8::MAX, ""),
            (class::BOOL, "boolean"),
            (class::INT, "integer"),
            (class::UNSIGNED, "unsigned integer"),
            (class::FLOAT, "float"),
            (class::IEEE, "IEEE float"),
            (class::ENCODED, "bfloat16 or float8"),
            (class::POINTER, "pointer"),
        ];
        let forms = [
            (form::SCALAR, "scalar"),
            (form::VECTOR, "vector"),
            (form::MATRIX, "matrix"),
            (form::COOPERATIVE, "cooperative matrix"),
        ];
        let widths = alternatives(bits(self.widths).map(|bit| format!("{}-bit", 1u32 << bit)));
        let words = [widths, named(self.classes, &classes), named(self.forms, &forms)];
        let noun = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let article = if noun.starts_with(['i', 'I', 'u', '8']) { "an" } else { "a" };

        let parts = if self.forms == form::MATRIX { "columns" } else { "components" };
        let like = |place: Option<Place>, what: &str| place.map(|place| format!("{what} {}", op.title(place)));
        let conditions = [
            (self.counts != 0).then(|| format!("{} {parts}", alternatives(bits(self.counts)))),
            (self.rows != 0).then(|| format!("{} rows", self.rows)),
            like(self.lanes_of, "as many components as"),
            like(self.width_of, "the bit width of"),
            like(self.component_of, "the component type of"),
        ];
        match conditions.into_iter().flatten().collect::<Vec<_>>() {
            conditions if conditions.is_empty() => format!("{article} {noun}"),
            conditions => format!("{article} {noun} with {}", conditions.join(" and ")),
        }
    }
}
