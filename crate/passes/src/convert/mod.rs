//! Reads MLIR's `gpu`, `func`, `arith`, `math`, `scf`, `cf`, `memref`, `index` and `vector` dialects as SPIR-V.
//!
//! There is no tree in between: each op is lowered as it is read, in the file for its dialect. Whatever a region
//! yields or a block takes goes through a variable at first, and `mem2reg` then makes block arguments of those.
//! An error costs its own statement and nothing more, so that all errors are found in one go.

mod arith;
mod casts;
mod cf;
mod gpu;
mod math;
mod memref;
mod scf;
mod slices;
mod statement;
mod structurize;
mod symbols;
mod types;
mod values;
mod vector;

use foldhash::{HashMap, HashSet};
use spvlab_ir::Document;
use spvlab_ir::diagnostic::{Diagnostic, Requirement, Span};
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::{AddressingModel, Capability, MemoryModel};
use spvlab_ir::ir::{Id, Module};
use spvlab_ir::text::tokens::Cursor;
use spvlab_ir::text::{Mention, SourceMap};

use crate::layout::holds_blocks;
use crate::mem2reg::promote;
use crate::rewrite::{Forwarding, PlainTypes, blocks, body_ops, each_body, reconnect_values, sweep};
use crate::{Builder, Target, vce};

/// Lowers a text's `gpu.module`s to one SPIR-V module; or its functions, if it has no `gpu.module`.
///
/// Kernels keep their parameters and get ABI attributes, for [`lower_abi_attrs`](crate::lower_abi_attrs).
/// The document's places are those of `text`.
pub fn convert_to_spirv(text: &str) -> Result<Document<'_>, Vec<Diagnostic>> {
    let mut converter = Converter::new(text);
    converter.file();
    let Converter {
        b: Builder { mut module, .. },
        mut errors,
        mut statements,
        mut definitions,
        target,
        user_variables,
        restructured,
        ..
    } = converter;
    if !errors.is_empty() {
        errors.sort_by_key(|error| error.place);
        return Err(errors);
    }
    promote_carriers(&mut module, &user_variables, &restructured);
    let target = target.unwrap_or_default();
    target.attach(&mut module);
    if passes_buffers(&module) && !target.allows(Requirement::Capability(Capability::VariablePointersStorageBuffer)) {
        crate::inline::inline_calls(&mut module, true, passes_buffer);
    }
    sweep::tidy(&mut module);
    let unmet = vce::unmet_after_update(&mut module).unwrap_or_else(|finding| vec![finding]);

    statements.sort();
    definitions.sort_by_key(|name| name.span);
    let mut map = SourceMap::default();
    (map.statements, map.definitions) = (statements, definitions);
    let document = Document::lowered(text, module, map);
    let mut errors: Vec<Diagnostic> = unmet.into_iter().map(|finding| document.diagnose(finding)).collect();
    errors.sort_by_key(|error| error.place);
    if errors.is_empty() { Ok(document) } else { Err(errors) }
}

/// Makes values of the variables that carry them between blocks.
fn promote_carriers(module: &mut Module, user_variables: &HashSet<Id>, restructured: &HashSet<Id>) {
    let (plain, mut forwarding) = (PlainTypes::new(module), Forwarding::default());
    each_body(module, |module, function| {
        if restructured.contains(&function.id) {
            let variables =
                reconnect_values(module, function, &plain).expect("every memref is a variable or a parameter");
            function.blocks[0].ops.insert_many(0, variables);
        }
        promote(module, function, &plain, &mut forwarding, |variable| !user_variables.contains(&variable));
        if restructured.contains(&function.id) {
            blocks::join(module, function, &mut forwarding, |_| true);
        }
    });
}

/// Without variable pointers a shader cannot pass a buffer, so such a call is inlined.
fn passes_buffer(module: &Module, call: Id) -> bool {
    module
        .uses(call)
        .skip(1)
        .any(|argument| module.pointer(module.type_of(argument)).is_some_and(|(storage, _)| holds_blocks(storage)))
}

fn passes_buffers(module: &Module) -> bool {
    module
        .functions
        .iter()
        .flat_map(body_ops)
        .any(|op| module.opcode(op) == Opcode::FunctionCall && passes_buffer(module, op))
}

struct Converter<'t> {
    lex: Cursor<'t>,
    b: Builder,
    errors: Vec<Diagnostic>,
    statements: Vec<Span>,
    definitions: Vec<Mention>,
    /// After an error, reading goes on at the first statement after this offset.
    recovery_point: usize,
    /// How many regions or modules are open.
    depth: usize,
    /// Where the value of each `!alias` and `#alias` starts.
    aliases: HashMap<&'t str, usize>,

    /// The one that the text names for what is being read, and the one that functions have been lowered for.
    named_target: Option<Target>,
    target: Option<Target>,
    is_kernel: bool,
    symbols: symbols::Symbols<'t>,
    built_ins: HashMap<u32, Id>,

    scope: values::Scope<'t>,
    body: cf::Body<'t>,
    /// How the region being read has ended, if it has.
    ending: Option<scf::Ending<'t>>,
    /// The variables that the text asks for. All others in functions carry values.
    user_variables: HashSet<Id>,
    /// The functions that had branches.
    restructured: HashSet<Id>,
}

impl<'t> Converter<'t> {
    fn new(text: &'t str) -> Converter<'t> {
        Converter {
            lex: Cursor::new(text, 0),
            b: Builder::new(AddressingModel::Logical, MemoryModel::GLSL450),
            errors: Vec::new(),
            statements: Vec::new(),
            definitions: Vec::new(),
            recovery_point: 0,
            depth: 0,
            aliases: HashMap::default(),
            named_target: None,
            target: None,
            is_kernel: false,
            symbols: symbols::Symbols::default(),
            built_ins: HashMap::default(),
            scope: values::Scope::default(),
            body: cf::Body::default(),
            ending: None,
            user_variables: HashSet::default(),
            restructured: HashSet::default(),
        }
    }

    fn allows(&self, capability: u32) -> bool {
        self.target.as_ref().is_some_and(|target| target.allows(Requirement::Capability(capability)))
    }
}
