//! The odds of an encounter, and the AI that makes a gauntlet's choices. Its trials never use the real dice.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Card, Choice, Encounter, FIGHTS, Gauntlet, Stage};
use crate::ai::{Ai, Level, TeamAis, TeamLevels};
use crate::content::Scenario;
use crate::fight::{Fight, Illegal};
use crate::model::{Outcome, Sheet, counted};

/// The trials behind the odds that a player is shown.
pub const ODDS_FIGHTS: u64 = 100;
/// The part of a win's value that depends on the hit points and surges left.
const FOR_HEALTH: f64 = 0.5;
/// The AI rests before a fight that looks worse than this.
const REST_BELOW: f64 = 0.55;
/// What a boon is worth to it, for each fight that is left.
const BOON_VALUE: f64 = 0.012;

/// How a fight goes with the `quick` AI on both sides.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Outlook {
    pub win_rate: f64,
    /// The hit points and surges that a win costs the whole party, counted in surges.
    pub cost: f64,
    /// From 0 for a loss to 1 for a win that leaves the party unhurt.
    pub(super) value: f64,
}

/// A hero's hit points and surges together, counted in surges.
fn reserve(sheet: &Sheet, hp: i32, surges: u8) -> f64 {
    f64::from(hp.max(0)) / f64::from(sheet.surge_value().max(1)) + f64::from(surges)
}

impl Outlook {
    pub fn of(scenario: &Scenario, fights: u64) -> Result<Self, Illegal> {
        let (mut fight, mut ai, cast) = (Fight::new(scenario, 0), Ai::new(Level::Quick, 0), &scenario.cast);
        let party = || cast.ids().filter(|&hero| cast[hero].team == cast.home_team());
        let (mut most, mut before) = (0.0, 0.0);
        for (sheet, start) in party().map(|hero| (&cast[hero], &scenario.starts[hero.index()])) {
            most += reserve(sheet, sheet.max_hp, sheet.surges);
            before +=
                reserve(sheet, sheet.max_hp - start.wounds, sheet.surges.saturating_sub(start.spent.surges));
        }
        let (mut wins, mut left) = (0.0, 0.0);
        for seed in 0..fights {
            fight.restart(!seed);
            ai.finish(&mut fight)?;
            if fight.outcome() == Some(Outcome::Won(cast.home_team())) {
                let board = fight.board();
                let living = party().filter(|&hero| !board.is_dead(hero));
                left += living
                    .map(|hero| reserve(&cast[hero], board.hp(hero), board.health(hero).surges))
                    .sum::<f64>();
                wins += 1.0;
            }
        }
        Ok(Self {
            win_rate: wins / fights as f64,
            cost: (before - left / f64::max(wins, 1.0)).max(0.0),
            value: ((1.0 - FOR_HEALTH) * wins + FOR_HEALTH * left / most) / fights as f64,
        })
    }

    pub fn cost_in_words(&self) -> String {
        format!("A win costs the party about {}.", counted(self.cost.round() as usize, "surge"))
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
            let value = |card: &Card| {
                let next = gauntlet.with_card(card.clone());
                let encounters = next.build_encounters().unwrap_or_default();
                Ok(outlooks(&next, &encounters, trials)?.iter().map(|outlook| outlook.value).sum())
            };
            cards.iter().map(value).collect::<Result<Vec<f64>, Illegal>>()?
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
