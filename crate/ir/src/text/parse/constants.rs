//! Turns the nodes that spell a value into constants of a type.

use super::nodes::{Node, Value};
use super::{Outcome, Parser, error};
use crate::grammar::{Kind, Opcode};
use crate::ir::{FloatFormat, Id, Operands, Scalar, Type};
use crate::limits;
use crate::text::spelling::float_keyword;

pub(super) fn integer(text: &str) -> Option<i128> {
    let magnitude = text.strip_prefix(['-', '+']).unwrap_or(text);
    let magnitude = match magnitude.strip_prefix("0x").or_else(|| magnitude.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => magnitude.parse(),
    };
    magnitude.ok().map(|magnitude| if text.starts_with('-') { -i128::from(magnitude) } else { magnitude.into() })
}

/// The bits of a number as MLIR writes it, or why it is none of this type.
pub fn scalar_bits(scalar: Scalar, text: &str) -> Result<u64, String> {
    let (width, is_hex) = (scalar.width(), text.starts_with("0x"));
    if let (Scalar::Float(format), false) = (scalar, is_hex) {
        // Going through a double could round a single twice.
        let value = if format == FloatFormat::Single { text.parse::<f32>().map(f64::from) } else { text.parse() };
        let bits = format.encode(value.map_err(|_| format!("`{text}` is not a number"))?);
        let too_large = || format!("{text} is too large for {}; write an infinity as its bits", float_keyword(format));
        return if format.decode(bits).is_finite() { Ok(bits) } else { Err(too_large()) };
    }
    let is_signed = matches!(scalar, Scalar::Int { signed: true, .. }) && !is_hex;
    let (least, most) = (-(1i128 << (width - 1)), (1i128 << (width - u32::from(is_signed))) - 1);
    match integer(text) {
        Some(value) if (least..=most).contains(&value) => Ok(scalar.truncate(value as u64)),
        None if text.bytes().skip(1).any(|byte| !byte.is_ascii_digit()) => Err(format!("`{text}` is not an integer")),
        _ => Err(format!("{text} does not fit in {width} bits{}", if is_signed { " with a sign" } else { "" })),
    }
}

/// The scalars of a `dense<…>`, in order.
enum Elements<'n, 't> {
    Splat(&'n Node<'t>),
    Each(std::vec::IntoIter<&'n Node<'t>>),
    /// MLIR writes a large one as its bytes in hexadecimal.
    Bytes(&'n [u8]),
}

impl<'t> Parser<'t> {
    pub(super) fn bits_in(&self, scalar: Scalar, node: &Node) -> Outcome<u64> {
        match node.value {
            Value::Number(text) => scalar_bits(scalar, text).map_err(|why| error(node.span, why)),
            _ => Err(self.not_a("a number", node)),
        }
    }

    pub(super) fn literal_in(&self, node: &Node) -> Outcome<u32> {
        if let Value::Number(text) = node.value
            && let Ok(plain) = text.parse()
        {
            return Ok(plain);
        }
        self.bits_in(Scalar::U32, node).map(|bits| bits as u32)
    }

    /// A number of one word, and the punctuation after it.
    pub(super) fn literal_then(&mut self, punctuation: u8) -> Outcome<u32> {
        let literal = self.literal()?;
        self.lex.expect(punctuation).map(|()| literal)
    }

    pub(super) fn literal(&mut self) -> Outcome<u32> {
        if let Some(plain) = self.lex.plain_number() {
            return Ok(plain);
        } else if !matches!(self.lex.peek(), b'0'..=b'9' | b'-') {
            return Err(self.lex.unexpected("a number"));
        }
        self.node().and_then(|node| self.literal_in(&node))
    }

    /// Adds the words of a number of type `ty`.
    fn push_number(&self, out: &mut Operands, ty: Id, node: &Node) -> Outcome<()> {
        if let Some(scalar) = self.module.scalar(ty) {
            out.number(scalar.literal_bits(self.bits_in(scalar, node)?), scalar.width());
            return Ok(());
        }
        let text = self.lex.slice(node.span);
        let digits = text.strip_prefix("0x").filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let count = match (self.module.ty(ty), digits) {
            (Type::Int { width, .. } | Type::Float { width, .. }, _) => width.div_ceil(32).max(1) as usize,
            (_, Some(digits)) => digits.len().div_ceil(8),
            _ => return Err(error(node.span, "this type has several parts: write `dense<…>` or `[…]`")),
        };
        let words: Vec<u32> = match (digits, text.parse::<i128>()) {
            _ if count > limits::INSTRUCTION_WORDS => {
                return Err(error(node.span, "this type is too wide for a constant"));
            }
            (Some(digits), _) if (1..=8 * count).contains(&digits.len()) => {
                let word = |digits: &[u8]| {
                    digits.iter().fold(0, |word, &digit| word << 4 | char::from(digit).to_digit(16).unwrap_or(0))
                };
                digits.as_bytes().rchunks(8).map(word).chain(std::iter::repeat(0)).take(count).collect()
            }
            (None, Ok(value)) if matches!(self.module.ty(ty), Type::Int { width: 128.., .. }) => {
                (0..count).map(|word| (value >> (32 * word).min(127)) as u32).collect()
            }
            _ => return Err(self.not_a("the bits of this type in hexadecimal", node)),
        };
        words.into_iter().for_each(|word| _ = out.push(Kind::LiteralContextDependentNumber, word));
        Ok(())
    }

