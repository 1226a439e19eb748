//! Which house rules are on in a fight, and the rules that a program has added. All of it works from the rules' descriptors.

mod option_format;
mod switch;
mod topic;

use std::collections::BTreeSet;

use bevy_app::App;
use serde::{Deserialize, Serialize};
pub use switch::{BadRule, Switch, add_rules};
pub use topic::Topic;

use crate::engine::begin_outside_rules;
use crate::model::{CardLine, RuleTables, Sheet};
use crate::rules::BoardIndex;
use crate::variants::common::strays_plugin;
use crate::variants::{HouseRule, Options};

/// The house rules of one fight. The default lacks the aim and miscast tables, which `content::no_rules` has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rulebook {
    /// The rules that are on.
    pub switches: BTreeSet<Switch>,
    pub options: Options,
    #[serde(flatten)]
    pub tables: RuleTables,
}

impl Rulebook {
    pub fn is_on(&self, rule: &HouseRule) -> bool {
        self.switches.iter().any(|switch| switch.name == rule.name)
    }

    /// Adds the plugin of each rule that is on. A rule that is off adds nothing, so no handler tests a switch.
    pub fn install(&self, app: &mut App) {
        app.insert_resource(self.options.clone()).insert_resource(self.tables.clone());
        if !self.tables.situations.is_empty() {
            app.add_plugins(strays_plugin);
        }
        let add = |app: &mut App, is_built_in| {
            self.switches.iter().filter(|it| it.is_built_in() == is_built_in).for_each(|it| (it.plugin)(app));
        };
        add(app, true);
        begin_outside_rules::<BoardIndex>(app);
        add(app, false);
    }

    /// A creature's traits, with those that the rules add.
    pub fn traits_of(&self, sheet: &Sheet) -> Vec<CardLine> {
        let added = self.switches.iter().flat_map(|switch| (switch.card_lines)(sheet));
        sheet.trait_lines().into_iter().chain(added).collect()
    }
}
