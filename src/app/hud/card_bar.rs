//! The bottom bar: the question, and a card for each answer.

use bevy_egui::egui::{self, Align, Align2, Layout, RichText, Ui, vec2};

use super::card_face::{self, HEIGHT};
use super::context::{HudOutput, HudView, RulingKind, ScreenRequest};
use super::dice_entry;
use super::replay_controls::ReplayControls;
use crate::app::input::Control;
use crate::app::orders::{Intent, Selection, TableCommand, Tool};
use crate::app::session::Pause;
use crate::app::ui::{icon, paint, theme, widgets};
use crate::engine::{QuestionKind, Tone};
use crate::model::{Gait, Order, Range, describe};

const BUTTON: f32 = 108.0;

pub(super) fn show(ui: &mut Ui, view: &HudView, selection: &Selection, out: &mut HudOutput) {
    let options = &*view.options;
    if let Some((dice, purpose)) = view.game.pending_roll.as_ref().filter(|_| view.game.has_caught_up()) {
        return widgets::from_right(ui, |ui| {
            undo_buttons(ui, view, out);
            ui.vertical(|ui| {
                out.table_commands.extend(dice_entry::show(ui, dice, purpose).map(TableCommand::Roll))
            });
        });
    } else if view.game.is_replay() {
        out.replay_command =
            ui.horizontal(|ui| ReplayControls::of(&view.playback).show(ui, &view.bindings)).inner;
        return latest_line(ui, view);
    }
    let Some(asked) = options.creature else { return waiting_bar(ui, view, out) };
    if options.is_out_of_turn {
        let fill = theme::AMBER.gamma_multiply(0.07);
        paint::framed(ui.painter(), ui.max_rect().expand(7.0), 6, fill, (1.5, theme::AMBER));
    }
    widgets::row_from_right(ui, vec2(ui.available_width(), 24.0), |ui| {
        ruling_buttons(ui, view, out);
        aims(ui, view, selection, out);
        widgets::from_left(ui, |ui| {
            let team_color = theme::color_of(view.cast(), asked);
            options.player.iter().for_each(|name| widgets::name_tag(ui, name, team_color));
            let color = if options.is_out_of_turn { theme::AMBER } else { theme::PARCHMENT };
            widgets::truncated(ui, widgets::strong(&options.prompt, 14.0, color));
            widgets::truncated(ui, widgets::faint(hint(view, selection)));
        });
    });
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        finish_button(ui, view, out);
        undo_buttons(ui, view, out);
        let cards = options.page(selection.page);
        let width = (ui.available_width() / cards.len() as f32 - 6.5).clamp(76.0, 186.0);
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            egui::ScrollArea::horizontal().show(ui, |ui| {
                for (card, key) in cards.iter().zip(Control::CARDS) {
                    let is_held =
                        [Intent::SelectTool(selection.tool), Intent::PickMover(asked)].contains(&card.intent);
                    let response = card_face::draw(ui, card, &view.bindings.name(key), width, is_held);
                    if let (true, Intent::Give(order)) = (response.hovered(), &card.intent) {
                        out.hovered_order = Some(order.clone());
                    }
                    let is_clicked = response.on_hover_ui(|ui| card_face::explain(ui, card)).clicked();
                    out.intents.extend((is_clicked && card.refusal.is_none()).then(|| card.intent.clone()));
                }
            });
        });
    });
}

fn finish_button(ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
    let text = match &view.options.decline {
        None => return,
        Some(Order::End) => "End turn",
        _ if view.options.moves.is_empty() => "Pass",
        _ => "Confirm",
    };
    let button = widgets::main_button(ui, text, vec2(BUTTON, HEIGHT));
    let (corner, key) = (button.rect.right_top() + vec2(-7.0, 4.0), view.bindings.name(Control::EndTurn));
    ui.painter().text(corner, Align2::RIGHT_TOP, key, theme::bold(11.0), theme::NIGHT);
    out.intents.extend(button.clicked().then_some(Intent::Finish));
}

/// What the bar shows while nobody is asked.
fn waiting_bar(ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
    let is_over = view.game.has_caught_up() && view.game.fight.outcome().is_some() && view.demo.is_none();
    widgets::from_right(ui, |ui| {
        let button = |ui: &mut Ui, text, key| {
            widgets::button(ui, format!("{text} ({})", view.bindings.name(key)), [BUTTON, 40.0]).clicked()
        };
        if is_over {
            out.opened = out.opened.or(button(ui, "Result", Control::Menu).then_some(ScreenRequest::Result));
        } else if view.control.pause == Pause::GameMaster {
            out.toggled_gm_panel |= button(ui, "Continue", Control::GameMaster);
            undo_buttons(ui, view, out);
        } else {
            out.skipped = button(ui, "Skip", Control::Skip);
        }
        latest_line(ui, view);
    });
}

