//! WGSL functions as trees of statements, and the passes that make them legal. Expressions are text.
//!
//! A tree starts with labelled exits, as SPIR-V has them. [`finish`] turns those into `break` and `continue`, makes
//! every barrier uniform, and gives each value a scope that holds its uses.

mod budget;
mod exits;
mod lockstep;
mod print;
mod scopes;
mod uniformity;

pub use budget::limit_rounds;
pub use print::{NESTING, print};

use spvlab_ir::analysis::Graph;

use super::names::Names;

/// A place that an [`Statement::Exit`] can go to. Labels are unique in a shader, and never zero.
pub type Label = u32;

#[derive(Clone, Debug)]
pub enum Statement {
    Let {
        name: String,
        ty: String,
        value: String,
    },
    Assign {
        target: String,
        value: String,
    },
    /// A call of a helper, for its effect.
    Do(String),
    /// A call of one of the kernel's own functions. `result` is the name and type of a new value.
    Call {
        result: Option<(String, String)>,
        callee: usize,
        arguments: Vec<String>,
    },
    Barrier {
        storage: bool,
    },
    If {
        condition: String,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
        end: Option<Label>,
    },
    /// No case falls through. Exactly one is the default.
    Switch {
        selector: String,
        cases: Vec<Case>,
        end: Label,
    },
    /// `next` is the start of `continuing`.
    Loop {
        body: Vec<Statement>,
        continuing: Vec<Statement>,
        break_if: Option<String>,
        next: Label,
        end: Label,
    },
    Exit(Label),
    Break,
    Continue,
    Return(Option<String>),
}

#[derive(Clone, Debug)]
pub struct Case {
    pub values: Vec<u32>,
    pub is_default: bool,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    /// Names and types.
    pub parameters: Vec<(String, String)>,
    pub result: Option<String>,
    /// Names and types.
    pub variables: Vec<(String, String)>,
    pub body: Vec<Statement>,
}

impl Statement {
    pub fn assign(target: impl Into<String>, value: impl Into<String>) -> Statement {
        Statement::Assign { target: target.into(), value: value.into() }
    }

    pub fn when(condition: impl Into<String>, then: Vec<Statement>) -> Statement {
        Statement::If { condition: condition.into(), then, otherwise: Vec::new(), end: None }
    }

    fn is_jump(&self) -> bool {
        matches!(self, Statement::Exit(_) | Statement::Break | Statement::Continue | Statement::Return(_))
    }

    fn blocks(&self) -> Vec<&[Statement]> {
        match self {
            Statement::If { then, otherwise, .. } => vec![then, otherwise],
            Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body[..]).collect(),
            Statement::Loop { body, continuing, .. } => vec![body, continuing],
            _ => Vec::new(),
        }
    }

    fn blocks_mut(&mut self) -> Vec<&mut Vec<Statement>> {
        match self {
            Statement::If { then, otherwise, .. } => vec![then, otherwise],
            Statement::Switch { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
            Statement::Loop { body, continuing, .. } => vec![body, continuing],
            _ => Vec::new(),
        }
    }

    /// The expressions of the statement itself, without those of its blocks.
    fn expressions(&self) -> Vec<&str> {
        match self {
            Statement::Let { value: only, .. }
            | Statement::Do(only)
            | Statement::If { condition: only, .. }
            | Statement::Switch { selector: only, .. }
            | Statement::Loop { break_if: Some(only), .. }
            | Statement::Return(Some(only)) => vec![only],
            Statement::Assign { target, value } => vec![target, value],
            Statement::Call { arguments, .. } => arguments.iter().map(String::as_str).collect(),
            _ => Vec::new(),
        }
    }
}

/// Whether any statement passes a test, however deep it lies.
fn any(block: &[Statement], test: &mut impl FnMut(&Statement) -> bool) -> bool {
    block.iter().any(|statement| test(statement) || statement.blocks().into_iter().any(|inner| any(inner, test)))
}

pub fn has_loops(functions: &[Function]) -> bool {
    functions.iter().any(|function| any(&function.body, &mut |statement| matches!(statement, Statement::Loop { .. })))
}

