//! WGSL to SPIR-V through naga. It is a module of its own so that only those who open WGSL download it.

use std::error::Error;

use naga::Span;
use naga::back::{pipeline_constants, spv};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Why the source does not compile. The range is in UTF-16 units, and is missing if no one place is at fault.
#[derive(Debug, Serialize)]
struct Mistake {
    message: String,
    range: Option<Range>,
}

#[derive(Debug, Serialize)]
struct Range {
    from: usize,
    to: usize,
}

impl Mistake {
    fn new(source: &str, span: Option<Span>, message: String) -> Mistake {
        let units = |end: usize| source[..source.floor_char_boundary(end)].encode_utf16().count();
        let range = span.and_then(Span::to_range).map(|bytes| Range { from: units(bytes.start), to: units(bytes.end) });
        Mistake { message, range }
    }
}

/// naga's outer errors say only where the fault is. The inner ones say what it is.
fn with_causes(error: &(dyn Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

/// With a file name, the module gets the source text and its lines.
fn compile(source: &str, minor_version: u8, file_name: Option<&str>) -> Result<Vec<u32>, Mistake> {
    let module = naga::front::wgsl::parse_str(source).map_err(|error| {
        let message = std::iter::once(error.message()).chain(error.notes()).collect::<Vec<_>>().join(". ");
        Mistake::new(source, error.labels().next().map(|(span, _)| span), message)
    })?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).map_err(|error| {
        let innermost = error.spans().last().map(|&(span, _)| span);
        Mistake::new(source, innermost, with_causes(error.as_inner()))
    })?;
    // naga writes no specialization constants, so each `override` takes its default.
    let (module, info) = pipeline_constants::process_overrides(&module, &info, None, &Default::default())
        .map_err(|error| Mistake::new(source, None, with_causes(&error)))?;

    let options = spv::Options {
        lang_version: (1, minor_version),
        flags: spv::WriterFlags::DEBUG | spv::WriterFlags::LABEL_VARYINGS,
        // A counter in every loop guards a browser against hangs, and would bury the loop that was written.
        force_loop_bounding: false,
        debug_info: file_name.map(|file_name| spv::DebugInfo {
            source_code: source,
            file_name,
            language: spv::SourceLanguage::WGSL,
        }),
        ..Default::default()
    };
    spv::write_vec(&module, &info, &options, None).map_err(|error| Mistake::new(source, None, with_causes(&error)))
}

/// Throws `{ message, range? }` if the source is at fault.
#[wasm_bindgen(js_name = compileWgsl)]
pub fn compile_wgsl(source: &str, minor_version: u8, file_name: Option<String>) -> Result<Vec<u32>, JsValue> {
    console_error_panic_hook::set_once();
    compile(source, minor_version, file_name.as_deref())
        .map_err(|mistake| serde_wasm_bindgen::to_value(&mistake).expect("plain data converts to JavaScript"))
}
