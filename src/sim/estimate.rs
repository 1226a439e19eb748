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
    #[serde(skip)]
    fights: u64,
}

impl From<i64> for Sums {
    fn from(count: i64) -> Self {
        Self { fights: 1, sum: count, squares: u128::from(count.unsigned_abs()).pow(2) }
    }
}

impl AddAssign for Sums {
    fn add_assign(&mut self, more: Self) {
        self.fights += more.fights;
        self.sum = self.sum.saturating_add(more.sum);
        self.squares += more.squares;
    }
}

impl Sums {
    pub fn mean(self) -> f64 {
        self.sum as f64 / self.fights.max(1) as f64
    }

    /// The sample variance of one fight's count.
    pub fn variance(self) -> f64 {
        let fights = self.fights as f64;
        ((self.squares as f64 - fights * self.mean().powi(2)) / (fights - 1.0).max(1.0)).max(0.0)
    }

    /// Wilson's interval, for something that happens once in a fight or not at all. Without the correction for
    /// continuity, one sighting of a rare event would put the lower bound above its true chance.
    pub fn as_share(self) -> Estimate {
        let (count, of) = (self.sum as f64, self.fights.max(1) as f64);
        let correction = if count == 0.0 || count == of { 0.0 } else { 0.5 };
        let [low, high] = [-1.0, 1.0].map(|side: f64| {
            let count = count + side * correction;
            let spread = Z * (count * (of - count) / of + Z * Z / 4.0).sqrt();
            ((count + Z * Z / 2.0 + side * spread) / (of + Z * Z)).clamp(0.0, 1.0)
        });
        self.between(low, high)
    }

    /// For a count, of which one rare event could add `step`.
    ///
    /// A count of rare events is skewed, so it gets the gamma interval of Fay and Feuer, whose upper bound allows
    /// for one more event than was seen. With many events, that comes to Student's interval.
    pub fn as_count(self, step: f64) -> Estimate {
        let even = self.as_difference(step);
        if self.fights < 2 {
            return self.between(0.0, even.high);
        }
        let (total, fights) = (self.sum as f64, self.fights as f64);
        let (variance, t) = (self.variance() * fights, student(fights - 1.0));
        let event = step.max(variance / total.max(1.0));
        let low = gamma_quantile(total, variance, -t) / fights;
        let high = gamma_quantile(total + event, variance + event * event, t) / fights;
        // A count that is mostly the same may be skewed the other way, by the rare fights in which it falls short.
        let is_steady = self.mean().powi(2) > self.variance();
        self.between(if is_steady { low.min(even.low).max(0.0) } else { low }, high.max(even.high))
    }

    /// Student's interval, widened to allow for a rare difference of `step` that has not come up yet.
    pub fn as_difference(self, step: f64) -> Estimate {
        let fights = self.fights as f64;
        let margin = match self.fights {
            0 | 1 => f64::INFINITY,
            _ => (student(fights - 1.0) * (self.variance() / fights).sqrt())
                .hypot(step * unseen_share(self.fights)),
        };
        self.between(self.mean() - margin, self.mean() + margin)
    }

    fn between(self, low: f64, high: f64) -> Estimate {
        let mean = self.mean();
        Estimate { mean, low: low.min(mean), high: high.max(mean), fights: self.fights }
    }
}

/// The upper bound on the chance of something that happened in none of these fights.
fn unseen_share(fights: u64) -> f64 {
    Z * Z / (fights as f64 + Z * Z)
}

/// The gamma quantile that matches `z` in a normal distribution, by the Wilson-Hilferty approximation.
fn gamma_quantile(mean: f64, variance: f64, z: f64) -> f64 {
    let spread = if mean > 0.0 { variance / (9.0 * mean * mean) } else { 0.0 };
    mean * (1.0 - spread + z * spread.sqrt()).max(0.0).powi(3)
}

