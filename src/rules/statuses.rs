//! Adding and ending statuses, which are entities, and keeping each creature's conditions in sync with them.

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_saved_component::<ActiveStatus>("borne")
        .add_rule("inflict", inflict)
        .add_rule("keep-footing", keep_footing)
        .add_rule("cure", cure)
        .add_rule("expire", expire)
        .add_rule("expire-early", expire_early)
        .add_rule("end-effect", end_effect)
        .add_rule("settle", refresh_conditions)
        .add_fact::<StatusGained>()
        .add_fact::<StatusEnded>();
    app.explain_roll(|KeepFooting(prone): &KeepFooting, cast| {
        format!("{} saves against falling", cast.name(prone.borne.by))
    });
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Inflict {
    pub borne: ActiveStatus,
    pub source: Option<CreatureId>,
    pub power: Option<PowerId>,
    pub duration: Duration,
}

impl Inflict {
    /// A condition with no source, which lasts until something ends it.
    pub fn condition(creature: CreatureId, condition: Condition) -> Self {
        let active = ActiveStatus::new(creature, Status::Condition(condition));
        Self { borne: active, source: None, power: None, duration: Duration::Fight }
    }
}

/// Ends every effect that gives a creature this condition.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cure {
    pub creature: CreatureId,
    pub condition: Condition,
}

/// Ends the effects that last until this edge of this creature's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Expire {
    pub creature: CreatureId,
    pub edge: Edge,
}

/// A creature delays, so the effects that help it and would end with this turn end now.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct ExpireEarly(pub CreatureId);

/// Ends a status, a zone or a readied power.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct EndEffect(pub Serial);

/// Recomputes conditions, and ends the statuses and zones whose requirements are no longer met.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct RefreshConditions;

/// Waits for the saving throw of a creature that may avoid being knocked prone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct KeepFooting(Inflict);

impl Board<'_, '_> {
    fn is_immune(&self, creature: CreatureId, origin: &Origin, is_it: impl Fn(&Id) -> bool) -> bool {
        let now = Circumstances {
            power: origin.power.map(|power| (origin.user, power)),
            ..Circumstances::default()
        };
        let is_immunity = |status: &Status| matches!(status, Status::Immune(id) if is_it(id)).then_some(());
        self.most_in_force(self.standpoint(creature, Some(origin.user), now), is_immunity).is_some()
    }

    /// Whether a creature is immune to a keyword of the power that an effect comes from.
    pub(super) fn is_immune_to_power(&self, creature: CreatureId, origin: &Origin) -> bool {
        let power = origin.power.and_then(|power| self.sheet(origin.user).power(power));
        self.is_immune(creature, origin, |keyword| power.is_some_and(|power| power.has(keyword)))
    }
}

/// Gives a status that an effect causes, unless its bearer can avoid it.
pub(super) fn give_status(
    flow: &mut Flow,
    board: &Board,
    origin: &Origin,
    borne: ActiveStatus,
    duration: Duration,
) {
    let creature = borne.by;
    let is_named =
        |id: &Id| matches!(borne.status, Status::Condition(condition) if id.is(&condition.to_string()));
    if !borne.status.is_boon()
        && (board.is_immune_to_power(creature, origin) || board.is_immune(creature, origin, is_named))
    {
        return;
    }
    let may_stay_up = borne.status == Status::Condition(Condition::Prone)
        && origin.user != creature
        && !board.has(creature, Condition::Prone)
        && board.has_feature(creature, Feature::SavesAgainstProne);
    let inflict = Inflict { borne, source: Some(origin.user), power: origin.power, duration };
    if may_stay_up { flow.roll(D20, KeepFooting(inflict)) } else { flow.then(inflict) }
}

fn keep_footing(mut step: Step<KeepFooting>, board: Board) {
    let prone = step.0.clone();
    if !saves(&mut step, &board, prone.borne.by, "falling prone") {
        step.then(prone);
    }
}

/// Applies one of the sequels that a status has, if it has any.
pub(super) fn queue_sequel(flow: &mut Flow, held: Active<ActiveStatus>, which: fn(&Stages) -> &Effects) {
    if let Some(line) = held.2.stages.as_deref().map(which).filter(|line| !line.is_empty()) {
        flow.then(sequel(held, line));
    }
}

/// A line that happens to a status's bearer, from whoever gave it.
pub(super) fn sequel((_, lasting, active): Active<ActiveStatus>, line: &Effects) -> Affect {
    let origin = Origin::of(lasting.source.unwrap_or(active.by), Cause::Effect);
    Affect::new(Origin { power: lasting.power, ..origin }, active.by, line.clone())
}

