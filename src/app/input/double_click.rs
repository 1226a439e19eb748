//! Drops the second half of a double-click if what the first half hit has gone or has given its order, so that it cannot
//! press whatever has come up in its place.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, PointerButton, Pos2};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet};

use crate::app::platform::clock;

/// How soon and how near a click must follow another to be its second half.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
const DOUBLE_CLICK_POINTS: f32 = 8.0;
/// A click is received in one frame, and acted on and shown in the next.
const FRAMES_TO_ANSWER: u8 = 2;

pub(super) fn plugin(app: &mut App) {
    let filter = drop_stray_clicks.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<ClickScope>().add_systems(PreUpdate, filter);
}

/// A screen whose widgets stay in place while their meaning changes sets this to a new value each time.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct ClickScope(pub Option<u32>);

#[derive(Default, PartialEq)]
struct Target {
    widget: Option<(egui::Id, egui::Rect)>,
    scope: ClickScope,
}

struct Press<T> {
    at: Pos2,
    time: Duration,
    target: T,
}

#[derive(Default)]
struct Clicks<T> {
    first: Option<Press<T>>,
    /// When the last frame began. Events have no times, and those of this frame may be as old as that.
    last_frame: Duration,
    frames_to_answer: u8,
    /// A second press that has come before the first was answered, and all that has followed it.
    waiting: Vec<Event>,
    is_dropping: bool,
}

impl<T: PartialEq> Clicks<T> {
    /// Takes one frame's events, and returns those to pass on to egui.
    fn filter(&mut self, events: Vec<Event>, now: Duration, target_at: impl Fn(Pos2) -> T) -> Vec<Event> {
        let (waited, mut passed) = (std::mem::take(&mut self.waiting), Vec::new());
        self.frames_to_answer = self.frames_to_answer.saturating_sub(1);
        self.first.take_if(|first| waited.is_empty() && self.last_frame - first.time > DOUBLE_CLICK_TIME);
        self.last_frame = now;
        for event in waited.into_iter().chain(events) {
            match event {
                _ if !self.waiting.is_empty() => self.waiting.push(event),
                Event::PointerButton { button: PointerButton::Primary, pressed: true, pos, .. } => {
                    match self.first.as_ref().filter(|first| first.at.distance(pos) <= DOUBLE_CLICK_POINTS) {
                        Some(_) if self.frames_to_answer > 0 => self.waiting.push(event),
                        Some(first) if first.target != target_at(pos) => self.is_dropping = true,
                        _ => {
                            self.first = Some(Press { at: pos, time: now, target: target_at(pos) });
                            self.is_dropping = false;
                            passed.push(event);
                        }
                    }
                }
                Event::PointerButton { button: PointerButton::Primary, .. } => {
                    if !std::mem::take(&mut self.is_dropping) {
                        self.frames_to_answer = FRAMES_TO_ANSWER;
                        passed.push(event);
                    }
                }
                _ => passed.push(event),
            }
        }
        passed
    }
}

fn drop_stray_clicks(
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
    scope: Res<ClickScope>,
    mut clicks: Local<Clicks<Target>>,
) {
    let (mut context, mut input) = egui.into_inner();
    let context = &*context.get_mut();
    let target_at = |point| Target { widget: widget_at(context, point), scope: *scope };
    input.events = clicks.filter(std::mem::take(&mut input.events), clock::since_start(), target_at);
}

/// egui finds what is clicked among the widgets of the pass before.
fn widget_at(context: &egui::Context, point: Pos2) -> Option<(egui::Id, egui::Rect)> {
    let layer = context.layer_id_at(point).unwrap_or(egui::LayerId::background());
    context.viewport(|viewport| {
        let widgets = viewport.prev_pass.widgets.get_layer(layer);
        let under =
            widgets.filter(|widget| widget.sense.senses_click() && widget.interact_rect.contains(point));
        under.last().map(|widget| (widget.id, widget.rect))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs frames of this length, with a click at `x` in each of those listed. The first click's target is gone from
    /// frame 2 on, unless it `stays`. Returns how many clicks were passed on.
    fn passed(frame_seconds: f32, clicks: &[(u8, f32)], stays: bool) -> usize {
        let button = |x, pressed| Event::PointerButton {
            pos: Pos2::new(x, 0.0),
            button: PointerButton::Primary,
            pressed,
            modifiers: default(),
        };
        let mut filter = Clicks::default();
        let events = (0..60).flat_map(|frame| {
            let due = clicks.iter().filter(|click| click.0 == frame);
            let events = due.flat_map(|click| [button(click.1, true), button(click.1, false)]).collect();
            let now = Duration::from_secs_f32(f32::from(frame) * frame_seconds);
            filter.filter(events, now, |_| stays || frame < 2)
        });
        events.count() / 2
    }

    #[test]
    fn a_second_click_reaches_only_what_the_first_hit_however_slow_the_frames() {
        for (frame_seconds, second) in [(0.016, 10), (0.016, 25), (0.1, 2), (0.4, 1), (2.0, 1), (2.0, 0)] {
            let clicks = [(0, 0.0), (second, 2.0)];
            let counts = [false, true].map(|stays| passed(frame_seconds, &clicks, stays));
            assert_eq!(counts, [1, 2], "{clicks:?}");
        }
        assert_eq!(passed(0.016, &[(0, 0.0), (10, 0.0), (20, 0.0)], false), 1);
    }

    #[test]
    fn a_later_click_or_one_elsewhere_is_a_new_one() {
        assert_eq!(passed(0.016, &[(0, 0.0), (40, 0.0)], false), 2);
        assert_eq!(passed(0.016, &[(0, 0.0), (10, 30.0)], false), 2);
    }
}
