//! Where to center an area burst.

use smallvec::SmallVec;

use crate::{
    ai::{judge::Judge, worth::Worth},
    rules::prelude::*,
};

/// The squares on which it would gain anything, best first, given what catching each space is worth.
pub fn best_origins(judge: &Judge, marks: &[(Space, Worth)], radius: u32) -> Vec<(Worth, Square)> {
    let map = judge.board.map();
    let all = || marks.iter().enumerate().map(|(place, &(space, worth))| (place, space, worth));
    let mut origins = Vec::with_capacity(64);
    for (place, wanted, _) in all().filter(|(.., worth)| worth.total() > 0.0) {
        let close: SmallVec<[_; 8]> =
            all().filter(|(_, space, _)| space.distance(wanted) <= 2 * radius).collect();
        for at in wanted.grown(radius).squares().filter(|&square| map.fits(square.into())) {
            judge.effort.on_use();
            let area = Area::burst(at.into(), radius);
            let inside = || close.iter().copied().filter(|&(_, space, _)| area.touches(space));
            // A square that is near several of those wanted is rated once, with the first of them.
            if inside().all(|(other, _, worth)| other >= place || worth.total() <= 0.0) {
                let caught = inside().filter(|&(_, space, _)| map.reaches(at.into(), area, space));
                let worth: Worth = caught.map(|(.., worth)| worth).sum();
                origins.extend((worth.total() > 0.0).then_some((worth, at)));
            }
        }
    }
    origins.sort_unstable_by(|a, b| b.0.total().total_cmp(&a.0.total()).then(a.1.cmp(&b.1)));
    origins
}
