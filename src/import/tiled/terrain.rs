//! The terrain of a layer, a tile or an object.

use super::Element;
use crate::grid::Terrain;
use crate::import::pattern;
use crate::model::{BadText, as_word, tidy};

/// The terrain that a name starts with: `Walls`, `walls_2`, `WallTops`.
fn named(name: &str) -> Option<Terrain> {
    let name = pattern!(r"(?-i)([a-z])([A-Z])").replace_all(name.trim(), "$1 $2");
    let name = pattern!(r"[\d_-]+").replace_all(&name, " ");
    let names = [
        (pattern!(r"^(walls?|collisions?|collides|obstacles?)\b"), Terrain::Wall),
        (pattern!(r"^difficult\b"), Terrain::Difficult),
        (pattern!(r"^lightly obscured\b"), Terrain::LightlyObscured),
        (pattern!(r"^heavily obscured\b"), Terrain::HeavilyObscured),
        (pattern!(r"^hindering\b"), Terrain::Hindering),
        (pattern!(r"^roads?\b"), Terrain::Road),
        (pattern!(r"^floors?\b"), Terrain::Floor),
    ];
    names.into_iter().find(|known| known.0.is_match(name.trim())).map(|known| known.1)
}

/// By its `terrain` property, or by a ticked property that is named for one.
pub fn by_property(element: &Element) -> Result<Option<Terrain>, String> {
    let properties = || element.children("properties").flat_map(|list| list.children("property"));
    let is_terrain = |property: &&Element| property.get("name").is_some_and(|name| tidy(name) == "terrain");
    let Some(word) = properties().find(is_terrain).and_then(|it| it.get("value")) else {
        return Ok(properties()
            .filter(|it| it.get("value") == Some("true"))
            .find_map(|it| named(it.get("name")?)));
    };
    let known = Terrain::ALL.map(|terrain| as_word(terrain.name().trim_end_matches(" terrain")));
    named(word).map(Some).ok_or_else(|| BadText::unknown("terrain", word, known).0)
}

/// By a property, or else by its class or its name.
pub fn of(element: &Element) -> Result<Option<Terrain>, String> {
    Ok(by_property(element)?
        .or_else(|| ["class", "type", "name"].into_iter().find_map(|key| named(element.get(key)?))))
}
