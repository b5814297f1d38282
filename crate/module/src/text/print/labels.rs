//! Labels each block by its role.
//!
//! A role is followed by the depth of its region, from 2 on: `^merge`, `^merge.2`. So a branch that leaves several
//! regions can name its target, and adding a selection renames nothing around it. A block that is named from
//! outside its region gets a label that is unique in the function.

use super::layout::Layout;
use super::names::spelled_name;
use super::{LocalName, Printer};
use crate::diagnostic::Span;
use crate::grammar::Opcode;
use crate::ir::{Id, Module};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    Merge,
    Header,
    Continue,
    Test,
    Body,
    Default,
    Then,
    Else,
}

pub(super) const WORDS: [&str; 8] = ["merge", "header", "continue", "test", "body", "default", "then", "else"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    None,
    Word(Word),
    /// The case whose literal starts at this word of its region's switch.
    Case(u32),
    /// Named from where a role would not be found.
    Unique,
}

#[derive(Default)]
pub(super) struct Labels {
    roles: Vec<Role>,
    /// The first branch into or out of a region.
    first_crossing: Option<Id>,
}

impl Labels {
    pub fn new(module: &Module, layout: &Layout) -> Labels {
        let mut labels = Labels { roles: vec![Role::None; layout.function.blocks.len()], first_crossing: None };
        (0..layout.regions.regions.len()).for_each(|region| assign_roles(module, layout, region, &mut labels.roles));
        labels.find_labels_named_from_outside(module, layout);
        labels
    }

    fn find_labels_named_from_outside(&mut self, module: &Module, layout: &Layout) {
        let named_by = |op: Id, count: usize| module.uses(op).take(count).filter_map(|used| layout.cfg.block(used));
        for block in 0..layout.function.blocks.len() {
            // Only in a broken module does the body of a block have these.
            let names_labels = |opcode: Opcode| opcode == Opcode::Phi || opcode.is_merge() || opcode.is_branch();
            for &op in layout.split(block).0.iter().filter(|&&op| names_labels(module.opcode(op))) {
                self.note(module, layout, op, layout.regions.region_of[block].get(), named_by(op, usize::MAX));
            }
            if let Some(region) = layout.regions.headed[block].get() {
                let op = layout.regions.regions[region].op;
                self.note(module, layout, op, Some(region), named_by(op, usize::MAX));
            }
            if let Some(last) = layout.cfg.terminator(block) {
                let targets = layout.cfg.successors.of(block);
                let others = match module.opcode(last) {
                    Opcode::Branch => 0,
                    Opcode::BranchConditional | Opcode::Switch => 1,
                    _ => usize::MAX,
                };
                let named = targets.chain(named_by(last, others));
                self.note(module, layout, last, layout.region_of_terminator(block), named);
            }
        }
    }

    /// Notes that an op in the region `from` names these blocks.
    fn note(
        &mut self,
        module: &Module,
        layout: &Layout,
        op: Id,
        from: Option<usize>,
        named: impl Iterator<Item = usize>,
    ) {
        named.for_each(|target| {
            let home = layout.region_of_label(target);
            if target == 0 || home != from && !layout.encloses(home, from) {
                self.roles[target] = Role::Unique;
            }
            if home != from && !module.opcode(op).is_merge() {
                self.first_crossing.get_or_insert(op);
            }
        });
    }
}

