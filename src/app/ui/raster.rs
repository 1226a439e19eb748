//! Turns the embedded SVG drawings into pixels, and pixels into Bevy's images.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::content;

/// The text of a drawing, such as `figures/ogre`.
pub(super) fn svg(path: &str) -> &'static str {
    content::asset(&format!("{path}.svg")).expect("all the art is embedded")
}

/// A drawing at each of these widths, with premultiplied alpha.
pub fn draw(path: &str, widths: &[u32]) -> Vec<Pixmap> {
    let tree = usvg::Tree::from_str(svg(path), &default()).expect("the embedded art is valid SVG");
    let at_width = |&width: &u32| {
        let scale = width as f32 / tree.size().width();
        let height = (tree.size().height() * scale).round() as u32;
        let mut canvas = Pixmap::new(width, height).expect("no drawing is empty");
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut canvas.as_mut());
        canvas
    };
    widths.iter().map(at_width).collect()
}

/// An image for egui, with a mip level for each pixmap.
pub(super) fn premultiplied(levels: Vec<Pixmap>) -> Image {
    let size = Extent3d { width: levels[0].width(), height: levels[0].height(), depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, usage);
    image.texture_descriptor.mip_level_count = levels.len() as u32;
    image.data = Some(levels.into_iter().flat_map(Pixmap::take).collect());
    image
}

/// An image for sprites and tile maps, which blend straight alpha.
pub fn straight(levels: Vec<Pixmap>) -> Image {
    let mut image = premultiplied(levels);
    for [colors @ .., alpha] in image.data.iter_mut().flat_map(|data| data.as_chunks_mut::<4>().0) {
        if (1..u8::MAX).contains(alpha) {
            *colors = colors.map(|color| (u16::from(color) * 255 / u16::from(*alpha)) as u8);
        }
    }
    image
}
