//! `nearmiss completions`.

use std::io::Write;

use clap::Args;
use clap_complete::Shell;

use super::Failure;

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss completions bash > nearmiss.bash    # then source it from .bashrc
  nearmiss completions zsh > _nearmiss         # then move it to a folder in $fpath
  nearmiss completions powershell > nearmiss.ps1")]
pub struct Completions {
    /// The shell to generate completions for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: clap::Command, out: &mut impl Write) -> Result<(), Failure> {
        // The generator panics if a write fails, as one to a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "nearmiss", &mut script);
        Ok(out.write_all(&script)?)
    }
}
