//! An attack's modifiers. The roll, the odds and the AI all get them from here.

use smallvec::SmallVec;

use crate::rules::prelude::*;

const ADVANTAGE: i32 = 2;
const CHARGE: i32 = 1;
const LONG_RANGE: i32 = -2;
const MARKED: i32 = -2;
/// The attack penalty for each of the attacker's own conditions.
const CONDITION_PENALTIES: [(Condition, i32); 4] = [
    (Condition::Prone, -2),
    (Condition::Restrained, -2),
    (Condition::Running, -5),
    (Condition::Squeezing, -5),
];
/// The names of the terms, in the order of [`Matchup::each_term`].
const TERM_NAMES: [&str; 12] = [
    "combat advantage",
    "charge",
    "effects",
    "long range",
    "prone",
    "restrained",
    "running",
    "squeezing",
    "marked",
    "cover",
    "concealment",
    "the target's guard",
];

/// One attacker, power and target. It precomputes everything that does not depend on the attacker's square.
pub struct Matchup {
    strike: Strike,
    range: Range,
    versus: Defense,
    /// The power's own bonus.
    bonus: i32,
    attacker: Conditions,
    target: Conditions,
    target_space: Space,
    /// The target's defense, without the bonus for being prone.
    defense: i32,
    is_marked_by_another: bool,
    /// The attack bonus from effects. `None` if an aura makes it depend on the square.
    effects: Option<i32>,
    /// The attacker's allies that could flank the target with it.
    partners: SmallVec<[Space; 4]>,
    now: Circumstances,
    /// What the target's defense gains against this attack alone.
    guard: i32,
    /// Whether a status gives the attacker combat advantage, and whether one lets it ignore partial concealment.
    is_favored: bool,
    is_keen: bool,
}

/// Where an attack is made from, and whether it is a charge.
#[derive(Clone, Copy)]
pub struct Stance {
    pub space: Space,
    /// Where cover is measured from. `None` skips cover, which is slow to compute.
    pub origin: Option<Space>,
    pub charging: bool,
}

/// An attack's bonus compared with the defense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lead {
    /// The total attack bonus minus the defense.
    pub by: i32,
    pub advantage: bool,
}

/// A prone target has +2 to defenses against ranged attacks from non-adjacent attackers.
pub fn prone_bonus(target: Conditions, range: Range, distance: u32) -> i32 {
    if range.is_ranged() && target.has(Condition::Prone) && distance > 1 { 2 } else { 0 }
}

impl Matchup {
    /// `intended` is all the attack's targets. The penalty for being marked applies unless the marker is one.
    pub fn new(
        board: &Board,
        strike: Strike,
        to_hit: ToHit,
        intended: &[CreatureId],
        now: Circumstances,
    ) -> Self {
        let Strike { attacker, target, power, .. } = strike;
        let (own, other) = (board.state(attacker), board.state(target));
        let mut matchup = Self {
            strike,
            range: board.sheet(attacker)[power].range,
            versus: to_hit.defense,
            bonus: board.sheet(attacker).attack_bonus(to_hit),
            attacker: own.conditions,
            target: other.conditions,
            target_space: other.space,
            defense: board.defense(target, to_hit.defense, Some(attacker)),
            is_marked_by_another: own.conditions.has(Condition::Marked)
                && !board.sources(attacker, Condition::Marked).any(|marker| intended.contains(&marker)),
            effects: None,
            partners: board.flanking_partners(attacker, target),
            now,
            guard: 0,
            is_favored: false,
            is_keen: false,
        };
        if board.has_special_statuses() {
            matchup.count_special_statuses(board);
        }
        matchup.effects = (!board.features().has_attack_aura).then(|| matchup.effects_at(board, own.space));
        matchup
    }

