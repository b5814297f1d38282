//! Each `tests/text/NAME.spvasm` prints as the `NAME.mlir` beside it, and that text makes the same module again.
//! `UPDATE_SNAPSHOTS=1` rewrites the `.mlir` files, so that a change to the printer is reviewed as a diff.

mod common;

use std::fs;
use std::path::Path;

use common::fixtures;
use spvlab_ir::Document;
use spvlab_ir::grammar::{Class, ImportedSet, Kind, Opcode, Operand, Quantifier, Walker};
use spvlab_ir::ir::{Id, Module, Operands, Section};
use spvlab_ir::text::{self, Mnemonic};

fn assert_snapshot(path: &Path, text: &str) {
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(path, text).unwrap();
    }
    let expected = fs::read_to_string(path).unwrap();
    let difference = expected.lines().zip(text.lines()).find(|(expected, found)| expected != found);
    assert!(expected == text, "{} differs first at {difference:#?}", path.display());
}

fn binary_of(text: &str) -> Vec<u8> {
    let document = Document::open(text.as_bytes());
    assert_eq!(document.errors, []);
    bytemuck::cast_slice(&document.to_binary().unwrap()).to_vec()
}

/// Every op that has a place of its own, with its operands unfolded two levels deep in place of their ids.
fn contents(module: &Module) -> Vec<String> {
    fn unfold(module: &Module, id: Id, depth: usize) -> String {
        let inner = |id| if depth == 0 { format!("{:?}", module.opcode(id)) } else { unfold(module, id, depth - 1) };
        let operands =
            |id| module.operands(id).map(|(kind, word)| if kind.is_id() { inner(Id(word)) } else { word.to_string() });
        let mut operands_shown: Vec<String> = operands(id).collect();
        if module.opcode(id) == Opcode::Phi {
            operands_shown.sort();
        }
        let is_told = |&it: &Id| module.opcode(it) != Opcode::Name || module.words(it)[1] != 0;
        let mut annotations: Vec<String> = module
            .annotations(id)
            .filter(is_told)
            .map(|it| operands(it).skip(1).collect::<Vec<_>>().join(" "))
            .collect();
        annotations.sort();
        let ty = module.type_of(id).some().map(inner).unwrap_or_default();
        format!("{:?}({}) {{{}}} {ty}", module.opcode(id), operands_shown.join(" "), annotations.join(", "))
    }
    let has_place = |&id: &Id| !module.opcode(id).is_internable() && module.opcode(id) != Opcode::TypeForwardPointer;
    let mut ops: Vec<String> = module.all_ops().filter(has_place).map(|id| unfold(module, id, 2)).collect();
    ops.sort();
    ops
}

/// An instruction with operands of the kinds that the grammar asks for, whether or not they make sense. `round` says
/// which enumerants and ids it gets, and how many of the operands that may be left out.
fn any_operands(mnemonic: &Mnemonic, module: &mut Module, ids: &[Id], round: usize) -> Operands {
    let (mut operands, mut walker, mut extra) = (Operands::new(), Walker::default(), round % 4);
    walker.start(mnemonic.instruction.operands());
    if let Some(set) = mnemonic.set {
        operands.id(module.import(set.import().as_bytes()));
        operands.push(Kind::LiteralExtInstInteger, mnemonic.instruction.number.into());
        walker.extended_instruction(ImportedSet::named(set.import().as_bytes()), mnemonic.instruction.number.into());
    }
    while let Some(Operand { kind, quantifier, .. }) = walker.expect() {
        match extra.checked_sub(usize::from(quantifier != Quantifier::One)) {
            Some(left) => extra = left,
            None => break,
        }
        match kind {
            Kind::LiteralString => operands.string(b"two\nlines"),
            Kind::LiteralSpecConstantOpInteger => {
                walker.wrapped_opcode(Opcode::VectorShuffle.0.into());
                operands.push(kind, Opcode::VectorShuffle.0.into())
            }
            _ if kind.is_id() => operands.push(kind, ids[(round + operands.len() * (round % 2)) % ids.len()].0),
            _ if kind.is_enum() => {
                let value = kind.enumerants()[round % kind.enumerants().len()].value;
                walker.enumerants(kind, value);
                operands.push(kind, value)
            }
            _ => operands.push(kind, 3),
        };
    }
    operands
}

