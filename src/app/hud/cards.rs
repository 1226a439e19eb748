//! The bottom bar: the question, and a card for each answer.

use egui::{Align, Align2, Layout, Stroke, StrokeKind, vec2};

use super::{
    Touched, View,
    card_face::{self, HEIGHT},
    dialogs::Dialog,
    dice_tray,
    petition::{Matter, Petition},
    transport,
};
use crate::app::{
    calls::Call,
    controls::Control,
    plan::{Intent, Selection, Tool},
    prelude::*,
    session::Floor,
};

const BUTTON: f32 = 108.0;

pub(super) fn show(ui: &mut Ui, view: &View, selection: &Selection, touched: &mut Touched) {
    let hand = &*view.hand;
    let has_caught_up = view.session.has_caught_up();
    if let Some((dice, purpose)) = view.session.wanted_roll.as_ref().filter(|_| has_caught_up) {
        return ui
            .with_layout(Layout::right_to_left(Align::Center), |ui| {
                history(ui, view, touched);
                ui.vertical(|ui| touched.calls.extend(dice_tray::show(ui, dice, purpose).map(Call::Roll)));
            })
            .inner;
    } else if view.session.is_replay() {
        touched.cue = ui.horizontal(|ui| transport(&view.playback).show(ui, &view.bindings)).inner;
        return latest_line(ui, view);
    } else if hand.creature.is_none() {
        return interlude(
            ui,
            view,
            has_caught_up && view.session.fight.outcome().is_some() && view.session.trial().is_none(),
            touched,
        );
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
            petitions(ui, view, touched);
            aims(ui, view, selection, touched);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if let Some((player, creature)) = hand.player.as_ref().zip(hand.creature) {
                    widgets::name_plate(ui, player, theme::color_of(view.cast(), creature));
                }
                let color = if hand.is_urgent { theme::AMBER } else { theme::PARCHMENT };
                ui.add(egui::Label::new(widgets::strong(&hand.prompt, 14.0, color)).truncate());
                ui.add(egui::Label::new(widgets::faint(advice(view, selection))).truncate());
            });
        },
    );
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if let Some(order) = &hand.decline {
            let text = match order {
                Order::End => "End turn",
                _ if hand.marchers.is_empty() => "Pass",
                _ => "Confirm",
            };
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
                touched.intents.push(Intent::Finish);
            }
        }
        history(ui, view, touched);
        let cards = hand.page(selection.page);
        let width = (ui.available_width() / cards.len() as f32 - 6.5).clamp(76.0, 186.0);
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            egui::ScrollArea::horizontal().show(ui, |ui| {
                for (card, key) in cards.iter().zip(Control::CARDS) {
                    let response = card_face::draw(
                        ui,
                        card,
                        &view.bindings.name(key),
                        width,
                        card.intent == Intent::Take(selection.tool)
                            || Some(&card.intent) == hand.creature.map(Intent::PickMarcher).as_ref(),
                    );
                    if let (true, Intent::Give(order)) = (response.hovered(), &card.intent) {
                        touched.considered = Some(order.clone());
                    }
                    if response.on_hover_ui(|ui| card_face::explain(ui, card)).clicked()
                        && card.refusal.is_none()
                    {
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
        let button = |ui: &mut Ui, text, key| {
            ui.add_sized([BUTTON, 40.0], egui::Button::new(format!("{text} ({})", view.bindings.name(key))))
                .clicked()
        };
        if is_over {
            touched.opened =
                touched.opened.take().or(button(ui, "Result", Control::Menu).then_some(Dialog::None));
        } else if view.session.floor() == Floor::GameMaster {
            touched.toggled_desk |= button(ui, "Play on", Control::Desk);
            history(ui, view, touched);
        } else {
            touched.skipped = button(ui, "Skip", Control::Skip);
        }
        latest_line(ui, view);
    });
}

fn latest_line(ui: &mut Ui, view: &View) {
    if let Some(line) = view.playback.log.iter().rev().find(|line| line.tone != Tone::Quiet) {
        let text = RichText::new(&line.text).size(18.0).color(theme::tone_color(line.tone));
        ui.centered_and_justified(|ui| ui.add(egui::Label::new(text).wrap()));
    }
}

/// Undo over redo.
fn history(ui: &mut Ui, view: &View, touched: &mut Touched) {
    let ways = [
        (Call::Undo, Control::Undo, view.session.can_undo()),
        (Call::Redo, Control::Redo, view.session.can_redo()),
    ];
    ui.allocate_ui_with_layout(vec2(46.0, HEIGHT), Layout::top_down_justified(Align::Center), |ui| {
        ui.spacing_mut().button_padding.x = 0.0;
        for (call, control, is_open) in ways {
            let text = RichText::new(control.meaning()).size(12.5);
            let button =
                ui.add_enabled(is_open, egui::Button::new(text).min_size(vec2(46.0, HEIGHT / 2.0 - 2.0)));
            let button = button.on_hover_text(format!("Key: {}", view.bindings.name(control)));
            if button
                .on_disabled_hover_text("Undo goes back as far as the last die rolled or secret revealed.")
                .clicked()
            {
                touched.calls.push(call);
            }
        }
    });
}

/// What can be put to the game master. Laid out from the right.
fn petitions(ui: &mut Ui, view: &View, touched: &mut Touched) {
    let is_telegraph = view.session.table.game_master.is_some()
        && view.session.fight.question().is_some_and(|ask| ask.topic == "telegraph");
    let matters = [
        (Matter::Telling, "Narrate", is_telegraph),
        (Matter::Defense, "Own defense", is_telegraph),
        (Matter::Aim, "Own aim", view.hand.may_petition),
    ];
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    for (matter, text, _) in matters.into_iter().filter(|matter| matter.2) {
        if ui.button(RichText::new(format!("{} {text}", icon::GAVEL)).size(12.5).color(theme::SKY)).clicked()
        {
            touched.opened = view.hand.creature.map(|hero| Dialog::Petition(Petition::new(matter, hero)));
        }
    }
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
        _ if !hand.marchers.is_empty() => "Nobody moves until you confirm.",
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
