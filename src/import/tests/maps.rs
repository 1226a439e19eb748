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

/// A map of 4 by 3 squares, each 10 pixels wide. Its first tile is a wall.
fn map_of(layers: &str) -> String {
    format!(
        r#"<map width="4" height="3" tilewidth="10" tileheight="10">
        <tileset firstgid="1" tilewidth="10" tileheight="10"><tile id="0" type="wall"/></tileset>{layers}</map>"#
    )
}

#[test]
fn a_layer_takes_its_terrain_and_its_offset_from_its_groups() {
    let layer =
        |keys| format!(r#"<layer {keys} width="2" height="1"><data encoding="csv">2,2</data></layer>"#);
    let cases = [
        (
            format!(r#"<group name="Walls" offsety="10">{}</group>"#, layer(r#"offsetx="20""#)),
            ".... ..## ....",
        ),
        (layer(r#"name="Walls_1""#), "##.. .... ...."),
        (layer(r#"name="wallTops""#), "##.. .... ...."),
        (layer(r#"name="Wallpaper""#), ".... .... ...."),
    ];
    cases
        .iter()
        .for_each(|(layers, map)| assert_eq!(rows(&map_of(layers), &[], None), *map, "from {layers}"));
    let group = format!(r#"<group name="Stone">{}</group>"#, layer(""));
    assert_eq!(rows(&map_of(&group), &["stone"], None), "##.. .... ....");
}

#[test]
fn an_object_of_any_shape_covers_its_own_squares() {
    let cases = [
        (r#"x="0" y="0"><polygon points="0,0 30,0 30,10 10,10 10,30 0,30"/>"#, "###. #... #..."),
        (r#"x="5" y="5"><polyline points="0,0 20,0 20,10"/>"#, "###. ..#. ...."),
        (r#"x="0" y="0" width="30" height="40"><ellipse/>"#, ".#.. ###. ###."),
        (r#"x="25" y="15"><point/>"#, ".... ..#. ...."),
        (r#"x="17" y="0" width="4" height="20">"#, ".#.. .#.. ...."),
        (r#"x="10" y="0" width="30" height="10" rotation="90">"#, "#... #... #..."),
        (r#"x="0" y="0" width="30" height="10"><text>North</text>"#, ".... .... ...."),
    ];
    for (object, map) in cases {
        let layer = format!(r#"<objectgroup name="Walls"><object {object}</object></objectgroup>"#);
        assert_eq!(rows(&map_of(&layer), &[], None), map, "from {object}");
    }
    let flipped_tile = r#"<objectgroup><object gid="2147483649" x="10" y="20"/></objectgroup>"#;
    assert_eq!(rows(&map_of(flipped_tile), &[], None), ".... .#.. ....");
}

#[test]
fn an_object_takes_what_it_does_not_say_from_its_template() {
    let folder = tempfile::tempdir().unwrap();
    let map = map_of(r#"<objectgroup><object template="post.tx" x="10" y="10"/></objectgroup>"#);
    let import = || convert("sample", &map, Some(folder.path()), &Options::default()).unwrap();
    assert!(import().remarks[0].text.contains("`post.tx`, which cannot be read"));
    let post = r#"<template><object type="wall" width="20" height="10"/></template>"#;
    std::fs::write(folder.path().join("post.tx"), post).unwrap();
    assert!(import().toml.contains("....\n.##.\n....\n"));
}

#[test]
fn a_map_in_json_reads_as_one_in_xml_does() {
    let map = r#"{ "width": 3, "height": 2, "tilewidth": 10, "tileheight": 10, "infinite": false,
        "tilesets": [{ "firstgid": 1, "tiles": [{ "id": 1, "properties": [{ "name": "terrain", "value": "difficult" }] }] }],
        "layers": [
          { "type": "tilelayer", "name": "Walls", "width": 3, "height": 2, "data": [1, 2, 0, 0, 0, 0] },
          { "type": "group", "name": "Hindering", "layers": [{ "type": "objectgroup", "objects": [
            { "x": 5, "y": 15, "polyline": [{ "x": 0, "y": 0 }, { "x": 10, "y": 0 }] }] }] }] }"#;
    assert_eq!(rows(map, &[], None), "#:. ^^.");
}

#[test]
fn a_secret_door_is_reported_as_one() {
    let dungeon =
        r#"{ "rects": [{ "x": 0, "y": 0, "w": 3, "h": 1 }], "doors": [{ "x": 1, "y": 0, "type": 6 }] }"#;
    assert_eq!(&*converted(dungeon).unwrap().remarks[0].text, "1 secret door taken as open floor");
}
