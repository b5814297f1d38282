//! Folding and specialization, on modules written as assembly.

use std::collections::BTreeMap;

use spvlab_ir::assembly::assemble;
use spvlab_ir::binary;
use spvlab_ir::eval::{fold, specialize};
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, Module, Scalar};

const TYPES: &str = "%bool = OpTypeBool %i8 = OpTypeInt 8 1 %u8 = OpTypeInt 8 0 %i32 = OpTypeInt 32 1
    %u32 = OpTypeInt 32 0 %i64 = OpTypeInt 64 1 %u64 = OpTypeInt 64 0
    %f16 = OpTypeFloat 16 %f32 = OpTypeFloat 32 %f64 = OpTypeFloat 64
    %v4u8 = OpTypeVector %u8 4 %v2u32 = OpTypeVector %u32 2 %v2 = OpTypeVector %f32 2 %v3 = OpTypeVector %f32 3
    %m2 = OpTypeMatrix %v2 2 %m23 = OpTypeMatrix %v3 2 %m32 = OpTypeMatrix %v2 3
    %u32s = OpTypeStruct %u32 %u32 %i64s = OpTypeStruct %i64 %i64 %frexp = OpTypeStruct %f32 %i32";

fn module(model: &str, decorations: &str, declarations: &str) -> Module {
    let text = format!(
        "%GL = OpExtInstImport \"GLSL.std.450\" %CL = OpExtInstImport \"OpenCL.std\" OpMemoryModel Logical {model}
         OpName %result \"result\" {decorations} {TYPES} {declarations}"
    );
    let assembled = assemble(text.as_bytes());
    assert_eq!([assembled.errors, assembled.undefined].concat(), [], "{text}");
    binary::read(&assembled.words).unwrap().module
}

fn result(module: &Module) -> Id {
    module.all_ops().find(|&id| module.name(id) == Some(b"result")).unwrap()
}

fn lanes(module: &Module, constant: Id) -> String {
    match module.scalar_value(constant) {
        _ if module.opcode(constant) == Opcode::Undef => "undef".into(),
        _ if module.opcode(constant).is_spec_constant() => "spec".into(),
        Some((Scalar::Float(format), bits)) => format.decode(bits).to_string(),
        Some((scalar @ Scalar::Int { signed: true, .. }, bits)) => scalar.sign_extend(bits).to_string(),
        Some((_, bits)) => bits.to_string(),
        None => module.uses(constant).map(|part| lanes(module, part)).collect::<Vec<_>>().join(","),
    }
}

/// Declares a constant written `TYPE:LANE,LANE`, and returns its id.
fn declare(declarations: &mut String, ty: &str, lanes: &[&str]) -> String {
    let part = |ty| match ty {
        "v4u8" => Some(("u8", 1)),
        "v2u32" => Some(("u32", 1)),
        "v2" | "v3" => Some(("f32", 1)),
        "m2" | "m32" => Some(("v2", 2)),
        "m23" => Some(("v3", 3)),
        _ => None,
    };
    let definition = match part(ty) {
        Some((part, size)) => {
            let parts: Vec<_> = lanes.chunks(size).map(|lanes| declare(declarations, part, lanes)).collect();
            format!("OpConstantComposite %{ty} {}", parts.join(" "))
        }
        None => format!("OpConstant %{ty} {}", lanes[0]),
    };
    let id = format!("%c{}", declarations.len());
    *declarations += &format!("{id} = {definition}\n");
    id
}

#[test]
fn each_case_folds_to_its_value() {
    let cases = include_str!("eval.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    for case in cases {
        let (call, expected) = case.split_once(" = ").unwrap();
        let (call, decoration) = call.split_once(" with ").unwrap_or((call, "NoContraction"));
        let [op, ty, operands @ ..] = &call.split(' ').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let mut declarations = String::new();
        let mut instruction = match op.split_once('.') {
            Some((set, name)) => format!("OpExtInst %{ty} %{set} {name}"),
            None => format!("Op{op} %{ty}"),
        };
        for operand in operands {
            let constant = operand
                .split_once(':')
                .map(|(ty, lanes)| declare(&mut declarations, ty, &lanes.split(',').collect::<Vec<_>>()));
            instruction += &format!(" {}", constant.unwrap_or(operand.to_string()));
        }
        let (model, decoration) =
            if decoration == "OpenCL" { (decoration, "NoContraction") } else { ("GLSL450", decoration) };
        let mut module = module(
            model,
            &format!("OpDecorate %result {decoration}"),
            &format!("{declarations} %result = {instruction}"),
        );
        let op = result(&module);
        let found = fold(&mut module, op).map_or("undefined".into(), |constant| lanes(&module, constant));
        assert_eq!(found, expected, "{case}");
    }
}

const SPECIALIZED: &str = "%n = OpSpecConstant %i32 4 %zero = OpConstant %i32 0 %twelve = OpConstant %i32 12
    %v2i = OpTypeVector %i32 2 %null = OpConstantNull %v2i
    %quotient = OpSpecConstantOp %i32 SDiv %twelve %n
    %is_zero = OpSpecConstantOp %bool IEqual %n %zero
    %guarded = OpSpecConstantOp %i32 Select %is_zero %twelve %quotient
    %pair = OpSpecConstantComposite %v2i %n %quotient
    %inserted = OpSpecConstantOp %v2i CompositeInsert %guarded %null 1
    %v4i = OpTypeVector %i32 4
    %result = OpSpecConstantOp %v4i VectorShuffle %pair %inserted 3 2 1 0
    %array = OpTypeArray %f32 %guarded";

#[test]
fn specialization_reaches_every_derived_constant() {
    for (values, expected) in [(vec![], "3,0,3,4"), (vec![(7, 6)], "2,0,2,6"), (vec![(7, 0)], "12,0,undef,0")] {
        let mut module = module("GLSL450", "OpDecorate %n SpecId 7", SPECIALIZED);
        specialize(&mut module, &BTreeMap::from_iter(values)).unwrap();
        assert_eq!(lanes(&module, result(&module)), expected);
        for (at, &id) in module.declarations.iter().enumerate() {
            assert!(!module.opcode(id).is_spec_constant() && module.decorations(id).next().is_none());
            assert!(module.uses(id).all(|used| module.declarations[..at].contains(&used)));
        }
    }
}

#[test]
fn an_array_cannot_be_specialized_to_nothing() {
    let mut module = module("GLSL450", "OpDecorate %n SpecId 7", SPECIALIZED);
    let finding = specialize(&mut module, &BTreeMap::from([(7, 13)])).unwrap_err();
    assert!(finding.message.contains("length is 0"), "{}", finding.message);
}
