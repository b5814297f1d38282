//! Checks that a module means something, by the rules that hold in every environment.
//!
//! One walk visits each op in the order of a binary. An op is checked for
//!
//! 1. what it needs of the module's version, capabilities and extensions (`availability`),
//! 2. whether each operand is defined, in reach and of the right sort (`uses`),
//! 3. its types, by a row of `signatures`, and
//! 4. whatever a row cannot say, in the file for its subject (see `check_meaning`).
//!
//! Each function's blocks are checked with its ops (`blocks`, `structure`); `decorations`, `entry_points` and
//! `stages` follow at the end.
//!
//! An op gets one finding at most, and its `Health` keeps its users from repeating it, so that one slip makes one error.

// Enumerants keep the spelling that the specification gives them, in patterns too.
#![allow(non_upper_case_globals)]

#[macro_use]
mod op;
#[macro_use]
mod rule;

mod arithmetic;
mod availability;
mod blocks;
mod composites;
mod constants;
mod context;
mod conversions;
mod cooperative;
mod debug_info;
mod decorations;
mod entry_points;
mod extended;
mod functions;
mod groups;
mod image_operands;
mod images;
mod inventory;
mod layout;
mod least;
mod memory;
mod pointers;
mod shape;
mod share;
mod signatures;
mod stages;
mod structure;
mod synchronization;
mod tensors;
mod types;
mod uses;

pub use availability::{Features, Need};
pub use layout::block_layout;
pub use least::{declare_least_requirements, declare_requirements, narrow_buffer_capability, narrow_storage_needs};

use crate::diagnostic::Requirement;
use crate::finding::{Finding, Names};
use crate::grammar::spv::Capability;
use crate::grammar::{Class, Kind, Opcode, Version};
use crate::ir::{Id, Module};
use crate::{limits, parallel};
use availability::Ledger;
use context::{Context, Health};
use inventory::{Inventory, Sort};
use op::{Check, Op};
use share::{Deck, Share};
use stages::Summary;
use uses::Site;

/// Every problem with a module, up to [`limits::DIAGNOSTICS`]. If there is none, the module is valid.
pub fn verify(module: &Module, names: &dyn Names) -> Vec<Finding> {
    let inventory = Inventory::new(module);
    let context = checked_side_by_side(&inventory, names).unwrap_or_else(|| checked(Context::new(&inventory, names)));
    let (faults, unmet) = context.finish();
    unmet.into_iter().map(|need| need.into_finding(module, names)).chain(faults).take(limits::DIAGNOSTICS).collect()
}

/// What a module needs beyond SPIR-V 1.0 with no capability or extension, whatever it declares. Each need is listed
/// once, with the first op that has it. [`Need::of_capability`] says what declaring a capability needs in turn.
pub fn needs(module: &Module) -> Vec<Need> {
    let inventory = Inventory::new(module);
    checked(Context::with_ledger(&inventory, &Nameless, Ledger::of_all(Features::new(Version::FIRST)))).finish().1
}

struct Nameless;

impl Names for Nameless {
    fn of(&self, _: Id, _: Id) -> String {
        String::new()
    }

    fn mnemonic(&self, _: Id) -> String {
        String::new()
    }
}

/// Checks a large module on two threads. What is said of a fault depends on the faults before it, so
/// this gives up if any op has one.
fn checked_side_by_side<'m>(inventory: &'m Inventory, names: &'m dyn Names) -> Option<Context<'m>> {
    let module = inventory.module;
    let deck = parallel::pays(module).then(|| Deck::new(module.functions.len()))?;
    let first = || {
        let context = Context::new(inventory, &Nameless);
        check_ops(&context, Share::dealt_from(&deck));
        context.has_found_nothing().then_some(context)
    };
    let second = || {
        let context = Context::new(inventory, &Nameless);
        let summaries = Summary::all(&context);
        check_ops(&context, Share::dealt_from(&deck));
        context.has_found_nothing().then_some(summaries)
    };
    let (Some(mut context), Some(summaries)) = parallel::both(module, first, second) else { return None };
    // Only now, since the name that a type gets depends on those that were asked for before.
    context.names = names;
    check_whole(&context, summaries);
    Some(context)
}

fn checked(context: Context) -> Context {
    check_ops(&context, Share::ALL);
    check_whole(&context, Summary::all(&context));
    context
}

