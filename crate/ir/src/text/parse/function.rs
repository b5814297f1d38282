//! Reads functions and graphs, and the syntax of their regions and branches.

use super::blocks::Region;
use super::checks::Expectation;
use super::nodes::Entry;
use super::statement::Head;
use super::{Outcome, Parser, error};
use crate::diagnostic::Span;
use crate::grammar::{Kind, Opcode, Operand};
use crate::ir::{Function, Id, Operands};

/// A function or a graph, as either of their syntaxes gives it.
#[derive(Default)]
pub(super) struct Definition<'t> {
    pub id: Id,
    pub start: usize,
    pub parameters: Vec<Id>,
    pub results: Vec<Id>,
    pub control: u32,
    /// Its type, where the text gives one that is not the signature's.
    pub declared_type: Option<Id>,
    pub entries: Vec<Entry<'t>>,
    pub body: Function,
}

impl<'t> Parser<'t> {
    /// `%name: type {attributes}`. A declaration's parameters need no names.
    pub(super) fn argument(&mut self, opcode: Opcode) -> Outcome<Id> {
        let start = self.lex.at;
        let id = if self.lex.peek() == b'%' || opcode == Opcode::Phi {
            let id = self.value_name().and_then(|name| self.define_value(&name))?;
            self.lex.expect(b':').map(|()| id)?
        } else {
            self.module.reserve()
        };
        let ty = self.ty()?;
        self.module.define(id, opcode, ty, &Operands::new());
        self.module.set_position(id, start as u32);
        let entries = self.dictionary()?;
        self.apply_attributes(id, entries)?;
        self.skip_location().map(|()| id)
    }

    /// What follows `spirv.func` or `spirv.ARM.Graph`.
    pub(super) fn function(&mut self, opcode: Opcode, start: usize) -> Outcome<()> {
        self.begin_function(start)?;
        _ = ["private", "public", "nested"].iter().any(|visibility| self.lex.eat_text(visibility));
        let id = self.symbol_name().map(|symbol| self.define_symbol(symbol))?;
        let mut definition = Definition { id, start, ..Definition::default() };
        if opcode == Opcode::Function || self.lex.peek() == b'(' {
            self.lex.expect(b'(')?;
            definition.parameters = self.collect_until(b')', |p| p.argument(Opcode::FunctionParameter))?;
        }
        if self.lex.eat_text("->") {
            definition.results = self.result_types()?;
        }
        if self.lex.peek() == b'"' && self.lex.is_on_same_line() {
            definition.control = self.enumerant(Kind::FunctionControl)?;
        }
        definition.declared_type = self.lex.eat(b':').then(|| self.ty()).transpose()?;
        definition.entries = self.keyword_attributes()?;
        self.recorder.statement(self.lex.since(start));
        if self.lex.eat(b'{') {
            definition.body = self.function_body();
        }
        self.end_function(opcode, definition)?;
        self.location().map(|line| self.module.set_line(id, line))
    }

    pub(super) fn begin_function(&mut self, start: usize) -> Outcome<()> {
        if self.is_in_function() {
            return Err(error(
                self.lex.since(start),
                "a function cannot start inside another: is a `}` missing above?",
            ));
        }
        self.close_value_scope();
        Ok(())
    }

    pub(super) fn end_function(&mut self, opcode: Opcode, mut definition: Definition<'t>) -> Outcome<()> {
        self.close_value_scope();
        let (id, start) = (definition.id, definition.start);
        let parameter_types: Vec<Id> = definition.parameters.iter().map(|&id| self.module.type_of(id)).collect();
        if opcode == Opcode::GraphARM {
            let mut signature = Operands::new();
            signature
                .literal(parameter_types.len() as u32)
                .append(&Operands::of_ids([parameter_types, definition.results.clone()].concat()));
            let ty = definition
                .declared_type
                .unwrap_or_else(|| self.module.intern(Opcode::TypeGraphARM, Id::NONE, &signature));
            self.module.define(id, opcode, ty, &Operands::new());
            self.first_seen(ty, start);
            self.take_graph_inputs(&mut definition);
        } else {
            let result = match definition.results[..] {
                [] => self.void_type(start),
                [result] => result,
                _ => {
                    return Err(error(Span::new(start, self.lex.line_end(start)), "a function has one result at most"));
                }
            };
            let ty = definition.declared_type.unwrap_or_else(|| self.module.function_type(result, parameter_types));
            self.module.define(
                id,
                opcode,
                result,
                Operands::new().push(Kind::FunctionControl, definition.control).id(ty),
            );
            self.first_seen(ty, start);
        }
        self.module.set_position(id, start as u32);
        self.module.functions.push(Function { id, parameters: definition.parameters, ..definition.body });
        self.apply_attributes(id, definition.entries)
    }

