//! Seats, secrets, rulings, typed dice, marches, undo and saves, as a table meets them.

mod autosaves;
mod desk;
mod secrets;

use rand::rngs::Xoshiro256PlusPlus as Whim;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::ai::{Ai, Level};
use crate::fight::read_faces;
use crate::model::{Condition, CreatureId, Defense, Duration, Wound};
use crate::rules::Ruling;
use crate::variants::player_rolls::PLAYER_ROLLS;

const FIGHT: &str = r#"
map = """
........
........
"""
creature = [
  { id = "ann", kind = "hero", at = "A1", hp = 20, ac = 15, power = [{ id = "bow", range = "ranged 9", keywords = ["spell"], attack = "+5 vs AC", damage = "2d6" }] },
  { id = "bob", kind = "hero", at = "A2", hp = 20, ac = 15, reflex = 19 },
  { id = "orc", kind = "monster", at = "F1", hp = 30, ac = 15, power = [{ id = "sling", range = "ranged 9", attack = "+5 vs AC", damage = 3 }] },
  { id = "imp", kind = "monster", at = "H2", hp = 9, ac = 15, conditions = [IMP] },
]
[script]
initiative = { ann = 4, orc = 3, imp = 2, bob = 1 }
"#;
const ANN: usize = 0;
const BOB: usize = 1;
const ORC: usize = 2;
const IMP: usize = 3;

fn who(index: usize) -> CreatureId {
    CreatureId::new(index)
}

/// One player has the heroes, and a game master the monsters.
fn game_with(rules: &str, imp: &str, dice: &str) -> Game {
    let text = format!("rules = '{rules}'\n{}dice = {{ {dice} }}", FIGHT.replace("IMP", imp));
    let scenario = Scenario::from_toml("test", &text).unwrap();
    let mut table = Table::default_for(&scenario);
    table.arrange(&scenario.cast, Arrangement::GameMaster);
    Game::start(&scenario, table, 0)
}

fn game(rules: &str, dice: &str) -> Game {
    game_with(rules, "", dice)
}

fn play(game: &mut Game, orders: &str) {
    orders.split("; ").for_each(|order| game.give(&order.parse().unwrap()).unwrap());
}

fn reload(game: &mut Game) -> Game {
    Game::unpack(&Envelope::read("saved", &game.save()).unwrap()).unwrap()
}

#[track_caller]
fn assert_logged(game: &Game, words: &str) {
    assert!(game.fight.log().any(|line| line.contains(words)), "{:#?}", game.fight.log().collect::<Vec<_>>());
}

fn at(game: &mut Game, index: usize) -> String {
    game.fight.board().space(who(index)).at.to_string()
}

#[test]
fn each_arrangement_deals_the_creatures_out() {
    let Game { fight, mut table, .. } = game("classic", "");
    table.add_player();
    let ([a, b, c], ai) = ([0, 1, 2].map(|player| Seat::Person(Player(player))), Seat::Ai(Level::Smart));
    for (arrangement, seats) in [
        (Arrangement::CoOp, [a, b, ai, ai]),
        (Arrangement::Sides, [a, c, b, b]),
        (Arrangement::GameMaster, [a, b, c, c]),
    ] {
        table.arrange(fight.cast(), arrangement);
        assert_eq!(table.seats, seats, "{arrangement}");
    }
    table.remove_player(Player(0));
    assert_eq!((table.seats, table.game_master), (vec![ai, a, b, b], Some(Player(1))));
}

#[test]
fn a_player_has_the_screen_alone_only_for_a_hidden_creature_or_when_they_ask() {
    let mut game = game_with("classic", "'hidden'", "");
    let monsters = game.fight.cast()[who(IMP)].team;
    let is_masters = |game: &mut Game| {
        game.private_audience().is_some_and(|(player, own)| player == Player(1) && own.sees(monsters))
    };
    assert!(game.private_audience().is_none() && !game.table.public(game.fight.cast()).sees(monsters));
    play(&mut game, "end");
    assert!(game.private_audience().is_none(), "the orc is in plain view");
    game.look_alone(Some(Player(1)));
    assert!(is_masters(&mut game));
    play(&mut game, "end; end");
    assert!(game.private_audience().is_none(), "it is Bob's turn");
    play(&mut game, "end; end; end");
    assert!(is_masters(&mut game), "it is the imp's turn");
    game.apply_ruling(Ruling::Condition { creature: who(IMP), condition: Condition::Hidden, lasts: None })
        .unwrap();
    assert!(game.private_audience().is_none());
}

