//! Steps one invocation through a kernel, while the others run around it just as they would without a debugger.
//!
//! The invocation stops before an op. Going back is running its workgroup again, from a copy made at its start, to an
//! earlier stop. Ops are the ids of the module that was prepared, which the run's own module shares.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, IdMap};
use spvlab_ir::reflect::{Layout, data_type};

use super::findings::Origin;
use super::machine::{Invocation, Machine, Status};
use super::memory::Space;
use super::program::{Program, Target};
use super::{InvocationId, Options, render};
use crate::{Error, Prepared};

/// The most steps that are spent on finding a value in the other invocations.
const SURVEY_STEPS: u64 = 50_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// To the next op, inside a call if this is one.
    StepIn,
    /// To the next op that is not inside a call made from here, or to a breakpoint.
    StepOver,
    /// To the next op of the caller, or to a breakpoint.
    StepOut,
    /// To the next breakpoint, or the end.
    Continue,
    /// To the op that ran last.
    StepBack,
    /// To the last breakpoint that was passed, or the start.
    ContinueBack,
    Restart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Pause {
    /// The command is not done: call [`Debugger::advance`] again, or give another.
    Working,
    /// Before [`Debugger::current_op`].
    Stopped,
    /// The invocation and the rest of its workgroup have ended. Its values can still be read, and it can go back.
    Finished,
}

/// A variable in workgroup memory, or a kernel's `local` parameter.
#[derive(Clone, Debug, Serialize)]
pub struct SharedMemory<'d> {
    pub name: String,
    pub layout: Layout,
    #[serde(skip)]
    pub bytes: &'d [u8],
    /// The ranges of bytes that hold nothing defined.
    pub undefined: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
enum Goal {
    /// A stop by its number.
    Stop(u64),
    /// Any stop after the given one that is a breakpoint or is inside fewer calls than this.
    Next { after: u64, depth: usize },
}

/// What the chosen invocation has done so far.
#[derive(Clone)]
struct Trail {
    /// How many stops it has passed.
    stops: u64,
    /// How often it has run each instruction, and at which stop it last did.
    runs: Vec<u64>,
    last_stop: Vec<u64>,
}

impl Trail {
    fn new(program: &Program) -> Trail {
        Trail { stops: 0, runs: vec![0; program.code.len()], last_stop: vec![0; program.code.len()] }
    }
}

pub struct Debugger {
    machine: Machine,
    /// The machine at the start of the chosen workgroup, once it has come that far.
    start: Option<Machine>,
    workgroup: u32,
    local: usize,
    trail: Trail,
    goal: Goal,
    breakpoints: Vec<bool>,
    /// The layout of each binding, as region 1 and those after it.
    layouts: Vec<Layout>,
    functions: IdMap<Id>,
}

impl Debugger {
    /// Call [`advance`](Self::advance) until it stops at the invocation's first op. Earlier workgroups run first.
    pub fn new(prepared: &Prepared, options: Options, invocation: InvocationId) -> Result<Debugger, Error> {
        let machine = Machine::new(prepared, options)?;
        let (program, grid) = (&machine.program, machine.program.grid);
        let number = grid.number_of(invocation).ok_or_else(|| {
            Error::Device(format!(
                "there is no {invocation}: the run has {:?} workgroups of size {:?}",
                grid.workgroups, grid.size
            ))
        })?;
        let mut functions = IdMap::new(&program.module, Id::NONE);
        for function in &program.module.functions {
            function.all_ops().for_each(|op| functions[op] = function.id);
        }
        Ok(Debugger {
            start: None,
            workgroup: number / grid.invocations_per_workgroup(),
            local: (number % grid.invocations_per_workgroup()) as usize,
            trail: Trail::new(program),
            goal: Goal::Stop(0),
            breakpoints: vec![false; program.code.len()],
            layouts: prepared.bindings.iter().map(|binding| binding.resource.layout.clone()).collect(),
            functions,
            machine,
        })
    }

    /// The run as it is now: its progress, its buffers, and what it has reported and printed.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The op before which a breakpoint on this one stops: itself, or the next if it does no work of its own, as a
    /// label or a phi. There is none for an op that the entry point never reaches.
    pub fn breakpoint_for(&self, op: Id) -> Option<Id> {
        self.place(op).map(|(start, _)| self.machine.program.ops[start as usize])
    }

