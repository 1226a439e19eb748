//! The terrain as tile maps, with a layer of tinted tiles on top. Picking goes through them too.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use bevy_egui::egui;

use super::atlas::{self, GROUND_LAYERS};
use super::camera::Viewpoint;
use super::coordinates::{Layer, in_world};
use crate::app::session::{ActiveGame, FightSystems, reset};
use crate::app::ui::{Art, Screen, TILE, art};
use crate::content::Scenery;
use crate::grid::{Map, Square, Terrain};
use crate::model::Serial;

const TILE_SIZE: TilemapTileSize = TilemapTileSize { x: TILE, y: TILE };
const GRID_SIZE: TilemapGridSize = TilemapGridSize { x: TILE, y: TILE };
const ANCHOR: TilemapAnchor = TilemapAnchor::TopLeft;
/// The side of a square on the screen, in pixels, above which its usual tile would look soft.
const SHARP_ABOVE: f32 = 1.4 * TILE;

pub(super) fn plugin(app: &mut App) {
    let pick = pick_tile.after(FightSystems::Input).before(FightSystems::Preview);
    app.add_plugins(TilemapPlugin)
        .add_systems(OnEnter(Screen::Fight), (spawn_tiles, reset::<ShownZones>, reset::<Pointer>))
        .add_systems(Update, lay_ground.in_set(FightSystems::Show))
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

/// A layer of terrain, and how many pixels its tiles have to a world unit.
#[derive(Component)]
struct GroundLayer(u32);

fn spawn_tiles(mut commands: Commands, game: Res<ActiveGame>, art: Res<Art>) {
    let (scenario, map) = (&game.scenario, &game.scenario.map);
    let top =
        spawn_layer(&mut commands, map, Layer::Highlights, (&art.terrain(scenario.scenery).image, 1), 1.0);
    commands.entity(top).insert(TopLayer);
    if let Some(picture) = art.ground(scenario) {
        let squares = Vec2::new(map.width().into(), map.height().into());
        let sprite =
            Sprite { custom_size: Some(squares * TILE), ..Sprite::from_image(picture.image.clone()) };
        let place = Transform::from_translation(in_world(squares / 2.0, Layer::Grass));
        commands.spawn((sprite, place, DespawnOnExit(Screen::Fight)));
    }
}

/// Tile maps have no mip levels, so the ground is laid afresh with denser tiles while it is shown large.
fn lay_ground(
    (game, art, view, window): (Res<ActiveGame>, Res<Art>, Res<Viewpoint>, Single<&Window>),
    layers: Query<(Entity, &GroundLayer)>,
    mut images: ResMut<Assets<Image>>,
    mut sharp: Local<BTreeMap<Scenery, Handle<Image>>>,
    mut commands: Commands,
) {
    let pixels = view.square() * window.physical_width() as f32 / view.screen.width();
    let (density, scenario) = (if pixels > SHARP_ABOVE { 2 } else { 1 }, &game.scenario);
    if layers.iter().any(|(_, layer)| layer.0 == density) {
        return;
    }
    layers.iter().for_each(|(entity, _)| commands.entity(entity).despawn());
    let atlas = match density {
        1 => &art.terrain(scenario.scenery).image,
        _ => sharp
            .entry(scenario.scenery)
            .or_insert_with(|| images.add(art::sharp_terrain(scenario.scenery, density))),
    };
    for layer in GROUND_LAYERS {
        let opacity = art.ground(scenario).map_or(1.0, |_| atlas::opacity_over_picture(layer));
        let tilemap = spawn_layer(&mut commands, &scenario.map, layer, (atlas, density), opacity);
        commands.entity(tilemap).insert(GroundLayer(density));
    }
}

fn spawn_layer(
    commands: &mut Commands,
    map: &Map,
    layer: Layer,
    (atlas, density): (&Handle<Image>, u32),
    opacity: f32,
) -> Entity {
    let size = TilemapSize { x: map.width() as u32, y: map.height() as u32 };
    let (is_top, side) = (matches!(layer, Layer::Highlights), TILE * density as f32);
    let (tilemap, mut storage) =
        (commands.spawn(DespawnOnExit(Screen::Fight)).id(), TileStorage::empty(size));
    for square in map.squares().filter(|_| opacity > 0.0) {
        let Some(index) = atlas::picture(map, square, layer) else { continue };
        // A tile map's rows count upward.
        let position = TilePos::new(square.x as u32, size.y - 1 - square.y as u32);
        let (texture_index, visible) = (TileTextureIndex(index), TileVisible(!is_top));
        let (color, tilemap_id) = (TileColor(Color::WHITE.with_alpha(opacity)), TilemapId(tilemap));
        let bundle = TileBundle { position, texture_index, visible, color, tilemap_id, ..default() };
        let mut tile = commands.spawn((bundle, ChildOf(tilemap)));
        tile.insert_if(Tile { square, terrain: map.terrain(square) }, || is_top);
        storage.set(&position, tile.id());
    }
    let scale = Vec2::splat(1.0 / density as f32).extend(1.0);
    commands.entity(tilemap).insert(TilemapBundle {
        size,
        storage,
        grid_size: TilemapGridSize { x: side, y: side },
        tile_size: TilemapTileSize { x: side, y: side },
        anchor: ANCHOR,
        texture: TilemapTexture::Single(atlas.clone()),
        transform: Transform::from_translation(in_world(Vec2::ZERO, layer)).with_scale(scale),
        ..default()
    });
    tilemap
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
