//! Values as text, for the debugger. An undefined scalar is `?`, and a pointer shows what it points to.

use spvlab_ir::ir::{Id, Module, Type};
use spvlab_ir::reflect::ScalarType;

use super::machine::{Invocation, World};
use super::memory::{Space, offset_of, region_of, scalars_in};
use super::program::{Cell, Home, Program};

/// The most parts of one value that are shown.
const PARTS: usize = 64;

pub fn value(program: &Program, world: &World, invocation: &Invocation, op: Id) -> Option<String> {
    let (module, cells) = (&program.module, &invocation.storage.cells);
    let (ty, mut renderer) = (module.type_of(op), Renderer { program, out: String::new(), parts_left: PARTS });
    let pointee = module.pointer(ty).map(|(_, pointee)| pointee);
    match (program.homes[op], pointee) {
        (Home::Points(slot), Some(pointee)) => renderer.value(pointee, cells.get(slot as usize..)?),
        (Home::Cells(slot), Some(pointee)) => {
            let pointer = *cells.get(slot as usize)?;
            let contents = contents(program, world, invocation, op, pointee, pointer);
            if contents.is_none() || !module.opcode(op).is_variable() {
                renderer.pointer(pointer);
                renderer.out += if contents.is_some() { " → " } else { "" };
            }
            contents.inspect(|cells| renderer.value(pointee, cells));
        }
        (Home::Cells(slot), _) if program.cell_counts[ty] > 0 => renderer.value(ty, cells.get(slot as usize..)?),
        _ => return None,
    }
    Some(renderer.out)
}

/// The first cells of what a pointer points to, if it can be shown.
fn contents(
    program: &Program,
    world: &World,
    invocation: &Invocation,
    op: Id,
    pointee: Id,
    pointer: Cell,
) -> Option<Vec<Cell>> {
    const LARGEST: u32 = 1 << 16;
    let (index, offset) = (region_of(pointer.bits), usize::try_from(offset_of(pointer.bits)).ok()?);
    let region = program.regions.get(index).filter(|_| pointer.origin.is_defined())?;
    let layout = program.pointees.get(&op).cloned().unwrap_or_else(|| program.layouts.of(&program.module, pointee));
    if layout.runtime_array().is_some()
        || layout.size.max(layout.data_bytes()) > LARGEST
        || offset.saturating_add(layout.size as usize) > region.size
    {
        return None;
    }
    let (bytes, start) = match region.space {
        Space::Private { start } => (&invocation.storage.memory, start + offset),
        _ => (&world.blocks[index].bytes, offset),
    };
    let mut cells = Vec::new();
    let mut read = |at: u32, scalar: ScalarType, _| {
        let (at, size) = (start + at as usize, scalar.bytes() as usize);
        cells.push(if at + size <= bytes.data.len() { bytes.read(at, size) } else { Cell::default() });
    };
    scalars_in(&layout, 0, &mut read).ok().map(|()| cells)
}

struct Renderer<'p> {
    program: &'p Program,
    out: String,
    /// This also bounds the depth of the recursion.
    parts_left: usize,
}

impl Renderer<'_> {
    fn pointer(&mut self, cell: Cell) {
        self.out += &match (self.program.regions.get(region_of(cell.bits)), offset_of(cell.bits)) {
            _ if !cell.origin.is_defined() => "?".into(),
            _ if cell.bits == 0 => "null".into(),
            (Some(region), offset) if region_of(cell.bits) > 0 => {
                let name = region.name.replace('`', "");
                if offset == 0 { format!("&{name}") } else { format!("&{name}{offset:+}") }
            }
            _ => format!("{:#x}", cell.bits),
        };
    }

    fn value(&mut self, ty: Id, cells: &[Cell]) {
        let module = &self.program.module;
        let first = cells.first().copied().unwrap_or_default();
        match (module.ty(ty), module.scalar(ty).and_then(ScalarType::of)) {
            (Type::Struct { .. }, _) => self.parts(module, ty, cells, ['{', '}']),
            (Type::Array { .. } | Type::Matrix { .. }, _) => self.parts(module, ty, cells, ['[', ']']),
            (Type::Vector { .. }, _) => self.parts(module, ty, cells, ['(', ')']),
            (_, Some(scalar)) if first.origin.is_defined() => self.out += &scalar.text(first.bits),
            _ => self.pointer(first),
        }
    }

    fn parts(&mut self, module: &Module, ty: Id, mut cells: &[Cell], [open, close]: [char; 2]) {
        self.out.push(open);
        for index in 0..module.part_count(ty).unwrap_or(0) as u32 {
            self.out += if index > 0 { ", " } else { "" };
            let Some(part) = module.part_type(ty, index).filter(|_| self.parts_left > 0) else {
                self.out.push('…');
                break;
            };
            self.parts_left -= 1;
            if let Some((_, name)) = module.member_names(ty).find(|&(member, name)| member == index && !name.is_empty())
            {
                self.out += &format!("{}: ", String::from_utf8_lossy(name));
            }
            self.value(part, cells);
            cells = cells.get(self.program.cell_counts[part] as usize..).unwrap_or_default();
        }
        self.out.push(close);
    }
}
