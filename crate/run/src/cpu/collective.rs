//! Operations that the active invocations of a subgroup or a workgroup do together.

use spvlab_ir::eval::Lane;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::GroupOperation;

use super::findings::{Cause, Findings, Origin, Site};
use super::grid::{flatten, lanes_below};
use super::machine::Invocation;
use super::program::{Cell, Collective, CollectiveKind, Scope, Slot, Source, Value};

struct Group<'g> {
    collective: &'g Collective,
    site: Site<'g>,
    findings: &'g mut Findings,
    invocations: &'g mut [Invocation],
    /// The local indices of the active invocations, in order.
    active: &'g [usize],
    /// The local index of the group's first invocation, active or not, and the group's size.
    start: usize,
    size: usize,
}

pub fn run(
    collective: &Collective,
    site: Site,
    findings: &mut Findings,
    invocations: &mut [Invocation],
    active: &[usize],
) {
    let size =
        if collective.scope == Scope::Subgroup { site.program.grid.subgroup_size as usize } else { invocations.len() };
    let mut group = Group { collective, site, findings, invocations, active, start: active[0] / size * size, size };
    match collective.kind {
        CollectiveKind::Elect => {
            active.iter().for_each(|&index| group.set(index, 0, u64::from(index == active[0]).into()))
        }
        CollectiveKind::Ballot => group.ballot(),
        CollectiveKind::AllEqual(equal) => group.all_equal(&equal),
        CollectiveKind::Reduce { combine, identity, operation } => group.reduce(&combine, identity, operation),
        CollectiveKind::Shuffle(source) => active.iter().for_each(|&index| group.shuffle(index, source)),
        CollectiveKind::ReadBallot { opcode, operation } => {
            active.iter().for_each(|&index| group.read_ballot(index, opcode, operation))
        }
    }
}

