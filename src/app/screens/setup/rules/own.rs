//! The user's named sets of rules.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use crate::app::platform::{document, files};
use crate::app::ui::{icon, theme, widgets};
use crate::content::{self, FileError, Found};
use crate::draft;
use crate::model::{Id, capitalized};
use crate::rulebook::{Rulebook, Switch};
use crate::table::DataFolder;

/// The set that the gallery adds rules to.
const MY_RULES: &str = "my-rules";

#[derive(Resource)]
pub struct OwnRules {
    folder: DataFolder,
    sets: Vec<Found<Rulebook>>,
    /// The name that is being typed, and why it could not be saved.
    name: String,
    fault: Option<FileError>,
}

impl OwnRules {
    pub fn new(folder: DataFolder, sets: Vec<Found<Rulebook>>) -> Self {
        Self { folder, sets, name: String::new(), fault: None }
    }

    pub(super) fn sets(&self) -> &[Found<Rulebook>] {
        &self.sets
    }

    fn find(&self, id: &str) -> Option<&Found<Rulebook>> {
        self.sets.iter().find(|set| set.id.is(id))
    }

    pub fn is_in_my_rules(&self, rule: Switch) -> bool {
        self.find(MY_RULES).is_some_and(|set| set.item.switches.contains(&rule))
    }

    /// Turns one rule on or off in "My rules", as that file stands now.
    pub fn set_in_my_rules(&mut self, rule: Switch, is_on: bool) -> Result<PathBuf, FileError> {
        let file = self.find(MY_RULES).filter(|set| files::has_file(&set.path));
        let read = |set: &Found<Rulebook>| content::read_rules(&files::read_source(&set.path)?.1);
        let mut rules = file.map_or_else(|| Ok(content::no_rules()), read)?;
        rules.switches.retain(|&other| other != rule);
        rules.switches.extend(is_on.then_some(rule));
        self.save(MY_RULES, rules)
    }

    /// A set that has this id is changed in place, and keeps its comments.
    fn save(&mut self, id: &str, rules: Rulebook) -> Result<PathBuf, FileError> {
        if content::preset(id).is_some() || id.parse::<Switch>().is_ok() {
            return Err(FileError::about(id, format!("`{id}` is built in; choose another name")));
        }
        let path = match self.find(id).map(|set| set.path.clone()).filter(|path| files::has_file(path)) {
            Some(path) => {
                let bytes = draft::with_rules(&path.display().to_string(), &files::read(&path)?, &rules)?;
                files::replace(&path, &bytes).map(|()| path)?
            }
            None => self.folder.add_own("rules", id, "toml", &draft::with_rules(id, b"", &rules)?)?,
        };
        let id: Option<Id> = path.file_stem().and_then(|stem| stem.to_string_lossy().parse().ok());
        self.sets.retain(|set| set.path != path);
        self.sets.extend(id.map(|id| Found { id, path: path.clone(), item: rules }));
        Ok(path)
    }

    pub(super) fn save_row(&mut self, ui: &mut Ui, rules: &Rulebook) {
        ui.horizontal(|ui| {
            let field = widgets::text_field(ui, &mut self.name, "A name for these rules", 190.0, 40);
            let id = document::stem(&self.name);
            let (is_named, existing) = (!self.name.trim().is_empty(), self.find(&id));
            let is_saved = is_named && existing.is_some_and(|set| set.item == *rules);
            let text = if existing.is_some() && !is_saved { "Replace that set" } else { "Save them" };
            let button = egui::Button::new(format!("{} {text}", icon::FLOPPY_DISK));
            if ui.add_enabled(is_named && !is_saved, button).clicked() {
                self.fault = self.save(&id, rules.clone()).err();
            }
            self.fault.take_if(|_| field.changed());
            let status = match &self.fault {
                Some(fault) => widgets::fault(&capitalized(fault.message())),
                None if is_saved => {
                    RichText::new("Saved. It is under “Start from” in every fight.").color(theme::GREEN)
                }
                None => return,
            };
            ui.add(egui::Label::new(status.small()).wrap());
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_added_to_one_file_which_keeps_what_was_typed_into_it() {
        let home = tempfile::tempdir().unwrap();
        let mut own = OwnRules::new(DataFolder(Some(home.path().into())), Vec::new());
        let [line, sweep] = ["line", "sweep"].map(|rule| rule.parse().unwrap());
        let path = own.set_in_my_rules(line, true).unwrap();
        std::fs::write(&path, "# Ours\nrules = ['line', 'flail']\n").unwrap();
        assert_eq!(own.set_in_my_rules(sweep, true).unwrap(), path);
        own.set_in_my_rules(line, false).unwrap();
        assert_eq!(std::fs::read_to_string(path).unwrap(), "# Ours\nrules = [\"sweep\", \"flail\"]\n");
        assert!(own.is_in_my_rules(sweep) && !own.is_in_my_rules(line));
        assert!(own.save("classic", content::no_rules()).unwrap_err().message().contains("built in"));
    }
}
