//! From the pointer and the keys to an order and its preview. Whether it is legal is for the rules to say.

pub mod aims;
mod approach;
mod card;
mod click;
mod cursor;
mod highlights;
mod intents;
mod options;
mod pending_blow;
pub mod preview;
mod selection;
mod table_commands;
#[cfg(test)]
mod tests;
mod threat_range;
mod turn_end;

use bevy::prelude::*;

pub use self::aims::{AimChance, LatestAims};
pub use self::card::Card;
pub use self::options::OrderOptions;
pub use self::preview::OrderPreview;
pub use self::selection::{Intent, Selection, Tool};
pub use self::table_commands::{TableCommand, look_alone};
pub use self::threat_range::ThreatRange;
use crate::app::session::{FightSystems, reset};
use crate::app::ui::Screen;

pub(super) fn plugin(app: &mut App) {
    let update = (options::update_options, preview::update_preview, threat_range::update_threats).chain();
    let clear = (reset::<OrderOptions>, reset::<OrderPreview>, reset::<ThreatRange>, reset::<LatestAims>);
    app.add_plugins((
        intents::plugin,
        table_commands::plugin,
        highlights::plugin,
        pending_blow::plugin,
        turn_end::plugin,
    ))
    .add_systems(OnEnter(Screen::Fight), clear)
    .add_systems(Update, (cursor::lift_finger, cursor::move_cursor).chain().in_set(FightSystems::Input))
    .add_systems(Update, update.in_set(FightSystems::Preview));
}
