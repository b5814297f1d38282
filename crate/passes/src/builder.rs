//! Builds functions op by op.

use spvlab_ir::grammar::spv::StorageClass;
use spvlab_ir::grammar::{ExtSet, Kind, Opcode, Version};
use spvlab_ir::ir::{Block, Function, Id, Module, Operands};

use crate::rewrite::{blocks, variable};

/// A module, and the function that is being added to it. Types and constants come from [`module`](Self::module).
/// Nothing is checked here: that is the verifier's job.
pub struct Builder {
    /// The module so far.
    pub module: Module,
    pub(crate) function: Function,
    pub(crate) variables: Vec<Id>,
    /// The place in the input that new ops get.
    pub(crate) position: u32,
}

impl Builder {
    /// An empty module with these values of `AddressingModel` and `MemoryModel`. It declares nothing:
    /// [`update_vce`](crate::update_vce) does that at the end.
    pub fn new(addressing: u32, memory: u32) -> Builder {
        let mut module = Module::new(Version::FIRST);
        let models = module.add(
            Opcode::MemoryModel,
            Id::NONE,
            Operands::new().push(Kind::AddressingModel, addressing).push(Kind::MemoryModel, memory),
        );
        module.memory_model.push(models);
        Builder { module, function: Function::default(), variables: Vec::new(), position: 0 }
    }

    /// Adds a parameter to the function being built.
    pub fn parameter(&mut self, ty: Id) -> Id {
        let id = self.unplaced(Opcode::FunctionParameter, ty, &Operands::new());
        self.function.parameters.push(id);
        id
    }

    /// A label to branch to now and [`start`](Self::start) later.
    pub fn label(&mut self) -> Id {
        blocks::label(&mut self.module)
    }

    /// Starts a block. The ops that follow go into it.
    pub fn start(&mut self, label: Id) {
        self.module.set_position(label, self.position);
        self.function.blocks.push(Block::empty(label));
    }

    /// Adds an op whose operands are all ids. `ty` is [`Id::NONE`] for one without a result.
    pub fn op(&mut self, opcode: Opcode, ty: Id, operands: &[Id]) -> Id {
        self.op_with(opcode, ty, &Operands::of_ids(operands.iter().copied()))
    }

    /// Adds any op. The first one starts the function's entry block.
    pub fn op_with(&mut self, opcode: Opcode, ty: Id, operands: &Operands) -> Id {
        let id = self.unplaced(opcode, ty, operands);
        self.place(id);
        id
    }

    /// Adds an extended instruction, and imports its set.
    pub fn extended(&mut self, set: ExtSet, number: u32, ty: Id, operands: &[Id]) -> Id {
        let mut all = Operands::of_ids([self.module.import(set.import().as_bytes())]);
        all.push(Kind::LiteralExtInstInteger, number).append(&Operands::of_ids(operands.iter().copied()));
        self.op_with(Opcode::ExtInst, ty, &all)
    }

    /// Adds a variable: to the function if `storage` is `Function`, and else to the module.
    pub fn variable(&mut self, storage: u32, pointee: Id) -> Id {
        let id = variable(&mut self.module, storage, pointee);
        self.module.set_position(id, self.position);
        if storage == StorageClass::Function { &mut self.variables } else { &mut self.module.declarations }.push(id);
        id
    }

    /// Reads what a pointer points to.
    pub fn load(&mut self, pointer: Id) -> Id {
        let (_, pointee) = self.module.pointer(self.module.type_of(pointer)).unwrap_or_default();
        self.op(Opcode::Load, pointee, &[pointer])
    }

    /// Writes through a pointer.
    pub fn store(&mut self, pointer: Id, value: Id) {
        self.op(Opcode::Store, Id::NONE, &[pointer, value]);
    }

    /// Ends the block with a branch.
    pub fn branch(&mut self, target: Id) {
        self.op(Opcode::Branch, Id::NONE, &[target]);
    }

    /// Makes the block the header of a selection, given its merge block, or of a loop, given its continue target too.
    pub fn merge(&mut self, merge: Id, continue_target: Option<Id>) {
        let mut operands = Operands::of_ids([merge].into_iter().chain(continue_target));
        match continue_target {
            Some(_) => self.op_with(Opcode::LoopMerge, Id::NONE, operands.push(Kind::LoopControl, 0)),
            None => self.op_with(Opcode::SelectionMerge, Id::NONE, operands.push(Kind::SelectionControl, 0)),
        };
    }

    /// Adds the function that has been built to the module, and gets ready for the next.
    pub fn finish_function(&mut self, name: &str, result: Id) -> Id {
        let id = self.module.reserve();
        self.module.set_name(id, name.as_bytes());
        self.define_function(id, result);
        id
    }

    pub(crate) fn define_function(&mut self, id: Id, result: Id) {
        let mut function = Function { id, ..std::mem::take(&mut self.function) };
        if let Some(entry) = function.blocks.first_mut() {
            entry.ops.insert_many(0, self.variables.drain(..));
        }
        let parameters: Vec<Id> = function.parameters.iter().map(|&parameter| self.module.type_of(parameter)).collect();
        let ty = self.module.function_type(result, parameters);
        self.module.define(id, Opcode::Function, result, Operands::new().push(Kind::FunctionControl, 0).id(ty));
        self.module.functions.push(function);
    }

    fn unplaced(&mut self, opcode: Opcode, ty: Id, operands: &Operands) -> Id {
        let id = self.module.add(opcode, ty, operands);
        self.module.set_position(id, self.position);
        id
    }

    pub(crate) fn place(&mut self, op: Id) {
        if self.function.blocks.is_empty() {
            let entry = self.label();
            self.start(entry);
        }
        self.function.blocks.last_mut().expect("started above").ops.push(op);
    }

    /// Whether the last block is yet to get its terminator.
    pub(crate) fn is_open(&self) -> bool {
        self.function.blocks.last().is_some_and(|block| block.terminator(&self.module).is_none())
    }
}
