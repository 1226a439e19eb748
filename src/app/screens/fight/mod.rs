//! The fight screen: what covers the HUD's panels, and what pauses the game.

mod dialogs;
pub mod json_output;
mod newcomer_dialog;
mod ruling_dialog;

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use leafwing_input_manager::prelude::ActionState;

use self::dialogs::FightDialog;
pub use self::dialogs::PreviousScreen;
use super::link_dialog::LinkDialog;
use super::settings::SettingsDialog;
use crate::app::hud::GameMasterPanel;
use crate::app::input::{ClickScope, Control};
use crate::app::platform::StayAwake;
use crate::app::session::{ActiveGame, FightSystems, Pause, TurnControl};
use crate::app::ui::Screen;
use crate::app::view::Playback;

pub(super) fn plugin(app: &mut App) {
    let pause = pause_for_dialogs.after(dialogs::toggle_menu);
    app.add_plugins(dialogs::plugin)
        .add_systems(Update, (pause, stay_awake).in_set(FightSystems::Show))
        .add_systems(OnExit(Screen::Fight), |mut controls: Single<&mut ActionState<Control>>| {
            controls.enable()
        });
}

/// Turns the board's keys off while it is covered or someone types, and pauses the AI for a dialog.
fn pause_for_dialogs(
    (dialog, settings, link): (Res<FightDialog>, Res<SettingsDialog>, Option<Res<LinkDialog>>),
    (gm_panel, playback): (Res<GameMasterPanel>, Res<Playback>),
    (mut controls, mut contexts): (Single<&mut ActionState<Control>>, EguiContexts),
    (game, mut control, mut click_scope): (Res<ActiveGame>, ResMut<TurnControl>, ResMut<ClickScope>),
) -> Result {
    let is_covered =
        settings.is_open || link.is_some() || !matches!(*dialog, FightDialog::None | FightDialog::Dismissed);
    let ignores_keys = is_covered || playback.hand_over.is_some() || contexts.ctx_mut()?.text_edit_focused();
    if ignores_keys {
        controls.disable()
    } else {
        controls.enable()
    }
    control.pause = match (gm_panel.is_open, is_covered) {
        (true, _) => Pause::GameMaster,
        (_, true) => Pause::Dialog,
        _ => Pause::None,
    };
    // A double-click must not answer two questions, but the game master's buttons are meant to be pressed repeatedly.
    click_scope.0 = (!gm_panel.is_open).then(|| game.decisions());
    Ok(())
}

fn stay_awake(playback: Res<Playback>, mut requests: MessageWriter<StayAwake>) {
    requests.write_batch(playback.is_animating.then_some(StayAwake));
}
