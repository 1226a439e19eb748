//! Effects that fire by themselves as a turn starts or ends.

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("fire-relentless", line_up_effects)
        .add_rule("relentless", fire)
        .add_fact::<RelentlessFired>();
}

/// One edge of a turn has come.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FireRelentless {
    pub turn_of: CreatureId,
    pub edge: Edge,
    /// Whose effects fire, in order.
    pub owners: Group,
}

impl FireRelentless {
    pub(super) fn own(creature: CreatureId, edge: Edge) -> Self {
        Self { turn_of: creature, edge, owners: Group::from_slice(&[creature]) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Fire {
    owner: CreatureId,
    effect: Relentless,
}

fn line_up_effects(mut step: Step<FireRelentless>, board: Board) {
    let FireRelentless { edge, owners, .. } = step.clone();
    for owner in owners {
        for effect in board.sheet(owner).relentless.iter().filter(|effect| effect.when == edge) {
            step.then(Fire { owner, effect: effect.clone() });
        }
    }
}

/// Whom a relentless effect would fall on if it fired now.
pub fn relentless_victims(board: &Board, owner: CreatureId, effect: &Relentless) -> Vec<CreatureId> {
    let is_victim = |&Piece { id: other, conditions, .. }: &Piece| match effect.target {
        Victims::Itself => other == owner,
        Victims::Grabbed => {
            conditions.has(Condition::Grabbed)
                && board.sources(other, Condition::Grabbed).any(|grabber| grabber == owner)
        }
        Victims::AdjacentEnemies => {
            board.are_enemies(owner, other)
                && board.distance(owner, other) <= 1
                && board.has_line(owner, other)
        }
    };
    if board.can_act(owner) { board.those(is_victim).collect() } else { Vec::new() }
}

fn fire(mut step: Step<Fire>, board: Board) {
    let Fire { owner, effect } = step.clone();
    let victims = relentless_victims(&board, owner, &effect);
    if !victims.is_empty() {
        step.note(RelentlessFired { owner, name: effect.name, victims: victims.clone() });
        affect_together(step.flow(), Origin::of(owner, Cause::Relentless), victims, &effect.effects);
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RelentlessFired {
    pub owner: CreatureId,
    pub name: Label,
    pub victims: Vec<CreatureId>,
}

impl Fact for RelentlessFired {
    const NAME: &'static str = "relentless";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!(
            "{} does not let up: {} on {}.",
            cast.name(self.owner),
            self.name,
            cast.names(&self.victims)
        ))
    }

    fn tone(&self) -> Tone {
        Tone::Stray
    }
}