    /// Adds the literal of a switch case. MLIR prints a negative one as its bits, in decimal.
    pub(super) fn push_case(&mut self, ty: Id, node: &Node) -> Outcome<()> {
        let Some(scalar @ Scalar::Int { width, .. }) = self.module.scalar(ty) else {
            return self.with_operands(&[], |p, out, _| p.push_number(out, ty, node));
        };
        let bits = self.bits_in(Scalar::Int { width, signed: false }, node)?;
        self.operands.number(scalar.literal_bits(bits), width);
        Ok(())
    }

    /// The type that a node states, or else the one expected of it, or else the one that its value suggests.
    pub(super) fn constant_type(&mut self, node: &Node<'t>, expected: Option<Id>) -> Outcome<Id> {
        let scalar = match (node.ty, expected, &node.value) {
            (Some(ty), _, _) => return self.type_in(ty),
            (None, Some(expected), _) => return Ok(expected),
            (None, None, Value::Word("true" | "false")) => Scalar::Bool,
            (None, None, Value::Number(text)) if text.contains('.') => Scalar::Float(FloatFormat::Single),
            (None, None, Value::Number(_)) => Scalar::U32,
            (None, None, Value::Word("null" | "undef") | Value::List(_) | Value::Dense(_) | Value::Replicate(_)) => {
                return Err(error(node.span, "this constant needs its type, after a colon"));
            }
            _ => return Err(self.not_a("a value", node)),
        };
        let ty = self.module.scalar_type(scalar);
        Ok(self.first_seen(ty, node.span.start as usize))
    }

    /// The constant or string that a node spells, or the id that it names.
    pub(super) fn constant(&mut self, node: &Node<'t>, expected: Option<Id>) -> Outcome<Id> {
        let id = match &node.value {
            Value::Id(id) => return Ok(*id),
            Value::Type => return self.type_in(node.span),
            Value::String(text) => self.module.string(text),
            _ => {
                let (ty, mut operands) = (self.constant_type(node, expected)?, Operands::new());
                let opcode = self.constant_parts(&mut operands, node, ty)?;
                self.module.intern(opcode, ty, &operands)
            }
        };
        Ok(self.first_seen(id, node.span.start as usize))
    }

    /// Adds the operands of the constant that a node spells, and returns its opcode.
    pub(super) fn constant_parts(&mut self, out: &mut Operands, node: &Node<'t>, ty: Id) -> Outcome<Opcode> {
        Ok(match &node.value {
            Value::Word("true") => Opcode::ConstantTrue,
            Value::Word("false") => Opcode::ConstantFalse,
            Value::Word("null") => Opcode::ConstantNull,
            // A type that is missing has been reported already.
            _ if self.module.opcode(ty) == Opcode::MISSING => Opcode::Undef,
            Value::Word("undef") => Opcode::Undef,
            Value::Number(_) if self.module.ty(ty) == Type::Bool && self.lex.slice(node.span).len() <= 2 => {
                if self.bits_in(Scalar::Bool, node)? == 0 { Opcode::ConstantFalse } else { Opcode::ConstantTrue }
            }
            Value::Number(_) => self.push_number(out, ty, node).map(|()| Opcode::Constant)?,
            Value::List(parts) => {
                for (index, part) in parts.iter().enumerate() {
                    out.id(self.constant(part, self.module.part_type(ty, index as u32))?);
                }
                Opcode::ConstantComposite
            }
            Value::Replicate(part) => {
                let expected = self.module.part_type(ty, 0);
                let value = self.constant(part, expected)?;
                out.id(self.replicated_into(value, expected)?);
                Opcode::ConstantCompositeReplicateEXT
            }
            Value::Dense(inner) => self.dense(out, inner, ty)?,
            _ => return Err(self.not_a("a constant", node)),
        })
    }

    /// MLIR gives only the innermost value of replicas of replicas.
    fn replicated_into(&mut self, value: Id, ty: Option<Id>) -> Outcome<Id> {
        let is_outer = |&ty: &Id| ty != self.module.type_of(value) && self.module.opcode(value) != Opcode::MISSING;
        let Some((ty, part_type)) = ty.filter(is_outer).and_then(|ty| Some((ty, self.module.part_type(ty, 0)?))) else {
            return Ok(value);
        };
        let part = self.nested(|p| p.replicated_into(value, Some(part_type)))?;
        Ok(self.module.intern(Opcode::ConstantCompositeReplicateEXT, ty, &Operands::of_ids([part])))
    }

