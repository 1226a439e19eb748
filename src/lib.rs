//! A grid tactics game in which every miss goes somewhere.
//!
//! The rules are Bevy systems in a world of their own, and need no window. A [`Fight`] is always either waiting
//! for one creature's [`Order`] or over, and its journal tells what has happened.
//!
//! ```
//! use nearmiss::{Ai, Fight, Level, Scenario};
//!
//! let scenario = Scenario::load("crossroads")?.with_rules("line,scatter,miscasts")?;
//! let mut fight = Fight::new(&scenario, 7);
//! let odds = fight.odds(&"ranger: use longbow on pikeman".parse()?)?;
//! assert!(odds.on(fight.cast().find("hexer")?).hit > 0.0, "the hexer stands behind the pikeman");
//!
//! Ai::new(Level::Quick, 0).finish(&mut fight)?;
//! fight.log().for_each(|line| println!("{line}"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To add a house rule of your own, see [`rule`] and [`add_rules`].

// Some of what the rules offer is only asked for by the window, and some only by the command line.
#![cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code, unused_imports))]

mod ai;
#[cfg(feature = "gui")]
mod app;
mod balance;
#[doc(hidden)]
pub mod bench_hooks;
#[cfg(target_family = "wasm")]
mod browser;
mod campaign;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod content;
mod demo;
mod dice;
mod draft;
mod engine;
mod fight;
mod gauntlet;
mod grid;
mod import;
mod link;
mod model;
mod odds;
mod rulebook;
mod rules;
mod sim;
mod skirmish;
mod table;
#[cfg(test)]
mod tests;
mod variants;
pub mod window;
mod window_request;

pub use ai::{Ai, Level};
#[cfg(target_family = "wasm")]
pub use browser::main;
#[cfg(not(target_family = "wasm"))]
pub use cli::main;
pub use content::{FileError, Scenario};
pub use demo::Demo;
pub use engine::{Ask, Entry};
pub use fight::{Fight, Illegal};
pub use grid::{Space, Square};
pub use model::{
    BadText, Cast, Command, Condition, Conditions, CreatureId, Id, Kind, Label, Order, Outcome, Sheet, Team,
};
pub use odds::{Odds, Risk};
pub use rulebook::{BadRule, add_rules};
pub use rules::Board;

/// What a house rule is made of.
///
/// A rule is a [`HouseRule`](rule::HouseRule) descriptor and a Bevy plugin. The plugin adds systems to the steps of
/// core combat, and may register steps, questions, facts and components of its own, which are then saved, logged
/// and previewed like the built-in ones. `examples/house_rule.rs` is a whole rule.
pub mod rule {
    pub use bevy_app::{self, App, Plugin};
    pub use bevy_ecs;

    pub use crate::dice::{D6, D8, D20, Dice};
    pub use crate::engine::{
        Data, Fact, Omen, Question, QuestionKind, Roll, RulesApp, Secrecy, Stage, Step, Tone,
    };
    pub use crate::model::{Answer, Cast, Choice, CreatureId, Offer, Phase, Serial};
    pub use crate::rules::{
        Affect, Board, Hit, Missed, RelentlessEffect, RelentlessVictims, RollToHit, Strike,
    };
    pub use crate::variants::movement::{PhasePlace, PhasePlan};
    pub use crate::variants::{FactContext, HouseRule, Options, RuleOption};
}
