//! A cache of one yes or no for each pair of squares or points, such as whether they see each other.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// One megabyte, which holds every pair on a map of about 2,000 squares. On a bigger map, pairs share slots.
const MOST_SLOTS: usize = 1 << 17;
const PAIRS_PER_BLOCK: u64 = 16;
const KNOWN: u64 = 0b01;
const YES: u64 = 0b10;

/// A lock-free table that is filled on demand.
///
/// Pairs are numbered, and grouped into blocks of sixteen. A slot holds a block's number in its upper half and two bits
/// for each of its pairs in the lower. A slot is always read and written whole, so a race between threads can lose an
/// answer but never give a wrong one.
pub(super) struct PairCache {
    /// A power of two.
    slot_count: usize,
    /// Allocated on first use.
    slots: OnceLock<Box<[AtomicU64]>>,
}

impl PairCache {
    pub(super) fn new(squares: usize) -> Self {
        let blocks = (pair_number(squares, 0) / PAIRS_PER_BLOCK) as usize + 1;
        Self { slot_count: blocks.next_power_of_two().min(MOST_SLOTS), slots: OnceLock::new() }
    }

    /// The answer for the squares with indices `a` and `b`, in either order. Calls `compute` if it is not cached.
    #[inline]
    pub(super) fn get_or_compute(&self, a: usize, b: usize, compute: impl FnOnce() -> bool) -> bool {
        let pair = pair_number(a, b);
        let (block, shift) = (pair / PAIRS_PER_BLOCK, 2 * (pair % PAIRS_PER_BLOCK));
        let slots = self.slots.get_or_init(|| (0..self.slot_count).map(|_| AtomicU64::new(0)).collect());
        let slot = &slots[block as usize & (self.slot_count - 1)];
        let stored = slot.load(Relaxed);
        let word = if stored >> 32 == block { stored } else { block << 32 };
        if word & (KNOWN << shift) != 0 {
            return word & (YES << shift) != 0;
        }
        let is_so = compute();
        let answer = if is_so { KNOWN | YES } else { KNOWN };
        slot.store(word | (answer << shift), Relaxed);
        is_so
    }
}

/// Numbers the unordered pairs without gaps, as the cells of a triangle.
#[inline]
fn pair_number(a: usize, b: usize) -> u64 {
    let (low, high) = (a.min(b) as u64, a.max(b) as u64);
    high * (high + 1) / 2 + low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_worked_out_once_for_both_orders() {
        let cache = PairCache::new(100);
        assert!(cache.get_or_compute(3, 99, || true));
        assert!(!cache.get_or_compute(4, 99, || false));
        assert!(cache.get_or_compute(99, 3, || unreachable!()));
        assert!(!cache.get_or_compute(99, 4, || unreachable!()));
    }

    #[test]
    fn pairs_that_share_a_slot_keep_their_own_answers() {
        let cache = PairCache { slot_count: 2, slots: OnceLock::new() };
        for _ in 0..2 {
            for (a, b) in (65_500..65_536).flat_map(|a| (0..40).map(move |b| (a, b))) {
                let truth = (a + b) % 3 == 0;
                assert_eq!(cache.get_or_compute(a, b, || truth), truth);
            }
        }
    }

    #[test]
    fn the_largest_map_gets_no_more_than_the_limit() {
        assert_eq!(PairCache::new(256 * 256).slot_count, MOST_SLOTS);
    }
}
