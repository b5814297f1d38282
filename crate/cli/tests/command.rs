//! The verbs, their streams and their exit statuses.

use std::io::Write;
use std::process::{Command, Output, Stdio};

const VALID: &str = r#"spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @negate(%x: f32) -> f32 "None" {
    %0 = spirv.FNegate %x : f32
    spirv.ReturnValue %0 : f32
  }
}
"#;

fn spvlab(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spvlab"));
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that is refused ends without reading.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn text_goes_through_a_binary_and_assembly_and_comes_back() {
    let binary = spvlab(&["serialize", "-", "-o", "-"], VALID).stdout;
    let assembly = spvlab(&["deserialize", "--assembly", "-"], &binary).stdout;
    assert!(text(&assembly).contains("OpFNegate"));
    for form in [binary, assembly] {
        assert_eq!(text(&spvlab(&["deserialize", "-"], form).stdout), VALID);
    }
}

#[test]
fn an_invalid_module_is_written_only_on_request() {
    let invalid = VALID.replace("FNegate", "SNegate");
    let refused = spvlab(&["serialize", "-", "-o", "-"], &invalid);
    assert_eq!((refused.status.code(), refused.stdout.len()), (Some(1), 0));
    assert!(text(&refused.stderr).contains("-:3:") && text(&refused.stderr).contains("3 |     %0 = spirv.SNegate"));

    let binary = spvlab(&["serialize", "--no-verify", "-", "-o", "-"], &invalid).stdout;
    assert!(text(&spvlab(&["verify", "-"], &binary).stderr).contains("word "));
    assert_eq!(text(&spvlab(&["deserialize", "-"], &binary).stdout), invalid);
}

#[test]
fn a_binary_that_is_cut_short_is_printed_as_far_as_it_goes() {
    let binary = spvlab(&["serialize", "-", "-o", "-"], VALID).stdout;
    let output = spvlab(&["deserialize", "-"], &binary[..binary.len() - 8]);
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stdout).contains("spirv.FNegate") && text(&output.stderr).contains("cut short"));
}

#[test]
fn members_that_overlap_are_a_warning_and_not_an_error() {
    let buffer = "spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(f32 [0], f32 [0])>, Uniform>\n  spirv.func";
    let output = spvlab(&["verify", "-"], VALID.replace("spirv.func", buffer));
    assert_eq!(output.status.code(), Some(0));
    assert!(text(&output.stderr).starts_with("warning: "), "{}", text(&output.stderr));
}

#[test]
fn a_func_of_spirv_ops_is_read_as_it_is_and_one_of_other_ops_is_lowered() {
    for op in ["spirv.FNegate", "arith.negf"] {
        let function = format!("func.func @f(%x: f32) -> f32 {{\n  %0 = {op} %x : f32\n  return %0 : f32\n}}");
        assert!(text(&spvlab(&["deserialize", "-"], function).stdout).contains("= spirv.FNegate %x : f32"), "{op}");
    }
}

#[test]
fn the_exit_status_tells_bad_input_from_wrong_usage() {
    let status = |arguments: &[&str]| spvlab(arguments, VALID).status.code();
    assert_eq!(status(&["verify", "-"]), Some(0));
    assert_eq!(status(&["verify", "-", "no-such-file.spv"]), Some(1));
    assert_eq!(status(&["serialize", "-"]), Some(2));
    assert_eq!(status(&["deserialize", "--upstream", "--assembly", "-"]), Some(2));
}

#[test]
fn verify_judges_only_the_chosen_module() {
    let both = format!("{VALID}// -----\n{}", VALID.replace("FNegate", "SNegate"));
    let statuses = ["1", "2"].map(|number| spvlab(&["verify", "--module", number, "-"], &both).status.code());
    assert_eq!(statuses, [Some(0), Some(1)]);
}

#[test]
fn passes_run_in_the_order_given_and_may_repeat() {
    let source = "func.func @f(%x: i32) -> i32 {
        %a = arith.muli %x, %x : i32
        %b = arith.muli %x, %x : i32
        %zero = arith.subi %a, %b : i32
        return %zero : i32
    }";
    let subtracts = |passes: &[&str]| {
        let output = spvlab(&[&["opt", "-", "--convert-to-spirv"], passes].concat(), source);
        assert!(output.status.success(), "{}", text(&output.stderr));
        text(&output.stdout).contains("spirv.ISub")
    };
    assert!(subtracts(&["--canonicalize", "--cse"]));
    assert!(!subtracts(&["--canonicalize", "--cse", "--canonicalize"]));
    assert_eq!(spvlab(&["opt", "--no-such-pass", "-"], source).status.code(), Some(2));
}