impl Printer<'_> {
    /// A label of another function was given no name in this one, and gets one that is defined nowhere.
    pub(super) fn label(&mut self, id: Id) {
        match self.local_names[id] {
            LocalName { text, function } if function == self.body.number => self.copy(text),
            _ => self.put("^elsewhere"),
        };
    }

    /// Returns whether anything names the entry block, which then needs its label printed.
    pub(super) fn name_labels(&mut self, layout: &Layout) -> bool {
        let (module, roles) = (self.module, &layout.labels.roles);
        if let Some(branch) = layout.labels.first_crossing {
            self.beyond_mlir(branch, "a branch into or out of a selection or a loop");
        }
        let mut unnamed = 0;
        for block in layout.regions.blocks() {
            let (label, region) = (layout.function.blocks[block].label, layout.region_of_label(block));
            let depth = region.map_or(0, |region| layout.regions.regions[region].depth as usize);
            let text = match (spelled_name(module, label), roles[block]) {
                (Some((_, name)), _) => {
                    let spelling = self.body.labels.spell(name);
                    self.keep(|p| _ = p.put("^").quoted(&spelling))
                }
                (None, Role::Word(word)) => self.role_label(word, depth),
                (None, Role::Case(at)) => self.keep(|p| {
                    let header = region.map(|region| layout.regions.regions[region].header);
                    let switch = header.and_then(|header| layout.cfg.terminator(header)).expect("a case has a switch");
                    let literal = &module.words(switch)[at as usize..][..literal_words(module, switch)];
                    p.put("^case").typed_number(module.type_of(module.ids(switch)[0]), literal);
                    p.depth(depth);
                }),
                (None, _) if block == 0 => self.keep(|p| _ = p.put("^entry")),
                (None, _) => {
                    unnamed += 1;
                    let headed = layout.regions.headed[block].get();
                    let is_loop = headed.is_some_and(|region| layout.regions.regions[region].is_loop);
                    self.keep(|p| _ = p.put(if is_loop { "^loop" } else { "^bb" }).number(unnamed))
                }
            };
            self.local_names[label] = LocalName { text, function: self.body.number };
        }
        roles[0] == Role::Unique || layout.cfg.predecessors.degree(0) > 0
    }

    fn role_label(&mut self, word: Word, depth: usize) -> Span {
        self.role_labels.resize(self.role_labels.len().max(depth + 1), Default::default());
        if self.role_labels[depth][word as usize].end == 0 {
            self.role_labels[depth][word as usize] = self.keep(|p| p.put("^").put(WORDS[word as usize]).depth(depth));
        }
        self.role_labels[depth][word as usize]
    }

    fn depth(&mut self, depth: usize) {
        if depth > 1 {
            self.put(".").number(depth);
        }
    }
}

fn literal_words(module: &Module, switch: Id) -> usize {
    module.switch_cases(switch).next().map_or(1, |(literal, _)| literal.len())
}

fn assign_roles(module: &Module, layout: &Layout, index: usize, roles: &mut [Role]) {
    let (region, blocks) = (&layout.regions.regions[index], &layout.function.blocks);
    let mut assign = |label: Id, role| {
        let block = layout.cfg.block(label).filter(|&block| layout.region_of_label(block) == Some(index));
        let free = block.filter(|&block| roles[block] == Role::None);
        free.inspect(|&block| roles[block] = role).is_some()
    };
    let terminator_of = |block: usize| layout.cfg.terminator(block).unwrap_or_default();
    let (branch, merge) = (terminator_of(region.header), module.ids(region.op)[0]);
    assign(merge, Role::Word(Word::Merge));
    if region.is_loop {
        assign(blocks[region.header].label, Role::Word(Word::Header));
        assign(module.ids(region.op)[1], Role::Word(Word::Continue));
        // A compiler often gives the loop's test a block of its own.
        let next = layout.cfg.block(module.ids(branch)[0]).map_or(Id::NONE, terminator_of);
        let has_test =
            module.opcode(next) == Opcode::BranchConditional && module.targets(next).any(|label| label == merge);
        let before_body = if has_test && assign(module.ids(branch)[0], Role::Word(Word::Test)) { next } else { branch };
        module.targets(before_body).any(|label| assign(label, Role::Word(Word::Body)));
    } else if module.opcode(branch) == Opcode::Switch {
        assign(module.ids(branch)[1], Role::Word(Word::Default));
        // Cases in ascending order cannot repeat.
        let mut seen = foldhash::HashSet::default();
        let ascends = module.switch_cases(branch).is_sorted_by(|before, after| before.0 < after.0);
        let cases = module.switch_cases(branch).enumerate();
        for (case, (literal, label)) in cases.filter(|(_, case)| ascends || seen.insert(case.0)) {
            assign(label, Role::Case((2 + case * (literal.len() + 1)) as u32));
        }
    } else {
        module
            .targets(branch)
            .zip([Word::Then, Word::Else])
            .for_each(|(label, word)| _ = assign(label, Role::Word(word)));
    }
}
