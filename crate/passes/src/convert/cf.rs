//! A function's body: its blocks, the branches of the `cf` dialect between them, and its returns.

use foldhash::{HashMap, HashSet};
use spvlab_ir::analysis::{Dominators, Graph};
use spvlab_ir::diagnostic::Span;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Block, Id, Operands, Scalar};
use spvlab_ir::text::tokens::{Outcome, error, scalar_bits};

use super::Converter;
use super::scf::Ending;
use super::structurize::structurize;
use super::types::{Number, Type};
use super::values::{Name, Operand, Value};
use crate::rewrite::blocks::{reorder, terminator};

struct Label {
    id: Id,
    carriers: Vec<Value>,
    first_mention: Span,
    is_defined: bool,
}

#[derive(Default)]
pub struct Body<'t> {
    pub results: Vec<Type>,
    pub workgroup_size: Option<[u32; 3]>,
    /// The number of the block being read.
    pub current: usize,
    /// Where each block of the text starts among the SPIR-V blocks. One with `scf` ops in it spans several.
    starts: Vec<usize>,
    labels: HashMap<&'t str, Label>,
    /// The uses of values from other blocks: where each is defined, where it is used, and its place.
    distant_uses: Vec<(usize, usize, Span)>,
    /// The depth of the regions directly in the function.
    depth: usize,
}

impl Body<'_> {
    pub fn note_use(&mut self, defining_block: usize, span: Span) {
        self.distant_uses.extend((defining_block != self.current).then_some((defining_block, self.current, span)));
    }
}

impl<'t> Converter<'t> {
    /// Reads from the opening brace on. Returns whether the function has branches.
    pub(super) fn function_body(&mut self, name: Name) -> Outcome<bool> {
        self.lex.expect(b'{')?;
        let (entry, errors) = (self.b.label(), self.errors.len());
        self.body.depth = self.depth + 1;
        self.start_block(entry);
        self.items(|c| if c.lex.peek() == b'^' { c.label_line() } else { c.statement() })?;
        self.expect_ended(Span::new(self.lex.last_end - 1, self.lex.last_end), errors);
        let undefined = self.body.labels.iter().filter(|(_, label)| !label.is_defined);
        let undefined: Vec<_> =
            undefined.map(|(name, label)| error(label.first_mention, format!("there is no block `{name}`"))).collect();
        undefined.into_iter().for_each(|error| self.report(error));
        let has_branches = self.body.starts.len() > 1;
        if has_branches && self.errors.is_empty() {
            self.connect_blocks(name);
        }
        Ok(has_branches)
    }

    fn start_block(&mut self, label: Id) {
        self.body.current = self.body.starts.len();
        self.body.starts.push(self.b.function.blocks.len());
        self.b.start(label);
    }

    /// `errors` is how many there were before the block, since a terminator may have been lost to one.
    fn expect_ended(&mut self, span: Span, errors: usize) {
        match self.ending.take() {
            Some(Ending { op, .. }) if op.text.starts_with("scf.") => {
                self.report(error(op.span, format!("`{}` belongs in a region of an `scf` op", op.text)))
            }
            None if self.errors.len() == errors => {
                self.report(error(span, "the block before this must end with a return or a branch"))
            }
            _ => {}
        }
    }

    fn label(&mut self, name: Name<'t>, types: &[Type]) -> (Id, Vec<Value>) {
        if !self.body.labels.contains_key(name.text) {
            let label = Label {
                id: self.b.label(),
                carriers: self.carriers(types, name.span),
                first_mention: name.span,
                is_defined: false,
            };
            self.body.labels.insert(name.text, label);
        }
        let label = &self.body.labels[name.text];
        (label.id, label.carriers.clone())
    }

    fn label_line(&mut self) -> Outcome<()> {
        let name = self.name(b'^')?;
        self.begin_statement(name.span.start as usize);
        self.expect_ended(name.span, 0);
        let (names, types): (Vec<_>, Vec<_>) =
            self.block_arguments().inspect_err(|_| self.scope.is_incomplete = true)?.into_iter().unzip();
        let (id, carriers) = self.label(name, &types);
        if self.body.labels.get_mut(name.text).is_some_and(|label| std::mem::replace(&mut label.is_defined, true)) {
            self.report(error(name.span, format!("`{}` is already defined", name.text)));
        }
        self.start_block(id);
        let mut values = self.take(&carriers);
        if carriers.iter().map(|carrier| &carrier.ty).ne(&types) {
            let mismatch = error(name.span, format!("`{}` does not take the types that are passed to it", name.text));
            let branch = spvlab_ir::diagnostic::Place::Text(self.body.labels[name.text].first_mention);
            self.report(Box::new(mismatch.related_to(branch, "the branch is here")));
            values.clear();
        }
        for (at, name) in names.into_iter().enumerate() {
            self.define(name, values.get(at).cloned().into_iter().collect());
        }
        Ok(())
    }

    fn end_block(&mut self, op: Name<'t>) -> Outcome<()> {
        if self.depth != self.body.depth && !self.scope.is_incomplete {
            return Err(error(
                op.span,
                format!("`{}` cannot be inside an `scf` op, whose regions end by yielding", op.text),
            ));
        }
        self.ending = Some(Ending { op, condition: Id::NONE, operands: Vec::new() });
        Ok(())
    }

