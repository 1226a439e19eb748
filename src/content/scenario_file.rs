//! A scenario: a map, creatures, rules and an optional script.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::bestiary::{Bestiary, EntryFile, read_creatures};
use super::file_kind::FileKind;
use super::format::{ScenarioFile, Scenery, ScriptEntry, Tip, or};
use super::rules_file::{self, RuleKeys};
use super::search_path::SearchPath;
use super::{FileError, Source, goals};
use crate::dice::DiceExpr;
use crate::grid::{Map, MapError, Space, column_name};
use crate::model::{BadText, Cast, Command, Condition, CreatureId, Damage, Id, Label, Presence, Start, Team};
use crate::rulebook::Rulebook;

const DEFAULT_HAZARD: i32 = 5;

/// Everything that a fight starts from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scenario {
    pub(crate) name: Label,
    pub(crate) briefing: Label,
    /// Its position in the list of scenarios.
    pub(crate) chapter: i32,
    pub(crate) scenery: Scenery,
    /// The id of a picture that is drawn as the ground.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) picture: Option<Id>,
    /// How many teams are meant to be played by people.
    pub(crate) players: usize,
    /// Whether the last of those people is the game master.
    #[serde(default)]
    pub(crate) has_game_master: bool,
    pub(crate) tips: Vec<Tip>,
    pub(crate) map: Map,
    pub(crate) hazard: Damage,
    pub(crate) rules: Rulebook,
    pub(crate) cast: Cast,
    pub(crate) starts: Vec<Start>,
    #[serde(skip)]
    pub(crate) script: Option<Script>,
    #[serde(skip)]
    pub(crate) search_path: SearchPath,
    /// The text that it was read from, unless it came out of a save.
    #[serde(skip)]
    pub(crate) source: Source,
}

/// Dice and orders that are fixed in advance.
#[derive(Clone, Debug)]
pub struct Script {
    pub dice: BTreeMap<u16, Vec<u16>>,
    pub steps: Vec<Spanned<Command>>,
    pub source: Source,
}

/// Every built-in scenario with its id, in chapter order.
pub fn scenarios() -> &'static [(&'static str, Scenario)] {
    static ALL: LazyLock<Vec<(&str, Scenario)>> = LazyLock::new(|| {
        let mut all = Source::read_built_in("scenarios", Scenario::read);
        all.sort_by_key(|(_, scenario)| scenario.chapter);
        all
    });
    &ALL
}

impl Scenario {
    pub(crate) const MOST_CREATURES: usize = 250;

    /// Loads a scenario file or, if there is no such file, the scenario with that id: a built-in one, or else
    /// one in the user's folder.
    pub fn load(path_or_id: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::read(&Source::of_scenario(path_or_id.as_ref())?)
    }

    /// Reads a scenario from its text. `name` is the file name in errors.
    pub fn from_toml(name: &str, text: &str) -> Result<Self, FileError> {
        Self::read(&Source::new(name, text))
    }

    /// The same scenario under other rules: a preset, a comma list of switches, or a rules file's path or id.
    pub fn with_rules(self, rules: &str) -> Result<Self, FileError> {
        let fail = |message: &str| FileError::about("--rules", message);
        let rules =
            rules_file::resolve(rules, &self.rules, Some(Path::new("")), Some(&self.search_path), fail)?;
        Ok(Self { rules, ..self })
    }

    /// Its title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the heroes know of this creature as the fight begins.
    pub(crate) fn is_seen_at_start(&self, creature: CreatureId) -> bool {
        let start = &self.starts[creature.index()];
        start.presence == Presence::Here
            && (self.cast[creature].team == self.cast.home_team()
                || !start.conditions.contains(&Condition::Hidden))
    }

    /// Whether a team is unconscious from the start, and so is no side in the fight.
    pub(crate) fn is_captive(&self, team: Team) -> bool {
        let mut members = self.cast.sheets.iter().zip(&self.starts).filter(|(sheet, _)| sheet.team == team);
        members.all(|(_, start)| start.conditions.contains(&Condition::Unconscious))
    }