impl Group<'_> {
    fn get(&self, index: usize, slot: Slot) -> Cell {
        self.invocations[index].storage.cells[slot as usize]
    }

    fn set(&mut self, index: usize, lane: u32, cell: Cell) {
        self.invocations[index].storage.cells[(self.collective.to.slot + lane) as usize] = cell;
    }

    fn cells(&self, index: usize, value: Value) -> &[Cell] {
        &self.invocations[index].storage.cells[value.range()]
    }

    /// The worst origin of the operand in any active invocation.
    fn origin(&self) -> Origin {
        let cells = self.active.iter().flat_map(|&index| self.cells(index, self.collective.value));
        cells.map(|cell| cell.origin).max().unwrap_or_default()
    }

    fn ballot(&mut self) {
        let vote = |&index: &usize| {
            u128::from(self.get(index, self.collective.value.slot).bits) << ((index - self.start) % 128)
        };
        let (ballot, origin) = (self.active.iter().map(vote).fold(0, |all, vote| all | vote), self.origin());
        for &index in self.active {
            (0..self.collective.to.count.min(4)).for_each(|lane| {
                self.set(index, lane, Cell { bits: u64::from((ballot >> (32 * lane)) as u32), origin })
            });
        }
    }

    fn all_equal(&mut self, equal: &Lane) {
        let value = self.collective.value;
        let is_as_first = |&index: &usize| {
            let mut pairs = self.cells(index, value).iter().zip(self.cells(self.active[0], value));
            pairs.all(|(own, first)| equal.apply(own.bits, first.bits, 0).bits != 0)
        };
        let result = Cell { bits: self.active.iter().all(is_as_first).into(), origin: self.origin() };
        self.active.iter().for_each(|&index| self.set(index, 0, result));
    }

    fn reduce(&mut self, combine: &Lane, identity: u64, operation: u32) {
        let cluster = self.collective.cluster.map_or(self.size, |size| size as usize);
        for members in self.active.chunk_by(|a, b| a / cluster == b / cluster) {
            for lane in 0..self.collective.to.count {
                let mut total = None;
                for &index in members {
                    let (own, before) = (self.get(index, self.collective.value.slot + lane), total);
                    let with_own = before.map_or(own, |before: Cell| Cell {
                        bits: combine.apply(before.bits, own.bits, 0).bits,
                        origin: before.origin.max(own.origin),
                    });
                    total = Some(with_own);
                    let is_exclusive = operation == GroupOperation::ExclusiveScan;
                    self.set(index, lane, if is_exclusive { before.unwrap_or(identity.into()) } else { with_own });
                }
                if let (GroupOperation::Reduce | GroupOperation::ClusteredReduce, Some(total)) = (operation, total) {
                    members.iter().for_each(|&index| self.set(index, lane, total));
                }
            }
        }
    }

    /// The place in the group of the invocation that one reads from.
    fn source(&self, index: usize, source: Source) -> Option<u64> {
        let (own, arguments) = ((index - self.start) as u64, self.cells(index, self.collective.argument));
        let argument = arguments[0].bits;
        match source {
            Source::First => Some((self.active[0] - self.start) as u64),
            Source::Index if arguments.len() > 1 => {
                let local =
                    [0, 1, 2].map(|axis| arguments.get(axis).map_or(0, |cell| cell.bits.min(u32::MAX.into()) as u32));
                flatten(local, self.site.program.grid.size).map(u64::from)
            }
            Source::Index => Some(argument),
            Source::Xor => Some(own ^ argument),
            Source::Up => own.checked_sub(argument),
            Source::Down => own.checked_add(argument),
            Source::Rotate => {
                let within = self.collective.cluster.map_or(self.size as u64, u64::from) - 1;
                Some(own & !within | own.wrapping_add(argument) & within)
            }
            Source::QuadIndex => (argument < 4).then_some(own & !3 | argument),
            Source::QuadSwap => Some(own ^ (argument % 3 + 1)),
        }
    }

    fn shuffle(&mut self, index: usize, source: Source) {
        let place = self.source(index, source).filter(|&place| place < self.size as u64);
        let other =
            place.map(|place| self.start + place as usize).filter(|other| self.active.binary_search(other).is_ok());
        let origin = match other {
            Some(_) => self.get(index, self.collective.argument.slot).origin,
            None => self.findings.origin(self.site.op, Cause::InactiveInvocation),
        };
        for lane in 0..self.collective.to.count {
            let cell = self.get(other.unwrap_or(index), self.collective.value.slot + lane);
            self.set(index, lane, Cell { origin: cell.origin.max(origin), ..cell });
        }
    }

    fn read_ballot(&mut self, index: usize, opcode: Opcode, operation: u32) {
        let (words, own) = (self.cells(index, self.collective.value), (index - self.start) as u32);
        let ballot = words.iter().rev().fold(0, |ballot, word| ballot << 32 | u128::from(word.bits))
            & lanes_below(self.size as u32);
        let bit = |at: u64| (ballot.unbounded_shr(at.min(128) as u32) & 1) as u32;
        let result = match (opcode, operation) {
            (Opcode::GroupNonUniformInverseBallot, _) => bit(own.into()),
            (Opcode::GroupNonUniformBallotBitExtract, _) => bit(self.get(index, self.collective.argument.slot).bits),
            (Opcode::GroupNonUniformBallotFindLSB, _) => {
                if ballot == 0 {
                    u32::MAX
                } else {
                    ballot.trailing_zeros()
                }
            }
            (Opcode::GroupNonUniformBallotFindMSB, _) => ballot.checked_ilog2().unwrap_or(u32::MAX),
            (_, GroupOperation::InclusiveScan) => (ballot & lanes_below(own + 1)).count_ones(),
            (_, GroupOperation::ExclusiveScan) => (ballot & lanes_below(own)).count_ones(),
            _ => ballot.count_ones(),
        };
        let origin = words.iter().map(|word| word.origin).max().unwrap_or_default();
        self.set(index, 0, Cell { bits: result.into(), origin });
    }
}
