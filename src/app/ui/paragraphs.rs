//! Runs of short paragraphs, which are shown whole or not at all.

use bevy_egui::egui::{Color32, Ui};

use super::{glossary, theme};

/// A bold heading and its text.
pub struct Paragraph {
    heading: String,
    color: Color32,
    text: String,
}

impl Paragraph {
    pub fn new(heading: impl Into<String>, color: Color32, text: impl Into<String>) -> Self {
        Self { heading: heading.into(), color, text: text.into() }
    }

    pub fn show(&self, ui: &mut Ui) {
        glossary::entry(ui, &self.heading, self.color, &self.text);
    }

    fn height(&self, ui: &Ui) -> f32 {
        let mut job = glossary::paragraph(&self.heading, self.color, &self.text);
        job.wrap.max_width = ui.available_width();
        ui.painter().layout_job(job).size().y + ui.spacing().item_spacing.y
    }
}

/// The height that can still be seen below what has been added.
pub fn room(ui: &Ui) -> f32 {
    ui.clip_rect().bottom() - ui.cursor().top()
}

/// Shows as many as there is room for. If any is left out, `rest` says so in its place.
pub fn fit(ui: &mut Ui, paragraphs: &[Paragraph], rest: &str) {
    let rest = Paragraph::new(rest, theme::FADED, "");
    let mut room = room(ui);
    if paragraphs.iter().map(|paragraph| paragraph.height(ui)).sum::<f32>() <= room {
        return paragraphs.iter().for_each(|paragraph| paragraph.show(ui));
    }
    room -= rest.height(ui);
    if room < 0.0 {
        return;
    }
    for paragraph in paragraphs {
        room -= paragraph.height(ui);
        if room >= 0.0 {
            paragraph.show(ui);
        }
    }
    rest.show(ui);
}
