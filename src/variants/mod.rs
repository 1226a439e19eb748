//! The house rules, a file each, which starts with the rule's descriptor. No rule imports another: what several
//! need is in [`common`].

pub mod common;
mod descriptor;
pub mod flail;
pub mod initiative_slip;
pub mod line;
pub mod miscasts;
pub mod miss_reactions;
pub mod movement;
pub mod ongoing;
pub mod openings;
mod option;
pub mod overkill;
pub mod player_rolls;
pub mod scatter;
pub mod sweep;
pub mod unseen;

pub use descriptor::{FactContext, HouseRule, SourceText};
pub use option::{AnyOption, Options, RuleOption};

/// The one list of the built-in rules. Their plugins are added in this order, and menus follow it.
pub const BUILT_IN: &[HouseRule] = &[
    line::LINE,
    scatter::SCATTER,
    sweep::SWEEP,
    flail::FLAIL,
    openings::OPENINGS,
    miss_reactions::MISS_REACTIONS,
    overkill::OVERKILL,
    ongoing::ONGOING,
    movement::MOVEMENT,
    initiative_slip::INITIATIVE_SLIP,
    player_rolls::PLAYER_ROLLS,
    unseen::UNSEEN,
    miscasts::MISCASTS,
];
