//! The gallery's panels, for a wide screen and for a phone.

use bevy_egui::egui::{self, Align, Layout, Panel, RichText, Ui, vec2};

use super::state::{Gallery, GalleryAction};
use crate::app::input::Bindings;
use crate::app::screens::link_dialog;
use crate::app::screens::setup::rules::OwnRules;
use crate::app::ui::{forms, icon, manual, theme, widgets};
use crate::demo::Demo;
use crate::rulebook::Switch;
use crate::variants::SourceText;

pub(super) fn lay_out(
    ui: &mut Ui,
    gallery: &mut Gallery,
    bindings: &Bindings,
    own: &OwnRules,
) -> Option<GalleryAction> {
    let action =
        if widgets::is_narrow(ui) { narrow(ui, gallery, bindings) } else { wide(ui, gallery, bindings, own) };
    gallery.is_reading =
        gallery.is_reading && gallery.demo().rule.is_some_and(|rule| full_text(ui.ctx(), rule));
    action
}

/// One board at a time, under a list that drops down.
fn narrow(ui: &mut Ui, gallery: &mut Gallery, bindings: &Bindings) -> Option<GalleryAction> {
    let (margin, mut chosen) = (widgets::margin(8, 6), gallery.chosen);
    ui.spacing_mut().interact_size.y = 34.0;
    let pressed = widgets::footer("controls", 108.0, margin).show(ui, |ui| {
        let replay_controls = gallery.player.as_ref()?.replay_controls();
        let command = ui.horizontal(|ui| replay_controls.show(ui, bindings)).inner;
        let others = ui.horizontal(|ui| {
            let read =
                gallery.demo().rule.is_some() && ui.button(format!("{} The rule", icon::BOOK_OPEN)).clicked();
            read.then_some(GalleryAction::Read).or(sharing_buttons(ui, gallery))
        });
        widgets::truncated(ui, widgets::faint(&gallery.status));
        command.map(GalleryAction::Playback).or(others.inner)
    });
    let left = egui::CentralPanel::default().frame(margin).show(ui, |ui| {
        let top = ui.horizontal(|ui| {
            let home = ui.button(RichText::new(icon::HOUSE).size(18.0));
            widgets::set_label(&home, egui::WidgetType::Button, || "Menu".into());
            let entry = |demo: &Demo| {
                demo.rule.map_or(demo.name().into(), |rule| format!("{}: {}", rule.title(), demo.name()))
            };
            forms::dropdown(ui, "demos", &mut chosen, gallery.demos.iter().map(entry).enumerate());
            home.clicked()
        });
        ui.label(RichText::new(&*gallery.demo().shown().scenario.briefing).size(14.0).color(theme::FADED));
        if let Some(player) = &mut gallery.player {
            let count = player.labels().count();
            let mut pane = gallery.pane.unwrap_or(count - 1);
            if count > 1 {
                ui.columns(count, |columns| {
                    for ((index, label), ui) in player.labels().enumerate().zip(columns) {
                        let tab = egui::Button::new(&**label).selected(index == pane).wrap();
                        pane = if ui.add(tab).clicked() { index } else { pane };
                    }
                });
            }
            gallery.pane = Some(pane);
            player.show_panes(ui, ui.available_rect_before_wrap(), pane..pane + 1);
        }
        top.inner.then_some(GalleryAction::Leave)
    });
    pressed.inner.or(left.inner).or((chosen != gallery.chosen).then_some(GalleryAction::Choose(chosen)))
}

fn sharing_buttons(ui: &mut Ui, gallery: &Gallery) -> Option<GalleryAction> {
    let done = gallery.recording.as_ref().map(|recording| recording.percent);
    let text = done.map_or(format!("{} Save a GIF", icon::FILM_STRIP), |done| format!("{done}%"));
    let record = widgets::button(ui, text, [108.0, 34.0]).clicked().then_some(GalleryAction::Record);
    record.or(widgets::button(ui, link_dialog::BUTTON, [84.0, 34.0])
        .clicked()
        .then_some(GalleryAction::CopyLink))
}

