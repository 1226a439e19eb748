//! What a seat is shown does not depend on where a hidden enemy is, or on what it is.

use std::sync::Arc;

use super::*;
use crate::grid::Square;
use crate::model::{Condition, Sheet};

/// All that a view holds.
fn contents(view: &mut SeatView) -> impl PartialEq + use<> {
    (view.fight.save(), view.log.clone(), view.prompt.clone(), view.met().to_vec())
}

/// The same game, but for where the unseen are, how hurt they are, and what those who were never seen are.
fn twin(game: &mut Game, view: &SeatView, whim: &mut Whim) -> Game {
    let mut saved: serde_json::Value = game.save().parse().unwrap();
    let mut scenario = Scenario::clone(game.fight.scenario());
    let board = game.fight.board();
    let mut free: Vec<Square> = scenario.map.squares().collect();
    for creature in board.living().filter(|&creature| view.is_unseen(creature)) {
        free.retain(|&square| board.has_room(creature, board.space(creature).moved_to(square)));
        let at = free.swap_remove(whim.random_range(0..free.len()));
        free.retain(|square| square.distance(at) > 3);
        let entities = saved["state"]["entities"].as_array_mut().unwrap().iter_mut();
        let mut own = entities.filter(|entity| entity[1]["creature"]["#"] == creature.index());
        let parts = &mut own.next().unwrap()[1];
        (parts["position"]["at"], parts["health"]["hp"]) = (at.to_string().into(), 1.into());
        if !view.met().contains(&creature) {
            let other = scenario.cast.sheets.choose(whim).unwrap().clone();
            let sheet = &mut scenario.cast.sheets[creature.index()];
            *sheet = Sheet { id: "other".into(), team: sheet.team, ..other };
        }
    }
    let mut twin = Game::unpack(&Envelope::read("twin", &saved.to_string()).unwrap()).unwrap();
    twin.fight.recast(Arc::new(scenario));
    twin
}

#[test]
fn a_view_is_the_same_wherever_and_whatever_the_hidden_are() {
    let mut compared = 0;
    let ambushes = crate::content::scenarios().iter().filter(|(_, scenario)| {
        scenario.starts.iter().any(|start| start.conditions.contains(&Condition::Hidden))
    });
    for (seed, (id, scenario)) in (0..).zip(ambushes.cycle().take(6)) {
        let scenario = scenario.clone().with_rules(["as-written", "classic"][seed as usize % 2]).unwrap();
        let mut game = Game::start(&scenario, Table::default_for(&scenario), seed);
        let (mut ai, mut whim) = (Ai::new(Level::Random, seed), Whim::seed_from_u64(seed));
        let mut view = view_of(&mut game);
        for _ in 0..120 {
            view.refresh(&mut game);
            let has_secret = scenario.cast.ids().any(|creature| view.is_unseen(creature));
            let is_about_nobody =
                view.fight.question().is_some_and(|ask| seat_view::subject_of(ask).is_none());
            if has_secret && is_about_nobody {
                let mut twin = twin(&mut game, &view, &mut whim);
                assert!(contents(&mut view) == contents(&mut view_of(&mut twin)), "{id}, seed {seed}");
                compared += 1;
            }
            let Some(order) = ai.decide(&mut game.fight) else { break };
            // Whatever reads a view must find it a fight like any other.
            let hint = Ai::new(Level::Smart, 0).decide(&mut view.fight);
            assert_eq!(hint.is_some(), view.fight.question().is_some());
            game.follow(&order).unwrap();
        }
    }
    assert!(compared > 40, "{compared}");
}

fn public_log(game: &mut Game) -> Vec<String> {
    let public = game.table.public(game.fight.cast());
    SeatView::new(game, public).log.into_iter().map(|line| line.1).collect()
}

#[test]
fn nothing_that_a_hidden_creature_does_or_suffers_alone_is_told() {
    let told = |deeds: &str| {
        let mut game = game_with("classic", "'hidden'", "");
        play(&mut game, &format!("end; end; {deeds}"));
        public_log(&mut game)
    };
    for deeds in ["run H1; end", "total-defense; end", "delay", "ready grab when enemy-moves; end"] {
        assert_eq!(told(deeds), told("end"), "{deeds}");
    }
}

#[test]
fn the_game_rolls_the_dice_that_only_a_hidden_creature_needs() {
    let scenario = FIGHT.replace("IMP", "'hidden'").replace(", imp = 2", "");
    let scenario = Scenario::from_toml("test", &scenario).unwrap();
    let mut game =
        Game::start(&scenario, Table { roller: Roller::Table, ..Table::default_for(&scenario) }, 0);
    assert_logged(&game, "Imp rolls initiative");
    assert!(game.fight.pending_roll().is_none() && !public_log(&mut game).concat().contains("nitiative"));
}

const CORNERED: &str = r#"
rules = ["sweep"]
map = """
...#.
...#.
.....
"""
creature = [
  { id = "ann", kind = "hero", at = "B2", hp = 20, ac = 15, power = [
    { id = "axe", range = "melee 1", attack = "+5 vs AC", damage = 3 },
    { id = "roar", range = "close burst 1", attack = "+5 vs AC", hit = ["push 1"] },
  ] },
  { id = "orc", kind = "monster", at = "ORC", hp = 30, ac = 15 },
  { id = "bob", kind = "hero", at = "A2", hp = 20, ac = 15 },
  { id = "imp", kind = "monster", at = "C3", hp = 9, ac = 15, conditions = ["hidden"] },
]
[script]
initiative = { ann = 4, orc = 3, imp = 2, bob = 1 }
"#;

fn cornered(orc: &str, d20: &str) -> Game {
    let text = format!("{}dice.d20 = [{d20}]", CORNERED.replace("ORC", orc));
    let scenario = Scenario::from_toml("test", &text).unwrap();
    Game::start(&scenario, Table::default_for(&scenario), 0)
}

#[test]
fn nobody_is_asked_the_way_of_a_sweep_when_only_a_hidden_creature_makes_it_matter() {
    let mut game = cornered("B1", "2");
    play(&mut game, "use axe on orc");
    assert_eq!(game.automatic_order().unwrap().to_string(), "clockwise");
}

#[test]
fn a_hidden_creature_does_not_forbid_an_attempt_to_hide() {
    let mut game = cornered("E1", "20");
    play(&mut game, "move C1; hide");
    assert!(!game.fight.board().has(who(ANN), Condition::Hidden), "the imp has her in plain view");
}

#[test]
fn a_hidden_creature_that_is_hit_can_be_pushed_and_is_not_named() {
    let mut game = cornered("E1", "2, 19");
    play(&mut game, "use roar");
    let mut view = view_of(&mut game);
    assert_eq!(view.prompt, "Ann may push Something unseen up to 1.");
    assert_eq!(view.log.last().unwrap().1, "Ann hits Something unseen.");
    assert!(view.fight.check(&"move D3".parse().unwrap()).is_ok());
}
