//! The game master's desk. While it is open the fight waits, and clicks on the board are the game master's.

use egui::vec2;
use leafwing_input_manager::prelude::ActionState;

use super::{Touched, View, dialogs::Dialog};
use crate::app::{board::Viewpoint, calls::Call, controls::Control, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), |mut commands: Commands| {
        commands.insert_resource(Desk::default())
    })
    .add_systems(Update, open_by_key.in_set(FightSystems::Input));
}

#[derive(Resource, Default)]
pub(super) struct Desk {
    pub is_open: bool,
    picked: Option<CreatureId>,
    /// What is in the field for hit points, once it has been touched.
    hp: String,
    /// The figure in hand, where it was picked up, and the square that it was last asked to go to.
    dragged: Option<(CreatureId, Square, Square)>,
    is_save_ends: bool,
    words: String,
}

fn open_by_key(mut desk: ResMut<Desk>, controls: Single<&ActionState<Control>>, session: Res<Session>) {
    desk.is_open ^= controls.just_pressed(&Control::Desk);
    desk.is_open &= !controls.just_pressed(&Control::Back)
        && session.table.game_master.is_some()
        && session.fight.question().is_some();
}

impl Desk {
    pub fn marked(&self) -> Option<CreatureId> {
        self.picked.filter(|_| self.is_open)
    }

    /// Moves a figure with the pointer, at the desk or in a demo that is being tried. Tells whether one is in hand.
    pub fn drag(
        &mut self,
        board: &egui::Response,
        view: &View,
        viewpoint: &Viewpoint,
        touched: &mut Touched,
    ) -> bool {
        let square = |point| {
            let place = viewpoint.on_board(point).floor();
            Square::new(place.x as i16, place.y as i16)
        };
        if board.drag_started()
            && (self.is_open || (view.session.trial().is_some() && view.hand.creature.is_some()))
        {
            let held = board
                .ctx
                .input(|input| input.pointer.press_origin())
                .and_then(|point| view.tokens.at(square(point)));
            self.dragged = held
                .map(|creature| (creature, view.tokens.shown(creature).space.at))
                .map(|(creature, at)| (creature, at, at));
        }
        let Some((creature, home, last)) = &mut self.dragged else { return false };
        if let Some(at) = board
            .interact_pointer_pos()
            .map(square)
            .filter(|at| at != last && view.session.scenario.map.contains(*at))
        {
            let has_left = view.tokens.shown(*creature).space.at != *home;
            touched.calls.push(if at == *home && has_left {
                Call::Undo
            } else {
                Call::Drag { creature: *creature, at, has_left }
            });
            *last = at;
        }
        self.dragged = self.dragged.filter(|_| board.dragged());
        true
    }

    pub fn click(&mut self, view: &View, at: Square, touched: &mut Touched) {
        match (view.tokens.at(at), self.picked) {
            (Some(creature), _) if Some(creature) != self.picked => self.picked = Some(creature),
            (_, Some(creature)) if view.tokens.shown(creature).space.at != at => {
                touched.calls.push(Call::Rule(Ruling::Place { creature, at }));
            }
            _ => self.picked = None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, touched: &mut Touched) {
        ui.horizontal(|ui| {
            ui.label(widgets::strong(format!("{} Game master", icon::GAVEL), 16.0, theme::SKY));
            if ui.button("House rules").clicked() {
                touched.opened = Some(Dialog::Rules(Box::new(view.session.scenario.rules.clone())));
            }
        });
        let field = widgets::text_field(
            ui,
            &mut self.words,
            "Say something, and press Enter",
            ui.available_width(),
            200,
        );
        if widgets::is_entered(&field) && !self.words.trim().is_empty() {
            touched.calls.push(Call::Rule(Ruling::Narration {
                words: std::mem::take(&mut self.words).as_str().into(),
            }));
        }
        let (cast, is_known) = (view.cast(), |creature: &CreatureId| {
            let shown = view.tokens.shown(*creature);
            !shown.is_secret() && !matches!(shown.presence, Presence::Awaited(_))
        });
        self.picked = self.picked.filter(is_known);
        let name = |creature: CreatureId| {
            let is_dead = view.tokens.shown(creature).presence == Presence::Dead;
            RichText::new(format!("{}{}", cast.name(creature), if is_dead { " (dead)" } else { "" }))
                .color(theme::color_of(cast, creature))
        };
        let chosen = self.picked.map_or(RichText::new("Click a creature, or pick one"), name);
        egui::ComboBox::from_id_salt("ruled")
            .selected_text(chosen)
            .width(ui.available_width())
            .truncate()
            .show_ui(ui, |ui| {
                cast.ids().filter(is_known).for_each(|creature| {
                    drop(ui.selectable_value(&mut self.picked, Some(creature), name(creature)))
                });
            });
        if let Some(creature) = self.picked {
            ui.label(widgets::faint("Drag it, or click a free square, to put it there."));
            let rulings = [self.hit_points(ui, view, creature), self.conditions(ui, view, creature)];
            touched.calls.extend(rulings.into_iter().flatten().map(Call::Rule));
        }
    }

    fn hit_points(&mut self, ui: &mut Ui, view: &View, creature: CreatureId) -> Option<Ruling> {
        let (sheet, now, mut wanted) = (&view.cast()[creature], view.tokens.shown(creature).hp, None);
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            ui.label(widgets::strong(
                format!("{} {now}/{}", icon::HEART, sheet.max_hp),
                13.5,
                theme::PARCHMENT,
            ));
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

    fn conditions(&mut self, ui: &mut Ui, view: &View, creature: CreatureId) -> Option<Ruling> {
        ui.checkbox(&mut self.is_save_ends, widgets::faint("A save ends what is given next"));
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
                let button =
                    egui::Button::new(RichText::new(condition.to_string()).size(11.5)).selected(holds);
                if ui.add(button).on_hover_text(condition.meaning()).clicked() {
                    ruling =
                        Some(Ruling::Condition { creature, condition, lasts: (!holds).then_some(duration) });
                }
            }
        });
        ruling
    }
}
