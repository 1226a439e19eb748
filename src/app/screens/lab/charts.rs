//! The lab's charts.

use bevy::prelude::Message;
use bevy_egui::egui::{self, Color32, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};
use egui_plot::{Bar, BarChart, Plot};
use strum::VariantArray;

use super::ranking;
use crate::app::ui::{glossary, icon, paint, theme, widgets};
use crate::model::capitalized;
use crate::sim::{Group, Measure, NotableFight, Report, Row};

pub const COLORS: [Color32; 2] = [theme::BLUE, theme::TEAMS[1].0];
const ROW: f32 = 30.0;

/// What the lab's buttons ask for.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum LabAction {
    Start,
    Rank,
    Stop,
    Watch(usize, NotableFight),
    SavePage,
    Balance,
    Leave,
}

pub fn show(ui: &mut Ui, report: &Report, status: &str) -> Option<LabAction> {
    let (done, fights) = (report.results.fights(), &report.batch.fights);
    widgets::truncated(ui, widgets::strong(report.batch.scenario.name(), 24.0, theme::PARCHMENT));
    let share = done as f32 / (fights.end - fights.start) as f32;
    ui.add(egui::ProgressBar::new(share).desired_height(4.0).fill(theme::BRASS));
    ui.label(widgets::faint(format!("{} Whiskers are 95% intervals.", report.description())));
    if let Some(comparison) = report.comparison() {
        ui.vertical(|ui| {
            ui.set_min_height(62.0);
            ui.label(RichText::new(comparison).size(15.0).color(theme::AMBER));
        });
    }
    if let Some(warning) = report.cast().unplayed_warning() {
        ui.label(RichText::new(format!("{} {warning}", icon::WARNING)).small());
    }
    let footer = widgets::footer("watch", 62.0, egui::Frame::NONE);
    let action = footer.show(ui, |ui| watch_buttons(ui, report, status)).inner;
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if report.columns().len() < report.batch.rule_sets.len() {
            return card(ui, "With each rule, minus without it", |ui| ranking::show(ui, report));
        }
        let headlines = Measure::headlines(report.cast()).map(|measure| report.row(measure));
        let group = |ui: &mut Ui, group: Group| bars(ui, group.title(), &report.rows(group), true);
        let left = |ui: &mut Ui| {
            bars(ui, "In each fight", &headlines, false);
            [Group::Damage, Group::Fell].into_iter().for_each(|shown| group(ui, shown));
        };
        let right = |ui: &mut Ui| {
            lengths(ui, report);
            [Group::Rules, Group::Dealt, Group::Slew].into_iter().for_each(|shown| group(ui, shown));
        };
        if ui.available_width() < 760.0 {
            left(ui);
            return right(ui);
        }
        ui.columns_const(|[first, second]| {
            left(first);
            right(second);
        });
    });
    action
}

fn watch_buttons(ui: &mut Ui, report: &Report, status: &str) -> Option<LabAction> {
    let mut action = None;
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.set_min_height(25.0);
        ui.spacing_mut().button_padding.x = 7.0;
        for (set, color) in COLORS.into_iter().enumerate().take(report.columns().len()) {
            let name = widgets::strong(format!("{} Watch", icon::FILM_STRIP), 14.0, color);
            let rules = &report.batch.rule_sets[set].name;
            ui.label(name)
                .on_hover_text(format!("A fight under {rules}, ranked by how well the heroes did."));
            for &notable_fight in NotableFight::VARIANTS {
                let button =
                    egui::Button::new(RichText::new(capitalized(&notable_fight.to_string())).color(color));
                action = action.or(ui.add(button).clicked().then_some(LabAction::Watch(set, notable_fight)));
            }
            ui.add_space(8.0);
        }
        widgets::from_right(ui, |ui| {
            action = action.or(ui.button("Save page").clicked().then_some(LabAction::SavePage))
        });
    });
    widgets::truncated(ui, widgets::faint(status));
    action
}

fn card(ui: &mut Ui, title: &str, fill: impl FnOnce(&mut Ui)) {
    widgets::margin(9, 9).stroke((1.0, theme::EDGE)).corner_radius(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(widgets::strong(title.to_uppercase(), 10.5, theme::BRASS));
        ui.spacing_mut().item_spacing.y = 0.0;
        fill(ui);
    });
    ui.add_space(2.0);
}

