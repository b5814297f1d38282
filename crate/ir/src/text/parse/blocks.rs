//! Flattens a function's regions into blocks, and turns block arguments into phis.
//!
//! A region makes no blocks of its own. What comes before its first label goes on with the block that was open, its
//! merge instruction goes before the header's terminator, and what follows it goes on with its merge block.

use std::ops::Range;

use foldhash::HashMap;
use spvlab_module::room;

use super::checks::Expectation;
use super::function::control_of;
use super::labels::Labels;
use super::scope::Name;
use super::{Outcome, Parser, error};
use crate::diagnostic::{Place, Span};
use crate::grammar::{Kind, Opcode};
use crate::ir::{Block, Function, Id, Operands};
use crate::limits;
use crate::sort::sort_by_number;

/// A selection, a loop, or the body of the function itself.
#[derive(Default)]
pub(super) struct Region {
    /// `SelectionMerge` or `LoopMerge`; none for a function's body, and for a region whose op could not be read.
    pub merge_opcode: Option<Opcode>,
    pub span: Span,
    pub is_generic: bool,
    pub results: Vec<Name>,
    pub result_types: Vec<(Id, Span)>,
    /// The control mask and its parameters, or nothing for `None`.
    pub control: Operands,
    pub merge_block: Option<Id>,
    pub continue_target: Option<Id>,
    /// The operands of its `spirv.mlir.merge`.
    pub yielded: Option<Vec<Id>>,
    /// The merge instruction, once a block is to have it.
    pub merge_op: Id,
    pub labels: Labels,
    /// Its last block so far that has a label, and the one before that.
    pub last_blocks: [Id; 2],
}

struct Edge {
    from: Id,
    to: Id,
    /// Which operand of the terminator names the target.
    word: u32,
    block: u32,
    passed: Range<u32>,
    span: Span,
}

impl Edge {
    fn passed(&self) -> Range<usize> {
        self.passed.start as usize..self.passed.end as usize
    }
}

#[derive(Default)]
pub(super) struct Body {
    pub regions: Vec<Region>,
    blocks: Vec<Block>,
    preamble: Vec<Id>,
    /// The merge instruction that the last block is to have before its terminator.
    pending_merge: Id,
    /// Variables that stand after other ops, which MLIR allows and SPIR-V does not.
    late_variables: Vec<Id>,
    has_code: bool,
    /// Those of closed regions too.
    pub defined_labels: Vec<Id>,
    arguments: HashMap<Id, Vec<Id>>,
    /// The edges that pass values, and the targets of those that pass none, to be checked at the end.
    edges: Vec<Edge>,
    bare_edges: Vec<(Id, Span)>,
    passed: Vec<(Id, Span)>,
    /// Emptied, for other regions to use.
    pub spare_labels: Vec<Labels>,
}

