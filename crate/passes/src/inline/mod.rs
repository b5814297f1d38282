//! Replaces calls with the bodies of the functions that they call.
//!
//! Only the functions that remain are expanded, from the top down, so the work is in line with the result even for a
//! long chain of calls. Each callee is first given a single return (`returns`), once; a call then becomes a branch
//! into a copy of that, and the return a branch back.

mod returns;
mod scopes;

use foldhash::HashMap;
use spvlab_ir::analysis::Graph;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::{Debug, Decoration, FunctionControl};
use spvlab_ir::ir::{Block, Function, Id, IdMap, Module, Operands};
use spvlab_ir::reflect::is_by_value;

use crate::limits::INLINED_OPS;
use crate::rewrite::{
    Flow, Forwarding, Nest, PlainTypes, add_like, blocks, body_ops, debug, duplicate, has_body, is_shader, sweep,
};
use crate::symbol_dce::is_public;
use scopes::{InlinedAt, Position};

/// The specification's limit on nested selections and loops.
const MAX_DEPTH: usize = 1023;

/// Inlines every call that can be, and removes the functions that are then no longer called.
///
/// A call stays if its callee is `DontInline`, imported or recursive or has a volatile or coherent parameter, if the
/// structured rules forbid the result, or once the module has grown by [`INLINED_OPS`](crate::limits::INLINED_OPS).
pub fn inline(module: &mut Module) {
    inline_calls(module, is_shader(module), |_, _| true);
}

/// Inlines the calls that are `wanted`.
pub(crate) fn inline_calls(module: &mut Module, is_structured: bool, wanted: fn(&Module, Id) -> bool) {
    let (plain, first_new) = (PlainTypes::new(module), Id(module.op_count() as u32));
    let budget = INLINED_OPS + module.op_count();
    let functions = std::mem::take(&mut module.functions);
    let places: HashMap<Id, usize> = functions.iter().enumerate().map(|(at, function)| (function.id, at)).collect();
    let mut calls = Vec::new();
    for (caller, function) in functions.iter().enumerate() {
        calls.extend(body_ops(function).filter_map(|op| Some((caller, places[&callee_of(module, op)?]))));
    }
    let calls = Graph::from_edges(functions.len(), &calls);
    let (callers, ends) = (calls.reversed(), never_recurses(&calls));
    let is_root = |at: usize| callers.degree(at) == 0 || !ends[at] || is_public(module, functions[at].id);
    let is_root: Vec<bool> = (0..functions.len()).map(is_root).collect();

    let mut inliner = Inliner {
        templates: ends.iter().map(|&ends| if ends { None } else { Some(None) }).collect(),
        module,
        functions: &functions,
        places: &places,
        plain,
        is_structured,
        wanted,
        budget,
        first_new,
        forwarding: Forwarding::default(),
        copies: IdMap::default(),
    };
    let mut expanded: Vec<Option<Function>> = vec![None; functions.len()];
    let mut pending: Vec<usize> = (0..functions.len()).rev().filter(|&at| is_root[at]).collect();
    while let Some(at) = pending.pop() {
        if expanded[at].is_none() && calls.degree(at) > 0 {
            let function = inliner.expand(at);
            let used = body_ops(&function).flat_map(|op| inliner.module.uses(op));
            pending.extend(used.filter(|&id| inliner.module.opcode(id) == Opcode::Function).map(|id| places[&id]));
            expanded[at] = Some(function);
        }
    }
    module.functions = functions.into_iter().zip(expanded).map(|(old, new)| new.unwrap_or(old)).collect();
    sweep::sweep(module, |module, id| {
        places.get(&id).map_or_else(|| sweep::is_untidied(module, id), |&at| is_root[at])
    });
}

fn callee_of(module: &Module, op: Id) -> Option<Id> {
    (module.opcode(op) == Opcode::FunctionCall).then(|| module.ids(op)[0])
}