#[test]
fn undo_stops_at_a_die_and_at_a_secret() {
    let mut game = game_with("classic", "'hidden'", "");
    play(&mut game, "move B1; use bow on orc; end; move G1");
    game.undo().unwrap();
    game.undo().unwrap();
    assert!(game.undo().is_err() && at(&mut game, ANN) == "B1");
    game.redo().unwrap();
    assert!(game.can_undo() && game.can_redo());
    game.apply_ruling(Ruling::Condition { creature: who(IMP), condition: Condition::Hidden, lasts: None })
        .unwrap();
    assert!(!game.can_undo() && !game.can_redo());
}

#[test]
fn a_typed_aim_does_what_the_game_master_ruled_until_the_next_turn() {
    let mut game = game("overkill", "d20 = [16]");
    let wound = Wound { name: "in the dark".into(), effects: ["blinded".parse().unwrap()].into() };
    game.apply_ruling(Ruling::Aim { hero: who(ANN), words: "Hat over eyes!".into(), wound: Some(wound) })
        .unwrap();
    let mut game = reload(&mut game);
    play(&mut game, "use bow on orc aiming hat-over-eyes; end; end; end; end");
    assert_logged(&game, "allows Ann's aim, “Hat over eyes!”. On a hard hit: blinded");
    assert!(game.fight.board().has(who(ORC), Condition::Blinded));
    assert!(game.give(&"use bow on orc aiming hat-over-eyes".parse().unwrap()).is_err());
}

#[test]
fn a_telegraph_is_narrated_and_met_with_a_described_defense() {
    let mut game = game("player-rolls", "d20 = [4]");
    play(&mut game, "end; use sling on bob");
    game.apply_ruling(Ruling::Narration { words: "The cord hums.".into() }).unwrap();
    assert_eq!(game.fight.prompt().unwrap(), "“The cord hums.” How does Bob answer?");
    let ruling = |way| Ruling::Defense { hero: who(BOB), words: "under the table".into(), way };
    game.apply_ruling(ruling(None)).unwrap();
    assert_eq!(game.fight.question().unwrap().topic, "telegraph");
    game.apply_ruling(ruling(Some((Defense::Reflex, -2)))).unwrap();
    assert_logged(&game, "Bob dodges: 4+9 = 13 against 13");
}

#[test]
fn a_caster_declared_uncontrolled_miscasts_on_a_ten() {
    let mut game = game("miscasts", "d20 = [10], d6 = [3, 4]");
    let lasts = Some(Duration::Fight);
    game.apply_ruling(Ruling::Condition { creature: who(ANN), condition: Condition::Uncontrolled, lasts })
        .unwrap();
    play(&mut game, "use bow on orc");
    assert_logged(&game, "Ann rolls 10 and miscasts");
}

#[test]
fn hit_points_can_fell_kill_raise_and_end_the_fight() {
    let mut game = game("classic", "");
    let set = |game: &mut Game, index, hp| game.apply_ruling(Ruling::HitPoints { creature: who(index), hp });
    assert_eq!(set(&mut game, ANN, 21).unwrap_err().to_string(), "its hit points must be from -10 to 20");
    set(&mut game, IMP, 0).unwrap();
    game.apply_ruling(Ruling::Place { creature: who(ORC), at: "H2".parse().unwrap() }).unwrap();
    set(&mut game, IMP, 4).unwrap();
    assert_eq!((game.fight.board().hp(who(IMP)), game.fight.board().distance(who(IMP), who(ORC))), (4, 1));
    set(&mut game, ANN, -1).unwrap();
    assert_eq!(game.fight.prompt().unwrap(), "Orc's turn.");
    set(&mut game, BOB, 0).unwrap();
    assert_logged(&game, "Victory goes to the monsters");
}

