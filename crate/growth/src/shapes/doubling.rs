//! Small modules that stand for something of exponential size. Each level holds the one below it twice.

use super::{Shader, each, numbered};

fn types(depth: usize, innermost: &str) -> String {
    format!("%t0 = OpTypeStruct {innermost} {}", each(depth, "%t+ = OpTypeStruct %t# %t#"))
}

/// A variable that starts as a constant, and is copied whole and read at its first scalar.
pub fn constant(depth: usize) -> String {
    let declarations = format!(
        "{} %k0 = OpConstantComposite %t0 %one {}
        %to_private_tree = OpTypePointer Private %t{depth} %tree = OpVariable %to_private_tree Private %k{depth}
        %to_local_tree = OpTypePointer Function %t{depth}",
        types(depth, "%uint"),
        each(depth, "%k+ = OpConstantComposite %t+ %k# %k#"),
    );
    let body = format!(
        "%whole = OpLoad %t{depth} %tree OpStore %copy %whole OpStore %copy %k{depth}
        %at = OpAccessChain %to_local %copy {} %first = OpLoad %uint %at OpStore %local %first",
        each(depth + 1, "%zero"),
    );
    Shader { declarations, variables: "%copy = OpVariable %to_local_tree Function".into(), body, ..Shader::default() }
        .assembly()
}

/// Buffers of a type that is copied whole. Its parts all lie at offset 0, or there are none but empty structs.
pub fn buffers(depth: usize, is_empty: bool) -> String {
    const COUNT: usize = 50;
    let innermost = if is_empty { "" } else { "OpMemberDecorate %t0 0 Offset 0" };
    Shader {
        decorations: format!(
            "{innermost} {} OpDecorate %trees ArrayStride 4 OpDecorate %holder Block OpMemberDecorate %holder 0 Offset 0 {}",
            each(depth, "OpMemberDecorate %t+ 0 Offset 0 OpMemberDecorate %t+ 1 Offset 0"),
            each(COUNT, "OpDecorate %binding# DescriptorSet 1 OpDecorate %binding# Binding #"),
        ),
        declarations: format!(
            "{} %length = OpConstant %uint 10000 %trees = OpTypeArray %t{depth} %length %holder = OpTypeStruct %trees
            %to_holder = OpTypePointer StorageBuffer %holder {}",
            types(depth, if is_empty { "" } else { "%uint" }),
            each(COUNT, "%binding# = OpVariable %to_holder StorageBuffer"),
        ),
        body: each(COUNT, "%whole# = OpLoad %holder %binding# OpStore %binding0 %whole#"),
        ..Shader::default()
    }
    .assembly()
}

pub fn calls(depth: usize) -> String {
    let open = "%f# = OpFunction %void None %procedure %start# = OpLabel";
    let twice = "%a# = OpFunctionCall %void %f+ %b# = OpFunctionCall %void %f+";
    let functions = each(depth, &format!("{open} {twice} OpReturn OpFunctionEnd"))
        + &numbered(depth, &format!("{open} OpReturn OpFunctionEnd"));
    Shader { body: "%called = OpFunctionCall %void %f0".into(), functions, ..Shader::default() }.assembly()
}
