//! What each core and extended instruction is called in the text.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::forms::{FORMS, Form};
use super::token::Token;
use crate::grammar::{ExtSet, Instruction, Opcode, spv};
use crate::ir::{Id, Module};

const VENDORS: [&str; 10] = ["KHR", "EXT", "NV", "AMD", "AMDX", "INTEL", "ALTERA", "ARM", "QCOM", "VALVE"];

#[derive(Debug)]
pub struct Mnemonic {
    /// With `spirv.` in front.
    pub name: String,
    pub opcode: Opcode,
    /// The set of an extended instruction.
    pub set: Option<ExtSet>,
    pub instruction: &'static Instruction,
    pub form: Option<&'static Form>,
}

impl Mnemonic {
    /// How many operand words come before the instruction's own.
    pub fn first_operand(&self) -> usize {
        if self.set.is_some() { 2 } else { 0 }
    }
}

/// MLIR moves the vendor to the front: `OpAtomicFAddEXT` is `spirv.EXT.AtomicFAdd`.
fn name_of(set: Option<ExtSet>, name: &str) -> String {
    let by_vendor = VENDORS.iter().find_map(|vendor| Some((*vendor, name.strip_suffix(vendor)?)));
    let (prefix, name) = match (set, by_vendor) {
        (Some(ExtSet::Printf | ExtSet::Break), _) => ("NonSemantic", name),
        (Some(set), _) if set.is_debug_info() => (set.prefix(), name.trim_start_matches("Debug")),
        (None, Some(parts)) if name != "GroupNonUniformRotateKHR" => parts,
        (Some(_), Some(parts @ ("AMD", _))) => parts,
        (Some(set), _) => (set.prefix(), name),
        (None, _) => return ["spirv.", name].concat(),
    };
    ["spirv.", prefix, ".", name].concat()
}

static ALL: LazyLock<Vec<Mnemonic>> = LazyLock::new(|| {
    let forms: HashMap<&str, &Form> =
        FORMS.iter().flat_map(|(form, ops)| ops.split(' ').map(move |op| (op, form))).collect();
    let core = Opcode::all().map(|opcode| (opcode, None, opcode.info()));
    let extended =
        ExtSet::all().flat_map(|set| set.instructions().iter().map(move |it| (Opcode::ExtInst, Some(set), it)));
    let mnemonic = |(opcode, set, instruction): (_, _, &'static Instruction)| {
        let name = name_of(set, instruction.name());
        Mnemonic { form: forms.get(&name["spirv.".len()..]).copied(), name, opcode, set, instruction }
    };
    core.chain(extended).map(mnemonic).collect()
});

static BY_NAME: LazyLock<HashMap<Token, &Mnemonic>> =
    LazyLock::new(|| ALL.iter().map(|mnemonic| (Token(&mnemonic.name), mnemonic)).collect());

static BY_OPCODE: LazyLock<Vec<Option<&Mnemonic>>> = LazyLock::new(|| {
    let mut table = Vec::new();
    for mnemonic in ALL.iter().take_while(|mnemonic| mnemonic.set.is_none()) {
        table.resize(mnemonic.opcode.0.into(), None);
        table.push(Some(mnemonic));
    }
    table
});

static BY_SET: LazyLock<Vec<&[Mnemonic]>> =
    LazyLock::new(|| ALL.chunk_by(|one, next| one.set == next.set).skip(1).collect());

/// Core instructions by opcode, then each set's by number.
pub fn mnemonics() -> &'static [Mnemonic] {
    &ALL
}

/// Khronos's own names work too, aliases included: `spirv.AtomicFAddEXT`.
pub fn mnemonic_named(name: &str) -> Option<&'static Mnemonic> {
    BY_NAME.get(&Token(name)).copied().or_else(|| {
        let bare = name.strip_prefix("spirv.")?;
        let has_alias = |it: &Instruction| it.aliases().any(|alias| alias == bare || name_of(None, alias) == name);
        ALL.iter().find(|it| it.set.is_none() && (it.instruction.name() == bare || has_alias(it.instruction)))
    })
}

#[inline]
pub(super) fn core_mnemonic(opcode: Opcode) -> Option<&'static Mnemonic> {
    *BY_OPCODE.get(usize::from(opcode.0))?
}

pub(super) fn extended_mnemonic(set: ExtSet, number: u32) -> Option<&'static Mnemonic> {
    set.place_of(number).map(|at| &BY_SET[set as usize][at])
}

pub fn mnemonic_of(module: &Module, op: Id) -> Option<&'static Mnemonic> {
    match module.extended_instruction(op) {
        Some((set, instruction)) => extended_mnemonic(set, instruction.number.into()),
        None => core_mnemonic(module.opcode(op)),
    }
}

/// What the text calls an op, including one that has a syntax of its own.
pub fn op_name(module: &Module, op: Id) -> &'static str {
    match module.opcode(op) {
        Opcode::Function => "spirv.func",
        Opcode::FunctionParameter => "a parameter",
        Opcode::Phi => "a block argument",
        Opcode::Label => "a block",
        Opcode::SelectionMerge => "spirv.mlir.selection",
        Opcode::LoopMerge => "spirv.mlir.loop",
        Opcode::ConstantTrue | Opcode::ConstantFalse | Opcode::ConstantComposite | Opcode::ConstantNull => {
            "spirv.Constant"
        }
        Opcode::SpecConstantTrue | Opcode::SpecConstantFalse => "spirv.SpecConstant",
        Opcode::Variable if module.words(op)[0] != spv::StorageClass::Function => "spirv.GlobalVariable",
        opcode if opcode.is_decoration() || opcode.is_member_decoration() => "a decoration",
        _ => mnemonic_of(module, op).map_or("spirv.mlir.unknown", |mnemonic| &mnemonic.name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_instructions_share_a_name() {
        assert_eq!(BY_NAME.len(), ALL.len());
    }

    #[test]
    fn every_form_belongs_to_an_instruction() {
        for op in FORMS.iter().flat_map(|(_, ops)| ops.split(' ')) {
            assert!(BY_NAME.contains_key(&Token(&format!("spirv.{op}"))), "{op}");
        }
    }
}
