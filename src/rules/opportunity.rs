//! Opportunity attacks, and the basic attacks that effects grant.

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_question::<OpportunityAttack>("opportunity-attack")
        .add_handler(Stage::Apply, take_opportunity)
        .add_rule("spend-opportunity", spend_opportunity)
        .add_rule("offer-basic-attack", offer_basic_attack)
        .add_question::<BasicAttack>("basic-attack")
        .add_handler(Stage::Apply, make_basic_attack)
        .add_fact::<OpportunityTaken>();
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct OpportunityAttack {
    attacker: CreatureId,
    provoker: CreatureId,
}

impl Question for OpportunityAttack {
    const TOPIC: &'static str = "opportunity-attack";
    const KIND: QuestionKind = QuestionKind::Routine;
    const SETTING: Option<QuestionSetting> = QuestionSetting::optional("Make an opportunity attack");

    fn prompt(&self, cast: &Cast) -> String {
        let [attacker, provoker] = [self.attacker, self.provoker].map(|id| cast.name(id));
        format!("{attacker} may make an opportunity attack on {provoker}.")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SpendOpportunity(pub CreatureId);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct OfferBasicAttack(pub CreatureId);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct BasicAttack(CreatureId);

impl Question for BasicAttack {
    const TOPIC: &'static str = "basic-attack";
    const SETTING: Option<QuestionSetting> = QuestionSetting::optional("Make an attack that an ally grants");

    fn prompt(&self, cast: &Cast) -> String {
        format!("{} may make a basic attack.", cast.name(self.0))
    }
}

impl Board<'_, '_> {
    /// How near an enemy must be to provoke this creature, if it can make an opportunity attack at all.
    pub(crate) fn opportunity_reach(&self, creature: CreatureId) -> Option<u32> {
        let able = self.has_opportunity_action(creature) && !self.has(creature, Condition::Blinded);
        let able = able && !self.has_feature(creature, Feature::CannotMakeOpportunityAttacks);
        (able && self.sheet(creature).melee_basic().is_some()).then(|| self.guarded_reach(creature))
    }

    pub(crate) fn provokes_by_moving(&self, mover: CreatureId, gait: Gait) -> bool {
        gait.provokes() && self.provokes_in(mover, Circumstances::moving(gait))
    }

    pub(crate) fn provokes_by_using(&self, user: CreatureId, power: PowerId) -> bool {
        self.sheet(user)[power].range.provokes() && self.provokes_in(user, Circumstances::using(user, power))
    }

    fn provokes_in(&self, creature: CreatureId, now: Circumstances) -> bool {
        !self.has_feature_in(self.standpoint(creature, None, now), Feature::DoesNotProvoke)
    }

    /// The same, whether it can or not.
    #[inline]
    pub(crate) fn guarded_reach(&self, creature: CreatureId) -> u32 {
        let sheet = self.sheet(creature);
        if sheet.threatening_reach { sheet.reach() } else { 1 }
    }

    /// The enemies that could make an opportunity attack on a creature where it stands, in initiative order.
    pub(crate) fn provoked_by(&self, provoker: CreatureId) -> impl Iterator<Item = CreatureId> {
        let space = self.space(provoker);
        let is_near = |other: &CreatureState| other.space.distance(space) <= self.guarded_reach(other.id);
        let near: Group =
            self.those(|other| self.are_enemies(other.id, provoker) && is_near(other)).collect();
        let order = if near.is_empty() { &[] } else { &self.clock().order[..] };
        order.iter().copied().filter(move |&enemy| {
            near.contains(&enemy)
                && self.opportunity_reach(enemy).is_some_and(|reach| self.distance(enemy, provoker) <= reach)
                && self.sees(enemy, provoker)
                && !self.is_kept_from(enemy, provoker, Feature::CannotMakeOpportunityAttacks)
                && legal::has_use(self, enemy, grant_against(provoker))
        })
    }
}

fn grant_against(provoker: CreatureId) -> Grant {
    Grant::Power { which: WhichPower::Opportunity, on: Some(provoker), verb: Verb::Use }
}

/// Offers an opportunity attack to the next enemy not in `asked`, and returns whether there was one.
pub(super) fn provoke_next(flow: &mut Flow, board: &Board, provoker: CreatureId, asked: &mut Group) -> bool {
    let Some(attacker) = board.provoked_by(provoker).find(|enemy| !asked.contains(enemy)) else {
        return false;
    };
    asked.push(attacker);
    flow.ask(attacker, Offer::to_act(grant_against(provoker)), OpportunityAttack { attacker, provoker });
    true
}

fn take_opportunity(mut step: Step<OpportunityAttack>) {
    let OpportunityAttack { attacker, provoker } = *step;
    if let Some(action) = step.answer().deed() {
        step.note(OpportunityTaken { attacker, provoker });
        step.then(SpendOpportunity(attacker));
        step.then(action);
    }
}

fn spend_opportunity(step: Step<SpendOpportunity>, mut board: BoardMut) {
    board.actions(step.0).opportunity_spent_in = Some(board.clock().tick);
}

fn offer_basic_attack(mut step: Step<OfferBasicAttack>, board: Board) {
    let creature = step.0;
    let grant = Grant::Power { which: WhichPower::AnyBasic, on: None, verb: Verb::Use };
    // Without this, a basic attack that grants a basic attack would never end.
    let nested = step.pending::<Attack>().is_some_and(|attack| board.sheet(attack.user)[attack.power].basic);
    if board.can_act(creature) && !nested && legal::has_use(&board, creature, grant) {
        step.ask(creature, Offer::to_act(grant), BasicAttack(creature));
    }
}

fn make_basic_attack(mut step: Step<BasicAttack>) {
    if let Some(action) = step.answer().deed() {
        step.then(action);
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OpportunityTaken {
    pub attacker: CreatureId,
    pub provoker: CreatureId,
}

impl Fact for OpportunityTaken {
    const NAME: &'static str = "opportunity_attack";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let [attacker, provoker] = [self.attacker, self.provoker].map(|id| cast.name(id));
        Some(format!("{provoker} gives {attacker} an opportunity attack."))
    }
}
