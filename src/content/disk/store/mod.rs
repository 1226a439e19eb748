//! Where files are: on a disk, or in a browser's storage.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod host;

pub use self::host::{
    check_writable, data_folder, exists, is_file, is_folder, is_lasting, make_folder, modified, names_in,
    read, real_path, remove, rename, replace, settings_folder, size,
};
