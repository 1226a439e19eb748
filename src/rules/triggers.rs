//! Triggered powers: interrupts, reactions, free actions and readied powers.

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_saved_component::<Readied>("readied")
        .add_rule("respond", offer_response)
        .add_question::<Interrupt>("interrupt")
        .add_handler(Stage::Apply, interrupt)
        .add_question::<Reaction>("reaction")
        .add_handler(Stage::Apply, react)
        .add_step::<AnsweringDamage>("answering-damage")
        .add_rule("spend-immediate", spend_immediate);
}

/// Something that can set off a power or a trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct TriggerEvent {
    trigger: Trigger,
    /// The creature that caused it, or whoever else has a part in it.
    enemy: CreatureId,
    /// The creature that it happens to. `None` means every enemy of `enemy`, or every ally if it has dropped.
    subject: Option<CreatureId>,
    /// These are tested as the event happens, so a response need not keep them.
    #[serde(skip)]
    now: Circumstances,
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
    /// The types of the damage that set it off, if the power needs them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    types: Option<DamageTypes>,
}

/// Stays on the stack below a power that depends on the types of the damage that set it off.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct AnsweringDamage(pub DamageTypes);

impl TriggerEvent {
    pub fn upon(trigger: Trigger, enemy: CreatureId, subject: CreatureId) -> Self {
        Self { subject: Some(subject), ..Self::by(trigger, enemy) }
    }

    pub fn by(trigger: Trigger, enemy: CreatureId) -> Self {
        Self { trigger, enemy, subject: None, now: Circumstances::default() }
    }

    /// An event that no other creature has a part in.
    pub fn own(trigger: Trigger, creature: CreatureId) -> Self {
        Self::upon(trigger, creature, creature)
    }

    pub fn with(self, now: Circumstances) -> Self {
        Self { now, ..self }
    }

    /// Offers interrupts now.
    pub fn interrupt(self, flow: &mut Flow, board: &Board) {
        self.responses(board, Action::Interrupt).into_iter().for_each(|response| flow.then(response));
    }

    /// Sets off traits, and offers free actions and reactions, now.
    pub fn react(self, flow: &mut Flow, board: &Board) {
        self.traits(board).into_iter().for_each(|own| flow.then(own));
        self.sequels(board).into_iter().for_each(|sequel| flow.then(sequel));
        self.reactions(board).for_each(|response| flow.then(response));
    }

    /// The same, but powers wait until the current one, if any, is resolved, or until its next attack.
    pub fn after_attack(self, flow: &mut Flow, board: &Board) {
        for own in self.traits(board) {
            match self.trigger.comes_with_a_roll() {
                true => flow.defer::<Attack>(Phase::Effect.into(), own),
                false => flow.then(own),
            }
        }
        self.sequels(board).into_iter().for_each(|sequel| flow.defer::<Attack>(Phase::Effect.into(), sequel));
        for response in self.reactions(board) {
            flow.defer_to(Attack::is_primary, Phase::Reactions.at(board.place(response.creature)), response);
        }
    }

    fn reactions(self, board: &Board) -> impl Iterator<Item = Respond> + use<> {
        self.responses(board, Action::Free).into_iter().chain(self.responses(board, Action::Reaction))
    }

    /// The creatures that may answer it, in initiative order.
    fn witnesses(self, board: &Board) -> impl Iterator<Item = CreatureId> {
        board.clock().order.iter().copied().filter(move |&creature| match (self.trigger, self.subject) {
            (trigger, subject) if trigger.is_own() => subject == Some(creature),
            (Trigger::AllyBloodied | Trigger::AllyDrops, _) => {
                board.is_among(Whom::Allies, creature, self.enemy)
            }
            _ if !board.are_enemies(creature, self.enemy) => false,
            (Trigger::AllyHit, Some(ally)) => board.is_among(Whom::Allies, creature, ally),
            (_, subject) => subject.is_none_or(|subject| subject == creature),
        })
    }

    fn passes(self, board: &Board, test: &Test, creature: CreatureId) -> bool {
        board.passes(test, creature, Some(self.enemy).filter(|&other| other != creature), self.now)
    }

    fn traits(self, board: &Board) -> Vec<SetOffTrait> {
        if !board.features().responds_to(self.trigger, Action::Free) {
            return Vec::new();
        }
        let of = |creature: CreatureId| {
            let is_set_off = move |own: &Trait| {
                own.when.contains(&self.trigger) && self.passes(board, &own.test, creature)
            };
            let traits = (0..).zip(&board.sheet(creature).traits).filter(move |own| is_set_off(own.1));
            traits.map(move |(place, _)| SetOffTrait { creature, place, other: self.enemy })
        };
        self.witnesses(board).flat_map(of).collect()
    }

    /// What the statuses of the event's creature do to it.
    fn sequels(self, board: &Board) -> Vec<Affect> {
        let Some(bearer) = self.subject.filter(|_| board.features().responds_to(self.trigger, Action::Free))
        else {
            return Vec::new();
        };
        let other = Some(self.enemy).filter(|&other| other != bearer);
        let set_off = |held: Active<ActiveStatus>| {
            let now = Circumstances { source: held.1.source, ..self.now };
            let stages = held.2.stages.as_deref().filter(|it| it.when.contains(&self.trigger))?;
            board.passes(&stages.only, bearer, other, now).then(|| sequel(held, &stages.then))
        };
        board.statuses(bearer).filter_map(set_off).collect()
    }