/// Checks what stands outside functions, and the blocks that are in `share`.
fn check_ops(context: &Context, mut share: Share) {
    let module = context.module;
    types::check_unique(context);
    for id in module.module_level_ops() {
        context.passes(|| blocks::check_module_level(context, id));
        check_op(context, id, &Site::MODULE);
    }
    for function in &module.functions {
        blocks::check_function(context, function, &mut share);
    }
}

fn check_whole(context: &Context, summaries: Vec<Summary>) {
    functions::check_order(context);
    decorations::check_all(context);
    let entry_points = entry_points::all(context);
    entry_points::check_all(context, &entry_points);
    stages::check_all(context, &entry_points, summaries);
}

fn check_op(context: &Context, id: Id, site: &Site) {
    if context.is_full() {
        return;
    }
    if let Some(line) = context.module.line(id).some() {
        debug_info::check_line(context, line);
    }
    let op = Op::new(context, id);
    availability::note_needs(&op);
    let verdict = uses::check(&op, site).and_then(|operands| match operands {
        uses::Operands::Sound => check_meaning(&op, site).map(|()| true),
        uses::Operands::Broken => Ok(false),
    });
    match verdict {
        Ok(true) => {}
        Ok(false) if context.sort(id) == Sort::Type || context.is_broken(op.ty) => context.mark_broken(id),
        Ok(false) => {}
        Err(finding) => reject(&op, *finding),
    }
}

#[cold]
fn reject(op: &Op, finding: Finding) {
    let blames_operand = finding.culprit.is_some_and(|culprit| culprit != op.ty);
    let is_suspect = |id: Id| op.health(id) == Health::Suspect;
    let is_echo = match finding.culprit {
        Some(culprit) if blames_operand => is_suspect(culprit),
        _ => op.module.uses(op.id).any(is_suspect),
    };
    let has_usable_type = op.sort(op.ty) == Sort::Type && !op.is_broken(op.ty) && finding.culprit != Some(op.ty);
    op.mark(op.id, if has_usable_type { Health::Suspect } else { Health::Broken });
    if !is_echo {
        op.report(finding);
    }
}

#[cold]
fn check_length(op: &Op) -> Check {
    ensure!(
        op,
        !op.opcode.is_continuation(),
        "continues nothing: in the text, a struct or a constant is written whole"
    );
    let (words, limit) =
        (1 + usize::from(op.info.has_type) + usize::from(op.info.has_result) + op.len(), limits::INSTRUCTION_WORDS);
    if words > limit {
        ensure!(op, op.opcode.continuation().is_some(), "takes {words} words, and SPIR-V allows {limit}");
        op.needs_capability("with more parts than one instruction holds", &[Capability::LongCompositesINTEL]);
    }
    Ok(())
}

fn check_meaning(op: &Op, site: &Site) -> Check {
    if op.len() + 3 > limits::INSTRUCTION_WORDS || op.opcode.is_continuation() {
        check_length(op)?;
    }
    op.expect_signature(signatures::of(op.opcode))?;
    match op.info.class {
        _ if op.sort(op.id) == Sort::Type => return types::check(op),
        Class::TypeDeclaration => return types::check(op),
        Class::Arithmetic => arithmetic::check(op),
        Class::Atomic => synchronization::check_atomic(op),
        Class::Composite => composites::check(op),
        Class::ConstantCreation => constants::check(op),
        Class::ControlFlow | Class::Function => functions::check(op, site),
        Class::Conversion => conversions::check(op),
        Class::Derivative if op.shape(op.ty).width == 16 => {
            op.needs("on 16-bit floats", &[Requirement::Extension("SPV_AMD_gpu_shader_half_float")]);
            Ok(())
        }
        Class::Graph | Class::Tensor | Class::Reserved => tensors::check(op, site),
        Class::Debug => debug_info::check_source(op),
        Class::Extension => extended::check(op, site),
        Class::Group | Class::NonUniform | Class::Pipe => groups::check(op),
        Class::Image => images::check(op),
        Class::Memory => memory::check(op, site),
        Class::RelationalAndLogical if op.opcode == Opcode::Select => composites::check_select(op),
        Class::Miscellaneous if op.opcode == Opcode::Undef => constants::check_undef(op),
        _ => Ok(()),
    }?;
    cooperative::check(op)?;
    if op.kinds.iter().any(|&kind| matches!(kind, Kind::IdScope | Kind::IdMemorySemantics)) {
        synchronization::check_scopes_and_semantics(op)?;
    }
    pointers::check_logical(op)?;
    types::note_narrow_uses(op);
    Ok(())
}
