//! One attack's sections, sorted by what they say.

use super::ranges::take_range;
use super::sections::{self, Heading, Section};
use super::sequels::{Line, Sequel};
use crate::import::pattern;
use crate::model::{Range, ToHit};

#[derive(Default)]
pub struct Parts {
    pub range: Option<Range>,
    /// Phrases that say whom it affects.
    pub targets: Vec<String>,
    pub requirements: Vec<String>,
    /// Other words between its range and its attack roll.
    pub lead: Vec<String>,
    /// An Effect line that comes before the attack.
    pub before: String,
    pub attack: Option<ToHit>,
    /// What qualifies the attack roll.
    pub roll_terms: Option<String>,
    pub sequels: Vec<Sequel>,
    pub hit: String,
    pub miss: String,
    pub effect: String,
    pub trigger: Option<String>,
    /// An action that a label gives in brackets.
    pub action: String,
    pub rest: Vec<String>,
}

impl Parts {
    pub fn of(sections: &[Section]) -> Self {
        let mut parts = Self::default();
        let attack_at = sections.iter().position(Section::begins_an_attack).unwrap_or(0);
        let has_hit_line = sections.iter().any(|section| section.heading == Heading::Hit);
        let mut line = Line::Effect;
        for (at, section) in sections.iter().enumerate() {
            let bracket = pattern!(r"\((.*)\)").captures(&section.label);
            let is_action = |found: &regex::Captures| {
                pattern!("action|interrupt|reaction|^(free|minor)$").is_match(&found[1])
            };
            line = match section.heading {
                Heading::Opening if section.begins_an_attack() => Line::Hit,
                Heading::Hit => Line::Hit,
                Heading::Miss => Line::Miss,
                Heading::Effect if at >= attack_at => Line::Effect,
                _ => line,
            };
            if let Some(sequel) = Sequel::of(section, line) {
                parts.sequels.push(sequel);
                continue;
            }
            if section.heading == Heading::Other || bracket.as_ref().is_some_and(|found| !is_action(found)) {
                parts.rest.push(section.verbatim().replace("Special: ", ""));
                continue;
            }
            parts.action.extend(bracket.map(|found| format!("; {}", &found[1])));
            let mut text = section.text.clone();
            match section.heading {
                Heading::Opening if section.begins_an_attack() => parts.read_attack(&text, has_hit_line),
                Heading::Opening | Heading::Effect => {
                    parts.take_leading_range(&mut text);
                    let text = parts.without_limits(&text);
                    add(if at < attack_at { &mut parts.before } else { &mut parts.effect }, &text);
                }
                Heading::Target => parts.targets.push(text),
                Heading::Requirement => parts.requirements.push(text),
                Heading::Trigger => parts.trigger = Some(text),
                Heading::Hit if parts.hit.is_empty() => {
                    let text = parts.without_limits(&text);
                    add(&mut parts.hit, &text)
                }
                Heading::Miss if parts.miss.is_empty() => add(&mut parts.miss, &text),
                _ => parts.rest.push(section.verbatim()),
            }
        }
        parts
    }

    fn read_attack(&mut self, text: &str, has_hit_line: bool) {
        let found = sections::to_hit().captures(text);
        let roll = found.and_then(|found| {
            Some((found.get(0)?.range(), format!("{} vs {}", &found["bonus"], &found["defense"])))
        });
        let Some((span, Ok(attack))) = roll.map(|(span, roll)| (span, roll.parse::<ToHit>())) else {
            return self.lead.push(text.into());
        };
        self.attack = Some(attack);
        let (mut lead, mut after) = (text[..span.start].to_owned(), text[span.end..].trim_start().to_owned());
        // Any text after the roll, up to the semicolon, qualifies it.
        let qualifier = pattern!(r"^(?:; ?)?\([^)]*\)|^(?:,? ?or\b|, ?[+-]\d|[a-z])[^;]*").find(&after);
        let qualifier: String = after.drain(..qualifier.map_or(0, |found| found.end())).collect();
        match pattern!(r"^[; ]*\((targets .*)\)$").captures(&qualifier) {
            Some(found) => self.targets.push(found[1].into()),
            None if qualifier.is_empty() => {}
            None => self.roll_terms = Some(qualifier.trim_start_matches([';', ' ']).into()),
        }
        lead = pattern!(r"^(\d+/\d+)\b").replace(lead.trim_start(), "ranged $1").into();
        self.range = take_range(&mut lead).or(self.range);
        if self.range.is_none()
            && pattern!(r"[;.,] ?(reach|ranged?|close b[a-z]+) \d+ ?([;.]|$)").is_match(&after)
        {
            self.range = take_range(&mut after);
        }
        self.read_lead(&lead);
        let after = self.without_limits(&after);
        if has_hit_line { self.rest.push(after) } else { add(&mut self.hit, &after) }
    }

    /// What stands before an attack roll, once its range is gone.
    fn read_lead(&mut self, lead: &str) {
        for piece in pattern!(r"\([^()]*\)|[^;()]+").find_iter(lead).map(|piece| piece.as_str()) {
            let words = piece.trim_matches([' ', ',', '.', '(', ')']);
            if pattern!("^(requires|usable|only|while)").is_match(words) {
                self.requirements.push(words.into());
            } else if pattern!(r"^(\(\D| *targets? (?:[^m]|m[^u]))|target only$").is_match(piece) {
                self.targets.push(words.into());
            } else if !pattern!("^(no attack roll|automatic hit)?$").is_match(words) {
                self.lead.push(words.into());
            }
        }
    }

    fn take_leading_range(&mut self, text: &mut String) {
        let inner = pattern!(
            r"\b(?:in|within) an? (?<range>(?:close|area) (?<shape>burst|blast) \d+(?: within \d+(?: squares)?)?)"
        );
        if let Some(found) = inner.captures(&text.clone()).filter(|_| self.range.is_none()) {
            self.range = take_range(&mut found["range"].to_owned());
            *text = text.replacen(
                &found[0],
                &format!("in the {}", &found["shape"]),
                usize::from(self.range.is_some()),
            );
        }
        let opening =
            pattern!(r"^(?:melee|reach|ranged?|close|area|personal|burst|blast)\b(?:[^;.(]|\([^)]*\))*");
        let Some(found) = opening.find(text).filter(|_| self.range.is_none()) else { return };
        let mut lead: String = text.drain(..found.end()).collect();
        self.range = take_range(&mut lead);
        self.read_lead(&lead);
    }

    /// The older layout may put its targets and requirements in any sentence.
    fn without_limits(&mut self, text: &str) -> String {
        let limit = pattern!(
            r"(?:^|[.;]) ?((?:targets (?:the triggering|an?|one|two|up to|only|each|all|enemies|allies|creatures|non[a-z]+)|requires",
            r"|no attack roll|automatic hit|(?:affects an? )?[a-z]+ target only)\b[^.;]*)"
        );
        limit.captures_iter(text).for_each(|found| self.read_lead(&found[1]));
        limit.replace_all(text, "").into_owned()
    }
}

fn add(line: &mut String, text: &str) {
    let text = text.trim_matches([' ', ';', ',', '.', ':']);
    if !text.is_empty() {
        *line += &format!("{text}. ");
    }
}
