//! What any stat block of a cast has, so that the rules need not search for what nobody has.

use crate::rules::prelude::*;

#[derive(Default)]
pub struct CastFeatures {
    pub aura_owners: Vec<CreatureId>,
    /// Whether an aura changes attack rolls.
    pub has_attack_aura: bool,
    pub has_relentless_effect: bool,
    /// Whether a trait or a power gives a status, or an aura gives one that is not a plain bonus.
    pub gives_special_statuses: bool,
    /// Each trigger of a power, with the power's action. A trait or a status counts as a free action.
    triggers: Vec<(Trigger, Action)>,
}

impl CastFeatures {
    pub(super) fn of(cast: &Cast) -> Self {
        let sheets = || cast.sheets.iter();
        let grants = sheets().flat_map(|sheet| &sheet.auras).flat_map(|aura| &aura.grants);
        let powers = sheets().flat_map(|sheet| &sheet.powers);
        let traits = sheets().flat_map(|sheet| &sheet.traits);
        let mut triggers: Vec<_> = powers
            .clone()
            .flat_map(|power| power.triggers.iter().map(|&trigger| (trigger, power.action.timing())))
            .collect();
        triggers.extend(traits.clone().flat_map(|own| &own.when).map(|&trigger| (trigger, Action::Free)));
        let lines = powers.clone().flat_map(|power| [&power.hit, &power.miss, &power.effect]);
        let auras = sheets().flat_map(|sheet| &sheet.auras).map(|aura| &aura.effects);
        lines
            .chain(auras)
            .chain(traits.clone().map(|own| &own.effects))
            .for_each(|line| add_held(&mut triggers, line));
        triggers.sort_unstable();
        triggers.dedup();
        Self {
            aura_owners: cast.ids().filter(|&owner| !cast[owner].auras.is_empty()).collect(),
            has_attack_aura: grants
                .clone()
                .any(|status| matches!(status.bare(), Status::Bonus(it) if it.stat == Stat::Attack)),
            gives_special_statuses: traits
                .flat_map(|own| &own.has)
                .chain(powers.flat_map(|power| &power.has))
                .count()
                > 0
                || grants.filter(|status| !matches!(status, Status::Bonus(_))).count() > 0,
            has_relentless_effect: sheets().any(|sheet| !sheet.relentless.is_empty()),
            triggers,
        }
    }

    /// Whether some power takes this action and has this trigger.
    #[inline]
    pub fn responds_to(&self, trigger: Trigger, timing: Action) -> bool {
        self.triggers.contains(&(trigger, timing))
    }
}

/// Adds the triggers of the statuses that a line gives.
fn add_held(triggers: &mut Vec<(Trigger, Action)>, line: &[Effect]) {
    for effect in line {
        if let Effect::Staged(stages) = effect {
            triggers.extend(stages.when.iter().map(|&trigger| (trigger, Action::Free)));
        }
        effect.nested().into_iter().for_each(|inner| add_held(triggers, inner));
    }
}