    fn dense(&mut self, out: &mut Operands, inner: &Node<'t>, ty: Id) -> Outcome<Opcode> {
        let mut elements = match &inner.value {
            Value::List(_) => Elements::Each(inner.leaves().into_iter()),
            Value::String(text) => {
                Elements::Bytes(text.strip_prefix(b"0x").ok_or_else(|| self.not_a("hexadecimal bytes", inner))?)
            }
            _ => Elements::Splat(inner),
        };
        self.dense_parts(out, &mut elements, inner, ty)?;
        match elements {
            Elements::Each(rest) if rest.len() > 0 => {
                Err(error(inner.span, "there are more elements here than the type has"))
            }
            // MLIR has no other way to write a null of these types.
            Elements::Splat(_) if self.is_null_in_mlir(ty, Id(out.words()[0])) => {
                out.clear();
                Ok(Opcode::ConstantNull)
            }
            _ => Ok(Opcode::ConstantComposite),
        }
    }

    fn is_null_in_mlir(&self, ty: Id, mut part: Id) -> bool {
        while self.module.opcode(part) == Opcode::ConstantComposite {
            part = self.module.ids(part)[0];
        }
        self.module.opcode(ty) == Opcode::TypeTensorARM && matches!(self.module.scalar_value(part), Some((_, 0)))
    }

    fn dense_parts(
        &mut self,
        out: &mut Operands,
        elements: &mut Elements<'_, 't>,
        whole: &Node<'t>,
        ty: Id,
    ) -> Outcome<()> {
        let shape = match self.module.opcode(ty) {
            Opcode::TypeStruct => None,
            Opcode::TypeTensorARM => self.tensor_slices(ty),
            Opcode::TypeCooperativeMatrixKHR | Opcode::TypeCooperativeMatrixNV => {
                self.module.part_type(ty, 0).zip(Some(1))
            }
            _ => self.module.part_type(ty, 0).zip(self.module.part_count(ty)),
        };
        let Some((part_type, count @ 1..)) = shape else {
            return Err(error(whole.span, "`dense` needs a vector, matrix, array or tensor type of a fixed size"));
        };
        let remaining = usize::try_from(count).ok().and_then(|count| self.expansion_budget.checked_sub(count));
        self.expansion_budget = remaining.ok_or_else(|| error(whole.span, "this expands to too many elements"))?;
        for _ in 0..count {
            let part = match (&mut *elements, out.words().first(), self.module.scalar(part_type)) {
                (Elements::Splat(_), Some(&first), _) => Id(first),
                (_, _, Some(scalar)) => self.dense_scalar(elements, whole, part_type, scalar)?,
                (_, _, None) => {
                    let mut parts = Operands::new();
                    self.nested(|p| p.dense_parts(&mut parts, elements, whole, part_type))?;
                    self.module.intern(Opcode::ConstantComposite, part_type, &parts)
                }
            };
            out.id(self.first_seen(part, whole.span.start as usize));
        }
        Ok(())
    }

    fn dense_scalar(
        &mut self,
        elements: &mut Elements<'_, 't>,
        whole: &Node<'t>,
        ty: Id,
        scalar: Scalar,
    ) -> Outcome<Id> {
        let too_few = || error(whole.span, "there are fewer elements here than the type has");
        match elements {
            Elements::Splat(node) => self.constant(node, Some(ty)),
            Elements::Each(nodes) => self.constant(nodes.next().ok_or_else(too_few)?, Some(ty)),
            Elements::Bytes(digits) => {
                let element = digits.split_off(..2 * scalar.width().div_ceil(8) as usize).ok_or_else(too_few)?;
                let big_endian = str::from_utf8(element).ok().and_then(|digits| u64::from_str_radix(digits, 16).ok());
                let big_endian = big_endian.ok_or_else(|| self.not_a("hexadecimal bytes", whole))?;
                Ok(self.module.scalar_constant(scalar, big_endian.swap_bytes() >> (64 - 4 * element.len())))
            }
        }
    }

    /// The type of a tensor's slices along its first axis, and their number.
    fn tensor_slices(&mut self, tensor: Id) -> Option<(Id, u64)> {
        let &[element, _, shape] = self.module.ids(tensor) else { return None };
        let sizes: Vec<u32> = self
            .module
            .uses(shape)
            .map(|size| Some(self.module.integer_constant(size)? as u32))
            .collect::<Option<_>>()?;
        let (&count, rest) = sizes.split_first()?;
        let operands = (!rest.is_empty()).then(|| self.tensor_operands(element, rest));
        Some((
            operands.map_or(element, |operands| self.module.intern(Opcode::TypeTensorARM, Id::NONE, &operands)),
            count.into(),
        ))
    }
}
