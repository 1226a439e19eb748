//! Answers for the AI's creatures, and for people whose settings say not to ask. It does not wait for playback.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::changes::{GameChanged, GameMut};
use super::game::ActiveGame;
use super::schedule::{FightSystems, reset};
use super::turn_control::{Pause, TurnControl};
use crate::ai::{Ai, Level};
use crate::app::platform::{IS_BROWSER, Job, Work, Worker};
use crate::app::ui::Screen;
use crate::content::{Policy, Settings};
use crate::engine::Ask;
use crate::fight::Fight;
use crate::model::{Cast, Grant, Order, WhichPower};
use crate::table::{Seat, SeatAis};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), reset::<AiWorker>)
        .add_systems(Update, (give_ai_order, choose_policy, start_thinking).chain().in_set(FightSystems::Ai));
}

#[derive(Resource, Default)]
struct AiWorker {
    /// Kept from one job to the next.
    idle: Option<AiState>,
    job: Option<Thinking>,
    /// Whether the game has changed since the job began.
    is_stale: bool,
}

/// The AI works in the background, on a copy of the fight that has no dice.
struct AiState {
    ais: SeatAis,
    copy: Fight,
}

enum Thinking {
    Here(Job<(AiState, Option<Order>)>),
    Elsewhere(Worker<LongThought>),
}

/// The hard AI's answer in a saved fight. In a browser, a job that took so long would hold up the page.
#[derive(Serialize, Deserialize)]
pub struct LongThought(String);

impl Work for LongThought {
    type Progress = ();
    /// The order, as it would be typed.
    type Output = Option<String>;

    fn run(self, _: &(dyn Fn(()) -> bool + Sync)) -> Option<String> {
        Some(Ai::new(Level::Deep, 0).decide(&mut Fight::restore(&self.0).ok()?)?.to_string())
    }
}

impl AiWorker {
    fn take_answer(&mut self) -> Option<Option<Order>> {
        let order = match self.job.as_mut()? {
            Thinking::Here(job) => job.take_result().map(|(state, order)| {
                self.idle = Some(state);
                order
            }),
            Thinking::Elsewhere(worker) => worker.poll(drop).map(|order| order.ok()??.parse().ok()),
        };
        order.inspect(|_| self.job = None)
    }
}

fn give_ai_order(mut worker: ResMut<AiWorker>, mut game: GameMut) -> Result {
    let Some(order) = worker.take_answer() else { return Ok(()) };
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
        Seat::Person(_) if settings.general.pass_futile_guards && is_futile(ask, game.cast()) => {
            Policy::Never
        }
        Seat::Person(_) => settings.policy_for(ask),
    });
    if control.policy == Some(Policy::Never) && is_running {
        current.try_change(|game| game.follow(&Order::Pass))?;
    }
    Ok(())
}

/// Whether it offers a power that only guards, against a hit that would land anyway.
fn is_futile(ask: &Ask, cast: &Cast) -> bool {
    let Some(Grant::Power { which: WhichPower::Only(power), .. }) = ask.offer.grant else { return false };
    ask.offer.guard.is_some_and(|guard| !guard.is_enough) && cast[ask.creature][power].only_guards()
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
    if IS_BROWSER && seat == Seat::Ai(Level::Deep) {
        state.copy.load(&position);
        worker.job = Some(Thinking::Elsewhere(Worker::start(LongThought(state.copy.save()))));
        worker.idle = Some(state);
        return;
    }
    worker.job = Some(Thinking::Here(Job::spawn(move || {
        state.copy.load(&position);
        let order = state.ais.decide(seat, &mut state.copy);
        (state, order)
    })));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Scenario;

    #[test]
    fn a_guard_is_offered_only_if_it_could_help() {
        let is_asked = |d20: u8, effect: &str| {
            let app = crate::app::testing::fight(&format!(
                "map = '...'
                creature = [
                  {{ id = 'orc', kind = 'monster', at = 'A1', hp = 9, ac = 9, power = [{{ id = 'axe', range = 'melee 1', attack = '+0 vs AC', damage = 1 }}] }},
                  {{ id = 'ann', kind = 'hero', at = 'B1', hp = 9, ac = 10, power = [{{ id = 'ward', range = 'personal', action = 'interrupt', triggers = ['hit'], effect = [{effect}] }}] }},
                ]
                script = {{ initiative = {{ orc = 2, ann = 1 }}, dice = {{ d20 = [{d20}] }}, steps = ['orc: use axe on ann'] }}"
            ));
            app.world().resource::<ActiveGame>().fight.question().unwrap().offer.guard.is_some()
        };
        let (guard, dodge) =
            ("'+4 AC (until end of its next turn)'", "'+4 AC (until end of its next turn)', 'shift 1'");
        assert_eq!([is_asked(13, guard), is_asked(14, guard), is_asked(14, dodge)], [true, false, true]);
    }

    #[test]
    fn the_hard_ai_gives_the_same_orders_from_a_save_of_a_copy() {
        let scenario = Scenario::load("crossroads").unwrap().with_rules("as-written").unwrap();
        let (mut fight, mut ai) = (Fight::new(&scenario, 3), Ai::new(Level::Deep, 0));
        for _ in 0..12 {
            let (order, mut copy) = (ai.decide(&mut fight).unwrap(), fight.scratch());
            copy.load(&fight.engine.snapshot());
            assert_eq!(LongThought(copy.save()).run(&|()| true).unwrap().parse::<Order>().unwrap(), order);
            fight.give(&order).unwrap();
        }
    }
}
