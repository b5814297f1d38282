//! Removes the functions and declarations that nothing needs.

use foldhash::HashMap;
use spvlab_ir::grammar::spv::{Debug, Decoration};
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Id, IdMap, Module};

use super::debug;

/// Removes the types, constants and strings that a pass has left unused, unless they have a name.
pub fn tidy(module: &mut Module) {
    sweep(module, is_untidied);
}

pub fn is_untidied(module: &Module, id: Id) -> bool {
    let opcode = module.opcode(id);
    !opcode.is_internable() || !opcode.is_type() && module.is_annotated(id)
}

/// Keeps what `is_root`, what the entry points and the unknown instructions name, and all that those use. Debug
/// information stays but keeps no function or variable alive: it gets `DebugInfoNone` for one that has gone.
pub fn sweep(module: &mut Module, is_root: impl Fn(&Module, Id) -> bool) {
    let is_live = mark(module, is_root);
    module.functions.retain(|function| is_live[function.id]);
    let mut declarations = std::mem::take(&mut module.declarations);
    declarations
        .retain(|&id| is_live[if module.opcode(id) == Opcode::TypeForwardPointer { module.ids(id)[0] } else { id }]);
    module.declarations = declarations;
    module.imports.retain(|&id| is_live[id]);
    module.debug.retain(|&id| is_live[id]);
    forget_removed(module, &is_live);
    module.forget_interned();
}

fn mark(module: &Module, is_root: impl Fn(&Module, Id) -> bool) -> IdMap<bool> {
    let functions: HashMap<Id, _> = module.functions.iter().map(|function| (function.id, function)).collect();
    let is_always_kept = |id: Id| match module.opcode(id) {
        Opcode::TypeForwardPointer => false,
        opcode if opcode.is_constant() => module.decoration(id, Decoration::BuiltIn).is_some(),
        opcode => !opcode.info().has_result || opcode.is_ext_inst(),
    };
    let candidates = module.module_level_ops().chain(module.functions.iter().map(|function| function.id));
    let mut pending: Vec<Id> = candidates.filter(|&id| is_always_kept(id) || is_root(module, id)).collect();
    // An instruction that continues another belongs to the one before it.
    let continued = module.declarations.windows(2).filter(|pair| module.opcode(pair[1]).name().contains("Continued"));
    pending.extend(continued.map(|pair| pair[0]));

    let mut is_live = IdMap::new(module, false);
    while let Some(id) = pending.pop() {
        if std::mem::replace(&mut is_live[id], true) {
            continue;
        }
        let describes = debug::instruction(module, id).is_some();
        let is_weak = |used: Id| {
            let opcode = module.opcode(used);
            describes && !(opcode.is_internable() || opcode.is_constant() || opcode.is_ext_inst())
        };
        let decorating = module.annotations(id).flat_map(|annotation| module.uses(annotation));
        let used = module.uses(id).filter(|&used| !is_weak(used)).chain(decorating);
        pending.extend(used.chain([module.type_of(id), module.line(id)]).filter(|&used| !is_live[used]));
        pending.extend(functions.get(&id).into_iter().flat_map(|function| function.all_ops()));
    }
    is_live
}

fn forget_removed(module: &mut Module, is_live: &IdMap<bool>) {
    let mut nones: Vec<Id> = Vec::new();
    let is_stale = |&op: &Id| debug::instruction(module, op).is_some() && module.uses(op).any(|used| !is_live[used]);
    for op in module.all_ops().filter(is_stale).collect::<Vec<_>>() {
        let import = module.ids(op)[0];
        let none = nones.iter().copied().find(|&none| module.ids(none)[0] == import).unwrap_or_else(|| {
            let mut operands = spvlab_ir::ir::Operands::of_ids([import]);
            operands.push(Kind::LiteralExtInstInteger, Debug::DebugInfoNone);
            nones.push(module.add(Opcode::ExtInst, module.type_of(op), &operands));
            nones[nones.len() - 1]
        });
        module.replace_uses(op, |used| if is_live[used] { used } else { none });
    }
    for none in nones {
        let after_void = module.declarations.iter().position(|&id| id == module.type_of(none)).map_or(0, |at| at + 1);
        module.declarations.insert(after_void, none);
    }
}
