//! The memory model, entry points and their execution modes.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::context::Context;
use super::inventory::Sort;
use super::op::{Check, Op, one_of};
use super::rule::words::{FLOAT, I32, Rule};
use super::{decorations, functions};
use crate::diagnostic::Requirement;
use crate::finding::Finding;
use crate::grammar::spv::ExecutionMode::{self, *};
use crate::grammar::spv::ExecutionModel::*;
use crate::grammar::spv::{BuiltIn, Capability, Decoration, FPFastMathMode, MemoryModel, StorageClass};
use crate::grammar::{Kind, Opcode, Version};
use crate::ir::{Id, Type};

pub struct EntryPoint<'c> {
    pub op: Op<'c>,
    pub model: u32,
    pub function: Id,
    pub name: &'c [u8],
    pub interface: &'c [Id],
    /// The ops that give its function an execution mode.
    pub modes: Rc<Vec<Id>>,
}

impl EntryPoint<'_> {
    /// The op that gives it one of these modes.
    pub fn mode(&self, any_of: &[u32]) -> Option<Id> {
        self.modes.iter().copied().find(|&id| any_of.contains(&self.op.module.words(id)[1]))
    }
}

/// The entry points that name a function.
pub fn all<'c>(context: &'c Context<'c>) -> Vec<EntryPoint<'c>> {
    let module = context.module;
    let mut modes: HashMap<Id, Rc<Vec<Id>>> = HashMap::default();
    module.execution_modes.iter().for_each(|&id| Rc::make_mut(modes.entry(module.ids(id)[0]).or_default()).push(id));
    let entry_point = |&id: &Id| {
        let op = Op::new(context, id);
        let first = match op.opcode {
            Opcode::EntryPoint => 0,
            Opcode::ConditionalEntryPointINTEL => 1,
            _ => return None,
        };
        let (function, (name, rest)) = (op.at(first + 1), module.string_at(id, first + 2));
        let is_sound = module.opcode(function) == Opcode::Function && context.sort(function) == Sort::Function;
        let modes = modes.get(&function).cloned().unwrap_or_default();
        is_sound.then(|| EntryPoint {
            op,
            model: op.words[first],
            function,
            name,
            interface: &module.ids(id)[rest..],
            modes,
        })
    };
    module.entry_points.iter().filter_map(entry_point).collect()
}

pub fn check_all(context: &Context, entry_points: &[EntryPoint]) {
    let module = context.module;
    context.passes(|| check_memory_model(context));
    let is_promised = || module.functions.iter().any(|it| module.attribute(it.id, "spirv.entry_point_abi").is_some());
    if module.entry_points.is_empty() && !context.declares(Capability::GraphARM) && !is_promised() {
        let linkage = Requirement::Capability(Capability::Linkage);
        context.ledger.note(Id::NONE, "without an entry point", [linkage].into_iter());
    }
    let is_size = |&id: &Id| module.decoration_value(id, Decoration::BuiltIn) == Some(BuiltIn::WorkgroupSize);
    let built_in_size = module.declarations.iter().copied().find(is_size);
    let mut names = HashMap::default();
    for entry in entry_points {
        context.passes(|| match names.insert((entry.model, entry.name), entry.op.id) {
            Some(earlier) if entry.op.opcode == Opcode::EntryPoint => {
                let fault = entry.op.fault(None, "has the name and the execution model of another entry point");
                Err(Box::new(fault.related_to(earlier, "the other one is here")))
            }
            _ => check_function(entry),
        });
        context.passes(|| check_interface(entry));
        context.passes(|| check_mode_choices(entry));
        for &mode in entry.modes.iter() {
            context.passes(|| check_mode_fits(&Op::new(context, mode), entry, built_in_size.is_some()));
        }
    }
    let functions: HashSet<Id> = entry_points.iter().map(|entry| entry.function).collect();
    let mut given = HashMap::default();
    for &id in module.execution_modes.iter().filter(|&&id| !context.is_broken(id)) {
        context.passes(|| check_mode(&Op::new(context, id), &functions, &mut given));
    }
    if let Some(id) = built_in_size.filter(|&id| module.opcode(id) == Opcode::ConstantComposite) {
        context.passes(|| check_workgroup_size(&Op::new(context, id)));
    }
}

