//! The terrain as tile maps, with a layer of tinted tiles on top. Picking goes through them too.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use bevy_egui::egui;

use super::atlas::{self, GROUND_LAYERS};
use super::camera::Viewpoint;
use super::coordinates::{Layer, in_world};
use crate::app::session::{ActiveGame, FightSystems, reset};
use crate::app::ui::{Art, Screen, TILE};
use crate::grid::{Square, Terrain};
use crate::model::Serial;

const TILE_SIZE: TilemapTileSize = TilemapTileSize { x: TILE, y: TILE };
const GRID_SIZE: TilemapGridSize = TilemapGridSize { x: TILE, y: TILE };
const ANCHOR: TilemapAnchor = TilemapAnchor::TopLeft;

pub(super) fn plugin(app: &mut App) {
    let pick = pick_tile.after(FightSystems::Input).before(FightSystems::Preview);
    app.add_plugins(TilemapPlugin)
        .add_systems(OnEnter(Screen::Fight), (spawn_tiles, reset::<ShownZones>, reset::<Pointer>))
        .add_systems(Update, pick.run_if(in_state(Screen::Fight)));
}

/// A tile of the top layer, which has one for every square.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Tile {
    pub square: Square,
    pub terrain: Terrain,
}

#[derive(Component)]
struct TopLayer;

/// What the mouse or the keyboard's cursor is over.
#[derive(Resource, Default)]
pub struct Pointer {
    /// Where it is, unless that is over a panel.
    pub point: Option<egui::Pos2>,
    /// It takes the place of the mouse until that moves.
    pub cursor: Option<Square>,
    pub tile: Option<Tile>,
}

/// The squares of each zone, as far as playback has got.
#[derive(Resource, Default)]
pub struct ShownZones(pub BTreeMap<Serial, Vec<Square>>);

fn spawn_tiles(mut commands: Commands, game: Res<ActiveGame>, art: Res<Art>) {
    let map = &game.scenario.map;
    let size = TilemapSize { x: map.width() as u32, y: map.height() as u32 };

    for layer in GROUND_LAYERS.into_iter().chain([Layer::Highlights]) {
        let is_top = matches!(layer, Layer::Highlights);
        let tilemap = commands.spawn(DespawnOnExit(Screen::Fight)).insert_if(TopLayer, || is_top).id();
        let mut storage = TileStorage::empty(size);
        for square in map.squares() {
            let Some(index) = atlas::picture(map, square, layer) else { continue };
            // A tile map's rows count upward.
            let position = TilePos::new(square.x as u32, size.y - 1 - square.y as u32);
            let (texture_index, visible) = (TileTextureIndex(index), TileVisible(!is_top));
            let mut tile = commands.spawn((
                TileBundle { position, texture_index, visible, tilemap_id: TilemapId(tilemap), ..default() },
                ChildOf(tilemap),
            ));
            tile.insert_if(Tile { square, terrain: map.terrain(square) }, || is_top);
            storage.set(&position, tile.id());
        }
        commands.entity(tilemap).insert(TilemapBundle {
            size,
            storage,
            grid_size: GRID_SIZE,
            tile_size: TILE_SIZE,
            anchor: ANCHOR,
            texture: TilemapTexture::Single(art.terrain(game.scenario.scenery).image.clone()),
            transform: Transform::from_translation(in_world(Vec2::ZERO, layer)),
            ..default()
        });
    }
}

fn pick_tile(
    mut pointer: ResMut<Pointer>,
    view: Res<Viewpoint>,
    top: Single<&TileStorage, With<TopLayer>>,
    tiles: Query<&Tile>,
) {
    let under = |point| {
        let place = in_world(view.on_board(point), Layer::Highlights).xy();
        let kind = TilemapType::Square;
        let position = TilePos::from_world_pos(&place, &top.size, &GRID_SIZE, &TILE_SIZE, &kind, &ANCHOR)?;
        tiles.get(top.checked_get(&position)?).ok().copied()
    };
    let cursor = pointer.cursor.map(|square| view.rect(square).center());
    pointer.tile = cursor.or(pointer.point).and_then(under);
}
