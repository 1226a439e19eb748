//! Opens the window, or records it as a GIF.

use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::outputs;
use super::print::{note, progress_bar};
use crate::content::{Export, FileError};
use crate::window;
use crate::window_request::{DebugOutput, GifSource, StartScreen};

pub fn open_window(screen: StartScreen, json: bool, fps: bool) -> Result<(), Failure> {
    let instead = match screen {
        StartScreen::Replay(_) | StartScreen::Gallery(_) => "To print its log instead, add `--text`",
        StartScreen::Editor(_) => "A scenario is a text file, which any editor can change",
        StartScreen::Gauntlet(_) => "To play in the terminal instead, add `--text`",
        _ => "To play in the terminal instead, run `nearmiss play --text`",
    };
    window::open(screen, DebugOutput { json, fps })
        .map_err(|why| Failure::Other(format!("{why}. {instead}.")))
}

/// Writes a GIF, with a progress bar.
pub fn record(subject: &GifSource, path: &Path, source: Option<&PathBuf>) -> Result<(), Failure> {
    const STEPS: f32 = 1000.0;
    let output = outputs::prepare(path, Export::Gif, &[source])?;
    if output.is_file() && !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif")) {
        return Err(FileError::of(path, "a recording is a GIF; end its name in `.gif`").into());
    }
    let bar = progress_bar(STEPS as u64);
    let gif = window::record(subject, |share| bar.set_position((share * STEPS) as u64));
    bar.finish_and_clear();
    let gif = gif.map_err(|why| Failure::Other(why.to_string()))?;
    outputs::write(&output, &gif)?;
    note(format_args!("wrote {}, of {:.2} MB", path.display(), gif.len() as f64 / 1e6));
    Ok(())
}
