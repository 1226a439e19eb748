//! Rasterizes the embedded SVG art as the game starts.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};
use resvg::{tiny_skia, usvg};
use strum::VariantArray;

use super::theme;
use crate::app::platform::background;
use crate::content::{self, Scenario, Scenery};
use crate::model::{Cast, Sheet, Team};

/// The side of a terrain tile, in pixels and in world units.
pub const TILE: f32 = 96.0;
pub const ATLAS_COLUMNS: u32 = 16;
pub const ATLAS_ROWS: u32 = 4;
const ATLAS_WIDTHS: [u32; 1] = [ATLAS_COLUMNS * TILE as u32];
/// A sprite is drawn afresh at each of these sizes, which makes crisper mipmaps than shrinking would.
pub(super) const SPRITE_SIDES: [u32; 4] = [256, 128, 64, 32];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Art>();
}

#[derive(Resource, Clone)]
pub struct Art {
    sprites: Arc<HashMap<String, Picture>>,
}

/// One drawing, for Bevy and for egui.
#[derive(Clone)]
pub struct Picture {
    pub image: Handle<Image>,
    pub texture: egui::TextureId,
    /// The middle of what a portrait shows, as a share of the width and the height.
    pub face: egui::Pos2,
}

/// What a sprite shows, for a board that egui paints.
#[derive(Component, Clone, Copy)]
pub struct EguiTexture(pub egui::TextureId);

impl Picture {
    pub fn sprite(&self, color: Color) -> (Sprite, EguiTexture) {
        (Sprite { color, ..Sprite::from_image(self.image.clone()) }, EguiTexture(self.texture))
    }
}

/// Rasterizes every embedded drawing. `widths` is given the usual widths, and returns those to draw at.
fn draw_all(widths: impl Fn(&[u32]) -> Vec<u32> + Sync) -> Vec<(String, Image, egui::Pos2)> {
    background::parallel_map(drawings().collect(), |(path, usual)| {
        let svg = content::asset(&format!("{path}.svg")).expect("all the art is embedded");
        let image = rasterize(svg, &widths(usual));
        (path, if usual == ATLAS_WIDTHS { on_grass(image) } else { image }, face_of(svg))
    })
}

/// The path of each drawing, and the widths that it is drawn at.
fn drawings() -> impl Iterator<Item = (String, &'static [u32])> {
    let figures = content::figure_ids().map(|id| format!("figures/{id}"));
    let bases = theme::TEAMS.iter().map(|team| format!("bases/{}", team.1));
    let effects = Vfx::VARIANTS.iter().map(|vfx| format!("effects/{vfx}"));
    let sprites = figures.chain(bases).chain(effects).map(|path| (path, &SPRITE_SIDES[..]));
    let atlases = Scenery::ALL.iter().map(|scenery| (format!("terrain/{scenery}"), &ATLAS_WIDTHS[..]));
    atlases.chain(sprites)
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let drawn = draw_all(<[u32]>::to_vec).into_iter();
        Self::of(drawn.map(|(path, image, face)| (path, share(world, image, face))))
    }
}

/// Sprites blend straight alpha, and egui blends premultiplied, so there is an image for each.
fn share(world: &mut World, premultiplied: Image, face: egui::Pos2) -> Picture {
    let images = [straightened(premultiplied.clone()), premultiplied];
    let [image, other] = images.map(|image| world.resource_mut::<Assets<Image>>().add(image));
    let texture = world.resource_mut::<EguiUserTextures>().add_image(EguiTextureHandle::Strong(other));
    Picture { image, texture, face }
}

/// Adds a picture, with a mip level for each pixmap.
pub(super) fn add(world: &mut World, key: String, levels: Vec<tiny_skia::Pixmap>) {
    let picture = share(world, mipmapped(levels), egui::pos2(0.5, 0.42));
    Arc::make_mut(&mut world.resource_mut::<Art>().sprites).insert(key, picture);
}

/// A terrain atlas with this many pixels to a world unit, for a board that is shown large.
pub fn sharp_terrain(scenery: Scenery, density: u32) -> Image {
    let svg = content::asset(&format!("terrain/{scenery}.svg")).expect("all the art is embedded");
    straightened(on_grass(rasterize(svg, &ATLAS_WIDTHS.map(|width| width * density))))
}

/// Lays an atlas's first tile of grass under its rows of walls and roads, so that such a square is drawn only once.
fn on_grass(mut atlas: Image) -> Image {
    let (width, side) = (atlas.width() as usize, (atlas.width() / ATLAS_COLUMNS) as usize);
    let Some(data) = &mut atlas.data else { return atlas };
    let (first_row, rest) = data.as_chunks_mut::<4>().0.split_at_mut(width * side);
    for (place, pixel) in rest.iter_mut().take(2 * width * side).enumerate() {
        let (grass, clear) = (first_row[place / width % side * width + place % side], u16::from(!pixel[3]));
        *pixel = std::array::from_fn(|part| pixel[part] + (u16::from(grass[part]) * clear / 255) as u8);
    }
    atlas
}

impl Art {
    fn of(sprites: impl Iterator<Item = (String, Picture)>) -> Self {
        Self { sprites: Arc::new(sprites.collect()) }
    }

