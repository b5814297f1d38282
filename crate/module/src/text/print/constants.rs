//! Prints numbers and constants, and introduces constants and symbols into the functions that use them.

use std::fmt::Write;

use super::names::{Role, simplified};
use super::{LocalName, Printer};
use crate::diagnostic::Span;
use crate::grammar::Opcode;
use crate::ir::{FloatFormat, Id, Scalar, Type};
use crate::limits;

/// A long list of constants is broken after about this many characters.
const LINE_WIDTH: usize = 100;

/// Whether a constant can be written as a value: `1.0`, `[1, 2]`, `null`.
pub(super) fn has_literal_form(opcode: Opcode) -> bool {
    matches!(
        opcode,
        Opcode::ConstantTrue
            | Opcode::ConstantFalse
            | Opcode::Constant
            | Opcode::ConstantComposite
            | Opcode::ConstantCompositeReplicateEXT
            | Opcode::ConstantNull
            | Opcode::Undef
    )
}

/// The shortest decimal that reads back as these bits, or for an infinity or a NaN the bits themselves.
fn push_float(out: &mut String, format: FloatFormat, bits: u64) {
    let (value, start) = (format.decode(bits), out.len());
    if !value.is_finite() {
        _ = write!(out, "0x{bits:0digits$X}", digits = format.width_and_encoding().0 as usize / 4);
        return;
    }
    _ = match format {
        FloatFormat::Double => write!(out, "{value:?}"),
        FloatFormat::Single => write!(out, "{:?}", value as f32),
        _ => {
            let rounded = (0..6).filter_map(|digits| format!("{value:.digits$e}").parse::<f64>().ok());
            let near = rounded.into_iter().find(|&near| format.encode(near) == bits).unwrap_or(value);
            // 450.0 reads back as 448.0 in eight bits, but is no shorter for being wrong.
            out.write_str(&std::cmp::min_by_key(format!("{value:?}"), format!("{near:?}"), String::len))
        }
    };
    // MLIR reads `1e10` as an integer and a word.
    if !out[start..].contains('.')
        && let Some(exponent) = out[start..].find('e')
    {
        out.insert_str(start + exponent, ".0");
    }
}

