//! Writes the parts of a stat block as short TOML tables.

use toml_edit::{Array, InlineTable, Value};

use super::document::{to_table, to_value};
use super::fields::FieldType;
use crate::model::{Action, Effect, Power, ReactionBand, Relentless, Usage, Whom};

/// The line's first damage under a key of its own, and the rest under `key`.
fn write_line(table: &mut InlineTable, key: &str, line: &[Effect]) {
    let (damage, rest) = line.split_at(usize::from(matches!(line.first(), Some(Effect::Damage(_)))));
    let place = table.iter().position(|(other, _)| other == key).unwrap_or(table.len());
    let mut keys: Vec<_> = std::mem::take(table).into_iter().filter(|(other, _)| other != key).collect();
    let parts = [("damage", damage.first().map(to_value)), (key, (!rest.is_empty()).then(|| to_value(rest)))];
    keys.splice(place..place, parts.into_iter().filter_map(|(key, value)| Some((key.into(), value?))));
    table.extend(keys);
}

/// Removes defaults from effects.
fn shorten(value: &mut Value) {
    match value {
        Value::Array(effects) => {
            effects.iter_mut().for_each(shorten);
            effects.fmt();
        }
        Value::InlineTable(table) => {
            // A wound must have its `do`, even an empty one.
            let is_wound = table.contains_key("name");
            table.retain(|_, value| is_wound || !value.as_array().is_some_and(Array::is_empty));
            table.iter_mut().for_each(|(_, value)| shorten(value));
            table.fmt();
        }
        _ => {
            let phrase = value.as_str().filter(|phrase| !phrase.starts_with("ongoing"));
            if let Some(short) = phrase.and_then(|phrase| phrase.strip_suffix(" (whole fight)")) {
                *value = short.into();
            }
        }
    }
}

pub fn power_table(power: &Power) -> InlineTable {
    let mut table = to_table(power);
    write_line(&mut table, "hit", &power.hit);
    if power.miss.first() == Some(&Effect::HalfDamage) {
        table.insert("miss", to_value(&power.miss[1..]));
        table.insert("half_on_miss", true.into());
    }
    table.iter_mut().for_each(|(_, value)| shorten(value));
    let defaults = [to_value(&Action::default()), to_value(&Usage::default()), to_value(&Whom::default())];
    table.retain(|key, value| match value {
        Value::Boolean(flag) => *flag.value(),
        Value::Integer(count) => *count.value() != 1,
        Value::Array(list) => !list.is_empty(),
        Value::InlineTable(inner) => !inner.is_empty(),
        _ if key == "name" => power.name != power.id.title(),
        _ => key == "id" || defaults.iter().all(|defaults| defaults.as_str() != value.as_str()),
    });
    table
}

pub fn reaction_table(band: &ReactionBand) -> InlineTable {
    let mut table = to_table(band);
    table.retain(|key, value| key != "effects" && value.as_integer() != Some(0));
    write_line(&mut table, "do", &band.effects);
    table
}

pub fn relentless_table(relentless: &Relentless) -> InlineTable {
    let mut table = to_table(relentless);
    table.remove("effects");
    write_line(&mut table, "do", &relentless.effects);
    table.iter_mut().for_each(|(_, value)| shorten(value));
    table
}

/// An aura or a trait.
pub fn short_table(part: &impl serde::Serialize) -> InlineTable {
    let mut table = Value::from(to_table(part));
    shorten(&mut table);
    table.as_inline_table().cloned().unwrap_or_default()
}

/// A line of effects as it is typed in a form.
pub fn line_text(line: &[Effect]) -> String {
    let mut effects = to_value(line);
    shorten(&mut effects);
    FieldType::Line.text_of(&effects)
}
