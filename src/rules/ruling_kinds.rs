//! The kinds of ruling, and when each is allowed.

use super::prelude::*;

/// The most that a game master may change a defense's DC by.
const MOST_DC_CHANGE: i32 = 10;

/// Both the step that applies a ruling and the fact that records it.
#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Ruling {
    /// Sets hit points, which can kill a creature or bring it back to life.
    HitPoints {
        creature: CreatureId,
        hp: i32,
    },
    /// Gives a condition, or removes it if `lasts` is `None`.
    Condition {
        creature: CreatureId,
        condition: Condition,
        lasts: Option<Duration>,
    },
    /// Damage, healing or a status, from nobody. The damage sets off no reaction.
    Effect {
        creature: CreatureId,
        effect: Effect,
    },
    /// Ends a status, whatever gave it.
    Lift {
        creature: CreatureId,
        status: Status,
    },
    Place {
        creature: CreatureId,
        at: Square,
    },
    /// A creature that has just been added to the cast comes onto the board, and rolls initiative.
    Join {
        creature: CreatureId,
    },
    /// A creature uses rules text that the game does not play.
    ByHand {
        creature: CreatureId,
        words: Label,
    },
    /// Dice that have no effect on the fight.
    Rolled {
        faces: Faces,
        dice: DiceExpr,
    },
    /// The players may read this creature's stat block.
    Reveal {
        creature: CreatureId,
    },
    /// Text from the game master. During a telegraph, it replaces the attack's tell.
    Narration {
        words: Label,
    },
    /// Rules on an aim that a player described. `wound` is what a hard hit does, and `None` refuses the aim.
    Aim {
        hero: CreatureId,
        words: Label,
        wound: Option<Wound>,
    },
    /// Rules on a defense that a player described. `way` is the defense and the DC change, and `None` refuses it.
    Defense {
        hero: CreatureId,
        words: Label,
        way: Option<(Defense, i32)>,
    },
    /// The house rules with these names have been turned on or off.
    Amendment {
        on: Vec<String>,
        off: Vec<String>,
    },
}

impl Ruling {
    /// The conditions that a game master may give or remove. The rest depend on hit points and position.
    pub fn conditions() -> impl Iterator<Item = Condition> {
        let is_derived = |condition: &Condition| matches!(condition, Condition::Dying | Condition::Squeezing);
        Condition::ALL.iter().copied().filter(move |condition| !is_derived(condition))
    }

    /// Whether an effect makes sense with no creature to cause it.
    pub fn can_have(effect: &Effect) -> bool {
        matches!(
            effect,
            Effect::Damage(_) | Effect::Heal { .. } | Effect::TemporaryHp(_) | Effect::Status(..)
        )
    }

    /// The id that orders use for an allowed aim.
    pub fn aim_id(words: &str) -> Id {
        let parts = words.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
        parts.take(4).collect::<Vec<_>>().join("-").to_lowercase().parse().unwrap_or("own-aim".into())
    }

    /// The creature that the ruling changes.
    pub fn subject(&self) -> Option<CreatureId> {
        match *self {
            Self::HitPoints { creature, .. }
            | Self::Condition { creature, .. }
            | Self::Effect { creature, .. }
            | Self::Lift { creature, .. }
            | Self::Place { creature, .. } => Some(creature),
            _ => None,
        }
    }

    pub fn check(&self, board: &Board, ask: &Ask) -> Result<(), Refusal> {
        let is_here = |creature| Refusal::unless(board.is_present(creature), "it is not on the board");
        let has_text = |words: &Label| Refusal::unless(!words.is_empty(), "the text is empty");
        match self {
            &Self::HitPoints { creature, hp } => {
                let (least, most) = (board.sheet(creature).death_threshold(), board.sheet(creature).max_hp);
                if !(least..=most).contains(&hp) {
                    return Err(format!("its hit points must be from {least} to {most}").into());
                }
                if !board.is_dead(creature) {
                    return is_here(creature);
                }
                Refusal::unless(hp > least, "it is dead already")?;
                Refusal::unless(room_to_revive(board, creature).is_some(), "there is no room for it")
            }
            &Self::Condition { creature, condition, .. }
            | &Self::Effect { creature, effect: Effect::Status(Status::Condition(condition), _) }
            | &Self::Lift { creature, status: Status::Condition(condition) } => {
                let is_allowed = Self::conditions().any(|allowed| allowed == condition);
                Refusal::unless(is_allowed, "a ruling cannot change that condition")?;
                is_here(creature)
            }
            Self::Effect { creature, effect } => {
                Refusal::unless(Self::can_have(effect), "a ruling can only damage, heal or give a status")?;
                is_here(*creature)
            }
            &Self::Lift { creature, .. } | &Self::ByHand { creature, .. } | &Self::Reveal { creature } => {
                is_here(creature)
            }
            &Self::Join { creature } => {
                Refusal::unless(board.has_room(creature, board.space(creature)), "there is no room there")
            }
            &Self::Place { creature, at } => {
                is_here(creature)?;
                let space = board.space(creature).moved_to(at);
                Refusal::unless(board.has_room(creature, space), "there is no room there")
            }
            Self::Narration { words } => has_text(words),
            Self::Aim { hero, words, .. } => {
                Refusal::unless(!board.extra_actions().aims.is_empty(), legal::NO_AIMS)?;
                Refusal::unless(board.is_hero(*hero), "only a hero can aim")?;
                has_text(words)
            }
            Self::Defense { hero, words, way } => {
                let is_defending = ask.kind == QuestionKind::Defense && ask.creature == *hero;
                Refusal::unless(is_defending, "that hero is not being attacked")?;
                let dc_change = way.map_or(0, |way| way.1.abs());
                Refusal::unless(dc_change <= MOST_DC_CHANGE, "that change is too large")?;
                has_text(words)
            }
            Self::Rolled { .. } | Self::Amendment { .. } => Ok(()),
        }
    }
}

/// The nearest free space to where a creature died, at its full size.
pub(super) fn room_to_revive(board: &Board, creature: CreatureId) -> Option<Space> {
    board.nearest_room(creature, Space::new(board.space(creature).at, board.sheet(creature).size.side()))
}
