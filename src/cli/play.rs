//! `nearmiss play`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::terminal::{self, Autosaver};
use super::{AiLevels, Failure, FightFlags, campaign, for_team, open_window, print_title};
use crate::ai::Level;
use crate::campaign::Chapter;
use crate::content::Subfolder;
use crate::fight::Fight;
use crate::model::{BadText, Cast, vocabulary};
use crate::table::{Autosave, DataFolder, Game, Roller, Seat, SeatAis, Table};
use crate::window_request::StartScreen;

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss play goat-track
  nearmiss play crossroads --seat monsters=human --rules as-written
  nearmiss play crossroads --text --ai monsters=deep")]
pub struct Play {
    /// A file, or a built-in scenario's id
    #[arg(default_value = "crossroads")]
    scenario: PathBuf,
    #[command(flatten)]
    setup: FightFlags,
    /// Continue a saved fight
    #[arg(long, value_name = "FILE", conflicts_with = "scenario")]
    load: Option<PathBuf>,
    /// Who plays a team. By default, you play the heroes and the AI plays the rest
    #[arg(long, value_name = "TEAM=human|gm|ai", value_parser = for_team::<SeatKind>)]
    seat: Vec<(String, SeatKind)>,
    #[command(flatten)]
    ai: AiLevels,
    /// Who rolls the dice: the game, the players for their own orders, or the table for everything
    #[arg(long, value_name = "game|players|table")]
    dice: Option<Roller>,
    /// While the window is open, print one JSON object for each event, and the state at each question
    #[arg(long, conflicts_with = "text")]
    json: bool,
    /// Play in the terminal, with typed orders
    #[arg(long)]
    text: bool,
}

vocabulary! {
    #[allow(missing_docs)]
    SeatKind, "seat" { Human, Gm, Ai }
}

impl Play {
    pub fn run(self, fps: bool, out: &mut impl Write) -> Result<(), Failure> {
        let data_folder = DataFolder::in_default_place();
        let (mut game, seed) = match &self.load {
            Some(path) => {
                let autosave = Autosave::adopt(&data_folder, Subfolder::Autosaves, path);
                let mut game = self.setup.resume(path)?;
                game.autosave = autosave;
                game.reseat(self.apply_seat_flags(game.table.clone(), game.fight.cast())?);
                (game, None)
            }
            None => {
                let scenario = self.setup.scenario(&self.scenario)?;
                let (table, seed) = (
                    self.apply_seat_flags(Table::default_for(&scenario), &scenario.cast)?,
                    self.setup.seed(&scenario),
                );
                if scenario.script.is_none() {
                    (Game::start(&scenario, table, seed), Some(seed))
                } else {
                    let mut fight = Fight::new(&scenario, seed);
                    fight.follow_script()?;
                    (Game::new(fight, table), Some(seed))
                }
            }
        };
        if !self.text {
            let screen = if self.load.is_some() { StartScreen::Resume } else { StartScreen::Fight };
            return open_window(screen(Box::new(game)), self.json, fps);
        }
        print_title(out, &game.fight, seed)?;
        let scenario = game.fight.scenario();
        if let Some(chapter) = Chapter::named(&scenario.name).filter(|it| it.is_played_in(scenario)) {
            campaign::print_opening(chapter, out)?;
        }
        let mut autosaver = Autosaver::for_fight(data_folder.clone(), &game, self.load.as_deref(), seed);
        autosaver.handle_ctrl_c();
        let (ais, exit) = (SeatAis::new(seed.unwrap_or(0)), autosaver.exit.clone());
        terminal::play(&mut game, ais, exit, &mut |game| autosaver.save_fight(game), out)?;
        campaign::award_medals(&game, &data_folder, out)?;
        Ok(autosaver.finish(out)?)
    }

    fn apply_seat_flags(&self, mut table: Table, cast: &Cast) -> Result<Table, BadText> {
        for (team, kind) in &self.seat {
            let team = cast.find_team(team)?;
            match kind {
                SeatKind::Ai if table.is_human(cast, team) => {
                    table.seat_team(cast, team, Seat::Ai(Level::Smart))
                }
                SeatKind::Ai => {}
                SeatKind::Human | SeatKind::Gm => table.seat_someone(cast, team),
            }
            let first = table.team_seats(cast, team).next();
            if let (SeatKind::Gm, Some(Seat::Person(player))) = (kind, first) {
                table.game_master = Some(player);
            }
        }
        for (team, level) in &self.ai.chosen {
            let team = cast.find_team(team)?;
            let seats = cast.ids().zip(&mut table.seats).filter(|(creature, _)| cast[*creature].team == team);
            seats
                .filter(|(_, seat)| matches!(seat, Seat::Ai(_)))
                .for_each(|(_, seat)| *seat = Seat::Ai(*level));
        }
        Ok(Table { roller: self.dice.unwrap_or(table.roller), ..table })
    }
}
