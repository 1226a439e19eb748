//! The exact chance of each total.

use super::DiceExpr;

/// A weight for each whole number in a range. The weights of a full distribution add up to 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distribution {
    lowest: i32,
    weights: Vec<f64>,
}

impl Distribution {
    pub fn point(value: i32, weight: f64) -> Self {
        Self { lowest: value, weights: vec![weight] }
    }

    pub fn of(dice: &DiceExpr) -> Self {
        dice.each_die().fold(Self::point(dice.bonus(), 1.0), |sum, sides| sum.plus_die(sides.into()))
    }

    /// A sliding window, so that the largest dice allowed stay quick.
    fn plus_die(&self, sides: usize) -> Self {
        let weight = |index: Option<usize>| index.and_then(|i| self.weights.get(i)).copied().unwrap_or(0.0);
        let mut window = 0.0;
        let weights = (0..self.weights.len() + sides - 1).map(|index| {
            window += weight(Some(index)) - weight(index.checked_sub(sides));
            window / sides as f64
        });
        Self { lowest: self.lowest + 1, weights: weights.collect() }
    }

    /// Every value that can come up, with its weight.
    pub fn outcomes(&self) -> impl Iterator<Item = (i32, f64)> {
        (self.lowest..).zip(self.weights.iter().copied()).filter(|&(_, weight)| weight > 0.0)
    }

    /// The number of values from the lowest to the highest, inclusive.
    pub fn width(&self) -> usize {
        self.weights.len()
    }

    fn add_weight(&mut self, value: i32, weight: f64) {
        if self.weights.is_empty() {
            self.lowest = value;
        } else if value < self.lowest {
            self.weights.splice(0..0, std::iter::repeat_n(0.0, (self.lowest - value) as usize));
            self.lowest = value;
        }
        let index = (value - self.lowest) as usize;
        if index >= self.weights.len() {
            self.weights.resize(index + 1, 0.0);
        }
        self.weights[index] += weight;
    }

    /// The distribution of `join(a, b)`, where `a` comes from this and, independently, `b` from `other`.
    pub fn combine(&self, other: &Self, join: impl Fn(i32, i32) -> i32) -> Self {
        let pairs = self.outcomes().flat_map(|a| other.outcomes().map(move |b| (a, b)));
        pairs.map(|((a, p), (b, q))| (join(a, b), p * q)).collect()
    }

    pub fn weight(&self) -> f64 {
        self.weights.iter().sum()
    }

    pub fn mean(&self) -> f64 {
        self.outcomes().fold(0.0, |sum, (value, weight)| sum + f64::from(value) * weight)
    }
}

impl Extend<(i32, f64)> for Distribution {
    fn extend<I: IntoIterator<Item = (i32, f64)>>(&mut self, outcomes: I) {
        outcomes.into_iter().for_each(|(value, weight)| self.add_weight(value, weight));
    }
}

impl FromIterator<(i32, f64)> for Distribution {
    fn from_iter<I: IntoIterator<Item = (i32, f64)>>(outcomes: I) -> Self {
        let mut all = Self::default();
        all.extend(outcomes);
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_dice_make_a_triangle() {
        let spread = Distribution::of(&"2d6+1".parse().unwrap());
        let in_36: Vec<_> = spread.outcomes().map(|(total, p)| (total, (p * 36.0).round() as i32)).collect();
        assert_eq!(in_36, (3..).zip([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]).collect::<Vec<_>>());
        assert!((spread.mean() - 8.0).abs() < 1e-12);
    }

    #[test]
    fn combining_can_reach_below_the_first_value() {
        let d4 = Distribution::of(&"1d4".parse().unwrap());
        let difference = d4.combine(&d4, |a, b| a - b);
        assert_eq!(difference.outcomes().next(), Some((-3, 1.0 / 16.0)));
    }
}
