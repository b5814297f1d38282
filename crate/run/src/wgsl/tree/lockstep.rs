//! Makes every barrier uniform, for kernels where WGSL can't see that it is.
//!
//! All invocations go through every construct that holds a barrier. One that would have branched past it sets
//! `skip_to` to the label that it is bound for, does nothing but barriers on the way, and wakes up there.
//!
//! ```text
//! if id >= n { return; }              if skip_to == 0u { if id >= n { skip_to = 7u; } }
//! tile[i] = x;                        if skip_to == 0u { tile[i] = x; }
//! workgroupBarrier();                 workgroupBarrier();
//! ```
//!
//! A loop with a barrier goes on until a vote finds no invocation left in it.

use std::mem::take;

use super::exits::breakable;
use super::{Function, Label, Names, Statement, any, negation, with_callers};

const AWAKE: &str = "skip_to == 0u";

pub fn predicate(functions: &mut [Function], names: &mut Names) {
    let synchronizing = with_callers(functions, |statement| matches!(statement, Statement::Barrier { .. }));
    for (function, _) in functions.iter_mut().zip(&synchronizing).filter(|(_, synchronizes)| **synchronizes) {
        let result = function.result.as_ref().map(|ty| (names.fresh("result"), ty.clone()));
        function.variables.extend(result.clone());
        let (end, result) = (names.label(), result.map(|(name, _)| name));
        let mut pass = Predication { synchronizing: &synchronizing, names, end, result, out: Vec::new() };
        pass.block(take(&mut function.body));
        pass.wake_at(end);
        pass.out.push(Statement::Return(pass.result));
        function.body = pass.out;
    }
}

fn skip_to(label: Label) -> Statement {
    Statement::assign("skip_to", format!("{label}u"))
}

struct Predication<'p> {
    synchronizing: &'p [bool],
    names: &'p mut Names,
    /// The end of the function.
    end: Label,
    result: Option<String>,
    out: Vec<Statement>,
}

impl Predication<'_> {
    fn synchronizes(&self, statement: &Statement) -> bool {
        any(std::slice::from_ref(statement), &mut |inner| match inner {
            Statement::Call { callee, .. } => self.synchronizing[*callee],
            other => matches!(other, Statement::Barrier { .. }),
        })
    }

    fn block(&mut self, block: Vec<Statement>) {
        let mut plain = Vec::new();
        for statement in block {
            if self.synchronizes(&statement) {
                self.guarded(take(&mut plain));
                self.construct(statement);
            } else {
                plain.push(statement);
            }
        }
        self.guarded(plain);
    }

    /// Adds statements without barriers, for the invocations that are awake.
    fn guarded(&mut self, mut block: Vec<Statement>) {
        if !block.is_empty() {
            let end = self.names.label();
            self.redirect_exits(&mut block, end, &mut Vec::new());
            self.out.push(Statement::when(AWAKE, vec![breakable(block, end)]));
        }
    }

    /// Makes each jump out of the guarded statements go to their end instead. `inner` are the labels within them.
    fn redirect_exits(&self, block: &mut Vec<Statement>, end: Label, inner: &mut Vec<Label>) {
        for statement in block.iter_mut() {
            let outer = inner.len();
            match statement {
                Statement::If { end, .. } => inner.extend(*end),
                Statement::Switch { end, .. } => inner.push(*end),
                Statement::Loop { next, end, .. } => inner.extend([*next, *end]),
                _ => {}
            }
            statement.blocks_mut().into_iter().for_each(|block| self.redirect_exits(block, end, inner));
            inner.truncate(outer);
        }
        match block.pop() {
            Some(Statement::Exit(label)) if !inner.contains(&label) => {
                block.extend([skip_to(label), Statement::Exit(end)])
            }
            Some(Statement::Return(value)) => {
                block.extend(self.result.as_ref().zip(value).map(|(result, value)| Statement::assign(result, value)));
                block.extend([skip_to(self.end), Statement::Exit(end)]);
            }
            last => block.extend(last),
        }
    }

    fn wake_at(&mut self, label: Label) {
        self.out.push(Statement::when(format!("skip_to == {label}u"), vec![skip_to(0)]));
    }

    fn construct(&mut self, statement: Statement) {
        match statement {
            Statement::If { condition, mut then, otherwise, end } => {
                let (start_of_else, end) = (self.names.label(), end.unwrap_or_else(|| self.names.label()));
                self.out.push(Statement::when(
                    AWAKE,
                    vec![Statement::when(negation(&condition), vec![skip_to(start_of_else)])],
                ));
                end_with_exit(&mut then, end);
                self.block(then);
                self.wake_at(start_of_else);
                self.block(otherwise);
                self.wake_at(end);
            }
            Statement::Switch { selector, mut cases, end } => {
                let labels: Vec<Label> = cases.iter().map(|_| self.names.label()).collect();
                let choices = cases.iter_mut().zip(&labels);
                let bodies: Vec<_> =
                    choices.map(|(case, &label)| std::mem::replace(&mut case.body, vec![skip_to(label)])).collect();
                self.out.push(Statement::when(AWAKE, vec![Statement::Switch { selector, cases, end }]));
                for (mut body, label) in bodies.into_iter().zip(labels) {
                    self.wake_at(label);
                    end_with_exit(&mut body, end);
                    self.block(body);
                }
                self.wake_at(end);
            }
            Statement::Loop { body, continuing, next, end, .. } => {
                let before = take(&mut self.out);
                self.out.push(Statement::when("!any_awake(local_invocation_index)", vec![Statement::Exit(end)]));
                self.block(body);
                self.wake_at(next);
                self.block(continuing);
                let body = std::mem::replace(&mut self.out, before);
                self.out.push(Statement::Loop { body, continuing: Vec::new(), break_if: None, next, end });
                self.wake_at(end);
            }
            // An invocation that left a loop earlier still needs the value of its own last call.
            Statement::Call { result: Some((name, ty)), callee, arguments } => {
                let value = self.names.fresh("returned");
                self.out.push(Statement::Call { result: Some((value.clone(), ty.clone())), callee, arguments });
                self.guarded(vec![Statement::Let { name, ty, value }]);
            }
            other => self.out.push(other),
        }
    }
}

fn end_with_exit(block: &mut Vec<Statement>, label: Label) {
    if !block.last().is_some_and(Statement::is_jump) {
        block.push(Statement::Exit(label));
    }
}
