//! The map in the editor, and what the mouse does to it.

use egui::{Align2, Response, Sense, scroll_area::ScrollSource, vec2};

use super::{Stock, Tool};
use crate::{
    app::{art::TILE, diorama::Layout, prelude::*},
    content::Scenario,
    draft::Edit,
    grid::{Area, column_name},
};

/// The room round the map for its letters and numbers.
const MARGIN: f32 = 20.0;
/// A map that would need smaller squares is scrolled instead.
const LEAST_FITTED: f32 = 14.0;

#[derive(Default)]
pub struct Canvas {
    /// The side of a square, once it has been zoomed.
    side: Option<f32>,
    grip: Option<Grip>,
}

/// Where the mouse went down, and where it was last.
#[derive(Clone, Copy)]
struct Grip {
    from: Square,
    to: Square,
    figure: Option<CreatureId>,
}

impl Grip {
    fn block(self) -> Area {
        let (Square { x, y }, to) = (self.from, self.to);
        Area { from: Square::new(x.min(to.x), y.min(to.y)), to: Square::new(x.max(to.x), y.max(to.y)) }
    }

    fn carried(self, space: Space) -> Space {
        space
            .moved_to(Square::new(space.at.x + self.to.x - self.from.x, space.at.y + self.to.y - self.from.y))
    }
}

type Hand<'a> = (&'a mut Tool, &'a mut Option<CreatureId>);

