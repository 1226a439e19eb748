//! The dialog that balances an encounter: pick a win rate, wait for the search, and read its changes.

use bevy_egui::egui::{self, Key, RichText, Ui, vec2};
use serde::{Deserialize, Serialize};

use super::search::Search;
use crate::ai::TeamLevels;
use crate::app::platform::Work;
use crate::app::ui::forms::DialogState;
use crate::app::ui::{theme, widgets};
use crate::balance::{Balanced, Difficulty, Request, balance};
use crate::draft::Draft;
use crate::model::capitalized;
use crate::odds::percent;

const BUTTON: egui::Vec2 = vec2(150.0, 34.0);

#[derive(Serialize, Deserialize)]
pub struct BalanceSearch(Request);

impl Work for BalanceSearch {
    type Progress = ();
    type Output = Result<Balanced, String>;

    fn run(self, report: &(dyn Fn(()) -> bool + Sync)) -> Self::Output {
        balance(self.0, &|| report(())).map_err(|error| error.to_string())
    }
}

pub struct BalanceDialog {
    draft: Draft,
    levels: TeamLevels,
    /// `None` is the win rate with no house rules.
    target: Option<f64>,
    search: Option<Search<BalanceSearch>>,
    result: Option<Result<Balanced, String>>,
}

impl BalanceDialog {
    pub fn new(draft: Draft, levels: TeamLevels) -> Self {
        Self { draft, levels, target: None, search: None, result: None }
    }

    /// `accept` labels the button that confirms the balanced encounter.
    pub fn show(&mut self, context: &egui::Context, accept: &str) -> DialogState<Draft> {
        if let Some(result) = self.search.as_mut().and_then(Search::take_result) {
            (self.search, self.result) = (None, Some(result));
        }
        let shown = widgets::modal(context, "balance").show(context, |ui| {
            ui.set_width(520.0);
            ui.heading("Balance");
            ui.label(widgets::faint(
                "Changes the monsters' levels and numbers until the heroes win this often.",
            ));
            ui.add_enabled_ui(self.search.is_none(), |ui| self.choose_target(ui));
            ui.add_space(8.0);
            self.show_status(ui);
            ui.add_space(10.0);
            ui.horizontal(|ui| self.buttons(ui, accept)).inner
        });
        if context.input(|input| input.key_pressed(Key::Escape)) {
            DialogState::Cancelled
        } else {
            shown.inner
        }
    }

    fn choose_target(&mut self, ui: &mut Ui) {
        let before = self.target;
        ui.horizontal_wrapped(|ui| {
            widgets::choice(ui, &mut self.target, None, "As with no house rules");
            for difficulty in Difficulty::ALL {
                let text =
                    format!("{} {}", capitalized(&difficulty.to_string()), percent(difficulty.win_rate()));
                widgets::choice(ui, &mut self.target, Some(difficulty.win_rate()), &text);
            }
        });
        if let Some(target) = &mut self.target {
            let mut percent = (*target * 100.0).round();
            ui.add(egui::Slider::new(&mut percent, 5.0..=99.0).integer().suffix("%"));
            *target = percent / 100.0;
        }
        self.result.take_if(|_| self.target != before);
    }

    fn show_status(&self, ui: &mut Ui) {
        match (&self.search, &self.result) {
            (Some(search), _) => search.show_progress(ui),
            (_, Some(Ok(balanced))) => {
                ui.label(balanced.summary());
                widgets::scroll(280.0).show(ui, |ui| {
                    for change in &balanced.changes {
                        ui.label(RichText::new(change).color(theme::AMBER));
                    }
                });
                if let Some(warning) = balanced.draft.scenario().cast.unplayed_warning() {
                    ui.label(widgets::faint(warning));
                }
                if let Some(warning) = balanced.shortfall() {
                    ui.label(widgets::fault(&format!("{warning}.")));
                }
            }
            (_, Some(Err(why))) => _ = ui.label(widgets::fault(&capitalized(why))),
            (None, None) => _ = ui.label(widgets::faint("The AI plays a few thousand fights to find out.")),
        }
    }

    fn buttons(&mut self, ui: &mut Ui, accept: &str) -> DialogState<Draft> {
        match &self.result {
            _ if self.search.is_some() => {
                self.search.take_if(|_| widgets::main_button(ui, "Stop", BUTTON).clicked());
            }
            Some(Ok(balanced)) => {
                if widgets::main_button_if(ui, !balanced.changes.is_empty(), accept, BUTTON).clicked() {
                    return DialogState::Confirmed(balanced.draft.clone());
                }
            }
            _ => {
                if widgets::main_button(ui, "Search", BUTTON).clicked() {
                    self.start();
                }
            }
        }
        if widgets::button(ui, "Close", BUTTON).clicked() {
            DialogState::Cancelled
        } else {
            DialogState::Open
        }
    }

    fn start(&mut self) {
        let request =
            Request { draft: self.draft.clone(), target: self.target, levels: self.levels.clone(), seed: 0 };
        (self.search, self.result) = (Some(Search::begin(BalanceSearch(request))), None);
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::kittest::Queryable;

    use super::*;
    use crate::ai::Level;
    use crate::app::testing::harness;
    use crate::content::Source;

    #[test]
    fn a_search_that_is_sent_as_json_stops_when_it_is_not_wanted() {
        let draft = Draft::of(&crate::content::Scenario::load("crossroads").unwrap()).unwrap();
        let levels = TeamLevels::all(&draft.scenario().cast, Level::Quick);
        let sent = serde_json::to_string(&Request { draft, target: None, levels, seed: 0 }).unwrap();
        let result = serde_json::from_str::<BalanceSearch>(&sent).unwrap().run(&|()| false);
        assert_eq!(result.err().unwrap(), "it was stopped");
    }

    #[test]
    fn the_result_of_a_search_can_be_accepted() {
        let text = "map = '....'\ncreature = [{ id = 'a', is = 'fighter', at = 'A1' }, { id = 'b', is = 'wolf', at = 'B1' }]";
        let draft = Draft::read(&Source::new("test", text)).unwrap();
        let levels = TeamLevels::all(&draft.scenario().cast, Level::Quick);
        let mut screen = harness((BalanceDialog::new(draft, levels), None), |ui, (dialog, accepted)| {
            if let DialogState::Confirmed(draft) = dialog.show(ui, "Apply") {
                *accepted = Some(draft);
            }
        });
        screen.get_by_label("Deadly 30%").click();
        screen.run_steps(3);
        screen.get_by_label("Search").click();
        while screen.state().0.result.is_none() {
            screen.run_steps(3);
        }
        screen.run_steps(3);
        screen.get_by_label_contains("b: level");
        screen.get_by_label("Apply").click();
        screen.run_steps(3);
        let cast = &screen.state().1.as_ref().unwrap().scenario().cast;
        assert!(cast.sheets[1].level > 2);
    }
}
