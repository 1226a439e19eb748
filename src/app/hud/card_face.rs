//! How one card is drawn, and what it says on hover.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align2, Color32, CornerRadius, Rect, RichText, Sense, Ui, pos2, vec2};

use crate::app::orders::Card;
use crate::app::ui::{glossary, paint, theme, widgets};

pub const HEIGHT: f32 = 88.0;

pub(super) fn draw(ui: &mut Ui, card: &Card, key: &str, width: f32, is_held: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::CLICK);
    let label = || format!("{}, {}, {}", card.title, card.subtitle, card.text);
    widgets::set_label(&response, egui::WidgetType::Button, label);
    let mut painter = ui.painter_at(rect);
    painter.multiply_opacity(if card.refusal.is_some() { 0.38 } else { 1.0 });
    painter.rect_filled(rect, 6, theme::SLATE);
    let band = rect.with_max_y(rect.top() + 22.0);
    painter.rect_filled(band, CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 }, card.color);
    let write = |text: &str, font, color, area: Rect, rows| {
        let mut job = LayoutJob::simple(text.to_owned(), font, color, area.width());
        job.wrap.max_rows = rows;
        job.wrap.break_anywhere = rows == 1;
        painter.galley(area.min, painter.layout_job(job), color);
    };
    let inner = rect.shrink2(vec2(7.0, 3.0));
    if let Some(power) = &card.power {
        let (emblem, faint) = (theme::power_icon(power), theme::PARCHMENT.gamma_multiply(0.13));
        painter.text(inner.right_bottom(), Align2::RIGHT_BOTTOM, emblem, theme::regular(38.0), faint);
        let (at, usage) = (pos2(inner.right(), band.bottom() + 2.0), theme::usage_mark(power.usage));
        painter.text(at, Align2::RIGHT_TOP, usage, theme::regular(13.0), theme::BRASS);
    }
    let corner = band.right_center() - vec2(6.0, 0.0);
    let key = paint::right_aligned(&painter, corner, key, theme::bold(11.0), theme::BRASS);
    let title_font = theme::bold(if width < 110.0 { 11.5 } else { 13.0 });
    write(&card.title, title_font, Color32::WHITE, inner.with_max_x(key.left() - 2.0), 1);
    let second_line = inner.with_min_y(band.bottom() + 1.0).with_max_x(inner.right() - 14.0);
    write(&card.subtitle, theme::regular(11.5), theme::BRASS, second_line, 1);
    let top = band.bottom() + if card.subtitle.is_empty() { 3.0 } else { 15.0 };
    write(&card.text, theme::regular(11.5), theme::PARCHMENT, inner.with_min_y(top), 3);
    let edge = match (is_held, response.hovered()) {
        (true, _) => (2.5, theme::BRASS),
        (_, true) => (1.5, theme::PARCHMENT),
        _ => (1.0, theme::EDGE),
    };
    paint::outline(&painter, rect, 6, edge);
    response
}

/// The card's full text, and the reason if it cannot be played.
pub(super) fn explain(ui: &mut Ui, card: &Card) {
    ui.label(widgets::strong(&card.title, 15.0, theme::PARCHMENT));
    match &card.power {
        Some(power) => {
            ui.label(widgets::faint(power.price()));
            ui.label(RichText::new(power.headline()).color(theme::BRASS));
            let lines = power.card();
            lines.iter().for_each(|(heading, text)| drop(glossary::entry(ui, heading, theme::FADED, text)));
            ui.separator();
            glossary::list(ui, &lines.into_iter().fold(power.headline(), |all, line| all + " " + &line.1));
        }
        None => drop(ui.label(&card.text)),
    }
    if let Some(refusal) = &card.refusal {
        ui.label(widgets::fault(&format!("Not now: {refusal}.")));
    }
}
