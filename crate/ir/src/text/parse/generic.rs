//! MLIR's generic form: `"spirv.IAdd"(%a, %b)[^successors] <{properties}> ({regions}) {attributes} : (types) -> types`.
//!
//! MLIR keeps an instruction's id operands in SPIR-V's order and moves the rest into named properties, so one walk of
//! the grammar reads any op.

use super::blocks::Region;
use super::checks::Expectation;
use super::function::{Definition, control_of};
use super::nodes::{Entry, Node, Value, take};
use super::statement::{Head, Read, replicated};
use super::{Outcome, Parser, error};
use crate::diagnostic::Span;
use crate::grammar::{Kind, Opcode, Operand};
use crate::ir::{Id, Operands};
use crate::text::Mnemonic;

#[derive(Default)]
pub(super) struct Generic<'t> {
    pub span: Span,
    pub operands: Vec<(Id, Span)>,
    successors: Vec<(Id, Span)>,
    /// Its properties and its attributes.
    pub entries: Vec<Entry<'t>>,
    operand_types: Vec<(Id, Span)>,
    results: Vec<(Id, Span)>,
}

impl<'t> Generic<'t> {
    pub fn property(&mut self, name: &str) -> Outcome<Node<'t>> {
        take(&mut self.entries, name).ok_or_else(|| error(self.span, format!("this op needs the property `{name}`")))
    }

    fn result(&self) -> Outcome<(Id, Span)> {
        self.results.first().copied().ok_or_else(|| error(self.span, "this op needs a result type"))
    }

    fn values(&self) -> Vec<Id> {
        self.operands.iter().map(|operand| operand.0).collect()
    }
}

/// The properties that may hold an operand, in the order in which ops have them.
fn properties_for(operand: &Operand) -> &'static [&'static str] {
    match (operand.kind, operand.name()) {
        (Kind::IdScope, _) => &["execution_scope", "memory_scope"],
        (Kind::IdMemorySemantics, _) => &["semantics", "memory_semantics", "equal_semantics", "unequal_semantics"],
        (Kind::IdRef, "MemoryLayout") => &["matrix_layout"],
        (Kind::IdRef, "Function") => &["callee"],
        (Kind::IdRef, "Entry Point") => &["fn"],
        (Kind::IdRef, "Type") => &["cooperative_matrix_type"],
        (Kind::GroupOperation, _) => &["group_operation"],
        (Kind::MemoryAccess, _) => &["memory_access", "memory_operand", "source_memory_access"],
        (Kind::ImageOperands, _) => &["image_operands"],
        (Kind::PackedVectorFormat, _) => &["format"],
        (Kind::CooperativeMatrixOperands, _) => &["matrix_operands"],
        (Kind::StorageClass, _) => &["storage_class"],
        (Kind::ExecutionMode, _) => &["execution_mode"],
        (Kind::LiteralInteger, _) => {
            &["indices", "components", "values", "alignment", "source_alignment", "graph_constant_id"]
        }
        _ => &[],
    }
}

impl<'t> Parser<'t> {
    /// From the quoted name up to the regions.
    pub(super) fn generic_start(&mut self) -> Outcome<(&'t str, Generic<'t>)> {
        let start = self.lex.at;
        self.lex.string()?;
        let mut op = Generic { span: self.lex.since(start), ..Generic::default() };
        self.lex.expect(b'(')?;
        op.operands = self.collect_until(b')', |p| p.spanned(Self::id))?;
        if self.lex.eat(b'[') {
            op.successors = self.collect_until(b']', |p| p.spanned(Self::label_use))?;
        }
        if self.lex.eat(b'<') {
            op.entries = self.dictionary()?;
            self.lex.expect(b'>')?;
        }
        Ok((self.lex.slice(op.span).trim_matches('"'), op))
    }

    /// From after the regions to the end of the type.
    pub(super) fn generic_end(&mut self, op: &mut Generic<'t>) -> Outcome<()> {
        op.entries.extend(self.dictionary()?);
        self.lex.expect_text(": (")?;
        let types = self.collect_until(b')', |p| p.spanned(Self::ty))?;
        self.lex.expect_text("->")?;
        op.results = if self.lex.eat(b'(') {
            self.collect_until(b')', |p| p.spanned(Self::ty))?
        } else {
            vec![self.spanned(Self::ty)?]
        };
        if op.operands.len() != types.len() {
            return Err(error(
                op.span,
                format!("this op has {} operands, but its type lists {}", op.operands.len(), types.len()),
            ));
        }
        op.operands
            .iter()
            .zip(&types)
            .for_each(|(value, &(ty, span))| self.check(value.0, Expectation::Type(ty), span));
        op.operand_types = types;
        Ok(())
    }

