//! Breaking out of a grab.

use crate::rules::prelude::*;

/// The escape DC when a scenario starts a creature grabbed, with no grabber.
const NO_GRABBER_DC: i32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("escape", roll_escape);
    add_action(app, ESCAPE);
    app.explain_roll(|escape: &Escape, cast| format!("{} tries to escape", cast.name(escape.creature)));
}

const ESCAPE: NamedAction = NamedAction {
    word: "escape",
    meaning: "Try to break free. Roll Athletics against the grabber's Fortitude or Acrobatics against its Reflex, whichever is easier, unless the grab has its own DC; then shift.",
    cost: |board, creature| {
        Refusal::unless(board.has(creature, Condition::Grabbed), "it is not grabbed").map(|()| Action::Move)
    },
    begin: escape_oldest_grab,
};

/// Waits for a d20.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Escape {
    creature: CreatureId,
    grab: Serial,
    skill: Skill,
    dc: i32,
}

fn escape_oldest_grab(flow: &mut Flow, board: &Board, creature: CreatureId) {
    let mut grabs =
        board.statuses(creature).filter(|status| status.2.status == Status::Condition(Condition::Grabbed));
    let Some((grab, lasting, _)) = grabs.next() else { return };
    let [athletics, acrobatics] =
        [(Skill::Athletics, Defense::Fortitude), (Skill::Acrobatics, Defense::Reflex)].map(
            |(skill, defense)| {
                let dc = match lasting.duration {
                    Duration::Escape(dc) => dc.into(),
                    _ => {
                        lasting.source.map_or(NO_GRABBER_DC, |grabber| board.defense(grabber, defense, None))
                    }
                };
                Escape {
                    creature,
                    grab,
                    skill,
                    dc: dc - board.bonus(creature, Stat::Escapes, lasting.source),
                }
            },
        );
    flow.roll(
        D20,
        std::cmp::min_by_key(athletics, acrobatics, |way| way.dc - board.sheet(creature).skill(way.skill)),
    );
}

fn roll_escape(mut step: Step<Escape>, board: Board) {
    let Escape { creature, grab, skill, dc } = *step;
    if passes_check(&mut step, &board, creature, Some(skill), dc) {
        step.then(EndEffect(grab));
        let grabber =
            board.statuses(creature).find(|status| status.0 == grab).and_then(|status| status.1.source);
        grabber
            .into_iter()
            .for_each(|it| TriggerEvent::upon(Trigger::LosesGrip, creature, it).react(step.flow(), &board));
        step.then(OfferMove(creature, Grant::Move { gait: Gait::Shift, squares: 1 }));
    }
}
