//! Estimates for each creature from its stat block alone, worked out once for a scenario.

use std::sync::Arc;

use super::chance;
use crate::content::Scenario;
use crate::grid::Rooms;
use crate::model::{
    Action, CreatureId, Effect, MiscastRow, Party, Power, Presence, ReactionBand, Role, Status, ToHit, Usage,
};
use crate::rulebook::Rulebook;
use crate::rules::{Board, CreatureState};
use crate::variants::HouseRule;
use crate::variants::miscasts::MISCASTS;
use crate::variants::miss_reactions::reaction_bands;

/// How many creatures an area is expected to catch.
const AREA_TARGETS: f32 = 1.5;

pub struct Estimates {
    pub scenario: Arc<Scenario>,
    profiles: Vec<Profile>,
    rooms: Rooms,
    rules_on: Vec<&'static str>,
    pub mean_threat: f32,
    pub mean_hp: f32,
    /// What one spell of an uncontrolled caster is expected to deal to someone 1, 2 and 3 squares away.
    pub miscast_damage: [f32; 3],
}

pub struct Profile {
    /// The damage that it is expected to deal in a round.
    pub threat: f32,
    /// How much of that damage it would lose without each of its powers, in order.
    pub power_shares: Vec<f32>,
    /// What its melee basic attack deals when it hits.
    pub melee_damage: f32,
    /// The reach of that attack.
    pub reach: u32,
    /// What it does to a hero who misses it.
    pub reactions: Vec<ReactionBand>,
    /// Whether its best attack works from a distance.
    pub prefers_range: bool,
    /// Whether it has an at-will area attack.
    pub has_area_attack: bool,
    pub casts: bool,
    pub gains_by_hiding: bool,
    /// Whether a goal depends on its life.
    pub is_prize: bool,
    /// Whether its whole team is unconscious from the start, and so is no side in the fight.
    pub is_captive: bool,
}

impl Estimates {
    pub fn new(scenario: &Arc<Scenario>) -> Self {
        let cast = &scenario.cast;
        let profiles: Vec<Profile> = cast.ids().map(|creature| Profile::new(scenario, creature)).collect();
        Self {
            mean_threat: mean(profiles.iter().map(|profile| profile.threat)),
            mean_hp: mean(cast.sheets.iter().map(|sheet| sheet.max_hp as f32)).max(20.0),
            miscast_damage: [1, 2, 3].map(|distance| miscast_damage(&scenario.rules, distance)),
            scenario: scenario.clone(),
            profiles,
            rules_on: scenario.rules.switches.iter().map(|switch| switch.name).collect(),
            rooms: Rooms::of(&scenario.map),
        }
    }

    #[inline]
    pub fn of(&self, creature: CreatureId) -> &Profile {
        &self.profiles[creature.index()]
    }

    #[inline]
    pub fn is_on(&self, rule: &HouseRule) -> bool {
        self.rules_on.contains(&rule.name)
    }

    /// Whether walls cut a creature off from every enemy, and it has nothing else to do.
    pub fn is_walled_off(&self, board: &Board, creature: CreatureId) -> bool {
        let (space, team) = (board.space(creature), board.controller(creature));
        let needs_it = |other: &CreatureState| {
            other.health.presence != Presence::Dead
                && (board.sheet(other.id).team != team || other.health.hp <= 0)
                && (!other.is_present() || self.rooms.are_joined(board.map(), space.at, other.space.at))
        };
        let is_harmed =
            || board.is_hindering(creature, space) || board.zones_over(creature, space).next().is_some();
        board.cast().goals.is_empty() && !board.states().any(needs_it) && !is_harmed()
    }
}

