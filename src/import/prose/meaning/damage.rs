//! Damage that depends on a test.

use super::{Damage, DamageClause, Effect, Party, Pick, Reader, TARGET, Test, gives, only_if};
use crate::dice::DiceExpr;

/// Adds damage that is due only if one of the tests passes.
pub fn add_extra_damage(line: &mut Vec<Effect>, tests: &[Test], extra: &Damage) {
    let extra = Effect::Damage(extra.clone());
    let first = line.iter().position(Effect::may_damage);
    // Whether the target was bloodied or prone must be settled before the line makes it so.
    let is_changed =
        |&test: &Test| test == Test::Bloodied(Party::Target) || line.iter().any(|effect| gives(effect, test));
    match first.filter(|_| tests.iter().any(is_changed)) {
        Some(at) if tests.contains(&Test::Bloodied(Party::Target)) => {
            let base = line[at].clone();
            line.splice(at..=at, only_if(tests, &[base.clone(), extra], &[base]));
        }
        Some(at) => drop(line.splice(at + 1..at + 1, only_if(tests, &[extra], &[]))),
        None => line.extend(only_if(tests, &[extra], &[])),
    }
}

impl Reader<'_> {
    pub(super) fn damage(&mut self, harm: DamageClause, to: Pick) -> Option<Vec<Effect>> {
        let DamageClause { damage, instead, crit } = harm;
        if let Some(crit) = crit {
            let is_first =
                self.reading.effects.is_empty() && self.items.is_empty() && self.context.follows_roll;
            match difference(&crit, &damage.dice.maximum().into()).filter(|_| is_first && !self.is_guarded) {
                Some(more) => self.reading.crit = Some(more),
                None => self.reading.rest.push(format!("crit {crit}")),
            }
        }
        let plain = Effect::Damage(damage.clone());
        let Some((other, guard)) = instead else { return Some(vec![plain]) };
        let tests = self.tests(&guard).filter(|_| to == TARGET)?;
        let is_extra = other.types == damage.types && !tests.contains(&Test::Bloodied(Party::Target));
        // Plain damage with an extra is preferred, since only plain damage can be halved on a miss.
        Some(match difference(&other.dice, &damage.dice).filter(|_| is_extra) {
            Some(dice) => {
                [vec![plain], only_if(&tests, &[Effect::Damage(Damage { dice, ..other })], &[])].concat()
            }
            None => only_if(&tests, &[Effect::Damage(other)], &[plain]),
        })
    }
}

/// What must be added to `lesser` to make `greater`.
pub fn difference(greater: &DiceExpr, lesser: &DiceExpr) -> Option<DiceExpr> {
    let mut dice: Vec<u16> = greater.each_die().collect();
    for sides in lesser.each_die() {
        dice.remove(dice.iter().position(|&die| die == sides)?);
    }
    let more =
        Some(greater.bonus() - lesser.bonus()).filter(|&more| more > 0 || (more == 0 && !dice.is_empty()))?;
    let terms = dice.chunk_by(|a, b| a == b).map(|same| format!("{}d{}+", same.len(), same[0]));
    (terms.collect::<String>() + &more.to_string()).parse().ok()
}
