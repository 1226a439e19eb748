//! A user's picture: of a creature, fitted to stand on a base, or of the ground.

use std::path::Path;

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};
use resvg::usvg;

use crate::app::platform::files;
use crate::content::FileError;

const WIDEST: u32 = 4096;
/// The share of a sprite that the picture may fill, and the share that is left above it.
const FILL: f32 = 0.72;
const ABOVE: f32 = 0.1;

/// The picture as a square sprite of each of these sides, with premultiplied alpha.
pub fn read(path: &Path, sides: &[u32]) -> Result<Vec<Pixmap>, FileError> {
    let picture = open(path, sides[0])?;
    Ok(sides.iter().map(|&side| sprite(picture.clone(), side)).collect())
}

/// The whole picture, and then ever smaller halves of it.
pub fn read_ground(path: &Path) -> Result<Vec<Pixmap>, FileError> {
    let smaller = |picture: &Pixmap| (picture.width().min(picture.height()) > 256).then(|| halved(picture));
    Ok(std::iter::successors(Some(open(path, WIDEST / 2)?), smaller).collect())
}

/// A drawing is `side` pixels across.
fn open(path: &Path, side: u32) -> Result<Pixmap, FileError> {
    let bytes = files::read(path)?;
    let picture = if bytes.starts_with(b"\x89PNG") { decode(&bytes) } else { draw(&bytes, side) };
    picture.map_err(|why| {
        FileError::of(path, format!("this picture cannot be shown ({why}); save it as PNG or SVG"))
    })
}

fn decode(png: &[u8]) -> Result<Pixmap, String> {
    let sides = png.get(16..24).unwrap_or_default().as_chunks::<4>().0;
    if sides.iter().any(|side| u32::from_be_bytes(*side) > WIDEST) {
        return Err(format!("it is over {WIDEST} pixels across"));
    }
    Pixmap::decode_png(png).map_err(|error| error.to_string())
}

fn draw(svg: &[u8], side: u32) -> Result<Pixmap, String> {
    let mut options = usvg::Options::default();
    // An untrusted picture must not read other files.
    options.image_href_resolver.resolve_string = Box::new(|_, _| None);
    let tree = usvg::Tree::from_data(svg, &options).map_err(|error| error.to_string())?;
    let scale = side as f32 / tree.size().width().max(tree.size().height());
    let mut canvas = blank(tree.size().width() * scale, tree.size().height() * scale);
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut canvas.as_mut());
    Ok(canvas)
}

fn blank(width: f32, height: f32) -> Pixmap {
    Pixmap::new((width.ceil() as u32).max(1), (height.ceil() as u32).max(1)).expect("it has a size")
}

/// Halves the picture step by step, since shrinking it in one go would skip most of its pixels.
fn sprite(mut picture: Pixmap, side: u32) -> Pixmap {
    let (side, paint) = (side as f32, PixmapPaint { quality: FilterQuality::Bilinear, ..Default::default() });
    loop {
        let (width, height) = (picture.width() as f32, picture.height() as f32);
        let scale = side * FILL / width.max(height);
        if scale >= 0.5 {
            let (left, top) = ((side - width * scale) / 2.0, side * (ABOVE + FILL) - height * scale);
            let (mut sprite, place) =
                (blank(side, side), Transform::from_row(scale, 0.0, 0.0, scale, left, top));
            sprite.draw_pixmap(0, 0, picture.as_ref(), &paint, place, None);
            return sprite;
        }
        picture = halved(&picture);
    }
}

fn halved(picture: &Pixmap) -> Pixmap {
    let mut half = blank((picture.width() / 2) as f32, (picture.height() / 2) as f32);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..Default::default() };
    half.draw_pixmap(0, 0, picture.as_ref(), &paint, Transform::from_scale(0.5, 0.5), None);
    half
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_of(bytes: &[u8]) -> Result<Vec<Pixmap>, FileError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read(file.path(), &[64, 32])
    }

    #[test]
    fn a_picture_of_any_shape_stands_in_the_middle_of_its_sprite() {
        let mut tall = blank(300.0, 900.0);
        tall.fill(resvg::tiny_skia::Color::WHITE);
        let svg =
            br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 3"><path d="M0 0h1v3h-1z"/></svg>"#;
        for bytes in [&tall.encode_png().unwrap()[..], svg] {
            let sprite = &read_of(bytes).unwrap()[1];
            let alphas = [(16, 16), (6, 16), (16, 1)].map(|(x, y)| sprite.pixel(x, y).unwrap().alpha());
            assert_eq!(alphas, [255, 0, 0]);
        }
    }

    #[test]
    fn a_damaged_or_huge_picture_is_refused() {
        let wide = blank(5000.0, 1.0).encode_png().unwrap();
        for (bytes, why) in [(&wide[..], "4096"), (&wide[..12], "cannot be shown"), (b"GIF89a", "PNG or SVG")]
        {
            assert!(read_of(bytes).unwrap_err().to_string().contains(why));
        }
    }
}
