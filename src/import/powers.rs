//! From an entry's prose to a power.

use std::sync::Arc;

use super::{
    Fate,
    block::{Entry, Shape},
    id_of, multi_attack, pattern,
    phrases::{DICE, TYPE},
    prose::Voice,
    sections::{self, Heading, Section},
};
use crate::model::*;

/// A power that is being read, and what there is to say of it.
pub struct Work<'a> {
    pub power: Power,
    pub assumed: Vec<String>,
    voice: Voice<'a>,
}

/// One attack's sections, sorted.
#[derive(Default)]
struct Parts {
    range: Option<Range>,
    targets: Option<(Whom, u8)>,
    attack: Option<ToHit>,
    /// The text of the Hit, Miss and Effect lines.
    lines: [String; 3],
    trigger: Option<String>,
    /// An action that a label gives in brackets.
    action: String,
    rest: Vec<String>,
}

impl Parts {
    fn of(sections: &[Section]) -> Self {
        let mut parts = Self::default();
        for section in sections {
            let bracket = pattern!(r"\((.*)\)").captures(&section.label);
            parts.action.extend(bracket.map(|found| format!("; {}", &found[1])));
            let mut text = section.text.clone();
            match section.heading {
                Heading::Opening => parts.read_opening(text),
                Heading::Target => parts.read_lead(&format!("({text})")),
                Heading::Trigger => parts.trigger = Some(text),
                Heading::Hit => parts.add(0, &text),
                Heading::Miss => parts.add(1, &text),
                Heading::Effect => {
                    parts.take_leading_range(&mut text);
                    parts.add(2, &text);
                }
                Heading::Other => parts.rest.push(section.verbatim().replace("Special: ", "")),
            }
        }
        parts
    }

    fn add(&mut self, line: usize, text: &str) {
        let text = text.trim_matches([' ', ';', ',', '.', ':']);
        self.lines[line] += &if text.is_empty() { String::new() } else { format!("{text}. ") };
    }

    fn read_opening(&mut self, mut text: String) {
        let found = sections::to_hit()
            .captures(&text)
            .and_then(|found| Some((found.get(0)?.range(), found[0].parse().ok()?)));
        let Some((span, attack)) = found else {
            self.take_leading_range(&mut text);
            return self.add(2, &text);
        };
        self.attack = Some(attack);
        let (mut lead, mut after) = (text[..span.start].to_owned(), text[span.end..].trim_start().to_owned());
        // Whatever clings to the roll, up to the semicolon, qualifies it.
        if pattern!(r"^(\(|,? ?or\b|, ?[+-]\d|[a-z])").is_match(&after) {
            let bracket = after.find(')').filter(|_| after.starts_with('(')).map(|at| at + 1);
            let end = bracket.or(after.find(';')).unwrap_or(after.len());
            self.rest.push(format!("{attack} {}", after.drain(..end).as_str()));
        }
        self.range = self.range.or(sections::take_range(&mut lead));
        if self.range.is_none() && pattern!(r"; ?(reach|ranged?|close b[a-z]+) \d").is_match(&after) {
            self.range = sections::take_range(&mut after);
        }
        self.read_lead(&lead);
        self.add(0, &after);
    }

    /// What stands before an attack roll, once its range is gone.
    fn read_lead(&mut self, lead: &str) {
        for piece in
            pattern!(r"[^;()]+").find_iter(lead).map(|piece| piece.as_str().trim_matches([' ', ',', '.']))
        {
            match sections::targets(piece) {
                Some(targets) => self.targets = Some(targets),
                None if piece.is_empty() => {}
                None => {
                    let group =
                        pattern!(r"^(?:targets )?(?:each |all )?(enemies|enemy|allies)\b").find(piece);
                    self.targets = self.targets.or(group.and_then(|group| sections::targets(group.as_str())));
                    self.rest.push(piece.into());
                }
            }
        }
    }

    fn take_leading_range(&mut self, text: &mut String) {
        if self.range.is_some()
            || !pattern!(r"^(melee|reach|ranged?|close|area|personal|burst|blast)\b").is_match(text)
        {
            return;
        }
        self.range = sections::take_range(text);
        let lead = pattern!(r"^ ?(\([^)]*\)|; ?targets [^;.]*)").find(text).map_or(0, |lead| lead.end());
        let lead: String = text.drain(..lead).collect();
        self.read_lead(&lead);
    }
}

