//! A demo: a scripted scenario with captions, and a second side to show beside it.

use serde::Deserialize;

use super::format::{BesideEntry, Caption, Change, DemoEntry};
use super::scenario_file::{Scenario, check_last_start};
use super::{FileError, Source};
use crate::model::Label;
use crate::rulebook::Switch;

pub struct DemoFile {
    /// The rule that it shows, unless it is about several.
    pub rule: Option<Switch>,
    /// The side to compare with, if there is one, and then the scenario itself.
    pub sides: Vec<SideFile>,
}

pub struct SideFile {
    pub label: Label,
    pub scenario: Scenario,
    pub captions: Vec<Caption>,
}

#[derive(Deserialize)]
struct DemoKey {
    demo: Option<DemoEntry>,
}

impl DemoFile {
    pub fn read(source: &Source) -> Result<Self, FileError> {
        let scenario = Scenario::read(source)?;
        if scenario.script.as_ref().is_none_or(|script| script.steps.is_empty()) {
            return Err(source.file_error("a demo needs something to show; add a `[script]` with `steps`"));
        }
        let DemoEntry { rule, label, captions, beside } = source.parse::<DemoKey>()?.demo.unwrap_or_default();
        let beside = beside.map(|beside| beside.build(&scenario, rule, source)).transpose()?;
        let default_label = if beside.is_some() { "With the rule" } else { "" };
        let shown = SideFile { label: label.unwrap_or(default_label.into()), scenario, captions };
        Ok(Self { rule, sides: beside.into_iter().chain([shown]).collect() })
    }

    pub fn is_demo(source: &Source) -> bool {
        source.table().is_ok_and(|table| table.get_ref().contains_key("demo"))
    }
}

impl BesideEntry {
    fn build(self, shown: &Scenario, rule: Option<Switch>, source: &Source) -> Result<SideFile, FileError> {
        let mut scenario = shown.clone();
        let Scenario { rules, cast, starts, map, .. } = &mut scenario;
        let differs_otherwise = self.options.is_some() || !self.change.is_empty();
        match self.rules {
            Some(switches) => rules.switches = switches,
            None if differs_otherwise => {}
            None => rules.switches.retain(|&switch| rule.is_some_and(|rule| rule != switch)),
        }
        rules.options = self.options.unwrap_or(rules.options.clone());
        for change in &self.change {
            let Change { id, at, conditions, wounds } = change.get_ref();
            let creature = cast.find(id).map_err(|error| source.error(change.span(), error))?;
            let start = &mut starts[creature.index()];
            start.at = at.unwrap_or(start.at);
            start.conditions = conditions.as_ref().unwrap_or(&start.conditions).clone();
            start.wounds = wounds.as_ref().map_or(start.wounds, |wounds| wounds.0);
            if wounds.is_some() && start.wounds >= cast[creature].max_hp {
                return Err(source.error(change.span(), "`wounds` must be less than `hp`"));
            }
        }
        for (change, placed) in self.change.last().into_iter().cycle().zip(1..=starts.len()) {
            check_last_start(map, cast, &starts[..placed])
                .map_err(|error| source.error(change.span(), error))?;
        }
        scenario.script = Some(self.script.build(source, cast, starts)?);
        let label = self.label.unwrap_or("Without the rule".into());
        Ok(SideFile { label, scenario, captions: self.captions })
    }
}
