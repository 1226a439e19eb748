//! A missed shot flies on.

use super::common::*;

pub const LINE: HouseRule = HouseRule::new("line", plugin)
    .summary("A shot that misses keeps flying, at whoever stands behind.")
    .source(SourceText::Strays)
    .needs(|cast| has_attack(cast, |power| power.range.is_ranged()), "a ranged attack")
    .options(&[&BEFORE_TARGET])
    .fires_when(|entry, _| entry.get::<ShotFlewOn>().is_some_and(|shot| shot.past == shot.target));

fn plugin(app: &mut App) {
    require(app, strays_plugin).add_handler(Stage::Adjust, carry_shot_on);
}

/// Combat advantage prevents a sweep, but not this.
fn carry_shot_on(mut straying: Step<Straying>) {
    straying.carries |= straying.delivery == Delivery::Ranged;
}
