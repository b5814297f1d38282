//! Turns the entry point of a prepared run into a [`Program`], or names the first op that the interpreter lacks.

mod flow;
mod groups;
mod images;
mod order;
mod pointers;
mod reach;
mod values;
mod variables;

use foldhash::HashMap;
use spvlab_ir::eval::{Computation, Context, Lane};
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::spv::AddressingModel;
use spvlab_ir::grammar::{ExtSet, Opcode};
use spvlab_ir::ir::{Function, Id, IdMap, Module, Scalar, Type};

use super::grid::Grid;
use super::program::{Cell, Home, Instruction, Program, Rare, Slot, Target, Value};
use crate::{Prepared, RUN_BYTES};
use reach::Reach;

/// The most cells that an invocation may have, and the most instructions.
const PROGRAM_SIZE: u32 = 1 << 22;

const U64: Scalar = Scalar::Int { width: 64, signed: false };

type Compiled<T = ()> = Result<T, Finding>;

pub fn compile(prepared: &Prepared, grid: Grid) -> Compiled<Program> {
    let module = &prepared.module;
    let cell_counts = cell_counts(module);
    let reach = Reach::of(module, prepared.entry.function, &cell_counts)?;
    let program = Program {
        module: module.clone(),
        grid,
        code: Vec::new(),
        ops: Vec::new(),
        entry: 0,
        lanes: Vec::new(),
        strides: Vec::new(),
        rare: Vec::new(),
        cells: vec![Cell::default()],
        regions: Vec::new(),
        private_bytes: 0,
        is_kernel: prepared.entry.model == "Kernel",
        homes: IdMap::new(module, Home::Nowhere),
        cell_counts,
        places: IdMap::new(module, None),
        pointees: HashMap::default(),
        layouts: prepared.layouts.clone(),
    };
    let modes = module.execution_modes.iter().filter_map(|&mode| match *module.words(mode) {
        [target, mode, width] if target == prepared.entry.function.0 => Some((mode, width)),
        _ => None,
    });
    let mut compiler = Compiler {
        module,
        prepared,
        reach: &reach,
        program,
        op: Id::NONE,
        function: Id::NONE,
        labels: Vec::new(),
        label_of: IdMap::new(module, None),
        last_meeting: None,

        modes: modes.collect(),
        member_starts: HashMap::default(),
        variable_bytes: 0,
        has_narrow_pointers: module.models().is_some_and(|(addressing, _)| addressing == AddressingModel::Physical32),
    };
    compiler.set_up()?;
    compiler.program.entry = compiler.here();
    compiler.prologue()?;
    reach.functions.iter().try_for_each(|function| compiler.function(function))?;
    compiler.resolve_labels();

    let program = compiler.program;
    let invocation_bytes = (program.cells.len() * size_of::<Cell>()) as u64 + 3 * program.private_bytes as u64;
    if invocation_bytes * u64::from(grid.invocations_per_workgroup()) > RUN_BYTES {
        let message = format!("the values of one workgroup take more than the {} MiB allowed", RUN_BYTES >> 20);
        return Err(Finding::new(prepared.entry.op, message));
    }
    Ok(program)
}

/// How many cells a value of each type takes.
fn cell_counts(module: &Module) -> IdMap<u32> {
    let mut counts = IdMap::new(module, 1u32);
    for &ty in &module.declarations {
        let times =
            |part: Id| counts[part].saturating_mul(module.part_count(ty).unwrap_or(0).min(u32::MAX.into()) as u32);
        counts[ty] = match module.ty(ty) {
            Type::Void | Type::RuntimeArray { .. } => 0,
            Type::Vector { element: part, .. }
            | Type::Matrix { column: part, .. }
            | Type::Array { element: part, .. } => times(part),
            Type::Struct { members } => members.iter().fold(0, |sum, &member| counts[member].saturating_add(sum)),
            Type::SampledImage { .. } => 2,
            _ => 1,
        };
    }
    counts
}

struct Compiler<'p> {
    module: &'p Module,
    prepared: &'p Prepared,
    reach: &'p Reach<'p>,
    program: Program,
    /// The op being compiled, and its function.
    op: Id,
    function: Id,
    /// Each label's place in the code, once it has one.
    labels: Vec<Option<Target>>,
    label_of: IdMap<Option<Target>>,
    /// The latest instruction at which the invocations of a subgroup may have to meet.
    last_meeting: Option<Target>,

    /// The entry point's execution modes that have one parameter, as the float controls do.
    modes: Vec<(u32, u32)>,
    /// For each struct that has been indexed, the cells before each member.
    member_starts: HashMap<Id, Vec<u32>>,
    variable_bytes: u64,
    has_narrow_pointers: bool,
}

impl<'p> Compiler<'p> {
    fn here(&self) -> Target {
        self.program.code.len() as Target
    }

    fn emit(&mut self, instruction: Instruction) {
        self.program.code.push(instruction);
        self.program.ops.push(self.op);
    }

    fn emit_rare(&mut self, rare: Rare) {
        self.emit(Instruction::Rare(self.program.rare.len() as u32));
        self.program.rare.push(rare);
    }

    fn copy(&mut self, to: Slot, from: Value) {
        self.emit(if from.count == 1 {
            Instruction::Copy { to, from: from.slot }
        } else {
            Instruction::CopyMany { to, from }
        });
    }

    /// Applies a function to each lane of its operands.
    fn compute(&mut self, mut lane: Lane, to: Value, operands: &[Value]) {
        self.follow_float_controls(&mut lane.context);
        for at in 0..to.count {
            let operands = std::array::from_fn(|index| operands.get(index).map_or(0, |operand| operand.lane(at)));
            self.emit(Instruction::Compute { lane: self.program.lanes.len() as u32, to: to.slot + at, operands });
        }
        self.program.lanes.push(lane);
    }

