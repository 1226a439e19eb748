//! Autosaves a terminal fight, and on exit prints how to continue it.

use std::{
    io,
    io::Write,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{
    cli::print::warn,
    content::FileError,
    table::{DataFolder, Game},
};

/// Clears the screen and all that has scrolled off it.
pub const WIPE: &str = "\x1b[H\x1b[2J\x1b[3J";
/// Used, in the current folder, if the data folder cannot be written.
const SPARE_LIBRARY: &str = "nearmiss-data";

pub struct Keeper {
    library: DataFolder,
    pub farewell: Farewell,
    /// Whether the fight is over, and has its replay.
    is_done: bool,
    has_warned: bool,
}

/// What to print on leaving. It is shared with the Ctrl-C handler's thread.
#[derive(Clone)]
pub struct Farewell(Arc<Mutex<Parting>>);

pub struct Parting {
    words: String,
    /// Whether the screen shows secrets, and so must be cleared first.
    pub wipes: bool,
}

impl Farewell {
    pub fn lock(&self) -> MutexGuard<'_, Parting> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Keeper {
    /// `loaded` is the save that the fight came from, and `seed` the seed of a new one.
    pub fn new(library: DataFolder, game: &Game, loaded: Option<&Path>, seed: Option<u64>) -> Self {
        let is_done = game.fight.outcome().is_some();
        let has_people = game.fight.cast().teams().any(|team| game.table.is_human(game.fight.cast(), team));
        let words = match (loaded, seed) {
            (Some(path), _) if !is_done => how_to_resume(path),
            (_, Some(seed)) if !is_done && has_people => {
                format!("Nothing to save yet. To start this fight again, use `--seed {seed}`.\n")
            }
            _ => String::new(),
        };
        let farewell = Farewell(Arc::new(Mutex::new(Parting { words, wipes: false })));
        Self { library, farewell, is_done, has_warned: false }
    }

    /// Makes Ctrl-C leave as `quit` does.
    pub fn heed_interrupt(&self) {
        let farewell = self.farewell.clone();
        // If no handler can be set, Ctrl-C still finds the fight saved.
        let _ = ctrlc::set_handler(move || {
            let parting = farewell.lock();
            let mut out = io::stdout().lock();
            let _ = write!(out, "{}\n{}", if parting.wipes { WIPE } else { "" }, parting.words);
            let _ = out.flush();
            std::process::exit(0);
        });
    }

    pub fn keep(&mut self, game: &mut Game) {
        if self.is_done {
            return;
        }
        // While this lock is held, Ctrl-C waits for the write to finish.
        let mut parting = self.farewell.lock();
        let kept = game.keep(&self.library).or_else(|error| {
            let spare = DataFolder(Some(SPARE_LIBRARY.into()));
            let kept = game.keep(&spare).map_err(|_| error)?;
            self.library = spare;
            Ok::<_, FileError>(kept)
        });
        self.is_done = game.fight.outcome().is_some();
        match kept {
            Ok(None) => {}
            Ok(Some(path)) if self.is_done => {
                parting.words = format!("To watch the replay:\n  nearmiss replay {}\n", quoted(&path))
            }
            Ok(Some(path)) => (parting.words, self.has_warned) = (how_to_resume(&path), false),
            Err(error) => {
                parting.words = format!("The fight could not be saved. {error}.\n");
                if !std::mem::replace(&mut self.has_warned, true) {
                    warn(format_args!("{error}. To keep this fight, type `save FILE`"));
                }
            }
        }
    }

    pub fn take_leave(mut self, game: &mut Game, out: &mut impl Write) -> io::Result<()> {
        self.keep(game);
        let words = self.farewell.lock().words.clone();
        write!(out, "{words}")
    }
}

fn how_to_resume(path: &Path) -> String {
    format!("The fight is saved. To continue it:\n  nearmiss play --text --load {}\n", quoted(path))
}

/// A path quoted for the platform's shell.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    if text.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter)) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