    /// Their tests are made for where the attacker stands now.
    fn count_special_statuses(&mut self, board: &Board) {
        let Strike { attacker, target, .. } = self.strike;
        let [attacking, defending] = [(attacker, target), (target, attacker)]
            .map(|(it, other)| board.standpoint(it, Some(other), self.now));
        (self.attacker, self.target) = (board.conditions_in(attacking), board.conditions_in(defending));
        self.is_favored = board.has_feature_in(attacking, Feature::HasAdvantage);
        self.is_keen = board.has_feature_in(attacking, Feature::IgnoresConcealment);
        if board.has_feature_in(defending, Feature::CannotBeFlanked) {
            self.partners.clear();
        }
        self.now.advantage = self.sight(board, attacking.space).0;
        let stat = Stat::Defense(self.versus);
        self.guard = board.bonus_in(Standpoint { now: self.now, ..defending }, stat, &[])
            - board.bonus(target, stat, Some(attacker));
    }

    fn effects_at(&self, board: &Board, space: Space) -> i32 {
        let Strike { attacker, target, .. } = self.strike;
        board.bonus_in(
            Standpoint { creature: attacker, space, other: Some(target), now: self.now },
            Stat::Attack,
            &[],
        )
    }

    /// Every term of the roll, by name.
    pub fn terms(&self, board: &Board, stance: Stance) -> RollTerms {
        let (advantage, concealment) = self.sight(board, stance.space);
        let terms = TERM_NAMES.into_iter().zip(self.each_term(board, stance, advantage, concealment));
        let modifiers =
            terms.filter(|term| term.1 != 0).map(|(name, by)| Modifier { name: name.into(), by }).collect();
        RollTerms { versus: self.versus, bonus: self.bonus, modifiers, advantage, concealment }
    }

    /// Recomputes the core terms of `old`, and keeps the terms that house rules added.
    pub fn recount(&self, board: &Board, stance: Stance, old: &RollTerms) -> RollTerms {
        let mut terms = self.terms(board, stance);
        terms
            .modifiers
            .extend(old.modifiers.iter().filter(|term| !TERM_NAMES.contains(&&*term.name)).cloned());
        terms
    }

    /// The sum of the terms, minus the defense.
    #[inline]
    pub fn lead(&self, board: &Board, stance: Stance) -> Lead {
        let (advantage, concealment) = self.sight(board, stance.space);
        let modifiers: i32 = self.each_term(board, stance, advantage, concealment).iter().sum();
        let prone = prone_bonus(self.target, self.range, stance.space.distance(self.target_space));
        Lead { by: self.bonus + modifiers - self.defense - prone, advantage }
    }

    /// The worst and the best [`lead`](Self::lead) that any square could give, without a charge.
    pub fn bounds(&self, board: &Board, advantage: bool) -> [i32; 2] {
        let [least, most] = self.effects.map_or_else(
            || {
                let grants =
                    board.cast().sheets.iter().flat_map(|sheet| &sheet.auras).flat_map(|aura| &aura.grants);
                let size = |status: &Status| match status.bare() {
                    Status::Bonus(bonus) if bonus.stat == Stat::Attack => bonus.by.abs(),
                    _ => 0,
                };
                let swing: i32 = grants.map(size).sum();
                [-swing, swing].map(|swing| self.effects_at(board, board.space(self.strike.attacker)) + swing)
            },
            |effects| [effects; 2],
        );
        let own: i32 = self.own_terms().iter().sum();
        let base = self.bonus + own + if advantage { ADVANTAGE } else { 0 } - self.defense - self.guard;
        let [near, far] = [1, 2].map(|distance| self.concealment_at(board, distance));
        [
            base + least + LONG_RANGE - TOTAL - far - prone_bonus(self.target, self.range, 2),
            base + most - near,
        ]
    }

    /// Whether some square could give combat advantage, and whether some square could give none.
    pub fn may_have_advantage(&self, board: &Board) -> [bool; 2] {
        let is_unseen_from_afar = self.sight_penalty(board, 2) >= TOTAL;
        [
            self.has_advantage_alone() || !self.partners.is_empty(),
            !self.has_advantage_alone() || is_unseen_from_afar,
        ]
    }

    /// Whether the attacker has combat advantage without flanking, provided that it can see the target.
    fn has_advantage_alone(&self) -> bool {
        self.target.grants_advantage()
            || self.is_favored
            || (self.range.is_melee() && self.target.has(Condition::Prone))
            || self.attacker.has(Condition::Hidden)
    }

