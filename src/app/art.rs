//! Rasterizes the embedded SVG art as the game starts.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use bevy::{
    asset::RenderAssetUsages,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};
use rayon::prelude::*;
use resvg::{tiny_skia, usvg};
use strum::VariantArray;

use super::{prelude::*, token_file};
use crate::content::{self, FileError, Scenery};

/// The side of a terrain tile, in pixels and in world units.
pub const TILE: f32 = 96.0;
pub const ATLAS_COLUMNS: u32 = 16;
pub const ATLAS_ROWS: u32 = 4;
const ATLAS_WIDTHS: [u32; 1] = [ATLAS_COLUMNS * TILE as u32];
/// A sprite is drawn afresh at each of these sizes, which makes crisper mipmaps than shrinking would.
const SPRITE_SIDES: [u32; 4] = [256, 128, 64, 32];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Art>();
}

#[derive(Resource, Clone)]
pub struct Art {
    sprites: Arc<HashMap<String, Picture>>,
    /// The users' files among them, and when each was written.
    adopted: HashMap<String, (PathBuf, Option<SystemTime>)>,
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
pub struct Painted(pub egui::TextureId);

impl Picture {
    pub fn sprite(&self, color: Color) -> (Sprite, Painted) {
        (Sprite { color, ..Sprite::from_image(self.image.clone()) }, Painted(self.texture))
    }
}

/// The path of each drawing, and the widths that it is drawn at.
fn drawings() -> impl Iterator<Item = (String, &'static [u32])> {
    let figures = content::figure_ids().map(|id| format!("figures/{id}"));
    let bases = theme::TEAMS.iter().map(|team| format!("bases/{}", team.1));
    let props = Prop::VARIANTS.iter().map(|prop| format!("effects/{prop}"));
    let sprites = figures.chain(bases).chain(props).map(|path| (path, &SPRITE_SIDES[..]));
    let atlases = Scenery::ALL.iter().map(|scenery| (format!("terrain/{scenery}"), &ATLAS_WIDTHS[..]));
    atlases.chain(sprites)
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let draw = |(path, widths): (String, &[u32])| {
            let svg = content::asset(&format!("{path}.svg")).expect("all the art is embedded");
            let premultiplied = rasterize(svg, widths);
            (path, straightened(premultiplied.clone()), premultiplied, face_of(svg))
        };
        let drawn: Vec<_> = drawings().collect::<Vec<_>>().into_par_iter().map(draw).collect();
        let shared = drawn
            .into_iter()
            .map(|(path, for_bevy, for_egui, face)| (path, share(world, [for_bevy, for_egui], face)));
        Self { sprites: Arc::new(shared.collect()), adopted: default() }
    }
}

/// Sprites blend straight alpha, and egui blends premultiplied, so there is an image for each.
fn share(world: &mut World, images: [Image; 2], face: egui::Pos2) -> Picture {
    let [image, other] = images.map(|image| world.resource_mut::<Assets<Image>>().add(image));
    let texture = world.resource_mut::<EguiUserTextures>().add_image(EguiTextureHandle::Strong(other));
    Picture { image, texture, face }
}

/// Makes a user's picture the figure with this id. A file that is as it was is not read again.
pub fn adopt(world: &mut World, id: &Id, path: &Path) -> Result<(), FileError> {
    let key = format!("figures/{}", id.to_lowercase());
    let version = (path.to_owned(), path.metadata().and_then(|file| file.modified()).ok());
    if world.get_resource::<Art>().is_some_and(|art| art.adopted.get(&key) != Some(&version)) {
        let image = mipmapped(token_file::read(path, &SPRITE_SIDES)?);
        let picture = share(world, [straightened(image.clone()), image], egui::pos2(0.5, 0.42));
        let mut art = world.resource_mut::<Art>();
        Arc::make_mut(&mut art.sprites).insert(key.clone(), picture);
        art.adopted.insert(key, version);
    }
    Ok(())
}

impl Art {
    /// Every drawing that is asked for by name, with nothing in it.
    #[cfg(test)]
    pub fn blank() -> Self {
        let blank = Picture { image: default(), texture: default(), face: default() };
        Self {
            sprites: Arc::new(drawings().map(|(path, _)| (path, blank.clone())).collect()),
            adopted: default(),
        }
    }

    /// The drawings for egui alone, at sizes that suit squares of this many pixels without mipmaps.
    pub fn for_canvas(square: u32, mut keep: impl FnMut(egui::ColorImage) -> egui::TextureId) -> Self {
        let draw = |(path, widths): (String, &[u32])| {
            let svg = content::asset(&format!("{path}.svg")).expect("all the art is embedded");
            let image =
                rasterize(svg, &[if widths == ATLAS_WIDTHS { ATLAS_COLUMNS * square } else { 2 * square }]);
            let size = [image.width(), image.height()].map(|side| side as usize);
            (
                path,
                egui::ColorImage::from_rgba_premultiplied(size, &image.data.unwrap_or_default()),
                face_of(svg),
            )
        };
        let drawn: Vec<_> = drawings().collect::<Vec<_>>().into_par_iter().map(draw).collect();
        let kept = drawn
            .into_iter()
            .map(|(path, pixels, face)| (path, Picture { image: default(), texture: keep(pixels), face }));
        Self { sprites: Arc::new(kept.collect()), adopted: default() }
    }

    /// The drawing that the sheet names, or the one with its id, or else one for its kind.
    pub fn figure(&self, sheet: &Sheet) -> &Picture {
        let own = sheet
            .figure
            .iter()
            .chain([&sheet.id])
            .find_map(|id| self.sprites.get(&format!("figures/{}", id.to_lowercase())));
        own.unwrap_or_else(|| &self.sprites[&format!("figures/{}", sheet.kind)])
    }

    pub fn base(&self, cast: &Cast, team: Team) -> &Picture {
        &self.sprites[&format!("bases/{}", theme::livery(cast, team).1)]
    }

    pub fn terrain(&self, scenery: Scenery) -> &Picture {
        &self.sprites[&format!("terrain/{scenery}")]
    }

    pub fn prop(&self, prop: Prop) -> &Picture {
        &self.sprites[&format!("effects/{prop}")]
    }
}

/// The drawings that animations are made of. Those that fly point to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Prop {
    Arrow,
    Javelin,
    Bolt,
    Blade,
    Burst,
    Spark,
    Fangs,
    Wound,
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
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.texture_descriptor.mip_level_count = levels.len() as u32;
    image.data = Some(levels.into_iter().flat_map(tiny_skia::Pixmap::take).collect());
    image
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_creature_has_a_figure_of_its_own() {
        for sheet in content::bestiary() {
            let svg = content::asset(&format!("figures/{}.svg", sheet.id))
                .unwrap_or_else(|| panic!("{} has none", sheet.id));
            let pixels = rasterize(svg, &[32]).data.unwrap();
            assert!(
                pixels.chunks(4).filter(|pixel| pixel[3] > 128).count() > 150,
                "{} is nearly blank",
                sheet.id
            );
        }
    }
}
