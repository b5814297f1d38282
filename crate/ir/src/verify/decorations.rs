//! Names and decorations: what each may be put on, how often, and with which others.

use super::availability;
use super::context::Context;
use super::inventory::Sort;
use super::op::{Check, Op, counted};
use crate::finding::Finding;
use crate::grammar::spv::Decoration::{self, *};
use crate::grammar::spv::{self, Capability, FPFastMathMode, LinkageType, StorageClass};
use crate::grammar::{Class, Kind, Opcode};
use crate::ir::{Id, Type};

/// What a decoration may be put on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Anything,
    NoType,
    Value,
    Struct,
    ArrayOrPointer,
    SpecConstant,
    Variable,
    MemoryObject,
    BuiltIn,
    WrappingOp,
    /// Only members.
    Nothing,
}

/// A decoration's targets, and whether struct members may have it too.
fn targets(decoration: u32) -> (Target, bool) {
    match decoration {
        RelaxedPrecision => (Target::NoType, true),
        SpecId => (Target::SpecConstant, false),
        Block | BufferBlock | GLSLShared | GLSLPacked | CPacked => (Target::Struct, false),
        ArrayStride | ArrayStrideIdEXT => (Target::ArrayOrPointer, false),
        RowMajor | ColMajor | MatrixStride => (Target::Nothing, true),
        Decoration::BuiltIn => (Target::BuiltIn, true),
        NoPerspective | Flat | Patch | Centroid | Sample | Restrict | Volatile | Coherent | NonWritable
        | NonReadable | XfbBuffer | XfbStride | Component | Stream | PerPrimitiveEXT => (Target::MemoryObject, true),
        Aliased | RestrictPointer | AliasedPointer => (Target::MemoryObject, false),
        Invariant | Location => (Target::Variable, true),
        Constant | Index | Binding | DescriptorSet | InputAttachmentIndex => (Target::Variable, false),
        Uniform | UniformId => (Target::Value, false),
        NoSignedWrap | NoUnsignedWrap => (Target::WrappingOp, false),
        SaturatedConversion
        | FuncParamAttr
        | FPRoundingMode
        | Decoration::FPFastMathMode
        | LinkageAttributes
        | NoContraction
        | Alignment
        | MaxByteOffset
        | AlignmentId
        | MaxByteOffsetId
        | NonUniform
        | CounterBuffer => (Target::Anything, false),
        _ => (Target::Anything, true),
    }
}

/// Pairs that one target cannot have both of.
const EXCLUSIVE: [(u32, u32); 5] = [
    (Block, BufferBlock),
    (RowMajor, ColMajor),
    (Restrict, Aliased),
    (RestrictPointer, AliasedPointer),
    (Decoration::FPFastMathMode, NoContraction),
];

/// A decoration on a target: its member or `None`, the decoration, and the op that puts it there.
type Applied = (Option<u32>, u32, Id);

pub fn check_all(context: &Context) {
    let (module, mut applied) = (context.module, Vec::new());
    let targets = (0..module.op_count() as u32).map(Id).filter(|&id| module.is_annotated(id));
    for target in targets.filter(|&id| context.sort(id) != Sort::Undefined && !context.is_broken(id)) {
        applied.clear();
        for annotation in module.annotations(target) {
            if !matches!(module.opcode(annotation), opcodes!(Name | ATTRIBUTE)) {
                context.passes(|| check_annotation(&Op::new(context, annotation), &mut applied));
            }
        }
        if applied.len() > 1 {
            applied.sort_unstable();
            context.passes(|| check_together(context, target, &applied));
        }
    }
}

/// Says what is wrong with a decoration, by its own name.
#[cold]
fn fault(op: &Op, decoration: u32, message: impl std::fmt::Display) -> Box<Finding> {
    Box::new(Finding::new(op.id, format!("decoration {} {message}", Kind::Decoration.name_of(decoration))))
}

