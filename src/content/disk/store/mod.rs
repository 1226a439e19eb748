//! Where files are: on a disk, or in a browser's storage. Everything that the game reads or writes goes through here.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
pub use browser::{
    check_writable, data_folder, exists, is_file, is_folder, is_lasting, make_folder, modified, names_in,
    read, real_path, remove, rename, replace, settings_folder, size,
};
#[cfg(not(target_family = "wasm"))]
pub use desktop::{
    check_writable, data_folder, exists, is_file, is_folder, is_lasting, make_folder, modified, names_in,
    read, real_path, remove, rename, replace, settings_folder, size,
};
