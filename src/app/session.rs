//! The fight that is on screen, and the AI that answers for those whom no person plays.

use std::sync::Arc;

use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};

use super::{own, prelude::*, trial::Trial};
use crate::{
    ai::Level,
    content::{Policy, Scenario, Topic},
    fight::Replay,
    table::Minds,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, let_ai_answer.in_set(FightSystems::Decide));
}

#[derive(Resource, Deref, DerefMut)]
pub struct Session {
    #[deref]
    game: Game,
    pub scenario: Arc<Scenario>,
    /// How many times the game has changed, which tells one question from the next.
    pub answered: u32,
    /// How many times the journal has changed by more than growing. The view is then rebuilt.
    pub edition: u32,
    pub is_replay: bool,
    pub trial: Option<Trial>,
    pub floor: Floor,
    mind: Mind,
    /// What the players have said to do with the present question, if it is theirs.
    policy: Policy,
    /// The reaction that was last passed up, and the tick of the clock. It is not offered again at each square.
    passed_up: Option<(String, u32)>,
}

/// Who may go on with the fight.
#[derive(Clone, Copy, PartialEq)]
pub enum Floor {
    Anyone,
    /// The AI waits.
    People,
    /// Everyone waits while rulings are made.
    GameMaster,
}

/// What must happen for the fight to go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waiting {
    Person(Player),
    Dice,
    /// An answer that comes by itself.
    Ai,
    Nothing,
}

/// The AI thinks on another thread, about a copy of the fight that has no dice.
struct Thinker {
    minds: Minds,
    copy: Fight,
}

enum Mind {
    /// With no thinker until one is first needed.
    Idle(Option<Box<Thinker>>),
    /// About the game as it stood after so many changes.
    Thinking(u32, Task<(Box<Thinker>, Option<Order>)>),
}

impl Session {
    pub fn new(game: Game) -> Self {
        Self {
            scenario: game.fight.scenario().clone(),
            game,
            answered: 0,
            edition: 0,
            is_replay: false,
            trial: None,
            floor: Floor::Anyone,
            mind: Mind::Idle(None),
            policy: Policy::Always,
            passed_up: None,
        }
    }

    /// What has already happened is not played again.
    pub fn resume(game: Game) -> Self {
        Self { edition: 1, ..Self::new(game) }
    }

    pub fn watch(replay: Replay) -> Self {
        let fight = replay.into_fight();
        let table = Table::empty(fight.cast(), Level::Quick);
        Self { is_replay: true, ..Self::new(Game::new(fight, table)) }
    }

    pub fn cast(&self) -> &Cast {
        &self.scenario.cast
    }

    pub fn is_human(&self, team: Team) -> bool {
        self.table.is_human(self.cast(), team)
    }

    /// Every change to the game goes through here.
    pub fn change<E>(&mut self, change: impl FnOnce(&mut Game) -> Result<(), E>) -> Result<(), E> {
        change(&mut self.game)?;
        self.scenario = self.game.fight.scenario().clone();
        self.answered += 1;
        // Nobody is asked until it is known whether they want to be.
        self.policy = Policy::Always;
        Ok(())
    }

    /// A change that goes back or forward in time.
    pub fn jump(&mut self, change: impl FnOnce(&mut Game) -> Result<(), Refusal>) -> Result<(), Refusal> {
        self.change(change)?;
        (self.edition, self.passed_up) = (self.edition + 1, None);
        self.trial.iter_mut().for_each(|trial| trial.rewind(&self.game.fight));
        Ok(())
    }

    /// A person's order. In a movement phase it is only laid out.
    pub fn give(&mut self, order: &Order) -> Result<(), Refusal> {
        let asked = self.draft().map(|march| march.picked).or(self.fight.question().map(|ask| ask.creature));
        if let Some((trial, asked)) = self.trial.as_mut().zip(asked) {
            trial.note(&self.game.fight, asked, order);
        }
        if self.draft().is_some() {
            return self.change(|game| game.lay_out(order));
        }
        let reaction = self.reaction();
        self.change(|game| game.give(order)).map_err(|illegal| illegal.why)?;
        if *order == Order::Pass && reaction.is_some() {
            self.passed_up = reaction;
        }
        Ok(())
    }

