//! The window's systems and panels with no window.

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_egui::egui::epaint::ClippedShape;
use bevy_egui::egui::{self, Ui};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::app::demo_player::windowless_app;
use crate::app::session::ActiveGame;
use crate::app::ui::{Art, MIN_WINDOW, theme};
use crate::app::view::Viewpoint;
use crate::content::{Pace, Scenario, Settings};
use crate::fight::Fight;
use crate::table::{Game, Table};

/// The sizes that every screen must fit. The largest text size leaves the smallest window, in points.
pub const SIZES: [[f32; 2]; 3] = [[1280.0, 720.0], [1920.0, 1080.0], [MIN_WINDOW.x, MIN_WINDOW.y]];

/// A panel on a screen of 1280x720, in the game's theme.
pub fn harness<'a, S>(state: S, mut panel: impl FnMut(&mut Ui, &mut S) + 'a) -> Harness<'a, S> {
    let mut has_theme = false;
    let show = move |ui: &mut Ui, state: &mut S| {
        // Fonts take effect from the next pass.
        if std::mem::replace(&mut has_theme, true) { panel(ui, state) } else { theme::apply(ui.ctx()) }
    };
    let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(show, state);
    harness.run_steps(3);
    harness
}

/// A fight that has followed its script, with people in every seat and playback caught up.
pub fn fight(scenario: &str) -> App {
    let scenario = Scenario::from_toml("test", &format!("players = 6\n{scenario}")).unwrap();
    let mut fight = Fight::new(&scenario, 0);
    fight.follow_script().unwrap();
    showing(ActiveGame::new(Game::new(fight, Table::default_for(&scenario))))
}

/// Each frame is a tenth of a second.
pub fn showing(game: ActiveGame) -> App {
    let mut settings = Settings::default();
    settings.general.pace = Pace::Instant;
    (settings.general.confirm_unused_turn, settings.general.end_spent_turn) = (false, false);
    let mut app = windowless_app(game, Art::blank(), settings);
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(std::time::Duration::from_millis(100)));
    settle(&mut app);
    app
}

/// Runs enough frames for playback to catch up.
pub fn settle(app: &mut App) {
    (0..6).for_each(|_| app.update());
}

pub fn send(app: &mut App, message: impl Message) {
    app.world_mut().write_message(message);
    settle(app);
}

/// Each piece of text in the top dialog, or else in the panels, that is cut short, runs out of its place or lies over
/// another. Text may go out of the top or the bottom of a list that scrolls.
pub fn faults_on(screen: &Harness<App>) -> Vec<String> {
    let (shapes, window) = (&screen.output().shapes, screen.ctx.content_rect());
    let is_backdrop = |it: &ClippedShape| matches!(&it.shape, egui::Shape::Rect(rect) if rect.rect.contains_rect(window) && !rect.fill.is_opaque());
    let board = screen.state().world().resource::<Viewpoint>().area;
    let on_top = shapes[shapes.iter().rposition(is_backdrop).unwrap_or(0)..].iter();
    let bars: Vec<egui::Rect> =
        screen.query_all_by_role(egui::accesskit::Role::ScrollBar).map(|bar| bar.rect()).collect();
    text_faults(on_top.filter(|shape| shape.clip_rect != board), window, &bars)
}

fn text_faults<'a>(
    shapes: impl Iterator<Item = &'a ClippedShape>,
    window: egui::Rect,
    scroll_bars: &[egui::Rect],
) -> Vec<String> {
    let (mut faults, mut placed) = (Vec::new(), Vec::<(egui::Rect, &str)>::new());
    let shapes: Vec<&ClippedShape> = shapes.collect();
    let scrolls = |clip: &egui::Rect| {
        let mut upright = scroll_bars.iter().filter(|bar| bar.height() > bar.width());
        upright.any(|bar| clip.expand(8.0).contains_rect(*bar) && clip.height() < bar.height() + 16.0)
    };
    let mut lists: Vec<egui::Rect> = shapes.iter().map(|shape| shape.clip_rect).filter(scrolls).collect();
    lists.dedup();
    for ClippedShape { clip_rect, shape } in shapes {
        let egui::Shape::Text(written) = shape else { continue };
        // Glyphs have a transparent rim.
        let (mut ink, text) = (written.visual_bounding_rect().shrink(1.5), written.galley.text());
        // A text field has a clip of its own, which an end of its list cuts short.
        let is_at_end =
            |list: &egui::Rect| list.top() == clip_rect.top() || list.bottom() == clip_rect.bottom();
        if lists.iter().any(|list| is_at_end(list) && list.x_range().contains(clip_rect.center().x)) {
            ink = ink.intersect(egui::Rect::from_x_y_ranges(ink.x_range(), clip_rect.y_range()));
        }
        if !ink.is_positive() {
            continue;
        }
        if written.galley.elided || !clip_rect.intersect(window).contains_rect(ink) {
            faults.push(format!("{text:?} is clipped"));
        }
        // Outlined text is drawn several times over.
        let covered = placed.iter().filter(|other| other.0.intersects(ink) && other.1 != text);
        faults.extend(covered.map(|other| format!("{text:?} overlaps {:?}", other.1)));
        placed.push((ink, text));
    }
    faults
}

#[test]
fn clipped_and_overlapping_text_is_found() {
    let screen = harness((), |ui, ()| {
        ui.add_sized([40.0, 20.0], egui::Label::new("cut short").truncate());
        for (x, text) in [(300.0, "under"), (310.0, "over"), (500.0, "clear"), (1270.0, "off the edge")] {
            ui.painter().text(
                egui::pos2(x, 99.0),
                egui::Align2::LEFT_TOP,
                text,
                theme::bold(14.0),
                theme::RED,
            );
        }
    });
    let faults = text_faults(screen.output().shapes.iter(), screen.ctx.content_rect(), &[]);
    assert_eq!(
        faults,
        [r#""cut short" is clipped"#, r#""over" overlaps "under""#, r#""off the edge" is clipped"#]
    );
}