impl Printer<'_> {
    pub(super) fn float(&mut self, format: FloatFormat, bits: u64) {
        self.spelled(|text| push_float(text, format, bits));
    }

    /// A literal of a type. One that is too wide for a machine word is written in hexadecimal.
    pub(super) fn typed_number(&mut self, ty: Id, words: &[u32]) {
        match self.module.scalar(ty).map(|scalar| (scalar, scalar.bits_in(words))) {
            Some((Scalar::Float(format), bits)) => self.float(format, bits),
            Some((scalar @ Scalar::Int { signed, .. }, bits)) => match signed || self.signless_is_signed {
                true => _ = self.number(scalar.sign_extend(bits)),
                false => _ = self.number(bits),
            },
            _ => {
                self.put("0x");
                words.iter().rev().for_each(|word| _ = write!(self.out, "{word:08X}"));
            }
        }
    }

    /// The value of a constant that can be written as a bare number: an `i32` with no name.
    pub(super) fn plain_number(&self, id: Id) -> Option<u32> {
        let module = self.module;
        let is_plain = module.opcode(id) == Opcode::Constant
            && self.roles[id] == Role::Inline
            && module.opcode(module.type_of(id)) == Opcode::TypeInt
            && module.words(module.type_of(id)) == [32, 0];
        is_plain.then(|| module.words(id)[0])
    }

    /// The value of a string, of a constant with a literal form, or of a scalar specialization constant.
    pub(super) fn constant_value(&mut self, id: Id) {
        let module = self.module;
        let (ty, parts) = (module.type_of(id), module.ids(id));
        match module.opcode(id) {
            Opcode::String => _ = self.quoted(module.string_at(id, 0).0),
            Opcode::ConstantTrue | Opcode::SpecConstantTrue => _ = self.put("true"),
            Opcode::ConstantFalse | Opcode::SpecConstantFalse => _ = self.put("false"),
            Opcode::Constant | Opcode::SpecConstant => self.typed_number(ty, module.words(id)),
            Opcode::ConstantNull if self.upstream => self.null_in_mlir(id),
            Opcode::ConstantNull => _ = self.put("null"),
            Opcode::Undef => _ = self.put("undef"),
            Opcode::ConstantCompositeReplicateEXT => {
                self.put("replicate<").part(id, 0, parts[0]);
                self.put(">");
            }
            _ if self.upstream && module.opcode(ty) == Opcode::TypeTensorARM => self.tensor_elements(id),
            _ if self.dense(id).is_some() => {}
            _ => self.parts(id),
        }
    }

    /// MLIR's form for a vector of plain scalars, and for a cooperative matrix.
    fn dense(&mut self, id: Id) -> Option<()> {
        let module = self.module;
        let (ty, parts) = (module.type_of(id), module.ids(id));
        let count = match module.ty(ty) {
            Type::Vector { count, .. } => count as usize,
            Type::Other(Opcode::TypeCooperativeMatrixKHR) => 1,
            _ => return None,
        };
        let is_plain = |&part: &Id| {
            matches!(module.opcode(part), Opcode::Constant | Opcode::ConstantTrue | Opcode::ConstantFalse)
                && self.roles[part] == Role::Inline
                && module.scalar(module.type_of(part)).is_some()
                && module.part_type(ty, 0) == Some(module.type_of(part))
        };
        let &first = parts.first().filter(|_| parts.len() == count && parts.iter().all(is_plain))?;
        let value = |p: &mut Self, &part: &Id| {
            let value = p.spelling(part);
            p.copy(value);
        };
        if parts
            .iter()
            .all(|&part| (module.opcode(part), module.words(part)) == (module.opcode(first), module.words(first)))
        {
            value(self.put("dense<"), &first);
        } else {
            self.put("dense<[").list(parts, value).put("]");
        }
        self.put(">");
        Some(())
    }

    fn parts(&mut self, id: Id) {
        let module = self.module;
        if !matches!(module.ty(module.type_of(id)), Type::Array { .. }) {
            self.beyond_mlir(id, "a constant of this type");
        }
        let mut line_start = self.put("[").out.len();
        for (index, &part) in module.ids(id).iter().enumerate() {
            if index > 0 && self.roles[id] == Role::Symbol && self.out.len() - line_start > LINE_WIDTH {
                line_start = self.put(",").new_line(2).out.len();
            } else if index > 0 {
                self.put(", ");
            }
            self.part(id, index, part);
        }
        self.put("]");
    }

    /// A part takes its type from the whole, so it shows its own only if that differs.
    fn part(&mut self, whole: Id, index: usize, mut part: Id) {
        let module = self.module;
        // MLIR gives only the innermost value of replicas of replicas.
        let replicates = |id: Id| module.opcode(id) == Opcode::ConstantCompositeReplicateEXT;
        while self.upstream && replicates(whole) && replicates(part) && self.roles[part] == Role::Inline {
            part = module.ids(part)[0];
        }
        if self.roles[part] != Role::Inline || module.opcode(part) == Opcode::String {
            self.beyond_mlir(whole, "a constant with a part that is not a plain constant");
            return self.reference(part);
        }
        if matches!(module.opcode(part), Opcode::Undef | Opcode::ConstantCompositeReplicateEXT) {
            self.beyond_mlir(whole, "a constant with an undefined or replicated part");
        }
        let value = self.spelling(part);
        self.copy(value);
        let is_typed_in_mlir = self.upstream && !self.arena[value.range()].starts_with(['[', 't', 'f']);
        if is_typed_in_mlir
            || !self.upstream && module.part_type(module.type_of(whole), index as u32) != Some(module.type_of(part))
        {
            self.put(" : ").ty(module.type_of(part));
        }
    }

    /// ` : type`, which `true` and `false` do without.
    pub(super) fn constant_type(&mut self, id: Id) {
        let (ty, opcode) = (self.module.type_of(id), self.module.opcode(id));
        let is_truth = matches!(
            opcode,
            Opcode::ConstantTrue | Opcode::ConstantFalse | Opcode::SpecConstantTrue | Opcode::SpecConstantFalse
        );
        if !is_truth || self.module.ty(ty) != Type::Bool {
            self.put(" : ").ty(ty);
        }
    }

    /// A constant as an operand: `4`, `true`, `"text"`, `(0.5 : f32)`.
    pub(super) fn inline_constant(&mut self, id: Id) {
        let value = self.spelling(id);
        if let Some(number) = self.plain_number(id) {
            self.number(number);
        } else if self.module.opcode(id) == Opcode::String {
            self.copy(value);
        } else {
            let start = self.out.len();
            self.copy(value).constant_type(id);
            if self.out.len() > start + value.range().len() {
                self.out.insert(start, &"(".into());
                self.put(")");
            }
        }
    }

    /// A constant with a literal form, as an op.
    pub(super) fn constant_op(&mut self, id: Id) {
        match self.module.opcode(id) {
            Opcode::Undef => _ = self.put("spirv.Undef"),
            Opcode::ConstantCompositeReplicateEXT => {
                let part = self.module.ids(id)[0];
                self.put("spirv.EXT.ConstantCompositeReplicate [").part(id, 0, part);
                self.put("]");
            }
            _ if self.roles[id] == Role::Inline => {
                let value = self.spelling(id);
                self.put("spirv.Constant ").copy(value);
            }
            _ => self.put("spirv.Constant ").constant_value(id),
        }
        self.constant_type(id);
    }

    /// Prints the name by which this function knows a constant or a symbol, introducing it on first use.
    #[inline]
    pub(super) fn handle(&mut self, id: Id) {
        if self.local_names[id].function != self.body.number {
            self.name_handle(id);
        }
        self.copy(self.local_names[id].text);
    }

    fn name_handle(&mut self, id: Id) {
        let (first, stem) = self.handles.get(&id).copied().unwrap_or_else(|| {
            let handle = self.choose_handle(id);
            self.handles.insert(id, handle);
            handle
        });
        if self.local_names[first].function != self.body.number {
            self.introduce(first, stem);
        }
        self.local_names[id] = self.local_names[first];
    }

    fn choose_handle(&mut self, id: Id) -> (Id, Span) {
        if self.roles[id] == Role::Symbol {
            let symbol = &self.arena[self.spellings[id].range()];
            let stem = symbol.trim_start_matches(['@', '.', '"']).split('$').find(|part| !part.is_empty());
            let (stem, end) = (simplified(stem.unwrap_or_default().as_bytes()), self.spellings[id].range().end);
            let is_kept = symbol.ends_with(&stem);
            return (id, if is_kept { Span::new(end - stem.len(), end) } else { self.keep(|p| _ = p.put(&stem)) });
        }
        let module = self.module;
        let value = self.spelling(id);
        let (typed, first) = self.keep_once(id, |p| _ = p.copy(value).put(":").ty(module.type_of(id)));
        let value = &self.arena[value.range()];
        let ty = self.arena[typed.range()].get(value.len() + 1..).unwrap_or_default();
        let scalar = value.strip_prefix("dense<").map_or(value, |splat| splat.trim_end_matches('>'));
        let stem = match scalar.as_bytes()[0] {
            b'0'..=b'9' | b'-' if scalar.len() <= 24 && !ty.contains(['!', '@', '%']) => {
                ["c", scalar, "_", &ty.replace("vector<", "v").replace(['x', '>'], "")].concat()
            }
            b't' | b'f' | b'n' | b'u' => scalar.into(),
            _ => "cst".into(),
        };
        (first, self.keep(|p| _ = p.put(&stem)))
    }

    fn introduce(&mut self, id: Id, stem: Span) {
        let module = self.module;
        let is_wrapped = self.upstream && module.opcode(id) == Opcode::SpecConstantOp;
        let part = usize::from(!module.opcode(id).is_variable());
        self.has_passed_limit |= self.body.prologues[part].size() > limits::PRINTED_BYTES;
        if self.has_passed_limit {
            return;
        } else if is_wrapped {
            self.introduce_wrapped_operands(id);
        }
        let suffix = self.body.values.suffix(&self.arena.as_bytes()[stem.range()]);
        let text = self.keep(|p| {
            p.put("%").copy(stem);
            if suffix > 0 {
                p.put("$").number(suffix);
            }
        });
        self.local_names[id] = LocalName { text, function: self.body.number };

        let prologue = std::mem::take(&mut self.body.prologues[part]);
        let code = self.switch_to(prologue);
        self.statement_at(2, id).copy(text).put(" = ");
        if is_wrapped {
            self.wrapped_operation(id);
        } else if self.roles[id] == Role::Inline {
            self.constant_op(id);
        } else if self.upstream && module.opcode(id) == Opcode::GraphConstantARM {
            self.put("spirv.ARM.GraphConstant {graph_constant_id = ").number(module.words(id)[0]).put(" : i32} : ");
            self.ty(module.type_of(id));
        } else {
            let op = if module.opcode(id).is_variable() { "spirv.mlir.addressof " } else { "spirv.mlir.referenceof " };
            self.put(op).reference(id);
            self.put(" : ").ty(module.type_of(id));
        }
        self.body.prologues[part] = self.switch_to(code);
    }
}
