//! The value of a power that an effect lets a creature use.

use super::chance;
use super::effect_value::EffectSource;
use super::evaluator::Evaluator;
use crate::model::{CreatureId, Gait, Power, PowerId, Range, Use, UseWay};
use crate::rules::{Circumstances, Matchup, Stance, Strike, legal};

/// What is left of a use's value when its user must move first, since the way may be blocked.
const AFTER_A_MOVE: f32 = 0.85;
/// How many of the foes in its reach an area is taken to cover.
const CAUGHT_IN_AN_AREA: usize = 2;

impl Evaluator<'_, '_, '_> {
    pub fn granted_use(&self, source: EffectSource, usable: &Use, target: CreatureId) -> f32 {
        let (user, on) =
            if usable.way == UseWay::OnTarget { (source.user, Some(target)) } else { (target, None) };
        let named = [&usable.power].into_iter().chain(&usable.other);
        let powers = named.filter_map(|id| self.board.sheet(user).power_named(id));
        let value = |power| match usable.way {
            UseWay::Charging => self.granted_charge(source, user, power, on),
            _ => self.best_use(source, user, power, on),
        };
        powers.map(|(power, _)| value(power)).fold(0.0, f32::max)
    }

    /// The value of the best charge that a creature can make from where it stands.
    pub fn granted_charge(
        &self,
        source: EffectSource,
        user: CreatureId,
        power: PowerId,
        on: Option<CreatureId>,
    ) -> f32 {
        let (board, data) = (self.board, &*self.board.sheet(user)[power]);
        let Some(source) = self.source_of_use(source, user, power) else { return 0.0 };
        let speed = board.speed_in(board.standpoint(user, None, Circumstances::moving(Gait::Charge)));
        let is_possible = |&foe: &CreatureId| {
            on.is_none_or(|on| on == foe)
                && board.distance(user, foe) <= speed + data.range.longest()
                && legal::granted_charge(board, user, power, foe).is_ok()
        };
        let foes = self.foes().map(|foe| foe.id).filter(is_possible);
        foes.map(|foe| self.use_on(source, power, data, foe)).fold(0.0, f32::max)
    }

    /// `None` if the use is not to be counted.
    fn source_of_use(
        &self,
        granter: EffectSource,
        user: CreatureId,
        power: PowerId,
    ) -> Option<EffectSource<'_>> {
        (!granter.stops_at_target && !self.unit(user).is_foe).then(|| EffectSource {
            hit: &self.board.sheet(user)[power].hit,
            power: Some(power),
            stops_at_target: true,
            ..EffectSource::from(user)
        })
    }

    /// The value of a power against the best targets in its reach, or against one creature. A power that this one
    /// lets be used in turn is not counted.
    pub fn best_use(
        &self,
        source: EffectSource,
        user: CreatureId,
        power: PowerId,
        on: Option<CreatureId>,
    ) -> f32 {
        let (board, data) = (self.board, &*self.board.sheet(user)[power]);
        let stride = source.stride;
        let Some(source) = self.source_of_use(source, user, power) else { return 0.0 };
        if data.range == Range::Personal {
            return self.line(source, &data.effect, user).total();
        }
        let is_possible = |foe: CreatureId| {
            on.is_none_or(|on| on == foe)
                && board.distance(user, foe) <= data.range.longest() + stride
                && board.has_line(user, foe)
                && legal::suits(board, user, data, foe, 0).is_ok()
        };
        let foes = self.foes().map(|foe| foe.id).filter(|&foe| is_possible(foe));
        let share = |foe| if board.distance(user, foe) > data.range.longest() { AFTER_A_MOVE } else { 1.0 };
        let mut values: Vec<f32> =
            foes.map(|foe| self.use_on(source, power, data, foe) * share(foe)).collect();
        values.sort_by(|a, b| b.total_cmp(a));
        values
            .iter()
            .take(if data.range.names_targets() { data.targets.into() } else { CAUGHT_IN_AN_AREA })
            .sum()
    }

    fn use_on(&self, source: EffectSource, power: PowerId, data: &Power, target: CreatureId) -> f32 {
        let (board, attacker) = (self.board, source.user);
        let hits = data.attack.map_or(0.0, |to_hit| {
            let strike = Strike { attacker, target, power, stray: false };
            let matchup =
                Matchup::new(board, strike, to_hit, &[target], Circumstances::using(attacker, power));
            chance(
                matchup
                    .lead(board, Stance { space: board.space(attacker), origin: None, charging: false })
                    .by,
            )
        });
        let line = |line| self.line(source, line, target).total();
        line(&data.hit) * hits + line(&data.miss) * (1.0 - hits) + line(&data.effect)
    }
}
