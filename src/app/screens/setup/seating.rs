//! The seating form: the players, who plays whom, and who rolls.

use bevy_egui::egui::{self, Ui, vec2};

use crate::ai::Level;
use crate::app::ui::{Art, creature, glossary, icon, theme, widgets};
use crate::content::Scenario;
use crate::model::{Cast, CreatureId};
use crate::table::{Arrangement, MOST_PLAYERS, Roller, Seat, Table};

const LEFT: f32 = 380.0;
const RIGHT: f32 = 400.0;

pub const AI_LEVELS: [(Level, &str); 3] =
    [(Level::Quick, "Easy"), (Level::Smart, "Normal"), (Level::Deep, "Hard")];

const ARRANGEMENTS: [(Arrangement, &str, &str); 4] = [
    (Arrangement::CoOp, "Co-op", "Everyone shares the heroes, against the AI."),
    (Arrangement::Sides, "Side against side", "The players are split among the teams: party against party."),
    (Arrangement::Monsters, "One plays the monsters", "The last player has all but the heroes."),
    (Arrangement::GameMaster, "With a game master", "The last player has the monsters, and makes rulings."),
];

const ROLLERS: [(Roller, &str, &str); 3] = [
    (Roller::Game, "The game rolls", "Nobody needs dice."),
    (
        Roller::Players,
        "We roll ours",
        "You type in the rolls that follow your own orders. The game rolls the AI's.",
    ),
    (Roller::Table, "We roll everything", "You type in every roll, the AI's too."),
];

/// The body of a dialog. Creatures that are not listed go with the rest of their team.
pub fn form(
    ui: &mut Ui,
    table: &mut Table,
    scenario: &Scenario,
    art: &Art,
    is_listed: impl Fn(CreatureId) -> bool,
) {
    ui.set_width(LEFT + RIGHT + 30.0);
    ui.heading("The table");
    let room = (ui.ctx().content_rect().height() - 170.0).min(470.0);
    let column = |ui: &mut Ui, name, width, fill: &mut dyn FnMut(&mut Ui)| {
        ui.allocate_ui_with_layout(vec2(width, room), egui::Layout::top_down(egui::Align::Min), |ui| {
            let area = egui::ScrollArea::vertical().id_salt(name).auto_shrink(false);
            area.min_scrolled_height(room).show(ui, fill);
        });
    };
    ui.horizontal_top(|ui| {
        column(ui, "players", LEFT, &mut |ui| {
            players(ui, table);
            arrangements(ui, table, &scenario.cast);
            dice(ui, &mut table.roller);
            unused_rules(ui, scenario);
        });
        ui.add_space(18.0);
        column(ui, "creatures", RIGHT, &mut |ui| creatures(ui, table, &scenario.cast, art, &is_listed));
    });
}

fn players(ui: &mut Ui, table: &mut Table) {
    widgets::caption(ui, "Players");
    let mut leaving = None;
    for player in table.everyone() {
        ui.horizontal(|ui| {
            let hint = format!("Player {}", player.0 + 1);
            widgets::text_field(ui, &mut table.players[player.0], &hint, 180.0, 20);
            let is_master = table.game_master == Some(player);
            if widgets::toggle(ui, format!("{} Game master", icon::GAVEL), is_master).clicked() {
                table.game_master = (!is_master).then_some(player);
            }
            let remove =
                ui.button(icon::TRASH).on_hover_text("They leave, and the AI takes their creatures.");
            leaving = leaving.or(remove.clicked().then_some(player));
        });
    }
    leaving.into_iter().for_each(|player| table.remove_player(player));
    if table.players.len() < MOST_PLAYERS && ui.button(format!("{} Add a player", icon::USER_PLUS)).clicked()
    {
        table.add_player();
    }
}

fn arrangements(ui: &mut Ui, table: &mut Table, cast: &Cast) {
    widgets::caption(ui, "Who plays what");
    for pair in ARRANGEMENTS.chunks(2) {
        ui.horizontal(|ui| {
            for &(arrangement, name, meaning) in pair {
                let mut arranged = table.clone();
                arranged.arrange(cast, arrangement);
                let button = egui::Button::new(name).selected(arranged == *table);
                if ui.add_sized([LEFT / 2.0 - 10.0, 28.0], button).on_hover_text(meaning).clicked() {
                    *table = arranged;
                }
            }
        });
    }
}

