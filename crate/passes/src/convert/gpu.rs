//! The ops within a `gpu.func`: ids and sizes, barriers and subgroups.

use spvlab_ir::grammar::spv::{BuiltIn, Decoration, GroupOperation, MemorySemantics, Scope, StorageClass};
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Id, Operands, Scalar};
use spvlab_ir::text::tokens::{Outcome, error};

use super::Converter;
use super::types::Number;
use super::values::{Name, Value};
use crate::attributes::read_u32;

/// Each op's built-in variable, and whether that has three dimensions.
const BUILT_INS: [(&str, u32, bool); 9] = [
    ("gpu.thread_id", BuiltIn::LocalInvocationId, true),
    ("gpu.block_id", BuiltIn::WorkgroupId, true),
    ("gpu.global_id", BuiltIn::GlobalInvocationId, true),
    ("gpu.block_dim", BuiltIn::WorkgroupSize, true),
    ("gpu.grid_dim", BuiltIn::NumWorkgroups, true),
    ("gpu.lane_id", BuiltIn::SubgroupLocalInvocationId, false),
    ("gpu.subgroup_id", BuiltIn::SubgroupId, false),
    ("gpu.subgroup_size", BuiltIn::SubgroupSize, false),
    ("gpu.num_subgroups", BuiltIn::NumSubgroups, false),
];

#[rustfmt::skip]
const REDUCTIONS: [(&str, Opcode); 13] = [
    ("arith.addi", Opcode::GroupNonUniformIAdd), ("arith.addf", Opcode::GroupNonUniformFAdd),
    ("arith.muli", Opcode::GroupNonUniformIMul), ("arith.mulf", Opcode::GroupNonUniformFMul),
    ("arith.minsi", Opcode::GroupNonUniformSMin), ("arith.maxsi", Opcode::GroupNonUniformSMax),
    ("arith.minui", Opcode::GroupNonUniformUMin), ("arith.maxui", Opcode::GroupNonUniformUMax),
    ("arith.minnumf", Opcode::GroupNonUniformFMin), ("arith.maxnumf", Opcode::GroupNonUniformFMax),
    ("arith.andi", Opcode::GroupNonUniformBitwiseAnd), ("arith.ori", Opcode::GroupNonUniformBitwiseOr),
    ("arith.xori", Opcode::GroupNonUniformBitwiseXor),
];

/// Each kind of shuffle, and the op that gives the lane it reads from the lane's own number and the offset.
const SHUFFLES: [(&str, (Opcode, Option<Opcode>)); 4] = [
    ("idx", (Opcode::GroupNonUniformShuffle, None)),
    ("xor", (Opcode::GroupNonUniformShuffleXor, Some(Opcode::BitwiseXor))),
    ("up", (Opcode::GroupNonUniformShuffleUp, Some(Opcode::ISub))),
    ("down", (Opcode::GroupNonUniformShuffleDown, Some(Opcode::IAdd))),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    BUILT_INS.iter().map(|&(name, ..)| name)
}

impl<'t> Converter<'t> {
    pub(super) fn built_in(&mut self, op: Name<'t>) -> Option<Outcome<Value>> {
        let &(_, built_in, has_axes) = BUILT_INS.iter().find(|(name, ..)| *name == op.text)?;
        let axis = has_axes.then(|| self.keyword("a dimension", &[("x", 0), ("y", 1), ("z", 2)])).transpose();
        Some(axis.and_then(|axis| {
            self.lex.eat_text("upper_bound").then(|| read_u32(&mut self.lex)).transpose()?;
            self.skip_hints()?;
            self.lex.eat(b':').then(|| self.lex.expect_text("index")).transpose()?;
            let id = match (built_in, axis, self.body.workgroup_size) {
                (BuiltIn::WorkgroupSize, Some(axis), Some(size)) => self.splat(Number::INDEX, size[axis as usize]),
                (BuiltIn::WorkgroupSize, ..) if !self.is_kernel && !self.scope.is_incomplete => {
                    return Err(error(
                        op.span,
                        "in a shader only a kernel knows its workgroup's size: pass it as an argument",
                    ));
                }
                _ => self.read_built_in(built_in, axis),
            };
            Ok(Value::new(id, Number::INDEX))
        }))
    }

    /// Declares the variable on first use.
    fn read_built_in(&mut self, built_in: u32, axis: Option<u32>) -> Id {
        let ty = self.lower_number(Number { lanes: axis.map(|_| 3), ..Number::INDEX });
        let variable = *self.built_ins.entry(built_in).or_insert_with(|| {
            let variable = self.b.variable(StorageClass::Input, ty);
            self.b.module.set_name(variable, Kind::BuiltIn.name_of(built_in).as_bytes());
            let decoration = self.b.module.decorate(variable, None, Decoration::BuiltIn, &[built_in]);
            self.b.module.set_position(decoration, self.b.position);
            variable
        });
        let value = self.b.load(variable);
        axis.map_or(value, |axis| self.part(value, axis, Number::INDEX))
    }

