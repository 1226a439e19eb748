//! Tints the squares that a move could reach, zones, and the area of the order under the pointer.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::{TileColor, TileVisible};

use super::options::OrderOptions;
use super::preview::OrderPreview;
use crate::app::session::FightSystems;
use crate::app::ui::theme;
use crate::app::view::{ShownZones, Tile};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, tint_highlights.in_set(FightSystems::Show));
}

fn tint_highlights(
    options: Res<OrderOptions>,
    preview: Res<OrderPreview>,
    zones: Res<ShownZones>,
    mut tiles: Query<(&Tile, &mut TileColor, &mut TileVisible)>,
) {
    if !options.is_changed() && !preview.is_changed() && !zones.is_changed() {
        return;
    }
    let mut tints = HashMap::new();
    tints.extend(zones.0.values().flatten().map(|&square| (square, theme::tint(theme::EMBER, 0.3))));
    // While an attack is previewed, the squares in reach would only crowd it.
    for &(square, risky) in options.reach.iter().filter(|_| preview.odds.is_none()) {
        let (color, alpha) = if risky { (theme::AMBER, 0.14) } else { (theme::BLUE, 0.17) };
        let in_zone = tints.get(&square).map(|zone: &Color| zone.mix(&theme::tint(color, 0.45), 0.6));
        tints.insert(square, in_zone.unwrap_or(theme::tint(color, alpha)));
    }
    tints.extend(preview.area.iter().map(|&square| (square, theme::tint(theme::RED, 0.7))));
    for (tile, mut color, mut visible) in &mut tiles {
        let tint = tints.get(&tile.square);
        if visible.0 != tint.is_some() || tint.is_some_and(|&tint| tint != color.0) {
            (visible.0, color.0) = (tint.is_some(), tint.copied().unwrap_or_default());
        }
    }
}
