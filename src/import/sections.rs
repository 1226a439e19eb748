//! A power's rules, cut at their labels and sorted into the attacks that they belong to.

use regex::Regex;

use super::pattern;
use crate::model::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    /// The range, the targets and the attack roll, or whatever has no label.
    Opening,
    Target,
    Trigger,
    Hit,
    Miss,
    Effect,
    /// One that the game has no rule for.
    Other,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub heading: Heading,
    /// The label as it was written, without its colon.
    pub label: String,
    pub text: String,
}

impl Section {
    pub fn verbatim(&self) -> String {
        if self.label.is_empty() { self.text.clone() } else { format!("{}: {}", self.label, self.text) }
    }

    fn begins_an_attack(&self) -> bool {
        self.heading == Heading::Opening && to_hit().is_match(&self.text)
    }
}

pub fn to_hit() -> &'static Regex {
    pattern!(r"(?<bonus>[+-] ?\d+|\b\d+) ?(?:vs\.?|versus) ?(?<defense>ac|fort(?:itude)?|ref(?:lex)?|will)\b")
}

/// The sections of the first attack, then those of each further one.
pub fn split(body: &str) -> Vec<Vec<Section>> {
    let labels = pattern!(
        r"(?m)\b(?<label>(?<name>(?:(?:primary|secondary|tertiary) )?(?:attack|targets?)|range|trigger|hit|miss|effect",
        r"|requirements?|prerequisite|special|aftereffect|sustain(?: [a-z]+)?|critical hit",
        r"|(?:(?:first|second|third|each) )?failed (?:save|saving throw))(?: ?\([^()]*\))?) ?:",
        r"|(?:^|[.;] )(?<bare>(?-i:Secondary Attack))\b:?"
    );
    let (mut sections, mut label, mut name, mut from) = (Vec::new(), "", "", 0);
    let mut close = |label: &str, name: &str, text: &str| {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ").trim_matches([';', ' ']).to_owned();
        if !text.is_empty() || name.to_lowercase().starts_with("secondary") {
            sections.push(Section { heading: heading(name), label: label.into(), text });
        }
    };
    for found in labels.captures_iter(body) {
        let (Some(whole), Some(next)) = (found.get(0), found.name("label").or(found.name("bare"))) else {
            continue;
        };
        // "The target takes this attack: ..." is prose, not a label.
        let before = body[..next.start()].trim_end_matches(' ');
        if next.as_str().starts_with(char::is_lowercase) && before.ends_with(char::is_alphabetic) {
            continue;
        }
        close(label, name, &body[from..next.start()]);
        (label, name, from) = (next.as_str(), found.name("name").unwrap_or(next).as_str(), whole.end());
    }
    close(label, name, &body[from..]);

    let mut attacks: Vec<Vec<Section>> = vec![Vec::new()];
    for mut section in sections {
        let has_attack = attacks.last().is_some_and(|last| last.iter().any(Section::begins_an_attack));
        if !has_attack && section.heading == Heading::Effect && to_hit().is_match(&section.text) {
            section.heading = Heading::Opening;
        }
        if has_attack && (section.begins_an_attack() || tidy(&section.label).starts_with("secondary")) {
            attacks.push(Vec::new());
        }
        attacks.last_mut().into_iter().for_each(|last| last.push(section.clone()));
    }
    attacks
}

fn heading(name: &str) -> Heading {
    match tidy(name).rsplit(' ').next().unwrap_or_default() {
        _ if tidy(name) == "critical hit" => Heading::Other,
        "" | "attack" | "range" => Heading::Opening,
        "target" | "targets" => Heading::Target,
        "trigger" => Heading::Trigger,
        "hit" => Heading::Hit,
        "miss" => Heading::Miss,
        "effect" => Heading::Effect,
        _ => Heading::Other,
    }
}

/// Takes the first range out of a text.
pub fn take_range(text: &mut String) -> Option<Range> {
    let ranges = pattern!(
        r"\b(?:(?:melee|reach) (?<reach>\d+)|melee(?: touch| weapon)?(?:$|;| \()|(?<personal>^personal)|ranged? (?<far>\d+(?: ?/ ?\d+)?)",
        r"|(?:area )?(?:burst )?(?<radius>\d+) within (?<within>\d+)|(?:close )?(?<close>burst|blast) (?<size>\d+))(?: squares?)?"
    );
    let found = ranges.captures(text).filter(|_| !pattern!(r"\bwall \d").is_match(text))?;
    let part = |name| found.name(name).map(|part| part.as_str());
    let words = match (
        part("reach"),
        part("far"),
        part("radius").zip(part("within")),
        part("close").zip(part("size")),
    ) {
        (Some(reach), ..) if reach != "0" => format!("melee {reach}"),
        (_, Some(far), ..) => format!("ranged {far}"),
        (_, _, Some((radius, within)), _) => format!("area burst {radius} within {within}"),
        (.., Some((shape, size))) => format!("close {shape} {size}"),
        _ if part("personal").is_some() => "personal".into(),
        _ => "melee 1".into(),
    };
    let (range, span) = (words.parse().ok()?, found.get(0)?.range());
    let rest = match part("reach") {
        Some("0") => "its true reach is 0",
        _ if found[0].ends_with('(') => "(",
        _ => "",
    };
    text.replace_range(span, rest);
    Some(range)
}

/// Whom a phrase such as "one or two creatures" or "enemies in the burst" picks, and how many, if that is all it says.
pub fn targets(text: &str) -> Option<(Whom, u8)> {
    let phrase = pattern!(
        r"^(?:targets? )?(?<you>you (?:or|and) )?(?:(?:one, two,? or |one or |up to )?(?<count>one|two|three|four)|each|all|an?|the)? ?",
        r"(?:triggering )?(?<who>creature|enem|all|target)(?:s|y|ies)?(?: only)?(?: (?:with)?in (?:the )?(?:burst|blast|area))?(?: you can see)?\.?$"
    );
    let found = phrase.captures(text.trim())?;
    let whom = match tidy(&found["who"]).as_str() {
        "enem" => Whom::Enemies,
        "all" if found.name("you").is_some() => Whom::Party,
        "all" => Whom::Allies,
        _ => Whom::Creatures,
    };
    Some((whom, found.name("count").and_then(|count| super::phrases::count(count.as_str())).unwrap_or(1)))
}
