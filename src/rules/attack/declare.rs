//! From declaring a power to queuing an attack on each target.

use std::sync::Arc;

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("use-power", declare)
        .add_rule("spend-power", spend_power)
        .add_rule("provoke", provoke)
        .add_rule("unleash", begin_attack)
        .add_rule("attack-again", attack_again)
        .add_rule("reconsider", recheck_attack)
        .add_fact::<PowerUsed>()
        .add_fact::<AttackLost>();
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SpendPower(pub CreatureId, pub PowerId);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Provoke {
    declared: PowerUse,
    asked: Group,
}

/// The power is paid for and opportunity attacks are done. Odds start here.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BeginAttack(pub PowerUse);

/// A secondary attack.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AttackAgain {
    pub secondary: Arc<Secondary>,
    pub targets: Group,
}

/// An interrupt has been used, so the attacker or a target may no longer be valid.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RecheckAttack;

fn declare(mut step: Step<PowerUse>, board: Board) {
    let declared = step.clone();
    let PowerUse { user, power, .. } = declared;
    let data = &board.sheet(user)[power];
    if !board.can_use(user, power) {
        return;
    }
    step.note(PowerUsed {
        user,
        power: data.id.clone(),
        pointed: declared.pointed.clone(),
        area: legal::spread(&board, &declared).map(|spread| spread.1),
        aim: declared.aim.clone(),
        announced: !board.has(user, Condition::Hidden),
    });
    if data.usage != Usage::AtWill {
        step.then(SpendPower(user, power));
    }
    if board.provokes_by_using(user, power) && declared.verb != Verb::Counter {
        step.then(Provoke { declared, asked: Group::new() });
    } else {
        step.then(BeginAttack(declared));
    }
}

fn spend_power(step: Step<SpendPower>, mut board: BoardMut) {
    board.actions(step.0).spent.push(step.1);
}

fn provoke(mut step: Step<Provoke>, board: Board) {
    let Provoke { declared, mut asked } = step.clone();
    if board.can_act(declared.user) && provoke_next(step.flow(), &board, declared.user, &mut asked) {
        step.then(Provoke { declared, asked });
    } else {
        step.then(BeginAttack(declared));
    }
}

impl Attack {
    /// The attack that a declared power makes now. `None` if none of its named targets is still legal.
    pub fn of(board: &Board, declared: &PowerUse) -> Option<Self> {
        let PowerUse { user, power, verb, charging, is_opportunity, .. } = *declared;
        let data = &board.sheet(user)[power];
        let targets = legal::targets(board, declared);
        let spread = legal::spread(board, declared);
        let keeps_first_target = match &declared.pointed {
            Pointed::On(_) if targets.is_empty() => return None,
            Pointed::On(named) => named.first() == targets.first(),
            _ => true,
        };
        Some(Self {
            user,
            power,
            verb,
            charging,
            aim: declared.aim.clone().filter(|_| keeps_first_target),
            secondary: None,
            all_missed: !targets.is_empty() && data.is_attack(),
            targets,
            origin: spread.map_or(board.space(user), |spread| spread.0),
            area: spread.map(|spread| spread.1),
            weakened: board.has(user, Condition::Weakened)
                || (board.has(user, Condition::Disarmed) && data.is_weapon()),
            fate: Fate::Rolled,
            spared: Group::new(),
            touched: Group::new(),
            opened: false,
            striker_claimed: false,
            is_opportunity,
            hits: data.effect.iter().any(counts_hits).then_some(0),
        })
    }

    fn launch(self, flow: &mut Flow, board: &Board) {
        if self.to_hit(board).is_some() {
            self.targets.iter().for_each(|&target| flow.then(Targeted(self.strike_at(target))));
        }
        flow.then(RollsDone);
        let shares_damage = self.shares_damage(board);
        flow.then(self);
        if shares_damage {
            flow.then(SharedRolls::default());
        }
    }
}

fn counts_hits(effect: &Effect) -> bool {
    matches!(effect, Effect::If { test, .. } if test.parts().any(|part| matches!(part.criterion, Criterion::Hits(_))))
}

fn begin_attack(mut step: Step<BeginAttack>, board: Board) {
    let user = step.0.user;
    let Some(attack) = Attack::of(&board, &step.0).filter(|_| board.can_use(user, step.0.power)) else {
        return step.note(AttackLost { user });
    };
    attack.launch(step.flow(), &board);
}

