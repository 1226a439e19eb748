//! The window.

use crate::fight::{Fight, Seats};

pub fn run(_: Option<(Fight, Seats)>) -> Result<(), &'static str> {
    Err("this build has no window")
}
