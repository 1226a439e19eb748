//! `assets/tables/gauntlet.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::FIGHTS;
use crate::content::{Scenery, Source};
use crate::model::{Id, Label};
use crate::rulebook::Switch;

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| Source::built_in_table("gauntlet"));

#[derive(Deserialize)]
pub struct Tables {
    pub fight: [FightRow; FIGHTS],
    pub hurts: Vec<Switch>,
    pub family: Vec<Family>,
    pub solo: Vec<Solo>,
    pub advice: BTreeMap<Switch, Label>,
    pub guests: BTreeMap<Switch, Vec<Id>>,
}

#[derive(Deserialize)]
pub struct FightRow {
    pub level: i32,
    pub budget: u32,
}

#[derive(Deserialize)]
pub struct Family {
    pub id: Id,
    pub level: i32,
    pub scenery: Scenery,
    pub names: Vec<Label>,
}

#[derive(Deserialize)]
pub struct Solo {
    pub id: Id,
    pub name: Label,
}
