//! Chooses which parts of a sequence to try removing. A *cut* is a range of consecutive items.

use std::ops::Range;

/// A long sequence has too many small cuts to try them all. Of each size, only this many are tried
/// at each end.
pub const CUTS_AT_EACH_END: usize = 128;

/// The halves of `0..item_count`, then the quarters, and so on down to single items.
pub fn cuts(item_count: usize) -> impl Iterator<Item = Range<usize>> {
    let largest = (item_count > 0).then_some(item_count.div_ceil(2));
    let sizes = std::iter::successors(largest, |&size| (size > 1).then_some(size.div_ceil(2)));
    sizes.flat_map(move |size| cuts_of_size(item_count, size))
}

/// The last cut is shorter if `size` does not divide `item_count`.
fn cuts_of_size(item_count: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    let cut_count = item_count.div_ceil(size);
    let at_start = 0..cut_count.min(CUTS_AT_EACH_END);
    let at_end = cut_count.saturating_sub(CUTS_AT_EACH_END).max(at_start.end)..cut_count;
    at_start.chain(at_end).map(move |index| {
        let start = index * size;
        start..item_count.min(start + size)
    })
}
