//! What is counted in each fight.

use crate::fight::Fight;
use crate::model::{Cast, Cause, CreatureId, Outcome, Team, capitalized};
use crate::rulebook::Switch;
use crate::rules::{AttackRolled, Board, Damaged, Died, Felled, Stepped, TurnBegan};
use crate::variants::FactContext;
use crate::variants::common::Wounded;

/// The variants' names are the keys in JSON and CSV.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    Wins(Team),
    Draws,
    Rounds,
    Turns,
    Dice,
    Questions,
    AttackRolls,
    /// Heroes who dropped to 0 hit points at some time, and those who died.
    #[strum(serialize = "heroes_felled")]
    Felled,
    #[strum(serialize = "heroes_killed")]
    Killed,
    /// Damage that creatures did to their own side.
    FriendlyFire,
    Damage(Cause),
    Fired(Switch),
    /// Damage that one creature did to enemies, and whether it dropped.
    Dealt(CreatureId),
    Fell(CreatureId),
    /// The enemies that it killed with an aim. The hit points that they had left are not damage.
    Slew(CreatureId),
}

/// The measures that are shown together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Group {
    Outcome,
    Time,
    Cost,
    Damage,
    Rules,
    Dealt,
    Slew,
    Fell,
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Self::Outcome => "Who wins",
            Self::Time => "Fight length",
            Self::Cost => "Losses per fight",
            Self::Damage => "Damage per fight, by source",
            Self::Rules => "Times each rule fired per fight",
            Self::Dealt => "Damage to enemies per fight",
            Self::Slew => "Kills by an aim per fight, on top of that damage",
            Self::Fell => "Who drops to 0 hit points",
        }
    }
}

const CAUSES: [(Cause, &str); 10] = [
    (Cause::Hit, "hits"),
    (Cause::Stray, "strays"),
    (Cause::Miss, "misses"),
    (Cause::Effect, "effects"),
    (Cause::Ongoing, "ongoing"),
    (Cause::Terrain, "terrain"),
    (Cause::Reaction, "miss reactions"),
    (Cause::Relentless, "relentless"),
    (Cause::Miscast, "miscasts"),
    (Cause::Wound, "wounds"),
];
const PLAIN: [Measure; 9] = {
    use Measure::*;
    [Draws, Rounds, Turns, Dice, Questions, AttackRolls, Felled, Killed, FriendlyFire]
};

impl Measure {
    /// All of them for a cast, in the order of [`Self::index`].
    pub fn all(cast: &Cast) -> impl Iterator<Item = Self> {
        let fixed = PLAIN.into_iter().chain(CAUSES.map(|cause| Self::Damage(cause.0)));
        let fixed = fixed.chain(Switch::all().map(Self::Fired));
        let by_creature = cast.ids().flat_map(|id| [Self::Dealt(id), Self::Fell(id), Self::Slew(id)]);
        cast.teams().map(Self::Wins).chain(fixed).chain(by_creature)
    }

    pub(super) fn index(self, teams: usize) -> usize {
        let [causes, switches] = [teams + PLAIN.len(), teams + PLAIN.len() + CAUSES.len()];
        match self {
            Self::Wins(team) => team.index(),
            Self::Damage(cause) => causes + cause as usize,
            Self::Fired(switch) => switches + switch.index(),
            Self::Dealt(creature) => switches + Switch::all().len() + 3 * creature.index(),
            Self::Fell(creature) => Self::Dealt(creature).index(teams) + 1,
            Self::Slew(creature) => Self::Dealt(creature).index(teams) + 2,
            plain => teams + PLAIN.iter().take_while(|&&other| other != plain).count(),
        }
    }

    /// The measures that summarize a comparison.
    pub fn headlines(cast: &Cast) -> [Self; 7] {
        let wins = Self::Wins(cast.home_team());
        [wins, Self::Rounds, Self::Dice, Self::Questions, Self::Felled, Self::Killed, Self::FriendlyFire]
    }

    pub fn group(self) -> Group {
        match self {
            Self::Wins(_) | Self::Draws => Group::Outcome,
            Self::Rounds | Self::Turns | Self::Dice | Self::Questions | Self::AttackRolls => Group::Time,
            Self::Felled | Self::Killed | Self::FriendlyFire => Group::Cost,
            Self::Damage(_) => Group::Damage,
            Self::Fired(_) => Group::Rules,
            Self::Dealt(_) => Group::Dealt,
            Self::Fell(_) => Group::Fell,
            Self::Slew(_) => Group::Slew,
        }
    }

    /// Whether it is 0 or 1 in each fight, so that its mean is a chance.
    pub fn is_share(self) -> bool {
        matches!(self.group(), Group::Outcome | Group::Fell)
    }

    pub fn is_damage(self) -> bool {
        matches!(self, Self::FriendlyFire | Self::Damage(_) | Self::Dealt(_))
    }

