//! Paints egui's triangles into pixels, with no window or graphics adapter, and so the same on any machine.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use bevy::prelude::*;
use bevy_egui::egui::epaint::{ClippedPrimitive, Primitive, Vertex};
use bevy_egui::egui::{self, ColorImage, ImageData, Rect, TextureId, TexturesDelta, pos2, vec2};

/// The picture is cut into tiles of this many pixels, and a tile whose triangles have not changed is skipped.
const TILE: usize = 24;

pub struct Rasterizer {
    pub size: [usize; 2],
    pub pixels: Vec<[u8; 3]>,
    textures: HashMap<TextureId, ColorImage>,
    fingerprints: Vec<u64>,
}

struct Triangle {
    corners: [Vertex; 3],
    texture: TextureId,
    bounds: Rect,
    fingerprint: u64,
}

impl Rasterizer {
    pub fn new(size: [usize; 2]) -> Self {
        let fingerprints = vec![0; size[0].div_ceil(TILE) * size[1].div_ceil(TILE)];
        Self { size, pixels: vec![[0; 3]; size[0] * size[1]], textures: HashMap::new(), fingerprints }
    }

    pub fn keep(&mut self, image: ColorImage) -> TextureId {
        let id = TextureId::User(self.textures.len() as u64);
        self.textures.insert(id, image);
        id
    }

    pub fn update_textures(&mut self, mut changes: TexturesDelta) {
        for (id, change) in
            changes.set.drain().flat_map(|(id, all)| all.into_iter().map(move |change| (id, change)))
        {
            let ImageData::Color(patch) = change.image;
            match (change.pos, self.textures.get_mut(&id)) {
                (Some([left, top]), Some(texture)) => {
                    for (y, row) in patch.pixels.chunks(patch.width().max(1)).enumerate() {
                        let start = (top + y) * texture.width() + left;
                        texture.pixels[start..start + row.len()].copy_from_slice(row);
                    }
                }
                _ => drop(self.textures.insert(id, ColorImage::clone(&patch))),
            }
        }
        changes.clear();
    }

    /// The first triangles must cover the whole picture.
    pub fn paint(&mut self, primitives: &[ClippedPrimitive]) {
        let whole = Rect::from_min_size(egui::Pos2::ZERO, vec2(self.size[0] as f32, self.size[1] as f32));
        let triangles: Vec<Triangle> =
            primitives.iter().flat_map(|primitive| triangles(primitive, whole)).collect();
        let (across, mut tiles) = (self.size[0].div_ceil(TILE), vec![Vec::new(); self.fingerprints.len()]);
        for triangle in &triangles {
            let span =
                |range: egui::Rangef| range.min as usize / TILE..(range.max.ceil() as usize).div_ceil(TILE);
            for y in span(triangle.bounds.y_range()) {
                span(triangle.bounds.x_range()).for_each(|x| tiles[y * across + x].push(triangle));
            }
        }
        for (index, over) in tiles.into_iter().enumerate() {
            let fingerprint = fingerprint(over.iter().map(|triangle| triangle.fingerprint));
            if std::mem::replace(&mut self.fingerprints[index], fingerprint) != fingerprint {
                let corner = pos2((index % across * TILE) as f32, (index / across * TILE) as f32);
                let tile = Rect::from_min_size(corner, egui::Vec2::splat(TILE as f32));
                over.into_iter().for_each(|triangle| self.fill(triangle, tile));
            }
        }
    }

