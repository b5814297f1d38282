//! Where a function's blocks and regions stand in its text.

use super::labels::Labels;
use crate::analysis::{BlockArguments, Cfg, Link, Regions, Step};
use crate::ir::{Function, Id, Module};

/// A function with all that is needed to print its control flow.
pub(super) struct Layout<'f> {
    pub function: &'f Function,
    pub cfg: Cfg,
    pub regions: Regions,
    pub arguments: BlockArguments<'f>,
    /// The region that ends in each block, for those that are a merge block.
    pub closed_by: Vec<Link>,
    /// The region that each block's terminator is printed in, if it opens one.
    pub opened_by: Vec<Link>,
    /// Each region's last labelled block before the merge: a loop's continue target, unless it says otherwise.
    pub last_block: Vec<Link>,
    pub labels: Labels,
    /// Each region's first and last step.
    extents: Vec<(u32, u32)>,
}

impl<'f> Layout<'f> {
    pub fn new(module: &Module, function: &'f Function) -> Layout<'f> {
        let cfg = Cfg::new(module, function);
        let regions = Regions::new(module, function, &cfg);
        let [mut closed_by, mut opened_by] = [(); 2].map(|()| vec![Link::NONE; function.blocks.len()]);
        for (index, region) in regions.regions.iter().enumerate() {
            if let Some(merge) = region.merge.get() {
                closed_by[merge] = Link::to(index);
            }
            if let Some(opener) = region.opener() {
                opened_by[opener] = Link::to(index);
            }
        }
        let (mut last_block, mut extents) =
            (vec![Link::NONE; regions.regions.len()], vec![(0, 0); regions.regions.len()]);
        for (at, &step) in (0..).zip(&regions.steps) {
            match step {
                Step::Open(region) => extents[region.index()].0 = at,
                Step::Close(region) => extents[region.index()].1 = at,
                Step::Block(block) => {
                    if let (Some(region), None) =
                        (regions.region_of[block.index()].get(), closed_by[block.index()].get())
                    {
                        last_block[region] = block;
                    }
                }
            }
        }
        let (arguments, labels) = (BlockArguments::new(module, function, &cfg), Labels::default());
        let layout = Layout { function, cfg, regions, arguments, closed_by, opened_by, last_block, labels, extents };
        Layout { labels: Labels::new(module, &layout), ..layout }
    }

    /// The values that one block's branch passes to another.
    pub fn passed(&self, from: usize, to: usize) -> &[Id] {
        self.arguments.passed(&self.cfg, from, to)
    }

    /// The values that a region yields: the arguments of its merge block.
    pub fn results(&self, region: usize) -> &'f [Id] {
        self.regions.regions[region].merge.get().map_or(&[], |merge| self.arguments.of(merge))
    }

    /// The region in which a block's label is printed.
    pub fn region_of_label(&self, block: usize) -> Option<usize> {
        self.closed_by[block].get().or(self.regions.region_of[block].get())
    }

    pub fn region_of_terminator(&self, block: usize) -> Option<usize> {
        self.opened_by[block].get().or(self.regions.region_of[block].get())
    }

    /// Whether `inner` is `outer` or lies within it. `None` is the function itself.
    pub fn encloses(&self, outer: Option<usize>, inner: Option<usize>) -> bool {
        outer.is_none_or(|outer| {
            inner.is_some_and(|inner| (self.extents[outer].0..self.extents[outer].1).contains(&self.extents[inner].0))
        })
    }

    /// A block's ops up to its terminator, and from there on. Its arguments and its region's merge op are left out.
    #[inline]
    pub fn split(&self, block: usize) -> (&'f [Id], &'f [Id]) {
        let ops = &self.function.blocks[block].ops;
        let end =
            self.cfg.terminator(block).and_then(|last| ops.iter().rposition(|&op| op == last)).unwrap_or(ops.len());
        (&ops[self.arguments.of(block).len()..end - usize::from(self.regions.headed[block].is_some())], &ops[end..])
    }
}
