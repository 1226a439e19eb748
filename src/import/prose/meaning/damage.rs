//! Damage that depends on a test.

use super::clauses::Reader;
use super::{ON_TARGET, asks_if_bloodied, gives, only_if};
use crate::dice::DiceExpr;
use crate::import::prose::syntax::DamageClause;
use crate::model::{Damage, Effect, Pick, Test};

/// Adds damage that is due only if a test passes.
pub fn add_extra_damage(line: &mut Vec<Effect>, test: &Test, extra: &Damage) {
    let extra = Effect::Damage(extra.clone());
    // Whether the target was bloodied or prone must be settled before the line makes it so.
    match line.iter().position(Effect::may_damage) {
        Some(at) if asks_if_bloodied(test) => {
            let base = line[at].clone();
            line.splice(at..=at, only_if(test, &[base.clone(), extra], &[base]));
        }
        Some(at) if line.iter().any(|effect| gives(effect, test)) => {
            drop(line.splice(at + 1..at + 1, only_if(test, &[extra], &[])))
        }
        _ => line.extend(only_if(test, &[extra], &[])),
    }
}

impl Reader<'_> {
    pub(super) fn damage(&mut self, harm: DamageClause, to: Pick) -> Option<Vec<Effect>> {
        let DamageClause { damage, instead, crit, .. } = harm;
        if let Some(crit) = crit {
            let is_first =
                self.reading.effects.is_empty() && self.items.is_empty() && self.context.follows_roll;
            match difference(&crit, &damage.dice.maximum().into()).filter(|_| is_first && !self.is_guarded) {
                Some(more) => self.reading.crit = Some(more),
                None if is_first && crit.fixed().is_none() && !self.is_guarded => {
                    self.reading
                        .assumed
                        .push(format!("a crit adds the dice of {crit}, which does not fit its damage"));
                    self.reading.crit = difference(&crit, &crit.bonus().into());
                }
                None => self.reading.rest.push(format!("crit {crit}")),
            }
        }
        let plain = Effect::Damage(damage.clone());
        let Some((other, guard)) = instead else { return Some(vec![plain]) };
        let test = self.test(&guard).filter(|_| to == ON_TARGET)?;
        let is_extra = other.types == damage.types && !asks_if_bloodied(&test);
        // Plain damage with an extra is preferred, since only plain damage can be halved on a miss.
        Some(match difference(&other.dice, &damage.dice).filter(|_| is_extra) {
            Some(dice) => {
                [vec![plain], only_if(&test, &[Effect::Damage(Damage { dice, ..other })], &[])].concat()
            }
            None => only_if(&test, &[Effect::Damage(other)], &[plain]),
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
