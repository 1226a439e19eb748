//! Numbers that are checked as they are read, so that an error can point at them.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, de};

use crate::dice::MAX_NUMBER;
use crate::model::tidy;

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Within<const LEAST: i32, const MOST: i32>(pub i32);

/// Any number that a file may hold.
pub type Signed = Within<{ -MAX_NUMBER }, MAX_NUMBER>;
pub type Unsigned = Within<0, MAX_NUMBER>;

pub fn or<const LEAST: i32, const MOST: i32>(given: Option<Within<LEAST, MOST>>, default: i32) -> i32 {
    given.map_or(default, |given| given.0)
}

impl<'de, const LEAST: i32, const MOST: i32> Deserialize<'de> for Within<LEAST, MOST> {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(0))
    }
}

impl<const LEAST: i32, const MOST: i32> de::Visitor<'_> for Within<LEAST, MOST> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a whole number from {LEAST} to {MOST}")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self, E> {
        let fitting = i32::try_from(number).ok().filter(|number| (LEAST..=MOST).contains(number));
        fitting.map(Self).ok_or_else(|| E::custom(format!("{number} is out of range; use {LEAST} to {MOST}")))
    }

    /// Spreadsheets write 30 as `30.0`.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        if number.fract() != 0.0 || number.abs() > f64::from(i32::MAX) {
            return Err(E::invalid_type(de::Unexpected::Float(number), &self));
        }
        self.visit_i64(number as i64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        self.visit_i64(tidy(text).parse().map_err(|_| E::invalid_type(de::Unexpected::Str(text), &self))?)
    }
}

impl<const LEAST: i32, const MOST: i32> JsonSchema for Within<LEAST, MOST> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("From{LEAST}To{MOST}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": LEAST, "maximum": MOST })
    }
}

/// The `format` key of any file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unsigned", into = "Unsigned")]
pub struct Format;

impl From<Format> for Unsigned {
    fn from(_: Format) -> Self {
        Self(1)
    }
}

impl TryFrom<Unsigned> for Format {
    type Error = String;

    fn try_from(version: Unsigned) -> Result<Self, String> {
        match version.0 {
            1 => Ok(Self),
            0 => Err("there is no format 0; write `format = 1`".into()),
            newer => {
                Err(format!("format {newer} is newer than this game, which reads format 1; update the game"))
            }
        }
    }
}
