//! Small pieces of interface that several screens share.

use egui::{Align2, FontId, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, pos2, vec2};

use super::{art::Picture, glossary, prelude::*};
use crate::fight::trait_lines;

/// The `Ui` that a screen's panels are cut out of.
pub fn root(context: &egui::Context) -> Ui {
    let whole =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    Ui::new(context.clone(), "root".into(), whole)
}

pub fn panel(margin: i8) -> egui::Frame {
    egui::Frame::new().fill(theme::INK).inner_margin(margin)
}

pub fn dialog(context: &egui::Context) -> egui::Frame {
    egui::Frame::popup(&context.global_style()).inner_margin(22)
}

/// A dialog with one button, under what `fill` adds. Tells whether it stays open.
pub fn until_done(context: &egui::Context, name: &'static str, fill: impl FnOnce(&mut Ui)) -> bool {
    let shown = egui::Modal::new(name.into()).frame(dialog(context)).show(context, |ui| {
        fill(ui);
        ui.add_space(10.0);
        main_button(ui, "Done", vec2(ui.available_width(), 36.0)).clicked()
    });
    !shown.should_close() && !shown.inner
}

/// One button of a row, of which one is chosen.
pub fn choice<T: PartialEq>(ui: &mut Ui, chosen: &mut T, value: T, text: &str) {
    if ui.add(egui::Button::new(text).selected(*chosen == value)).clicked() {
        *chosen = value;
    }
}

/// Who a creature is, for someone who has yet to meet it.
pub fn introduce(ui: &mut Ui, sheet: &Sheet) {
    ui.set_max_width(280.0);
    ui.label(strong(&*sheet.name, 15.0, theme::PARCHMENT));
    let worth = if sheet.kind == Kind::Monster { format!(", {} XP", sheet.xp()) } else { String::new() };
    ui.label(RichText::new(format!("{}, {} hp{worth}", sheet.billing(), sheet.max_hp)).color(theme::BRASS));
    if !sheet.about.is_empty() {
        ui.label(&*sheet.about);
    }
}

/// A creature's traits and powers, a paragraph each.
pub fn abilities(ui: &mut Ui, sheet: &Sheet, rules: &Rulebook) {
    for (heading, text) in trait_lines(sheet, rules) {
        entry(ui, heading, theme::AMBER, &text);
    }
    for (_, power) in sheet.powers().filter(|(_, power)| !power.common) {
        let gist = describe(if power.is_attack() { &power.hit } else { &power.effect });
        entry(
            ui,
            &format!("{} {}", theme::power_icon(power), power.name),
            theme::BRASS,
            &format!("{}: {gist}", power.headline()),
        );
        by_hand(&power.notes).for_each(|(heading, text)| drop(entry(ui, heading, theme::FADED, &text)));
    }
    if !sheet.notes.is_empty() {
        caption(ui, "By hand");
    }
    sheet.notes.iter().for_each(|note| drop(ui.label(faint(&**note))));
}

pub fn strong(text: impl Into<String>, size: f32, color: Color32) -> RichText {
    RichText::new(text).font(theme::bold(size)).color(color)
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(theme::FADED)
}

/// A message with quotation marks for its backticks, which the font would draw as accents.
pub fn quoted(text: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    text.chars().map(|letter| if letter == '`' { marks.next().unwrap_or(letter) } else { letter }).collect()
}

pub fn fault(text: &str) -> RichText {
    RichText::new(quoted(text)).color(theme::BLOOD)
}

/// A player's name, on the color of the side that they are deciding for.
pub fn name_plate(ui: &mut Ui, name: &str, color: Color32) {
    egui::Frame::new().fill(color).corner_radius(4).inner_margin(egui::Margin::symmetric(8, 1)).show(
        ui,
        |ui| {
            ui.add(egui::Label::new(strong(format!("{} {name}", icon::USER), 14.0, theme::NIGHT)).extend());
        },
    );
}

/// What an empty field shows.
pub fn hint(text: &str) -> RichText {
    RichText::new(text).color(theme::FADED.gamma_multiply(0.55))
}

/// A field for one line, with a hint in it while it is empty.
pub fn text_field(ui: &mut Ui, text: &mut String, hint: &str, width: f32, most: usize) -> Response {
    let field = egui::TextEdit::singleline(text).hint_text(self::hint(hint));
    ui.add(field.desired_width(width).char_limit(most).margin(vec2(7.0, 4.0)))
}

/// Whether Enter has just been pressed in this field.
pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Gives a field the keys, unless something else has them.
pub fn offer_focus(field: &Response) {
    if !field.lost_focus()
        && field.ctx.memory(|memory| memory.focused().is_none() && memory.allows_interaction(field.layer_id))
    {
        field.request_focus();
    }
}

/// A small heading over a part of a panel.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(strong(text.to_uppercase(), 10.5, theme::BRASS).extra_letter_spacing(1.0));
}

/// A bold heading and its text, which explain their terms on hover.
pub fn entry(ui: &mut Ui, heading: &str, color: Color32, text: &str) -> Response {
    glossary::explain(plain_entry(ui, heading, color, text), &format!("{heading} {text}"))
}

/// A bold heading and its text, flowing as one paragraph.
pub fn plain_entry(ui: &mut Ui, heading: &str, color: Color32, text: &str) -> Response {
    let mut job = egui::text::LayoutJob::default();
    job.append(heading, 0.0, egui::TextFormat::simple(theme::bold(12.0), color));
    job.append(text, 5.0, egui::TextFormat::simple(theme::regular(12.0), theme::PARCHMENT));
    ui.label(job)
}

