//! The fight that is on screen, and who plays it.

use std::sync::Arc;

use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};

use super::prelude::*;
use crate::{
    ai::{Level, Levels, Lineup},
    content::{Policy, Scenario, Topic},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, let_ai_answer.in_set(FightSystems::Decide));
}

/// Who plays each team, and how well where that is the AI.
#[derive(Clone)]
pub struct Company {
    pub seats: Seats,
    pub levels: Levels,
}

impl Company {
    pub fn as_meant(scenario: &Scenario) -> Self {
        Self { seats: Seats::as_meant(scenario), levels: Levels::all(&scenario.cast, Level::Smart) }
    }
}

#[derive(Resource)]
pub struct Session {
    pub fight: Fight,
    pub company: Company,
    pub scenario: Arc<Scenario>,
    /// How many orders have been given, which tells one question from the next.
    pub answered: u32,
    mind: Mind,
    /// What the players have said to do with the present question, if it is theirs.
    policy: Policy,
    /// The reaction that was last passed up, and the tick of the clock. It is not offered again at each square.
    passed_up: Option<(String, u32)>,
}

/// The AI thinks on another thread, about a copy of the fight that has no dice.
struct Thinker {
    lineup: Lineup,
    copy: Fight,
}

enum Mind {
    Idle(Box<Thinker>),
    Thinking(Task<(Box<Thinker>, Option<Order>)>),
    /// Only while it changes from one to the other.
    Between,
}

impl Session {
    pub fn new(fight: Fight, company: Company) -> Self {
        let thinker = Thinker { lineup: Lineup::new(&company.levels, rand::random()), copy: fight.scratch() };
        Self {
            scenario: fight.scenario().clone(),
            fight,
            company,
            answered: 0,
            mind: Mind::Idle(Box::new(thinker)),
            policy: Policy::Always,
            passed_up: None,
        }
    }

    pub fn cast(&self) -> &Cast {
        &self.scenario.cast
    }

    pub fn give(&mut self, order: &Order) -> Result<(), Refusal> {
        let reaction = self.reaction();
        self.fight.give(order).map_err(|illegal| illegal.why)?;
        if *order == Order::Pass && reaction.is_some() {
            self.passed_up = reaction;
        }
        self.answered += 1;
        // Nobody is asked until it is known whether they want to be.
        self.policy = Policy::Always;
        Ok(())
    }

    fn reaction(&mut self) -> Option<(String, u32)> {
        self.fight.question().filter(|ask| ask.topic == "reaction")?;
        Some((self.fight.prompt()?, self.fight.board().clock().tick))
    }

    pub fn seat_to_answer(&mut self) -> Option<Seat> {
        let is_spared = self.policy != Policy::Ask || matches!(self.mind, Mind::Thinking(_));
        self.company.seats.to_answer(&mut self.fight).map(|seat| if is_spared { Seat::Ai } else { seat })
    }

    /// Whether the AI is part of the way through a movement phase, whose moves are to be shown together.
    pub fn is_gathering_moves(&self) -> bool {
        let in_phase = self.fight.question().is_some_and(|ask| ask.topic == "movement-phase");
        in_phase && matches!(self.mind, Mind::Thinking(_))
    }
}

/// Starts a fight with fresh dice, in place of whatever is on screen.
pub fn begin(commands: &mut Commands, scenario: &Scenario, company: Company) {
    let session = Session::new(Fight::new(scenario, rand::random()), company);
    commands.queue(|world: &mut World| {
        world.insert_resource(session);
        world.resource_mut::<NextState<Screen>>().set(Screen::Fight);
        // The old fight's view must not be driven by the new fight for what is left of this frame.
        world.run_schedule(StateTransition);
    });
}

/// The AI does not wait for its orders to be shown: playback follows at its own pace.
fn let_ai_answer(mut session: ResMut<Session>, settings: Res<Settings>) -> Result {
    if let Mind::Thinking(task) = &mut session.mind {
        let Some((thinker, order)) = check_ready(task) else { return Ok(()) };
        session.mind = Mind::Idle(thinker);
        session.give(&order.ok_or("the AI has no answer")?)?;
    }
    let session = &mut *session;
    let is_theirs = session.company.seats.to_answer(&mut session.fight) == Some(Seat::Human);
    let is_repeat = session.passed_up.is_some() && session.reaction() == session.passed_up;
    let Some(ask) = session.fight.question() else { return Ok(()) };
    let policy = ask.topic.parse::<Topic>().map_or(Policy::Ask, |topic| settings.policy(topic));
    session.policy = match (is_theirs, is_repeat) {
        (false, _) => Policy::Always,
        (_, true) => Policy::Never,
        _ => policy,
    };
    if session.policy == Policy::Never {
        session.give(&Order::Pass)?;
    } else if session.policy == Policy::Always
        && let Mind::Idle(mut thinker) = std::mem::replace(&mut session.mind, Mind::Between)
    {
        let position = session.fight.engine.snapshot();
        session.mind = Mind::Thinking(AsyncComputeTaskPool::get().spawn(async move {
            thinker.copy.load(&position);
            let order = thinker.lineup.decide(&mut thinker.copy);
            (thinker, order)
        }));
    }
    Ok(())
}