fn check_annotation(op: &Op, applied: &mut Vec<Applied>) -> Check {
    let target = op.at(0);
    availability::note_needs(op);
    let member = (!op.opcode.is_decoration()).then(|| op.words[1]);
    if let Some(member) = member {
        let Type::Struct { members } = op.module.ty(target) else { return Err(op.unexpected(0, "a struct")) };
        let is_there = (member as usize) < members.len() || op.declares(Capability::LongCompositesINTEL);
        ensure!(
            op,
            is_there,
            "is for member {member}, but {} has only {}",
            op.name(target),
            counted(members.len(), "member")
        );
    }
    if op.opcode == Opcode::MemberName {
        return Ok(());
    }
    let decoration = op.words[1 + usize::from(member.is_some())];
    check_parameters(op, decoration)?;
    if matches!(decoration, Coherent | Volatile) && op.has_vulkan_model() {
        return Err(fault(
            op,
            decoration,
            "cannot be used with the Vulkan memory model, where each access says so itself",
        ));
    }
    if matches!(op.opcode, opcodes!(GROUPED_DECORATE | GROUPED_MEMBER_DECORATE)) {
        return Ok(());
    }
    applied.push((member, decoration, op.id));
    match (member, targets(decoration)) {
        (Some(_), (_, true)) => Ok(()),
        (Some(_), _) => Err(fault(op, decoration, "cannot be put on a member of a struct")),
        (None, (allowed, _)) => {
            match check_target(op, decoration, allowed).and_then(|()| check_storage(op, decoration)) {
                Ok(()) => Ok(()),
                Err(expected) => {
                    Err(fault(op, decoration, format_args!("belongs on {expected}, which {} is not", op.name(target))))
                }
            }
        }
    }
}

fn check_parameters(op: &Op, decoration: u32) -> Check {
    let (target, mut takes_ids) = (op.at(0), false);
    for used in op.module.uses(op.id).skip(1) {
        takes_ids = true;
        if op.sort(used) == Sort::Undefined {
            return Err(fault(op, decoration, format_args!("uses {}, which is never defined", op.name(used))));
        }
        if op.opcode == Opcode::DecorateId && op.facts[used].order > op.facts[target].order {
            return Err(fault(
                op,
                decoration,
                format_args!("uses {}, which must be defined before its target", op.name(used)),
            ));
        }
    }
    if takes_ids != matches!(op.opcode, opcodes!(DecorateId | MemberDecorateIdEXT))
        && op.opcode.lookup().is_some()
        && decoration != ConditionalINTEL
    {
        return Err(fault(op, decoration, format_args!("cannot be applied with {:?}", op.opcode)));
    }
    match (decoration, op.words[op.len() - 1]) {
        (Decoration::FPFastMathMode, mode) if !is_coherent_fast_math(mode) => {
            Err(fault(op, decoration, "needs AllowContract and AllowReassoc for AllowTransform"))
        }
        (LinkageAttributes, LinkageType::Import)
            if op.module.opcode(target) == Opcode::Variable && op.module.words(target).len() > 1 =>
        {
            Err(fault(op, decoration, format_args!("cannot import {}, which has an initializer", op.name(target))))
        }
        _ => Ok(()),
    }
}

pub fn is_coherent_fast_math(mode: u32) -> bool {
    let implied = FPFastMathMode::AllowContract | FPFastMathMode::AllowReassoc;
    mode & FPFastMathMode::AllowTransform == 0 || mode & implied == implied
}