    /// A graph has no parameters in SPIR-V: it starts by asking for each input.
    fn take_graph_inputs(&mut self, graph: &mut Definition) {
        for (index, &input) in graph.parameters.iter().enumerate() {
            let index = Operands::of_ids([self.module.u32_constant(index as u32)]);
            self.module.define(input, Opcode::GraphInputARM, self.module.type_of(input), &index);
        }
        if let Some(block) = graph.body.blocks.first_mut() {
            block.ops.insert_many(0, graph.parameters.drain(..));
        }
    }

    pub(super) fn graph_outputs(&mut self, values: &[Id], start: usize) {
        for (index, &value) in values.iter().enumerate() {
            let operands = Operands::of_ids([value, self.module.u32_constant(index as u32)]);
            let output = self.module.add(Opcode::GraphSetOutputARM, Id::NONE, &operands);
            self.first_seen(output, start);
            self.append(output);
        }
    }

    /// Reads up to and with the function's closing brace. Regions are kept on a list, so their depth costs no stack.
    pub(super) fn function_body(&mut self) -> Function {
        self.open_region(Region { span: self.lex.since(self.recovery_point), ..Region::default() });
        while self.is_in_function() {
            self.recovery_point = self.lex.at;
            let outcome = match self.lex.peek() {
                b'}' => self.region_end(),
                b'^' => self.label_line(),
                _ if self.lex.is_at_end() => {
                    let region = self.close_region();
                    if self.errors.is_empty() {
                        self.report(error(region.span, "the `{` here is never closed"));
                    }
                    Ok(())
                }
                _ => self.statement(),
            };
            if let Err(error) = outcome {
                if self.recover(error) {
                    self.open_region(Region::default());
                }
                self.module_is_damaged = true;
            }
        }
        self.finish_blocks()
    }

    /// What follows `spirv.mlir.selection` or `spirv.mlir.loop`, up to and with the opening brace.
    pub(super) fn region_start(&mut self, opcode: Opcode, head: &mut Head<'t>) -> Outcome<()> {
        let start = head.start;
        self.expect_function(start)?;
        let mut region = Region { merge_opcode: Some(opcode), ..Region::default() };
        if self.lex.eat_call("control") {
            self.with_operands(control_of(opcode), |p, _, walker| p.operand_list(&mut region.control, walker, true))?;
            self.lex.expect(b')')?;
        }
        // These name blocks of the region, so they are read once it is open.
        let labels_at = self.lex.at;
        while self.lex.eat_call("merge") || self.lex.eat_call("continue") {
            self.lex.skip_value()?;
            self.lex.expect(b')')?;
        }
        if self.lex.eat_text("->") {
            let is_enclosed = self.lex.eat(b'(');
            region.result_types = self.separated(|p| p.spanned(Self::ty))?;
            is_enclosed.then(|| self.lex.expect(b')')).transpose()?;
        }
        region.span = self.lex.since(start);
        self.lex.expect(b'{')?;
        self.recorder.statement(region.span);
        self.open_region(Region { results: head.results(), ..region });
        if let Err(error) = self.revisit(labels_at, Self::region_labels) {
            self.report(error);
        }
        Ok(())
    }

    fn region_labels(&mut self) -> Outcome<()> {
        loop {
            if self.lex.eat_call("merge") {
                self.region().merge_block = Some(self.id()?);
            } else if self.lex.eat_call("continue") {
                self.region().continue_target = Some(self.id()?);
            } else {
                return Ok(());
            }
            self.lex.expect(b')')?;
        }
    }

