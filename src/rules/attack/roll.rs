//! The attack roll.

use smallvec::SmallVec;

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("targeted", offer_interrupts)
        .add_rule("engage", prepare_roll)
        .add_rule("roll-to-hit", roll_to_hit)
        .add_rule("die-shown", read_die)
        .add_rule("judge", recheck_hit)
        .add_rule("judge-miss", recheck_miss)
        .add_rule("reroll", reroll)
        .add_fact::<Rerolled>()
        .add_fact::<Redirected>()
        .add_fact::<AttackRolled>();
    app.explain_roll(|reroll: &Reroll, cast| format!("{} has the attack rolled again", cast.name(reroll.0)));
    app.explain_roll(|AttackDie(RollToHit { strike, .. }): &AttackDie, cast| {
        let verb = if strike.stray { "'s stray attacks" } else { " attacks" };
        format!("{}{verb} {}", cast.name(strike.attacker), cast.name(strike.target))
    });
}

/// An intended target is about to be attacked.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Targeted(pub Strike);

/// Interrupts are done, and the attack roll comes next.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct PrepareRoll(Strike);

/// A step: a d20 is about to be rolled, against an intended target or as a stray.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RollToHit {
    /// Who attacks whom.
    pub strike: Strike,
    pub(crate) tally: RollTerms,
}

impl RollToHit {
    /// Adds a bonus or a penalty, which the log shows under this name.
    pub fn modify(&mut self, name: &'static str, by: i32) {
        if by != 0 {
            self.tally.modifiers.push(Modifier { name: name.into(), by });
        }
    }

    pub(crate) fn against(board: &Board, attack: &Attack, target: CreatureId) -> Option<Self> {
        let (matchup, stance) = attack.matchup(board, target)?;
        Some(Self { strike: attack.strike_at(target), tally: matchup.terms(board, stance) })
    }

    /// The same roll, with its modifiers recomputed after an interrupt.
    pub(crate) fn recounted(self, board: &Board, attack: &Attack) -> Self {
        match attack.matchup(board, self.strike.target) {
            Some((matchup, stance)) => Self { tally: matchup.recount(board, stance, &self.tally), ..self },
            None => self,
        }
    }
}

/// Waits for the d20.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AttackDie(pub RollToHit);

/// Checks whether a roll still hits after its interrupts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RecheckHit(pub RollToHit, pub i32);

/// Goes on with a roll that was about to miss, and may have been made again.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct RecheckMiss(RollToHit, i32);

/// Waits for the d20 that replaces the one of the roll that this creature has answered.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Reroll(pub CreatureId);

/// A step: an attack has hit, and its Hit line is about to be queued.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// Who hit whom.
    pub strike: Strike,
    /// Whether it is a critical hit.
    pub crit: bool,
    /// By how much the total beat the defense. It is 0 if no die was rolled.
    pub margin: i32,
    pub(crate) advantage: bool,
}

impl Hit {
    pub(crate) fn automatic(strike: Strike, advantage: bool) -> Self {
        Self { strike, crit: false, margin: 0, advantage }
    }
}

/// A step: an attack has missed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Missed {
    /// Who missed whom.
    pub strike: Strike,
    /// By how much the total fell short of the defense.
    pub margin: i32,
    /// Whether the die showed a 1.
    pub fumble: bool,
    pub(crate) advantage: bool,
    /// The attacker is blinded, or missed only because of concealment.
    pub(crate) blind: bool,
}

impl Missed {
    pub(crate) fn by(board: &Board, roll: &RollToHit, margin: i32, fumble: bool) -> Self {
        let blind = board.has(roll.strike.attacker, Condition::Blinded)
            || (!fumble && margin <= roll.tally.concealment);
        Self { strike: roll.strike, margin, fumble, advantage: roll.tally.advantage, blind }
    }
}

