//! Dropping to 0 hit points, death saves and death.

use super::prelude::*;

pub const FATAL_STRIKES: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("count-cost", fall_or_die)
        .add_rule("collapse", collapse)
        .add_rule("fell", fell)
        .add_rule("die", die)
        .add_rule("death-save", make_death_save)
        .add_rule("stabilize", stabilize)
        .add_fact::<Felled>()
        .add_fact::<Died>()
        .add_fact::<DeathSaveRolled>()
        .add_fact::<Stabilized>();
    app.explain_roll(|save: &DeathSave, cast| format!("{} makes a death save", cast.name(save.0)));
}

/// A creature has lost hit points, and may now be dying or dead.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CheckFall {
    pub creature: CreatureId,
    /// The damage, if any. Nothing waits between that and this step, so it is never stored.
    #[serde(skip)]
    pub now: Circumstances,
}

impl CheckFall {
    pub fn of(creature: CreatureId) -> Self {
        Self { creature, now: Circumstances::default() }
    }
}

/// Drops a creature to 0 hit points without dealing damage.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fell {
    pub creature: CreatureId,
    pub keeps_temporary: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Die(pub CreatureId);

/// Waits for a d20.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct DeathSave(pub CreatureId);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Stabilize(pub CreatureId);

/// A creature at 0 hit points has done what that lets it do.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Collapse(CreatureId);

/// Whether a creature is at 0 hit points, but is acting once more before it falls.
pub fn is_collapsing(flow: &Flow, creature: CreatureId) -> bool {
    flow.all_pending::<Collapse>().any(|collapse| collapse.0 == creature)
}

fn fall_or_die(mut step: Step<CheckFall>, board: Board) {
    let (CheckFall { creature, now }, flow) = (step.clone(), step.flow());
    let sheet = board.sheet(creature);
    let is_dropping =
        board.hp(creature) <= 0 && board.is_present(creature) && !board.has(creature, Condition::Dying);
    let answers = || {
        let of_powers = sheet.powers.iter().flat_map(|power| &power.triggers);
        of_powers.chain(sheet.traits.iter().flat_map(|own| &own.when)).any(|&it| it == Trigger::Drops)
    };
    if !(is_dropping && answers()) {
        fall(flow, &board, creature);
    } else if !is_collapsing(flow, creature) {
        let event = TriggerEvent::own(Trigger::Drops, creature).with(now);
        event.interrupt(flow, &board);
        event.react(flow, &board);
        flow.then(Collapse(creature));
    }
}

fn collapse(mut step: Step<Collapse>, board: Board) {
    let creature = step.0;
    fall(step.flow(), &board, creature);
}

fn fall(flow: &mut Flow, board: &Board, creature: CreatureId) {
    if board.hp(creature) <= board.sheet(creature).death_threshold() {
        flow.then(Die(creature));
    } else if board.hp(creature) <= 0 && !board.has(creature, Condition::Dying) {
        flow.then(Inflict::condition(creature, Condition::Dying));
    }
}

fn fell(mut step: Step<Fell>, mut board: BoardMut) {
    let Fell { creature, keeps_temporary } = *step;
    let health = board.health(creature);
    if health.presence != Presence::Dead {
        health.hp = health.hp.min(0);
        health.temporary = if keeps_temporary { health.temporary } else { 0 };
        step.note(Felled { creature, hp: health.hp });
        step.then(CheckFall::of(creature));
    }
}

fn die(mut step: Step<Die>, mut board: BoardMut) {
    let creature = step.0;
    let health = board.health(creature);
    if health.presence != Presence::Dead {
        (health.presence, health.hp, health.temporary) = (Presence::Dead, health.hp.min(0), 0);
        step.note(Died { creature });
        step.then(RefreshConditions);
    }
}

fn make_death_save(mut step: Step<DeathSave>, mut board: BoardMut) {
    let creature = step.0;
    let natural = step.rolled().total;
    let total = natural + board.read().save_bonus(creature, None);
    let health = board.health(creature);
    health.strikes += u8::from(total < SAVE);
    step.note(DeathSaveRolled { creature, natural, total, strikes: health.strikes });
    if health.strikes >= FATAL_STRIKES {
        step.then(Die(creature));
    } else if total >= 20 && health.surges > 0 {
        step.roll(0, Heal { creature, surge: true });
    }
}

fn stabilize(mut step: Step<Stabilize>, mut board: BoardMut) {
    let creature = step.0;
    if board.read().has(creature, Condition::Dying) {
        board.health(creature).stable = true;
        step.note(Stabilized { creature });
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Felled {
    pub creature: CreatureId,
    pub hp: i32,
}

impl Fact for Felled {
    const NAME: &'static str = "felled";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} drops to {} hit points.", cast.name(self.creature), self.hp))
    }

    fn tone(&self) -> Tone {
        Tone::Harm
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Died {
    pub creature: CreatureId,
}

impl Fact for Died {
    const NAME: &'static str = "died";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} dies.", cast.name(self.creature)))
    }

    fn tone(&self) -> Tone {
        Tone::Harm
    }

    fn secrecy(&self) -> Secrecy {
        Secrecy::LineOnly
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DeathSaveRolled {
    pub creature: CreatureId,
    pub natural: i32,
    pub total: i32,
    pub strikes: u8,
}

impl Fact for DeathSaveRolled {
    const NAME: &'static str = "death_save";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let result = if self.total < SAVE {
            format!("strike {} of {FATAL_STRIKES}", self.strikes)
        } else {
            "holds on".into()
        };
        let roll = sum(self.natural, self.total);
        Some(format!("{} makes a death save: {roll}, {result}.", cast.name(self.creature)))
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stabilized {
    pub creature: CreatureId,
}

impl Fact for Stabilized {
    const NAME: &'static str = "stable";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} is stable.", cast.name(self.creature)))
    }

    fn tone(&self) -> Tone {
        Tone::Help
    }
}
