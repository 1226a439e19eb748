//! What any stat block of a cast has, so that the rules need not search for what nobody has.

use crate::rules::prelude::*;

#[derive(Default)]
pub struct CastFeatures {
    pub aura_owners: Vec<CreatureId>,
    /// Whether an aura changes attack rolls.
    pub has_attack_aura: bool,
    pub has_relentless_effect: bool,
    /// Each trigger of a power, with the power's action.
    triggers: Vec<(Trigger, Action)>,
}

impl CastFeatures {
    pub(super) fn of(cast: &Cast) -> Self {
        let sheets = || cast.sheets.iter();
        let mut grants = sheets().flat_map(|sheet| &sheet.auras).flat_map(|aura| &aura.grants);
        let powers = sheets().flat_map(|sheet| &sheet.powers);
        let mut triggers: Vec<_> =
            powers.flat_map(|power| power.triggers.iter().map(|&trigger| (trigger, power.action))).collect();
        triggers.sort_unstable();
        triggers.dedup();
        Self {
            aura_owners: cast.ids().filter(|&owner| !cast[owner].auras.is_empty()).collect(),
            has_attack_aura: grants.any(|bonus| bonus.stat == Stat::Attack),
            has_relentless_effect: sheets().any(|sheet| !sheet.relentless.is_empty()),
            triggers,
        }
    }

    /// Whether some power is an interrupt, or a reaction, with this trigger.
    #[inline]
    pub fn responds_to(&self, trigger: Trigger, timing: Action) -> bool {
        self.triggers.contains(&(trigger, timing))
    }
}