fn offer_interrupts(mut step: Step<Targeted>, board: Board) {
    let strike = step.0;
    let Strike { attacker, target, .. } = strike;
    let attack = step.attack();
    if !attack.is_live_against(target) {
        return;
    }
    let mut events =
        SmallVec::<[_; 4]>::from_slice(&[TriggerEvent::upon(Trigger::Targeted, attacker, target)]);
    if attack.secondary.is_none() && attack.targets.first() == Some(&target) {
        let ignored =
            board.sources(attacker, Condition::Marked).filter(|marker| !attack.targets.contains(marker));
        events.extend(ignored.map(|marker| TriggerEvent::upon(Trigger::MarkIgnored, attacker, marker)));
        events.push(TriggerEvent::by(Trigger::EnemyAttacks, attacker));
        events.push(TriggerEvent::upon(Trigger::Attacks, target, attacker));
        let timings = [Action::Interrupt, Action::Reaction, Action::Free];
        if timings.iter().any(|&timing| board.features().responds_to(Trigger::EnemyAttacksOthers, timing)) {
            let left_out = board.enemies(attacker).filter(|enemy| !attack.targets.contains(enemy));
            events.extend(
                left_out.map(|enemy| TriggerEvent::upon(Trigger::EnemyAttacksOthers, attacker, enemy)),
            );
        }
    }
    let now = attack.circumstances();
    for event in events {
        event.with(now).interrupt(step.flow(), &board);
        event.with(now).after_attack(step.flow(), &board);
    }
    step.then(PrepareRoll(strike));
}

/// Gives an attack that is about to be rolled against one creature to another.
pub fn redirect(flow: &mut Flow, from: CreatureId, to: CreatureId) {
    let Some(PrepareRoll(strike)) = flow.all_pending().find(|it: &&PrepareRoll| it.0.target == from).cloned()
    else {
        return;
    };
    let is_it = |attack: &Attack| attack.user == strike.attacker && attack.targets.contains(&from);
    let Some(attack) =
        flow.find_mut(is_it).filter(|attack| attack.user != to && !attack.targets.contains(&to))
    else {
        return;
    };
    attack.aim.take_if(|_| attack.targets[0] == from);
    attack.targets.iter_mut().filter(|target| **target == from).for_each(|target| *target = to);
    flow.find_mut(|it: &PrepareRoll| it.0 == strike).into_iter().for_each(|it| it.0.target = to);
    flow.note(Redirected { attacker: strike.attacker, from, to });
}

fn prepare_roll(mut step: Step<PrepareRoll>, board: Board) {
    let (attack, target) = (step.attack(), step.0.target);
    let due = attack.is_live_against(target) && !board.is_dead(target);
    match due.then(|| RollToHit::against(&board, attack, target)).flatten() {
        Some(roll) => step.then(roll),
        None => step.attack_mut().all_missed = false,
    }
}

fn roll_to_hit(mut step: Step<RollToHit>, board: Board) {
    let roll = step.clone();
    if !roll.strike.stray && step.attack().is_fated_to_hit(roll.strike.target) {
        count_as(&mut step, &board, roll, 20);
    } else {
        step.roll(D20, AttackDie(roll));
    }
}

fn read_die(mut step: Step<AttackDie>, board: Board) {
    let (roll, natural) = (step.0.clone(), step.rolled().total);
    let Strike { attacker, target, stray, .. } = roll.strike;
    let event = TriggerEvent::upon(Trigger::WouldMiss, target, attacker).with(step.attack().circumstances());
    let responses = event.responses(&board, Action::Free);
    let misses = || !hits(natural, roll.tally.total(), board.defense_against(roll.strike, roll.tally.versus));
    if responses.is_empty() || stray || !misses() {
        return count_as(&mut step, &board, roll, natural);
    }
    responses.into_iter().for_each(|response| step.then(response));
    step.then(RecheckMiss(roll, natural));
}

fn recheck_miss(mut step: Step<RecheckMiss>, board: Board) {
    let RecheckMiss(roll, natural) = step.clone();
    let roll = roll.recounted(&board, step.attack());
    count_as(&mut step, &board, roll, natural);
}

fn reroll(mut step: Step<Reroll>) {
    let (creature, natural, flow) = (step.0, step.rolled().total, step.flow());
    let die = match flow.find_mut(|miss: &RecheckMiss| miss.0.strike.attacker == creature) {
        Some(miss) => Some(std::mem::replace(&mut miss.1, natural)),
        None => flow.pending_mut::<RecheckHit>().map(|hit| std::mem::replace(&mut hit.1, natural)),
    };
    die.into_iter().for_each(|was| flow.note(Rerolled { creature, was, natural }));
}

