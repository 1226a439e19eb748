//! Files that come in by picker or by drop, and go out as downloads.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::FileDragAndDrop;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::platform::shared::FilePurpose;
use crate::app::platform::sleep::StayAwake;
use crate::content::FileError;
use crate::table::{DataFolder, file_stem};

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = openPicker)]
    fn open_picker(ending: Option<&str>);
    /// It is empty if the picker was closed with no file.
    #[wasm_bindgen(js_name = takeChosen)]
    fn take_chosen() -> Option<String>;
    #[wasm_bindgen(js_name = takeDropped)]
    fn take_dropped() -> Vec<String>;
    fn download(name: &str, bytes: &[u8]);
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, catch_drops);
}

fn catch_drops(window: Single<Entity, With<Window>>, mut commands: Commands) {
    for path in take_dropped() {
        commands.write_message(FileDragAndDrop::DroppedFile { window: *window, path_buf: path.into() });
        commands.write_message(StayAwake);
    }
}

/// The browser's dialog, while it is open.
pub struct FilePicker;

impl FilePicker {
    pub fn open(purpose: FilePurpose, _suggested: Option<&Path>) -> Self {
        open_picker(purpose.filter().map(|(_, ending)| ending));
        Self
    }

    pub fn take_result(&mut self) -> Option<Option<PathBuf>> {
        take_chosen().map(|path| (!path.is_empty()).then(|| path.into()))
    }
}

/// Gives the user a file, and returns what to tell them.
pub fn export(_: &DataFolder, _: &str, name: &str, ending: &str, bytes: &[u8]) -> Result<String, FileError> {
    let name = format!("{}.{ending}", file_stem(name));
    download(&name, bytes);
    Ok(format!("Downloaded as {name}"))
}
