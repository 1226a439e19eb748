//! The game master's panel. While it is open the fight is paused, and clicks on the board move figures.

mod creature_form;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use self::creature_form::CreatureForm;
use super::context::{AddCreature, HudOutput, HudView, ScreenRequest};
use crate::app::input::{Control, Controls};
use crate::app::orders::{Intent, TableCommand};
use crate::app::session::{self, ActiveGame, FightSystems, Notice, reset};
use crate::app::ui::{Screen, icon, theme, widgets};
use crate::app::view::Viewpoint;
use crate::dice::DiceExpr;
use crate::engine::Entry;
use crate::grid::Square;
use crate::model::{CreatureId, Presence, capitalized};
use crate::rules::Ruling;
use crate::table::Newcomer;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<AddCreature>()
        .add_systems(OnEnter(Screen::Fight), reset::<GameMasterPanel>)
        .add_systems(Update, (add_creature, open_and_close).chain().in_set(FightSystems::Input));
}

#[derive(Resource, Default)]
pub struct GameMasterPanel {
    pub is_open: bool,
    /// The creature that the next click on the board adds.
    pub newcomer: Option<Newcomer>,
    picked: Option<CreatureId>,
    form: CreatureForm,
    /// The figure being dragged, its starting square, and the last square that it was dragged to.
    dragged: Option<(CreatureId, Square, Square)>,
    words: String,
    dice: String,
}

/// A power that is played by hand opens the panel. A private view ends when it closes.
fn open_and_close(
    (mut panel, mut was_open): (ResMut<GameMasterPanel>, Local<bool>),
    (controls, game): (Controls, Res<ActiveGame>),
    (mut intents, mut table_commands): (MessageReader<Intent>, MessageWriter<TableCommand>),
) {
    let is_escaped = controls.just_pressed(&Control::Back) && panel.newcomer.take().is_none();
    panel.is_open ^= controls.just_pressed(&Control::GameMaster);
    panel.is_open |= intents.read().filter(|intent| matches!(intent, Intent::PlayByHand(_))).count() > 0;
    panel.is_open &= !is_escaped && game.table.game_master.is_some() && game.fight.question().is_some();
    if std::mem::replace(&mut *was_open, panel.is_open) && !panel.is_open {
        panel.newcomer = None;
        table_commands.write(TableCommand::LookAlone(None));
    }
}

fn add_creature(mut requests: MessageReader<AddCreature>, mut commands: Commands) {
    let Some(AddCreature { newcomer, at }) = requests.read().last().cloned() else { return };
    commands.queue(move |world: &mut World| {
        if let Err(why) = session::change_cast(world, |game| game.add_creature(newcomer, at)) {
            world.resource_mut::<Notice>().0 = Some(format!("Not now: {why}."));
            return;
        }
        let picked = world.resource::<ActiveGame>().cast().ids().last();
        world.insert_resource(GameMasterPanel { is_open: true, picked, ..default() });
    });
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
        if let Some(newcomer) = self.newcomer.clone() {
            out.added = Some(AddCreature { newcomer, at });
            return;
        }
        match (view.tokens.at(at), self.picked) {
            (Some(creature), _) if Some(creature) != self.picked => self.picked = Some(creature),
            (_, Some(creature)) if view.tokens.shown(creature).space.at != at => {
                out.table_commands.push(TableCommand::Rule(Ruling::Place { creature, at }));
            }
            _ => self.picked = None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
        ui.label(widgets::strong(format!("{} Game master", icon::GAVEL), 16.0, theme::SKY));
        if let Some(newcomer) = &self.newcomer {
            ui.label(format!("Click the square where {} comes in.", newcomer.sheet.name));
            self.newcomer.take_if(|_| ui.button("Cancel").clicked());
            return;
        }
        table_buttons(ui, view, out);
        self.say_or_roll(ui, view, out);
        ui.separator();
        self.creature(ui, view, out);
    }

    fn say_or_roll(&mut self, ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
        let width = ui.available_width();
        let field = widgets::text_field(ui, &mut self.words, "Say something, and press Enter", width, 200);
        if widgets::is_entered(&field) && !self.words.trim().is_empty() {
            let words = std::mem::take(&mut self.words).as_str().into();
            out.table_commands.push(TableCommand::Rule(Ruling::Narration { words }));
        }
        let dice = self.dice.parse::<DiceExpr>();
        ui.horizontal(|ui| {
            let field = widgets::text_field(ui, &mut self.dice, "Any dice: 2d6+3", width - 74.0, 40);
            let button = ui.add_enabled(dice.is_ok(), egui::Button::new(format!("{} Roll", icon::DICE_FIVE)));
            let asked = dice.as_ref().ok().filter(|_| button.clicked() || widgets::is_entered(&field));
            out.table_commands.extend(asked.cloned().map(TableCommand::RollOpenly));
        });
        let is_roll = |entry: &Entry| matches!(entry.get(), Some(Ruling::Rolled { .. }));
        let rolled = view.playback.log.iter().rfind(|line| line.entry.as_ref().is_some_and(is_roll));
        let text = match dice.err().filter(|_| !self.dice.trim().is_empty()) {
            Some(fault) => widgets::fault(&capitalized(&fault.to_string())),
            None => RichText::new(rolled.map_or("", |line| &line.text)).color(theme::SKY),
        };
        // Two lines are always kept for it, so that the controls below stay where they are.
        ui.vertical(|ui| {
            ui.set_min_height(32.0);
            ui.label(text.small());
        });
    }

    fn creature(&mut self, ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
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
            ui.label(widgets::faint("To move it, drag it or click a square."));
            out.table_commands.extend(self.form.show(ui, view, creature).into_iter().map(TableCommand::Rule));
        }
    }
}

fn table_buttons(ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let add = egui::Button::new(format!("{} Add a creature", icon::PLUS));
        if ui.add_enabled(!view.game.is_in_gauntlet(), add).clicked() {
            out.opened = Some(ScreenRequest::Newcomer);
        }
        if ui.button("Rules").clicked() {
            out.opened = Some(ScreenRequest::Rules);
        }
        let (table, is_private) = (&view.game.table, view.game.is_private());
        if let Some(player) = table.game_master.filter(|&it| table.could_have_secrets(view.cast(), it)) {
            let button = widgets::toggle(ui, format!("{} Look alone", icon::EYE_SLASH), is_private);
            if button.on_hover_text("Have the screen to yourself, and see anyone who is hidden.").clicked() {
                out.table_commands.push(TableCommand::LookAlone((!is_private).then_some(player)));
            }
        }
    });
}
