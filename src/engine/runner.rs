//! Pops steps and runs their handlers.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemError;

use super::registry::Registry;
use super::step::AnyStep;
use super::{Ask, Data, Detail, Flow, Frame, Roll, Stage, Wait, creatures_in};
use crate::dice::DiceExpr;
use crate::model::{Answer, Cast};

/// Why the engine has stopped.
pub enum Need {
    Roll(DiceExpr),
    Answer,
    /// The stack is empty.
    Nothing,
}

/// The rules' own world, and all that their plugins have registered.
pub struct Engine {
    pub world: World,
    pub flow: Flow,
    pub(super) registry: Registry,
}

impl Engine {
    /// Takes the world out of an app that plugins have been added to.
    pub fn new(mut app: App) -> Self {
        let mut world = std::mem::take(app.world_mut());
        Self { registry: world.remove_resource().unwrap_or_default(), world, flow: Flow::default() }
    }

    /// Puts a step on top of the stack.
    pub fn push(&mut self, step: impl Data) {
        self.flow.base = self.flow.stack.len();
        self.flow.then(step);
    }

    /// The question on top of the stack, if that is what is there.
    pub fn ask(&self) -> Option<&Ask> {
        if let Wait::Answer(ask) = &self.flow.stack.last()?.wait { Some(ask) } else { None }
    }

    pub fn ask_mut(&mut self) -> Option<&mut Ask> {
        if let Wait::Answer(ask) = &mut self.flow.stack.last_mut()?.wait { Some(ask) } else { None }
    }

    /// The dice that the step on top of the stack waits for, if it does.
    pub fn pending_dice(&self) -> Option<&DiceExpr> {
        if let Wait::Roll(dice) = &self.flow.stack.last()?.wait { Some(dice) } else { None }
    }

    /// What the step on top of the stack waits for, in words.
    pub fn prompt(&self, cast: &Cast) -> Option<String> {
        let step = &self.flow.stack.last()?.step;
        self.registry.steps.get(&step.kind())?.prompt.as_ref()?(step, cast)
    }

    /// Resolves steps until one needs something.
    pub fn run(&mut self) -> Need {
        loop {
            match self.flow.stack.last().map(|frame| &frame.wait) {
                Some(Wait::Nothing) => self.resolve(None, None),
                Some(Wait::Roll(dice)) => return Need::Roll(dice.clone()),
                Some(Wait::Answer(_)) => return Need::Answer,
                None => return Need::Nothing,
            }
        }
    }

    /// Resolves the top step alone, with whatever it was waiting for.
    pub fn resolve(&mut self, roll: Option<Roll>, answer: Option<Answer>) {
        let flow = &mut self.flow;
        let Some(Frame { mut step, .. }) = flow.stack.pop() else { return };
        flow.base = flow.stack.len();
        let Some(handlers) = self.registry.handlers.get_mut(&step.kind()) else { return };
        if let Some(dependencies) = flow.dependencies.as_mut().filter(|_| handlers.infer_dependencies) {
            dependencies.extend(creatures_in(&step.json()).into_iter().map(|it| (it, Detail::HitPoints)));
        }
        (flow.taken_over, flow.roll, flow.answer) = (false, roll, answer);
        for (stage, system) in &mut handlers.systems {
            if let Err(RunSystemError::Failed(error)) =
                system.run(AnyStep { current: &mut step, flow }, &mut self.world)
            {
                panic!("the handler `{}` cannot run: {error}", system.name());
            }
            if *stage == Stage::Intercept && flow.taken_over {
                break;
            }
        }
    }

    /// Whether resolving this frame could change anything but the stack and the journal.
    pub fn changes_world(&self, frame: &Frame) -> bool {
        self.registry.handlers.get(&frame.step.kind()).is_some_and(|handlers| handlers.change_world)
    }
}
