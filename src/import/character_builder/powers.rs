//! A hero's powers, from their rows of text and their first weapon.

use roxmltree::Node;

use super::{Stats, features};
use crate::import::block::{Entry, Shape};
use crate::import::defaults::weapon_keyword;
use crate::import::prose::{TYPE, difference};
use crate::import::xml::{all, own_text, text};
use crate::import::{integer, pattern, word_in};
use crate::model::{Damage, Defense, tidy};

/// One term of a damage formula, which the file has already summed.
const TERM: &str = r"(?:\d*\[W\]|\d*d\d+|\d+|(?:your )?[a-z]+(?: or [a-z]+)? modifier)";

pub fn entry(power: Node, stats: &Stats, level: i32) -> Entry {
    let name = power.attribute("name").unwrap_or_default().trim().to_owned();
    let mut rows: Vec<(&str, String)> = (all(power, "specific").into_iter())
        .map(|row| {
            (row.attribute("name").unwrap_or_default().trim(), stats.fill(&at_level(&own_text(row), level)))
        })
        .filter(|row| !row.1.is_empty())
        .collect();
    let assumed = features::supply_heal(&name, &mut rows, stats, level).into_iter().collect();
    let row = |name: &str| rows.iter().find(|row| row.0 == name).map_or("", |row| &row.1);
    let weapon = all(power, "Weapon").first().copied();
    let weapon_name = weapon.and_then(|weapon| weapon.attribute("name")).unwrap_or_default();
    let mut entry = Entry {
        keywords: format!("{}, {}", row("Keywords"), weapon_keyword(weapon_name).unwrap_or_default()),
        terms: format!("{}; {}", row("Action Type"), row("Power Usage").replace("(Special)", "")),
        basic: name.ends_with("Basic Attack"),
        name,
        assumed,
        ..Entry::default()
    };
    if let Some(weapon) = weapon {
        let is_single =
            !pattern!(r"\b(two|three|each)\b").is_match(&[row("Target"), row("Targets")].concat());
        read_weapon(&mut entry, weapon, row("Attack"), is_single);
    }
    if entry.attack.is_some() {
        set_reach(&mut entry, row("Attack Type"), weapon_name);
    }
    if entry.range.is_none() {
        // The bracket gives the size at higher levels.
        let stated = row("Attack Type");
        let range = if level < 11 { pattern!(r" ?\(.*\)").replace(stated, "") } else { stated.into() };
        entry.add_line("Range", &range);
    }
    entry.add_line("Attack", &entry.attack.map_or(String::new(), |attack| attack.to_string()));
    write_rules(&mut entry, &rows, level);
    if row("Hit").is_empty() && row("Effect").is_empty() && !entry.basic {
        entry.add_line("Special", "the file has no rules text for it");
    }
    entry
}

fn read_weapon(entry: &mut Entry, weapon: Node, stated: &str, is_single: bool) {
    let field = |key| text(weapon, key);
    let (Some(bonus), Some(defense)) =
        (integer(&field("AttackBonus")), word_in::<Defense>(&field("Defense")))
    else {
        return;
    };
    entry.attack = format!("{bonus} vs {defense}").parse().ok();
    let typed = format!("{} {}", field("Damage"), field("DamageType")).parse::<Damage>();
    entry.damage.extend(typed.or(field("Damage").parse()).ok());
    if let (Some(damage), Ok(crit)) = (entry.damage.first(), field("CritDamage").parse()) {
        entry.crit = difference(&crit, &damage.dice.maximum().into());
    }
    if let Some(least) = integer(&field("CritRange")).filter(|least| (2..20).contains(least)) {
        entry.add_line("Special", &format!("it crits on {least} to 20"));
    }
    let line = if stated.is_empty() { field("Defense") } else { stated.into() };
    let defenses = pattern!(r"\b(?:ac|fortitude|reflex|will)\b[,.]? ?");
    let more = defenses.find(&line).map_or("", |found| &line[found.end()..]);
    let repeats = pattern!(r"^(?:\(main weapon and off-hand weapon\),? )?(two|three) attacks\.?$");
    match repeats.captures(more).filter(|_| is_single) {
        Some(found) => {
            entry.further_attacks = if tidy(&found[1]) == "two" { 1 } else { 2 };
            entry.assumed.push("all its attacks are made with its first weapon, on one target".into());
        }
        None => entry.add_line("Special", more),
    }
}

