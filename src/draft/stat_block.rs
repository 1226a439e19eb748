//! One creature as a form: a line of text for each key. Only what is changed is written back, so the rest still
//! follows the creature that it `is`.

use toml_edit::{Array, InlineTable, Table, TableLike, Value};

use super::Draft;
use super::document::{self, to_table};
use super::fields::{self, Field, FieldType};
use super::power_tables::{power_table, reaction_table, relentless_table, short_table};
use crate::model::{CreatureId, Id, Sheet, tidy};

#[derive(Clone, Debug, PartialEq)]
pub struct StatBlock {
    pub creature: CreatureId,
    pub traits: FormTable,
    /// One for each kind of [`Part`], in its order.
    pub lists: [FormList; 5],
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
    pub part: Part,
    /// How many there were when the form was opened.
    count: usize,
    /// Tables inherited through `is`. They must all be written out if any changes.
    inherited: Option<Vec<String>>,
}

/// What a stat block can have several of.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Part {
    Power,
    MissReaction,
    Relentless,
    Aura,
    Trait,
}

impl Part {
    fn fields(self) -> &'static [Field] {
        match self {
            Self::Power => fields::POWER,
            Self::MissReaction => fields::REACTION,
            Self::Relentless => fields::RELENTLESS,
            Self::Aura => fields::AURA,
            Self::Trait => fields::TRAIT,
        }
    }

    /// A stat block's parts of this kind, as a file would have them.
    pub(super) fn tables(self, sheet: &Sheet) -> Vec<InlineTable> {
        match self {
            Self::Power => sheet.powers.iter().filter(|it| !it.common).map(|it| power_table(it)).collect(),
            Self::MissReaction => sheet.miss_reaction.iter().flatten().map(reaction_table).collect(),
            Self::Relentless => sheet.relentless.iter().map(relentless_table).collect(),
            Self::Aura => sheet.auras.iter().map(short_table).collect(),
            Self::Trait => sheet.traits.iter().map(short_table).collect(),
        }
    }

    pub(super) const ALL: [Self; 5] =
        [Self::Power, Self::MissReaction, Self::Relentless, Self::Aura, Self::Trait];
}

impl Draft {
    pub fn stat_block(&self, creature: CreatureId) -> StatBlock {
        let (sheet, table_in_file) =
            (&self.scenario.cast[creature], document::all(self.document.as_table(), "creature"));
        let (table_in_file, mut traits) = (table_in_file[creature.index()], to_table(sheet));
        let numbers = ["ac", "fortitude", "reflex", "will", "hp"].into_iter();
        traits.extend(numbers.zip(sheet.defenses.into_iter().chain([sheet.max_hp]).map(i64::from)));
        StatBlock {
            creature,
            traits: FormTable::of(&traits, fields::CREATURE, None),
            lists: Part::ALL.map(|part| FormList::of(table_in_file, part, sheet)),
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

    /// Its name, or its id if it has no other.
    pub fn name(&self) -> &str {
        Some(self.text("name")).filter(|name| !name.is_empty()).unwrap_or(self.text("id"))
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
            // The name of an aura or a trait is its id, which is one word.
            let text = if field.key == "id" { text.trim().replace(' ', "-") } else { text.clone() };
            document::set(table, field.key, field.kind.value_of(&text));
        }
    }
}

impl FormList {
    fn of(table_in_file: &dyn TableLike, part: Part, sheet: &Sheet) -> Self {
        let inherited = (!table_in_file.contains_key(part.into())).then(|| part.tables(sheet));
        let tables = match &inherited {
            Some(tables) => tables.iter().map(|table| table as &dyn TableLike).collect(),
            None => document::all(table_in_file, part.into()),
        };
        let all: Vec<FormTable> = (0..)
            .zip(tables)
            .map(|(place, table)| FormTable::of(table, part.fields(), Some(place)))
            .collect();
        let inherited = inherited.map(|tables| tables.iter().map(ToString::to_string).collect());
        Self { count: all.len(), all, part, inherited }
    }

    /// Adds a table with valid defaults.
    pub fn add(&mut self) {
        let mut part = FormTable::of(&InlineTable::new(), self.part.fields(), None);
        let name = format!("Attack {}", self.all.len() + 1);
        let keys: &[(&str, &str)] = match self.part {
            Part::Power => {
                &[("name", &name), ("range", "melee 1"), ("attack", "+6 vs AC"), ("damage", "1d8+4")]
            }
            Part::MissReaction => &[("damage", "3")],
            Part::Relentless => {
                &[("name", "gnaws"), ("when", "turn-start"), ("target", "grabbed"), ("damage", "3")]
            }
            Part::Aura => &[("id", "dread"), ("size", "1"), ("whom", "enemies"), ("grants", "-2 attack")],
            Part::Trait => &[("id", "fury"), ("has", "+1 attack if user bloodied")],
        };
        keys.iter().for_each(|(key, text)| part.set(key, text));
        self.all.push(part);
    }

    fn is_changed(&self) -> bool {
        self.all.len() != self.count || self.all.iter().any(|part| part.changes().next().is_some())
    }

    fn write(&self, creature: &mut dyn TableLike) {
        let key = self.part.into();
        if self.part != Part::Power && self.inherited.is_some() {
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
                    let mut row = InlineTable::from_iter((self.part == Part::Power).then_some(("id", id)));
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
    pub fn list(&mut self, part: Part) -> &mut FormList {
        &mut self.lists[part as usize]
    }

    /// The lines of effects that have been changed.
    pub fn typed_lines(&mut self) -> impl Iterator<Item = &mut FormField> {
        let tables = self.lists.iter_mut().flat_map(|list| &mut list.all);
        let entries = tables.flat_map(|table| &mut table.entries);
        entries.filter(|entry| matches!(entry.field.kind, FieldType::Line) && entry.text != entry.original)
    }

    pub(super) fn write(&self, root: &mut Table) {
        let Some(creature) = document::get(root, "creature", self.creature.index()) else { return };
        self.traits.write(creature);
        for parts in self.lists.iter().rev().filter(|parts| parts.is_changed()) {
            parts.write(creature);
        }
    }
}
