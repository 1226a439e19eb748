//! Opens the window, or explains why it cannot.

use std::env;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use thiserror::Error;

use crate::model::Label;

/// Bevy reports a machine that cannot show a window by panicking. Until this is set, a panic means that.
static OPENED: AtomicBool = AtomicBool::new(false);

const DRIVER_ADVICE: &str = if cfg!(target_os = "windows") {
    "update the graphics driver, which must have DirectX 12 or Vulkan"
} else if cfg!(target_os = "macos") {
    "the game needs a Mac that has Metal"
} else {
    "install a Vulkan driver (on Debian, `mesa-vulkan-drivers` and `libvulkan1`)"
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, || OPENED.store(true, Ordering::Relaxed));
}

#[derive(Debug, Error, PartialEq)]
pub enum LaunchError {
    #[error("there is no display to open a window on")]
    Display,
    #[error("no graphics adapter was found; {DRIVER_ADVICE}")]
    Adapter,
    #[error("the window library {0} is missing; install the package that has it")]
    Library(String),
    #[error("the window could not be opened: {0}")]
    Other(Label),
}

impl LaunchError {
    /// Bevy unwraps the errors of winit and wgpu, so only their text gets here.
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

/// Builds the app, and runs it until its window is closed.
pub fn run(build: impl FnOnce() -> App) -> Result<(), LaunchError> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_vendor = "apple")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(LaunchError::Display);
    }
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) {
            report(info);
        }
    }));

    match panic::catch_unwind(AssertUnwindSafe(|| build().run())) {
        Ok(AppExit::Success) => Ok(()),
        Ok(AppExit::Error(_)) => {
            Err(LaunchError::Other("the renderer failed; start the game again, and choose Continue".into()))
        }
        Err(panic) if OPENED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            let message =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(LaunchError::from_panic(message.unwrap_or_default()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_known_panic_is_recognized() {
        let library = |name: &str| LaunchError::Library(name.into());
        for (message, error) in [
            ("Library libxkbcommon-x11.so could not be loaded.", library("libxkbcommon-x11.so")),
            ("Failed to build event loop: Connection(NoWaylandLib)", library("libwayland-client.so")),
            ("Failed to build event loop: XNotSupported(XOpenDisplayFailed)", LaunchError::Display),
            ("Unable to find a GPU! Make sure you have installed required drivers!", LaunchError::Adapter),
            ("Failed to create wgpu surface", LaunchError::Adapter),
            ("out of memory", LaunchError::Other("out of memory".into())),
        ] {
            assert_eq!(LaunchError::from_panic(message), error);
        }
    }

    /// When this fails, compare the messages above with the new version's source.
    #[test]
    fn the_known_panics_are_those_of_the_locked_versions() {
        let lock = include_str!("../../../../Cargo.lock").replace('\r', "");
        for (name, version) in [("bevy", "0.19."), ("winit", "0.30."), ("xkbcommon-dl", "0.4.")] {
            assert!(lock.contains(&format!("name = \"{name}\"\nversion = \"{version}")), "{name}");
        }
    }
}
