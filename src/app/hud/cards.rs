//! The bottom bar: the question, and a card for each answer.

use egui::{Align, Align2, CornerRadius, Layout, Rect, Sense, Stroke, StrokeKind, text::LayoutJob, vec2};

use super::{Touched, View, dialogs::Dialog};
use crate::app::{
    controls::Control,
    glossary,
    plan::{Card, Intent, Selection, Tool},
    prelude::*,
};

const HEIGHT: f32 = 88.0;
const BUTTON: f32 = 108.0;

pub(super) fn show(ui: &mut Ui, view: &View, selection: &Selection, touched: &mut Touched) {
    let hand = &*view.hand;
    if hand.creature.is_none() {
        let is_over = view.session.fight.outcome().is_some() && view.playback.has_caught_up(&view.session);
        return interlude(ui, view, is_over, touched);
    }
    if hand.is_urgent {
        ui.painter().rect(
            ui.max_rect().expand(7.0),
            6,
            theme::AMBER.gamma_multiply(0.07),
            Stroke::new(1.5, theme::AMBER),
            StrokeKind::Inside,
        );
    }
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 24.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            aims(ui, view, selection, touched);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let color = if hand.is_urgent { theme::AMBER } else { theme::PARCHMENT };
                ui.add(egui::Label::new(widgets::strong(&hand.prompt, 14.0, color)).truncate());
                ui.add(egui::Label::new(widgets::faint(advice(view, selection))).truncate());
            });
        },
    );
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if let Some(order) = &hand.decline {
            let text = if *order == Order::End { "End turn" } else { "Pass" };
            let button = widgets::main_button(ui, text, vec2(BUTTON, HEIGHT));
            let key = view.bindings.name(Control::EndTurn);
            ui.painter().text(
                button.rect.right_top() + vec2(-7.0, 4.0),
                Align2::RIGHT_TOP,
                key,
                theme::bold(11.0),
                theme::NIGHT,
            );
            if button.clicked() {
                touched.intents.push(Intent::Give(order.clone()));
            }
        }
        let cards = hand.page(selection.page);
        let width = (ui.available_width() / cards.len() as f32 - 6.5).clamp(76.0, 186.0);
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            egui::ScrollArea::horizontal().show(ui, |ui| {
                for (card, key) in cards.iter().zip(Control::CARDS) {
                    let response = draw(
                        ui,
                        card,
                        &view.bindings.name(key),
                        width,
                        card.intent == Intent::Take(selection.tool),
                    );
                    if let (true, Intent::Give(order)) = (response.hovered(), &card.intent) {
                        touched.considered = Some(order.clone());
                    }
                    if response.on_hover_ui(|ui| explain(ui, card)).clicked() && card.refusal.is_none() {
                        touched.intents.push(card.intent.clone());
                    }
                }
            });
        });
    });
}

/// What the bar shows while nobody is asked.
fn interlude(ui: &mut Ui, view: &View, is_over: bool, touched: &mut Touched) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let (text, key) = if is_over { ("Result", Control::Menu) } else { ("Skip", Control::Skip) };
        let button = egui::Button::new(format!("{text} ({})", view.bindings.name(key)));
        if ui.add_sized([BUTTON, 40.0], button).clicked() {
            touched.skipped = !is_over;
            touched.opened = is_over.then_some(Dialog::None);
        }
        let latest = view.playback.log.iter().rev().find(|line| line.tone != Tone::Quiet);
        if let Some(line) = latest {
            let text = RichText::new(&line.text).size(18.0).color(theme::tone_color(line.tone));
            ui.centered_and_justified(|ui| ui.add(egui::Label::new(text).wrap()));
        }
    });
}

fn advice(view: &View, selection: &Selection) -> &'static str {
    let hand = &view.hand;
    match (selection.tool, hand.creature) {
        (Tool::Power(power), Some(actor)) => match view.cast()[actor][power].range {
            Range::Personal | Range::CloseBurst(_) => "Click the board or the card again to use it.",
            Range::CloseBlast(_) | Range::AreaBurst { .. } => "Click where it should go.",
            _ if !selection.named.is_empty() => "Click the next target, or the same one to stop there.",
            _ if hand.targets.is_empty() => "Nobody is in range. Right-click backs out.",
            _ => "Click a target. Right-click backs out.",
        },
        _ if !selection.waypoints.is_empty() => {
            "Click where the move is to end. Right-click takes back a waypoint."
        }
        (Tool::Ready(_), _) => "Pick the card to hold ready.",
        (Tool::Gait(Gait::Charge), _) => "Click whom to charge.",
        _ => match (hand.reach.is_empty(), hand.targets.is_empty() || hand.is_urgent) {
            (false, false) => "Click a square to move, or an enemy to attack.",
            (false, true) => "Click a lit square.",
            (true, false) => "Click an enemy to attack.",
            (true, true) => "",
        },
    }
}

