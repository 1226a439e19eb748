//! The title screen.

use egui::{Align2, Rect, Stroke, pos2, vec2};

use crate::{
    app::{art::Prop, diorama, prelude::*},
    content::Scenario,
};

/// Two sides drawn up across a road. An arrow has just gone past the first goblin.
pub const TABLEAU: &str = r#"
map = """
#..:....~~.....::..#
##......~~~.......##
====================
====================
..::.........^^..:..
"""
creature = [
  { id = "wizard", is = "wizard", at = "C2" },
  { id = "ranger", is = "ranger", at = "C4" },
  { id = "sorcerer", is = "sorcerer", at = "E5" },
  { id = "cleric", is = "cleric", at = "E3" },
  { id = "rogue", is = "rogue", at = "G2" },
  { id = "fighter", is = "fighter", at = "H3" },
  { id = "cutter", is = "goblin-slasher", at = "L4" },
  { id = "zombie", is = "zombie", at = "L2" },
  { id = "troll", is = "troll", at = "N2" },
  { id = "hexer", is = "goblin-jinxer", at = "P4" },
  { id = "dragon", is = "ember-dragon", at = "Q2" },
]"#;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Continue,
    Play,
    HotSeat,
    Custom,
    Gallery,
    Lab,
    Editor,
    Shelves,
    Settings,
    Quit,
}

/// `unfinished` names the fight that can be continued, if one can.
pub fn show(ui: &mut Ui, art: &Art, tableau: &Scenario, unfinished: Option<&str>) -> Option<Choice> {
    let whole = ui.max_rect();
    let name = pos2(whole.center().x - 50.0, whole.top() + whole.height() * 0.135);
    let size = whole.height() * 0.12;
    logo(
        ui.painter(),
        art,
        ui.painter().text(name, Align2::CENTER_CENTER, "Near Miss", theme::bold(size), theme::PARCHMENT),
    );
    let motto = pos2(whole.center().x, name.y + size * 0.95);
    ui.painter().text(
        motto,
        Align2::CENTER_CENTER,
        "Every miss goes somewhere.",
        theme::regular(size * 0.27),
        theme::BRASS,
    );

    let band = |from: f32, to: f32| {
        Rect::from_x_y_ranges(
            whole.x_range(),
            whole.top() + whole.height() * from..=whole.top() + whole.height() * to,
        )
    };
    let mut stage = ui.new_child(egui::UiBuilder::new().max_rect(band(0.31, 0.77).shrink2(vec2(24.0, 0.0))));
    let (squares, _) = diorama::show(&mut stage, art, tableau, &[], None);
    let (from, to) = (squares.rect(Square::new(3, 3)).center(), squares.rect(Square::new(14, 3)).center());
    let lift = vec2(0.0, -0.2 * squares.side);
    ui.painter().extend(egui::Shape::dashed_line(
        &[from + lift, to + lift - vec2(squares.side * 0.7, 0.0)],
        Stroke::new(2.5, theme::AMBER),
        10.0,
        7.0,
    ));
    egui::Image::new((art.prop(Prop::Arrow).texture, vec2(1.0, 1.0)))
        .paint_at(ui, Rect::from_center_size(to + lift, egui::Vec2::splat(squares.side * 1.3)));

    buttons(ui, band(0.77, 1.0), unfinished)
}

fn buttons(ui: &mut Ui, band: Rect, unfinished: Option<&str>) -> Option<Choice> {
    const WIDTH: f32 = 800.0;
    let ways = [
        (Choice::Continue, icon::CLOCK_COUNTER_CLOCKWISE, "Continue"),
        (Choice::Play, icon::SWORD, "Play"),
        (Choice::HotSeat, icon::USERS_THREE, "Hot-seat"),
        (Choice::Custom, icon::DICE_FIVE, "Custom skirmish"),
    ];
    let others = [
        (Choice::Gallery, icon::IMAGES, "Rule gallery"),
        (Choice::Lab, icon::FLASK, "Lab"),
        (Choice::Editor, icon::PENCIL_SIMPLE, "Editor"),
        (Choice::Shelves, icon::FLOPPY_DISK, "Saves, replays"),
        (Choice::Settings, icon::GEAR, "Settings"),
        (Choice::Quit, icon::SIGN_OUT, "Quit"),
    ];
    let ways = &ways[usize::from(unfinished.is_none())..];
    let is_entered = ui.input(|input| input.key_pressed(egui::Key::Enter)) && widgets::keys_are_free(ui);
    let mut chosen = is_entered.then_some(ways[0].0);
    let mut top = band.center() - vec2(WIDTH / 2.0, 48.0);
    for (row, height) in [(ways, 50.0), (&others[..], 34.0)] {
        let size = vec2((WIDTH + 10.0) / row.len() as f32 - 10.0, height);
        for (place, &(choice, mark, text)) in row.iter().enumerate() {
            let text = format!("{mark} {text}");
            let button = match choice == ways[0].0 {
                true => egui::Button::new(widgets::strong(text, 16.0, theme::NIGHT)).fill(theme::BRASS),
                false => egui::Button::new(RichText::new(text).size(height * 0.16 + 8.0)),
            };
            let mut button =
                ui.put(Rect::from_min_size(top + vec2(place as f32 * (size.x + 10.0), 0.0), size), button);
            if let Some(name) = unfinished.filter(|_| choice == Choice::Continue) {
                button = button.on_hover_text(name);
            }
            chosen = button.clicked().then_some(choice).or(chosen);
        }
        top.y += height + 10.0;
    }
    chosen
}

/// The arrow that has just missed the name.
pub fn logo(painter: &egui::Painter, art: &Art, name: Rect) {
    let size = name.height();
    let (from, to) =
        (name.left_bottom() - vec2(0.0, size * 0.05), name.right_bottom() + vec2(size * 0.1, -size * 0.05));
    painter.extend(egui::Shape::dashed_line(
        &[from, to],
        Stroke::new(size / 26.0, theme::AMBER),
        size / 6.0,
        size / 10.0,
    ));
    let arrow = Rect::from_center_size(to + vec2(size * 0.6, 0.0), egui::Vec2::splat(size * 1.2));
    painter.image(
        art.prop(Prop::Arrow).texture,
        arrow,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
}
