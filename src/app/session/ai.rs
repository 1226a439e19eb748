//! Answers for the AI's creatures, and for people whose settings say not to ask. It does not wait for playback.

use std::sync::Arc;

use bevy::prelude::*;

use super::changes::{GameChanged, GameMut};
use super::game::ActiveGame;
use super::schedule::{FightSystems, reset};
use super::turn_control::{Pause, TurnControl};
use crate::app::platform::Job;
use crate::app::ui::Screen;
use crate::content::{Policy, Settings};
use crate::fight::Fight;
use crate::model::Order;
use crate::table::{Seat, SeatAis};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), reset::<AiWorker>)
        .add_systems(Update, (give_ai_order, choose_policy, start_thinking).chain().in_set(FightSystems::Ai));
}

#[derive(Resource, Default)]
struct AiWorker {
    /// Kept from one job to the next.
    idle: Option<AiState>,
    job: Option<Job<(AiState, Option<Order>)>>,
    /// Whether the game has changed since the job began.
    is_stale: bool,
}

/// The AI works in the background, on a copy of the fight that has no dice.
struct AiState {
    ais: SeatAis,
    copy: Fight,
}

fn give_ai_order(mut worker: ResMut<AiWorker>, mut game: GameMut) -> Result {
    let Some((state, order)) = worker.job.as_mut().and_then(Job::take_result) else { return Ok(()) };
    (worker.idle, worker.job) = (Some(state), None);
    // A change earlier in this frame has not made the job stale yet, but it has cleared the policy.
    if !worker.is_stale && game.control.is_ai_to_answer() {
        let order = order.ok_or("the AI has no answer")?;
        game.try_change(|game| game.follow(&order))?;
    }
    Ok(())
}

/// Gives the answers that need no thought, and works out who answers the next question.
fn choose_policy(mut current: GameMut, settings: Res<Settings>) -> Result {
    let is_running = current.control.pause == Pause::None;
    while let Some(order) = current.game.automatic_order().filter(|_| is_running) {
        current.try_change(|game| game.follow(&order))?;
    }
    let (game, control) = (&mut *current.game, &mut *current.control);
    let is_repeat = control.declined.is_some() && game.offered_reaction() == control.declined;
    let is_settled = game.automatic_order().is_some();
    let (Some(seat), Some(ask)) = (game.asked(), game.fight.question()) else { return Ok(()) };
    control.policy = Some(match seat {
        Seat::Ai(_) => Policy::Always,
        Seat::Person(_) if is_settled => Policy::Always,
        Seat::Person(_) if current.demo.is_some() => Policy::Ask,
        Seat::Person(_) if is_repeat => Policy::Never,
        Seat::Person(_) => settings.policy_for(ask),
    });
    if control.policy == Some(Policy::Never) && is_running {
        current.try_change(|game| game.follow(&Order::Pass))?;
    }
    Ok(())
}

fn start_thinking(
    mut changes: MessageReader<GameChanged>,
    mut worker: ResMut<AiWorker>,
    (mut game, control): (ResMut<ActiveGame>, Res<TurnControl>),
) {
    worker.is_stale |= changes.read().count() > 0;
    let Some(seat) = game.asked().filter(|_| worker.job.is_none() && control.is_ai_to_answer()) else {
        return;
    };
    let kept = worker.idle.take().filter(|kept| Arc::ptr_eq(kept.copy.scenario(), &game.scenario));
    let fresh = || AiState { ais: SeatAis::new(rand::random()), copy: game.fight.scratch() };
    let (mut state, position) = (kept.unwrap_or_else(fresh), game.fight.engine.snapshot());
    worker.is_stale = false;
    worker.job = Some(Job::spawn(move || {
        state.copy.load(&position);
        let order = state.ais.decide(seat, &mut state.copy);
        (state, order)
    }));
}
