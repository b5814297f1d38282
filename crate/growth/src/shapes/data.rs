//! Large constants and types, and many declarations.

use super::{Shader, Shape, each, shape};

pub const SHAPES: &[Shape] = &[
    shape("a constant array", 60_000, constant_array),
    shape("a chain of spec constants", 10_000, spec_chain),
    shape("many spec constants", 10_000, spec_constants),
    shape("a wide block", 16_380, |n| wide_block(n, 1)),
    shape("aliases of one wide block", 2_000, |n| wide_block(n, n)),
    shape("a wide value", 8_000, wide_value),
    shape("nested structs", 250, |n| nested_types(n, "%t+ = OpTypeStruct %t#")),
    shape("nested arrays", 5_000, |n| nested_types(n, "%t+ = OpTypeArray %t# %one")),
    shape("many types", 5_000, many_types),
    shape("many bindings", 4_000, many_bindings),
    shape("many shared variables", 5_000, shared_variables),
];

fn constant_array(n: usize) -> String {
    let declarations = format!(
        "{} %length = OpConstant %uint {n} %array = OpTypeArray %uint %length %to_array = OpTypePointer Private %array
        %values = OpConstantComposite %array {} %table = OpVariable %to_array Private %values",
        each(n, "%c# = OpConstant %uint 1#"),
        each(n, "%c#"),
    );
    let body = "%at = OpAccessChain %to_private %table %x %found = OpLoad %uint %at OpStore %local %found".into();
    Shader { declarations, body, ..Shader::default() }.assembly()
}

fn spec_chain(n: usize) -> String {
    let declarations =
        "%s0 = OpSpecConstant %uint 1 ".to_owned() + &each(n, "%s+ = OpSpecConstantOp %uint IAdd %s# %s#");
    Shader { declarations, body: format!("OpStore %local %s{n}"), ..Shader::default() }.assembly()
}

fn spec_constants(n: usize) -> String {
    Shader {
        decorations: each(n, "OpDecorate %s# SpecId #"),
        declarations: each(n, "%s# = OpSpecConstant %uint #"),
        body: each(n, "OpStore %out %s#"),
        ..Shader::default()
    }
    .assembly()
}

/// Every member is read through one of several variables that share a binding.
fn wide_block(members: usize, bindings: usize) -> String {
    let offsets: String = (0..members).map(|at| format!("OpMemberDecorate %wide {at} Offset {} ", 4 * at)).collect();
    let read = |at| format!("%at{at} = OpAccessChain %to_word %binding{} %c{at} ", at % bindings);
    Shader {
        debug: each(members, "OpMemberName %wide # \"member#\""),
        decorations: format!("OpDecorate %wide Block {offsets}")
            + &each(bindings, &BOUND.replace("Binding #", "Binding 0")),
        declarations: format!(
            "{} %wide = OpTypeStruct {} %to_wide = OpTypePointer StorageBuffer %wide {}",
            each(members, "%c# = OpConstant %uint #"),
            each(members, "%uint"),
            each(bindings, "%binding# = OpVariable %to_wide StorageBuffer"),
        ),
        body: (0..members).map(read).collect::<String>() + &each(members, "%v# = OpLoad %uint %at# OpStore %out %v#"),
        ..Shader::default()
    }
    .assembly()
}

const BOUND: &str = "OpDecorate %binding# DescriptorSet 1 OpDecorate %binding# Binding #";

fn wide_value(n: usize) -> String {
    let parts = each(n, "%part# = OpCompositeExtract %uint %whole # OpStore %out %part#");
    Shader {
        debug: each(n, "OpMemberName %wide # \"member#\""),
        declarations: format!("%wide = OpTypeStruct {}", each(n, "%uint")),
        body: format!("%whole = OpCompositeConstruct %wide {} {parts}", each(n, "%x")),
        ..Shader::default()
    }
    .assembly()
}

/// A variable of the outermost type, which starts as a constant that nests as deep and is copied whole.
fn nested_types(n: usize, link: &str) -> String {
    let declarations = format!(
        "%t0 = OpTypeStruct %uint %k0 = OpConstantComposite %t0 %one {}
        %to_nest = OpTypePointer Private %t{n} %nest = OpVariable %to_nest Private %k{n}",
        each(n, &format!("{link} %k+ = OpConstantComposite %t+ %k#")),
    );
    Shader { declarations, body: format!("%whole = OpLoad %t{n} %nest OpStore %nest %whole"), ..Shader::default() }
        .assembly()
}

fn many_types(n: usize) -> String {
    let declarations = "%c# = OpConstant %uint + %t# = OpTypeStruct %uint %bool %p# = OpTypePointer Private %t#
        %v# = OpVariable %p# Private";
    Shader {
        debug: each(n, "OpName %t# \"Pair\""),
        declarations: each(n, declarations),
        body: each(n, "%at# = OpAccessChain %to_private %v# %zero OpStore %at# %c#"),
        ..Shader::default()
    }
    .assembly()
}

fn many_bindings(n: usize) -> String {
    Shader {
        decorations: each(n, BOUND),
        declarations: each(n, "%binding# = OpVariable %to_block StorageBuffer"),
        body: each(n, "%at# = OpAccessChain %to_word %binding# %zero %x OpStore %at# %x"),
        ..Shader::default()
    }
    .assembly()
}

fn shared_variables(n: usize) -> String {
    Shader {
        declarations: "%to_shared = OpTypePointer Workgroup %uint %workgroup = OpConstant %uint 2 ".to_owned()
            + &each(n, "%shared# = OpVariable %to_shared Workgroup"),
        body: each(n, "%old# = OpAtomicIAdd %uint %shared# %workgroup %zero %x"),
        ..Shader::default()
    }
    .assembly()
}
