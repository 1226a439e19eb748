//! Character Builder's `.dnd4e` files.

use roxmltree::Node;

use super::{
    block::{Block, Entry, Shape, abilities},
    pattern, whole, word_in,
    xml::{all, own_text, text},
};
use crate::model::*;

/// The computed numbers, each under all its names.
struct Stats(Vec<(String, i32)>);

impl Stats {
    fn of(sheet: Node) -> Self {
        let named = all(sheet, "StatBlock/Stat").into_iter().flat_map(|stat| {
            let names =
                [stat].into_iter().chain(all(stat, "alias")).filter_map(|node| node.attribute("name"));
            names.filter_map(move |name| Some((tidy(name), whole(stat.attribute("value")?)?)))
        });
        Self(named.collect())
    }

    fn get(&self, name: &str) -> Option<i32> {
        self.0.iter().find(|stat| stat.0.eq_ignore_ascii_case(name)).map(|stat| stat.1)
    }

    /// Rules text with the hero's own numbers in it.
    fn fill(&self, text: &str) -> String {
        let number = |found: &regex::Captures| self.get(&found["stat"]).unwrap_or(0).max(0);
        let amount = pattern!(
            "(?<what>temporary hit points|hit points|([a-z]+ )?damage) equal to your ",
            "(?<stat>[a-z]+ modifier)"
        );
        let filled =
            amount.replace_all(text, |found: &regex::Captures| match found["what"].split_once(' ') {
                Some((verb @ ("takes" | "take" | "deals"), rest)) => {
                    format!("{verb} {} {rest}", number(found))
                }
                _ => format!("{} {}", number(found), &found["what"]),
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
        level: whole(&text(sheet, "Details/Level")).or(stats.get("level")),
        role: word_in(&chosen("Role")),
        size: word_in(&chosen("Size")).unwrap_or_default(),
        hp: stats.get("hit points"),
        defenses: ["ac", "fortitude defense", "reflex defense", "will defense"].map(|name| stats.get(name)),
        speed: stats.get("speed"),
        initiative: stats.get("initiative"),
        surges: stats.get("healing surges"),
        ..Block::default()
    };
    for (ability, _) in abilities() {
        stats.get(&ability.to_string()).into_iter().for_each(|score| block.set_ability(ability, score));
    }
    block
        .skills
        .extend(Skill::ALL[6..].iter().filter_map(|&skill| Some((skill, stats.get(&skill.to_string())?))));
    let resisted = |(name, amount): &(String, i32)| {
        Some(format!("{amount} {}", name.strip_prefix("resist:")?)).filter(|_| *amount > 0)
    };
    block.resist = stats.0.iter().filter_map(resisted).collect();
    for kind in ["Class Feature", "Feat"].into_iter().filter(|kind| !chosen(kind).is_empty()) {
        block.asides.push(format!("{kind}s, beyond what they add to its numbers: {}", chosen(kind)));
    }
    let level = block.level.unwrap_or(1);
    block.striker = striker(&chosen("Class Feature"), level);
    block.entries =
        all(sheet, "PowerStats/Power").into_iter().map(|power| entry(power, &stats, level)).collect();
    Ok(block)
}

/// The file names these features, and holds no numbers for them.
fn striker(features: &str, level: i32) -> Option<Striker> {
    let known = [
        ("Sneak Attack", 2, Test::Advantage),
        ("Hunter's Quarry", 1, Test::Nearest),
        ("Warlock's Curse", 1, Test::Nearest),
    ];
    let (name, dice, test) = known.into_iter().find(|feature| features.contains(feature.0))?;
    let damage = format!("{}d6", dice + (level - 1) / 10).parse().ok()?;
    Some(Striker { name: name.into(), damage, test: Some(test) })
}

fn entry(power: Node, stats: &Stats, level: i32) -> Entry {
    let rows: Vec<(&str, String)> = (all(power, "specific").into_iter())
        .map(|row| {
            (row.attribute("name").unwrap_or_default().trim(), stats.fill(&at_level(&own_text(row), level)))
        })
        .filter(|row| !row.1.is_empty())
        .collect();
    let row = |name: &str| rows.iter().find(|row| row.0 == name).map_or("", |row| &row.1);
    let name = power.attribute("name").unwrap_or_default().trim().to_owned();
    let weapon = all(power, "Weapon").first().copied();
    let held = weapon.and_then(|weapon| weapon.attribute("name")).unwrap_or_default();
    let number = |key| weapon.map(|weapon| text(weapon, key)).unwrap_or_default();
    let mut entry = Entry {
        keywords: format!("{}, {}", row("Keywords"), super::defaults::edge_of(held).unwrap_or_default()),
        terms: format!("{}; {}", row("Action Type"), row("Power Usage").replace("(Special)", "")),
        basic: name.ends_with("Basic Attack"),
        name,
        ..Entry::default()
    };
    if let (Some(bonus), Some(defense)) =
        (whole(&number("AttackBonus")), word_in::<Defense>(&number("Defense")))
    {
        entry.attack = format!("{bonus} vs {defense}").parse().ok();
        entry.damage =
            format!("{} {}", number("Damage"), number("DamageType"))
                .parse()
                .ok()
                .or(number("Damage").parse().ok());
        entry.say("Special", number("Defense").split_once(',').map_or("", |split| split.1));
        set_reach(&mut entry, row("Attack Type"), held);
    }
    if entry.range.is_none() {
        entry.say("Range", pattern!(r"\(.*\)").replace(row("Attack Type"), "").trim());
    }
    entry.say("Attack", &entry.attack.map(|attack| attack.to_string()).unwrap_or_default());
    let formula = pattern!(r"^[^.]*?(\[W\]|\dd\d|modifier)[^.]*?\bdamage");
    let unplayed = pattern!(
        r"^(_.*|flavor|display|level( \d+)?|class|power (type|usage)|short description|keywords|action type|attack type|attack|prerequisite)$"
    );
    for (label, text) in rows.iter().filter(|row| !unplayed.is_match(row.0)) {
        match (*label, entry.damage.clone()) {
            ("Hit", Some(damage)) => entry.say("Hit", &formula.replace(text, format!("{damage} damage"))),
            ("Hit" | "Miss" | "Effect" | "Trigger" | "Target" | "Targets" | "Requirement" | "Special", _) => {
                entry.say(label, text)
            }
            _ => entry.say("Special", &format!("({label}) {text}")),
        }
    }
    if row("Hit").is_empty() && row("Effect").is_empty() && !entry.basic {
        entry.say("Special", "the file has no rules text for it");
    }
    entry
}

/// Text without the lines for levels that the hero has not reached.
fn at_level(text: &str, level: i32) -> String {
    let mut steps = pattern!(r"Level (\d+):").captures_iter(text);
    let beyond = steps.find(|step| whole(&step[1]).is_none_or(|from| from > level));
    text[..beyond.and_then(|step| step.get(0)).map_or(text.len(), |step| step.start())].trim().to_owned()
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
    let (stated, held) = (
        if stated.is_empty() && entry.basic {
            entry.name.replace("Basic Attack", "weapon")
        } else {
            stated.to_owned()
        },
        tidy(weapon),
    );
    let shoots = pattern!("bow|sling|shuriken").is_match(&held);
    let is_focus = pattern!("symbol|orb|rod|wand|tome|totem|implement|focus").is_match(&held);
    if stated.is_empty() && is_focus {
        entry.shape = Some(Shape::Ranged);
    } else if stated.is_empty() || stated.contains("weapon") {
        let is_ranged =
            if stated.starts_with("Melee weapon") { false } else { shoots || stated.starts_with("Ranged") };
        let reaches = pattern!("glaive|halberd|longspear|greatspear|whip|spiked chain|pike").is_match(&held);
        let far = RANGES.iter().find(|range| held.contains(range.0)).map_or("", |range| range.1);
        let range =
            if is_ranged { format!("ranged {far}") } else { format!("melee {}", 1 + u8::from(reaches)) };
        entry
            .assumed
            .extend((stated.is_empty() || is_ranged).then(|| format!("{range}, from its weapon ({weapon})")));
        entry.range = range.parse().ok();
    }
}
