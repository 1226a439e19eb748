//! What the grammar makes of a sentence.

use crate::dice::DiceExpr;
use crate::model::{Damage, Edge, Effect, Gait, Party, Pick, Status, Test, Whom};

#[derive(Clone, Debug, Default)]
pub struct Sentence {
    /// It starts with "Otherwise".
    pub is_otherwise: bool,
    pub clauses: Vec<Clause>,
    /// An "if", and the clauses from there to the end.
    pub guarded: Option<(Guard, Vec<Clause>)>,
}

/// One thing that happens. With no subject, it goes on from the clause before.
#[derive(Clone, Debug)]
pub struct Clause {
    /// A duration that comes first, and holds for the rest of the sentence.
    pub throughout: Option<Lasts>,
    pub subject: Option<Subject>,
    pub predicate: Predicate,
    pub lasts: Option<Lasts>,
    pub guard: Option<Guard>,
    /// A bracket that is known to leave the clause as it is, and that the game does not play.
    pub aside: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    The(Party),
    It,
    /// "each enemy adjacent to the target"
    Near(Pick),
    /// "each ally in the burst"
    InArea {
        one: bool,
        whom: Whom,
    },
}

#[derive(Clone, Debug)]
pub struct Predicate {
    pub affects: Affects,
    pub what: Change,
}

/// Whom a predicate happens to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Affects {
    /// "is dazed"
    OnSubject,
    /// "pushes the target"
    OnObject(Subject),
    /// "ongoing 5 damage", which has no verb.
    AsBefore,
}

#[derive(Clone, Debug)]
pub enum Change {
    Damage(DamageClause),
    /// These wait for a duration.
    Statuses(Vec<Status>),
    Move(Gait, Distance),
    Attacks(Attacks),
    SecondaryAttack,
    /// An effect that is complete as it is.
    Plain(Effect),
}

#[derive(Clone, Debug)]
pub struct DamageClause {
    pub damage: Damage,
    /// "or 2d6 against a prone target"
    pub instead: Option<(Damage, Guard)>,
    /// "(crit 1d8 + 11)"
    pub crit: Option<DiceExpr>,
}

#[derive(Clone, Copy, Debug)]
pub enum Distance {
    Squares(u32),
    /// The creature's speed, divided by this.
    Speed(u32),
    Flight(u32),
}

#[derive(Clone, Debug)]
pub struct Attacks {
    pub list: Vec<NamedAttack>,
    pub spread: Spread,
    /// "The breath recharges, and the dragon uses it."
    pub is_recharged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NamedAttack {
    /// By its place among the creature's attacks.
    Named(usize),
    Basic,
    MeleeBasic,
    RangedBasic,
}

/// How named attacks are shared out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spread {
    #[default]
    Unstated,
    OneTarget,
    DifferentTargets,
    EachAdjacent(Whom),
    EachInReach(Whom),
}

#[derive(Clone, Debug)]
pub enum Guard {
    /// The subject passes any of these, which are worded as if it were the target.
    Is(Subject, Vec<Test>),
    AttackHits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lasts {
    Fight,
    SaveEnds,
    /// "save ends both"
    SaveEndsAll,
    Escape,
    NextTurn(Edge, Subject),
}
