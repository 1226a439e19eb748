//! The campaign: built-in scenarios in order, each with its story, the rules that it brings in, and its medals.

mod feat;
mod medals;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Deserialize;

pub use self::feat::Feat;
pub use self::medals::{Medal, Medals};
use crate::content::{self, Scenario, Source};
use crate::model::{Id, Label};
use crate::rulebook::{Rulebook, Switch};

pub struct Chapter {
    /// Its scenario's.
    pub id: Id,
    /// From 1.
    pub number: usize,
    pub act: Act,
    pub scenario: &'static Scenario,
    pub story: Label,
    /// What follows a win.
    pub ending: Label,
    pub feat: Feat,
    /// The rules that no earlier chapter has.
    pub introduces: Vec<Switch>,
}

#[derive(Clone, PartialEq)]
pub struct Act {
    pub number: usize,
    pub name: Label,
}

#[derive(Deserialize)]
struct CampaignFile {
    act: Vec<ActEntry>,
}

#[derive(Deserialize)]
struct ActEntry {
    name: Label,
    chapter: Vec<ChapterEntry>,
}

#[derive(Deserialize)]
struct ChapterEntry {
    id: Id,
    story: Label,
    ending: Label,
    feat: Feat,
}

/// In order of play.
pub fn chapters() -> &'static [Chapter] {
    static ALL: LazyLock<Vec<Chapter>> = LazyLock::new(|| {
        let (mut chapters, mut met) = (Vec::new(), BTreeSet::new());
        for (number, ActEntry { name, chapter }) in
            (1..).zip(Source::built_in_table::<CampaignFile>("campaign").act)
        {
            for ChapterEntry { id, story, ending, feat } in chapter {
                let found = content::scenarios().iter().find(|(known, _)| id.is(known));
                let scenario = &found.expect("every chapter is a built-in scenario").1;
                let introduces =
                    scenario.rules.switches.iter().copied().filter(|&rule| met.insert(rule)).collect();
                let (act, number) = (Act { number, name: name.clone() }, chapters.len() + 1);
                chapters.push(Chapter { id, number, act, scenario, story, ending, feat, introduces });
            }
        }
        chapters
    });
    &ALL
}

impl Chapter {
    pub fn named(name: &Label) -> Option<&'static Self> {
        chapters().iter().find(|chapter| chapter.scenario.name == *name)
    }

    /// Whether a scenario has this chapter's own rules, map and creatures.
    pub fn is_played_in(&self, scenario: &Scenario) -> bool {
        let own = self.scenario;
        (&own.rules, &own.map, &own.cast, &own.starts)
            == (&scenario.rules, &scenario.map, &scenario.cast, &scenario.starts)
    }

    pub fn is_as_written(&self) -> bool {
        static RULES: LazyLock<Option<Rulebook>> = LazyLock::new(|| content::preset("as-written"));
        RULES.as_ref() == Some(&self.scenario.rules)
    }

    /// What earns a medal, as an instruction.
    pub fn task(&self, medal: Medal) -> &str {
        match medal {
            Medal::Win => "Win the fight",
            Medal::Clean => "Win with no hero ever dropping to 0 hit points",
            Medal::Feat => &self.feat.text,
        }
    }
}

impl Act {
    pub fn heading(&self) -> String {
        format!("Act {}: {}", "I".repeat(self.number), self.name)
    }
}
