//! A declared type as tables: one for each outermost array, and one for the members outside any.

use serde::Serialize;
use spvlab_ir::reflect::{Layout, ScalarType, Shape};
use spvlab_run::{Image, values};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface Column { name: string; offset: number; scalar: string }
export interface Table {
  /** "raw" is all of the bytes as one type, whatever is declared. */
  kind: "members" | "array" | "texels" | "raw";
  name: string;
  rows: number;
  columns: Column[];
  /** An element has more scalars than these. */
  isCut: boolean;
}
"#;

const COLUMNS: usize = 128;
const TABLES: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Column {
    pub name: String,
    /// From the start of a row.
    pub offset: u64,
    pub scalar: ScalarType,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Members,
    Array,
    Texels,
    Raw,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    pub kind: Kind,
    pub name: String,
    pub rows: usize,
    pub columns: Vec<Column>,
    pub is_cut: bool,
    #[serde(skip)]
    start: u64,
    #[serde(skip)]
    pub stride: u64,
}

impl Table {
    fn new(kind: Kind, name: &str, start: u64, stride: u64, rows: u64, mut columns: Vec<Column>) -> Table {
        let is_cut = columns.len() > COLUMNS;
        columns.truncate(COLUMNS);
        Table { kind, name: name.into(), rows: rows as usize, columns, is_cut, start, stride }
    }

    /// All of a type's scalars in one row.
    pub fn members(layout: &Layout) -> Table {
        let mut columns = Vec::new();
        add_columns(layout, "", 0, &mut columns);
        Table::new(Kind::Members, "", 0, 0, 1, columns)
    }

    pub fn cells(&self) -> usize {
        self.rows * self.columns.len()
    }

    /// The byte offset and the type of a cell. Cells are counted row by row.
    pub fn cell(&self, index: usize) -> (u64, ScalarType) {
        let column = &self.columns[index % self.columns.len()];
        (self.start + (index / self.columns.len()) as u64 * self.stride + column.offset, column.scalar)
    }
}

/// The tables of `size` bytes. They end with a raw one, unless a declared one is just that.
pub fn tables(layout: &Layout, image: Option<Image>, view: ScalarType, size: u64) -> Vec<Table> {
    let (mut tables, mut members, step) = (Vec::new(), Vec::new(), u64::from(view.bytes()));
    let column = |name: &str, index: u64| Column { name: name.into(), offset: index * step, scalar: view };
    match image.filter(|_| matches!(layout.shape, Shape::Opaque { .. })) {
        Some(Image { format, .. }) => {
            let stride = u64::from(format.bytes());
            let is_packed = stride != step * format.bits.len() as u64;
            let name =
                |index| if is_packed { "" } else { ["r", "g", "b", "a"].get(index as usize).copied().unwrap_or("") };
            let columns = (0..stride / step).map(|index| column(name(index), index)).collect();
            tables.push(Table::new(Kind::Texels, format.name, 0, stride, size / stride, columns));
        }
        None => split(layout, "", 0, size, &mut members, &mut tables),
    }
    tables.insert(0, Table::new(Kind::Members, "", 0, 0, 1, members));
    tables.retain(|table| table.cells() > 0);
    let raw = Table::new(Kind::Raw, view.name(), 0, step, size / step, vec![column("", 0)]);
    let is_raw = |table: &Table| table.cells() == raw.cells() && table.columns.iter().all(|it| it.scalar == view);
    if !tables.iter().any(is_raw) {
        tables.push(raw);
    }
    tables
}

fn member_path(outer: &str, name: &str, index: usize) -> String {
    let own = if name.is_empty() { format!("member{index}") } else { name.into() };
    if outer.is_empty() { own } else { format!("{outer}.{own}") }
}

