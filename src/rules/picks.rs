//! Effects that go on to other creatures than the target.

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_question::<Choose>("choose").add_handler(Stage::Apply, apply_to_chosen);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Choose {
    among: Group,
    origin: Origin,
    effect: Effect,
}

impl Question for Choose {
    const TOPIC: &'static str = "choose";
    const SETTING: Option<QuestionSetting> = QuestionSetting::required("Choose who gets an effect");

    fn prompt(&self, cast: &Cast) -> String {
        let user = cast.name(self.origin.user);
        let what = match &self.effect {
            Effect::To(_, line) => listed(line.iter().map(|effect| predicate(effect, user))),
            _ => "is attacked next".into(),
        };
        format!("{user} chooses who {what}.")
    }
}

impl Board<'_, '_> {
    pub(crate) fn picked(&self, pick: Pick, user: CreatureId, target: CreatureId) -> Group {
        match pick {
            Pick::The(party) => Group::from_slice(&[party.of(user, target)]),
            // Only the attack in progress knows its area.
            Pick::InArea(_) => Group::new(),
            Pick::Near { one, whom, within, of } => {
                let center = of.of(user, target);
                let is_near = |&other: &CreatureId| {
                    (other != center || whom == Whom::Party)
                        && self.is_among(whom, user, other)
                        && !(one && self.is_hidden_from(other, self.sheet(user).team))
                        && self.distance(center, other) <= within
                        && self.has_line(center, other)
                };
                self.living().filter(is_near).collect()
            }
        }
    }
}

/// The chooser would harm an enemy with its choice, and help anyone else.
pub(super) fn choice_of_creatures(board: &Board, chooser: CreatureId, among: &[CreatureId]) -> Offer {
    Offer::one_of(among.iter().map(|&creature| {
        let harms = board.are_enemies(chooser, creature);
        let stake = if harms { Stake::Endangers(vec![creature]) } else { Stake::Helps(creature) };
        Choice::with(&board.sheet(creature).id, stake)
    }))
}

pub(super) fn pick_creatures(
    flow: &mut Flow,
    board: &Board,
    pick: Pick,
    origin: Origin,
    target: CreatureId,
    effect: Effect,
) {
    let mut among = board.picked(pick, origin.user, target);
    if let (Pick::InArea(whom), Some(&Attack { origin: center, area: Some(area), .. })) =
        (pick, flow.pending())
    {
        let is_inside = |other| board.map().reaches(center, area, board.space(other));
        let is_meant =
            |other| board.is_among(whom, origin.user, other) && (other != origin.user || whom == Whom::Party);
        among.extend(board.living().filter(|&other| is_meant(other) && is_inside(other)));
    }
    if matches!(pick, Pick::Near { one: true, .. }) {
        among.iter().for_each(|&creature| flow.depends_on(creature, Detail::Standing));
        if among.len() > 1 && board.can_act(origin.user) {
            let offer = choice_of_creatures(board, origin.user, &among);
            return flow.ask(origin.user, offer, Choose { among, origin, effect });
        }
        among.truncate(1);
    }
    apply_to(flow, &origin, among, &effect);
}

fn apply_to_chosen(mut step: Step<Choose>) {
    let Choose { among, origin, effect } = step.clone();
    let chosen = Group::from_slice(&[among[step.answer().choice()]]);
    apply_to(step.flow(), &origin, chosen, &effect);
}

fn apply_to(flow: &mut Flow, origin: &Origin, targets: Group, effect: &Effect) {
    match effect {
        Effect::Secondary(secondary) => {
            flow.defer::<Attack>(
                Phase::Secondary.into(),
                AttackAgain { secondary: secondary.clone(), targets },
            );
        }
        Effect::To(_, line) => {
            let origin = Origin { crit: false, ..origin.without_extras() };
            targets.into_iter().for_each(|target| queue_effects(flow, origin.clone(), target, line));
        }
        _ => {}
    }
}
