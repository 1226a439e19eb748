//! What one power would do to one creature.

use super::{
    chance,
    dossier::mean_damage,
    judge::{Body, Judge},
    misses::{Backlash, Misses},
    worth::{Landing, Worth},
};
use crate::{rules::prelude::*, variants::common::HARD_MARGIN};

pub struct Mark<'a> {
    pub body: Body,
    /// The Hit line without combat advantage, and with it.
    hit: [Worth; 2],
    miss: Worth,
    regardless: Worth,
    backlash: Backlash,
    /// The attack's bonus less the defense.
    pub edge: i32,
    /// Whether the attacker has combat advantage wherever it stands.
    is_open: bool,
    pub aim: Option<&'a Id>,
    /// Whether it stands in fog, and whether a friend of the attacker is next to it.
    is_obscured: bool,
    is_beset: bool,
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
        let (sheet, own) = (board.sheet(actor), judge.me().conditions);
        let data = &*sheet[power];
        judge.effort.on_mark();
        let edge = data.attack.map_or(0, |to_hit| {
            let defied = own.has(Condition::Marked)
                && board.sources(actor, Condition::Marked).all(|marker| marker != target);
            let unseen = data.range.names_targets()
                && (own.has(Condition::Blinded) || body.conditions.has(Condition::Invisible));
            sheet.attack_bonus(to_hit)
                - board.defense(target, to_hit.defense, Some(actor))
                - 2 * i32::from(defied)
                - TOTAL * i32::from(unseen)
        });
        let landing = Landing { user: actor, hit: &data.hit, advantage: false };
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
            edge,
            is_open: body.conditions.grants_advantage()
                || own.has(Condition::Hidden)
                || (data.range.is_melee() && body.conditions.has(Condition::Prone)),
            aim: None,
            is_obscured: board.obscurity(body.space, body.space) > 0,
            is_beset: judge.friends().any(|friend| friend.space.distance(body.space) == 1),
            ceiling: 0.0,
        };
        if data.range.names_targets() && data.is_attack() && board.is_hero(actor) && !board.is_hero(target) {
            mark.take_aim(judge, data);
        }
        mark.ceiling = match (data.range.names_targets(), data.is_attack()) {
            (true, true) => mark.named_ceiling(misses.ceiling(judge, data, body, &mark.backlash)),
            (true, false) => mark.regardless.total(),
            (false, _) => mark.in_area().total(),
        };
        mark
    }

    /// The worth of an attack curves upward in the chance to hit, so it is greatest at the best or the worst.
    fn named_ceiling(&self, after_a_miss: Worth) -> f32 {
        let with = |advantage: bool| {
            let best = self.edge + 2 * i32::from(advantage);
            let worst = best - 2 - TOTAL - if self.is_obscured { TOTAL } else { 0 };
            let [best, worst] =
                [best, worst].map(|edge| self.attack(chance(edge), advantage, after_a_miss).total());
            best.max(worst)
        };
        if self.is_beset && !self.is_open { with(true).max(with(false)) } else { with(self.is_open) }
    }

    #[inline]
    fn attack(&self, hits: f32, advantage: bool, after_a_miss: Worth) -> Worth {
        let (gain, cost) = (self.worth(hits, advantage), after_a_miss * (1.0 - hits));
        // Fear of a miss reaction should steer an attack, and never stop it.
        gain + Worth { rest: cost.rest.max(-0.6 * gain.total()), ..cost }
    }

    /// Declares the best aim, if its wound is worth more than the penalty costs.
    fn take_aim(&mut self, judge: &Judge<'a, '_, '_>, data: &Power) {
        let (board, options, target) = (judge.board, judge.dossier.options(), self.body.id);
        let (rank, hp) = (board.sheet(target).rank, judge.staying_power(target));
        // A wound adds nothing to a blow that kills.
        let outlasts = (1.0 - mean_damage(&data.hit) / hp).max(0.0);
        let holds = if options.overkill_saves && rank > Rank::Standard {
            chance(-12 - board.save_bonus(target))
        } else {
            1.0
        };
        let is_ripe = !options.overkill_needs_bloodied || board.is_bloodied(target);
        let aims = board.repertoire().aims.iter().filter(|aim| outlasts > 0.0 && (is_ripe || !aim.slays()));
        let fitting = aims.filter(|aim| aim.suits(data) && aim.has_part(board.sheet(target)));
        let rated =
            fitting.map(|aim| (judge.line(Landing::from(judge.actor), &aim.wound.effects, target), &aim.id));
        let Some((wound, aim)) = rated.max_by(|a, b| a.0.total().total_cmp(&b.0.total())) else { return };

        let edge = self.edge - i32::from(options.aim_penalty);
        let gain = wound * (outlasts * holds * chance(edge - HARD_MARGIN) / chance(edge));
        if chance(edge) * (self.hit[0] + gain).total() > chance(self.edge) * self.hit[0].total() {
            (self.edge, self.aim, self.hit) = (edge, Some(aim), self.hit.map(|hit| hit + gain));
        }
    }

    #[inline]
    fn worth(&self, hits: f32, advantage: bool) -> Worth {
        self.hit[usize::from(advantage)] * hits + self.miss * (1.0 - hits) + self.regardless
    }

    /// What catching it in an area is worth.
    #[inline]
    pub fn in_area(&self) -> Worth {
        self.worth(chance(self.edge + 2 * i32::from(self.is_open)), self.is_open)
    }

    /// What naming it from this space is worth, and the chance of a miss.
    pub fn named(
        &self,
        judge: &Judge,
        power: &Power,
        misses: &Misses,
        from: Space,
        careful: bool,
    ) -> (Worth, f32) {
        let (board, Body { id, space, .. }) = (judge.board, self.body);
        if !power.is_attack() {
            return (self.regardless, 0.0);
        }
        judge.effort.on_use();
        let advantage = self.is_open || (self.is_beset && judge.would_flank(from, space));
        let cover = if careful { board.cover(judge.actor, from, id, power.range) } else { 0 };
        let far = power.range.is_long(from.distance(space));
        let fog = if self.is_obscured { board.obscurity(from, space) } else { 0 };
        let hits = chance(self.edge + 2 * (i32::from(advantage) - i32::from(far)) - fog - cover);
        let after_a_miss = misses.after(judge, from, &self.body, &self.backlash, advantage);
        (self.attack(hits, advantage, after_a_miss), 1.0 - hits)
    }
}
