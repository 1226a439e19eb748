//! Changes the level of a creature whose numbers are written in the scenario. Those that it takes from another
//! creature with `is` scale by themselves.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml_edit::TableLike;

use super::document::{self, to_value};
use crate::content::{scale_attack, scale_hit_line};
use crate::model::{Effect, Effects, Role, Sheet};

pub fn rescale(row: &mut dyn TableLike, sheet: &Sheet, level: i32) {
    let levels = level - sheet.level;
    let by_role = sheet.role.unwrap_or(Role::Soldier).hp_per_level() * sheet.rank.toughness();
    let hp_per_level = read(row, "hp_per_level").unwrap_or(by_role);
    document::set(row, "level", Some(to_value(&level)));
    update(row, "hp", |hp: i32| (hp + levels * hp_per_level).max(1));
    update(row, "initiative", |bonus: i32| bonus + levels / 2);
    update(row, "skills", |skills: BTreeMap<String, i32>| {
        skills.into_iter().map(|(skill, bonus)| (skill, bonus + levels / 2)).collect::<BTreeMap<_, _>>()
    });
    for defense in ["ac", "fortitude", "reflex", "will"] {
        update(row, defense, |defense: i32| (defense + levels).max(0));
    }
    for place in 0..document::all(row, "power").len() {
        let Some(power) = document::get(row, "power", place) else { continue };
        update(power, "attack", |attack| scale_attack(attack, levels));
        // `damage` comes first in the Hit line, and only a line's first damage scales.
        let hit_levels = if power.contains_key("damage") { 0 } else { levels };
        update(power, "damage", |damage| scale_hit_line(&[Effect::Damage(damage)].into(), levels)[0].clone());
        update(power, "hit", |line: Effects| scale_hit_line(&line, hit_levels));
    }
}

fn read<T: DeserializeOwned>(table: &dyn TableLike, key: &str) -> Option<T> {
    let text = table.get(key)?.clone().into_value().ok()?.decorated("", "").to_string();
    text.parse::<toml::Value>().ok()?.try_into().ok()
}

/// Changes a value if it is written. One that comes out the same stays as it was typed.
fn update<T: DeserializeOwned + Serialize, U: Serialize>(
    table: &mut dyn TableLike,
    key: &str,
    change: impl FnOnce(T) -> U,
) {
    let Some(old) = read::<T>(table, key) else { return };
    let (old, new) = (to_value(&old), to_value(&change(old)));
    if !document::is_same(&old, &new) {
        document::set(table, key, Some(new));
    }
}
