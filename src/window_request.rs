//! What the window is asked to open on. A build with no window knows the request too, to turn it down.

use crate::demo::Demo;
use crate::draft::Draft;
use crate::fight::Replay;
use crate::gauntlet::GauntletFile;
use crate::table::Game;

pub enum StartScreen {
    Menu,
    /// A fight, shown from its start.
    Fight(Box<Game>),
    /// A fight, shown from where it stands.
    Resume(Box<Game>),
    Replay(Box<Replay>),
    /// The gauntlet: this run, or the page that starts one.
    Gauntlet(GauntletStart),
    /// The gallery, at this demo or at its first.
    Gallery(Option<Demo>),
    /// The editor, at this draft or where it was left.
    Editor(Option<Box<Draft>>),
}

pub enum GauntletStart {
    Run(Box<GauntletFile>),
    /// The player picks the party, for this seed or a random one.
    PickParty(Option<u64>),
}

/// What is to be drawn into a GIF.
pub enum GifSource {
    Demo(Demo),
    Replay(Box<Replay>),
}

/// What is printed while the window is open.
#[derive(Clone, Copy, Default)]
pub struct DebugOutput {
    pub json: bool,
    pub fps: bool,
}
