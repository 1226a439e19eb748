//! What things are worth to a team, all in hit points.

use crate::rules::prelude::*;

/// What it is worth, beyond its hit points, to put a creature out of the fight.
const FELLING: f32 = 7.0;
/// A friend's hit point is dearer than an enemy's.
const FRIENDLY_FIRE: f32 = 1.4;
/// How little there is to gain from a creature that is already down.
const DOWNED: f32 = 0.02;
const RAISING: f32 = 16.0;

/// One creature's view of the board.
#[derive(Clone, Copy)]
pub struct Judge<'a, 'w, 's> {
    pub board: &'a Board<'w, 's>,
    pub actor: CreatureId,
    pub team: Team,
}

impl<'a, 'w, 's> Judge<'a, 'w, 's> {
    pub fn new(board: &'a Board<'w, 's>, actor: CreatureId) -> Self {
        Self { board, actor, team: board.controller(actor) }
    }

    pub fn is_foe(&self, creature: CreatureId) -> bool {
        self.board.sheet(creature).team != self.team
    }

    /// The enemies that it knows of and that are still up.
    pub fn foes(&self) -> impl Iterator<Item = CreatureId> {
        self.board
            .known_to(self.team)
            .filter(|&other| other != self.actor && self.is_foe(other) && self.board.is_conscious(other))
    }

    /// Turns harm to a creature into worth to the team.
    fn sign(&self, creature: CreatureId) -> f32 {
        match (self.is_foe(creature), self.board.is_conscious(creature)) {
            (true, true) => 1.0,
            (true, false) => DOWNED,
            (false, _) => -FRIENDLY_FIRE,
        }
    }

    /// A creature loses so many hit points, with this chance of falling. The wounded are worth more.
    pub fn loss(&self, creature: CreatureId, damage: f32, felled: f32) -> f32 {
        let left = self.board.hp(creature).max(0) as f32 / self.board.sheet(creature).max_hp as f32;
        self.sign(creature) * (damage * (1.5 - left / 2.0) + felled * FELLING)
    }

    fn damage(&self, creature: CreatureId, damage: &Damage, share: f32) -> f32 {
        let mitigated = self.board.mitigation(&Blow::plain(creature, None, Cause::Hit, damage.types));
        let [least, mean, most] = [damage.dice.minimum(), damage.dice.average(), damage.dice.maximum()]
            .map(|amount| mitigated(amount) as f32 * share);
        let hp = (self.board.hp(creature) + self.board.health(creature).temporary).max(1) as f32;
        self.loss(creature, mean.min(hp), ((most - hp + 1.0) / (most - least + 1.0)).clamp(0.0, 1.0))
    }

    /// A line of `power` landing on `target`.
    pub fn line(&self, power: &Power, line: &[Effect], target: CreatureId) -> f32 {
        line.iter().map(|effect| self.effect(power, effect, target)).sum()
    }

    fn effect(&self, power: &Power, effect: &Effect, target: CreatureId) -> f32 {
        let (board, sheet) = (self.board, self.board.sheet(target));
        let (harm, help) = (self.sign(target), if self.is_foe(target) { -1.0 } else { 1.0 });
        match effect {
            Effect::Damage(damage) => self.damage(target, damage, 1.0),
            Effect::HalfDamage if sheet.rank == Rank::Minion => 0.0,
            Effect::HalfDamage => damage_in(&power.hit).map(|damage| self.damage(target, damage, 0.5)).sum(),
            Effect::Status(status, _) if board.statuses(target).any(|held| held.2.status == *status) => 0.0,
            Effect::Status(status, duration) => {
                let length = if matches!(duration, Duration::Until(..)) { 1.0 } else { 1.6 };
                length * weight(status) * if status.is_boon() { help * 0.3 } else { harm }
            }
            Effect::Heal { surge, amount } => help * self.healing(target, *surge, amount.average()),
            Effect::Simple(Simple::SecondWind) => {
                let unspent = sheet
                    .power_named("second-wind")
                    .is_some_and(|own| legal::uses_left(board, target, own.0) != Some(0));
                if unspent && !board.is_conscious(target) {
                    help * self.healing(target, true, 0)
                } else {
                    0.0
                }
            }
            Effect::TemporaryHp(hp) => help * 0.4 * (hp - board.health(target).temporary).max(0) as f32,
            Effect::Force(_, squares) => harm * 0.3 * *squares as f32,
            Effect::Simple(Simple::Slain | Simple::Felled) => {
                self.loss(target, board.hp(target).max(0) as f32, 1.0)
            }
            Effect::Simple(Simple::BasicAttack) => help * 5.0,
            Effect::Simple(Simple::Stable) if !board.health(target).stable => {
                help * f32::from(board.health(target).strikes) * 2.0
            }
            Effect::If { test, then, otherwise } => self.line(
                power,
                if board.passes(*test, self.actor, target, false) { then } else { otherwise },
                target,
            ),
            Effect::Check(skill, dc, line) => {
                chance(board.sheet(self.actor).skill(*skill) - dc) * self.line(power, line, target)
            }
            Effect::To(Pick::The(party), line) => self.line(power, line, party.of(self.actor, target)),
            Effect::Secondary(secondary) => 0.5 * self.line(power, &secondary.hit, target),
            _ => 0.0,
        }
    }

    /// Healing is kept for those who are bloodied.
    fn healing(&self, target: CreatureId, surge: bool, extra: i32) -> f32 {
        let (sheet, health) = (self.board.sheet(target), self.board.health(target));
        let amount = (extra + if surge && health.surges > 0 { sheet.surge_value() } else { 0 })
            .min(sheet.max_hp - health.hp.max(0));
        match health.hp {
            _ if amount <= 0 || !self.board.is_bloodied(target) => 0.0,
            ..=0 => RAISING + amount as f32,
            hp => amount as f32 * (1.0 - hp as f32 / sheet.max_hp as f32),
        }
    }
}

/// The chance that a d20 plus `edge` comes to 0 or more, where a 1 always fails and a 20 never does.
pub fn chance(edge: i32) -> f32 {
    (21 + edge).clamp(1, 19) as f32 / 20.0
}

/// What a status is worth for one round.
fn weight(status: &Status) -> f32 {
    use Condition::*;
    match status {
        Status::Condition(Dominated | Stunned | Unconscious | Petrified | Dying) => 8.0,
        Status::Condition(Blinded | Dazed | Weakened | Helpless | Disarmed | Invisible | Insubstantial) => {
            3.5
        }
        Status::Condition(Immobilized | Restrained | Prone) | Status::Loses(_) => 2.0,
        Status::Condition(_) => 0.8,
        Status::Bonus(bonus) => 0.5 * bonus.by.abs() as f32,
        Status::Ongoing(amount, _) | Status::Regeneration(amount) => *amount as f32,
        Status::Resist(amount, _) | Status::Vulnerable(amount, _) => 0.5 * *amount as f32,
    }
}
