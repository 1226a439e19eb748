//! What follows a line later on: failed saves, aftereffects and sustaining.

use std::sync::Arc;

use super::PowerReader;
use super::sections::Section;
use crate::import::prose::{self, LineContext};
use crate::import::{pattern, word_in};
use crate::model::{Action, Duration, Edge, Effect, Party, Stages, Status, tidy};

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Hit,
    Miss,
    Effect,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum When {
    /// The first failed save is 0.
    FailedSave(usize),
    EachFailedSave,
    After,
    Sustained(Action),
}

pub struct Sequel {
    when: When,
    /// The line that it follows.
    line: Line,
    text: String,
    pub verbatim: String,
}

impl Sequel {
    pub fn of(section: &Section, line: Line) -> Option<Self> {
        let label = tidy(&section.label);
        let when = match label.split(' ').collect::<Vec<_>>()[..] {
            ["aftereffect"] => When::After,
            ["each", "failed", ..] => When::EachFailedSave,
            ["failed", ..] => When::FailedSave(0),
            [nth, "failed", ..] => {
                When::FailedSave(["first", "second", "third"].iter().position(|it| *it == nth)?)
            }
            ["sustain", action] => {
                When::Sustained(word_in(action).filter(|&action| action <= Action::Standard)?)
            }
            _ => return None,
        };
        Some(Self { when, line, text: section.text.clone(), verbatim: section.verbatim() })
    }
}

fn is_lasting(effect: &Effect) -> bool {
    matches!(effect, Effect::Status(_, duration) if !matches!(duration, Duration::Fight | Duration::Escape(_)))
}

/// A line with its statuses in stages. `None` unless they all end together.
fn staged(line: &[Effect], stages: Stages) -> Option<Vec<Effect>> {
    let lasting: Vec<Effect> = line.iter().filter(|effect| is_lasting(effect)).cloned().collect();
    let duration =
        |effect: &Effect| if let Effect::Status(_, duration) = *effect { Some(duration) } else { None };
    let first = duration(lasting.first()?)?;
    let is_one = lasting.len() == 1
        || (first != Duration::SaveEnds && lasting.iter().all(|it| duration(it) == Some(first)));
    (is_one && (first.is_ended_by_a_save() || (stages.fails.is_empty() && stages.worsens.is_empty())))
        .then_some(())?;
    let mut line = line.to_vec();
    let at = line.iter().position(is_lasting)?;
    line.retain(|effect| !is_lasting(effect));
    line.insert(at, Effect::Staged(Arc::new(Stages { effects: lasting.into(), ..stages })));
    Some(line)
}

impl PowerReader<'_> {
    pub(super) fn add_sequels(&mut self, sequels: &[Sequel]) {
        let (sustains, stages): (Vec<&Sequel>, Vec<&Sequel>) =
            sequels.iter().partition(|it| matches!(it.when, When::Sustained(_)));
        let by_line = stages.chunk_by(|a, b| a.line == b.line).map(|run| (self.add_stages(run), run));
        let unplayed: Vec<&Sequel> =
            by_line.filter(|done| done.0.is_none()).flat_map(|done| done.1.to_vec()).collect();
        unplayed.iter().for_each(|sequel| self.keep(&sequel.verbatim));
        for sequel in sustains {
            self.sustain(sequel).unwrap_or_else(|| self.keep(&sequel.verbatim));
        }
    }

    /// All of one line's stages are played, or none.
    fn add_stages(&mut self, sequels: &[&Sequel]) -> Option<()> {
        let is_partial = self.power.notes.iter().any(|note| pattern!("^(hit|miss|effect): ").is_match(note));
        (!is_partial && sequels.is_sorted_by(|a, b| a.when < b.when)).then_some(())?;
        let context = LineContext { has_attack: true, ..self.context() };
        let creature = self.creature;
        let power = &mut self.power;
        let line = match sequels[0].line {
            Line::Hit => &mut power.hit,
            Line::Miss => &mut power.miss,
            Line::Effect => &mut power.effect,
        };
        let (mut steps, mut stages) = (vec![line.to_vec()], Stages::default());
        for Sequel { when, text, .. } in sequels {
            let reading = prose::read(text, creature, &context);
            (reading.rest.is_empty() && reading.assumed.is_empty() && !reading.effects.is_empty())
                .then_some(())?;
            match *when {
                When::FailedSave(nth) if nth + 1 == steps.len() => {
                    steps.push(next_stage(&steps[nth], reading.effects, text)?)
                }
                When::EachFailedSave if steps.len() == 1 => stages.fails = reading.effects.into(),
                When::After if steps.len() == 1 => stages.after = reading.effects.into(),
                _ => return None,
            }
        }
        let last = steps.pop()?;
        let worsen = |later: Vec<Effect>, step: &Vec<Effect>| {
            staged(step, Stages { worsens: later.into(), ..Stages::default() })
        };
        *line =
            if steps.is_empty() { staged(&last, stages) } else { steps.iter().rev().try_fold(last, worsen) }?
                .into();
        Some(())
    }

    /// "Sustain Minor: The zone persists."
    fn sustain(&mut self, sequel: &Sequel) -> Option<()> {
        let When::Sustained(action) = sequel.when else { return None };
        if pattern!(r"^[a-z' -]+ sustains the grab\.?$").is_match(&sequel.text) {
            self.assume("its grab lasts with no action to sustain it");
            return Some(());
        }
        pattern!(r"^the zone persists( until the end of [a-z' -]+ next turn)?\.?$")
            .is_match(&sequel.text)
            .then_some(())?;
        let is_brief = |effect: &&mut Effect| matches!(effect, Effect::Zone(it) if it.lasts == Duration::Until(Edge::TurnEnd, Party::User));
        if let Effect::Zone(zone) = Arc::make_mut(&mut self.power.effect).iter_mut().find(is_brief)? {
            Arc::make_mut(zone).lasts = Duration::Sustained(action);
        }
        Some(())
    }
}

/// What a failed save leaves. With "also" the earlier statuses stay, and with "instead of" all but the one named.
fn next_stage(earlier: &[Effect], mut next: Vec<Effect>, text: &str) -> Option<Vec<Effect>> {
    let replaced = pattern!(r"instead of (?:being )?([a-z]+)").captures(text).map(|found| tidy(&found[1]));
    let stays = |status: &Status| match &replaced {
        Some(replaced) => status.to_string() != *replaced,
        None => pattern!(r"\balso\b").is_match(text),
    };
    let is_new =
        |status: &Status| !next.iter().any(|it| matches!(it, Effect::Status(own, _) if own == status));
    let is_kept = |it: &&Effect| matches!(it, Effect::Status(status, _) if is_lasting(it) && stays(status) && is_new(status));
    let kept: Vec<Effect> = earlier.iter().filter(is_kept).cloned().collect();
    if !kept.is_empty() {
        next.splice(..0, kept);
        for effect in next.iter_mut().filter(|effect| is_lasting(effect)) {
            let Effect::Status(_, duration) = effect else { continue };
            *duration = duration.is_ended_by_a_save().then_some(Duration::SaveEndsBoth)?;
        }
    }
    Some(next)
}
