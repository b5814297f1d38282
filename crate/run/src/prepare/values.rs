//! Values shaped like a declared type, to bytes and back.

use serde_json::{Map, Value};
use spvlab_ir::reflect::{Layout, Member, ScalarType, Shape, matrix_steps};

use crate::{JobError, numbers};

/// One scalar in a layout.
#[derive(Clone, Copy)]
pub struct Leaf<'l> {
    pub offset: u64,
    pub scalar: ScalarType,
    /// The name of the innermost member that holds it.
    pub name: &'l str,
    /// Its index in the outermost array, if it is in one.
    pub element: Option<u64>,
    /// The scalar, vector, matrix or pointer that it is part of.
    pub shape: &'l Shape,
    /// Its row in a vector or a matrix.
    pub row: u32,
    pub column: u32,
}

/// Visits, in declared order, each scalar that lies within the first `size` bytes. Where parts overlap or are empty it
/// may stop early, so that the time stays in line with `size`.
pub fn for_each_leaf<'l>(layout: &'l Layout, name: &'l str, size: u64, visit: &mut impl FnMut(Leaf<'l>)) {
    let root = Leaf { offset: 0, scalar: ScalarType::U8, name, element: None, shape: &layout.shape, row: 0, column: 0 };
    walk(layout, root, size, &mut size.saturating_add(Layout::PARTS.into()), visit);
}

/// Each part that holds no others takes one from `budget`.
fn walk<'l>(layout: &'l Layout, at: Leaf<'l>, size: u64, budget: &mut u64, visit: &mut impl FnMut(Leaf<'l>)) {
    match &layout.shape {
        Shape::Array { element, length, stride } if *stride > 0 && at.offset < size && *length != Some(0) => {
            let stride = u64::from(*stride);
            let fitting = (size - at.offset).div_ceil(stride);
            for index in 0..length.map_or(fitting, |length| fitting.min(length.into())) {
                if *budget == 0 {
                    return;
                }
                let element_at = Leaf { offset: at.offset + index * stride, element: at.element.or(Some(index)), ..at };
                walk(element, element_at, size, budget, visit);
            }
        }
        Shape::Struct { members, .. } if !members.is_empty() => {
            for Member { name, offset, layout } in members.iter() {
                walk(layout, Leaf { offset: at.offset + u64::from(*offset), name, ..at }, size, budget, visit);
            }
        }
        shape => {
            *budget = budget.saturating_sub(1);
            let Some(grid) = Grid::of(shape) else { return };
            for (column, row) in (0..grid.columns).flat_map(|column| (0..grid.rows).map(move |row| (column, row))) {
                let offset = at.offset + grid.offset(column, row);
                if offset + u64::from(grid.scalar.bytes()) <= size {
                    visit(Leaf { offset, scalar: grid.scalar, shape, row, column, ..at });
                }
            }
        }
    }
}

/// A scalar, a vector or a matrix, as columns of rows.
struct Grid {
    scalar: ScalarType,
    columns: u32,
    rows: u32,
    column_step: u32,
    row_step: u32,
}

impl Grid {
    fn of(shape: &Shape) -> Option<Grid> {
        let column =
            |scalar: ScalarType, rows| Grid { scalar, columns: 1, rows, column_step: 0, row_step: scalar.bytes() };
        Some(match *shape {
            Shape::Scalar { scalar } | Shape::Pointer { scalar } => column(scalar, 1),
            Shape::Vector { scalar, count } => column(scalar, count),
            Shape::Matrix { scalar, columns, rows, stride, row_major } => {
                let (column_step, row_step) = matrix_steps(scalar, stride, row_major);
                Grid { scalar, columns, rows, column_step, row_step }
            }
            _ => return None,
        })
    }

    fn offset(&self, column: u32, row: u32) -> u64 {
        u64::from(column) * u64::from(self.column_step) + u64::from(row) * u64::from(self.row_step)
    }
}

/// What a job calls each member: its name, or its index if that would not tell it from the others.
fn member_keys(members: &[Member]) -> Vec<String> {
    let mut seen = foldhash::HashSet::default();
    let named = members.iter().all(|member| !member.name.is_empty() && seen.insert(&member.name));
    members.iter().enumerate().map(|(at, member)| if named { member.name.clone() } else { at.to_string() }).collect()
}

/// The one member of a block that only wraps it, if `value` is written for that member.
fn wrapped<'l>(members: &'l [Member], value: &Value) -> Option<&'l Member> {
    let [only] = members else { return None };
    let names_it = |fields: &Map<String, Value>| fields.keys().all(|key| *key == only.name || key == "0");
    (!value.as_object().is_some_and(names_it)).then_some(only)
}

