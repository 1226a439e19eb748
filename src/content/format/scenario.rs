//! The keys of a scenario file.

use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::creature::CreatureEntry;
use super::demo::DemoEntry;
use super::numbers::{Format, Unsigned, Within};
use super::rules::RulesValue;
use super::script::ScriptEntry;
use crate::model::{Aim, Damage, Id, Label, MiscastRow, Situation, vocabulary};
use crate::variants::Options;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "A Near Miss scenario or demo")]
pub struct ScenarioFile {
    /// The version of the file's format.
    #[serde(default, rename = "format")]
    #[schemars(with = "Within<1, 1>")]
    _format: Format,
    /// The title.
    pub name: Option<Label>,
    /// Text shown at the start.
    #[serde(default)]
    pub briefing: Label,
    /// Its place in the menu.
    pub chapter: Option<Unsigned>,
    /// How the map is drawn.
    #[serde(default)]
    pub scenery: Scenery,
    /// The id of a picture to stretch over the map as its ground.
    pub picture: Option<Id>,
    /// How many teams are played by people.
    pub players: Option<Within<1, 6>>,
    /// Whether the last of those people is the game master.
    #[serde(default)]
    pub game_master: bool,
    /// Creature files, by their paths from this one's folder.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub include: Vec<Spanned<String>>,
    /// Other ways to win or lose.
    #[serde(default)]
    #[schemars(with = "Vec<GoalEntry>")]
    pub goal: Vec<Spanned<GoalEntry>>,
    /// Tips that the window shows.
    #[serde(default)]
    pub tip: Vec<Tip>,
    /// A row to a line: `.` floor, `=` road, `#` wall, `:` difficult, `~` and `%` obscured, `^` hindering.
    #[schemars(with = "String")]
    pub map: Spanned<String>,
    /// The damage of hindering terrain.
    pub hazard: Option<Damage>,
    /// The creatures.
    #[schemars(with = "Vec<CreatureEntry>")]
    pub creature: Option<Spanned<Vec<CreatureEntry>>>,
    /// Dice and orders that are fixed in advance.
    pub script: Option<ScriptEntry>,
    // This is read by a demo.
    /// Demo settings: captions, and a side to compare with.
    #[serde(rename = "demo")]
    #[schemars(with = "Option<DemoEntry>")]
    _demo: Option<IgnoredAny>,
    // These are read as `RuleKeys`.
    /// A list of switches, or a preset, or a rules file.
    #[serde(rename = "rules")]
    #[schemars(with = "Option<RulesValue>")]
    _rules: Option<IgnoredAny>,
    /// Options of the house rules.
    #[serde(rename = "options")]
    _options: Option<Options>,
    /// A miscast table in place of the standard one.
    #[serde(rename = "miscast")]
    #[schemars(with = "Option<Vec<MiscastRow>>")]
    _miscast: Option<IgnoredAny>,
    /// Situations that change how a missed attack strays.
    #[serde(rename = "situation")]
    #[schemars(with = "Option<Vec<Situation>>")]
    _situation: Option<IgnoredAny>,
    /// Extra aims for `overkill`.
    #[serde(rename = "aim")]
    #[schemars(with = "Option<Vec<Aim>>")]
    _aim: Option<IgnoredAny>,
}

vocabulary! {
    /// How a map is drawn. It changes no rule.
    #[derive(Default)]
    #[allow(missing_docs)]
    Scenery, "scenery" { #[default] Forest, Crypt, Cavern, Tavern, Marsh }
}

/// A tip that the window shows once, at the player's first decision after its event.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tip {
    /// The name of an event, or the topic of a question.
    pub on: Id,
    /// The creature or the team that must be acting or asked.
    pub by: Option<Id>,
    /// The tip's text.
    pub text: Label,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GoalEntry {
    /// Whose goal it is. The default is the first team with a hero.
    #[schemars(with = "Option<Id>")]
    pub team: Option<Spanned<Id>>,
    /// The team wins if it is still in the fight when this round ends.
    pub hold_out: Option<Within<1, 100>>,
    /// The team wins once all its conscious members are in this area, such as "A1:B3".
    #[schemars(with = "Option<String>")]
    pub escape: Option<Spanned<String>>,
    /// The team wins once all of these creatures are at 0 hit points.
    #[schemars(with = "Option<Vec<Id>>")]
    pub slay: Option<Vec<Spanned<Id>>>,
    /// The team loses once any of these creatures is at 0 hit points.
    #[schemars(with = "Option<Vec<Id>>")]
    pub protect: Option<Vec<Spanned<Id>>>,
}
