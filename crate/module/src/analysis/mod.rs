//! Views of a function's control flow. Each is computed in about linear time and without recursion, and holds for
//! broken functions too.

mod arguments;
mod cfg;
mod dominators;
mod graph;
mod link;
mod regions;

pub use arguments::BlockArguments;
pub use cfg::{BareCfg, Cfg};
pub use dominators::Dominators;
pub use graph::Graph;
pub use link::Link;
pub use regions::{Region, Regions, Step};
