//! The terrain as a tile map, with one of tinted tiles on top. Picking goes through that too.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use bevy_egui::egui;

use super::atlas;
use super::camera::Viewpoint;
use super::coordinates::{Layer, in_world};
use super::map_atlas::{MapAtlas, Resolution};
use crate::app::session::{ActiveGame, FightSystems, reset};
use crate::app::ui::{Art, Screen, TILE};
use crate::grid::{Map, Square, Terrain};
use crate::model::Serial;

const ANCHOR: TilemapAnchor = TilemapAnchor::TopLeft;

pub(super) fn plugin(app: &mut App) {
    let pick = pick_tile.after(FightSystems::Input).before(FightSystems::Preview);
    app.add_plugins(TilemapPlugin)
        .add_systems(OnEnter(Screen::Fight), (spawn_tiles, reset::<ShownZones>, reset::<Pointer>))
        .add_systems(Update, fit_tiles_to_screen.in_set(FightSystems::Show))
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
    /// Whether a tap has put the cursor there.
    pub is_finger: bool,
    pub tile: Option<Tile>,
}

/// The squares of each zone, as far as playback has got.
#[derive(Resource, Default)]
pub struct ShownZones(pub BTreeMap<Serial, Vec<Square>>);

/// The pictures of this fight's tiles.
#[derive(Resource)]
struct TileImages {
    atlas: MapAtlas,
    /// The last is the one in use.
    drawn: Vec<(Resolution, Handle<Image>)>,
}

fn spawn_tiles(mut commands: Commands, game: Res<ActiveGame>, art: Res<Art>) {
    let (scenario, map) = (&game.scenario, &game.scenario.map);
    let picture = art.ground(scenario);
    let opacity = if picture.is_some() { atlas::opacity_over_picture } else { |_| 1.0 };
    let atlas = MapAtlas::new(map, scenario.scenery, opacity);
    spawn_layer(&mut commands, map, Layer::Features, |square| atlas.tile(map, square));
    let top = spawn_layer(&mut commands, map, Layer::Highlights, |_| Some(MapAtlas::HIGHLIGHT));
    commands.entity(top).insert(TopLayer);
    commands.insert_resource(TileImages { atlas, drawn: Vec::new() });
    if let Some(picture) = picture {
        let squares = Vec2::new(map.width().into(), map.height().into());
        let sprite =
            Sprite { custom_size: Some(squares * TILE), ..Sprite::from_image(picture.image.clone()) };
        let place = Transform::from_translation(in_world(squares / 2.0, Layer::Grass));
        commands.spawn((sprite, place, DespawnOnExit(Screen::Fight)));
        spawn_grid(&mut commands, map);
    }
}

/// A picture need not show where its squares are.
fn spawn_grid(commands: &mut Commands, map: &Map) {
    const THICKNESS: f32 = 1.0 / 32.0;
    let (width, height) = (f32::from(map.width()), f32::from(map.height()));
    let down = (1..map.width()).map(|x| (vec2(x.into(), height / 2.0), vec2(THICKNESS, height)));
    let across = (1..map.height()).map(|y| (vec2(width / 2.0, y.into()), vec2(width, THICKNESS)));
    for (middle, size) in down.chain(across) {
        let line = Sprite::from_color(Color::BLACK.with_alpha(atlas::GRID_OVER_PICTURE), size * TILE);
        commands.spawn((
            line,
            Transform::from_translation(in_world(middle, Layer::Road)),
            DespawnOnExit(Screen::Fight),
        ));
    }
}

/// Tile maps have no mip levels, so their tiles are drawn afresh for the size that they are shown at.
fn fit_tiles_to_screen(
    view: Res<Viewpoint>,
    mut tiles: ResMut<TileImages>,
    mut images: ResMut<Assets<Image>>,
    mut layers: Query<(&mut TilemapTexture, &mut TilemapTileSize, &mut TilemapGridSize, &mut Transform)>,
) {
    let wanted = Resolution::of(view.square() * view.pixels_per_point, view.is_zoomed_in());
    if tiles.drawn.last().is_some_and(|last| last.0 == wanted) {
        return;
    }
    let kept = tiles.drawn.iter().position(|drawn| drawn.0 == wanted).map(|at| tiles.drawn.remove(at).1);
    let image = kept.unwrap_or_else(|| images.add(tiles.atlas.draw(wanted)));
    // A window that is being resized would leave one for every size.
    tiles.drawn.retain(|drawn| !matches!((drawn.0, wanted), (Resolution::Exact(_), Resolution::Exact(_))));
    let side = Vec2::splat(wanted.side() as f32);
    for (mut texture, mut tile_size, mut grid_size, mut transform) in &mut layers {
        *texture = TilemapTexture::Single(image.clone());
        (*tile_size, *grid_size, transform.scale) = (side.into(), side.into(), (TILE / side).extend(1.0));
    }
    tiles.drawn.push((wanted, image));
}

fn spawn_layer(
    commands: &mut Commands,
    map: &Map,
    layer: Layer,
    tile: impl Fn(Square) -> Option<u32>,
) -> Entity {
    let size = TilemapSize { x: map.width() as u32, y: map.height() as u32 };
    let is_top = matches!(layer, Layer::Highlights);
    let (tilemap, mut storage) =
        (commands.spawn(DespawnOnExit(Screen::Fight)).id(), TileStorage::empty(size));
    for square in map.squares() {
        let Some(texture_index) = tile(square).map(TileTextureIndex) else { continue };
        // A tile map's rows count upward.
        let position = TilePos::new(square.x as u32, size.y - 1 - square.y as u32);
        let (visible, tilemap_id) = (TileVisible(!is_top), TilemapId(tilemap));
        let bundle = TileBundle { position, texture_index, visible, tilemap_id, ..default() };
        let mut tile = commands.spawn((bundle, ChildOf(tilemap)));
        tile.insert_if(Tile { square, terrain: map.terrain(square) }, || is_top);
        storage.set(&position, tile.id());
    }
    let transform = Transform::from_translation(in_world(Vec2::ZERO, layer));
    commands.entity(tilemap).insert(TilemapBundle { size, storage, anchor: ANCHOR, transform, ..default() });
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
        let (kind, tile) = (TilemapType::Square, TilemapTileSize::new(TILE, TILE));
        let position = TilePos::from_world_pos(&place, &top.size, &tile.into(), &tile, &kind, &ANCHOR)?;
        tiles.get(top.checked_get(&position)?).ok().copied()
    };
    let cursor = pointer.cursor.map(|square| view.rect(square).center());
    pointer.tile = cursor.or(pointer.point).and_then(under);
}
