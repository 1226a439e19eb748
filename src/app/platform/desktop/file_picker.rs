//! The platform's own dialogs for choosing a file.

use std::path::{Path, PathBuf};

use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};
use rfd::{AsyncFileDialog, FileHandle};

use crate::app::platform::shared::FilePurpose;

/// A dialog that is open. The window goes on meanwhile.
pub struct FilePicker(Task<Option<FileHandle>>);

impl FilePicker {
    /// It starts in the folder of `suggested`, and for a new file with its name.
    pub fn open(purpose: FilePurpose, suggested: Option<&Path>) -> Self {
        let mut dialog = AsyncFileDialog::new();
        if let Some(folder) = suggested.and_then(Path::parent) {
            dialog = dialog.set_directory(folder);
        }
        if let Some((name, ending)) = purpose.filter() {
            dialog = dialog.add_filter(name, &[ending]);
        }
        let name = suggested.and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        Self(match purpose {
            FilePurpose::SaveScenario => IoTaskPool::get().spawn(dialog.set_file_name(name).save_file()),
            _ => IoTaskPool::get().spawn(dialog.pick_file()),
        })
    }

    /// Once the dialog has closed, the file. There is none if it was cancelled, or if the desktop has no such dialog.
    pub fn take_result(&mut self) -> Option<Option<PathBuf>> {
        check_ready(&mut self.0).map(|chosen| chosen.map(PathBuf::from))
    }
}