#[test]
fn every_instruction_of_the_grammar_survives_the_text() {
    let start = r#"
        spirv.SpecConstant @spec = 2 : i32
        spirv.GlobalVariable @global : !spirv.ptr<vector<4xf32>, Private>
        @named = spirv.Constant 7 : si32
        spirv.func @f(%value: vector<4xf32>, %pointer: !spirv.ptr<vector<4xf32>, Function>) "None" { spirv.Return }"#;
    let start = Document::open(start.as_bytes()).module;
    let needs_its_place =
        ["Function", "Label", "Line", "NoLine", "Branch", "Switch", "Phi", "Merge", "Group", "Graph", "Forward"];
    for mnemonic in text::mnemonics() {
        let (opcode, name) = (mnemonic.opcode, mnemonic.instruction.name());
        let is_structural = matches!(
            opcode.info().class,
            Class::ControlFlow
                | Class::Function
                | Class::Annotation
                | Class::Debug
                | Class::Graph
                | Class::TypeDeclaration
        );
        if is_structural && needs_its_place.iter().any(|part| name.contains(part))
            || opcode.is_ext_inst() && mnemonic.set.is_none()
        {
            continue;
        }
        let mut module = start.clone();
        let (vector, target) = (module.type_of(module.functions[0].parameters[0]), module.functions[0].id);
        let is_global = Section::of(opcode).is_some();
        let mut ids = vec![
            module.u32_constant(2),
            module.declarations[1],
            *module.declarations.iter().find(|&&id| module.opcode(id).is_variable()).unwrap(),
        ];
        ids.extend(if is_global { vec![vector] } else { module.functions[0].parameters.clone() });
        let kinds = mnemonic.instruction.operands().iter().map(|operand| operand.kind.enumerants().len());
        for round in 0..kinds.max().unwrap_or(0).max(6) {
            let mut operands = any_operands(mnemonic, &mut module, &ids, round);
            let ty =
                if matches!(opcode, Opcode::Constant | Opcode::SpecConstant) { module.type_of(ids[0]) } else { vector };
            if opcode.is_annotation() {
                operands.words_mut()[0] = if round % 2 == 0 { target.0 } else { ids[2].0 };
                module.annotate(opcode, &operands);
                continue;
            }
            let id = module.add(opcode, if opcode.info().has_type { ty } else { Id::NONE }, &operands);
            match () {
                _ if opcode.is_type() => {
                    module.declarations.push(id);
                    let undefined = module.intern(Opcode::Undef, id, &Operands::new());
                    let copy = module.add(Opcode::CopyObject, id, &Operands::of_ids([undefined]));
                    module.functions[0].blocks[0].ops.push(copy);
                }
                _ if is_global => module.section_for(opcode).push(id),
                _ => module.functions[0].blocks[0].ops.insert(0, id),
            }
        }
        let binary = spvlab_ir::binary::write(&module).unwrap();
        let original = Document::open(bytemuck::cast_slice(&binary));
        let text = original.to_text().unwrap();
        let parsed = Document::open(text.as_bytes());
        assert_eq!((original.errors.first(), parsed.errors.first()), (None, None), "{text}");
        let (found, expected) = (contents(&parsed.module), contents(&original.module));
        assert_eq!(found.iter().zip(&expected).find(|pair| pair.0 != pair.1), None, "{text}");
        assert_eq!(found.len(), expected.len(), "{text}");
    }
}

#[test]
fn tensors_of_unknown_shape_print_as_they_were_written() {
    let types = "(%a: !spirv.arm.tensor<?x?xf32>, %b: !spirv.arm.tensor<*xi8>)";
    assert!(Document::open(format!("spirv.func @f{types} \"None\"").as_bytes()).to_text().unwrap().contains(types));
}

#[test]
fn each_module_prints_as_its_snapshot() {
    for source in fixtures("text", "spvasm") {
        assert_snapshot(
            &source.with_extension("mlir"),
            &Document::open(&fs::read(&source).unwrap()).to_text().unwrap(),
        );
    }
}

#[test]
fn the_text_makes_a_valid_module_with_the_same_ops_that_prints_the_same_again() {
    for source in fixtures("text", "spvasm") {
        let assembly = fs::read(&source).unwrap();
        let original = Document::open(&assembly);
        let binary = binary_of(&original.to_text().unwrap());
        let again = Document::open(&binary);
        assert_eq!(again.verify(), [], "{}", source.display());
        assert_eq!(contents(&again.module), contents(&original.module), "{}", source.display());
        assert_eq!(again.to_text().unwrap(), original.to_text().unwrap(), "{}", source.display());
    }
}

