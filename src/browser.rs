//! What the scripts in `web/` call, in place of a command line.

use std::process::ExitCode;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::platform::{BatchShare, serve};
use crate::app::screens::{gauntlet, scenarios, setup};
use crate::app::{self, recording, session};
use crate::window_request::{DebugOutput, StartScreen};

/// It runs as the program is loaded, in the page and in each worker alike, and so does nothing.
pub fn main() -> ExitCode {
    ExitCode::SUCCESS
}

/// Starts the game in the page's canvas. It then opens whatever the address names.
#[wasm_bindgen]
pub fn start() {
    let Ok(()) = app::run(StartScreen::Menu, DebugOutput::default());
}

/// Does one piece of long work, in a worker.
#[wasm_bindgen]
pub fn work(kind: &str, json: &str) {
    let kinds = [
        serve::<BatchShare>,
        serve::<session::ai::LongThought>,
        serve::<recording::DemoRecording>,
        serve::<gauntlet::OutlookSearch>,
        serve::<scenarios::fitting::FitSearch>,
        serve::<setup::balance::BalanceSearch>,
    ];
    assert!(kinds.iter().any(|serve| serve(kind, json)), "{kind} is not in the list of work");
}
