//! The bottom bar: the question, and a card for each answer.

use bevy_egui::egui::{self, Align, Align2, Layout, RichText, Ui, vec2};

use super::card_face::{self, HEIGHT};
use super::context::{HudOutput, HudView, RulingKind, ScreenRequest};
use super::dice_entry;
use super::replay_controls::ReplayControls;
use super::touch;
use crate::app::input::Control;
use crate::app::orders::{Intent, Selection, TableCommand, Tool};
use crate::app::session::Pause;
use crate::app::ui::{icon, paint, theme, widgets};
use crate::engine::{QuestionKind, Tone};
use crate::model::{CreatureId, Gait, Order, Range};

const BUTTON: f32 = 96.0;
const QUESTION: f32 = 21.0;
const WIDEST_CARD: f32 = 210.0;
const GAP: f32 = 4.0;

/// It grows for a question that takes more than one line.
pub(super) fn height(ui: &Ui) -> f32 {
    ui.data(|data| data.get_temp(question_height())).unwrap_or(QUESTION) + HEIGHT + 8.0
}

fn question_height() -> egui::Id {
    egui::Id::new("question height")
}

pub(super) fn show(ui: &mut Ui, view: &HudView, selection: &Selection, out: &mut HudOutput) {
    ui.spacing_mut().item_spacing = vec2(GAP, 2.0);
    let had: f32 = ui.data(|data| data.get_temp(question_height())).unwrap_or(QUESTION);
    let mut needs = QUESTION;
    if let Some(roll) = view.game.pending_roll.as_ref().filter(|_| view.game.has_caught_up()) {
        widgets::from_right(ui, |ui| {
            undo_buttons(ui, view, out);
            ui.vertical(|ui| out.table_commands.extend(dice_entry::show(ui, roll).map(TableCommand::Roll)));
        });
    } else if view.game.is_replay() {
        out.replay_command =
            ui.horizontal(|ui| ReplayControls::of(&view.playback).show(ui, &view.bindings)).inner;
        latest_line(ui, view);
    } else if let Some(asked) = view.options.creature {
        if view.options.is_out_of_turn {
            let fill = theme::AMBER.gamma_multiply(0.07);
            paint::framed(ui.painter(), ui.max_rect().expand2(vec2(7.0, 2.0)), 6, fill, (1.0, theme::AMBER));
        }
        needs = widgets::row_from_right(ui, vec2(ui.available_width(), had), |ui| {
            ui.spacing_mut().button_padding = vec2(6.0, 1.0);
            ruling_buttons(ui, view, out);
            page_buttons(ui, view, selection, out);
            widgets::from_left(ui, |ui| question(ui, view, selection, asked))
        });
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            finish_button(ui, view, out);
            undo_buttons(ui, view, out);
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| cards(ui, view, selection, asked, out));
        });
    } else {
        waiting_bar(ui, view, out);
    }
    if needs != had {
        ui.data_mut(|data| data.insert_temp(question_height(), needs));
        ui.ctx().request_repaint();
    }
}

/// Returns the height that it needs. The hint is left out if there is no room for it.
fn question(ui: &mut Ui, view: &HudView, selection: &Selection, asked: CreatureId) -> f32 {
    let options = &*view.options;
    options.player.iter().for_each(|name| widgets::name_tag(ui, name, theme::color_of(view.cast(), asked)));
    let color = if options.is_out_of_turn { theme::AMBER } else { theme::PARCHMENT };
    let (painter, room, fonts) =
        (ui.painter().clone(), ui.available_width() - GAP, [14.0, 12.5].map(theme::bold));
    let one_line = paint::first_to_fit(&painter, std::slice::from_ref(&options.prompt), &fonts, color, room);
    let galley =
        one_line.unwrap_or_else(|| painter.layout(options.prompt.clone(), theme::bold(12.5), color, room));
    let is_previewed =
        touch::is_in_use(ui) && view.preview.order.is_some() && !view.preview.needs_no_pointing;
    let hint = if is_previewed { "Tap it again to confirm." } else { hint(view, selection) };
    let (size, hint) = (galley.size(), [touch::reworded(ui, hint)]);
    ui.label(galley);
    if let Some(hint) =
        paint::first_to_fit(&painter, &hint, &[theme::regular(12.0)], theme::FADED, room - size.x - 8.0)
    {
        ui.add_space(GAP);
        ui.label(hint);
    }
    size.y.max(QUESTION)
}

/// Laid out from the right.
fn page_buttons(ui: &mut Ui, view: &HudView, selection: &Selection, out: &mut HudOutput) {
    let names: Vec<&str> = view.options.pages().map(|page| page.0).collect();
    if names.len() < 2 {
        return;
    }
    ui.label(widgets::faint(format!("({})", view.bindings.name(Control::MoreActions))));
    for (page, name) in names.into_iter().enumerate().rev() {
        let button = widgets::toggle(ui, RichText::new(name).size(12.0), page == selection.page);
        out.intents.extend(button.clicked().then_some(Intent::ShowPage(page)));
    }
}

