//! How far a pass may grow a module. What lies past a limit is left as it is, unless the limit says otherwise.

/// The ops that inlining may add to a module, beyond as many as it had.
pub const INLINED_OPS: usize = 1 << 20;

/// The values that the block arguments made by `mem2reg` may take in one function, over all their predecessors.
pub const PASSED_VALUES: usize = 4 << 20;

/// How often `canonicalize` goes over a function. A round follows constants through all but back edges.
pub const CANONICALIZE_ROUNDS: usize = 8;

/// The parts of the composites that are loaded or stored whole from a buffer that lacks its layout. More are refused.
pub const COPIED_PARTS: usize = 1 << 20;

/// How deep the regions and branches of a text to lower may nest. Deeper ones are refused.
pub const NESTED_REGIONS: usize = 128;
