//! Actors exported from Foundry's dnd4e system.

mod formulas;
mod items;
mod json;

use serde_json::Value;

use self::formulas::{Formulas, modifier};
use self::json::{active_effects, is_set, list, members, number_at, system, text};
use super::block::Block;
use super::speeds::{Speed, Speeds};
use super::word_in;
use crate::model::{Size, Skill, tidy};

/// The kinds of bonus that Foundry adds to a number.
const BONUSES: [&str; 11] =
    ["armour", "class", "feat", "item", "power", "race", "enhance", "shield", "untyped", "temp", "misc"];

fn bonuses(entry: &Value) -> i32 {
    let active = list(entry, "/bonus").filter(|bonus| is_set(bonus, "/active"));
    let listed = active.map(|bonus| number_at(bonus, "/value"));
    let named = BONUSES.iter().map(|kind| number_at(entry, &format!("/{kind}")));
    listed.chain(named).flatten().fold(0, i32::saturating_add)
}

fn value_with_bonuses(entry: &Value) -> i32 {
    number_at(entry, "/value").unwrap_or(0).saturating_add(bonuses(entry))
}

/// A defense, a skill or initiative. It is `base`, or else `value`, unless the actor has "advanced math" on.
fn total(data: &Value, path: &str) -> Option<i32> {
    let entry = data.pointer(path)?;
    let [absolute, base, stored] = ["/absolute", "/base", "/value"].map(|key| number_at(entry, key));
    if absolute.is_some() || !is_set(data, "/advancedCals") {
        return absolute.or(base.filter(|&base| base != 0)).or(stored).or(base);
    }
    let ability = modifier(data, &text(entry, "/ability")).unwrap_or(0);
    let sum = base.or(stored)?.saturating_add(ability).saturating_add(bonuses(entry));
    // Whether half the level counts is a setting of the world, which only a stored total can give away.
    let half_level =
        if stored == Some(sum) && sum != 0 { 0 } else { number_at(data, "/details/level").unwrap_or(0) / 2 };
    Some(sum.saturating_add(half_level))
}

pub fn read(actor: &Value) -> Result<Block, String> {
    let data = if actor.is_object() { system(actor) } else { actor };
    if data.get("defences").is_none() {
        return Err(
            "this JSON is not known; give a Foundry dnd4e actor, or a Watabou, Tiled or Universal VTT map"
                .into(),
        );
    } else if text(actor, "/type").to_lowercase().contains("character") {
        return Err(
            "Foundry does not store a player character's totals; give its `.dnd4e` file instead".into()
        );
    }
    let role = ["", "/primary", "/secondary"].map(|key| text(data, &format!("/details/role{key}"))).join(" ");
    let size = match &*text(data, "/details/size") {
        "sm" => Size::Small,
        "lg" => Size::Large,
        "grg" => Size::Gargantuan,
        word => word.parse().unwrap_or_default(),
    };
    let mut block = Block {
        name: text(actor, "/name"),
        nature: ["origin", "type", "other"].map(|key| text(data, &format!("/details/{key}"))).join(" "),
        level: number_at(data, "/details/level"),
        role: word_in(&role),
        rank: word_in(&role).unwrap_or_default(),
        size,
        hp: number_at(data, "/attributes/hp/max"),
        defenses: ["ac", "fort", "ref", "wil"].map(|key| total(data, &format!("/defences/{key}"))),
        initiative: total(data, "/attributes/init"),
        ..Block::default()
    };
    let formulas = Formulas::of(actor);
    block.entries = list(actor, "/items").filter_map(|item| items::entry(item, &formulas)).collect();
    block.set_abilities(|_, short| number_at(data, &format!("/abilities/{short}/value")));
    let skills = [
        ("acr", Skill::Acrobatics),
        ("ath", Skill::Athletics),
        ("hea", Skill::Heal),
        ("prc", Skill::Perception),
        ("stl", Skill::Stealth),
    ];
    let bonus =
        |(key, skill)| Some((skill, total(data, &format!("/skills/{key}")).filter(|&bonus| bonus != 0)?));
    block.skills.extend(skills.into_iter().filter_map(bonus));
    block.speeds = speeds(data, &formulas);
    read_resistances(&mut block, data);
    read_the_rest(&mut block, actor);
    Ok(block)
}