impl Profile {
    fn new(scenario: &Scenario, creature: CreatureId) -> Self {
        let (cast, sheet) = (&scenario.cast, &scenario.cast[creature]);
        let rivals = || cast.sheets.iter().filter(|other| other.team != sheet.team);
        let defenses =
            [0, 1, 2, 3].map(|index| mean(rivals().map(|rival| rival.defenses[index] as f32)) as i32);
        let expected = |power: &Power| {
            let lands =
                |to_hit: ToHit| chance(sheet.attack_bonus(to_hit) - defenses[to_hit.defense as usize]);
            let victims =
                if power.range.names_targets() { f32::from(power.targets.min(3)) } else { AREA_TARGETS };
            power.attack.map_or(0.0, lands) * mean_damage(&power.hit) * victims
        };
        let own = || sheet.powers.iter().filter(|power| !power.common && power.is_attack());
        let at_will =
            |action| own().filter(move |power| power.usage == Usage::AtWill && power.action == action);
        let best = |action| at_will(action).map(|power| expected(power)).fold(0.0, f32::max);
        let limited = own().filter(|power| power.usage != Usage::AtWill).map(|power| expected(power));
        let striker = sheet.striker.as_ref().map_or(0.0, |striker| striker.damage.average() as f32 * 0.4);
        let relentless: f32 = sheet.relentless.iter().map(|effect| mean_damage(&effect.effects)).sum();
        let immediate = best(Action::Interrupt).max(best(Action::Reaction)) / 4.0;
        let extras =
            best(Action::Minor) + immediate + limited.fold(0.0, f32::max) / 6.0 + striker + relentless;
        let favorite = at_will(Action::Standard).max_by(|a, b| expected(a).total_cmp(&expected(b)));

        let power_shares = |power: &Arc<Power>| match (power.usage, power.action) {
            _ if power.common => 0.0,
            (Usage::AtWill, Action::Minor) => expected(power),
            (Usage::AtWill, _) => expected(power) / 2.0,
            _ => expected(power) / 3.0,
        };
        Self {
            power_shares: sheet.powers.iter().map(power_shares).collect(),
            threat: (best(Action::Standard) + extras).max(0.5),
            melee_damage: sheet.melee_basic().map_or(0.0, |(_, power)| mean_damage(&power.hit)),
            reach: sheet.reach(),
            reactions: reaction_bands(sheet),
            prefers_range: favorite.is_none_or(|power| power.range.provokes()),
            has_area_attack: at_will(Action::Standard).any(|power| !power.range.names_targets()),
            casts: own().any(|power| power.has("spell")),
            gains_by_hiding: sheet.striker.is_some() || sheet.role == Some(Role::Lurker),
            is_prize: cast.is_prize(creature),
            is_captive: scenario.is_captive(sheet.team),
        }
    }
}

fn mean(numbers: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = numbers.fold((0.0, 0.0_f32), |(sum, count), number| (sum + number, count + 1.0));
    sum / count.max(1.0)
}

/// The average damage of a line of effects, whoever the target is.
pub fn mean_damage(line: &[Effect]) -> f32 {
    let of = |effect: &Effect| match effect {
        Effect::Damage(damage) => (damage.dice.minimum() + damage.dice.maximum()).max(0) as f32 / 2.0,
        Effect::Status(Status::Ongoing(amount, _), _) => *amount as f32,
        Effect::If { then, otherwise, .. } => mean_damage(then).midpoint(mean_damage(otherwise)),
        Effect::Staged(stages) => mean_damage(&stages.effects),
        Effect::Secondary(further) => mean_damage(&further.hit) / 2.0,
        _ => 0.0,
    };
    line.iter().map(of).sum()
}

fn miscast_damage(rules: &Rulebook, distance: u8) -> f32 {
    let of_row = |row: &MiscastRow| {
        let ways: i32 = row.roll.0.clone().map(|total| 6 - (total - 7).abs()).sum();
        let reaching =
            row.blasts.iter().filter(|blast| blast.center == Party::User && blast.within >= Some(distance));
        let damage: i32 = reaching.flat_map(|blast| &blast.damage).map(|damage| damage.dice.average()).sum();
        (ways * damage) as f32 / 36.0
    };
    // Half of such a caster's spells go to the table.
    rules.tables.miscasts.iter().filter(|_| rules.is_on(&MISCASTS)).map(of_row).sum::<f32>() / 2.0
}