/// The one button on a screen that moves things on.
pub fn main_button(ui: &mut Ui, text: &str, size: egui::Vec2) -> Response {
    ui.add_sized(size, egui::Button::new(strong(text, 16.0, theme::NIGHT)).fill(theme::BRASS))
}

/// A figure's head and shoulders in a frame.
pub fn portrait(painter: &Painter, rect: Rect, figure: &Picture, frame: Stroke, tint: Color32) {
    let face = Rect::from_center_size(figure.face, egui::Vec2::splat(0.58));
    painter.rect_filled(rect, 5, theme::SLATE);
    painter.image(figure.texture, rect.shrink(1.0), face, tint);
    painter.rect_stroke(rect, 5, frame, StrokeKind::Inside);
}

pub fn add_portrait(ui: &mut Ui, side: f32, figure: &Picture, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
    portrait(ui.painter(), rect, figure, Stroke::new(2.0, color), Color32::WHITE);
    response
}

/// Hit points, with a notch where bloodied begins and temporary ones along the top.
pub fn health_bar(painter: &Painter, rect: Rect, (hp, temporary, most): (i32, i32, i32), color: Color32) {
    painter.rect_filled(rect.expand(1.0), 2, theme::NIGHT);
    let part = |amount: i32| {
        rect.with_max_x(rect.left() + rect.width() * (amount as f32 / most as f32).clamp(0.0, 1.0))
    };
    painter.rect_filled(part(hp), 1, color);
    painter.rect_filled(part(temporary).with_max_y(rect.top() + rect.height() * 0.4), 1, Color32::WHITE);
    if most > 1 {
        painter.vline(rect.center().x, rect.y_range(), Stroke::new(1.0, theme::NIGHT.gamma_multiply(0.6)));
    }
}

/// One line from its left middle, which ends in dots if it is wider than `room`.
pub fn fitted(painter: &Painter, at: Pos2, text: &str, font: FontId, color: Color32, room: f32) {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(room);
    let galley = painter.layout_job(job);
    painter.galley(at - vec2(0.0, galley.size().y / 2.0), galley, color);
}

/// Whether a key that is pressed now is meant for the screen, and not for a widget or for a dialog over it.
pub fn keys_are_free(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none() && memory.allows_interaction(ui.layer_id()))
}

/// Text that stays readable over anything.
pub fn outlined(painter: &Painter, at: Pos2, text: &str, font: FontId, color: Color32, opacity: f32) {
    for offset in [vec2(-1.2, -1.2), vec2(1.2, -1.2), vec2(-1.2, 1.2), vec2(1.2, 1.2), vec2(0.0, 2.0)] {
        painter.text(
            at + offset,
            Align2::CENTER_CENTER,
            text,
            font.clone(),
            theme::NIGHT.gamma_multiply(opacity),
        );
    }
    painter.text(at, Align2::CENTER_CENTER, text, font, color.gamma_multiply(opacity));
}

/// Text on a dark tag, kept inside the painter's area.
pub fn tag(painter: &Painter, at: Pos2, text: &str, size: f32, color: Color32) -> Rect {
    let galley =
        painter.layout(quoted(text), theme::bold(size), color, if text.len() > 70 { 460.0 } else { 260.0 });
    let (half, room) = (galley.size() / 2.0 + vec2(5.0, 1.0), painter.clip_rect());
    let rect = Rect::from_center_size(at.max(room.min + half).min(room.max - half), half * 2.0);
    painter.rect(rect, 5, theme::NIGHT.gamma_multiply(0.92), Stroke::new(1.0, color), StrokeKind::Inside);
    painter.galley(rect.min + vec2(5.0, 1.0), galley, color);
    rect
}

/// A die with a number on it: square for a d6, a diamond for a d8, six-sided in outline for a d20.
pub fn die(painter: &Painter, center: Pos2, radius: f32, sides: u16, face: i32, color: Color32) {
    let (corners, turn) = match sides {
        6 => (4, 0.5),
        8 => (4, 0.0),
        _ => (6, 0.0),
    };
    let corner = |index| {
        center
            + egui::Vec2::angled((index as f32 + turn) * std::f32::consts::TAU / corners as f32).rot90()
                * radius
    };
    painter.add(egui::Shape::convex_polygon(
        (0..corners).map(corner).collect(),
        color,
        Stroke::new(2.0, theme::NIGHT),
    ));
    painter.text(center, Align2::CENTER_CENTER, face, theme::bold(radius * 0.95), theme::NIGHT);
}

/// A whole figure on its base. All but the home team face left.
pub fn miniature(painter: &Painter, center: Pos2, side: f32, art: &Art, cast: &Cast, creature: CreatureId) {
    let (sheet, rect) = (&cast[creature], Rect::from_center_size(center, vec2(side, side)));
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    let base = Rect::from_center_size(center + vec2(0.0, side * 0.065), rect.size() * 0.8);
    painter.image(art.base(cast, sheet.team).texture, base, whole, Color32::WHITE);
    let facing = if sheet.team == cast.home_team() {
        whole
    } else {
        Rect::from_min_max(pos2(1.0, 0.0), pos2(0.0, 1.0))
    };
    painter.image(art.figure(sheet).texture, rect, facing, Color32::WHITE);
}
