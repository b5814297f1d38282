//! One fact for each id number of a binary.

use crate::limits;

const PAGE: usize = 1024;

/// Kept in pages, so that a small module with one high number takes little time and memory.
#[derive(Clone, Debug, Default)]
pub struct ByNumber<T> {
    pages: Vec<Option<Box<[T; PAGE]>>>,
}

impl<T: Default> ByNumber<T> {
    /// Nothing, or the default, for a number that was never set.
    #[inline]
    pub fn get(&self, number: u32) -> Option<&T> {
        Some(&self.pages.get(number as usize / PAGE)?.as_ref()?[number as usize % PAGE])
    }

    #[inline]
    pub fn of(&self, number: u32) -> T
    where
        T: Copy,
    {
        self.get(number).copied().unwrap_or_default()
    }

    /// Nothing for a number past the limit on ids.
    #[inline]
    pub fn get_mut(&mut self, number: u32) -> Option<&mut T> {
        if self.get(number).is_none() {
            self.add_page_for(number);
        }
        Some(&mut self.pages.get_mut(number as usize / PAGE)?.as_mut()?[number as usize % PAGE])
    }

    #[inline]
    pub fn set(&mut self, number: u32, fact: T) {
        if let Some(place) = self.get_mut(number) {
            *place = fact;
        }
    }

    #[cold]
    fn add_page_for(&mut self, number: u32) {
        if number <= limits::ID_BOUND {
            let page = number as usize / PAGE;
            self.pages.resize_with(self.pages.len().max(page + 1), || None);
            self.pages[page] = Some(Box::new(std::array::from_fn(|_| T::default())));
        }
    }

    /// Each number that was set, and others that have the default.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        let pages = (0..).step_by(PAGE).zip(&self.pages).filter_map(|(first, page)| Some((first, page.as_ref()?)));
        pages.flat_map(|(first, page)| (first..).zip(page.iter()))
    }
}
