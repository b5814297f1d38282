//! The debugger, with ops as places in the editor's text.

use std::rc::Rc;

use serde::Serialize;
use spvlab_ir::diagnostic::Span;
use spvlab_ir::ir::Id;
use spvlab_ir::reflect::ScalarType;
use spvlab_ir::text::SourceMap;
use spvlab_run::cpu::{Debugger, Options, Pause};
use spvlab_wasm_common::{Range, to_js};
use wasm_bindgen::prelude::*;

use crate::kernel::{Cause, Failure};
use crate::memory::{Allowance, Memory};
use crate::run::{Log, lost};
use crate::setup::Setup;
use crate::{Session, from_js, table};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Command = "step_in" | "step_over" | "step_out" | "continue" | "step_back" | "continue_back" | "restart";
/** `range` is where its name is given. */
export interface Value { op: number; range: Range; text: string }
export interface Stop {
  /** The op that runs next. There is none once the invocation has ended. */
  next?: Range;
  /** How many ops the invocation has run. */
  position: number;
  /** The calls that it is inside, outermost first. */
  calls: Range[];
  values: Value[];
  log: Log;
}
"#;

/// Values are given for this many names on either side of the current op.
const NEARBY_NAMES: usize = 3000;

pub struct Debugging {
    setup: Rc<Setup>,
    debugger: Debugger,
    /// The ops that can have a breakpoint, in text order.
    stops: Vec<Id>,
    /// The bytes of each written memory, as they were when the last command was given.
    before: Vec<Option<Vec<u8>>>,
}

#[derive(Serialize)]
struct Value {
    op: u32,
    range: Range,
    text: String,
}

#[derive(Serialize)]
struct Stop<'d> {
    next: Option<Range>,
    position: u64,
    calls: Vec<Range>,
    values: Vec<Value>,
    log: Log<'d>,
}

impl Debugging {
    fn map(&self) -> &SourceMap {
        self.setup.kernel.document().source_map().expect("only IR text is debugged")
    }

    fn span_of(&self, op: Id) -> Option<Span> {
        self.map().span_of(&self.setup.kernel.document().module, op)
    }

    fn values_near(&self, offset: u32) -> Vec<Value> {
        let (kernel, names) = (&self.setup.kernel, &self.map().definitions);
        let middle = names.partition_point(|name| name.span.start < offset);
        let nearby = &names[middle.saturating_sub(NEARBY_NAMES)..names.len().min(middle + NEARBY_NAMES)];
        let values = nearby.iter().filter_map(|name| {
            let opcode = kernel.document().module.opcode(name.id);
            let is_plain_to_see = opcode.is_constant() && !opcode.name().contains("Spec");
            let is_local = kernel.document().input.get(name.span.start as usize) == Some(&b'%');
            let text = (is_local && !is_plain_to_see).then(|| self.debugger.value(name.id))??;
            Some(Value { op: name.id.0, range: Range::new(name.span, &kernel.offsets), text })
        });
        values.collect()
    }

