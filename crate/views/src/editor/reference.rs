//! What the editor says of ops and enumerants, and where their specification is.

use spvlab_ir::grammar::{Availability, ExtSet, Kind, Opcode, Operand, Quantifier, Version};
use spvlab_ir::text::Mnemonic;

use crate::subject::title_of;

pub const CORE: &str = "https://registry.khronos.org/SPIR-V/specs/unified1/SPIRV.html";
pub const DIALECT: &str = "https://mlir.llvm.org/docs/Dialects/SPIR-V/";

/// The ops that are no single instruction, each with the instruction that it is closest to.
pub const STRUCTURAL: [(&str, &str, &str); 9] = [
    ("spirv.module", "", "The whole binary: its addressing and memory models, version, capabilities and extensions."),
    ("spirv.func", "OpFunction", "A function, with its parameters and its function control."),
    ("spirv.GlobalVariable", "OpVariable", "A variable outside any function. Code reaches it by its address."),
    ("spirv.SpecConstantOperation", "OpSpecConstantOp", "An op that is worked out when the module is specialized."),
    ("spirv.mlir.addressof", "", "Names the pointer to a global in this function. It makes no instruction."),
    ("spirv.mlir.referenceof", "", "Names a module-level constant in this function. It makes no instruction."),
    ("spirv.mlir.selection", "OpSelectionMerge", "An `if` or a `switch`. Its paths meet again in its last block."),
    ("spirv.mlir.loop", "OpLoopMerge", "A loop: a header, a body, a continue block and a merge block to leave by."),
    ("spirv.mlir.merge", "", "Ends a region and gives it its results. It makes no instruction."),
];

/// Instructions that the text spells in another way: as a type, a label, an attribute or part of a structural op.
pub fn has_other_syntax(opcode: Opcode) -> bool {
    opcode.is_type()
        || opcode.is_annotation()
        || opcode.is_merge()
        || matches!(
            opcode,
            Opcode::Function
                | Opcode::FunctionParameter
                | Opcode::FunctionEnd
                | Opcode::Label
                | Opcode::Phi
                | Opcode::Line
                | Opcode::NoLine
                | Opcode::DecorationGroup
                | Opcode::GroupDecorate
                | Opcode::GroupMemberDecorate
                | Opcode::Capability
                | Opcode::Extension
                | Opcode::MemoryModel
        )
}

pub fn link(mnemonic: &Mnemonic) -> Option<String> {
    let (folder, name) = (CORE.trim_end_matches("SPIRV.html"), mnemonic.instruction.name());
    Some(match mnemonic.set {
        None => format!("{CORE}#Op{name}"),
        Some(ExtSet::GL) => format!("{folder}GLSL.std.450.html"),
        Some(ExtSet::CL) => format!("{folder}OpenCL.ExtendedInstructionSet.100.html#{name}"),
        Some(set @ (ExtSet::CLDebug | ExtSet::DebugInfo)) => format!("{folder}{}.html#{name}", set.import()),
        Some(set @ (ExtSet::Debug | ExtSet::Printf | ExtSet::Break)) => {
            format!("https://github.khronos.org/SPIRV-Registry/nonsemantic/{}.html#{name}", set.import())
        }
        Some(_) => return None,
    })
}

/// As in `Pointer, MemoryAccess?` or `Base, Indexes…`.
pub fn operand_list(operands: &[Operand]) -> String {
    let mut list = String::new();
    for operand in operands {
        let mark = match operand.quantifier {
            Quantifier::One => "",
            Quantifier::Optional => "?",
            Quantifier::Many => "…",
        };
        list.extend([if list.is_empty() { "" } else { ", " }, title_of(operand), mark]);
    }
    list
}

/// Each sort of requirement that there is, with the alternatives that meet it.
pub fn requirements(availability: &Availability, is_capability: bool) -> Vec<(&'static str, String)> {
    let Availability { capabilities, extensions, since, until } = *availability;
    let capabilities: Vec<&str> = capabilities.iter().map(|&it| Kind::Capability.name_of(it)).collect();
    let version = since.filter(|&since| since > Version::FIRST).map(|since| format!("SPIR-V {since}"));
    let sources: Vec<&str> = version.as_deref().into_iter().chain(extensions.iter().copied()).collect();
    let mut facts = vec![
        if is_capability { ("Implies", capabilities.join(", ")) } else { ("Capability", capabilities.join(" or ")) },
        ("Needs", sources.join(" or ")),
        ("Last in", until.map(|until| format!("SPIR-V {until}")).unwrap_or_default()),
    ];
    facts.retain(|(_, value)| !value.is_empty());
    facts
}
