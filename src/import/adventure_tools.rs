//! Adventure Tools' `.monster` files.

use roxmltree::Node;

use super::block::{Block, Entry, Shape};
use super::speeds::{Speed, Speeds};
use super::xml::{all, text};
use super::{integer, pattern, word_in};
use crate::model::{Action, Defense, tidy};

const NAME: &str = "ReferencedObject/Name";

fn value(node: Node) -> Option<i32> {
    integer(node.attribute("FinalValue")?)
}

fn value_at(from: Node, path: &str) -> Option<i32> {
    value(*all(from, path).first()?)
}

/// The names that the elements on a path refer to.
fn names(from: Node, path: &str) -> Vec<String> {
    all(from, path).into_iter().map(|node| text(node, NAME)).filter(|name| !name.is_empty()).collect()
}

/// The text, or nothing if it is the editor's placeholder.
fn user_text(from: Node, path: &str) -> String {
    Some(text(from, path)).filter(|text| !pattern!(r"^enter .* here\.?$").is_match(text)).unwrap_or_default()
}

pub fn read(monster: Node) -> Block {
    let name_at = |path| names(monster, path).join(" ");
    let amounts = |path| {
        let item = |node: Node| {
            let amount = value_at(node, "Amount").filter(|&n| n != 0).map(|n| n.to_string());
            format!("{} {} {}", amount.unwrap_or_default(), text(node, NAME), user_text(node, "Details"))
        };
        all(monster, path).into_iter().map(item).collect()
    };
    let mut block = Block {
        name: text(monster, "Name"),
        nature: ["Origin", "Type", "Keywords/*"].map(name_at).join(" "),
        level: integer(&text(monster, "Level")),
        role: word_in(&name_at("Role")),
        rank: word_in(&format!("{} {}", name_at("Role"), name_at("GroupRole"))).unwrap_or_default(),
        size: word_in(&name_at("Size")).unwrap_or_default(),
        hp: value_at(monster, "HitPoints"),
        initiative: value_at(monster, "Initiative"),
        resist: amounts("Resistances/*"),
        vulnerable: amounts("Weaknesses/*"),
        immune: amounts("Immunities/*"),
        entries: all(monster, "Powers/*").into_iter().map(entry).collect(),
        ..Block::default()
    };
    let named =
        |path| all(monster, path).into_iter().filter_map(|node| Some((text(node, "Name"), value(node)?)));
    for (name, number) in named("Defenses/Values/*") {
        if let Ok(defense) = name.parse::<Defense>() {
            block.defenses[defense as usize] = Some(number);
        }
    }
    block.set_abilities(|ability, _| {
        Some(named("AbilityScores/Values/*").rfind(|it| tidy(&it.0) == tidy(ability))?.1)
    });
    let skills = named("Skills/Values/*").filter_map(|(name, bonus)| Some((name.parse().ok()?, bonus)));
    block.skills.extend(skills);
    let speed = |node: Node| {
        Some(Speed {
            mode: text(node, NAME).to_lowercase(),
            squares: value_at(node, "Speed")?,
            details: user_text(node, "Details"),
        })
    };
    block.speeds = Speeds {
        land: value_at(monster, "LandSpeed/Speed"),
        details: user_text(monster, "LandSpeed/Details"),
        others: all(monster, "Speeds/*").into_iter().filter_map(speed).collect(),
    };
    let qualified = ["Defenses/Values/*", "SavingThrows/*", "HitPoints", "Initiative", "ActionPoints"];
    for node in qualified.into_iter().flat_map(|path| all(monster, path)) {
        let (details, name) = (user_text(node, "Details"), text(node, "Name"));
        let name = if name.is_empty() { node.tag_name().name() } else { &name };
        if !details.is_empty() {
            block.notes.push(format!("{name} {}: {details}", value(node).unwrap_or(0)));
        }
    }
    block.note_unusual(value_at(monster, "SavingThrows/*"), value_at(monster, "ActionPoints"));
    block.notes.extend((text(monster, "Phasing") == "true").then(|| "Phasing".into()));
    let regeneration = value_at(monster, "Regeneration").unwrap_or(0);
    block.set_regeneration(regeneration, &user_text(monster, "Regeneration/Details"));
    block
}

