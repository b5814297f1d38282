//! Each type that is sorted directly adds kilobytes to the page's first load. All that are sorted here share one sort.

/// Stable.
pub fn sort_by_number<T>(items: &mut [T], number: impl FnMut(&T) -> u64) {
    items.sort_by_cached_key(number);
}