    fn fill(&mut self, Triangle { corners: [a, b, c], texture, bounds, .. }: &Triangle, tile: Rect) {
        let Some(texture) = self.textures.get(texture) else { return };
        // Whole numbers let two triangles that share an edge agree on which of them a pixel on it belongs to.
        let [pa, pb, pc] =
            [a, b, c].map(|corner| [corner.pos.x, corner.pos.y].map(|part| (part * 256.0).round() as i64));
        let side = |from: [i64; 2], to: [i64; 2], point: [i64; 2]| {
            (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
        };
        let (area, edges) = (side(pa, pb, pc), [(pb, pc), (pc, pa), (pa, pb)]);
        let least = edges.map(|(from, to)| i64::from((from < to) == (area > 0)));
        let colors = [a, b, c].map(|corner| Vec4::from_array(corner.color.to_array().map(f32::from)) / 255.0);
        let within = bounds.intersect(tile);
        let span = |range: egui::Rangef| (range.min - 0.5).ceil() as usize..(range.max - 0.5).ceil() as usize;
        for y in span(within.y_range()).filter(|_| area != 0) {
            for x in span(within.x_range()) {
                let sides = edges.map(|(from, to)| {
                    side(from, to, [x as i64 * 256 + 128, y as i64 * 256 + 128]) * area.signum()
                });
                if sides[0] < least[0] || sides[1] < least[1] || sides[2] < least[2] {
                    continue;
                }
                let [wa, wb, wc] = sides.map(|side| side as f32 / area.abs() as f32);
                let uv = a.uv.to_vec2() * wa + b.uv.to_vec2() * wb + c.uv.to_vec2() * wc;
                let over = sample(texture, uv) * (colors[0] * wa + colors[1] * wb + colors[2] * wc);
                let pixel = &mut self.pixels[y * self.size[0] + x];
                *pixel = [0, 1, 2]
                    .map(|part| (over[part] + f32::from(pixel[part]) * (1.0 - over.w / 255.0) + 0.5) as u8);
            }
        }
    }
}

fn triangles(ClippedPrimitive { clip_rect, primitive }: &ClippedPrimitive, whole: Rect) -> Vec<Triangle> {
    let Primitive::Mesh(mesh) = primitive else { return Vec::new() };
    let triangle = |indices: [u32; 3]| {
        let corners = indices.map(|index| mesh.vertices[index as usize]);
        let reach = Rect::from_points(&corners.map(|corner| corner.pos)).expand(0.01);
        let bounds = reach.intersect(*clip_rect).intersect(whole);
        let numbers = corners.iter().flat_map(|corner| {
            let [x, y, u, v] = [corner.pos.x, corner.pos.y, corner.uv.x, corner.uv.y].map(f32::to_bits);
            [x, y, u, v, u32::from_le_bytes(corner.color.to_array())]
        });
        let fingerprint =
            fingerprint(numbers.chain([bounds.area().to_bits()])) ^ fingerprint([mesh.texture_id]);
        bounds.is_positive().then_some(Triangle { corners, texture: mesh.texture_id, bounds, fingerprint })
    };
    mesh.triangles().filter_map(triangle).collect()
}

fn fingerprint(parts: impl IntoIterator<Item = impl Hash>) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.into_iter().for_each(|part| part.hash(&mut hasher));
    hasher.finish()
}

/// Blends the four nearest texels.
fn sample(texture: &ColorImage, uv: egui::Vec2) -> Vec4 {
    let [width, height] = texture.size;
    let (x, y) = ((uv.x * width as f32 - 0.5).max(0.0), (uv.y * height as f32 - 0.5).max(0.0));
    let (left, top) = (x as usize, y as usize);
    let texel = |x: usize, y: usize| {
        let [red, green, blue, alpha] =
            texture.pixels[y.min(height - 1) * width + x.min(width - 1)].to_array();
        Vec4::new(red.into(), green.into(), blue.into(), alpha.into())
    };
    let row = |y| texel(left, y).lerp(texel(left + 1, y), x - left as f32);
    row(top).lerp(row(top + 1), y - top as f32)
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::Color32;

    use super::*;

    #[test]
    fn two_triangles_that_share_an_edge_paint_each_pixel_once() {
        let mut rasterizer = Rasterizer::new([30, 30]);
        let mut mesh = egui::Mesh::with_texture(rasterizer.keep(ColorImage::filled([1, 1], Color32::WHITE)));
        let square = Rect::from_min_size(egui::Pos2::ZERO, vec2(30.0, 30.0));
        mesh.add_rect_with_uv(square, Rect::ZERO, Color32::from_rgba_premultiplied(100, 0, 0, 100));
        rasterizer.paint(&[ClippedPrimitive { clip_rect: square, primitive: Primitive::Mesh(mesh) }]);
        assert!(rasterizer.pixels.iter().all(|&pixel| pixel == [100, 0, 0]));
    }
}
