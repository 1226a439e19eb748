//! Powers that only name other powers: "makes two claw attacks and a bite attack".

use super::PowerReader;
use crate::import::prose::{Reading, Spread};
use crate::model::Range;

impl PowerReader<'_> {
    /// Makes the power the first attack that its line names, with the rest of the line to follow.
    pub(super) fn become_named_attacks(&mut self, reading: Reading) {
        let Reading { attacks, spread, on_hit, effects, .. } = reading;
        let (first, power) = (&attacks[0], &mut self.power);
        // Every attack goes to the same target, so the shortest must reach it.
        power.range = attacks.iter().map(|it| it.range).min_by_key(|it| it.longest()).unwrap_or(first.range);
        (power.whom, power.attack, power.targets) = (first.whom, first.attack, first.targets);
        (power.keywords, power.size_limited) =
            (first.keywords.clone(), attacks.iter().any(|attack| attack.size_limited));
        power.hit = first.hit.iter().cloned().chain(on_hit).collect();
        (power.requires, power.only) = (power.requires.and(&first.requires), power.only.and(&first.only));
        power.has.extend(first.has.iter().cloned());
        power.miss = first.miss.clone();
        power.effect = first.effect.iter().cloned().chain(effects).collect();
        match spread {
            Spread::DifferentTargets => power.targets = attacks.len() as u8,
            Spread::EachAdjacent(whom) => (power.range, power.whom) = (Range::CloseBurst(1), whom),
            Spread::EachInReach(whom) => {
                (power.range, power.whom) = (Range::CloseBurst(first.range.longest()), whom)
            }
            Spread::OneTarget | Spread::TheTarget if attacks.len() > 1 => power.targets = 1,
            _ => {}
        }
        if attacks.iter().all(|attack| attack.crit == first.crit) {
            power.crit = first.crit.clone();
        } else {
            self.assume("a crit adds no dice, since its attacks differ in them");
        }
        for attack in attacks.iter().filter(|attack| !attack.notes.is_empty()) {
            self.assume(&format!("{} is played without what its own card keeps as text", attack.name));
        }
    }
}
