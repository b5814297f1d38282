//! Khronos assembly and hex, in and out.

use spvlab_ir::assembly::{Listing, assemble, disassemble, looks_like_assembly, looks_like_hex, read_hex};
use spvlab_ir::diagnostic::{Diagnostic, Place};
use spvlab_ir::grammar::Version;
use spvlab_ir::{Document, Form};

const SHADER: &str = r#"; SPIR-V
; Version: 1.3
; Generator: 0; 0
; Bound: 13
; Schema: 0
               OpCapability Shader
          %1 = OpExtInstImport "GLSL.std.450"
               OpMemoryModel Logical GLSL450
               OpEntryPoint GLCompute %main "main"
               OpExecutionMode %main LocalSize 1 1 1
               OpSourceExtension "two \"quoted\"
lines; \\"
               OpName %main "main"
       %void = OpTypeVoid
          %4 = OpTypeFunction %void
      %float = OpTypeFloat 32
       %long = OpTypeInt 64 1
    %long_n5 = OpConstant %long -5
%float_0x1_0002p_128 = OpConstant %float 0x1.0002p+128
          %9 = OpSpecConstantOp %long IAdd %long_n5 %long_n5

       %main = OpFunction %void Inline|Pure %4
         %10 = OpLabel
         %11 = OpExtInst %float %1 Sqrt %float_0x1_0002p_128
               OpSelectionMerge %12 None
               OpSwitch %9 %12 -4294967296 %12
         %12 = OpLabel
               OpReturn
               OpFunctionEnd
"#;

fn words(text: &str) -> Vec<u32> {
    let assembled = assemble(text.as_bytes());
    assert_eq!(assembled.errors, []);
    assembled.words
}

/// Each problem as the text that it points at, and its message.
fn described(text: &str, problems: &[Diagnostic]) -> Vec<String> {
    let describe = |problem: &Diagnostic| match problem.place {
        Place::Text(span) => format!("{}: {}", &text[span.range()], problem.message),
        _ => problem.message.clone(),
    };
    problems.iter().map(describe).collect()
}

#[test]
fn text_comes_back_the_same() {
    assert_eq!(disassemble(&words(SHADER)).unwrap(), SHADER);
}

#[test]
fn words_are_those_of_the_specification() {
    let text = "%7 = OpTypeInt 64 1 %c = OpConstant %7 -2 OpName %c \"abcd\"";
    let expected = [0x40015, 7, 64, 1, 0x5002b, 7, 1, !1, !0, 0x40005, 1, 0x6463_6261, 0];
    assert_eq!(words(text), [&[0x0723_0203, 0x10600, 0, 8, 0][..], &expected].concat());
}

#[test]
fn the_way_a_file_is_saved_or_coloured_makes_no_difference() {
    let variants = [
        SHADER.replace('\n', "\r\n"),
        format!("\u{feff}{}", SHADER.trim_end()),
        SHADER.replace("    ", "\t"),
        SHADER.replace("    ", "\u{a0}").replace(" = ", "\u{a0}= "),
        SHADER.replace(" = ", "=").replace("OpLabel\n", "OpLabel "),
        SHADER.replace(" = ", "\n; why\n=\n"),
        SHADER
            .replace("%main", "\x1b[33m%main\x1b[0m")
            .replace("\"main\"", "\"\x1b[32mmain\x1b[0m\"\x1b[0m ; \x1b[1;30m0x4"),
        SHADER.replace("OpCapability Shader", "!0x00020011 !1").replace("LocalSize", "!17"),
        SHADER.replace("OpCapability Shader", "OpUnknown(17, 2) 1"),
    ];
    for text in variants {
        assert!(looks_like_assembly(text.as_bytes()) && !looks_like_hex(text.as_bytes()), "{text}");
        assert_eq!(words(&text), words(SHADER), "{text}");
    }
}

#[test]
fn aliases_mean_the_same() {
    assert_eq!(
        words("OpDecorateStringGOOGLE %1 HlslSemanticGOOGLE \"a\""),
        words("OpDecorateString %1 UserSemantic \"a\"")
    );
}

