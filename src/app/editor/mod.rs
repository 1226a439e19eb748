//! The editor: a map to paint, creatures to place and change, and a running estimate of how the fight will go.

mod canvas;
mod encounter;
mod gauge;
mod goals;
mod inspector;
mod intake;
mod opener;
mod palette;
mod screen;
mod stat_form;
#[cfg(test)]
mod tests;
mod work;

use std::path::PathBuf;

use bevy::window::{FileDragAndDrop, RequestRedraw};

use self::{
    canvas::Canvas,
    gauge::Gauge,
    intake::Intake,
    opener::Opener,
    palette::Palette,
    stat_form::StatForm,
    work::{Earlier, Work},
};
use super::{
    lab,
    library::Library,
    menu::Home,
    own::{self, Own},
    prelude::*,
    session,
};
use crate::{
    content::{self, FileError},
    draft::{Draft, Edit},
    grid::Terrain,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Wish>()
        .add_systems(OnEnter(Screen::Editor), |mut commands: Commands, mut home: ResMut<Home>| {
            commands.init_resource::<Editor>();
            home.0 = Screen::Editor;
        })
        .add_systems(Startup, resume_opened_file.run_if(resource_exists::<Editor>))
        .add_systems(OnExit(Screen::Editor), |mut editor: ResMut<Editor>| editor.gauge = Gauge::default())
        .add_systems(Update, catch_dropped_files.run_if(not(in_state(Screen::Fight))))
        .add_systems(Update, (grant_wishes, keep_up).chain().run_if(in_state(Screen::Editor)))
        .add_systems(EguiPrimaryContextPass, show.in_set(ScreenPanels).run_if(in_state(Screen::Editor)));
}

/// It stays as it is while its encounter is played or studied.
#[derive(Resource)]
pub struct Editor {
    work: Work,
    tool: Tool,
    chosen: Option<CreatureId>,
    palette: Palette,
    canvas: Canvas,
    gauge: Gauge,
    dialog: Option<Dialog>,
    /// What became of the last thing that was asked for.
    news: Result<String, String>,
}

/// What a click on the map does, where nobody stands.
#[derive(Clone, Debug, Default, PartialEq)]
enum Tool {
    #[default]
    Point,
    Paint(Terrain),
    Place(Id),
    Repeat(CreatureId),
    /// Marks out the exit of the goal in this place.
    Exit(usize),
}

enum Dialog {
    Rules(Box<Rulebook>),
    Stats(Box<StatForm>),
    Open(Opener),
    SaveAs(String),
    Import(Box<Intake>),
}

#[derive(Message, Clone)]
enum Wish {
    Edit(Edit),
    /// Something new has been taken hold of, so the next edit is undone by itself.
    Grip,
    Undo,
    Redo,
    Save(Option<PathBuf>),
    Begin(Box<Work>),
    /// Puts a file on a shelf of the user's folder.
    Shelve(intake::Parcel),
    Play,
    Study,
    Leave,
}

/// It opens on whatever was left unsaved last.
impl FromWorld for Editor {
    fn from_world(world: &mut World) -> Self {
        let left =
            work::unsaved(world.resource::<Library>()).into_iter().find_map(|path| Work::recover(&path).ok());
        let news = left.as_ref().map_or("", |_| "This is your unsaved work, as you left it.");
        Self { news: Ok(news.into()), ..Self::on(left.unwrap_or_default()) }
    }
}

impl Editor {
    pub fn at(draft: Draft) -> Self {
        Self::on(Work::of(draft))
    }

    fn on(work: Work) -> Self {
        let (tool, palette, canvas, gauge) = default();
        Self { work, tool, chosen: None, palette, canvas, gauge, dialog: None, news: Ok(String::new()) }
    }

