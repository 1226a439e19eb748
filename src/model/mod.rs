//! The game's nouns, as plain data: nothing here resolves a rule.

mod card;
mod condition;
mod damage;
mod effect;
mod effect_text;
mod goal;
mod id;
mod offer;
mod order;
mod power;
mod range;
mod role;
mod rulebook;
mod schema;
mod sheet;
mod state;
mod status;
mod words;

pub use card::*;
pub use condition::*;
pub use damage::*;
pub use effect::*;
pub use goal::*;
pub use id::*;
pub use offer::*;
pub use order::*;
pub use power::*;
pub use range::*;
pub use role::*;
pub use rulebook::*;
pub use schema::one_of;
pub use sheet::*;
pub use state::*;
pub use status::*;
pub use words::*;
