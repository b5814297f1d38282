//! Subgroup operations. What WGSL lacks is built from ballots and shuffles.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::GroupOperation;
use spvlab_ir::ir::{Id, Type};

use super::expression::Expression;
use super::regions::braces;
use super::types::vector_of;
use super::{Outcome, Translator, feature_of, lacks};

/// A way to combine the values of lanes: WGSL's name for it, the signedness it needs, how it joins two values, and
/// the value that changes nothing.
type Combiner = (&'static str, Option<bool>, &'static str, &'static str);

fn combiner(opcode: Opcode) -> Option<Combiner> {
    const MIN: &str = "min($0, $1)";
    const MAX: &str = "max($0, $1)";
    Some(match opcode {
        Opcode::GroupNonUniformIAdd | Opcode::GroupNonUniformFAdd => ("Add", None, "$0 + $1", "0"),
        Opcode::GroupNonUniformIMul | Opcode::GroupNonUniformFMul => ("Mul", None, "$0 * $1", "1"),
        Opcode::GroupNonUniformSMin => ("Min", Some(true), MIN, "0x7fffffff"),
        Opcode::GroupNonUniformUMin => ("Min", Some(false), MIN, "0xffffffff"),
        Opcode::GroupNonUniformFMin => ("Min", None, MIN, "from_bits(0x7f800000u)"),
        Opcode::GroupNonUniformSMax => ("Max", Some(true), MAX, "-0x80000000"),
        Opcode::GroupNonUniformUMax => ("Max", Some(false), MAX, "0"),
        Opcode::GroupNonUniformFMax => ("Max", None, MAX, "from_bits(0xff800000u)"),
        Opcode::GroupNonUniformBitwiseAnd | Opcode::GroupNonUniformLogicalAnd => {
            ("And", Some(false), "$0 & $1", "0xffffffff")
        }
        Opcode::GroupNonUniformBitwiseOr | Opcode::GroupNonUniformLogicalOr => ("Or", Some(false), "$0 | $1", "0"),
        Opcode::GroupNonUniformBitwiseXor | Opcode::GroupNonUniformLogicalXor => ("Xor", Some(false), "$0 ^ $1", "0"),
        _ => return None,
    })
}

/// The ops that move a value between lanes, from the value and a `u32`.
fn movement(opcode: Opcode) -> Option<&'static str> {
    Some(match opcode {
        Opcode::GroupNonUniformBroadcastFirst | Opcode::SubgroupFirstInvocationKHR => "subgroupBroadcastFirst($0)",
        Opcode::GroupNonUniformBroadcast | Opcode::GroupNonUniformShuffle | Opcode::SubgroupReadInvocationKHR => {
            "subgroupShuffle($0, $1)"
        }
        // WGSL's own forms of these need the same distance in every lane.
        Opcode::GroupNonUniformShuffleXor => "subgroupShuffle($0, subgroup_invocation_id ^ $1)",
        Opcode::GroupNonUniformShuffleUp => "subgroupShuffle($0, subgroup_invocation_id - $1)",
        Opcode::GroupNonUniformShuffleDown => "subgroupShuffle($0, subgroup_invocation_id + $1)",
        Opcode::GroupNonUniformQuadBroadcast => "subgroupShuffle($0, (subgroup_invocation_id & ~3u) + $1)",
        Opcode::GroupNonUniformQuadSwap => "subgroupShuffle($0, subgroup_invocation_id ^ ($1 + 1u))",
        Opcode::GroupNonUniformRotateKHR => {
            "subgroupShuffle($0, ((subgroup_invocation_id + $1) & ($2 - 1u)) + (subgroup_invocation_id & ~($2 - 1u)))"
        }
        _ => return None,
    })
}

/// The ops on truths and ballots. Their integers are unsigned.
fn vote(opcode: Opcode, operation: u32) -> Option<&'static str> {
    Some(match (opcode, operation) {
        (Opcode::GroupNonUniformElect, _) => "subgroupBroadcastFirst(subgroup_invocation_id) == subgroup_invocation_id",
        (Opcode::GroupNonUniformAll | Opcode::SubgroupAllKHR, _) => "subgroupAll($0)",
        (Opcode::GroupNonUniformAny | Opcode::SubgroupAnyKHR, _) => "subgroupAny($0)",
        (Opcode::GroupNonUniformBallot | Opcode::SubgroupBallotKHR, _) => "subgroupBallot($0)",
        (Opcode::GroupNonUniformInverseBallot, _) => "ballot_has($0, subgroup_invocation_id)",
        (Opcode::GroupNonUniformBallotBitExtract, _) => "ballot_has($0, $1)",
        (Opcode::GroupNonUniformBallotBitCount, GroupOperation::Reduce) => {
            "ballot_count($0 & lanes_below(subgroup_size))"
        }
        (Opcode::GroupNonUniformBallotBitCount, GroupOperation::InclusiveScan) => {
            "ballot_count($0 & lanes_below(subgroup_invocation_id + 1u))"
        }
        (Opcode::GroupNonUniformBallotBitCount, _) => "ballot_count($0 & lanes_below(subgroup_invocation_id))",
        (Opcode::GroupNonUniformBallotFindLSB, _) => "ballot_first($0 & lanes_below(subgroup_size))",
        (Opcode::GroupNonUniformBallotFindMSB, _) => "ballot_last($0 & lanes_below(subgroup_size))",
        _ => return None,
    })
}

