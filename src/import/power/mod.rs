//! From an entry's prose to a power.

mod limits;
mod lines;
mod multi_attack;
mod parts;
mod ranges;
mod sections;
mod sequels;
mod terms;

pub use ranges::with_each_range;
pub use sections::to_hit;

use self::parts::Parts;
use self::sections::Section;
use super::block::{Entry, Shape};
use super::prose::lead_ins::{self, Preamble};
use super::prose::{self, Creature, Event, LineContext, Mode, as_secondary};
use super::{Handling, id_of, no_effect, pattern};
use crate::content;
use crate::model::{
    Action, Bonus, Criterion, Effect, Feature, Id, Label, Party, Pick, Power, Range, Stat, Status, Test,
    Trait, Trigger, Usage, Whom, tidy,
};

/// Reads one power, and collects remarks on it.
#[derive(Clone)]
pub struct PowerReader<'a> {
    pub power: Power,
    assumed: Vec<String>,
    /// It would be wrong to offer the power at all.
    is_text_only: bool,
    no_effect: Vec<String>,
    recharge: Option<Recharge>,
    /// Effects that go at the end of its Effect line.
    last_effects: Vec<Effect>,
    /// How many more times it makes its attack, and on what condition.
    repeats: (u8, Test),
    has_made_secondary: bool,
    creature: &'a Creature,
}

/// What recharges a power, other than a roll.
#[derive(Clone)]
enum Recharge {
    OnAMiss,
    When(Event),
}

impl<'a> PowerReader<'a> {
    /// `None` for a power that can only be kept as text.
    pub fn read(entry: &Entry, creature: &'a Creature) -> Option<Self> {
        let mut reader = Self {
            power: blank(entry),
            assumed: entry.assumed.clone(),
            is_text_only: false,
            no_effect: Vec::new(),
            recharge: None,
            last_effects: Vec::new(),
            repeats: (entry.further_attacks, Test::default()),
            has_made_secondary: false,
            creature,
        };
        let (no_defense, mut body) = (pattern!(r"([+-]\d+ vs)\.? ?;"), entry.body.clone());
        if !to_hit().is_match(&body) && no_defense.is_match(&body) {
            reader.assume("it attacks AC, since no defense is given");
            body = no_defense.replace(&body, "$1 AC;").into();
        }
        let attacks = sections::split(&body);
        reader.read_parts(entry, Parts::of(&attacks[0]), &attacks[1..]);
        let restricts = |note: &Label| !note.starts_with("Trigger:") && prose::is_restriction(note);
        let is_restricted = !reader.power.basic && reader.power.notes.iter().any(restricts);
        (!reader.is_text_only && !is_restricted && content::check_power(&reader.power).is_ok())
            .then_some(reader)
    }

    fn read_parts(&mut self, entry: &Entry, mut parts: Parts, further: &[Vec<Section>]) {
        self.set_roll_and_range(entry, &parts);
        let opening = pattern!(r"^(when [^,.]+), (.*)")
            .captures(&parts.effect)
            .map(|found| (found[1].into(), found[2].into()));
        if let Some((trigger, effect)) =
            opening.filter(|_| parts.trigger.is_none() && pattern!("immediate").is_match(&entry.terms))
        {
            (parts.trigger, parts.effect) = (Some(trigger), effect);
        }
        self.read_terms(&(entry.terms.clone() + &parts.action), parts.trigger.as_deref());
        let is_heading = |text: &String| {
            tidy(text) == tidy(&entry.name) || pattern!("^(standard|move|minor), at-will$").is_match(text)
        };
        parts.lead.retain(|text| !is_heading(text));
        self.take_preambles(&mut parts);
        parts.effect = self.without_uses(&parts.effect);
        for text in &parts.rest {
            let text = self.without_uses(text);
            self.read_aside(&text);
        }
        self.read_roll_terms(&parts);
        let mut targets = self.read_limits(&parts);
        self.read_before(&parts.before);
        let change = self.creature.shape_change.as_ref();
        if let Some(change) = change.filter(|change| change.name == entry.name) {
            self.no_effect.extend(change.is_a_disguise.then(|| no_effect::DISGUISE.into()));
            self.power.effect = [change.effect()].into();
            return;
        }
        let secondary = further.first().and_then(|sections| self.read_secondary(sections));
        let context = LineContext {
            may_name_targets: !self.power.is_attack() && targets.is_none(),
            secondary: secondary.as_ref().map(|secondary| secondary.0.clone()),
            ..self.context()
        };
        let further: Vec<String> = (further.iter())
            .map(|sections| sections.iter().map(Section::verbatim).collect::<Vec<_>>().join(" "))
            .collect();
        if self.power.is_attack() {
            if further.is_empty() && pattern!("following attack").is_match(&parts.effect) {
                self.keep_only_as_text(&format!("Effect: {}", parts.effect));
            }
            self.read_attack(&parts, &entry.damage, &further.join(" "), &context);
        } else {
            // With no roll that is understood, there is no telling when a Hit line is due.
            self.is_text_only |= !(parts.hit.is_empty() && parts.miss.is_empty());
            targets = self.read_utility(&parts.effect, &context).or(targets);
        }
        self.add_sequels(&parts.sequels);
        let made = secondary.filter(|_| self.has_made_secondary);
        further[usize::from(made.is_some())..].iter().for_each(|text| self.keep(text));
        if let Some((_, reader)) = made {
            reader.power.notes.iter().for_each(|note| self.keep(note));
            reader.assumed.iter().for_each(|text| self.assume(text));
        }
        targets.into_iter().for_each(|targets| self.aim_at(targets));
        self.check_triggering_enemy(&[&*parts.hit, &parts.miss, &parts.effect].concat());
        if self.power.is_attack() && self.power.range.names_targets() && self.power.triggers.len() > 1 {
            let of_allies = self.power.triggers.extract_if(.., |it| *it == Trigger::AllyBloodied).count();
            (0..of_allies).for_each(|_| self.assume("it is never used on an ally"));
        }
        self.finish_effect_line(entry);
        self.is_text_only |= self.power.range == Range::Personal && !self.power.only.is_always();
    }

