//! What each entry point reaches through its calls: ops and storage classes that only some execution models have, and
//! the global variables that its interface must list.

use foldhash::{HashMap, HashSet};

use super::context::Context;
use super::entry_points::{EntryPoint, INTERLOCKS};
use super::images::{Access, Action, image_in};
use super::inventory::Sort;
use super::op::{Check, Op, one_of};
use crate::diagnostic::Requirement;
use crate::grammar::spv::ExecutionModel::*;
use crate::grammar::spv::{Dim, ExecutionMode, GL, StorageClass};
use crate::grammar::{Class, ExtSet, Kind, Opcode, Version};
use crate::ir::{Function, Id};

const DERIVING: &[u32] = &[Fragment, GLCompute, MeshEXT, TaskEXT];
const DERIVATIVE_GROUPS: &[u32] = &[ExecutionMode::DerivativeGroupQuadsKHR, ExecutionMode::DerivativeGroupLinearKHR];
const TRACING: &[u32] = &[RayGenerationKHR, ClosestHitKHR, MissKHR];
const CALLING: &[u32] = &[RayGenerationKHR, ClosestHitKHR, MissKHR, CallableKHR];

/// The execution models that may run an op; all of them if empty.
#[inline]
fn models_running(op: &Op) -> &'static [u32] {
    match op.opcode {
        opcodes!(Kill | TerminateInvocation | DemoteToHelperInvocation | IsHelperInvocationEXT)
        | opcodes!(BeginInvocationInterlockEXT | EndInvocationInterlockEXT)
        | opcodes!(ColorAttachmentReadEXT | DepthAttachmentReadEXT | StencilAttachmentReadEXT) => &[Fragment],
        Opcode::ImageRead if image_in(op, op.type_at(0)).is_some_and(|image| image.dim == Dim::SubpassData) => {
            &[Fragment]
        }
        Opcode::ExtInst
            if matches!(op.words[1], GL::InterpolateAtCentroid..=GL::InterpolateAtOffset)
                && op.set(op.at(0)).known == Some(ExtSet::GL) =>
        {
            &[Fragment]
        }
        Opcode::ControlBarrier if op.module.version < Version::new(1, 3) => {
            &[TessellationControl, GLCompute, Kernel, TaskNV, MeshNV]
        }
        Opcode::Store
            if op
                .module
                .pointer(op.type_at(0))
                .is_some_and(|(storage, _)| storage == StorageClass::HitAttributeKHR) =>
        {
            &[IntersectionKHR]
        }
        Opcode::ImageQueryLod => DERIVING,
        opcodes!(IgnoreIntersectionKHR | TerminateRayKHR) => &[AnyHitKHR],
        Opcode::ReportIntersectionKHR => &[IntersectionKHR],
        Opcode::TraceRayKHR => TRACING,
        Opcode::ExecuteCallableKHR => CALLING,
        Opcode::EmitMeshTasksEXT => &[TaskEXT],
        Opcode::SetMeshOutputsEXT => &[MeshEXT],
        _ => match op.info.class {
            Class::Derivative => DERIVING,
            Class::Primitive => &[Geometry],
            Class::Image if Access::of(op.opcode).is_some_and(|access| access.action == Action::SampleImplicit) => {
                DERIVING
            }
            Class::Reserved if op.info.name().contains("Reorder") => &[RayGenerationKHR],
            Class::Reserved if op.info.name().starts_with("HitObject") => TRACING,
            _ => &[],
        },
    }
}

fn reads_output(op: &Op) -> bool {
    op.opcode == Opcode::Load && matches!(op.shape_at(0).pointer, Some((StorageClass::Output, _)))
}

/// The execution models that may use a storage class; all of them if empty.
fn models_using(storage: u32) -> &'static [u32] {
    match storage {
        StorageClass::CallableDataKHR => CALLING,
        StorageClass::IncomingCallableDataKHR => &[CallableKHR],
        StorageClass::RayPayloadKHR | StorageClass::HitObjectAttributeNV | StorageClass::HitObjectAttributeEXT => {
            TRACING
        }
        StorageClass::HitAttributeKHR => &[IntersectionKHR, AnyHitKHR, ClosestHitKHR],
        StorageClass::IncomingRayPayloadKHR => &[AnyHitKHR, ClosestHitKHR, MissKHR],
        StorageClass::ShaderRecordBufferKHR => {
            &[RayGenerationKHR, IntersectionKHR, AnyHitKHR, ClosestHitKHR, CallableKHR, MissKHR]
        }
        StorageClass::TaskPayloadWorkgroupEXT => &[TaskEXT, MeshEXT],
        _ => &[],
    }
}

/// What one function does that matters to the entry points above it.
#[derive(Default)]
pub struct Summary {
    /// Each function that it calls, and each global variable that it uses, with the first op to do so.
    callees: Vec<(Id, Id)>,
    globals: Vec<(Id, Id)>,
    limited: Vec<Id>,
}

impl Summary {
    /// One for each function, unless there is no entry point to need them.
    pub fn all(context: &Context) -> Vec<Summary> {
        let module = context.module;
        if module.entry_points.is_empty() {
            return Vec::new();
        }
        let mut last_user = HashMap::default();
        module.functions.iter().map(|function| Summary::of(context, function, &mut last_user)).collect()
    }

