//! `nearmiss play`, and `nearmiss` alone.

use std::io::IsTerminal;

use super::*;
use crate::fight::{Seat, Seats};

#[derive(Args)]
pub struct Play {
    /// A file, or a built-in scenario's id
    #[arg(default_value = "crossroads")]
    scenario: PathBuf,
    #[command(flatten)]
    setup: Setup,
    /// Who plays a team. Unless told, you play the heroes and the AI the rest
    #[arg(long, value_name = "TEAM=human|ai", value_parser = for_team::<Seat>)]
    seat: Vec<(String, Seat)>,
    #[command(flatten)]
    ai: AiLevels,
    /// While the window is open, print one JSON object for each event, and the state at each question
    #[arg(long, conflicts_with = "text")]
    json: bool,
    /// Play in the terminal, with typed orders
    #[arg(long)]
    text: bool,
}

impl Play {
    pub fn run(self, fps: bool, out: &mut impl Write) -> Result<(), Failure> {
        let scenario = self.setup.scenario(&self.scenario)?;
        let mut seats = Seats::as_meant(&scenario);
        for (team, seat) in &self.seat {
            *seats.of(scenario.cast.find_team(team)?) = *seat;
        }
        let levels = self.ai.levels(&scenario.cast, Level::Smart)?;
        let (mut fight, seed) = self.setup.start(&scenario);
        fight.follow_script()?;
        if self.text {
            writeln!(out, "{} (seed {seed})", scenario.name())?;
            text_play::play(
                fight,
                &seats,
                Lineup::new(&levels, seed),
                &mut io::stdin().lock(),
                !io::stdin().is_terminal(),
                out,
            )
        } else {
            open_window(Some((fight, seats, levels)), self.json, fps)
        }
    }
}

pub fn open_menu(fps: bool) -> Result<(), Failure> {
    open_window(None, false, fps)
}

fn open_window(fight: Option<(Fight, Seats, Levels)>, json: bool, fps: bool) -> Result<(), Failure> {
    #[cfg(feature = "gui")]
    let opened = crate::app::run(fight, crate::app::Extras { json, fps }).map_err(|lack| lack.to_string());
    #[cfg(not(feature = "gui"))]
    let opened = {
        drop((fight, json, fps));
        Err("this build has no window, because it was made with `--no-default-features`")
    };
    opened.map_err(|why| {
        Failure::Other(format!("{why}. To play in the terminal instead, run `nearmiss play --text`."))
    })
}
