//! [`HouseRule`]: all that the rest of the game knows about a rule.

use super::option::AnyOption;
use crate::rules::prelude::*;

/// A house rule. Menus, `--rules`, files, schemas, saves and the lab all work from these.
#[derive(Clone, Copy, Debug)]
pub struct HouseRule {
    pub(crate) name: &'static str,
    pub(crate) plugin: fn(&mut App),
    pub(crate) summary: &'static str,
    pub(crate) options: &'static [&'static dyn AnyOption],
    pub(crate) source: Option<SourceText>,
    pub(crate) card_lines: fn(&Sheet) -> Vec<CardLine>,
    pub(crate) fires: fn(&Entry, &FactContext) -> bool,
    need: (fn(&Cast) -> bool, &'static str),
}

/// Which set of community rules a built-in rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceText {
    Strays,
    CombatModules,
    Miscasts,
}

/// When a fact happened, for [`HouseRule::fires_when`].
#[derive(Debug)]
#[non_exhaustive]
pub struct FactContext<'a> {
    /// Everyone in the fight.
    pub cast: &'a Cast,
    /// Whose turn had last begun.
    pub active: Option<CreatureId>,
}

impl HouseRule {
    /// `name` is what `--rules`, files and saves call it: small letters, digits and hyphens. `plugin` is added to
    /// each fight in which the rule is on.
    pub const fn new(name: &'static str, plugin: fn(&mut App)) -> Self {
        Self {
            name,
            plugin,
            summary: "",
            options: &[],
            source: None,
            card_lines: |_| Vec::new(),
            fires: |_, _| false,
            need: (|_| true, ""),
        }
    }

    /// The rule in one sentence, for the menu and `nearmiss list rules`.
    pub const fn summary(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    /// Its [options](super::RuleOption).
    pub const fn options(self, options: &'static [&'static dyn AnyOption]) -> Self {
        Self { options, ..self }
    }

    /// What a fight must have for the rule to matter. Where `is_met` fails, the menu says "Needs" and `what`.
    pub const fn needs(self, is_met: fn(&Cast) -> bool, what: &'static str) -> Self {
        Self { need: (is_met, what), ..self }
    }

    /// The fact that shows the rule at work. The lab and the result screen count these.
    pub const fn fires_on<F: Fact>(self) -> Self {
        self.fires_when(|entry, _| entry.get::<F>().is_some())
    }

    /// The same, where only some facts of a kind count.
    pub const fn fires_when(self, fires: fn(&Entry, &FactContext) -> bool) -> Self {
        Self { fires, ..self }
    }

    /// Lines that the rule adds to a creature's stat block, each a heading and its text.
    pub const fn card_lines(self, card_lines: fn(&Sheet) -> Vec<CardLine>) -> Self {
        Self { card_lines, ..self }
    }

    pub(super) const fn source(self, source: SourceText) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Its name as a heading.
    pub(crate) fn title(&self) -> String {
        capitalized(&self.name.replace('-', " "))
    }

    /// What this cast lacks for the rule ever to apply, if anything.
    pub(crate) fn unmet_need(&self, cast: &Cast) -> Option<&'static str> {
        (!self.need.0(cast)).then_some(self.need.1)
    }
}