fn check_memory_model(context: &Context) -> Check {
    let module = context.module;
    let mut models = module
        .memory_model
        .iter()
        .filter(|&&id| module.opcode(id) == Opcode::MemoryModel)
        .map(|&id| Op::new(context, id));
    let Some(op) = models.next() else {
        return Err(Box::new(Finding::new(Id::NONE, "the module has no memory model")));
    };
    if let Some(second) = models.next() {
        return Err(second.fault(None, "may be given only once"));
    }
    let fits = op.words[1] == MemoryModel::Vulkan || !context.declares(Capability::VulkanMemoryModel);
    ensure!(op, fits, "must be Vulkan in a module with capability VulkanMemoryModel");
    if context.is_shader && context.declares(Capability::CooperativeMatrixKHR) {
        op.needs_capability("of a shader with cooperative matrices", &[Capability::VulkanMemoryModel]);
    }
    let has_handle_width = module.memory_model.len() > 1 || !context.declares(Capability::BindlessTextureNV);
    ensure!(op, has_handle_width, "needs a SamplerImageAddressingModeNV beside it for capability BindlessTextureNV");
    Ok(())
}

fn check_function(entry: &EntryPoint) -> Check {
    let (op, function) = (&entry.op, entry.function);
    if let Type::Function { result, parameters } = op.module.ty(op.module.ids(function)[1]) {
        ensure!(op, op.module.ty(result) == Type::Void, blame function, "needs a function that returns nothing, but {} returns {}", op.name(function), op.name(result));
        ensure!(op, entry.model == Kernel || parameters.is_empty(), blame function, "needs a function without parameters, but {} has {}", op.name(function), parameters.len());
    }
    ensure!(op, functions::linkage(op, function).is_none(), blame function, "cannot name {}, which has linkage", op.name(function));
    Ok(())
}

fn check_interface(entry: &EntryPoint) -> Check {
    let (op, module) = (&entry.op, entry.op.module);
    let lists_all = module.version >= Version::new(1, 4);
    let (mut listed, mut singles) = (HashSet::default(), HashMap::default());
    for &variable in entry.interface.iter().filter(|&&id| op.sort(id) == Sort::Value && !op.is_broken(id)) {
        ensure!(op, module.opcode(variable).is_variable(), blame variable, "lists {}, which is not a global variable", op.name(variable));
        let storage = module.words(variable)[0];
        let (class, is_stage_io) =
            (Kind::StorageClass.name_of(storage), matches!(storage, StorageClass::Input | StorageClass::Output));
        if !is_stage_io {
            op.needs_version("with other than Input and Output variables in its interface", 4);
        }
        if !listed.insert(variable) {
            ensure!(op, !lists_all, blame variable, "lists {} twice", op.name(variable));
            continue;
        }
        let held = op.shape(module.pointer(module.type_of(variable)).unwrap_or_default().1);
        if (storage == StorageClass::TaskPayloadWorkgroupEXT || is_stage_io && held.has_built_ins)
            && let Some(other) = singles.insert(storage, variable)
        {
            let what = if is_stage_io { "struct of built-ins" } else { "variable" };
            let message =
                format_args!("may have one {what} in {class}, but has {} and {}", op.name(other), op.name(variable));
            return Err(op.fault(Some(variable), message));
        }
        ensure!(op, !held.has_built_ins || held.is_block, blame variable, "lists {}, a struct of built-ins that lacks decoration Block", op.name(variable));
        if storage == StorageClass::Workgroup && held.is_block {
            op.needs_capability("with a Workgroup block", &[Capability::WorkgroupMemoryExplicitLayoutKHR]);
        }
    }
    Ok(())
}

const TESSELLATION: &[u32] = &[TessellationControl, TessellationEvaluation];