    fn context(&self) -> LineContext {
        LineContext {
            mode: if self.power.is_triggered() { Mode::Triggered } else { Mode::Power },
            range: Some(self.power.range),
            has_attack: self.power.is_attack(),
            own_id: Some(self.power.id.clone()),
            ..LineContext::default()
        }
    }

    /// Plays whatever says how its user comes to make its attack, wherever that stands.
    fn take_preambles(&mut self, parts: &mut Parts) {
        let Parts { before, effect, lead, rest, requirements, .. } = parts;
        let mut is_played = |text: &str| self.play_preamble(text).is_some();
        [lead, rest, requirements]
            .into_iter()
            .for_each(|texts| texts.retain(|text| !is_played(text.trim_start_matches(['.', ' ']))));
        [before, effect].into_iter().filter(|line| is_played(line)).for_each(String::clear);
    }

    fn play_preamble(&mut self, text: &str) -> Option<()> {
        let Preamble { lead_in, after, only, targets } =
            lead_ins::preamble(text, self.creature).filter(|_| self.power.is_attack())?;
        let moving = Power { lead_in: lead_in.or(self.power.lead_in), ..self.power.clone() };
        (lead_in.is_none() || (self.power.lead_in.is_none() && content::check_power(&moving).is_ok()))
            .then_some(())?;
        self.power = Power { targets: targets.unwrap_or(moving.targets), ..moving };
        self.limit_to(&only);
        self.last_effects.extend(after.map(|after| Effect::To(Pick::The(Party::User), [after].into())));
        Some(())
    }

    /// Text outside its lines, which may say what holds for this power.
    fn read_aside(&mut self, text: &str) {
        let mut reading =
            prose::read(text, self.creature, &LineContext { mode: Mode::Standing, ..self.context() });
        reading.has.retain(|status| !self.has_as_trait(status));
        let is_own = reading.effects.is_empty() && reading.event.is_none() && reading.zone.is_none();
        let is_of_this_attack = reading.has.iter().all(|status| {
            matches!(
                status.bare(),
                Status::CritsOn(_)
                    | Status::Feature(Feature::DoesNotProvoke)
                    | Status::Bonus(Bonus { stat: Stat::Attack, .. })
            )
        });
        if pattern!(r"^[. ]*this is a basic attack[. ]*$").is_match(text) {
            self.power.basic = true;
        } else if reading.rest.is_empty() && is_own && is_of_this_attack {
            self.take_remarks(&reading);
        } else {
            self.keep(text);
        }
    }

    /// Whether a trait gives this bonus already, of whatever type.
    fn has_as_trait(&self, bonus: &Status) -> bool {
        let untyped = |status: &Status| match (status, status.bare()) {
            (Status::While(test, _), Status::Bonus(bonus)) => Some((test.clone(), bonus.by, bonus.stat)),
            _ => None,
        };
        untyped(bonus).is_some() && self.creature.has.iter().any(|own| untyped(own) == untyped(bonus))
    }

    /// "(+11 while bloodied)", which may only repeat a trait.
    fn read_roll_terms(&mut self, parts: &Parts) {
        let Some((attack, text)) = parts.attack.zip(parts.roll_terms.as_ref()) else { return };
        let (text, more) =
            text.split_at(pattern!(r"\. while ").find(text).map_or(text.len(), |next| next.start()));
        self.read_aside(more);
        match prose::better_roll(text, attack.bonus, self.creature) {
            Some(bonus) if self.has_as_trait(&bonus) => {}
            Some(bonus) => self.power.has.push(bonus),
            None => self.keep(&format!("{attack} {text}")),
        }
    }

