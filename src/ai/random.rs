//! Any legal order: a baseline, and a way into the corners of the rules.

use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use crate::rules::prelude::*;

/// How many orders it makes up before it falls back on one that is sure to be legal.
const TRIES: usize = 12;

pub fn any_order(board: &Board, ask: &Ask, whim: &mut impl Rng) -> Order {
    let mut made_up = (0..TRIES).filter_map(|_| make_up(board, ask, whim));
    let sure = || {
        ask.offer
            .decline()
            .or_else(|| ask.offer.choices.first().map(|choice| Order::Say(choice.words.clone())))
    };
    made_up.find(|order| legal::check(board, ask, order).is_ok()).or_else(sure).unwrap_or(Order::Pass)
}

fn make_up(board: &Board, ask: &Ask, whim: &mut impl Rng) -> Option<Order> {
    let (actor, offer) = (ask.creature, &ask.offer);
    let Some(grant) = offer.grant.filter(|_| offer.choices.is_empty() || whim.random()) else {
        return offer.choices.choose(whim).map(|choice| Order::Say(choice.words.clone()));
    };
    match whim.random_range(0..20) {
        0 => offer.decline(),
        1 => board.repertoire().actions.choose(whim).map(|action| Order::Say(action.word.into())),
        2 => Some(Order::Ready(
            board.sheet(actor).powers().choose(whim)?.1.id.clone(),
            *Trigger::ALL.choose(whim)?,
        )),
        3 | 4 => {
            let target = board.known_to(board.controller(actor)).choose(whim)?;
            Some(Order::Charge { target: board.sheet(target).id.clone(), to: None, aim: None })
        }
        5..10 => {
            let gait = *[Gait::Walk, Gait::Walk, Gait::Shift, Gait::Run, Gait::Squeeze].choose(whim)?;
            let squares = legal::Mobility::granted(board, actor, grant, gait).ok()?.destinations(board);
            Some(Order::Move(gait, vec![*squares.choose(whim)?]))
        }
        _ => {
            let (power, _) = board
                .sheet(actor)
                .powers()
                .filter(|power| legal::may_use(board, actor, power.0, grant).is_ok())
                .choose(whim)?;
            let mut declared =
                legal::uses(board, actor, grant).filter(|declared| declared.power == power).choose(whim)?;
            if let Pointed::On(named) = &mut declared.pointed
                && named.len() < board.sheet(actor)[power].targets.into()
            {
                named.extend(board.known_to(board.controller(actor)).choose(whim).filter(|_| whim.random()));
            }
            if declared.verb == Verb::Use && whim.random_ratio(1, 8) {
                declared.verb = Verb::CoupDeGrace;
            }
            declared.aim = board
                .repertoire()
                .aims
                .choose(whim)
                .filter(|_| whim.random_ratio(1, 3))
                .map(|aim| aim.id.clone());
            Some(legal::order_for(board, &declared))
        }
    }
}
