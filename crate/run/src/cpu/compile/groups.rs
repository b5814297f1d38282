//! What invocations do with one another: atomics, barriers, and operations of subgroups and workgroups.

use spvlab_ir::eval::{Computation, Lane};
use spvlab_ir::grammar::spv::{self, GL, GroupOperation, MemorySemantics};
use spvlab_ir::grammar::{Class, Kind, Opcode};
use spvlab_ir::ir::{Id, Scalar};

use super::{Compiled, Compiler};
use crate::cpu::program::{Atomic, Collective, CollectiveKind, Rare, Scope, Source, Update, Value};

/// How an atomic or a reduction combines two values, and the value that changes nothing, by the end of its name.
fn combination(opcode: Opcode, scalar: Scalar) -> Option<(Lane, u64)> {
    let (core, glsl) = (|opcode| Lane::core(opcode, scalar), |number| Lane::glsl(number, scalar));
    let ones = scalar.truncate(u64::MAX);
    let float = |value| if let Scalar::Float(format) = scalar { format.encode(value) } else { 0 };
    let table = [
        ("IAdd", core(Opcode::IAdd), 0),
        ("IIncrement", core(Opcode::IAdd), 0),
        ("ISub", core(Opcode::ISub), 0),
        ("IDecrement", core(Opcode::ISub), 0),
        ("IMul", core(Opcode::IMul), 1),
        ("FAdd", core(Opcode::FAdd), 0),
        ("FMul", core(Opcode::FMul), float(1.0)),
        ("SMin", glsl(GL::SMin), ones >> 1),
        ("UMin", glsl(GL::UMin), ones),
        ("FMin", glsl(GL::NMin), float(f64::INFINITY)),
        ("SMax", glsl(GL::SMax), ones ^ ones >> 1),
        ("UMax", glsl(GL::UMax), 0),
        ("FMax", glsl(GL::NMax), float(f64::NEG_INFINITY)),
        ("And", core(Opcode::BitwiseAnd), ones),
        ("All", core(Opcode::BitwiseAnd), ones),
        ("Or", core(Opcode::BitwiseOr), 0),
        ("Any", core(Opcode::BitwiseOr), 0),
        ("Xor", core(Opcode::BitwiseXor), 0),
    ];
    let name = ["KHR", "EXT", "NonUniformAMD"].iter().fold(opcode.name(), |name, vendor| name.trim_end_matches(vendor));
    let (_, lane, identity) = table.into_iter().find(|(ending, ..)| name.ends_with(ending))?;
    Some((lane?, identity))
}

fn shuffle_source(opcode: Opcode) -> Option<Source> {
    Some(match opcode {
        Opcode::GroupNonUniformBroadcastFirst | Opcode::SubgroupFirstInvocationKHR => Source::First,
        Opcode::GroupNonUniformBroadcast
        | Opcode::GroupNonUniformShuffle
        | Opcode::GroupBroadcast
        | Opcode::SubgroupReadInvocationKHR
        | Opcode::SubgroupShuffleINTEL => Source::Index,
        Opcode::GroupNonUniformShuffleXor | Opcode::SubgroupShuffleXorINTEL => Source::Xor,
        Opcode::GroupNonUniformShuffleUp => Source::Up,
        Opcode::GroupNonUniformShuffleDown => Source::Down,
        Opcode::GroupNonUniformRotateKHR => Source::Rotate,
        Opcode::GroupNonUniformQuadBroadcast => Source::QuadIndex,
        Opcode::GroupNonUniformQuadSwap => Source::QuadSwap,
        _ => return None,
    })
}

impl<'p> Compiler<'p> {
    pub(super) fn group_op(&mut self, computation: Computation<'p>) -> Compiled<bool> {
        match (computation.opcode, computation.operands) {
            (Opcode::MemoryBarrier, _) => self.emit_rare(Rare::Fence),
            (Opcode::ControlBarrier | Opcode::GroupWaitEvents, &[scope, ..]) => {
                let scope = self.scope(scope)?;
                self.emit_meeting(scope, Rare::Barrier(scope));
            }
            (Opcode::GroupAsyncCopy, &[scope, to, from, count, stride, _]) => {
                let is_gather =
                    self.module.pointer(self.module.type_of(to)).is_some_and(|it| it.0 == spv::StorageClass::Workgroup);
                let (bytes, once_per_group) = (self.stride_of(self.pointee(to)), Some(self.scope(scope)?));
                let (one, stride) = (self.constant(1).slot, self.slot(stride)?);
                let strides = if is_gather { [one, stride] } else { [stride, one] };
                let (to, from, count) = (self.slot(to)?, self.slot(from)?, self.slot(count)?);
                self.emit_rare(Rare::CopyMemory { to, from, count, bytes, strides, once_per_group });
            }
            (opcode, operands) => match opcode.info().class {
                Class::Atomic => self.atomic(opcode, operands)?,
                Class::Group | Class::NonUniform => self.collective(opcode)?,
                _ => return Ok(false),
            },
        }
        Ok(true)
    }

    fn scope(&self, scope: Id) -> Compiled<Scope> {
        match self.number(scope)? {
            spv::Scope::Subgroup => Ok(Scope::Subgroup),
            spv::Scope::Workgroup => Ok(Scope::Workgroup),
            other => Err(self.lacking_with(&format!("at {} scope", Kind::Scope.name_of(other)))),
        }
    }

