//! Keys and clicks, before any screen sees them.

mod controls;
mod double_click;
mod egui_fixes;
mod key_combo;
mod keyboard;

use bevy::prelude::*;

pub use self::controls::{Bindings, Control};
pub use self::double_click::ClickScope;
pub use self::key_combo::ModifierKey;
pub use self::keyboard::{Controls, Keyboard};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((keyboard::plugin, double_click::plugin, egui_fixes::plugin));
}