impl<'a> Work<'a> {
    /// `others` are the creature's attacks, which a multi-attack may name.
    pub fn read(entry: &Entry, voice: Voice<'a>, others: &[Power]) -> Self {
        let mut work = Self { power: blank(entry), assumed: entry.assumed.clone(), voice };
        let attacks = sections::split(&entry.body);
        let mut parts = Parts::of(&attacks[0]);
        work.read_terms(&(entry.terms.clone() + &parts.action), parts.trigger.take());
        parts.rest.iter().for_each(|text| work.keep(text));
        work.power.attack = entry.attack.or(parts.attack);
        (work.power.whom, work.power.targets) = parts.targets.unwrap_or((Whom::Creatures, 1));
        let range = entry.range.or(parts.range);
        if work.power.is_attack() {
            work.power.range = range
                .filter(|&range| range != Range::Personal)
                .unwrap_or_else(|| work.guess_range(entry.shape));
            work.read_attack(&parts.lines, entry.damage.as_ref());
        } else if !multi_attack::read(&mut work, &parts.lines.concat(), voice, others) {
            let gap = pattern!(r"([+-]\d+ vs)\.? ?;");
            if attacks.len() == 1 && gap.is_match(&entry.body) {
                let mut mended =
                    Entry { body: gap.replace_all(&entry.body, "$1 AC;").into(), ..entry.clone() };
                mended.assumed.push("it attacks AC, since no defense is given".into());
                return Self::read(&mended, voice, others);
            }
            work.power.range = range.unwrap_or(Range::Personal);
            work.read_utility(&parts.lines.concat());
        }
        attacks[1..].iter().for_each(|sections| work.read_secondary(sections));
        work
    }

    pub fn keep(&mut self, text: &str) {
        let note = Label::from(text.trim_matches([' ', ';', ',']));
        if note.chars().any(char::is_alphanumeric) && !self.power.notes.contains(&note) {
            self.power.notes.push(note);
        }
    }

    pub fn assume(&mut self, text: &str) {
        self.assumed.push(text.into());
    }

    /// What the report says of it.
    pub fn remarks(&self) -> impl Iterator<Item = (Fate, &str)> {
        let kept = self.power.notes.iter().map(|note| (Fate::Kept, &**note));
        kept.chain(self.assumed.iter().map(|text| (Fate::Assumed, text.as_str())))
    }

    fn guess_range(&mut self, shape: Option<Shape>) -> Range {
        let range = match shape {
            // The older layout gives no range for a melee attack that reaches one square.
            Some(Shape::Melee) => return Range::Melee(1),
            None => Range::Melee(1),
            Some(Shape::Ranged) => Range::Ranged { normal: 10, long: 10 },
            Some(Shape::Close) => Range::CloseBurst(1),
            Some(Shape::Area) => Range::AreaBurst { radius: 1, within: 10 },
        };
        self.assume(&format!("{range}, since no range that the game has is given"));
        range
    }

    fn read_line(&mut self, label: &str, text: &str) -> Vec<Effect> {
        let reading = self.voice.read(text);
        reading.rest.iter().for_each(|rest| self.keep(&format!("{label}: {rest}")));
        reading.effects
    }

    fn read_hit(&mut self, text: &str) -> Vec<Effect> {
        let mut hit = self.read_line("Hit", text);
        let leading = pattern!(
            r"^(?<dice>",
            DICE,
            ")(?<types>(?: (?:and )?",
            TYPE,
            r")*)(?<word>(?: [a-z]+)? damage)?"
        );
        let amount = leading
            .captures(text)
            .filter(|found| found["dice"].contains('d') || found.name("word").is_some());
        let damage =
            amount.and_then(|found| [&found["dice"], &found["types"]].concat().parse::<Damage>().ok());
        if let Some(damage) = damage.filter(|_| !hit.iter().any(|effect| matches!(effect, Effect::Damage(_))))
        {
            self.assume(&format!("a hit always deals its {damage} damage"));
            hit.insert(0, Effect::Damage(damage));
        }
        hit
    }

    fn read_miss(&mut self, text: &str, hit: &[Effect]) -> Effects {
        let mut miss = self.read_line("Miss", text);
        if miss.contains(&Effect::HalfDamage) && !hit.iter().any(|effect| matches!(effect, Effect::Damage(_)))
        {
            miss.retain(|effect| *effect != Effect::HalfDamage);
            self.keep("Miss: half damage");
        }
        miss.into()
    }

