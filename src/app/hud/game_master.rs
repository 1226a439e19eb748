//! The game master's panel. While it is open the fight is paused, and clicks on the board move figures.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::context::{HudOutput, HudView, ScreenRequest};
use crate::app::input::{Control, Controls};
use crate::app::orders::TableCommand;
use crate::app::session::{ActiveGame, FightSystems, reset};
use crate::app::ui::{Screen, icon, theme, widgets};
use crate::app::view::Viewpoint;
use crate::grid::Square;
use crate::model::{Condition, CreatureId, Duration, Presence, number, tidy};
use crate::rules::Ruling;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), reset::<GameMasterPanel>)
        .add_systems(Update, open_by_key.in_set(FightSystems::Input));
}

#[derive(Resource, Default)]
pub struct GameMasterPanel {
    pub is_open: bool,
    picked: Option<CreatureId>,
    hp: String,
    /// The figure being dragged, its starting square, and the last square that it was dragged to.
    dragged: Option<(CreatureId, Square, Square)>,
    is_save_ends: bool,
    words: String,
}

fn open_by_key(mut gm_panel: ResMut<GameMasterPanel>, controls: Controls, game: Res<ActiveGame>) {
    gm_panel.is_open ^= controls.just_pressed(&Control::GameMaster);
    gm_panel.is_open &= !controls.just_pressed(&Control::Back)
        && game.table.game_master.is_some()
        && game.fight.question().is_some();
}

impl GameMasterPanel {
    pub fn marked(&self) -> Option<CreatureId> {
        self.picked.filter(|_| self.is_open)
    }

    /// Drags a figure, for the game master or in a demo that is being tried. Returns whether one is being dragged.
    pub fn drag(
        &mut self,
        board: &egui::Response,
        view: &HudView,
        viewpoint: &Viewpoint,
        out: &mut HudOutput,
    ) -> bool {
        let square = |point| viewpoint.square_at(point);
        if board.drag_started() && (self.is_open || (view.demo.is_some() && view.options.creature.is_some()))
        {
            let origin = board.ctx.input(|input| input.pointer.press_origin());
            let held = origin.and_then(|point| view.tokens.at(square(point))).map(|it| view.tokens.shown(it));
            self.dragged = held.map(|shown| (shown.creature, shown.space.at, shown.space.at));
        }
        let Some((creature, home, last)) = &mut self.dragged else { return false };
        let pointed = board.interact_pointer_pos().map(square);
        if let Some(at) = pointed.filter(|at| at != last && view.game.scenario.map.contains(*at)) {
            let has_left = view.tokens.shown(*creature).space.at != *home;
            let drag = TableCommand::Drag { creature: *creature, at, has_left };
            out.table_commands.push(if at == *home && has_left { TableCommand::Undo } else { drag });
            *last = at;
        }
        self.dragged = self.dragged.filter(|_| board.dragged());
        true
    }

    pub fn click(&mut self, view: &HudView, at: Square, out: &mut HudOutput) {
        match (view.tokens.at(at), self.picked) {
            (Some(creature), _) if Some(creature) != self.picked => self.picked = Some(creature),
            (_, Some(creature)) if view.tokens.shown(creature).space.at != at => {
                out.table_commands.push(TableCommand::Rule(Ruling::Place { creature, at }));
            }
            _ => self.picked = None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
        ui.horizontal(|ui| {
            ui.label(widgets::strong(format!("{} Game master", icon::GAVEL), 16.0, theme::SKY));
            if ui.button("House rules").clicked() {
                out.opened = Some(ScreenRequest::Rules);
            }
        });
        let hint = "Say something, and press Enter";
        let field = widgets::text_field(ui, &mut self.words, hint, ui.available_width(), 200);
        if widgets::is_entered(&field) && !self.words.trim().is_empty() {
            let words = std::mem::take(&mut self.words).as_str().into();
            out.table_commands.push(TableCommand::Rule(Ruling::Narration { words }));
        }
        let cast = view.cast();
        let is_known = |creature: &CreatureId| {
            let shown = view.tokens.shown(*creature);
            !shown.is_secret() && !matches!(shown.presence, Presence::Awaited(_))
        };
        self.picked = self.picked.filter(is_known);
        let name = |creature: CreatureId| {
            let is_dead = view.tokens.shown(creature).presence == Presence::Dead;
            RichText::new(format!("{}{}", cast.name(creature), if is_dead { " (dead)" } else { "" }))
                .color(theme::color_of(cast, creature))
        };
        let chosen = self.picked.map_or(RichText::new("Click a creature, or pick one"), name);
        let list = egui::ComboBox::from_id_salt("ruled").selected_text(chosen).width(ui.available_width());
        list.truncate().show_ui(ui, |ui| {
            for creature in cast.ids().filter(is_known) {
                ui.selectable_value(&mut self.picked, Some(creature), name(creature));
            }
        });
        if let Some(creature) = self.picked {
            ui.label(widgets::faint("Drag it, or click a free square, to put it there."));
            let rulings = [self.hit_points(ui, view, creature), self.conditions(ui, view, creature)];
            out.table_commands.extend(rulings.into_iter().flatten().map(TableCommand::Rule));
        }
    }

    fn hit_points(&mut self, ui: &mut Ui, view: &HudView, creature: CreatureId) -> Option<Ruling> {
        let (sheet, now, mut wanted) = (&view.cast()[creature], view.tokens.shown(creature).hp, None);
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            let text = format!("{} {now}/{}", icon::HEART, sheet.max_hp);
            ui.label(widgets::strong(text, 13.5, theme::PARCHMENT));
            for change in [-5, -1, 1, 5] {
                if ui.button(format!("{change:+}")).clicked() {
                    wanted = Some((now + change).clamp(sheet.death_threshold(), sheet.max_hp));
                }
            }
            if widgets::is_entered(&widgets::text_field(ui, &mut self.hp, "set", ui.available_width(), 5)) {
                wanted = number(&tidy(&std::mem::take(&mut self.hp)));
            }
        });
        wanted.filter(|&hp| hp != now).map(|hp| Ruling::HitPoints { creature, hp })
    }

    fn conditions(&mut self, ui: &mut Ui, view: &HudView, creature: CreatureId) -> Option<Ruling> {
        ui.checkbox(&mut self.is_save_ends, widgets::faint("The next condition lasts until a save"));
        let (duration, mut ruling) =
            (if self.is_save_ends { Duration::SaveEnds } else { Duration::Fight }, None);
        let mut conditions: Vec<Condition> = Ruling::conditions().collect();
        conditions.sort_by_cached_key(Condition::to_string);
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) =
                (vec2(3.0, 3.0), vec2(5.0, 1.0));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for condition in conditions {
                let holds = view.tokens.shown(creature).has(condition);
                let button = widgets::toggle(ui, RichText::new(condition.to_string()).size(11.5), holds);
                if button.on_hover_text(condition.meaning()).clicked() {
                    ruling =
                        Some(Ruling::Condition { creature, condition, lasts: (!holds).then_some(duration) });
                }
            }
        });
        ruling
    }
}