    fn emit_meeting(&mut self, scope: Scope, meeting: Rare) {
        if scope == Scope::Subgroup {
            self.last_meeting = Some(self.here());
        }
        self.emit_rare(meeting);
    }

    fn atomic(&mut self, opcode: Opcode, operands: &[Id]) -> Compiled {
        let [pointer, _, semantics, rest @ ..] = operands else { return Err(self.lacking()) };
        let has_result = opcode.info().has_result;
        let ty = self.module.type_of(if has_result { self.op } else { rest.first().copied().unwrap_or(Id::NONE) });
        let scalar = match opcode {
            Opcode::AtomicFlagTestAndSet | Opcode::AtomicFlagClear => Scalar::U32,
            _ => self.module.scalar(ty).ok_or_else(|| self.lacking_on(ty))?,
        };
        let combine = combination(opcode, scalar).map(|(lane, _)| Update::Combine(lane));
        let (update, value) = match (opcode, rest) {
            (Opcode::AtomicLoad, _) => (Update::Keep, 0),
            (Opcode::AtomicFlagClear, _) => (Update::Replace, 0),
            (Opcode::AtomicFlagTestAndSet, _) => (Update::Replace, self.constant(1).slot),
            (Opcode::AtomicStore | Opcode::AtomicExchange, &[value]) => (Update::Replace, self.slot(value)?),
            (Opcode::AtomicCompareExchange | Opcode::AtomicCompareExchangeWeak, &[_, value, comparator]) => {
                (Update::ReplaceIfEqual { comparator: self.slot(comparator)? }, self.slot(value)?)
            }
            (_, &[value]) => (combine.ok_or_else(|| self.lacking())?, self.slot(value)?),
            _ => (combine.ok_or_else(|| self.lacking())?, self.constant(1).slot),
        };
        let releasing =
            MemorySemantics::Release | MemorySemantics::AcquireRelease | MemorySemantics::SequentiallyConsistent;
        let releases = self.number(*semantics).map_or(true, |semantics| semantics & releasing != 0);
        let to = if has_result { Some(self.result()?.slot) } else { None };
        let (pointer, bytes) = (self.slot(*pointer)?, scalar.width().div_ceil(8) as u8);
        self.emit_rare(Rare::Atomic(Atomic { to, pointer, bytes, value, update, releases }));
        Ok(())
    }

    fn collective(&mut self, opcode: Opcode) -> Compiled {
        let of_kind =
            |wanted| self.module.operands(self.op).filter(move |&(kind, _)| kind == wanted).map(|(_, word)| word);
        let scope = of_kind(Kind::IdScope).next().map_or(Ok(Scope::Subgroup), |scope| self.scope(Id(scope)))?;
        let operation = of_kind(Kind::GroupOperation).next().unwrap_or(GroupOperation::Reduce);
        let operands: Vec<Id> = of_kind(Kind::IdRef).map(Id).collect();
        let values = self.values(&operands)?;
        let mut cluster = None;
        let kind = match opcode {
            _ if operation > GroupOperation::ClusteredReduce => return Err(self.lacking_with("with partitions")),
            Opcode::GroupNonUniformElect => CollectiveKind::Elect,
            Opcode::GroupNonUniformBallot | Opcode::SubgroupBallotKHR => CollectiveKind::Ballot,
            Opcode::GroupNonUniformAllEqual | Opcode::SubgroupAllEqualKHR => {
                let scalar = self.scalar_of(operands[0])?;
                let equal = if let Scalar::Float(_) = scalar { Opcode::FOrdEqual } else { Opcode::IEqual };
                CollectiveKind::AllEqual(Lane::core(equal, scalar).expect("an operation on lanes"))
            }
            Opcode::GroupNonUniformInverseBallot
            | Opcode::GroupNonUniformBallotBitExtract
            | Opcode::GroupNonUniformBallotBitCount
            | Opcode::GroupNonUniformBallotFindLSB
            | Opcode::GroupNonUniformBallotFindMSB => CollectiveKind::ReadBallot { opcode, operation },
            _ if let Some(source) = shuffle_source(opcode) => {
                cluster = operands.get(2).map(|&size| self.number(size)).transpose()?;
                CollectiveKind::Shuffle(source)
            }
            _ => {
                let scalar = self.scalar_of(self.op).map_err(|_| self.lacking())?;
                let (combine, identity) = combination(opcode, scalar).ok_or_else(|| self.lacking())?;
                let is_of_quad =
                    matches!(opcode, Opcode::GroupNonUniformQuadAllKHR | Opcode::GroupNonUniformQuadAnyKHR);
                cluster = operands.get(1).map(|&size| self.number(size)).transpose()?.or(is_of_quad.then_some(4));
                CollectiveKind::Reduce { combine, identity, operation }
            }
        };
        let operand = |at: usize| values.get(at).copied().unwrap_or(Value { slot: 0, count: 1 });
        let (to, cluster) = (self.result()?, cluster.filter(|&size| size > 0));
        self.emit_meeting(
            scope,
            Rare::Collective(Collective { scope, kind, to, value: operand(0), argument: operand(1), cluster }),
        );
        Ok(())
    }
}
