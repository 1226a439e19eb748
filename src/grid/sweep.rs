//! The order in which a missed swing reaches other creatures.

use serde::{Deserialize, Serialize};

use super::Space;

/// Which way a swing turns, as seen on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Turning {
    Clockwise,
    Counterclockwise,
}

/// Sorts `others` into the order in which a swing reaches them as it turns away from `target`.
///
/// Creatures in line with the target come first, in either direction. Of two on the same bearing the nearer comes
/// first, and remaining ties keep their order.
pub fn sweep_order<T>(
    attacker: Space,
    target: Space,
    turning: Turning,
    others: &mut [T],
    space_of: impl Fn(&T) -> Space,
) {
    // Positive when `b` is less than half a turn on from `a`.
    let ahead = |a: (i64, i64), b: (i64, i64)| match turning {
        Turning::Clockwise => a.0 * b.1 - a.1 * b.0,
        Turning::Counterclockwise => a.1 * b.0 - a.0 * b.1,
    };
    let start = attacker.bearing(target);
    // `ahead` orders bearings only within half a turn, so the circle is first split in two.
    let in_second_half = |bearing: (i64, i64)| match ahead(start, bearing) {
        0 => start.0 * bearing.0 + start.1 * bearing.1 < 0,
        turned => turned < 0,
    };
    others.sort_by(|a, b| {
        let (a, b) = (space_of(a), space_of(b));
        let (to_a, to_b) = (attacker.bearing(a), attacker.bearing(b));
        in_second_half(to_a)
            .cmp(&in_second_half(to_b))
            .then_with(|| 0.cmp(&ahead(to_a, to_b)))
            .then_with(|| attacker.distance(a).cmp(&attacker.distance(b)))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::test_maps::{at, large};

    fn swept(attacker: Space, target: &str, turning: Turning, others: &str) -> String {
        let mut others: Vec<_> = others.split(' ').collect();
        sweep_order(attacker, at(target), turning, &mut others, |name| at(name));
        others.join(" ")
    }

    #[test]
    fn a_swing_goes_round_from_the_target_either_way() {
        let ring = "B2 C2 D2 B3 B4 C4 D4";
        assert_eq!(swept(at("C3"), "D3", Turning::Clockwise, ring), "D4 C4 B4 B3 B2 C2 D2");
        assert_eq!(swept(at("C3"), "D3", Turning::Counterclockwise, ring), "D2 C2 B2 B3 B4 C4 D4");
    }

    #[test]
    fn the_bearing_of_the_target_leads_and_the_nearer_of_two_in_line_comes_first() {
        assert_eq!(swept(at("C3"), "D3", Turning::Clockwise, "A3 B3 E3"), "E3 B3 A3");
        assert_eq!(swept(at("C3"), "D3", Turning::Counterclockwise, "A3 B3 E3"), "E3 B3 A3");
    }

    #[test]
    fn a_large_attacker_swings_about_its_center() {
        assert_eq!(swept(large("B2"), "D2", Turning::Clockwise, "D1 B1 D3 A2"), "D3 A2 B1 D1");
    }
}
