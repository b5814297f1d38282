//! Gives constants, variables and a kernel's parameters their places and their first values.

use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::spv::{Decoration, SamplerAddressingMode, SamplerFilterMode, StorageClass};
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Id, Type};
use spvlab_ir::reflect::{ResourceKind, data_type, is_by_value};

use super::{Compiled, Compiler};
use crate::RUN_BYTES;
use crate::cpu::address_of;
use crate::cpu::findings::Origin;
use crate::cpu::memory::{Region, Space, pointer_to, region_of};
use crate::cpu::program::{Home, Instruction, Rare, Value};
use crate::job::{Address, Filter, Sampler};

impl Compiler<'_> {
    /// The code that runs once.
    pub(super) fn set_up(&mut self) -> Compiled {
        let module = self.module;
        self.program.regions.push(Region::new("null".into(), Space::Global, 0));
        for binding in &self.prepared.bindings {
            let (key, name) = (&binding.key, &binding.resource.name);
            let space = if binding.resource.kind == ResourceKind::LocalMemory { Space::Shared } else { Space::Global };
            let name = if name.is_empty() { key.clone() } else { format!("`{name}` ({key})") };
            let region = Region::new(name, space, binding.bytes.len());
            let is_written = binding.resource.usage.written;
            self.program.regions.push(Region { is_written, image: binding.image, sampler: binding.sampler, ..region });
        }
        let used: Vec<Id> = module.declarations.iter().copied().filter(|&op| self.reach.is_used[op]).collect();
        let mut aliased_blocks = None;
        for &op in &used {
            self.op = op;
            match module.opcode(op) {
                _ if let Some((_, bits)) = module.scalar_value(op) => {
                    self.program.homes[op] = Home::Cells(self.constant(bits).slot)
                }
                opcode if opcode.is_variable() => self.global_variable(&mut aliased_blocks)?,
                Opcode::ConstantNull => _ = self.result()?,
                Opcode::ConstantSampler => self.constant_sampler(),
                opcode if opcode.is_constant() || opcode == Opcode::Undef => self.op(op)?,
                _ => {}
            }
        }
        self.emit(Instruction::Return);
        Ok(())
    }

    /// The code with which each invocation starts.
    pub(super) fn prologue(&mut self) -> Compiled {
        let module = self.module;
        for &op in module.declarations.iter().filter(|&&op| self.reach.is_used[op] && module.opcode(op).is_variable()) {
            self.op = op;
            if let Some(built_in) = module.decoration_value(op, Decoration::BuiltIn) {
                self.built_in(built_in)?;
            } else if module.words(op)[0] == StorageClass::Private {
                self.initialize()?;
            }
        }
        let entry = self.reach.functions[0];
        for &parameter in &entry.parameters {
            self.op = parameter;
            let (to, ty, pointer) = (self.result()?, module.type_of(parameter), self.binding_pointer()?);
            match module.ty(ty) {
                Type::Pointer { .. } | Type::Image(_) | Type::Sampler => self.copy(to.slot, pointer),
                _ => {
                    let layout = self.prepared.layout(ty);
                    self.load_parts(to, pointer.slot, &layout)?;
                }
            }
        }
        let target = self.label(entry.id);
        self.emit(Instruction::Jump { target });
        Ok(())
    }

    fn binding_pointer(&mut self) -> Compiled<Value> {
        let binding = self.prepared.bindings_of(self.op).next().ok_or_else(|| {
            let storage = self.module.pointer(self.module.type_of(self.op)).map_or(0, |(storage, _)| storage);
            self.lacking_with(&format!("in {} storage with no binding", Kind::StorageClass.name_of(storage)))
        })?;
        Ok(self.constant(address_of(binding)))
    }

    fn add_region(&mut self, region: Region) -> u32 {
        self.program.regions.push(region);
        self.program.regions.len() as u32 - 1
    }

    /// Makes a region for a variable, or for the copy of a parameter.
    fn allocate(&mut self, ty: Id, mut space: Space) -> Compiled<u32> {
        let size = self.stride_of(ty) as usize;
        self.variable_bytes += 3 * size as u64;
        if self.variable_bytes > RUN_BYTES {
            return Err(Finding::new(
                self.op,
                format!("the variables take more than the {} MiB allowed", RUN_BYTES >> 20),
            ));
        }
        if let Space::Private { start } = &mut space {
            *start = self.program.private_bytes;
            self.program.private_bytes += size;
        }
        let name = match self.module.name(self.op) {
            Some(name) => format!("`{}`", String::from_utf8_lossy(name)),
            None if space == Space::Shared => "a shared variable".into(),
            None => "a variable".into(),
        };
        Ok(self.add_region(Region { variable: self.op, ..Region::new(name, space, size) }))
    }

    fn point_to(&mut self, region: u32) {
        self.program.homes[self.op] = Home::Cells(self.constant(pointer_to(region)).slot);
    }

    fn place_private(&mut self) -> Compiled {
        let ty = data_type(self.module, self.op);
        if self.reach.is_in_cells[self.op] {
            self.program.homes[self.op] = Home::Points(self.temporary(self.program.cell_counts[ty])?.slot);
            return Ok(());
        }
        self.allocate(ty, Space::Private { start: 0 }).map(|region| self.point_to(region))
    }

    fn global_variable(&mut self, aliased_blocks: &mut Option<u32>) -> Compiled {
        let (module, op) = (self.module, self.op);
        let ty = data_type(module, op);
        match module.words(op)[0] {
            _ if module.decoration(op, Decoration::BuiltIn).is_some() => self.place_private()?,
            StorageClass::Private => self.place_private()?,
            StorageClass::Workgroup => {
                let mut region = self.allocate(ty, Space::Shared)?;
                self.program.regions[region as usize].starts_zeroed = self.initializer().is_some();
                // Shared variables with an explicit layout all start at the same address.
                if self.prepared.is_block(ty) {
                    let first = *aliased_blocks.get_or_insert(region);
                    if first != region {
                        let size = self.program.regions.pop().map_or(0, |own| own.size);
                        self.program.regions[first as usize].size = self.program.regions[first as usize].size.max(size);
                        region = first;
                    }
                }
                self.point_to(region);
            }
            StorageClass::CrossWorkgroup | StorageClass::UniformConstant if self.program.is_kernel => {
                self.allocate(ty, Space::Global).map(|region| self.point_to(region))?;
                if self.initializer().is_some() {
                    self.initialize()?;
                }
            }
            _ => {
                let pointer = self.binding_pointer()?;
                // OpenGL's atomic counters share a buffer.
                self.program.cells[pointer.slot as usize].bits +=
                    u64::from(module.decoration_value(op, Decoration::Offset).unwrap_or(0));
                self.program.homes[op] = Home::Cells(pointer.slot);
            }
        }
        Ok(())
    }

    pub(super) fn local_variable(&mut self) -> Compiled {
        self.place_private()?;
        self.initialize()
    }

    fn initializer(&self) -> Option<Id> {
        self.module.uses(self.op).nth(usize::from(self.module.opcode(self.op) == Opcode::UntypedVariableKHR))
    }

    fn initialize(&mut self) -> Compiled {
        let ty = data_type(self.module, self.op);
        let origin = match self.initializer() {
            None => Origin::UNWRITTEN,
            Some(null) if self.module.opcode(null) == Opcode::ConstantNull => Origin::DEFINED,
            Some(initializer) => return self.value(initializer).and_then(|value| self.store(self.op, value, ty)),
        };
        match self.program.homes[self.op] {
            Home::Points(slot) => {
                self.emit(Instruction::Clear { to: Value { slot, count: self.program.cell_counts[ty] }, origin })
            }
            _ => {
                let pointer = self.slot(self.op)?;
                let region = region_of(self.program.cells[pointer as usize].bits) as u32;
                self.emit_rare(Rare::Clear { region, origin })
            }
        }
        Ok(())
    }

    fn built_in(&mut self, built_in: u32) -> Compiled {
        let ty = data_type(self.module, self.op);
        let count = self.program.cell_counts[ty];
        if count > 4 || self.program.grid.built_in(built_in, 0, self.program.is_kernel).is_none() {
            return Err(Finding::new(
                self.op,
                format!("the interpreter lacks the built-in {}", Kind::BuiltIn.name_of(built_in)),
            ));
        }
        let to = self.temporary(count)?;
        self.emit_rare(Rare::BuiltIn { to, built_in });
        self.store(self.op, to, ty)
    }

    pub(super) fn copy_if_passed_by_value(&mut self, parameter: Id) -> Compiled {
        let pointer = self.module.pointer(self.module.type_of(parameter));
        let Some((_, ty)) = pointer.filter(|_| is_by_value(self.module, parameter)) else {
            return Ok(());
        };
        self.op = parameter;
        let (region, copy) =
            (self.allocate(ty, Space::Private { start: 0 })?, self.temporary(self.program.cell_counts[ty])?);
        self.load(copy, parameter, ty)?;
        let (to, own) = (self.slot(parameter)?, self.constant(pointer_to(region)));
        self.copy(to, own);
        self.store(parameter, copy, ty)
    }

    fn constant_sampler(&mut self) {
        let words = self.module.words(self.op);
        let address = match words[0] {
            SamplerAddressingMode::Clamp => Address::Border,
            SamplerAddressingMode::Repeat => Address::Repeat,
            SamplerAddressingMode::RepeatMirrored => Address::Mirror,
            _ => Address::Clamp,
        };
        let filter = if words[2] == SamplerFilterMode::Linear { Filter::Linear } else { Filter::Nearest };
        let sampler = Some(Sampler { address, filter, unnormalized: words[1] == 0, ..Sampler::default() });
        let region = self.add_region(Region { sampler, ..Region::new("a sampler".into(), Space::Global, 0) });
        self.point_to(region);
    }
}
