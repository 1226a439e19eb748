//! Autosaves a fight or a gauntlet in the terminal, and on exit prints how to continue it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::cli::warn;
use crate::content::FileError;
use crate::table::{DataFolder, Game};

/// Clears the screen and all that has scrolled off it.
pub const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J\x1b[3J";
/// Used, in the current folder, if the data folder cannot be written.
const FALLBACK_FOLDER: &str = "nearmiss-data";

pub struct Autosaver {
    data_folder: DataFolder,
    pub exit: SharedExit,
    /// Whether the fight is over, and has its replay.
    is_done: bool,
    has_warned: bool,
}

/// What to print on leaving. It is shared with the Ctrl-C handler's thread.
#[derive(Clone)]
pub struct SharedExit(Arc<Mutex<Exit>>);

pub struct Exit {
    message: String,
    /// Whether the screen shows secrets, and so must be cleared first.
    pub clears_screen: bool,
}

impl SharedExit {
    pub fn lock(&self) -> MutexGuard<'_, Exit> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Autosaver {
    /// `message` is printed on leaving, unless something is saved first.
    pub fn new(data_folder: DataFolder, message: String) -> Self {
        let exit = SharedExit(Arc::new(Mutex::new(Exit { message, clears_screen: false })));
        Self { data_folder, exit, is_done: false, has_warned: false }
    }

    /// `loaded` is the save that the fight came from, and `seed` the seed of a new one.
    pub fn for_fight(data_folder: DataFolder, game: &Game, loaded: Option<&Path>, seed: Option<u64>) -> Self {
        let is_done = game.fight.outcome().is_some();
        let has_people = game.fight.cast().teams().any(|team| game.table.is_human(game.fight.cast(), team));
        let message = match (loaded, seed) {
            (Some(path), _) if !is_done => how_to_resume(path),
            (_, Some(seed)) if !is_done && has_people => {
                format!("Nothing to save yet. To start this fight again, use `--seed {seed}`.\n")
            }
            _ => String::new(),
        };
        Self { is_done, ..Self::new(data_folder, message) }
    }

    /// Makes Ctrl-C leave as `quit` does.
    pub fn handle_ctrl_c(&self) {
        let exit = self.exit.clone();
        // If no handler can be set, Ctrl-C still finds the fight saved.
        let _ = ctrlc::set_handler(move || {
            let exit = exit.lock();
            let mut out = io::stdout().lock();
            let _ = write!(out, "{}\n{}", if exit.clears_screen { CLEAR_SCREEN } else { "" }, exit.message);
            let _ = out.flush();
            std::process::exit(0);
        });
    }

    pub fn save_fight(&mut self, game: &mut Game) {
        if self.is_done {
            return;
        }
        self.is_done = game.fight.outcome().is_some();
        let how_to_watch =
            |path: &Path| format!("To watch the replay:\n  nearmiss replay {}\n", quoted(path));
        self.save(|data| game.keep(data), if self.is_done { how_to_watch } else { how_to_resume });
    }

    /// `keep` writes a file, if there is anything to keep, and `advice` says what to do with it.
    pub fn save(
        &mut self,
        mut keep: impl FnMut(&DataFolder) -> Result<Option<PathBuf>, FileError>,
        advice: fn(&Path) -> String,
    ) {
        // While this lock is held, Ctrl-C waits for the write to finish.
        let mut exit = self.exit.lock();
        let saved = keep(&self.data_folder).or_else(|error| {
            let fallback = DataFolder(Some(FALLBACK_FOLDER.into()));
            let saved = keep(&fallback).map_err(|_| error)?;
            self.data_folder = fallback;
            Ok::<_, FileError>(saved)
        });
        match saved {
            Ok(None) => {}
            Ok(Some(path)) => (exit.message, self.has_warned) = (advice(&path), false),
            Err(error) => {
                exit.message = format!("The fight could not be saved. {error}.\n");
                if !std::mem::replace(&mut self.has_warned, true) {
                    warn(format_args!("{error}. To keep this fight, type `save FILE`"));
                }
            }
        }
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        let message = self.exit.lock().message.clone();
        write!(out, "{message}")
    }
}

fn how_to_resume(path: &Path) -> String {
    format!("The fight is saved. To continue it:\n  nearmiss play --text --load {}\n", quoted(path))
}

/// A path quoted for the platform's shell.
pub fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    if text.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter)) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
