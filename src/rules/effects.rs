//! Applies effects.

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("affect", apply_line)
        .add_rule("happen", apply_effect)
        .add_rule("check", apply_on_success)
        .add_question::<Choose>("choose")
        .add_handler(Stage::Apply, apply_to_chosen)
        .add_fact::<CheckRolled>();
    app.explain_roll(|check: &Check, cast| {
        format!("{} rolls for {}", cast.name(check.reward.origin.user), check.skill)
    });
}

/// Where a line of effects comes from, and how that changes its damage.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    pub user: CreatureId,
    pub cause: Cause,
    pub power: Option<PowerId>,
    pub crit: bool,
    pub advantage: bool,
    pub halvings: u8,
    pub rolling: Rolling,
    /// Striker dice and bonuses.
    pub extra: DiceExpr,
    /// Whether the line has dealt no damage yet. Only its first damage gets `extra` and the crit dice.
    pub leads: bool,
}

/// How damage is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rolling {
    /// Separately for each target.
    Apart,
    /// Once for all targets, through the nearest [`SharedRolls`].
    Together,
    /// The average is used.
    Average,
    /// No damage is dealt.
    Bypassed,
}

impl Origin {
    pub fn of(user: CreatureId, cause: Cause) -> Self {
        Self {
            user,
            cause,
            power: None,
            crit: false,
            advantage: false,
            halvings: 0,
            rolling: Rolling::Apart,
            extra: DiceExpr::default(),
            leads: true,
        }
    }

    fn without_extras(&self) -> Self {
        Self { extra: DiceExpr::default(), leads: false, ..self.clone() }
    }
}

/// A step: a line of effects is about to happen to one creature.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Affect {
    pub(crate) origin: Origin,
    pub(crate) target: CreatureId,
    pub(crate) line: Effects,
}

impl Affect {
    /// `user` does `effect` to `target`. The effect is written as in a file: `"1d6 fire"`, `"prone"`, `"push 2"`.
    pub fn parse(user: CreatureId, target: CreatureId, effect: &str) -> Result<Self, BadText> {
        Ok(Self::new(Origin::of(user, Cause::Effect), target, [effect.parse()?].into()))
    }

    pub(crate) fn new(origin: Origin, target: CreatureId, line: Effects) -> Self {
        Self { origin, target, line }
    }
}

