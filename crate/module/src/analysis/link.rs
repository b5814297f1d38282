//! An `Option<usize>` in a quarter of the room, for what is kept of each block.

/// The index of a block, a region or the like, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link(u32);

impl Link {
    pub const NONE: Link = Link(u32::MAX);

    #[inline]
    pub fn to(index: usize) -> Link {
        Link(index as u32)
    }

    #[inline]
    pub fn get(self) -> Option<usize> {
        self.is_some().then_some(self.index())
    }

    #[inline]
    pub fn is_some(self) -> bool {
        self != Link::NONE
    }

    #[inline]
    pub fn is_none(self) -> bool {
        self == Link::NONE
    }

    /// For none, this is past the end of any list.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Links to `index`, and returns what this linked to before.
    #[inline]
    pub fn replace(&mut self, index: usize) -> Option<usize> {
        std::mem::replace(self, Link::to(index)).get()
    }
}

impl Default for Link {
    fn default() -> Link {
        Link::NONE
    }
}

impl PartialEq<usize> for Link {
    #[inline]
    fn eq(&self, index: &usize) -> bool {
        self.index() == *index
    }
}
