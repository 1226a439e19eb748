//! The one legality check, for scripts, the window and the AI alike. It changes nothing.

mod moves;
mod paths;
mod powers;
mod targets;

pub use moves::*;
pub use powers::*;
pub use targets::*;

use super::prelude::*;

/// Checks an order against a question, and returns the answer that it gives.
pub fn check(board: &Board, ask: &Ask, order: &Order) -> Result<Answer, Refusal> {
    let (actor, offer) = (ask.creature, &ask.offer);
    if offer.decline().as_ref() == Some(order) {
        return Ok(Answer::Declined);
    }
    if let Order::Say(words) = order
        && let Some(index) = find_choice(offer, words)
    {
        return Ok(Answer::Chose(index));
    }
    let expected = || {
        Refusal::from(format!(
            "the question is `{}`, which takes {}",
            ask.topic,
            forms(board, ask).join(", ")
        ))
    };
    let grant = offer.grant.ok_or_else(expected)?;
    let acts_freely = matches!(grant, Grant::Turn { .. } | Grant::Action { .. });
    let action = match order {
        Order::Power { verb, power, pointed, aim } if acts_freely || matches!(grant, Grant::Power { .. }) => {
            let pointed = match pointed {
                Pointed::On(ids) => {
                    Pointed::On(ids.iter().map(|id| board.cast().find(id)).collect::<Result<_, _>>()?)
                }
                Pointed::At(square) => Pointed::At(*square),
                Pointed::Around => Pointed::Around,
            };
            let power = find_power(board, actor, power)?;
            let declared = PowerUse { aim: aim.clone(), verb: *verb, ..PowerUse::of(actor, power, pointed) };
            use_power(board, grant, declared)?
        }
        Order::Move(gait, squares) if !matches!(grant, Grant::Power { .. }) => {
            let mobility = Mobility::granted(board, actor, grant, *gait)?;
            LegalAction { actor, payment: mobility.payment, act: Act::Move(mobility.route(board, squares)?) }
        }
        Order::Charge { target, to, aim } if acts_freely => {
            charge(board, actor, grant, board.cast().find(target)?, *to, aim.clone())?
        }
        Order::Ready(power, trigger) if matches!(grant, Grant::Turn { .. }) => {
            let power = find_power(board, actor, power)?;
            Refusal::unless(
                !board.sheet(actor)[power].is_triggered(),
                "a triggered power cannot be readied",
            )?;
            may_use(board, actor, power, grant)?;
            let payment = pay(board, actor, grant, Action::Standard)?;
            LegalAction { actor, payment, act: Act::Ready(power, *trigger) }
        }
        Order::Say(word) if acts_freely => named_action(board, actor, grant, word)?,
        _ => return Err(expected()),
    };
    Ok(Answer::Acted(action))
}

fn find_choice(offer: &Offer, words: &str) -> Option<usize> {
    let exact = offer.choices.iter().position(|choice| *choice.words == *words);
    exact.or_else(|| offer.choices.iter().position(|choice| tidy(&choice.words) == tidy(words)))
}

/// The forms of order that a question accepts, for prompts and refusals.
pub fn forms(board: &Board, ask: &Ask) -> Vec<String> {
    let mut forms: Vec<String> = ask.offer.choices.iter().map(|choice| choice.words.to_string()).collect();
    let generic: &[&str] = match ask.offer.grant {
        Some(Grant::Turn { .. } | Grant::Action { most: Action::Standard, .. }) => {
            &["use POWER on ID", "use POWER at SQUARE", "move SQUARE", "shift SQUARE"]
        }
        Some(Grant::Action { .. }) => &["move SQUARE", "run SQUARE", "shift SQUARE"],
        Some(Grant::Move { .. } | Grant::Force { .. }) => &["move SQUARE"],
        Some(Grant::Power { .. }) | None => &[],
    };
    forms.extend(generic.iter().map(ToString::to_string));
    if let Some(grant @ Grant::Power { .. }) = ask.offer.grant {
        let examples = uses(board, ask.creature, grant).take(4);
        forms.extend(examples.map(|declared| order_for(board, &declared).to_string()));
    }
    forms.extend(ask.offer.decline().map(|order| order.to_string()));
    forms.into_iter().map(|form| format!("`{form}`")).collect()
}

/// Which of its turn's actions a creature would spend on this cost. Out of turn it spends none.
pub fn pay(board: &Board, actor: CreatureId, grant: Grant, cost: Action) -> Result<Option<Action>, Refusal> {
    let actions = board.actions(actor);
    match grant {
        _ if cost > Action::Standard => Err(ONLY_TRIGGERED.into()),
        Grant::Turn { .. } if cost == Action::Free => Ok(Some(cost)),
        Grant::Turn { .. } => {
            let is_limited = board.round() == 0 || board.conditions(actor).forbids_reactions();
            let has_acted = actions.taken > actions.action_point_spent.into();
            Refusal::unless(!(is_limited && has_acted), "it can take only one action this turn")?;
            let lack = match cost {
                Action::Standard => "there is no standard action left this turn",
                Action::Move => "there is no move action left this turn",
                _ => "there is no action left this turn",
            };
            actions.payment(cost).map(Some).ok_or(lack.into())
        }
        Grant::Action { least, most } if (least..=most).contains(&cost) => Ok(None),
        Grant::Action { most, .. } => {
            Err(format!("that is a {cost} action, and only a {most} action is allowed now").into())
        }
        _ => Err("that cannot be done now".into()),
    }
}

/// An action that a plugin added by name, or a personal power named without `use`.
pub fn named_action(
    board: &Board,
    actor: CreatureId,
    grant: Grant,
    word: &str,
) -> Result<LegalAction, Refusal> {
    let word = tidy(word).replace(' ', "-");
    let actions = &board.extra_actions().actions;
    if let Some(action) = actions.iter().find(|action| action.word == word) {
        let payment = pay(board, actor, grant, (action.cost)(board, actor)?)?;
        return Ok(LegalAction { actor, payment, act: Act::Named(action.word.into()) });
    }
    match board.sheet(actor).power_named(&word) {
        Some((power, data)) if data.range == Range::Personal => {
            use_power(board, grant, PowerUse::of(actor, power, Pointed::Around))
        }
        Some((_, data)) => Err(format!("write `use {} on ID`, or `at SQUARE`", data.id).into()),
        None => {
            let known = actions.iter().map(|action| action.word).chain(Order::VERBS);
            Err(BadText::unknown("order", &word, known).into())
        }
    }
}
