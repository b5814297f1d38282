//! What went wrong in a run.
//!
//! Correct kernels make undefined values all the time: they load a half-written vector, or take a square root that a
//! select then discards. So such a value only carries its origin along, and is reported, at that origin, once it
//! decides a branch, forms an address, or is stored in a buffer.

use foldhash::HashMap;
use serde::Serialize;
use spvlab_ir::eval::{Computation, Undefined};
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, IdMap, Module};
use spvlab_ir::limits;

use super::InvocationId;
use super::program::{Extent, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    OutOfBounds,
    Uninitialized,
    DataRace,
    DivergentBarrier,
    UndefinedResult,
}

impl Fault {
    pub fn title(self) -> &'static str {
        match self {
            Fault::OutOfBounds => "out of bounds",
            Fault::Uninitialized => "uninitialized value",
            Fault::DataRace => "data race",
            Fault::DivergentBarrier => "divergent barrier",
            Fault::UndefinedResult => "undefined result",
        }
    }
}

/// One fault of one op, as it first happened.
#[derive(Clone, Debug)]
pub struct Report {
    pub fault: Fault,
    pub finding: Finding,
    pub invocation: InvocationId,
    /// How often it happened in the run.
    pub count: u64,
}

impl Report {
    /// The finding, with the kind of fault, the invocation and the count in its message.
    pub fn in_full(&self) -> Finding {
        let Report { fault, finding, invocation, count } = self;
        let others = if *count > 1 { format!("; {count} times in all") } else { String::new() };
        let message = format!("{}: {}, in {invocation}{others}", fault.title(), finding.message);
        Finding { message, ..finding.clone() }
    }
}

/// Where an undefined value comes from: one of the constants here, or an entry of [`Findings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin(pub u16);

impl Origin {
    pub const DEFINED: Origin = Origin(0);
    /// An `OpUndef`, which stands nowhere in the code.
    pub const UNDEF: Origin = Origin(0xfffe);
    /// Memory that nothing has written. A load replaces this with an origin of its own.
    pub const UNWRITTEN: Origin = Origin(0xffff);

    #[inline]
    pub fn is_defined(self) -> bool {
        self == Origin::DEFINED
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    /// A variable that lives in cells has no region.
    Unwritten {
        region: Option<usize>,
    },
    Result(Undefined),
    Index {
        index: i64,
        extent: Extent,
    },
    Texel {
        coordinate: [i64; 3],
        region: usize,
    },
    Level(u64),
    InactiveInvocation,
}

/// An op, as one invocation runs it.
#[derive(Clone, Copy)]
pub struct Site<'p> {
    pub program: &'p Program,
    pub op: Id,
    pub invocation: u32,
}

#[derive(Clone)]
pub struct Findings {
    pub reports: Vec<Report>,
    reported: HashMap<(Id, Fault), usize>,
    /// The ops that take part in a race. If one reads too early, the race is the fault, and not the unwritten memory.
    races: IdMap<bool>,
    /// An op has one origin, with its latest cause.
    origin_of: IdMap<Origin>,
    origins: Vec<(Id, Cause)>,
}

impl Findings {
    pub fn new(module: &Module) -> Findings {
        let (races, origin_of) = (IdMap::new(module, false), IdMap::new(module, Origin::DEFINED));
        Findings { reports: Vec::new(), reported: HashMap::default(), races, origin_of, origins: Vec::new() }
    }

    /// `describe` is called only the first time.
    #[cold]
    pub fn report(&mut self, site: Site, fault: Fault, describe: impl FnOnce() -> Finding) {
        if let Some(&at) = self.reported.get(&(site.op, fault)) {
            self.reports[at].count += 1;
        } else if self.reports.len() < limits::DIAGNOSTICS && !(fault == Fault::Uninitialized && self.races[site.op]) {
            let (finding, invocation) = (describe(), site.program.grid.id_of(site.invocation));
            if fault == Fault::DataRace {
                finding.related.iter().map(|&(op, _)| op).chain([site.op]).for_each(|op| self.races[op] = true);
                self.reports.retain(|report| report.fault != Fault::Uninitialized || !self.races[report.finding.op]);
            }
            self.reports.push(Report { fault, finding, invocation, count: 1 });
            self.reported = self.reports.iter().enumerate().map(|(at, it)| ((it.finding.op, it.fault), at)).collect();
        }
    }

