//! The panels round the board. Each is a function of a `Ui` and a `HudView` that only reports what was done to it.

mod actor_panel;
mod aim_list;
mod board_input;
mod card_bar;
mod card_face;
mod context;
mod demo_bar;
mod desk;
mod dice_entry;
#[cfg(test)]
mod fit_tests;
mod goals;
mod hand_over;
pub mod layout;
pub mod log;
mod odds_panel;
pub mod overlay;
mod replay_controls;
pub mod result;
mod side_panel;
mod stat_block;
mod state;
#[cfg(test)]
mod tests;
pub mod tips;
pub mod top_bar;
mod touch;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use self::context::{HudOutput, HudView, RulingKind, ScreenRequest};
pub use self::desk::GameMasterPanel;
pub use self::replay_controls::ReplayControls;
use crate::app::ui::{Screen, ScreenPanels};

pub(super) fn plugin(app: &mut App) {
    let panels = layout::show_panels.in_set(ScreenPanels).run_if(in_state(Screen::Fight));
    app.add_message::<ScreenRequest>()
        .add_plugins((desk::plugin, replay_controls::plugin, side_panel::plugin, tips::plugin))
        .add_systems(EguiPrimaryContextPass, panels);
}
