//! `nearmiss schema`.

use std::io::Write;

use clap::Args;

use super::failure::Failure;
use crate::content::Form;

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss schema > scenario.json    # then start a scenario with the line #:schema scenario.json
  nearmiss schema creatures > creatures.json")]
pub struct Schema {
    /// The kind of file
    #[arg(value_enum, default_value_t)]
    kind: Form,
}

impl Schema {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        Ok(writeln!(out, "{:#}", self.kind.schema())?)
    }
}
