//! Every fact that has been played, with its dice.

use crate::app::prelude::*;

pub(super) fn show(ui: &mut Ui, lines: &[(Tone, String)]) {
    widgets::caption(ui, "Log");
    egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (tone, text) in lines {
            let font = if *tone == Tone::Heading { theme::bold(12.5) } else { theme::regular(12.0) };
            ui.add_space(if *tone == Tone::Heading { 5.0 } else { 0.0 });
            ui.label(RichText::new(text).font(font).color(theme::tone_color(*tone)));
        }
    });
}
