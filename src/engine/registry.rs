//! How a plugin adds its steps, handlers, facts and components. From this alone they are run and saved.

use std::any::TypeId;
use std::collections::BTreeMap;

use bevy_app::App;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;
use bevy_utils::TypeIdMap;
use serde_json::Value;

use super::step::AnyStep;
use super::{Boxed, Data, Entry, Fact, Question, QuestionKind, QuestionSetting};
use crate::model::Cast;

/// When a handler runs among those of its step. Within a stage they run in the order that they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Stage {
    /// Changes the step before anything comes of it.
    Adjust,
    /// May [take it over](super::Step::take_over), so that nothing later runs.
    Intercept,
    /// The core rule.
    Apply,
    /// Adds consequences.
    Follow,
}

type HandlerSystem = BoxedSystem<AnyStep<'static>>;
type Read<T> = fn(Value) -> serde_json::Result<T>;
type Prompt = Box<dyn Fn(&Boxed, &Cast) -> Option<String> + Send + Sync>;

pub(super) struct StepKind {
    pub name: &'static str,
    pub read: Read<Boxed>,
    /// What to ask a person, if it waits for an answer or for dice.
    pub prompt: Option<Prompt>,
    pub question: QuestionKind,
}

/// The systems that resolve one kind of step, in the order in which they run.
#[derive(Default)]
pub(super) struct Handlers {
    pub systems: Vec<(Stage, HandlerSystem)>,
    /// Whether any can change more than the stack and the journal.
    pub change_world: bool,
    /// Whether one is from outside the crate and looks at creatures. Built-in handlers tell the odds what they
    /// depend on. For these, the odds assume that it is everything about each creature in the step.
    pub infer_dependencies: bool,
}

/// A component or a resource that snapshots hold.
pub(super) struct SavedKind<Capture, Restore> {
    pub name: &'static str,
    pub kind: TypeId,
    pub read: Read<Boxed>,
    pub capture: Capture,
    pub restore: Restore,
}

pub(super) type SavedComponent = SavedKind<fn(EntityRef) -> Option<Boxed>, fn(&mut EntityWorldMut, &Boxed)>;
pub(super) type SavedResource = SavedKind<fn(&World) -> Boxed, fn(&mut World, Option<&Boxed>)>;

