//! What the gallery holds, and what its panels ask for.

use bevy::prelude::*;

use crate::app::demo_player::DemoPlayer;
use crate::app::platform::{Worker, files};
use crate::app::recording::DemoRecording;
use crate::app::ui::Screen;
use crate::app::view::ReplayCommand;
use crate::demo::Demo;
use crate::rulebook::Switch;

#[derive(Resource)]
pub struct Gallery {
    pub(super) demos: Vec<Demo>,
    pub chosen: usize,
    /// `None` until the chosen demo has been loaded.
    pub(super) player: Option<DemoPlayer>,
    pub(super) recording: Option<Recording>,
    pub(super) status: String,
    /// Whether the full text of the rule is open.
    pub(super) is_reading: bool,
    /// The one pane that a phone shows, if the viewer has picked one.
    pub(super) pane: Option<usize>,
    /// The screen that Back goes to.
    pub back: Screen,
}

/// A GIF that is being drawn.
pub(super) struct Recording {
    pub worker: Worker<DemoRecording>,
    pub name: String,
    pub percent: u8,
}

#[derive(Message, Clone, Copy, PartialEq)]
pub(super) enum GalleryAction {
    Choose(usize),
    Playback(ReplayCommand),
    Try,
    Record,
    CopyLink,
    Read,
    /// Adds the rule to the user's own set, or takes it out.
    Keep(Switch, bool),
    Leave,
}

impl Default for Gallery {
    fn default() -> Self {
        Self::at(None)
    }
}

impl Gallery {
    /// The user's demos come after the built-in ones. Any other is put at the top of the list.
    pub fn at(demo: Option<Demo>) -> Self {
        let user = files::user_content().demos.into_iter().filter_map(|found| Demo::read(&found.item).ok());
        let mut demos: Vec<Demo> = Demo::all().into_iter().map(|(_, demo)| demo).chain(user).collect();
        let place =
            |demo: &Demo| demos.iter().position(|other| other.source().text() == demo.source().text());
        let chosen = demo.as_ref().and_then(place);
        demos.splice(..0, demo.filter(|_| chosen.is_none()));
        Self {
            demos,
            chosen: chosen.unwrap_or(0),
            player: None,
            recording: None,
            status: String::new(),
            is_reading: false,
            pane: None,
            back: Screen::Title,
        }
    }

    pub fn demo(&self) -> &Demo {
        &self.demos[self.chosen]
    }
}