/// How many statements the entry point has once every call is inlined, which drivers do.
pub fn inlined_size(functions: &[Function]) -> u64 {
    let (mut sizes, mut calls) = (vec![0u64; functions.len()], Vec::new());
    for (caller, function) in functions.iter().enumerate() {
        any(&function.body, &mut |statement| {
            if let Statement::Call { callee, .. } = statement {
                calls.push((caller, *callee));
            }
            sizes[caller] += 1;
            false
        });
    }
    let calls = Graph::from_edges(functions.len(), &calls);
    let add_callees = |caller: usize| {
        sizes[caller] = calls.of(caller).fold(sizes[caller], |sum, callee| sum.saturating_add(sizes[callee]));
    };
    calls.walk(0, |_, _| {}, add_callees);
    sizes[0]
}

fn for_each_mut(block: &mut [Statement], visit: &mut impl FnMut(&mut Statement)) {
    for statement in block {
        visit(statement);
        statement.blocks_mut().into_iter().for_each(|inner| for_each_mut(inner, visit));
    }
}

/// The names that a piece of WGSL refers to, which leaves out members.
pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_' && letter != '.');
    words
        .filter_map(|word| word.split('.').next())
        .filter(|word| word.starts_with(|first: char| !first.is_ascii_digit()))
}

pub fn negation(condition: &str) -> String {
    let is_name = |text: &str| identifiers(text).next() == Some(text);
    match condition.strip_prefix('!') {
        Some(name) if is_name(name) => name.into(),
        _ if is_name(condition) => format!("!{condition}"),
        _ => format!("!({condition})"),
    }
}

/// Marks the functions that pass a test, and all that call them.
fn with_callers(functions: &[Function], mut test: impl FnMut(&Statement) -> bool) -> Vec<bool> {
    let mut callers = vec![Vec::new(); functions.len()];
    let mut worklist = Vec::new();
    for (index, function) in functions.iter().enumerate() {
        any(&function.body, &mut |statement| {
            if let Statement::Call { callee, .. } = statement {
                callers[*callee].push(index);
            }
            worklist.extend(test(statement).then_some(index));
            false
        });
    }
    let mut marked = vec![false; functions.len()];
    while let Some(index) = worklist.pop() {
        if !std::mem::replace(&mut marked[index], true) {
            worklist.extend(&callers[index]);
        }
    }
    marked
}

/// What lies outside the functions, as far as uniformity goes.
pub struct Surroundings<'s> {
    /// The names whose value may differ between the invocations of a workgroup.
    pub varying: Vec<&'s str>,
    /// The name and text of each helper.
    pub helpers: Vec<(&'s str, &'s str)>,
}

/// Makes the functions legal WGSL. The first is the entry point.
pub fn finish(mut functions: Vec<Function>, surroundings: &Surroundings, names: &mut Names) -> Vec<Function> {
    let mut lowered = functions.clone();
    lowered.iter_mut().for_each(|function| exits::lower(function, names));
    if !uniformity::barriers_are_uniform(&lowered, surroundings) {
        lockstep::predicate(&mut functions, names);
        functions.iter_mut().for_each(|function| exits::lower(function, names));
        lowered = functions;
    }
    lowered.iter_mut().for_each(scopes::widen);
    lowered
}

/// Hands a built-in value from the entry point to each function that mentions it, as a parameter: in a global
/// variable it would not count as uniform.
pub fn pass_down(functions: &mut [Function], name: &str, ty: &str) {
    let mentions =
        |statement: &Statement| statement.expressions().into_iter().flat_map(identifiers).any(|word| word == name);
    let needs = with_callers(functions, mentions);
    for (function, _) in functions.iter_mut().zip(&needs).filter(|(_, needs)| **needs) {
        function.parameters.push((name.into(), ty.into()));
        for_each_mut(&mut function.body, &mut |statement| match statement {
            Statement::Call { callee, arguments, .. } if needs[*callee] => arguments.push(name.into()),
            _ => {}
        });
    }
}