/// How many elements a value gives the runtime array that ends its type.
pub fn runtime_length(layout: &Layout, value: &Value) -> Option<u64> {
    match &layout.shape {
        Shape::Array { length: None, .. } => Some(value.as_array()?.len() as u64),
        Shape::Struct { members, .. } => {
            let last = match (wrapped(members, value), value) {
                (Some(_), _) => value,
                (_, Value::Object(fields)) => fields.get(member_keys(members).last()?)?,
                _ => value.get(members.len().checked_sub(1)?)?,
            };
            runtime_length(&members.last()?.layout, last)
        }
        _ => None,
    }
}

/// Writes a value over `bytes`. Parts that it leaves out stay as they are.
pub fn encode(layout: &Layout, value: &Value, bytes: &mut [u8], offset: u64) -> Result<(), JobError> {
    match &layout.shape {
        Shape::Array { element, length, stride } => each(value, length.unwrap_or(u32::MAX), |index, value| {
            encode(element, value, bytes, offset + u64::from(index) * u64::from(*stride))
        }),
        Shape::Struct { members, .. } => {
            let mut put = |member: &Member, value: &Value| {
                encode(&member.layout, value, bytes, offset + u64::from(member.offset))
            };
            if let Some(only) = wrapped(members, value) {
                return put(only, value);
            }
            let Value::Object(fields) = value else {
                return each(value, members.len() as u32, |index, value| put(&members[index as usize], value));
            };
            let keys = member_keys(members);
            let places: foldhash::HashMap<&String, usize> = keys.iter().zip(0..).collect();
            fields.iter().try_for_each(|(key, value)| {
                let index = places.get(key).copied().or(key.parse().ok());
                let listed = || keys[..keys.len().min(20)].join(", ");
                let unknown = || JobError::new(format!("there is no such member; the struct has {}", listed()));
                let member = index.and_then(|index| members.get(index)).ok_or_else(unknown);
                member.and_then(|member| put(member, value)).map_err(|error| error.within(key))
            })
        }
        shape => {
            let grid = Grid::of(shape).ok_or_else(|| JobError::new("this type holds no numbers"))?;
            let mut put = |column, row, value: &Value| {
                let bits = numbers::from_json(grid.scalar, value).map_err(JobError::new)?;
                numbers::write(grid.scalar, bits, bytes, offset + grid.offset(column, row));
                Ok(())
            };
            match shape {
                Shape::Matrix { .. } => each(value, grid.columns, |column, rows| {
                    each(rows, grid.rows, |row, value| put(column, row, value))
                }),
                Shape::Vector { .. } => each(value, grid.rows, |row, value| put(0, row, value)),
                _ => put(0, 0, value),
            }
        }
    }
}

fn each(list: &Value, most: u32, mut put: impl FnMut(u32, &Value) -> Result<(), JobError>) -> Result<(), JobError> {
    let list = list.as_array().ok_or_else(|| JobError::new("expected a list"))?;
    if list.len() > most as usize {
        return Err(JobError::new(format!("the list has {} elements, and the type only {most}", list.len())));
    }
    (0..).zip(list).try_for_each(|(index, value)| put(index, value).map_err(|error| error.within(index)))
}

/// The value that these bytes hold. Arrays end where the bytes do.
pub fn decode(layout: &Layout, bytes: &[u8]) -> Value {
    let from = |offset: u64| bytes.get(offset.try_into().unwrap_or(usize::MAX)..).unwrap_or_default();
    match &layout.shape {
        Shape::Array { element, length, stride } => {
            let starts = (0..bytes.len() as u64).step_by(*stride.max(&1) as usize).filter(|_| element.data_bytes() > 0);
            starts.take(length.unwrap_or(u32::MAX) as usize).map(|start| decode(element, from(start))).collect()
        }
        Shape::Struct { members, .. } => {
            let values = members.iter().map(|member| decode(&member.layout, from(member.offset.into())));
            Value::Object(member_keys(members).into_iter().zip(values).collect())
        }
        shape => {
            let Some(grid) = Grid::of(shape) else { return Value::Null };
            let get =
                |column, row| numbers::to_json(grid.scalar, numbers::read(grid.scalar, from(grid.offset(column, row))));
            let rows = |column| (0..grid.rows).map(|row| get(column, row)).collect::<Value>();
            match shape {
                Shape::Matrix { .. } => (0..grid.columns).map(rows).collect(),
                Shape::Vector { .. } => rows(0),
                _ => get(0, 0),
            }
        }
    }
}
