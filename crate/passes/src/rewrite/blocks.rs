//! Edits to blocks and edges that keep the structured rules.

use foldhash::HashSet;
use spvlab_ir::analysis::Graph;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Block, Function, Id, Module, Operands, Ops};

use super::{Flow, Forwarding, add_like, undef};

pub fn label(module: &mut Module) -> Id {
    module.add(Opcode::Label, Id::NONE, &Operands::new())
}

pub fn branch(module: &mut Module, origin: Id, target: Id) -> Id {
    add_like(module, origin, Opcode::Branch, Id::NONE, &Operands::of_ids([target]))
}

pub fn terminator(module: &Module, block: &Block) -> Id {
    block.terminator(module).expect("a verified block has a terminator")
}

/// Unlike [`Block::phis`], this finds those that follow debug instructions too.
pub fn phis(module: &Module, block: &Block) -> impl Iterator<Item = Id> {
    let leading = block.ops.iter().copied();
    let leading = leading.take_while(|&op| matches!(module.opcode(op), Opcode::Phi | Opcode::Undef | Opcode::ExtInst));
    leading.filter(|&op| module.opcode(op) == Opcode::Phi)
}

/// Where the merge instruction stands, or else the terminator.
pub fn end_of_code(module: &Module, block: &Block) -> usize {
    block.code(module).len() - 1 - usize::from(block.merge(module).is_some())
}

/// Drops the debug instructions behind terminators. They only end scopes, as the end of a block does.
pub fn trim(module: &Module, function: &mut Function) {
    for block in &mut function.blocks {
        block.ops.truncate(block.code(module).len());
    }
}

/// Removes the blocks that no branch reaches. Those that a header names stay as stubs.
/// The phis then take values from just the remaining predecessors. Returns whether anything changed.
pub fn remove_unreachable(module: &mut Module, function: &mut Function) -> bool {
    let flow = Flow::new(module, function);
    let is_reached = reached(module, function, &flow);
    if !is_reached.contains(&false) {
        return false;
    }
    let (mut is_kept, mut has_changed) = (is_reached.clone(), false);
    for header in (0..function.blocks.len()).filter(|&header| is_reached[header]) {
        let Some(merge) = function.blocks[header].merge(module) else { continue };
        for (place, label) in module.uses(merge).enumerate().collect::<Vec<_>>() {
            let index = flow.block(label);
            if std::mem::replace(&mut is_kept[index], true) {
                continue;
            }
            let last = terminator(module, &function.blocks[index]);
            let (opcode, operands) = match place {
                0 => (Opcode::Unreachable, Operands::new()),
                _ => (Opcode::Branch, Operands::of_ids([function.blocks[header].label])),
            };
            has_changed |= function.blocks[index].ops.len() > 1 || module.opcode(last) != opcode;
            module.define(last, opcode, Id::NONE, &operands);
            function.blocks[index].ops = Ops::from_slice(&[last]);
        }
    }
    let mut keeps = is_kept.iter();
    let stubs = function.blocks.iter().zip(&is_reached).filter(|(_, is_reached)| !**is_reached);
    let stubs: HashSet<Id> = stubs.map(|(block, _)| block.label).collect();
    function.blocks.retain(|_| keeps.next() == Some(&true));
    update_phis(module, function, |label| stubs.contains(&label));
    has_changed || is_kept.contains(&false)
}

/// In a continue construct merge blocks count as reached, since the way back to the header must stay.
fn reached(module: &Module, function: &Function, flow: &Flow) -> Vec<bool> {
    let mut edges: Vec<_> = flow.cfg.successors.edges().collect();
    for (header, nest) in flow.nests(module, function).iter().enumerate() {
        if let Some(merge) = function.blocks[header].merge(module).filter(|_| nest[0].is_continuing) {
            edges.push((header, flow.block(module.ids(merge)[0])));
        }
    }
    let mut is_reached = vec![false; function.blocks.len()];
    Graph::from_edges(is_reached.len(), &edges).walk(0, |block, _| is_reached[block] = true, |_| {});
    is_reached
}