fn latest_line(ui: &mut Ui, view: &HudView) {
    if let Some(line) = view.playback.log.iter().rev().find(|line| line.tone != Tone::Quiet) {
        let text = RichText::new(&line.text).size(18.0).color(theme::tone_color(line.tone));
        ui.centered_and_justified(|ui| ui.add(egui::Label::new(text).wrap()));
    }
}

fn undo_buttons(ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
    let buttons = [
        (TableCommand::Undo, Control::Undo, view.game.can_undo()),
        (TableCommand::Redo, Control::Redo, view.game.can_redo()),
    ];
    ui.allocate_ui_with_layout(vec2(46.0, HEIGHT), Layout::top_down_justified(Align::Center), |ui| {
        ui.spacing_mut().button_padding.x = 0.0;
        for (command, control, is_open) in buttons {
            let text = RichText::new(control.meaning()).size(12.5);
            let button =
                ui.add_enabled(is_open, egui::Button::new(text).min_size(vec2(46.0, HEIGHT / 2.0 - 2.0)));
            let button = button.on_hover_text(format!("Key: {}", view.bindings.name(control)));
            let why_not = "Undo goes back as far as the last die rolled or secret revealed.";
            out.table_commands.extend(button.on_disabled_hover_text(why_not).clicked().then_some(command));
        }
    });
}

/// Requests to the game master, laid out from the right.
fn ruling_buttons(ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
    let is_telegraph = view.game.table.game_master.is_some()
        && view.game.fight.question().is_some_and(|ask| ask.kind == QuestionKind::Defense);
    let kinds = [
        (RulingKind::Narration, "Narrate", is_telegraph),
        (RulingKind::Defense, "Custom defense", is_telegraph),
        (RulingKind::Aim, "Custom aim", view.options.may_request_aim),
    ];
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    for (kind, text, _) in kinds.into_iter().filter(|kind| kind.2) {
        if ui.button(RichText::new(format!("{} {text}", icon::GAVEL)).size(12.5).color(theme::SKY)).clicked()
        {
            out.opened = view.options.creature.map(|hero| ScreenRequest::Ruling(kind, hero));
        }
    }
}

fn hint(view: &HudView, selection: &Selection) -> &'static str {
    let options = &view.options;
    match (selection.tool, options.creature) {
        (Tool::Power(power), Some(actor)) => match view.cast()[actor][power].range {
            Range::Personal | Range::CloseBurst(_) => "Click the board or the card again to use it.",
            Range::CloseBlast(_) | Range::AreaBurst { .. } => "Click where it should go.",
            _ if !selection.named.is_empty() => "Click the next target, or the same one to stop there.",
            _ if options.targets.is_empty() => "Nobody is in range. Right-click to cancel.",
            _ => "Click a target. Right-click to cancel.",
        },
        _ if !selection.waypoints.is_empty() => {
            "Click where the move is to end. Right-click takes back a waypoint."
        }
        _ if !options.moves.is_empty() => "Nobody moves until you confirm.",
        (Tool::Ready(_), _) => "Pick the card to hold ready.",
        (Tool::Gait(Gait::Charge), _) => "Click an enemy to charge.",
        _ => match (options.reach.is_empty(), options.targets.is_empty() || options.is_out_of_turn) {
            (false, false) => "Click a square to move, or an enemy to attack.",
            (false, true) => "Click a highlighted square.",
            (true, false) => "Click an enemy to attack.",
            (true, true) => "",
        },
    }
}

/// Laid out from the right.
fn aims(ui: &mut Ui, view: &HudView, selection: &Selection, out: &mut HudOutput) {
    let options = &view.options;
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    for aim in options.aims.iter().rev() {
        let is_chosen = selection.aim.as_ref() == Some(&aim.id);
        let button = widgets::toggle(ui, RichText::new(&*aim.id).size(12.5), is_chosen);
        let (wound, effects) = (&aim.wound.name, describe(&aim.wound.effects));
        let meaning = format!("On a crit or a hit by 5 or more, the target is left {wound}: {effects}.");
        if button.on_hover_text(meaning).clicked() {
            out.intents.push(Intent::Aim((!is_chosen).then(|| aim.id.clone())));
        }
    }
    if !options.aims.is_empty() {
        let key = view.bindings.name(Control::NextAim);
        ui.label(widgets::faint(format!("{} Aim ({key})", icon::CROSSHAIR)));
    }
}
