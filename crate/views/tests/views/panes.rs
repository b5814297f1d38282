use spvlab_ir::Document;
use spvlab_views::binary::Binary;
use spvlab_views::{graph, interface, source};

use crate::{SHADER, line_of, shader_text, with_subject};

fn module(aliases: &str, body: &str) -> String {
    format!("{aliases}\nspirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {{\n{body}\n}}\n")
}

#[test]
fn rows_and_lines_lead_to_each_other_in_the_file_and_in_the_download() {
    let text = shader_text();
    for input in [SHADER, text.as_bytes()] {
        let binary = Binary::of(&Document::open(input)).unwrap();
        for (piece, instruction) in [
            ("spirv.FSub", "OpFSub"),
            ("!Ripples =", "OpTypeStruct"),
            ("spirv.func", "OpFunction "),
            ("@ripples bind", "OpVariable"),
            ("^body:", "OpLabel"),
            ("%c24.5_f32 =", "OpConstant %float 24.5"),
            ("%1 = spirv.AccessChain", "OpAccessChain"),
        ] {
            let line = line_of(&text, piece);
            let at = binary.row_of_lines(line, line).unwrap();
            let row = binary.rows(at..at + 1).remove(0);
            assert!(row.assembly.contains(instruction) && row.line == line, "{piece}: {row:?}");
        }
    }
}

#[test]
fn a_file_keeps_its_ids_and_each_word_is_explained() {
    let binary = Binary::of(&Document::open(SHADER)).unwrap();
    let rows = binary.rows(0..usize::MAX);
    assert!(rows[2].assembly.starts_with("; Generator: glslang"));
    assert!(rows[binary.row_of_id(4).unwrap()].assembly.starts_with("%main = OpFunction"));
    assert_eq!(binary.row_of_id(1000), None);

    let fields = |start: &str| -> Vec<_> {
        rows.iter().find(|row| row.assembly.contains(start)).unwrap().words.iter().map(|it| it.field).collect()
    };
    assert_eq!(fields(" Distance")[3..], ["Set", "Instruction", "p0", "p1"]);
    assert_eq!(fields("OpEntryPoint")[2..], ["Entry Point", "Name", "Name", "Interface", "Interface"]);
}

#[test]
fn a_graph_has_regions_labels_and_back_edges() {
    let text = shader_text();
    let graph = with_subject(&text, |subject| graph::graph(subject, 0)).unwrap();
    let label = |block: usize| graph.blocks[block].label.as_str();
    let back: Vec<_> = graph.edges.iter().filter(|it| it.is_back).map(|it| (label(it.from), label(it.to))).collect();
    assert_eq!(back, [("^continue", "^header")]);
    assert!(graph.edges.iter().any(|it| it.label == "true" && label(it.to) == "^body"));
    assert_eq!(graph.regions.iter().map(|it| it.kind).collect::<Vec<_>>(), ["loop", "selection"]);
    let body = graph.blocks.iter().find(|it| it.label == "^body").unwrap();
    assert_eq!((body.region, body.first_line), (Some(0), line_of(&text, "^body:")));
    assert_eq!(body.code[..3], ["%8 = Load %radius", "%9 = FMul %8, %c24.5_f32", "// 7 more"]);
}

#[test]
fn source_lines_follow_line_directives_and_absent_files_get_rows() {
    let body = r#"spirv.func @main() "None" {
        %a = spirv.Variable : !spirv.ptr<f32, Function> loc("a.frag":2:0)
        %b = spirv.Variable : !spirv.ptr<f32, Function> loc("a.frag":2:0)
        spirv.Return loc("b.h":40:0)
      }
      spirv.Source <GLSL>, 450, "a.frag", "// note\0D\n// note\n#line 1\nfirst\n"
      spirv.SourceContinued "second\n""#;
    let text = module("", body);
    let found = with_subject(&text, source::sources);
    let runs: Vec<_> =
        found.runs.iter().map(|run| (run.first_line, run.last_line, run.file, run.row, run.ops)).collect();
    assert_eq!(runs, [(4, 5, 0, 5, 2), (6, 6, 1, 1, 1)]);
    assert_eq!(found.files[0].text, "// note\n// note\n#line 1\nfirst\nsecond");
    assert_eq!((found.files[1].is_embedded, &found.files[1].numbers[..]), (false, &[40][..]));
}

#[test]
fn lines_count_the_rows_of_a_text_that_dxc_preprocessed() {
    let body = r##"spirv.func @main() "None" { spirv.Return loc("a.hlsl":2:1) }
      spirv.Source <HLSL>, 600, "a.hlsl", "#line 1 \"a.hlsl\"\nreturn;\n}\n""##;
    assert_eq!(with_subject(&module("", body), source::sources).runs[0].row, 2);
}

#[test]
fn a_byte_map_shows_padding_and_sizes_add_up() {
    let block = "!B = !spirv.struct<B, (
        a: f32 [0],
        v: vector<3xf32> [16],
        many: !spirv.array<100 x f32, stride=16> [32]
      ), Block>";
    let body = "spirv.GlobalVariable @b bind(1, 2) : !spirv.ptr<!B, Uniform>
      spirv.GlobalVariable @other bind(1, 3) : !spirv.ptr<!B, Uniform>
      spirv.func @main() \"None\" { spirv.Return }
      spirv.EntryPoint \"Vertex\" @main";
    let text = module(block, body);
    let found = with_subject(&text, |subject| interface::interface(subject, 0));
    let item = &found.groups[0].items[0];
    assert_eq!((&*item.slot, &*item.name, &*item.ty), ("set 1, binding 2", "@b", "!B"));
    assert_eq!((item.map, found.groups[0].items[1].map, found.maps.len()), (Some(0), Some(0), 1));
    let bytes = &found.maps[0];
    assert_eq!((bytes.size, bytes.padding), (1632, 1632 - 416));
    let cells: Vec<_> = bytes.rows.iter().flat_map(|row| &row.cells).map(|it| (&*it.path, it.width)).collect();
    assert_eq!(cells, [("a", 4), ("", 12), ("v", 12), ("", 4), ("many[0]", 4), ("", 12), ("many[1…99]", 16)]);
    assert_eq!(bytes.rows[1].cells[0].line, 3);

    let size = with_subject(&text, interface::size).unwrap();
    assert_eq!(size.bytes as usize, 4 * Document::open(text.as_bytes()).to_binary().unwrap().len());
    assert_eq!(size.parts.iter().map(|part| part.bytes).sum::<u32>(), size.bytes);
    assert_eq!((&*size.functions[0].name, size.functions[0].bytes), ("@main", 36));
}
