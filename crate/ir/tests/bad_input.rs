//! Damaged and oversized inputs get an error with a place, and never a panic.

mod common;

use std::fs;

use common::fixtures;
use spvlab_ir::diagnostic::Place;
use spvlab_ir::{Document, limits};

const SOURCE: &str = "
    OpCapability Shader
    OpCapability Linkage
    OpMemoryModel Logical GLSL450
    %float = OpTypeFloat 32
    %pointer = OpTypePointer Private %float
    %variable = OpVariable %pointer Private";

fn words() -> Vec<u32> {
    Document::open(SOURCE.as_bytes()).to_binary().unwrap()
}

fn first_error(input: &[u8]) -> String {
    Document::open(input).verify().first().expect("an error").to_string()
}

fn with_word(at: usize, word: u32) -> Vec<u8> {
    let mut words = words();
    words[at] = word;
    bytemuck::cast_slice(&words).to_vec()
}

#[test]
fn a_zero_byte_does_not_cut_an_attribute_short() {
    let error = first_error(b"spirv.module Logical GLSL450 attributes {spirv.note = #my.note<a\0b>} {\n}");
    assert!(error.contains("an attribute cannot hold a zero byte"), "{error}");
}

#[test]
fn each_fault_in_a_binary_is_named_with_its_word() {
    let whole = with_word(2, 0);
    for (input, error) in [
        (&b""[..], "the file is empty"),
        (b"\x89PNG\r\n\x1a\n", "word 0: this is not SPIR-V: the file starts with the bytes 89 50 4e 47"),
        (b"\xff\xfes\0p\0", "If it is text, such as UTF-16, save it as UTF-8"),
        (b";\0 \0S\0", "If it is text, such as UTF-16, save it as UTF-8"),
        (b"// A note\rspirv.module Logical GLSL450 {\r}\r", "lines end in CR alone"),
        (b"#version 450\nvoid main() {}", "this text is not SPIR-V"),
        (&whole[..12], "word 3: the file ends inside its five-word header"),
        (&whole[..whole.len() - 4], "word 19: the file is cut short: OpVariable has 4 words, but only 3 remain"),
        (&[&whole[..], b"\n"].concat(), "word 23: the file ends inside a word"),
        (&with_word(1, 0x0002_0000), "word 1: the version word is 0x00020000"),
        (&with_word(3, u32::MAX), "word 3: the id bound is 4294967295, and the limit is 4194303"),
        (&with_word(3, 2), "word 15: %2 is not an id"),
        (&with_word(9, 14), "word 9: OpMemoryModel has a word count of zero"),
        (&with_word(17, 77), "word 17: OpTypePointer has 77 for its StorageClass, which is not a known value"),
        (&with_word(12, 3 << 16 | 9999), "word 12: opcode 9999 is not in the SPIR-V grammar"),
        (&with_word(16, 1), "word 15: %1 is defined twice"),
    ] {
        assert!(first_error(input).contains(error), "{} lacks {error}", first_error(input));
    }
}

#[test]
fn a_big_endian_binary_reads_as_its_twin() {
    let swapped: Vec<u8> = words().iter().flat_map(|word| word.to_be_bytes()).collect();
    assert_eq!(Document::open(&swapped).to_binary().unwrap(), words());
}

#[test]
fn an_unknown_enumerant_is_shown_and_kept() {
    let text = Document::open(&with_word(17, 77)).to_text().unwrap();
    assert!(text.contains("!spirv.ptr<f32, 77>"), "{text}");
    assert_eq!(Document::open(text.as_bytes()).to_binary().unwrap()[17], 77);
}

#[test]
fn an_unknown_opcode_is_shown_and_writing_it_is_refused() {
    let text = Document::open(&with_word(19, 4 << 16 | 9999)).to_text().unwrap();
    assert!(text.contains("spirv.mlir.unknown 9999, 2, 3, 6"), "{text}");
    assert!(
        Document::open(text.as_bytes()).to_binary().unwrap_err().message.contains("cannot be told from its literals")
    );
}

