//! The dialog that copies a link, or says why one cannot be opened.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::platform::{IS_BROWSER, own_site};
use crate::app::session::{ActiveGame, ActiveGauntlet, TriedDemo};
use crate::app::ui::{SharedDialogs, icon, theme, widgets};
use crate::content::{FileError, Settings};
use crate::link::{Link, with_site};
use crate::model::{capitalized, full_stop};

pub const BUTTON: &str = "Copy link";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(SharedDialogs).run_if(resource_exists::<LinkDialog>));
}

/// It exists while it is open.
#[derive(Resource)]
pub enum LinkDialog {
    Copy {
        fragment: String,
        about: &'static str,
        /// The link that was last put on the clipboard.
        copied: String,
    },
    Fault(&'static str, FileError),
}

pub fn copy(commands: &mut Commands, link: &Link) {
    let about = match link {
        Link::Demo(_) => "It plays this demo.",
        Link::Position(..) => {
            "It opens this moment of the demo, with your options, and the figures where you put them."
        }
        Link::Fight(_, Some(_)) => "It starts this fight, with the same rules and the same dice.",
        Link::Fight(_, None) => "It starts this fight, with the same rules.",
        Link::Gauntlet(_) => "It deals the same gauntlet.",
        Link::Title | Link::Page(_) => "It opens the game.",
    };
    commands.insert_resource(match link.fragment() {
        Ok(fragment) => LinkDialog::Copy { fragment, about, copied: String::new() },
        Err(error) => LinkDialog::Fault("There is no link for this", error),
    });
}

/// The link to whatever is on the fight screen.
pub fn link_of_fight(game: &ActiveGame, demo: Option<&TriedDemo>, gauntlet: Option<&ActiveGauntlet>) -> Link {
    match (demo, gauntlet) {
        (Some(demo), _) => demo.link(&game.fight),
        (_, Some(gauntlet)) if game.is_in_gauntlet => Link::Gauntlet(gauntlet.get().seed),
        _ => game.link(),
    }
}

pub fn copy_fight(
    game: Res<ActiveGame>,
    (demo, gauntlet): (Option<Res<TriedDemo>>, Option<Res<ActiveGauntlet>>),
    mut commands: Commands,
) {
    copy(&mut commands, &link_of_fight(&game, demo.as_deref(), gauntlet.as_deref()));
}

fn show(
    mut contexts: EguiContexts,
    (mut dialog, mut settings): (ResMut<LinkDialog>, ResMut<Settings>),
    mut commands: Commands,
) -> Result {
    let (context, mut site) = (contexts.ctx_mut()?, settings.general.site.clone());
    let stays_open = widgets::until_done(context, "link", |ui| {
        ui.ctx().move_to_top(ui.layer_id());
        ui.set_width(widgets::dialog_width(context, 520.0));
        match &mut *dialog {
            LinkDialog::Copy { fragment, about, copied } => {
                ui.heading("A link to send");
                ui.label(*about);
                link_form(ui, fragment, copied, &mut site);
            }
            LinkDialog::Fault(heading, error) => {
                ui.heading(*heading);
                ui.label(widgets::fault(&capitalized(&full_stop(&error.headline()))));
            }
        }
    });
    if site != settings.general.site {
        settings.general.site = site;
    }
    if !stays_open {
        commands.remove_resource::<LinkDialog>();
    }
    Ok(())
}

fn link_form(ui: &mut Ui, fragment: &str, copied: &mut String, site: &mut String) {
    let (usual, width) = (own_site(), ui.available_width());
    // A page that has been given no other address links to itself.
    if !IS_BROWSER || !site.is_empty() {
        widgets::caption(ui, "The address of the browser game");
        let field =
            widgets::text_field(ui, site, usual.as_deref().unwrap_or("example.org/nearmiss"), width, 500);
        if site.trim().is_empty() && usual.is_none() {
            widgets::offer_focus(&field);
            ui.label(widgets::faint("Type where the game is published. It is kept in your settings."));
        }
    }
    let Some(site) = Some(site.trim()).filter(|site| !site.is_empty()).or(usual.as_deref()) else { return };
    let link = with_site(site, fragment);
    if *copied != link {
        ui.ctx().copy_text(link.clone());
        copied.clone_from(&link);
    }
    widgets::caption(ui, "The link");
    ui.add(egui::TextEdit::singleline(&mut &*link).desired_width(width).margin(egui::vec2(7.0, 4.0)));
    ui.label(RichText::new(format!("{} It is on the clipboard.", icon::CHECK)).color(theme::GREEN));
}