// A layout's depth is limited, and so is that of these recursions.
fn split(layout: &Layout, name: &str, start: u64, size: u64, members: &mut Vec<Column>, tables: &mut Vec<Table>) {
    match &layout.shape {
        Shape::Struct { members: parts, .. } => {
            for (index, part) in parts.iter().enumerate() {
                let path = member_path(name, &part.name, index);
                split(&part.layout, &path, start + u64::from(part.offset), size, members, tables);
            }
        }
        Shape::Array { element, length, stride } if *stride > 0 && tables.len() < TABLES => {
            let (stride, mut columns) = (u64::from(*stride), Vec::new());
            add_columns(element, "", 0, &mut columns);
            let rows = size.saturating_sub(start).div_ceil(stride).min(length.map_or(u64::MAX, u64::from));
            tables.push(Table::new(Kind::Array, name, start, stride, rows, columns));
        }
        _ => add_columns(layout, name, start, members),
    }
}

/// Stops at one column past the limit.
fn add_columns(layout: &Layout, name: &str, start: u64, columns: &mut Vec<Column>) {
    match &layout.shape {
        _ if columns.len() > COLUMNS => {}
        Shape::Struct { members, .. } => {
            for (index, member) in members.iter().enumerate() {
                let path = member_path(name, &member.name, index);
                add_columns(&member.layout, &path, start + u64::from(member.offset), columns);
            }
        }
        Shape::Array { element, length, stride } => {
            for index in 0..u64::from(length.unwrap_or(0)) {
                let before = columns.len();
                add_columns(element, &format!("{name}[{index}]"), start + index * u64::from(*stride), columns);
                if columns.len() == before {
                    break;
                }
            }
        }
        shape => values::for_each_leaf(layout, "", layout.size.into(), &mut |leaf| {
            let name = match shape {
                Shape::Matrix { .. } => format!("{name}[{}][{}]", leaf.column, leaf.row),
                Shape::Vector { count: ..=4, .. } => member_path(name, ["x", "y", "z", "w"][leaf.row as usize], 0),
                Shape::Vector { .. } => format!("{name}[{}]", leaf.row),
                _ => name.into(),
            };
            columns.push(Column { name, offset: start + leaf.offset, scalar: leaf.scalar });
        }),
    }
}

#[cfg(test)]
mod tests {
    use spvlab_ir::reflect::Member;

    use super::*;

    fn shaped(size: u32, shape: Shape) -> Layout {
        Layout::new(size, 4, shape)
    }

    fn structure(size: u32, members: Vec<(&str, u32, Layout)>) -> Layout {
        let members = members.into_iter().map(|(name, offset, layout)| Member { name: name.into(), offset, layout });
        shaped(size, Shape::Struct { name: String::new(), members: members.collect() })
    }

    #[test]
    fn cells_follow_offsets_strides_and_matrix_order() {
        let matrix = Shape::Matrix { scalar: ScalarType::F32, columns: 2, rows: 2, stride: 16, row_major: true };
        let element = structure(48, vec![("id", 0, Layout::scalar(ScalarType::I32)), ("m", 16, shaped(32, matrix))]);
        let items = Layout::array(element, None, Some(64));
        let block = structure(16, vec![("count", 4, Layout::scalar(ScalarType::U32)), ("items", 16, items)]);

        let [members, items, raw] = &tables(&block, None, ScalarType::U32, 16 + 2 * 64)[..] else { panic!() };
        assert_eq!(members.cell(0), (4, ScalarType::U32));
        let names: Vec<_> = items.columns.iter().map(|column| &column.name).collect();
        assert_eq!(names, ["id", "m[0][0]", "m[0][1]", "m[1][0]", "m[1][1]"]);
        assert_eq!((5..10).map(|cell| items.cell(cell).0).collect::<Vec<_>>(), [80, 96, 112, 100, 116]);
        assert_eq!((items.rows, raw.rows), (2, 36));
    }

    #[test]
    fn a_wide_element_is_cut_and_its_rest_is_in_the_raw_table() {
        let row = Layout::array(Layout::scalar(ScalarType::F32), Some(1000), None);
        let [rows, raw] = &tables(&Layout::array(row, None, None), None, ScalarType::F32, 8000)[..] else { panic!() };
        assert_eq!((rows.is_cut, rows.columns.len(), raw.rows), (true, COLUMNS, 2000));
    }
}
