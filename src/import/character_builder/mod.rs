//! Character Builder's `.dnd4e` files.

mod features;
mod powers;

use roxmltree::Node;

use super::block::Block;
use super::speeds::Speeds;
use super::xml::{all, text};
use super::{integer, pattern, word_in};
use crate::model::{Skill, tidy};

/// The computed numbers, each under all its names.
struct Stats(Vec<(String, i32)>);

impl Stats {
    fn of(sheet: Node) -> Self {
        let named = all(sheet, "StatBlock/Stat").into_iter().flat_map(|stat| {
            let names =
                [stat].into_iter().chain(all(stat, "alias")).filter_map(|node| node.attribute("name"));
            names.filter_map(move |name| Some((tidy(name), integer(stat.attribute("value")?)?)))
        });
        Self(named.collect())
    }

    fn get(&self, name: &str) -> Option<i32> {
        self.0.iter().find(|stat| stat.0.eq_ignore_ascii_case(name)).map(|stat| stat.1)
    }

    /// Rules text with the hero's own numbers in it.
    fn fill(&self, text: &str) -> String {
        let amount = pattern!(
            "(?<what>temporary hit points|hit points|([a-z]+ )?damage) equal to your ",
            "(?<stat>[a-z]+ modifier)"
        );
        let filled = amount.replace_all(text, |found: &regex::Captures| {
            let Some(number) = self.get(&found["stat"]).map(|number| number.max(0)) else {
                return found[0].to_owned();
            };
            match found["what"].split_once(' ') {
                Some((verb @ ("takes" | "take" | "deals"), rest)) => format!("{verb} {number} {rest}"),
                _ => format!("{number} {}", &found["what"]),
            }
        });
        filled.into_owned()
    }
}

pub fn read(character: Node) -> Result<Block, String> {
    let sheet = *all(character, "CharacterSheet")
        .first()
        .ok_or("it has no computed character sheet; open it in Character Builder and save it again")?;
    let (stats, tally) = (Stats::of(sheet), all(sheet, "RulesElementTally/RulesElement"));
    let chosen = |kind: &str| {
        let elements = tally.iter().filter(|element| element.attribute("type") == Some(kind));
        elements.filter_map(|element| element.attribute("name")).collect::<Vec<_>>().join(", ")
    };
    let mut block = Block {
        name: text(sheet, "Details/name"),
        is_hero: true,
        nature: chosen("Class"),
        level: integer(&text(sheet, "Details/Level")).or(stats.get("level")),
        role: word_in(&chosen("Role")),
        size: word_in(&chosen("Size")).unwrap_or_default(),
        hp: stats.get("hit points"),
        defenses: ["ac", "fortitude defense", "reflex defense", "will defense"].map(|name| stats.get(name)),
        speeds: Speeds { land: stats.get("speed"), ..Speeds::default() },
        initiative: stats.get("initiative"),
        surges: stats.get("healing surges"),
        ..Block::default()
    };
    block.set_abilities(|ability, _| stats.get(ability));
    let skills = Skill::ALL[6..].iter().filter_map(|&skill| Some((skill, stats.get(&skill.to_string())?)));
    block.skills.extend(skills);
    let resisted = |(name, amount): &(String, i32)| {
        Some(format!("{amount} {}", name.strip_prefix("resist:")?)).filter(|_| *amount > 0)
    };
    block.resist = stats.0.iter().filter_map(resisted).collect();
    for kind in ["Class Feature", "Feat"].into_iter().filter(|kind| !chosen(kind).is_empty()) {
        block.notes.push(format!("{kind}s, beyond what they add to its numbers: {}", chosen(kind)));
    }
    let level = block.level.unwrap_or(1);
    let powers = all(sheet, "PowerStats/Power");
    block.entries = powers.iter().map(|&power| powers::entry(power, &stats, level)).collect();
    let weapons = powers.iter().filter_map(|&power| all(power, "Weapon").first().copied());
    let conditions: Vec<String> = weapons.map(|weapon| text(weapon, "Conditions")).collect();
    features::add(&mut block, &chosen("Class Feature"), &conditions);
    Ok(block)
}
