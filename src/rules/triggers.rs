//! Immediate actions: interrupts, reactions and readied powers.

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_saved_component::<Readied>("readied")
        .add_rule("respond", offer_response)
        .add_question::<Interrupt>("interrupt")
        .add_handler(Stage::Apply, interrupt)
        .add_question::<Reaction>("reaction")
        .add_handler(Stage::Apply, react)
        .add_rule("spend-immediate", spend_immediate);
}

/// Something that can trigger an immediate action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct TriggerEvent {
    trigger: Trigger,
    /// The creature that caused it.
    enemy: CreatureId,
    /// The creature that it happens to. `None` means every enemy of `enemy`.
    subject: Option<CreatureId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Respond {
    creature: CreatureId,
    power: PowerId,
    occasion: TriggerEvent,
    timing: Action,
    /// The hit that this interrupt responds to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hit: Option<PendingHit>,
    /// Whether the power would turn that hit into a miss. `None` if the power does not affect the roll.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    turns_it: Option<bool>,
}

impl TriggerEvent {
    pub fn upon(trigger: Trigger, enemy: CreatureId, subject: CreatureId) -> Self {
        Self { trigger, enemy, subject: Some(subject) }
    }

    pub fn by(trigger: Trigger, enemy: CreatureId) -> Self {
        Self { trigger, enemy, subject: None }
    }

    /// Offers interrupts or reactions now.
    pub fn offer(self, flow: &mut Flow, board: &Board, timing: Action) {
        self.responses(board, timing).into_iter().for_each(|response| flow.then(response));
    }

    /// Offers reactions after the current power, if any, is resolved, or before its next attack.
    pub fn after_attack(self, flow: &mut Flow, board: &Board) {
        for response in self.responses(board, Action::Reaction) {
            flow.defer_to(Attack::is_primary, Phase::Reactions.at(board.place(response.creature)), response);
        }
    }

    pub fn responses(self, board: &Board, timing: Action) -> Vec<Respond> {
        let may_be_readied = timing == Action::Reaction && board.all_readied().next().is_some();
        if !may_be_readied && !board.features().responds_to(self.trigger, timing) {
            return Vec::new();
        }
        let concerns = |creature: CreatureId| match (self.trigger, self.subject) {
            (Trigger::Damaged | Trigger::Bloodied, subject) => subject == Some(creature),
            _ if !board.are_enemies(creature, self.enemy) => false,
            (Trigger::AllyHit, Some(ally)) => board.is_among(Whom::Allies, creature, ally),
            (_, subject) => subject.is_none_or(|subject| subject == creature),
        };
        let mut responses = Vec::new();
        for &creature in board.clock().order.iter().filter(|&&creature| concerns(creature)) {
            let own = board
                .sheet(creature)
                .powers()
                .filter(|(_, power)| power.action == timing && power.triggers.contains(&self.trigger));
            let readied = may_be_readied.then(|| board.readied(creature)).flatten();
            let readied = readied.filter(|readied| readied.1.trigger == self.trigger);
            let powers = own.map(|power| power.0).chain(readied.map(|readied| readied.1.power));
            let ready = powers.filter(|_| board.has_immediate_action(creature));
            let respond =
                |power| Respond { creature, power, occasion: self, timing, hit: None, turns_it: None };
            responses.extend(ready.map(respond));
        }
        responses
    }
}

impl Respond {
    pub(super) fn against(self, hit: PendingHit) -> Self {
        Self { hit: Some(hit), ..self }
    }

    /// Whether an earlier interrupt has cancelled this one's trigger.
    fn is_cancelled(&self, board: &Board, attack: Option<&Attack>) -> bool {
        let TriggerEvent { trigger, enemy, subject } = self.occasion;
        match attack {
            _ if self.timing != Action::Interrupt => false,
            _ if trigger == Trigger::MarkShifts => !board.can_act(enemy),
            Some(attack) => {
                let is_spared =
                    trigger == Trigger::Targeted && subject.is_some_and(|it| !attack.is_live_against(it));
                attack.fate == Fate::Void
                    || is_spared
                    || self.hit.is_some_and(|hit| !hit.stands(board, attack))
            }
            None => true,
        }
    }

