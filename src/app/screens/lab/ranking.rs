//! The house rules in the order of what each does to the win rate.

use bevy_egui::egui::{self, Color32, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::app::ui::{paint, theme, widgets};
use crate::sim::Report;

const ROW: f32 = 28.0;
const NAME: f32 = 110.0;
const COLUMN: f32 = 84.0;

pub(super) fn show(ui: &mut Ui, report: &Report) {
    let (ranking, columns) = (report.ranking(), report.ranking_columns());
    let widest = ranking.iter().map(|effect| effect.changes[0].mean.abs() * 1.3).fold(0.05, f64::max);
    let right_of = |row: Rect, column: usize| {
        row.right_center() - vec2((columns.len() - 1 - column) as f32 * COLUMN, 0.0)
    };
    let (heading, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    for (column, (_, measure)) in columns.into_iter().enumerate() {
        let label = measure.label(report.cast());
        let text = if column == 0 { &label } else { label.trim_end_matches(" asked") };
        paint::right_aligned(
            ui.painter(),
            right_of(heading, column),
            text,
            theme::regular(11.5),
            theme::FADED,
        );
    }
    for effect in ranking {
        let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        let (painter, wins, title) = (ui.painter(), effect.changes[0], effect.switch.title());
        widgets::set_label(&response, egui::WidgetType::Label, || {
            format!("{title}: {}", wins.format(true, true).0)
        });
        paint::fitted(painter, row.left_center(), &title, theme::bold(13.5), theme::PARCHMENT, NAME);
        let span = row.left() + NAME..=row.right() - columns.len() as f32 * COLUMN;
        let x = |change: f64| egui::lerp(span.clone(), (0.5 + change / widest / 2.0).clamp(0.0, 1.0) as f32);
        let (y, color) = (row.center().y, theme::TEAMS[usize::from(wins.mean < 0.0)].0);
        painter.vline(x(0.0), row.y_range(), Stroke::new(1.0, theme::EDGE));
        painter.rect_filled(Rect::from_two_pos(pos2(x(0.0), y - 8.0), pos2(x(wins.mean), y + 8.0)), 2, color);
        painter.hline(x(wins.low)..=x(wins.high), y, Stroke::new(1.5, Color32::WHITE));
        for (column, (index, measure)) in columns.into_iter().enumerate() {
            let change = effect.changes[index];
            let (font, color) = match change.is_significant() {
                true => (theme::bold(13.0), theme::AMBER),
                false => (theme::regular(12.0), theme::FADED),
            };
            paint::right_aligned(
                painter,
                right_of(row, column),
                change.format(measure.is_share(), true).0,
                font,
                color,
            );
        }
        response.on_hover_text_at_pointer(effect.switch.summary);
    }
    ui.label(widgets::faint("A figure in gray may be chance. A bar to the right is in the heroes' favor."));
}
