//! The value of statuses, in hit points.

use super::effect_value::ENGAGED_RANGE;
use super::evaluator::Evaluator;
use crate::model::{
    Against, Bonus, Condition, CreatureId, Defense, Duration, Feature, Id, Power, Stat, Status,
};

impl Evaluator<'_, '_, '_> {
    pub fn status(&self, status: &Status, duration: Duration, target: CreatureId) -> f32 {
        let is_held = match status {
            Status::Condition(condition) => self.unit(target).conditions.has(*condition),
            _ => self.board.statuses(target).any(|held| held.2.status == *status),
        };
        if is_held || (status.is_boon() && self.enemy_distance(target) > ENGAGED_RANGE) {
            return 0.0;
        }
        let rounds = match duration {
            _ if matches!(status, Status::Condition(Condition::Prone | Condition::Hidden)) => 1.0,
            Duration::ThisTurn => 0.5,
            Duration::Until(..) | Duration::NextMove | Duration::UntilAttack(_) => 1.0,
            Duration::SaveEnds | Duration::SaveEndsBoth | Duration::Sustained(_) => 1.6,
            Duration::Escape(_) | Duration::Grab => 1.6,
            Duration::Fight => (self.hp_left(target) / (2.5 * self.estimates.mean_threat)).clamp(1.0, 3.0),
        };
        self.side(target) * rounds * self.status_cost(status, target)
    }

    /// What a status costs its bearer in one round. It is negative for a buff.
    pub fn status_cost(&self, status: &Status, bearer: CreatureId) -> f32 {
        use Condition::*;
        let (sheet, profile) = (self.board.sheet(bearer), self.estimates.of(bearer));
        let (dealt, taken) = (profile.threat, self.estimates.mean_threat);
        let stranded = || {
            if profile.prefers_range || self.enemy_distance(bearer) <= profile.reach { 0.0 } else { dealt }
        };
        let from_those = |is_it: &dyn Fn(&Power) -> bool| {
            let powers = sheet.powers.iter().zip(&profile.power_shares);
            powers
                .filter(|(power, _)| is_it(power))
                .map(|(_, power_shares)| power_shares)
                .sum::<f32>()
                .min(dealt)
        };
        match status {
            Status::Condition(condition) => match condition {
                Dominated => 2.0 * dealt,
                Stunned | Unconscious | Petrified | Dying => dealt + 0.4 * taken,
                Blinded => 0.45 * dealt + 0.4 * taken,
                Dazed => 0.15 * dealt + 0.3 * stranded() + 0.4 * taken,
                Weakened => 0.5 * dealt,
                Disarmed => 0.7 * from_those(&Power::is_weapon),
                Helpless | Exposed => 0.4 * taken,
                Restrained => 0.2 * dealt + 0.7 * stranded() + 0.4 * taken,
                Immobilized | Grabbed => 0.15 * dealt + 0.7 * stranded(),
                Prone => 0.1 * dealt + 0.3 * stranded() + 0.2 * taken,
                Slowed => 0.05 * dealt + 0.3 * stranded(),
                Hidden | Invisible | Insubstantial => -0.7 * taken,
                Concealed => -0.2 * taken,
                Deafened => 0.0,
                _ => 0.15 * dealt,
            },
            Status::Bonus(Bonus { by, stat, .. }) => {
                let each = match stat {
                    Stat::Attack => 0.09 * dealt,
                    Stat::Damage => 0.55,
                    Stat::Defenses | Stat::Defense(Defense::Ac)
                        if self.enemy_distance(bearer) <= 2 || *by < 0 =>
                    {
                        0.09 * taken
                    }
                    Stat::Defenses | Stat::Defense(_) => 0.04 * taken,
                    Stat::Speed | Stat::Saves | Stat::Escapes => 0.15,
                };
                -each * *by as f32
            }
            Status::Ongoing(amount, _) => (*amount as f32).min(self.hp_left(bearer)),
            Status::Regeneration(amount) if self.board.hp(bearer) == sheet.max_hp => -0.2 * *amount as f32,
            Status::Regeneration(amount) => -*amount as f32,
            Status::Resist(amount, against) => {
                -*amount as f32 * if *against == Against::All { 0.7 } else { 0.2 }
            }
            Status::Vulnerable(amount, against) => {
                *amount as f32 * if *against == Against::All { 1.0 } else { 0.3 }
            }
            Status::While(_, status) => 0.4 * self.status_cost(status, bearer),
            Status::Extra(damage) => -0.55 * damage.dice.average() as f32,
            Status::CritsOn(face) => -0.03 * dealt * f32::from(20 - face),
            Status::Steady(_) | Status::Immune(_) => -0.3,
            Status::Under(_) => 0.0,
            Status::InForm(form) => {
                let best_in = |form: Option<Id>| {
                    let powers = sheet.powers.iter().zip(&profile.power_shares);
                    let allowed =
                        powers.filter(|it| form.as_ref().is_none_or(|form| it.0.requires.allows_form(form)));
                    allowed.map(|it| *it.1).fold(0.0, f32::max)
                };
                best_in(self.board.form(bearer).and_then(|own| own.parse().ok()))
                    - best_in(Some(form.clone()))
            }
            Status::Feature(feature) => match feature {
                Feature::CannotAttack => dealt,
                Feature::CannotHeal | Feature::CannotSpendSurges if self.board.is_bloodied(bearer) => {
                    0.4 * taken
                }
                Feature::CannotRegenerate => sheet.regeneration as f32,
                Feature::HasAdvantage => -0.2 * dealt,
                Feature::TakesHalfDamage => -0.5 * taken,
                _ if feature.is_boon() => -0.05 * dealt,
                _ => 0.1 * dealt,
            },
            Status::Loses(id) => {
                let aura = f32::from(sheet.auras.iter().any(|aura| aura.id == *id));
                from_those(&|power| power.id == *id || power.has(id)) + 0.4 * dealt * aura
            }
        }
    }
}