#[test]
fn text_as_people_save_it_makes_the_same_binary() {
    for file in fixtures("text", "mlir") {
        let text = fs::read_to_string(file).unwrap();
        let saved = [
            text.replace('\n', "\r\n"),
            format!("\u{feff}{text}"),
            text.replace("\n  ", "\n\t"),
            text.trim_end().into(),
        ];
        saved.iter().for_each(|variant| assert_eq!(binary_of(variant), binary_of(&text)));
    }
}

#[test]
fn texts_of_the_first_format_still_open_whole() {
    for file in fixtures("format-1", "mlir") {
        let (text, assembly) = (fs::read(&file).unwrap(), fs::read(file.with_extension("spvasm")).unwrap());
        let document = Document::open(&text);
        assert_eq!(document.errors, []);
        assert_eq!(contents(&document.module), contents(&Document::open(&assembly).module), "{}", file.display());
    }
}

fn mlir_fixture(name: &str) -> (std::path::PathBuf, String) {
    let path = fixtures("mlir", "mlir")[0].with_file_name(name);
    (path.clone(), fs::read_to_string(path).unwrap_or_default())
}

/// `every-op.mlir` and its generic twin are what `mlir-opt` 22 prints for a module with each op of the dialect.
#[test]
fn every_op_of_mlir_reads_the_same_in_custom_and_generic_form() {
    let (snapshot, _) = mlir_fixture("every-op.ours.mlir");
    for name in ["every-op.mlir", "every-op.generic.mlir"] {
        let text = Document::open(&binary_of(&mlir_fixture(name).1)).to_text().unwrap();
        assert_snapshot(&snapshot, &text);
        assert_eq!(Document::open(&binary_of(&text)).to_text().unwrap(), text);
    }
}

/// `mlir-opt` 22 reads this snapshot.
#[test]
fn every_op_of_mlir_is_printed_for_it() {
    let (path, text) = mlir_fixture("every-op.mlir");
    let upstream = Document::open(text.as_bytes()).to_upstream().unwrap();
    assert_snapshot(&path.with_extension("upstream.mlir"), &upstream);
}

#[test]
fn what_mlir_cannot_express_is_refused_by_name() {
    for (fixture, refusal) in [
        ("loops-that-mlir-lacks", "OpBranchConditional with a branch into or out of a selection or a loop"),
        ("loop-exit-from-inside-switch", "OpBranch with a branch into or out of a selection or a loop"),
        ("types-and-constants", "OpCapability with the Capability Float8EXT"),
    ] {
        let assembly = fs::read(fixtures("text", "spvasm")[0].with_file_name(format!("{fixture}.spvasm"))).unwrap();
        let error = Document::open(&assembly).to_upstream().unwrap_err();
        assert_eq!(error.message, format!("MLIR 22 cannot express {refusal}"));
    }
}