    fn sight_penalty(&self, board: &Board, distance: u32) -> i32 {
        let penalty = board.concealment_at(self.attacker, self.target, self.target_space, distance);
        if self.is_keen && penalty == PARTIAL { 0 } else { penalty }
    }

    /// A stray is not aimed, so cover, concealment and marks do not apply to it.
    fn concealment_at(&self, board: &Board, distance: u32) -> i32 {
        if self.range.is_melee_or_ranged() && !self.strike.stray {
            self.sight_penalty(board, distance)
        } else {
            0
        }
    }

    /// Whether the attacker has combat advantage from this space, and the penalty for concealment.
    #[inline]
    fn sight(&self, board: &Board, from: Space) -> (bool, i32) {
        let (target, distance) = (self.target_space, from.distance(self.target_space));
        let is_flanking = distance == 1 && self.partners.iter().any(|&ally| flanks(from, ally, target));
        let advantage = (self.has_advantage_alone() || is_flanking)
            && self.sight_penalty(board, distance) < TOTAL
            && board.map().line_of_effect(from, target);
        (advantage, self.concealment_at(board, distance))
    }

    #[inline]
    fn own_terms(&self) -> [i32; 5] {
        let [prone, restrained, running, squeezing] =
            CONDITION_PENALTIES.map(|(condition, by)| by * i32::from(self.attacker.has(condition)));
        [
            prone,
            restrained,
            running,
            squeezing,
            MARKED * i32::from(self.is_marked_by_another && !self.strike.stray),
        ]
    }

    #[inline]
    fn each_term(
        &self,
        board: &Board,
        Stance { space, origin, charging }: Stance,
        advantage: bool,
        concealment: i32,
    ) -> [i32; TERM_NAMES.len()] {
        let Strike { attacker, target, stray, .. } = self.strike;
        let effects = self.effects.unwrap_or_else(|| self.effects_at(board, space));
        let cover =
            origin.filter(|_| !stray).map_or(0, |from| board.cover(attacker, from, target, self.range));
        let (advantage, charge) = (ADVANTAGE * i32::from(advantage), CHARGE * i32::from(charging));
        let long_range = LONG_RANGE * i32::from(self.range.is_long(space.distance(self.target_space)));
        let [prone, restrained, running, squeezing, marked] = self.own_terms();
        [
            advantage,
            charge,
            effects,
            long_range,
            prone,
            restrained,
            running,
            squeezing,
            marked,
            -cover,
            -concealment,
            -self.guard,
        ]
    }
}

impl Board<'_, '_> {
    /// Whether a power would have combat advantage against a target, from where its user stands.
    pub(crate) fn has_advantage(&self, attacker: CreatureId, power: PowerId, target: CreatureId) -> bool {
        let strike = Strike { attacker, target, power, stray: false };
        let to_hit = ToHit { ability: None, bonus: 0, defense: Defense::Ac };
        let matchup = Matchup::new(self, strike, to_hit, &[target], Circumstances::using(attacker, power));
        matchup.sight(self, self.space(attacker)).0
    }
}

impl Attack {
    /// The matchup against one target. `None` if the power makes no attack roll.
    pub fn matchup(&self, board: &Board, target: CreatureId) -> Option<(Matchup, Stance)> {
        let matchup = Matchup::new(
            board,
            self.strike_at(target),
            self.to_hit(board)?,
            &self.targets,
            self.circumstances(),
        );
        let space = board.space(self.user);
        let origin = Some(if self.area.is_some() { self.origin } else { space });
        Some((matchup, Stance { space, origin, charging: self.charging }))
    }

    /// The attack bonus minus `versus`, which need not be the defense that the power attacks.
    pub(super) fn lead(&self, board: &Board, target: CreatureId, versus: Defense) -> i32 {
        let Some((matchup, stance)) = self.matchup(board, target) else { return 0 };
        let defense = board.defense(target, versus, Some(self.user));
        Matchup { versus, defense, ..matchup }.lead(board, stance).by
    }
}