fn dice(ui: &mut Ui, roller: &mut Roller) {
    widgets::caption(ui, "Dice");
    ui.horizontal(|ui| {
        ROLLERS.iter().for_each(|&(choice, name, _)| widgets::choice(ui, roller, choice, name))
    });
    let chosen = ROLLERS.iter().find(|choice| choice.0 == *roller);
    ui.label(widgets::faint(chosen.map_or("", |choice| choice.2)));
}

fn unused_rules(ui: &mut Ui, scenario: &Scenario) {
    let switches = scenario.rules.switches.iter();
    let unused = switches.filter_map(|switch| Some((switch, switch.unmet_need(&scenario.cast)?)));
    for (place, (switch, lack)) in unused.enumerate() {
        if place == 0 {
            widgets::caption(ui, "On, but unused with these creatures");
        }
        glossary::plain_entry(ui, &switch.title(), theme::FADED, &format!("needs {lack}"))
            .on_hover_text(switch.summary);
    }
}

fn creatures(ui: &mut Ui, table: &mut Table, cast: &Cast, art: &Art, is_listed: impl Fn(CreatureId) -> bool) {
    for team in cast.teams() {
        let color = theme::team_style(cast, team).0;
        let first = table.team_seats(cast, team).next();
        let shared = first.filter(|&first| table.team_seats(cast, team).all(|seat| seat == first));
        ui.add_space(5.0);
        let heading =
            |ui: &mut Ui| widgets::truncated(ui, widgets::strong(&*cast[team].title(), 15.0, color));
        if let Some(seat) = seat_row(ui, table, (team.index(), 0), shared, heading) {
            table.seat_team(cast, team, seat);
        }
        for creature in cast.ids().filter(|&creature| cast[creature].team == team && is_listed(creature)) {
            let seat =
                seat_row(ui, table, (creature.index(), 1), Some(table.seats[creature.index()]), |ui| {
                    creature::add_portrait(ui, 26.0, art.figure(&cast[creature]), color);
                    widgets::truncated(ui, &**cast.name(creature));
                });
            seat.into_iter().for_each(|seat| table.seats[creature.index()] = seat);
        }
    }
}

/// A name, and a list of everyone who could play it.
fn seat_row(
    ui: &mut Ui,
    table: &Table,
    key: (usize, u8),
    held: Option<Seat>,
    name: impl FnOnce(&mut Ui),
) -> Option<Seat> {
    let words = |seat| match seat {
        Seat::Person(player) => format!("{} {}", icon::USER, table.name(player)),
        Seat::Ai(level) => {
            let known = AI_LEVELS.iter().find(|difficulty| difficulty.0 == level);
            format!("{} {}", icon::ROBOT, known.map_or("Random", |difficulty| difficulty.1))
        }
    };
    let mut chosen = held;
    widgets::row_from_right(ui, vec2(RIGHT - 14.0, 26.0), |ui| {
        let list = egui::ComboBox::from_id_salt(key).selected_text(held.map_or("Several".into(), words));
        list.width(170.0).height(320.0).truncate().show_ui(ui, |ui| {
            // A list that has been open before would otherwise come up behind a dialog that was opened since.
            ui.ctx().move_to_top(ui.layer_id());
            for seat in table.everyone().map(Seat::Person).chain(AI_LEVELS.map(|it| Seat::Ai(it.0))) {
                ui.selectable_value(&mut chosen, Some(seat), words(seat));
            }
        });
        widgets::from_left(ui, name);
    });
    chosen.filter(|_| chosen != held)
}

#[cfg(test)]
mod tests {
    use egui_kittest::kittest::Queryable;

    use super::*;
    use crate::app::testing::harness;
    use crate::table::Player;

    #[test]
    fn three_players_and_a_game_master_are_seated_in_a_few_clicks() {
        let (scenario, art) = (Scenario::load("crossroads").unwrap(), Art::blank());
        let mut screen =
            harness(Table::default_for(&scenario), |ui, table| form(ui, table, &scenario, &art, |_| true));
        for label in ["Add a player", "Add a player", "Add a player", "With a game master", "We roll ours"] {
            screen.get_by_label_contains(label).click();
            screen.run();
        }
        let table = screen.state();
        assert_eq!((table.game_master, table.roller), (Some(Player(3)), Roller::Players));
        assert!(table.everyone().all(|player| table.creatures_of(player).next().is_some()));
    }
}