    /// `last_user` holds the last function that was seen to use each id.
    fn of(context: &Context, function: &Function, last_user: &mut HashMap<Id, Id>) -> Summary {
        let (module, mut summary) = (context.module, Summary::default());
        for &id in function.blocks.iter().flat_map(|block| &block.ops) {
            let op = Op::new(context, id);
            if !models_running(&op).is_empty() || reads_output(&op) {
                summary.limited.push(id);
            }
            for used in module.uses(id).filter(|&used| !context.facts[used].is_local()) {
                let list = match module.opcode(used) {
                    Opcode::Function if op.opcode == Opcode::FunctionCall => &mut summary.callees,
                    opcodes!(Variable | UntypedVariableKHR) => &mut summary.globals,
                    _ => continue,
                };
                if context.sort(used) != Sort::Undefined && last_user.insert(used, function.id) != Some(function.id) {
                    list.push((used, id));
                }
            }
        }
        summary
    }
}

pub fn check_all(context: &Context, entry_points: &[EntryPoint], mut summaries: Vec<Summary>) {
    if entry_points.is_empty() {
        return;
    }
    let module = context.module;
    // The last entry point to have reached each function, or to have listed or been checked against each variable.
    let (mut reached, mut listed) = (HashMap::default(), HashMap::default());
    let entered: HashSet<Id> = entry_points.iter().map(|entry| entry.function).collect();

    for entry in entry_points {
        listed.extend(entry.interface.iter().map(|&variable| (variable, entry.op.id)));
        let mut pending = vec![entry.function];
        reached.insert(entry.function, entry.op.id);
        while let Some(function) = pending.pop().filter(|_| !context.is_full()) {
            let summary = &mut summaries[context.facts[function].slot()];
            summary.limited.retain(|&id| context.passes(|| check_op(&Op::new(context, id), entry)));
            let mut is_new = |&&(id, _): &&(Id, Id)| reached.insert(id, entry.op.id) != Some(entry.op.id);
            for &(variable, user) in summary.globals.iter().filter(&mut is_new) {
                context.passes(|| {
                    check_variable(
                        &Op::new(context, user),
                        variable,
                        entry,
                        listed.get(&variable) == Some(&entry.op.id),
                    )
                });
            }
            pending.extend(summary.callees.iter().filter(is_new).map(|&(callee, _)| callee));
        }
    }
    for &call in context.calls.iter().filter(|&&call| entered.contains(&module.ids(call)[0])) {
        let op = Op::new(context, call);
        context.passes(|| {
            Err(op.fault(Some(op.at(0)), format_args!("cannot call {}, which is an entry point", op.name(op.at(0)))))
        });
    }
}

fn expect_model(op: &Op, entry: &EntryPoint, models: &[u32], usage: impl Fn() -> String) -> Check {
    if models.is_empty() || models.contains(&entry.model) {
        return Ok(());
    }
    let (allowed, found) = (one_of(Kind::ExecutionModel, models), Kind::ExecutionModel.name_of(entry.model));
    let message = format_args!(
        "{}is only for {allowed}, but the {found} entry point {} reaches it",
        usage(),
        op.name(entry.function)
    );
    Err(Box::new(op.fault(None, message).related_to(entry.op.id, "the entry point is here")))
}

fn check_op(op: &Op, entry: &EntryPoint) -> Check {
    ensure!(op, entry.model != MeshEXT || !reads_output(op), blame op.at(0), "cannot read an Output variable in a mesh shader");
    let models = models_running(op);
    expect_model(op, entry, models, String::new)?;
    let modes = match op.opcode {
        Opcode::SetMeshOutputsEXT => return check_mesh_counts(op, entry),
        opcodes!(BeginInvocationInterlockEXT | EndInvocationInterlockEXT) => INTERLOCKS,
        // Like spirv-val, this holds only the KHR extension's users to it.
        _ if op.info.class == Class::Derivative
            && !op.features.has(Requirement::Extension("SPV_KHR_compute_shader_derivatives")) =>
        {
            return Ok(());
        }
        _ if models == DERIVING && entry.model != Fragment => DERIVATIVE_GROUPS,
        _ => return Ok(()),
    };
    if entry.mode(modes).is_none() {
        let message =
            format_args!("needs execution mode {} on {}", one_of(Kind::ExecutionMode, modes), op.name(entry.function));
        return Err(Box::new(op.fault(None, message).related_to(entry.op.id, "the entry point is here")));
    }
    Ok(())
}

fn check_mesh_counts(op: &Op, entry: &EntryPoint) -> Check {
    for (place, mode) in [ExecutionMode::OutputVertices, ExecutionMode::OutputPrimitivesEXT].into_iter().enumerate() {
        if let Some((count, most)) = op.integer_at(place).zip(entry.mode(&[mode]).map(|mode| op.module.words(mode)[2]))
        {
            ensure!(op, count <= most.into(), blame op.at(place), "has {count} for {}, but {} is {most}", op.title(place), Kind::ExecutionMode.name_of(mode));
        }
    }
    Ok(())
}

fn check_variable(user: &Op, variable: Id, entry: &EntryPoint, is_listed: bool) -> Check {
    let storage = user.module.words(variable)[0];
    expect_model(user, entry, models_using(storage), || format!("on {} ", Kind::StorageClass.name_of(storage)))?;
    let must_be_listed =
        user.module.version >= Version::new(1, 4) || matches!(storage, StorageClass::Input | StorageClass::Output);
    if must_be_listed && !is_listed && !user.is_broken(entry.op.id) {
        let message =
            format_args!("must list {} in its interface, since the entry point uses it", entry.op.name(variable));
        return Err(Box::new(entry.op.fault(None, message).related_to(user.id, "it is used here")));
    }
    Ok(())
}
