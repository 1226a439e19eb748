//! What the searches share: a direction, and a bisection.

use super::BalanceError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Harder,
    Easier,
}

impl Way {
    /// The way to go when the heroes' win rate is this far above the target.
    pub fn to_remove(excess: f64) -> Self {
        if excess > 0.0 { Self::Harder } else { Self::Easier }
    }

    /// Whether going this way has reached or passed the target.
    pub fn has_arrived(self, excess: f64) -> bool {
        excess == 0.0 || Self::to_remove(excess) != self
    }

    /// So many steps this way, as a change that is positive if it makes the fight harder.
    pub fn signed(self, steps: i32) -> i32 {
        if self == Self::Harder { steps } else { -steps }
    }
}

/// The least number in a range that passes a test, or one more than the range. It gallops up from the least before
/// it bisects, because the answer is usually near that end, and large changes make long fights.
pub fn first_where(
    least: i32,
    most: i32,
    mut passes: impl FnMut(i32) -> Result<bool, BalanceError>,
) -> Result<i32, BalanceError> {
    let (mut low, mut high) = (least, most + 1);
    while low < high {
        let probe = (2 * low - least).min(low.midpoint(high - 1));
        if passes(probe)? { high = probe } else { low = probe + 1 }
    }
    Ok(low)
}