    pub fn responses(self, board: &Board, timing: Action) -> Vec<Respond> {
        let may_be_readied = timing == Action::Reaction && board.all_readied().next().is_some();
        if !may_be_readied && !board.features().responds_to(self.trigger, timing) {
            return Vec::new();
        }
        let mut responses = Vec::new();
        for creature in self.witnesses(board) {
            let own = board.sheet(creature).powers().filter(|(_, power)| {
                power.action.timing() == timing
                    && power.triggers.contains(&self.trigger)
                    && self.passes(board, &power.requires, creature)
            });
            let readied = may_be_readied.then(|| board.readied(creature)).flatten();
            let readied = readied.filter(|readied| readied.1.trigger == self.trigger);
            let powers = own.map(|power| power.0).chain(readied.map(|readied| readied.1.power));
            let powers = powers.filter(|&power| can_respond(board, creature, power, timing));
            let occasion = self.with(Circumstances::default());
            responses.extend(powers.map(|power| {
                Respond {
                    creature,
                    power,
                    occasion,
                    timing,
                    hit: None,
                    turns_it: None,
                    types: any_in(&board.sheet(creature)[power].effect, &|it| matches!(it, Effect::Adapt(_)))
                        .then_some(self.now.types),
                }
            }));
        }
        responses
    }
}

fn can_respond(board: &Board, creature: CreatureId, power: PowerId, timing: Action) -> bool {
    if timing == Action::Free { board.can_use(creature, power) } else { board.has_immediate_action(creature) }
}

impl Respond {
    pub(super) fn against(self, hit: PendingHit) -> Self {
        Self { hit: Some(hit), ..self }
    }

    /// Whether an earlier interrupt has cancelled this one's trigger.
    fn is_cancelled(&self, board: &Board, attack: Option<&Attack>) -> bool {
        let TriggerEvent { trigger, enemy, subject, .. } = self.occasion;
        match attack {
            _ if self.timing != Action::Interrupt => false,
            _ if !trigger.comes_before_a_hit() => !board.can_act(enemy),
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
            Trigger::EnemyShifts => format!("{enemy} shifts"),
            Trigger::EnemyStands => format!("{enemy} stands up"),
            Trigger::EnemySpendsSurge => format!("{enemy} spends a healing surge"),
            Trigger::EnemyStartsTurn => format!("{enemy}'s turn starts"),
            Trigger::EnemyEndsTurn => format!("{enemy}'s turn ends"),
            Trigger::Attacks => format!("{name} attacks {enemy}"),
            Trigger::EnemyMoves | Trigger::EnemySetsOff | Trigger::EnemyLeaves => format!("{enemy} moves"),
            Trigger::EnemyAttacks | Trigger::EnemyAttacksOthers => format!("{enemy} attacks"),
            Trigger::EnemyBloodied | Trigger::AllyBloodied | Trigger::Bloodies => {
                format!("{enemy} is bloodied")
            }
            Trigger::AllyDrops | Trigger::Fells | Trigger::Drops => format!("{enemy} drops to 0 hit points"),
            Trigger::Hits => format!("{name} hits {enemy}"),
            Trigger::Misses => format!("{name} misses {enemy}"),
            Trigger::WouldMiss => format!("{name}'s roll would miss {enemy}"),
            Trigger::Afflicted => format!("{name} has gained an effect that a save can end"),
            Trigger::LosesGrip => format!("{enemy} escapes from {name}"),
            Trigger::EndsMove => format!("{name} has moved"),
            Trigger::TurnStart => format!("{name}'s turn starts"),
            Trigger::TurnEnd => format!("{name}'s turn ends"),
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
        trigger if !trigger.gives_the_target() => None,
        Trigger::AllyHit if !data.is_attack() && data.whom != Whom::Enemies => event.subject,
        _ if data.whom == Whom::Allies => None,
        _ => Some(event.enemy),
    };
    let grant = Grant::Power { which: WhichPower::Only(power), on, verb: Verb::Use };
    let unnoticed = board.is_hidden_from(event.enemy, board.sheet(creature).team);
    let is_pointless = unnoticed || response.is_cancelled(&board, step.pending());
    let would_repeat = timing == Action::Free && !may_nest(step.flow(), creature, Some(power));
    if is_pointless
        || would_repeat
        || !can_respond(&board, creature, power, timing)
        || !legal::has_use(&board, creature, grant)
    {
        return;
    }
    if timing != Action::Interrupt {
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
        if event.trigger.comes_before_a_hit() {
            step.then(RecheckAttack);
        }
    }
}

fn react(mut step: Step<Reaction>, board: Board) {
    let Respond { creature, power, occasion: event, timing, types, .. } = step.0;
    let Some(action) = step.answer().deed() else { return };
    if timing != Action::Free {
        step.then(SpendImmediate(creature));
        if let Some((serial, _)) = board.readied(creature).filter(|readied| readied.1.power == power) {
            step.then(EndEffect(serial));
            step.then(StepAhead { creature, of: event.enemy });
        }
    }
    step.then(action);
    types.into_iter().for_each(|types| step.then(AnsweringDamage(types)));
}

fn spend_immediate(step: Step<SpendImmediate>, mut board: BoardMut) {
    board.actions(step.0).immediate_spent = true;
}