#[derive(Resource, Default)]
pub(super) struct Registry {
    pub steps: BTreeMap<TypeId, StepKind>,
    pub facts: BTreeMap<&'static str, Read<Entry>>,
    pub components: Vec<SavedComponent>,
    pub resources: Vec<SavedResource>,
    pub handlers: TypeIdMap<Handlers>,
    settings: Vec<(&'static str, QuestionKind, QuestionSetting)>,
    /// What creatures are read through. It is set once all the built-in handlers have been added.
    creatures: Option<ComponentId>,
}

/// Marks all handlers added from now on as coming from outside the crate. Those that read `Creatures` are assumed to
/// depend on the creatures in their step.
pub fn begin_outside_rules<Creatures: Resource>(app: &mut App) {
    registry(app).creatures = Some(app.world_mut().register_component::<Creatures>());
}

/// The topic, kind and setting of each question in an app that has a setting, in the order added.
pub fn question_settings(app: &mut App) -> Vec<(&'static str, QuestionKind, QuestionSetting)> {
    registry(app).settings.clone()
}

fn read_boxed<T: Data>(value: Value) -> serde_json::Result<Boxed> {
    serde_json::from_value::<T>(value).map(Boxed::new)
}

/// What a rule's plugin can add to a fight. Names are stored in saves, so keep them unique and stable.
pub trait RulesApp {
    /// Adds a kind of step.
    fn add_step<S: Data>(&mut self, name: &'static str) -> &mut Self;

    /// Adds a kind of step that waits for an answer.
    fn add_question<Q: Question>(&mut self, name: &'static str) -> &mut Self;

    /// Adds a system that takes a [`Step<S>`](super::Step).
    ///
    /// Odds are worked out by running the real handlers, but only for steps whose handlers all leave the
    /// world alone. So change components in a step of their own.
    fn add_handler<S: Data, M>(&mut self, stage: Stage, handler: impl Handler<S, M>) -> &mut Self;

    /// Adds a kind of step together with the handler that applies it.
    fn add_rule<S: Data, M>(&mut self, name: &'static str, handler: impl Handler<S, M>) -> &mut Self {
        self.add_step::<S>(name).add_handler(Stage::Apply, handler)
    }

    /// Says what the dice of a step that has been added are for, to a table that rolls its own.
    fn explain_roll<S: Data>(&mut self, purpose: fn(&S, &Cast) -> String) -> &mut Self;

    /// Adds a kind of fact.
    fn add_fact<F: Fact>(&mut self) -> &mut Self;

    /// Has snapshots and saves hold a component, on every entity that has a [`Serial`](crate::model::Serial).
    fn add_saved_component<C: Component + Data>(&mut self, name: &'static str) -> &mut Self;

    /// Adds a resource that snapshots and saves hold.
    fn add_saved_resource<R: Resource + Data + Default>(&mut self, name: &'static str) -> &mut Self;
}

/// A system whose first parameter is a [`Step<S>`](super::Step), which tells which step it handles.
pub trait Handler<S, Marker> {
    #[doc(hidden)]
    fn boxed(self) -> HandlerSystem;
}

macro_rules! handler_with {
    ($($param:ident),*) => {
        impl<S: Data, F, M, $($param),*> Handler<S, (M, $($param,)*)> for F
        where
            F: Fn(super::Step<'static, S>, $($param),*) + IntoSystem<AnyStep<'static>, (), M>,
        {
            fn boxed(self) -> HandlerSystem {
                Box::new(IntoSystem::into_system(self))
            }
        }
    };
}

handler_with!();
handler_with!(A);
handler_with!(A, B);
handler_with!(A, B, C);
handler_with!(A, B, C, D);
handler_with!(A, B, C, D, E);

fn registry(app: &mut App) -> Mut<'_, Registry> {
    app.world_mut().get_resource_or_init()
}

fn step_kind<S: Data>(app: &mut App) -> &mut StepKind {
    registry(app).into_inner().steps.get_mut(&TypeId::of::<S>()).expect("the step is added first")
}

impl RulesApp for App {
    fn add_step<S: Data>(&mut self, name: &'static str) -> &mut Self {
        let steps = &mut registry(self).into_inner().steps;
        assert!(steps.values().all(|other| other.name != name), "two steps are named `{name}`");
        let kind = StepKind { name, read: read_boxed::<S>, prompt: None, question: QuestionKind::default() };
        steps.insert(TypeId::of::<S>(), kind);
        self
    }

    fn add_question<Q: Question>(&mut self, name: &'static str) -> &mut Self {
        step_kind::<Q>(self.add_step::<Q>(name)).question = Q::KIND;
        registry(self).settings.extend(Q::SETTING.map(|setting| (Q::TOPIC, Q::KIND, setting)));
        self.explain_roll(Q::prompt)
    }

    fn explain_roll<S: Data>(&mut self, purpose: fn(&S, &Cast) -> String) -> &mut Self {
        step_kind::<S>(self).prompt =
            Some(Box::new(move |step, cast| step.get().map(|step| purpose(step, cast))));
        self
    }

    fn add_handler<S: Data, M>(&mut self, stage: Stage, handler: impl Handler<S, M>) -> &mut Self {
        let mut system = handler.boxed();
        let access = system.initialize(self.world_mut());
        let access = access.combined_access();
        let registry = registry(self).into_inner();
        let handlers = registry.handlers.entry(TypeId::of::<S>()).or_default();
        handlers.change_world |= access.has_any_write() || system.has_deferred() || system.is_exclusive();
        handlers.infer_dependencies |= registry.creatures.is_some_and(|creatures| access.has_read(creatures));
        let place = handlers.systems.partition_point(|earlier| earlier.0 <= stage);
        handlers.systems.insert(place, (stage, system));
        self
    }

    fn add_fact<F: Fact>(&mut self) -> &mut Self {
        let earlier =
            registry(self).facts.insert(F::NAME, |value| serde_json::from_value::<F>(value).map(Entry::new));
        assert!(earlier.is_none(), "two facts are named `{}`", F::NAME);
        self
    }

    fn add_saved_component<C: Component + Data>(&mut self, name: &'static str) -> &mut Self {
        registry(self).components.push(SavedKind {
            name,
            kind: TypeId::of::<C>(),
            read: read_boxed::<C>,
            capture: |entity| entity.get::<C>().cloned().map(Boxed::new),
            restore: |entity, saved| {
                if let Some(component) = saved.get::<C>() {
                    entity.insert(component.clone());
                }
            },
        });
        self
    }

    fn add_saved_resource<R: Resource + Data + Default>(&mut self, name: &'static str) -> &mut Self {
        registry(self).resources.push(SavedKind {
            name,
            kind: TypeId::of::<R>(),
            read: read_boxed::<R>,
            capture: |world| Boxed::new(world.resource::<R>().clone()),
            restore: |world, saved| {
                world.insert_resource(saved.and_then(Boxed::get::<R>).cloned().unwrap_or_default())
            },
        });
        self.init_resource::<R>()
    }
}