/// Gives each phi one value for each predecessor, after edges have come or gone. A new edge passes an undefined
/// value, as does one from a block that `is_emptied`.
pub fn update_phis(module: &mut Module, function: &Function, is_emptied: impl Fn(Id) -> bool) {
    let cfg = spvlab_ir::analysis::Cfg::new(module, function);
    let mut passed = vec![Id::NONE; function.blocks.len()];
    for (index, block) in function.blocks.iter().enumerate() {
        let predecessors = cfg.predecessors.of(index);
        for phi in phis(module, block).collect::<Vec<_>>() {
            predecessors.clone().for_each(|from| passed[from] = Id::NONE);
            for (value, label) in module.incoming(phi).filter(|&(_, label)| !is_emptied(label)) {
                cfg.block(label).inspect(|&from| passed[from] = value);
            }
            let (ty, mut operands) = (module.type_of(phi), Operands::new());
            for from in predecessors.clone() {
                // A pointer or an image may not be undefined, but may stay what it was.
                let is_handle = module.pointer(ty).is_some() && is_emptied(function.blocks[from].label);
                let value = passed[from].some().unwrap_or_else(|| if is_handle { phi } else { undef(module, ty) });
                operands.id(value).id(function.blocks[from].label);
            }
            module.define(phi, Opcode::Phi, ty, &operands);
        }
    }
}

/// Puts each block after those that dominate it, once edges have changed.
pub fn reorder(module: &Module, function: &mut Function) {
    let order = Flow::new(module, function).order;
    let mut unplaced: Vec<Option<Block>> = std::mem::take(&mut function.blocks).into_iter().map(Some).collect();
    function.blocks.extend(order.into_iter().filter_map(|block| unplaced[block].take()));
    function.blocks.extend(unplaced.into_iter().flatten());
}

/// Joins each block that `may_go` to the one before it, where that branches only to it and nothing else names it.
/// The function must be [trimmed](trim). Returns whether any was joined.
pub fn join(
    module: &mut Module,
    function: &mut Function,
    forwarding: &mut Forwarding,
    may_go: impl Fn(Id) -> bool,
) -> bool {
    let flow = Flow::new(module, function);
    let merges = function.blocks.iter().filter_map(|block| block.merge(module));
    let declared: HashSet<Id> = merges.flat_map(|merge| module.uses(merge)).collect();
    let count = function.blocks.len();
    for &index in &flow.order {
        while let Some(last) =
            function.blocks[index].terminator(module).filter(|&it| module.opcode(it) == Opcode::Branch)
        {
            let (label, merge) = (module.ids(last)[0], function.blocks[index].merge(module));
            let (next, blocks) = (flow.block(label), &function.blocks);
            let is_joinable = may_go(label) && flow.cfg.predecessors.degree(next) == 1 && !declared.contains(&label);
            // A loop's header must still end with a branch of its own.
            let fits = || {
                let opcode = module.opcode(terminator(module, &blocks[next]));
                blocks[next].merge(module).is_none() && matches!(opcode, Opcode::Branch | Opcode::BranchConditional)
            };
            if next == index || !is_joinable || merge.is_some() && !fits() {
                break;
            }
            for phi in phis(module, &blocks[next]).collect::<Vec<_>>() {
                module.define(phi, Opcode::CopyObject, module.type_of(phi), &Operands::of_ids([module.ids(phi)[0]]));
                forwarding.replace(module, phi, module.ids(phi)[0]);
            }
            let (mut ops, end) =
                (std::mem::take(&mut function.blocks[next].ops), end_of_code(module, &function.blocks[index]));
            ops.insert_many(ops.len() - 1, merge);
            function.blocks[index].ops.truncate(end);
            function.blocks[index].ops.append(&mut ops);
            forwarding.insert(label, function.blocks[index].label);
        }
    }
    function.blocks.retain(|block| !block.ops.is_empty());
    forwarding.apply(module, function);
    function.blocks.len() < count
}
