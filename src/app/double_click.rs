//! The second half of a double-click belongs to whatever the first half landed on. If that has gone, or has given
//! its order, the click is dropped, so that it cannot work whatever has come up in its place.

use std::time::{Duration, Instant};

use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet};
use egui::{Event, PointerButton, Pos2};

use super::{prelude::*, session::Floor};

/// How soon and how near a click must follow another to be its second half.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
const DOUBLE_CLICK_POINTS: f32 = 8.0;
/// A click is heard in one frame, and acted on and shown in the next.
const FRAMES_TO_ANSWER: u8 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        drop_stray_clicks.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// What a click would work.
#[derive(PartialEq)]
struct Target {
    widget: Option<(egui::Id, egui::Rect)>,
    /// The board and the cards stay where they are from one question to the next.
    decisions: Option<u32>,
}

struct Press<T> {
    at: Pos2,
    time: Instant,
    target: T,
}

struct Clicks<T> {
    first: Option<Press<T>>,
    /// When the last frame began. Events have no times, and those of this frame may be as old as that.
    last_frame: Instant,
    frames_to_answer: u8,
    /// A second press that has come before the first was answered, and all that has followed it.
    waiting: Vec<Event>,
    is_dropping: bool,
}

impl<T> Default for Clicks<T> {
    fn default() -> Self {
        Self {
            first: None,
            last_frame: Instant::now(),
            frames_to_answer: 0,
            waiting: Vec::new(),
            is_dropping: false,
        }
    }
}

impl<T: PartialEq> Clicks<T> {
    /// Takes one frame's events, and returns those that are to be heard in it.
    fn sift(&mut self, events: Vec<Event>, now: Instant, target_at: impl Fn(Pos2) -> T) -> Vec<Event> {
        let (waited, mut heard) = (std::mem::take(&mut self.waiting), Vec::new());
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
                            heard.push(event);
                        }
                    }
                }
                Event::PointerButton { button: PointerButton::Primary, .. } => {
                    if !std::mem::take(&mut self.is_dropping) {
                        self.frames_to_answer = FRAMES_TO_ANSWER;
                        heard.push(event);
                    }
                }
                _ => heard.push(event),
            }
        }
        heard
    }
}

fn drop_stray_clicks(
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
    session: Option<Res<Session>>,
    mut clicks: Local<Clicks<Target>>,
) {
    let (mut context, mut input) = egui.into_inner();
    let context = &*context.get_mut();
    // The game master's buttons are meant to be pressed again and again.
    let playing = session.filter(|session| session.floor != Floor::GameMaster);
    let decisions = playing.map(|session| session.decisions());
    let target_at = |point| Target { widget: widget_at(context, point), decisions };
    // Bevy's clock tells when the last frame was drawn, which after a sleep is long before the click that ended it.
    input.events = clicks.sift(std::mem::take(&mut input.events), Instant::now(), target_at);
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

    /// Runs frames of this length, with a click at `x` in each of those listed. The first click's target is gone
    /// from frame 2 on, unless it `stays`. Returns how many clicks were heard.
    fn heard(frame_seconds: f32, clicks: &[(u8, f32)], stays: bool) -> usize {
        let button = |x, pressed| Event::PointerButton {
            pos: Pos2::new(x, 0.0),
            button: PointerButton::Primary,
            pressed,
            modifiers: default(),
        };
        let (mut filter, start) = (Clicks::default(), Instant::now());
        let events = (0..60).flat_map(|frame| {
            let due = clicks.iter().filter(|click| click.0 == frame);
            let events = due.flat_map(|click| [button(click.1, true), button(click.1, false)]).collect();
            filter.sift(events, start + Duration::from_secs_f32(f32::from(frame) * frame_seconds), |_| {
                stays || frame < 2
            })
        });
        events.count() / 2
    }

    #[test]
    fn a_second_click_is_heard_only_by_what_heard_the_first_however_slow_the_frames() {
        for (frame_seconds, second) in [(0.016, 10), (0.016, 25), (0.1, 2), (0.4, 1), (2.0, 1), (2.0, 0)] {
            let clicks = [(0, 0.0), (second, 2.0)];
            assert_eq!([false, true].map(|stays| heard(frame_seconds, &clicks, stays)), [1, 2], "{clicks:?}");
        }
        assert_eq!(heard(0.016, &[(0, 0.0), (10, 0.0), (20, 0.0)], false), 1);
    }

    #[test]
    fn a_later_click_or_one_elsewhere_is_a_new_one() {
        assert_eq!(heard(0.016, &[(0, 0.0), (40, 0.0)], false), 2);
        assert_eq!(heard(0.016, &[(0, 0.0), (10, 30.0)], false), 2);
    }
}
