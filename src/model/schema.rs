//! How the types that files write as text appear in a JSON Schema.
//!
//! Their grammar is left to the parsers. The schema gives an editor examples to complete from.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::effect_format::Table;
use super::{
    Against, Command, Condition, Criterion, Damage, DamageType, Duration, Effect, Id, Label, LeadIn, Pick,
    Range, Simple, Status, Test, ToHit, Totals, Usage,
};
use crate::dice::DiceExpr;
use crate::grid::Square;

macro_rules! described {
    ($($name:ident => $schema:tt),+ $(,)?) => {$(
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )+};
}

described! {
    Id => { "type": ["string", "integer"], "pattern": "^\\s*[^\\s,:]+\\s*$" },
    Label => { "type": ["string", "integer"] },
    Square => { "type": "string", "examples": ["A1"] },
    DiceExpr => { "type": "string", "examples": ["1d6", "2d8+1"] },
    Damage => { "type": ["string", "integer"], "examples": ["1d8+4", "2d6+3 fire", "5"] },
    Totals => { "type": ["string", "integer"], "examples": ["7", "3-4"] },
    ToHit => {
        "type": "string",
        "examples": ["+7 vs AC", "+5 vs Fortitude", "+5 vs Reflex", "+5 vs Will", "strength +2 vs Reflex"],
    },
    Range => {
        "type": "string",
        "examples": [
            "melee 1", "ranged 10", "ranged 10/20", "close 5", "close burst 1", "close blast 3",
            "area burst 1 within 10", "personal",
        ],
    },
    Usage => { "type": "string", "examples": ["at-will", "encounter", "daily", "recharge 5"] },
    Status => {
        "type": "string",
        "examples": [
            "+2 attack", "-2 AC", "+1 power bonus to defenses", "+2 AC if opportunity", "extra 1d6 if advantage",
            "cannot shift", "has advantage if 1 allies within 1", "resist 5 fire", "steady 1", "immune to fear",
        ],
    },
    LeadIn => { "type": "string", "examples": ["shift 1 before", "walk 6 during", "charge", "may charge"] },
    Duration => {
        "type": "string",
        "examples": [
            "save ends", "save ends both", "until end of user's next turn", "until start of target's next turn",
            "until its next move", "until end of this turn", "until it attacks", "escape DC 15",
            "until the grab ends", "sustain minor", "whole fight",
        ],
    },
    Pick => {
        "type": "string",
        "examples": ["user", "target", "enemies within 1 of target", "one of allies within 5 of user"],
    },
    Test => {
        "type": "string",
        "examples": Criterion::words()
            .chain(["user bloodied", "not prone", "grabbed by user", "2 allies within 1", "melee or ranged"].map(String::from))
            .collect::<Vec<_>>(),
    },
    Against => { "type": "string", "enum": words(DamageType::ALL).chain(["all".into()]).collect::<Vec<_>>() },
    Command => { "type": "string", "examples": ["ranger: use bow on goblin", "ranger: move B2", "ranger: end"] },
}

fn words<T: ToString>(all: &[T]) -> impl Iterator<Item = String> {
    all.iter().map(|word| word.to_string().to_lowercase())
}

pub fn one_of<T: ToString>(all: &[T]) -> Schema {
    json_schema!({ "type": "string", "enum": words(all).collect::<Vec<_>>() })
}

impl JsonSchema for Effect {
    fn schema_name() -> Cow<'static, str> {
        "Effect".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let phrases = "2d6+3, 5 fire, half damage, dazed (save ends), ongoing 5 fire, -2 AC, resist 5, \
                       vulnerable 5 fire, regeneration 2, loses spell, heal 5, heal surge, temporary 5, push 2, \
                       pull 2, slide 2, walk 3, shift 1, teleport 5, cannot shift (save ends), end dazed, \
                       recharge breath, use claw";
        let examples: Vec<String> = phrases
            .split(", ")
            .map(String::from)
            .chain(words(Condition::ALL))
            .chain(words(Simple::ALL))
            .collect();
        json_schema!({ "anyOf": [{ "type": "string", "examples": examples }, generator.subschema_for::<Table>()] })
    }
}

#[cfg(test)]
mod tests {
    use serde::de::DeserializeOwned;

    use super::*;
    use crate::model::Defense;

    #[track_caller]
    fn assert_read<T: JsonSchema + DeserializeOwned>() {
        let schema = T::json_schema(&mut SchemaGenerator::default());
        let offered =
            ["/examples", "/enum", "/anyOf/0/examples"].into_iter().find_map(|at| schema.pointer(at));
        for example in offered.unwrap().as_array().unwrap() {
            assert!(T::deserialize(example).is_ok(), "{example}");
        }
    }

    #[test]
    fn whatever_an_editor_is_offered_can_be_read() {
        macro_rules! each {
            ($($name:ty),+) => { $(assert_read::<$name>();)+ };
        }
        each!(
            Square, DiceExpr, Damage, Totals, ToHit, Range, Usage, Status, Duration, LeadIn, Pick, Test,
            Against
        );
        each!(Command, Effect, Defense, Condition);
    }
}
