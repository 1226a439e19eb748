//! Awards the medals of a chapter that is won, and holds those that the player has.

use bevy::prelude::*;

use super::changes::{GameChanged, Notice};
use super::game::ActiveGame;
use super::schedule::FightSystems;
use crate::app::ui::Screen;
use crate::campaign::{Chapter, Medals};
use crate::table::DataFolder;

pub(super) fn plugin(app: &mut App) {
    let has_folder = resource_exists::<DataFolder>;
    app.init_resource::<EarnedMedals>()
        .add_systems(OnEnter(Screen::Title), load.run_if(has_folder))
        .add_systems(OnEnter(Screen::Scenarios), load.run_if(has_folder))
        .add_systems(Update, award.in_set(FightSystems::Show).run_if(has_folder));
}

#[derive(Resource, Default, Deref)]
pub struct EarnedMedals {
    #[deref]
    medals: Medals,
    /// Why their file cannot be read.
    pub fault: Option<String>,
}

fn load(folder: Res<DataFolder>, mut earned: ResMut<EarnedMedals>) {
    let loaded = Medals::load(&folder);
    earned.fault = loaded.as_ref().err().map(ToString::to_string);
    earned.medals = loaded.unwrap_or_default();
}

fn award(
    mut changes: MessageReader<GameChanged>,
    game: Res<ActiveGame>,
    folder: Res<DataFolder>,
    mut notice: ResMut<Notice>,
) {
    if changes.read().count() > 0
        && game.fight.outcome().is_some()
        && let Some(chapter) = Chapter::played_in(&game)
        && let Err(error) = Medals::award(&folder, chapter, &chapter.medals_for(&game.fight))
    {
        notice.0 = Some(format!("The medals were not kept. {error}."));
    }
}
