//! Guesses what the house rules need and no other tool records: tells, anatomy and weapon keywords.

use super::block::Block;
use super::pattern;
use crate::model::{Defense, Id, Power, Range, Size, tidy};

const MOST_TAGS: usize = 10;

/// The keyword that aims look for, going by a weapon's or a power's name.
pub fn weapon_keyword(name: &str) -> Option<&'static str> {
    let edges = [
        (
            pattern!(
                r"bow|spear|javelin|dagger|dart|pike|pick|rapier|lance|trident|bite|\bsting(er)?\b|gore|fang|beak|horn|arrow"
            ),
            "piercing",
        ),
        (
            pattern!(
                "sword|axe|blade|scimitar|scythe|sickle|glaive|halberd|falchion|khopesh|claw|talon|rake|rend|slash"
            ),
            "slashing",
        ),
        (
            pattern!(
                r"hammer|mace|maul|club|staff|flail|morningstar|sling|slam|fist|tail|stomp|smash|rock|\brod\b|hoof|hooves"
            ),
            "bludgeoning",
        ),
    ];
    edges.into_iter().find(|edge| edge.0.is_match(name)).map(|edge| edge.1)
}

/// Adds the keywords that the house rules look for and, for a monster, a tell.
pub fn add_defaults(power: &mut Power, block: &Block) {
    if !power.is_attack() {
        return;
    }
    let has_weapon_keyword = ["slashing", "piercing", "bludgeoning"].iter().any(|edge| power.has(edge));
    let is_weapon_attack = power.range.is_melee()
        || power.has("weapon")
        || power.attack.is_some_and(|it| it.defense == Defense::Ac);
    power.keywords.extend(
        weapon_keyword(&power.name).filter(|_| is_weapon_attack && !has_weapon_keyword).map(Id::from),
    );
    let is_breath = pattern!("breath").is_match(&power.name);
    let is_cast = power.has("implement")
        || (power.has("arcane") && !power.has("weapon"))
        || (!block.is_hero
            && !is_weapon_attack
            && !is_breath
            && power.range.provokes()
            && tidy(&block.nature).contains("humanoid")
            && weapon_keyword(&power.name).is_none());
    power.keywords.extend((is_cast && !power.has("spell")).then(|| "spell".into()));
    let tell = match power.range {
        _ if is_cast => "mutters, and traces a sign in the air",
        _ if is_breath => "draws a long breath",
        Range::Melee(_) => "draws back to strike",
        Range::Ranged { .. } => "picks a mark and takes aim",
        Range::AreaBurst { .. } => "fixes its eyes on a spot of ground",
        _ => "gathers itself for something big",
    };
    power.tell = (!block.is_hero).then(|| tell.into());
}

/// Its origin, its type and its keywords.
pub fn tags(block: &Block) -> Vec<Id> {
    let nature = if block.is_hero { String::new() } else { tidy(&block.nature) };
    let words = nature
        .split(|sign: char| !sign.is_alphabetic())
        .filter(|word| word.len() > 2 && word.parse::<Size>().is_err());
    let mut tags: Vec<Id> = words.filter_map(|word| word.parse().ok()).take(MOST_TAGS).collect();
    tags.dedup();
    tags
}

/// The body parts that can be aimed at, guessed from its type and its powers' names.
pub fn anatomy(block: &Block) -> Vec<&'static str> {
    let names: Vec<&str> = block.entries.iter().map(|entry| entry.name.as_str()).collect();
    let words = tidy(&format!("{} {} {}", block.name, block.nature, names.join(" ")));
    let nature = tidy(&block.nature);
    let mut parts = if block.resist.iter().any(|item| tidy(item).contains("insubstantial")) {
        return vec!["spirit"];
    } else if pattern!("ooze|swarm").is_match(&nature) {
        return vec!["core"];
    } else if nature.contains("beast") {
        vec!["head", "eyes", "throat", "belly", "legs"]
    } else if nature.contains("construct") {
        vec!["head", "eyes", "arms", "legs", "core"]
    } else {
        vec!["head", "eyes", "throat", "arms", "belly", "legs"]
    };
    let hints =
        [("bite", "jaws"), ("tail", "tail"), ("shield", "shield"), ("skelet", "bones"), ("plant", "tinder")];
    parts.extend(hints.into_iter().filter(|hint| words.contains(hint.0)).map(|hint| hint.1));
    parts.extend(block.speeds.fly().is_some().then_some("wings"));
    parts
}

/// The built-in creature that it is drawn as, if one is like it.
pub fn figure(block: &Block) -> Option<&'static str> {
    const HEROES: &[(&str, &str)] = &[
        ("fighter|paladin|barbarian|warden|warlord", "fighter"),
        ("cleric|runepriest|invoker|shaman", "cleric"),
        ("ranger|seeker", "ranger"),
        ("rogue|assassin|thief|monk", "rogue"),
        ("wizard|mage|psion", "wizard"),
        ("sorcerer|warlock|bard", "sorcerer"),
    ];
    const MONSTERS: &[(&str, &str)] = &[
        ("dragon)|dragon ", "ember-dragon"),
        ("drake", "drake"),
        ("hydra", "fen-hydra"),
        ("kobold", "kobold-shieldbearer"),
        ("hobgoblin", "hobgoblin-pikeman"),
        ("bugbear", "bugbear-throttler"),
        ("hex", "goblin-jinxer"),
        ("goblin", "goblin-slasher"),
        ("zombie", "zombie"),
        ("skelet", "skeleton"),
        ("ghoul", "ghoul"),
        ("wraith|specter|ghost", "wraith"),
        ("troll", "troll"),
        ("ogre|giant ", "ogre"),
        ("wolf|hound", "wolf"),
        ("spider", "giant-spider"),
        ("boar", "tusk-boar"),
        ("harpy", "harpy"),
        ("hag ", "mire-hag"),
        ("golem|construct", "stone-sentinel"),
    ];
    let words = format!("{} {} ", if block.is_hero { "" } else { &block.name }, block.nature).to_lowercase();
    let known = if block.is_hero { HEROES } else { MONSTERS };
    known.iter().find(|(hints, _)| hints.split('|').any(|hint| words.contains(hint))).map(|found| found.1)
}