    pub fn set_breakpoints(&mut self, ops: &[Id]) {
        self.breakpoints.fill(false);
        for (start, _) in ops.iter().filter_map(|&op| self.place(op)).collect::<Vec<_>>() {
            self.breakpoints[start as usize] = true;
        }
    }

    fn place(&self, op: Id) -> Option<(Target, Target)> {
        let program = &self.machine.program;
        (op.index() < program.module.op_count()).then(|| program.places[op]).flatten()
    }

    /// Starts a command, in place of any that is not done. [`advance`](Self::advance) carries it out.
    pub fn command(&mut self, command: Command) {
        let (after, depth) = (self.trail.stops, self.chosen().state.returns.len());
        self.goal = match command {
            _ if self.start.is_none() && command != Command::Continue => Goal::Stop(0),
            Command::StepIn => Goal::Stop(after + 1),
            Command::StepOver => Goal::Next { after, depth: depth + 1 },
            Command::StepOut => Goal::Next { after, depth },
            Command::Continue => Goal::Next { after, depth: 0 },
            Command::StepBack => Goal::Stop(after.saturating_sub(1)),
            Command::ContinueBack => {
                let passed = self.trail.last_stop.iter().zip(&self.breakpoints).filter(|(_, is_set)| **is_set);
                Goal::Stop(passed.map(|(stop, _)| *stop).max().unwrap_or(0))
            }
            Command::Restart => Goal::Stop(0),
        };
        if let (Goal::Stop(stop), Some(start)) = (self.goal, &self.start)
            && stop < after
        {
            (self.machine, self.trail) = (start.clone(), Trail::new(&start.program));
        }
    }

    /// Works on the command for about this many steps. Fails if a workgroup has spent its budget.
    pub fn advance(&mut self, steps: u64) -> Result<Pause, Error> {
        let end = self.machine.progress().steps.saturating_add(steps);
        loop {
            let machine = &mut self.machine;
            if self.start.is_none() && machine.workgroup == self.workgroup {
                machine.keeps_storage = true;
                self.start = Some(machine.clone());
            }
            if self.start.is_some() && machine.current.is_none() {
                return Ok(Pause::Finished);
            }
            let at_stop = self.current_op().is_some();
            if at_stop && self.has_reached_goal() {
                self.goal = Goal::Stop(self.trail.stops);
                return Ok(Pause::Stopped);
            }
            let left = end.saturating_sub(self.machine.progress().steps);
            if left == 0 {
                return Ok(Pause::Working);
            }
            if !self.has_turn() {
                self.machine.take_turn(left)?;
                continue;
            }
            let pc = self.chosen().state.pc as usize;
            self.machine.take_turn(1)?;
            self.trail.runs[pc] += 1;
            if at_stop {
                self.trail.last_stop[pc] = self.trail.stops;
                self.trail.stops += 1;
            }
        }
    }

    fn chosen(&self) -> &Invocation {
        &self.machine.invocations[self.local]
    }

    fn has_turn(&self) -> bool {
        self.start.is_some() && self.machine.current == Some(self.local)
    }

    fn has_reached_goal(&self) -> bool {
        let state = &self.chosen().state;
        match self.goal {
            Goal::Stop(stop) => self.trail.stops >= stop,
            Goal::Next { after, depth } => {
                self.trail.stops > after && (self.breakpoints[state.pc as usize] || state.returns.len() < depth)
            }
        }
    }

    /// The op that the invocation is stopped before.
    pub fn current_op(&self) -> Option<Id> {
        let pc = self.has_turn().then(|| self.chosen().state.pc)?;
        let op = self.machine.program.ops[pc as usize];
        self.place(op).filter(|&(start, end)| start == pc && end > start).map(|_| op)
    }

    /// How many ops the invocation has run.
    pub fn position(&self) -> u64 {
        self.trail.stops
    }

    /// The calls that the invocation is inside, outermost first.
    pub fn calls(&self) -> Vec<Id> {
        let returns = self.start.as_ref().map_or(&[][..], |_| &self.chosen().state.returns);
        returns.iter().map(|&back| self.machine.program.ops[back as usize - 1]).collect()
    }