fn attack_again(mut step: Step<AttackAgain>, board: Board) {
    let AttackAgain { secondary, mut targets } = step.clone();
    let Some(primary) = step.pending::<Attack>().cloned() else { return };
    // The next attack depends on everyone: any creature may give cover, flank, have an aura or be hit by a stray.
    let striker_test = board.sheet(primary.user).striker.as_ref().and_then(|striker| striker.test.as_ref());
    let depends_on_bloodied =
        board.has_special_statuses() || striker_test.is_some_and(|test| test.asks(Standing::Bloodied));
    let detail = if depends_on_bloodied { Detail::Bloodied } else { Detail::Standing };
    board.living().for_each(|creature| step.depends_on(creature, detail));
    let (from, range) = (board.space(primary.user), primary.data(&board).range);
    let is_in_reach = |target: CreatureId| match secondary.on {
        Pick::The(_) if range.names_targets() => {
            legal::reaches(&board, from, range, board.space(target)).is_ok()
        }
        Pick::Near { within, of: Party::User, .. } => from.distance(board.space(target)) <= within,
        _ => true,
    };
    targets.retain(|&mut target| !board.is_dead(target) && target != primary.user && is_in_reach(target));
    if !targets.is_empty() && board.can_use(primary.user, primary.power) {
        // Reactions to one attack come before the next, and may prevent it.
        if step.flow().bring_forward(Attack::is_primary, Phase::Reactions) {
            return step.then(AttackAgain { secondary, targets });
        }
        let (spared, touched) = (Group::new(), Group::new());
        let attack = Attack {
            secondary: Some(secondary),
            targets,
            aim: None,
            // Only the primary attack is a coup de grace or a charge.
            verb: if primary.verb == Verb::CoupDeGrace { Verb::Use } else { primary.verb },
            charging: false,
            hits: None,
            spared,
            touched,
            opened: true,
            fate: if primary.fate == Fate::FirstTwenty { Fate::Rolled } else { primary.fate },
            ..primary
        };
        attack.launch(step.flow(), &board);
    }
}

fn recheck_attack(mut step: Step<RecheckAttack>, board: Board) {
    let attack = step.attack_mut();
    let user = attack.user;
    for target in attack.targets.clone() {
        let within = match attack.area {
            _ if board.is_dead(target) => false,
            Some(area) => {
                attack.secondary.is_some() || board.map().reaches(attack.origin, area, board.space(target))
            }
            // A secondary attack on creatures near its target ignores the power's range.
            None if matches!(attack.secondary.as_deref(), Some(Secondary { on: Pick::Near { .. }, .. })) => {
                true
            }
            None => legal::reaches(&board, board.space(user), attack.data(&board).range, board.space(target))
                .is_ok(),
        };
        if !within && !attack.spared.contains(&target) {
            attack.spare(target);
        }
    }
    if attack.fate != Fate::Void
        && (!board.can_use(user, attack.power) || attack.spared.len() >= attack.targets.len())
    {
        attack.fate = Fate::Void;
        step.note(AttackLost { user });
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PowerUsed {
    pub user: CreatureId,
    pub power: Id,
    pub pointed: Pointed<CreatureId>,
    pub area: Option<Area>,
    pub aim: Option<Id>,
    /// False if the user is hidden.
    pub announced: bool,
}

impl Fact for PowerUsed {
    const NAME: &'static str = "power";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let sheet = &cast[self.user];
        let power = sheet.power_named(&self.power).map_or(self.power.title(), |power| power.1.name.clone());
        let pointed = match self.pointed {
            Pointed::At(corner) if !corner.has_name() => String::new(),
            _ => self.pointed.suffix(|targets| cast.names(targets)),
        };
        let aim = self
            .aim
            .as_ref()
            .map(|aim| format!(", with the aim “{}”", aim.title().to_lowercase()))
            .unwrap_or_default();
        self.announced.then(|| full_stop(&format!("{} uses {power}{pointed}{aim}", sheet.name)))
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AttackLost {
    pub user: CreatureId,
}

impl Fact for AttackLost {
    const NAME: &'static str = "attack_lost";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} loses the attack.", cast.name(self.user)))
    }
}