    pub(super) fn generic_op(&mut self, head: &mut Head<'t>) -> Outcome<Read<'t>> {
        let (name, mut op) = self.generic_start()?;
        match name {
            "spirv.func" | "func.func" => return self.generic_function(Opcode::Function, op).map(|()| Read::Region),
            "spirv.ARM.Graph" => return self.generic_function(Opcode::GraphARM, op).map(|()| Read::Region),
            "spirv.mlir.selection" => {
                return self.generic_region(Opcode::SelectionMerge, head, op).map(|()| Read::Region);
            }
            "spirv.mlir.loop" => return self.generic_region(Opcode::LoopMerge, head, op).map(|()| Read::Region),
            "spirv.SpecConstantOperation" => return self.generic_wrapper(op),
            _ => self.generic_end(&mut op)?,
        }
        if let Some(symbol) = take(&mut op.entries, "sym_name") {
            head.symbol = Some(self.symbol_in(symbol)?);
        }
        let start = op.span.start as usize;
        match name {
            "spirv.mlir.merge" => self.merge(op.values(), start).map(|()| Read::Done),
            "spirv.ARM.GraphOutputs" => {
                self.expect_function(start).map(|()| self.graph_outputs(&op.values(), start)).map(|()| Read::Done)
            }
            "spirv.mlir.addressof" | "spirv.mlir.referenceof" => {
                let symbol = op.property(if name == "spirv.mlir.addressof" { "variable" } else { "spec_const" })?;
                let (symbol, (ty, span)) = (self.id_in(&symbol)?, op.result()?);
                self.check(symbol, Expectation::Type(ty), span);
                Ok(Read::Handle(symbol))
            }
            "spirv.GlobalVariable" => {
                let initializer = take(&mut op.entries, "initializer").map(|node| self.id_in(&node)).transpose()?;
                let ty = self.id_in(&op.property("type")?)?;
                self.variable_op(ty, initializer, op.entries)
            }
            "func.return" => {
                self.generic_instruction(if op.operands.is_empty() { "spirv.Return" } else { "spirv.ReturnValue" }, op)
            }
            _ => self.generic_instruction(name, op),
        }
    }

    fn generic_instruction(&mut self, name: &str, mut op: Generic<'t>) -> Outcome<Read<'t>> {
        let mnemonic = self.mnemonic(name, Span { start: op.span.start + 1, end: op.span.end - 1 })?;
        let opcode = mnemonic.opcode;
        let mut ty = op.results.first().map_or(Id::NONE, |result| result.0);
        match opcode {
            Opcode::Constant => return self.constant_op(&op.property("value")?, Some(op.result()?.0), op.entries),
            Opcode::ConstantCompositeReplicateEXT => {
                return self.constant_op(&replicated(op.property("value")?), Some(op.result()?.0), op.entries);
            }
            Opcode::SpecConstant => return self.spec_constant_op(&op.property("default_value")?, op.entries),
            Opcode::SpecConstantComposite | Opcode::SpecConstantCompositeReplicateEXT => {
                ty = self.id_in(&op.property("type")?)?;
                self.push_ids(&op.property(if opcode == Opcode::SpecConstantComposite {
                    "constituents"
                } else {
                    "constituent"
                })?)?;
            }
            Opcode::EntryPoint | Opcode::GraphEntryPointARM => {
                if opcode == Opcode::EntryPoint {
                    self.operands.push(
                        Kind::ExecutionModel,
                        self.enumerant_in(Kind::ExecutionModel, &op.property("execution_model")?)?,
                    );
                }
                self.push_entry_function(op.property("fn")?, None)?;
                self.push_ids(&op.property("interface")?)?;
            }
            _ if opcode.is_branch() => self.generic_branch(opcode, &mut op)?,
            _ => self.generic_operands(mnemonic, &mut op, ty)?,
        }
        let ty = match (ty.some(), mnemonic.instruction.has_type) {
            (None, true) => self.void_type(op.span.start as usize),
            _ => ty,
        };
        Ok(Read::Op { opcode, ty, entries: op.entries })
    }

    fn push_ids(&mut self, list: &Node<'t>) -> Outcome<()> {
        list.leaves().into_iter().try_for_each(|node| self.id_in(node).map(|id| _ = self.operands.id(id)))
    }

    fn generic_operands(&mut self, mnemonic: &Mnemonic, op: &mut Generic<'t>, result: Id) -> Outcome<()> {
        let mut values = std::mem::take(&mut op.operands).into_iter();
        // The rest of a property that is a list, last first.
        let mut listed: Vec<Node> = Vec::new();
        self.with_operands(mnemonic.instruction.operands(), |p, out, walker| {
            while let Some(expected) = walker.expect() {
                if listed.is_empty()
                    && let Some(property) =
                        properties_for(&expected).iter().find_map(|name| take(&mut op.entries, name))
                {
                    listed.extend(property.leaves().into_iter().rev().cloned());
                }
                match (listed.pop(), expected.kind) {
                    (Some(node), Kind::IdRef) if expected.name() == "MemoryLayout" => {
                        out.id(p.enumerant_id_in(Kind::CooperativeMatrixLayout, &node)?);
                    }
                    (Some(node), kind) => p.push_operand(out, walker, kind, &node)?,
                    (None, Kind::StorageClass) => _ = out.push(Kind::StorageClass, p.storage_class_of(result)?),
                    (None, kind) if kind.is_id() && values.len() > 0 => {
                        _ = out.push(kind, values.next().expect("seen above").0.0)
                    }
                    _ if expected.is_required() => {
                        return Err(error(op.span, format!("this op lacks its {} operand", expected.title())));
                    }
                    _ => break,
                }
            }
            Ok(())
        })?;
        listed.extend(take(&mut op.entries, "values").iter().flat_map(Node::leaves).cloned());
        match values.next().map(|value| value.1).or(listed.last().map(|node| node.span)) {
            Some(extra) => Err(error(extra, format!("`{}` takes no more operands", mnemonic.name))),
            None => Ok(()),
        }
    }

    fn literals_of(&self, property: Option<Node>) -> Outcome<Vec<usize>> {
        property.iter().flat_map(Node::leaves).map(|leaf| self.literal_in(leaf).map(|count| count as usize)).collect()
    }

    /// The values that go to each successor are told by their counts.
    fn generic_branch(&mut self, opcode: Opcode, op: &mut Generic<'t>) -> Outcome<()> {
        let mut counts = match opcode {
            Opcode::Branch => vec![0, op.operands.len()],
            _ => self.literals_of(Some(op.property("operandSegmentSizes")?))?,
        };
        let cases = take(&mut op.entries, "literals");
        let cases = cases.as_ref().map(Node::leaves).unwrap_or_default();
        if opcode == Opcode::Switch {
            counts.truncate(2);
            counts.extend(self.literals_of(take(&mut op.entries, "case_operand_segments"))?);
        }
        let successors = match opcode {
            Opcode::Branch => 1,
            Opcode::BranchConditional => 2,
            _ => 1 + cases.len(),
        };
        let tested = usize::from(opcode != Opcode::Branch);
        let total = counts.iter().fold(0usize, |total, &count| total.saturating_add(count));
        if (op.successors.len(), counts.len(), counts.first(), total)
            != (successors, 1 + successors, Some(&tested), op.operands.len())
        {
            return Err(error(
                op.span,
                "the operands and successors of this op do not match the counts in its properties",
            ));
        }
        let mut values = op.operands.iter().copied();
        values.by_ref().take(tested).for_each(|value| _ = self.operands.id(value.0));
        for (at, (&(label, span), &count)) in op.successors.iter().zip(&counts[1..]).enumerate() {
            if let Some(case) = at.checked_sub(1).and_then(|case| cases.get(case)) {
                self.push_case(op.operand_types[0].0, case)?;
            }
            self.add_successor(label, values.by_ref().take(count), span);
        }
        self.literals_of(take(&mut op.entries, "branch_weights"))?
            .into_iter()
            .for_each(|weight| _ = self.operands.literal(weight as u32));
        Ok(())
    }

    fn generic_region(&mut self, opcode: Opcode, head: &mut Head<'t>, op: Generic<'t>) -> Outcome<()> {
        self.expect_function(head.start)?;
        self.lex.expect_text("({")?;
        let mut region = Region {
            merge_opcode: Some(opcode),
            span: self.lex.since(head.start),
            is_generic: true,
            ..Region::default()
        };
        region.control = self.generic_control(opcode, op)?;
        region.results = head.results();
        self.recorder.statement(region.span);
        self.open_region(region);
        Ok(())
    }

    fn generic_control(&mut self, opcode: Opcode, mut op: Generic<'t>) -> Outcome<Operands> {
        let kind = control_of(opcode)[0].kind;
        let mask = take(&mut op.entries, "selection_control").or_else(|| take(&mut op.entries, "loop_control"));
        let mask = mask.map_or(Ok(0), |mask| self.enumerant_in(kind, &mask))?;
        if kind.selected(mask).filter_map(|bit| kind.enumerant(bit)).any(|known| !known.parameters().is_empty()) {
            return Err(error(op.span, "this control takes a number, which the generic form has no place for"));
        }
        Ok([(kind, mask)].into_iter().collect())
    }

    /// What follows the closing brace of a generic selection or loop.
    pub(super) fn generic_region_end(&mut self, region: &mut Region) -> Outcome<()> {
        let mut op = Generic { span: region.span, ..Generic::default() };
        self.lex.expect(b')')?;
        self.generic_end(&mut op)?;
        region.result_types = std::mem::take(&mut op.results);
        // Before MLIR had properties, the control came here.
        if let Some(opcode) = region.merge_opcode.filter(|_| !op.entries.is_empty() && region.merge_op != Id::NONE) {
            let last = self.module.words(region.merge_op).len() - 1;
            let control = self.generic_control(opcode, op)?.words()[0] | self.module.words(region.merge_op)[last];
            self.module.set_word(region.merge_op, last, control);
        }
        Ok(())
    }

    fn generic_wrapper(&mut self, mut op: Generic<'t>) -> Outcome<Read<'t>> {
        self.lex.expect_text("({")?;
        self.value_name()?;
        self.lex.expect(b'=')?;
        let wrapped = self.wrapped_operation()?;
        self.skip_location()?;
        // The `spirv.mlir.yield` that follows says nothing new.
        self.lex.skip_value()?;
        self.lex.expect_text("})")?;
        self.generic_end(&mut op).map(|()| wrapped)
    }

    fn generic_function(&mut self, opcode: Opcode, mut op: Generic<'t>) -> Outcome<()> {
        let mut definition = Definition { start: op.span.start as usize, ..Definition::default() };
        self.begin_function(definition.start)?;
        self.lex.expect_text("({")?;
        let before = self.lex;
        if self.lex.peek() == b'^' && self.lex.name().is_ok() && self.lex.eat(b'(') {
            definition.parameters = self.collect_until(b')', |p| p.argument(Opcode::FunctionParameter))?;
            self.lex.expect(b':')?;
        } else {
            self.lex = before;
        }
        self.recorder.statement(self.lex.since(definition.start));
        definition.body = self.function_body();
        self.lex.expect(b')')?;
        self.generic_end(&mut op)?;

        definition.id = self.symbol_in(op.property("sym_name")?).map(|symbol| self.define_symbol(symbol))?;
        if let Some(control) = take(&mut op.entries, "function_control") {
            definition.control = self.enumerant_in(Kind::FunctionControl, &control)?;
        }
        self.revisit(op.property("function_type")?.span.start as usize, |p| {
            p.lex.expect(b'(')?;
            let declared = p.collect_until(b')', |p| p.argument(Opcode::FunctionParameter))?;
            if definition.body.blocks.is_empty() {
                definition.parameters = declared;
            }
            p.lex.expect_text("->")?;
            p.result_types().map(|results| definition.results = results)
        })?;
        let attributes = take(&mut op.entries, "arg_attrs");
        for (node, &parameter) in attributes.iter().flat_map(Node::leaves).zip(&definition.parameters) {
            if let Value::Dictionary(entries) = &node.value {
                self.apply_attributes(parameter, entries.clone())?;
            }
        }
        let id = definition.id;
        self.end_function(opcode, Definition { entries: op.entries, ..definition })?;
        self.location().map(|line| self.module.set_line(id, line))
    }
}
