//! A run in progress, and whose turn it is.
//!
//! Workgroups run one after another. Within one, each invocation runs until it ends, must wait for others, or has
//! gone round loops for long enough that it may be waiting for another without saying so.

use std::ops::Range;
use std::rc::Rc;

use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::spv::ExecutionMode;

use super::execute::Executor;
use super::findings::{Fault, Findings, Report, Site};
use super::grid::Grid;
use super::memory::{Block, Bytes, Space, narrow_addresses};
use super::print::Printed;
use super::program::{Cell, Instruction, Program, Rare, Scope, Target};
use super::races::{Clock, History};
use super::{Options, Outcome, collective, compile, findings};
use crate::{Error, JobError, Prepared};

const DEFAULT_SUBGROUP_SIZE: u32 = 32;
const LARGEST_SUBGROUP: u32 = 128;
const LARGEST_WORKGROUP: u64 = 1 << 16;
/// The back edges in an invocation's turn, and the meetings in a subgroup's.
const LAPS: u32 = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub workgroups_done: u32,
    pub workgroups: u32,
    pub steps: u64,
}

impl Progress {
    pub fn is_finished(self) -> bool {
        self.workgroups_done == self.workgroups
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Status {
    Ready,
    /// At the instruction before `pc`, for the others of its group.
    Waiting(Scope),
    #[default]
    Done,
}

/// An invocation's values and variables.
#[derive(Clone, Default)]
pub(super) struct Storage {
    pub cells: Vec<Cell>,
    pub memory: Bytes,
}

#[derive(Clone, Default)]
pub(super) struct State {
    pub number: u32,
    pub status: Status,
    /// The next instruction.
    pub pc: Target,
    pub returns: Vec<Target>,
    pub laps_left: u32,
    pub clock: Clock,
}

impl State {
    /// Orders invocations by how far they have come, through calls too.
    fn position(&self) -> impl Iterator<Item = Target> {
        self.returns.iter().copied().chain([self.pc])
    }
}

#[derive(Clone, Default)]
pub(super) struct Invocation {
    /// Empty until it starts. When it ends, the next to start takes it over.
    pub storage: Storage,
    pub state: State,
}

/// All that invocations share.
#[derive(Clone)]
pub(super) struct World {
    /// One for each region.
    pub blocks: Vec<Block>,
    pub narrow_addresses: Vec<u32>,
    pub findings: Findings,
    pub printed: Vec<Printed>,
    pub unprinted: u64,
    pub epoch: u32,
}

impl World {
    pub fn next_epoch(&mut self) -> u32 {
        self.epoch = self.epoch.saturating_add(1);
        if self.epoch == u32::MAX {
            self.blocks.iter_mut().flat_map(|block| &mut block.history).for_each(|history| history.is_abandoned = true);
        }
        self.epoch
    }
}

/// A run that goes forward in slices. To cancel it, drop it.
#[derive(Clone)]
pub struct Machine {
    pub(super) program: Rc<Program>,
    pub(super) world: World,
    /// Those of the current workgroup.
    pub(super) invocations: Vec<Invocation>,
    pub(super) workgroup: u32,
    /// Whose turn it is, unless the workgroup has ended.
    pub(super) current: Option<usize>,
    /// Whether invocations keep their storage when they end, to be looked at.
    pub(super) keeps_storage: bool,
    /// The cells with the constants in them.
    template: Rc<[Cell]>,
    spare: Vec<Storage>,
    group: Vec<usize>,
    meetings: u32,
    bindings: usize,
    steps: u64,
    step_budget: u64,
    steps_left: u64,
}

fn grid_of(prepared: &Prepared) -> Result<Grid, Error> {
    let module = &prepared.module;
    let required = module.execution_modes.iter().find_map(|&mode| match *module.words(mode) {
        [target, ExecutionMode::SubgroupSize, size] if target == prepared.entry.function.0 => Some(size),
        _ => None,
    });
    let subgroup_size = prepared.job.subgroup_size.or(required).unwrap_or(DEFAULT_SUBGROUP_SIZE);
    if !subgroup_size.is_power_of_two() || subgroup_size > LARGEST_SUBGROUP {
        return Err(JobError::new(format!("expected a power of two up to {LARGEST_SUBGROUP}"))
            .within("subgroup_size")
            .into());
    }
    let product = |sizes: [u32; 3]| sizes.iter().fold(1u64, |product, &size| product.saturating_mul(size.into()));
    let (size, workgroups) = (prepared.workgroup_size, prepared.workgroups);
    if product(size) > LARGEST_WORKGROUP {
        let message = format!("a workgroup of size {size:?} has more than the {LARGEST_WORKGROUP} invocations allowed");
        return Err(Finding::new(prepared.entry.op, message).into());
    }
    if product(size).saturating_mul(product(workgroups)) > u64::from(u32::MAX) {
        return Err(JobError::new(format!("a run may have at most {} invocations", u32::MAX))
            .within("workgroups")
            .into());
    }
    Ok(Grid { workgroups, size, subgroup_size })
}

impl Machine {
    /// Fails, before anything has run, if the kernel has an op that the interpreter lacks.
    pub fn new(prepared: &Prepared, options: Options) -> Result<Machine, Error> {
        let program = Rc::new(compile::compile(prepared, grid_of(prepared)?)?);
        let block = |(index, region): (usize, &super::memory::Region)| {
            let bytes = match (region.space, prepared.bindings.get(index.wrapping_sub(1))) {
                (Space::Private { .. }, _) => Bytes::default(),
                (Space::Shared, _) => Bytes::unwritten(region.size),
                (Space::Global, Some(binding)) => Bytes { data: binding.bytes.clone(), origins: Vec::new() },
                (Space::Global, None) => Bytes { data: vec![0; region.size], origins: Vec::new() },
            };
            Block { bytes, history: None }
        };
        let mut world = World {
            blocks: program.regions.iter().enumerate().map(block).collect(),
            narrow_addresses: narrow_addresses(&program.regions),
            findings: Findings::new(&program.module),
            printed: Vec::new(),
            unprinted: 0,
            epoch: 1,
        };
        let mut setup = Invocation::default();
        setup.storage.cells = program.cells.clone();
        Executor::new(&program, &mut world, &mut setup).run(u64::MAX);
        for (block, region) in world.blocks.iter_mut().zip(&program.regions) {
            let can_race = options.check_races && region.is_written && !matches!(region.space, Space::Private { .. });
            block.history = can_race.then(|| History::new(region.size));
        }
        let mut machine = Machine {
            invocations: vec![Invocation::default(); program.grid.invocations_per_workgroup() as usize],
            program,
            world,
            workgroup: 0,
            current: None,
            keeps_storage: false,
            template: setup.storage.cells.into(),
            spare: Vec::new(),
            group: Vec::new(),
            meetings: 0,
            bindings: prepared.bindings.len(),
            steps: 0,
            step_budget: options.step_budget,
            steps_left: 0,
        };
        machine.start_workgroup();
        Ok(machine)
    }

    /// Runs up to this many steps. Fails if a workgroup has spent its budget; what was found so far can still be read.
    pub fn advance(&mut self, steps: u64) -> Result<Progress, Error> {
        let end = self.steps.saturating_add(steps);
        while self.steps < end && !self.progress().is_finished() {
            self.take_turn(end - self.steps)?;
        }
        Ok(self.progress())
    }

    pub fn progress(&self) -> Progress {
        Progress { workgroups_done: self.workgroup, workgroups: self.program.grid.workgroup_count(), steps: self.steps }
    }

    pub fn reports(&self) -> &[Report] {
        &self.world.findings.reports
    }

    pub fn printed(&self) -> &[Printed] {
        &self.world.printed
    }

    /// The bytes of one of the run's bindings, as they are now.
    pub fn buffer(&self, binding: usize) -> &[u8] {
        &self.world.blocks[1..=self.bindings][binding].bytes.data
    }

    pub fn into_outcome(self) -> Outcome {
        let World { blocks, findings, printed, unprinted, .. } = self.world;
        let regions = blocks.iter().zip(&self.program.regions);
        let unchecked = regions.filter(|(block, _)| block.history.as_ref().is_some_and(|history| history.is_abandoned));
        let mut notes: Vec<_> =
            unchecked.map(|(_, region)| format!("{} is too large to be checked for races", region.name)).collect();
        if unprinted > 0 {
            notes.push(format!("{unprinted} more calls of printf are not shown"));
        }
        let buffers = blocks.into_iter().skip(1).take(self.bindings).map(|block| block.bytes.data).collect();
        Outcome { buffers, reports: findings.reports, printed, notes, steps: self.steps }
    }

    /// Runs the current invocation for up to this many steps, or goes on to the next workgroup if there is none.
    pub(super) fn take_turn(&mut self, steps: u64) -> Result<(), Finding> {
        let Some(current) = self.current else {
            self.workgroup += 1;
            if !self.progress().is_finished() {
                self.start_workgroup();
            }
            return Ok(());
        };
        if self.steps_left == 0 {
            return Err(self.out_of_steps(current));
        }
        let invocation = &mut self.invocations[current];
        let allowed = steps.min(self.steps_left);
        let taken = allowed - Executor::new(&self.program, &mut self.world, invocation).run(allowed);
        self.steps += taken;
        self.steps_left -= taken;
        if invocation.state.status == Status::Done && !self.keeps_storage {
            self.spare.push(std::mem::take(&mut invocation.storage));
        }
        if invocation.state.status != Status::Ready || invocation.state.laps_left == 0 {
            let next = self.next_after(current);
            self.give_turn(next);
        }
        Ok(())
    }

    #[cold]
    fn out_of_steps(&self, current: usize) -> Finding {
        let (state, code) = (&self.invocations[current].state, &self.program.code);
        // The innermost loop around the invocation, or around a call that it is in.
        let loop_around = |pc: Target| {
            (pc as usize..code.len()).find(|&at| matches!(code[at], Instruction::Repeat { target, .. } if target <= pc))
        };
        let at = [state.pc].into_iter().chain(state.returns.iter().rev().copied()).find_map(loop_around);
        let (invocation, budget) = (self.program.grid.id_of(state.number), self.step_budget);
        let message = format!(
            "this loop may be endless: {invocation} is still running after its workgroup's budget of {budget} steps"
        );
        Finding::new(self.program.ops[at.unwrap_or(state.pc as usize)], message)
    }

    fn start_workgroup(&mut self) {
        let grid = self.program.grid;
        let first = self.workgroup * grid.invocations_per_workgroup();
        for (local, Invocation { state, .. }) in (0..).zip(&mut self.invocations) {
            let subgroup = grid.subgroup_of(local);
            let subgroup = first + subgroup.start..first + subgroup.end;
            state.clock = Clock { workgroup_start: first, subgroup, seen_of_all: 1, ..Clock::default() };
            (state.number, state.status, state.pc) = (first + local, Status::Ready, self.program.entry);
            state.returns.clear();
        }
        for (block, region) in self.world.blocks.iter_mut().zip(&self.program.regions) {
            if region.space == Space::Shared {
                let origin = if region.starts_zeroed { findings::Origin::DEFINED } else { findings::Origin::UNWRITTEN };
                block.bytes.clear(0..region.size, origin);
                block.history.iter_mut().for_each(History::forget);
            }
        }
        self.steps_left = self.step_budget;
        self.give_turn(Some(0));
    }

    fn give_turn(&mut self, to: Option<usize>) {
        self.current = to;
        let Some(Invocation { storage, state }) = to.map(|to| &mut self.invocations[to]) else { return };
        state.laps_left = LAPS;
        if storage.cells.is_empty() {
            let fresh =
                || Storage { cells: self.template.to_vec(), memory: Bytes::unwritten(self.program.private_bytes) };
            *storage = self.spare.pop().unwrap_or_else(fresh);
        }
    }

    fn first_with(&self, status: Status, mut among: Range<usize>) -> Option<usize> {
        among.find(|&index| self.invocations[index].state.status == status)
    }

    /// A subgroup keeps the turn for as long as it can get on by itself.
    fn next_after(&mut self, current: usize) -> Option<usize> {
        let (count, grid) = (self.invocations.len(), self.program.grid);
        let subgroup_of =
            |index: usize| grid.subgroup_of(index as u32).start as usize..grid.subgroup_of(index as u32).end as usize;
        let own = subgroup_of(current);
        if let Some(next) = self.first_with(Status::Ready, current + 1..own.end) {
            return Some(next);
        }
        self.meetings = self.meetings.wrapping_add(1);
        let is_stuck = self.first_with(Status::Ready, own.clone()).is_none();
        if is_stuck && self.meet(Scope::Subgroup, own.clone()) && !self.meetings.is_multiple_of(LAPS) {
            return self.first_with(Status::Ready, own);
        }
        self.first_with(Status::Ready, own.end..count).or_else(|| self.first_with(Status::Ready, 0..own.end)).or_else(
            || {
                self.meet(Scope::Workgroup, 0..count);
                self.first_with(Status::Ready, 0..count)
            },
        )
    }

    /// Lets go the waiting invocations that have come the least far. Returns false if none is waiting.
    fn meet(&mut self, scope: Scope, among: Range<usize>) -> bool {
        self.group.clear();
        for index in among.clone().filter(|&index| self.invocations[index].state.status == Status::Waiting(scope)) {
            let position = |index: usize| self.invocations[index].state.position();
            match self.group.first().map(|&first| position(index).cmp(position(first))) {
                Some(std::cmp::Ordering::Greater) => continue,
                Some(std::cmp::Ordering::Less) => self.group.clear(),
                _ => {}
            }
            self.group.push(index);
        }
        let Some(&first) = self.group.first() else { return false };
        let (program, State { pc, number, .. }) = (&*self.program, &self.invocations[first].state);
        let site = Site { program, op: program.ops[*pc as usize - 1], invocation: *number };
        match program.code[*pc as usize - 1] {
            Instruction::Repeat { target, .. } => {
                self.group.iter().for_each(|&index| self.invocations[index].state.pc = target)
            }
            Instruction::Rare(index) => {
                // A subgroup's barrier in a shader waits only for its active invocations.
                if scope == Scope::Workgroup && self.group.len() < among.len() {
                    let describe = || divergence(site, &self.invocations, &self.group);
                    self.world.findings.report(site, Fault::DivergentBarrier, describe);
                }
                match &program.rare[index as usize] {
                    Rare::Collective(collective) => {
                        collective::run(collective, site, &mut self.world.findings, &mut self.invocations, &self.group);
                    }
                    _ => pass_barrier(scope, &mut self.world, &mut self.invocations, &self.group),
                }
            }
            other => unreachable!("nothing waits at {other:?}"),
        }
        self.group.iter().for_each(|&index| self.invocations[index].state.status = Status::Ready);
        true
    }
}

fn pass_barrier(scope: Scope, world: &mut World, invocations: &mut [Invocation], group: &[usize]) {
    let epoch = world.next_epoch();
    let seen = group.iter().map(|&index| invocations[index].state.clock.seen_of_all).max().unwrap_or(0);
    for &index in group {
        let clock = &mut invocations[index].state.clock;
        (clock.seen_of_subgroup, clock.seen_of_all, clock.fenced) = (epoch, seen, epoch);
        if scope == Scope::Workgroup {
            clock.seen_of_workgroup = epoch;
        }
    }
}

fn divergence(site: Site, invocations: &[Invocation], arrived: &[usize]) -> Finding {
    let absent = (0..).find(|&index| arrived.get(index) != Some(&index)).map(|index| &invocations[index].state);
    let absent = absent.expect("some invocation is absent");
    let [x, y, z] = site.program.grid.id_of(absent.number).local;
    let (count, all) = (arrived.len(), invocations.len());
    let finding = Finding::new(site.op, format!("only {count} of the workgroup's {all} invocations get here"));
    let instead = if absent.status == Status::Done { "has already ended" } else { "is waiting" };
    finding.related_to(site.program.ops[absent.pc as usize - 1], format!("invocation ({x}, {y}, {z}) {instead} here"))
}