    /// Its key in JSON and CSV, and the id of its subject if it has one.
    pub fn key(self, cast: &Cast) -> (&'static str, Option<String>) {
        let subject = match self {
            Self::Wins(team) => Some(cast[team].to_string()),
            Self::Damage(cause) => Some(format!("{cause:?}").to_lowercase()),
            Self::Fired(switch) => Some(switch.to_string()),
            Self::Dealt(creature) | Self::Fell(creature) | Self::Slew(creature) => {
                Some(cast[creature].id.to_string())
            }
            _ => None,
        };
        (self.into(), subject)
    }

    /// Its label, shown under its group's title.
    pub fn label(self, cast: &Cast) -> String {
        match self {
            Self::Wins(team) => format!("{} win", cast[team].title()),
            Self::Draws => "A draw".into(),
            Self::Dice => "Dice rolled".into(),
            Self::Questions => "Questions asked".into(),
            Self::Damage(cause) => capitalized(CAUSES[cause as usize].1),
            Self::Fired(switch) => switch.title(),
            Self::Dealt(creature) | Self::Fell(creature) | Self::Slew(creature) => {
                cast.name(creature).to_string()
            }
            plain => capitalized(&plain.key(cast).0.replace('_', " ")),
        }
    }
}

/// The measures of one finished fight.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Sample {
    pub counts: Vec<i64>,
    /// How well it went for the home team, from 0 to [`Sample::BEST`]: the result first, then the hit points left.
    pub score: usize,
}

impl Sample {
    pub const BEST: usize = 600;

    pub fn of(fight: &mut Fight) -> Self {
        let scenario = fight.scenario().clone();
        let (cast, teams) = (&scenario.cast, scenario.cast.teams.len());
        let mut counts = vec![0; Measure::Slew(CreatureId::new(cast.sheets.len() - 1)).index(teams) + 1];
        let mut add = |measure: Measure, amount: i64| counts[measure.index(teams)] += amount;
        let (mut active, mut fell) = (None, vec![false; cast.sheets.len()]);
        let mut last_wound: Option<&Wounded> = None;
        for entry in fight.journal().iter().filter(|entry| entry.get::<Stepped>().is_none()) {
            if let Some(wound) = std::mem::replace(&mut last_wound, entry.get())
                && entry.get::<Died>().is_some_and(|died| died.creature == wound.creature)
            {
                add(Measure::Slew(wound.attacker), 1);
            }
            if let Some(began) = entry.get::<TurnBegan>() {
                active = Some(began.creature);
                add(Measure::Turns, 1);
            } else if entry.get::<AttackRolled>().is_some() {
                add(Measure::AttackRolls, 1);
            } else if let Some(&Damaged { creature, source, cause, amount, hp, .. }) = entry.get() {
                add(Measure::Damage(cause), amount.into());
                if let Some(source) = source {
                    let is_friendly = cast[source].team == cast[creature].team;
                    add(
                        if is_friendly { Measure::FriendlyFire } else { Measure::Dealt(source) },
                        amount.into(),
                    );
                }
                fell[creature.index()] |= hp <= 0;
            } else if let Some(felled) = entry.get::<Felled>() {
                fell[felled.creature.index()] = true;
            }
            Switch::fired_by(entry, &FactContext { cast, active })
                .for_each(|rule| add(Measure::Fired(rule), 1));
        }
        add(Measure::Dice, fight.dice_rolled as i64);
        add(Measure::Questions, fight.questions_answered as i64);
        let (outcome, board) = (fight.outcome(), fight.board());
        add(if let Some(Outcome::Won(team)) = outcome { Measure::Wins(team) } else { Measure::Draws }, 1);
        add(Measure::Rounds, board.round().into());
        for creature in cast.ids() {
            let (is_dead, is_hero) = (board.is_dead(creature), board.is_hero(creature));
            let fell = is_dead || fell[creature.index()];
            add(Measure::Fell(creature), fell.into());
            add(Measure::Felled, (fell && is_hero).into());
            add(Measure::Killed, (is_dead && is_hero).into());
        }
        Self { counts, score: score(&board, outcome) }
    }
}

fn score(board: &Board, outcome: Option<Outcome>) -> usize {
    let (cast, home) = (board.cast(), board.cast().home_team());
    let percent_left = |is_home: bool| {
        let side = cast.ids().filter(|&creature| (cast[creature].team == home) == is_home);
        let (left, most) = side.fold((0, 0), |(left, most), creature| {
            (left + board.hp(creature).max(0) as usize, most + cast[creature].max_hp as usize)
        });
        99 * left / most.max(1)
    };
    let result = match outcome {
        Some(Outcome::Won(team)) => 400 * usize::from(team == home),
        _ => 200,
    };
    result + 100 + percent_left(true) - percent_left(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_measure_has_a_place_of_its_own() {
        let cast = crate::content::Scenario::load("crossroads").unwrap().cast;
        let places: Vec<_> = Measure::all(&cast).map(|measure| measure.index(cast.teams.len())).collect();
        assert!(places.len() > 40 && places.iter().copied().eq(0..places.len()), "{places:?}");
    }
}
