//! The `random` level: any legal order. It is a baseline, and tests use it to reach rare cases.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use crate::engine::Ask;
use crate::model::{Gait, Order, Pointed, Trigger, Verb};
use crate::rules::{Board, legal};

/// How many orders it makes up before it falls back on one that is sure to be legal.
const TRIES: usize = 12;

pub fn any_order(board: &Board, ask: &Ask, rng: &mut impl Rng) -> Order {
    let mut made_up = (0..TRIES).filter_map(|_| make_up(board, ask, rng));
    let sure = || {
        ask.offer
            .decline()
            .or_else(|| ask.offer.choices.first().map(|choice| Order::Say(choice.words.clone())))
    };
    made_up.find(|order| legal::check(board, ask, order).is_ok()).or_else(sure).unwrap_or(Order::Pass)
}

fn make_up(board: &Board, ask: &Ask, rng: &mut impl Rng) -> Option<Order> {
    let (actor, offer) = (ask.creature, &ask.offer);
    let Some(grant) = offer.grant.filter(|_| offer.choices.is_empty() || rng.random()) else {
        return offer.choices.choose(rng).map(|choice| Order::Say(choice.words.clone()));
    };
    match rng.random_range(0..20) {
        0 => offer.decline(),
        1 => board.extra_actions().actions.choose(rng).map(|action| Order::Say(action.word.into())),
        2 => Some(Order::Ready(
            board.sheet(actor).powers().choose(rng)?.1.id.clone(),
            *Trigger::TO_READY_FOR.choose(rng)?,
        )),
        3 | 4 => {
            let target = board.known_to(board.controller(actor)).choose(rng)?;
            Some(Order::Charge { target: board.sheet(target).id.clone(), to: None, aim: None })
        }
        5..10 => {
            let gait = *[Gait::Walk, Gait::Walk, Gait::Shift, Gait::Run, Gait::Squeeze].choose(rng)?;
            let squares = legal::Mobility::granted(board, actor, grant, gait).ok()?.destinations(board);
            Some(Order::Move(gait, vec![*squares.choose(rng)?]))
        }
        _ => {
            let (power, _) = board
                .sheet(actor)
                .powers()
                .filter(|power| legal::may_use(board, actor, power.0, grant).is_ok())
                .choose(rng)?;
            let mut declared =
                legal::uses(board, actor, grant).filter(|declared| declared.power == power).choose(rng)?;
            if let Pointed::On(named) = &mut declared.pointed
                && named.len() < board.sheet(actor)[power].targets.into()
            {
                named.extend(board.known_to(board.controller(actor)).choose(rng).filter(|_| rng.random()));
            }
            if declared.verb == Verb::Use && rng.random_ratio(1, 8) {
                declared.verb = Verb::CoupDeGrace;
            }
            declared.aim = board
                .extra_actions()
                .aims
                .choose(rng)
                .filter(|_| rng.random_ratio(1, 3))
                .map(|aim| aim.id.clone());
            Some(legal::order_for(board, &declared))
        }
    }
}
