//! From blocks to a creature file.

use std::collections::BTreeMap;

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value, value};

use super::block::{Block, Entry};
use super::power::{self, PowerReader};
use super::prose::Creature;
use super::prose::traits::ExtraDamage;
use super::traits::{self, AppliedTrait, Trait};
use super::{Handling, ImportKind, Imported, Remark, defaults, id_of, pattern};
use crate::content::{self, Source};
use crate::draft::{free_id, power_table, to_table, to_value};
use crate::model::{
    Action, Against, Condition, DamageType, Id, Kind, Label, Power, Rank, Striker, Usage, capitalized,
    counted, number, tidy,
};

const MOST_BLOCKS: usize = 2_000;
const MOST_ENTRIES: usize = 200;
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
        let mut creature =
            CreatureWriter { block, name, table: Table::new(), notes: Vec::new(), remarks: &mut remarks };
        creature.write(&id)?;
        tables.push(creature.table);
        ids.push(id);
    }
    let mut document = DocumentMut::new();
    document["format"] = value(1);
    document["creature"] = Item::ArrayOfTables(tables);
    let toml = document.to_string();
    Ok(Imported { what: ImportKind::Creatures, toml, summary: String::new(), remarks, layers: Vec::new() })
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
        self.write_resistances();
        block.notes.iter().chain(&block.speeds.unplayed()).for_each(|note| self.keep(note));
        block.assumed.iter().chain(&block.speeds.assumed()).for_each(|text| self.assume(text));
        let (powers, traits): (Vec<&Entry>, Vec<&Entry>) =
            block.entries.iter().partition(|entry| !entry.terms.is_empty());
        let powers: Vec<Entry> = powers.into_iter().flat_map(one_for_each_range).collect();
        let extras = self.write_traits(&traits, &self.info(&powers, &[]));
        let powers = self.read_powers(&powers, &self.info(&powers, &extras), &extras);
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

    fn write_resistances(&mut self) {
        let block = self.block;
        for (key, items) in [("resist", &block.resist), ("vulnerable", &block.vulnerable)] {
            let mut amounts: BTreeMap<Against, i32> = BTreeMap::new();
            for item in items.iter().map(|item| tidy(item)).filter(|item| !item.is_empty()) {
                let found =
                    pattern!(r"^(?:(\d+) (?:to )?([a-z]+)|([a-z]+) (\d+))(?: damage)?$").captures(&item);
                let part = |a, b| {
                    found.as_ref().and_then(|found| found.get(a).or(found.get(b))).map(|part| part.as_str())
                };
                match part(2, 3).and_then(|kind| kind.parse().ok()).zip(part(1, 4).and_then(number)) {
                    Some((against, amount)) => drop(amounts.insert(against, amount)),
                    None if item == "insubstantial" => {
                        self.set("conditions", Some([Condition::Insubstantial]))
                    }
                    None => self.keep(&format!("{} {item}", capitalized(key))),
                }
            }
            self.set(key, Some(amounts));
        }
        let items = block.immune.iter().map(|item| item.trim()).filter(|item| !item.is_empty());
        let (types, others): (Vec<&str>, Vec<&str>) =
            items.partition(|item| item.parse::<DamageType>().is_ok());
        self.set("immune", Some(types.into_iter().map(tidy).collect::<Vec<_>>()));
        if !others.is_empty() {
            self.keep(&format!("Immune to {}", others.join(", ")));
        }
    }

    /// What is needed to parse the creature's rules text, including the attacks that its powers may name.
    fn info(&self, powers: &[Entry], extras: &[ExtraDamage]) -> Creature {
        let block = self.block;
        let rules: Vec<&str> = block.entries.iter().map(|entry| entry.body.as_str()).collect();
        let mut creature = Creature::of(&self.name, &Label::from(&*rules.join(" ")));
        let squares = |speed: i32| speed.clamp(0, 100).unsigned_abs();
        creature.size = block.size;
        creature.speed =
            squares(block.speeds.land.filter(|&land| land > 0).or(block.speeds.played()).unwrap_or(6));
        creature.fly_speed = block.speeds.flight().map(squares);
        let alone = powers
            .iter()
            .filter_map(|entry| PowerReader::read(entry, &creature, extras))
            .map(|reader| reader.power);
        let mut attacks: Vec<Power> =
            alone.filter(|power| power.is_attack() && !power.is_immediate()).collect();
        attacks.iter_mut().for_each(|attack| defaults::add_defaults(attack, block));
        creature.attacks = attacks;
        creature
    }

    /// Returns the extra damage that the traits add to its attacks.
    fn write_traits(&mut self, entries: &[&Entry], creature: &Creature) -> Vec<ExtraDamage> {
        let (mut auras, mut extras) = (Array::new(), Vec::new());
        for entry in entries {
            let is_second_striker = |played: &AppliedTrait| {
                matches!(played.rule, Trait::Striker(_)) && self.table.contains_key("striker")
            };
            let played = traits::read(entry, creature).filter(|played| !is_second_striker(played));
            if !played.as_ref().is_some_and(|played| played.is_whole) {
                let aura = entry.aura.map(|size| format!(" (aura {size})")).unwrap_or_default();
                self.keep(&format!("{}{aura}: {}", entry.name, entry.body));
            }
            let Some(AppliedTrait { rule, is_whole, mut assumed }) = played else { continue };
            if !is_whole && assumed.is_empty() {
                assumed.push("it is played without its exceptions".into());
            }
            assumed.iter().for_each(|text| self.assume(&format!("{}: {text}", entry.name)));
            match rule {
                Trait::Aura(aura) => {
                    let mut row = to_table(&aura);
                    row.retain(|_, value| !value.as_array().is_some_and(Array::is_empty));
                    row.fmt();
                    auras.push(row);
                }
                Trait::Regeneration(amount) => self.set("regeneration", Some(amount)),
                Trait::Striker(striker) => self.set("striker", Some(striker)),
                Trait::ExtraDamage(extra) => extras.push(extra),
                Trait::ThreateningReach => self.set("threatening_reach", Some(true)),
                Trait::Insubstantial => self.set("conditions", Some([Condition::Insubstantial])),
            }
        }
        self.table.extend((!auras.is_empty()).then_some(("aura", auras)));
        extras
    }

    fn read_powers(&mut self, entries: &[Entry], creature: &Creature, extras: &[ExtraDamage]) -> Vec<Power> {
        let mut powers: Vec<Power> = Vec::new();
        for entry in entries {
            let Some(mut reader) = PowerReader::read(entry, creature, extras) else {
                self.keep(&entry.as_text());
                continue;
            };
            let remark = |(fate, text)| Remark {
                power: Some(reader.power.name.clone()),
                ..Remark::new(&self.name, fate, text)
            };
            self.remarks.extend(reader.remarks().map(remark));
            defaults::add_defaults(&mut reader.power, self.block);
            reader.power.id = free_id(&reader.power.id, |id| powers.iter().any(|other| other.id == *id));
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

/// A list with a note to each line.
fn notes(notes: &[Label]) -> Option<Value> {
    let mut list: Array = notes.iter().map(to_value).collect();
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