/// A pair of bars for each row. Rows in one unit share a scale.
fn bars(ui: &mut Ui, title: &str, rows: &[Row], share_scale: bool) {
    let reach = |row: &Row| {
        let ends = row.estimates.iter().map(|it| if it.high.is_finite() { it.high } else { it.mean });
        if row.measure.is_share() { 1.0 } else { ends.fold(f64::MIN_POSITIVE, f64::max) }
    };
    let widest = rows.iter().map(reach).fold(0.0, f64::max);
    if !rows.is_empty() {
        card(ui, title, |ui| {
            rows.iter().for_each(|row| pair(ui, row, if share_scale { widest } else { reach(row) }))
        });
    }
}

fn pair(ui: &mut Ui, row: &Row, widest: f64) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    let (painter, is_share) = (ui.painter(), row.measure.is_share());
    paint::fitted(painter, rect.left_center(), &row.label, theme::regular(13.0), theme::PARCHMENT, 112.0);
    let x = |value: f64| {
        egui::lerp(rect.left() + 116.0..=rect.right() - 140.0, (value / widest).clamp(0.0, 1.0) as f32)
    };
    for (set, estimate) in row.estimates.iter().enumerate() {
        let y = rect.top() + 9.0 + 12.0 * set as f32;
        let bar = Rect::from_x_y_ranges(x(0.0)..=x(estimate.mean), y - 5.0..=y + 5.0);
        painter.rect_filled(bar, 2, COLORS[set]);
        painter.hline(x(estimate.low)..=x(estimate.high), y, Stroke::new(1.5, Color32::WHITE));
        let mean = estimate.format(is_share, false).0;
        paint::right_aligned(painter, pos2(rect.right() - 90.0, y), mean, theme::regular(11.5), COLORS[set]);
    }
    let Some(difference) = row.difference else { return };
    let (text, font, color) = match difference.is_significant() {
        true => (difference.format(is_share, true).0, theme::bold(13.0), theme::AMBER),
        false => ("no difference".into(), theme::regular(11.5), theme::FADED),
    };
    paint::right_aligned(painter, rect.right_center(), text, font, color);
    response.on_hover_ui_at_pointer(|ui| {
        let figures = row.estimates.iter().map(|estimate| estimate.format(is_share, false)).zip(COLORS);
        for ((mean, interval), color) in figures.chain([(difference.format(is_share, true), theme::AMBER)]) {
            glossary::plain_entry(ui, &mean, color, &format!("({interval})"));
        }
    });
}

fn lengths(ui: &mut Ui, report: &Report) {
    const LAST: usize = 20;
    let fights = report.results.fights().max(1) as f64;
    card(ui, "The round in which fights end", |ui| {
        let plot = Plot::new("lengths")
            .height(7.0 * ROW)
            .show_background(false)
            .show_grid([false, true])
            .include_y(0.0)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .show_x(false)
            .show_y(false)
            .grid_spacing(12.0..=26.0)
            .grid_color(theme::EDGE)
            .custom_x_axes(vec![egui_plot::AxisHints::new_x().label_spacing(14.0..=16.0)])
            .x_grid_spacer(egui_plot::uniform_grid_spacer(|_| [1.0, 5.0, 10.0]));
        plot.y_axis_formatter(|mark, _| format!("{}%", mark.value)).show(ui, |plot| {
            for (set, color) in COLORS.into_iter().enumerate() {
                let mut shares = [0.0; LAST + 1];
                for (round, &count) in (0..).zip(report.results.lengths(set)) {
                    shares[LAST.min(round)] += 100.0 * count as f64 / fights;
                }
                let ended = shares.into_iter().enumerate().filter(|(_, share)| *share > 0.0);
                let columns = ended.map(|(round, share)| {
                    Bar::new(round as f64 + 0.4 * set as f64 - 0.2, share).width(0.38).fill(color)
                });
                plot.bar_chart(BarChart::new("", columns.collect()).color(color));
            }
        });
    });
}
