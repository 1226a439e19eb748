//! Demos, run through the real rules, with their captions filled in from what happened.

mod captions;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use captions::Pause;

use crate::content::{DemoFile, FileError, Scenario, SideFile, Source};
use crate::engine::Entry;
use crate::fight::Fight;
use crate::model::{Command, Label, Order};
use crate::rulebook::Switch;
use crate::variants::FactContext;
use crate::variants::miscasts::Exploded;
use crate::variants::movement::PhaseEnded;

/// A house rule at work, beside the same moment without it.
#[derive(Clone)]
pub struct Demo {
    pub(crate) rule: Option<Switch>,
    /// The side with the rule is last.
    pub(crate) sides: Vec<Side>,
}

#[derive(Clone)]
pub struct Side {
    pub label: Label,
    pub scenario: Arc<Scenario>,
    pub journal: Vec<Entry>,
    /// The first is the start, and the last is the end.
    pub pauses: Vec<Pause>,
    /// Each order of the script, with the length of the journal before it.
    pub steps: Vec<(usize, Command)>,
    pub unused_dice: usize,
}

impl Demo {
    /// Loads a demo file or, if there is no such file, the demo with that name: a built-in one, or else one in
    /// the user's folder.
    pub fn load(path_or_name: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::read(&Source::of_demo(path_or_name.as_ref())?)
    }

    /// The built-in demos with their ids: each rule's main demo, then its other ones, and last those about several
    /// rules.
    pub(crate) fn all() -> Vec<(&'static str, Self)> {
        let mut all = Source::read_built_in("demos", Self::read);
        all.sort_by_key(|(id, demo)| {
            (demo.rule.is_none(), demo.rule, id.parse::<Switch>().is_err(), demo.shown().scenario.chapter)
        });
        all
    }

    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        let DemoFile { rule, sides } = DemoFile::read(source)?;
        let sides = sides.into_iter().map(|side| Side::play(side, source)).collect::<Result<_, _>>()?;
        Ok(Self { rule, sides })
    }

    pub(crate) fn shown(&self) -> &Side {
        &self.sides[self.sides.len() - 1]
    }

    pub(crate) fn source(&self) -> &Source {
        &self.shown().scenario.source
    }

    /// A built-in rule's main demo.
    pub(crate) fn of_rule(rule: Switch) -> Option<Self> {
        Self::read(&Source::built_in("demos", rule.name)?).ok()
    }

    /// Only the side with the rule, which runs to the moment that shows most of it.
    pub(crate) fn cut_at_key_moment(&self) -> Self {
        let mut side = self.shown().clone();
        let context = FactContext { cast: &side.scenario.cast, active: None };
        let fires = |entry: &Entry| Switch::fired_by(entry, &context).any(|rule| Some(rule) == self.rule);
        // A miscast and a movement phase have nothing to show on the board until they are over.
        let shows_more =
            |entry: &Entry| entry.get::<Exploded>().is_some() || entry.get::<PhaseEnded>().is_some();
        let key = side.journal.iter().position(shows_more).or_else(|| side.journal.iter().position(fires));
        let places = [side.pauses[0].place, key.map_or(side.journal.len(), |place| place + 1)];
        side.pauses = places.map(|place| Pause { place, text: String::new() }).into();
        Self { rule: self.rule, sides: vec![side] }
    }

    /// Its title.
    pub fn name(&self) -> &str {
        self.shown().scenario.name()
    }
}

impl fmt::Debug for Demo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Demo").field("name", &self.name()).finish_non_exhaustive()
    }
}

impl Side {
    fn play(SideFile { label, scenario, captions }: SideFile, source: &Source) -> Result<Self, FileError> {
        let (mut fight, mut steps) = (Fight::new(&scenario, 0), Vec::new());
        for step in scenario.script.iter().flat_map(|script| &script.steps) {
            steps.push((fight.journal().len(), step.get_ref().clone()));
            fight.obey(step.get_ref()).map_err(|illegal| source.error(step.span(), illegal))?;
        }
        let pauses = captions::pauses(&captions, fight.journal(), fight.cast(), source)?;
        let (journal, unused_dice) = (fight.journal().to_vec(), fight.unused_dice());
        Ok(Self { label, scenario: fight.scenario().clone(), journal, pauses, steps, unused_dice })
    }

    /// The fight just before the move or attack that is being played at a place, and the orders from there on.
    pub fn stop_before(&self, place: usize) -> (Fight, Vec<Command>) {
        let is_move_or_attack =
            |order: &Order| matches!(order, Order::Power { .. } | Order::Charge { .. } | Order::Move(..));
        let begun =
            self.steps.iter().rposition(|(before, step)| *before < place && is_move_or_attack(&step.order));
        let (done, left) = self.steps.split_at(begun.unwrap_or(0));
        let mut fight = Fight::new(&self.scenario, 0);
        done.iter().for_each(|(_, step)| fight.obey(step).expect("this script has been played before"));
        fight.reseed(rand::random());
        (fight, left.iter().map(|(_, step)| step.clone()).collect())
    }
}
