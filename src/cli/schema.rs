//! `nearmiss schema`.

use std::io::Write;

use clap::Args;

use super::Failure;
use crate::content::SchemaKind;

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss schema > scenario.json    # then start a scenario with the line #:schema scenario.json
  nearmiss schema creatures > creatures.json")]
pub struct Schema {
    /// The kind of file
    #[arg(value_enum, default_value_t)]
    kind: SchemaKind,
}

impl Schema {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        Ok(writeln!(out, "{:#}", self.kind.schema())?)
    }
}