#[test]
fn mlir_locations_become_lines() {
    let text = r#"
        module { spirv.module Logical GLSL450 {
          spirv.func @f(%x: f32 loc("a.glsl":1:1)) "None" {
            %0 = spirv.FNegate %x : f32 loc(#late)
            %1 = spirv.FNegate %x : f32 loc(fused[unknown, "name"("b.glsl":5:6 to :9)])
            spirv.Return loc(callsite(#late at "c.glsl":7:8))
          } loc(unknown)
        } loc(#late) } loc(#late)
        #late = loc("a.glsl":3:4)"#;
    let printed = Document::open(&binary_of(text)).to_text().unwrap();
    let locations: Vec<&str> = printed.lines().filter_map(|line| Some(line.split_once(" loc")?.1)).collect();
    assert_eq!(locations, ["(#a_glsl:3:4)", "(#b_glsl:5:6)", "(#a_glsl:3:4)"]);
}

#[test]
fn a_file_of_several_modules_prints_each_and_writes_the_one_chosen() {
    let module =
        |name: &str| format!("spirv.module Logical GLSL450 {{ spirv.func @{name}() \"None\" {{ spirv.Return }} }}\n");
    let text = format!("// RUN: a test\n{}\n// -----\n\nmodule {{\n{}{}}}\n", module("a"), module("b"), module("c"));
    let open = || Document::open(text.as_bytes());
    assert_eq!(open().to_text().unwrap().matches("spirv.module").count(), 3);
    assert!(open().to_binary().unwrap_err().message.contains("this file has 3"));
    assert!(open().select(3).unwrap().to_text().unwrap().contains("@c()"));
    assert!(open().select(4).is_err());
}

#[test]
fn what_lowering_in_mlir_leaves_beside_the_module_is_passed_over() {
    let text = "module {\nfunc.func @host() {\n%0 = arith.constant 1 : index\n}\nspirv.module Logical GLSL450 {\n\
                spirv.func @kernel() \"None\" { spirv.Return }\n}\ngpu.module @source {\ngpu.func @kernel() {\n}\n}\n}";
    let printed = Document::open(&binary_of(text)).to_text().unwrap();
    assert!(printed.contains("@kernel") && !printed.contains("@host"), "{printed}");
}

#[test]
fn a_branch_that_passes_two_values_to_one_block_gets_a_block_for_the_second() {
    let text = r#"spirv.func @pick(%c: i1, %a: i32, %b: i32) -> i32 "None" {
          spirv.BranchConditional %c, ^end(%a : i32), ^end(%b : i32)
        ^end(%r: i32):
          spirv.ReturnValue %r : i32
        }"#;
    let printed = Document::open(&binary_of(text)).to_text().unwrap();
    assert!(
        printed.contains("%c, ^bb1(%a : i32), ^bb2\n") && printed.contains("^bb2:\n    spirv.Branch ^bb1(%b : i32)"),
        "{printed}"
    );
}

#[test]
fn a_name_that_mlir_reuses_means_the_definition_in_its_own_region() {
    let region = |op: &str| {
        format!(
            "spirv.mlir.selection {{\nspirv.BranchConditional %c, ^define, ^merge\n^use:\n%1 = spirv.{op} %0 : f32\n\
             spirv.Branch ^merge\n^define:\n%0 = spirv.{op} %x : f32\nspirv.Branch ^use\n^merge:\nspirv.mlir.merge\n}}\n"
        )
    };
    let text =
        format!("spirv.func @f(%c: i1, %x: f32) \"None\" {{\n{}{}spirv.Return\n}}", region("FNegate"), region("DPdx"));
    let module = Document::open(text.as_bytes()).module;
    let of_ops = |op: Id| module.uses(op).filter(|&used| module.opcode(used) != Opcode::FunctionParameter);
    let derivatives = module.all_ops().filter(|&op| module.opcode(op) == Opcode::DPdx);
    assert_eq!(derivatives.flat_map(of_ops).map(|used| module.opcode(used)).collect::<Vec<_>>(), [Opcode::DPdx]);
}

#[test]
fn an_unused_strided_array_leaves_no_alias_of_its_parts() {
    let assembly = "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450
        OpDecorate %array ArrayStride 64
        %float = OpTypeFloat 32\n%column = OpTypeVector %float 4\n%matrix = OpTypeMatrix %column 4
        %array = OpTypeRuntimeArray %matrix";
    let text = Document::open(assembly.as_bytes()).to_text().unwrap();
    assert!(!text.contains("!mat4x4"), "{text}");
    assert_eq!(Document::open(&binary_of(&text)).to_text().unwrap(), text);
}

#[test]
fn a_source_map_made_on_demand_is_the_one_made_at_once() {
    for file in fixtures("text", "mlir") {
        let text = fs::read(file).unwrap();
        let (late, early) = (Document::open(&text), Document::open_mapped(&text));
        let (late, early) = (late.source_map().unwrap(), early.source_map().unwrap());
        assert!(!late.uses.is_empty() && late.uses.is_sorted_by_key(|mention| mention.span.start));
        assert_eq!((&late.uses, &late.definitions), (&early.uses, &early.definitions));
    }
}

#[test]
fn a_constant_too_long_for_one_instruction_is_one_op_in_the_text() {
    let parts: Vec<String> = (0..140_000).map(|part| (part % 7).to_string()).collect();
    let text = format!(
        "spirv.module Physical64 OpenCL requires #spirv.vce<v1.4, [Addresses, Kernel, Linkage], []> {{
           @table = spirv.Constant [{}] : !spirv.array<140000 x i32>
         }}",
        parts.join(", ")
    );
    let problems = Document::open(text.as_bytes()).verify();
    assert!(problems[0].message.contains("LongCompositesINTEL"), "{problems:?}");

    let text = text.replace("Linkage], []", "Linkage, LongCompositesINTEL], [SPV_INTEL_long_composites]");
    let binary = binary_of(&text);
    let document = Document::open(&binary);
    assert_eq!(document.verify(), []);
    assert_eq!(document.to_assembly().unwrap().matches("OpConstantCompositeContinuedINTEL").count(), 2);
    assert_eq!(document.to_text(), Document::open(text.as_bytes()).to_text());
}

#[test]
fn a_decorated_import_needs_no_name() {
    let assembly = r#"OpCapability Shader
        OpCapability Linkage
        %glsl = OpExtInstImport "GLSL.std.450"
        OpMemoryModel Logical GLSL450
        OpDecorate %glsl RelaxedPrecision"#;
    let document = Document::open(assembly.as_bytes());
    let text = document.to_text().unwrap();
    assert_eq!(contents(&Document::open(&binary_of(&text)).module), contents(&document.module));
}

#[test]
fn a_location_that_repeats_is_the_same_line() {
    let source = "#file = \"a.glsl\"
        spirv.func @f(%x: i32) \"None\" {
          %0 = spirv.Not %x : i32 loc(#file:1:2)
          %1 = spirv.Not %x : i32 loc(#file:1:2)
          %2 = spirv.Not %x : i32 loc(#file:1:23)
          %3 = spirv.Not %x : i32
          spirv.Return loc(#file:1:23)
        }";
    let module = Document::open(source.as_bytes()).module;
    let columns = module.functions[0].blocks[0].ops.iter().map(|&op| module.words(module.line(op)).last().copied());
    assert_eq!(columns.collect::<Vec<_>>(), [Some(2), Some(2), Some(23), None, Some(23)]);
}

#[test]
fn values_may_be_numbered_in_any_order() {
    let with = |[a, b, c, d]: [u32; 4]| {
        binary_of(&format!(
            "spirv.func @f(%{a}: i32) -> i32 \"None\" {{
               %{b} = spirv.Not %{a} : i32
               %{c} = spirv.IAdd %{b}, %{a} : i32
               %{d} = spirv.ISub %{c}, %{b} : i32
               spirv.ReturnValue %{d} : i32
             }}"
        ))
    };
    for numbers in [[3, 2, 1, 0], [0, 63, 64, 1], [0, 9_999_999, 1, 70], [70, 0, 5, 69], [1, 0, 66, 65]] {
        assert_eq!(with(numbers), with([0, 1, 2, 3]), "{numbers:?}");
    }
}

#[test]
fn a_symbol_is_the_same_however_it_is_spelled() {
    let with = |defined: &str, used: &str| {
        // Enough others to make the table grow between the use and the definition.
        let others: String = (0..40).map(|at| format!("spirv.SpecConstant @\"\\6f{at}\" = 1 : i32\n")).collect();
        binary_of(&format!(
            "#name = \"size\"
             spirv.module Logical GLSL450 {{
               spirv.SpecConstantComposite @both ({used}, @o39) : vector<2xi32>
               {others}
               \"spirv.SpecConstant\"() <{{default_value = 8 : i32, sym_name = {defined}}}> : () -> ()
             }}"
        ))
    };
    for defined in ["\"size\"", "\"\\73ize\"", "(\"size\")", "#name"] {
        for used in ["@size", "@\"size\"", "@\"siz\\65\""] {
            assert_eq!(with(defined, used), with("\"size\"", "@size"), "{defined} {used}");
        }
    }
}

#[test]
fn a_constant_of_many_levels_is_cut_into_symbols() {
    let printed = |levels: usize| {
        let around = |open: &str, inner: &str, close: &str| open.repeat(levels) + inner + &close.repeat(levels);
        let (value, ty) = (around("[", "7", "]"), around("!spirv.array<1 x ", "i32", ">"));
        let source = format!(
            "spirv.func @f() -> {ty} \"None\" {{ %c = spirv.Constant {value} : {ty} \n spirv.ReturnValue %c : {ty} }}"
        );
        let text = Document::open(source.as_bytes()).to_text().unwrap();
        assert_eq!(
            contents(&Document::open(text.as_bytes()).module),
            contents(&Document::open(source.as_bytes()).module)
        );
        text
    };
    assert!(!printed(8).contains("@.constant"));
    assert!(printed(10).contains("spirv.Constant [@.constant]"));
}