    /// Every drawing, with no pixels.
    #[cfg(test)]
    pub fn blank() -> Self {
        let blank = Picture { image: default(), texture: default(), face: default() };
        Self::of(drawings().map(|(path, _)| (path, blank.clone())))
    }

    /// The drawings for egui alone, at sizes that suit squares of this many pixels without mipmaps.
    pub fn for_recording(square: u32, mut keep: impl FnMut(egui::ColorImage) -> egui::TextureId) -> Self {
        let drawn = draw_all(|usual| vec![square * if usual == ATLAS_WIDTHS { ATLAS_COLUMNS } else { 2 }]);
        Self::of(drawn.into_iter().map(|(path, image, face)| {
            let size = [image.width(), image.height()].map(|side| side as usize);
            let pixels = egui::ColorImage::from_rgba_premultiplied(size, &image.data.unwrap_or_default());
            (path, Picture { image: default(), texture: keep(pixels), face })
        }))
    }

    /// The drawing that the sheet names, or the one with its id, or else one for its kind.
    pub fn figure(&self, sheet: &Sheet) -> &Picture {
        let mut ids = sheet.figure.iter().chain([&sheet.id]);
        let named = ids.find_map(|id| self.sprites.get(&format!("figures/{}", id.to_lowercase())));
        named.unwrap_or_else(|| &self.sprites[&format!("figures/{}", sheet.kind)])
    }

    pub fn base(&self, cast: &Cast, team: Team) -> &Picture {
        &self.sprites[&format!("bases/{}", theme::team_style(cast, team).1)]
    }

    pub fn terrain(&self, scenery: Scenery) -> &Picture {
        &self.sprites[&format!("terrain/{scenery}")]
    }

    /// The user's picture that a scenario has as its ground, if that has been loaded.
    pub fn ground(&self, scenario: &Scenario) -> Option<&Picture> {
        self.sprites.get(&format!("grounds/{}", scenario.picture.as_ref()?.to_lowercase()))
    }

    pub fn vfx(&self, vfx: Vfx) -> &Picture {
        &self.sprites[&format!("effects/{vfx}")]
    }
}

/// The drawings that animations are made of. Those that fly point to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Vfx {
    Arrow,
    Javelin,
    Bolt,
    Blade,
    Burst,
    Spark,
    Fangs,
    Wound,
    Glow,
    Debris,
    Scorch,
    Remains,
}

/// Where an upright figure has its face, unless the drawing has `data-face="X Y"`, out of 128.
fn face_of(svg: &str) -> egui::Pos2 {
    let given = || {
        let (x, y) = svg.split_once("data-face=\"")?.1.split_once('"')?.0.split_once(' ')?;
        Some(egui::pos2(x.parse().ok()?, y.parse().ok()?))
    };
    given().unwrap_or(egui::pos2(65.0, 41.0)) / 128.0
}

fn straightened(mut image: Image) -> Image {
    for [colors @ .., alpha] in image.data.iter_mut().flat_map(|data| data.as_chunks_mut::<4>().0) {
        if (1..u8::MAX).contains(alpha) {
            *colors = colors.map(|color| (u16::from(color) * 255 / u16::from(*alpha)) as u8);
        }
    }
    image
}

/// An image with premultiplied alpha, and a mip level for each width.
fn rasterize(svg: &str, widths: &[u32]) -> Image {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default()).expect("the embedded art is valid SVG");
    let height = |width: u32| (width as f32 * tree.size().height() / tree.size().width()).round() as u32;
    let draw = |&width: &u32| {
        let mut canvas = tiny_skia::Pixmap::new(width, height(width)).expect("no drawing is empty");
        let scale = width as f32 / tree.size().width();
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut canvas.as_mut());
        canvas
    };
    mipmapped(widths.iter().map(draw).collect())
}

fn mipmapped(levels: Vec<tiny_skia::Pixmap>) -> Image {
    let size = Extent3d { width: levels[0].width(), height: levels[0].height(), depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, usage);
    image.texture_descriptor.mip_level_count = levels.len() as u32;
    image.data = Some(levels.into_iter().flat_map(tiny_skia::Pixmap::take).collect());
    image
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walls_and_roads_hide_what_is_under_them() {
        for &scenery in Scenery::ALL {
            let pixels = sharp_terrain(scenery, 1).data.unwrap();
            let rows = &pixels[pixels.len() / 4..pixels.len() * 3 / 4];
            assert!(rows.chunks(4).all(|pixel| pixel[3] == u8::MAX), "{scenery}");
        }
    }

    #[test]
    fn every_built_in_creature_has_a_figure_of_its_own() {
        for sheet in content::bestiary() {
            let svg = content::asset(&format!("figures/{}.svg", sheet.id))
                .unwrap_or_else(|| panic!("{} has none", sheet.id));
            let pixels = rasterize(svg, &[32]).data.unwrap();
            let opaque = pixels.chunks(4).filter(|pixel| pixel[3] > 128).count();
            assert!(opaque > 150, "{} is nearly blank", sheet.id);
        }
    }
}
