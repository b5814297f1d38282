//! The passes by name, and running a list of them on an input of any form.

use spvlab_ir::diagnostic::{Diagnostic, Place};
use spvlab_ir::finding::Finding;
use spvlab_ir::ir::Module;
use spvlab_ir::{Document, Form};

use crate::{convert_to_spirv, needs_lowering};

/// A transformation, under the name that `mlir-opt` gives it.
#[derive(Debug)]
pub struct Pass {
    /// Without the dashes that the command line puts in front.
    pub name: &'static str,
    /// One line, for a menu or for `--help`.
    pub summary: &'static str,
    /// Nothing for the pass that reads other dialects: that has happened by the time there is a module.
    rewrite: Option<Rewrite>,
}

type Rewrite = fn(&mut Module) -> Result<(), Finding>;

macro_rules! infallible {
    ($pass:path) => {
        Some(|module| {
            $pass(module);
            Ok(())
        })
    };
}

/// Every pass. The first four are the [`lowering`] pipeline.
pub static PASSES: [Pass; 11] = [
    Pass {
        name: "convert-to-spirv",
        summary: "Lower gpu, func, arith, math, scf, cf, memref, index and vector ops to SPIR-V",
        rewrite: None,
    },
    Pass {
        name: "decorate-spirv-composite-type-layout",
        summary: "Give the types in buffers Vulkan's offsets and strides",
        rewrite: Some(crate::decorate_layout),
    },
    Pass {
        name: "spirv-lower-abi-attrs",
        summary: "Turn ABI attributes into entry points, execution modes and global variables",
        rewrite: Some(crate::lower_abi_attrs),
    },
    Pass {
        name: "spirv-update-vce",
        summary: "Declare the least version, capabilities and extensions that the module needs",
        rewrite: Some(crate::update_vce),
    },
    Pass {
        name: "inline",
        summary: "Replace calls with the bodies of their functions",
        rewrite: infallible!(crate::inline),
    },
    Pass {
        name: "mem2reg",
        summary: "Turn loads and stores of local variables into values and block arguments",
        rewrite: infallible!(crate::mem2reg),
    },
    Pass {
        name: "spirv-freeze-spec-constants",
        summary: "Fix each specialization constant at its default",
        rewrite: Some(crate::freeze_spec_constants),
    },
    Pass {
        name: "canonicalize",
        summary: "Fold constants, take decided branches and remove dead code",
        rewrite: infallible!(crate::canonicalize),
    },
    Pass { name: "cse", summary: "Compute each repeated expression once", rewrite: infallible!(crate::cse) },
    Pass {
        name: "symbol-dce",
        summary: "Remove unused functions, variables, constants and types",
        rewrite: infallible!(crate::symbol_dce),
    },
    Pass {
        name: "strip-debuginfo",
        summary: "Remove source text, lines and debug instructions; keep names",
        rewrite: infallible!(crate::strip_debuginfo),
    },
];

/// The passes that take a `gpu.module` to a module that can run.
pub fn lowering() -> Vec<&'static Pass> {
    PASSES[..4].iter().collect()
}

impl Pass {
    /// The pass with this name, with or without dashes in front. The error suggests a near miss.
    pub fn named(name: &str) -> Result<&'static Pass, Diagnostic> {
        let name = name.trim_start_matches('-');
        PASSES.iter().find(|pass| pass.name == name).ok_or_else(|| {
            Diagnostic::new(Place::File, format!("there is no pass `{name}`"))
                .suggest(name, PASSES.iter().map(|pass| pass.name))
        })
    }

    /// Runs the pass on a module that the verifier accepts. After an error the module is not to be used.
    pub fn run(&self, module: &mut Module) -> Result<(), Finding> {
        self.rewrite.map_or(Ok(()), |rewrite| rewrite(module))
    }
}

/// Reads an input for a pipeline: as other dialects if it needs that and the pipeline starts by converting them.
pub fn open_for<'i>(input: &'i [u8], passes: &[&Pass]) -> Document<'i> {
    let opened = match str::from_utf8(input).ok().filter(|_| needs_lowering(input)) {
        None => Ok(Document::open(input)),
        Some(text) if passes.first().is_some_and(|first| first.rewrite.is_none()) => convert_to_spirv(text),
        Some(_) => Err(vec![Diagnostic::new(
            Place::File,
            "this text is not in the SPIR-V dialect yet: start with `--convert-to-spirv`",
        )]),
    };
    opened.unwrap_or_else(|errors| Document::unreadable(input, Form::Ir, errors))
}

/// Verifies a document and runs the passes on it in order. `after_each` sees the result of each.
/// The problems have their places in the document's input.
pub fn run(
    document: &mut Document,
    passes: &[&'static Pass],
    mut after_each: impl FnMut(&'static Pass, &Document),
) -> Result<(), Vec<Diagnostic>> {
    document.expect_one_module().map_err(|problem| vec![problem])?;
    let verify =
        |document: &Document| Some(document.verify()).filter(|problems| !problems.is_empty()).map_or(Ok(()), Err);
    verify(document)?;
    for pass in passes {
        pass.run(&mut document.module).map_err(|finding| vec![document.diagnose(finding)])?;
        after_each(pass, document);
    }
    // Some faults show only now, such as recursion below a new entry point.
    if passes.is_empty() { Ok(()) } else { verify(document) }
}

/// Opens an input of any form as [`Document::open`] does, but first takes a text that [`needs_lowering`] through the
/// [`lowering`] pipeline. What goes wrong in that is among the document's errors.
pub fn open_lowered(input: &[u8]) -> Document<'_> {
    if !needs_lowering(input) {
        return Document::open(input);
    }
    let passes = lowering();
    let mut document = open_for(input, &passes);
    run(&mut document, &passes, |_, _| {})
        .map_or_else(|errors| Document::unreadable(input, Form::Ir, errors), |()| document)
}

/// A module's text at one point of a pipeline.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The pass that has just run. Nothing for the input itself.
    pub pass: Option<&'static Pass>,
    /// IR text. The input's is printed like the others, so that a diff shows only what a pass did, unless it is in
    /// other dialects.
    pub text: String,
}

/// What [`stages`] gives.
#[derive(Clone, Debug, Default)]
pub struct Stages {
    /// The input, then one for each pass that succeeded.
    pub stages: Vec<Stage>,
    /// What stopped the pipeline, with places in the input.
    pub problems: Vec<Diagnostic>,
}

/// Runs the named passes on an input of any form, and prints the module before the first and after each.
pub fn stages(input: &[u8], names: &[impl AsRef<str>]) -> Stages {
    let mut stages = Vec::new();
    let mut attempt = || {
        let passes: Vec<_> =
            names.iter().map(|name| Pass::named(name.as_ref())).collect::<Result<_, _>>().map_err(|it| vec![it])?;
        stages.extend(needs_lowering(input).then(|| Stage { pass: None, text: String::from_utf8_lossy(input).into() }));
        if passes.is_empty() && !stages.is_empty() {
            return Ok(());
        }
        let mut document = open_for(input, &passes);
        if stages.is_empty() && document.errors.is_empty() {
            stages.push(Stage { pass: None, text: document.to_text().map_err(|it| vec![it])? });
        }
        let mut too_large = Vec::new();
        run(&mut document, &passes, |pass, document| match document.to_text() {
            Ok(text) if too_large.is_empty() => stages.push(Stage { pass: Some(pass), text }),
            printed => too_large.extend(printed.err()),
        })?;
        if too_large.is_empty() { Ok(()) } else { Err(too_large) }
    };
    let problems = attempt().err().unwrap_or_default();
    Stages { stages, problems }
}
