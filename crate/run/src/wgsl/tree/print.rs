//! Writes finished functions as text.

use super::{Function, Statement};

/// How deep WGSL lets statements nest.
pub const NESTING: usize = 127;

/// Returns None if the function nests too deep.
pub fn print(function: &Function, all: &[Function]) -> Option<String> {
    let parameters: Vec<String> = function.parameters.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
    let result = function.result.as_ref().map_or(String::new(), |ty| format!(" -> {ty}"));
    let mut printer = Printer { all, text: String::new(), indent: 0, depth: 0, deepest: 0 };
    printer.open(&format!("fn {}({}){result} {{", function.name, parameters.join(", ")));
    function.variables.iter().for_each(|(name, ty)| printer.line(&format!("var {name}: {ty};")));
    printer.block(&function.body);
    printer.close();
    (printer.deepest <= NESTING).then_some(printer.text)
}

struct Printer<'f> {
    all: &'f [Function],
    text: String,
    indent: usize,
    /// As Chromium counts: a level for a construct, and another for its block.
    depth: usize,
    deepest: usize,
}

impl Printer<'_> {
    fn line(&mut self, line: &str) {
        self.text.extend(std::iter::repeat_n("    ", self.indent).chain([line, "\n"]));
    }

    fn open(&mut self, line: &str) {
        self.line(line);
        self.indent += 1;
    }

    fn close(&mut self) {
        self.indent -= 1;
        self.line("}");
    }

    fn block(&mut self, block: &[Statement]) {
        self.depth += 2;
        self.deepest = self.deepest.max(self.depth);
        block.iter().for_each(|statement| self.statement(statement));
        self.depth -= 2;
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Let { name, value, .. } => self.line(&format!("let {name} = {value};")),
            Statement::Assign { target, value } => self.line(&format!("{target} = {value};")),
            Statement::Do(call) => self.line(&format!("{call};")),
            Statement::Call { result, callee, arguments } => {
                let binding =
                    |(name, ty): &(String, String)| format!("{}{name} = ", if ty.is_empty() { "" } else { "let " });
                let binding = result.as_ref().map_or(String::new(), binding);
                self.line(&format!("{binding}{}({});", self.all[*callee].name, arguments.join(", ")));
            }
            Statement::Barrier { storage } => {
                if *storage {
                    self.line("storageBarrier();");
                }
                self.line("workgroupBarrier();");
            }
            Statement::If { condition, then, otherwise, .. } => self.chain(condition, then, otherwise),
            Statement::Switch { selector, cases, .. } => {
                self.open(&format!("switch {selector} {{"));
                self.depth += 1;
                for case in cases {
                    let values: Vec<String> = case.values.iter().map(|value| format!("{value}u")).collect();
                    self.open(&if case.is_default {
                        "default {".into()
                    } else {
                        format!("case {} {{", values.join(", "))
                    });
                    self.block(&case.body);
                    self.close();
                }
                self.depth -= 1;
                self.close();
            }
            Statement::Loop { body, continuing, break_if, .. } => {
                self.open("loop {");
                self.block(body);
                if !continuing.is_empty() {
                    self.open("continuing {");
                    self.block(continuing);
                    break_if.iter().for_each(|done| self.line(&format!("break if {done};")));
                    self.close();
                }
                self.close();
            }
            Statement::Exit(_) => unreachable!("exits are lowered before printing"),
            Statement::Break => self.line("break;"),
            Statement::Continue => self.line("continue;"),
            Statement::Return(None) => self.line("return;"),
            Statement::Return(Some(value)) => self.line(&format!("return {value};")),
        }
    }

    fn chain(&mut self, condition: &str, then: &[Statement], mut otherwise: &[Statement]) {
        let depth = self.depth;
        self.open(&format!("if {condition} {{"));
        self.block(then);
        while !otherwise.is_empty() {
            self.indent -= 1;
            self.depth += 1;
            if let [Statement::If { condition, then, otherwise: rest, .. }] = otherwise {
                self.open(&format!("}} else if {condition} {{"));
                self.block(then);
                otherwise = rest;
            } else {
                self.open("} else {");
                self.depth -= 1;
                self.block(std::mem::take(&mut otherwise));
            }
        }
        self.depth = depth;
        self.close();
    }
}
