//! What one power would do to one creature.

use super::{
    aims::{ChosenAim, choose_aim},
    chance,
    dossier::mean_damage,
    judge::{Body, Judge},
    misses::{Backlash, Misses},
    worth::{Landing, Worth},
};
use crate::rules::prelude::*;

/// For how many rounds it will go without an attack sooner than risk felling a friend.
const PATIENCE: u32 = 10;

pub struct Mark<'a> {
    pub body: Body,
    /// The Hit line without combat advantage, and with it.
    hit: [Worth; 2],
    miss: Worth,
    regardless: Worth,
    backlash: Backlash,
    /// Whether the risk to friends may keep it from attacking at all.
    may_hold_back: bool,
    /// `None` if the power is no attack.
    matchup: Option<Matchup>,
    pub aim: Option<&'a Id>,
    /// What that aim takes off the roll.
    aim_penalty: i32,
    /// What catching it in an area is worth, cover aside.
    pub in_area: Worth,
    /// The most that it could be worth, wherever the attacker stands.
    pub ceiling: f32,
}

impl<'a> Mark<'a> {
    /// Whether a part of an Effect line is the same whoever the targets are.
    pub fn is_apart_from_targets(effect: &Effect) -> bool {
        matches!(effect, Effect::To(Pick::The(Party::User) | Pick::Near { of: Party::User, .. }, _))
    }

    pub fn new(judge: &Judge<'a, '_, '_>, power: PowerId, misses: &Misses, body: &Body, verb: Verb) -> Self {
        let (board, actor, target) = (judge.board, judge.actor, body.id);
        let sheet = board.sheet(actor);
        let data = &*sheet[power];
        judge.effort.on_mark();
        let strike = Strike { attacker: actor, target, power, stray: false };
        let matchup = data.attack.map(|to_hit| Matchup::new(board, strike, to_hit, &[target]));
        let landing = Landing { hit: &data.hit, ..Landing::from(actor) };
        let plain = judge.line(landing, &data.hit, target);
        let hangs_on_it =
            data.hit.iter().any(|effect| matches!(effect, Effect::If { test: Test::Advantage, .. }));
        let keen = if hangs_on_it {
            judge.line(Landing { advantage: true, ..landing }, &data.hit, target)
        } else {
            plain
        };
        let striker = sheet
            .striker
            .as_ref()
            .filter(|_| body.is_foe && plain.blows > 0.0 && !board.actions(actor).striker_spent);
        let extra = |advantage| {
            let earned = striker.filter(|striker| {
                striker.test.is_none_or(|test| board.passes(test, actor, target, advantage))
            });
            let room = (judge.staying_power(target) - mean_damage(&data.hit)).max(0.0);
            Worth::blows(earned.map_or(0.0, |striker| body.price * room.min(striker.damage.average() as f32)))
        };
        let on_target = data.effect.iter().filter(|effect| !Self::is_apart_from_targets(effect));
        let mut mark = Self {
            body: *body,
            hit: [plain + extra(false), keen + extra(true)],
            miss: judge.line(landing, &data.miss, target),
            regardless: on_target.map(|effect| judge.effect(landing, effect, target)).sum(),
            backlash: misses.backlash(judge, data, body, verb),
            may_hold_back: misses.could_fell_a_friend && board.round() <= PATIENCE,
            matchup,
            aim: None,
            aim_penalty: 0,
            in_area: Worth::default(),
            ceiling: 0.0,
        };
        let may_aim = data.range.names_targets() && board.is_hero(actor) && !board.is_hero(target);
        if let Some(matchup) = mark.matchup.as_ref().filter(|_| may_aim)
            && let Some(ChosenAim { id, penalty, gain }) =
                choose_aim(judge, data, target, matchup, mark.hit[0])
        {
            (mark.aim, mark.aim_penalty, mark.hit) = (Some(id), penalty, mark.hit.map(|hit| hit + gain));
        }
        mark.in_area = mark.caught_from(judge, None);
        mark.ceiling = match &mark.matchup {
            Some(matchup) if data.range.names_targets() => {
                mark.named_ceiling(board, matchup, misses.ceiling(judge, data, body, &mark.backlash))
            }
            _ => mark.in_area.total(),
        };
        mark
    }

    /// The worth of an attack curves upward in the chance to hit, so it is greatest at the best or the worst.
    fn named_ceiling(&self, board: &Board, matchup: &Matchup, after_a_miss: Worth) -> f32 {
        let possible = [true, false].into_iter().zip(matchup.may_have_advantage(board)).filter(|one| one.1);
        let extremes = possible.flat_map(|(advantage, _)| {
            let worth = |lead| self.attack(chance(lead - self.aim_penalty), advantage, after_a_miss).total();
            matchup.bounds(board, advantage).map(worth)
        });
        extremes.fold(f32::MIN, f32::max)
    }

    #[inline]
    fn attack(&self, hits: f32, advantage: bool, after_a_miss: Worth) -> Worth {
        let (gain, cost) = (self.worth(hits, advantage), after_a_miss * (1.0 - hits));
        // Fear of a miss should steer an attack, and not stop it, or two wary sides would never come to blows.
        let rest = cost.rest.max(-0.6 * gain.total());
        let least = if self.may_hold_back { f32::MIN } else { -0.9 * gain.total().max(0.0) - rest };
        gain + Worth { blows: cost.blows.max(least), rest }
    }

