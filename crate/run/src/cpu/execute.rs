//! The main loop: one invocation, one instruction after another.

use spvlab_ir::eval::{Lane, Outcome, Undefined};
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::Opcode;

use super::findings::{self, Cause, Fault, Origin, Site};
use super::machine::{Invocation, State, Status, World};
use super::memory::{Bytes, REGION_STRIDE};
use super::program::{Cell, Extent, Instruction, Program, Scope, Stride};

pub struct Executor<'m> {
    pub program: &'m Program,
    pub world: &'m mut World,
    pub cells: &'m mut [Cell],
    pub memory: &'m mut Bytes,
    pub state: &'m mut State,
    /// The instruction being run.
    pub at: u32,
}

impl<'m> Executor<'m> {
    pub fn new(program: &'m Program, world: &'m mut World, invocation: &'m mut Invocation) -> Executor<'m> {
        let Invocation { storage, state } = invocation;
        Executor { program, world, cells: &mut storage.cells, memory: &mut storage.memory, state, at: 0 }
    }

    pub fn site(&self) -> Site<'m> {
        Site { program: self.program, op: self.program.ops[self.at as usize], invocation: self.state.number }
    }

    #[cold]
    pub fn origin(&mut self, cause: Cause) -> Origin {
        self.world.findings.origin(self.site().op, cause)
    }

    #[cold]
    pub fn report(&mut self, fault: Fault, describe: impl FnOnce() -> String) {
        let site = self.site();
        self.world.findings.report(site, fault, || Finding::new(site.op, describe()));
    }

    /// The bits of a value on which the course of the run depends. `how` completes "the value …".
    #[inline(always)]
    pub fn rely_on(&mut self, cell: Cell, how: &'static str) -> u64 {
        if !cell.origin.is_defined() {
            self.world.findings.used(self.site(), cell.origin, || how.into());
        }
        cell.bits
    }

    /// Runs until the invocation's turn ends or the steps are spent, and returns how many are left.
    pub fn run(&mut self, mut steps: u64) -> u64 {
        // Kept in locals, which the compiler can hold in registers.
        let (program, mut pc, mut cells) = (self.program, self.state.pc, std::mem::take(&mut self.cells));
        let (code, lanes) = (&program.code[..], &program.lanes[..]);
        macro_rules! cell {
            ($slot:expr) => {
                cells[$slot as usize]
            };
        }
        while steps > 0 {
            (steps, self.at, pc) = (steps - 1, pc, pc + 1);
            match code[self.at as usize] {
                Instruction::Nothing => {}
                Instruction::Copy { to, from } => cell!(to) = cell!(from),
                Instruction::CopyMany { to, from } => cells.copy_within(from.range(), to as usize),
                Instruction::Read { to, from } => cell!(to) = self.loaded(cell!(from), None),
                Instruction::Clear { to, origin } => cells[to.range()].fill(Cell { bits: 0, origin }),
                Instruction::Compute { lane, to, operands: [a, b, c] } => {
                    cell!(to) = self.compute(&lanes[lane as usize], [cell!(a), cell!(b), cell!(c)]);
                }
                Instruction::Select { to, condition, yes, no } => {
                    let condition = cell!(condition);
                    let chosen = cell!(if condition.bits != 0 { yes } else { no });
                    cell!(to) = Cell { origin: chosen.origin.max(condition.origin), ..chosen };
                }
                Instruction::Offset { to, base, bytes } => {
                    cell!(to) = Cell { bits: cell!(base).bits.wrapping_add(bytes), ..cell!(base) }
                }
                Instruction::Index { to, base, index, stride } => {
                    cell!(to) = self.index(cell!(base), cell!(index), &program.strides[stride as usize]);
                }
                Instruction::Load { to, pointer, offset, bytes } => {
                    cell!(to) = self.load(cell!(pointer), offset.into(), bytes)
                }
                Instruction::Store { from, pointer, offset, bytes } => {
                    self.store(cell!(pointer), offset.into(), bytes, cell!(from))
                }
                Instruction::Jump { target } => pc = target,
                Instruction::Branch { condition, yes, no } => {
                    pc = if self.rely_on(cell!(condition), "decides a branch") != 0 { yes } else { no };
                }
                Instruction::Repeat { converges: true, .. } => {
                    self.state.status = Status::Waiting(Scope::Subgroup);
                    break;
                }
                Instruction::Repeat { target, .. } => {
                    (pc, self.state.laps_left) = (target, self.state.laps_left - 1);
                    if self.state.laps_left == 0 {
                        break;
                    }
                }
                Instruction::Call { target } => self.state.returns.push(std::mem::replace(&mut pc, target)),
                Instruction::Return if let Some(back) = self.state.returns.pop() => pc = back,
                Instruction::Return => {
                    self.state.status = Status::Done;
                    break;
                }
                Instruction::Rare(index) => {
                    (self.state.pc, self.cells) = (pc, cells);
                    let goes_on = self.rare(&program.rare[index as usize]);
                    (pc, cells) = (self.state.pc, std::mem::take(&mut self.cells));
                    if !goes_on {
                        break;
                    }
                }
            }
        }
        (self.state.pc, self.cells) = (pc, cells);
        steps
    }

