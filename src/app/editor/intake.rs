//! The Import dialog: pasted text or a file, what the game makes of it, and what it had to leave out.

use std::path::{Path, PathBuf};

use egui::vec2;

use super::{
    Stock, Wish, Work,
    opener::typed_path,
    screen::{Verdict, ask},
    stat_form::column,
    work,
};
use crate::{
    app::{library::Library, prelude::*, token_file},
    content::{self, Checked, DemoFile, FileError, Source},
    draft::{self, Draft},
    import::{self, Fate, Options, What},
};

const PASTED: &str = "the pasted text";

#[derive(Default)]
pub struct Intake {
    text: String,
    path: String,
    options: Options,
    /// The layers of a map, of which some are its walls.
    layers: Vec<String>,
    /// `None` until what is given has been read.
    haul: Option<Result<Option<Haul>, FileError>>,
    /// Files that were dropped with this one.
    waiting: Vec<PathBuf>,
}

/// What has been read, and what taking it would do.
struct Haul {
    summary: String,
    remarks: Vec<String>,
    sheets: Vec<Sheet>,
    is_map: bool,
    wish: Wish,
}

/// A file for the user's folder.
#[derive(Clone)]
pub struct Parcel {
    shelf: &'static str,
    name: String,
    ending: String,
    bytes: Vec<u8>,
    /// The first creature in it.
    pub creature: Option<Id>,
}

impl Parcel {
    fn of(shelf: &'static str, path: &Path, bytes: Vec<u8>) -> Self {
        let word = |part: Option<&std::ffi::OsStr>| work::stem(&part.unwrap_or_default().to_string_lossy());
        Self { shelf, name: word(path.file_stem()), ending: word(path.extension()), bytes, creature: None }
    }

    pub fn shelve(&self, library: &Library) -> Result<PathBuf, FileError> {
        library.add_own(self.shelf, &self.name, &self.ending, &self.bytes)
    }
}

impl Haul {
    fn of(summary: impl Into<String>, wish: Wish) -> Self {
        Self { summary: summary.into(), remarks: Vec::new(), sheets: Vec::new(), is_map: false, wish }
    }

    /// Any whose id is taken gets a number, so that it hides nobody and nobody hides it.
    fn of_creatures(source: &Source, stock: &Stock) -> Result<Self, FileError> {
        let text = draft::with_free_ids(source, |id| stock.creature(id).is_some())?;
        let Checked::Creatures(sheets) = content::check(&Source::new(PASTED, &text))? else {
            return Err(source.fault("there is no creature in it; give a creature file or a stat block"));
        };
        let creature = sheets.first().map(|sheet| sheet.id.clone());
        let name = format!("{}.toml", work::stem(creature.as_deref().unwrap_or_default()));
        let parcel = Parcel { creature, ..Parcel::of("creatures", Path::new(&name), text.into()) };
        let summary = listed(sheets.iter().map(|sheet| &sheet.name));
        Ok(Self { sheets, ..Self::of(summary, Wish::Shelve(parcel)) })
    }
}

impl Intake {
    pub fn of_text(text: String) -> Self {
        Self { text, ..default() }
    }

    pub fn of_file(path: PathBuf) -> Self {
        Self { path: path.display().to_string(), ..default() }
    }

    pub fn queue(&mut self, path: PathBuf) {
        self.waiting.push(path);
        if !matches!(self.haul, None | Some(Ok(Some(_)))) {
            self.has_more();
        }
    }

    /// Turns to the next file that was dropped, if there is one.
    pub fn has_more(&mut self) -> bool {
        let Some(next) = self.waiting.pop() else { return false };
        *self = Self { waiting: std::mem::take(&mut self.waiting), ..Self::of_file(next) };
        true
    }

