//! Reading and writing files safely, whatever is in them.

mod encoding;
mod export;
mod folders;
mod output;
mod packed;
mod read;
pub mod store;
mod write;

pub use encoding::{decode, encode_like, with_plain_line_ends};
pub use export::Export;
pub use folders::{Subfolder, user_content_folder};
pub use output::{Backup, Existing, Output, OutputKind};
pub use packed::pack;
pub use read::{SizeLimit, read_bytes, read_text};
pub use write::{make_folder, write_atomically};
