//! Colors, fonts and icons.

use std::sync::Arc;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, FontData, FontFamily, FontId, Stroke, TextStyle};
use bevy_egui::{EguiContext, EguiPostUpdateSet, EguiPreUpdateSet};

use super::icon;
use super::screen::Screen;
use crate::engine::Tone;
use crate::model::{Cast, Condition, CreatureId, Effect, Power, Range, Status, Team, Usage};

pub const NIGHT: Color32 = Color32::from_rgb(13, 15, 20);
pub const INK: Color32 = Color32::from_rgb(22, 25, 33);
pub const SLATE: Color32 = Color32::from_rgb(37, 42, 54);
pub const EDGE: Color32 = Color32::from_rgb(60, 66, 82);
pub const PARCHMENT: Color32 = Color32::from_rgb(236, 226, 203);
pub const FADED: Color32 = Color32::from_rgb(160, 156, 146);
pub const BRASS: Color32 = Color32::from_rgb(218, 178, 96);
/// The risk of a stray, and any house rule at work.
pub const AMBER: Color32 = Color32::from_rgb(255, 196, 61);
/// Miscasts.
pub const VIOLET: Color32 = Color32::from_rgb(196, 140, 255);
/// The game master.
pub const SKY: Color32 = Color32::from_rgb(140, 214, 226);
/// A zone.
pub const EMBER: Color32 = Color32::from_rgb(255, 84, 24);
pub const RED: Color32 = Color32::from_rgb(255, 118, 104);
pub const GREEN: Color32 = Color32::from_rgb(126, 217, 140);

/// The color and the base of each team in turn. Shapes differ too, so that color is never the only cue.
pub const TEAMS: [(Color32, &str); 4] = [
    (Color32::from_rgb(77, 163, 255), "round"),
    (Color32::from_rgb(255, 138, 61), "spiked"),
    (Color32::from_rgb(79, 209, 165), "square"),
    (Color32::from_rgb(232, 115, 192), "diamond"),
];
pub const BLUE: Color32 = TEAMS[0].0;

/// The first team with a hero is blue, wherever the scenario lists it.
pub fn team_style(cast: &Cast, team: Team) -> (Color32, &'static str) {
    let blue = cast.home_team().index();
    let place = if team.index() == blue { 0 } else { team.index() + usize::from(team.index() < blue) };
    TEAMS[place % TEAMS.len()]
}

pub fn color_of(cast: &Cast, creature: CreatureId) -> Color32 {
    team_style(cast, cast[creature].team).0
}

pub fn usage_color(usage: Usage) -> Color32 {
    match usage {
        Usage::AtWill => Color32::from_rgb(48, 110, 66),
        Usage::Encounter | Usage::Recharge(_) => Color32::from_rgb(146, 44, 52),
        Usage::Daily => Color32::from_rgb(6, 6, 9),
    }
}

/// Repeats what the card's color says, for color-blind players.
pub fn usage_mark(usage: Usage) -> &'static str {
    match usage {
        Usage::AtWill => icon::ARROWS_CLOCKWISE,
        Usage::Encounter => icon::HOURGLASS_SIMPLE,
        Usage::Recharge(_) => icon::DICE_SIX,
        Usage::Daily => icon::SUN,
    }
}

pub fn power_icon(power: &Power) -> &'static str {
    let heals = power.effect.iter().any(|effect| matches!(effect, Effect::Heal { .. }));
    let moves = power.effect.iter().any(|effect| matches!(effect, Effect::Move(..)));
    match power.range {
        _ if heals => icon::HEART,
        _ if !power.is_attack() && moves => icon::SNEAKER_MOVE,
        _ if power.is_triggered() => icon::LIGHTNING,
        Range::Personal => icon::SHIELD,
        _ if !power.is_attack() => icon::HAND_HEART,
        Range::Close(_) | Range::CloseBurst(_) => icon::SPIRAL,
        Range::CloseBlast(_) => icon::WIND,
        Range::AreaBurst { .. } => icon::METEOR,
        _ if power.has("spell") => icon::MAGIC_WAND,
        Range::Ranged { .. } => icon::TARGET,
        Range::Melee(_) if power.has("bludgeoning") => icon::HAMMER,
        Range::Melee(_) => icon::SWORD,
    }
}

pub fn tone_color(tone: Tone) -> Color32 {
    match tone {
        Tone::Heading => BRASS,
        Tone::Plain => PARCHMENT,
        Tone::Quiet => FADED,
        Tone::Harm => RED,
        Tone::Help => GREEN,
        Tone::Stray => AMBER,
        Tone::Magic => VIOLET,
        Tone::Ruling => SKY,
    }
}

