//! One creature as a form: a line of text for each key. Only what is changed is written back, so the rest still
//! follows the creature that it `is`.

use toml_edit::{Array, InlineTable, Table, TableLike, Value};

use super::Draft;
use super::document::{self, to_table};
use super::fields::{self, Field};
use super::power_tables::{power_table, reaction_table};
use crate::model::{CreatureId, Id, tidy};

#[derive(Clone, Debug, PartialEq)]
pub struct StatBlock {
    pub creature: CreatureId,
    pub traits: FormTable,
    pub powers: FormList,
    pub reactions: FormList,
}

/// The fields of one TOML table.
#[derive(Clone, Debug, PartialEq)]
pub struct FormTable {
    pub entries: Vec<FormField>,
    /// Its index when the form was opened, unless it is new.
    origin: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FormField {
    pub field: &'static Field,
    pub text: String,
    original: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FormList {
    pub all: Vec<FormTable>,
    list: List,
    /// How many there were when the form was opened.
    count: usize,
    /// Tables inherited through `is`. They must all be written out if any changes.
    inherited: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
enum List {
    Power,
    MissReaction,
}

impl List {
    fn fields(self) -> &'static [Field] {
        if self == Self::Power { fields::POWER } else { fields::REACTION }
    }
}

impl Draft {
    pub fn stat_block(&self, creature: CreatureId) -> StatBlock {
        let (sheet, table_in_file) =
            (&self.scenario.cast[creature], document::all(self.document.as_table(), "creature"));
        let (table_in_file, mut traits) = (table_in_file[creature.index()], to_table(sheet));
        let numbers = ["ac", "fortitude", "reflex", "will", "hp"].into_iter();
        traits.extend(numbers.zip(sheet.defenses.into_iter().chain([sheet.max_hp]).map(i64::from)));
        let powers = sheet.powers.iter().filter(|power| !power.common).map(|power| power_table(power));
        let reactions = sheet.miss_reaction.iter().flatten().map(reaction_table);
        StatBlock {
            creature,
            traits: FormTable::of(&traits, fields::CREATURE, None),
            powers: FormList::of(table_in_file, List::Power, powers),
            reactions: FormList::of(table_in_file, List::MissReaction, reactions),
        }
    }
}

impl FormTable {
    fn of(table: &dyn TableLike, fields: &'static [Field], origin: Option<usize>) -> Self {
        let entry = |field: &'static Field| {
            let value = table.get(field.key).and_then(|item| item.clone().into_value().ok());
            let id = || table.get("id")?.as_str()?.parse::<Id>().ok().filter(|_| field.key == "name");
            let text =
                value.map(|value| field.kind.text_of(&value)).or_else(|| Some(id()?.title().to_string()));
            FormField { field, text: text.clone().unwrap_or_default(), original: text.unwrap_or_default() }
        };
        Self { entries: fields.iter().map(entry).collect(), origin }
    }

    pub fn text(&self, key: &str) -> &str {
        self.entries.iter().find(|entry| entry.field.key == key).map_or("", |entry| &entry.text)
    }

    pub fn set(&mut self, key: &str, text: &str) {
        self.entries.iter_mut().filter(|entry| entry.field.key == key).for_each(|it| it.text = text.into());
    }

    fn changes(&self) -> impl Iterator<Item = &FormField> {
        self.entries.iter().filter(|entry| entry.text != entry.original)
    }

    fn write(&self, table: &mut dyn TableLike) {
        for FormField { field, text, .. } in self.changes() {
            document::set(table, field.key, field.kind.value_of(text));
        }
    }
}

impl FormList {
    fn of(table_in_file: &dyn TableLike, list: List, inherited: impl Iterator<Item = InlineTable>) -> Self {
        let inherited: Option<Vec<InlineTable>> =
            (!table_in_file.contains_key(list.into())).then(|| inherited.collect());
        let tables = match &inherited {
            Some(tables) => tables.iter().map(|table| table as &dyn TableLike).collect(),
            None => document::all(table_in_file, list.into()),
        };
        let all: Vec<FormTable> = (0..)
            .zip(tables)
            .map(|(place, table)| FormTable::of(table, list.fields(), Some(place)))
            .collect();
        let inherited = inherited.map(|tables| tables.iter().map(ToString::to_string).collect());
        Self { count: all.len(), all, list, inherited }
    }

    /// Adds a table with valid defaults.
    pub fn add(&mut self) {
        let mut part = FormTable::of(&InlineTable::new(), self.list.fields(), None);
        let name = format!("Attack {}", self.all.len() + 1);
        let keys: &[(&str, &str)] = match self.list {
            List::Power => {
                &[("name", &name), ("range", "melee 1"), ("attack", "+6 vs AC"), ("damage", "1d8+4")]
            }
            List::MissReaction => &[("damage", "3")],
        };
        keys.iter().for_each(|(key, text)| part.set(key, text));
        self.all.push(part);
    }

    fn is_changed(&self) -> bool {
        self.all.len() != self.count || self.all.iter().any(|part| part.changes().next().is_some())
    }

    fn write(&self, creature: &mut dyn TableLike) {
        let key = self.list.into();
        if self.list == List::MissReaction && self.inherited.is_some() {
            document::set(creature, key, Some(Array::new().into()));
        }
        let inherited = self.inherited.iter().flatten().filter_map(|text| text.trim().parse::<Value>().ok());
        inherited.for_each(|row| {
            document::push(creature, key, row.as_inline_table().cloned().unwrap_or_default())
        });
        for part in &self.all {
            match part.origin {
                Some(place) => {
                    document::get(creature, key, place).into_iter().for_each(|row| part.write(row))
                }
                None => {
                    let id = tidy(&part.text("name").replace([',', ':'], " ")).replace(' ', "-");
                    let mut row = InlineTable::from_iter((self.list == List::Power).then_some(("id", id)));
                    part.write(&mut row);
                    document::push(creature, key, row);
                }
            }
        }
        let gone =
            (0..self.count).rev().filter(|&place| self.all.iter().all(|part| part.origin != Some(place)));
        gone.for_each(|place| document::remove(creature, key, place));
        // Without the key, it would inherit the list again.
        if self.all.is_empty() {
            document::set(creature, key, Some(Array::new().into()));
        }
    }
}

impl StatBlock {
    pub(super) fn write(&self, root: &mut Table) {
        let Some(creature) = document::get(root, "creature", self.creature.index()) else { return };
        self.traits.write(creature);
        for parts in [&self.reactions, &self.powers].into_iter().filter(|parts| parts.is_changed()) {
            parts.write(creature);
        }
    }
}