/// Each card has the width of its title, and an equal share of what is left.
fn cards(ui: &mut Ui, view: &HudView, selection: &Selection, asked: CreatureId, out: &mut HudOutput) {
    let cards = view.options.page(selection.page);
    let least: Vec<f32> = cards.iter().map(|card| card_face::least_width(ui, card)).collect();
    let spare = ui.available_width() - least.iter().map(|width| width + GAP).sum::<f32>();
    let share = (spare / cards.len() as f32).max(0.0).floor();
    egui::ScrollArea::horizontal().show(ui, |ui| {
        for ((card, least), key) in cards.iter().zip(least).zip(Control::CARDS) {
            let is_held =
                [Intent::SelectTool(selection.tool), Intent::PickMover(asked)].contains(&card.intent);
            let width = (least + share).min(WIDEST_CARD).max(least);
            let response = card_face::draw(ui, card, &view.bindings.name(key), width, is_held);
            if response.hovered() {
                out.hovered_card = Some(card.clone());
                if let Intent::Give(order) = &card.intent {
                    out.hovered_order = Some(order.clone());
                }
            }
            out.intents.extend((response.clicked() && card.refusal.is_none()).then(|| card.intent.clone()));
        }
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
    let (corner, key) = (button.rect.right_top() + vec2(-5.0, 1.0), view.bindings.name(Control::EndTurn));
    ui.painter().text(corner, Align2::RIGHT_TOP, key, theme::bold(10.0), theme::NIGHT);
    out.intents.extend(button.clicked().then_some(Intent::Finish));
}

/// What the bar shows while nobody is asked.
fn waiting_bar(ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
    let is_over = view.game.has_caught_up() && view.game.fight.outcome().is_some() && view.demo.is_none();
    widgets::from_right(ui, |ui| {
        let button = |ui: &mut Ui, text, key| {
            widgets::button(ui, format!("{text} ({})", view.bindings.name(key)), [BUTTON + 14.0, 40.0])
                .clicked()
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
        let text = RichText::new(&line.text)
            .size(if view.game.is_replay() { 13.0 } else { 17.0 })
            .color(theme::tone_color(line.tone));
        ui.centered_and_justified(|ui| ui.add(egui::Label::new(text).wrap()));
    }
}

fn undo_buttons(ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
    let buttons = [
        (TableCommand::Undo, Control::Undo, view.game.can_undo()),
        (TableCommand::Redo, Control::Redo, view.game.can_redo()),
    ];
    ui.allocate_ui_with_layout(vec2(46.0, HEIGHT), Layout::top_down_justified(Align::Center), |ui| {
        ui.spacing_mut().button_padding = egui::Vec2::ZERO;
        for (command, control, is_open) in buttons {
            let text = RichText::new(control.meaning()).size(12.5);
            let button =
                ui.add_enabled(is_open, egui::Button::new(text).min_size(vec2(46.0, HEIGHT / 2.0 - 1.0)));
            let button = button.on_hover_text(format!("Key: {}", view.bindings.name(control)));
            let why_not = "Undo goes back as far as the last die that the game rolled, or secret revealed.";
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
    for (kind, text, _) in kinds.into_iter().filter(|kind| kind.2) {
        if ui.button(RichText::new(format!("{} {text}", icon::GAVEL)).size(12.0).color(theme::SKY)).clicked()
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
            _ if !selection.named.is_empty() => {
                "Click another target, or the same one to attack it alone, once."
            }
            _ if options.targets.is_empty() => "Nobody is in reach. Right-click to cancel.",
            _ => "Click a target. Right-click to cancel.",
        },
        _ if !selection.waypoints.is_empty() => {
            "Click where the move is to end. Right-click takes back a waypoint."
        }
        _ if !options.moves.is_empty() => {
            "Drag each monster, or click it and a square. Nobody moves until you confirm."
        }
        (Tool::Ready(_), _) => "Pick the card to hold ready.",
        (Tool::Gait(Gait::Charge), _) => "Click an enemy to charge.",
        _ if options.offers("stand") => "Stand is under Other actions.",
        _ if options.offers("sustain") => "To keep a power going, use Sustain, under Other actions.",
        _ => match (options.reach.is_empty(), options.targets.is_empty() || options.is_out_of_turn) {
            (false, false) => "Click a square to move, or an enemy to attack.",
            (false, true) => "Click a highlighted square.",
            (true, false) => "Click an enemy to attack.",
            (true, true) if options.offers("action-point") => {
                "End the turn, or act again with Action point, under Other actions."
            }
            (true, true) => "",
        },
    }
}
