//! Pops steps and runs their schedules.

use std::{any::TypeId, collections::BTreeMap};

use bevy_app::App;
use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
};

use super::{
    Ask, Data, Flow, Frame, Roll, Wait,
    registry::{Registry, Resolve},
};
use crate::{
    dice::DiceExpr,
    model::{Answer, Cast},
};

/// Why the engine has stopped.
pub enum Need {
    Roll(DiceExpr),
    Answer,
    /// The stack is empty.
    Nothing,
}

struct Handlers {
    schedule: Schedule,
    change_world: bool,
}

/// The rules' own world, and the schedule of each kind of step.
pub struct Engine {
    pub world: World,
    pub(super) registry: Registry,
    handlers: BTreeMap<TypeId, Handlers>,
}

impl Engine {
    /// Takes the world and the schedules out of an app that plugins have been added to.
    pub fn new(mut app: App) -> Self {
        let mut world = std::mem::take(app.world_mut());
        world.init_resource::<Flow>();
        let registry = world.remove_resource::<Registry>().unwrap_or_default();
        let mut handlers = BTreeMap::new();
        for (&kind, added) in &registry.handlers {
            let mut schedule =
                world.resource_mut::<Schedules>().remove(Resolve(kind)).expect("it has a handler");
            schedule.set_executor(SingleThreadedExecutor::new());
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..Default::default()
            });
            handlers.insert(kind, Handlers { schedule, change_world: added.iter().any(|handler| handler.1) });
        }
        Self { world, registry, handlers }
    }

    pub fn flow(&self) -> &Flow {
        self.world.resource()
    }

    pub fn flow_mut(&mut self) -> &mut Flow {
        self.world.resource_mut::<Flow>().into_inner()
    }

    /// Puts a step on top of the stack.
    pub fn push(&mut self, step: impl Data) {
        let flow = self.flow_mut();
        flow.base = flow.stack.len();
        flow.then(step);
    }

    /// The question on top of the stack, if that is what is there.
    pub fn ask(&self) -> Option<&Ask> {
        if let Wait::Answer(ask) = &self.flow().stack.last()?.wait { Some(ask) } else { None }
    }

    pub fn ask_mut(&mut self) -> Option<&mut Ask> {
        if let Wait::Answer(ask) = &mut self.flow_mut().stack.last_mut()?.wait { Some(ask) } else { None }
    }

    /// The dice that the step on top of the stack waits for, if it does.
    pub fn wanted_dice(&self) -> Option<&DiceExpr> {
        if let Wait::Roll(dice) = &self.flow().stack.last()?.wait { Some(dice) } else { None }
    }

    /// What the step on top of the stack waits for, in words.
    pub fn prompt(&self, cast: &Cast) -> Option<String> {
        let step = &self.flow().stack.last()?.step;
        self.registry.steps.get(&step.kind())?.prompt.as_ref()?(step, cast)
    }

    /// Resolves steps until one needs something.
    pub fn run(&mut self) -> Need {
        loop {
            match self.flow().stack.last().map(|frame| &frame.wait) {
                Some(Wait::Nothing) => self.resolve(None, None),
                Some(Wait::Roll(dice)) => return Need::Roll(dice.clone()),
                Some(Wait::Answer(_)) => return Need::Answer,
                None => return Need::Nothing,
            }
        }
    }

    /// Resolves the top step alone, with whatever it was waiting for.
    pub fn resolve(&mut self, roll: Option<Roll>, answer: Option<Answer>) {
        let flow = self.flow_mut();
        let Some(Frame { step, .. }) = flow.stack.pop() else { return };
        let kind = step.kind();
        flow.base = flow.stack.len();
        (flow.current, flow.taken_over, flow.roll, flow.answer) = (Some(step), false, roll, answer);
        if let Some(handlers) = self.handlers.get_mut(&kind) {
            handlers.schedule.run(&mut self.world);
        }
    }

    /// Whether resolving this frame could change anything but the stack and the journal.
    pub fn changes_world(&self, frame: &Frame) -> bool {
        self.handlers.get(&frame.step.kind()).is_some_and(|handlers| handlers.change_world)
    }
}
