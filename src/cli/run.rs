//! `nearmiss run`.

use super::*;
use crate::engine::Tone;

#[derive(Args)]
pub struct Run {
    /// A file, or a built-in scenario's id
    scenario: PathBuf,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    ai: AiLevels,
    /// Print one JSON object for each event, then the final state
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let scenario = self.setup.scenario(&self.scenario)?;
        let (mut fight, seed) = self.setup.start(&scenario);
        let mut lineup = Lineup::new(&self.ai.levels(fight.cast(), Level::Quick)?, seed);
        if scenario.script.is_some() && !self.ai.chosen.is_empty() {
            warn("warning: `--ai` does nothing here, because the scenario's script gives every order");
        }
        let played = match scenario.script {
            Some(_) => fight.follow_script().map_err(Failure::from),
            None => lineup.finish(&mut fight).map_err(Failure::of_ai),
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

pub fn print_line(out: &mut impl Write, (tone, text): (Tone, String)) -> io::Result<()> {
    if tone == Tone::Heading { writeln!(out, "\n{text}") } else { writeln!(out, "  {text}") }
}
