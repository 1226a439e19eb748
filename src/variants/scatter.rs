//! A missed shot veers by a d8, if anyone stands beside the creature that it missed.

use super::common::*;

pub const SCATTER: HouseRule = HouseRule::new("scatter", plugin)
    .summary("A shot that misses may veer into someone beside the target.")
    .source(SourceText::Strays)
    .needs(|cast| has_attack(cast, |power| power.range.is_ranged()), "a ranged attack")
    .fires_on::<Scattered>();

fn plugin(app: &mut App) {
    require(app, strays_plugin)
        .add_handler(Stage::Intercept, scatter_missed_shot)
        .add_rule("scatter", land_beside_target)
        .add_fact::<Scattered>();
    app.explain_roll(|scatter: &Scatter, cast| format!("The shot scatters off {}", cast.name(scatter.off)));
}

/// Waits for a d8.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Scatter {
    shot: Shot,
    off: CreatureId,
}

fn scatter_missed_shot(mut step: Step<PassBy>, board: Board) {
    let PassBy { shot, creature, struck } = step.clone();
    let is_neighbor =
        |other| board.distance(creature, other) <= 1 && is_exposed(&board, step.attack(), other);
    if !struck && board.living().any(is_neighbor) {
        step.take_over();
        step.roll(D8, Scatter { shot, off: creature });
    }
}

fn land_beside_target(mut step: Step<Scatter>, board: Board) {
    let Scatter { shot, off } = step.clone();
    let (roll, space) = (step.rolled().total, board.space(off));
    let behind = Direction::nearest(board.space(shot.strike.attacker), board.space(shot.strike.target));
    let direction = behind.turned(roll as u32 - 1);
    let (square, shut) = (space.beside(direction), board.map().crosses_pinch(space, direction));

    let victim =
        board.occupants(square.into()).find(|&other| !shut && is_exposed(&board, step.attack(), other));
    let ends = victim.is_some() || shut || !board.map().terrain(square).is_open();
    step.note(Scattered { roll, off, to: square, victim, ends });
    if let Some(victim) = victim {
        let attack = step.attack_mut();
        touch(attack, victim);
        let strike = attack.strike_at(victim);
        step.then(Hit::automatic(strike, false));
    } else if !ends {
        resume_flight(&mut step, shot, off);
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scattered {
    pub roll: i32,
    pub off: CreatureId,
    pub to: Square,
    pub victim: Option<CreatureId>,
    /// Whether someone or something in that square stops it.
    pub ends: bool,
}

impl Fact for Scattered {
    const NAME: &'static str = "scatter";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let result = match self.victim {
            Some(victim) => format!("into {}!", cast.name(victim)),
            None if !self.to.has_name() => "off the field.".into(),
            None if self.ends => format!("to {}, and stops there.", self.to),
            None => format!("to {}, where it finds nobody.", self.to),
        };
        Some(format!("The d8 shows {}, and the shot scatters {result}", self.roll))
    }

    fn tone(&self) -> Tone {
        Tone::Stray
    }

    fn omen(&self, cast: &Cast) -> Option<Omen> {
        Some(Omen::new(format!("scatters off {}", cast.name(self.off))))
    }
}
