//! Tiled writes the same things as XML or as JSON. Both are read into the shape of the XML.

use std::collections::BTreeMap;
use std::path::Path;

use roxmltree::Node;
use serde_json::Value;

use crate::content;
use crate::import::xml;

pub type Point = (f64, f64);

#[derive(Clone, Debug, Default)]
pub struct Element {
    pub tag: String,
    pub text: String,
    pub children: Vec<Element>,
    attributes: BTreeMap<String, String>,
}

impl From<Node<'_, '_>> for Element {
    fn from(node: Node) -> Self {
        Self {
            tag: node.tag_name().name().to_lowercase(),
            text: node.text().unwrap_or_default().into(),
            children: node.children().filter(Node::is_element).map(Self::from).collect(),
            attributes: node.attributes().map(|it| (it.name().into(), it.value().into())).collect(),
        }
    }
}

impl Element {
    pub fn from_json(tag: &str, json: &Value) -> Self {
        let mut element = Self { tag: tag.into(), ..Self::default() };
        for (key, value) in json.as_object().into_iter().flatten() {
            let each = |tag: &'static str| {
                value.as_array().into_iter().flatten().map(move |it| Self::from_json(tag, it))
            };
            match (key.as_str(), value) {
                ("layers", Value::Array(layers)) => {
                    element.children.extend(layers.iter().map(Self::layer_from_json))
                }
                ("objects", _) => element.children.extend(each("object")),
                ("tilesets", _) => element.children.extend(each("tileset")),
                ("tiles", _) => element.children.extend(each("tile")),
                ("properties", _) => {
                    element.children.push(Self::holding("properties", each("property").collect()))
                }
                ("polygon" | "polyline", Value::Array(points)) => {
                    let points: Vec<String> =
                        points.iter().map(|it| format!("{},{}", it["x"], it["y"])).collect();
                    let mut shape = Self::holding(key, Vec::new());
                    shape.attributes.insert("points".into(), points.join(" "));
                    element.children.push(shape);
                }
                ("ellipse" | "point" | "capsule", Value::Bool(true)) | (_, Value::Object(_)) => {
                    element.children.push(Self::from_json(key, value))
                }
                ("data", Value::String(text)) => element.text = text.clone(),
                ("data", Value::Array(tiles)) => {
                    element.text = tiles.iter().map(Value::to_string).collect::<Vec<_>>().join(",")
                }
                (_, Value::String(text)) if !text.is_empty() => {
                    drop(element.attributes.insert(key.clone(), text.clone()))
                }
                (_, Value::Number(_) | Value::Bool(_)) => {
                    drop(element.attributes.insert(key.clone(), value.to_string()))
                }
                _ => {}
            }
        }
        element
    }

    /// In JSON, a layer's `type` is its kind, and the layer itself says how its data is encoded.
    fn layer_from_json(json: &Value) -> Self {
        let kind = json["type"].as_str().filter(|&kind| kind != "tilelayer").unwrap_or("layer");
        let mut layer = Self::from_json(kind, json);
        layer.attributes.remove("type");
        if kind == "layer" {
            let chunks =
                json["chunks"].as_array().into_iter().flatten().map(|it| Self::from_json("chunk", it));
            let mut data =
                Self { text: std::mem::take(&mut layer.text), ..Self::holding("data", chunks.collect()) };
            data.attributes = layer.attributes.clone();
            data.attributes.entry("encoding".into()).or_insert("csv".into());
            layer.children.push(data);
        }
        layer
    }

    fn holding(tag: &str, children: Vec<Self>) -> Self {
        Self { tag: tag.into(), children, ..Self::default() }
    }

    /// A tileset or a template, in either format.
    pub fn open(path: &Path) -> Option<Self> {
        let text = content::read_text(Some(path).filter(|path| content::store::is_file(path))?).ok()?;
        match serde_json::from_str(&text) {
            Ok(json) => Some(Self::from_json("", &json)),
            Err(_) => Some(xml::parse(&text).ok()?.root_element().into()),
        }
    }

    /// This object, with whatever it leaves unsaid taken from its template's.
    pub fn over(&self, template: &Self) -> Self {
        let mut merged = self.clone();
        merged.children.extend(template.children.iter().cloned());
        merged.attributes = template.attributes.clone().into_iter().chain(merged.attributes).collect();
        merged
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.get(key).map(String::as_str)
    }

    /// A missing number is zero.
    pub fn number(&self, key: &str) -> f64 {
        self.get(key).and_then(coordinate).unwrap_or(0.0)
    }

    pub fn integer(&self, key: &str) -> i64 {
        self.number(key) as i64
    }

    pub fn children(&self, tag: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }
}

/// A number, kept small enough to add to others. The limit leaves room for any tile's number.
pub fn coordinate(text: &str) -> Option<f64> {
    let number: f64 = text.trim().parse().ok()?;
    number.is_finite().then(|| number.clamp(-1e10, 1e10))
}
