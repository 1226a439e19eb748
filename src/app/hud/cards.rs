//! The bottom bar: the question, and a card for each answer.

use egui::{Align, Align2, CornerRadius, Layout, Rect, Sense, Stroke, StrokeKind, text::LayoutJob, vec2};

use super::{Touched, View};
use crate::app::{
    plan::{Card, Hand, Intent, Selection, Tool},
    prelude::*,
};

const HEIGHT: f32 = 90.0;
const BUTTON: f32 = 108.0;

pub(super) fn show(ui: &mut Ui, view: &View, selection: &Selection, touched: &mut Touched) {
    let hand = &*view.hand;
    if hand.creature.is_none() {
        let is_over = view.session.fight.outcome().is_some() && view.playback.has_caught_up(&view.session);
        let text = if is_over { "The fight is over." } else { "Space hurries things along." };
        ui.centered_and_justified(|ui| ui.label(widgets::faint(text)));
        return;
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
            aims(ui, hand, selection, touched);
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
            if widgets::main_button(ui, text, vec2(BUTTON, HEIGHT)).on_hover_text("Enter").clicked() {
                touched.intents.push(Intent::Give(order.clone()));
            }
        }
        let width = (ui.available_width() / hand.cards.len() as f32 - 6.0).clamp(104.0, 176.0);
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            egui::ScrollArea::horizontal().show(ui, |ui| {
                for (index, card) in hand.cards.iter().enumerate() {
                    let response = draw(ui, card, index, width, card.intent == Intent::Take(selection.tool));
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
fn aims(ui: &mut Ui, hand: &Hand, selection: &Selection, touched: &mut Touched) {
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
        ui.label(widgets::faint(format!("{} Aim (Q)", icon::CROSSHAIR)));
    }
}

fn draw(ui: &mut Ui, card: &Card, index: usize, width: f32, is_held: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::CLICK);
    let mut painter = ui.painter_at(rect);
    painter.multiply_opacity(if card.refusal.is_some() { 0.38 } else { 1.0 });
    painter.rect_filled(rect, 6, theme::SLATE);
    let band = rect.with_max_y(rect.top() + 24.0);
    painter.rect_filled(band, CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 }, card.color);
    let write = |text: &str, font, color, area: Rect, rows| {
        let mut job = LayoutJob::simple(text.to_owned(), font, color, area.width());
        job.wrap.max_rows = rows;
        job.wrap.break_anywhere = rows == 1;
        painter.galley(area.min, painter.layout_job(job), color);
    };
    let inner = rect.shrink2(vec2(7.0, 3.0));
    write(&card.title, theme::bold(13.0), Color32::WHITE, inner.with_max_x(inner.right() - 11.0), 1);
    if index < 9 {
        painter.text(
            band.right_center() - vec2(6.0, 0.0),
            Align2::RIGHT_CENTER,
            index + 1,
            theme::bold(11.0),
            theme::BRASS,
        );
    }
    write(&card.subtitle, theme::regular(11.5), theme::BRASS, inner.with_min_y(band.bottom() + 1.0), 1);
    let top = band.bottom() + if card.subtitle.is_empty() { 3.0 } else { 16.0 };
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
            for (heading, text) in power.card() {
                widgets::entry(ui, heading, theme::FADED, &text);
            }
        }
        None => {
            ui.label(&card.text);
        }
    }
    if let Some(refusal) = &card.refusal {
        ui.label(RichText::new(format!("Not now: {refusal}.")).color(theme::BLOOD));
    }
}
