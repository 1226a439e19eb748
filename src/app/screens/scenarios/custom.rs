//! The form for a custom skirmish.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, DragValue, Key, Sense, Ui, vec2};

use super::fitting::Fitting;
use super::lobby::Lobby;
use crate::app::ui::{Art, creature, icon, paint, theme, widgets};
use crate::app::view::scenario_preview;
use crate::balance::{Difficulty, first_guess};
use crate::content;
use crate::grid::{Direction, Square};
use crate::model::{CreatureId, Id, Kind, Sheet};
use crate::skirmish::{self, Budget, Foes, HIGHEST_LEVEL, MOST_HEROES, MOST_MONSTERS, Skirmish, least_xp};

/// Seeds are kept short, so that they can be read out to a friend.
const SEEDS: u64 = 100_000;
/// The preset that it starts with.
const RULES: &str = "skirmish";

pub struct CustomSkirmish {
    skirmish: Skirmish,
    fitting: Fitting,
    /// The last valid skirmish, and the error if the current choices are not valid.
    pub lobby: Lobby,
    pub fault: Option<String>,
    hero_area: Vec<Square>,
    /// The hero who is being placed.
    held: Option<CreatureId>,
}

impl Default for CustomSkirmish {
    fn default() -> Self {
        let (party, foes) = (skirmish::default_party(), Foes::Picked(Vec::new()));
        let mut skirmish =
            Skirmish { party, level: 1, map: None, map_seed: fresh_seed(), foes, placed: Vec::new() };
        let rules = &content::preset(RULES).expect("it is built in");
        skirmish.foes =
            Foes::Budget(Budget::new(first_guess(&skirmish, rules, Difficulty::default()), fresh_seed()));
        let laid = skirmish.lay_out(RULES).expect("a standard fight fits on any generated map");
        let lobby = Lobby::new(laid.scenario(rules).expect("what was laid out is a scenario"));
        Self {
            skirmish,
            fitting: Fitting::default(),
            lobby,
            fault: None,
            hero_area: laid.hero_area,
            held: None,
        }
    }
}

fn fresh_seed() -> u64 {
    rand::random_range(0..SEEDS)
}

impl CustomSkirmish {
    fn refresh(&mut self) {
        let Lobby { scenario: kept, table } = &mut self.lobby;
        let laid_out = self.skirmish.lay_out(RULES).and_then(|laid| {
            let scenario = laid.scenario(&kept.rules)?;
            *table = table.recast(&kept.cast, &scenario);
            (*kept, self.hero_area) = (scenario, laid.hero_area);
            Ok(())
        });
        (self.fault, self.held) = (laid_out.err().map(|fault| fault.to_string()), None);
    }

    pub fn is_ready(&self) -> bool {
        self.fault.is_none() && !self.fitting.is_searching()
    }

    pub fn form(&mut self, ui: &mut Ui, art: &Art) {
        let before = self.skirmish.clone();
        party(ui, art, &mut self.skirmish);
        map(ui, &mut self.skirmish);
        let drawn = self.lobby.scenario.cast.sheets.iter().filter(|sheet| sheet.kind == Kind::Monster);
        let drawn = drawn.filter_map(|sheet| sheet.figure.clone()).collect();
        foes(ui, art, &mut self.skirmish, &mut self.fitting, drawn);

        let now = &mut self.skirmish;
        self.fitting.update(now, &self.lobby.scenario.rules);
        self.fitting.show_status(ui);
        if (&now.party, &now.map, now.map_seed) != (&before.party, &before.map, before.map_seed) {
            now.placed.clear();
        }
        if *now != before {
            self.refresh();
        }
    }

