//! Hints for those who play with a finger.

use bevy_egui::egui::Ui;

/// Whether the screen has been touched.
pub(super) fn is_in_use(ui: &Ui) -> bool {
    ui.input(|input| input.has_touch_screen())
}

/// A hint for the mouse, in the words for a finger if one is in use.
pub(super) fn reworded(ui: &Ui, hint: &str) -> String {
    const WORDS: [(&str, &str); 3] =
        [("Right-click to cancel", "Tap the card again to cancel"), ("Click", "Tap"), ("click", "tap")];
    let words = WORDS.iter().filter(|_| is_in_use(ui));
    words.fold(hint.into(), |hint, (mouse, finger)| hint.replace(mouse, finger))
}
