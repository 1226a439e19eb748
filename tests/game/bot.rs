//! The example bot, which has only the public API.

#[path = "../../examples/bot.rs"]
#[expect(dead_code, reason = "its `main` is not called here")]
mod example;

use nearmiss::{Fight, Scenario};

#[test]
fn the_example_bot_plays_whole_fights_and_wins_some() {
    let scenario = Scenario::load("crossroads").unwrap();
    let wins = (0..4).filter(|&seed| example::play(&mut Fight::new(&scenario, seed)).unwrap());
    assert!(wins.count() > 0);
}