    pub(super) fn return_op(&mut self, op: Name<'t>) -> Outcome<Vec<Value>> {
        self.end_block(op)?;
        self.skip_hints()?;
        let operands = self.operands_with_types()?;
        if !self.scope.is_incomplete {
            let values: Vec<Id> =
                self.all_typed(&operands, &self.body.results.clone(), op.span).iter().map(|it| it.id).collect();
            self.b.op(if values.is_empty() { Opcode::Return } else { Opcode::ReturnValue }, Id::NONE, &values);
        }
        Ok(Vec::new())
    }

    /// `^label(%a : i32)`
    fn successor(&mut self) -> Outcome<(Name<'t>, Vec<Operand>)> {
        let name = self.name(b'^')?;
        if !self.lex.eat(b'(') {
            return Ok((name, Vec::new()));
        }
        let operands = self.operands_with_types()?;
        self.lex.expect(b')').map(|()| (name, operands))
    }

    pub(super) fn case_value(&mut self, scalar: Scalar, seen: &mut HashSet<u64>) -> Outcome<u64> {
        if !matches!(self.lex.peek(), b'0'..=b'9' | b'-') {
            return Err(self.lex.unexpected("a number"));
        }
        let (start, text) = (self.lex.at, self.lex.number());
        let value = scalar_bits(scalar, text).and_then(|value| {
            if seen.insert(value) { Ok(value) } else { Err(format!("there is already a case {text}")) }
        });
        value.map_err(|why| error(self.lex.since(start), why))
    }

    pub(super) fn branch(&mut self, op: Name<'t>) -> Outcome<Vec<Value>> {
        self.end_block(op)?;
        let (mut operands, mut cases, mut width) = (Operands::new(), Vec::new(), 0);
        let (opcode, successors) = match op.text {
            "cf.br" => (Opcode::Branch, vec![self.successor()?]),
            "cf.cond_br" => {
                operands.id(self.typed_operand(Number::BOOL)?);
                self.lex.eat_text("weights").then(|| self.lex.skip_brackets()).transpose()?;
                let mut next = || self.lex.expect(b',').and_then(|()| self.successor());
                (Opcode::BranchConditional, vec![next()?, next()?])
            }
            _ => {
                let (selector, ty, mut seen) = (self.operand()?, self.trailing_type()?, HashSet::default());
                self.expect_kind(op, ty, false)?;
                (_, width) = (operands.id(self.typed(&selector, ty)), ty.scalar.width());
                let mut successors = vec![self.lex.expect_text(", [ default :").and_then(|()| self.successor())?];
                while self.lex.eat(b',') {
                    cases.push(self.case_value(ty.scalar, &mut seen)?);
                    successors.push(self.lex.expect(b':').and_then(|()| self.successor())?);
                }
                self.lex.expect(b']').map(|()| (Opcode::Switch, successors))?
            }
        };
        self.skip_hints()?;

        // A block's arguments are read only on entering it, so all edges can set theirs before the branch.
        // A second edge to one block sets its own on a detour.
        let (mut entered, mut detours) = (HashSet::default(), Vec::new());
        for (at, (name, passed)) in successors.into_iter().enumerate() {
            let types: Vec<Type> = passed
                .iter()
                .map(|it| it.value.as_ref().map_or(Number::I32.into(), |value| value.ty.clone()))
                .collect();
            let (mut label, carriers) = self.label(name, &types);
            if entered.insert(label) || opcode == Opcode::Switch && passed.is_empty() && carriers.is_empty() {
                self.put(&carriers, &passed, name.span);
            } else {
                let detour = self.b.label();
                detours.push((detour, std::mem::replace(&mut label, detour), carriers, passed, name.span));
            }
            at.checked_sub(1).and_then(|case| cases.get(case)).map(|&value| operands.number(value, width));
            operands.id(label);
        }
        self.b.op_with(opcode, Id::NONE, &operands);
        for (detour, target, carriers, passed, span) in detours {
            self.start_block(detour);
            self.put(&carriers, &passed, span);
            self.b.branch(target);
        }
        Ok(Vec::new())
    }

    /// Checks what only the whole graph can show, and makes it structured where the target asks for that.
    fn connect_blocks(&mut self, name: Name) {
        let mut blocks = std::mem::take(&mut self.b.function.blocks);
        let mut units: Vec<Vec<Block>> = self.body.starts.iter().rev().map(|&start| blocks.split_off(start)).collect();
        units.reverse();
        let places: HashMap<Id, usize> = units.iter().enumerate().map(|(at, unit)| (unit[0].label, at)).collect();
        let mut edges = Vec::new();
        for (from, unit) in units.iter().enumerate() {
            let (last, mut seen) = (terminator(&self.b.module, &unit[unit.len() - 1]), HashSet::default());
            edges.extend(
                self.b.module.targets(last).filter(|&label| seen.insert(label)).map(|label| (from, places[&label])),
            );
        }
        let graph = Graph::from_edges(units.len(), &edges);
        let dominators = Dominators::new(&graph, &graph.reversed(), 0);
        for (defining, using, span) in std::mem::take(&mut self.body.distant_uses) {
            if dominators.is_reachable(using) && !dominators.dominates(defining, using) {
                self.report(error(span, format!("some path gets here without computing `{}`", self.lex.slice(span))));
            }
        }
        if self.is_kernel {
            let reached = units.into_iter().enumerate().filter(|&(at, _)| dominators.is_reachable(at));
            self.b.function.blocks = reached.flat_map(|(_, unit)| unit).collect();
            reorder(&self.b.module, &mut self.b.function);
        } else if let Err(why) = structurize(&mut self.b, units, &graph, &dominators) {
            self.report(error(
                name.span,
                format!("the branches of `{}` cannot be given the structure that a shader needs: {why}", name.text),
            ));
        }
    }
}
