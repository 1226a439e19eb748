//! `nearmiss run`.

use super::*;
use crate::{
    ai::{Ai, Level},
    engine::Tone,
};

#[derive(Args)]
pub struct Run {
    /// A file, or a built-in scenario's id
    scenario: PathBuf,
    #[command(flatten)]
    setup: Setup,
    /// How a team's AI plays: random, quick (the default) or smart
    #[arg(long, value_name = "TEAM=LEVEL", value_parser = for_team::<Level>)]
    ai: Vec<(String, Level)>,
    /// Print one JSON object for each event, then the final state
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let scenario = self.setup.scenario(&self.scenario)?;
        let (mut fight, seed) = self.setup.start(&scenario);
        let mut players: Vec<Ai> = fight.cast().teams().map(|_| Ai::new(Level::default(), seed)).collect();
        for (team, level) in &self.ai {
            players[fight.cast().find_team(team)?.index()] = Ai::new(*level, seed);
        }
        if scenario.script.is_some() && !self.ai.is_empty() {
            warn("warning: `--ai` does nothing here, because the scenario's script gives every order");
        }
        let played = match scenario.script {
            Some(_) => fight.follow_script().map_err(Failure::from),
            None => play_out(&mut fight, &mut players),
        };

        if !self.json {
            writeln!(out, "{} (seed {seed})", scenario.name())?;
        }
        for entry in fight.journal() {
            if self.json {
                writeln!(out, "{}", entry.to_json(fight.cast()))?;
            } else if let Some(line) = entry.line(fight.cast()) {
                print_line(out, line)?;
            }
        }
        played?;
        if self.json {
            let mut state = fight.state();
            state["seed"] = seed.into();
            writeln!(out, "{state}")?;
        } else if let Some(prompt) = fight.prompt() {
            writeln!(out, "\nThe script ends here. {prompt}")?;
        }
        Ok(())
    }
}

fn play_out(fight: &mut Fight, players: &mut [Ai]) -> Result<(), Failure> {
    while let Some(asked) = fight.question().map(|ask| ask.creature) {
        let team = fight.board().controller(asked);
        let Some(order) = players[team.index()].decide(fight) else { break };
        fight.give(&order).map_err(|illegal| Failure::Other(format!("the AI went wrong: {illegal}")))?;
    }
    Ok(())
}

pub fn print_line(out: &mut impl Write, (tone, text): (Tone, String)) -> io::Result<()> {
    if tone == Tone::Heading { writeln!(out, "\n{text}") } else { writeln!(out, "  {text}") }
}
