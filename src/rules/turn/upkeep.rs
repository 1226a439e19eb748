//! The start of a turn: ongoing damage, hindering terrain, zones, auras, regeneration and recharging.

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("upkeep", apply_ongoing_harm)
        .add_rule("recover", recover)
        .add_rule("recharge", recharge)
        .add_rule("refresh", refresh)
        .add_fact::<RechargeRolled>()
        .add_fact::<Recharged>();
    app.explain_roll(|&Recharge { creature, power, .. }: &Recharge, cast| {
        format!("{} recharges {}", cast.name(creature), cast[creature][power].name)
    });
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Upkeep(pub CreatureId);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Recover(CreatureId);

/// Waits for a d6.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Recharge {
    creature: CreatureId,
    power: PowerId,
    needs: u8,
}

/// An effect recharges a power, with no roll.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Refresh(pub CreatureId, pub PowerId);

fn apply_ongoing_harm(mut step: Step<Upkeep>, board: Board) {
    let creature = step.0;
    for (_, lasting, active) in board.statuses(creature) {
        if let Status::Ongoing(amount, types) = active.status {
            step.roll(amount, DealDamage::plain(creature, lasting.source, Cause::Ongoing, types));
        }
    }
    step.then(EnterTerrain(creature));
    apply_auras(step.flow(), &board, creature, Moment::TurnStart, |_, _| true);
    step.then(Recover(creature));
}

fn recover(mut step: Step<Recover>, board: Board) {
    let creature = step.0;
    if board.is_dead(creature) {
        return;
    }
    let sheet = board.sheet(creature);
    let amount =
        |status: &Status| if let Status::Regeneration(amount) = *status { Some(amount) } else { None };
    let granted = board.most_in_force(board.standpoint(creature, None, Circumstances::default()), amount);
    let regeneration = granted.unwrap_or(0).max(sheet.regeneration);
    let is_hurt = (1..sheet.max_hp).contains(&board.hp(creature));
    if regeneration > 0 && is_hurt && !board.has_feature(creature, Feature::CannotRegenerate) {
        step.roll(regeneration, Heal { creature, surge: false });
    }
    for (power, data) in sheet.powers().filter(|(power, _)| board.actions(creature).spent.contains(power)) {
        if let Usage::Recharge(needs) = data.usage {
            step.roll(D6, Recharge { creature, power, needs });
        }
    }
}

fn recharge(mut step: Step<Recharge>, mut board: BoardMut) {
    let Recharge { creature, power, needs } = *step;
    let roll = step.rolled().total;
    let recharged = roll >= needs.into();
    if recharged {
        board.actions(creature).spent.retain(|spent| *spent != power);
    }
    let power = board.read().sheet(creature)[power].name.clone();
    step.note(RechargeRolled { creature, power, roll, recharged });
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RechargeRolled {
    pub creature: CreatureId,
    pub power: Label,
    pub roll: i32,
    pub recharged: bool,
}

impl Fact for RechargeRolled {
    const NAME: &'static str = "recharge";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let result = if self.recharged { "it is ready again" } else { "not yet" };
        let Self { creature, power, roll, .. } = self;
        Some(format!("{} rolls {roll} to recharge {power}: {result}.", cast.name(*creature)))
    }

    fn tone(&self) -> Tone {
        if self.recharged { Tone::Plain } else { Tone::Quiet }
    }
}

fn refresh(mut step: Step<Refresh>, mut board: BoardMut) {
    let Refresh(creature, power) = *step;
    if board.read().actions(creature).spent.contains(&power) {
        board.actions(creature).spent.retain(|spent| *spent != power);
        step.note(Recharged { creature, power: board.read().sheet(creature)[power].name.clone() });
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Recharged {
    pub creature: CreatureId,
    pub power: Label,
}

impl Fact for Recharged {
    const NAME: &'static str = "recharged";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{}'s {} is ready again.", cast.name(self.creature), self.power))
    }
}
