//! One fight: the engine with its rules plugged in, and its dice. All orders come in through here.

mod game_master;
mod hypothetical;
mod replay;
mod save;
mod save_check;
mod save_format;
mod state;
mod summary;
mod typed_dice;
mod upgrade;

use std::fmt;
use std::sync::Arc;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::World;
use bevy_ecs::system::SystemState;
pub use game_master::Checkpoint;
pub use replay::{Replay, beats};
pub use save_format::{Contents, Envelope};
pub use state::*;
pub use summary::{Record, Summary};
use thiserror::Error;
pub use typed_dice::read_faces;
#[cfg(test)]
pub use upgrade::FORMAT;

use crate::content::{FileError, Scenario};
use crate::dice::{DiceBag, DiceExpr, Faces};
use crate::engine::{Ask, Engine, Entry, Need, Roll};
use crate::model::{Answer, Cast, Clock, Command, Id, Order, Outcome, Refusal};
use crate::rules::{
    Board, BoardMut, core_rules, deploy, install_board, legal, spawn_relentless_effects, track_victims,
};

/// A fight in progress. It is always either waiting for one creature's order, or over.
pub struct Fight {
    scenario: Arc<Scenario>,
    pub(crate) engine: Engine,
    plugin: Arc<dyn Plugin>,
    dice: DiceBag,
    /// What its dice began from, unless it came out of a save.
    pub(crate) seed: Option<u64>,
    /// Whether it stops at each roll, for players who type in real dice.
    pub(crate) stops_for_dice: bool,
    /// Both of these count from when it was started or loaded.
    pub(crate) dice_rolled: u64,
    pub(crate) questions_answered: u64,
    board: SystemState<Board<'static, 'static>>,
    board_mut: SystemState<BoardMut<'static, 'static>>,
}

/// An order that was refused, and why. It has changed nothing.
#[derive(Clone, Debug, Error)]
#[error("{context}: {why}")]
pub struct Illegal {
    context: String,
    pub(crate) why: Refusal,
}

fn no_plugin(_: &mut App) {}