    /// The map. One click or a number key picks a hero up, and another click or the arrows place them.
    pub fn placement_map(&mut self, ui: &mut Ui, art: &Art) {
        let (scenario, heroes) = (&self.lobby.scenario, self.skirmish.party.len());
        let advice = match self.held {
            Some(hero) => format!("Click a blue square for {}, or use the arrows.", scenario.cast.name(hero)),
            None => format!("To place a hero, click them or press 1 to {heroes}."),
        };
        ui.label(egui::RichText::new(advice).size(14.0).color(theme::BLUE));
        let clicked = scenario_preview::show(ui, art, scenario, &self.hero_area, self.held).1;
        let places: Vec<Square> = scenario.starts.iter().take(heroes).map(|start| start.at).collect();
        let is_free = |square: &Square| self.hero_area.contains(square) && !places.contains(square);
        let stepped = self.held.zip(pressed_arrow(ui)).and_then(|(hero, way)| {
            let ahead = std::iter::successors(Some(places[hero.index()]), |square| Some(square.step(way)));
            ahead.take_while(|&square| scenario.map.contains(square)).find(is_free)
        });
        let numbers = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
        let numbered = numbers.into_iter().take(places.len()).position(|key| widgets::is_pressed(ui, key));
        let goal = clicked.filter(is_free).or(stepped).filter(|_| self.fault.is_none());
        if let Some((hero, square)) = self.held.zip(goal) {
            self.skirmish.placed = places.into_iter().enumerate().collect();
            self.skirmish.placed[hero.index()].1 = square;
            self.refresh();
            self.held = stepped.map(|_| hero);
        } else if clicked.is_some() || numbered.is_some() {
            let picked = numbered.or(places.iter().position(|&place| Some(place) == clicked));
            self.held = picked.map(CreatureId::new).filter(|&hero| self.held != Some(hero));
        }
    }
}

fn pressed_arrow(ui: &Ui) -> Option<Direction> {
    let arrows = [
        (Key::ArrowUp, Direction::North),
        (Key::ArrowDown, Direction::South),
        (Key::ArrowLeft, Direction::West),
        (Key::ArrowRight, Direction::East),
    ];
    arrows.into_iter().find(|arrow| widgets::is_pressed(ui, arrow.0)).map(|arrow| arrow.1)
}

/// A portrait that can be clicked.
fn tile(ui: &mut Ui, art: &Art, sheet: &Sheet, lit: Option<Color32>) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(38.5, 38.5), Sense::click());
    let rest = if response.hovered() || response.has_focus() { theme::PARCHMENT } else { theme::EDGE };
    let tint = if lit.is_some() || response.hovered() { Color32::WHITE } else { Color32::from_gray(165) };
    let edge = lit.map_or((1.0, rest), |color| (2.5, color));
    creature::portrait(ui.painter(), rect, art.figure(sheet), edge, tint);
    response.on_hover_ui(|ui| creature::summary(ui, sheet))
}

fn party(ui: &mut Ui, art: &Art, skirmish: &mut Skirmish) {
    widgets::caption(ui, "Party");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for hero in skirmish::heroes() {
            let place = skirmish.party.iter().position(|id| *id == hero.id);
            match (tile(ui, art, hero, place.map(|_| theme::BLUE)).clicked(), place) {
                (true, Some(place)) if skirmish.party.len() > 1 => drop(skirmish.party.remove(place)),
                (true, None) if skirmish.party.len() < MOST_HEROES => skirmish.party.push(hero.id.clone()),
                _ => {}
            }
        }
    });
    ui.horizontal(|ui| {
        ui.set_min_height(25.0);
        ui.label("Level");
        (1..=HIGHEST_LEVEL)
            .for_each(|level| widgets::choice(ui, &mut skirmish.level, level, &level.to_string()));
    });
}

