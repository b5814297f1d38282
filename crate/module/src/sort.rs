//! Each type that is sorted directly adds kilobytes to the page's first load. All that are sorted here share one sort.

/// A number that sorts as the pair does.
pub fn pair(first: u32, second: u32) -> u64 {
    u64::from(first) << 32 | u64::from(second)
}

/// Stable.
pub fn sort_by_number<T>(items: &mut [T], number: impl FnMut(&T) -> u64) {
    items.sort_by_cached_key(number);
}