#[test]
fn switches_change_in_mid_fight_but_not_under_a_rule_at_work() {
    let mut game = game("player-rolls", "");
    let mut rules = game.fight.scenario().rules.clone();
    rules.switches = ["line".parse().unwrap()].into();
    play(&mut game, "end; use sling on bob");
    assert!(game.change_rules(rules.clone()).unwrap_err().to_string().contains("waiting for an answer"));
    play(&mut game, "defend ac");
    game.change_rules(rules.clone()).unwrap();
    let loaded = reload(&mut game);
    assert_logged(&loaded, "turns on line, and turns off player-rolls");
    assert_logged(&loaded, "Bob sees it coming");
    assert_eq!(loaded.fight.scenario().rules, rules);
    game.undo().unwrap();
    assert!(game.fight.scenario().rules.is_on(&PLAYER_ROLLS));
}

#[test]
fn monsters_move_only_once_their_moves_are_confirmed() {
    let mut game = game("movement", "");
    let lay = |game: &mut Game, order: &str| game.plan_move(&order.parse().unwrap());
    game.pick_mover(who(IMP));
    assert!(lay(&mut game, "move F1").is_err(), "the orc has not left");
    lay(&mut game, "move E2").unwrap();
    game.pick_mover(who(ORC));
    lay(&mut game, "move E2").unwrap();
    assert_eq!(game.move_plan().unwrap().moves[1].order, Order::Pass, "the orc gets there first");
    lay(&mut game, "move F1").unwrap();
    assert_eq!((at(&mut game, ORC), game.confirmed_move()), ("F1".into(), None));
    game.confirm_moves();
    while let Some(order) = game.confirmed_move() {
        game.follow(&order).unwrap();
    }
    assert_eq!([at(&mut game, ORC), at(&mut game, IMP)], ["E2", "F1"]);
    game.undo().unwrap();
    assert_eq!(game.move_plan().unwrap().moves[1].order.to_string(), "move F1");
}

#[test]
fn a_save_keeps_the_moves_that_are_laid_out_and_those_that_are_confirmed() {
    let mut game = game("movement", "");
    game.plan_move(&"run C2".parse().unwrap()).unwrap();
    let mut game = reload(&mut game);
    game.reseat(game.table.clone());
    let plan = game.move_plan().unwrap();
    assert_eq!((plan.moves[0].order.to_string(), plan.picked), ("run C2".into(), who(IMP)));
    game.plan_move(&"move G1".parse().unwrap()).unwrap();
    game.confirm_moves();
    while let Some(order) = game.confirmed_move() {
        game.follow(&order).unwrap();
        game = reload(&mut game);
    }
    assert_eq!([at(&mut game, ORC), at(&mut game, IMP)], ["C2", "G1"]);
}

#[test]
fn the_table_types_its_dice_and_can_save_between_two_of_them() {
    let mut game = game("classic", "");
    game.reseat(Table { roller: Roller::Players, ..game.table.clone() });
    play(&mut game, "use bow on orc");
    assert_eq!(game.fight.pending_roll().unwrap().1, "Ann attacks Orc");
    assert!(game.can_undo() && game.enter_roll(Some([21].as_slice().into())).is_err());
    game.enter_roll(Some([12].as_slice().into())).unwrap();
    let mut game = reload(&mut game);
    let (dice, purpose) = game.fight.pending_roll().unwrap();
    assert_eq!(purpose, "Damage to Orc");
    let mixed = "1d4+1d12".parse().unwrap();
    assert_eq!(read_faces(&dice, "7").unwrap()[..], [4, 3]);
    assert_eq!(read_faces(&mixed, "15").unwrap()[..], [4, 11]);
    assert!(["1", "13", "1 7", "1 x"].iter().all(|typed| read_faces(&dice, typed).is_err()));
    game.enter_roll(Some(read_faces(&dice, " 6, 5").unwrap())).unwrap();
    assert_eq!(game.fight.board().hp(who(ORC)), 19);
}

fn view_of(game: &mut Game) -> SeatView {
    let audience = game.audience();
    SeatView::new(game, audience)
}

fn wild_game(seed: u64, roller: Roller) -> Game {
    let scenarios = crate::content::scenarios();
    let scenario = scenarios[seed as usize % scenarios.len()].1.clone().with_rules("as-written").unwrap();
    let mut table = Table { roller, ..Table::default_for(&scenario) };
    table.arrange(&scenario.cast, Arrangement::GameMaster);
    Game::start(&scenario, table, seed)
}

