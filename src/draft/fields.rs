//! The fields of the stat block form, and their conversion between TOML and text.

use std::fmt::Display;

use toml_edit::{Array, InlineTable, Value};

use crate::model::{Action, Edge, Kind, Rank, Role, Size, Victims, Whom};

#[derive(Debug)]
pub struct Field {
    pub key: &'static str,
    pub label: &'static str,
    pub kind: FieldType,
    /// Shown while it is empty.
    pub example: &'static str,
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

#[derive(Clone, Copy, Debug)]
pub enum FieldType {
    Text,
    Number,
    Flag,
    /// One of these words.
    Word(fn() -> Vec<String>),
    /// Comma-separated words.
    List,
    /// Semicolon-separated effects.
    Line,
    /// Comma-separated words, each with a number.
    Amounts,
    /// A text on each line.
    Notes,
}

const fn field(key: &'static str, label: &'static str, kind: FieldType, example: &'static str) -> Field {
    Field { key, label, kind, example }
}

fn words(all: &[impl Display]) -> Vec<String> {
    all.iter().map(ToString::to_string).collect()
}

use FieldType::{Amounts, Flag, Line, List, Notes, Number, Text, Word};

pub const CREATURE: &[Field] = &[
    field("name", "Name", Text, ""),
    field("figure", "Picture", Text, "troll"),
    field("kind", "Kind", Word(|| words(Kind::ALL)), ""),
    field("role", "Role", Word(|| words(Role::ALL)), "none"),
    field("rank", "Rank", Word(|| words(Rank::ALL)), "standard"),
    field("size", "Size", Word(|| words(Size::ALL)), "medium"),
    field("hp", "Hit points", Number, ""),
    field("speed", "Speed", Number, "6"),
    field("ac", "AC", Number, ""),
    field("fortitude", "Fortitude", Number, ""),
    field("reflex", "Reflex", Number, ""),
    field("will", "Will", Number, ""),
    field("initiative", "Initiative", Number, "0"),
    field("regeneration", "Regeneration", Number, "0"),
    field("resist", "Resists", Amounts, "5 fire, 2 all"),
    field("vulnerable", "Vulnerable", Amounts, "5 radiant"),
    field("immune", "Immune to", List, "poison, cold"),
    field("flies", "Flies", Flag, ""),
    field("threatening_reach", "Threatening reach", Flag, ""),
    field("tags", "Tags", List, "undead, goblin"),
    field("anatomy", "Anatomy", List, "head, eyes, arms"),
    field("notes", "By hand", Notes, "Rules that the game does not play, one on each line"),
];

pub const POWER: &[Field] = &[
    field("name", "Name", Text, ""),
    field("range", "Range", Text, "close blast 3"),
    field("action", "Action", Word(|| words(Action::ALL)), "standard"),
    field("usage", "Usage", Text, "at-will"),
    field("attack", "Attack", Text, "+7 vs Reflex"),
    field("damage", "Damage", Text, "2d6+3 fire"),
    field("condition", "Condition", Text, "dazed (save ends)"),
    field("targets", "Targets", Number, "1"),
    field("whom", "Affects", Word(|| words(Whom::ALL)), "creatures"),
    field("keywords", "Keywords", List, "spell, piercing"),
    field("basic", "Basic attack", Flag, ""),
    field("half_on_miss", "Half on a miss", Flag, ""),
    field("hit", "On a hit", Line, "push 2; ongoing 5 fire"),
    field("miss", "On a miss", Line, "slowed (until end of user's next turn)"),
    field("effect", "Hit or miss", Line, "-2 attack (save ends)"),
    field("triggers", "Triggers", List, "hit, missed"),
    field("requires", "Only if", Text, "user bloodied"),
    field("only", "Targets only", Text, "prone or dazed"),
    field("has", "For this", List, "+2 attack if prone"),
    field("move", "Moves", Text, "shift 2 before"),
    field("tell", "Tell", Text, "draws a breath"),
    field("notes", "By hand", Notes, "Rules that the game does not play, one on each line"),
];

pub const REACTION: &[Field] = &[
    field("name", "Name", Text, "lashes back"),
    field("margin", "Missed by", Number, "0"),
    field("damage", "Damage", Text, "1d6+2"),
    field("condition", "Condition", Text, "prone"),
    field("do", "Also", Line, "push 1; slowed (save ends)"),
];

pub const RELENTLESS: &[Field] = &[
    field("name", "Name", Text, "gnaws"),
    field("when", "When", Word(|| words(Edge::ALL)), ""),
    field("target", "On", Word(|| words(Victims::ALL)), ""),
    field("damage", "Damage", Text, "3 necrotic"),
    field("condition", "Condition", Text, "slowed (save ends)"),
    field("do", "Also", Line, "pull 1"),
];

pub const AURA: &[Field] = &[
    field("id", "Name", Text, "stench"),
    field("size", "Squares", Number, "1"),
    field("whom", "Affects", Word(|| words(Whom::ALL)), "creatures"),
    field("grants", "Inside it", List, "-2 attack, -1 AC"),
    field("if", "Only if", Text, "user bloodied"),
    field("when", "When", List, "enters, turn-end"),
    field("do", "Then", Line, "3 fire"),
];

pub const TRAIT: &[Field] = &[
    field("id", "Name", Text, "pack-hunter"),
    field("has", "Always", List, "+2 AC if opportunity, cannot shift"),
    field("when", "When", List, "damaged, hit, turn-end"),
    field("if", "Only if", Text, "fire damage"),
    field("once", "Only once", Flag, ""),
    field("do", "Then", Line, "slowed (save ends)"),
];

fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned)
}

