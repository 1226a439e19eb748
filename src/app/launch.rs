//! Opens the window, or says in a sentence why it cannot.

use std::{
    env,
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, Ordering},
};

use thiserror::Error;

use super::prelude::*;
use crate::opening::{Extras, Opening};

/// Bevy reports a machine that cannot show a window by panicking. Until this is set, a panic means that.
static OPENED: AtomicBool = AtomicBool::new(false);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, || OPENED.store(true, Ordering::Relaxed));
}

/// What the machine lacks.
#[derive(Debug, Error, PartialEq)]
pub enum Lack {
    #[error("there is no display to open a window on")]
    Display,
    #[error(
        "no graphics adapter was found; install a Vulkan driver (on Debian, `mesa-vulkan-drivers` and `libvulkan1`)"
    )]
    Adapter,
    #[error("the window library {0} is missing; install the package that has it")]
    Library(String),
    #[error("the window could not be opened: {0}")]
    Other(Label),
}

impl Lack {
    fn from_panic(message: &str) -> Self {
        let words = || message.split(|c: char| c.is_whitespace() || "\"'`(),:".contains(c));
        if let Some(library) = words().find(|word| word.starts_with("lib") && word.contains(".so")) {
            Self::Library(library.to_owned())
        } else if message.contains("GPU") || message.contains("adapter") || message.contains("surface") {
            Self::Adapter
        } else if message.contains("NoWaylandLib") {
            Self::Library("libwayland-client.so".into())
        } else if message.contains("event loop") {
            Self::Display
        } else {
            Self::Other(message.into())
        }
    }
}

/// Runs the game until its window is closed.
pub fn run(opening: Opening, extras: Extras) -> Result<(), Lack> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_vendor = "apple")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(Lack::Display);
    }
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) {
            report(info);
        }
    }));

    match panic::catch_unwind(AssertUnwindSafe(|| super::build(opening, extras).run())) {
        Ok(AppExit::Success) => Ok(()),
        Ok(AppExit::Error(_)) => Err(Lack::Other("the renderer failed".into())),
        Err(panic) if OPENED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            let message =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(Lack::from_panic(message.unwrap_or_default()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_library_is_named() {
        let lack = Lack::from_panic("Library libxkbcommon-x11.so could not be loaded.");
        assert_eq!(lack, Lack::Library("libxkbcommon-x11.so".into()));
    }
}