/// For some models, modes that exclude each other, and whether one of them is required.
#[rustfmt::skip]
const CHOICES: &[(&[u32], &[u32], bool)] = &[
    (&[Fragment], &[OriginUpperLeft, OriginLowerLeft], true),
    (&[Fragment], &[DepthGreater, DepthLess, DepthUnchanged], false),
    (&[Fragment], INTERLOCKS, false),
    (&[Fragment], &[StencilRefUnchangedFrontAMD, StencilRefLessFrontAMD, StencilRefGreaterFrontAMD], false),
    (&[Fragment], &[StencilRefUnchangedBackAMD, StencilRefLessBackAMD, StencilRefGreaterBackAMD], false),
    (TESSELLATION, &[SpacingEqual, SpacingFractionalEven, SpacingFractionalOdd], false),
    (TESSELLATION, &[Triangles, Quads, Isolines], false),
    (TESSELLATION, &[VertexOrderCw, VertexOrderCcw], false),
    (&[Geometry], &[InputPoints, InputLines, InputLinesAdjacency, Triangles, InputTrianglesAdjacency], true),
    (&[Geometry], &[OutputPoints, OutputLineStrip, OutputTriangleStrip], true),
    (&[MeshEXT], &[OutputPoints, OutputLinesEXT, OutputTrianglesEXT], true),
    (&[MeshEXT], &[OutputPrimitivesEXT], true),
    (&[MeshEXT], &[OutputVertices], true),
];

pub const INTERLOCKS: &[u32] = &[
    PixelInterlockOrderedEXT,
    PixelInterlockUnorderedEXT,
    SampleInterlockOrderedEXT,
    SampleInterlockUnorderedEXT,
    ShadingRateInterlockOrderedEXT,
    ShadingRateInterlockUnorderedEXT,
];

fn check_mode_choices(entry: &EntryPoint) -> Check {
    let (op, model) = (&entry.op, Kind::ExecutionModel.name_of(entry.model));
    for &(_, modes, is_required) in CHOICES.iter().filter(|choice| choice.0.contains(&entry.model)) {
        let given = modes.iter().filter(|&&mode| entry.mode(&[mode]).is_some()).count();
        ensure!(
            op,
            given > 0 || !is_required,
            "for {model} needs execution mode {}",
            one_of(Kind::ExecutionMode, modes)
        );
        ensure!(op, given < 2, "may have only one of the execution modes {}", one_of(Kind::ExecutionMode, modes));
    }
    let overridden = entry.mode(&[FPFastMathDefault]).and(entry.mode(&[ContractionOff, SignedZeroInfNanPreserve]));
    ensure!(
        op,
        overridden.is_none(),
        "cannot have ContractionOff or SignedZeroInfNanPreserve together with FPFastMathDefault"
    );
    Ok(())
}

/// The execution models that may have a mode; all of them if empty.
fn models_with(mode: u32) -> &'static [u32] {
    match mode {
        Invocations
        | InputPoints
        | InputLines
        | InputLinesAdjacency
        | InputTrianglesAdjacency
        | OutputLineStrip
        | OutputTriangleStrip => &[Geometry],
        OutputPoints => &[Geometry, MeshNV, MeshEXT],
        SpacingEqual
        | SpacingFractionalEven
        | SpacingFractionalOdd
        | VertexOrderCw
        | VertexOrderCcw
        | PointMode
        | Quads
        | Isolines => TESSELLATION,
        Triangles => &[Geometry, TessellationControl, TessellationEvaluation],
        OutputVertices => &[Geometry, TessellationControl, TessellationEvaluation, MeshNV, MeshEXT],
        OutputLinesEXT | OutputTrianglesEXT | OutputPrimitivesEXT => &[MeshNV, MeshEXT],
        QuadDerivativesKHR => &[Fragment, GLCompute],
        PixelCenterInteger
        | OriginUpperLeft
        | OriginLowerLeft
        | EarlyFragmentTests
        | DepthReplacing
        | DepthGreater
        | DepthLess
        | DepthUnchanged
        | NonCoherentColorAttachmentReadEXT
        | NonCoherentDepthAttachmentReadEXT
        | NonCoherentStencilAttachmentReadEXT
        | EarlyAndLateFragmentTestsAMD
        | RequireFullQuadsKHR
        | StencilRefUnchangedFrontAMD..=StencilRefLessBackAMD
        | PixelInterlockOrderedEXT..=ShadingRateInterlockUnorderedEXT => &[Fragment],
        LocalSizeHint | LocalSizeHintId | VecTypeHint | ContractionOff => &[Kernel],
        LocalSize | LocalSizeId => &[GLCompute, Kernel, TaskNV, MeshNV, TaskEXT, MeshEXT],
        _ => &[],
    }
}

