//! Scales a creature to another level.
//!
//! A level is worth +1 to attacks and defenses, and two are worth +1 to damage, initiative and skills. For a
//! hero that stands for experience and better gear together, and keeps pace with monsters of the same level.

use std::sync::Arc;

use super::format::{CreatureEntry, Within, or};
use crate::dice::MAX_NUMBER;
use crate::model::{Damage, Effect, Effects, Role, Secondary, ToHit};

fn raise<const LEAST: i32, const MOST: i32>(number: &mut Within<LEAST, MOST>, by: i32) {
    number.0 = (number.0 + by).clamp(LEAST, MOST);
}

impl CreatureEntry {
    pub fn scale_to(&mut self, level: i32) {
        let levels = level - or(self.level, 1);
        let by_role =
            self.role.unwrap_or(Role::Soldier).hp_per_level() * self.rank.unwrap_or_default().toughness();
        self.hp.iter_mut().for_each(|hp| raise(hp, levels * or(self.hp_per_level, by_role)));
        for defense in [&mut self.ac, &mut self.fortitude, &mut self.reflex, &mut self.will] {
            defense.iter_mut().for_each(|defense| raise(defense, levels));
        }
        raise(self.initiative.get_or_insert(Within(0)), levels / 2);
        self.skills.iter_mut().flatten().for_each(|(_, skill)| raise(skill, levels / 2));
        for written in self.power.iter_mut().flatten() {
            let power = &mut written.get_mut().power;
            power.attack = power.attack.map(|attack| scale_attack(attack, levels));
            power.hit = scale_hit_line(&power.hit, levels);
        }
    }
}

pub fn scale_attack(attack: ToHit, levels: i32) -> ToHit {
    ToHit { bonus: (attack.bonus + levels).clamp(-MAX_NUMBER, MAX_NUMBER), ..attack }
}

/// A Hit line with its first damage and any secondary attack scaled.
pub fn scale_hit_line(line: &Effects, levels: i32) -> Effects {
    raise_line(line, levels / 2, levels)
}

/// A Hit line with a bonus to its first damage.
pub fn add_damage(line: &Effects, bonus: i32) -> Effects {
    raise_line(line, bonus, 0)
}

fn raise_line(line: &Effects, to_damage: i32, to_attack: i32) -> Effects {
    let first = line.iter().position(Effect::may_damage);
    let grow = |(index, effect): (usize, &Effect)| match effect {
        Effect::Damage(damage)
            if Some(index) == first && (damage.dice.bonus() + to_damage).abs() <= MAX_NUMBER =>
        {
            Effect::Damage(Damage { dice: damage.dice.clone() + to_damage, ..*damage })
        }
        Effect::If { test, then, otherwise } if Some(index) == first => Effect::If {
            test: test.clone(),
            then: raise_line(then, to_damage, to_attack),
            otherwise: raise_line(otherwise, to_damage, to_attack),
        },
        Effect::Secondary(further) => Effect::Secondary(Arc::new(Secondary {
            attack: scale_attack(further.attack, to_attack),
            hit: raise_line(&further.hit, to_damage, to_attack),
            ..Secondary::clone(further)
        })),
        _ => effect.clone(),
    };
    line.iter().enumerate().map(grow).collect()
}
