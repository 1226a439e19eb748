//! The game's drawings. Each is rasterized in the first frame that asks for it.

use std::collections::HashMap;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard};

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{EguiPostUpdateSet, EguiTextureHandle, EguiUserTextures, egui};
use resvg::tiny_skia::Pixmap;
use strum::VariantArray;

use super::{raster, theme};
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
    app.init_resource::<Art>()
        .add_systems(PostUpdate, draw_wanted.after(EguiPostUpdateSet::EndPass).before(AssetEventSystems));
}

#[derive(Resource, Clone)]
pub struct Art {
    sprites: Arc<HashMap<String, Picture>>,
    undrawn: Arc<Mutex<Undrawn>>,
}

/// The drawings that have no pixels yet.
#[derive(Default)]
struct Undrawn {
    unused: HashMap<String, Canvas>,
    wanted: Vec<(String, Canvas)>,
}

/// Where a drawing's pixels are to go, and its widths.
struct Canvas {
    images: Images,
    widths: &'static [u32],
}

/// Sprites blend straight alpha, and egui blends premultiplied, so there is an image for each.
struct Images {
    straight: Handle<Image>,
    premultiplied: Handle<Image>,
}

impl Images {
    fn reserve(world: &mut World, face: egui::Pos2) -> (Self, Picture) {
        let [straight, premultiplied] = [(); 2].map(|()| world.resource::<Assets<Image>>().reserve_handle());
        let handle = EguiTextureHandle::Strong(premultiplied.clone());
        let texture = world.resource_mut::<EguiUserTextures>().add_image(handle);
        (Self { straight: straight.clone(), premultiplied }, Picture { image: straight, texture, face })
    }

    fn fill(&self, assets: &mut Assets<Image>, levels: Vec<Pixmap>) {
        let drawn = [raster::straight(levels.clone()), raster::premultiplied(levels)];
        for (handle, image) in [&self.straight, &self.premultiplied].into_iter().zip(drawn) {
            assets.insert(handle, image).expect("its handle is held");
        }
    }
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
        let (mut sprites, mut unused) = (Vec::new(), HashMap::new());
        for (path, widths) in drawings() {
            let (images, picture) = Images::reserve(world, face_of(&path));
            sprites.push((path.clone(), picture));
            unused.insert(path, Canvas { images, widths });
        }
        let art = Self::of(sprites.into_iter());
        art.undrawn().unused = unused;
        art
    }
}

fn draw_wanted(art: Res<Art>, mut assets: ResMut<Assets<Image>>) {
    let wanted = mem::take(&mut art.undrawn().wanted);
    if !wanted.is_empty() {
        let draw = |(path, canvas): (String, Canvas)| (raster::draw(&path, canvas.widths), canvas.images);
        for (levels, images) in background::parallel_map(wanted, draw) {
            images.fill(&mut assets, levels);
        }
    }
}

/// Adds a picture, with a mip level for each pixmap.
pub(super) fn add(world: &mut World, key: String, levels: Vec<Pixmap>) {
    let (images, picture) = Images::reserve(world, egui::pos2(0.5, 0.42));
    images.fill(&mut world.resource_mut(), levels);
    Arc::make_mut(&mut world.resource_mut::<Art>().sprites).insert(key, picture);
}

impl Art {
    fn of(sprites: impl Iterator<Item = (String, Picture)>) -> Self {
        Self { sprites: Arc::new(sprites.collect()), undrawn: default() }
    }

    fn undrawn(&self) -> MutexGuard<'_, Undrawn> {
        self.undrawn.lock().expect("nothing panics while it is locked")
    }

    fn find(&self, path: &str) -> Option<&Picture> {
        let Undrawn { unused, wanted } = &mut *self.undrawn();
        wanted.extend(unused.remove_entry(path));
        self.sprites.get(path)
    }

    fn built_in(&self, path: &str) -> &Picture {
        self.find(path).expect("all the art is embedded")
    }

    /// Every drawing, with no pixels.
    #[cfg(test)]
    pub fn blank() -> Self {
        let blank = Picture { image: default(), texture: default(), face: default() };
        Self::of(drawings().map(|(path, _)| (path, blank.clone())))
    }

    /// The drawings for egui alone, at sizes that suit squares of this many pixels without mipmaps.
    pub fn for_recording(square: u32, mut keep: impl FnMut(egui::ColorImage) -> egui::TextureId) -> Self {
        let drawn = background::parallel_map(drawings().collect(), |(path, usual): (String, &[u32])| {
            let width = square * if usual == ATLAS_WIDTHS { ATLAS_COLUMNS } else { 2 };
            (raster::draw(&path, &[width]).remove(0), path)
        });
        Self::of(drawn.into_iter().map(|(pixmap, path)| {
            let size = [pixmap.width(), pixmap.height()].map(|side| side as usize);
            let texture = keep(egui::ColorImage::from_rgba_premultiplied(size, pixmap.data()));
            let face = face_of(&path);
            (path, Picture { image: default(), texture, face })
        }))
    }

    /// The drawing that the sheet names, or the one with its id, or else one for its kind.
    pub fn figure(&self, sheet: &Sheet) -> &Picture {
        let mut ids = sheet.figure.iter().chain([&sheet.id]);
        let named = ids.find_map(|id| self.find(&format!("figures/{}", id.to_lowercase())));
        named.unwrap_or_else(|| self.built_in(&format!("figures/{}", sheet.kind)))
    }

    pub fn base(&self, cast: &Cast, team: Team) -> &Picture {
        self.built_in(&format!("bases/{}", theme::team_style(cast, team).1))
    }

    pub fn terrain(&self, scenery: Scenery) -> &Picture {
        self.built_in(&format!("terrain/{scenery}"))
    }

    /// The user's picture that a scenario has as its ground, if that has been loaded.
    pub fn ground(&self, scenario: &Scenario) -> Option<&Picture> {
        self.find(&format!("grounds/{}", scenario.picture.as_ref()?.to_lowercase()))
    }

    pub fn vfx(&self, vfx: Vfx) -> &Picture {
        self.built_in(&format!("effects/{vfx}"))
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
fn face_of(path: &str) -> egui::Pos2 {
    let given = || {
        let (x, y) = raster::svg(path).split_once("data-face=\"")?.1.split_once('"')?.0.split_once(' ')?;
        Some(egui::pos2(x.parse().ok()?, y.parse().ok()?))
    };
    given().unwrap_or(egui::pos2(65.0, 41.0)) / 128.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_gets_its_pixels_once_it_is_asked_for() {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default()))
            .init_asset::<Image>()
            .init_resource::<EguiUserTextures>()
            .add_plugins(plugin);
        app.update();
        assert!(app.world().resource::<Assets<Image>>().is_empty());
        let arrow = app.world().resource::<Art>().vfx(Vfx::Arrow).image.clone();
        app.update();
        let images = app.world().resource::<Assets<Image>>();
        assert_eq!((images.len(), images.get(&arrow).map(Image::width)), (2, Some(SPRITE_SIDES[0])));
    }

    #[test]
    fn every_built_in_creature_has_a_figure_of_its_own() {
        for sheet in content::bestiary() {
            let pixels = raster::draw(&format!("figures/{}", sheet.id), &[32]).remove(0).take();
            let opaque = pixels.chunks(4).filter(|pixel| pixel[3] > 128).count();
            assert!(opaque > 150, "{} is nearly blank", sheet.id);
        }
    }
}
