use super::*;
use crate::content::Scenario;

fn rows(text: &str, walls: &[&str], scale: Option<u32>) -> String {
    let options = Options { walls: walls.iter().map(|&wall| wall.into()).collect(), scale };
    let scenario = Scenario::from_toml("", &convert("sample", text, None, &options).unwrap().toml).unwrap();
    scenario.map.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_dungeon_is_its_rooms_and_may_be_scaled() {
    let dungeon = sample("dungeon.json");
    assert_eq!(rows(&dungeon, &[], None), ":..# ....");
    assert_eq!(rows(&dungeon, &[], Some(2)), "::....## ::....## ........ ........");
    assert!(converted(&dungeon).unwrap().remarks.iter().any(|remark| &*remark.text == "A bucket."));
    assert!(refusal(&dungeon.replace("\"w\": 3", "\"w\": 300")).contains("300x2 squares"));
}

#[test]
fn a_tiled_maps_terrain_comes_from_properties_names_or_the_user() {
    let cellar = sample("cellar.tmx");
    assert_eq!(rows(&cellar, &[], None), ".... .:.. ..^^");
    assert!(
        converted(&cellar).unwrap().remarks[0].text.contains("`--walls`, out of Ground, Stone and Traps")
    );
    assert_eq!(rows(&cellar, &["stone"], None), "#### .:.. ..^^");
    assert_eq!(rows(&cellar.replace("Stone", "Walls"), &[], None), "#### .:.. ..^^");
}

#[test]
fn an_infinite_map_is_cropped_to_its_tiles() {
    let chunk = |x, tiles| format!(r#"<chunk x="{x}" y="-2" width="2" height="2">{tiles}</chunk>"#);
    let chunks = chunk(-2, "0,0,0,1") + &chunk(0, "0,1,0,0");
    let map = format!(
        r#"<map infinite="1"><layer name="walls"><data encoding="csv">{chunks}</data></layer></map>"#
    );
    assert_eq!(rows(&map, &[], None), "..# #..");
}

#[test]
fn a_map_that_cannot_be_played_is_refused_by_name() {
    let causes = [
        ("orthogonal", "isometric", "this map is isometric"),
        ("orthogonal", "hexagonal", "this map is hexagonal"),
        ("1,1,1,1\n<", "1\n<", "the layer `Ground` cannot be read: its data is damaged or cut short"),
        ("zlib", "zstd", "Zstandard"),
        ("difficult", "dificult", "did you mean `difficult`"),
        ("width=\"4\"", "width=\"4000\"", "4000x3 squares"),
    ];
    for (old, new, cause) in causes {
        let refusal = refusal(&sample("cellar.tmx").replace(old, new));
        assert!(refusal.contains(cause), "{refusal}");
    }
}
