//! Paying for an action and starting it, and the actions that are neither powers nor moves.

mod escape;
mod hide;
mod simple;

pub use hide::is_screened;

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ExtraActions>()
        .add_rule("deed", pay_and_act)
        .add_rule("finish-charge", finish_charge)
        .add_fact::<ActionTaken>()
        .add_plugins((simple::plugin, escape::plugin, hide::plugin));
}

/// The attack at the end of a charge.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct FinishCharge(PowerUse);

fn pay_and_act(mut step: Step<LegalAction>, mut board: BoardMut) {
    let LegalAction { actor, payment, act } = step.clone();
    let is_own_turn = board.read().clock().active == Some(actor);
    let actions = board.actions(actor);
    if let Some(action) = payment.filter(|&action| action != Action::Free) {
        actions.set_count(action, actions.count(action) - 1);
        actions.taken += 1;
    }
    // A charge ends its creature's turn, whatever has paid for it.
    if matches!(act, Act::Charge(..)) && is_own_turn {
        actions.left = [0; 3];
    }
    actions.just_moved = match &act {
        Act::Move(route) if route.gait == Gait::Walk && payment.is_some() && actions.just_moved.is_none() => {
            Some(route.spare)
        }
        Act::Move(_) => Some(0),
        _ => None,
    };

    let board = board.read();
    match act {
        Act::Power(declared) => step.then(declared),
        Act::Move(route) => step.then(route),
        Act::Charge(route, declared) => {
            step.then(route);
            step.then(FinishCharge(declared));
        }
        Act::Ready(power, trigger) => step.then(simple::BeginReadying {
            readied: Readied { by: actor, power, trigger },
            asked: Group::new(),
        }),
        Act::Named(word) => {
            let action = board.extra_actions().actions.iter().find(|action| word.is(action.word));
            step.note(ActionTaken { creature: actor, action: word.title() });
            action.into_iter().for_each(|action| (action.begin)(step.flow(), &board, actor));
        }
    }
}

fn finish_charge(mut step: Step<FinishCharge>, board: Board) {
    let declared = step.0.clone();
    if !board.is_dead(declared.user) && legal::targets(&board, &declared).is_empty() {
        step.note(AttackLost { user: declared.user });
    } else {
        step.then(declared);
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ActionTaken {
    pub creature: CreatureId,
    pub action: Label,
}

impl Fact for ActionTaken {
    const NAME: &'static str = "action";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let done = match &*self.action {
            "Stand" => "stands up".into(),
            "Action point" => "spends an action point".into(),
            "Sustain" => "keeps a power going".into(),
            "Hide" => "tries to hide".into(),
            "Escape" => "tries to break free".into(),
            "Delay" => "waits, to act later in the round".into(),
            "Reroll initiative" => "gives up a move for a new initiative".into(),
            readied if readied.starts_with("readies ") => readied.into(),
            other => format!("takes the action “{other}”"),
        };
        Some(format!("{} {done}.", cast.name(self.creature)))
    }
}