/// Continues a roll whose die counts as `natural`. A hit on an intended target can still be interrupted.
pub fn count_as<S: Data>(step: &mut Step<S>, board: &Board, roll: RollToHit, natural: i32) {
    step.attack_mut().opened = true;
    let defense = board.defense_against(roll.strike, roll.tally.versus);
    let total = natural + roll.tally.total();
    let lands = !roll.strike.stray && hits(natural, roll.tally.total(), defense);
    let shown = ShownRoll::Attack { natural, total, defense };
    if lands && offer_hit_interrupts(step.flow(), board, &roll, roll.tally.versus, shown) {
        return step.then(RecheckHit(roll, natural));
    }
    hit_or_miss(step, board, roll, natural, defense);
}

fn recheck_hit(mut step: Step<RecheckHit>, board: Board) {
    let RecheckHit(roll, natural) = step.clone();
    if step.attack().is_live_against(roll.strike.target) {
        let roll = roll.recounted(&board, step.attack());
        let defense = board.defense_against(roll.strike, roll.tally.versus);
        hit_or_miss(&mut step, &board, roll, natural, defense);
    }
}

pub fn hits(natural: i32, bonus: i32, defense: i32) -> bool {
    natural == 20 || (natural != 1 && natural + bonus >= defense)
}

fn hit_or_miss<S: Data>(step: &mut Step<S>, board: &Board, roll: RollToHit, natural: i32, defense: i32) {
    let (strike, total) = (roll.strike, natural + roll.tally.total());
    let outcome = if hits(natural, roll.tally.total(), defense) {
        let finishing = step.attack().verb == Verb::CoupDeGrace && !strike.stray;
        let standpoint =
            board.standpoint(strike.attacker, Some(strike.target), step.attack().circumstances());
        let faces = |status: &Status| {
            if let Status::CritsOn(face) = *status { Some(20 - i32::from(face)) } else { None }
        };
        let least = 20
            - board
                .has_special_statuses()
                .then(|| board.most_in_force(standpoint, faces))
                .flatten()
                .unwrap_or(0);
        let crit = finishing || (natural >= least && total >= defense);
        step.then(Hit { strike, crit, margin: total - defense, advantage: roll.tally.advantage });
        if crit { Verdict::Crit } else { Verdict::Hit }
    } else {
        step.then(Missed::by(board, &roll, defense - total, natural == 1));
        Verdict::Miss
    };
    let Strike { attacker, target, power, stray } = strike;
    let (power, modifiers) = (board.sheet(attacker)[power].id.clone(), roll.tally.modifiers.into_vec());
    step.note(AttackRolled {
        attacker,
        target,
        power,
        natural,
        total,
        defense,
        versus: roll.tally.versus,
        outcome,
        stray,
        modifiers,
    });
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Miss,
    Hit,
    Crit,
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AttackRolled {
    pub attacker: CreatureId,
    pub target: CreatureId,
    pub power: Id,
    pub natural: i32,
    pub total: i32,
    pub defense: i32,
    pub versus: Defense,
    pub outcome: Verdict,
    pub stray: bool,
    pub modifiers: Vec<Modifier>,
}

impl Fact for AttackRolled {
    const NAME: &'static str = "attack_roll";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let who = if self.stray { "The stray" } else { cast.name(self.attacker) };
        let verb = match self.outcome {
            Verdict::Miss => "misses",
            Verdict::Hit => "hits",
            Verdict::Crit => "crits",
        };
        let why = in_brackets(&self.modifiers);
        let (target, sum) = (cast.name(self.target), sum(self.natural, self.total));
        Some(format!("{who} {verb} {target}: {sum} against {} {}{why}.", self.versus, self.defense))
    }

    fn tone(&self) -> Tone {
        if self.stray { Tone::Stray } else { Tone::Plain }
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rerolled {
    pub creature: CreatureId,
    pub was: i32,
    pub natural: i32,
}

impl Fact for Rerolled {
    const NAME: &'static str = "reroll";

    fn tell(&self, _: &Cast) -> Option<String> {
        Some(format!("The attack is rolled again: {} in place of {}.", self.natural, self.was))
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Redirected {
    pub attacker: CreatureId,
    pub from: CreatureId,
    pub to: CreatureId,
}

impl Fact for Redirected {
    const NAME: &'static str = "redirected";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let [attacker, from, to] = [self.attacker, self.from, self.to].map(|it| cast.name(it));
        Some(full_stop(&format!("{attacker}'s attack goes to {to} in place of {from}")))
    }
}
