//! Where to center an area burst.

use smallvec::SmallVec;

use crate::ai::effect_value::Value;
use crate::ai::evaluator::Evaluator;
use crate::grid::{Area, Space, Square};

/// The centers with a positive value, best first, given the value of catching each space.
pub fn best_origins(eval: &Evaluator, scores: &[(Space, Value)], radius: u32) -> Vec<(Value, Square)> {
    let map = eval.board.map();
    let all = || scores.iter().enumerate().map(|(place, &(space, value))| (place, space, value));
    let mut origins = Vec::with_capacity(64);
    for (place, wanted, _) in all().filter(|(.., value)| value.total() > 0.0) {
        let close: SmallVec<[_; 8]> =
            all().filter(|(_, space, _)| space.distance(wanted) <= 2 * radius).collect();
        for at in wanted.grown(radius).squares().filter(|&square| map.fits(square.into())) {
            eval.effort.on_use();
            let area = Area::burst(at.into(), radius);
            let inside = || close.iter().copied().filter(|&(_, space, _)| area.touches(space));
            // A square near several wanted targets is scored once, with the first of them.
            if inside().all(|(other, _, value)| other >= place || value.total() <= 0.0) {
                let caught = inside().filter(|&(_, space, _)| map.reaches(at.into(), area, space));
                let value: Value = caught.map(|(.., value)| value).sum();
                origins.extend((value.total() > 0.0).then_some((value, at)));
            }
        }
    }
    origins.sort_unstable_by(|a, b| b.0.total().total_cmp(&a.0.total()).then(a.1.cmp(&b.1)));
    origins
}