    fn reaction(&mut self) -> Option<(String, u32)> {
        self.fight.question().filter(|ask| ask.topic == "reaction")?;
        Some((self.fight.prompt()?, self.fight.board().clock().tick))
    }

    pub fn waiting(&mut self) -> Waiting {
        match (self.asked(), self.floor) {
            (_, Floor::GameMaster) => Waiting::Nothing,
            (None, _) if self.fight.wanted_roll().is_some() => Waiting::Dice,
            (Some(Seat::Person(player)), _) if self.policy == Policy::Ask => Waiting::Person(player),
            (Some(_), Floor::Anyone) => Waiting::Ai,
            _ => Waiting::Nothing,
        }
    }

    /// Whether moves are still coming in for a movement phase, which are to be shown together.
    pub fn is_gathering_moves(&self) -> bool {
        let in_phase = self.fight.question().is_some_and(|ask| ask.topic == "movement-phase");
        in_phase && self.policy != Policy::Ask && self.floor == Floor::Anyone
    }

    fn think(&mut self, seat: Seat) {
        let Mind::Idle(kept) = &mut self.mind else { return };
        let kept = kept.take().filter(|kept| Arc::ptr_eq(kept.copy.scenario(), &self.scenario));
        let fresh =
            || Box::new(Thinker { minds: Minds::new(rand::random()), copy: self.game.fight.scratch() });
        let (mut thinker, position) = (kept.unwrap_or_else(fresh), self.fight.engine.snapshot());
        let task = AsyncComputeTaskPool::get().spawn(async move {
            thinker.copy.load(&position);
            let order = thinker.minds.decide(seat, &mut thinker.copy);
            (thinker, order)
        });
        self.mind = Mind::Thinking(self.answered, task);
    }
}

/// Puts a fight on the screen, in place of whatever is there.
pub fn begin(commands: &mut Commands, session: Session) {
    commands.queue(|world: &mut World| {
        own::adopt_all(world, own::pictures_beside(&session.scenario));
        world.insert_resource(session);
        world.resource_mut::<NextState<Screen>>().set(Screen::Fight);
        // The old fight's view must not be driven by the new fight for what is left of this frame.
        world.run_schedule(StateTransition);
    });
}

/// The AI does not wait for its orders to be shown: playback follows at its own pace.
fn let_ai_answer(session: ResMut<Session>, settings: Res<Settings>) -> Result {
    let session = session.into_inner();
    if let Mind::Thinking(about, task) = &mut session.mind
        && let Some((thinker, order)) = check_ready(task)
    {
        let is_wanted = *about == session.answered && session.floor == Floor::Anyone;
        session.mind = Mind::Idle(Some(thinker));
        if is_wanted {
            let order = order.ok_or("the AI has no answer")?;
            session.change(|game| game.follow(&order))?;
        }
    }
    while let Some(order) = session.settled_order().filter(|_| session.floor == Floor::Anyone) {
        session.change(|game| game.follow(&order))?;
    }
    if matches!(session.mind, Mind::Thinking(about, _) if about == session.answered) {
        return Ok(());
    }
    let is_repeat = session.passed_up.is_some() && session.reaction() == session.passed_up;
    let is_settled = session.settled_order().is_some();
    let (Some(seat), Some(ask)) = (session.asked(), session.fight.question()) else { return Ok(()) };
    session.policy = match seat {
        Seat::Ai(_) => Policy::Always,
        Seat::Person(_) if is_settled => Policy::Always,
        Seat::Person(_) if session.trial.is_some() => Policy::Ask,
        Seat::Person(_) if is_repeat => Policy::Never,
        Seat::Person(_) => ask.topic.parse::<Topic>().map_or(Policy::Ask, |topic| settings.policy(topic)),
    };
    match (session.policy, session.floor) {
        (Policy::Never, Floor::Anyone) => session.change(|game| game.follow(&Order::Pass))?,
        (Policy::Always, Floor::Anyone) => session.think(seat),
        _ => {}
    }
    Ok(())
}
