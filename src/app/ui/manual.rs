//! Shows a house rule's section of the manual, so that its full text is written only once.

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{self, Ui};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::theme;

const RULES: &str = include_str!("../../../docs/rules.md");

/// The Markdown under this heading, up to the next.
fn section(heading: &str) -> Option<&'static str> {
    let mut sections = RULES.split("\n#").filter_map(|section| section.split_once('\n'));
    sections.find(|(title, _)| title.trim_start_matches('#').trim() == heading).map(|(_, text)| text)
}

/// Returns whether the manual has that heading.
pub fn show(ui: &mut Ui, heading: &str) -> bool {
    let Some(markdown) = section(heading) else { return false };
    let (mut job, mut font, mut is_picture) = (LayoutJob::default(), theme::regular(14.0), false);
    let mut cells: Vec<LayoutJob> = Vec::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        let mut write = |text: &str, color| job.append(text, 0.0, TextFormat::simple(font.clone(), color));
        match event {
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => is_picture = !is_picture,
            Event::Text(text) if !is_picture => write(&text, theme::PARCHMENT),
            Event::Code(text) => write(&text, theme::AMBER),
            Event::SoftBreak => write(" ", theme::PARCHMENT),
            Event::Start(Tag::Item) => write("•  ", theme::BRASS),
            Event::Start(Tag::Strong | Tag::Emphasis | Tag::TableHead) => font = theme::bold(14.0),
            Event::Start(Tag::CodeBlock(_)) => font = egui::FontId::monospace(13.0),
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => font = theme::regular(14.0),
            Event::End(TagEnd::TableCell) => cells.push(std::mem::take(&mut job)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                font = theme::regular(14.0);
                ui.columns(cells.len(), |columns| {
                    for (column, cell) in columns.iter_mut().zip(cells.drain(..)) {
                        column.vertical(|ui| ui.label(cell));
                    }
                });
                ui.separator();
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock) if !job.is_empty() => {
                font = theme::regular(14.0);
                ui.label(std::mem::take(&mut job));
                ui.add_space(4.0);
            }
            _ => {}
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rulebook::Switch;

    #[test]
    fn every_built_in_rule_has_a_section_that_ends_before_the_next() {
        for heading in Switch::all().map(|rule| rule.name).chain(["Strays"]) {
            let text = section(heading).unwrap();
            assert!(text.len() > 250 && text.matches("![").count() <= 1, "{heading}");
        }
    }
}
