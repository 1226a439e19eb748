//! From a damage expression to lost hit points.

use smallvec::SmallVec;

use super::prelude::*;

const PETRIFIED_RESISTANCE: i32 = 20;

pub(super) fn plugin(app: &mut App) {
    app.add_step::<SharedRolls>("shared-rolls").add_rule("blow", take_damage).add_fact::<Damaged>();
    app.explain_roll(|deal: &DealDamage, cast| format!("Damage to {}", cast.name(deal.target)));
}

/// Damage about to be dealt. It always waits for a roll, even if there are no dice.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DealDamage {
    pub target: CreatureId,
    pub source: Option<CreatureId>,
    pub cause: Cause,
    pub types: DamageTypes,
    pub halvings: u8,
    /// The source's power that deals it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub power: Option<PowerId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    crit: bool,
    /// The expression whose dice come first in this roll, if other targets will reuse them.
    share: Option<Damage>,
}

impl DealDamage {
    pub fn plain(target: CreatureId, source: Option<CreatureId>, cause: Cause, types: DamageTypes) -> Self {
        Self { target, source, cause, types, halvings: 0, power: None, crit: false, share: None }
    }

    fn circumstances(&self) -> Circumstances {
        let Self { source, power, types, crit, .. } = *self;
        Circumstances { power: source.zip(power), types, crit, is_damage: true, ..Circumstances::default() }
    }

    /// Damage that a game master deals.
    pub fn ruled(target: CreatureId, types: DamageTypes) -> Self {
        Self::plain(target, None, Cause::Effect, types)
    }

    /// The dice that other targets will reuse, if this step is the first to roll them.
    pub fn shared_dice(&self) -> Option<&DiceExpr> {
        self.share.as_ref().map(|damage| &damage.dice)
    }

    /// Fixes the shared dice at this total for every target, and returns the part of `dice` that is left to roll.
    pub fn share_total(&mut self, flow: &mut Flow, dice: &DiceExpr, total: i32) -> DiceExpr {
        let Some(damage) = self.share.take() else { return dice.clone() };
        let rest = dice.after(&damage.dice) + total;
        flow.pending_mut::<SharedRolls>().into_iter().for_each(|rolls| rolls.0.push((damage.clone(), total)));
        rest
    }
}

/// What reduces or increases one instance of damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mitigation {
    pub immune: bool,
    pub resisted: i32,
    /// From vulnerability.
    pub added: i32,
    pub halvings: u8,
}

impl Board<'_, '_> {
    /// What reduces or increases this damage. Odds and play both use it.
    pub(crate) fn mitigation(&self, damage: &DealDamage) -> Mitigation {
        let sheet = self.sheet(damage.target);
        let mut is_halved = self.has(damage.target, Condition::Insubstantial);
        let is_plain = sheet.resist.is_empty() && sheet.vulnerable.is_empty() && sheet.immune.is_empty();
        if is_plain
            && !self.features().gives_special_statuses
            && self.statuses(damage.target).next().is_none()
        {
            return Mitigation { halvings: damage.halvings + u8::from(is_halved), ..Mitigation::default() };
        }
        let (mut resists, mut weaknesses) = (SmallVec::<[_; 4]>::new(), SmallVec::<[_; 4]>::new());
        sheet.resist.iter().for_each(|(&against, &amount)| resists.push((against, amount)));
        sheet.vulnerable.iter().for_each(|(&against, &amount)| weaknesses.push((against, amount)));
        let standpoint = self.standpoint(damage.target, damage.source, damage.circumstances());
        let is_wanted = |status: &Status| !matches!(status, Status::Bonus(_) | Status::Extra(_));
        self.each_in_force(standpoint, is_wanted, |status, _| match *status {
            Status::Feature(Feature::TakesHalfDamage) => is_halved = true,
            Status::Resist(amount, against) => resists.push((against, amount)),
            Status::Vulnerable(amount, against) => weaknesses.push((against, amount)),
            Status::Condition(Condition::Petrified) => resists.push((Against::All, PETRIFIED_RESISTANCE)),
            _ => {}
        });
        let best = |table: &[(Against, i32)], kind: Option<DamageType>| {
            let applies = |against| against == Against::All || Some(against) == kind.map(Against::Type);
            table.iter().filter(|entry| applies(entry.0)).map(|entry| entry.1).max().unwrap_or(0)
        };
        let kinds = || damage.types.iter().filter(|kind| !sheet.immune.contains(kind)).map(Some);
        Mitigation {
            immune: damage.types.iter().next().is_some() && kinds().next().is_none(),
            resisted: kinds().map(|kind| best(&resists, kind)).min().unwrap_or_else(|| best(&resists, None)),
            added: kinds()
                .map(|kind| best(&weaknesses, kind))
                .max()
                .unwrap_or_else(|| best(&weaknesses, None)),
            halvings: damage.halvings + u8::from(is_halved),
        }
    }
}

