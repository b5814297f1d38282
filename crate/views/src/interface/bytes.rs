//! A block's bytes as rows of sixteen, with the padding that lies between its members.

use serde::Serialize;
use spvlab_ir::reflect::{Layout, ScalarType, Shape};

use crate::subject::sorted;

const ROW: u32 = 16;
/// A longer array, or one of structs or arrays, shows its first element, and one piece for the rest.
const LONGEST_UNROLLED: u32 = 4;
/// What comes after this many pieces is shown as one.
const MOST_PIECES: usize = 256;
/// Empty structs make no piece, so the walk needs an end of its own.
const MOST_VISITS: usize = 16 * MOST_PIECES;

#[derive(Debug, Serialize)]
pub struct ByteMap {
    /// With a runtime array counted as empty.
    pub size: u32,
    pub padding: u32,
    /// The stride of the runtime array at its end.
    pub stride: Option<u32>,
    pub rows: Vec<ByteRow>,
}

/// Sixteen bytes, or any number of them that belong to one piece.
#[derive(Debug, Serialize)]
pub struct ByteRow {
    pub offset: u32,
    pub cells: Vec<Cell>,
}

/// The part of a piece that lies in one row.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Cell {
    /// `field`, `padding`, or `more` for what is not spelled out.
    pub kind: &'static str,
    pub path: String,
    pub ty: String,
    /// Of the whole piece. The rest of a runtime array has no size.
    pub offset: u32,
    pub size: u32,
    /// How many of the row's bytes it takes.
    pub width: u32,
    /// The block's member that it is part of.
    pub member: u32,
    pub line: u32,
}

pub fn map(layout: &Layout, member_lines: &[u32]) -> ByteMap {
    let mut mapper = Mapper { pieces: Vec::new(), visits: 0, end: 0, member: 0, member_lines };
    mapper.add(layout, 0, "");
    if mapper.pieces.len() < MOST_PIECES && mapper.visits < MOST_VISITS {
        mapper.pad_to(layout.size);
    } else if mapper.end < layout.size {
        mapper.push("more", "further members".into(), String::new(), layout.size - mapper.end);
    }
    ByteMap {
        size: layout.size,
        padding: layout.size.saturating_sub(layout.data_bytes()),
        stride: layout.runtime_array().map(|(_, stride, _)| stride),
        rows: rows(mapper.pieces),
    }
}

struct Mapper<'l> {
    pieces: Vec<Cell>,
    visits: usize,
    end: u32,
    member: u32,
    member_lines: &'l [u32],
}

impl Mapper<'_> {
    fn push(&mut self, kind: &'static str, path: String, ty: String, size: u32) {
        let (offset, member) = (self.end, self.member);
        let line = self.member_lines.get(member as usize).copied().unwrap_or(0);
        self.pieces.push(Cell { kind, path, ty, offset, size, width: 0, member, line });
        self.end = offset.saturating_add(size);
    }

    fn pad_to(&mut self, offset: u32) {
        if offset > self.end {
            self.push("padding", String::new(), String::new(), offset - self.end);
        }
    }

    /// What overlaps an earlier piece is left out: the verifier reports that.
    fn piece(&mut self, kind: &'static str, path: String, ty: String, offset: u32, size: u32) {
        if offset >= self.end && self.pieces.len() < MOST_PIECES {
            self.pad_to(offset);
            self.push(kind, path, ty, size);
        }
    }

    fn lanes(&mut self, path: String, scalar: ScalarType, count: u32, offset: u32) {
        let ty = if count == 1 { scalar.name().into() } else { format!("{count}×{}", scalar.name()) };
        self.piece("field", path, ty, offset, scalar.bytes().saturating_mul(count));
    }

    /// Reflection bounds the depth of a layout.
    fn add(&mut self, layout: &Layout, offset: u32, path: &str) {
        if self.pieces.len() >= MOST_PIECES || offset < self.end || self.visits == MOST_VISITS {
            return;
        }
        self.visits += 1;
        let step = |index: u32, stride: u32| offset.saturating_add(index.saturating_mul(stride));
        match layout.shape {
            Shape::Scalar { scalar } => self.lanes(path.into(), scalar, 1, offset),
            Shape::Vector { scalar, count } => self.lanes(path.into(), scalar, count, offset),
            Shape::Pointer { .. } => self.piece("field", path.into(), "pointer".into(), offset, layout.size),
            Shape::Opaque { .. } => {}
            Shape::TooLarge => self.piece("more", path.into(), "too large to show".into(), offset, layout.size),
            Shape::Matrix { scalar, columns, rows, stride, row_major } => {
                let (word, lines, count) = if row_major { ("row", rows, columns) } else { ("column", columns, rows) };
                for line in 0..lines.min(ROW) {
                    self.lanes(format!("{path} {word} {line}"), scalar, count, step(line, stride));
                }
            }
            Shape::Array { ref element, length, stride } => {
                let is_plain = !matches!(element.shape, Shape::Struct { .. } | Shape::Array { .. });
                let shown = length.filter(|&length| length <= LONGEST_UNROLLED && is_plain).unwrap_or(1);
                (0..shown).for_each(|index| self.add(element, step(index, stride), &format!("{path}[{index}]")));
                if length != Some(shown) {
                    let last = length.map(|length| length.saturating_sub(1).to_string()).unwrap_or_default();
                    let indices = if last == "1" { last } else { format!("1…{last}") };
                    let (path, size) = (format!("{path}[{indices}]"), layout.size.saturating_sub(stride));
                    self.piece("more", path, format!("stride {stride}"), step(1, stride), size);
                }
            }
            Shape::Struct { ref members, .. } => {
                for (_, index) in sorted(members.iter().map(|member| member.offset).zip(0..).collect()) {
                    let member = &members[index as usize];
                    let name = if member.name.is_empty() { &index.to_string() } else { &member.name };
                    if path.is_empty() || path == "[0]" {
                        self.member = index;
                    }
                    let path = [path, if path.is_empty() { "" } else { "." }, name].concat();
                    self.add(&member.layout, offset.saturating_add(member.offset), &path);
                }
            }
        }
    }
}

fn rows(pieces: Vec<Cell>) -> Vec<ByteRow> {
    let mut rows: Vec<ByteRow> = Vec::new();
    for piece in pieces {
        let mut at = piece.offset;
        // An endless piece fills its row.
        let end = at.saturating_add(if piece.size == 0 { ROW - at % ROW } else { piece.size });
        while at < end {
            let width = (end - at).min(ROW - at % ROW);
            let cell = Cell { width, ..piece.clone() };
            match rows.last_mut() {
                Some(row) if !at.is_multiple_of(ROW) => row.cells.push(cell),
                _ => rows.push(ByteRow { offset: at, cells: vec![cell] }),
            }
            at += if width == ROW { (end - at) / ROW * ROW } else { width };
        }
    }
    rows
}