pub fn status_icon(status: &Status) -> &'static str {
    use Condition::*;
    match status.bare() {
        Status::Condition(condition) => match condition {
            Blinded => icon::EYE_SLASH,
            Dazed | Stunned => icon::SPIRAL,
            Dominated => icon::CROWN,
            Grabbed => icon::HAND_GRABBING,
            Immobilized | Restrained | Petrified => icon::ANCHOR,
            Helpless | Unconscious => icon::MOON,
            Marked => icon::CROSSHAIR,
            Prone => icon::ARROW_FAT_LINE_DOWN,
            Slowed => icon::HOURGLASS,
            Surprised | Exposed => icon::WARNING,
            Dying => icon::SKULL,
            Weakened | Disarmed => icon::SHIELD_SLASH,
            Hidden | Invisible | Insubstantial | Concealed => icon::GHOST,
            Deafened => icon::EAR_SLASH,
            Untrained | Uncontrolled => icon::SPARKLE,
            Drunk => icon::WINE,
            Running | Squeezing => icon::PERSON_SIMPLE_RUN,
        },
        Status::Ongoing(..) => icon::DROP,
        Status::Regeneration(_) => icon::HEART,
        Status::Loses(_) => icon::PROHIBIT,
        _ if status.is_boon() => icon::SHIELD_PLUS,
        _ => icon::CARET_DOUBLE_DOWN,
    }
}

pub fn status_color(status: &Status) -> Color32 {
    if status.is_boon() { GREEN } else { RED }
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// The same color, for a sprite or a tile.
pub fn tint(color: Color32, alpha: f32) -> Color {
    Color::srgb_u8(color.r(), color.g(), color.b()).with_alpha(alpha)
}

/// A screen that is often redrawn is cleared to the panels' color, so that they need no painting. That matters
/// without a GPU.
fn choose_background(screen: Res<State<Screen>>, mut clear: ResMut<ClearColor>) {
    clear.0 = tint(if matches!(**screen, Screen::Fight | Screen::Lab) { INK } else { NIGHT }, 1.0);
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ClearColor>()
        .add_systems(PostUpdate, choose_background.run_if(state_changed::<Screen>));
    // A letter that is drawn for the first time would otherwise reach the font's texture a frame late.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    // Fonts take effect when a pass begins, so they must be in before the first.
    let apply = apply_to_new_contexts.after(EguiPreUpdateSet::InitContexts);
    app.add_systems(PreUpdate, apply.before(EguiPreUpdateSet::BeginPass));
}

fn apply_to_new_contexts(mut contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    contexts.iter_mut().for_each(|mut context| apply(context.get_mut()));
}

pub fn apply(context: &egui::Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(style);
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    let faces = [
        ("regular", notosans::REGULAR_TTF),
        ("bold", notosans::BOLD_TTF),
        ("icons", egui_phosphor::Variant::Fill.font_bytes()),
    ];
    let faces = faces.map(|(name, bytes)| (name.to_owned(), Arc::new(FontData::from_static(bytes))));
    fonts.font_data.extend(faces);
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, face) in [(FontFamily::Proportional, "regular"), (bold(0.0).family, "bold")] {
        let names = [face.to_owned(), "icons".to_owned()].into_iter().chain(fallbacks.clone());
        fonts.families.insert(family, names.collect());
    }
    fonts
}

fn style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Small, regular(12.0)),
        (TextStyle::Body, regular(13.5)),
        (TextStyle::Button, regular(13.5)),
        (TextStyle::Heading, bold(18.0)),
    ]);
    style.spacing.item_spacing = egui::vec2(6.0, 4.0);
    style.spacing.button_padding = egui::vec2(9.0, 3.0);
    style.spacing.tooltip_width = 320.0;
    style.spacing.icon_width = 16.0;
    // A list that has more below must show it, even while the pointer is elsewhere.
    style.spacing.scroll.dormant_handle_opacity = 0.9;
    style.spacing.scroll.floating_width = 3.0;
    style.spacing.scroll.floating_allocated_width = 6.0;
    style.spacing.scroll.foreground_color = true;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (INK, INK, NIGHT);
    visuals.weak_text_color = Some(FADED.gamma_multiply(0.7));
    visuals.window_stroke = Stroke::new(1.0, BRASS.gamma_multiply(0.6));
    visuals.selection.bg_fill = Color32::from_rgb(104, 80, 34);
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, INK, SLATE),
        (&mut widgets.inactive, SLATE, EDGE),
        (&mut widgets.hovered, EDGE, BRASS),
        (&mut widgets.active, EDGE, PARCHMENT),
        (&mut widgets.open, SLATE, BRASS),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::new(1.0, edge));
        (widget.fg_stroke, widget.corner_radius, widget.expansion) =
            (Stroke::new(1.5, PARCHMENT), 4.into(), 0.0);
    }
}

/// A message with quotation marks for its backticks, which the font would draw as accents.
pub fn quoted(text: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    text.chars().map(|letter| if letter == '`' { marks.next().unwrap_or(letter) } else { letter }).collect()
}