#[test]
fn any_run_of_orders_undos_and_redos_equals_the_orders_that_remain() {
    let mut undos = 0;
    for seed in 0..12 {
        let (mut game, mut whim) = (wild_game(seed, Roller::Game), Whim::seed_from_u64(seed));
        let (mut ai, mut kept, mut undone) = (Ai::new(Level::Random, seed), Vec::new(), Vec::new());
        for _ in 0..150 {
            match whim.random_range(0..10) {
                0..3 if game.undo().is_ok() => undone.extend(kept.pop().inspect(|_| undos += 1)),
                3..5 if game.redo().is_ok() => kept.extend(undone.pop()),
                _ => {
                    let Some(order) = ai.decide(&mut game.fight) else { break };
                    game.give(&order).unwrap();
                    kept.push(order);
                    undone.clear();
                }
            }
        }
        let mut straight = wild_game(seed, Roller::Game);
        kept.iter().for_each(|order| straight.give(order).unwrap());
        assert!(game.save() == straight.save(), "seed {seed}");
    }
    assert!(undos > 100);
}

#[test]
fn a_fight_that_stops_for_every_die_is_the_same_fight_and_says_what_each_is_for() {
    for seed in 0..12 {
        let (mut typed, mut plain) = (wild_game(seed, Roller::Table), wild_game(seed, Roller::Game));
        let mut ai = Ai::new(Level::Quick, 0);
        while typed.fight.outcome().is_none() {
            match ai.decide(&mut typed.fight) {
                Some(order) => typed.follow(&order).unwrap(),
                None => {
                    assert!(typed.fight.prompt().is_some(), "{:?}", typed.fight.engine.flow.stack.last());
                    typed.enter_roll(None).unwrap();
                }
            }
        }
        ai.finish(&mut plain.fight).unwrap();
        assert!(typed.fight.save() == plain.fight.save(), "seed {seed}");
    }
}

#[test]
fn no_ruling_at_any_question_leaves_a_fight_that_cannot_be_saved_and_played_on() {
    let conditions: Vec<Condition> = Ruling::conditions().collect();
    for seed in 0..24 {
        let (mut game, mut whim) = (wild_game(seed, Roller::Game), Whim::seed_from_u64(seed));
        let (scenario, mut ai) = (game.fight.scenario().clone(), Ai::new(Level::Quick, 0));
        for round in 0..120 {
            let Some(asked) = game.fight.question().map(|ask| ask.creature) else { break };
            let creature =
                *[asked, who(whim.random_range(0..scenario.starts.len()))].choose(&mut whim).unwrap();
            let at = scenario.map.squares().nth(whim.random_range(0..80)).unwrap();
            let (condition, lasts) =
                (*conditions.choose(&mut whim).unwrap(), whim.random_bool(0.7).then_some(Duration::SaveEnds));
            let mut rules = scenario.rules.clone();
            rules.switches.retain(|_| whim.random_bool(0.8));
            let _refused = match whim.random_range(0..16) {
                0 => game.apply_ruling(Ruling::HitPoints { creature, hp: whim.random_range(-2..3) * 5 }),
                1 | 2 => game.apply_ruling(Ruling::Place { creature, at }),
                3 | 4 => game.apply_ruling(Ruling::Condition { creature, condition, lasts }),
                6 => {
                    let effects =
                        ["9", "3d10 fire", "heal 6", "ongoing 5", "stunned until end of your next turn"];
                    let effect = effects.choose(&mut whim).unwrap().parse().unwrap();
                    game.apply_ruling(Ruling::Effect { creature, effect })
                }
                7 if round % 8 == 0 => {
                    let sheet = crate::content::bestiary().choose(&mut whim).unwrap().clone();
                    game.add_creature(Newcomer { sheet, is_hidden: whim.random() }, at)
                }
                5 if round % 4 == 0 => game.change_rules(rules),
                _ => Ok(()),
            };
            if round % 20 == 0 {
                game = reload(&mut game);
            }
            ai.decide(&mut game.fight).into_iter().for_each(|order| game.follow(&order).unwrap());
        }
        assert!(game.fight.question().is_some() != game.fight.outcome().is_some(), "seed {seed}");
    }
}
