//! What the window is asked to open on. A build with no window knows the request too, to turn it down.

use crate::{fight::Replay, table::Game};

pub enum Opening {
    Menu,
    /// A fight, shown from its start.
    Fight(Box<Game>),
    /// A fight, shown from where it stands.
    Resume(Box<Game>),
    Replay(Box<Replay>),
}
