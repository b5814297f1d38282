//! Large functions, deep nesting, wide switches and many calls.

use super::{Shader, Shape, each, each_back, numbered, shape};

pub const SHAPES: &[Shape] = &[
    shape("one long block", 10_000, long_block),
    shape("selections in a row", 3_000, |n| Shader::of_body(each(n, &selection("%local")))),
    shape("loops in a row", 2_000, |n| Shader::of_body(each(n, &format!("{OPEN_LOOP} {STEP} {CLOSE_LOOP}")))),
    shape("nested selections", 1_020, nested_selections),
    shape("nested loops", 1_020, nested_loops),
    shape("a return from nested loops", 1_020, return_from_loops),
    shape("a return from do loops", 1_020, return_from_do_loops),
    shape("breaks from one loop", 3_000, breaks),
    shape("early returns", 3_000, early_returns),
    shape("switch with a phi", 16_380, switch_with_phi),
    shape("switch that falls through", 4_000, falling_switch),
    shape("switch with shared cases", 16_380, shared_cases),
    shape("variables in one selection", 5_000, variables_in_one_selection),
    shape("a selection for each variable", 3_000, selection_for_each_variable),
    shape("phis in one loop", 5_000, phis_in_one_loop),
    shape("many functions", 3_000, many_functions),
    shape("a chain of calls", 3_000, chain_of_calls),
    shape("many entry points", 3_000, many_entry_points),
    shape("values of one name", 10_000, values_of_one_name),
    shape("lines of many files", 5_000, lines_of_many_files),
    shape("flat loops", 3_000, flat_loops),
    shape("nested flat loops", 10_000, nested_flat_loops),
];

const STEP: &str = "%old# = OpLoad %uint %local %new# = OpIAdd %uint %old# %x OpStore %local %new#";
const OPEN_LOOP: &str = "OpBranch %header# %header# = OpLabel OpLoopMerge %merge# %next# None
    OpBranchConditional %test %body# %merge# %body# = OpLabel";
const CLOSE_LOOP: &str = "OpBranch %next# %next# = OpLabel OpBranch %header# %merge# = OpLabel";
const OPEN_SELECTION: &str = "OpSelectionMerge %merge# None OpBranchConditional %test %then# %merge# %then# = OpLabel";
const CLOSE_SELECTION: &str = "OpBranch %merge# %merge# = OpLabel";

fn selection(variable: &str) -> String {
    format!("{OPEN_SELECTION} {} {CLOSE_SELECTION}", STEP.replace("%local", variable))
}

fn long_block(n: usize) -> String {
    Shader::of_body(each(n, STEP))
}

fn nested_selections(n: usize) -> String {
    Shader::of_body(each(n, &format!("{OPEN_SELECTION} {STEP}")) + &each_back(n, CLOSE_SELECTION))
}

/// Each has its own counter.
fn nested_loops(n: usize) -> String {
    let open = format!("OpStore %variable# %zero {OPEN_LOOP} {STEP}");
    let close = format!(
        "%count# = OpLoad %uint %variable# %more# = OpIAdd %uint %count# %one OpStore %variable# %more# {CLOSE_LOOP}"
    );
    let variables = each(n, "%variable# = OpVariable %to_local Function");
    Shader { variables, body: each(n, &open) + &each_back(n, &close), ..Shader::default() }.assembly()
}

/// Loops whose test is at their end, so that what they compute can be used after them.
fn return_from_do_loops(n: usize) -> String {
    let open = "OpBranch %header# %header# = OpLabel OpLoopMerge %merge# %next# None OpBranch %body# %body# = OpLabel";
    let close = "OpBranch %next# %next# = OpLabel %sum# = OpIAdd %uint %sum+ %x
        OpBranchConditional %test %header# %merge# %merge# = OpLabel
        %chosen# = OpPhi %uint %x %next# OpStore %local %chosen#";
    let innermost = numbered(n, &format!("{} %sum# = OpIAdd %uint %x %x", early_return()));
    calling(&(each(n, open) + &innermost + &each_back(n, close) + "OpStore %local %sum0"))
}

