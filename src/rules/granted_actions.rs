//! Powers and actions that an effect lets a creature use at once.

use super::prelude::*;

/// How many powers may be under way at once, each within the last.
const DEEPEST: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("offer-action", offer_action)
        .add_question::<GrantedAction>("granted-action")
        .add_handler(Stage::Apply, take_action);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct OfferAction {
    creature: CreatureId,
    grant: Grant,
    /// Whoever it names can make no opportunity attack in this turn.
    evades: bool,
}

impl OfferAction {
    pub fn of(creature: CreatureId, grant: Grant) -> Self {
        Self { creature, grant, evades: false }
    }

    /// `None` if the creature has no such power.
    pub fn to_use(board: &Board, usable: &Use, user: CreatureId, target: CreatureId) -> Option<Self> {
        let creature = if usable.way == UseWay::OnTarget { user } else { target };
        let sheet = board.sheet(creature);
        let (power, data) = sheet.power_named(&usable.power)?;
        let other = usable.other.as_ref().and_then(|other| sheet.power_named(other));
        let which = other.map_or(WhichPower::Only(power), |other| WhichPower::Either(power, other.0));
        let on = (usable.way == UseWay::OnTarget && data.range.names_targets()).then_some(target);
        Some(Self {
            creature,
            grant: Grant::Power { which, on, verb: Verb::Use },
            evades: usable.way == UseWay::Evading,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct GrantedAction(OfferAction);

impl Question for GrantedAction {
    const TOPIC: &'static str = "granted-action";
    const SETTING: Option<QuestionSetting> =
        QuestionSetting::optional("Use a power or an action that an effect grants");

    fn prompt(&self, cast: &Cast) -> String {
        let sheet = &cast[self.0.creature];
        let name = |power| sheet.power(power).map_or("a power", |power| &power.name);
        let what = match self.0.grant {
            Grant::Power { which: WhichPower::Only(power), .. } => format!("use {}", name(power)),
            Grant::Power { which: WhichPower::Either(one, other), .. } => {
                format!("use {} or {}", name(one), name(other))
            }
            Grant::Action { most, .. } => format!("take a {most} action"),
            Grant::Power { which: WhichPower::AnyBasic, .. } => "make a basic attack".into(),
            _ => "make a melee basic attack".into(),
        };
        full_stop(&format!("{} may {what}", sheet.name))
    }
}

/// Whether a power that costs no action may be used within those under way. Without a limit, a turn might never end.
pub(super) fn may_nest(flow: &Flow, creature: CreatureId, power: Option<PowerId>) -> bool {
    let under_way = || flow.all_pending::<Attack>().filter(|attack| attack.is_primary());
    under_way().count() < DEEPEST
        && under_way().all(|attack| (attack.user, Some(attack.power)) != (creature, power))
}

fn offer_action(mut step: Step<OfferAction>, board: Board) {
    let offer = step.clone();
    let OfferAction { creature, grant, .. } = offer;
    let (power, is_possible) = match grant {
        Grant::Power { which: WhichPower::Only(power), .. } => {
            (Some(power), legal::has_use(&board, creature, grant))
        }
        Grant::Power { .. } => (None, legal::has_use(&board, creature, grant)),
        _ => (None, true),
    };
    if is_possible && board.can_act(creature) && may_nest(step.flow(), creature, power) {
        step.ask(creature, Offer::to_act(grant), GrantedAction(offer));
    }
}

fn take_action(mut step: Step<GrantedAction>) {
    let Some(action) = step.answer().deed() else { return };
    if let (true, Act::Power(PowerUse { pointed: Pointed::On(targets), .. })) = (step.0.evades, &action.act) {
        targets.iter().for_each(|&target| step.then(SpendOpportunity(target)));
    }
    step.then(action);
}
