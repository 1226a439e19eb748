//! Inner workings that the benchmarks time. They are not part of the public API.

mod chapters;

pub use self::chapters::{Habit, Totals, campaign, measure_chapter};
use crate::fight::Fight;
use crate::model::{Gait, Outcome};
use crate::rules::legal;

/// Puts a fight back as it now stands each time that it is called, as the AI's look-ahead does.
pub fn restorer(mut fight: Fight) -> impl FnMut() {
    let position = fight.engine.snapshot();
    move || fight.load(&position)
}

/// How many squares the creature that is asked could walk to.
pub fn flood(fight: &mut Fight) -> Option<usize> {
    let (board, ask) = fight.view();
    let mobility = legal::Mobility::granted(&board, ask?.creature, ask?.offer.grant?, Gait::Walk).ok()?;
    Some(mobility.destinations(&board).len())
}

/// Plays a whole fight for each seed that it is called with, as a batch does.
pub fn player(mut fight: Fight) -> impl FnMut(u64) -> Option<Outcome> {
    let mut ai = crate::ai::Ai::new(crate::ai::Level::Quick, 0);
    move |seed| {
        fight.restart(seed);
        ai.finish(&mut fight).ok().and(fight.outcome())
    }
}

/// The price of each house rule, as TOML.
pub fn prices(encounters: u64) -> Result<String, String> {
    crate::balance::measure_prices(encounters).map_err(|error| error.to_string())
}