fn wide(ui: &mut Ui, gallery: &mut Gallery, bindings: &Bindings, own: &OwnRules) -> Option<GalleryAction> {
    let list = widgets::fixed(Panel::left("demos"), 250.0, widgets::panel(14));
    let chosen = list.show(ui, |ui| demo_list(ui, gallery)).inner;
    let margin = widgets::margin(14, 10);
    let pressed =
        widgets::footer("controls", 74.0, margin).show(ui, |ui| controls(ui, gallery, bindings)).inner;
    let demo = &gallery.demos[gallery.chosen];
    let middle = egui::CentralPanel::default().frame(margin).show(ui, |ui| {
        let asked = ui.vertical(|ui| heading(ui, demo, own)).inner;
        let area = ui.available_rect_before_wrap();
        gallery.player.iter_mut().for_each(|player| player.show(ui, area));
        asked
    });
    chosen.or(pressed).or(middle.inner)
}

fn heading(ui: &mut Ui, demo: &Demo, own: &OwnRules) -> Option<GalleryAction> {
    let (scenario, is_narrow) = (&demo.shown().scenario, ui.available_width() < 800.0);
    ui.set_min_height(78.0);
    let action = widgets::row_from_right(ui, vec2(ui.available_width(), 34.0), |ui| {
        let action = demo.rule.and_then(|rule| {
            let is_kept = own.is_in_my_rules(rule);
            let (mark, text) =
                if is_kept { (icon::CHECK, "In my rules") } else { (icon::PLUS, "Add to my rules") };
            let keep = widgets::toggle(ui, format!("{mark} {text}"), is_kept).clicked();
            let read = ui.button(format!("{} The whole rule", icon::BOOK_OPEN)).clicked();
            keep.then_some(GalleryAction::Keep(rule, !is_kept)).or(read.then_some(GalleryAction::Read))
        });
        let title = widgets::strong(&*scenario.name, if is_narrow { 18.0 } else { 26.0 }, theme::PARCHMENT);
        widgets::from_left(ui, |ui| widgets::truncated(ui, title));
        action
    });
    ui.label(
        RichText::new(&*scenario.briefing).size(if is_narrow { 13.5 } else { 15.0 }).color(theme::FADED),
    );
    action
}

/// Returns whether it stays open.
fn full_text(context: &egui::Context, rule: Switch) -> bool {
    widgets::until_done(context, "whole rule", |ui| {
        ui.set_width(widgets::dialog_width(context, 680.0));
        ui.label(widgets::strong(rule.title(), 22.0, theme::AMBER));
        widgets::scroll(context.content_rect().height() - 170.0).id_salt(rule.name).show(ui, |ui| {
            if !manual::show(ui, rule.name) {
                ui.label(rule.summary);
            }
            if rule.source == Some(SourceText::Strays) {
                widgets::caption(ui, "Every stray");
                manual::show(ui, "Strays");
            }
            widgets::caption(ui, "Terms");
            manual::show(ui, "Terms");
        });
    })
}

fn demo_list(ui: &mut Ui, gallery: &Gallery) -> Option<GalleryAction> {
    let mut action = widgets::title_bar(ui, "Gallery").then_some(GalleryAction::Leave);
    let memory = ui.id().with("shown");
    let was = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(memory, usize::MAX), gallery.chosen));
    egui::ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for (place, demo) in gallery.demos.iter().enumerate() {
                if place == 0 || gallery.demos[place - 1].rule != demo.rule {
                    ui.add_space(3.0);
                    widgets::caption(ui, &demo.rule.map_or("Several at once".into(), |rule| rule.title()));
                }
                let row = ui.add(egui::Button::selectable(place == gallery.chosen, demo.name()).truncate());
                if was != place && place == gallery.chosen {
                    row.scroll_to_me(None);
                }
                action = action.or(row.clicked().then_some(GalleryAction::Choose(place)));
            }
        });
    });
    action
}

fn controls(ui: &mut Ui, gallery: &Gallery, bindings: &Bindings) -> Option<GalleryAction> {
    let replay_controls = gallery.player.as_ref()?.replay_controls();
    let action = widgets::row_from_right(ui, vec2(ui.available_width(), 34.0), |ui| {
        let record = sharing_buttons(ui, gallery);
        let text = widgets::strong(format!("{} Try it", icon::HAND_GRABBING), 15.0, theme::BRASS);
        let help = "Stop here: drag the figures, pick the dice, change the options or play on.";
        let is_tried = widgets::button(ui, text, [96.0, 34.0]).on_hover_text(help).clicked();
        let command = widgets::from_left(ui, |ui| replay_controls.show(ui, bindings));
        record.or(is_tried.then_some(GalleryAction::Try)).or(command.map(GalleryAction::Playback))
    });
    widgets::truncated(ui, widgets::faint(&gallery.status));
    action
}
