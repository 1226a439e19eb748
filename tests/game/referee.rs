//! Plays a fight to its end, and checks the invariants of every fight. The soak example uses it too.

use nearmiss::{Ai, Fight, Level, Order};

/// More orders than a hundred rounds can hold.
const MOST_ORDERS: usize = 50_000;

/// Cycles through the levels, independently of the one seed in four that gives a built-in scenario.
pub fn level_for(seed: u64) -> Level {
    [Level::Random, Level::Quick, Level::Smart][(seed % 3) as usize]
}

/// `watch` sees the fight at each question, with the order that is about to be given.
pub fn play_out(fight: &mut Fight, level: Level, seed: u64, mut watch: impl FnMut(&mut Fight, &Order)) {
    let (mut ai, mut orders) = (Ai::new(level, seed), 0);
    let board = fight.board();
    let late: Vec<bool> = board.cast().ids().map(|id| !board.is_present(id) && !board.is_dead(id)).collect();
    while let Some(order) = ai.decide(fight) {
        if fight.question().is_some_and(|ask| ["turn", "movement-phase"].contains(&&*ask.topic)) {
            assert_nobody_shares_a_square(fight, seed);
        }
        watch(fight, &order);
        fight.give(&order).unwrap_or_else(|illegal| panic!("seed {seed}: {illegal}"));
        orders += 1;
        assert!(orders < MOST_ORDERS, "seed {seed}: the fight goes on for ever");
    }
    assert!(fight.outcome().is_some(), "seed {seed}: nobody is asked, and nobody has won");
    assert_nobody_shares_a_square(fight, seed);
    assert_one_turn_each_round(fight, &late, seed);
}

fn assert_nobody_shares_a_square(fight: &mut Fight, seed: u64) {
    let board = fight.board();
    for (a, b) in board.living().flat_map(|a| board.living().map(move |b| (a, b))) {
        assert!(a == b || board.distance(a, b) > 0, "seed {seed}: two share {}", board.space(a).at);
    }
}

/// A round is checked as the next begins, since the fight may end in the middle of its last.
fn assert_one_turn_each_round(fight: &Fight, late: &[bool], seed: u64) {
    let cast = fight.cast();
    let everyone = cast.ids().count();
    let (mut turns, mut absent) = (vec![1; everyone], late.to_vec());
    for entry in fight.journal() {
        let subject = || cast.find(entry.to_json(cast)["creature"].as_str().unwrap()).unwrap().index();
        match entry.name() {
            "died" => absent[subject()] = true,
            "arrived" => absent[subject()] = false,
            "turn" => {
                let creature = subject();
                turns[creature] += 1;
                assert!(turns[creature] == 1 && !absent[creature], "seed {seed}: a turn was gained");
            }
            "round" => {
                assert!((0..everyone).all(|n| turns[n] == 1 || absent[n]), "seed {seed}: a turn was lost");
                turns.fill(0);
            }
            _ => {}
        }
    }
}