/// For each function, whether every chain of calls from it ends.
fn never_recurses(calls: &Graph) -> Vec<bool> {
    let callers = calls.reversed();
    let mut open: Vec<usize> = (0..calls.node_count()).map(|function| calls.degree(function)).collect();
    let mut ended: Vec<usize> = (0..open.len()).filter(|&function| open[function] == 0).collect();
    while let Some(function) = ended.pop() {
        for caller in callers.of(function) {
            open[caller] -= 1;
            ended.extend((open[caller] == 0).then_some(caller));
        }
    }
    open.into_iter().map(|calls| calls == 0).collect()
}

/// A body to copy. It returns from its last block and no other.
struct Template {
    function: Function,
    nests: Vec<[Nest; 2]>,
    size: usize,
    depth: usize,
    /// Whether some path ends without returning, which a continue construct does not allow.
    may_stop: bool,
}

/// What is still to be placed in the function being expanded.
enum Item {
    Op(Id),
    /// A block starts. It continues the block `origin`, unless that is itself.
    Start {
        label: Id,
        origin: Id,
        nest: Nest,
    },
}

struct Inliner<'i> {
    module: &'i mut Module,
    functions: &'i [Function],
    places: &'i HashMap<Id, usize>,
    /// By function, once asked for: its template, if it can be inlined.
    templates: Vec<Option<Option<std::rc::Rc<Template>>>>,
    plain: PlainTypes,
    is_structured: bool,
    wanted: fn(&Module, Id) -> bool,
    budget: usize,
    /// Ids from here on were made by this pass.
    first_new: Id,
    forwarding: Forwarding,
    /// What each op of the body being copied has become. All [`Id::NONE`] between copies.
    copies: IdMap<Id>,
}

