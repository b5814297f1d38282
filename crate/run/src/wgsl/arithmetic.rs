//! Arithmetic, conversions and the extended instruction sets.

use spvlab_ir::grammar::spv::{Decoration, FPRoundingMode, GL};
use spvlab_ir::grammar::{ExtSet, Opcode};
use spvlab_ir::ir::{Id, Type};
use spvlab_ir::reflect;

use super::expression::Expression;
use super::formulas::{self, Sign};
use super::types::vector_of;
use super::{Outcome, Translator, lacks};

impl Translator<'_> {
    pub fn formula(&mut self, op: Id, operands: &[Id], (sign, formula): (Sign, &str)) -> Outcome<Expression> {
        let (module, ty) = (self.module, self.module.type_of(op));
        if module.opcode(op) == Opcode::BitReverse || module.opcode(op).name().ends_with("INTEL") {
            self.need_whole_words(op, module.type_of(operands[0]))?;
        }
        let signed = match sign {
            Sign::OfResult => self.signedness(ty),
            Sign::OfFirst => self.signedness(module.type_of(operands[0])),
            _ => Some(sign == Sign::Signed),
        };
        let (mut values, mut types) = (Vec::new(), Vec::new());
        for (place, &operand) in operands.iter().enumerate() {
            let signed = if formula.contains(&format!("#{place}")) { Some(false) } else { signed };
            values.push(self.value_with_sign(operand, signed)?);
            types.push(self.type_with_sign(module.type_of(operand), signed)?);
        }
        let result = self.type_with_sign(ty, signed)?;
        let value = match formula.strip_prefix('@') {
            Some(function) => self.each_lane(function, &values, &types, &result)?,
            None => {
                for place in self.refused_as_constants(formula, operands, &values) {
                    values[place] = self.at_run_time(values[place].clone(), &types[place])?;
                }
                let formula =
                    formula.replace('#', "$").replace("%T", &result).replace("%U", &self.integers_like(ty, false));
                Expression::fill(&formula, &values)
            }
        };
        let value = self.convert_sign(value, ty, signed, self.signedness(ty));
        self.rounded(op, value, ty)
    }

    /// For the few instructions that 32-bit arithmetic can't stand in for.
    pub fn need_whole_words(&self, op: Id, ty: Id) -> Outcome<()> {
        if self.is_narrow_integer(ty) {
            lacks(format!("8- or 16-bit integers for {:?}", self.module.opcode(op)))
        } else {
            Ok(())
        }
    }

    fn type_with_sign(&mut self, ty: Id, signed: Option<bool>) -> Outcome<String> {
        Ok(self.signedness(ty).and(signed).map(|signed| self.integers_like(ty, signed)).unwrap_or(self.ty(ty)?))
    }

    /// The operands that must not be constant expressions. SPIR-V gives infinities or undefined results where WGSL,
    /// given constants, refuses the whole shader.
    fn refused_as_constants(&self, formula: &str, operands: &[Id], values: &[Expression]) -> Vec<usize> {
        let is_constant = |place: usize| values[place].is_constant;
        let lanes = |place: usize| self.lanes_of_constant(operands[place]);
        let unless_each = |place: usize, is_fine: fn(f64) -> bool| {
            (!lanes(place).is_some_and(|lanes| lanes.into_iter().all(is_fine))).then_some(place)
        };
        let unless_pair = |first: usize, is_fine: fn(f64, f64) -> bool| {
            let pairs = lanes(first).zip(lanes(first + 1)).map(|(low, high)| low.into_iter().zip(high));
            (is_constant(first + 1) && !pairs.is_some_and(|mut pairs| pairs.all(|(a, b)| is_fine(a, b))))
                .then_some(first)
        };
        let fits_word = |offset: f64, count: f64| offset >= 0.0 && count >= 0.0 && offset + count <= 32.0;
        let partial = match formula {
            "$0 / $1" | "$0 % $1" => unless_each(1, |divisor| divisor != 0.0),
            "$0 << #1" | "$0 >> #1" => unless_each(1, |shift| (0.0..32.0).contains(&shift)),
            "ldexp($0, $1)" => unless_each(1, |exponent| exponent <= 127.0),
            // Unsigned bounds read as signed here, so only those that are the same either way will do.
            "clamp($0, $1, $2)" if self.signedness(self.module.type_of(operands[0])).is_some() => {
                unless_pair(1, |low, high| 0.0 <= low && low <= high)
            }
            "clamp($0, $1, $2)" => unless_pair(1, |low, high| low <= high),
            "smoothstep($0, $1, $2)" => unless_pair(0, |low, high| low < high),
            "extractBits($0, #1, #2)" => unless_pair(1, fits_word),
            "insertBits($0, $1, #2, #3)" => unless_pair(2, fits_word),
            _ => None,
        };
        let whole = (0..values.len()).all(is_constant).then_some(0);
        partial.into_iter().chain(whole).collect()
    }

    /// Applies a scalar function to each lane of its arguments.
    pub fn each_lane(
        &mut self,
        function: &str,
        values: &[Expression],
        types: &[String],
        result: &str,
    ) -> Outcome<Expression> {
        let Some(lanes) = result.strip_prefix("vec").map(|rest| u32::from(rest.as_bytes()[0] - b'0')) else {
            return Ok(Expression::call(function, values));
        };
        let name = format!("{function}_vec{lanes}");
        let name = self.helper(name.clone(), &name, |_| {
            let parameters: Vec<Expression> =
                ["a", "b", "c"][..types.len()].iter().map(|&name| Expression::name(name)).collect();
            let declared: Vec<String> =
                parameters.iter().zip(types).map(|(name, ty)| format!("{name}: {ty}")).collect();
            let lane = |lane| {
                Expression::call(function, &parameters.iter().map(|vector| vector.lane(lane)).collect::<Vec<_>>())
            };
            let value = Expression::build(result, &(0..lanes).map(lane).collect::<Vec<_>>());
            Ok(format!("({}) -> {result} {{ return {value}; }}", declared.join(", ")))
        })?;
        Ok(Expression::call(&name, values))
    }

    /// Rounds or wraps a value that stands for numbers of fewer than 32 bits.
    pub fn rounded(&mut self, op: Id, value: Expression, ty: Id) -> Outcome<Expression> {
        if let Type::Matrix { column, count } = self.module.ty(ty)
            && self.is_half(column)
        {
            let ty_text = self.ty(ty)?;
            let matrix = self.stable(value, &ty_text);
            let columns = (0..count).map(|index| self.rounded(op, matrix.apply(&format!("$0[{index}]")), column));
            let columns = columns.collect::<Outcome<Vec<_>>>()?;
            return self.construct(ty, &columns);
        }
        if !self.is_half(ty) {
            return Ok(self.wrapped(value, ty));
        }
        let function = match self.module.decoration_value(op, Decoration::FPRoundingMode) {
            None | Some(FPRoundingMode::RTE) => "round_f16",
            Some(FPRoundingMode::RTZ) => "truncate_f16",
            Some(_) => return lacks("rounding toward infinity"),
        };
        let ty = self.ty(ty)?;
        self.each_lane(function, &[value], std::slice::from_ref(&ty), &ty)
    }

    pub fn extended(&mut self, op: Id) -> Outcome<Expression> {
        let (module, operands) = (self.module, &self.module.ids(op)[2..]);
        let Some((set, instruction)) = module.extended_instruction(op) else { return lacks("such instruction set") };
        let number = instruction.number.into();
        let formula = match (set, number) {
            (ExtSet::GL, GL::Modf | GL::ModfStruct | GL::Frexp | GL::FrexpStruct) => {
                return self.split_float(op, number);
            }
            (ExtSet::GL, GL::MatrixInverse) => {
                let (ty, matrix) = (module.type_of(op), self.value(operands[0])?);
                let inverse = Expression::call(&format!("inverse{}", self.part_count(ty)?), &[matrix]);
                return self.rounded(op, inverse, ty);
            }
            (ExtSet::GL, _) => formulas::glsl(number, module.scalar(module.type_of(operands[0])).is_some()),
            (ExtSet::AMDMinMax, _) => formulas::of_three(instruction.name()),
            _ => None,
        };
        formula.map_or_else(
            || lacks(format!("{} instruction", instruction.name())),
            |formula| self.formula(op, operands, formula),
        )
    }

    /// `Modf` and `Frexp`, which give their second result through a pointer or in a struct.
    fn split_float(&mut self, op: Id, number: u32) -> Outcome<Expression> {
        let (module, operands) = (self.module, &self.module.ids(op)[2..]);
        let (function, second) =
            if matches!(number, GL::Modf | GL::ModfStruct) { ("modf", "whole") } else { ("frexp", "exp") };
        let ty = self.ty(module.type_of(operands[0]))?;
        let value = self.value(operands[0])?;
        let value = self.at_run_time(value, &ty)?;
        let value = self.stable(value, &ty);
        let [first, second] = ["fract", second].map(|member| value.apply(&format!("{function}($0).{member}")));
        let second_type = match operands.get(1) {
            Some(&pointer) => reflect::data_type(module, pointer),
            None => self.part(module.type_of(op), 1)?.0,
        };
        let second = self.convert_sign(second, second_type, Some(true), self.signedness(second_type));
        let Some(&pointer) = operands.get(1) else { return self.construct(module.type_of(op), &[first, second]) };
        let place = self.place(pointer)?;
        self.write(&place, second_type, second).map(|()| first)
    }

    /// The instructions that give a low and a high word.
    pub fn wide(&mut self, op: Id) -> Outcome<Expression> {
        let (module, ids) = (self.module, self.module.ids(op));
        let half = module.type_of(ids[0]);
        self.need_whole_words(op, half)?;
        let unsigned = self.integers_like(half, false);
        let mut operands = Vec::new();
        for &id in ids {
            let value = self.value_with_sign(id, Some(false))?;
            let value = self.at_run_time(value, &unsigned)?;
            operands.push(self.stable(value, &unsigned));
        }
        let types = [unsigned.clone(), unsigned.clone()];
        let (low, high) = match module.opcode(op) {
            Opcode::IAddCarry => ("$0 + $1", Expression::fill(&format!("{unsigned}($0 > ~$1)"), &operands)),
            Opcode::ISubBorrow => ("$0 - $1", Expression::fill(&format!("{unsigned}($1 > $0)"), &operands)),
            Opcode::UMulExtended => ("$0 * $1", self.each_lane("mul_high", &operands, &types, &unsigned)?),
            _ => ("$0 * $1", self.each_lane("signed_mul_high", &operands, &types, &unsigned)?),
        };
        let parts = [Expression::fill(low, &operands), high]
            .map(|part| self.convert_sign(part, half, Some(false), self.signedness(half)));
        self.construct(module.type_of(op), &parts)
    }

    /// `SDot`, `UDot`, `SUDot` and their saturating forms.
    pub fn integer_dot(&mut self, op: Id) -> Outcome<Expression> {
        let (module, name, ty) = (self.module, self.module.opcode(op).name(), self.module.type_of(op));
        let ids: Vec<Id> = module.uses(op).collect();
        self.need_whole_words(op, ty)?;
        let mut vectors = Vec::new();
        for (&id, is_signed) in ids.iter().zip([name.starts_with('S'), name.starts_with("SD")]) {
            vectors.push(match module.lanes(module.type_of(id)).1 {
                1 => Expression::call(
                    if is_signed { "signed_bytes" } else { "unsigned_bytes" },
                    &[self.value_with_sign(id, Some(false))?],
                ),
                lanes => {
                    let (value, ty) = (self.value_with_sign(id, Some(is_signed))?, vector_of("i32", lanes));
                    self.at_run_time(Expression::build(&ty, &[value]), &ty)?
                }
            });
        }
        let product = Expression::build("dot", &vectors);
        let (value, is_signed) = match ids.get(2) {
            None => (product, true),
            Some(&sum) if name.starts_with('S') => {
                (Expression::call("saturating_add", &[product, self.value_with_sign(sum, Some(true))?]), true)
            }
            Some(&sum) => {
                (Expression::fill("$1 + min(u32($0), ~$1)", &[product, self.value_with_sign(sum, Some(false))?]), false)
            }
        };
        Ok(self.convert_sign(value, ty, Some(is_signed), self.signedness(ty)))
    }

    pub fn bitcast(&mut self, op: Id) -> Outcome<Expression> {
        let (module, operand) = (self.module, self.module.ids(op)[0]);
        let (from, to) = (module.type_of(operand), module.type_of(op));
        let (value, from_text, to_text) = (self.value(operand)?, self.ty(from)?, self.ty(to)?);
        let (from_width, to_width) = self.lane_width(from).zip(self.lane_width(to)).ok_or("this casts a pointer")?;
        if from_width == to_width && self.signedness(from).is_some() && self.signedness(to).is_some() {
            return self.value_with_sign(operand, self.signedness(to));
        }
        let value = self.at_run_time(value, &from_text)?;
        if (from_width, to_width) == (32, 32) {
            return Ok(value.apply(&format!("bitcast<{to_text}>($0)")));
        }
        let value = self.stable(value, &from_text);
        let sources: Vec<Expression> =
            value.lanes(module.lanes(from).1).iter().map(|lane| self.bits_of(lane, from)).collect();
        let lane = |index: u32| {
            let first = index * to_width;
            let parts = (first / from_width..(first + to_width).div_ceil(from_width)).map(|source| {
                let (bits, start) = (&sources[source as usize], source * from_width);
                bits.apply(&if start > first {
                    format!("$0 << {}u", start - first)
                } else {
                    format!("$0 >> {}u", first - start)
                })
            });
            self.with_bits(
                &parts.reduce(|low, high| Expression::fill("$0 | $1", &[low, high])).expect("a lane has bits"),
                to,
            )
        };
        let lanes: Vec<Expression> = (0..module.lanes(to).1).map(lane).collect();
        self.construct(to, &lanes)
    }

    /// The bits of one lane of a `ty`, as a `u32` with zeros above them.
    pub fn bits_of(&self, lane: &Expression, ty: Id) -> Expression {
        match self.module.ty(self.module.lanes(ty).0) {
            Type::Float { width: 16, .. } => Expression::call("f16_bits", std::slice::from_ref(lane)),
            Type::Float { .. } => lane.apply("bitcast<u32>($0)"),
            Type::Int { signed: false, .. } => lane.clone(),
            _ => self.wrapped(lane.apply("u32($0)"), ty),
        }
    }

    /// The lane of a `ty` that the low bits of a `u32` stand for.
    pub fn with_bits(&self, bits: &Expression, ty: Id) -> Expression {
        match self.module.ty(self.module.lanes(ty).0) {
            Type::Float { width: 16, .. } => Expression::call("f16_value", std::slice::from_ref(bits)),
            Type::Float { .. } => bits.apply("bitcast<f32>($0)"),
            Type::Int { signed, .. } => self.wrapped(bits.apply(if signed { "i32($0)" } else { "$0" }), ty),
            _ => bits.apply("$0 != 0u"),
        }
    }
}
