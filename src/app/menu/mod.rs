//! The main menu: pick a scenario or make one up, then who plays each side, and the rules.

mod chapters;
mod custom;
mod diorama;
mod lobby;
pub mod switches;

use egui::{Panel, Stroke, vec2};

use self::{custom::Custom, lobby::Lobby};
use super::{art::Prop, prelude::*, session};
use crate::content;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menu>().add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Menu)));
}

/// Each scenario keeps the rules and seats that the player has given it.
#[derive(Resource)]
pub struct Menu {
    chapters: Vec<Lobby>,
    chosen: usize,
    custom: Custom,
    page: Page,
    is_editing_rules: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Chapters,
    Custom,
}

impl Default for Menu {
    fn default() -> Self {
        let chapters =
            content::scenarios().iter().map(|(_, scenario)| Lobby::new(scenario.clone())).collect();
        Self { chapters, chosen: 0, custom: Custom::default(), page: Page::Chapters, is_editing_rules: false }
    }
}

impl Menu {
    /// The place of the built-in scenario after the one with this name, if it is for as many players.
    pub fn chapter_after(&self, name: &Label) -> Option<usize> {
        let place = self.chapters.iter().position(|lobby| lobby.scenario.name == *name)?;
        let is_alike =
            self.chapters.get(place + 1)?.scenario.players == self.chapters[place].scenario.players;
        is_alike.then_some(place + 1)
    }

    pub fn open_at(&mut self, chapter: usize) {
        (self.page, self.chosen) = (Page::Chapters, chapter);
    }
}

fn show(
    mut contexts: EguiContexts,
    menu: ResMut<Menu>,
    art: Res<Art>,
    mut commands: Commands,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    let Menu { chapters, chosen, custom, page, is_editing_rules } = menu.into_inner();
    Panel::left("choices").exact_size(372.0).resizable(false).frame(widgets::panel(20)).show(ui, |ui| {
        title(ui, &art);
        ui.horizontal(|ui| {
            for (tab, text) in [(Page::Chapters, "Scenarios"), (Page::Custom, "Custom skirmish")] {
                let button = egui::Button::new(RichText::new(text).size(14.0)).selected(*page == tab);
                if ui.add_sized([131.0, 28.0], button).clicked() {
                    *page = tab;
                }
            }
            if ui.add_sized([58.0, 28.0], egui::Button::new("Quit")).clicked() {
                exit.write(AppExit::Success);
            }
        });
        ui.add_space(4.0);
        egui::ScrollArea::vertical().id_salt(*page as u8).auto_shrink(false).show(ui, |ui| match page {
            Page::Chapters => chapters::list(ui, chapters, chosen),
            Page::Custom => custom.form(ui, &art),
        });
    });

    let margin = egui::Frame::new().inner_margin(egui::Margin::symmetric(28, 18));
    let fault = custom.fault.clone().filter(|_| *page == Page::Custom);
    let lobby = if *page == Page::Custom { &mut custom.lobby } else { &mut chapters[*chosen] };
    Panel::bottom("start").exact_size(124.0).resizable(false).show_separator_line(false).frame(margin).show(
        ui,
        |ui| {
            if lobby.controls(ui, is_editing_rules, fault.is_none()) {
                session::begin(&mut commands, &lobby.scenario, lobby.company.clone());
            }
        },
    );
    if *is_editing_rules {
        *is_editing_rules = lobby.edit_rules(ui.ctx());
    }
    egui::CentralPanel::default()
        .frame(margin.inner_margin(egui::Margin { bottom: 0, ..margin.inner_margin }))
        .show(ui, |ui| match page {
            Page::Chapters => {
                chapters[*chosen].heading(ui, None);
                diorama::show(ui, &art, &chapters[*chosen].scenario, &[], None);
            }
            Page::Custom => {
                custom.lobby.heading(ui, fault.as_deref());
                custom.field(ui, &art);
            }
        });
    Ok(())
}

/// The name, with an arrow that has just missed it.
fn title(ui: &mut Ui, art: &Art) {
    let name = ui.label(widgets::strong("Near Miss", 44.0, theme::PARCHMENT)).rect;
    let (from, to) = (name.left_bottom() + vec2(0.0, -3.0), name.right_bottom() + vec2(34.0, -3.0));
    ui.painter().extend(egui::Shape::dashed_line(&[from, to], Stroke::new(2.5, theme::AMBER), 10.0, 6.0));
    let arrow = egui::Rect::from_center_size(to + vec2(38.0, 0.0), vec2(76.0, 76.0));
    egui::Image::new((art.prop(Prop::Arrow).texture, arrow.size())).paint_at(ui, arrow);
    ui.label(RichText::new("Every miss goes somewhere.").size(15.0).color(theme::BRASS));
    ui.add_space(8.0);
}
