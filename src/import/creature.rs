//! From blocks to a creature file.

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value, value};

use super::block::{Block, Entry};
use super::power::{self, PowerReader};
use super::prose::{Creature, ShapeChange};
use super::resistances::Resistances;
use super::traits::{self, Rule, TraitReading};
use super::{Handling, ImportKind, Imported, Remark, defaults, forms, id_of, no_effect, pattern};
use crate::content::{self, Source};
use crate::draft::{free_id, power_table, short_table, to_value};
use crate::model::{
    Action, Aura, Bonus, Condition, Effect, Id, Kind, Label, Power, Rank, Stat, Status, Striker, Trait,
    Usage, any_in, counted, tidy,
};

const MOST_BLOCKS: usize = 2_000;
const MOST_ENTRIES: usize = 200;
/// This leaves room, under a file's limit, for the traits that recharge powers.
const MOST_TRAITS: usize = 14;
/// No stat block's power comes near this, and reading takes longer the more there is.
const LONGEST_ENTRY: usize = 10_000;

pub fn write(blocks: Vec<Block>) -> Result<Imported, String> {
    if !(1..=MOST_BLOCKS).contains(&blocks.len()) {
        return Err(format!("it has {}; give 1 to {MOST_BLOCKS}", counted(blocks.len(), "creature")));
    }
    let (mut tables, mut remarks, mut ids) = (ArrayOfTables::new(), Vec::new(), Vec::new());
    for block in &blocks {
        let id = free_id(&id_of(&block.name, "unnamed"), |id| ids.contains(id));
        let name = if block.name.is_empty() { id.title() } else { block.name.as_str().into() };
        let mut creature = CreatureWriter {
            block,
            name,
            table: Table::new(),
            notes: Vec::new(),
            traits: Vec::new(),
            auras: Vec::new(),
            remarks: &mut remarks,
        };
        creature.write(&id)?;
        tables.push(creature.table);
        ids.push(id);
    }
    let mut document = DocumentMut::new();
    document["format"] = value(1);
    document["creature"] = Item::ArrayOfTables(tables);
    let toml = document.to_string();
    Ok(Imported {
        what: ImportKind::Creatures,
        toml,
        summary: String::new(),
        remarks,
        layers: Vec::new(),
        picture: None,
    })
}

/// Finds the key and the creature that make the generated file invalid.
pub fn find_invalid_key(toml: &str) -> Option<String> {
    let document: DocumentMut = toml.parse().ok()?;
    let is_refused = |key: &str, item: &Item| {
        let Ok(mut trial) = "[[creature]]\nid = 'a'\nkind = 'monster'\nhp = 1\nac = 1".parse::<DocumentMut>()
        else {
            return false;
        };
        trial["creature"][0][key] = item.clone();
        item.is_value() && content::check(&Source::new("", &trial.to_string())).is_err()
    };
    document.get("creature")?.as_array_of_tables()?.iter().find_map(|table| {
        let (key, _) = table.iter().find(|(key, item)| is_refused(key, item))?;
        Some(format!("the `{key}` of {}", table.get("name")?.as_str()?))
    })
}

struct CreatureWriter<'a> {
    block: &'a Block,
    name: Label,
    table: Table,
    notes: Vec<Label>,
    traits: Vec<Trait>,
    auras: Vec<Aura>,
    remarks: &'a mut Vec<Remark>,
}