fn write_rules(entry: &mut Entry, rows: &[(&str, String)], level: i32) {
    let formula = pattern!(
        "^",
        TERM,
        r"(?: ?\+ ?",
        TERM,
        ")*(?<types>(?:,? (?:and )?",
        TYPE,
        ")*) damage(?: per attack)?"
    );
    let unplayed = pattern!(
        r"^(_.*|flavor|display|level|class|power (type|usage)|short description|keywords|action type|attack type|attack|prerequisite)$"
    );
    for (label, text) in rows.iter().filter(|row| !unplayed.is_match(row.0)) {
        let from = label.strip_prefix("Level ").and_then(integer);
        match (*label, entry.damage.first().cloned()) {
            _ if from.is_some_and(|from| from > level || is_summed(text)) => {}
            ("Hit", Some(damage)) => {
                entry.add_line("Hit", &formula.replace(text, format!("{}${{types}} damage", damage.dice)))
            }
            ("Hit" | "Miss" | "Effect" | "Trigger" | "Target" | "Targets" | "Requirement" | "Special", _) => {
                entry.add_line(label, text)
            }
            _ => entry.add_line("Special", &format!("({label}) {text}")),
        }
    }
}

/// Whether it is only a damage formula.
fn is_summed(text: &str) -> bool {
    pattern!("^ *", TERM, r"(?: ?\+ ?", TERM, ")*(?:,? (?:and )?", TYPE, r")* damage(?: per attack)?\.?\s*$")
        .is_match(text)
}

/// Text without the lines for levels that the hero has not reached, or that its damage already counts.
fn at_level(text: &str, level: i32) -> String {
    let steps = pattern!(r"Level (\d+):").captures_iter(text);
    let steps: Vec<_> = steps.filter_map(|step| Some((step.get(0)?, integer(&step[1])?))).collect();
    let start = |index: usize| steps.get(index).map_or(text.len(), |step| step.0.start());
    let mut kept = vec![text[..start(0)].trim()];
    for (index, (step, from)) in steps.iter().enumerate() {
        if *from <= level && !is_summed(&text[step.end()..start(index + 1)]) {
            kept.push(text[step.start()..start(index + 1)].trim());
        }
    }
    kept.join("\n")
}

/// A weapon power goes as far as its weapon, and many files do not even say which kind of power it is.
fn set_reach(entry: &mut Entry, stated: &str, weapon: &str) {
    const RANGES: [(&str, &str); 8] = [
        ("hand crossbow", "10/20"),
        ("longbow", "20/40"),
        ("greatbow", "25/50"),
        ("bow", "15/30"),
        ("sling", "10/20"),
        ("javelin", "10/20"),
        ("shuriken", "6/12"),
        ("", "5/10"),
    ];
    let (from_name, weapon_name) = (entry.name.replace("Basic Attack", "weapon"), tidy(weapon));
    let stated = if stated.is_empty() && entry.basic { &from_name } else { stated };
    let shoots = pattern!("bow|sling|shuriken").is_match(&weapon_name);
    let is_focus = pattern!("symbol|orb|rod|wand|tome|totem|implement|focus").is_match(&weapon_name);
    if stated.is_empty() && is_focus {
        entry.shape = Some(Shape::Ranged);
    } else if stated.is_empty() || stated.contains("weapon") {
        let is_ranged = !stated.starts_with("Melee weapon") && (shoots || stated.starts_with("Ranged"));
        let reaches =
            pattern!("glaive|halberd|longspear|greatspear|whip|spiked chain|pike").is_match(&weapon_name);
        let far = RANGES.iter().find(|range| weapon_name.contains(range.0)).map_or("", |range| range.1);
        let range =
            if is_ranged { format!("ranged {far}") } else { format!("melee {}", 1 + u8::from(reaches)) };
        if stated.is_empty() || is_ranged || stated.contains(" or ") {
            entry.assumed.push(format!("{range}, from its weapon ({weapon})"));
        }
        entry.range = range.parse().ok();
    }
}
