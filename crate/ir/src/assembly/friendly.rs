//! Names for ids, in the style of `spirv-dis`: `%main`, `%v4float`, `%_ptr_Input_uint`, `%int_n1`.

use foldhash::HashMap;

use super::number;
use crate::binary::{ByNumber, Decoder, instructions};
use crate::grammar::spv::Decoration;
use crate::grammar::{Kind, Opcode};
use crate::ir::{FloatFormat, Scalar, string_in};
use crate::limits;

/// A name that is made from other names stops here, or nested types would take quadratic room.
const LONGEST_DERIVED: usize = 200;

#[derive(Default)]
pub struct FriendlyNames {
    /// By number; empty where an id has no name.
    names: ByNumber<Box<str>>,
    /// Each name in use, with the next suffix to try for it.
    taken: HashMap<Box<str>, u32>,
    scalars: HashMap<u32, Scalar>,
}

impl FriendlyNames {
    pub fn of(words: &[u32]) -> FriendlyNames {
        let (mut names, mut decoder) = (FriendlyNames::default(), Decoder::new());
        let all = instructions(words).map_while(Result::ok);
        for (offset, instruction) in all.take_while(|(_, instruction)| instruction[0] as u16 != Opcode::Function.0) {
            let decoded = decoder.decode(offset, instruction);
            match (decoded.kinds.map(|_| decoded.opcode), decoded.operands, decoded.result) {
                (Some(Opcode::Name), [target, name @ ..], _) => names.give(*target, string_in(name).0),
                (Some(Opcode::Decorate), &[target, Decoration::BuiltIn, built_in], _) => {
                    names.give(target, format!("gl_{}", Kind::BuiltIn.name_of(built_in)).as_bytes());
                }
                (Some(opcode), operands, Some(result)) => {
                    names.scalars.extend(number::declared_scalar(opcode, operands).map(|scalar| (result, scalar)));
                    let derived = names.derive(opcode, decoded.ty.unwrap_or(0), result, operands);
                    if let Some(name) = derived.filter(|name| name.len() <= LONGEST_DERIVED) {
                        names.give(result, name.as_bytes());
                    }
                }
                _ => {}
            }
        }
        names
    }

    /// Writes an id's name or number, without the `%`.
    #[inline]
    pub fn write(&self, out: &mut String, id: u32) {
        match self.names.get(id).filter(|name| !name.is_empty()) {
            Some(name) => out.push_str(name),
            None => out.push_str(itoa::Buffer::new().format(id)),
        }
    }

    fn give(&mut self, id: u32, wanted: &[u8]) {
        if wanted.is_empty() || id > limits::ID_BOUND || self.names.get(id).is_some_and(|name| !name.is_empty()) {
            return;
        }
        // A name of digits alone would be taken for another id's number.
        let prefix = wanted.iter().all(u8::is_ascii_digit).then_some('_');
        let plain = wanted.iter().map(|&byte| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '_' });
        let base: Box<str> = prefix.into_iter().chain(plain).collect();
        let mut name = base.clone();
        while self.taken.contains_key(&name) {
            let suffix = self.taken.get_mut(&base).expect("the first name tried is the base");
            name = format!("{base}_{suffix}").into();
            *suffix += 1;
        }
        self.taken.insert(name.clone(), 0);
        self.names.set(id, name);
    }

    fn derive(&self, opcode: Opcode, ty: u32, result: u32, operands: &[u32]) -> Option<String> {
        let name = |id: u32| {
            let mut name = String::new();
            self.write(&mut name, id);
            name
        };
        Some(match (opcode, operands) {
            (Opcode::TypeVoid, _) => "void".into(),
            (Opcode::TypeBool, _) => "bool".into(),
            (Opcode::TypeInt | Opcode::TypeFloat, _) => scalar_name(*self.scalars.get(&result)?),
            (Opcode::TypeVector, &[element, count]) => format!("v{count}{}", name(element)),
            (Opcode::TypeMatrix, &[column, count]) => format!("mat{count}{}", name(column)),
            (Opcode::TypeArray, &[element, length]) => format!("_arr_{}_{}", name(element), name(length)),
            (Opcode::TypeRuntimeArray, &[element]) => format!("_runtimearr_{}", name(element)),
            (Opcode::TypePointer, &[storage, pointee]) => {
                format!("_ptr_{}_{}", Kind::StorageClass.name_of(storage), name(pointee))
            }
            (Opcode::TypeUntypedPointerKHR, &[storage]) => format!("_ptr_{}", Kind::StorageClass.name_of(storage)),
            (Opcode::TypeStruct, _) => format!("_struct_{result}"),
            (Opcode::ConstantTrue, _) => "true".into(),
            (Opcode::ConstantFalse, _) => "false".into(),
            (Opcode::Constant, _) => {
                let (scalar, mut value) = (*self.scalars.get(&ty)?, String::new());
                number::write(&mut value, scalar, scalar.bits_in(operands));
                format!("{}_{}", name(ty), value.replace('-', "n"))
            }
            _ => return None,
        })
    }
}

fn scalar_name(scalar: Scalar) -> String {
    let name = match scalar {
        Scalar::Bool => "bool",
        Scalar::Int { width: 8, .. } => "char",
        Scalar::Int { width: 16, .. } => "short",
        Scalar::Int { width: 32, .. } => "int",
        Scalar::Int { width: 64, .. } => "long",
        Scalar::Int { width, signed } => return format!("{}{width}", if signed { "i" } else { "u" }),
        Scalar::Float(FloatFormat::Half) => "half",
        Scalar::Float(FloatFormat::Single) => "float",
        Scalar::Float(FloatFormat::Double) => "double",
        Scalar::Float(FloatFormat::BFloat16) => "bfloat16",
        Scalar::Float(FloatFormat::E4M3) => "fp8e4m3",
        Scalar::Float(FloatFormat::E5M2) => "fp8e5m2",
    };
    if matches!(scalar, Scalar::Int { signed: false, .. }) { format!("u{name}") } else { name.into() }
}
