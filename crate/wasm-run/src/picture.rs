//! A table as a plot or as a picture.

use serde::{Deserialize, Serialize};
use spvlab_run::texel::Format;
use spvlab_wasm_common::to_js;
use wasm_bindgen::prelude::*;

use crate::memory::{Memory, number};
use crate::table::Table;
use crate::{Session, from_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** The least and the greatest finite value of each run of rows. A run without one has NaN for both. */
export type Envelope = [number, number][];
export interface Plot { values: Envelope; baseline?: Envelope }
/** "image" is by the image's own format, "scale" one column from its least to its greatest, "channels" columns as
 * red, green and blue, and "packed" the first four bytes of a row as those and alpha. */
export type Colouring = "image" | "scale" | "channels" | "packed";
"#;

/// From dark to light, with lightness rising evenly.
const SCALE: [[f64; 3]; 5] =
    [[14.0, 16.0, 48.0], [52.0, 66.0, 160.0], [40.0, 146.0, 170.0], [140.0, 206.0, 130.0], [252.0, 246.0, 190.0]];
const NOT_FINITE: [u8; 4] = [255, 0, 140, 255];

type Envelope = Vec<[f64; 2]>;

#[derive(Serialize)]
struct Plot {
    values: Envelope,
    baseline: Option<Envelope>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Colouring {
    Image,
    Scale,
    Channels,
    Packed,
}

fn envelope(bytes: &[u8], table: &Table, column: usize, points: usize) -> Envelope {
    let mut runs = vec![[f64::NAN; 2]; points.max(1).min(table.rows)];
    for row in 0..table.rows {
        let value = number(bytes, table.cell(row * table.columns.len() + column));
        if value.is_finite() {
            let at = (row as u64 * runs.len() as u64 / table.rows as u64) as usize;
            runs[at] = [runs[at][0].min(value), runs[at][1].max(value)];
        }
    }
    runs
}

fn on_scale(fraction: f64) -> [u8; 4] {
    let along = fraction.clamp(0.0, 1.0) * (SCALE.len() - 1) as f64;
    let below = (along as usize).min(SCALE.len() - 2);
    let mix = |at: usize| SCALE[below][at] + (SCALE[below + 1][at] - SCALE[below][at]) * (along - below as f64);
    [mix(0) as u8, mix(1) as u8, mix(2) as u8, 255]
}

fn pixels(memory: &Memory, table: &Table, column: usize, colouring: Colouring) -> Option<Vec<u8>> {
    let (bytes, width) = (memory.bytes, table.columns.len());
    let by_row = |colour: &dyn Fn(usize) -> [u8; 4]| (0..table.rows).flat_map(|row| colour(row * width)).collect();
    Some(match colouring {
        Colouring::Image => {
            let image = memory.image?;
            let whole = bytes.len() - bytes.len() % image.format.bytes() as usize;
            image.format.convert(&bytes[..whole], Format::RGBA8)
        }
        Colouring::Scale => {
            let [least, greatest] = *envelope(bytes, table, column, 1).first()?;
            by_row(&|first| match number(bytes, table.cell(first + column)) {
                value if value.is_finite() => on_scale((value - least) / (greatest - least).max(f64::MIN_POSITIVE)),
                _ => NOT_FINITE,
            })
        }
        Colouring::Channels => by_row(&|first| {
            let channel = |at: usize| {
                let cell = table.cell(first + at.min(width - 1));
                (number(bytes, cell) * if cell.1.is_float() { 255.0 } else { 1.0 }).round() as u8
            };
            [channel(0), channel(1), channel(2), 255]
        }),
        Colouring::Packed => by_row(&|first| {
            let rest = usize::try_from(table.cell(first).0).ok().and_then(|start| bytes.get(start..));
            rest.and_then(<[u8]>::first_chunk).copied().unwrap_or_default()
        }),
    })
}

#[wasm_bindgen]
impl Session {
    /// A column in at most this many points.
    #[wasm_bindgen(unchecked_return_type = "Plot | undefined")]
    pub fn plot(
        &self,
        #[wasm_bindgen(unchecked_param_type = "MemoryId")] id: JsValue,
        table: usize,
        column: usize,
        points: usize,
    ) -> JsValue {
        to_js(&self.with_table(id, table, |memory, table| {
            let of = |bytes| envelope(bytes, table, column, points);
            let baseline = memory.baseline.filter(|&baseline| baseline != memory.bytes);
            (column < table.columns.len()).then(|| Plot { values: of(memory.bytes), baseline: baseline.map(of) })
        }))
    }

    /// A pixel of 8-bit RGBA for each row.
    pub fn pixels(
        &self,
        #[wasm_bindgen(unchecked_param_type = "MemoryId")] id: JsValue,
        table: usize,
        column: usize,
        #[wasm_bindgen(unchecked_param_type = "Colouring")] colouring: JsValue,
    ) -> Vec<u8> {
        let colour = |memory: &Memory, table: &Table| {
            (column < table.columns.len()).then(|| pixels(memory, table, column, from_js(colouring)))?
        };
        self.with_table(id, table, colour).unwrap_or_default()
    }
}