/// A shader that calls a function with this body, which has the same values at hand as its own.
fn calling(body: &str) -> String {
    let body = body.replace("%local", "%own").replace("%test", "%is_zero").replace("%x", "%argument");
    let functions = format!(
        "%callee = OpFunction %uint None %unary %argument = OpFunctionParameter %uint %start = OpLabel
        %own = OpVariable %to_local Function %zero %is_zero = OpIEqual %bool %argument %zero
        {body} %result = OpLoad %uint %own OpReturnValue %result OpFunctionEnd"
    );
    let body = "%called = OpFunctionCall %uint %callee %x OpStore %local %called".into();
    Shader { body, functions, ..Shader::default() }.assembly()
}

fn early_return() -> String {
    format!("{OPEN_SELECTION} OpReturnValue %x %merge# = OpLabel")
}

fn return_from_loops(n: usize) -> String {
    // The return bypasses each value that is computed after a loop.
    let close = format!("{CLOSE_LOOP} %sum# = OpIAdd %uint %x %x OpStore %local %sum#");
    calling(&(each(n, &format!("{OPEN_LOOP} {STEP}")) + &numbered(n, &early_return()) + &each_back(n, &close)))
}

fn early_returns(n: usize) -> String {
    calling(&each(n, &format!("{STEP} {}", early_return())))
}

fn breaks(n: usize) -> String {
    let body = each(n, &format!("{STEP} {OPEN_SELECTION} OpBranch %merge{n} %merge# = OpLabel"));
    Shader::of_body(numbered(n, OPEN_LOOP) + &body + &numbered(n, CLOSE_LOOP))
}

fn switch(targets: &str, cases: &str) -> String {
    format!("OpSelectionMerge %merge None OpSwitch %x %merge {targets} {cases} %merge = OpLabel")
}

fn switch_with_phi(n: usize) -> String {
    let cases = each(n, "%case# = OpLabel %value# = OpIAdd %uint %x %one OpBranch %merge");
    let phi = format!(" %chosen = OpPhi %uint %x %entry {} OpStore %local %chosen", each(n, "%value# %case#"));
    Shader::of_body(switch(&each(n, "# %case#"), &cases) + &phi)
}

fn falling_switch(n: usize) -> String {
    let cases = each(n, &format!("%case# = OpLabel {STEP} OpBranch %case+")) + &numbered(n, "%case# = OpLabel");
    Shader::of_body(switch(&each(n + 1, "# %case#"), &(cases + "OpBranch %merge")))
}

fn shared_cases(n: usize) -> String {
    let targets: String = (0..n).map(|literal| format!("{literal} %case{} ", literal % (n / 4))).collect();
    Shader::of_body(switch(&targets, &each(n / 4, &format!("%case# = OpLabel {STEP} OpBranch %merge"))))
}

fn with_variables(n: usize, body: String) -> String {
    let variables = each(n, "%variable# = OpVariable %to_local Function %one");
    let body = body + &each(n, "%final# = OpLoad %uint %variable# OpStore %out %final#");
    Shader { variables, body, ..Shader::default() }.assembly()
}

fn variables_in_one_selection(n: usize) -> String {
    with_variables(n, numbered(0, OPEN_SELECTION) + &each(n, "OpStore %variable# %x") + &numbered(0, CLOSE_SELECTION))
}

fn selection_for_each_variable(n: usize) -> String {
    with_variables(n, each(n, &selection("%variable#")))
}

fn phis_in_one_loop(n: usize) -> String {
    let phis = each(n, "%phi# = OpPhi %uint %x %entry %phi+ %next");
    Shader::of_body(format!(
        "OpBranch %header %header = OpLabel {phis} %phi{n} = OpPhi %uint %one %entry %phi0 %next
        OpLoopMerge %merge %next None OpBranchConditional %test %next %merge
        %next = OpLabel OpBranch %header %merge = OpLabel OpStore %local %phi0"
    ))
}

