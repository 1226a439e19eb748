//! Opening the game's window from a program of your own.
//!
//! Each function returns when the window is closed. A process can open only one, and only from its main thread.

use thiserror::Error;

use crate::demo::Demo;
use crate::fight::Fight;
use crate::table::{Game, Table};
use crate::window_request::{DebugOutput, GifSource, StartScreen};

/// Why nothing could be shown: there is no display or graphics adapter, or the `gui` feature is off.
#[derive(Debug, Error)]
#[error("{0}")]
pub struct NoWindow(String);

/// Plays a fight, with the seats that its scenario is meant for. A plugin's rule shows in the log and the odds.
pub fn play(fight: Fight) -> Result<(), NoWindow> {
    let table = Table::default_for(fight.scenario());
    open(StartScreen::Fight(Box::new(Game::new(fight, table))), DebugOutput::default())
}

/// Opens the gallery at a demo.
pub fn show(demo: Demo) -> Result<(), NoWindow> {
    open(StartScreen::Gallery(Some(demo)), DebugOutput::default())
}

#[cfg(feature = "gui")]
pub(crate) fn open(screen: StartScreen, debug: DebugOutput) -> Result<(), NoWindow> {
    crate::app::run(screen, debug).map_err(|lack| NoWindow(lack.to_string()))
}

/// Draws a GIF, which needs no display. `progress` hears what share of it is done.
#[cfg(feature = "gui")]
pub(crate) fn record(subject: &GifSource, progress: impl FnMut(f32)) -> Result<Vec<u8>, NoWindow> {
    Ok(crate::app::record(subject, progress))
}

#[cfg(not(feature = "gui"))]
const NO_GRAPHICS: &str =
    "this build has no window or pictures, because it was made with `--no-default-features`";

#[cfg(not(feature = "gui"))]
pub(crate) fn open(_: StartScreen, _: DebugOutput) -> Result<(), NoWindow> {
    Err(NoWindow(NO_GRAPHICS.into()))
}

#[cfg(not(feature = "gui"))]
pub(crate) fn record(_: &GifSource, _: impl FnMut(f32)) -> Result<Vec<u8>, NoWindow> {
    Err(NoWindow(NO_GRAPHICS.into()))
}