    pub(super) fn expect_function(&self, start: usize) -> Outcome<()> {
        if self.is_in_function() { Ok(()) } else { Err(error(self.lex.since(start), "this op belongs in a function")) }
    }

    fn region_end(&mut self) -> Outcome<()> {
        self.lex.eat(b'}');
        let mut region = self.close_region();
        if !self.is_in_function() {
            return Ok(());
        }
        if region.is_generic {
            self.generic_region_end(&mut region)?;
        }
        let yielded = region.yielded.unwrap_or_default();
        for (at, name) in region.results.iter().enumerate() {
            self.bind(name, yielded.get(at).copied());
        }
        for (&value, &(ty, span)) in yielded.iter().zip(&region.result_types) {
            self.check(value, Expectation::Type(ty), span);
        }
        let (names, types, values) = (region.results.len(), region.result_types.len(), yielded.len());
        if region.merge_opcode.is_some() && (types != values || names != values && names > 0) {
            let counts = format!("{names} named results and {types} result types");
            self.report(error(
                region.span,
                format!("this op has {counts}, but its `spirv.mlir.merge` yields {values}"),
            ));
        }
        self.skip_location()
    }

    /// The operands of `spirv.mlir.merge` and of `spirv.ARM.GraphOutputs`: values, then their types.
    pub(super) fn values_with_types(&mut self) -> Outcome<Vec<Id>> {
        self.dictionary()?;
        self.operands.clear();
        if self.has_operand() {
            self.value_list(0)?;
            self.lex.expect(b':')?;
            self.types_of(0)?;
        }
        Ok(self.operands.words().iter().map(|&word| Id(word)).collect())
    }

    pub(super) fn merge(&mut self, yielded: Vec<Id>, start: usize) -> Outcome<()> {
        self.expect_function(start)?;
        self.skip_location()?;
        self.region().yielded = Some(yielded);
        let why = match (self.body.regions.len(), self.lex.peek()) {
            (1, _) => "`spirv.mlir.merge` belongs at the end of a selection or a loop",
            (_, b'}') => return Ok(()),
            _ => "`spirv.mlir.merge` must be the last op of its region",
        };
        Err(error(self.lex.since(start), why))
    }

    /// `^label(%a, %b : type, type)`
    fn successor(&mut self) -> Outcome<()> {
        let (start, label) = (self.lex.at, self.label_use()?);
        let mut passed = Vec::new();
        if self.lex.eat(b'(') && !self.lex.eat(b')') {
            passed = self.separated(|p| p.spanned(Self::id))?;
            for (at, &(value, _)) in passed.iter().enumerate() {
                self.lex.expect(if at == 0 { b':' } else { b',' })?;
                self.type_of(value)?;
            }
            self.lex.expect(b')')?;
        }
        self.add_successor(label, passed, self.lex.since(start));
        Ok(())
    }

    /// Reads the operands of a branch or a switch.
    pub(super) fn branch(&mut self, opcode: Opcode) -> Outcome<()> {
        if opcode == Opcode::Branch {
            return self.successor();
        }
        let tested = self.id()?;
        self.operands.id(tested);
        if opcode == Opcode::Switch {
            return self.switch_cases(tested);
        }
        let mut weights = Vec::new();
        if self.lex.eat(b'[') {
            weights = self.collect_until(b']', Self::literal)?;
        }
        for _ in 0..2 {
            self.lex.expect(b',')?;
            self.successor()?;
        }
        weights.into_iter().for_each(|weight| _ = self.operands.literal(weight));
        Ok(())
    }

    fn switch_cases(&mut self, selector: Id) -> Outcome<()> {
        self.lex.expect(b':')?;
        let ty = self.type_of(selector)?;
        self.lex.expect_text(", [ default :")?;
        self.successor()?;
        self.lex.eat(b',');
        self.until(b']', |p| {
            let literal = p.node()?;
            p.push_case(ty, &literal)?;
            p.lex.expect(b':')?;
            p.successor()
        })
    }
}

/// The control operand of a merge instruction.
pub(super) fn control_of(merge: Opcode) -> &'static [Operand] {
    let operands = merge.info().operands();
    &operands[operands.len() - 1..]
}
