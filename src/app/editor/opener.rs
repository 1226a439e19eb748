//! The dialogs that choose a file: Open and Save as.

use std::path::{Path, PathBuf};

use egui::vec2;

use super::{
    Stock, Wish, Work,
    screen::{Verdict, ask},
    stat_form::column,
    work,
};
use crate::{
    app::{library::Library, prelude::*},
    content::{self, FileError},
};

pub struct Opener {
    unsaved: Vec<PathBuf>,
    path: String,
    fault: Option<FileError>,
}

/// A path as it is pasted from a file manager or a shell.
pub(super) fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim().trim_matches(['"', '\'']).trim_start_matches("file://");
    let home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    (!text.is_empty()).then(|| home.unwrap_or(text.into()))
}

impl Opener {
    pub fn new(library: &Library, present: &Work) -> Self {
        let mut unsaved = work::unsaved(library);
        unsaved.retain(|spare| Some(spare.as_path()) != present.spare());
        Self { unsaved, path: String::new(), fault: None }
    }

    pub(super) fn show(&mut self, context: &egui::Context, stock: &Stock) -> Verdict {
        let mut opened = None;
        let verdict = ask(context, ("Open", 520.0), |ui| {
            let height = (context.content_rect().height() - 270.0).min(360.0);
            column(ui, vec2(ui.available_width(), height), |ui| opened = self.lists(ui, stock));
            let hint = "Or the path of a scenario file";
            let field = widgets::text_field(ui, &mut self.path, hint, ui.available_width(), 1000);
            self.fault.iter().for_each(|fault| drop(ui.label(widgets::fault(&fault.headline()))));
            let path = typed_path(&self.path);
            opened =
                opened.take().or(path.as_deref().filter(|_| widgets::is_entered(&field)).map(Work::open));
            ("Open that path", path.map(|_| Wish::Grip))
        });
        let asked = typed_path(&self.path).filter(|_| matches!(verdict, Verdict::Wished(_)));
        match opened.or(asked.as_deref().map(Work::open)) {
            Some(Ok(work)) => Verdict::Wished(Wish::Begin(Box::new(work))),
            Some(Err(fault)) => {
                self.fault = Some(fault);
                Verdict::Open
            }
            None => verdict,
        }
    }

    fn lists(&mut self, ui: &mut Ui, stock: &Stock) -> Option<Result<Work, FileError>> {
        let (mut opened, row) = (None, |ui: &mut Ui, name: &str| ui.selectable_label(false, name));
        if !self.unsaved.is_empty() {
            widgets::caption(ui, "Not saved yet");
        }
        self.unsaved.retain(|spare| {
            let shown = ui.horizontal(|ui| {
                if row(ui, &spare.file_stem().unwrap_or_default().to_string_lossy()).clicked() {
                    opened = Some(Work::recover(spare));
                }
                let sure = ui.menu_button(icon::TRASH, |ui| ui.button("Throw it away for good").clicked());
                sure.inner == Some(true) && std::fs::remove_file(spare).is_ok()
            });
            !shown.inner
        });
        if !stock.own.scenarios.is_empty() {
            widgets::caption(ui, "Yours");
        }
        for found in &stock.own.scenarios {
            if row(ui, found.item.name()).on_hover_text(found.path.display().to_string()).clicked() {
                opened = Some(Work::open(&found.path));
            }
        }
        widgets::caption(ui, "Built in, to start from");
        for (id, scenario) in content::scenarios() {
            if row(ui, scenario.name()).clicked() {
                opened = Some(Work::open(Path::new(id)));
            }
        }
        opened
    }
}

pub(super) fn suggested_path(work: &Work) -> String {
    let folder = work.path().and_then(Path::parent).map(Path::to_owned).or_else(std::env::home_dir);
    folder.unwrap_or_default().join(work::stem(work.draft.scenario().name()) + ".toml").display().to_string()
}

pub(super) fn save_as(context: &egui::Context, path: &mut String) -> Verdict {
    let wish = |path: &str| {
        let mut path = typed_path(path)?;
        path.extension().is_none().then(|| path.set_extension("toml"));
        Some(Wish::Save(Some(path)))
    };
    let mut is_entered = false;
    let verdict = ask(context, ("Save as", 560.0), |ui| {
        let field = widgets::text_field(ui, path, "A path for the new file", ui.available_width(), 1000);
        is_entered = widgets::is_entered(&field);
        widgets::offer_focus(&field);
        ("Save", wish(path))
    });
    wish(path).filter(|_| is_entered).map_or(verdict, Verdict::Wished)
}
