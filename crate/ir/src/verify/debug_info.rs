//! Source positions, and the operands of the debug information sets.

use super::context::Context;
use super::inventory::Sort;
use super::op::{Check, Op, Place, alternatives};
use super::rule::words::{INT, RESULT, U32, VOID};
use super::uses::Site;
use crate::grammar::spv::CLDebug;
use crate::grammar::spv::Debug::*;
use crate::grammar::{ExtSet, Opcode, Quantifier};
use crate::ir::Id;

pub fn check_source(op: &Op) -> Check {
    if op.opcode == Opcode::SourceContinued {
        let debug = &op.module.debug;
        let at = (op.facts[op.id].order - op.facts[*debug.first().unwrap_or(&op.id)].order) as usize;
        let previous = at.checked_sub(1).and_then(|at| debug.get(at)).map(|&id| op.module.opcode(id));
        ensure!(
            op,
            matches!(previous, Some(opcodes!(Source | SourceContinued))),
            "must follow the source that it continues"
        );
    }
    Ok(())
}

pub fn check_line(context: &Context, line: Id) {
    if context.sort(context.module.ids(line)[0]) != Sort::String && !context.is_broken(line) {
        context.mark_broken(line);
        context.passes(|| Err(Op::new(context, line).unexpected(0, "a string")));
    }
}