fn entry(node: Node) -> Entry {
    let keywords = names(node, "Keywords/*").join(", ");
    let mut entry = Entry { name: text(node, "Name"), keywords, ..Entry::default() };
    if node.has_tag_name("MonsterTrait") {
        let aura = value_at(node, "Range").filter(|&size| size > 0);
        return Entry { aura, body: user_text(node, "Details"), ..entry };
    }
    let kind = text(node, "Type").to_lowercase();
    let shapes =
        [("melee", Shape::Melee), ("ranged", Shape::Ranged), ("close", Shape::Close), ("area", Shape::Area)];
    entry.shape = shapes.into_iter().find(|shape| kind.contains(shape.0)).map(|shape| shape.1);
    entry.basic = text(node, "IsBasic") == "true" || kind.contains("basic");
    entry.terms =
        format!("{}; {} {}", text(node, "Action"), text(node, "Usage"), user_text(node, "UsageDetails"));
    entry.add_line("Requirement", &user_text(node, "Requirements"));
    entry.add_line("Trigger", &user_text(node, "Trigger"));
    all(node, "Attacks/*").into_iter().for_each(|attack| write_attack(&mut entry, attack, "Attack"));
    entry
}

/// Spells an attack out as the newer stat blocks do.
fn write_attack(entry: &mut Entry, attack: Node, label: &str) {
    let to_hit = |bonus: Node| {
        let defense =
            ["DefenseName", "Name"].map(|key| text(bonus, &format!("Defense/ReferencedObject/{key}")));
        Some(format!("{:+} vs {}", value(bonus)?, word_in::<Defense>(&defense.join(" "))?))
    };
    let rolls: Vec<String> = all(attack, "AttackBonuses/*").into_iter().filter_map(to_hit).collect();
    let targets =
        Some(user_text(attack, "Targets")).filter(|text| !text.is_empty()).map(|text| format!(" ({text})"));
    let reach = user_text(attack, "Range") + &targets.unwrap_or_default();
    entry.add_line(if rolls.is_empty() { "Range" } else { label }, &[reach, rolls.join(" or ")].join("; "));
    entry.add_line("Special", &user_text(attack, "Description"));
    for name in ["Hit", "Miss", "Effect"] {
        for line in all(attack, name) {
            // The editor fills in damage for every power, even for one that makes no attack.
            if !rolls.is_empty() || !user_text(line, "Description").is_empty() {
                entry.add_line(
                    if rolls.is_empty() && name == "Hit" { "Effect" } else { name },
                    &sentence(line),
                );
            }
            let follow_ups = [
                ("Aftereffects", "Aftereffect"),
                ("FailedSavingThrows", "Failed Saving Throw"),
                ("Sustains", "Sustain"),
            ];
            for (path, label) in follow_ups {
                for follow_up in all(line, &format!("{path}/*")) {
                    let action = word_in::<Action>(&text(follow_up, "Action")).filter(|_| label == "Sustain");
                    let label = action.map_or(label.to_owned(), |action| format!("{label} {action}"));
                    entry.add_line(&label, &sentence(follow_up));
                }
            }
            all(line, "Attacks/*").into_iter().for_each(|next| write_attack(entry, next, "Secondary Attack"));
        }
    }
}

/// A line's description carries on from its damage.
fn sentence(line: Node) -> String {
    let (damage, words) = (text(line, "Damage/Expression"), user_text(line, "Description"));
    if damage.is_empty() || damage == "0" {
        words
    } else if pattern!(r"^([a-z]+,? ){0,4}damage\b").is_match(&words)
        && !pattern!("^(and|the|ongoing|half) ").is_match(&words)
    {
        format!("{damage} {words}")
    } else if pattern!(r"^(if|when|while|unless|against|for|per|at|to|or|plus|and)\b|^[,(]").is_match(&words)
    {
        format!("{damage} damage {words}")
    } else {
        format!("{damage} damage; {words}")
    }
}