impl Mitigation {
    /// The damage that is left of `amount`.
    #[inline]
    pub fn of(self, amount: i32) -> i32 {
        if self.immune || amount <= 0 {
            0
        } else {
            (amount + self.added - self.resisted).max(0) >> self.halvings
        }
    }

    /// The parts as text for the log, such as ", vulnerable 5, halved".
    fn words(self) -> String {
        if self.immune {
            return ", immune".into();
        }
        let amounts =
            [("resist", self.resisted), ("vulnerable", self.added)].into_iter().filter(|part| part.1 != 0);
        let amounts: String = amounts.map(|(name, amount)| format!(", {name} {amount}")).collect();
        amounts + &", halved".repeat(self.halvings.into())
    }
}

/// Stays on the stack below the targets of one area, and stores the damage rolled for the first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SharedRolls(Vec<(Damage, i32)>);

/// Works out which dice a damage effect needs, and asks for them.
pub(super) fn roll_damage(
    flow: &mut Flow,
    board: &Board,
    origin: &Origin,
    target: CreatureId,
    damage: &Damage,
) {
    let spares_minion = origin.cause == Cause::Miss && board.sheet(target).rank == Rank::Minion;
    if spares_minion || origin.rolling == Rolling::Bypassed {
        return;
    }
    let settle = |dice: &DiceExpr| {
        if origin.rolling == Rolling::Average { dice.average().into() } else { dice.clone() }
    };
    let mut deal = DealDamage::plain(target, Some(origin.user), origin.cause, damage.types);
    (deal.halvings, deal.power, deal.crit) = (origin.halvings, origin.power, origin.crit);
    let base = damage.dice.clone();
    let dice = if origin.crit {
        let only_on_crits = origin
            .power
            .filter(|_| origin.leads)
            .and_then(|power| board.sheet(origin.user)[power].crit.as_ref());
        only_on_crits.map(settle).unwrap_or_default() + (base + origin.extra.clone()).maximum()
    } else if origin.rolling == Rolling::Together {
        let earlier =
            flow.pending::<SharedRolls>().and_then(|rolls| rolls.0.iter().find(|roll| roll.0 == *damage));
        deal.share = earlier.is_none().then(|| damage.clone());
        earlier.map_or(base, |roll| roll.1.into()) + origin.extra.clone()
    } else {
        settle(&(base + origin.extra.clone()))
    };
    flow.roll(dice, deal);
}