    #[inline(always)]
    pub fn compute(&mut self, lane: &Lane, [a, b, c]: [Cell; 3]) -> Cell {
        let outcome = lane.apply(a.bits, b.bits, c.bits);
        if a.origin.0 | b.origin.0 | c.origin.0 == 0 && outcome.undefined.is_none() {
            return outcome.bits.into();
        }
        Cell { bits: outcome.bits, origin: self.origin_of_result(lane, a, b, c.origin, outcome.undefined) }
    }

    #[cold]
    #[inline(never)]
    fn origin_of_result(
        &mut self,
        lane: &Lane,
        a: Cell,
        b: Cell,
        third: Origin,
        undefined: Option<Undefined>,
    ) -> Origin {
        let (site, inherited) = (self.site(), a.origin.max(b.origin).max(third));
        if let Some(why) = undefined.filter(|_| inherited.is_defined()) {
            if !why.is_behaviour() {
                return self.origin(Cause::Result(why));
            }
            self.report(Fault::UndefinedResult, || findings::describe(site.program, site.op, Cause::Result(why)));
        }
        // `false && x` and `0 * x` do not depend on `x`.
        let can_absorb = matches!(
            site.program.module.opcode(site.op),
            Opcode::LogicalAnd | Opcode::LogicalOr | Opcode::BitwiseAnd | Opcode::BitwiseOr | Opcode::IMul
        );
        let with = |unknown: u64| -> Outcome {
            let bits =
                |cell: Cell| if cell.origin.is_defined() { cell.bits } else { lane.context.operand.truncate(unknown) };
            lane.apply(bits(a), bits(b), 0)
        };
        if can_absorb && with(0) == with(u64::MAX) { Origin::DEFINED } else { inherited }
    }

    /// Forming a pointer is never a fault, but one that is out of bounds remembers it.
    #[inline(always)]
    fn index(&mut self, base: Cell, index: Cell, stride: &Stride) -> Cell {
        let signed = (index.bits << stride.unused_bits) as i64 >> stride.unused_bits;
        let bits = base.bits.wrapping_add(stride.bytes.wrapping_mul(signed as u64));
        let stays_in_region = bits ^ base.bits < REGION_STRIDE && signed.unsigned_abs() < REGION_STRIDE;
        let is_inside = match stride.extent {
            Extent::Length(length) => (signed as u64) < u64::from(length),
            Extent::FromZero => stays_in_region && signed >= 0,
            // An address may be built by indexing the null pointer.
            Extent::Any => stays_in_region || base.bits < REGION_STRIDE,
        };
        let origin = base.origin.max(index.origin);
        if is_inside || !origin.is_defined() {
            return Cell { bits, origin };
        }
        Cell { bits, origin: self.origin(Cause::Index { index: signed, extent: stride.extent }) }
    }
}
