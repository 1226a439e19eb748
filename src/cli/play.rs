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
    /// Play in the terminal, with typed orders
    #[arg(long)]
    text: bool,
}

impl Play {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let scenario = self.setup.scenario(&self.scenario)?;
        let mut seats = Seats::as_meant(&scenario);
        for (team, seat) in &self.seat {
            *seats.of(scenario.cast.find_team(team)?) = *seat;
        }
        let (mut fight, seed) = self.setup.start(&scenario);
        fight.follow_script()?;
        if self.text {
            writeln!(out, "{} (seed {seed})", scenario.name())?;
            text_play::play(fight, &seats, &mut io::stdin().lock(), !io::stdin().is_terminal(), out)
        } else {
            open_window(Some((fight, seats)))
        }
    }
}

pub fn open_menu() -> Result<(), Failure> {
    open_window(None)
}

fn open_window(fight: Option<(Fight, Seats)>) -> Result<(), Failure> {
    #[cfg(feature = "gui")]
    let opened = crate::app::run(fight).map_err(|lack| lack.to_string());
    #[cfg(not(feature = "gui"))]
    let opened = {
        drop(fight);
        Err("this build has no window, because it was made with `--no-default-features`")
    };
    opened.map_err(|why| {
        Failure::Other(format!("{why}. To play in the terminal instead, run `nearmiss play --text`."))
    })
}