    /// Whether a race of `first` with `second` has been reported.
    pub fn has_race(&self, first: Id, second: Id) -> bool {
        let related =
            self.reported.get(&(first, Fault::DataRace)).and_then(|&at| self.reports[at].finding.related.as_ref());
        related.is_some_and(|(op, _)| *op == second)
    }

    #[cold]
    pub fn origin(&mut self, op: Id, cause: Cause) -> Origin {
        if self.origin_of[op].is_defined() {
            if self.origins.len() + 1 >= Origin::UNDEF.0.into() {
                return Origin::UNDEF;
            }
            self.origins.push((op, cause));
            self.origin_of[op] = Origin(self.origins.len() as u16);
        }
        self.origins[usize::from(self.origin_of[op].0) - 1].1 = cause;
        self.origin_of[op]
    }

    fn entry(&self, origin: Origin) -> Option<(Id, Cause)> {
        self.origins.get(usize::from(origin.0).wrapping_sub(1)).copied()
    }

    /// Whether a pointer with this origin came of an index that is out of bounds.
    pub fn is_stray(&self, origin: Origin) -> bool {
        matches!(self.entry(origin), Some((_, Cause::Index { .. })))
    }

    /// Reports that an undefined value has come to matter. `how` completes "the value …".
    #[cold]
    pub fn used(&mut self, site: Site, origin: Origin, how: impl FnOnce() -> String) {
        let Some((op, cause)) = self.entry(origin) else {
            return self.report(site, Fault::Uninitialized, || {
                Finding::new(site.op, format!("a value from OpUndef {}", how()))
            });
        };
        let fault = match cause {
            Cause::Unwritten { .. } => Fault::Uninitialized,
            Cause::Index { .. } | Cause::Texel { .. } | Cause::Level(_) => Fault::OutOfBounds,
            Cause::Result(_) | Cause::InactiveInvocation => Fault::UndefinedResult,
        };
        self.report(Site { op, ..site }, fault, || {
            Finding::new(op, describe(site.program, op, cause))
                .related_to(site.op, format!("the result {} here", how()))
        });
    }
}

pub fn mnemonic(module: &Module, op: Id) -> &'static str {
    module
        .extended_instruction(op)
        .map_or(Computation::of(module, op).opcode.name(), |(_, instruction)| instruction.name())
}

pub fn describe(program: &Program, op: Id, cause: Cause) -> String {
    let module = &program.module;
    match cause {
        Cause::Unwritten { region } => {
            let name =
                region.map_or_else(|| variable_behind(module, op), |region| program.regions[region].name.clone());
            format!("this reads a part of {name} that nothing has written")
        }
        Cause::Result(why) => format!("{} {}", mnemonic(module, op), why.describe()),
        Cause::Index { index, extent: Extent::Length(length) } => {
            format!("the index is {index}, and there are {length} elements")
        }
        Cause::Index { index, .. } => format!("the index is {index}, which is outside the buffer"),
        Cause::Texel { coordinate, region } => {
            let region = &program.regions[region];
            let size = region.image.map_or([0; 3], |image| image.size);
            format!("texel {coordinate:?} is outside {}, whose size is {size:?}", region.name)
        }
        Cause::Level(level) => format!("this reads mip level {level}, and the image has only level 0"),
        Cause::InactiveInvocation => format!("{} reads from an invocation that is not active", mnemonic(module, op)),
    }
}

/// The name of the variable that a load or a copy reads.
fn variable_behind(module: &Module, op: Id) -> String {
    let mut pointer = module.ids(op)[usize::from(module.opcode(op) == Opcode::CopyMemory)];
    while matches!(module.opcode(pointer), Opcode::AccessChain | Opcode::InBoundsAccessChain) {
        pointer = module.ids(pointer)[0];
    }
    module.name(pointer).map_or("a variable".into(), |name| format!("`{}`", String::from_utf8_lossy(name)))
}