impl Translator<'_> {
    pub fn need_subgroups(&mut self) -> Outcome<()> {
        self.uses_subgroups = true;
        if self.features.subgroups { Ok(()) } else { Err("this GPU's WebGPU adapter has no subgroups".into()) }
    }

    pub fn subgroup(&mut self, op: Id) -> Outcome<Expression> {
        let (module, opcode, ty) = (self.module, self.module.opcode(op), self.module.type_of(op));
        self.need_subgroups()?;
        // The scope, where there is one, is always the subgroup under Vulkan.
        let operands: Vec<Id> = module.uses(op).skip(usize::from(opcode.name().starts_with("Group"))).collect();
        let operation =
            module.operands(op).find(|(kind, _)| !kind.is_id()).map_or(GroupOperation::Reduce, |(_, word)| word);
        if let Some(formula) = vote(opcode, operation) {
            let values =
                operands.iter().map(|&id| self.value_with_sign(id, Some(false))).collect::<Outcome<Vec<_>>>()?;
            return Ok(self.convert_sign(varying(formula, &values), ty, Some(false), self.signedness(ty)));
        }
        let Some(&operand) = operands.first() else { return lacks(feature_of(opcode)) };
        let (given, combiner) = (module.type_of(operand), combiner(opcode));
        if operation == GroupOperation::ExclusiveScan && combiner.is_some_and(|combiner| combiner.1 == Some(true)) {
            self.need_whole_words(op, given)?;
        }
        let signed = combiner.and_then(|combiner| combiner.1).or(self.signedness(given));
        // WGSL's subgroup functions take only numbers.
        let (lane, lanes) = module.lanes(given);
        let is_bool = module.ty(lane) == Type::Bool;
        let numbers = match signed {
            _ if is_bool => vector_of("u32", lanes),
            Some(signed) => self.integers_like(given, signed),
            None => self.ty(given)?,
        };
        let value = self.value_with_sign(operand, signed)?;
        let mut values = vec![if is_bool { Expression::build(&numbers, &[value]) } else { value }];
        for &id in &operands[1..] {
            let index = self.value_with_sign(id, Some(false))?;
            values.push(if index.value.is_some_and(|index| index < 128) {
                index
            } else {
                self.at_run_time(index, "u32")?
            });
        }
        values.push(Expression::name("subgroup_size"));
        let result = match (movement(opcode), combiner) {
            (Some(formula), _) => varying(formula, &values),
            (_, Some(combiner)) => self.combine(combiner, operation, &values, &numbers)?,
            _ if matches!(opcode, Opcode::GroupNonUniformAllEqual | Opcode::SubgroupAllEqualKHR) => {
                return Ok(varying("subgroupAll(all($0 == subgroupBroadcastFirst($0)))", &values));
            }
            _ => return lacks(feature_of(opcode)),
        };
        let result = if is_bool {
            self.construct(ty, &[result])?
        } else {
            self.convert_sign(result, ty, signed, self.signedness(ty))
        };
        self.rounded(op, result, ty)
    }

    fn combine(
        &mut self,
        (name, _, join, neutral): Combiner,
        operation: u32,
        values: &[Expression],
        ty: &str,
    ) -> Outcome<Expression> {
        let has_scans = matches!(name, "Add" | "Mul");
        let lanes = match operation {
            GroupOperation::Reduce => return Ok(varying(&format!("subgroup{name}($0)"), values)),
            GroupOperation::InclusiveScan if has_scans => {
                return Ok(varying(&format!("subgroupInclusive{name}($0)"), values));
            }
            GroupOperation::ExclusiveScan if has_scans => {
                return Ok(varying(&format!("subgroupExclusive{name}($0)"), values));
            }
            GroupOperation::InclusiveScan => "lanes_below(subgroup_invocation_id + 1u)",
            GroupOperation::ExclusiveScan => "lanes_below(subgroup_invocation_id)",
            GroupOperation::ClusteredReduce => {
                "lanes_between(subgroup_invocation_id & ~($1 - 1u), (subgroup_invocation_id | ($1 - 1u)) + 1u)"
            }
            _ => return lacks("partitioned subgroup operations"),
        };
        let function =
            self.helper(format!("subgroup {name} {ty}"), &format!("{}_of_lanes_{ty}", name.to_lowercase()), |_| {
                let joined = Expression::fill(join, &[Expression::name("total"), Expression::name("other")]);
                let body = format!(
                    "let chosen = mask & subgroupBallot(true);\n\
                 var total = {ty}({neutral});\n\
                 for (var each = 0u; each < size; each++) {{\n    \
                     let other = subgroupShuffle(value, each);\n    \
                     total = select(total, {joined}, ballot_has(chosen, each));\n\
                 }}\n\
                 return total;"
                );
                Ok(format!("(value: {ty}, mask: vec4u, size: u32) -> {ty} {}", braces(&body)))
            })?;
        Ok(varying(&format!("{function}($0, {lanes}, subgroup_size)"), values))
    }
}

fn varying(formula: &str, values: &[Expression]) -> Expression {
    let mut value = Expression::fill(formula, values);
    value.is_constant = false;
    value
}