    /// The instruction whose running shows that an op has a value, and whether the value is there even before it.
    fn witness(&self, op: Id) -> Option<(Target, bool)> {
        let (start, end) = self.place(op)?;
        Some(if end > start { (end - 1, false) } else { (start, true) })
    }

    /// How often the invocation has given an op a value.
    fn times_defined(&self, op: Id) -> u64 {
        let Some((at, is_before)) = self.witness(op) else { return 0 };
        self.trail.runs[at as usize]
            + u64::from(is_before && self.chosen().state.pc == at && self.chosen().state.status == Status::Ready)
    }

    /// The latest value of an op, or the contents of a variable. There is none before the op has run.
    pub fn value(&self, op: Id) -> Option<String> {
        let program = &self.machine.program;
        let opcode =
            (op.index() < program.module.op_count() && self.start.is_some()).then(|| program.module.opcode(op))?;
        let has_value = opcode != Opcode::Function && (self.functions[op] == Id::NONE || self.times_defined(op) > 0);
        has_value.then(|| render::value(program, &self.machine.world, self.chosen(), op))?
    }

    /// Every op that has a value, but for constants, in the module's order.
    pub fn values(&self) -> Vec<(Id, String)> {
        let module = &self.machine.program.module;
        module
            .all_ops()
            .filter(|&op| !module.opcode(op).is_constant())
            .filter_map(|op| Some((op, self.value(op)?)))
            .collect()
    }

    /// An op's value in each invocation of the workgroup, by local index, as if they ran side by side: in a loop, each
    /// is taken in the pass that the chosen one is in. A variable is taken where the chosen one is stopped.
    pub fn across_workgroup(&self, op: Id) -> Vec<Option<String>> {
        let mut values = vec![None; self.machine.invocations.len()];
        let program = &self.machine.program;
        let Some(mut machine) = self.start.clone().filter(|_| op.index() < program.module.op_count()) else {
            return values;
        };
        let here = self.has_turn().then(|| self.chosen().state.pc);
        let (at, is_before, times) = match (self.witness(op).filter(|_| !program.module.opcode(op).is_variable()), here)
        {
            (Some((at, is_before)), _) => (at, is_before, self.times_defined(op).max(1)),
            (None, Some(here)) => (here, true, self.trail.runs[here as usize] + 1),
            (None, None) => {
                return self
                    .machine
                    .invocations
                    .iter()
                    .map(|it| render::value(program, &self.machine.world, it, op))
                    .collect();
            }
        };
        // An invocation's result is read at its next turn, since that of a group operation comes while it waits.
        let (mut runs, mut left) = (vec![0; values.len()], values.len());
        for _ in 0..SURVEY_STEPS {
            let Some(current) = machine.current.filter(|_| left > 0) else { break };
            let is_at = machine.invocations[current].state.pc == at;
            if runs[current] + u64::from(is_before && is_at) == times {
                values[current] = render::value(program, &machine.world, &machine.invocations[current], op);
                (runs[current], left) = (times + 1, left - 1);
            }
            runs[current] += u64::from(is_at);
            if machine.take_turn(if runs[current] > times { SURVEY_STEPS } else { 1 }).is_err() {
                break;
            }
        }
        values
    }

    pub fn shared_memory(&self) -> Vec<SharedMemory<'_>> {
        let program = &self.machine.program;
        let regions = program.regions.iter().zip(&self.machine.world.blocks).enumerate();
        let shared =
            regions.filter(|(_, (region, _))| region.space == Space::Shared).map(|(index, (region, block))| {
                let declared = || program.layouts.of(&program.module, data_type(&program.module, region.variable));
                let (mut undefined, mut at) = (Vec::new(), 0);
                for run in block.bytes.origins.chunk_by(|a, b| a.is_defined() == b.is_defined()) {
                    undefined.extend((run[0] != Origin::DEFINED).then_some(at..at + run.len()));
                    at += run.len();
                }
                let layout = self.layouts.get(index - 1).cloned().unwrap_or_else(declared);
                SharedMemory { name: region.name.replace('`', ""), layout, bytes: &block.bytes.data, undefined }
            });
        shared.collect()
    }
}
