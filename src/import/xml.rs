//! What the three XML formats share.

use roxmltree::{Document, Node, ParsingOptions};

use super::{pattern, plain};

const DEEPEST: usize = 100;

pub fn parse(text: &str) -> Result<Document<'_>, String> {
    // The parser recurses, so depth is measured first.
    let mut depth = 0_usize;
    for tag in pattern!(r"<[^<>!?][^<>]*>").find_iter(text).map(|tag| tag.as_str()) {
        depth = if tag.starts_with("</") {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!tag.ends_with("/>"))
        };
        if depth > DEEPEST {
            return Err(format!("the XML is nested over {DEEPEST} deep; export it again"));
        }
    }
    if text.contains("<!ENTITY") {
        return Err("the XML declares entities, which no known tool writes; export it again".into());
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text.trim_start(), options).map_err(|error| {
        format!("the XML is not well-formed: {error}; fix that line, or save it again from its tool")
    })
}

/// The elements at the end of a path such as `Defenses/Values/*`.
pub fn all<'a>(from: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![from], |nodes, name| {
        let is_named = |node: &Node| {
            node.is_element() && (name == "*" || node.tag_name().name().eq_ignore_ascii_case(name))
        };
        nodes.iter().flat_map(Node::children).filter(is_named).collect()
    })
}

/// The text of the first of them, or nothing.
pub fn text(from: Node, path: &str) -> String {
    all(from, path).first().map(|node| own_text(*node)).unwrap_or_default()
}

pub fn own_text(node: Node) -> String {
    plain(node.text().unwrap_or_default())
}
