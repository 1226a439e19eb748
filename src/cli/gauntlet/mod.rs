//! `nearmiss gauntlet`.

mod auto;
mod text;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::{AiLevels, Failure, note, open_window, parse_seed};
use crate::ai::Level;
use crate::content::Subfolder;
use crate::gauntlet::{Gauntlet, GauntletFile, PARTY_SIZE};
use crate::model::{BadText, Id};
use crate::skirmish::default_party;
use crate::table::{DataFolder, Player, Roller, Seat, Table};
use crate::window_request::{GauntletStart, StartScreen};

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss gauntlet
  nearmiss gauntlet --text --seed 7 --party halberdier,rogue,captain,sorcerer --players 2
  nearmiss gauntlet --auto --seed 7 --ai heroes=quick --ai monsters=quick")]
pub struct GauntletCommand {
    /// The same seed deals the same cards, fights and dice
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<u64>,
    /// Four comma-separated hero ids. Without it you are asked, and `--auto` takes one of each role
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    party: Vec<Id>,
    /// How many people share the heroes
    #[arg(long, value_name = "N", conflicts_with = "auto", value_parser = clap::value_parser!(u8).range(1..=PARTY_SIZE as i64))]
    players: Option<u8>,
    #[command(flatten)]
    ai: AiLevels,
    /// Continue the run that was played last
    #[arg(long = "continue", conflicts_with_all = ["seed", "party", "players", "auto", "load", "chosen"])]
    resume: bool,
    /// Continue the run in this file, or read the story of a finished one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "party", "players", "auto", "chosen"])]
    load: Option<PathBuf>,
    /// Play in the terminal
    #[arg(long, conflicts_with = "auto")]
    text: bool,
    /// Let the AI draft and play it all. Both sides are `smart` by default
    #[arg(long)]
    auto: bool,
    /// With `--auto`, print one JSON object for each choice and fight. In the window, print each fight as `play --json` does
    #[arg(long, conflicts_with = "text")]
    json: bool,
}

impl GauntletCommand {
    pub fn run(self, fps: bool, out: &mut impl Write) -> Result<(), Failure> {
        let (levels, seed) = (self.levels()?, self.seed.unwrap_or_else(|| rand::random::<u32>().into()));
        let party = if self.party.is_empty() { default_party() } else { self.party.clone() };
        if self.auto {
            return auto::play(Gauntlet::new(seed, &party)?, levels, self.json, out);
        }
        let data = DataFolder::in_default_place();
        let latest =
            data.items().into_iter().find(|item| item.subfolder == Subfolder::Gauntlets).map(|it| it.path);
        let file = if let Some(path) = self.load.as_ref().or(latest.as_ref().filter(|_| self.resume)) {
            GauntletFile::load(&data, path)?
        } else if self.resume {
            return Err(Failure::bad_input(
                "there is no unfinished gauntlet; leave out `--continue` to start one",
            ));
        } else if self.text {
            latest.inspect(|_| {
                note("An unfinished gauntlet is saved. To go on with it instead, add `--continue`.")
            });
            let party = if self.party.is_empty() { text::ask_for_party(out)? } else { Some(party) };
            let Some(party) = party else { return Ok(()) };
            self.start(seed, &party, levels)?
        } else if self.party.is_empty() && self.players.is_none() && self.ai.chosen.is_empty() {
            return open_window(StartScreen::Gauntlet(GauntletStart::PickParty(self.seed)), self.json, fps);
        } else {
            self.start(seed, &party, levels)?
        };
        if self.text {
            return text::play(file, data, out);
        }
        open_window(StartScreen::Gauntlet(GauntletStart::Run(Box::new(file))), self.json, fps)
    }

    /// The heroes' and the monsters'.
    fn levels(&self) -> Result<[Level; 2], BadText> {
        const TEAMS: [&str; 2] = ["heroes", "monsters"];
        let mut levels = [Level::Smart; 2];
        for (team, level) in &self.ai.chosen {
            let place = TEAMS.iter().position(|known| known.eq_ignore_ascii_case(team));
            levels[place.ok_or_else(|| BadText::unknown("team", team, TEAMS))?] = *level;
        }
        Ok(levels)
    }

    fn start(&self, seed: u64, party: &[Id], [_, monsters]: [Level; 2]) -> Result<GauntletFile, BadText> {
        let (mut gauntlet, players) = (Gauntlet::new(seed, party)?, usize::from(self.players.unwrap_or(1)));
        let heroes = (0..PARTY_SIZE).map(|place| Seat::Person(Player(place % players)));
        let (players, seats) = (vec![String::new(); players], heroes.chain([Seat::Ai(monsters)]).collect());
        gauntlet.reseat(&Table { players, seats, game_master: None, roller: Roller::Game });
        Ok(GauntletFile::new(gauntlet))
    }
}