impl Inliner<'_> {
    /// A copy of a function's blocks that uses `arguments` for its parameters.
    fn copy(&mut self, function: &Function, arguments: &[Id]) -> Vec<Block> {
        let (module, copies) = (&mut *self.module, &mut self.copies);
        copies.grow(module, Id::NONE);
        function.parameters.iter().zip(arguments).for_each(|(&parameter, &argument)| copies[parameter] = argument);
        let mut copy = |op: Id| {
            copies[op] = duplicate(module, op);
            copies[op]
        };
        let copy_block =
            |block: &Block| Block { label: copy(block.label), ops: block.ops.iter().map(|&op| copy(op)).collect() };
        let blocks: Vec<Block> = function.blocks.iter().map(copy_block).collect();
        for &op in blocks.iter().flat_map(|block| &block.ops) {
            module.replace_uses(op, |used| copies[used].some().unwrap_or(used));
        }
        function.all_ops().for_each(|op| copies[op] = Id::NONE);
        blocks
    }

    /// A function with ops of its own, so that changing it leaves the original to copy from.
    fn working_copy(&mut self, at: usize) -> Function {
        let original = &self.functions[at];
        let mut function = Function { blocks: self.copy(original, &original.parameters), ..original.clone() };
        blocks::trim(self.module, &mut function);
        function
    }

    fn template(&mut self, at: usize) -> Option<std::rc::Rc<Template>> {
        if self.templates[at].is_none() {
            self.templates[at] = Some(self.make_template(at).map(Into::into));
        }
        self.templates[at].clone().flatten()
    }

    fn make_template(&mut self, at: usize) -> Option<Template> {
        let (module, original) = (&*self.module, &self.functions[at]);
        // These would go with the parameter.
        let is_qualified =
            |id| module.decorations(id).any(|it| matches!(it.0, Decoration::Volatile | Decoration::Coherent));
        if !has_body(module, original)
            || module.words(original.id)[0] & FunctionControl::DontInline != 0
            || original.parameters.iter().any(|&parameter| is_by_value(module, parameter) || is_qualified(parameter))
        {
            return None;
        }
        let mut function = self.working_copy(at);
        let module = &mut *self.module;
        function.blocks[0].ops.retain(|&mut op| debug::instruction(module, op) != Some(Debug::DebugFunctionDefinition));
        returns::unify(module, &mut function, self.is_structured, &self.plain, &mut self.forwarding)?;
        free_loop_headers(module, &mut function);
        let nests = Flow::new(module, &function).nests(module, &function);
        let mut others = function.blocks.iter().rev().skip(1);
        let may_stop = others.any(|block| !module.opcode(blocks::terminator(module, block)).is_branch());
        let depth = nests.iter().map(|nest| nest[1].depth).max().unwrap_or(0);
        Some(Template { size: function.all_ops().count(), function, nests, depth, may_stop })
    }

    fn expand(&mut self, at: usize) -> Function {
        let mut function = self.working_copy(at);
        self.first_new = Id(self.module.op_count() as u32);
        free_loop_headers(self.module, &mut function);
        let nests = Flow::new(self.module, &function).nests(self.module, &function);
        let mut items = Vec::new();
        push_blocks(&mut items, std::mem::take(&mut function.blocks), &nests, Nest::default());

        // Each block that was split, and the one that now ends as it did.
        let mut tails: HashMap<Id, Id> = HashMap::default();
        let (mut hoisted, mut place, mut position) = (Vec::new(), (Id::NONE, Nest::default()), Position::default());
        while let Some(item) = items.pop() {
            let op = match item {
                Item::Op(op) => op,
                Item::Start { label, origin, nest } => {
                    function.blocks.push(Block::empty(label));
                    tails.extend((label != origin).then_some((origin, label)));
                    (place, position) = ((origin, nest), Position::default());
                    continue;
                }
            };
            position.note(self.module, op);
            let is_entry = function.blocks.len() == 1;
            let ops = &mut function.blocks.last_mut().expect("a block starts first").ops;
            if let Some(entry) = self.expand_call(op, place, position, &mut items) {
                ops.push(blocks::branch(self.module, op, entry));
            } else if !is_entry && self.belongs_in_entry(op) {
                ops.extend(self.initializing_store(op));
                hoisted.push(op);
            } else {
                ops.push(op);
            }
        }
        let module = &mut *self.module;
        let variables = function.blocks[0].ops.iter().rposition(|&op| module.opcode(op).is_variable());
        let after_variables = variables.map_or(0, |last| last + 1);
        hoisted.sort_by_key(|&op| !module.opcode(op).is_variable());
        function.blocks[0].ops.insert_many(after_variables, hoisted);
        rename_predecessors(module, &function, &tails);
        blocks::join(module, &mut function, &mut self.forwarding, |label| label >= self.first_new);
        scopes::mend_declares(module, &mut function);
        resample_images(module, &mut function);
        function
    }

    fn belongs_in_entry(&self, op: Id) -> bool {
        self.module.opcode(op).is_variable()
            || debug::instruction(self.module, op) == Some(Debug::DebugFunctionDefinition)
    }

    /// A callee's variable starts anew on each call.
    fn initializing_store(&mut self, variable: Id) -> Option<Id> {
        let module = &mut *self.module;
        let opcode = Some(module.opcode(variable)).filter(|opcode| opcode.is_variable())?;
        let at = if opcode == Opcode::Variable { 1 } else { 2 };
        let (initializer, mut operands) = (*module.ids(variable).get(at)?, module.copy_operands(variable));
        operands.truncate(at);
        module.define(variable, opcode, module.type_of(variable), &operands);
        Some(add_like(module, variable, Opcode::Store, Id::NONE, &Operands::of_ids([variable, initializer])))
    }

    /// If `call` is a call to inline, queues the callee's blocks and returns the label of the first.
    fn expand_call(
        &mut self,
        call: Id,
        (origin, nest): (Id, Nest),
        position: Position,
        items: &mut Vec<Item>,
    ) -> Option<Id> {
        let callee = callee_of(self.module, call).filter(|_| (self.wanted)(self.module, call))?;
        let template = self.template(self.places[&callee])?;
        if self.is_structured && (nest.depth + template.depth > MAX_DEPTH || nest.is_continuing && template.may_stop) {
            return None;
        }
        self.budget = self.budget.checked_sub(template.size)?;
        let arguments = self.module.ids(call)[1..].to_vec();
        let mut body = self.copy(&template.function, &arguments);
        let module = &mut *self.module;
        InlinedAt::new(call, position).mark(module, &body);

        let (entry, label) = (body[0].label, blocks::label(module));
        let exit =
            body.last_mut().and_then(|block| block.ops.last()).copied().expect("a template ends with its return");
        let result = module.uses(exit).next();
        let stays_as_copy = result.is_some_and(|result| !self.forwarding.replace(module, call, result));
        items.extend(stays_as_copy.then_some(Item::Op(call)));
        module.define(exit, Opcode::Branch, Id::NONE, &Operands::of_ids([label]));
        items.extend(position.restate(module).rev().map(Item::Op));
        items.push(Item::Start { label, origin, nest });
        push_blocks(items, body, &template.nests, nest);
        Some(entry)
    }
}

