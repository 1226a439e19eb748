//! A power's rules, cut at their labels and sorted into the attacks that they belong to.

use regex::Regex;

use crate::import::pattern;
use crate::model::tidy;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    /// The range, the targets and the attack roll, or whatever has no label.
    Opening,
    Target,
    Trigger,
    Requirement,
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

    pub fn begins_an_attack(&self) -> bool {
        self.heading == Heading::Opening && to_hit().is_match(&self.text)
    }
}

pub fn to_hit() -> &'static Regex {
    pattern!(r"(?<bonus>[+-] ?\d+|\b\d+) ?(?:vs\.?|versus) ?(?<defense>ac|fort(?:itude)?|ref(?:lex)?|will)\b")
}

/// The sections of the first attack, then those of each further one.
pub fn split(body: &str) -> Vec<Vec<Section>> {
    let on_failing =
        pattern!(r"\. each time the target fails (?:the|a) saving throw(?: against this effect)?,");
    let body = &*on_failing.replace(body, ".\nEach Failed Saving Throw:");
    let labels = pattern!(
        r"(?m)\b(?<label>(?<name>hit (?:or|and) miss|(?:(?:primary|secondary|tertiary|critical) )?(?:attack|targets?|hit|miss|effect)|range|trigger",
        r"|requirements?|prerequisite|special|aftereffect|sustain(?: [a-z]+)?",
        r"|(?:(?:first|second|third|each) )?failed (?:save|saving throw)|^(?-i:[A-Z])[a-z]+(?: [a-z0-9]+){0,3})(?: ?\([^()]*\))?) ?:",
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
        let is_secondary = pattern!("^secondary (attack|target)").is_match(&section.label)
            && (has_attack || attacks.len() == 1);
        if is_secondary || (has_attack && section.begins_an_attack()) {
            attacks.push(Vec::new());
        }
        attacks.last_mut().into_iter().for_each(|last| last.push(section.clone()));
    }
    attacks
}

fn heading(name: &str) -> Heading {
    match tidy(name).trim_start_matches("primary ") {
        "" | "attack" | "range" | "secondary attack" | "tertiary attack" => Heading::Opening,
        "target" | "targets" | "secondary target" | "secondary targets" => Heading::Target,
        "trigger" => Heading::Trigger,
        "requirement" | "requirements" => Heading::Requirement,
        "hit" => Heading::Hit,
        "miss" => Heading::Miss,
        "effect" | "hit or miss" | "hit and miss" => Heading::Effect,
        _ => Heading::Other,
    }
}