    /// It makes every access visible to the workgroup, those to buffers too.
    pub(super) fn barrier(&mut self) -> Outcome<Vec<Value>> {
        self.lex.eat_text("memfence").then(|| self.lex.skip_brackets()).transpose()?;
        self.skip_hints()?;
        let buffers =
            if self.is_kernel { MemorySemantics::CrossWorkgroupMemory } else { MemorySemantics::UniformMemory };
        let semantics = MemorySemantics::AcquireRelease | MemorySemantics::WorkgroupMemory | buffers;
        let operands = [
            (Kind::IdScope, Scope::Workgroup),
            (Kind::IdScope, Scope::Workgroup),
            (Kind::IdMemorySemantics, semantics),
        ];
        let operands = operands.into_iter().map(|(kind, value)| (kind, self.b.module.u32_constant(value).0)).collect();
        self.b.op_with(Opcode::ControlBarrier, Id::NONE, &operands);
        Ok(Vec::new())
    }

    fn in_subgroup(&mut self) -> Operands {
        [(Kind::IdScope, self.b.module.u32_constant(Scope::Subgroup).0)].into_iter().collect()
    }

    pub(super) fn subgroup_reduce(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let (names, operand) = (self.combiner()?, self.operand()?);
        self.lex.eat_text("uniform");
        let mut cluster = None;
        if self.lex.eat_call("cluster") {
            cluster = Some(self.lex.expect_text("size =").and_then(|()| read_u32(&mut self.lex))?);
            self.lex.expect(b')')?;
        }
        self.skip_hints()?;
        let ty = self.lex.expect_text(": (").and_then(|()| self.number_type())?;
        self.lex.expect_text(") ->").and_then(|()| self.number_type())?;
        let found =
            REDUCTIONS.iter().find(|(name, _)| *name == names[usize::from(ty.is_float())] && ty.scalar != Scalar::Bool);
        let &(_, opcode) = found.ok_or_else(|| error(op.span, format!("SPIR-V has no such reduction of {ty}")))?;
        let (mut operands, lowered) = (self.in_subgroup(), self.lower_number(ty));
        operands
            .push(Kind::GroupOperation, cluster.map_or(GroupOperation::Reduce, |_| GroupOperation::ClusteredReduce));
        operands
            .id(self.typed(&operand, ty))
            .append(&Operands::of_ids(cluster.map(|size| self.b.module.u32_constant(size))));
        Ok(vec![Value::new(self.b.op_with(opcode, lowered, &operands), ty)])
    }

    /// Only the lanes below the width get a value.
    pub(super) fn subgroup_rotate(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let operand = self.operand()?;
        let mut number = || self.lex.expect(b',').and_then(|()| read_u32(&mut self.lex));
        let (offset, width, ty) = (number()?, number()?, self.trailing_type()?);
        if !width.is_power_of_two() || offset >= width {
            return Err(error(op.span, "the width must be a power of two, and the offset less than that"));
        }
        let (value, [offset, width]) =
            (self.typed(&operand, ty), [offset, width].map(|it| self.b.module.u32_constant(it)));
        let (mut operands, lowered) = (self.in_subgroup(), self.lower_number(ty));
        let result = self.b.op_with(Opcode::GroupNonUniformRotateKHR, lowered, operands.id(value).id(offset).id(width));
        let lane = self.read_built_in(BuiltIn::SubgroupLocalInvocationId, None);
        Ok(vec![
            Value::new(result, ty),
            Value::new(self.test(Opcode::ULessThan, Number::I32, &[lane, width]), Number::BOOL),
        ])
    }

    pub(super) fn subgroup_shuffle(&mut self, _: Name) -> Outcome<Vec<Value>> {
        let ((opcode, to_source), [value, offset, width]) =
            (self.keyword("a kind of shuffle", &SHUFFLES)?, self.operands()?);
        let ty = self.trailing_type()?;
        let (value, [offset, width]) = (self.typed(&value, ty), [offset, width].map(|it| self.typed(&it, Number::I32)));
        let (mut operands, lowered) = (self.in_subgroup(), self.lower_number(ty));
        let result = self.b.op_with(opcode, lowered, operands.id(value).id(offset));
        let source = to_source.map_or(offset, |opcode| {
            let lane = self.read_built_in(BuiltIn::SubgroupLocalInvocationId, None);
            self.emit(opcode, Number::I32, &[lane, offset])
        });
        let is_valid = self.test(Opcode::ULessThan, Number::I32, &[source, width]);
        Ok(vec![Value::new(result, ty), Value::new(is_valid, Number::BOOL)])
    }
}
