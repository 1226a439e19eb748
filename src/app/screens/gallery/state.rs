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
    /// The user's demos come after the built-in ones.
    fn default() -> Self {
        let user = files::user_content().demos.into_iter().filter_map(|found| Demo::read(&found.item).ok());
        Self {
            demos: Demo::all().into_iter().map(|(_, demo)| demo).chain(user).collect(),
            chosen: 0,
            player: None,
            recording: None,
            status: String::new(),
            is_reading: false,
            pane: None,
            back: Screen::Title,
        }
    }
}

impl Gallery {
    pub fn at(demo: Option<Demo>) -> Self {
        let mut gallery = Self::default();
        demo.into_iter().for_each(|demo| gallery.choose(demo));
        gallery
    }

    /// Turns the gallery to a demo, without loading the others again.
    pub fn turn_to(commands: &mut Commands, demo: Demo) {
        commands.queue(|world: &mut World| world.get_resource_or_init::<Self>().choose(demo));
    }

    /// A demo that is not in the list is put at its top.
    fn choose(&mut self, demo: Demo) {
        let place = self.demos.iter().position(|other| other.source().text() == demo.source().text());
        self.demos.splice(..0, place.is_none().then_some(demo));
        (self.chosen, self.player, self.pane) = (place.unwrap_or(0), None, None);
        (self.is_reading, self.back) = (false, Screen::Title);
    }

    pub fn demo(&self) -> &Demo {
        &self.demos[self.chosen]
    }
}
