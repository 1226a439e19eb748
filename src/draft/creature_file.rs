//! Writes a creature as a file of its own, which needs no other.

use toml_edit::{Array, DocumentMut, InlineTable, Value};

use super::Draft;
use super::document::{self, to_table, to_value};
use super::stat_block::Part;
use crate::model::{Condition, CreatureId, Id, Kind, Sheet};

impl Draft {
    /// The creature under this id, unhurt and on no team or square.
    pub fn creature_file(&self, creature: CreatureId, id: &Id) -> String {
        let mut conditions = self.scenario.starts[creature.index()].conditions.clone();
        conditions.retain(|condition| matches!(condition, Condition::Insubstantial | Condition::Untrained));
        file_of(&self.scenario.cast[creature], id, &conditions)
    }
}

pub(super) fn file_of(sheet: &Sheet, id: &Id, conditions: &[Condition]) -> String {
    let mut row = InlineTable::from_iter([("id", to_value(id)), ("name", to_value(&sheet.name))]);
    let numbers = ["hp", "ac", "fortitude", "reflex", "will"].into_iter();
    row.extend(numbers.zip([sheet.max_hp].into_iter().chain(sheet.defenses).map(i64::from)));
    row.insert("figure", to_value(sheet.figure.as_ref().unwrap_or(&sheet.id)));
    row.insert("conditions", to_value(conditions));
    let written_apart = [
        "id",
        "name",
        "figure",
        "team",
        "max_hp",
        "defenses",
        "powers",
        "miss_reaction",
        "relentless",
        "auras",
        "traits",
    ];
    row.extend(to_table(sheet).into_iter().filter(|(key, _)| !written_apart.contains(&key.as_str())));
    row.retain(|key, value| match value {
        Value::Boolean(flag) => *flag.value(),
        Value::Array(list) => !list.is_empty() || key == "anatomy",
        Value::InlineTable(table) => !table.is_empty(),
        Value::String(text) => !text.value().is_empty(),
        _ => !(["cha", "regeneration"].contains(&key) && value.as_integer() == Some(0)),
    });
    if sheet.kind == Kind::Monster && sheet.miss_reaction.as_ref().is_some_and(Vec::is_empty) {
        row.insert("miss_reaction", Array::new().into());
    }
    let mut file = DocumentMut::new();
    document::push(file.as_table_mut(), "creature", row);
    for part in Part::ALL {
        for table in part.tables(sheet) {
            let written = document::get(file.as_table_mut(), "creature", 0);
            written.into_iter().for_each(|written| document::push(written, part.into(), table.clone()));
        }
    }
    file.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{self, Checked, Source};

    #[test]
    fn every_built_in_creature_reads_back_the_same() {
        for sheet in content::bestiary() {
            let file = file_of(sheet, &sheet.id, &[]);
            let Checked::Creatures(read) = content::check(&Source::new("own", &file)).unwrap() else {
                panic!()
            };
            assert_eq!(Sheet { figure: sheet.figure.clone(), team: sheet.team, ..read[0].clone() }, *sheet);
        }
    }
}