    fn prompt(&self, cast: &Cast) -> String {
        let (sheet, enemy) = (&cast[self.creature], cast.name(self.occasion.enemy));
        let name = &sheet.name;
        let cause = match self.occasion.trigger {
            Trigger::Targeted => format!("{enemy} attacks {name}"),
            Trigger::Hit => format!("{enemy} hits {name}"),
            Trigger::Missed => format!("{enemy} misses {name}"),
            Trigger::Damaged => format!("{name} is hurt"),
            Trigger::Bloodied => format!("{name} is bloodied"),
            Trigger::AllyHit => format!("{enemy} hits an ally of {name}"),
            Trigger::MarkIgnored => format!("{enemy} ignores {name}'s mark"),
            Trigger::MarkShifts => format!("{enemy} shifts while marked"),
            Trigger::EnemyApproaches => format!("{enemy} steps next to {name}"),
            Trigger::EnemyMoves => format!("{enemy} moves"),
            Trigger::EnemyAttacks => format!("{enemy} attacks"),
        };
        let power = &sheet[self.power].name;
        let roll = self.hit.map(|hit| format!(" ({})", hit.words())).unwrap_or_default();
        let outcome = match self.turns_it {
            Some(true) => format!(" {power} would make it a miss."),
            Some(false) if !sheet[self.power].only_guards() => {
                format!(" The roll would still hit, but {power} does more than guard.")
            }
            Some(false) => format!(" It would still hit, even with {power}."),
            None => String::new(),
        };
        format!("{cause}{roll}. {}{outcome}", full_stop(&format!("{name} may use {power}")))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Interrupt(Respond);

impl Question for Interrupt {
    const TOPIC: &'static str = "interrupt";
    const KIND: QuestionKind = QuestionKind::Interrupt;
    const SETTING: Option<QuestionSetting> = QuestionSetting::optional("Use an interrupt");

    fn prompt(&self, cast: &Cast) -> String {
        self.0.prompt(cast)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Reaction(Respond);

impl Question for Reaction {
    const TOPIC: &'static str = "reaction";
    const KIND: QuestionKind = QuestionKind::Reaction;
    const SETTING: Option<QuestionSetting> = QuestionSetting::optional("Use a reaction");

    fn prompt(&self, cast: &Cast) -> String {
        self.0.prompt(cast)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SpendImmediate(pub CreatureId);

impl Power {
    /// Whether all that it does is to give statuses, such as a bonus to a defense.
    pub(crate) fn only_guards(&self) -> bool {
        self.effect.iter().all(|effect| matches!(effect, Effect::Status(..)))
    }
}

fn offer_response(mut step: Step<Respond>, board: Board) {
    let response = step.clone();
    let Respond { creature, power, occasion: event, timing, hit, .. } = response;
    let data = &board.sheet(creature)[power];
    let on = match event.trigger {
        _ if !data.range.names_targets() || !data.triggers.contains(&event.trigger) => None,
        Trigger::AllyHit if !data.is_attack() && data.whom != Whom::Enemies => event.subject,
        _ => Some(event.enemy),
    };
    let grant = Grant::Power { which: WhichPower::Only(power), on, verb: Verb::Use };
    let unnoticed = board.is_hidden_from(event.enemy, board.sheet(creature).team);
    let is_pointless = unnoticed || response.is_cancelled(&board, step.pending());
    if is_pointless || !board.has_immediate_action(creature) || !legal::has_use(&board, creature, grant) {
        return;
    }
    if timing == Action::Reaction {
        return step.ask(creature, Offer::to_act(grant), Reaction(response));
    }
    let guards = hit.filter(|_| !data.is_attack()).into_iter().flat_map(|hit| {
        let (board, attack) = (&board, step.attack());
        legal::uses(board, creature, grant).filter_map(move |declared| hit.guard(board, attack, &declared))
    });
    let guard = guards.max_by_key(|guard| guard.is_enough);
    let response = Respond { turns_it: guard.map(|guard| guard.is_enough), ..response };
    step.ask(creature, Offer { guard, ..Offer::to_act(grant) }, Interrupt(response));
}

fn interrupt(mut step: Step<Interrupt>) {
    let Respond { creature, occasion: event, .. } = step.0;
    if let Some(action) = step.answer().deed() {
        step.then(SpendImmediate(creature));
        step.then(action);
        if event.trigger != Trigger::MarkShifts {
            step.then(RecheckAttack);
        }
    }
}

fn react(mut step: Step<Reaction>, board: Board) {
    let Respond { creature, power, occasion: event, .. } = step.0;
    if let Some(action) = step.answer().deed() {
        step.then(SpendImmediate(creature));
        if let Some((serial, _)) = board.readied(creature).filter(|readied| readied.1.power == power) {
            step.then(EndEffect(serial));
            step.then(StepAhead { creature, of: event.enemy });
        }
        step.then(action);
    }
}

fn spend_immediate(step: Step<SpendImmediate>, mut board: BoardMut) {
    board.actions(step.0).immediate_spent = true;
}