/// Applies one line to several creatures, and rolls its damage once.
pub fn affect_together(
    flow: &mut Flow,
    origin: Origin,
    targets: impl IntoIterator<Item = CreatureId>,
    line: &Effects,
) {
    for target in targets {
        flow.then(Affect::new(Origin { rolling: Rolling::Together, ..origin.clone() }, target, line.clone()));
    }
    flow.then(SharedRolls::default());
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct ApplyEffect {
    origin: Origin,
    target: CreatureId,
    effect: Effect,
}

/// Waits for a d20.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Check {
    skill: Skill,
    dc: i32,
    reward: Affect,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Choose {
    among: Group,
    origin: Origin,
    effect: Effect,
}

impl Question for Choose {
    const TOPIC: &'static str = "choose";
    const SETTING: Option<QuestionSetting> = QuestionSetting::required("Choose who gets an effect");

    fn prompt(&self, cast: &Cast) -> String {
        let user = cast.name(self.origin.user);
        let what = match &self.effect {
            Effect::To(_, line) => listed(line.iter().map(|effect| predicate(effect, user))),
            _ => "is attacked next".into(),
        };
        format!("{user} chooses who {what}.")
    }
}

fn apply_line(mut step: Step<Affect>) {
    let Affect { origin, target, line } = step.clone();
    queue_effects(step.flow(), origin, target, &line);
}

fn queue_effects(flow: &mut Flow, mut origin: Origin, target: CreatureId, line: &Effects) {
    let strayed = origin.cause == Cause::Stray;
    for effect in line.iter().filter(|effect| effect.is_harm() || !strayed).cloned() {
        let deals_damage = effect.may_damage();
        flow.then(ApplyEffect { origin: origin.clone(), target, effect });
        if deals_damage {
            origin = origin.without_extras();
        }
    }
}

impl Board<'_, '_> {
    pub(crate) fn passes(&self, test: Test, user: CreatureId, target: CreatureId, advantage: bool) -> bool {
        match test {
            Test::Advantage => advantage,
            Test::Bloodied(party) => self.is_bloodied(party.of(user, target)),
            Test::Is(condition) => self.has(target, condition),
            Test::Nearest => {
                let seen =
                    self.enemies(user).filter(|&enemy| self.is_conscious(enemy) && self.sees(user, enemy));
                seen.map(|enemy| self.distance(user, enemy)).all(|other| other >= self.distance(user, target))
            }
        }
    }

    pub(crate) fn picked(&self, pick: Pick, user: CreatureId, target: CreatureId) -> Group {
        match pick {
            Pick::The(party) => Group::from_slice(&[party.of(user, target)]),
            Pick::Near { one, whom, within, of } => {
                let center = of.of(user, target);
                let is_near = |&other: &CreatureId| {
                    (other != center || whom == Whom::Party)
                        && self.is_among(whom, user, other)
                        && !(one && self.is_hidden_from(other, self.sheet(user).team))
                        && self.distance(center, other) <= within
                        && self.has_line(center, other)
                };
                self.living().filter(is_near).collect()
            }
        }
    }
}

fn apply_effect(mut step: Step<ApplyEffect>, board: Board) {
    let ApplyEffect { origin, target, effect } = step.clone();
    let (user, flow) = (origin.user, step.flow());
    let outlives_target = !effect.nested().is_empty() || effect == Effect::Simple(Simple::Follow);
    if board.is_dead(target) && !outlives_target {
        return;
    }
    match effect {
        Effect::Damage(damage) => roll_damage(flow, &board, &origin, target, &damage),
        Effect::HalfDamage => {
            let hit = flow.pending::<Attack>().map(|attack| attack.hit_line(&board)).unwrap_or_default();
            let damage = damage_only(&hit);
            queue_effects(flow, Origin { halvings: origin.halvings + 1, ..origin }, target, &damage);
        }
        Effect::Status(status, duration) => {
            let active = ActiveStatus { by: target, status, against: None };
            flow.then(Inflict { borne: active, source: Some(user), power: origin.power, duration });
        }
        Effect::Heal { surge, amount } => flow.roll(amount, Heal { creature: target, surge }),
        Effect::TemporaryHp(hp) => flow.then(GiveTemporaryHp(target, hp)),
        Effect::Force(force, squares) => {
            flow.then(OfferMove(user, Grant::Force { victim: target, force, squares }))
        }
        Effect::Move(gait, squares) => flow.then(OfferMove(target, Grant::Move { gait, squares })),
        Effect::Simple(simple) => apply_simple(flow, &board, &origin, target, simple),
        Effect::If { test, then, otherwise } => {
            match test {
                Test::Advantage => {}
                Test::Bloodied(party) => flow.depends_on(party.of(user, target), Detail::Bloodied),
                Test::Is(_) => flow.depends_on(target, Detail::Standing),
                Test::Nearest => {
                    board.enemies(user).for_each(|enemy| flow.depends_on(enemy, Detail::Standing))
                }
            }
            let line = if board.passes(test, user, target, origin.advantage) { then } else { otherwise };
            queue_effects(flow, origin, target, &line);
        }
        Effect::Check(skill, dc, line) => {
            flow.roll(D20, Check { skill, dc, reward: Affect::new(origin, target, line) })
        }
        Effect::To(pick, _) => pick_creatures(flow, &board, pick, origin, target, effect),
        Effect::Secondary(ref secondary) => {
            pick_creatures(flow, &board, secondary.on, origin, target, effect)
        }
        Effect::Zone(zone) => {
            let (space, attack) =
                (board.space(target), flow.pending::<Attack>().filter(|attack| attack.user == user));
            let spread = attack.and_then(|attack| Some((attack.origin, attack.area?)));
            let (center, area) = spread.unwrap_or((space, space.grown(0)));
            flow.then(PlaceZone { user, power: origin.power, zone, origin: center, area });
        }
    }
}

fn apply_simple(flow: &mut Flow, board: &Board, origin: &Origin, target: CreatureId, simple: Simple) {
    match simple {
        Simple::Slain => flow.then(Die(target)),
        Simple::Felled => flow.then(Fell { creature: target, keeps_temporary: false }),
        Simple::Stable => flow.then(Stabilize(target)),
        Simple::Save => Save::each(board, target).take(1).for_each(|save| flow.roll(D20, save)),
        Simple::BasicAttack => flow.then(OfferBasicAttack(target)),
        Simple::Follow => flow.then(Follow { follower: origin.user, leader: target }),
        Simple::SecondWind => {
            let own = board.sheet(target).power_named(&simple.to_string());
            if let Some((power, _)) =
                own.filter(|&(power, _)| legal::uses_left(board, target, power) != Some(0))
            {
                flow.then(SpendPower(target, power));
                flow.roll(0, Heal { creature: target, surge: true });
            }
        }
        Simple::AidAttack | Simple::AidDefense => {
            let Some(&[ally, enemy]) = flow.pending::<Attack>().map(|attack| &attack.targets[..]) else {
                return;
            };
            if ally == target {
                let stat = if simple == Simple::AidAttack { Stat::Attack } else { Stat::Defenses };
                let active = ActiveStatus {
                    by: ally,
                    status: Status::Bonus(Bonus { by: 2, stat, kind: None }),
                    against: Some(enemy),
                };
                let duration = Duration::Until(Edge::TurnEnd, Party::User);
                flow.then(Inflict {
                    borne: active,
                    source: Some(origin.user),
                    power: origin.power,
                    duration,
                });
            }
        }
    }
}

fn pick_creatures(
    flow: &mut Flow,
    board: &Board,
    pick: Pick,
    origin: Origin,
    target: CreatureId,
    effect: Effect,
) {
    let mut among = board.picked(pick, origin.user, target);
    if matches!(pick, Pick::Near { one: true, .. }) {
        among.iter().for_each(|&creature| flow.depends_on(creature, Detail::Standing));
        if among.len() > 1 && board.can_act(origin.user) {
            let choice = |&creature: &CreatureId| {
                let harms = board.are_enemies(origin.user, creature);
                let stake = if harms { Stake::Endangers(vec![creature]) } else { Stake::Helps(creature) };
                Choice::with(&board.sheet(creature).id, stake)
            };
            return flow.ask(
                origin.user,
                Offer::one_of(among.iter().map(choice)),
                Choose { among, origin, effect },
            );
        }
        among.truncate(1);
    }
    apply_to(flow, &origin, among, &effect);
}

fn apply_to_chosen(mut step: Step<Choose>) {
    let Choose { among, origin, effect } = step.clone();
    let chosen = Group::from_slice(&[among[step.answer().choice()]]);
    apply_to(step.flow(), &origin, chosen, &effect);
}

fn apply_to(flow: &mut Flow, origin: &Origin, targets: Group, effect: &Effect) {
    match effect {
        Effect::Secondary(secondary) => {
            flow.defer::<Attack>(
                Phase::Secondary.into(),
                AttackAgain { secondary: secondary.clone(), targets },
            );
        }
        Effect::To(_, line) => {
            let origin = Origin { crit: false, ..origin.without_extras() };
            targets.into_iter().for_each(|target| queue_effects(flow, origin.clone(), target, line));
        }
        _ => {}
    }
}

fn apply_on_success(mut step: Step<Check>, board: Board) {
    let Check { skill, dc, reward } = step.clone();
    if passes_check(&mut step, &board, reward.origin.user, skill, dc) {
        queue_effects(step.flow(), reward.origin, reward.target, &reward.line);
    }
}

/// Resolves the step's d20 as a skill check, notes it, and returns whether it passed.
pub(super) fn passes_check<S: Data>(
    step: &mut Step<S>,
    board: &Board,
    creature: CreatureId,
    skill: Skill,
    dc: i32,
) -> bool {
    let natural = step.rolled().total;
    let total = natural + board.sheet(creature).skill(skill);
    step.note(CheckRolled { creature, skill, natural, total, dc });
    total >= dc
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CheckRolled {
    pub creature: CreatureId,
    pub skill: Skill,
    pub natural: i32,
    pub total: i32,
    pub dc: i32,
}

impl Fact for CheckRolled {
    const NAME: &'static str = "check";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let (name, result) =
            (cast.name(self.creature), if self.total >= self.dc { "passes" } else { "fails" });
        let Self { skill, natural, total, dc, .. } = *self;
        Some(format!(
            "{name} {result} the {} check: {} against {dc}.",
            capitalized(&skill.to_string()),
            sum(natural, total)
        ))
    }
}