/// A `WorkgroupSize` built-in overrides the size that a mode gives.
fn check_mode_fits(op: &Op, entry: &EntryPoint, is_size_overridden: bool) -> Check {
    let (mode, models) = (op.words[1], models_with(op.words[1]));
    let (name, model) = (Kind::ExecutionMode.name_of(mode), Kind::ExecutionModel.name_of(entry.model));
    if !models.is_empty() && !models.contains(&entry.model) {
        let fault = op.fault(
            None,
            format_args!("{name} is for {}, but the entry point is {model}", one_of(Kind::ExecutionModel, models)),
        );
        return Err(Box::new(fault.related_to(entry.op.id, "the entry point is here")));
    }
    let size = match mode {
        _ if is_size_overridden => return Ok(()),
        LocalSize => [2, 3, 4].map(|place| Some(u64::from(op.words[place]))),
        LocalSizeId => [2, 3, 4].map(|place| op.integer_at(place)),
        _ => return Ok(()),
    };
    ensure!(op, !size.contains(&Some(0)), "{name} cannot have a size of 0");
    if let [Some(x), Some(y), Some(z)] = size {
        let makes_quads = entry.mode(&[DerivativeGroupQuadsKHR]).is_none() || x % 2 == 0 && y % 2 == 0;
        ensure!(op, makes_quads, "{name} must be even in x and y for DerivativeGroupQuadsKHR, but is {x} by {y}");
        let makes_fours =
            entry.mode(&[DerivativeGroupLinearKHR]).is_none() || x.wrapping_mul(y).wrapping_mul(z) % 4 == 0;
        ensure!(op, makes_fours, "{name} must be a multiple of 4 in all for DerivativeGroupLinearKHR");
    }
    Ok(())
}

/// `given` holds the modes so far, by their function, their mode and the operand that tells repeats apart.
fn check_mode(op: &Op, entry_functions: &HashSet<Id>, given: &mut HashMap<(Id, u32, u32), Id>) -> Check {
    let (function, mode) = (op.at(0), op.words[1]);
    let name = Kind::ExecutionMode.name_of(mode);
    ensure!(op, entry_functions.contains(&function), blame function, "is for {}, which is not an entry point", op.name(function));
    let takes_ids = op.kinds[2..].iter().any(|kind| kind.is_id());
    ensure!(
        op,
        takes_ids == (op.opcode == Opcode::ExecutionModeId),
        "cannot give mode {name}, which takes {}",
        if takes_ids { "ids" } else { "no ids" }
    );
    match mode {
        LocalSizeId | LocalSizeHintId | SubgroupsPerWorkgroupId => {
            (2..op.len()).try_for_each(|place| op.expect_that(place, op.is_constant(op.at(place)), "a constant"))?;
        }
        FPFastMathDefault => {
            op.expect_that(2, FLOAT.admits(op, Id::NONE, op.at(2)), "a float type")?;
            op.expect(3, &Rule::Constant(&I32))?;
            let is_valid = |flags: u64| {
                flags as u32 & FPFastMathMode::Fast == 0 && decorations::is_coherent_fast_math(flags as u32)
            };
            op.expect_that(
                3,
                op.integer_at(3).is_some_and(is_valid),
                "a fixed set of fast-math flags other than Fast",
            )?;
        }
        _ => {}
    }
    let is_per_type = matches!(mode, DenormPreserve..=ExecutionMode::RoundingModeRTZ | FPFastMathDefault)
        || matches!(mode, RoundingModeRTPINTEL..=FloatingPointModeIEEEINTEL);
    match given.insert((function, mode, if is_per_type { op.words[2] } else { 0 }), op.id) {
        Some(earlier) => {
            Err(Box::new(op.fault(None, format_args!("{name} is given twice")).related_to(earlier, "first here")))
        }
        None => Ok(()),
    }
}

fn check_workgroup_size(op: &Op) -> Check {
    ensure!(
        op,
        (0..op.len()).all(|place| op.integer_at(place) != Some(0)),
        "is the WorkgroupSize, so it cannot hold a 0"
    );
    Ok(())
}
