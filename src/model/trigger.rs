//! What sets off a triggered power or a trait.

use super::vocabulary;

vocabulary! {
    /// [`Trigger::meaning`] explains each.
    #[allow(missing_docs)]
    Trigger, "trigger" {
        Targeted, Hit, Missed, Damaged, Bloodied, AllyHit, MarkIgnored, MarkShifts, EnemyApproaches, EnemyMoves,
        EnemyAttacks, EnemySetsOff, EnemyShifts, EnemyAttacksOthers, EnemyBloodied, EnemyLeaves,
        EnemyStartsTurn, EnemyEndsTurn, EnemyStands, EnemySpendsSurge, AllyBloodied, AllyDrops,
        Hits, Misses, Attacks, WouldMiss, Bloodies, Fells, Drops, Afflicted, LosesGrip, EndsMove, TurnStart, TurnEnd,
    }
}

use Trigger::*;

impl Trigger {
    /// Those that it makes sense to ready a power for.
    pub const TO_READY_FOR: [Self; 11] = [
        Targeted,
        Hit,
        Missed,
        Damaged,
        Bloodied,
        AllyHit,
        MarkIgnored,
        MarkShifts,
        EnemyApproaches,
        EnemyMoves,
        EnemyAttacks,
    ];

    /// The end of a sentence that starts "when".
    pub fn meaning(self) -> &'static str {
        match self {
            Targeted => "an enemy attacks it",
            Hit => "an enemy hits it",
            Missed => "an enemy misses it",
            Damaged => "it takes damage",
            Bloodied => "it becomes bloodied",
            AllyHit => "an enemy hits an ally",
            MarkIgnored => "an enemy that it has marked attacks someone else",
            MarkShifts => "an enemy that it has marked shifts",
            EnemyApproaches => "an enemy steps next to it",
            EnemyMoves => "an enemy moves",
            EnemyAttacks => "an enemy attacks",
            EnemySetsOff => "an enemy walks or shifts from where it stood",
            EnemyAttacksOthers => "an enemy makes an attack that leaves it out",
            EnemyBloodied => "an enemy becomes bloodied",
            EnemyShifts => "an enemy shifts",
            EnemyLeaves => "an enemy steps out of a square",
            EnemyStartsTurn => "an enemy's turn starts",
            EnemyEndsTurn => "an enemy's turn ends",
            EnemyStands => "an enemy stands up",
            EnemySpendsSurge => "an enemy spends a healing surge",
            AllyBloodied => "an ally becomes bloodied",
            Attacks => "it attacks",
            AllyDrops => "an ally drops to 0 hit points",
            Hits => "it hits",
            Misses => "it misses",
            WouldMiss => "its attack roll is about to miss",
            Bloodies => "it bloodies an enemy",
            Fells => "it drops an enemy to 0 hit points",
            Drops => "it drops to 0 hit points",
            Afflicted => "it gains an effect that a save can end",
            LosesGrip => "a creature escapes its grab",
            EndsMove => "it ends a move",
            TurnStart => "its turn starts",
            TurnEnd => "its turn ends",
        }
    }

    /// Whether an interrupt may use this trigger. The others allow only reactions and free actions.
    pub fn can_be_interrupted(self) -> bool {
        self.comes_before_a_hit()
            || matches!(self, MarkShifts | EnemySetsOff | EnemyShifts | EnemyLeaves | Drops)
    }

    /// Whether an interrupt with this trigger may spoil an attack.
    pub(crate) fn comes_before_a_hit(self) -> bool {
        matches!(self, Targeted | Hit | AllyHit | MarkIgnored | EnemyAttacks | EnemyAttacksOthers)
    }

    /// Whether it comes while an attack is rolled, so that a trait must wait for the attack's effects.
    pub(crate) fn comes_with_a_roll(self) -> bool {
        self.comes_before_a_hit() || matches!(self, Missed | Hits | Misses | Attacks)
    }

    /// Whether it is something that the creature does or undergoes, whoever else has a part in it.
    pub(crate) fn is_own(self) -> bool {
        matches!(self, Damaged | Bloodied) || self >= Hits
    }

    /// Whether it nearly always comes on its creature's turn.
    pub(crate) fn comes_on_own_turn(self) -> bool {
        matches!(
            self,
            Hits | Misses | Attacks | WouldMiss | Bloodies | Fells | EndsMove | TurnStart | TurnEnd
        )
    }

    /// Whether a power that names targets must be used on the other creature in the event.
    pub(crate) fn gives_the_target(self) -> bool {
        !matches!(self, AllyBloodied | AllyDrops | Fells | Drops | Afflicted | EndsMove | TurnStart | TurnEnd)
    }
}
