//! Prints functions and graphs: signatures, blocks, regions and branches.

use super::Printer;
use super::drafts::Draft;
use super::layout::Layout;
use super::names::{Namespace, has_annotations};
use crate::analysis::Step;
use crate::grammar::{Kind, Opcode};
use crate::ir::{Function, Id, Type};

/// What is known only while one function is being printed.
#[derive(Clone, Default)]
pub(super) struct Body {
    /// Counts the functions, from 1.
    pub number: u32,
    pub values: Namespace,
    pub labels: Namespace,
    pub unnamed_values: usize,
    /// Whether constants and symbols are given a local name where they are used.
    pub introduces_handles: bool,
    /// The lines that give those names, to go at the top of the function: for variables, then for constants.
    pub prologues: [Draft; 2],
    /// How many specialization constant operations are waiting for their operands to be introduced.
    pub wrapping_depth: u32,
}

impl Printer<'_> {
    /// Starts a scope of local names.
    pub(super) fn next_body(&mut self) {
        self.body.number += 1;
        self.body.unnamed_values = 0;
        self.body.values.clear();
        self.body.labels.clear();
    }

    pub(super) fn function(&mut self, function: &Function) {
        self.next_body();
        self.blank_line().statement(function.id);
        if self.module.opcode(function.id) == Opcode::GraphARM {
            self.graph(function);
        } else {
            self.signature(function);
            if !function.blocks.is_empty() {
                self.blocks(function);
            }
        }
        self.location(function.id);
    }

    fn signature(&mut self, function: &Function) {
        let module = self.module;
        let (id, result) = (function.id, module.type_of(function.id));
        self.put("spirv.func ").reference(id);
        self.put("(").list(&function.parameters, Self::argument_in_list).put(")");
        if module.opcode(result) != Opcode::TypeVoid {
            self.put(" -> ").ty(result);
        }
        self.put(" \"").enumerant(id, Kind::FunctionControl, module.words(id)[0]).put("\"");

        let declared = module.ids(id)[1];
        let parameter_types = || function.parameters.iter().map(|&parameter| module.type_of(parameter));
        let is_implied = matches!(module.ty(declared), Type::Function { result: declared, parameters }
            if declared == result && parameters.iter().copied().eq(parameter_types()));
        if !is_implied {
            self.beyond_mlir(id, "a function that differs from its type");
            self.put(" : ").ty(declared);
        }
        self.keyword_attributes(id);
    }

    /// Where a brace could also open a region, MLIR marks attributes with a keyword.
    pub(super) fn keyword_attributes(&mut self, id: Id) {
        let before = self.out.len();
        let after = self.put(" attributes").out.len();
        if self.attributes(id).out.len() == after {
            self.out.truncate(before);
        }
    }

    fn argument_in_list(&mut self, &id: &Id) {
        self.local(id);
        let ty = self.module.type_of(id);
        self.put(": ").ty(ty).attributes(id);
    }

    /// Prints ` { … }` around a body, with the constants and symbols that it used at the top.
    fn with_prologue(&mut self, top: impl FnOnce(&mut Self), body: impl FnOnce(&mut Self)) {
        self.put(" {");
        (self.indent, self.body.introduces_handles) = (2, true);
        top(self);
        let prologue_at = self.offset();
        body(self);
        (self.indent, self.body.introduces_handles) = (1, false);
        self.new_line(1).put("}");

        let mut prologues = std::mem::take(&mut self.body.prologues);
        if let Some(last) = prologues.iter_mut().rfind(|prologue| prologue.size() > 0) {
            last.push_str("\n");
        }
        let [variables, constants] = prologues;
        let constants = self.insert(prologue_at, constants);
        self.body.prologues = [self.insert(prologue_at, variables), constants];
    }

    fn blocks(&mut self, function: &Function) {
        self.expect_values(function.size());
        let ready = self.laid_out.take_if(|layout| layout.function.id == function.id);
        let layout = ready.unwrap_or_else(|| Layout::new(self.module, function).into());
        let shows_entry = self.name_labels(&layout) || has_annotations(self.module, function.blocks[0].label);
        let for_mlir = self.upstream.then(|| self.region_results_for_mlir(&layout));
        let results = |region: usize| for_mlir.as_ref().map_or_else(|| layout.results(region), |all| &all[region]);
        let entry_label = |p: &mut Self| {
            function.preamble.iter().for_each(|&op| p.op_in_block(&layout, 0, op));
            if shows_entry || !function.preamble.is_empty() {
                p.label_line(&layout, 0);
            }
        };
        self.with_prologue(entry_label, |p| {
            for &step in &layout.regions.steps {
                match step {
                    Step::Block(block) => p.block(&layout, block.index()),
                    Step::Open(region) => p.open_region(&layout, region.index(), results(region.index())),
                    Step::Close(region) => p.close_region(&layout, region.index(), results(region.index())),
                }
            }
        });
    }

    /// For MLIR, each region also yields whatever else is used later.
    fn region_results_for_mlir(&mut self, layout: &Layout) -> Vec<Vec<Id>> {
        let mut results: Vec<_> = (0..layout.regions.regions.len()).map(|it| layout.results(it).to_vec()).collect();
        self.check_regions_for_mlir(layout);
        super::upstream::add_escaping_values(self.module, layout, &mut results);
        results
    }

    fn label_line(&mut self, layout: &Layout, block: usize) {
        let label = layout.function.blocks[block].label;
        self.indent -= 1;
        self.statement(label).label(label);
        self.indent += 1;
        if let arguments @ [_, ..] = layout.arguments.of(block) {
            self.put("(").list(arguments, Self::argument_in_list).put(")");
        }
        self.attributes(label).put(":");
    }

    fn block(&mut self, layout: &Layout, block: usize) {
        if block > 0 && layout.closed_by[block].is_none() || block == 0 && layout.regions.region_of[0].is_some() {
            self.label_line(layout, block);
        }
        let (body, end) = layout.split(block);
        let end = if layout.opened_by[block].is_some() { &[] } else { end };
        body.iter().chain(end).for_each(|&op| self.op_in_block(layout, block, op));
    }

    fn op_in_block(&mut self, layout: &Layout, block: usize, op: Id) {
        if self.is_full() {
            return;
        }
        // MLIR refuses this op in a function's first block, which for it goes on past any regions.
        if self.upstream
            && self.module.opcode(op) == Opcode::Unreachable
            && layout.regions.region_of[block].is_none()
            && (block == 0 || layout.closed_by[block].is_some())
        {
            self.new_line(2)
                .put("spirv.Branch ^unreachable")
                .number(block)
                .new_line(1)
                .put("^unreachable")
                .number(block)
                .put(":");
        }
        self.statement(op);
        if self.module.opcode(op).is_branch() && self.has_branch_syntax(op) {
            self.branch(layout, block, op);
        } else {
            self.result(op);
            self.op(op);
        }
        self.location(op);
    }

    fn open_region(&mut self, layout: &Layout, index: usize, results: &[Id]) {
        let module = self.module;
        let region = &layout.regions.regions[index];
        self.statement(region.op);
        if !results.is_empty() {
            self.values(results).put(" = ");
        }
        self.put(if region.is_loop { "spirv.mlir.loop" } else { "spirv.mlir.selection" });
        let (labels, control_at) = (module.ids(region.op), 1 + usize::from(region.is_loop));
        if module.words(region.op)[control_at] != 0 {
            self.put(" control(").operands(region.op, control_at.., ["", ""]).put(")");
        }
        if region.merge.is_none() {
            self.beyond_mlir(region.op, "a merge block that has a second role");
            self.put(" merge(").operand(labels[0]);
            self.put(")");
        }
        if region.is_loop && layout.cfg.block(labels[1]) != layout.last_block[index].get() {
            self.beyond_mlir(region.op, "a continue construct of several blocks");
            self.put(" continue(").operand(labels[1]);
            self.put(")");
        }
        if !results.is_empty() {
            self.put(" -> ").types_of(results);
        }
        self.put(" {");
        self.indent += 1;
        if let Some(opener) = region.opener() {
            layout.split(opener).1.iter().for_each(|&op| self.op_in_block(layout, opener, op));
        }
    }

    fn close_region(&mut self, layout: &Layout, index: usize, results: &[Id]) {
        if let Some(merge) = layout.regions.regions[index].merge.get() {
            self.label_line(layout, merge);
            self.new_line(self.indent).put("spirv.mlir.merge");
            if !results.is_empty() {
                self.put(" ").values(results).put(" : ").types_of(results);
            }
        }
        self.indent -= 1;
        self.new_line(self.indent).put("}");
    }

    fn has_branch_syntax(&self, op: Id) -> bool {
        self.module.opcode(op) == Opcode::Switch
            || self.module.targets(op).all(|it| self.module.opcode(it) == Opcode::Label)
    }

    fn branch(&mut self, layout: &Layout, block: usize, op: Id) {
        let module = self.module;
        let ids = module.ids(op);
        let successor = |p: &mut Self, label: Id| {
            p.reference(label);
            if !layout.arguments.is_empty()
                && let Some(to) = layout.cfg.block(label)
                && let passed @ [_, ..] = layout.passed(block, to)
            {
                let arguments = layout.arguments.of(to);
                // What has no type of its own is shown with the one that it should have.
                let typed = passed
                    .iter()
                    .zip(arguments)
                    .map(|(&value, &phi)| if module.type_of(value) == Id::NONE { phi } else { value });
                p.put("(").values(passed).put(" : ").list(typed, |p, value| _ = p.ty(module.type_of(value))).put(")");
            }
        };
        match module.opcode(op) {
            Opcode::Branch => successor(self.put("spirv.Branch "), ids[0]),
            Opcode::BranchConditional => {
                self.put("spirv.BranchConditional ").operand(ids[0]);
                if ids.len() > 3 {
                    self.put(" [").operands(op, 3.., ["", ""]).put("]");
                }
                ids[1..3].iter().for_each(|&label| successor(self.put(", "), label));
            }
            _ => {
                let (ty, indent) = (module.type_of(ids[0]), self.indent);
                self.put("spirv.Switch ").operand(ids[0]);
                if ty == Id::NONE {
                    self.put(" : i32")
                } else {
                    self.put(" : ").ty(ty)
                };
                successor(self.put(", [").new_line(indent + 1).put("default: "), ids[1]);
                for (literal, label) in module.switch_cases(op) {
                    self.put(",").new_line(indent + 1).typed_number(ty, literal);
                    successor(self.put(": "), label);
                }
                self.new_line(self.indent).put("]");
            }
        }
    }

    /// MLIR shows a graph's inputs as arguments and its outputs as a terminator. A graph that does not simply take
    /// each input first and set each output last shows its type and all its ops instead.
    fn graph(&mut self, graph: &Function) {
        let module = self.module;
        let (id, ty) = (graph.id, module.type_of(graph.id));
        let ops: Vec<Id> = graph.blocks.iter().flat_map(|block| block.ops.iter().copied()).collect();
        self.put("spirv.ARM.Graph ").reference(id);
        let (body, outputs) = match self.graph_interface(ty, &ops) {
            Some((inputs, outputs)) => {
                let values: Vec<Id> = ops[ops.len() - outputs..].iter().map(|&output| module.ids(output)[0]).collect();
                self.put("(").list(&ops[..inputs], Self::argument_in_list).put(") -> (").types_of(&values).put(")");
                (&ops[inputs..ops.len() - outputs], values)
            }
            None => {
                self.beyond_mlir(id, "a graph that does not take and give whole tensors in order");
                self.put(" : ").ty(ty);
                (&ops[..], Vec::new())
            }
        };
        self.keyword_attributes(id);
        self.with_prologue(
            |_| {},
            |p| {
                for &op in body {
                    if p.is_full() {
                        break;
                    }
                    p.statement(op).result(op);
                    p.op(op);
                }
                if !outputs.is_empty() {
                    p.new_line(2).put("spirv.ARM.GraphOutputs ").values(&outputs).put(" : ").types_of(&outputs);
                }
            },
        );
    }

    /// How many inputs and outputs a graph has, if MLIR's form can say them.
    fn graph_interface(&self, ty: Id, ops: &[Id]) -> Option<(usize, usize)> {
        let module = self.module;
        let (inputs, types) = (module.opcode(ty) == Opcode::TypeGraphARM).then(|| module.ids(ty).split_first())??;
        let (inputs, outputs) = types.split_at_checked(inputs.index())?;
        let is_index = |id: Id, index: usize| self.plain_number(id) == Some(index as u32);
        let takes = |(index, (&op, &ty)): (usize, (&Id, &Id))| matches!((module.opcode(op), module.ids(op)), (Opcode::GraphInputARM, &[at]) if is_index(at, index) && module.type_of(op) == ty);
        let gives = |(index, (&op, &ty)): (usize, (&Id, &Id))| matches!((module.opcode(op), module.ids(op)), (Opcode::GraphSetOutputARM, &[value, at]) if is_index(at, index) && module.type_of(value) == ty);
        let fits = !outputs.is_empty()
            && types.len() <= ops.len()
            && ops.iter().zip(inputs).enumerate().all(takes)
            && ops[ops.len() - outputs.len()..].iter().zip(outputs).enumerate().all(gives);
        fits.then_some((inputs.len(), outputs.len()))
    }
}
