//! The fight that is on screen, and who plays it.

use std::sync::Arc;

use super::{playback::Playback, prelude::*};
use crate::{
    ai::{Ai, Level},
    content::Scenario,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, let_ai_answer.in_set(FightSystems::Decide));
}

#[derive(Resource)]
pub struct Session {
    pub fight: Fight,
    pub seats: Seats,
    pub scenario: Arc<Scenario>,
    /// How many orders have been given, which tells one question from the next.
    pub answered: u32,
    ai: Ai,
}

impl Session {
    pub fn new(fight: Fight, seats: Seats) -> Self {
        Self { scenario: fight.scenario().clone(), fight, seats, answered: 0, ai: Ai::new(Level::Smart, 0) }
    }

    pub fn cast(&self) -> &Cast {
        &self.scenario.cast
    }

    pub fn give(&mut self, order: &Order) -> Result<(), Refusal> {
        self.fight.give(order).map_err(|illegal| illegal.why)?;
        self.answered += 1;
        Ok(())
    }

    pub fn seat_to_answer(&mut self) -> Option<Seat> {
        self.seats.to_answer(&mut self.fight)
    }
}

/// Starts a fight with fresh dice, in place of whatever is on screen.
pub fn begin(commands: &mut Commands, scenario: &Scenario, seats: Seats) {
    let session = Session::new(Fight::new(scenario, rand::random()), seats);
    commands.queue(|world: &mut World| {
        world.insert_resource(session);
        world.resource_mut::<NextState<Screen>>().set(Screen::Fight);
        // The old fight's view must not be driven by the new fight for what is left of this frame.
        world.run_schedule(StateTransition);
    });
}

/// The AI waits until its last order has been shown. It makes a whole movement phase at once, so that the
/// monsters slide together.
fn let_ai_answer(mut session: ResMut<Session>, playback: Res<Playback>) -> Result {
    let session = &mut *session;
    let in_phase =
        |session: &Session| session.fight.question().is_some_and(|ask| ask.topic == "movement-phase");
    let mut may_answer = playback.has_caught_up(session);
    while may_answer && session.seat_to_answer() == Some(Seat::Ai) {
        let was_in_phase = in_phase(session);
        let order = session.ai.decide(&mut session.fight).unwrap_or(Order::Pass);
        session.give(&order)?;
        may_answer = was_in_phase && in_phase(session);
    }
    Ok(())
}
