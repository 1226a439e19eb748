//! Casts a missed shot's ray, and rolls against each creature along it.

use smallvec::SmallVec;

use super::{RuleOption, roll_stray};
use crate::rules::prelude::*;

/// An option of `line`, which also applies to a shot that flies on for any other reason.
pub const BEFORE_TARGET: RuleOption<bool> =
    RuleOption::new("line_before_target", false, "A missed shot may also hit those in front of the target.");

pub(super) fn plugin(app: &mut App) {
    app.add_rule("fly", fly)
        .add_rule("pass-by", fly_on)
        .add_handler(Stage::Follow, stop_in_victim)
        .add_fact::<ShotFlewOn>()
        .add_fact::<ShotLanded>();
}

/// A shot in the air.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shot {
    pub strike: Strike,
    /// Those on its ray that it has yet to pass, the target among them. The next is last.
    ahead: Group,
    /// Where it comes down if nothing stops it, unless it goes no farther than the target.
    landing: Option<(Square, RayEnd)>,
}

impl Shot {
    pub(super) fn new(board: &Board, strike: Strike, range: Option<u32>, before_target: bool) -> Self {
        let target = Group::from_slice(&[strike.target]);
        let Some(range) = range else { return Self { strike, ahead: target, landing: None } };
        let ray = Ray::cast(board.map(), board.space(strike.attacker), board.space(strike.target), range);
        let before = &ray.squares[..if before_target { ray.target.start } else { 0 }];
        let standing_on = |squares: &[Square]| {
            squares.iter().flat_map(|&square| board.occupants(square.into())).collect::<Group>()
        };
        let mut ahead: Group = [standing_on(before), target, standing_on(&ray.squares[ray.target.end..])]
            .into_iter()
            .flatten()
            .collect();
        ahead.dedup();
        ahead.reverse();
        let last = ray.squares.last().copied().unwrap_or(board.space(strike.target).at);
        Self { strike, ahead, landing: Some((last, ray.end)) }
    }
}

/// The shot comes to the next creature on its ray.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fly(pub Shot);

/// The shot has been rolled against a creature.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PassBy {
    pub shot: Shot,
    pub creature: CreatureId,
    pub struck: bool,
}

fn fly(mut step: Step<Fly>, board: Board) {
    let mut shot = step.0.clone();
    let Strike { attacker, target, .. } = shot.strike;
    forget_those_passed(&mut step, &board);
    while let Some(creature) = shot.ahead.pop() {
        if creature == target || roll_stray(&mut step, &board, creature) {
            return step.then(PassBy { shot, creature, struck: false });
        }
    }
    if let Some((at, end)) = shot.landing {
        step.note(ShotLanded { attacker, at, end });
    }
}

/// Drops from `touched` the creatures that none of the attack's shots can still reach. That changes no result, and
/// lets the odds treat flights that differ only in what lies behind them as one.
fn forget_those_passed(step: &mut Step<Fly>, board: &Board) {
    let own = step.0.ahead.clone();
    let later =
        step.flow().stack.iter().filter_map(|frame| frame.step.get::<Fly>()).flat_map(|fly| &fly.0.ahead);
    let ahead: SmallVec<[Space; 32]> =
        own.iter().chain(later).map(|&creature| board.space(creature)).collect();
    step.attack_mut().touched.retain(|&mut touched| {
        let space = board.space(touched);
        ahead.iter().any(|other| other.distance(space) <= 1)
    });
}

fn stop_in_victim(mut step: Step<Hit>) {
    let strike = step.strike;
    if let Some(pass) =
        step.pending_mut::<PassBy>().filter(|pass| strike.stray && pass.creature == strike.target)
    {
        pass.struck = true;
    }
}

fn fly_on(mut step: Step<PassBy>) {
    let PassBy { shot, creature, struck } = step.clone();
    if !struck {
        resume_flight(&mut step, shot, creature);
    }
}

/// Sends a shot on along its ray from the creature that it has missed.
pub fn resume_flight<S: Data>(step: &mut Step<S>, shot: Shot, past: CreatureId) {
    if let Some((toward, _)) = shot.landing {
        step.note(ShotFlewOn { attacker: shot.strike.attacker, target: shot.strike.target, past, toward });
        step.then(Fly(shot));
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ShotFlewOn {
    pub attacker: CreatureId,
    pub target: CreatureId,
    pub past: CreatureId,
    /// The last square of its ray.
    pub toward: Square,
}

impl Fact for ShotFlewOn {
    const NAME: &'static str = "flies_on";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("The shot flies on past {}.", cast.name(self.past)))
    }

    fn tone(&self) -> Tone {
        Tone::Stray
    }

    fn omen(&self, cast: &Cast) -> Option<Omen> {
        (self.past == self.target).then(|| Omen::new(format!("flies on past {}", cast.name(self.past))))
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ShotLanded {
    pub attacker: CreatureId,
    pub at: Square,
    pub end: RayEnd,
}

impl Fact for ShotLanded {
    const NAME: &'static str = "shot_landed";

    fn tell(&self, _: &Cast) -> Option<String> {
        Some(match self.end {
            RayEnd::Wall => format!("It strikes the wall beyond {}.", self.at),
            RayEnd::Edge => format!("It leaves the field at {}.", self.at),
            RayEnd::Range => format!("It falls spent at {}.", self.at),
        })
    }

    fn tone(&self) -> Tone {
        Tone::Quiet
    }
}