    fn follow_float_controls(&self, context: &mut Context) {
        self.modes.iter().for_each(|&(mode, width)| context.follow(mode, width));
    }

    fn compute_core(&mut self, opcode: Opcode, scalar: Scalar, to: Value, operands: &[Value]) {
        self.compute(Lane::core(opcode, scalar).expect("an operation on lanes"), to, operands);
    }

    fn check_size(&self, more: u32) -> Compiled {
        if self.program.cells.len().max(self.program.code.len()) as u64 + u64::from(more) > u64::from(PROGRAM_SIZE) {
            let message = format!("the kernel is too large to interpret: it has over {PROGRAM_SIZE} scalars or steps");
            return Err(Finding::new(self.op, message));
        }
        Ok(())
    }

    fn temporary(&mut self, count: u32) -> Compiled<Value> {
        self.check_size(count)?;
        let slot = self.program.cells.len() as Slot;
        self.program.cells.resize((slot + count) as usize, Cell::default());
        Ok(Value { slot, count })
    }

    fn constant(&mut self, bits: u64) -> Value {
        self.program.cells.push(bits.into());
        Value { slot: self.program.cells.len() as Slot - 1, count: 1 }
    }

    /// The cells of a value. It gets them when it is first mentioned. Those of a function hold what it returns.
    fn value(&mut self, id: Id) -> Compiled<Value> {
        let count = self.program.cell_counts[self.module.type_of(id)];
        if let Home::Cells(slot) = self.program.homes[id] {
            return Ok(Value { slot, count });
        }
        let value = self.temporary(count)?;
        self.program.homes[id] = Home::Cells(value.slot);
        Ok(value)
    }

    fn slot(&mut self, id: Id) -> Compiled<Slot> {
        Ok(self.value(id)?.slot)
    }

    fn values(&mut self, ids: &[Id]) -> Compiled<Vec<Value>> {
        ids.iter().map(|&id| self.value(id)).collect()
    }

    fn result(&mut self) -> Compiled<Value> {
        self.value(self.op)
    }

    /// The type of each lane of a scalar or a vector.
    fn scalar_of(&self, value: Id) -> Compiled<Scalar> {
        let ty = self.module.type_of(value);
        self.module.scalar(self.module.lanes(ty).0).ok_or_else(|| self.lacking_on(ty))
    }

    fn number(&self, constant: Id) -> Compiled<u32> {
        let number = self.module.integer_constant(constant).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| self.lacking_with("with an operand that is not a constant").blaming(constant))
    }

    fn lacking_with(&self, detail: &str) -> Finding {
        let computation = Computation::of(self.module, self.op);
        let name = match self.module.extended_instruction(self.op) {
            Some((set, instruction)) => format!("{} of {}", instruction.name(), set.import()),
            None => format!("{:?}", computation.opcode),
        };
        Finding::new(self.op, format!("the interpreter lacks {name} {detail}").trim_end())
    }

    fn lacking(&self) -> Finding {
        self.lacking_with("")
    }

    fn lacking_on(&self, ty: Id) -> Finding {
        self.lacking_with(&format!("on {:?}", self.module.opcode(ty)))
    }

    /// Compiles any op that does not end a block.
    fn op(&mut self, op: Id) -> Compiled {
        self.op = op;
        let (start, computation) = (self.here(), Computation::of(self.module, op));
        let is_known = self.pointer_op(computation)?
            || self.value_op(computation)?
            || self.group_op(computation)?
            || self.image_op(computation)?
            || self.other_op(computation)?;
        if !is_known {
            return Err(self.lacking());
        }
        if self.here() == start {
            self.emit(Instruction::Nothing);
        }
        self.check_size(0)
    }

    fn other_op(&mut self, computation: Computation<'p>) -> Compiled<bool> {
        match (computation.opcode, computation.extended, computation.operands) {
            (Opcode::Nop | Opcode::LifetimeStart | Opcode::LifetimeStop | Opcode::UntypedPrefetchKHR, ..) => {}
            (Opcode::Variable | Opcode::UntypedVariableKHR, ..) => self.local_variable()?,
            (Opcode::FunctionCall, _, [callee, arguments @ ..]) => {
                self.call(self.reach.function(*callee), arguments)?
            }
            (Opcode::AssumeTrueKHR, _, &[condition]) => {
                let condition = self.slot(condition)?;
                self.emit_rare(Rare::Assume { condition });
            }
            (_, Some((ExtSet::Printf, _)), [format, arguments @ ..]) => self.print(*format, arguments)?,
            (_, Some((ExtSet::CL, number)), operands) => {
                return self.opencl_memory_op(number, operands, computation.words);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn call(&mut self, callee: &Function, arguments: &[Id]) -> Compiled {
        for (&parameter, &argument) in callee.parameters.iter().zip(arguments) {
            let (to, from) = (self.slot(parameter)?, self.value(argument)?);
            self.copy(to, from);
        }
        let target = self.label(callee.id);
        self.last_meeting = Some(self.here()).filter(|_| self.reach.has_groups);
        self.emit(Instruction::Call { target });
        let (to, returned) = (self.result()?, self.value(callee.id)?);
        self.copy(to.slot, returned);
        Ok(())
    }
}

/// Whether an op in a function does nothing that can be seen.
fn is_idle(module: &Module, op: Id) -> bool {
    module.opcode(op).is_merge()
        || module.is_descriptive(op) && !matches!(module.extended_instruction(op), Some((ExtSet::Printf, _)))
}
