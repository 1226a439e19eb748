//! The terrain as tile maps, with a layer of tinted tiles on top. Picking goes through them too.

use std::collections::{BTreeMap, HashMap};

use bevy_ecs_tilemap::prelude::*;

use super::{
    Layer, Viewpoint,
    atlas::{GROUND_LAYERS, picture},
    in_world,
};
use crate::app::{
    art::TILE,
    plan::{Hand, Plan},
    prelude::*,
};

const TILE_SIZE: TilemapTileSize = TilemapTileSize { x: TILE, y: TILE };
const GRID_SIZE: TilemapGridSize = TilemapGridSize { x: TILE, y: TILE };
const ANCHOR: TilemapAnchor = TilemapAnchor::TopLeft;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TilemapPlugin)
        .add_systems(OnEnter(Screen::Fight), lay_tiles)
        .add_systems(
            Update,
            pick.after(FightSystems::Input).before(FightSystems::Plan).run_if(in_state(Screen::Fight)),
        )
        .add_systems(Update, tint_highlights.in_set(FightSystems::Show));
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

fn lay_tiles(mut commands: Commands, session: Res<Session>, art: Res<Art>) {
    let map = &session.scenario.map;
    let size = TilemapSize { x: map.width() as u32, y: map.height() as u32 };
    commands.insert_resource(ShownZones::default());
    commands.insert_resource(Pointer::default());
    for layer in GROUND_LAYERS.into_iter().chain([Layer::Highlights]) {
        let is_top = matches!(layer, Layer::Highlights);
        let tilemap = commands.spawn(DespawnOnExit(Screen::Fight)).insert_if(TopLayer, || is_top).id();
        let mut storage = TileStorage::empty(size);
        for (square, index) in map.squares().filter_map(|square| Some((square, picture(map, square, layer)?)))
        {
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
            texture: TilemapTexture::Single(art.terrain(session.scenario.scenery).image.clone()),
            transform: Transform::from_translation(in_world(Vec2::ZERO, layer)),
            ..default()
        });
    }
}

fn pick(
    mut pointer: ResMut<Pointer>,
    view: Res<Viewpoint>,
    top: Single<&TileStorage, With<TopLayer>>,
    tiles: Query<&Tile>,
) {
    let under = |point| {
        let place = in_world(view.on_board(point), Layer::Highlights).xy();
        let position = TilePos::from_world_pos(
            &place,
            &top.size,
            &GRID_SIZE,
            &TILE_SIZE,
            &TilemapType::Square,
            &ANCHOR,
        )?;
        tiles.get(top.checked_get(&position)?).ok().copied()
    };
    let cursor = pointer.cursor.map(|square| view.rect(square).center());
    pointer.tile = cursor.or(pointer.point).and_then(under);
}

fn tint_highlights(
    hand: Res<Hand>,
    plan: Res<Plan>,
    zones: Res<ShownZones>,
    mut tiles: Query<(&Tile, &mut TileColor, &mut TileVisible)>,
) {
    if !hand.is_changed() && !plan.is_changed() && !zones.is_changed() {
        return;
    }
    let mut tints = HashMap::new();
    // While an attack is previewed, the squares in reach would only crowd it.
    for &(square, risky) in hand.reach.iter().filter(|_| plan.odds.is_none()) {
        tints.insert(
            square,
            if risky { theme::tint(theme::AMBER, 0.14) } else { theme::tint(theme::BLUE, 0.17) },
        );
    }
    tints.extend(zones.0.values().flatten().map(|&square| (square, theme::tint(theme::EMBER, 0.6))));
    tints.extend(plan.area.iter().map(|&square| (square, theme::tint(theme::BLOOD, 0.7))));
    for (tile, mut color, mut visible) in &mut tiles {
        let tint = tints.get(&tile.square);
        if visible.0 != tint.is_some() || tint.is_some_and(|&tint| tint != color.0) {
            (visible.0, color.0) = (tint.is_some(), tint.copied().unwrap_or_default());
        }
    }
}