/// The 97.5th percentile of Student's t, by Fisher's expansion where that is close.
fn student(freedom: f64) -> f64 {
    let few = [12.706, 4.303, 3.182, 2.776].get(freedom as usize - 1).copied();
    few.unwrap_or(Z + 2.372 / freedom + 2.823 / freedom.powi(2) + 2.556 / freedom.powi(3))
}

impl Estimate {
    /// Whether the interval excludes 0.
    pub fn is_significant(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    pub fn negated(self) -> Self {
        Self { mean: 0.0 - self.mean, low: -self.high, high: -self.low, ..self }
    }

    /// The mean and its interval as text, to as many places as the interval warrants.
    pub fn format(self, is_share: bool, is_signed: bool) -> (String, String) {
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
            (_, true) => format!("in under {:.2}% of fights", unseen_share(self.fights) * 100.0),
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

    fn in_thousandths(estimate: Estimate) -> (f64, f64) {
        ((estimate.low * 1e3).round(), (estimate.high * 1e3).round())
    }

    /// So many fights, of which some have one count and the rest another.
    fn mixed(fights: u64, some: u64, [rare, usual]: [i64; 2]) -> Sums {
        sums((0..fights).map(|fight| if fight < some { rare } else { usual }))
    }

    #[test]
    fn a_share_has_wilsons_interval_corrected_for_continuity() {
        assert_eq!(in_thousandths(mixed(100, 50, [1, 0]).as_share()), (399.0, 601.0));
        assert_eq!(in_thousandths(mixed(29, 1, [1, 0]).as_share()), (2.0, 196.0));
        assert_eq!(in_thousandths(sums([0; 20]).as_share()), (0.0, 161.0));
    }

    #[test]
    fn a_rare_count_has_poissons_interval_and_a_common_one_students() {
        // Ten events of a Poisson process have the exact limits 4.80 and 18.39.
        assert_eq!(in_thousandths(mixed(1000, 10, [1, 0]).as_count(1.0)), (5.0, 18.0));
        let common = sums((0..1000).map(|fight| 100 + fight % 21)).as_count(1.0);
        assert!((common.high - common.low - 2.0 * 1.962 * 6.04 / 1000f64.sqrt()).abs() < 0.005, "{common:?}");
    }

    #[test]
    fn an_interval_holds_the_truth_however_rare_the_event() {
        type Method = fn(Sums) -> Estimate;
        let cases: [([i64; 2], Method); 6] = [
            ([1, 0], Sums::as_share),
            ([1, 0], |sums| sums.as_count(1.0)),
            ([3, 4], |sums| sums.as_count(1.0)),
            ([12, 0], |sums| sums.as_count(12.0)),
            ([1, 0], |sums| sums.as_difference(1.0)),
            ([-12, 0], |sums| sums.as_difference(12.0)),
        ];
        for (fights, (counts, description)) in
            [10, 50, 200].into_iter().flat_map(|n| cases.map(|case| (n, case)))
        {
            let estimates: Vec<_> =
                (0..=fights).map(|some| description(mixed(fights, some, counts))).collect();
            for chance in (0..120).map(|step| 0.5 * 0.95f64.powi(step)) {
                let truth = chance * counts[0] as f64 + (1.0 - chance) * counts[1] as f64;
                let (mut held, mut binomial) = (0.0, (1.0 - chance).powi(fights as i32));
                for (some, estimate) in (0..).zip(&estimates) {
                    held += if (estimate.low..=estimate.high).contains(&truth) { binomial } else { 0.0 };
                    binomial *= (fights - some) as f64 / (some + 1) as f64 * chance / (1.0 - chance);
                }
                assert!(held >= 0.93, "{held} for {counts:?} at {chance} in {fights} fights");
            }
        }
    }

    #[test]
    fn a_few_fights_that_happen_to_agree_prove_no_difference() {
        let is_significant =
            |counts: &[i64]| sums(counts.iter().copied()).as_difference(1.0).is_significant();
        assert_eq!(
            [&[5][..], &[0; 1000], &[1, 1, 0], &[1; 30]].map(is_significant),
            [false, false, false, true]
        );
    }
}