fn inflict(mut step: Step<Inflict>, board: Board, mut commands: Commands) {
    let Inflict { borne: active, source, power, duration } = step.clone();
    let creature = active.by;
    if board.is_dead(creature) {
        return;
    }
    let lasting = Lasting { source, power, duration, since: board.clock().tick };
    let mut replaced = Vec::new();
    for (serial, old, existing) in board.statuses(creature) {
        // Bonuses and "save ends both" effects count as identical only if they come from the same power.
        let compares_powers = duration == Duration::SaveEndsBoth || matches!(active.status, Status::Bonus(_));
        let identical = *existing == active
            && old.duration == duration
            && (!compares_powers || board.source_power(old) == board.source_power(&lasting));
        let replaces = match (&existing.status, &active.status) {
            (Status::Ongoing(was, a), Status::Ongoing(now, b)) if a == b && was >= now => return,
            (Status::Ongoing(_, a), Status::Ongoing(_, b)) => a == b,
            _ if identical && *old == Lasting { since: old.since, ..lasting } && !is_timed(duration) => {
                return;
            }
            (Status::Condition(Condition::Marked), Status::Condition(Condition::Marked)) => true,
            (Status::InForm(_), Status::InForm(_)) => true,
            (Status::Condition(Condition::Grabbed), _) => identical && old.source == source,
            _ if identical && !is_timed(duration) => return,
            _ => identical && old.source == source,
        };
        replaced.extend(replaces.then_some(serial));
    }
    let effect = step.serial();
    commands.spawn((effect, lasting, active.clone()));
    step.note(StatusGained { creature, effect, status: active.status.clone(), source, duration });
    replaced.into_iter().for_each(|old| step.then(EndEffect(old)));
    step.then(RefreshConditions);
    if duration.is_ended_by_a_save() && !active.status.is_boon() {
        TriggerEvent::upon(Trigger::Afflicted, source.unwrap_or(creature), creature)
            .after_attack(step.flow(), &board);
    }
    if matches!(active.status, Status::Condition(Condition::Dying | Condition::Unconscious)) {
        step.then(Inflict::condition(creature, Condition::Prone));
    }
}

fn is_timed(duration: Duration) -> bool {
    matches!(duration, Duration::Until(..) | Duration::Sustained(_) | Duration::UntilAttack(Some(_)))
}

fn cure(mut step: Step<Cure>, board: Board) {
    let Cure { creature, condition } = *step;
    for (serial, ..) in
        board.statuses(creature).filter(|status| status.2.status == Status::Condition(condition))
    {
        step.then(EndEffect(serial));
    }
}

impl Expire {
    /// An effect that begins later in this turn cannot be due yet, so with none due now there is no step.
    pub fn queue(self, flow: &mut Flow, board: &Board) {
        if board.lasting_effects().any(|(_, lasting, active)| is_due(board, self, lasting, active)) {
            flow.then(self);
        }
    }
}

fn is_due(
    board: &Board,
    Expire { creature, edge }: Expire,
    lasting: &Lasting,
    active: Option<&ActiveStatus>,
) -> bool {
    let bearer = active.map(|active| active.by).or(lasting.source);
    let (due, whose) = match lasting.duration {
        Duration::Until(due, party) | Duration::UntilAttack(Some((due, party))) => {
            (due, party.of(lasting.source, bearer))
        }
        Duration::Sustained(_) => (Edge::TurnEnd, lasting.source),
        Duration::ThisTurn => return edge == Edge::TurnEnd,
        _ => return false,
    };
    due == edge && whose == Some(creature) && lasting.since < board.actions(creature).turn_began
}

fn end_each(flow: &mut Flow, board: &Board, ends: impl Fn(&Lasting, Option<&ActiveStatus>) -> bool) {
    let mut due: Vec<Serial> =
        board.lasting_effects().filter(|effect| ends(effect.1, effect.2)).map(|effect| effect.0).collect();
    due.sort_unstable();
    for serial in due {
        flow.then(EndEffect(serial));
        let ended = board.all_statuses().filter(|status| status.0 == serial);
        ended.for_each(|status| queue_sequel(flow, status, |stages| &stages.after));
    }
}

fn expire(mut step: Step<Expire>, board: Board) {
    let edge = *step;
    end_each(step.flow(), &board, |lasting, active| is_due(&board, edge, lasting, active));
}

fn expire_early(mut step: Step<ExpireEarly>, board: Board) {
    let creature = step.0;
    let is_helpful =
        |active: &ActiveStatus| active.status.is_boon() != board.are_enemies(creature, active.by);
    end_each(step.flow(), &board, |lasting, active| {
        is_due(&board, Expire { creature, edge: Edge::TurnEnd }, lasting, active)
            && (matches!(lasting.duration, Duration::Sustained(_)) || active.is_none_or(is_helpful))
    });
}

/// Ends the effects that last until this creature's next move.
pub fn expire_on_moving(flow: &mut Flow, board: &Board, creature: CreatureId) {
    let due = board.statuses(creature).filter(|status| status.1.duration == Duration::NextMove);
    due.for_each(|status| flow.then(EndEffect(status.0)));
}