    /// Workgroup memory, then the buffers and images.
    pub fn memories(&self) -> Vec<Memory<'_>> {
        let shared = self.debugger.shared_memory().into_iter().map(|shared| {
            let view = shared.layout.only_scalar().unwrap_or(ScalarType::U32);
            Memory {
                key: "",
                name: shared.name,
                is_written: true,
                image: None,
                tables: table::tables(&shared.layout, None, view, shared.bytes.len() as u64),
                bytes: shared.bytes,
                baseline: None,
                allowance: Allowance::None,
                undefined: shared.undefined,
                differences: None,
            }
        });
        let is_local = |kind| kind == spvlab_ir::reflect::ResourceKind::LocalMemory;
        let bindings = self.setup.prepared.bindings.iter().enumerate();
        let bound = bindings
            .filter(|(_, binding)| !binding.bytes.is_empty() && !is_local(binding.resource.kind))
            .map(|(index, binding)| Memory::of(binding, self.debugger.machine().buffer(index), None));
        let mut memories: Vec<_> = shared.chain(bound).collect();
        memories.iter_mut().zip(&self.before).for_each(|(memory, before)| memory.baseline = before.as_deref());
        memories
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = startDebugging)]
    pub fn start_debugging(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Invocation")] invocation: JsValue,
        check_races: bool,
    ) -> Result<(), Failure> {
        self.debugging = None;
        let setup = self.setup().clone();
        let document = setup.kernel.document();
        if document.source_map().is_none() {
            return Err(Failure::new(Cause::Module, "the debugger steps through IR: convert this text first"));
        }
        let options = Options { check_races, ..Options::default() };
        let debugger = Debugger::new(setup.runnable()?, options, from_js(invocation));
        let debugger = debugger.map_err(|error| setup.kernel.failure(error))?;
        let ops = document.module.functions.iter().flat_map(|function| function.all_ops());
        let mut stops: Vec<Id> = ops.filter(|&op| debugger.breakpoint_for(op).is_some()).collect();
        stops.sort_by_key(|&op| document.module.position(op));
        self.debugging = Some(Debugging { setup, debugger, stops, before: Vec::new() });
        Ok(())
    }

    /// A breakpoint is on the first op at or after its offset.
    pub fn command(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Command")] command: JsValue,
        breakpoints: &[u32],
    ) -> Result<(), Failure> {
        let debugging = self.debugging.as_mut().ok_or_else(lost)?;
        let copy = |memory: &Memory| memory.is_written.then(|| memory.bytes.to_vec());
        debugging.before = debugging.memories().iter().map(copy).collect();
        let (kernel, stops) = (&debugging.setup.kernel, &debugging.stops);
        let op_at = |&offset: &u32| {
            let byte = kernel.offsets.to_utf8(offset);
            stops.get(stops.partition_point(|&op| kernel.document().module.position(op) < byte)).copied()
        };
        debugging.debugger.set_breakpoints(&breakpoints.iter().filter_map(op_at).collect::<Vec<_>>());
        debugging.debugger.command(from_js(command));
        Ok(())
    }

    /// Works on the command. Returns whether it is done.
    #[wasm_bindgen(js_name = advanceDebugger)]
    pub fn advance_debugger(&mut self, steps: u32) -> Result<bool, Failure> {
        let Debugging { setup, debugger, .. } = self.debugging.as_mut().ok_or_else(lost)?;
        Ok(debugger.advance(steps.into()).map_err(|error| setup.kernel.failure(error))? != Pause::Working)
    }

    #[wasm_bindgen(js_name = currentStop, unchecked_return_type = "Stop")]
    pub fn current_stop(&self) -> Result<JsValue, Failure> {
        let debugging = self.debugging.as_ref().ok_or_else(lost)?;
        let Debugging { setup, debugger, .. } = debugging;
        let range = |span| Range::new(span, &setup.kernel.offsets);
        let next = debugger.current_op().and_then(|op| debugging.span_of(op));
        let centre = next.or_else(|| debugging.span_of(setup.prepared.entry.function)).unwrap_or_default();
        Ok(to_js(&Stop {
            next: next.map(range),
            position: debugger.position(),
            calls: debugger.calls().into_iter().filter_map(|call| debugging.span_of(call)).map(range).collect(),
            values: debugging.values_near(centre.start),
            log: Log::new(&setup.kernel, debugger.machine().reports(), debugger.machine().printed(), &[]),
        }))
    }

    /// A value in each invocation of the workgroup, by local index.
    #[wasm_bindgen(js_name = acrossWorkgroup, unchecked_return_type = "(string | undefined)[]")]
    pub fn across_workgroup(&self, op: u32) -> JsValue {
        to_js(&self.debugging.as_ref().map(|it| it.debugger.across_workgroup(Id(op))).unwrap_or_default())
    }

    #[wasm_bindgen(js_name = stopDebugging)]
    pub fn stop_debugging(&mut self) {
        self.debugging = None;
    }
}
