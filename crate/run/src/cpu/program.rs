//! A kernel, decoded once into the form that the interpreter runs.
//!
//! Every value is a run of cells, one for each scalar in it. No kernel recurses, so each value has its cells at a
//! fixed place, and there are no frames. An op on vectors becomes an instruction for each lane.

use foldhash::HashMap;
use spvlab_ir::eval::{Lane, Whole};
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, IdMap, Module, Scalar};
use spvlab_ir::reflect::{Layout, Layouts};

use super::findings::Origin;
use super::grid::Grid;
use super::memory::Region;

/// An index into an invocation's cells. Cell 0 always holds zero.
pub type Slot = u32;

/// An index into the code. While compiling, an index into the labels.
pub type Target = u32;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub bits: u64,
    /// Why the bits mean nothing, if they do not. It passes to whatever is computed from them.
    pub origin: Origin,
}

impl From<u64> for Cell {
    #[inline]
    fn from(bits: u64) -> Cell {
        Cell { bits, origin: Origin::DEFINED }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    pub slot: Slot,
    pub count: u32,
}

impl Value {
    pub fn range(self) -> std::ops::Range<usize> {
        self.slot as usize..(self.slot + self.count) as usize
    }

    /// A value of one cell serves for every lane.
    pub fn lane(self, lane: u32) -> Slot {
        if self.count == 1 { self.slot } else { self.slot + lane }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    /// Stands for an op that needs no work, so that the debugger can stop at it.
    Nothing,
    Copy {
        to: Slot,
        from: Slot,
    },
    CopyMany {
        to: Slot,
        from: Value,
    },
    /// A load from a variable that lives in cells.
    Read {
        to: Slot,
        from: Slot,
    },
    Clear {
        to: Value,
        origin: Origin,
    },
    Compute {
        lane: u32,
        to: Slot,
        operands: [Slot; 3],
    },
    Select {
        to: Slot,
        condition: Slot,
        yes: Slot,
        no: Slot,
    },
    Offset {
        to: Slot,
        base: Slot,
        bytes: u64,
    },
    Index {
        to: Slot,
        base: Slot,
        index: Slot,
        stride: u32,
    },
    Load {
        to: Slot,
        pointer: Slot,
        offset: u32,
        bytes: u8,
    },
    Store {
        from: Slot,
        pointer: Slot,
        offset: u32,
        bytes: u8,
    },
    Jump {
        target: Target,
    },
    Branch {
        condition: Slot,
        yes: Target,
        no: Target,
    },
    /// A back edge. Where the loop has subgroup operations, a subgroup takes it together.
    Repeat {
        target: Target,
        converges: bool,
    },
    Call {
        target: Target,
    },
    Return,
    Rare(u32),
}

const _: () = assert!(size_of::<Instruction>() <= 24);

/// One dynamic step of an access chain.
#[derive(Clone, Copy)]
pub struct Stride {
    pub bytes: u64,
    /// The bits of a cell above those of the index.
    pub unused_bits: u32,
    pub extent: Extent,
}

/// Which indices are in bounds, as far as the type says.
#[derive(Clone, Copy, Debug)]
pub enum Extent {
    Length(u32),
    /// A runtime array.
    FromZero,
    /// A pointer's neighbours on both sides.
    Any,
}

/// The instructions that are too large or too seldom run to have a place in the main loop.
pub enum Rare {
    Switch {
        selector: Slot,
        cases: Vec<(u64, Target)>,
        default: Target,
    },
    Unreachable,
    Assume {
        condition: Slot,
    },
    Whole {
        whole: Whole,
        to: Value,
        operands: Vec<Value>,
    },
    Extract {
        to: Slot,
        vector: Value,
        index: Slot,
    },
    Insert {
        vector: Value,
        from: Slot,
        index: Slot,
    },
    BuiltIn {
        to: Value,
        built_in: u32,
    },
    Clear {
        region: u32,
        origin: Origin,
    },
    /// `count` elements of `bytes` each; `strides` part them in the target and in the source.
    CopyMemory {
        to: Slot,
        from: Slot,
        count: Slot,
        bytes: u64,
        strides: [Slot; 2],
        once_per_group: Option<Scope>,
    },
    ArrayLength {
        to: Slot,
        pointer: Slot,
        offset: u32,
        stride: u32,
    },
    /// Between a pointer and its address under the `Physical32` addressing model.
    Narrow {
        to: Slot,
        from: Slot,
    },
    Widen {
        to: Slot,
        from: Slot,
    },
    CastFromGeneric {
        to: Slot,
        from: Slot,
        storage: u32,
    },
    Atomic(Atomic),
    Fence,
    Barrier(Scope),
    Collective(Collective),
    Image(ImageAccess),
    Print(Print),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Subgroup,
    Workgroup,
}

pub struct Atomic {
    pub to: Option<Slot>,
    pub pointer: Slot,
    pub bytes: u8,
    pub value: Slot,
    pub update: Update,
    pub releases: bool,
}

#[derive(Clone, Copy)]
pub enum Update {
    Keep,
    Replace,
    ReplaceIfEqual { comparator: Slot },
    Combine(Lane),
}

/// An operation that the invocations of a group do together.
pub struct Collective {
    pub scope: Scope,
    pub kind: CollectiveKind,
    pub to: Value,
    pub value: Value,
    /// An index, a distance or a mask.
    pub argument: Value,
    pub cluster: Option<u32>,
}

#[derive(Clone, Copy)]
pub enum CollectiveKind {
    Elect,
    Ballot,
    AllEqual(Lane),
    /// `operation` is a `GroupOperation`.
    Reduce {
        combine: Lane,
        identity: u64,
        operation: u32,
    },
    /// Each invocation gets another's value.
    Shuffle(Source),
    /// What a ballot says, for which an invocation needs no other.
    ReadBallot {
        opcode: Opcode,
        operation: u32,
    },
}

#[derive(Clone, Copy)]
pub enum Source {
    First,
    Index,
    Xor,
    Up,
    Down,
    Rotate,
    QuadIndex,
    QuadSwap,
}

/// An image is a pointer to its region; a sampled image is that and a pointer to its sampler's.
pub struct ImageAccess {
    pub opcode: Opcode,
    pub image: Value,
    pub shape: spvlab_ir::ir::Image,
    /// The result, or the texel to write.
    pub texel: (Value, Scalar),
    pub coordinate: (Value, Scalar),
    pub offset: Option<(Value, Scalar)>,
    /// The level of a fetch or a query.
    pub level: Slot,
    pub reference: Option<(Slot, Scalar)>,
    pub component: Slot,
}

pub struct Print {
    pub format: Format,
    /// A pointer has no scalar.
    pub arguments: Vec<(Value, Option<Scalar>)>,
}

pub enum Format {
    Given(Vec<u8>),
    At(Slot),
}

/// Where an op's result is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Home {
    #[default]
    Nowhere,
    Cells(Slot),
    /// A pointer into a variable that lives in cells, and the first cell that it points to.
    Points(Slot),
}

pub struct Program {
    pub module: Module,
    pub grid: Grid,
    /// It starts with what is run once, before any invocation: the making of constants and global variables.
    pub code: Vec<Instruction>,
    /// The op that each instruction comes from.
    pub ops: Vec<Id>,
    /// Where an invocation starts.
    pub entry: Target,
    pub lanes: Vec<Lane>,
    pub strides: Vec<Stride>,
    pub rare: Vec<Rare>,
    /// The cells before anything has run.
    pub cells: Vec<Cell>,
    /// Region 0 is where the null pointer points. Each binding's follows, and then the variables'.
    pub regions: Vec<Region>,
    pub private_bytes: usize,
    pub is_kernel: bool,

    pub homes: IdMap<Home>,
    pub cell_counts: IdMap<u32>,
    /// The instructions of each op in a function. A label, a phi or a parameter has none, but a place all the same.
    pub places: IdMap<Option<(Target, Target)>>,
    /// Where a pointer's type does not say how its pointee is laid out: in a matrix, the struct around it does.
    pub pointees: HashMap<Id, Layout>,
    pub layouts: Layouts,
}