fn end_effect(
    mut step: Step<EndEffect>,
    board: Board,
    all: Query<(Entity, &Serial, Option<&ActiveStatus>)>,
    mut commands: Commands,
) {
    let effect = step.0;
    let Some((entity, _, active)) = all.iter().find(|thing| *thing.1 == effect) else { return };
    commands.entity(entity).despawn();
    if let Some(ActiveStatus { by, status, .. }) = active {
        let remains = board.statuses(*by).any(|other| other.0 != effect && other.2.status == *status);
        step.note(StatusEnded {
            creature: *by,
            effect,
            status: status.clone(),
            felt: !remains && !board.is_dead(*by),
        });
        step.then(RefreshConditions);
    } else if board.zones().any(|zone| zone.0 == effect) {
        step.note(ZoneEnded { zone: effect });
        step.then(RebuildMap);
    }
}

fn refresh_conditions(mut step: Step<RefreshConditions>, mut board: BoardMut) {
    let read = board.read();
    let mut current: Vec<_> = read.cast().ids().map(|creature| (creature, Conditions::default())).collect();
    for (_, _, active) in read.all_statuses() {
        if let Status::Condition(condition) = active.status {
            let conditions = &mut current[active.by.index()].1;
            *conditions = conditions.with(condition);
        }
    }
    current.retain(|&(creature, conditions)| read.conditions(creature) != conditions);
    for (creature, conditions) in current {
        *board.conditions(creature) = conditions;
    }
    // Ending one effect refreshes conditions again, so it is enough to end the oldest.
    let board = board.read();
    let statuses =
        board.all_statuses().filter(|&status| !is_maintained(&board, status)).map(|status| status.0);
    let zones = board.zones().filter(|zone| zone.1.source.is_some_and(|maker| board.is_dead(maker)));
    if let Some(oldest) = statuses.chain(zones.map(|zone| zone.0)).min() {
        step.then(EndEffect(oldest));
    }
}

/// Whether a status's requirements are still met, such as a grabber being in reach.
fn is_maintained(board: &Board, (_, lasting, active): Active<ActiveStatus>) -> bool {
    let is_grabbed =
        || board.sources(active.by, Condition::Grabbed).any(|grabber| Some(grabber) == lasting.source);
    if lasting.duration == Duration::Grab && !is_grabbed() {
        return false;
    }
    let (Status::Condition(condition), Some(source)) = (&active.status, lasting.source) else {
        return !board.is_dead(active.by);
    };
    let sheet = board.sheet(source);
    !board.is_dead(active.by)
        && match condition {
            Condition::Grabbed => {
                let reach = lasting
                    .power
                    .and_then(|power| sheet.power(power))
                    .map_or(sheet.reach(), |power| power.range.longest());
                board.can_act(source)
                    && board.distance(source, active.by) <= reach
                    && board.has_line(source, active.by)
            }
            Condition::Marked => board.is_conscious(source),
            Condition::Dominated => !board.is_dead(source),
            Condition::Hidden => is_screened(board, active.by, PARTIAL, |_| true),
            _ => true,
        }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StatusGained {
    pub creature: CreatureId,
    pub effect: Serial,
    pub status: Status,
    pub source: Option<CreatureId>,
    pub duration: Duration,
}

impl Fact for StatusGained {
    const NAME: &'static str = "status";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let what = match &self.status {
            status @ (Status::Ongoing(..)
            | Status::Bonus(_)
            | Status::Resist(..)
            | Status::Vulnerable(..)) => {
                format!("has {status}")
            }
            status => status.predicate("the other creature"),
        };
        let until =
            how_long(self.duration, cast, self.source, self.creature).map(|text| format!(" ({text})"));
        Some(format!("{} {what}{}.", cast.name(self.creature), until.unwrap_or_default()))
    }

    fn tone(&self) -> Tone {
        if self.status.is_boon() { Tone::Help } else { Tone::Harm }
    }
}

/// A duration as text, with creatures' names. `None` for the whole fight.
pub fn how_long(
    duration: Duration,
    cast: &Cast,
    source: Option<CreatureId>,
    bearer: CreatureId,
) -> Option<String> {
    match duration {
        Duration::Fight => None,
        Duration::Until(edge, party) => {
            let whose = cast.name(source.filter(|_| party == Party::User).unwrap_or(bearer));
            let verb = if edge == Edge::TurnStart { "starts" } else { "ends" };
            Some(format!("until {whose}'s next turn {verb}"))
        }
        Duration::UntilAttack(Some((edge, party))) => Some(format!(
            "until it attacks or {}",
            how_long(Duration::Until(edge, party), cast, source, bearer)?
        )),
        other => Some(other.to_string()),
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StatusEnded {
    pub creature: CreatureId,
    pub effect: Serial,
    pub status: Status,
    /// False if the creature is dead, or still has the same status from another effect.
    pub felt: bool,
}

impl Fact for StatusEnded {
    const NAME: &'static str = "status_ended";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let (name, status) = (cast.name(self.creature), self.status.bare());
        self.felt.then(|| match status {
            Status::Condition(_) | Status::Immune(_) => format!("{name} is no longer {status}."),
            Status::Feature(_) | Status::CritsOn(_) | Status::Loses(_) => {
                format!("For {name}, “{status}” ends.")
            }
            _ => format!("{name} no longer has {status}."),
        })
    }

    fn tone(&self) -> Tone {
        Tone::Quiet
    }
}
