//! The fonts that the computer has.

use std::sync::LazyLock;

use fontdb::{Database, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

use crate::app::platform::shared::InstalledFont;

static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

/// Fonts that between them have as many of these letters as any do. It takes a moment.
pub fn fonts_covering(mut letters: Vec<char>) -> Vec<InstalledFont> {
    let mut faces: Vec<_> = INSTALLED.faces().filter(|face| face.style == Style::Normal).collect();
    faces.sort_by_key(|face| {
        (face.weight != Weight::NORMAL, face.monospaced, !face.post_script_name.contains("Sans"))
    });
    let mut found = Vec::new();
    for face in faces {
        let Some(wanted) = Some(letters.len()).filter(|&count| count > 0) else { break };
        INSTALLED.with_face_data(face.id, |file, index| {
            let Ok(font) = FontRef::from_index(file, index) else { return };
            // A font of pictures has no outlines for egui to draw.
            let is_drawable = |glyph| font.outline_glyphs().get(glyph).is_some();
            letters.retain(|&letter| !font.charmap().map(letter).is_some_and(is_drawable));
            if letters.len() < wanted {
                found.push(InstalledFont { name: face.post_script_name.clone(), file: file.into(), index });
            }
        });
    }
    found
}