/// Laid out from the right.
fn aims(ui: &mut Ui, view: &View, selection: &Selection, touched: &mut Touched) {
    let hand = &view.hand;
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    for aim in hand.aims.iter().rev() {
        let is_chosen = selection.aim.as_ref() == Some(&aim.id);
        let button = ui.add(egui::Button::new(RichText::new(&*aim.id).size(12.5)).selected(is_chosen));
        let meaning = format!(
            "On a crit or a hit by 5 or more, the target is left {}: {}.",
            aim.wound.name,
            describe(&aim.wound.effects)
        );
        if button.on_hover_text(meaning).clicked() {
            touched.intents.push(Intent::Aim((!is_chosen).then(|| aim.id.clone())));
        }
    }
    if !hand.aims.is_empty() {
        ui.label(widgets::faint(format!(
            "{} Aim ({})",
            icon::CROSSHAIR,
            view.bindings.name(Control::NextAim)
        )));
    }
}

fn draw(ui: &mut Ui, card: &Card, key: &str, width: f32, is_held: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::CLICK);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::WidgetType::Button,
            true,
            format!("{}, {}, {}", card.title, card.subtitle, card.text),
        )
    });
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
        let emblem = theme::PARCHMENT.gamma_multiply(0.13);
        painter.text(
            inner.right_bottom(),
            Align2::RIGHT_BOTTOM,
            theme::power_icon(power),
            theme::regular(38.0),
            emblem,
        );
        let mark = egui::pos2(inner.right(), band.bottom() + 2.0);
        painter.text(
            mark,
            Align2::RIGHT_TOP,
            theme::usage_mark(power.usage),
            theme::regular(13.0),
            theme::BRASS,
        );
    }
    let key = painter.text(
        band.right_center() - vec2(6.0, 0.0),
        Align2::RIGHT_CENTER,
        key,
        theme::bold(11.0),
        theme::BRASS,
    );
    write(
        &card.title,
        theme::bold(if width < 110.0 { 11.5 } else { 13.0 }),
        Color32::WHITE,
        inner.with_max_x(key.left() - 2.0),
        1,
    );
    write(
        &card.subtitle,
        theme::regular(11.5),
        theme::BRASS,
        inner.with_min_y(band.bottom() + 1.0).with_max_x(inner.right() - 14.0),
        1,
    );
    let top = band.bottom() + if card.subtitle.is_empty() { 3.0 } else { 15.0 };
    write(&card.text, theme::regular(11.5), theme::PARCHMENT, inner.with_min_y(top), 3);
    let edge = match (is_held, response.hovered()) {
        (true, _) => Stroke::new(2.5, theme::BRASS),
        (_, true) => Stroke::new(1.5, theme::PARCHMENT),
        _ => Stroke::new(1.0, theme::EDGE),
    };
    painter.rect_stroke(rect, 6, edge, StrokeKind::Inside);
    response
}

/// The whole card, and why it cannot be played if it cannot.
pub(super) fn explain(ui: &mut Ui, card: &Card) {
    ui.label(widgets::strong(&card.title, 15.0, theme::PARCHMENT));
    match &card.power {
        Some(power) => {
            ui.label(widgets::faint(power.price()));
            ui.label(RichText::new(power.headline()).color(theme::BRASS));
            let lines = power.card();
            lines.iter().for_each(|(heading, text)| drop(widgets::entry(ui, heading, theme::FADED, text)));
            ui.separator();
            glossary::list(ui, &lines.into_iter().fold(power.headline(), |all, line| all + " " + &line.1));
        }
        None => {
            ui.label(&card.text);
        }
    }
    if let Some(refusal) = &card.refusal {
        ui.label(RichText::new(format!("Not now: {refusal}.")).color(theme::BLOOD));
    }
}
