//! The power that changes a creature's form.

use super::first_sentence;
use crate::import::pattern;
use crate::model::{Criterion, Duration, Effect, Id, Party, Power, Status, tidy};

/// A power that does nothing but change its user's form.
#[derive(Clone, Debug)]
pub struct ShapeChange {
    pub name: String,
    pub forms: Vec<Id>,
    /// The names of attacks, each with a form in which it cannot be used.
    barred: Vec<(String, Id)>,
    pub is_a_disguise: bool,
}

impl ShapeChange {
    /// `None` if it has more to it, such as another size.
    pub fn read(name: &str, text: &str) -> Option<Self> {
        let opening = pattern!(
            r"^(?:effect: )?[a-z' -]+ (?:can alter|alters) (?:its|his|her) physical form to appear as (?<forms>[a-z, ]+?)",
            r"(?: until [a-z]+ uses [a-z ]+ again or until [a-z]+ (?:dies|drops to 0 hit points)(?: \([a-z ]+\))?)?$"
        );
        let (first, mut left) = first_sentence(text.trim())?;
        let listed = opening.captures(first)?.name("forms")?.as_str();
        (!pattern!(r"\b(tiny|large|huge)\b").is_match(listed)).then_some(())?;
        let forms =
            pattern!(",? or |, ").split(listed).map(|form| tidy(form).rsplit(' ').next()?.parse().ok());
        let mut change = Self {
            name: name.into(),
            forms: forms.collect::<Option<_>>()?,
            barred: Vec::new(),
            is_a_disguise: false,
        };
        while let Some((sentence, after)) = first_sentence(left) {
            change.add(sentence)?;
            left = after;
        }
        (2..=4).contains(&change.forms.len()).then_some(change)
    }

    fn add(&mut self, sentence: &str) -> Option<()> {
        let bar = pattern!(
            r"(?:cannot (?:use|make)|loses) (?:its |his |her )?([a-z, ]+?) attacks? in ([a-z]+) form"
        );
        let is_reminder = pattern!(
            r"^[a-z' -]+ retains (its|his|her) statistics in [a-z]+ new form$|^[a-z]+ clothing, armor, and other"
        );
        if pattern!(r"^to assume a specific|\binsight check\b").is_match(sentence) {
            self.is_a_disguise = true;
        } else if !is_reminder.is_match(sentence) {
            pattern!("^(it|he|she) +(and +)?$").is_match(&bar.replace_all(sentence, "")).then_some(())?;
            for found in bar.captures_iter(sentence) {
                let form = self.forms.iter().find(|form| form.is(&found[2]))?;
                self.barred
                    .extend(pattern!(",? or |, ").split(&found[1]).map(|name| (tidy(name), form.clone())));
            }
        }
        Some(())
    }

    /// Whether the form makes a difference, given the forms that the creature's powers require.
    pub fn matters(&self, required: &[String]) -> bool {
        let is_known = |form: &String| self.forms.iter().any(|own| own.is(form));
        required.iter().all(is_known) && required.len() + self.barred.len() > 0
    }

    pub fn effect(&self) -> Effect {
        let each =
            self.forms.iter().map(|form| Effect::Status(Status::InForm(form.clone()), Duration::Fight));
        each.rev()
            .reduce(|others, one| Effect::Either([one].into(), [others].into()))
            .expect("it has two forms or more")
    }

    /// Keeps a power from the forms in which this one's text says that it cannot be used.
    pub fn limit(&self, power: &mut Power) {
        for (_, form) in self.barred.iter().filter(|barred| barred.0 == tidy(&power.name)) {
            power.requires = power
                .requires
                .and(&Criterion::InForm(form.clone()).of(Party::User).negated().unwrap_or_default());
        }
    }
}
