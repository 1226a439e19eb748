//! What a game master does with a pencil, and real dice that were mistyped.

use super::*;
use crate::fight::Replay;

fn rule(game: &mut Game, index: usize, effect: &str) {
    game.apply_ruling(Ruling::Effect { creature: who(index), effect: effect.parse().unwrap() }).unwrap();
}

#[test]
fn damage_healing_ongoing_damage_and_bonuses_are_ruled() {
    let mut game = game("classic", "d20 = [1]");
    ["temporary 2", "7", "heal 3", "ongoing 4 fire"].iter().for_each(|effect| rule(&mut game, ORC, effect));
    rule(&mut game, ORC, "+2 AC until the end of your next turn");
    let armor = |game: &mut Game| game.fight.board().defense(who(ORC), Defense::Ac, None);
    assert_eq!((game.fight.board().hp(who(ORC)), armor(&mut game)), (28, 17));
    play(&mut game, "end; end");
    assert_eq!((game.fight.board().hp(who(ORC)), armor(&mut game)), (24, 15));
    game.apply_ruling(Ruling::Lift { creature: who(ORC), status: "ongoing 4 fire".parse().unwrap() })
        .unwrap();
    assert_eq!(game.fight.board().statuses(who(ORC)).count(), 0);
    assert_logged(&reload(&mut game), "The game master rules that Orc takes 7 damage.");
}

#[test]
fn the_desks_dice_are_rolled_by_the_game_and_cannot_be_undone() {
    let mut game = game("classic", "d6 = [3, 5, 6]");
    game.reseat(Table { roller: Roller::Table, ..game.table.clone() });
    play(&mut game, "move B1");
    game.roll_openly("2d6+3".parse().unwrap()).unwrap();
    assert_logged(&game, "The game master rolls 2d6+3: [3][5]+3 = 11.");
    rule(&mut game, ORC, "1d6");
    assert_eq!(game.fight.board().hp(who(ORC)), 24);
    assert!(game.fight.question().is_some() && !game.can_undo());
}

#[test]
fn an_added_creature_takes_its_turn_and_is_in_the_save_and_the_replay() {
    let mut game = game("ongoing", "d20 = [1, 1]");
    let sheet = crate::content::bestiary().iter().find(|sheet| sheet.id.is("zombie")).unwrap();
    let mut add = |at: &str| {
        game.add_creature(Newcomer { sheet: sheet.clone(), is_hidden: false }, at.parse().unwrap())
    };
    assert!(["A1", "Z9"].iter().all(|at| add(at).unwrap_err().to_string() == "there is no room there"));
    ["C1", "C2"].iter().for_each(|at| add(at).unwrap());
    let mut game = reload(&mut game);
    play(&mut game, "end; end; end; end; end");
    assert_eq!(
        (game.fight.prompt().unwrap(), game.asked()),
        ("Zombie 2's turn.".into(), Some(Seat::Person(Player(1))))
    );
    let replay =
        Replay::unpack(&Envelope::read("seen", &Replay::of(&game.fight).to_json()).unwrap()).unwrap();
    assert!(replay.fight().log().eq(game.fight.log()));
}

#[test]
fn a_monsters_stat_block_is_the_game_masters_until_they_reveal_it() {
    let mut game = game("classic", "");
    let readable = |game: &mut Game| [ANN, ORC, IMP].map(|index| view_of(game).may_read(who(index)));
    assert_eq!(readable(&mut game), [true, false, false]);
    game.apply_ruling(Ruling::Reveal { creature: who(ORC) }).unwrap();
    assert_eq!(readable(&mut reload(&mut game)), [true, true, false]);
    play(&mut game, "end");
    assert_eq!(readable(&mut game), [true; 3]);
}

#[test]
fn a_roll_names_its_player_and_its_failing_faces_and_a_typed_one_can_be_corrected() {
    let mut game = game("miscasts", "");
    game.reseat(Table { roller: Roller::Players, ..game.table.clone() });
    play(&mut game, "use bow on orc");
    let roll = view_of(&mut game).pending_roll.unwrap();
    assert_eq!((roll.player.as_deref(), roll.failing), (Some("Player 1"), (1..=9).collect()));
    game.enter_roll(Some([2].as_slice().into())).unwrap();
    game.undo().unwrap();
    game.enter_roll(Some([18].as_slice().into())).unwrap();
    assert!(view_of(&mut game).pending_roll.unwrap().failing.is_empty(), "damage cannot fail");
    game.enter_roll(None).unwrap();
    assert!(game.fight.board().hp(who(ORC)) < 30 && !game.can_undo());
}

#[test]
fn an_added_creature_waits_if_its_count_has_passed() {
    let zombie = crate::content::bestiary().iter().find(|sheet| sheet.id.is("zombie")).unwrap();
    for (roll, round) in [(1, 1), (20, 2)] {
        let mut game = game("classic", &format!("d20 = [{roll}]"));
        game.add_creature(Newcomer { sheet: zombie.clone(), is_hidden: false }, "C1".parse().unwrap())
            .unwrap();
        play(&mut game, "end; end; end; end");
        let asked = game.fight.question().unwrap().creature;
        assert_eq!((asked, game.fight.board().clock().round), (who(4), round));
    }
}

#[test]
fn an_added_creatures_name_does_not_tell_of_a_hidden_one() {
    for (imp, name) in [("", "Imp 2"), ("'hidden'", "Imp")] {
        let mut game = game_with("classic", imp, "");
        let sheet = game.fight.cast()[who(IMP)].clone();
        game.add_creature(Newcomer { sheet, is_hidden: false }, "C1".parse().unwrap()).unwrap();
        assert_eq!(&*reload(&mut game).fight.cast()[who(4)].name, name);
    }
}