/// Queues blocks that lie within `around`, the first one last.
fn push_blocks(items: &mut Vec<Item>, blocks: Vec<Block>, nests: &[[Nest; 2]], around: Nest) {
    for (Block { label, ops }, [nest, _]) in blocks.into_iter().zip(nests).rev() {
        items.extend(ops.into_iter().rev().map(Item::Op));
        let nest = Nest {
            depth: around.depth + nest.depth,
            is_continuing: around.is_continuing || nest.is_continuing,
            ..*nest
        };
        items.push(Item::Start { label, origin: label, nest });
    }
}

fn rename_predecessors(module: &mut Module, function: &Function, tails: &HashMap<Id, Id>) {
    for phi in function.blocks.iter().flat_map(|block| blocks::phis(module, block)).collect::<Vec<_>>() {
        module.replace_uses(phi, |used| tails.get(&used).copied().unwrap_or(used));
    }
}

/// Moves the code of each loop header that has a call into a block of its own, since a header cannot be split.
fn free_loop_headers(module: &mut Module, function: &mut Function) {
    let mut tails = HashMap::default();
    for mut block in std::mem::take(&mut function.blocks) {
        let merge = block.merge(module).filter(|&merge| module.opcode(merge) == Opcode::LoopMerge);
        let Some(merge) = merge.filter(|_| block.ops.iter().any(|&op| callee_of(module, op).is_some())) else {
            function.blocks.push(block);
            continue;
        };
        let label = blocks::label(module);
        let ops = block.ops.drain_filter(|&mut op| module.opcode(op) != Opcode::Phi && op != merge).collect();
        block.ops.push(blocks::branch(module, merge, label));
        if module.ids(merge)[1] == block.label {
            module.set_word(merge, 1, label.0);
        }
        tails.insert(block.label, label);
        function.blocks.extend([block, Block { label, ops }]);
    }
    rename_predecessors(module, function, &tails);
}

/// A sampled image can be used only in the block that makes it, so a use that a call has cut off gets its own.
fn resample_images(module: &mut Module, function: &mut Function) {
    for block in &mut function.blocks {
        let mut local: HashMap<Id, Id> = HashMap::default();
        for op in std::mem::take(&mut block.ops) {
            local.extend((module.opcode(op) == Opcode::SampledImage).then_some((op, op)));
            let used = module.uses(op).find(|&used| module.opcode(used) == Opcode::SampledImage);
            if used.is_some() && module.opcode(op) != Opcode::Phi {
                let images: Vec<Id> =
                    module.uses(op).filter(|&used| module.opcode(used) == Opcode::SampledImage).collect();
                for image in images {
                    local.entry(image).or_insert_with(|| {
                        block.ops.push(duplicate(module, image));
                        block.ops[block.ops.len() - 1]
                    });
                }
                module.replace_uses(op, |used| local.get(&used).copied().unwrap_or(used));
            }
            block.ops.push(op);
        }
    }
}
