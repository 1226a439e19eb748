//! Cover: how much of a target is hidden from the attacker's best angle.

use smallvec::SmallVec;

use super::line::{Corner, Line};
use super::{Area, Map, Space, Square};

/// Ordered from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cover {
    /// The attacker has a clear view of a whole square of the target.
    None,
    /// Something is in the way: -2 to attacks.
    Partial,
    /// Walls hide nearly all of the target: -5 to attacks.
    Superior,
}

/// One of the lines that decide cover. Its ends are the top-left corners of these squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SightLine {
    pub from: Square,
    pub to: Square,
    pub is_blocked: bool,
}

impl Map {
    /// The four lines of the attacker's best angle, to show why a target has [`cover`](Self::cover).
    pub fn sight_lines(&self, from: Space, target: Space, bodies: &[Space]) -> Vec<SightLine> {
        let walled = |line: &Line| line.is_walled(self);
        let blocked = |line: &Line| walled(line) || bodies.iter().any(|&body| line.enters(body));
        let angles = target.squares().flat_map(|square| {
            Corner::all_of(from).map(|eye| Corner::all_of(square.into()).map(|corner| Line(eye, corner)))
        });
        let count =
            |lines: &[Line; 4], test: &dyn Fn(&Line) -> bool| lines.iter().filter(|line| test(line)).count();
        let best = angles.min_by_key(|lines| (count(lines, &walled) > 2, count(lines, &blocked)));
        best.iter()
            .flatten()
            .map(|line| SightLine { from: line.0.point, to: line.1.point, is_blocked: blocked(line) })
            .collect()
    }

    /// The cover that `target` has against an attack from `from`.
    ///
    /// `bodies` are the creatures that can block a ranged attack; pass none for other attacks. They give at most
    /// partial cover. A target with no line of effect has superior cover, which matters for hiding.
    pub fn cover(&self, from: Space, target: Space, bodies: &[Space]) -> Cover {
        let span = Area::spanning(from, target);
        let walled = !self.is_clear(span);
        let bodies: SmallVec<[Space; 8]> =
            bodies.iter().copied().filter(|&body| span.touches(body)).collect();
        if !walled && bodies.is_empty() {
            Cover::None
        } else if walled && !self.line_of_effect(from, target) {
            Cover::Superior
        } else {
            best_angle(from, target, &bodies, |line| walled && line.is_walled(self))
        }
    }
}

/// The least cover over every choice of an attacker's corner and a target's square.
fn best_angle(from: Space, target: Space, bodies: &[Space], hits_wall: impl Fn(Line) -> bool) -> Cover {
    let mut best = Cover::Superior;
    for square in target.squares() {
        for eye in Corner::all_of(from) {
            let lines = Corner::all_of(square.into()).map(|corner| Line(eye, corner));
            match lines.iter().filter(|&&line| hits_wall(line)).count() {
                0 if !lines.iter().any(|line| bodies.iter().any(|&body| line.enters(body))) => {
                    return Cover::None;
                }
                0..=2 => best = Cover::Partial,
                _ => {}
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::line::Passage;
    use crate::grid::test_maps::{at, large, map, random_maps, random_space};

    #[test]
    fn a_body_in_the_way_gives_partial_cover_and_a_crowd_no_more() {
        let map = map("..... ..... .....");
        assert_eq!(map.cover(at("A2"), at("E2"), &[at("C1"), at("C3")]), Cover::None);
        assert_eq!(map.cover(at("A2"), at("E2"), &[at("C2")]), Cover::Partial);
        assert_eq!(map.cover(at("A2"), at("E2"), &[at("C1"), at("C2"), at("C3")]), Cover::Partial);
    }

    #[test]
    fn the_walls_of_a_corridor_give_no_cover() {
        assert_eq!(map("#### .... ####").cover(at("A2"), at("D2"), &[]), Cover::None);
    }

    #[test]
    fn a_pillar_on_the_diagonal_gives_superior_cover() {
        assert_eq!(map("... .#. ...").cover(at("A1"), at("C3"), &[]), Cover::Superior);
    }

    #[test]
    fn a_target_that_shows_one_corner_has_superior_cover() {
        let map = map("..... ###.# ###.#");
        assert!(map.line_of_effect(at("A1"), at("D2")));
        assert_eq!(map.cover(at("A1"), at("D2"), &[]), Cover::Partial);
        assert!(map.line_of_effect(at("B1"), at("D3")));
        assert_eq!(map.cover(at("B1"), at("D3"), &[]), Cover::Superior);
    }

    #[test]
    fn a_large_target_is_judged_by_its_most_exposed_square() {
        assert_eq!(map("..... .....").cover(at("A1"), at("D1"), &[at("C1")]), Cover::Partial);
        assert_eq!(map("..... .....").cover(at("A1"), large("D1"), &[at("C1")]), Cover::None);
    }

    #[test]
    fn the_shortcuts_agree_with_tracing_every_line() {
        for (map, mut rng) in random_maps(60) {
            for _ in 0..60 {
                let [from, target, bodies @ ..] = [(); 4].map(|()| random_space(&map, &mut rng));
                if map.line_of_effect(from, target) {
                    let plain =
                        best_angle(from, target, &bodies, |line| line.trace(&map) == Passage::Blocked);
                    assert_eq!(map.cover(from, target, &bodies), plain, "{from:?} at {target:?} on\n{map}");
                }
            }
        }
    }
}