    fn read(&mut self, stock: &Stock) -> Result<Option<Haul>, FileError> {
        let path = typed_path(&self.path);
        let is_picture = |path: &&PathBuf| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("png") || it.eq_ignore_ascii_case("svg"))
        };
        if let Some(path) = path.as_ref().filter(is_picture) {
            token_file::read(path, &[32])?;
            let parcel = Parcel::of("pictures", path, content::read_bytes(path)?);
            let summary = format!("A picture, for any creature whose id or Picture is “{}”", parcel.name);
            return Ok(Some(Haul::of(summary, Wish::Shelve(parcel))));
        }
        let (name, text, source) = match &path {
            Some(path) => (path.display().to_string(), content::read_text(path)?, Source::open(path)?),
            None if self.text.trim().is_empty() => return Ok(None),
            None => (PASTED.into(), self.text.clone(), Source::new(PASTED, &self.text)),
        };
        if source.parse::<toml::Table>().is_ok() {
            return ours(&source, path, stock).map(Some);
        }
        let imported = import::convert(&name, &text, source.nearby.beside.as_deref(), &self.options)?;
        let (converted, is_map) = (Source::new(&name, &imported.toml), matches!(imported.what, What::Map));
        self.layers = imported.layers;
        let haul = match is_map {
            true => Haul::of("", Wish::Begin(Box::new(Work::unsaved(Draft::read(&converted)?)))),
            false => Haul::of_creatures(&converted, stock)?,
        };
        // What is kept as text is already on the card.
        let unseen = imported.remarks.iter().filter(|remark| remark.fate != Fate::Kept);
        let remarks = unseen
            .map(
                |remark| {
                    if haul.sheets.len() > 1 { remark.to_string() } else { capitalized(&remark.brief()) }
                },
            )
            .collect();
        Ok(Some(Haul { summary: imported.summary, remarks, is_map, ..haul }))
    }

    pub(super) fn show(&mut self, context: &egui::Context, stock: &Stock) -> Verdict {
        let height = (context.content_rect().height() - 190.0).min(440.0);
        let verdict = ask(context, ("Import", 900.0), |ui| {
            let half = vec2(ui.available_width() / 2.0 - 10.0, height);
            ui.horizontal_top(|ui| {
                column(ui, half, |ui| self.inputs(ui));
                ui.add_space(8.0);
                self.haul = Some(self.haul.take().unwrap_or_else(|| self.read(stock)));
                column(ui, half, |ui| self.findings(ui, stock.art));
            });
            match self.haul.iter().flatten().flatten().next().map(|haul| haul.wish.clone()) {
                wish @ Some(Wish::Begin(_)) => ("Open it", wish),
                wish => ("Add it", wish),
            }
        });
        if matches!(verdict, Verdict::Closed) && self.has_more() { Verdict::Open } else { verdict }
    }

    fn inputs(&mut self, ui: &mut Ui) {
        let wide = ui.available_width();
        let path = widgets::text_field(ui, &mut self.path, "The path of a file", wide, 1000);
        let mut is_changed = path.lost_focus();
        if path.changed() {
            let is_whole = typed_path(&self.path).is_none_or(|path| path.is_file());
            (self.layers, self.options, is_changed) = (Vec::new(), default(), is_whole);
        }
        if self.path.trim().is_empty() {
            let field = egui::TextEdit::multiline(&mut self.text)
                .hint_text(widgets::hint("Or paste a stat block here"));
            let field =
                ui.add(field.font(theme::regular(12.0)).min_size(vec2(wide, ui.available_height() - 8.0)));
            widgets::offer_focus(&field);
            is_changed |= field.changed();
        }
        let Options { walls, scale, .. } = &mut self.options;
        if self.haul.iter().flatten().flatten().any(|haul| haul.is_map) || scale.is_some() {
            let mut is_doubled = *scale == Some(2);
            is_changed |= ui.checkbox(&mut is_doubled, "Twice the size, for room to fight").changed();
            *scale = is_doubled.then_some(2);
        }
        if !self.layers.is_empty() {
            widgets::caption(ui, "The layers that are walls");
        }
        for layer in &self.layers {
            let mut is_wall = walls.contains(layer);
            if ui.checkbox(&mut is_wall, layer).changed() {
                walls.retain(|other| other != layer);
                walls.extend(is_wall.then(|| layer.clone()));
                is_changed = true;
            }
        }
        self.haul.take_if(|_| is_changed);
    }

    fn findings(&self, ui: &mut Ui, art: &Art) {
        const MOST_SHOWN: usize = 12;
        const KNOWN: &str = "Drop a file on the window, give its path, or paste its text.\n\n\
            Monsters: a stat block in either layout, Adventure Tools or Foundry.\n\
            Heroes: Character Builder.\nMaps: Tiled or Watabou.\nPictures: PNG or SVG.";
        let haul = match &self.haul {
            Some(Ok(Some(haul))) => haul,
            Some(Err(fault)) => return drop(ui.label(widgets::fault(&fault.headline()))),
            _ => return drop(ui.label(RichText::new(KNOWN).color(theme::FADED))),
        };
        ui.label(widgets::strong(widgets::quoted(&capitalized(&haul.summary)), 14.0, theme::BALM));
        if let Wish::Begin(work) = &haul.wish {
            let size = vec2(ui.available_width(), 220.0);
            ui.allocate_ui(size, |ui| crate::app::diorama::show(ui, art, work.draft.scenario(), &[], None));
        }
        for sheet in haul.sheets.iter().take(MOST_SHOWN) {
            ui.separator();
            widgets::introduce(ui, sheet);
            widgets::abilities(ui, sheet, &content::presets()[0].1);
        }
        if !haul.remarks.is_empty() {
            widgets::caption(ui, "Assumed or left out");
        }
        haul.remarks.iter().for_each(|remark| drop(ui.label(widgets::faint(widgets::quoted(remark)))));
    }
}

/// One of the game's own files.
fn ours(source: &Source, path: Option<PathBuf>, stock: &Stock) -> Result<Haul, FileError> {
    let copy = |shelf| {
        let name = path.as_deref().unwrap_or(Path::new("pasted")).with_extension("toml");
        Wish::Shelve(Parcel::of(shelf, &name, source.text().into()))
    };
    match content::check(source)? {
        Checked::Creatures(_) => Haul::of_creatures(source, stock),
        Checked::Rules(count) => Ok(Haul::of(format!("A rules file with {count} on"), copy("rules"))),
        Checked::Scenario(_) if DemoFile::is_one(source) => {
            Ok(Haul::of("A demo for the gallery", copy("demos")))
        }
        Checked::Scenario(scenario) => {
            let draft = Draft::read(source)?;
            let work = if path.is_some() { Work::of(draft) } else { Work::unsaved(draft) };
            Ok(Haul::of(scenario.name(), Wish::Begin(Box::new(work))))
        }
        Checked::Settings => Err(source.fault("these are settings; give a creature, a map or a scenario")),
    }
}
