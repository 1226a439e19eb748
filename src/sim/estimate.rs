//! From sums to a mean with its 95% interval.

use std::ops::AddAssign;

use serde::Serialize;

const Z: f64 = 1.96;

/// All whole numbers, so that the order of adding cannot change them, and batches can be added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    pub fights: u64,
    pub sum: i64,
    pub squares: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// These are infinite for the mean of one fight.
    pub low: f64,
    pub high: f64,
}

impl From<i64> for Sums {
    fn from(count: i64) -> Self {
        Self { fights: 1, sum: count, squares: u128::from(count.unsigned_abs()).pow(2) }
    }
}

impl AddAssign for Sums {
    fn add_assign(&mut self, more: Self) {
        *self = Self {
            fights: self.fights + more.fights,
            sum: self.sum.saturating_add(more.sum),
            squares: self.squares + more.squares,
        };
    }
}

impl Sums {
    fn mean(self) -> f64 {
        self.sum as f64 / self.fights.max(1) as f64
    }

    /// Wilson's interval, for something that happens once in a fight or not at all.
    pub fn as_share(self) -> Estimate {
        let (count, of) = (self.sum as f64, self.fights.max(1) as f64);
        let (middle, spread) = (count + Z * Z / 2.0, Z * (count * (of - count) / of + Z * Z / 4.0).sqrt());
        let [low, high] =
            [middle - spread, middle + spread].map(|bound| (bound / (of + Z * Z)).clamp(0.0, 1.0));
        Estimate { mean: self.mean(), low: low.min(self.mean()), high: high.max(self.mean()) }
    }

    /// For a count. One that never came up gets the most that the share of fights with any could be.
    pub fn as_count(self) -> Estimate {
        let estimate = if self.sum == 0 { self.as_share() } else { self.as_difference() };
        Estimate { low: estimate.low.max(0.0), ..estimate }
    }

    /// Student's interval. It is never narrower than one that allows for what has not come up yet.
    pub fn as_difference(self) -> Estimate {
        let (mean, fights) = (self.mean(), self.fights as f64);
        let variance = ((self.squares as f64 - fights * mean * mean) / (fights - 1.0)).max(0.0);
        let reach = match self.fights {
            0 | 1 => f64::INFINITY,
            _ => (student(fights - 1.0) * (variance / fights).sqrt()).max(Z * Z / (fights + Z * Z)),
        };
        Estimate { mean, low: mean - reach, high: mean + reach }
    }
}

/// The 97.5th percentile of Student's t, by Fisher's expansion where that is close.
fn student(freedom: f64) -> f64 {
    let few = [12.706, 4.303, 3.182, 2.776].get(freedom as usize - 1).copied();
    few.unwrap_or(Z + 2.372 / freedom + 2.823 / freedom.powi(2) + 2.556 / freedom.powi(3))
}

impl Estimate {
    /// Whether a difference is beyond what luck would explain.
    pub fn is_clear(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    pub fn negated(self) -> Self {
        Self { mean: 0.0 - self.mean, low: -self.high, high: -self.low }
    }

    /// The mean and its interval as text, to as many places as the interval warrants.
    pub fn words(self, is_share: bool, is_signed: bool) -> (String, String) {
        let scale = if is_share { 100.0 } else { 1.0 };
        let places = match (self.high - self.low) * scale {
            10.0.. => 0,
            width if width >= 0.5 => 1,
            width if width >= 0.05 => 2,
            _ => 3,
        };
        let number = |value: f64| match is_signed {
            true => format!("{:+.places$}", value * scale),
            false => format!("{:.places$}{}", value * scale, if is_share { "%" } else { "" }),
        };
        let unit = if is_share && is_signed { " points" } else { "" };
        let interval = match (self.high.is_finite(), self.mean == 0.0 && !is_signed) {
            (false, _) => "too few fights".into(),
            (_, true) => format!("in under {:.2}% of fights", self.high * 100.0),
            _ => format!("{} to {}", number(self.low), number(self.high)),
        };
        (if self.mean == 0.0 && !is_signed { "none".into() } else { number(self.mean) + unit }, interval)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(counts: impl IntoIterator<Item = i64>) -> Sums {
        let mut sums = Sums::default();
        counts.into_iter().for_each(|count| sums += count.into());
        sums
    }

    #[test]
    fn intervals_match_published_values() {
        let in_thousandths =
            |estimate: Estimate| ((estimate.low * 1e3).round(), (estimate.high * 1e3).round());
        assert_eq!(in_thousandths(sums((0..100).map(|fight| fight % 2)).as_share()), (404.0, 596.0));
        assert_eq!(in_thousandths(sums([0; 20]).as_count()), (0.0, 161.0));
        assert_eq!(in_thousandths(sums(1..=10).as_count()), (3334.0, 7666.0));
    }

    #[test]
    fn a_few_fights_that_happen_to_agree_prove_no_difference() {
        assert!(!sums([5]).as_difference().is_clear() && !sums([0; 1000]).as_difference().is_clear());
        assert!(!sums([1, 1, 0]).as_difference().is_clear() && sums([1; 30]).as_difference().is_clear());
    }
}