    /// Takes up any unsaved work on the file that is open, and says so.
    fn resume(&mut self, library: &Library) -> Option<&'static str> {
        self.work.resume(library).map(|earlier| match earlier {
            Earlier::Resumed => "This is your unsaved work. Undo goes back to the file.",
            Earlier::Outdated => "Unsaved work on an older version is under Open.",
        })
    }

    /// Grants a wish that needs nothing but the library, and says what there is to tell.
    fn grant(&mut self, wish: &Wish, library: &Library) -> Result<Option<String>, FileError> {
        let (count, draft) = (self.work.count(), &mut self.work.draft);
        let news = match wish {
            Wish::Grip => {
                draft.end_gesture();
                return Ok(None);
            }
            Wish::Edit(edit) => draft.apply(edit).map(|()| String::new())?,
            Wish::Undo => draft.undo().map(|()| String::new())?,
            Wish::Redo => draft.redo().map(|()| String::new())?,
            Wish::Save(path) => format!("Saved as {}", self.work.save(path.as_deref(), library)?.display()),
            Wish::Begin(work) => {
                let was_saved = self.work.is_saved();
                self.work.keep(library)?;
                *self = Self { palette: std::mem::take(&mut self.palette), ..Self::on(Work::clone(work)) };
                let kept = if was_saved { "" } else { "Your unsaved work is kept, under Open." };
                return Ok(Some(self.resume(library).unwrap_or(kept).into()));
            }
            Wish::Shelve(parcel) => {
                let path = parcel.shelve(library)?;
                if let Some(first) = &parcel.creature {
                    (self.tool, self.palette) = (Tool::Place(first.clone()), Palette::default());
                }
                format!("Added as {}", path.display())
            }
            Wish::Play | Wish::Study | Wish::Leave => return Ok(None),
        };
        // Creatures are known by their places in the list.
        if self.work.count() < count {
            self.chosen = None;
            self.tool =
                Some(self.tool.clone()).filter(|tool| !matches!(tool, Tool::Repeat(_))).unwrap_or_default();
        } else if self.work.count() > count {
            self.chosen = self.work.draft.scenario().cast.ids().last();
        }
        Ok(Some(news))
    }
}

fn resume_opened_file(mut editor: ResMut<Editor>, library: Res<Library>) {
    if let Some(news) = editor.resume(&library) {
        editor.news = Ok(news.into());
    }
}

fn grant_wishes(
    mut wishes: MessageReader<Wish>,
    (mut editor, library): (ResMut<Editor>, Res<Library>),
    mut commands: Commands,
) {
    for wish in wishes.read() {
        if let Some(news) = editor.grant(wish, &library).transpose() {
            editor.news = news.map_err(|error| capitalized(error.message()));
        }
        let scenario = editor.work.draft.scenario();
        match wish {
            Wish::Save(_) | Wish::Shelve(_) => commands.queue(own::gather),
            Wish::Play => {
                let game = Game::start(scenario, Table::as_meant(scenario), rand::random());
                return session::begin(&mut commands, Session::new(game));
            }
            Wish::Study => lab::begin(&mut commands, scenario.clone(), Screen::Editor),
            Wish::Leave => commands.set_state(Screen::Menu),
            _ => {}
        }
    }
}

/// Once the mouse is let go, the work is written down and the estimate begun again.
fn keep_up(
    (editor, library, mouse): (ResMut<Editor>, Res<Library>, Res<ButtonInput<MouseButton>>),
    (mut commands, mut redraw): (Commands, MessageWriter<RequestRedraw>),
) {
    let Editor { work, gauge, news, .. } = editor.into_inner();
    if !mouse.pressed(MouseButton::Left) && gauge.follow(&work.draft) {
        if let Err(error) = work.keep(&library) {
            *news = Err(format!("Unsaved work is not being kept: {}, with Save as.", error.message()));
        }
        let pictures = own::pictures_beside(work.draft.scenario());
        commands.queue(|world: &mut World| own::adopt_all(world, pictures));
    }
    if gauge.tick(work.draft.scenario()) {
        redraw.write(RequestRedraw);
    }
}

fn catch_dropped_files(mut dropped: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for event in dropped.read() {
        let FileDragAndDrop::DroppedFile { path_buf, .. } = event else { continue };
        let path = path_buf.clone();
        commands.set_state(Screen::Editor);
        commands.queue(|world: &mut World| {
            match &mut world.get_resource_or_init::<Editor>().dialog {
                Some(Dialog::Import(intake)) => intake.queue(path),
                // A form that is being filled in is not thrown away.
                Some(Dialog::Stats(_)) => {}
                other => *other = Some(Dialog::Import(Box::new(Intake::of_file(path)))),
            };
        });
    }
}

fn show(
    mut contexts: EguiContexts,
    editor: ResMut<Editor>,
    (art, own, library): (Res<Art>, Res<Own>, Res<Library>),
    mut wishes: MessageWriter<Wish>,
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    wishes.write_batch(screen::lay_out(
        ui,
        editor.into_inner(),
        &Stock { art: &art, own: &own, library: &library },
    ));
    Ok(())
}

/// What the editor draws on, beside the draft.
struct Stock<'a> {
    art: &'a Art,
    own: &'a Own,
    library: &'a Library,
}

impl Stock<'_> {
    /// The user's creatures that no built-in one hides.
    fn own_creatures(&self) -> impl Iterator<Item = &Sheet> {
        let is_free = |sheet: &&Sheet| content::bestiary().iter().all(|other| !other.id.is(&sheet.id));
        self.own.creatures.iter().map(|found| &found.item).filter(is_free)
    }

    fn creature(&self, id: &Id) -> Option<&Sheet> {
        content::bestiary().iter().chain(self.own_creatures()).find(|sheet| sheet.id.is(id))
    }
}
