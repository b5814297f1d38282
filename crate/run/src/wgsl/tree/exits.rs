//! Turns labelled exits into what WGSL has: running off the end of a block, `break`, `continue`, and a flag where
//! an exit leaves more than one `switch` or `loop`.

use std::mem::take;

use foldhash::HashMap;

use super::{Case, Function, Label, Names, Statement, any, negation};

pub fn lower(function: &mut Function, names: &mut Names) {
    drop_needless_exits(&mut function.body, &[]);
    let mut lowering =
        Lowering { names, variables: &mut function.variables, enclosing: Vec::new(), flags: HashMap::default() };
    function.body = lowering.block(take(&mut function.body));
    match (&function.result, function.body.last()) {
        (None, Some(Statement::Return(None))) => _ = function.body.pop(),
        (None, _) | (_, Some(Statement::Return(_))) => {}
        (Some(ty), _) => function.body.push(Statement::Return(Some(format!("{ty}()")))),
    }
}

/// `reached` are the labels that control comes to by running off the end of the block.
fn drop_needless_exits(block: &mut Vec<Statement>, reached: &[Label]) {
    let mut after_last = reached.to_vec();
    if let Some(&Statement::Exit(label)) = block.last() {
        if reached.contains(&label) {
            block.pop();
        } else {
            after_last.clear();
        }
    }
    let count = block.len();
    for (index, statement) in block.iter_mut().enumerate() {
        let mut reached = if index + 1 == count { after_last.clone() } else { Vec::new() };
        match statement {
            Statement::If { end, .. } => reached.extend(*end),
            Statement::Switch { end, .. } => reached.push(*end),
            Statement::Loop { body, continuing, next, .. } => {
                drop_needless_exits(body, &[*next]);
                drop_needless_exits(continuing, &[]);
                continue;
            }
            _ => {}
        }
        statement.blocks_mut().into_iter().for_each(|inner| drop_needless_exits(inner, &reached));
    }
}

fn exits_to(block: &[Statement], label: Label) -> bool {
    any(block, &mut |statement| matches!(statement, Statement::Exit(target) if *target == label))
}

/// A `switch` or `loop` around the statement at hand.
struct Enclosing {
    end: Label,
    /// Where `continue` goes, if it is a loop.
    next: Option<Label>,
    /// In a `continuing` block, the flag that its `break if` tests.
    done: Option<String>,
    /// The exits that left it on their way further out.
    passing: Vec<Label>,
}

struct Lowering<'f> {
    names: &'f mut Names,
    variables: &'f mut Vec<(String, String)>,
    enclosing: Vec<Enclosing>,
    flags: HashMap<Label, String>,
}

impl Lowering<'_> {
    fn block(&mut self, block: Vec<Statement>) -> Vec<Statement> {
        let mut lowered = Vec::with_capacity(block.len());
        block.into_iter().for_each(|statement| self.statement(statement, &mut lowered));
        lowered
    }

    fn statement(&mut self, statement: Statement, out: &mut Vec<Statement>) {
        match statement {
            Statement::If { condition, then, otherwise, end: Some(end) }
                if exits_to(&then, end) || exits_to(&otherwise, end) =>
            {
                let body = vec![Statement::If { condition, then, otherwise, end: None }];
                self.statement(breakable(body, end), out);
            }
            Statement::If { condition, then, otherwise, .. } => {
                let (then, otherwise) = (self.block(then), self.block(otherwise));
                match (then.is_empty(), otherwise.is_empty()) {
                    (true, true) => {}
                    (true, false) => out.push(Statement::when(negation(&condition), otherwise)),
                    _ => out.push(Statement::If { condition, then, otherwise, end: None }),
                }
            }
            Statement::Switch { selector, mut cases, end } => {
                if let [only] = &mut cases[..]
                    && !exits_to(&only.body, end)
                    && !only.body.last().is_some_and(Statement::is_jump)
                {
                    return out.extend(self.block(take(&mut only.body)));
                }
                self.enclosing.push(Enclosing { end, next: None, done: None, passing: Vec::new() });
                cases.iter_mut().for_each(|case| case.body = self.block(take(&mut case.body)));
                out.push(Statement::Switch { selector, cases, end });
                self.leave(out);
            }
            Statement::Loop { body, continuing, next, end, .. } => self.repeat(body, continuing, next, end, out),
            Statement::Exit(label) => self.exit(label, out),
            other => out.push(other),
        }
    }

    fn repeat(
        &mut self,
        mut body: Vec<Statement>,
        mut continuing: Vec<Statement>,
        next: Label,
        end: Label,
        out: &mut Vec<Statement>,
    ) {
        if !exits_to(&body, next) && !body.last().is_some_and(Statement::is_jump) {
            body.append(&mut continuing);
        }
        self.enclosing.push(Enclosing { end, next: Some(next), done: None, passing: Vec::new() });
        let body = self.block(body);
        let break_if = exits_to(&continuing, end).then(|| self.variable("done"));
        if let Some(done) = &break_if {
            continuing.insert(0, Statement::assign(done, "false"));
            self.enclosing.last_mut().expect("this loop").done = Some(done.clone());
        }
        out.push(Statement::Loop { body, continuing: self.block(continuing), break_if, next, end });
        self.leave(out);
    }

    fn variable(&mut self, hint: &str) -> String {
        let name = self.names.fresh(hint);
        self.variables.push((name.clone(), "bool".into()));
        name
    }

    fn flag(&mut self, label: Label) -> String {
        if let Some(name) = self.flags.get(&label) {
            return name.clone();
        }
        let name = self.variable("leaving");
        self.flags.insert(label, name.clone());
        name
    }

    /// The one statement that gets to a label from here, if there is one.
    fn direct(&self, label: Label) -> Option<Statement> {
        let innermost = self.enclosing.last()?;
        if innermost.end == label {
            // SPIR-V leaves a continue construct only from its last block, so nothing is left to skip.
            return Some(innermost.done.as_ref().map_or(Statement::Break, |done| Statement::assign(done, "true")));
        }
        let next = self.enclosing.iter().rev().find_map(|enclosing| enclosing.next)?;
        (next == label).then_some(Statement::Continue)
    }

    fn exit(&mut self, label: Label, out: &mut Vec<Statement>) {
        match self.direct(label) {
            Some(jump) => out.push(jump),
            None => out.extend([Statement::assign(self.flag(label), "true"), self.pass_on(label)]),
        }
    }

    fn pass_on(&mut self, label: Label) -> Statement {
        if let Some(innermost) = self.enclosing.last_mut().filter(|innermost| !innermost.passing.contains(&label)) {
            innermost.passing.push(label);
        }
        Statement::Break
    }

    /// Closes the innermost `switch` or `loop`, and sends on the exits that only passed through it.
    fn leave(&mut self, out: &mut Vec<Statement>) {
        for label in self.enclosing.pop().expect("pushed on the way in").passing {
            let flag = self.flag(label);
            let onward = match self.direct(label) {
                Some(jump) => vec![Statement::assign(&flag, "false"), jump],
                None => vec![self.pass_on(label)],
            };
            out.push(Statement::when(flag, onward));
        }
    }
}

/// A block that can be left early.
pub fn breakable(body: Vec<Statement>, end: Label) -> Statement {
    Statement::Switch { selector: "0u".into(), cases: vec![Case { values: Vec::new(), is_default: true, body }], end }
}