impl CreatureWriter<'_> {
    fn set(&mut self, key: &str, to: Option<impl serde::Serialize>) {
        let is_something = |value: &Value| {
            !value.as_array().is_some_and(Array::is_empty)
                && !value.as_inline_table().is_some_and(|it| it.is_empty())
        };
        if let Some(toml) = to.as_ref().map(to_value).filter(is_something) {
            self.table[key] = value(toml);
        }
    }

    fn remark(&mut self, fate: Handling, text: &str) {
        self.remarks.push(Remark::new(&self.name, fate, text));
    }

    fn assume(&mut self, text: &str) {
        self.remark(Handling::Assumed, text);
    }

    fn keep(&mut self, text: &str) {
        self.notes.push(text.into());
        self.remark(Handling::Kept, text);
    }

    fn write(&mut self, id: &Id) -> Result<(), String> {
        let (block, name) = (self.block, self.name.clone());
        let missing = |what, example| {
            format!("{name} has no {what}; give its whole stat block, with a line like `{example}`")
        };
        let hp = block.hp.or((block.rank == Rank::Minion).then_some(1));
        let hp = hp.ok_or_else(|| missing("hit points", "HP 30"))?;
        block.defenses[0].ok_or_else(|| missing("armor class", "AC 15"))?;
        if block.entries.len() > MOST_ENTRIES
            || block.entries.iter().any(|entry| entry.body.len() > LONGEST_ENTRY)
        {
            return Err(format!(
                "{name} has too much text; give only its stat block, with at most {MOST_ENTRIES} powers"
            ));
        }
        self.set("id", Some(id));
        self.set("name", Some(&name));
        self.set("kind", Some(if block.is_hero { Kind::Hero } else { Kind::Monster }));
        self.set("figure", defaults::figure(block));
        self.set("role", block.role);
        self.set("rank", Some(block.rank).filter(|&rank| rank != Rank::Standard));
        self.set("size", Some(block.size));
        let numbers = [
            ("level", block.level),
            ("hp", Some(hp)),
            ("speed", block.speeds.played()),
            ("initiative", block.initiative),
        ];
        for (key, number) in
            numbers.into_iter().chain(["ac", "fortitude", "reflex", "will"].into_iter().zip(block.defenses))
        {
            self.set(key, number);
            if number.is_none() {
                self.assume(&format!("the default `{key}`, since none is given"));
            }
        }
        self.set("cha", block.cha);
        self.set("surges", block.surges);
        self.set("flies", block.speeds.flight().map(|_| true));
        self.set("regeneration", Some(block.regeneration).filter(|&amount| amount > 0));
        self.set("striker", block.striker.as_ref());
        if let Some(Striker { name, damage, .. }) = &block.striker {
            self.assume(&format!("{name} deals {damage} once a round"));
        }
        self.set("skills", Some(&block.skills));
        self.set("anatomy", Some(defaults::anatomy(block)));
        self.set("tags", Some(defaults::tags(block)));
        let variable = self.write_resistances();
        self.add_trait("speed", block.speeds.bonuses().collect());
        let saves = Status::Bonus(Bonus { by: block.save_bonus, stat: Stat::Saves, kind: None });
        self.add_trait("saving-throws", Vec::from_iter((block.save_bonus != 0).then_some(saves)));
        block.speeds.no_effect().iter().for_each(|text| self.remark(Handling::NoEffect, text));
        block.notes.iter().chain(&block.speeds.unplayed()).for_each(|note| self.keep(note));
        block.assumed.iter().chain(&block.speeds.assumed()).for_each(|text| self.assume(text));
        let (powers, traits): (Vec<&Entry>, Vec<&Entry>) =
            block.entries.iter().partition(|entry| !entry.terms.is_empty());
        let powers: Vec<Entry> = powers
            .into_iter()
            .flat_map(one_for_each_range)
            .chain(variable)
            .chain(block.speeds.teleport())
            .collect();
        let mut creature = self.info(&powers);
        self.write_form(&creature);
        traits.into_iter().for_each(|entry| self.write_trait(entry, traits::read(entry, &creature)));
        creature.has = self.traits.iter().flat_map(|own| own.has.clone()).collect();
        let powers = self.read_powers(&powers, &creature);
        self.table.extend(rows(&self.auras).map(|rows| ("aura", rows)));
        self.table.extend(rows(&self.traits).map(|rows| ("trait", rows)));
        self.table.extend(notes(&self.notes).map(|notes| ("notes", notes)));
        self.table["power"] = Item::ArrayOfTables(powers.iter().map(table_of).collect());
        let added = if block.is_hero { "" } else { ", its tells and the default miss reaction" };
        self.assume(&format!("its anatomy{added}, and its powers' spell and weapon keywords"));
        self.remark(
            Handling::LeftOut,
            "whatever has no rule in a fight, such as senses, languages, gear and most skills",
        );
        Ok(())
    }

    fn add_trait(&mut self, id: &'static str, has: Vec<Status>) {
        self.traits.extend((!has.is_empty()).then(|| Trait { has, ..Trait::named(id.into()) }));
    }

    fn write_form(&mut self, creature: &Creature) {
        let Some(form) = &creature.form else { return };
        self.assume(&format!(
            "it {} in its {form} form",
            if creature.shape_change.is_some() { "starts" } else { "stays" }
        ));
        let tag = format!("{form}-form").parse::<Id>().ok();
        self.set("tags", Some([defaults::tags(self.block), tag.into_iter().collect()].concat()));
    }

    /// Returns the power that a variable resistance is.
    fn write_resistances(&mut self) -> Option<Entry> {
        let all = Resistances::of(self.block);
        self.set("resist", Some(all.resist));
        self.set("vulnerable", Some(all.vulnerable));
        self.set("immune", Some(all.immune));
        self.set("conditions", all.is_insubstantial.then_some([Condition::Insubstantial]));
        self.add_trait("nature", all.statuses);
        all.no_effect.iter().for_each(|text| self.remark(Handling::NoEffect, text));
        all.unplayed.iter().for_each(|text| self.keep(text));
        all.variable.filter(|own| self.block.entries.iter().all(|other| tidy(&other.name) != tidy(&own.name)))
    }

    /// What is needed to parse the creature's rules text, including the powers that its other powers may name.
    fn info(&self, powers: &[Entry]) -> Creature {
        let block = self.block;
        let rules: Vec<&str> = block.entries.iter().map(|entry| entry.body.as_str()).collect();
        let mut creature = Creature::of(&self.name, &Label::from(&*rules.join(". ")));
        let squares = |speed: i32| speed.clamp(0, 100).unsigned_abs();
        (creature.size, creature.level) =
            (block.size, block.level.and_then(|it| it.try_into().ok()).unwrap_or(0));
        creature.speed =
            squares(block.speeds.land.filter(|&land| land > 0).or(block.speeds.played()).unwrap_or(6));
        creature.fly_speed = block.speeds.flight().map(squares);
        let forms: Vec<String> =
            powers.iter().flat_map(|it| forms::required(&format!("{}; {}", it.terms, it.body))).collect();
        creature.form =
            forms.iter().rev().max_by_key(|form| forms.iter().filter(|other| other == form).count()).cloned();
        let change = powers.iter().find_map(|entry| ShapeChange::read(&entry.name, &entry.body));
        creature.shape_change = change.filter(|change| change.matters(&forms));
        if let Some(change) = &creature.shape_change {
            creature.form.get_or_insert_with(|| change.forms[0].to_string());
        }
        // The second time round, a power that names others can be read, and so can be named itself.
        for _ in 0..2 {
            let read = powers
                .iter()
                .filter_map(|entry| PowerReader::read(entry, &creature))
                .map(|reader| reader.power);
            let mut named: Vec<Power> = read.filter(|power| !power.is_triggered()).collect();
            named.iter_mut().for_each(|power| defaults::add_defaults(power, block));
            creature.powers = named;
        }
        creature
    }

    fn write_trait(&mut self, entry: &Entry, mut reading: TraitReading) {
        let is_second_striker =
            |rule: &mut Rule| matches!(rule, Rule::Striker(_)) && self.table.contains_key("striker");
        reading.has_rest |= reading.rules.extract_if(.., is_second_striker).count() > 0;
        if reading.has_rest || self.traits.len().max(self.auras.len()) + reading.rules.len() > MOST_TRAITS {
            let aura = entry.aura.map(|size| format!(" (aura {size})")).unwrap_or_default();
            self.keep(&format!("{}{aura}: {}", entry.name, entry.body));
            reading.rules.truncate(MOST_TRAITS.saturating_sub(self.traits.len().max(self.auras.len())));
            reading
                .assumed
                .extend((!reading.rules.is_empty()).then(|| "it is played without its exceptions".into()));
        }
        reading.assumed.iter().for_each(|text| self.assume(&format!("{}: {text}", entry.name)));
        let of_trait = |text: &String| Remark {
            power: Some(entry.name.as_str().into()),
            ..Remark::new(&self.name, Handling::NoEffect, text)
        };
        self.remarks.extend(reading.no_effect.iter().map(of_trait));
        for rule in reading.rules {
            match rule {
                Rule::Trait(own) => {
                    // Its text says more exactly what the Resist line does.
                    if own.id.is("insubstantial") {
                        self.table.remove("conditions");
                    }
                    self.traits.push(own);
                }
                Rule::Aura(aura) => self.auras.push(aura),
                Rule::Regeneration(amount) => self.set("regeneration", Some(amount)),
                Rule::Striker(striker) => self.set("striker", Some(striker)),
                Rule::ThreateningReach => self.set("threatening_reach", Some(true)),
                Rule::Insubstantial => self.set("conditions", Some([Condition::Insubstantial])),
            }
        }
    }

    fn read_powers(&mut self, entries: &[Entry], creature: &Creature) -> Vec<Power> {
        let mut readers: Vec<Option<PowerReader>> =
            entries.iter().map(|entry| PowerReader::read(entry, creature)).collect();
        while let Some(at) = readers
            .iter()
            .position(|it| it.as_ref().is_some_and(|it| names_a_missing_power(&it.power, &readers)))
        {
            readers[at] = None;
        }
        let mut powers: Vec<Power> = Vec::new();
        for (entry, reader) in entries.iter().zip(readers) {
            let about = |(fate, text)| Remark {
                power: Some(entry.name.as_str().into()),
                ..Remark::new(&self.name, fate, text)
            };
            let Some(mut reader) = reader else {
                if let Some(reading) = as_trait(entry, creature) {
                    self.write_trait(entry, reading);
                    continue;
                }
                match no_effect::is_disguise(&entry.body) && creature.form.is_none() {
                    true => self.remarks.push(about((Handling::NoEffect, no_effect::DISGUISE))),
                    false => self.keep(&entry.as_text()),
                }
                continue;
            };
            self.remarks.extend(reader.remarks().map(about));
            defaults::add_defaults(&mut reader.power, self.block);
            creature.shape_change.iter().for_each(|change| change.limit(&mut reader.power));
            reader.power.id = free_id(&reader.power.id, |id| powers.iter().any(|other| other.id == *id));
            self.traits.extend(reader.recharging_trait());
            powers.push(reader.power);
        }
        let is_plain = |power: &&mut Power| {
            power.is_attack()
                && power.range.is_melee()
                && power.usage == Usage::AtWill
                && power.action == Action::Standard
        };
        if !powers.iter().any(Power::is_melee_basic)
            && let Some(first) = powers.iter_mut().find(is_plain)
        {
            first.basic = true;
            self.assume(&format!("{} is its basic attack, since none is marked", first.name));
        }
        powers
    }
}