#[test]
fn a_faulty_type_at_the_very_start_of_a_text_is_blamed_there() {
    let problems = Document::open(
        b"!thin = !spirv.matrix<1 x vector<2xf32>>\nspirv.GlobalVariable @v : !spirv.ptr<!thin, Private>",
    )
    .verify();
    assert!(matches!(problems[0].place, Place::Text(span) if span.start == 0), "{problems:?}");
}

#[test]
fn an_alias_of_a_file_is_not_taken_for_a_line() {
    let text = r#"#file = "a.frag"
        spirv.func @f() "None" {
          spirv.Nop loc(#file:2:29)
          spirv.Return loc(#file)
        }"#;
    let document = Document::open(text.as_bytes());
    document.verify();
    assert_eq!(document.to_text().unwrap().matches("loc(").count(), 1);
}

#[test]
fn a_constant_typed_by_itself_prints() {
    let assembly = format!("{SOURCE}\n%own = OpConstantNull %own\n%user = OpVariable %pointer Private %own");
    let text = every_output(&Document::open(assembly.as_bytes()));
    assert!(text.contains("@.constant = spirv.Constant null : @.constant"), "{text}");
}

#[test]
fn an_import_that_is_defined_twice_is_read_as_its_first() {
    // Instruction 171 is `vloadn` in the second set, and ends in a literal.
    let assembly = r#"%1 = OpExtInstImport "GLSL.std.450"
        %2 = OpExtInstImport "OpenCL.std"
        %3 = OpTypeFloat 32
        %4 = OpExtInst %3 %2 vloadn %3 %3 4"#;
    let mut words = Document::open(assembly.as_bytes()).words().unwrap().to_vec();
    let (second_import, set) = (12, words.len() - 5);
    (words[second_import], words[set]) = (1, 1);
    let errors = Document::open(bytemuck::cast_slice(&words)).errors;
    assert!(errors[0].message.contains("%1 is defined twice"), "{errors:?}");
    assert!(errors[1].message.contains("uses instruction 171 of set %1, which is not known"), "{errors:?}");
}

#[test]
fn text_nested_past_the_limit_is_refused() {
    let depth = limits::TEXT_NESTING as usize + 1;
    let types =
        format!("!t = {}f32{}\nspirv.module Logical GLSL450 {{}}", "!spirv.rtarray<".repeat(depth), ">".repeat(depth));
    let constants = format!("@c = spirv.Constant {}1{} : i32", "[".repeat(100_000), "]".repeat(100_000));
    [types, constants]
        .iter()
        .for_each(|text| assert!(first_error(text.as_bytes()).contains("nested more than 256 deep")));
}

#[test]
fn aliases_and_splats_that_expand_without_bound_are_refused() {
    let doublings: String = (0..64).map(|n| format!("#a{} = [#a{n}, #a{n}]\n", n + 1)).collect();
    let aliases = format!("#a0 = 1\n{doublings}@c = spirv.Constant #a64 : i32");
    assert!(first_error(aliases.as_bytes()).contains("expand to too much"));
    assert!(
        first_error(b"@c = spirv.Constant dense<1> : !spirv.array<4000000000 x i32>").contains("too many elements")
    );
}

/// Each level doubles what a type or a constant would take to spell out.
#[test]
fn types_and_constants_that_share_their_parts_print_in_line_with_their_number() {
    let mut assembly = format!(
        "{SOURCE}\n%t0 = OpTypeStruct %float\n%one = OpConstant %float 1\n%c0 = OpConstantComposite %t0 %one\n"
    );
    for n in 0..200 {
        assembly +=
            &format!("%t{0} = OpTypeStruct %t{n} %t{n}\n%c{0} = OpConstantComposite %t{0} %c{n} %c{n}\n", n + 1);
    }
    let text = Document::open(assembly.as_bytes()).to_text().unwrap();
    assert!(text.len() < 10 * assembly.len(), "{} bytes", text.len());
    assert_eq!(Document::open(text.as_bytes()).verify(), []);
    assert!(Document::open(assembly.as_bytes()).to_upstream().is_err());
}

#[test]
fn a_text_past_the_limit_is_refused() {
    // Each operand is a word in the binary, and a whole constant in the text.
    let parts = vec!["%tiny"; 63].join(" ");
    let uses = format!("%use = OpExtInst %float %set 1 {}\n", vec!["%all"; 60_000].join(" "));
    let assembly = format!(
        "%set = OpExtInstImport \"NonSemantic.Notes\"\n{SOURCE}
        %double = OpTypeFloat 64\n%tiny = OpConstant %double -1.2345678901234567e-300
        %int = OpTypeInt 32 0\n%count = OpConstant %int 63\n%array = OpTypeArray %double %count
        %all = OpConstantComposite %array {parts}\n{}",
        (0..4).map(|n| uses.replace("%use", &format!("%use{n}"))).collect::<String>()
    );
    let refusal = Document::open(assembly.as_bytes()).to_text().unwrap_err();
    assert_eq!(refusal.message, "as text, this is larger than the limit of 256 MiB");
}

#[test]
fn deep_regions_and_long_chains_of_types_need_no_stack() {
    let open = "spirv.mlir.selection {\nspirv.BranchConditional %c, ^then, ^merge\n^then:\n".repeat(5000);
    let close = "spirv.Branch ^merge\n^merge:\nspirv.mlir.merge\n}\n".repeat(5000);
    let chain: String = (0..20_000).map(|n| format!("!t{} = !spirv.array<1 x !t{n}>\n", n + 1)).collect();
    let text =
        format!("!t0 = f32\n{chain}spirv.func @f(%c: i1, %x: !t20000) \"None\" {{\n{open}{close}spirv.Return\n}}");
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    let printed =
        small_stack.spawn(move || Document::open(text.as_bytes()).to_text().unwrap()).unwrap().join().unwrap();
    assert_eq!(printed.matches("spirv.mlir.selection").count(), 5000);
}

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }
}

