//! What happened in each fight, and the score.

use serde::{Deserialize, Serialize};

use super::tables::TABLES;
use super::{FIGHTS, Gauntlet};
use crate::fight::{Fight, Summary};
use crate::model::{Label, Outcome, counted, listed};

/// A win scores this, times the number of the fight.
const WIN: u32 = 100;
/// Percentages added to a win.
const HARDER: u32 = 50;
const CLEAN: u32 = 25;
/// For a gauntlet that is won, and for each hero of the first party who is then alive.
const VICTORY: u32 = 1_000;
const SURVIVOR: u32 = 250;

#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    pub name: Label,
    pub is_won: bool,
    pub rounds: u32,
    pub is_harder: bool,
    /// The hero who dealt most damage, and how much.
    pub best: Option<(Label, i32)>,
    /// Damage that the party did to itself.
    pub friendly_fire: i32,
    /// The heroes who dropped to 0 hit points and lived, and those who died.
    pub fell: Vec<Label>,
    pub died: Vec<Label>,
    /// Who joined afterwards.
    pub recruit: Option<Label>,
    pub points: u32,
}

impl Report {
    pub(super) fn of(fight: &mut Fight, index: usize, is_harder: bool) -> Self {
        let rounds = fight.board().round();
        let (cast, records) = (fight.cast(), Summary::of(fight.journal(), fight.cast()).records);
        let heroes = || cast.sheets.iter().zip(&records).filter(|(sheet, _)| sheet.team == cast.home_team());
        let fallen = |died| {
            let those = heroes().filter(|(_, record)| record.fell && record.died == died);
            those.map(|(sheet, _)| sheet.name.clone()).collect::<Vec<_>>()
        };
        let (fell, died) = (fallen(false), fallen(true));
        let is_won = fight.outcome() == Some(Outcome::Won(cast.home_team()));
        let percent =
            100 + HARDER * u32::from(is_harder) + CLEAN * u32::from(fell.is_empty() && died.is_empty());
        let best = heroes().filter(|(_, record)| record.dealt > 0).max_by_key(|(_, record)| record.dealt);
        Self {
            name: fight.scenario().name.clone(),
            best: best.map(|(sheet, record)| (sheet.name.clone(), record.dealt)),
            friendly_fire: heroes().map(|(_, record)| record.friendly_fire).sum(),
            recruit: None,
            points: if is_won { WIN * (index as u32 + 1) * percent / 100 } else { 0 },
            is_won,
            rounds,
            is_harder,
            fell,
            died,
        }
    }

    /// The fight in a few sentences.
    pub fn tell(&self) -> String {
        let result = if self.is_won { "Won" } else { "Lost" };
        let mut told = vec![format!("{result} in {}.", counted(self.rounds as usize, "round"))];
        told.extend(self.best.as_ref().map(|(name, dealt)| format!("{name} dealt most damage: {dealt}.")));
        told.extend(
            (self.friendly_fire > 0).then(|| format!("The party did {} to itself.", self.friendly_fire)),
        );
        told.extend(
            (self.is_won && !self.fell.is_empty())
                .then(|| format!("{} fell, and lived.", listed(&self.fell))),
        );
        told.extend((!self.died.is_empty()).then(|| format!("{} died.", listed(&self.died))));
        told.extend(self.recruit.as_ref().map(|name| format!("{name} joined.")));
        told.join(" ")
    }
}

impl Gauntlet {
    /// How a fight is scored.
    pub fn scoring() -> String {
        format!(
            "A win scores {WIN} times the number of its fight, plus {HARDER}% the harder way and {CLEAN}% if no hero fell."
        )
    }

    pub fn score(&self) -> u32 {
        self.reports.iter().map(|report| report.points).sum::<u32>() + self.victory_points()
    }

    fn victory_points(&self) -> u32 {
        let is_recruit =
            |name: &Label| self.reports.iter().any(|report| report.recruit.as_ref() == Some(name));
        let survivors = self.party.iter().filter(|hero| !is_recruit(&hero.sheet.name)).count() as u32;
        if self.is_won() { VICTORY + SURVIVOR * survivors } else { 0 }
    }

    /// How it ended, or how far it has got.
    pub fn verdict(&self) -> String {
        match self.reports.last().filter(|_| self.is_over()) {
            Some(last) if last.is_won => {
                let standing = listed(self.party.iter().map(|hero| &hero.sheet.name));
                format!("The party came through all {FIGHTS} fights. {standing} lived to tell it.")
            }
            Some(last) => {
                format!("The run ended in fight {} of {FIGHTS}: {}.", self.reports.len(), last.name)
            }
            None => format!("Fight {} of {FIGHTS}.", self.fight_index() + 1),
        }
    }

    /// What has happened since the last fight, if there has been one.
    pub fn news(&self) -> Option<String> {
        let last = self.reports.last()?;
        let has_grown = TABLES.fight[self.reports.len() - 1].level < self.level();
        let grown =
            if has_grown { format!(", and has reached level {}", self.level()) } else { String::new() };
        Some(format!(
            "{}, +{} points. {} The party has spent surges to heal in a short rest{grown}.",
            last.name,
            last.points,
            last.tell()
        ))
    }

    /// The story as plain text, with the score.
    pub fn story_text(&self) -> String {
        let parts =
            self.story().map(|(heading, told, points)| format!("{heading}: {points} points\n   {told}\n"));
        format!(
            "{}\n{}Score: {}, on seed {}.",
            self.verdict(),
            parts.collect::<String>(),
            self.score(),
            self.seed
        )
    }

    /// For each fight that is over, and for a victory: a heading, what happened, and its points.
    pub fn story(&self) -> impl Iterator<Item = (String, String, u32)> {
        let terms =
            format!("{VICTORY} for the win, and {SURVIVOR} for each hero who was there from the start.");
        let victory = self.is_won().then(|| ("Victory".into(), terms, self.victory_points()));
        let fights = self.reports.iter().zip(&self.cards).enumerate().map(|(index, (report, card))| {
            let harder = if report.is_harder { " (the harder way)" } else { "" };
            let rest = if self.rested_before == Some(index) { "Took the extended rest. " } else { "" };
            let told = format!("Drafted {}. {rest}{}", card.rule.title().to_lowercase(), report.tell());
            (format!("{}. {}{harder}", index + 1, report.name), told, report.points)
        });
        fights.chain(victory)
    }
}
