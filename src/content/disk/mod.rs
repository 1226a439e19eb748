//! Reading and writing files safely, whatever is in them.

pub mod encoding;
pub mod export;
pub mod folders;
pub mod output;
pub mod read;
pub mod write;
