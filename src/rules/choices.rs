//! Effects that leave their user a choice: of two lines, of whom to charge, or of whom an enemy attacks.

use super::picks::choice_of_creatures;
use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_question::<ChooseLine>("either")
        .add_handler(Stage::Apply, apply_chosen_line)
        .add_rule("offer-charge", offer_charge)
        .add_question::<ChooseCharged>("granted-charge")
        .add_handler(Stage::Apply, charge)
        .add_rule("turn-on-ally", turn_on_ally)
        .add_question::<ChooseVictim>("victim")
        .add_handler(Stage::Apply, attack_victim);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ChooseLine([Affect; 2]);

impl Question for ChooseLine {
    const TOPIC: &'static str = "either";
    const SETTING: Option<QuestionSetting> = QuestionSetting::required("Choose one of two effects");

    fn prompt(&self, cast: &Cast) -> String {
        let (user, target) = (cast.name(self.0[0].origin.user), cast.name(self.0[0].target));
        let [first, second] =
            self.0.each_ref().map(|it| listed(it.line.iter().map(|effect| predicate(effect, user))));
        format!("{user} chooses whether {target} {first} (first), or {second} (second).")
    }
}

impl ChooseLine {
    pub fn ask(flow: &mut Flow, board: &Board, origin: Origin, target: CreatureId, lines: [Effects; 2]) {
        let choices = ["first", "second"].into_iter().zip(&lines);
        let offer =
            Offer::one_of(choices.map(|(word, line)| Choice::with(word, Stake::Does(target, line.clone()))));
        let question = Self(lines.map(|line| Affect::new(origin.clone(), target, line)));
        if board.can_act(origin.user) {
            flow.ask(origin.user, offer, question)
        } else {
            flow.then(question.0[0].clone())
        }
    }
}

fn apply_chosen_line(mut step: Step<ChooseLine>) {
    let line = step.0[step.answer().choice()].clone();
    step.then(line);
}

/// Lets a creature charge with a power, against this creature if one is named.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct OfferCharge {
    creature: CreatureId,
    power: PowerId,
    on: Option<CreatureId>,
}

impl OfferCharge {
    pub fn queue(flow: &mut Flow, creature: CreatureId, power: Option<PowerId>, on: Option<CreatureId>) {
        power.into_iter().for_each(|power| flow.then(Self { creature, power, on }));
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct ChooseCharged(OfferCharge, Group);

impl Question for ChooseCharged {
    const TOPIC: &'static str = "granted-charge";
    const SETTING: Option<QuestionSetting> = QuestionSetting::optional("Make a charge that an effect grants");

    fn prompt(&self, cast: &Cast) -> String {
        format!(
            "{} may charge {}.",
            cast.name(self.0.creature),
            if self.1.len() == 1 { cast.name(self.1[0]) } else { "an enemy" }
        )
    }
}

fn offer_charge(mut step: Step<OfferCharge>, board: Board) {
    let offer = step.clone();
    let OfferCharge { creature, power, on } = offer;
    let can_be_charged = |&enemy: &CreatureId| {
        on.is_none_or(|on| on == enemy)
            && board.are_enemies(creature, enemy)
            && legal::granted_charge(&board, creature, power, enemy).is_ok()
    };
    let among: Group = board.known_to(board.sheet(creature).team).filter(can_be_charged).collect();
    if !among.is_empty() && board.can_act(creature) && may_nest(step.flow(), creature, Some(power)) {
        let choices = Offer { optional: true, ..choice_of_creatures(&board, creature, &among) };
        step.ask(creature, choices, ChooseCharged(offer, among));
    }
}

fn charge(mut step: Step<ChooseCharged>, board: Board) {
    let (OfferCharge { creature, power, .. }, &Answer::Chose(at)) = (step.0.clone(), step.answer()) else {
        return;
    };
    if let Ok(action) = legal::granted_charge(&board, creature, power, step.1[at]) {
        step.then(action);
    }
}

/// Makes a creature attack one of its own allies.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct TurnOnAlly {
    pub by: CreatureId,
    pub creature: CreatureId,
    pub way: ForcedAttack,
}

/// Which basic attack it must make. Each is stored under its effect's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum ForcedAttack {
    #[serde(rename = "attacks-ally")]
    Any,
    #[serde(rename = "attacks-ally-in-melee")]
    Melee,
    #[serde(rename = "attacks-nearest-ally")]
    OnNearest,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct ChooseVictim(CreatureId, Vec<PowerUse>);

impl Question for ChooseVictim {
    const TOPIC: &'static str = "victim";
    const SETTING: Option<QuestionSetting> =
        QuestionSetting::required("Choose whom an enemy is made to attack");

    fn prompt(&self, cast: &Cast) -> String {
        format!("{} chooses whom {} attacks.", cast.name(self.0), cast.name(self.1[0].user))
    }
}

fn turn_on_ally(mut step: Step<TurnOnAlly>, board: Board) {
    let TurnOnAlly { by, creature, way } = *step;
    let which = if way == ForcedAttack::Melee { WhichPower::MeleeBasic } else { WhichPower::AnyBasic };
    let allies = || {
        let is_ally =
            |&other: &CreatureId| board.is_among(Whom::Allies, creature, other) && board.is_conscious(other);
        board.known_to(board.sheet(by).team).filter(is_ally)
    };
    let nearest = allies().map(|ally| board.distance(creature, ally)).min();
    let is_meant = |&ally: &CreatureId| {
        way != ForcedAttack::OnNearest || Some(board.distance(creature, ally)) == nearest
    };
    let attack_on = |ally| {
        let uses = legal::uses(&board, creature, Grant::Power { which, on: Some(ally), verb: Verb::Use });
        Some((ally, uses.min_by_key(|declared| !board.sheet(creature)[declared.power].range.is_melee())?))
    };
    let (victims, attacks): (Vec<_>, Vec<_>) = allies().filter(is_meant).filter_map(attack_on).unzip();
    if attacks.is_empty() || !board.can_act(creature) || !may_nest(step.flow(), creature, None) {
        return;
    }
    match attacks.len() > 1 && board.can_act(by) {
        true => step.ask(by, choice_of_creatures(&board, by, &victims), ChooseVictim(by, attacks)),
        false => step.then(attacks[0].clone()),
    }
}

fn attack_victim(mut step: Step<ChooseVictim>) {
    let attack = step.1[step.answer().choice()].clone();
    step.then(attack);
}