fn rounds() -> usize {
    std::env::var("MUTATIONS").map_or(150, |count| count.parse().unwrap())
}

fn every_output(document: &Document) -> String {
    let in_input =
        |place| !matches!(place, Place::Text(span) if span.range().end > document.input.len() || span.start > span.end);
    assert!(document.verify().iter().all(|problem| in_input(problem.place)));
    _ = (document.to_binary(), document.to_upstream(), document.to_assembly());
    document.to_text().unwrap()
}

#[test]
fn a_binary_with_a_changed_word_prints_and_stays_valid_or_invalid_as_text() {
    let mut random = Random(1);
    for file in fixtures("text", "mlir") {
        let words = Document::open(&fs::read(&file).unwrap()).to_binary().unwrap();
        for _ in 0..rounds() {
            let (mut changed, at) = (words.clone(), 5 + random.below(words.len() - 5));
            changed[at] = [random.below(words[3] as usize) as u32, words[at] ^ 1 << random.below(18)][random.below(2)];
            let document = Document::open(bytemuck::cast_slice(&changed));
            let text = every_output(&document);
            let again = Document::open(text.as_bytes());
            every_output(&again);
            if document.verify().is_empty() {
                assert_eq!(again.verify(), [], "word {at} of {}:\n{text}", file.display());
            }
        }
    }
}

#[test]
fn a_text_with_a_piece_cut_or_moved_has_its_errors_inside_it() {
    let mut random = Random(2);
    for file in [fixtures("text", "mlir"), fixtures("mlir", "mlir")].concat() {
        let text = fs::read_to_string(&file).unwrap();
        for _ in 0..rounds() * 2000 / text.len().max(2000) {
            let mut somewhere = |from: usize, span: usize| text.floor_char_boundary(from + random.below(span));
            let (start, source) = (somewhere(0, text.len()), somewhere(0, text.len()));
            let (end, source_end) = (somewhere(start, 12), somewhere(source, 12));
            every_output(&Document::open(
                [&text[..start], &text[source..source_end], &text[end..]].concat().as_bytes(),
            ));
        }
    }
}
