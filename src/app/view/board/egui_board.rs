//! The ground and the sprites as egui shapes, for a board that has no camera of its own.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{Color32, Mesh, Painter, Rect, pos2, vec2};

use super::atlas;
use super::camera::Viewpoint;
use super::coordinates::Layer;
use crate::app::ui::{ATLAS_COLUMNS, ATLAS_ROWS, Art, EguiTexture, TILE, paint};
use crate::content::{Scenario, Scenery};
use crate::grid::{Map, Square};

pub type Sprites<'w, 's> =
    Query<'w, 's, (&'static EguiTexture, &'static Sprite, &'static Anchor, &'static Transform)>;

pub fn ground(painter: &Painter, art: &Art, scenario: &Scenario, rect: impl Fn(Square) -> Rect) {
    let (map, picture) = (&scenario.map, art.ground(scenario));
    let whole = rect(Square::new(0, 0)).union(rect(Square::new(map.width() - 1, map.height() - 1)));
    picture.into_iter().for_each(|picture| paint::image(painter, picture, whole));
    let opacity = if picture.is_some() { atlas::opacity_over_picture } else { |_| 1.0 };
    tiles(painter, art, (map, scenario.scenery), opacity, &rect);
    if picture.is_some() {
        let stroke = (1.0, Color32::BLACK.gamma_multiply(atlas::GRID_OVER_PICTURE));
        (1..map.width())
            .for_each(|x| _ = painter.vline(rect(Square::new(x, 0)).left(), whole.y_range(), stroke));
        (1..map.height())
            .for_each(|y| _ = painter.hline(whole.x_range(), rect(Square::new(0, y)).top(), stroke));
    }
}

pub fn tiles(
    painter: &Painter,
    art: &Art,
    (map, scenery): (&Map, Scenery),
    opacity: fn(Layer) -> f32,
    rect: impl Fn(Square) -> Rect,
) {
    let cell = vec2(1.0 / ATLAS_COLUMNS as f32, 1.0 / ATLAS_ROWS as f32);
    let in_view: Vec<Square> =
        map.squares().filter(|&square| painter.clip_rect().intersects(rect(square))).collect();
    let mut mesh = Mesh::with_texture(art.terrain(scenery).texture);
    for layer in atlas::GROUND_LAYERS {
        for &square in &in_view {
            let Some(index) = atlas::picture(map, square, layer) else { continue };
            let (column, row) = (index % ATLAS_COLUMNS, index / ATLAS_COLUMNS);
            let tile = Rect::from_min_size(pos2(column as f32 * cell.x, row as f32 * cell.y), cell);
            // The edge is left off, so that a tile's neighbor in the atlas does not bleed into it.
            mesh.add_rect_with_uv(
                rect(square),
                tile.shrink2(cell * 0.012),
                Color32::WHITE.gamma_multiply(opacity(layer)),
            );
        }
    }
    painter.add(mesh);
}

pub fn sprites(painter: &Painter, view: &Viewpoint, sprites: &Sprites) {
    let mut all: Vec<_> = sprites.iter().filter(|(_, sprite, ..)| sprite.color.alpha() > 0.0).collect();
    all.sort_by(|a, b| a.3.translation.z.total_cmp(&b.3.translation.z));
    for (texture, sprite, anchor, transform) in all {
        let pivot = view.on_screen(Vec2::new(transform.translation.x, -transform.translation.y) / TILE);
        let side = sprite.custom_size.unwrap_or_default().x / TILE * view.square();
        let rect = Rect::from_center_size(pivot - vec2(anchor.x, -anchor.y) * side, vec2(side, side));
        let (left, right) = if sprite.flip_x { (1.0, 0.0) } else { (0.0, 1.0) };
        let [red, green, blue, alpha] = sprite.color.to_srgba().to_u8_array();
        let mut mesh = Mesh::with_texture(texture.0);
        let color = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
        mesh.add_rect_with_uv(rect, Rect::from_min_max(pos2(left, 0.0), pos2(right, 1.0)), color);
        mesh.rotate(Rot2::from_angle(-transform.rotation.to_euler(EulerRot::ZYX).0), pivot);
        painter.add(mesh);
    }
}