/// Fails with what the target should have been.
fn check_target(op: &Op, decoration: u32, allowed: Target) -> Result<(), &'static str> {
    let target = op.at(0);
    let (opcode, ty) = (op.module.opcode(target), op.module.type_of(target));
    let (fits, expected) = match allowed {
        Target::Anything if decoration == FPRoundingMode && op.is_shader => (opcode == Opcode::FConvert, "an FConvert"),
        Target::Anything if decoration == FPRoundingMode => {
            (opcode.info().class == Class::Conversion || matches!(opcode, opcodes!(FDiv | ExtInst)), "a conversion")
        }
        Target::Anything => (true, ""),
        Target::NoType => (op.sort(target) != Sort::Type, "a value or a member"),
        Target::Value => (ty != Id::NONE && op.module.ty(ty) != Type::Void, "a value"),
        Target::Struct => (opcode == Opcode::TypeStruct, "a struct type"),
        Target::ArrayOrPointer => {
            (opcode.may_repeat_as_type() && opcode != Opcode::TypeStruct, "an array or pointer type")
        }
        Target::SpecConstant => (
            matches!(opcode, opcodes!(SpecConstant | SpecConstantTrue | SpecConstantFalse | SpecConstantDataKHR)),
            "a scalar specialization constant",
        ),
        Target::BuiltIn if op.words[2] == spv::BuiltIn::WorkgroupSize => {
            (op.is_constant(target) || !op.is_shader && opcode.is_variable(), "a constant")
        }
        Target::Variable | Target::BuiltIn => (opcode.is_variable(), "a variable"),
        Target::MemoryObject => (
            matches!(
                opcode,
                opcodes!(Variable | UntypedVariableKHR | FunctionParameter | RawAccessChainNV | BufferPointerEXT)
            ) && op.module.pointer(ty).is_some(),
            "a variable or a pointer parameter",
        ),
        Target::WrappingOp => (
            matches!(
                opcode,
                opcodes!(IAdd | ISub | IMul | ShiftLeftLogical | SNegate | ExtInst | ExtInstWithForwardRefsKHR)
            ),
            "integer arithmetic that can overflow",
        ),
        Target::Nothing => (false, "a member of a struct"),
    };
    if fits { Ok(()) } else { Err(expected) }
}

/// Some decorations of a memory object also depend on what it is in and what it holds.
fn check_storage(op: &Op, decoration: u32) -> Result<(), &'static str> {
    let Some((storage, pointee)) = op.module.pointer(op.module.type_of(op.at(0))) else { return Ok(()) };
    match decoration {
        Component if !matches!(storage, StorageClass::Input | StorageClass::Output) => {
            Err("an Input or Output variable")
        }
        NonWritable | NonReadable if op.module.opcode(op.at(0)) != Opcode::RawAccessChainNV && pointee != Id::NONE => {
            let held = op.without_array(pointee);
            let is_resource = match op.module.ty(held) {
                Type::Image(image) => image.sampled == 2,
                Type::Other(Opcode::TypeTensorARM) => true,
                _ => {
                    matches!(storage, StorageClass::StorageBuffer | StorageClass::Uniform)
                        && op.shape(held).is_any_block()
                }
            };
            let is_private = decoration == NonWritable
                && matches!(storage, StorageClass::Private | StorageClass::Function)
                && op.module.opcode(op.at(0)).is_variable();
            if !is_resource && is_private {
                op.needs_version("with NonWritable on a Private or Function variable", 4);
            }
            if is_resource || is_private { Ok(()) } else { Err("a storage image, a buffer or a private variable") }
        }
        _ => Ok(()),
    }
}

/// `applied` is sorted.
fn check_together(context: &Context, target: Id, applied: &[Applied]) -> Check {
    let clash = |(member, decoration, id): Applied, (_, other, other_id): Applied| {
        let op = Op::new(context, id);
        let on = member.map_or(String::new(), |member| format!("member {member} of ")) + &op.name(target);
        let fault = match other == decoration {
            true => fault(&op, decoration, format_args!("is put on {on} twice")),
            false => fault(
                &op,
                decoration,
                format_args!("cannot be put on {on} together with {}", Kind::Decoration.name_of(other)),
            ),
        };
        Err(Box::new(fault.related_to(other_id, "the other one is here")))
    };
    for of_member in applied.chunk_by(|a, b| a.0 == b.0) {
        // Those from Intel's range on often repeat, with other parameters.
        let is_single = |decoration: u32| decoration < SIMTCallINTEL && decoration != FuncParamAttr;
        if let Some(pair) = of_member.windows(2).find(|pair| pair[0].1 == pair[1].1 && is_single(pair[0].1)) {
            return clash(pair[1], pair[0]);
        }
        let find = |decoration: u32| of_member.iter().copied().find(|found| found.1 == decoration);
        if let Some((first, second)) = EXCLUSIVE.iter().find_map(|&(first, second)| find(first).zip(find(second))) {
            return clash(second, first);
        }
    }
    Ok(())
}