    #[inline]
    fn worth(&self, hits: f32, advantage: bool) -> Worth {
        self.hit[usize::from(advantage)] * hits + self.miss * (1.0 - hits) + self.regardless
    }

    /// Whether using the power on it could do the team any good.
    pub fn is_promising(&self) -> bool {
        self.in_area.total() > 0.0 || self.ceiling > 0.0
    }

    /// How the roll would stand out of this space. Cover is counted only if there is an origin to judge it from.
    #[inline]
    pub fn lead(&self, board: &Board, space: Space, origin: Option<Space>) -> Option<Lead> {
        let lead = self.matchup.as_ref()?.lead(board, Stance { space, origin, charging: false });
        Some(Lead { by: lead.by - self.aim_penalty, ..lead })
    }

    /// What catching it in an area is worth.
    pub fn caught_from(&self, judge: &Judge, origin: Option<Space>) -> Worth {
        let lead = self.lead(judge.board, judge.me().space, origin);
        lead.map_or(self.regardless, |lead| self.worth(chance(lead.by), lead.advantage))
    }

    /// What naming it from this space is worth, and the chance of a miss.
    pub fn named(&self, judge: &Judge, misses: &Misses, from: Space, careful: bool) -> (Worth, f32) {
        let Some(Lead { by, advantage }) = self.lead(judge.board, from, careful.then_some(from)) else {
            return (self.regardless, 0.0);
        };
        judge.effort.on_use();
        let after_a_miss = misses.after(judge, from, &self.body, &self.backlash, advantage);
        (self.attack(chance(by), advantage, after_a_miss), 1.0 - chance(by))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{
        ai::{
            Ai, Level,
            dossier::Dossier,
            judge::{Breadth, Temper},
        },
        content::Scenario,
        fight::Fight,
    };

    fn by_the_ai(board: &Board, dossier: &Dossier, declared: &PowerUse, target: CreatureId) -> i32 {
        let judge = Judge::new(board, dossier, Temper::Wary, Breadth::Best, declared.user);
        let mark = Mark::new(&judge, declared.power, &Misses::default(), judge.body(target), Verb::Use);
        let from = judge.me().space;
        let origin = legal::spread(board, declared).map_or(from, |spread| spread.0);
        mark.lead(board, from, Some(origin)).unwrap().by
    }

    /// The first roll that comes of really using the power, if nobody interrupts.
    fn by_the_dice(fight: &mut Fight, scratch: &mut Fight, declared: &PowerUse) -> AttackRolled {
        scratch.load(&fight.engine.snapshot());
        scratch.engine.flow_mut().journal = Some(Vec::new());
        scratch.engine.push(Unleash(declared.clone()));
        loop {
            scratch.advance();
            match scratch.journal().iter().find_map(Entry::get::<AttackRolled>) {
                Some(roll) => return roll.clone(),
                None => scratch.give(&Order::Pass).unwrap(),
            }
        }
    }

    #[test]
    fn the_roll_the_preview_and_the_ai_agree_on_an_attacks_modifiers() {
        let mut met = BTreeSet::new();
        for (id, seed) in
            ["crossroads", "sunken-road", "the-larder", "until-dawn", "rival-companies"].into_iter().zip(0..)
        {
            let mut fight = Fight::new(&Scenario::load(id).unwrap().with_rules("classic").unwrap(), seed);
            let (dossier, mut scratch) = (Dossier::new(fight.scenario()), fight.scratch());
            let mut players = [Level::Random, Level::Quick].map(|level| Ai::new(level, seed));
            for count in 0..300 {
                let (board, Some(ask)) = fight.view() else { break };
                let is_attack = |declared: &PowerUse| board.sheet(declared.user)[declared.power].is_attack();
                let uses =
                    ask.offer.grant.into_iter().flat_map(|grant| legal::uses(&board, ask.creature, grant));
                let uses: Vec<_> = uses
                    .filter(is_attack)
                    .filter(|one| legal::targets(&board, one).len() == 1)
                    .take(12)
                    .collect();
                let is_anyone_hidden = board.living().any(|one| board.has(one, Condition::Hidden));
                for declared in uses.into_iter().filter(|_| !is_anyone_hidden) {
                    let roll = by_the_dice(&mut fight, &mut scratch, &declared);
                    let (tally, defense) =
                        fight.odds_of(&Act::Power(declared.clone())).unwrap().first_roll.unwrap();
                    let guessed = by_the_ai(&fight.board(), &dossier, &declared, roll.target);
                    assert_eq!(
                        [tally.total() - defense, guessed],
                        [roll.total - roll.natural - roll.defense; 2],
                        "{roll:?}"
                    );
                    met.extend(roll.modifiers.into_iter().map(|modifier| modifier.name));
                }
                let order = players[usize::from(count % 3 == 0)].decide(&mut fight).unwrap();
                fight.give(&order).unwrap();
            }
        }
        for name in [
            "combat advantage",
            "concealment",
            "cover",
            "effects",
            "long range",
            "marked",
            "prone",
            "running",
        ] {
            assert!(met.contains(name), "no position had {name}");
        }
    }
}
