//! The WGSL for SPIR-V's types and constants.
//!
//! An f16 is held in an f32, and an 8- or 16-bit integer in 32 bits, extended as its type's sign says.
//! An image or a sampler is the number of its region, and a sampled image is both numbers.
//! A pointer that must be a value is its region's number and an offset.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::StorageClass;
use spvlab_ir::ir::{FloatFormat, Id, Scalar, Type};
use spvlab_ir::reflect::{Layout, Shape};

use super::expression::{Expression, LANES};
use super::{Outcome, Translator, lacks, names};

/// How deep types and constants may nest. WGSL promises 15.
const DEPTH: u32 = 64;
/// The most elements that WGSL promises an array's constructor may take.
const ELEMENTS: usize = 2047;
/// The most parts that a value is built from, and that a constant has at all depths together.
const PARTS: u64 = 1 << 16;
/// The most scalars and vectors in a value or a variable. A shader compiler spells out each of them.
const LEAVES: u64 = 1 << 20;

pub fn vector_of(scalar: &str, count: u32) -> String {
    match (scalar, count) {
        (_, 1) => scalar.into(),
        ("bool", _) => format!("vec{count}<bool>"),
        _ => format!("vec{count}{}", &scalar[..1]),
    }
}

impl Translator<'_> {
    pub fn ty(&mut self, ty: Id) -> Outcome<String> {
        if let Some(known) = self.types.get(&ty) {
            return Ok(known.clone());
        }
        let text = self.nested(|this| this.new_type(ty))?;
        let leaves_in = |part: &Id| self.leaves.get(part).copied().unwrap_or(1);
        let leaves = match self.module.ty(ty) {
            Type::Array { element, .. } => leaves_in(&element) * u64::from(self.part_count(ty)?),
            Type::Struct { members } => members.iter().map(leaves_in).sum::<u64>().max(1),
            _ => 1,
        };
        if leaves > LEAVES {
            return lacks(format!("values or variables of more than {LEAVES} scalars or vectors"));
        }
        self.leaves.insert(ty, leaves);
        self.types.insert(ty, text.clone());
        Ok(text)
    }

    pub fn nested<T>(&mut self, make: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == DEPTH {
            return lacks(format!("types that nest more than {DEPTH} deep"));
        }
        self.depth += 1;
        let made = make(self);
        self.depth -= 1;
        made
    }

    fn new_type(&mut self, ty: Id) -> Outcome<String> {
        let module = self.module;
        Ok(match module.ty(ty) {
            Type::Bool => "bool".into(),
            Type::Int { width: 8 | 16 | 32, signed } => if signed { "i32" } else { "u32" }.into(),
            Type::Int { width, .. } => return lacks(format!("{width}-bit integers")),
            Type::Float { width: 16 | 32, encoding: None } => "f32".into(),
            Type::Float { width, encoding: None } => return lacks(format!("{width}-bit floats")),
            Type::Float { .. } => return lacks("bfloat16 or 8-bit floats"),
            Type::Vector { element, count: count @ 2..=4 } => vector_of(&self.ty(element)?, count),
            Type::Vector { count, .. } => return lacks(format!("vectors of {count}")),
            Type::Matrix { column, count } => format!("mat{count}x{}", self.ty(column)?.trim_start_matches("vec")),
            Type::Array { element, .. } => format!("array<{}, {}>", self.ty(element)?, self.part_count(ty)?),
            Type::Struct { .. } if matches!(self.prepared.layout(ty).shape, Shape::TooLarge) => {
                return lacks(Layout::limits());
            }
            Type::Struct { members } => self.declare_struct(ty, members)?,
            Type::Pointer { storage: StorageClass::PhysicalStorageBuffer, .. } => {
                return lacks("buffer device addresses");
            }
            Type::Pointer { .. } | Type::SampledImage { .. } => "vec2u".into(),
            Type::Image(_) | Type::Sampler => "u32".into(),
            _ => return lacks(super::feature_of(module.opcode(ty))),
        })
    }

    fn declare_struct(&mut self, ty: Id, members: &[Id]) -> Outcome<String> {
        let mut text = String::new();
        for (index, &member) in (0..).zip(members) {
            text += &format!("    {}: {},\n", self.member_name(ty, index), self.ty(member)?);
        }
        let name = self.fresh_name(ty, "Struct");
        let members = if members.is_empty() { "    unused: u32,\n" } else { &text };
        self.declarations.push(format!("struct {name} {{\n{members}}}"));
        Ok(name)
    }

    pub fn member_name(&mut self, ty: Id, index: u32) -> String {
        let module = self.module;
        let names = self.members.entry(ty).or_insert_with(|| {
            let mut hints = vec![String::new(); module.words(ty).len()];
            for (index, name) in module.member_names(ty) {
                hints.get_mut(index as usize).into_iter().for_each(|hint| *hint = String::from_utf8_lossy(name).into());
            }
            names::members(&hints)
        });
        names.get(index as usize).cloned().unwrap_or_default()
    }

    pub fn part_count(&self, ty: Id) -> Outcome<u32> {
        match self.module.part_count(ty).and_then(|count| count.try_into().ok()) {
            Some(count) if count > 0 || self.module.opcode(ty) == Opcode::TypeStruct => Ok(count),
            _ => Err("the length of this array is not a positive 32-bit number".into()),
        }
    }

    /// The type of a composite's part, and the template that selects it.
    pub fn part(&mut self, ty: Id, index: u32) -> Outcome<(Id, String)> {
        let part = self.module.part_type(ty, index).ok_or("this index is outside its composite")?;
        Ok(match self.module.ty(ty) {
            Type::Struct { .. } => (part, format!("$0.{}", self.member_name(ty, index))),
            Type::Vector { .. } => (part, LANES[index as usize % 4].into()),
            _ => (part, format!("$0[{index}]")),
        })
    }

    pub fn is_half(&self, ty: Id) -> bool {
        self.module.scalar(self.module.lanes(ty).0) == Some(Scalar::Float(FloatFormat::Half))
    }

    /// Whether the lanes of an integer type are signed. None for other types.
    pub fn signedness(&self, ty: Id) -> Option<bool> {
        match self.module.ty(self.module.lanes(ty).0) {
            Type::Int { signed, .. } => Some(signed),
            _ => None,
        }
    }

    /// The WGSL type with as many lanes as `ty`, but of integers with this signedness.
    pub fn integers_like(&self, ty: Id, signed: bool) -> String {
        vector_of(if signed { "i32" } else { "u32" }, self.module.lanes(ty).1)
    }

    /// Changes the signedness of a value that has as many lanes as `ty`.
    pub fn convert_sign(&self, value: Expression, ty: Id, from: Option<bool>, to: Option<bool>) -> Expression {
        let Some((_, to)) = from.zip(to).filter(|(from, to)| from != to) else { return value };
        let converted = match value.value {
            Some(bits) if to => Expression::i32(bits as i32),
            Some(bits) => Expression::u32(bits),
            None => Expression::build(&self.integers_like(ty, to), &[value]),
        };
        self.wrapped(converted, ty)
    }

    /// The bits of each lane of a scalar or a vector.
    pub fn lane_width(&self, ty: Id) -> Option<u32> {
        self.module.scalar(self.module.lanes(ty).0).filter(|&scalar| scalar != Scalar::Bool).map(Scalar::width)
    }

    pub fn is_narrow_integer(&self, ty: Id) -> bool {
        self.signedness(ty).is_some() && self.lane_width(ty) < Some(32)
    }

    /// Extends the low bits of a value that stands for 8- or 16-bit integers.
    pub fn wrapped(&self, value: Expression, ty: Id) -> Expression {
        match self.lane_width(ty).filter(|_| self.is_narrow_integer(ty)) {
            Some(width) => value.apply(&format!("extractBits($0, 0u, {width}u)")),
            None => value,
        }
    }

    /// A composite of these parts.
    pub fn construct(&mut self, ty: Id, parts: &[Expression]) -> Outcome<Expression> {
        match self.module.ty(ty) {
            Type::Array { element, .. } if parts.len() > ELEMENTS => self.join_arrays(ty, element, parts),
            _ => Ok(Expression::build(&self.ty(ty)?, parts)),
        }
    }

    /// An array that is too long for one constructor, from shorter ones. A loop would use up lavapipe's rounds.
    fn join_arrays(&mut self, ty: Id, element: Id, parts: &[Expression]) -> Outcome<Expression> {
        let (whole, element) = (self.ty(ty)?, self.ty(element)?);
        let type_of = |piece: &[Expression]| format!("array<{element}, {}>", piece.len());
        let join = self.helper(format!("join {whole}"), "join", |this| {
            let (mut parameters, mut copies, joined) = (Vec::new(), String::new(), this.names.fresh("joined"));
            for (start, piece) in (0..).step_by(ELEMENTS).zip(parts.chunks(ELEMENTS)) {
                let name = this.names.fresh("piece");
                parameters.push(format!("{name}: {}", type_of(piece)));
                copies.extend((0..piece.len()).map(|at| format!("    {joined}[{}] = {name}[{at}];\n", start + at)));
            }
            let body = format!("    var {joined}: {whole};\n{copies}    return {joined};");
            Ok(format!("({}) -> {whole} {{\n{body}\n}}", parameters.join(", ")))
        })?;
        let pieces = parts.chunks(ELEMENTS).map(|piece| Expression::build(&type_of(piece), piece));
        Ok(Expression::call(&join, &pieces.collect::<Vec<_>>()))
    }

    /// A composite whose parts are all the same.
    pub fn replicate(&mut self, ty: Id, part: Expression) -> Outcome<Expression> {
        let count =
            if self.module.opcode(ty) == Opcode::TypeVector { 1 } else { self.ty(ty).and(self.part_count(ty))? };
        if u64::from(count) > PARTS {
            return lacks(format!("values of more than {PARTS} parts"));
        }
        self.construct(ty, &vec![part; count as usize])
    }

    pub fn constant(&mut self, id: Id) -> Outcome<Expression> {
        if let Some(known) = self.constants.get(&id) {
            return Ok(known.clone());
        }
        let ty = self.module.type_of(id);
        let (ty_text, mut value) = (self.ty(ty)?, self.nested(|this| this.new_constant(id))?);
        let is_long = value.text.len() > 60;
        if value.is_constant && (is_long || self.module.name(id).is_some()) {
            let name = self.fresh_name(id, "table");
            self.declarations.push(format!("const {name} = {value};"));
            let bits = value.value;
            value = Expression::constant(name);
            value.value = bits;
        } else if is_long {
            let name = self.helper(format!("constant {id:?}"), "table", |_| {
                Ok(format!("() -> {ty_text} {{ return {value}; }}"))
            })?;
            value = Expression::call(&name, &[]);
        }
        value.is_stable = true;
        self.constants.insert(id, value.clone());
        Ok(value)
    }

    fn new_constant(&mut self, id: Id) -> Outcome<Expression> {
        let (module, ty) = (self.module, self.module.type_of(id));
        if let Some((scalar, bits)) = module.scalar_value(id) {
            return Ok(literal(scalar, bits));
        }
        if self.leaves[&ty] > PARTS && module.uses(id).next().is_some() {
            return lacks(format!("constants of more than {PARTS} scalars or vectors"));
        }
        let parts = module.uses(id).map(|part| self.constant(part)).collect::<Outcome<Vec<_>>>()?;
        match module.opcode(id) {
            Opcode::ConstantNull | Opcode::Undef => self.construct(ty, &[]),
            Opcode::ConstantComposite | Opcode::SpecConstantComposite => self.construct(ty, &parts),
            Opcode::ConstantCompositeReplicateEXT | Opcode::SpecConstantCompositeReplicateEXT => {
                self.replicate(ty, parts[0].clone())
            }
            other => lacks(super::feature_of(other)),
        }
    }

    /// The value of each lane of a scalar or vector constant.
    pub fn lanes_of_constant(&self, id: Id) -> Option<Vec<f64>> {
        let number = |id| {
            self.module.scalar_value(id).map(|(scalar, bits)| match scalar {
                Scalar::Float(format) => format.decode(bits),
                _ => scalar.sign_extend(bits) as f64,
            })
        };
        match self.module.opcode(id) {
            Opcode::ConstantComposite => self.module.uses(id).map(number).collect(),
            _ => Some(vec![number(id)?]),
        }
    }

    /// The same value, but not a constant expression, so that WGSL gives a result where it would give an error.
    pub fn at_run_time(&mut self, value: Expression, ty: &str) -> Outcome<Expression> {
        if !value.is_constant {
            return Ok(value);
        }
        let name = self.helper(format!("runtime {ty}"), &format!("runtime_{ty}"), |_| {
            Ok(format!("(value: {ty}) -> {ty} {{ return value; }}"))
        })?;
        Ok(Expression::call(&name, &[value]))
    }
}

fn literal(scalar: Scalar, bits: u64) -> Expression {
    match scalar {
        Scalar::Bool => Expression::constant((bits != 0).to_string()),
        Scalar::Int { signed: true, .. } => Expression::i32(scalar.sign_extend(bits) as i32),
        Scalar::Int { .. } => Expression::u32(bits as u32),
        Scalar::Float(format) => {
            let value =
                if format == FloatFormat::Single { f32::from_bits(bits as u32) } else { format.decode(bits) as f32 };
            if value.abs() == f32::MAX {
                // Its shortest decimal form is a little too large for an f32.
                Expression::constant(if value < 0.0 { "-0x1.fffffep127f" } else { "0x1.fffffep127f" })
            } else if value.is_normal() || value.to_bits() == 0 {
                Expression::constant(format!("{value:?}f"))
            } else {
                Expression::call("from_bits", &[Expression::u32(value.to_bits())])
            }
        }
    }
}
