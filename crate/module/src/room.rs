//! Growth for the longest lists. Doubling one would leave as much again unused, and that counts as memory in use.

/// Makes room for `more` items. A list that is full grows by about a quarter.
#[inline]
pub fn make_room<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more {
        grow(list, more);
    }
}

#[cold]
#[inline(never)]
fn grow<T>(list: &mut Vec<T>, more: usize) {
    list.reserve_exact(more + list.len() / 4 + 16);
}

#[inline]
pub fn push<T>(list: &mut Vec<T>, item: T) {
    make_room(list, 1);
    list.push(item);
}