    fn set_roll_and_range(&mut self, entry: &Entry, parts: &Parts) {
        self.power.attack = parts.attack.map(|stated| entry.attack.unwrap_or(stated));
        if let Some((field, text)) = entry.attack.zip(parts.attack).filter(|both| both.0 != both.1) {
            self.assume(&format!("{field}, as its field says, where its text says {text}"));
        }
        let mut range = entry.range.or(parts.range);
        if let Some((field, text)) = entry.range.zip(parts.range).filter(|both| both.0 != both.1) {
            let chosen = ranges::choose_range(field, text);
            if !matches!((field, chosen), (Range::Ranged { .. }, Range::Ranged { .. }) if chosen == text) {
                self.assume(&format!("{chosen}: its field says {field}, and its text says {text}"));
            }
            range = Some(chosen);
        }
        self.power.range = match range {
            None | Some(Range::Personal) if self.power.is_attack() => self.guess_range(entry.shape),
            None if entry.shape == Some(Shape::Melee) => Range::Melee(1),
            None if parts.targets.iter().any(|it| pattern!("grabbed").is_match(it)) => {
                self.guess_range(entry.shape)
            }
            _ => range.unwrap_or(Range::Personal),
        };
    }

    /// The game plays an Effect line only after the attack. One that speaks of the attack decides when it is made.
    fn read_before(&mut self, text: &str) {
        let note = format!("Before the attack: {text}");
        let plain = pattern!("(before|after) (making )?(the|this) attack").replace_all(text, "");
        let repeated =
            pattern!(r"^[a-z' -]+ makes the following attack (twice|three times|four times)[. ]*$")
                .captures(text);
        let may_follow =
            pattern!("(^|before or )after ").is_match(text) || pattern!(" after the attack").is_match(text);
        let moved = Some(prose::read(text, self.creature, &self.context()))
            .filter(|it| may_follow && it.rest.is_empty());
        if let Some(times) = repeated.filter(|_| self.power.range.names_targets()) {
            self.repeats.0 = ["twice", "three times", "four times"]
                .iter()
                .position(|it| it.eq_ignore_ascii_case(&times[1]))
                .map_or(0, |at| at as u8 + 1);
            self.assume("all its attacks go to one target");
        } else if let Some(moved) = moved {
            self.take_remarks(&moved);
            self.last_effects.extend(moved.effects);
        } else if pattern!(r"\battack").is_match(&plain) {
            self.keep_only_as_text(&note);
        } else if !text.is_empty() {
            self.keep(&note);
        }
    }

    fn finish_effect_line(&mut self, entry: &Entry) {
        let further: Vec<_> =
            as_secondary(&self.power).into_iter().cycle().take(self.repeats.0.into()).collect();
        let mut line = [
            &self.power.effect[..],
            &prose::only_if(&self.repeats.1, &further, &[]),
            &entry.effects,
            &self.last_effects,
        ]
        .concat();
        if let Some(Recharge::OnAMiss) = self.recharge {
            let again = Effect::To(Pick::The(Party::User), [Effect::Recharge(self.power.id.clone())].into());
            match Test::from(Criterion::Hits(1)).negated().filter(|_| self.power.is_attack()) {
                Some(missed) => line.extend(prose::only_if(&missed, &[again], &[])),
                None => self.keep("Recharge if it misses"),
            }
        }
        self.power.effect = line.into();
    }

    /// The trait that recharges it, if an event does.
    pub fn recharging_trait(&self) -> Option<Trait> {
        let Some(Recharge::When(Event { triggers, test, is_first_only })) = self.recharge.clone() else {
            return None;
        };
        let effects =
            [Effect::To(Pick::The(Party::User), [Effect::Recharge(self.power.id.clone())].into())].into();
        Some(Trait {
            when: triggers,
            test,
            once: is_first_only,
            effects,
            ..Trait::named(self.power.id.clone())
        })
    }

    fn keep(&mut self, text: &str) {
        let note = Label::from(text.trim_matches([' ', ';', ',']));
        if note.chars().any(char::is_alphanumeric) && !self.power.notes.contains(&note) {
            self.power.notes.push(note);
        }
    }

    fn assume(&mut self, text: &str) {
        if !self.assumed.iter().any(|known| known == text) {
            self.assumed.push(text.into());
        }
    }

    pub fn remarks(&self) -> impl Iterator<Item = (Handling, &str)> {
        let kept = self.power.notes.iter().map(|note| (Handling::Kept, &**note));
        let no_effect = self.no_effect.iter().map(|text| (Handling::NoEffect, text.as_str()));
        kept.chain(no_effect).chain(self.assumed.iter().map(|text| (Handling::Assumed, text.as_str())))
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
        requires: Test::default(),
        only: Test::default(),
        has: Vec::new(),
        granted: false,
        lead_in: None,
        attack: None,
        hit: [].into(),
        miss: [].into(),
        effect: [].into(),
        crit: entry.crit.clone(),
        tell: None,
        defend: Default::default(),
        wound: None,
        notes: Vec::new(),
    }
}
