//! How one card is drawn, and all that it says.

use bevy_egui::egui::{self, Color32, CornerRadius, Sense, Ui, pos2, vec2};

use super::odds_panel;
use crate::app::orders::Card;
use crate::app::ui::{Paragraph, paint, paragraphs, theme, widgets};

pub const HEIGHT: f32 = 49.0;
const BAND: f32 = 18.0;
const LINE: f32 = 14.5;
const PADDING: f32 = 5.0;
/// The room that the key takes beside the title, and the usage mark beside the range.
const CORNER: f32 = 11.0;
const SMALLEST_TITLE: f32 = 10.0;

/// The least width at which its title is whole.
pub(super) fn least_width(ui: &Ui, card: &Card) -> f32 {
    let title = ui.painter().layout_no_wrap(card.title.clone(), theme::bold(SMALLEST_TITLE), Color32::WHITE);
    (title.size().x + 2.0 * PADDING + CORNER).ceil()
}

/// A text, and then ever shorter ones that leave out its last clauses.
fn wordings(text: &str, separator: &str, more: &str) -> Vec<String> {
    let plain = text.replace(" damage;", ";").replace(". Also, ", "; ").replace("; otherwise", ", or else");
    let clauses: Vec<&str> = plain.split(separator).collect();
    let shorter = (1..clauses.len()).rev().map(|kept| clauses[..kept].join(separator) + more);
    [text.to_owned(), plain.clone()].into_iter().chain(shorter).collect()
}

pub(super) fn draw(ui: &mut Ui, card: &Card, key: &str, width: f32, is_held: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::CLICK);
    let label = || format!("{}, {}, {}", card.title, card.subtitle, card.text);
    widgets::set_label(&response, egui::WidgetType::Button, label);
    let mut painter = ui.painter().clone();
    painter.multiply_opacity(if card.refusal.is_some() { 0.38 } else { 1.0 });
    painter.rect_filled(rect, 5, theme::SLATE);
    let (band, inner) = (rect.with_max_y(rect.top() + BAND), rect.shrink2(vec2(PADDING, 0.0)));
    painter.rect_filled(band, CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 }, card.color);
    let rows = [band.center().y, band.bottom() + 0.5 + LINE / 2.0, band.bottom() + 0.5 + LINE * 1.5];
    let write = |wordings: &[String], fonts: &[egui::FontId], color, row: usize, room| {
        let galley = paint::first_to_fit(&painter, wordings, fonts, color, room);
        galley
            .into_iter()
            .for_each(|it| painter.galley(pos2(inner.left(), rows[row] - it.size().y / 2.0), it, color));
    };
    let (beside_corner, fonts) = (inner.width() - CORNER, [11.5, 10.0].map(theme::regular));
    if key.chars().count() == 1 {
        paint::right_aligned(&painter, pos2(inner.right(), rows[0]), key, theme::bold(11.0), theme::BRASS);
    }
    if let Some(power) = &card.power {
        let mark = theme::usage_mark(power.usage);
        paint::right_aligned(
            &painter,
            pos2(inner.right() + 1.0, rows[1]),
            mark,
            theme::regular(11.0),
            theme::BRASS,
        );
    }
    let title_fonts = [13.0, 11.5, SMALLEST_TITLE].map(theme::bold);
    write(std::slice::from_ref(&card.title), &title_fonts, Color32::WHITE, 0, beside_corner);
    let first_sentence = card.text.split_inclusive(". ").next().unwrap_or_default();
    let wrapped =
        painter.layout(first_sentence.trim().into(), theme::regular(11.0), theme::PARCHMENT, inner.width());
    if card.subtitle.is_empty() && wrapped.rows.len() <= 2 {
        painter.galley(pos2(inner.left(), band.bottom()), wrapped, theme::PARCHMENT);
    } else {
        write(&wordings(&card.subtitle, ", ", ""), &fonts, theme::BRASS, 1, beside_corner);
        let mut texts = wordings(&card.text, "; ", ", and more");
        let first = texts[1].split("; ").next().unwrap_or_default().to_owned();
        let openings: Vec<String> =
            first.rmatch_indices(' ').map(|(end, _)| format!("{}…", &first[..end])).collect();
        texts.extend([first].into_iter().chain(openings));
        write(&texts, &fonts, theme::PARCHMENT, if card.subtitle.is_empty() { 1 } else { 2 }, inner.width());
    }
    let edge = match (is_held, response.hovered()) {
        (true, _) => (2.5, theme::BRASS),
        (_, true) => (1.5, theme::PARCHMENT),
        _ => (1.0, theme::EDGE),
    };
    paint::outline(&painter, rect, 5, edge);
    response
}

/// The card's full text, and the reason if it cannot be played.
pub(super) fn explain(ui: &mut Ui, card: &Card) {
    odds_panel::heading(ui, &card.title);
    let refusal = card.refusal.iter().map(|why| Paragraph::new("Not now", theme::RED, why.to_string()));
    let mut lines: Vec<Paragraph> = refusal.collect();
    match &card.power {
        Some(power) => {
            lines.push(Paragraph::new(power.headline(), theme::BRASS, power.price()));
            lines.extend(
                power.card().into_iter().map(|(heading, text)| Paragraph::new(heading, theme::FADED, text)),
            );
        }
        None => lines.push(Paragraph::new(&card.subtitle, theme::BRASS, &card.text)),
    }
    paragraphs::fit(ui, &lines, "Its stat block has the rest");
}
