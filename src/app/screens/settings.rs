//! The settings dialog, which opens over any screen.

use bevy::prelude::*;
use bevy_egui::egui::{self, Grid, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::input::{Bindings, Control, Keyboard};
use crate::app::platform::SettingsFile;
use crate::app::ui::{SharedDialogs, widgets};
use crate::content::{General, Pace, Policy, Settings};
use crate::model::capitalized;
use crate::rulebook::Topic;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SettingsDialog>().add_systems(Update, listen_for_key).add_systems(
        EguiPrimaryContextPass,
        show.in_set(SharedDialogs).run_if(|dialog: Res<SettingsDialog>| dialog.is_open),
    );
}

#[derive(Resource, Default)]
pub struct SettingsDialog {
    pub is_open: bool,
    tab: Tab,
    rebinding: Rebinding,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    General,
    Questions,
    Keys,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Rebinding {
    #[default]
    No,
    Listening(Control),
    /// The key that was just bound must not also act on the dialog.
    JustBound,
}

fn listen_for_key(
    mut dialog: ResMut<SettingsDialog>,
    keyboard: Res<Keyboard>,
    mut settings: ResMut<Settings>,
) {
    match (dialog.rebinding, keyboard.typed.first()) {
        (Rebinding::Listening(control), Some(combo)) => {
            Bindings::rebind(&mut settings, control, combo.clone());
            dialog.rebinding = Rebinding::JustBound;
        }
        (Rebinding::JustBound, _) => dialog.rebinding = Rebinding::No,
        _ => {}
    }
}

fn show(
    mut contexts: EguiContexts,
    mut dialog: ResMut<SettingsDialog>,
    mut settings: ResMut<Settings>,
    file: Res<SettingsFile>,
) -> Result {
    let (context, mut edited) = (contexts.ctx_mut()?, settings.clone());
    let was_rebinding = dialog.rebinding != Rebinding::No;
    let shown = widgets::modal(context, "settings")
        .show(context, |ui| form(ui, &mut dialog, &mut edited, file.fault.as_deref()));
    if shown.inner || shown.backdrop_response.clicked() || (!was_rebinding && shown.should_close()) {
        (dialog.is_open, dialog.rebinding) = (false, Rebinding::No);
    }
    settings.set_if_neq(edited);
    Ok(())
}

/// Returns whether Done was clicked.
fn form(ui: &mut Ui, dialog: &mut SettingsDialog, settings: &mut Settings, fault: Option<&str>) -> bool {
    ui.set_width(660.0);
    if dialog.rebinding == Rebinding::JustBound {
        ui.input_mut(|input| input.events.clear());
    }
    ui.horizontal(|ui| {
        ui.heading("Settings");
        ui.add_space(20.0);
        for (tab, name) in [(Tab::General, "General"), (Tab::Questions, "Questions"), (Tab::Keys, "Keys")] {
            widgets::choice(ui, &mut dialog.tab, tab, name);
        }
    });
    ui.separator();
    if let Some(fault) = fault {
        ui.label(widgets::fault(fault));
    }
    let height = (ui.ctx().content_rect().height() - 180.0).min(450.0);
    widgets::scroll(height).auto_shrink(false).show(ui, |ui| match dialog.tab {
        Tab::General => general(ui, &mut settings.general),
        Tab::Questions => questions(ui, settings),
        Tab::Keys => keys(ui, settings, &mut dialog.rebinding),
    });
    ui.add_space(8.0);
    widgets::main_button(ui, "Done", vec2(ui.available_width(), 36.0)).clicked()
}

fn row(ui: &mut Ui, name: &str, note: &str, fill: impl FnOnce(&mut Ui)) {
    widgets::caption(ui, name);
    ui.horizontal(fill);
    ui.label(widgets::faint(note));
    ui.add_space(6.0);
}

fn general(ui: &mut Ui, general: &mut General) {
    row(ui, "Animation", "Whatever the pace, the log and the recap tell what happened.", |ui| {
        for &pace in Pace::ALL {
            widgets::choice(ui, &mut general.pace, pace, &capitalized(&pace.to_string()));
        }
    });
    row(ui, "Motion", "Reduced motion leaves out hops, lunges, shakes, spins and swelling blasts.", |ui| {
        widgets::choice(ui, &mut general.reduced_motion, false, "Full");
        widgets::choice(ui, &mut general.reduced_motion, true, "Reduced");
    });
    row(ui, "Ending a turn", "A turn is not spent while an action point could still be used.", |ui| {
        ui.checkbox(&mut general.confirm_unused_turn, "Ask again if nothing was done");
        ui.checkbox(&mut general.end_spent_turn, "End a spent turn for me");
    });
    row(ui, "Interface scale", "It grows only as far as the window has room for.", |ui| {
        for percent in [100, 125, 150, 175, 200] {
            widgets::choice(ui, &mut general.scale.0, percent, &format!("{percent}%"));
        }
    });
    let has_sound = cfg!(feature = "audio");
    let note = if has_sound { "" } else { "This build has no sound: it was made without the audio feature." };
    row(ui, "Sound", note, |ui| {
        for (volume, name) in [(0, "Off"), (30, "Low"), (60, "Medium"), (100, "Full")] {
            ui.add_enabled_ui(has_sound, |ui| widgets::choice(ui, &mut general.volume.0, volume, name));
        }
    });
}

fn questions(ui: &mut Ui, settings: &mut Settings) {
    ui.label(widgets::faint(
        "With Always, the AI answers for you. It declines only what would do more harm than good.",
    ));
    let text = "Do not ask about a guard, such as Ward, that could not turn the hit";
    ui.checkbox(&mut settings.general.pass_futile_guards, text);
    Grid::new("questions").spacing([6.0, 7.0]).show(ui, |ui| {
        for topic in Topic::all() {
            ui.label(topic.setting.label);
            for &policy in
                Policy::ALL.iter().filter(|&&policy| policy != Policy::Never || topic.setting.can_decline)
            {
                let button = egui::Button::new(capitalized(&policy.to_string()))
                    .selected(settings.policy(topic) == policy);
                if ui.add_sized([72.0, 26.0], button).clicked() {
                    settings.questions.insert(topic, policy);
                }
            }
            ui.end_row();
        }
    });
}

fn keys(ui: &mut Ui, settings: &mut Settings, rebinding: &mut Rebinding) {
    let bindings = Bindings::of(settings);
    ui.horizontal(|ui| {
        if ui.add_enabled(!settings.keys.is_empty(), egui::Button::new("Reset to default keys")).clicked() {
            settings.keys.clear();
        }
        ui.label(widgets::faint("Click a key, then press the one that you want."));
    });
    for fault in &bindings.faults {
        ui.label(widgets::fault(fault));
    }
    Grid::new("keys").spacing([10.0, 3.0]).show(ui, |ui| {
        let (left, right) = Control::ALL.split_at(Control::ALL.len().div_ceil(2));
        for (index, first) in left.iter().enumerate() {
            for &control in [first].into_iter().chain(right.get(index)) {
                let is_listening = *rebinding == Rebinding::Listening(control);
                let text = if is_listening { "Press a key".into() } else { bindings.name(control) };
                if ui.add_sized([104.0, 22.0], egui::Button::new(text).selected(is_listening)).clicked() {
                    *rebinding = if is_listening { Rebinding::No } else { Rebinding::Listening(control) };
                }
                ui.label(format!("{:28}", control.meaning()));
            }
            ui.end_row();
        }
    });
}

#[cfg(test)]
mod tests {
    use egui_kittest::kittest::Queryable;

    use super::*;
    use crate::app::testing::harness;

    #[test]
    fn a_click_changes_a_setting_on_each_tab() {
        let state = (SettingsDialog::default(), Settings::default());
        let mut screen = harness(state, |ui, (dialog, settings)| assert!(!form(ui, dialog, settings, None)));
        for label in ["Reduced", "150%", "Questions"] {
            screen.get_by_label(label).click();
            screen.run();
        }
        screen.get_all_by_label("Never").next().unwrap().click();
        screen.run();
        for label in ["Keys", "Q"] {
            screen.get_by_label(label).click();
            screen.run();
        }
        let (dialog, settings) = screen.state();
        assert!(settings.general.reduced_motion && settings.general.scale.0 == 150);
        assert_eq!(settings.policy(Topic::all().next().unwrap()), Policy::Never);
        assert!(dialog.rebinding == Rebinding::Listening(Control::NextAim));
    }
}