#[test]
fn all_errors_come_in_one_go_and_none_follows_from_another() {
    let text = "OpCapability Shadr
        %gl = OpExtInstImport \"GLSL.std.450\"
        %f = OpTypeFlaot 32
        %one = OpConstant %f 1.0
        %u = OpTypeInt 8 0
        %u = OpTypeInt 16 0
        %big = OpConstant %u 256
        OpTypeVoid
        %x = OpExtInst %f %gl Sqrtt %one
        OpStore %x
        OpStore %x %x Volatile|Alined 4
        OpReturn %x
        OpName x \"x\"
        OpName %x \"x";
    let expected = [
        "Shadr: `Shadr` is not a known Capability; did you mean `Shader`?",
        "OpTypeFlaot: `OpTypeFlaot` is not an instruction; did you mean `OpTypeFloat`?",
        "%u: %u is defined twice",
        "256: `256` does not fit in an unsigned 8-bit integer",
        "OpTypeVoid: OpTypeVoid has a result, so `%name =` must come before it",
        "Sqrtt: `Sqrtt` is not an instruction of GLSL.std.450; did you mean `Sqrt`?",
        "OpStore %x: OpStore ends before its Object operand",
        "Alined: `Alined` is not a known MemoryAccess; did you mean `Aligned`?",
        "%x: expected the end of OpReturn, which takes no more operands, found `%x`",
        "x: expected an id for the Target operand of OpName, found `x`",
        "\"x: this string has no closing quote",
    ];
    assert_eq!(described(text, &assemble(text.as_bytes()).errors), expected);
}

#[test]
fn an_undefined_id_still_assembles() {
    let text = "%float = OpTypeFloat 32 %v = OpTypeVector %flaot 2";
    let assembled = assemble(text.as_bytes());
    assert_eq!(assembled.errors, []);
    assert_eq!(described(text, &assembled.undefined), ["%flaot: %flaot is never defined; did you mean `%float`?"]);
}

#[test]
fn without_a_header_the_version_is_the_latest_that_the_module_allows() {
    let with_interface = |interface: &str, body: &str| {
        format!(
            "OpEntryPoint GLCompute %main \"main\" {interface} %v = OpVariable %p Private
             %main = OpFunction %void None %fn %l = OpLabel %x = OpLoad %t %v {body}"
        )
    };
    for (text, minor) in [
        ("OpCapability Shader".into(), 6),
        ("OpDecorate %s BufferBlock".into(), 3),
        (with_interface("%v", ""), 6),
        (with_interface("", ""), 3),
        (with_interface("", "%y = OpCopyLogical %t %x"), 6),
        (with_interface("%v", "OpBranchConditional %x %l %l"), 5),
    ] {
        assert_eq!(Version(words(&text)[1]), Version::new(1, minor), "{text}");
    }
}

#[test]
fn what_has_no_spelling_survives_as_raw_words() {
    let original = words(
        "; Bound: 99
         OpCapability !9999 OpName %1 !0x00ff00ff OpName %2 !0x0000fffe %1 = OpTypeInt 8 0 %2 = OpConstant %1 !0x100
         OpUnknown(9999, 3) 1 98",
    );
    assert_eq!(words(&disassemble(&original).unwrap()), original);
}

#[test]
fn a_listing_places_each_instruction_and_stops_where_the_binary_is_cut() {
    let whole = words("OpCapability Shader OpMemoryModel Logical GLSL450");
    let listing = Listing::of(&whole[..whole.len() - 1]).unwrap();
    let lines: Vec<_> = listing.lines.iter().map(|line| (line.offset, &listing.text[line.span.range()])).collect();
    assert_eq!(lines, [(5, "OpCapability Shader")]);
    assert_eq!(listing.error.unwrap().place, Place::Word(7));
}