    pub(crate) fn space_of(&self, creature: CreatureId) -> Space {
        Space::new(self.starts[creature.index()].at, self.cast[creature].size.side())
    }

    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        let scenario = Self::read_draft(source)?;
        if scenario.starts.is_empty() {
            return Err(source.file_error("there is no creature on the map; add a `[[creature]]`"));
        }
        Ok(scenario)
    }

    /// Like [`Self::read`], but allows a scenario with no creatures yet.
    pub(crate) fn read_draft(source: &Source) -> Result<Self, FileError> {
        let wrong_kind = |kind, fix| Err(source.file_error(format!("this is {kind}, not a scenario; {fix}")));
        if source.text().trim_start().starts_with('{') {
            return wrong_kind("JSON", "give a saved fight to `--load`, and a replay to `replay`");
        }
        source.check_format()?;
        let kind = FileKind::of(source)?;
        if kind == FileKind::Creatures && read_creatures(source).is_ok() {
            return wrong_kind("a creature file", "add a `map`, and an `at` for each creature");
        } else if kind == FileKind::Rules && rules_file::read(source).is_ok() {
            return wrong_kind("a rules file", "give it to `--rules`, or add a `map` and creatures");
        }
        let file: ScenarioFile = source.parse()?;
        let rules = source.parse::<RuleKeys>()?.build(source, Some(&source.search_path))?;
        let map: Map = file.map.get_ref().parse().map_err(|error| map_error(source, &file.map, &error))?;
        if let Some(creatures) =
            file.creature.as_ref().filter(|all| all.get_ref().len() > Self::MOST_CREATURES)
        {
            return Err(source
                .error(creatures.span(), format!("too many creatures; list 1 to {}", Self::MOST_CREATURES)));
        }
        let mut bestiary = Bestiary::near(source);
        for path in &file.include {
            let included = Source::open(
                &source.search_path.folder.clone().unwrap_or_default().join(path.get_ref().trim()),
            );
            bestiary.add(&included.map_err(|error| source.error(path.span(), error))?)?;
        }
        let (mut cast, mut starts) = (Cast::default(), Vec::new());
        let entries = file.creature.map(Spanned::into_inner).unwrap_or_default();
        let creatures = EntryFile { source, entries: &entries };
        for entry in creatures.entries {
            let unplaced = format!("`{}` has no square; add `at = \"A1\"`", entry.id.get_ref());
            let span = entry.at.as_ref().ok_or_else(|| source.error(entry.id.span(), unplaced))?.span();
            starts.push(bestiary.complete(entry, creatures)?.add_to_cast(&mut cast, source)?);
            check_last_start(&map, &cast, &starts).map_err(|message| source.error(span, message))?;
        }
        let script = file.script.map(|script| script.build(source, &cast, &mut starts)).transpose()?;
        let goals = file.goal.into_iter().map(|goal| goals::read(goal, &cast, &map, source));
        cast.goals = goals.collect::<Result<_, _>>()?;
        Ok(Self {
            name: file.name.filter(|name| !name.is_empty()).unwrap_or("A skirmish".into()),
            briefing: file.briefing,
            chapter: or(file.chapter, 0),
            scenery: file.scenery,
            picture: file.picture,
            players: or(file.players, 1) as usize,
            has_game_master: file.game_master,
            tips: file.tip,
            hazard: file.hazard.unwrap_or(DEFAULT_HAZARD.into()),
            map,
            rules,
            cast,
            starts,
            script,
            search_path: source.search_path.clone(),
            source: source.clone(),
        })
    }
}

/// Points at the exact character, unless the map is written with escapes.
fn map_error(source: &Source, map: &Spanned<String>, error: &MapError) -> FileError {
    let offset = || {
        let (line, column) = error.place()?;
        let start = map.span().start + source.text().get(map.span())?.find(map.get_ref().as_str())?;
        let above: usize = map.get_ref().split_inclusive('\n').take(line).map(str::len).sum();
        Some(start + above + map.get_ref()[above..].chars().take(column).map(char::len_utf8).sum::<usize>())
    };
    source.error(offset().map_or(map.span(), |at| at..at + 1), error)
}

pub(super) fn check_last_start(map: &Map, cast: &Cast, starts: &[Start]) -> Result<(), String> {
    let all = cast.sheets.iter().zip(starts);
    let mut placed =
        all.map(|(sheet, start)| (&sheet.id, Space::new(start.at, sheet.size.side()), start.presence));
    let Some((id, space, presence)) = placed.next_back() else { return Ok(()) };
    if !space.squares().all(|square| map.contains(square)) {
        let last = format!("{}{}", column_name(map.width() - 1), map.height());
        let size = (space.side > 1).then(|| format!(", since it fills {0} by {0} squares", space.side));
        Err(format!(
            "`{id}` at {} is off the map{}; keep it within A1 to {last}",
            space.at,
            size.unwrap_or_default()
        ))
    } else if !map.fits(space) {
        Err(format!("`{id}` at {} is in a wall; move it to open ground", space.at))
    } else if let Some((other, ..)) = placed.find(|other| other.1.overlaps(space) && other.2 == presence) {
        Err(format!("`{id}` at {} shares a square with `{other}`; move one of them", space.at))
    } else {
        Ok(())
    }
}

impl ScriptEntry {
    pub(super) fn build(
        self,
        source: &Source,
        cast: &Cast,
        starts: &mut [Start],
    ) -> Result<Script, FileError> {
        for (id, total) in self.initiative {
            let creature = cast.find(id.get_ref()).map_err(|error| source.error(id.span(), error))?;
            starts[creature.index()].initiative = Some(total.0);
        }
        let mut dice = BTreeMap::new();
        for (die, faces) in self.dice {
            let is_one_die = |dice: &DiceExpr| dice.bonus() == 0 && dice.each_die().count() == 1;
            let one = die.get_ref().parse().ok().filter(is_one_die);
            let unknown = || source.error(die.span(), BadText::expected("a die", die.get_ref(), "`d20`"));
            let sides = one.ok_or_else(unknown)?.maximum();
            if let Some(face) = faces.iter().find(|face| !(1..=sides).contains(&face.get_ref().0)) {
                let message = format!("a d{sides} cannot show {}; use 1 to {sides}", face.get_ref().0);
                return Err(source.error(face.span(), message));
            }
            dice.insert(sides as u16, faces.iter().map(|face| face.get_ref().0 as u16).collect());
        }
        Ok(Script { dice, steps: self.steps, source: source.clone() })
    }
}