/// What an operand of a debug instruction must be.
#[derive(Clone, Copy)]
enum Expected {
    Anything,
    Text,
    /// In the non-semantic set, numbers are 32-bit unsigned constants.
    Number,
    Index,
    Storage,
    OneOf(&'static [u32]),
    Type,
}

const SCOPES: &[u32] = &[DebugCompilationUnit, DebugFunction, DebugLexicalBlock, DebugTypeComposite];

/// The sets name their operands alike, so one table by name serves them all.
fn expected(instruction: u32, operand: &str) -> Expected {
    use Expected::*;
    match (instruction, operand) {
        (DebugTypeTemplateParameter | DebugTypeTemplateTemplateParameter | DebugTypeTemplateParameterPack, _)
        | (DebugTypeInheritance | DebugTypePtrToMember | DebugLexicalBlockDiscriminator | DebugInlinedVariable, _)
        | (DebugMacroDef | CLDebug::DebugModuleINTEL | DebugMacroUndef | DebugImportedEntity | DebugTypeEnum, _) => {
            Anything
        }
        (_, "Name" | "File" | "Text" | "Compiler Signature" | "Command-line Arguments") => Text,
        (DebugFunction | DebugFunctionDeclaration | DebugGlobalVariable, "Linkage Name") => Text,
        (_, "Line" | "Column" | "Line Start" | "Line End" | "Column Start" | "Column End" | "Scope Line") => Number,
        (_, "Version" | "DWARF Version" | "Language" | "Encoding" | "Tag" | "Storage Class" | "Arg Number") => Number,
        (_, "Source") => OneOf(&[DebugSource]),
        (_, "Parent") | (DebugScope | DebugInlinedAt, "Scope") => OneOf(SCOPES),
        (_, "Inlined At" | "Inlined") => OneOf(&[DebugInlinedAt]),
        (_, "Local Variable") => OneOf(&[DebugLocalVariable]),
        (_, "Expression") => OneOf(&[DebugExpression]),
        (_, "Compilation Unit") => OneOf(&[DebugCompilationUnit]),
        (_, "Indexes") => Index,
        (_, "Static Member Declaration") => OneOf(&[DebugTypeMember]),
        (DebugExpression, _) => OneOf(&[DebugOperation]),
        (DebugFunctionDefinition, "Function") | (DebugEntryPoint, "Entry Point") => OneOf(&[DebugFunction]),
        (DebugTypeVector, "Base Type") => OneOf(&[DebugTypeBasic]),
        (DebugTypeMatrix, "Vector Type") => OneOf(&[DebugTypeVector]),
        (DebugDeclare, "Variable") => Storage,
        (DebugTypeFunction, "Parameter Types") => Type,
        (_, "Type" | "Base Type") => Type,
        _ => Anything,
    }
}

/// `op` is the extended instruction's own view of its operands.
pub fn check(op: &Op, set: ExtSet, site: &Site) -> Check {
    let number = u32::from(op.info.number);
    let is_positional = matches!(number, DebugScope | DebugNoScope | DebugDeclare | DebugValue)
        || set == ExtSet::Debug && matches!(number, DebugLine | DebugNoLine | DebugFunctionDefinition);
    ensure!(op, !is_positional || site.function.is_some(), "must be inside a function");
    ensure!(op, is_positional || site.function.is_none(), "must be outside the functions");
    if set == ExtSet::DebugInfo {
        return Ok(());
    }
    op.expect(RESULT, &VOID)?;
    let required = op.info.operands().iter().filter(|operand| operand.is_required()).count();
    ensure!(op, op.len() >= required, "needs at least {required} operands, but has {}", op.len());
    let repeated = op.info.operands().last().filter(|last| last.quantifier == Quantifier::Many);
    for place in (0..op.len()).filter(|&place| op.kinds[place].is_id()) {
        if let Some(operand) = op.info.operands().get(place).or(repeated) {
            check_operand(op, place, expected(number, operand.name()))?;
        }
    }
    match number {
        DebugLine if set == ExtSet::Debug => check_range(op),
        DebugFunctionDefinition if set == ExtSet::Debug => {
            ensure!(op, site.block == 0, "must be in the function's first block");
            op.expect_that(
                1,
                site.function.is_some_and(|function| function.id == op.at(1)),
                "the function that it is in",
            )
        }
        _ => Ok(()),
    }
}

/// The number of a debug instruction.
fn debug_instruction(op: &Op, id: Id) -> Option<u32> {
    let &[import, number, ..] = op.module.words(id) else { return None };
    (op.module.opcode(id).is_ext_inst() && op.set(Id(import)).known?.is_debug_info()).then_some(number)
}

fn check_operand(op: &Op, place: Place, expected: Expected) -> Check {
    let id = op.at(place);
    let (opcode, found) = (op.module.opcode(id), debug_instruction(op, id));
    match expected {
        Expected::Anything => Ok(()),
        Expected::Text => op.expect_that(place, opcode == Opcode::String, "a string"),
        Expected::Number => {
            op.expect_that(place, opcode == Opcode::Constant, "a plain constant").and_then(|()| op.expect(place, &U32))
        }
        Expected::Index if matches!(found, Some(DebugLocalVariable | DebugGlobalVariable)) => Ok(()),
        Expected::Index => op.expect(place, &INT),
        Expected::Storage => {
            let is_storage = opcode.is_variable() || opcode == Opcode::FunctionParameter;
            op.expect_that(place, is_storage || found == Some(DebugInfoNone), "a variable or a parameter")
        }
        Expected::OneOf(allowed) if found.is_some_and(|found| allowed.contains(&found)) => Ok(()),
        Expected::OneOf(allowed) => {
            let names = allowed.iter().filter_map(|&number| ExtSet::Debug.instruction(number)).map(|info| info.name());
            Err(op.unexpected(place, format_args!("a {}", alternatives(names))))
        }
        Expected::Type => {
            let is_type = matches!(
                found,
                Some(DebugInfoNone | DebugTypeBasic..=DebugTypeTemplateParameterPack | DebugTypeMatrix..)
            );
            op.expect_that(place, is_type, "a debug type")
        }
    }
}

fn check_range(op: &Op) -> Check {
    let [Some(first_line), Some(last_line), Some(first_column), Some(last_column)] =
        [1, 2, 3, 4].map(|place| op.integer_at(place))
    else {
        return Ok(());
    };
    ensure!(op, first_line > 0, "starts at line 0, but lines count from 1");
    let is_forward = (first_line, first_column) <= (last_line, last_column);
    ensure!(op, is_forward, "ends at {last_line}:{last_column}, before it starts at {first_line}:{first_column}");
    Ok(())
}