fn take_damage(mut step: Step<DealDamage>, mut board: BoardMut) {
    let (deal, roll) = (step.clone(), step.rolled().clone());
    let creature = deal.target;
    if let (Some(damage), Some(rolls)) = (&deal.share, step.pending_mut::<SharedRolls>()) {
        let own_faces = &roll.faces[..damage.dice.each_die().count().min(roll.faces.len())];
        rolls.0.push((damage.clone(), face_sum(own_faces) + damage.dice.bonus()));
    }
    if board.read().is_dead(creature) {
        return;
    }
    let mitigation = board.read().mitigation(&deal);
    let amount = mitigation.of(roll.total);
    let (was_bloodied, was_up) = (board.read().is_bloodied(creature), board.read().hp(creature) > 0);
    let kind = board.read().sheet(creature).kind;
    let health = board.health(creature);
    let absorbed = health.lose(amount, kind);
    step.note(Damaged {
        creature,
        source: deal.source,
        cause: deal.cause,
        types: deal.types,
        faces: roll.faces,
        rolled: roll.total,
        mitigation,
        amount,
        absorbed,
        hp: health.hp,
        temporary: health.temporary,
    });

    let board = board.read();
    step.then(CheckFall { creature, now: deal.circumstances() });
    // A ruling is made while a question is open, so it must not ask another.
    if deal == DealDamage::ruled(creature, deal.types) {
        return;
    }
    let enemy = deal.source.unwrap_or(creature);
    let is_bloodied = !was_bloodied && board.is_bloodied(creature);
    let (has_dropped, is_hostile) = (was_up && board.hp(creature) <= 0, board.are_enemies(enemy, creature));
    let events = [
        (amount > 0, TriggerEvent::upon(Trigger::Damaged, enemy, creature)),
        (is_bloodied, TriggerEvent::upon(Trigger::Bloodied, enemy, creature)),
        (is_bloodied, TriggerEvent::by(Trigger::EnemyBloodied, creature)),
        (is_bloodied && is_hostile, TriggerEvent::upon(Trigger::Bloodies, creature, enemy)),
        (is_bloodied, TriggerEvent::by(Trigger::AllyBloodied, creature)),
        (has_dropped, TriggerEvent::by(Trigger::AllyDrops, creature)),
        (has_dropped && is_hostile, TriggerEvent::upon(Trigger::Fells, creature, enemy)),
    ];
    for (_, event) in events.into_iter().filter(|event| event.0) {
        event.with(deal.circumstances()).after_attack(step.flow(), &board);
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Damaged {
    pub creature: CreatureId,
    pub source: Option<CreatureId>,
    pub cause: Cause,
    pub types: DamageTypes,
    pub faces: Faces,
    /// The dice and their bonuses, before mitigation.
    pub rolled: i32,
    #[serde(default)]
    pub mitigation: Mitigation,
    pub amount: i32,
    /// How much of `amount` came off temporary hit points.
    #[serde(default)]
    pub absorbed: i32,
    pub hp: i32,
    pub temporary: i32,
}

impl Fact for Damaged {
    const NAME: &'static str = "damage";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let source = self.source.filter(|&source| source != self.creature);
        let from = match self.cause {
            Cause::Stray => " from the stray",
            Cause::Miss => " despite the miss",
            Cause::Ongoing => " from an ongoing effect",
            Cause::Terrain => " from the ground",
            Cause::Miscast => " from the miscast",
            Cause::Effect => &source.map(|source| format!(" from {}", cast.name(source))).unwrap_or_default(),
            _ => "",
        };
        let why = self.mitigation.words();
        let dice = match (self.faces.is_empty(), self.rolled == self.amount) {
            (true, true) => String::new(),
            (true, false) => format!(" (of {}{why})", self.rolled),
            (false, true) => format!(" ({})", dice_sum(&self.faces, self.rolled)),
            (false, false) => format!(" (of {} = {}{why})", dice_sum(&self.faces, self.rolled), self.rolled),
        };
        let (name, amount) = (cast.name(self.creature), self.types.after(self.amount));
        let absorbed = match self.absorbed {
            0 => String::new(),
            all if all == self.amount => ", all from temporary hit points".into(),
            some => format!(", {some} of it from temporary hit points"),
        };
        let temporary =
            if self.temporary > 0 { format!(", with {} temporary", self.temporary) } else { String::new() };
        Some(format!(
            "{name} takes {amount} damage{from}{dice}{absorbed}, and has {} left{temporary}.",
            self.hp
        ))
    }

    fn tone(&self) -> Tone {
        Tone::Harm
    }
}

/// Each die in brackets, then the bonus: "[3][5]+4".
pub fn dice_sum(faces: &Faces, total: i32) -> String {
    let bonus = total - face_sum(faces);
    let bonus = (bonus != 0).then(|| format!("{bonus:+}"));
    faces.iter().map(|face| format!("[{face}]")).chain(bonus).collect()
}