const OPEN_FUNCTION: &str = "%f# = OpFunction %uint None %unary %a# = OpFunctionParameter %uint %start# = OpLabel";
const CLOSE_FUNCTION: &str = "OpReturnValue %r# OpFunctionEnd";

fn many_functions(n: usize) -> String {
    let functions = each(n, &format!("{OPEN_FUNCTION} %r# = OpIMul %uint %a# %a# {CLOSE_FUNCTION}"));
    let body = each(n, "%called# = OpFunctionCall %uint %f# %x OpStore %out %called#");
    Shader { debug: each(n, "OpName %f# \"f#\""), body, functions, ..Shader::default() }.assembly()
}

fn chain_of_calls(n: usize) -> String {
    let link = "%b# = OpFunctionCall %uint %f+ %a# %r# = OpIAdd %uint %a# %b#";
    let functions = each(n, &format!("{OPEN_FUNCTION} {link} {CLOSE_FUNCTION}"))
        + &numbered(n, &format!("{OPEN_FUNCTION} %r# = OpIMul %uint %a# %a# {CLOSE_FUNCTION}"));
    let body = "%called = OpFunctionCall %uint %f0 %x OpStore %local %called".into();
    Shader { body, functions, ..Shader::default() }.assembly()
}

fn many_entry_points(n: usize) -> String {
    let function = "%f# = OpFunction %void None %procedure %start# = OpLabel
        %out# = OpAccessChain %to_word %buffer %zero %one OpStore %out# %one OpReturn OpFunctionEnd";
    Shader {
        entry_points: each(n, "OpEntryPoint GLCompute %f# \"f#\""),
        modes: each(n, "OpExecutionMode %f# LocalSize 1 1 1"),
        body: each(n, STEP),
        functions: each(n, function),
        ..Shader::default()
    }
    .assembly()
}

fn values_of_one_name(n: usize) -> String {
    Shader { debug: each(n, "OpName %new# \"x\""), body: each(n, STEP), ..Shader::default() }.assembly()
}

fn lines_of_many_files(n: usize) -> String {
    let debug = each(n, "%file# = OpString \"#.comp\" OpSource GLSL 450 %file# \"sum = sum * #;\"");
    Shader { debug, body: each(n, &format!("OpLine %file# 1 1 {STEP}")), ..Shader::default() }.assembly()
}

const SUBGROUP_OP: &str = "OpControlBarrier %subgroup %subgroup %zero";

fn flat_loops(n: usize) -> String {
    let test = "%header# = OpLabel OpBranchConditional %test %body# %header+";
    let loops = each(n, &format!("{test} %body# = OpLabel {SUBGROUP_OP} OpBranch %header#"));
    opencl_kernel(&format!("{loops} %header{n} = OpLabel"))
}

/// Each can leave all that are around it.
fn nested_flat_loops(n: usize) -> String {
    let (open, close) = (
        each(n, "%header# = OpLabel OpBranchConditional %test %header+ %end"),
        each_back(n, "OpBranchConditional %test %header# %after# %after# = OpLabel"),
    );
    opencl_kernel(&format!("{open} %header{n} = OpLabel {SUBGROUP_OP} {close} OpBranch %end %end = OpLabel"))
}

/// It has no merge instructions, so a subgroup op makes the interpreter look for the loops.
fn opencl_kernel(blocks: &str) -> String {
    format!(
        "OpCapability Kernel OpCapability Addresses OpMemoryModel Physical32 OpenCL OpEntryPoint Kernel %main \"main\"
        %void = OpTypeVoid %bool = OpTypeBool %uint = OpTypeInt 32 0 %signature = OpTypeFunction %void %uint
        %zero = OpConstant %uint 0 %subgroup = OpConstant %uint 3
        %main = OpFunction %void None %signature %x = OpFunctionParameter %uint
        %entry = OpLabel %test = OpIEqual %bool %x %zero OpBranch %header0
        {blocks} OpReturn OpFunctionEnd"
    )
}