/// The reading of an entry that is filed as a power, if it says only what always holds.
fn as_trait(entry: &Entry, creature: &Creature) -> Option<TraitReading> {
    let is_limited = pattern!("encounter|daily|recharge|minor|move|immediate").is_match(&entry.terms);
    (!is_limited).then(|| traits::read(entry, creature)).filter(|it| !it.has_rest && !it.rules.is_empty())
}

/// A power has one range, so one with a choice of two becomes two. That is right only if it has no uses to share.
fn one_for_each_range(entry: &Entry) -> Vec<Entry> {
    let is_unlimited = !pattern!(r"encounter|daily|recharge|/").is_match(&entry.terms);
    let Some(([first, second], kind)) = power::with_each_range(&entry.body).filter(|_| is_unlimited) else {
        return vec![entry.clone()];
    };
    let name = format!("{} ({kind})", entry.name);
    vec![
        Entry { body: first, range: None, ..entry.clone() },
        Entry { name, body: second, range: None, ..entry.clone() },
    ]
}

fn names_a_missing_power(power: &Power, all: &[Option<PowerReader>]) -> bool {
    let is_missing = |id: &Id| all.iter().flatten().all(|other| other.power.id != *id);
    let names_one = |effect: &Effect| match effect {
        Effect::Use(usable) => [&usable.power].into_iter().chain(&usable.other).any(is_missing),
        Effect::Recharge(id) => is_missing(id),
        _ => false,
    };
    [&power.hit, &power.miss, &power.effect].into_iter().any(|line| any_in(line, &names_one))
}

/// Auras or traits, with one to each line.
fn rows(parts: &[impl serde::Serialize]) -> Option<Value> {
    by_line(parts.iter().map(|part| Value::from(short_table(part))).collect())
}

/// A list with a note to each line.
fn notes(notes: &[Label]) -> Option<Value> {
    by_line(notes.iter().map(to_value).collect())
}

fn by_line(mut list: Array) -> Option<Value> {
    list.iter_mut().for_each(|note| note.decor_mut().set_prefix("\n  "));
    list.set_trailing("\n");
    list.set_trailing_comma(true);
    (!list.is_empty()).then(|| list.into())
}

fn table_of(power: &Power) -> Table {
    let mut row = power_table(power);
    row.remove("notes");
    let mut table = row.into_table();
    table.extend(notes(&power.notes).map(|notes| ("notes", notes)));
    table
}
