//! Keeps a browser's address and the screen in step, both ways.

use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::fight::PreviousScreen;
use super::gallery::Gallery;
use super::gauntlet;
use super::link_dialog::{LinkDialog, link_of_fight};
use super::scenarios::{Entrance, ScenarioMenu};
use crate::app::platform::{Address, AddressChange, Visit, files};
use crate::app::session::{ActiveGame, ActiveGauntlet, EarnedMedals, TriedDemo, saving, start_fight};
use crate::app::ui::Screen;
use crate::content::FileError;
use crate::link::{Link, Page};
use crate::table::{Autosave, DataFolder, Game, Table};

pub fn plugin(app: &mut App) {
    app.add_message::<Visit>()
        .add_message::<AddressChange>()
        .init_resource::<Published>()
        .add_systems(PreUpdate, follow_visit)
        .add_systems(OnEnter(Screen::Fight), |mut published: ResMut<Published>| published.subject = None)
        .add_systems(PostUpdate, publish);
}

/// What the address bar shows.
#[derive(Resource, Default)]
struct Published {
    address: Address,
    /// `None` just after a visit, whose place in the history the next address takes.
    screen: Option<Screen>,
    /// A link is slow to write, so that is done only when this changes.
    subject: Option<Subject>,
}

/// What tells one thing on a screen from another.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Demo(usize),
    Gauntlet(u64),
    WholeScreen,
}

fn follow_visit(
    mut visits: MessageReader<Visit>,
    (folder, mut published): (Res<DataFolder>, ResMut<Published>),
    mut commands: Commands,
) {
    let Some(Visit(Address { fragment, file })) = visits.read().last() else { return };
    *published = default();
    commands.remove_resource::<LinkDialog>();
    let opened: Result<(), FileError> = match file.as_deref().filter(|file| files::has_file(file)) {
        Some(file) => saving::load(&folder, file).map(|loaded| loaded.show(&mut commands)),
        None => Link::read(fragment).map(|link| open(link, &mut commands)),
    };
    if let Err(error) = opened {
        commands.set_state(Screen::Title);
        commands.insert_resource(LinkDialog::Fault("That could not be opened", error));
    }
}

fn open(link: Link, commands: &mut Commands) {
    match link {
        Link::Title => commands.set_state(Screen::Title),
        Link::Page(Page::Campaign) => {
            commands.run_system_cached(|mut menu: ResMut<ScenarioMenu>, medals: Res<EarnedMedals>| {
                menu.enter(Entrance::Campaign, &medals)
            });
            commands.set_state(Screen::Scenarios);
        }
        Link::Page(Page::Gallery) => commands.set_state(Screen::Gallery),
        Link::Page(Page::Lab) => commands.set_state(Screen::Lab),
        Link::Page(Page::Editor) => commands.set_state(Screen::Editor),
        Link::Page(Page::Gauntlet) => gauntlet::begin(commands, None),
        Link::Gauntlet(seed) => gauntlet::begin(commands, Some(seed)),
        Link::Demo(demo) => {
            Gallery::turn_to(commands, demo);
            commands.set_state(Screen::Gallery);
        }
        Link::Position(demo, position) => {
            TriedDemo::start(commands, &demo, *position);
            Gallery::turn_to(commands, demo);
            commands.insert_resource(PreviousScreen(Screen::Gallery));
        }
        Link::Fight(scenario, seed) => {
            let seed = seed.unwrap_or_else(|| rand::random::<u32>().into());
            start_fight(
                commands,
                ActiveGame::new(Game::start(&scenario, Table::default_for(&scenario), seed)),
            );
        }
    }
}

#[derive(SystemParam)]
struct OnScreen<'w> {
    screen: Res<'w, State<Screen>>,
    game: Option<Res<'w, ActiveGame>>,
    demo: Option<Res<'w, TriedDemo>>,
    gauntlet: Option<Res<'w, ActiveGauntlet>>,
    gallery: Option<Res<'w, Gallery>>,
    first_seed: Res<'w, gauntlet::FirstSeed>,
}

impl OnScreen<'_> {
    fn seed(&self) -> Option<u64> {
        self.gauntlet.as_ref().map(|run| run.get().seed).or(self.first_seed.0)
    }

    fn subject(&self) -> Subject {
        match (self.screen.get(), &self.gallery, self.seed()) {
            (Screen::Gallery, Some(gallery), _) => Subject::Demo(gallery.chosen),
            (Screen::Gauntlet, _, Some(seed)) => Subject::Gauntlet(seed),
            _ => Subject::WholeScreen,
        }
    }

    fn link(&self) -> Option<Link> {
        Some(match self.screen.get() {
            Screen::Title => Link::Title,
            Screen::Scenarios => Link::Page(Page::Campaign),
            Screen::Lab => Link::Page(Page::Lab),
            Screen::Editor => Link::Page(Page::Editor),
            Screen::Gauntlet => self.seed().map_or(Link::Page(Page::Gauntlet), Link::Gauntlet),
            Screen::Gallery => Link::Demo(self.gallery.as_ref()?.demo().clone()),
            Screen::Fight => {
                let game = self.game.as_ref().filter(|game| !game.is_replay)?;
                link_of_fight(game, self.demo.as_deref(), self.gauntlet.as_deref())
            }
        })
    }

    fn file(&self) -> Option<&Path> {
        match (self.screen.get(), &self.game) {
            (Screen::Fight, Some(game)) if !game.is_in_gauntlet => game.autosave.as_ref().map(Autosave::path),
            (Screen::Fight | Screen::Gauntlet, _) => self.gauntlet.as_ref()?.path(),
            _ => None,
        }
    }
}

/// Another screen is a new place in the history, but all of one gauntlet is a single place.
fn publish(shown: OnScreen, mut published: ResMut<Published>, mut changes: MessageWriter<AddressChange>) {
    let (screen, subject, file) = (Some(*shown.screen.get()), Some(shown.subject()), shown.file());
    let is_same_file = published.address.file.as_deref() == file;
    let fragment = match (published.screen, published.subject) == (screen, subject) {
        true if is_same_file => return,
        true => published.address.fragment.clone(),
        false => shown.link().and_then(|link| link.fragment().ok()).unwrap_or_default(),
    };
    let address = Address { fragment, file: file.map(Path::to_owned) };
    let is_new_place =
        published.screen.is_some_and(|it| Some(it) != screen) && !(is_same_file && file.is_some());
    changes.write(if is_new_place { AddressChange::Add } else { AddressChange::Replace }(address.clone()));
    *published = Published { address, screen, subject };
}
