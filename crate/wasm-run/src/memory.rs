//! A buffer, image or shared variable, of a finished run or in the debugger, and how it differs from a baseline.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use spvlab_ir::reflect::ScalarType;
use spvlab_run::{Binding, Image, numbers};
use spvlab_wasm_common::to_js;
use wasm_bindgen::prelude::*;

use crate::table::{self, Kind, Table};
use crate::{Session, from_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** "previous" is the run before, "cpu" the other half of a comparison, and "stop" the debugger's last. */
export type Baseline = "input" | "previous" | "expected" | "cpu" | "stop";
export interface MemoryId { index: number; baseline: Baseline }
export interface Differences { cells: number; byRounding: number }
export interface Memory {
  /** Empty for workgroup memory. */
  key: string;
  name: string;
  isWritten: boolean;
  image?: { size: Extent; format: string };
  tables: Table[];
  /** Missing if the baseline has no such memory. */
  differences?: Differences;
}
export interface Cell { text: string; baseline?: string; isRounding: boolean }
"#;

/// Floats this close, relatively or below 1 absolutely, are taken to differ only by how two devices round.
const ROUNDING: f64 = 1e-4;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Baseline {
    Input,
    Previous,
    Expected,
    Cpu,
    Stop,
}

/// Which differences count as rounding.
#[derive(Clone, Copy)]
pub enum Allowance {
    None,
    OfDevices,
    /// That of the job's `expect`.
    Tolerance(f64),
}

#[derive(Deserialize)]
struct MemoryId {
    index: usize,
    baseline: Baseline,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Memory<'m> {
    pub key: &'m str,
    pub name: String,
    pub is_written: bool,
    pub image: Option<Image>,
    pub tables: Vec<Table>,
    #[serde(skip)]
    pub bytes: &'m [u8],
    #[serde(skip)]
    pub baseline: Option<&'m [u8]>,
    #[serde(skip)]
    pub allowance: Allowance,
    /// In order.
    #[serde(skip)]
    pub undefined: Vec<Range<usize>>,
    pub differences: Option<Differences>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Differences {
    cells: usize,
    by_rounding: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Cell {
    text: String,
    /// Where it differs.
    baseline: Option<String>,
    is_rounding: bool,
}

pub fn read(bytes: &[u8], (offset, scalar): (u64, ScalarType)) -> Option<u64> {
    let bytes = bytes.get(usize::try_from(offset).ok()?..)?.get(..scalar.bytes() as usize)?;
    Some(numbers::read(scalar, bytes))
}

pub fn number(bytes: &[u8], cell: (u64, ScalarType)) -> f64 {
    read(bytes, cell).map_or(f64::NAN, |bits| numbers::to_f64(cell.1, bits))
}

impl<'m> Memory<'m> {
    pub fn of(binding: &'m Binding, bytes: &'m [u8], baseline: Option<&'m [u8]>) -> Memory<'m> {
        let Binding { key, resource, image, view, .. } = binding;
        Memory {
            key,
            name: crate::form::name_of(resource),
            is_written: resource.usage.written || resource.usage.atomic,
            image: *image,
            tables: table::tables(&resource.layout, *image, *view, bytes.len() as u64),
            bytes,
            baseline,
            allowance: Allowance::None,
            undefined: Vec::new(),
            differences: None,
        }
    }

    /// The baseline's bits if they differ, and whether that is only by rounding.
    fn difference(&self, cell: (u64, ScalarType)) -> Option<(u64, bool)> {
        let (now, then) = (read(self.bytes, cell)?, read(self.baseline?, cell)?);
        if now == then {
            return None;
        }
        let (a, b) = (numbers::to_f64(cell.1, now), numbers::to_f64(cell.1, then));
        let allowed = match cell.1 {
            // One unit in the last place of a narrow float is more than the usual allowance.
            scalar if scalar.is_float() && now.abs_diff(then) == 1 => f64::MAX,
            scalar if scalar.is_float() => ROUNDING * a.abs().max(b.abs()).max(1.0),
            _ => f64::from(u8::from(self.image.is_some_and(|image| !image.format.is_integer()))),
        };
        let is_rounding = match self.allowance {
            Allowance::None => false,
            Allowance::OfDevices => (a - b).is_finite() && (a - b).abs() <= allowed && allowed > 0.0,
            Allowance::Tolerance(tolerance) => numbers::is_close(cell.1, now, then, tolerance),
        };
        (!(a.is_nan() && b.is_nan())).then_some((then, is_rounding))
    }

    fn count_differences(&mut self) {
        let Some(baseline) = self.baseline else { return };
        let mut found = Differences::default();
        let by_raw = self.tables.iter().any(|table| table.is_cut);
        let counted = self.tables.iter().filter(|table| self.tables.len() == 1 || (table.kind == Kind::Raw) == by_raw);
        for table in counted.filter(|_| baseline != self.bytes) {
            for (_, is_rounding) in (0..table.cells()).filter_map(|cell| self.difference(table.cell(cell))) {
                *if is_rounding { &mut found.by_rounding } else { &mut found.cells } += 1;
            }
        }
        self.differences = Some(found);
    }

    fn cell(&self, cell: (u64, ScalarType)) -> Cell {
        let after = self.undefined.partition_point(|range| range.end as u64 <= cell.0);
        if self.undefined.get(after).is_some_and(|range| range.start as u64 <= cell.0) {
            return Cell { text: "?".into(), baseline: None, is_rounding: false };
        }
        let difference = self.difference(cell);
        Cell {
            text: read(self.bytes, cell).map(|bits| cell.1.text(bits)).unwrap_or_default(),
            baseline: difference.map(|(bits, _)| cell.1.text(bits)),
            is_rounding: difference.is_some_and(|(_, is_rounding)| is_rounding),
        }
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(unchecked_return_type = "Memory[]")]
    pub fn memories(&self, #[wasm_bindgen(unchecked_param_type = "Baseline")] baseline: JsValue) -> JsValue {
        let mut memories = self.all_memories(from_js(baseline));
        memories.iter_mut().for_each(Memory::count_differences);
        to_js(&memories)
    }

    /// Cells of a table, counted row by row. There are none if the memory has gone.
    #[wasm_bindgen(unchecked_return_type = "Cell[]")]
    pub fn cells(
        &self,
        #[wasm_bindgen(unchecked_param_type = "MemoryId")] id: JsValue,
        table: usize,
        from: usize,
        to: usize,
    ) -> JsValue {
        let cells = self.with_table(id, table, |memory, table| {
            Some((from..to.min(table.cells())).map(|index| memory.cell(table.cell(index))).collect::<Vec<_>>())
        });
        to_js(&cells.unwrap_or_default())
    }

    /// The first cell from this one on that differs by more than rounding, going round at the end.
    #[wasm_bindgen(js_name = nextDifference)]
    pub fn next_difference(
        &self,
        #[wasm_bindgen(unchecked_param_type = "MemoryId")] id: JsValue,
        table: usize,
        from: usize,
    ) -> Option<usize> {
        self.with_table(id, table, |memory, table| {
            let differs = |&index: &usize| matches!(memory.difference(table.cell(index)), Some((_, false)));
            (from..table.cells()).chain(0..from.min(table.cells())).find(differs)
        })
    }
}

impl Session {
    fn all_memories(&self, baseline: Baseline) -> Vec<Memory<'_>> {
        let memories = match baseline {
            Baseline::Stop => self.debugging.as_ref().map(|debugging| debugging.memories()),
            _ => self.finished.as_ref().map(|finished| finished.memories(baseline)),
        };
        memories.unwrap_or_default()
    }

    pub(crate) fn with_table<T>(
        &self,
        id: JsValue,
        table: usize,
        ask: impl FnOnce(&Memory, &Table) -> Option<T>,
    ) -> Option<T> {
        let MemoryId { index, baseline } = from_js(id);
        let memories = self.all_memories(baseline);
        let memory = memories.get(index)?;
        ask(memory, memory.tables.get(table)?)
    }
}