impl Fight {
    /// Starts a scenario, and plays up to its first question. The same seed gives the same dice.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self::with_plugin(scenario, seed, no_plugin)
    }

    /// The same, with a plugin of your own added to this one fight. [`rule`](crate::rule) has what a plugin needs.
    pub fn with_plugin(scenario: &Scenario, seed: u64, plugin: impl Plugin) -> Self {
        Self::start(scenario, seed, Arc::new(plugin), false)
    }

    /// Another fight, with the same plugin as this one.
    pub(crate) fn rematch(&self, scenario: &Scenario, seed: u64, stops_for_dice: bool) -> Self {
        Self::start(scenario, seed, self.plugin.clone(), stops_for_dice)
    }

    /// A fight that may stop for its very first roll.
    pub(crate) fn at_table(scenario: &Scenario, seed: u64, stops_for_dice: bool) -> Self {
        Self::start(scenario, seed, Arc::new(no_plugin), stops_for_dice)
    }

    fn start(scenario: &Scenario, seed: u64, plugin: Arc<dyn Plugin>, stops_for_dice: bool) -> Self {
        let mut dice = DiceBag::seeded(seed);
        for (&sides, faces) in scenario.script.iter().flat_map(|script| &script.dice) {
            dice.script(sides, faces.iter().copied());
        }
        let empty = Self::assemble(Arc::new(scenario.clone()), dice, plugin);
        let mut fight = Self { stops_for_dice, seed: Some(seed), ..empty };
        fight.begin();
        fight
    }

    /// Restarts the same scenario, with no script. That is far quicker than making another fight.
    pub(crate) fn restart(&mut self, seed: u64) {
        (self.dice, self.seed) = (DiceBag::seeded(seed), Some(seed));
        (self.dice_rolled, self.questions_answered) = (0, 0);
        self.engine.clear();
        self.begin();
    }

    /// Replaces the dice to come with those of another seed.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.dice = DiceBag::seeded(seed);
    }

    /// How many scripted faces have not been rolled.
    pub(crate) fn unused_dice(&self) -> usize {
        self.dice.unused()
    }

    fn begin(&mut self) {
        deploy(&mut self.engine, &self.scenario.cast, &self.scenario.starts);
        self.advance();
    }

    fn assemble(scenario: Arc<Scenario>, dice: DiceBag, plugin: Arc<dyn Plugin>) -> Self {
        let mut app = App::empty();
        app.insert_resource(scenario.cast.clone()).add_plugins(core_rules);
        scenario.rules.install(&mut app);
        plugin.build(&mut app);
        install_board(app.world_mut(), &scenario.cast, &scenario.map, &scenario.hazard);
        spawn_relentless_effects(app.world_mut(), &scenario.cast);
        let mut engine = Engine::new(app);
        engine.flow.journal = Some(Vec::new());
        let (board, board_mut) = (SystemState::new(&mut engine.world), SystemState::new(&mut engine.world));
        Self {
            scenario,
            engine,
            plugin,
            dice,
            seed: None,
            stops_for_dice: false,
            dice_rolled: 0,
            questions_answered: 0,
            board,
            board_mut,
        }
    }

    /// Rolls whatever dice are asked for, until a question comes or the fight ends.
    pub(crate) fn advance(&mut self) {
        while let Need::Roll(dice) = self.engine.run() {
            if self.stops_for_dice && dice.each_die().next().is_some() {
                break;
            }
            let faces = self.dice.roll(&dice);
            self.resolve_roll(&dice, faces);
        }
        self.engine.world.clear_trackers();
    }

    fn resolve_roll(&mut self, dice: &DiceExpr, faces: Faces) {
        self.dice_rolled += faces.len() as u64;
        self.engine.resolve(Some(Roll::of(dice, faces)), None);
    }

    /// What the fight is waiting for, or `None` once it is over.
    pub fn question(&self) -> Option<&Ask> {
        self.engine.ask()
    }

    /// That question in words.
    pub fn prompt(&self) -> Option<String> {
        self.engine.prompt(self.cast())
    }

    /// Answers the question, and plays on to the next one.
    pub fn give(&mut self, order: &Order) -> Result<(), Illegal> {
        let answer = self.check(order)?;
        self.questions_answered += 1;
        self.engine.resolve(None, Some(answer));
        self.advance();
        Ok(())
    }

    /// The same, from a command that says whose order it is.
    pub fn obey(&mut self, command: &Command) -> Result<(), Illegal> {
        let Some(ask) = self.question() else { return self.give(&command.order) };
        let refuse = |why: Refusal| self.refuse(&command.creature, &command.order, why);
        if self.cast().find(&command.creature).map_err(|error| refuse(error.into()))? != ask.creature {
            return Err(refuse(format!("it is not {} that is being asked", command.creature).into()));
        }
        self.give(&command.order)
    }

    /// Gives the orders of the scenario's script, until they or the fight run out.
    pub fn follow_script(&mut self) -> Result<(), FileError> {
        let scenario = self.scenario.clone();
        let Some(script) = &scenario.script else { return Ok(()) };
        for step in &script.steps {
            if self.question().is_some() {
                self.obey(step.get_ref()).map_err(|illegal| script.source.error(step.span(), illegal))?;
            }
        }
        Ok(())
    }

    pub(crate) fn check(&mut self, order: &Order) -> Result<Answer, Illegal> {
        let why = if self.outcome().is_some() { "the fight is over" } else { "it waits for dice" };
        let (board, Some(ask)) = self.view() else {
            return Err(Illegal { context: format!("`{order}` is refused"), why: why.into() });
        };
        let (creature, checked) = (ask.creature, legal::check(&board, ask, order));
        checked.map_err(|why| self.refuse(&self.cast()[creature].id, order, why))
    }

    pub(crate) fn refuse(&self, creature: &Id, order: &Order, why: Refusal) -> Illegal {
        let asked = self
            .question()
            .map(|ask| format!(" while {} is asked `{}`", self.cast()[ask.creature].id, ask.topic));
        Illegal { context: format!("`{creature}: {order}` is refused{}", asked.unwrap_or_default()), why }
    }

    /// The board as it stands, and the question.
    pub(crate) fn view(&mut self) -> (Board<'_, '_>, Option<&Ask>) {
        (
            self.board.get(&self.engine.world).expect("the core rules add every resource of the board"),
            self.engine.ask(),
        )
    }

    /// The board as it stands.
    pub fn board(&mut self) -> Board<'_, '_> {
        self.view().0
    }

    /// The rules' world, for querying the components in [`rule`](crate::rule).
    pub fn world(&mut self) -> &World {
        self.engine.world.run_system_cached(track_victims).expect("the core rules add all that it reads");
        &self.engine.world
    }

    /// Everyone in the fight.
    pub fn cast(&self) -> &Cast {
        &self.scenario.cast
    }

    pub(crate) fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// Everything that has happened, in order.
    pub fn journal(&self) -> &[Entry] {
        self.engine.flow.journal.as_deref().unwrap_or_default()
    }

    /// The journal in words, a line for each fact that has one.
    pub fn log(&self) -> impl Iterator<Item = String> {
        self.journal().iter().filter_map(|entry| entry.tell(self.cast()))
    }

    /// How the fight ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.engine.world.resource::<Clock>().outcome
    }
}

impl fmt::Debug for Fight {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Fight")
            .field("scenario", &self.scenario.name)
            .field("question", &self.question())
            .finish_non_exhaustive()
    }
}