impl FieldType {
    pub fn text_of(self, value: &Value) -> String {
        match (self, value) {
            (_, Value::Array(items)) => {
                let items: Vec<String> = items.iter().map(bare).collect();
                items.join(match self {
                    Line => "; ",
                    Notes => "\n",
                    _ => ", ",
                })
            }
            (Amounts, Value::InlineTable(amounts)) => {
                let amounts = amounts.iter().map(|(word, amount)| format!("{} {word}", bare(amount)));
                amounts.collect::<Vec<_>>().join(", ")
            }
            (Flag, Value::Boolean(flag)) if !flag.value() => String::new(),
            _ => bare(value),
        }
    }

    /// Text of the wrong type is passed on as it is, so that reading the file reports it.
    pub fn value_of(self, text: &str) -> Option<Value> {
        let text = text.trim();
        let number = |text: &str| text.parse::<i64>().map_or(text.into(), Value::from);
        let items = || text.split(',').map(str::trim).filter(|item| !item.is_empty());
        match self {
            Flag => Some((!text.is_empty()).into()),
            List => Some(items().collect::<Array>().into()),
            Notes => Some(text.lines().map(str::trim).filter(|it| !it.is_empty()).collect::<Array>().into()),
            Amounts => {
                let amount = |item: &str| {
                    let is_number = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit());
                    let (numbers, words): (Vec<&str>, Vec<&str>) =
                        item.split_whitespace().partition(is_number);
                    let kind = if words.is_empty() { "all".into() } else { words.join(" ") };
                    (kind, number(&numbers.join(" ")))
                };
                Some(items().map(amount).collect::<InlineTable>().into())
            }
            _ if text.is_empty() => None,
            Text | Word(_) => Some(text.into()),
            Number => Some(number(text)),
            Line => {
                let effects = text.split(';').map(str::trim).filter(|effect| !effect.is_empty());
                let read = |effect: &str| {
                    effect.parse().ok().filter(Value::is_inline_table).unwrap_or(effect.into())
                };
                Some(effects.map(read).collect::<Array>().into())
            }
        }
    }
}
