//! The odds of an encounter, and the AI that makes a gauntlet's choices. Its trials never use the real dice.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Choice, Encounter, FIGHTS, Gauntlet, Stage};
use crate::ai::{Ai, Level, TeamAis, TeamLevels};
use crate::content::Scenario;
use crate::fight::{Fight, Illegal};
use crate::model::Outcome;

/// The trials behind the odds that a player is shown.
pub const ODDS_FIGHTS: u64 = 100;
/// The part of a win's value that depends on the hit points and surges left.
const FOR_HEALTH: f64 = 0.5;
/// The AI rests before a fight that looks worse than this.
const REST_BELOW: f64 = 0.55;
/// What a boon is worth to it, for each fight that is left.
const BOON_VALUE: f64 = 0.012;

/// How a fight goes with the `quick` AI on both sides.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub win_rate: f64,
    /// From 0 for a loss to 1 for a win that costs nothing.
    value: f64,
}

impl Outlook {
    pub fn of(scenario: &Scenario, fights: u64) -> Result<Self, Illegal> {
        let (mut fight, mut ai) = (Fight::new(scenario, 0), Ai::new(Level::Quick, 0));
        let (home, mut total) = (scenario.cast.home_team(), Self { win_rate: 0.0, value: 0.0 });
        for seed in 0..fights {
            fight.restart(!seed);
            ai.finish(&mut fight)?;
            if fight.outcome() == Some(Outcome::Won(home)) {
                let board = fight.board();
                let party = || scenario.cast.ids().filter(|&hero| board.sheet(hero).team == home);
                let reserve = |hero, hp: i32, surges: u8| {
                    hp.max(0) + i32::from(surges) * board.sheet(hero).surge_value()
                };
                let living = party().filter(|&hero| !board.is_dead(hero));
                let left: i32 =
                    living.map(|hero| reserve(hero, board.hp(hero), board.health(hero).surges)).sum();
                let most: i32 = party()
                    .map(|hero| reserve(hero, board.sheet(hero).max_hp, board.sheet(hero).surges))
                    .sum();
                total.win_rate += 1.0;
                total.value += 1.0 - FOR_HEALTH + FOR_HEALTH * f64::from(left) / f64::from(most);
            }
        }
        Ok(Self { win_rate: total.win_rate / fights as f64, value: total.value / fights as f64 })
    }
}

/// What the AI would choose. `None` while a fight is under way, and at the end.
pub fn advice(gauntlet: &Gauntlet, level: Level) -> Result<Option<Choice>, Illegal> {
    let trials = match level {
        Level::Random => return Ok(any_choice(gauntlet)),
        Level::Quick => 3,
        Level::Smart => 6,
        Level::Deep => 20,
    };
    let values = match &gauntlet.stage {
        Stage::Recruit(recruits) => {
            let alike = |role| gauntlet.party.iter().filter(|hero| hero.sheet.role == role).count();
            recruits.iter().map(|recruit| -(alike(recruit.sheet.role) as f64)).collect()
        }
        Stage::Draft(cards) => {
            let value = |place| {
                let mut next = gauntlet.clone();
                let (Ok(()), Stage::Pick(encounters)) = (next.choose(Choice::Take(place)), &next.stage)
                else {
                    return Ok(f64::MIN);
                };
                Ok(outlooks(&next, encounters, trials)?.iter().map(|outlook| outlook.value).sum())
            };
            (0..cards.len()).map(value).collect::<Result<Vec<f64>, Illegal>>()?
        }
        Stage::Pick(encounters) => {
            let fights_left = FIGHTS - 1 - gauntlet.fight_index();
            if let Some(choice) = recovery(gauntlet, fights_left) {
                return Ok(Some(choice));
            }
            let outlooks = outlooks(gauntlet, encounters, 2 * trials)?;
            if outlooks.iter().all(|it| it.value < REST_BELOW) && gauntlet.check(Choice::ExtendedRest).is_ok()
            {
                return Ok(Some(Choice::ExtendedRest));
            }
            let reward =
                |encounter: &Encounter| encounter.reward.map_or(0.0, |_| BOON_VALUE * fights_left as f64);
            outlooks
                .iter()
                .zip(encounters)
                .map(|(outlook, encounter)| outlook.value + reward(encounter))
                .collect()
        }
        Stage::Fight { .. } | Stage::Over => Vec::new(),
    };
    Ok((0..values.len()).rev().max_by(|&a, &b| values[a].total_cmp(&values[b])).map(Choice::Take))
}

fn outlooks(gauntlet: &Gauntlet, encounters: &[Encounter], fights: u64) -> Result<Vec<Outlook>, Illegal> {
    encounters.iter().map(|encounter| Outlook::of(&gauntlet.scenario(encounter), fights)).collect()
}

/// A rest or a surge that needs no trial.
fn recovery(gauntlet: &Gauntlet, fights_left: usize) -> Option<Choice> {
    let is_worn_out = gauntlet.party.iter().filter(|hero| hero.surges() <= 1).count() > 1;
    let rest = (fights_left == 0 || is_worn_out).then_some(Choice::ExtendedRest);
    let can_spare = |place: &usize| {
        let hero = &gauntlet.party[*place];
        2 * hero.wounds > hero.sheet.surge_value() && usize::from(hero.surges()) > 2 + fights_left
    };
    let surges = (0..gauntlet.party.len()).filter(can_spare).map(Choice::Surge);
    rest.into_iter().chain(surges).find(|&choice| gauntlet.check(choice).is_ok())
}

fn any_choice(gauntlet: &Gauntlet) -> Option<Choice> {
    let all = (0..3).map(Choice::Take).chain([Choice::ExtendedRest]);
    let legal: Vec<Choice> = all.filter(|&choice| gauntlet.check(choice).is_ok()).collect();
    let rng =
        &mut Xoshiro256PlusPlus::seed_from_u64(!gauntlet.dice_seed() ^ (gauntlet.cards.len() as u64) << 32);
    (!legal.is_empty()).then(|| legal[rng.random_range(0..legal.len())])
}

/// Plays the fight that is under way from its start, with the heroes and the monsters at these levels.
pub fn play_fight(gauntlet: &mut Gauntlet, [heroes, monsters]: [Level; 2]) -> Result<(), Illegal> {
    let Stage::Fight { encounter, .. } = &gauntlet.stage else { return Ok(()) };
    let (scenario, seed) = (gauntlet.scenario(encounter), gauntlet.dice_seed());
    let (mut fight, mut levels) = (Fight::new(&scenario, seed), TeamLevels::all(&scenario.cast, monsters));
    *levels.of(scenario.cast.home_team()) = heroes;
    TeamAis::new(&levels, seed).finish(&mut fight)?;
    gauntlet.conclude(&mut fight);
    Ok(())
}
