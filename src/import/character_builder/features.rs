//! Class features and powers that a file names without giving their rules.

use super::Stats;
use crate::import::block::{Block, Entry};
use crate::import::pattern;
use crate::import::prose::DICE;
use crate::model::{
    Condition, Duration, Edge, Effect, Manner, Party, Range, Standing, Status, Striker, Test,
};

/// `conditions` are the situational bonuses that the file lists with each power's weapon.
pub fn add(block: &mut Block, features: &str, conditions: &[String]) {
    let mut lines: Vec<&str> = conditions.iter().flat_map(|text| text.lines()).collect();
    lines.sort_unstable();
    lines.dedup();
    block.striker = striker(features, block.level.unwrap_or(1), &mut lines);
    block.notes.extend(lines.into_iter().map(|line| format!("With some powers: {line}")));
    if features.contains(CHALLENGE) {
        add_challenge(block);
    }
}

/// Takes the line that gives its dice, if there is one.
fn striker(features: &str, level: i32, conditions: &mut Vec<&str>) -> Option<Striker> {
    let known = [
        ("Sneak Attack", 2, Test::from(Manner::Advantage)),
        ("Hunter's Quarry", 1, Test::from(Standing::Nearest)),
        ("Warlock's Curse", 1, Test::from(Standing::Nearest)),
    ];
    let (name, count, test) = known.into_iter().find(|feature| features.contains(feature.0))?;
    let mut dice = format!("{}d6", count + (level - 1) / 10);
    conditions.retain(|line| {
        let stated = pattern!(r"^\+?(", DICE, r") to damage once per (?:round|turn) \(").captures(line);
        stated.filter(|_| line.contains(name)).map(|stated| dice = stated[1].into()).is_none()
    });
    Some(Striker { name: name.into(), damage: dice.parse().ok()?, test: Some(test) })
}

const CHALLENGE: &str = "Combat Challenge";

/// A fighter marks whatever it attacks, and strikes a marked enemy that shifts or attacks another.
fn add_challenge(block: &mut Block) {
    let is_melee_basic = |entry: &&Entry| entry.basic && entry.range.is_some_and(Range::is_melee);
    let Some(mut strike) = block.entries.iter().find(is_melee_basic).cloned() else { return };
    block.entries.retain(|entry| entry.name != CHALLENGE);
    let mark =
        Effect::Status(Status::Condition(Condition::Marked), Duration::Until(Edge::TurnEnd, Party::User));
    for entry in block.entries.iter_mut().filter(|entry| entry.attack.is_some()) {
        entry.effects.push(mark.clone());
    }
    strike.add_line(
        "Trigger",
        "An adjacent enemy marked by you shifts or makes an attack that does not include you",
    );
    block.entries.push(Entry {
        name: CHALLENGE.into(),
        terms: "immediate interrupt; at-will".into(),
        basic: false,
        ..strike
    });
    block.assumed.push(format!("{CHALLENGE} marks every creature that it attacks"));
}

/// Fills in the rules of a leader's well-known heal, unless the file has them. Returns what it assumed.
pub fn supply_heal(name: &str, rows: &mut Vec<(&str, String)>, stats: &Stats, level: i32) -> Option<String> {
    let steps = (level - 1) / 5;
    let (dice, bonus) = match name {
        "Healing Word" | "Inspiring Word" | "Ardent Surge" => (steps + 1, 0),
        "Majestic Word" => (steps, stats.get("charisma modifier")?.max(0)),
        "Rune of Mending" => (steps, 0),
        "Healing Spirit" => (0, 0),
        _ => return None,
    };
    if rows.iter().any(|row| row.0 == "Effect" && !row.1.contains("Level ")) {
        return None;
    }
    let terms = [(dice > 0).then(|| format!("{dice}d6")), (bonus > 0).then(|| bonus.to_string())];
    let more = terms.into_iter().flatten().collect::<Vec<_>>().join(" + ");
    let more = if more.is_empty() { more } else { format!(" and regain {more} more hit points") };
    let size = 5 * (1 + (level - 1) / 10);
    let supplied = [
        ("Attack Type", format!("Close burst {size}")),
        ("Target", "You or one ally in the burst".into()),
        ("Effect", format!("The target can spend a healing surge{more}.")),
        ("Power Usage", format!("{}/encounter 1/round", if level < 16 { 2 } else { 3 })),
    ];
    rows.retain(|row| row.0 != "Special" && supplied.iter().all(|own| own.0 != row.0));
    rows.extend(supplied);
    Some("its usual healing, going by its name, with no riders and nothing from feats or features".into())
}