    fn read_attack(&mut self, [hit, miss, effect]: &[String; 3], held: Option<&Damage>) {
        let mut hit = self.read_hit(hit);
        match (hit.iter_mut().find(|effect| matches!(effect, Effect::Damage(_))), held) {
            (Some(Effect::Damage(said)), Some(held)) => said.dice = held.dice.clone(),
            (_, Some(held)) => hit.insert(0, Effect::Damage(held.clone())),
            _ => {}
        }
        self.power.miss = self.read_miss(miss, &hit);
        self.power.hit = hit.into();
        self.power.effect = self.read_line("Effect", effect).into();
        let twice = pattern!(r"^hit: [a-z' -]+ makes (the|this) attack twice( against the same target)?$");
        if let Some(place) = self.power.notes.iter().position(|note| twice.is_match(note)) {
            self.power.notes.remove(place);
            self.power.effect =
                self.power.effect.iter().cloned().chain(multi_attack::again(&self.power)).collect();
        }
    }

    fn read_utility(&mut self, text: &str) {
        let group = pattern!(
            r"^(?:(?:each|one|all|an?) )?(?:ally|allies|enemy|enemies) (?:with)?in the (?:burst|blast)\b"
        )
        .find(text);
        let named = group.and_then(|group| sections::targets(group.as_str()));
        let spoken = group.map_or(text.to_owned(), |group| format!("The target{}", &text[group.end()..]));
        let mut effects = self.voice.read(&spoken).effects;
        let own = |effect: &Effect| match effect {
            Effect::To(Pick::The(Party::User), own) => Some(own.to_vec()),
            _ => None,
        };
        if let Some(all) = effects.iter().map(own).collect::<Option<Vec<_>>>() {
            (self.power.range, effects) = (Range::Personal, all.concat());
        } else if self.power.range == Range::Personal {
            return self.keep(text);
        } else if self.power.whom == Whom::Creatures {
            let is_kind =
                !effects.iter().any(|effect| effect.is_harm() || matches!(effect, Effect::Force(..)));
            self.power.whom =
                named.map_or(if is_kind { Whom::Party } else { Whom::Creatures }, |named| named.0);
        }
        self.read_line("Effect", &spoken);
        self.power.effect = effects.into();
    }

    /// Only one that follows a hit, on the same target, can be played.
    fn read_secondary(&mut self, sections: &[Section]) {
        let Parts { range, targets, attack, lines: [hit, miss, effect], rest, .. } = Parts::of(sections);
        let is_secondary = sections.first().is_some_and(|first| tidy(&first.label) == "secondary attack");
        let asks = |note: &Label| pattern!("secondary attack").is_match(note);
        let elsewhere = pattern!(r"\b(if|adjacent|another|other|different|within|each)\b");
        let is_same = range.is_none_or(Range::names_targets)
            && targets.is_none_or(|targets| targets.1 == 1)
            && !rest.iter().any(|text| elsewhere.is_match(text))
            && !self.power.notes.iter().any(|note| asks(note) && elsewhere.is_match(note));
        let Some(attack) = attack.filter(|_| is_secondary && is_same && self.power.is_attack()) else {
            return self.keep(&sections.iter().map(Section::verbatim).collect::<Vec<_>>().join(" "));
        };
        let announces = pattern!(
            r"^(hit|effect): (the [a-z' -]+ )?makes? a secondary attack( (against|on) the (same )?target)?$"
        );
        self.power.notes.retain(|note| !announces.is_match(note));
        rest.iter().chain([&effect]).for_each(|text| self.keep(text));
        let hit = self.read_hit(&hit);
        let secondary = Secondary {
            on: Pick::The(Party::Target),
            attack,
            miss: self.read_miss(&miss, &hit),
            hit: hit.into(),
        };
        self.power.hit =
            self.power.hit.iter().cloned().chain([Effect::Secondary(Arc::new(secondary))]).collect();
    }
}

fn blank(entry: &Entry) -> Power {
    let words = entry.keywords.split([',', ';']).filter(|word| word.contains(char::is_alphabetic));
    let mut keywords: Vec<Id> = words.map(|word| id_of(word, "other")).collect();
    keywords.sort();
    keywords.dedup();
    let id = id_of(&entry.name, "power");
    Power {
        name: if entry.name.is_empty() { id.title() } else { entry.name.as_str().into() },
        id,
        action: Action::Standard,
        range: Range::Personal,
        usage: Usage::AtWill,
        uses: 1,
        basic: entry.basic,
        common: false,
        keywords,
        triggers: Vec::new(),
        targets: 1,
        whom: Whom::Creatures,
        size_limited: false,
        attack: None,
        hit: [].into(),
        miss: [].into(),
        effect: [].into(),
        crit: None,
        tell: None,
        defend: Default::default(),
        wound: None,
        notes: Vec::new(),
    }
}