fn speeds(data: &Value, formulas: &Formulas) -> Speeds {
    let [base, stored] = ["base", "value"].map(|key| number_at(data, &format!("/movement/base/{key}")));
    let land = base.filter(|&base| base != 0).or(stored).or(base);
    let land = land.map(|base| base.saturating_add(bonuses(&data["movement"]["base"])));
    let mut details: Vec<String> =
        ["walk/traits", "notes", "custom"].map(|key| text(data, &format!("/movement/{key}"))).into();
    let mut others = Vec::new();
    for (mode, entry) in members(data, "/movement") {
        let formula = text(entry, "/formula");
        if formula.is_empty() || ["base", "walk", "run", "charge", "shift"].contains(&&**mode) {
            continue;
        }
        let sum = formula.replace("@base", &land.unwrap_or(0).to_string()).replace("@armour", "0");
        match formulas.value(&sum).and_then(|sum| sum.fixed()) {
            Some(..=0) => {}
            Some(squares) => {
                others.push(Speed { mode: tidy(mode), squares, details: text(entry, "/traits") })
            }
            None => details.push(format!("{mode} {formula}")),
        }
    }
    details.retain(|detail| !detail.is_empty());
    Speeds { land, details: details.join(", "), others }
}

/// What changes its numbers and is not played.
fn read_the_rest(block: &mut Block, actor: &Value) {
    let data = system(actor);
    let saves = data.pointer("/details/saves").map(value_with_bonuses);
    block.note_unusual(saves, number_at(data, "/actionpoints/value"));
    block.notes.extend(active_effects(actor));
    for (name, defense) in members(data, "/defences") {
        let condition = text(defense, "/condition");
        let is_mentioned = !["", "Conditional Bonuses."].contains(&&*condition);
        block.notes.extend(is_mentioned.then(|| format!("Defense ({name}): {condition}")));
    }
    let notes = [("Initiative", "/attributes/init/notes"), ("Action points", "/actionpoints/effects")];
    let notes =
        notes.map(|(name, path)| (name, text(data, path))).into_iter().filter(|note| !note.1.is_empty());
    block.notes.extend(notes.map(|(name, note)| format!("{name}: {note}")));
    let is_advanced = is_set(data, "/advancedCals");
    for item in list(actor, "/items").filter(|item| item.is_object() && text(item, "/type") != "power") {
        let name = text(item, "/name");
        block.notes.extend(active_effects(item).map(|effect| format!("{name}: {effect}")));
        let is_worn = is_advanced && text(item, "/type") == "equipment" && is_set(system(item), "/equipped");
        block.notes.extend(is_worn.then(|| format!("{name}: what it adds to its defenses")));
    }
    if is_advanced {
        block
            .assumed
            .push("its defenses, initiative and skills are summed as Foundry's advanced math does".into());
    }
}

fn read_resistances(block: &mut Block, data: &Value) {
    for (kind, entry) in members(data, "/resistances") {
        let kind = if kind == "damage" { "all" } else { kind };
        let bonuses = list(entry, "/bonus").filter(|bonus| is_set(bonus, "/active"));
        let amounts: Vec<i32> = (bonuses.filter_map(|bonus| number_at(bonus, "/value")))
            .chain(number_at(entry, "/value"))
            .chain(number_at(entry, "/res"))
            .chain(number_at(entry, "/vuln").map(|amount| -amount.abs()))
            .collect();
        block.resist.extend(amounts.iter().max().filter(|&&n| n > 0).map(|n| format!("{n} {kind}")));
        block.vulnerable.extend(amounts.iter().min().filter(|&&n| n < 0).map(|n| format!("{} {kind}", -n)));
        block.immune.extend(is_set(entry, "/immune").then(|| kind.to_owned()));
    }
    let untyped = |key| list(data, &format!("/untypedResistances/{key}")).map(|item| text(item, ""));
    block.resist.extend(untyped("resistances"));
    block.vulnerable.extend(untyped("vulnerabilities"));
    block.immune.extend(untyped("immunities"));
}