impl Canvas {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        scenario: &Scenario,
        hand: Hand,
        stock: &Stock,
    ) -> Option<Edit> {
        let (map, room) = (&scenario.map, ui.available_size());
        let fitted = Layout::fitting(map, room - egui::Vec2::splat(2.0 * MARGIN)).max(LEAST_FITTED);
        let zoom = ui.input(|input| input.zoom_delta());
        if zoom != 1.0 && ui.ui_contains_pointer() {
            self.side = Some((self.side.unwrap_or(fitted) * zoom).clamp(LEAST_FITTED / 2.0, TILE));
        }
        let side = self.side.unwrap_or(fitted).round();
        let size = Layout::around(default(), map, side).whole.expand(MARGIN).size().max(room);
        let area =
            egui::ScrollArea::both().scroll_source(ScrollSource::SCROLL_BAR | ScrollSource::MOUSE_WHEEL);
        let shown = area.show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
            let layout = Layout::around(rect.center(), map, side);
            let point = ui.input(|input| input.pointer.latest_pos()).filter(|_| response.contains_pointer());
            let under = point.and_then(|point| layout.square_at(point));
            self.paint(ui, layout, scenario, (&*hand.0, *hand.1, under), stock);
            self.touch(&response, layout, under, scenario, hand)
        });
        shown.inner
    }

    fn touch(
        &mut self,
        response: &Response,
        layout: Layout,
        under: Option<Square>,
        scenario: &Scenario,
        (tool, chosen): Hand,
    ) -> Option<Edit> {
        let (pointer, is_filling) =
            response.ctx.input(|input| (input.pointer.clone(), input.modifiers.shift));
        let standing =
            |square| scenario.cast.ids().filter(|&it| scenario.space_of(it).contains(square)).last();
        if response.secondary_clicked() {
            return under.and_then(standing).map(Edit::Remove);
        }
        if pointer.primary_pressed() && response.contains_pointer() {
            let from = pointer.press_origin().map_or(under, |point| layout.square_at(point));
            let figure = from.and_then(standing).filter(|_| !matches!(tool, Tool::Paint(_) | Tool::Exit(_)));
            (self.grip, *chosen) = (from.map(|from| Grip { from, to: from, figure }), figure);
        }
        let last = self.grip.map(|grip| grip.to);
        self.grip = self.grip.map(|grip| Grip { to: under.unwrap_or(grip.to), ..grip });
        let (held, let_go) = (self.grip, self.grip.take_if(|_| !pointer.primary_down()));
        // A creature can also be dragged straight out of the bestiary.
        let dropped = response.dnd_release_payload::<Id>().and(under);
        let empty = let_go.filter(|grip| grip.figure.is_none()).map(|grip| grip.to).or(dropped);
        match (tool.clone(), let_go) {
            (_, Some(grip @ Grip { figure: Some(creature), .. })) => (grip.from != grip.to)
                .then(|| Edit::Move(creature, grip.carried(scenario.space_of(creature)).at)),
            (Tool::Paint(terrain), _) if is_filling => {
                Some(Edit::Paint(let_go?.block().squares().collect(), terrain))
            }
            (Tool::Paint(terrain), _) => {
                let stroke =
                    stroke(last?, held?.to).filter(|&square| scenario.map.terrain(square) != terrain);
                Some(stroke.collect::<Vec<_>>())
                    .filter(|it| !it.is_empty())
                    .map(|it| Edit::Paint(it, terrain))
            }
            (Tool::Place(kind), _) => Some(Edit::Place(kind, empty?)),
            (Tool::Repeat(creature), _) => Some(Edit::Repeat(creature, empty?)),
            (Tool::Exit(place), Some(grip)) => {
                *tool = Tool::Point;
                let team = scenario.cast.goals.get(place)?.team;
                Some(Edit::Goal(place, Some(Goal { team, task: Task::Escape(grip.block()) })))
            }
            _ => None,
        }
    }

    fn paint(
        &self,
        ui: &Ui,
        layout: Layout,
        scenario: &Scenario,
        (tool, chosen, under): (&Tool, Option<CreatureId>, Option<Square>),
        stock: &Stock,
    ) {
        let (painter, cast) = (ui.painter(), &scenario.cast);
        layout.ground(painter, stock.art, scenario, &[]);
        rule(painter, layout, scenario);
        let carried = |creature| {
            let (space, grip) =
                (scenario.space_of(creature), self.grip.filter(|it| it.figure == Some(creature)));
            (creature, grip.map_or(space, |grip| grip.carried(space)))
        };
        layout.figures(painter, (stock.art, scenario), cast.ids().map(carried).collect(), chosen);

        let is_boxing = matches!(tool, Tool::Exit(_)) || ui.input(|input| input.modifiers.shift);
        let coming = match tool {
            Tool::Place(kind) => stock.creature(kind),
            Tool::Repeat(creature) => cast.sheets.get(creature.index()),
            _ => None,
        };
        let is_free = |square: &Square| cast.ids().all(|creature| !carried(creature).1.contains(*square));
        if let Some(Area { from, to }) = self.grip.filter(|_| is_boxing).map(Grip::block) {
            layout.light(painter, layout.rect(from).union(layout.rect(to)), theme::BRASS);
        } else if let Some((sheet, square)) = coming.zip(under.filter(is_free)) {
            let space = Space::new(square, sheet.size.side());
            layout.light(
                painter,
                layout.rect(space),
                if scenario.map.fits(space) { theme::BRASS } else { theme::BLOOD },
            );
            let ghost = egui::Image::new((stock.art.figure(sheet).texture, vec2(1.0, 1.0)));
            ghost.tint(Color32::WHITE.gamma_multiply(0.65)).paint_at(ui, layout.rect(space));
        } else if let Some(square) = under {
            layout.light(painter, layout.rect(square), theme::PARCHMENT);
        }
    }
}

/// Every square on the way, so that a quick hand leaves no gaps.
fn stroke(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let steps = from.distance(to).max(1);
    (0..=steps).map(move |step| {
        let along =
            |from: i16, to: i16| from + (f32::from(to - from) * step as f32 / steps as f32).round() as i16;
        Square::new(along(from.x, to.x), along(from.y, to.y))
    })
}

/// The columns' letters and the rows' numbers.
fn rule(painter: &egui::Painter, layout: Layout, scenario: &Scenario) {
    let every = (20.0 / layout.side).ceil() as usize;
    let write =
        |at, text: String| painter.text(at, Align2::CENTER_CENTER, text, theme::bold(10.5), theme::FADED);
    for x in (0..scenario.map.width()).step_by(every) {
        write(layout.rect(Square::new(x, 0)).center_top() - vec2(0.0, MARGIN / 2.0), column_name(x));
    }
    for y in (0..scenario.map.height()).step_by(every) {
        write(layout.rect(Square::new(0, y)).left_center() - vec2(MARGIN / 2.0, 0.0), (y + 1).to_string());
    }
}
