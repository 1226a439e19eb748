//! `nearmiss import`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{Failure, note, outputs, warn};
use crate::content::{self, Export};
use crate::import;
use crate::import::Options;
use crate::model::Label;

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss import ogre.txt --out ogre.toml
  nearmiss import crypt.tmx --walls Stone --out crypt.toml
  nearmiss import dungeon.json --scale 2 --out dungeon.toml")]
pub struct Import {
    /// Stat blocks as text, a .monster, .dnd4e, .tmx, .dd2vtt or .uvtt file, or JSON from Foundry, Tiled or Watabou
    file: PathBuf,
    /// The creature file or scenario to write. The default is standard output
    #[arg(long, short, value_name = "FILE", required_if_eq("json", "true"))]
    out: Option<PathBuf>,
    /// A layer of a Tiled map whose tiles are walls. Repeat it for more
    #[arg(long, value_name = "LAYER")]
    walls: Vec<String>,
    /// Scale a map up by this factor
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=4))]
    scale: Option<u32>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

impl Import {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (name, text) = (self.file.display().to_string(), content::read_text(&self.file)?);
        let options = Options { walls: self.walls, scale: self.scale };
        let imported = import::convert(&name, &text, self.file.parent(), &options)?;
        if imported.layers.is_empty() && !options.walls.is_empty() {
            warn("`--walls` is only for Tiled maps");
        }
        if imported.what != import::ImportKind::Map && options.scale.is_some() {
            warn("`--scale` is only for maps");
        }
        let kind = Export::Import(&imported.toml);
        let toml = kind.text_with_checksum(&imported.toml);
        let no_picture = || {
            imported.picture.iter().for_each(|_| warn("the map's picture is written only with `--out FILE`"))
        };
        let Some(path) = &self.out else {
            no_picture();
            imported.remarks.iter().for_each(note);
            return Ok(write!(out, "{toml}")?);
        };
        let output = outputs::prepare(path, kind, &[Some(&self.file)])?;
        match imported.picture.as_ref().filter(|_| output.is_file()) {
            Some(picture) => {
                content::write_atomically(&path.with_file_name(picture.file_name()), &picture.png)?
            }
            None => no_picture(),
        }
        outputs::write(&output, toml.as_bytes())?;
        if output.is_printed() && !self.json {
            imported.remarks.iter().for_each(note);
            return Ok(());
        }
        let written = Label::from(&*path.to_string_lossy());
        if self.json {
            let report = json!({ "file": written, "summary": imported.summary, "remarks": imported.remarks });
            return Ok(writeln!(out, "{report}")?);
        }
        writeln!(out, "{written}: {}", imported.summary)?;
        Ok(imported.remarks.iter().try_for_each(|remark| writeln!(out, "  {remark}"))?)
    }
}
