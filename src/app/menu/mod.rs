//! The main menu: pick a scenario, who plays each side, and the rules.

pub mod switches;

use egui::{Align2, Panel, Sense, Stroke, StrokeKind, vec2};

use super::{prelude::*, session};
use crate::content::{self, Scenario};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Setup>().add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Menu)));
}

/// Each scenario keeps the rules and seats that the player has given it.
#[derive(Resource)]
struct Setup {
    scenarios: Vec<(Scenario, Seats)>,
    chosen: usize,
}

impl Default for Setup {
    fn default() -> Self {
        let with_seats = |(_, scenario): (_, Scenario)| {
            let seats = Seats::as_meant(&scenario);
            (scenario, seats)
        };
        Self { scenarios: content::scenarios().into_iter().map(with_seats).collect(), chosen: 0 }
    }
}

fn show(
    mut contexts: EguiContexts,
    setup: ResMut<Setup>,
    art: Res<Art>,
    mut commands: Commands,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    let Setup { scenarios, chosen } = setup.into_inner();
    let width = (ui.available_width() * 0.47).min(660.0);
    Panel::right("rules").exact_size(width).resizable(false).frame(widgets::panel(22)).show(ui, |ui| {
        ui.heading("House rules");
        let scenario = &mut scenarios[*chosen].0;
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| switches::show(ui, &mut scenario.rules, &scenario.cast));
    });
    let margin = egui::Frame::new().inner_margin(egui::Margin::symmetric(32, 22));
    Panel::bottom("start").resizable(false).show_separator_line(false).frame(margin).show(ui, |ui| {
        let (scenario, seats) = &mut scenarios[*chosen];
        seating(ui, &scenario.cast, seats);
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            let start = widgets::main_button(
                ui,
                &format!("{} Fight", icon::SWORD),
                vec2(ui.available_width() - 106.0, 46.0),
            );
            if start.clicked() || ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                session::begin(&mut commands, scenario, seats.clone());
            }
            if ui.add_sized([100.0, 46.0], egui::Button::new("Quit")).clicked() {
                exit.write(AppExit::Success);
            }
        });
    });
    egui::CentralPanel::default().frame(margin).show(ui, |ui| {
        title(ui, &art);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, (scenario, _)) in scenarios.iter().enumerate() {
                if poster(ui, &art, scenario, index == *chosen).clicked() {
                    *chosen = index;
                }
            }
        });
    });
    Ok(())
}

/// The name, with an arrow that has just missed it.
fn title(ui: &mut Ui, art: &Art) {
    let name = ui.label(widgets::strong("Near Miss", 54.0, theme::PARCHMENT)).rect;
    let (from, to) = (name.left_bottom() + vec2(0.0, -3.0), name.right_bottom() + vec2(40.0, -3.0));
    ui.painter().extend(egui::Shape::dashed_line(&[from, to], Stroke::new(2.5, theme::AMBER), 10.0, 6.0));
    let arrow = egui::Rect::from_center_size(to + vec2(42.0, 0.0), vec2(84.0, 84.0));
    egui::Image::new((art.prop(super::art::Prop::Arrow).texture, arrow.size())).paint_at(ui, arrow);
    ui.label(RichText::new("Every miss goes somewhere.").size(17.0).color(theme::BRASS));
    ui.add_space(14.0);
}

/// A scenario's name, its briefing, and the two sides facing each other.
fn poster(ui: &mut Ui, art: &Art, scenario: &Scenario, is_chosen: bool) -> egui::Response {
    let color = if is_chosen { theme::PARCHMENT } else { theme::FADED };
    let briefing = ui.painter().layout(
        scenario.briefing.to_string(),
        theme::regular(13.0),
        color,
        ui.available_width() - 28.0,
    );
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 124.0 + briefing.size().y), Sense::click());
    let edge = if is_chosen {
        Stroke::new(2.0, theme::BRASS)
    } else {
        Stroke::new(1.0, if response.hovered() { theme::PARCHMENT } else { theme::SLATE })
    };
    let painter = ui.painter();
    painter.rect(rect, 8, if is_chosen { theme::SLATE } else { theme::INK }, edge, StrokeKind::Inside);
    painter.text(
        rect.min + vec2(14.0, 10.0),
        Align2::LEFT_TOP,
        &scenario.name,
        theme::bold(18.0),
        theme::PARCHMENT,
    );
    painter.galley(rect.min + vec2(14.0, 38.0), briefing, color);

    let cast = &scenario.cast;
    let on_show = cast
        .ids()
        .filter(|creature| !scenario.starts[creature.index()].conditions.contains(&Condition::Hidden));
    let (heroes, monsters): (Vec<_>, Vec<_>) =
        on_show.partition(|&creature| cast[creature].kind == Kind::Hero);
    let spacing = ((rect.width() - 110.0) / (heroes.len() + monsters.len()) as f32).min(52.0);
    for (side, start, way) in [(heroes, rect.left_bottom(), 1.0), (monsters, rect.right_bottom(), -1.0)] {
        for (index, &creature) in side.iter().rev().enumerate() {
            let size = 56.0 + 12.0 * f32::from(cast[creature].size.side());
            widgets::miniature(
                painter,
                start + vec2(way * (42.0 + spacing * index as f32), -22.0 - size * 0.32),
                size,
                art,
                cast,
                creature,
            );
        }
    }
    ui.add_space(6.0);
    response
}

fn seating(ui: &mut Ui, cast: &Cast, seats: &mut Seats) {
    ui.horizontal_wrapped(|ui| {
        for team in cast.teams() {
            ui.label(widgets::strong(&*cast[team].title(), 14.0, theme::livery(cast, team).0));
            ui.selectable_value(seats.of(team), Seat::Human, format!("{} Player", icon::USER));
            ui.selectable_value(seats.of(team), Seat::Ai, format!("{} AI", icon::ROBOT));
            ui.add_space(22.0);
        }
    });
}
