//! Healing and temporary hit points.

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("heal", heal)
        .add_rule("bolster", give_temporary_hp)
        .add_rule("lose-surge", lose_surge)
        .add_fact::<SurgeLost>()
        .add_fact::<Healed>()
        .add_fact::<TemporaryHpGained>();
    app.explain_roll(|heal: &Heal, cast| format!("Healing for {}", cast.name(heal.creature)));
}

/// Waits for the roll of the healing, which is added to the surge if there is one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Heal {
    pub creature: CreatureId,
    pub surge: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GiveTemporaryHp(pub CreatureId, pub i32);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LoseSurge(pub CreatureId);

fn heal(mut step: Step<Heal>, mut board: BoardMut, cast: Res<Cast>) {
    let Heal { creature, surge } = *step;
    let mut lacks = |feature| board.read().has_feature(creature, feature);
    let (is_barred, surge) = (lacks(Feature::CannotHeal), surge && !lacks(Feature::CannotSpendSurges));
    let (sheet, health) = (&cast[creature], board.health(creature));
    if health.presence == Presence::Dead || is_barred {
        return;
    }
    // A dying hero with no surges left regains 1 hit point from healing that needs a surge.
    let has_no_surge = surge && health.surges == 0 && health.hp <= 0;
    let rolled = if has_no_surge { Roll { total: 1, faces: Faces::new() } } else { step.rolled().clone() };
    let surge = surge && health.surges > 0 && health.hp < sheet.max_hp;
    health.surges -= u8::from(surge);
    let from = health.hp.max(0);
    let amount = (rolled.total.max(0) + if surge { sheet.surge_value() } else { 0 }).min(sheet.max_hp - from);
    if amount > 0 {
        (health.hp, health.stable) = (from + amount, false);
        step.then(Cure { creature, condition: Condition::Dying });
    }
    let bonus = rolled.total - face_sum(&rolled.faces);
    step.note(Healed { creature, amount, surge, bonus, faces: rolled.faces, hp: health.hp });
    if surge {
        TriggerEvent::by(Trigger::EnemySpendsSurge, creature).after_attack(step.flow(), &board.read());
    }
}

fn give_temporary_hp(mut step: Step<GiveTemporaryHp>, mut board: BoardMut) {
    let GiveTemporaryHp(creature, temporary) = *step;
    let health = board.health(creature);
    if temporary > health.temporary {
        health.temporary = temporary;
        step.note(TemporaryHpGained { creature, temporary });
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Healed {
    pub creature: CreatureId,
    pub amount: i32,
    pub surge: bool,
    pub faces: Faces,
    /// The flat amount added to the surge and the dice.
    #[serde(default)]
    pub bonus: i32,
    pub hp: i32,
}

impl Fact for Healed {
    const NAME: &'static str = "healed";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let dice = self.faces.iter().map(|face| format!("[{face}]"));
        let mut parts: Vec<String> =
            self.surge.then(|| "a surge".to_owned()).into_iter().chain(dice).collect();
        parts.extend((self.bonus != 0 && !parts.is_empty()).then(|| self.bonus.to_string()));
        let from = if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(" + ")) };
        Some(format!("{} regains {}{from}, and has {}.", cast.name(self.creature), self.amount, self.hp))
    }

    fn tone(&self) -> Tone {
        Tone::Help
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TemporaryHpGained {
    pub creature: CreatureId,
    pub temporary: i32,
}

impl Fact for TemporaryHpGained {
    const NAME: &'static str = "temporary_hp";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} has {} temporary hit points.", cast.name(self.creature), self.temporary))
    }

    fn tone(&self) -> Tone {
        Tone::Help
    }
}

/// A creature with no surge to lose takes damage equal to its surge value.
fn lose_surge(mut step: Step<LoseSurge>, mut board: BoardMut, cast: Res<Cast>) {
    let creature = step.0;
    let health = board.health(creature);
    match health.surges.checked_sub(1) {
        Some(left) => {
            health.surges = left;
            step.note(SurgeLost { creature, left });
        }
        None => step.roll(
            cast[creature].surge_value(),
            DealDamage::plain(creature, None, Cause::Wound, DamageTypes::default()),
        ),
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SurgeLost {
    pub creature: CreatureId,
    pub left: u8,
}

impl Fact for SurgeLost {
    const NAME: &'static str = "surge_lost";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} loses a healing surge, and has {} left.", cast.name(self.creature), self.left))
    }

    fn tone(&self) -> Tone {
        Tone::Harm
    }
}
