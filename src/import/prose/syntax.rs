//! What the grammar makes of a sentence.

use crate::dice::DiceExpr;
use crate::model::{
    Bonus, Damage, Edge, Effect, Gait, Moment, Party, Status, Test, Trigger, Whom, ZoneTerrain,
};

#[derive(Clone, Debug)]
pub enum Statement {
    Rule(Sentence),
    /// It changes what earlier sentences have said.
    Amendment(Amendment),
    /// Those in the zone have this status.
    InZone(Status, Whom),
    /// It makes a zone, or says more of one.
    Zone {
        terrain: Option<ZoneTerrain>,
        lasts: Option<Lasts>,
    },
}

#[derive(Clone, Debug)]
pub enum Amendment {
    /// What must be true of the user or of a target for the power to be used.
    Limit(Test),
    MoveDoesNotProvoke,
    /// The move does not provoke the creature that is attacked.
    MoveEvades,
    AttackDoesNotProvoke,
    /// It can be grabbing no more than so many.
    GrabLimit(u8),
    /// With one target, the attack is made twice.
    TwiceOnOne,
    /// The ongoing damage that has been given is so much more if a test passes.
    MoreOngoing(i32, Guard),
    /// What happens each time the target takes the ongoing damage that has been given.
    WithOngoing(Vec<Clause>),
    /// The last status ends, or allows a save, when its bearer takes damage.
    DamageEnds {
        needs_a_save: bool,
    },
    /// It only repeats how the game works.
    Reminder,
}

#[derive(Clone, Debug, Default)]
pub struct Sentence {
    /// It starts with "Otherwise".
    pub is_otherwise: bool,
    /// The least that a d20 must show.
    pub roll: Option<i32>,
    /// "Whenever it takes damage"
    pub event: Option<Event>,
    pub clauses: Vec<Clause>,
    /// An "if", and the clauses from there to the end.
    pub guarded: Option<(Guard, Vec<Clause>)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Event {
    pub triggers: Vec<Trigger>,
    /// Its target is the other creature in the event.
    pub test: Test,
    pub is_first_only: bool,
}

/// One thing that happens. With no subject, it goes on from the clause before.
#[derive(Clone, Debug)]
pub struct Clause {
    /// A duration that comes first, and holds for the rest of the sentence.
    pub throughout: Option<Lasts>,
    pub subject: Option<Subject>,
    pub predicate: Predicate,
    pub tail: Tail,
}

/// What may follow a predicate, in any order.
#[derive(Clone, Debug, Default)]
pub struct Tail {
    pub lasts: Option<Lasts>,
    /// An "if", which is tested once.
    pub guard: Option<Guard>,
    /// "While" and "against", which are tested for as long as a status lasts.
    pub qualifier: Guard,
    pub timing: Option<Timing>,
    /// "whenever it attacks", for as long as the duration says.
    pub occasion: Option<Event>,
    pub ignores_terrain: bool,
    /// "and deals 3 extra damage", for the attacks that the clause grants.
    pub edge: Option<Status>,
    /// It does not provoke the creature that is attacked.
    pub evades: bool,
    /// It takes the place of what the last sentence gave.
    pub is_instead: bool,
    /// It is the greater of two amounts, after "or".
    pub is_alternative: bool,
    pub does_not_provoke: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// At any point of a move.
    OnTheWay,
    BeforeOrAfter,
    After,
}

/// One creature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    The(Party),
    It,
}

pub const USER: Who = Who::The(Party::User);
pub const TARGET: Who = Who::The(Party::Target);

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    One(Who),
    Group(Group),
    /// "the eel's melee attacks"
    Attacks(Test),
    /// "a dazed target"
    TargetThat(Test),
}

/// "each prone enemy adjacent to the target", "one or two allies in the burst"
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    /// How many of them. `None` is all.
    pub most: Option<u8>,
    pub whom: Whom,
    /// What a member must be, as the test's target.
    pub test: Test,
    pub place: Place,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Place {
    #[default]
    Unstated,
    Near(u32, Party),
    InSight,
    InArea,
    /// With no moments, it is all the while.
    InAura(Vec<Moment>),
    InZone(Vec<Moment>),
    /// "any creature that hits the eel"
    Doing(Event),
}

#[derive(Clone, Debug)]
pub struct Predicate {
    pub affects: Affects,
    pub what: Change,
    /// What it is limited to, as in "+2 to melee attack rolls".
    pub qualifier: Guard,
}

/// Whom a predicate happens to.
#[derive(Clone, Debug, PartialEq)]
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
    /// "loses this trait"
    LosesTrait,
    /// Effects that are complete as they are.
    Plain(Vec<Effect>),
    /// A bonus to the next attack on the power's target.
    Aid(Bonus),
    /// A move of the user's that ends beside the target.
    MoveBeside(Gait, Distance),
    /// A healing surge that is worth so much.
    SurgeOf(i32),
    /// It lies unconscious until its next turn, and then has so many hit points.
    Rises(i32),
    /// The user chooses which.
    Either(Box<[Change; 2]>),
    /// Something that cannot matter in a fight.
    Nothing(&'static str),
}

#[derive(Clone, Debug)]
pub struct DamageClause {
    pub damage: Damage,
    /// Its subject deals it, on top of an attack's own damage.
    pub is_dealt: bool,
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
    /// One that may be made in place of the only one in the list.
    pub other: Option<NamedAttack>,
    pub spread: Spread,
    /// "The breath recharges, and the dragon uses it."
    pub is_recharged: bool,
    /// "shifting 1 square after each attack"
    pub after_each: Option<Box<Change>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NamedAttack {
    /// By its place among the creature's powers.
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
    /// All on one creature, whichever it is.
    OneTarget,
    /// On the creature that the text has been speaking of.
    TheTarget,
    DifferentTargets,
    EachAdjacent(Whom),
    EachInReach(Whom),
    /// On an ally of the attacker's own.
    OwnAlly {
        is_nearest: bool,
    },
}

/// Facts that must all hold. Each test is worded as if its creature were the target.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    pub facts: Vec<(Who, Test)>,
    /// It is about how things were before the line, as in "if the target is already slowed".
    pub is_prior: bool,
}

impl Guard {
    /// A test that is already worded for the user and the target.
    pub fn of(test: impl Into<Test>) -> Self {
        Self::about(TARGET, test.into())
    }

    pub fn about(who: Who, test: Test) -> Self {
        Self { facts: Vec::from_iter((!test.is_always()).then_some((who, test))), is_prior: false }
    }

    pub fn and(mut self, other: Self) -> Self {
        self.facts.extend(other.facts);
        Self { is_prior: self.is_prior || other.is_prior, ..self }
    }

    /// Each fact as a test. One that is not about the target is taken to be about the user.
    pub fn tests(self) -> impl Iterator<Item = Test> {
        self.facts.into_iter().map(|(who, test)| if who == TARGET { test } else { test.swapped() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lasts {
    Fight,
    SaveEnds,
    /// "save ends both"
    SaveEndsAll,
    /// With its DC, if it has one.
    Escape(Option<u8>),
    WhileGrabbed,
    NextTurn(Edge, Who),
    ThisTurn,
    /// "until the end of its turn"
    OwnTurn(Who),
    UntilAttack(Option<(Edge, Who)>),
}