fn map(ui: &mut Ui, skirmish: &mut Skirmish) {
    const MADE_UP: &str = "Made from a seed";
    widgets::caption(ui, "Map");
    let built_in = content::scenarios().iter().map(|(id, scenario)| (Some(Id::from(*id)), scenario.name()));
    let maps: Vec<_> = [(None, MADE_UP)].into_iter().chain(built_in).collect();
    ui.horizontal(|ui| {
        let name = maps.iter().find(|map| map.0 == skirmish.map).map_or(MADE_UP, |map| map.1);
        let list = egui::ComboBox::from_id_salt("map").selected_text(name).width(170.0).height(360.0);
        list.show_ui(ui, |ui| {
            for (map, name) in maps {
                ui.selectable_value(&mut skirmish.map, map, name);
            }
        });
        if skirmish.map.is_none() {
            seed(ui, &mut skirmish.map_seed);
        }
    });
}

fn seed(ui: &mut Ui, seed: &mut u64) {
    if ui.button(format!("{} New", icon::DICE_FIVE)).clicked() {
        *seed = fresh_seed();
    }
    ui.add(DragValue::new(seed).range(0..=u32::MAX).speed(0.1)).on_hover_text("The seed. Click to type one.");
}

/// `drawn` is who the monsters are now, so that picking by hand can start from them.
fn foes(ui: &mut Ui, art: &Art, skirmish: &mut Skirmish, fitting: &mut Fitting, drawn: Vec<Id>) {
    widgets::caption(ui, "Monsters");
    ui.horizontal(|ui| {
        let is_by_hand = matches!(skirmish.foes, Foes::Picked(_));
        if widgets::toggle(ui, "At random", !is_by_hand).clicked() && is_by_hand {
            (skirmish.foes, *fitting) =
                (Foes::Budget(Budget::new(least_xp(), fresh_seed())), Fitting::default());
        }
        if widgets::toggle(ui, "By hand", is_by_hand).clicked() && !is_by_hand {
            skirmish.foes = Foes::Picked(drawn);
        }
    });
    match &mut skirmish.foes {
        Foes::Budget(budget) => {
            fitting.choose_difficulty(ui);
            ui.horizontal(|ui| {
                let xp = DragValue::new(&mut budget.xp).range(least_xp()..=20_000).speed(5).suffix(" XP");
                let hint =
                    "The budget, before any levels are added. Set it yourself in place of a difficulty.";
                if ui.add_sized([170.0, 22.0], xp).on_hover_text(hint).changed() {
                    (fitting.difficulty, budget.extra_levels) = (None, 0);
                }
                seed(ui, &mut budget.seed);
            });
        }
        Foes::Picked(picked) => pick_by_hand(ui, art, picked),
    }
}

fn pick_by_hand(ui: &mut Ui, art: &Art, picked: &mut Vec<Id>) {
    ui.label(widgets::faint("A click adds one, and a right-click takes one away."));
    let mut monsters: Vec<&Sheet> = skirmish::monsters().collect();
    monsters.sort_by_key(|sheet| (sheet.level, sheet.xp()));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for sheet in monsters {
            let count = picked.iter().filter(|id| **id == sheet.id).count();
            let tile = tile(ui, art, sheet, (count > 0).then_some(theme::TEAMS[1].0));
            if count > 0 {
                let corner = tile.rect.right_bottom() - vec2(9.0, 10.0);
                paint::outlined(ui.painter(), corner, &count.to_string(), theme::bold(14.0), Color32::WHITE);
            }
            if tile.clicked() && picked.len() < MOST_MONSTERS {
                picked.push(sheet.id.clone());
            } else if let Some(last) =
                picked.iter().rposition(|id| *id == sheet.id && tile.secondary_clicked())
            {
                picked.remove(last);
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::testing::harness;

    #[test]
    fn a_hero_is_placed_by_keyboard() {
        let art = Art::blank();
        let mut screen = harness(CustomSkirmish::default(), |ui, custom| custom.placement_map(ui, &art));
        let mut visited = std::collections::BTreeSet::new();
        for key in [Key::Num2, Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight, Key::ArrowDown]
        {
            screen.key_press(key);
            screen.run_steps(2);
            visited.insert(screen.state().lobby.scenario.starts[1].at);
        }
        assert!(visited.len() > 1 && visited.iter().all(|square| screen.state().hero_area.contains(square)));
    }
}