impl Parser<'_> {
    pub(super) fn is_in_function(&self) -> bool {
        !self.body.regions.is_empty()
    }

    pub(super) fn region(&mut self) -> &mut Region {
        self.body.regions.last_mut().expect("inside a function")
    }

    fn is_block_open(&self) -> bool {
        self.body.blocks.last().is_some_and(|block| block.terminator(&self.module).is_none())
    }

    fn new_label(&mut self, offset: usize) -> Id {
        let label = self.module.add(Opcode::Label, Id::NONE, &Operands::new());
        self.first_seen(label, offset)
    }

    /// The block that ops are going to. A function's first needs no label.
    #[inline]
    fn block(&mut self) -> &mut Block {
        if self.body.blocks.is_empty() {
            let label = self.new_label(self.recovery_point);
            self.body.blocks.push(Block::empty(label));
        }
        self.body.blocks.last_mut().expect("just made")
    }

    pub(super) fn append(&mut self, id: Id) {
        let opcode = self.module.opcode(id);
        if opcode.is_variable() && (self.body.has_code || self.body.blocks.len() > 1) {
            return self.body.late_variables.push(id);
        }
        self.body.has_code = self.body.has_code || !opcode.is_variable() && !self.module.is_descriptive(id);
        if opcode.is_terminator() {
            let region = self.region();
            if region.merge_opcode == Some(Opcode::SelectionMerge)
                && region.merge_op == Id::NONE
                && region.last_blocks[0] == Id::NONE
            {
                self.expect_merge();
            }
            let merge = std::mem::take(&mut self.body.pending_merge);
            self.block().ops.extend(merge.some());
        }
        self.block().ops.push(id);
    }

    fn expect_merge(&mut self) {
        self.body.pending_merge = self.module.reserve();
        self.region().merge_op = self.body.pending_merge;
    }

    pub(super) fn open_region(&mut self, region: Region) {
        // One block cannot head both a loop and a selection.
        if region.merge_opcode == Some(Opcode::SelectionMerge) && self.body.pending_merge != Id::NONE {
            let label = self.new_label(region.span.start as usize);
            let branch = self.module.add(Opcode::Branch, Id::NONE, &Operands::of_ids([label]));
            self.first_seen(branch, region.span.start as usize);
            self.append(branch);
            self.body.blocks.push(Block::empty(label));
        }
        self.values.open_region(self.lex.at);
        self.body.regions.push(Region { labels: self.body.spare_labels.pop().unwrap_or_default(), ..region });
    }

    /// Ends the innermost region and defines its merge instruction.
    pub(super) fn close_region(&mut self) -> Region {
        let mut region = self.body.regions.pop().expect("inside a function");
        self.values.close_region();
        self.pass_labels_outward(std::mem::take(&mut region.labels));
        if let Some(opcode) = region.merge_opcode.filter(|_| region.merge_op != Id::NONE) {
            self.define_merge(opcode, &region);
        }
        region
    }

    fn define_merge(&mut self, opcode: Opcode, region: &Region) {
        let mut labels = region.last_blocks.into_iter().filter_map(Id::some);
        let own_merge = region.yielded.as_ref().and_then(|_| labels.next());
        let merge = region.merge_block.or(own_merge).unwrap_or_else(|| {
            self.report(error(region.span, "this region must end in a block that holds `spirv.mlir.merge`"));
            self.module.reserve()
        });
        let operands = self.scratch.clear().id(merge);
        if opcode == Opcode::LoopMerge {
            operands.id(region.continue_target.or(labels.next()).unwrap_or(merge));
        }
        if region.control.is_empty() {
            operands.push(control_of(opcode)[0].kind, 0);
        }
        self.module.define(region.merge_op, opcode, Id::NONE, operands.append(&region.control));
        self.module.set_position(region.merge_op, region.span.start);
    }

    /// `^name(%argument: type, …) {attributes}:`
    pub(super) fn label_line(&mut self) -> Outcome<()> {
        let follows_brace = self.lex.text[..self.lex.last_end].ends_with('{');
        let (start, id) = (self.lex.at, self.define_label()?);
        if follows_brace && self.body.regions.len() > 1 && self.is_block_open() {
            let open = self.block().label;
            self.forward(id, open);
        } else {
            self.begin_block(id);
        }
        if self.lex.eat(b'(') {
            let arguments = self.collect_until(b')', |p| p.argument(Opcode::Phi))?;
            self.block().ops.extend_from_slice(&arguments);
            self.body.arguments.insert(id, arguments);
        }
        let entries = self.dictionary()?;
        self.apply_attributes(id, entries)?;
        self.lex.expect(b':')?;
        self.recorder.statement(self.lex.since(start));
        Ok(())
    }

    fn begin_block(&mut self, label: Id) {
        // A header with no terminator still has its merge instruction, and the verifier says what it lacks.
        if let Some(merge) = std::mem::take(&mut self.body.pending_merge).some() {
            self.block().ops.push(merge);
        }
        // Debug instructions before the first label are not a block.
        if let [first] = &self.body.blocks[..]
            && self.body.regions[0].last_blocks[0] == Id::NONE
            && first.ops.iter().all(|&op| self.module.is_descriptive(op))
        {
            self.body.preamble = self.body.blocks.remove(0).ops.into_vec();
        }
        room::push(&mut self.body.blocks, Block::empty(label));
        let region = self.region();
        region.last_blocks = [label, region.last_blocks[0]];
        if region.merge_opcode == Some(Opcode::LoopMerge) && region.merge_op == Id::NONE {
            self.expect_merge();
        }
    }

    /// Adds a branch's target to its operands, and notes the values that it passes.
    pub(super) fn add_successor(&mut self, to: Id, passed: impl IntoIterator<Item = (Id, Span)>, span: Span) {
        let first = self.body.passed.len() as u32;
        self.body.passed.extend(passed);
        let (from, word, passed) =
            (self.block().label, self.operands.len() as u32, first..self.body.passed.len() as u32);
        match passed.is_empty() {
            // The target has been read, and no block so far takes anything.
            true if self.module.opcode(to) == Opcode::Label && self.body.arguments.is_empty() => {}
            true => room::push(&mut self.body.bare_edges, (to, span)),
            false => {
                self.body.edges.push(Edge { from, to, word, block: self.body.blocks.len() as u32 - 1, passed, span })
            }
        }
        self.operands.id(to);
    }

    /// The function's preamble and blocks, once its own region is closed.
    pub(super) fn finish_blocks(&mut self) -> Function {
        if !self.body.arguments.is_empty() {
            for (to, span) in std::mem::take(&mut self.body.bare_edges) {
                self.check_edge(self.resolved(to), 0, span);
            }
        }
        let mut edges = std::mem::take(&mut self.body.edges);
        edges.retain_mut(|edge| {
            edge.to = self.resolved(edge.to);
            self.check_edge(edge.to, edge.passed.len(), edge.span)
        });
        sort_by_number(&mut edges, |edge| edge.to.0.into());
        edges.chunk_by_mut(|a, b| a.to == b.to).for_each(|edges| self.define_phis(edges));

        let Body { mut blocks, preamble, late_variables, spare_labels, .. } = std::mem::take(&mut self.body);
        self.body.spare_labels = spare_labels;
        blocks.shrink_to_fit();
        if let Some(entry) = blocks.first_mut().filter(|_| !late_variables.is_empty()) {
            let after_variables = entry.ops.iter().take_while(|&&op| self.module.opcode(op).is_variable()).count();
            entry.ops.insert_many(after_variables, late_variables);
        }
        Function { preamble, blocks, ..Function::default() }
    }

    /// Returns whether an edge passes as many values as its target takes.
    fn check_edge(&mut self, to: Id, passes: usize, span: Span) -> bool {
        let takes = self.body.arguments.get(&to).map_or(0, Vec::len);
        if takes != passes && self.module.opcode(to) == Opcode::Label && self.errors.len() < limits::DIAGNOSTICS {
            let values = if takes == 1 { "value" } else { "values" };
            let problem = error(span, format!("this block takes {takes} {values}, but the branch passes {passes}"));
            let label = self.module.position(to) as usize;
            let label = Span::new(label, self.lex.line_end(label));
            self.report(Box::new(problem.related_to(Place::Text(label), "the block")));
        }
        takes == passes
    }

    fn define_phis(&mut self, edges: &mut [Edge]) {
        let mut incoming: Vec<(Id, Range<usize>)> = Vec::new();
        let mut first_from_block = 0;
        for edge in edges.iter() {
            let values = |range: &Range<usize>| self.body.passed[range.clone()].iter().map(|it| self.resolved(it.0));
            match incoming.get(first_from_block).filter(|first| first.0 == edge.from) {
                Some(first) if values(&first.1).eq(values(&edge.passed())) => {}
                Some(_) => incoming.push((self.split_edge(edge), edge.passed())),
                None => {
                    first_from_block = incoming.len();
                    incoming.push((edge.from, edge.passed()));
                }
            }
        }
        for (column, phi) in self.body.arguments.remove(&edges[0].to).into_iter().flatten().enumerate() {
            self.operands.clear();
            for (from, passed) in &incoming {
                let (value, span) = self.body.passed[passed.start + column];
                self.check(value, Expectation::Argument(phi), span);
                self.operands.id(value).id(*from);
            }
            self.module.define(phi, Opcode::Phi, self.module.type_of(phi), &self.operands);
        }
    }

    /// A phi has one value for each block, so a second edge that passes other values needs a block of its own.
    fn split_edge(&mut self, edge: &Edge) -> Id {
        let label = self.new_label(edge.span.start as usize);
        let branch = self.module.add(Opcode::Branch, Id::NONE, &Operands::of_ids([edge.to]));
        self.first_seen(branch, edge.span.start as usize);
        let terminator = self.body.blocks.get(edge.block as usize).and_then(|block| block.terminator(&self.module));
        // After an error the block may end in another op than the one that made the edge.
        if let Some(terminator) =
            terminator.filter(|&op| self.module.kinds(op).get(edge.word as usize) == Some(&Kind::IdRef))
        {
            self.module.set_word(terminator, edge.word as usize, label.0);
        }
        self.body.blocks.push(Block::new(label, [branch]));
        label
    }
}
