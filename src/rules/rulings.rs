//! Rulings that a game master may make while the fight waits for an answer.

use std::sync::Arc;

use super::prelude::*;

/// The most that a game master may change a defense's DC by.
pub const MOST_DC_CHANGE: i32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("ruling", apply_ruling).add_fact::<Ruling>();
}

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
    Place {
        creature: CreatureId,
        at: Square,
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
            &Self::Condition { creature, condition, .. } => {
                let is_allowed = Self::conditions().any(|allowed| allowed == condition);
                Refusal::unless(is_allowed, "a ruling cannot change that condition")?;
                is_here(creature)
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
            Self::Amendment { .. } => Ok(()),
        }
    }
}

impl Board<'_, '_> {
    /// The aims that this creature may declare.
    pub(crate) fn aims(&self, creature: CreatureId) -> impl Iterator<Item = &Aim> {
        let usual = &self.extra_actions().aims;
        let allowed = self.actions(creature).allowed_aim.as_deref().filter(|_| !usual.is_empty());
        let is_replaced = move |aim: &&Aim| allowed.is_some_and(|allowed| allowed.id == aim.id);
        allowed.into_iter().chain(usual.iter().filter(move |aim| !is_replaced(aim)))
    }
}

/// The nearest free space to where a creature died, at its full size.
fn room_to_revive(board: &Board, creature: CreatureId) -> Option<Space> {
    board.nearest_room(creature, Space::new(board.space(creature).at, board.sheet(creature).size.side()))
}

fn apply_ruling(mut step: Step<Ruling>, mut board: BoardMut) {
    let ruling = step.clone();
    step.note(ruling.clone());
    match ruling {
        Ruling::HitPoints { creature, hp } => {
            let was_dead = board.read().is_dead(creature);
            if let Some(at) = room_to_revive(&board.read(), creature).filter(|_| was_dead) {
                *board.space(creature) = at;
                let health = board.health(creature);
                (health.presence, health.strikes) = (Presence::Here, 0);
                step.note(Arrived { creature, at, seen: true });
            }
            let health = board.health(creature);
            (health.hp, health.stable) = (hp, false);
            if hp > 0 {
                step.then(Cure { creature, condition: Condition::Dying });
            }
            step.then(CheckFall(creature));
        }
        Ruling::Condition { creature, condition, lasts: Some(duration) } => {
            step.then(Inflict { duration, ..Inflict::condition(creature, condition) });
        }
        Ruling::Condition { creature, condition, lasts: None } => step.then(Cure { creature, condition }),
        Ruling::Place { creature, at } => {
            let space = board.space(creature);
            space.at = at;
            step.note(Stepped { creature, to: *space, gait: Gait::Teleport });
            step.then(RefreshConditions);
        }
        Ruling::Aim { hero, words, wound: Some(wound) } => {
            let aim =
                Aim { id: Ruling::aim_id(&words), anatomy: None, melee: false, keywords: Vec::new(), wound };
            board.actions(hero).allowed_aim = Some(Arc::new(aim));
        }
        Ruling::Narration { .. } | Ruling::Aim { .. } | Ruling::Defense { .. } | Ruling::Amendment { .. } => {
        }
    }
}

impl Fact for Ruling {
    const NAME: &'static str = "ruling";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let name = |creature: &CreatureId| cast.name(*creature);
        let ruled = match self {
            Self::HitPoints { creature, hp } => format!("sets {} at {hp} hit points", name(creature)),
            Self::Condition { creature, condition, lasts: Some(_) } => {
                format!("declares {} {condition}", name(creature))
            }
            Self::Condition { creature, condition, .. } => {
                format!("lifts {condition} from {}", name(creature))
            }
            Self::Place { creature, at } => format!("puts {} at {at}", name(creature)),
            Self::Narration { words } => return Some(format!("The game master: “{words}”")),
            Self::Aim { hero, words, wound: Some(wound) } => {
                format!("allows {}'s aim, “{words}”. On a hard hit: {}", name(hero), describe(&wound.effects))
            }
            Self::Aim { hero, words, .. } => format!("refuses {}'s aim, “{words}”", name(hero)),
            Self::Defense { hero, words, way: Some((defense, change)) } => {
                let change = if *change == 0 { String::new() } else { format!(", at DC {change:+}") };
                format!("allows {}'s defense, “{words}”, with {defense}{change}", name(hero))
            }
            Self::Defense { hero, words, .. } => format!("refuses {}'s defense, “{words}”", name(hero)),
            Self::Amendment { on, off } => {
                let turned = [("on", on), ("off", off)].into_iter().filter(|turned| !turned.1.is_empty());
                let turned: Vec<_> =
                    turned.map(|(way, rules)| format!("turns {way} {}", listed(rules))).collect();
                if turned.is_empty() {
                    "changes the house rules' options".into()
                } else {
                    turned.join(", and ")
                }
            }
        };
        Some(format!("The game master {ruled}."))
    }

    fn tone(&self) -> Tone {
        Tone::Ruling
    }
}