#[test]
fn no_prefix_of_a_text_panics() {
    for end in 0..SHADER.len() {
        let assembled = assemble(&SHADER.as_bytes()[..end]);
        assert!(disassemble(&assembled.words).is_ok(), "{}", &SHADER[..end]);
    }
}

#[test]
fn hex_opens_however_it_is_written() {
    let module = words(SHADER);
    let each_word = |spell: fn(&u32) -> String| module.iter().map(spell).collect::<String>();
    let each_byte =
        |spell: fn(u8) -> String| module.iter().flat_map(|word| word.to_le_bytes()).map(spell).collect::<String>();
    let list = each_word(|word| format!("{word:#010x},"));
    for text in [
        format!("\t// 1116.6.0\r\n\t{list}"),
        format!("\u{feff}// 11\n #pragma once\nconst uint32_t shader[{}] = {{\n{list} /* end */\n}};\n", module.len()),
        format!("{{{list}}}"),
        format!("const SHADER: &[u32] = &[{}];", each_word(|word| format!("{word}u32, "))),
        each_word(|word| format!("{word:08X}\n")),
        format!(
            "unsigned char a_spv[] = {{ {} }};\nunsigned int a_spv_len = 4;",
            each_byte(|byte| format!("{byte:#04x}, "))
        ),
        format!("[{}]", each_byte(|byte| format!("{byte},"))),
        each_byte(|byte| format!("{byte:02x} ")),
        each_byte(|byte| format!("{byte:02x}")),
    ] {
        assert!(looks_like_hex(text.as_bytes()) && !looks_like_assembly(text.as_bytes()), "{text}");
        let hex = read_hex(text.as_bytes());
        assert_eq!((hex.errors, &hex.words, hex.spans.len()), (vec![], &module, module.len()), "{text}");
    }
}

#[test]
fn faults_in_hex_have_their_place() {
    for (text, expected) in [
        ("0x07230203, 0x1000g", "0x1000g: expected a 32-bit word, found `0x1000g`"),
        ("03 02 23 07 00 01", "00 01: the list has 6 bytes, so its last word is cut short"),
        (
            "a = {0x07230203}; b = {0x7230203};",
            "0x7230203: a second module starts here; keep only the array that you want to open",
        ),
    ] {
        assert_eq!(described(text, &read_hex(text.as_bytes()).errors), [expected]);
    }
}

#[test]
fn ir_text_is_neither_form() {
    let text = b"// OpLoad; 0x07230203\nspirv.module Logical GLSL450 { spirv.func @f() { %0 = [0x07230203] } }";
    assert!(!looks_like_assembly(text) && !looks_like_hex(text));
    assert!(!looks_like_assembly(b"!t = !spirv.array<2 x f32>") && !looks_like_assembly(b"%0 = spirv.Constant 1"));
}

#[test]
fn a_document_points_into_the_assembly_and_uses_its_names() {
    let text =
        SHADER.replace("Sqrt %float_0x1_0002p_128", "Sqrt %long_n5").replace("Shader", "Shader OpCapability Int64");
    let problems = described(&text, &Document::open(text.as_bytes()).verify());
    assert!(
        problems.iter().any(|problem| problem.starts_with("%long_n5: ") && problem.contains("%long")),
        "{problems:?}"
    );
}

#[test]
fn a_document_with_an_undefined_id_is_invalid_but_can_be_written() {
    let text = SHADER.replace("%void Inline", "%viod Inline");
    let document = Document::open(text.as_bytes());
    assert_eq!(described(&text, &document.verify()), ["%viod: %viod is never defined; did you mean `%void`?"]);
    assert!(document.errors.is_empty() && document.to_binary().is_ok());
}

#[test]
fn a_header_that_mentions_spirv_is_still_hex() {
    assert_eq!(Form::of(b"#include \"spirv.h\"\nuint32_t code[] = {0x07230203};"), Form::Hex);
}

#[test]
fn a_type_alias_that_holds_the_magic_number_is_still_ir() {
    assert_eq!(Form::of(b"!Far = !spirv.struct<(i32 [119734787])>"), Form::Ir);
}
