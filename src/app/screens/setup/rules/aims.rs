//! The table of aims as a form. A built-in aim can be changed, but not removed.

use bevy_egui::egui::{self, RichText, Ui};

use crate::app::platform::document;
use crate::app::ui::effects_field::EffectsField;
use crate::app::ui::{forms, icon, widgets};
use crate::content::{self, limits};
use crate::draft::free_id;
use crate::model::{Aim, Id, Wound};

const WEAPONS: [&str; 4] = ["slashing", "piercing", "bludgeoning", "spell"];

pub(super) fn show(ui: &mut Ui, aims: &mut Vec<Aim>) {
    let memory = ui.id().with("aim");
    let mut chosen: usize = ui.data(|data| data.get_temp(memory)).unwrap_or(0);
    ui.label(widgets::faint(
        "Under Overkill, a hero may declare an aim. It takes effect on a crit, or a hit by 5 or more.",
    ));
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for (place, aim) in aims.iter().enumerate() {
            widgets::choice(ui, &mut chosen, place, &aim.id.title());
        }
        if aims.len() < limits::MOST_AIMS && ui.button(format!("{} New aim", icon::PLUS)).clicked() {
            let id = free_id(&"new-aim".into(), |id| aims.iter().any(|aim| aim.id.is(id)));
            let wound = Wound { name: "sprawling".into(), effects: "prone".parse().into_iter().collect() };
            chosen = aims.len();
            aims.push(Aim { id, anatomy: None, melee: false, keywords: Vec::new(), wound });
        }
    });
    chosen = chosen.min(aims.len().saturating_sub(1));
    ui.data_mut(|data| data.insert_temp(memory, chosen));
    let Some(mut aim) = aims.get(chosen).cloned() else { return };
    let standard = content::no_rules().tables.aims.into_iter().find(|standard| standard.id == aim.id);
    let shown = ui.push_id(chosen, |ui| {
        widgets::card(ui, |ui| {
            if standard.is_none() {
                widgets::caption(ui, "Name");
                let id = forms::deferred_field(ui, "id", &aim.id.title(), "").and_then(|name| word(&name));
                id.into_iter()
                    .for_each(|id| aim.id = free_id(&id, |id| aims.iter().any(|other| other.id.is(id))));
            }
            needs(ui, &mut aim);
            wound(ui, &mut aim.wound);
            ui.add_space(4.0);
            let text = if standard.is_some() { "Back to the standard aim" } else { "Remove it" };
            ui.add_enabled(standard.as_ref() != Some(&aim), egui::Button::new(text)).clicked()
        })
    });
    match if shown.inner { standard } else { Some(aim) } {
        Some(aim) => aims[chosen] = aim,
        None => drop(aims.remove(chosen)),
    }
}

fn word(text: &str) -> Option<Id> {
    document::stem(text).parse().ok().filter(|_| !text.trim().is_empty())
}

fn needs(ui: &mut Ui, aim: &mut Aim) {
    widgets::caption(ui, "The part that the target must have");
    let part = forms::deferred_field(
        ui,
        "part",
        aim.anatomy.as_deref().unwrap_or_default(),
        "None, or a part such as wings",
    );
    part.into_iter().for_each(|part| aim.anatomy = word(&part));
    widgets::caption(ui, "The power that it needs");
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut aim.melee, "Melee only");
        let others = aim.keywords.iter().filter(|keyword| !WEAPONS.contains(&&***keyword)).cloned();
        for keyword in WEAPONS.map(Id::from).into_iter().chain(others).collect::<Vec<_>>() {
            let is_listed = aim.keywords.contains(&keyword);
            if widgets::toggle(ui, RichText::new(&*keyword), is_listed).clicked() {
                aim.keywords.retain(|other| *other != keyword);
                aim.keywords.extend((!is_listed).then_some(keyword));
            }
        }
        ui.label(widgets::faint(if aim.keywords.is_empty() {
            "Any kind will do."
        } else {
            "Any one will do."
        }));
    });
}

fn wound(ui: &mut Ui, wound: &mut Wound) {
    widgets::caption(ui, "What the log says that it leaves the target");
    let name = forms::deferred_field(ui, "wound", &wound.name, "without its sight");
    name.into_iter().filter(|name| !name.is_empty()).for_each(|name| wound.name = name.as_str().into());
    widgets::caption(ui, "What it does");
    EffectsField::new("blinded; -2 AC until the end of its next turn").edit(ui, &mut wound.effects);
}
