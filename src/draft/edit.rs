//! The edits that can be made to a draft, as changes to its TOML.

use toml_edit::{InlineTable, Table, TableLike, Value};

use super::document::{self, to_value};
use super::ids::free_id;
use super::map::write_map;
use super::{StatBlock, rule_keys};
use crate::content::{Scenario, Scenery};
use crate::grid::{Square, Terrain};
use crate::model::{Cast, Condition, CreatureId, Goal, Id, Task};
use crate::rulebook::Rulebook;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    SetText(TextKey, String),
    SetScenery(Scenery),
    Rules(Rulebook),
    /// Walls are not painted on occupied squares.
    Paint(Vec<Square>, Terrain),
    /// Squares are added or removed at the right and the bottom.
    Resize {
        width: i16,
        height: i16,
    },
    /// Adds a creature from the bestiary.
    Place(Id, Square),
    Duplicate(CreatureId, Square),
    Move(CreatureId, Square),
    Remove(CreatureId),
    SetTeam(CreatureId, Id),
    Level(CreatureId, i32),
    /// Sets the level, and also scales the numbers that the scenario itself gives the creature.
    Rescale(CreatureId, i32),
    Hide(CreatureId, bool),
    /// The round in which it joins the fight, unless it is there from the start.
    SetArrival(CreatureId, Option<u32>),
    SetStats(Box<StatBlock>),
    /// Replaces the goal at this index, appends one, or with `None` removes it.
    Goal(usize, Option<Goal>),
}

/// The keys of a scenario that are typed as one line.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum TextKey {
    Name,
    Briefing,
    Hazard,
    Picture,
}

impl Edit {
    /// `scenario` is what the text says before the edit.
    pub(super) fn apply_to(&self, root: &mut Table, scenario: &Scenario) {
        let (cast, map) = (&scenario.cast, &scenario.map);
        let is_taken = |id: &Id| cast.find(id).is_ok();
        let mut set = |creature: &CreatureId, key, value: Option<Value>| {
            document::get(root, "creature", creature.index())
                .into_iter()
                .for_each(|row| document::set(row, key, value.clone()))
        };
        match self {
            Self::Move(creature, to) => set(creature, "at", Some(to_value(to))),
            Self::SetTeam(creature, team) => set(creature, "team", Some(to_value(team))),
            Self::Level(creature, level) => set(creature, "level", Some(to_value(level))),
            Self::Rescale(creature, level) => {
                let row = document::get(root, "creature", creature.index());
                row.into_iter().for_each(|row| super::rescale::rescale(row, &cast[*creature], *level));
            }
            Self::SetArrival(creature, round) => set(creature, "arrives", round.as_ref().map(to_value)),
            Self::Hide(creature, is_hidden) => {
                let mut conditions = scenario.starts[creature.index()].conditions.clone();
                conditions.retain(|&condition| condition != Condition::Hidden);
                conditions.extend(is_hidden.then_some(Condition::Hidden));
                set(creature, "conditions", Some(to_value(&conditions)));
            }
            Self::SetText(key, words) => {
                document::set(root, key.into(), (!words.is_empty()).then(|| words.as_str().into()))
            }
            Self::SetScenery(scenery) => document::set(root, "scenery", Some(to_value(scenery))),
            Self::Rules(rules) => rule_keys::write_switches(root, rules, &scenario.rules),
            Self::Paint(squares, terrain) => {
                let is_occupied =
                    |square| cast.ids().any(|creature| scenario.space_of(creature).contains(square));
                let is_painted =
                    |square| squares.contains(&square) && !(*terrain == Terrain::Wall && is_occupied(square));
                write_map(root, map.width(), map.height(), |square| {
                    if is_painted(square) { *terrain } else { map.terrain(square) }
                });
            }
            Self::Resize { width, height } => write_map(root, *width, *height, |square| {
                if map.contains(square) { map.terrain(square) } else { Terrain::Floor }
            }),
            Self::Place(kind, at) => {
                let id = to_value(&free_id(kind, is_taken));
                let keys = [("id", id), ("is", to_value(kind)), ("at", to_value(at))];
                document::push(root, "creature", InlineTable::from_iter(keys));
            }
            Self::Duplicate(creature, at) => {
                duplicate(root, *creature, &free_id(&cast[*creature].id, is_taken), *at)
            }
            Self::Remove(creature) => {
                for (place, goal) in cast.goals.iter().enumerate().rev() {
                    if goal.without(*creature, cast).as_ref() != Some(goal) {
                        write_goal(root, cast, place, goal.without(*creature, cast).as_ref());
                    }
                }
                document::remove(root, "creature", creature.index());
            }
            Self::SetStats(block) => block.write(root),
            Self::Goal(place, goal) => write_goal(root, cast, *place, goal.as_ref()),
        }
    }
}

fn duplicate(root: &mut Table, creature: CreatureId, id: &str, at: Square) {
    let Some(row) = document::get(root, "creature", creature.index()) else { return };
    let plain = |(key, item): (&str, &toml_edit::Item)| {
        let value: toml::Value = item.clone().into_value().ok()?.to_string().trim().parse().ok()?;
        Some((key.to_owned(), to_value(&value)))
    };
    let mut copy: InlineTable = row.iter().filter_map(plain).collect();
    document::set(&mut copy, "id", Some(id.into()));
    document::set(&mut copy, "at", Some(to_value(&at)));
    let powers = copy.remove("power");
    document::push(root, "creature", copy);
    let last = document::all(root, "creature").len() - 1;
    let (Some(added), Some(Value::Array(powers))) = (document::get(root, "creature", last), powers) else {
        return;
    };
    for power in powers.iter().filter_map(Value::as_inline_table) {
        document::push(added, "power", power.clone());
    }
}

fn write_goal(root: &mut Table, cast: &Cast, place: usize, goal: Option<&Goal>) {
    let Some(Goal { team, task }) = goal else { return document::remove(root, "goal", place) };
    let ids = |all: &[CreatureId]| to_value(&all.iter().map(|&one| &cast[one].id).collect::<Vec<_>>());
    let (key, value) = match task {
        Task::HoldOut(round) => ("hold_out", to_value(round)),
        Task::Escape(exit) => ("escape", format!("{}:{}", exit.from, exit.to).into()),
        Task::Slay(targets) => ("slay", ids(targets)),
        Task::Protect(protected) => ("protect", ids(protected)),
    };
    if place == cast.goals.len() {
        document::push(root, "goal", InlineTable::new());
    }
    let Some(row): Option<&mut dyn TableLike> = document::get(root, "goal", place) else { return };
    let old = cast.goals.get(place);
    if *team != old.map_or(cast.home_team(), |old| old.team) {
        document::set(row, "team", (*team != cast.home_team()).then(|| to_value(&cast[*team])));
    }
    if old.is_none_or(|old| old.task != *task) {
        for other in ["hold_out", "escape", "slay", "protect"] {
            document::set(row, other, (other == key).then(|| value.clone()));
        }
    }
}

impl Goal {
    /// The goal without this creature, or `None` if nothing is left of it.
    fn without(&self, gone: CreatureId, cast: &Cast) -> Option<Self> {
        let mut left = self.clone();
        if let Task::Slay(named) | Task::Protect(named) = &mut left.task {
            named.retain(|&other| other != gone);
            named.first()?;
        }
        cast.ids().any(|other| other != gone && cast[other].team == self.team).then_some(left)
    }
}
