//! Modules that are large enough to be shared with a second thread, or printed in pieces, give what others would.

use spvlab_ir::diagnostic::Place;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::{Document, text};

const ADDS: usize = 100_000;

/// Each function starts with what `start` gives for its number, and goes on with additions, ten to a block.
fn module(functions: usize, start: impl Fn(usize) -> String) -> String {
    let function = |number| {
        let add = |at: usize| {
            let next_block = if at % 10 == 9 { format!("spirv.Branch ^b{at}\n^b{at}:\n") } else { String::new() };
            format!("%{} = spirv.IAdd %{at}, %0 : i32\n{next_block}", at + 1)
        };
        let adds: String = (0..ADDS / functions).map(add).collect();
        format!("spirv.func @f{number}(%0: i32, %x: f32) \"None\" {{\n{}\n{adds}spirv.Return\n}}\n", start(number))
    };
    let body: String = (0..functions).map(function).collect();
    format!("spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {{\n{body}}}\n")
}

#[test]
fn aliases_are_numbered_in_order_of_first_mention_through_all_functions() {
    let variable =
        |ty: &str, file: &str| format!("%v = spirv.Variable : !spirv.ptr<{ty}, Function> loc(\"{file}\":1:1)");
    let structure = |size: usize| format!("!spirv.struct<(!spirv.array<{} x f32>)>", size + 1);
    let starts: [&dyn Fn(usize) -> String; 4] = [
        &|_| variable(&structure(0), "same.glsl"),
        &|number| variable(&structure(number), "same.glsl"),
        &|number| variable(&structure(number.abs_diff(5)), "same.glsl"),
        &|number| variable("f32", &format!("{number}/same.glsl")),
    ];
    for (start, functions) in starts.into_iter().flat_map(|start| [(start, 1), (start, 2), (start, 11)]) {
        let source = module(functions, start);
        let document = Document::open(source.as_bytes());
        assert_eq!(document.errors, []);
        // Only one thread can keep places.
        let expected = text::print(&document.module).unwrap().text;
        assert!(document.to_text().unwrap() == expected, "{}", start(1));
        assert!(document.with_text(|pieces| pieces.concat()).unwrap() == expected.as_bytes(), "{}", start(1));
    }
}

#[test]
fn long_runs_of_aliases_addresses_and_constants_stand_above_the_code_with_their_places() {
    let each = |count: usize, line: &str| (1..=count).map(|n| line.replace('#', &n.to_string())).collect::<String>();
    let (ty, all) = ("!spirv.struct<(!spirv.array<# x f32>)>", 9000);
    let variables = each(all, &format!("spirv.GlobalVariable @v# : !spirv.ptr<{ty}, Private>\n"));
    let uses = format!(
        "%p# = spirv.mlir.addressof @v# : !spirv.ptr<{ty}, Private>\n spirv.Load \"Private\" %p# : {ty}\n\
         %c# = spirv.Constant # : i32\n spirv.Not %c# : i32\n"
    );
    let function = |count| format!("spirv.func @f{count}() \"None\" {{\n{}spirv.Return }}\n", each(count, &uses));
    let source = [variables, function(3), function(1500), function(all), function(2)].concat();
    let document = Document::open(source.as_bytes());
    let text::Printed { text, places } = text::print(&document.module).unwrap();
    assert!(document.with_text(|pieces| pieces.len() > 8 && pieces.concat() == text.as_bytes()).unwrap());

    let again = Document::open(text.as_bytes());
    assert_eq!(again.errors, []);
    assert!(again.to_text().unwrap() == text && places.is_sorted_by_key(|place| place.1));
    for (op, place) in places {
        let line = text[place as usize..].lines().next().unwrap();
        let words: &[&str] = match document.module.opcode(op) {
            Opcode::TypeStruct => &["= !spirv.struct<"],
            Opcode::Variable => &["spirv.GlobalVariable", "= spirv.mlir.addressof"],
            Opcode::Constant => &["= spirv.Constant"],
            Opcode::Not => &["= spirv.Not"],
            _ => continue,
        };
        let starts_line = text[..place as usize].trim_end_matches(' ').bytes().last().is_none_or(|it| it == b'\n');
        assert!(starts_line && words.iter().any(|word| line.contains(word)), "{line}");
    }
}

#[test]
fn a_fault_is_found_once_wherever_it_stands() {
    let faults = [
        ("%bad = spirv.IAdd %x, %x : f32", "integer"),
        ("%bad = spirv.FConvert %x : f32 to f64", "Float64"),
        ("%bad = spirv.GroupNonUniformElect <Subgroup> : i1", "GroupNonUniform"),
    ];
    for (functions, tenth) in [(1, 0), (1, 4), (1, 8), (1, 9), (20, 1), (20, 5), (20, 6)] {
        let mut source = module(functions, |_| String::new());
        let (fault, cause) = faults[tenth % faults.len()];
        let middle = source.len() * tenth / 10;
        let at = middle + source[middle..].find("spirv.Branch").unwrap();
        source.insert_str(at, &format!("{fault}\n"));
        let mut problems = Document::open(source.as_bytes()).verify();
        problems.retain(|problem| problem.message.contains(cause));
        let [problem] = &problems[..] else { panic!("{fault}: {problems:?}") };
        assert!(matches!(problem.place, Place::Text(span) if (at..at + fault.len()).contains(&span.range().start)));
    }
}
