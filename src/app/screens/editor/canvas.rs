//! The map in the editor, and what the mouse does to it.

use bevy::prelude::*;
use bevy_egui::egui::scroll_area::ScrollSource;
use bevy_egui::egui::{self, Color32, Response, Sense, Ui, vec2};

use super::actions::{Catalog, EditorTool};
use crate::app::ui::{TILE, paint, theme};
use crate::app::view::MapLayout;
use crate::content::Scenario;
use crate::draft::Edit;
use crate::grid::{Area, Space, Square, column_name};
use crate::model::{CreatureId, Goal, Id, Task};

/// The space round the map for its letters and numbers.
const MARGIN: f32 = 20.0;
/// A map that would need smaller squares is scrolled instead.
const LEAST_FITTED: f32 = 14.0;

#[derive(Default)]
pub struct Canvas {
    /// The side of a square, once it has been zoomed.
    side: Option<f32>,
    drag: Option<Drag>,
}

/// Where the mouse went down, and where it was last.
#[derive(Clone, Copy)]
struct Drag {
    from: Square,
    to: Square,
    figure: Option<CreatureId>,
}

impl Drag {
    fn block(self) -> Area {
        let (Square { x, y }, to) = (self.from, self.to);
        Area { from: Square::new(x.min(to.x), y.min(to.y)), to: Square::new(x.max(to.x), y.max(to.y)) }
    }

    fn carried(self, space: Space) -> Space {
        let (right, down) = (self.to.x - self.from.x, self.to.y - self.from.y);
        space.moved_to(Square::new(space.at.x + right, space.at.y + down))
    }
}

type Picked<'a> = (&'a mut EditorTool, &'a mut Option<CreatureId>);

impl Canvas {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scenario: &Scenario,
        picked: Picked,
        catalog: &Catalog,
    ) -> Option<Edit> {
        let (map, room) = (&scenario.map, ui.available_size());
        let fitted = MapLayout::fitting(map, room - egui::Vec2::splat(2.0 * MARGIN)).max(LEAST_FITTED);
        let zoom = ui.input(|input| input.zoom_delta());
        if zoom != 1.0 && ui.ui_contains_pointer() {
            self.side = Some((self.side.unwrap_or(fitted) * zoom).clamp(LEAST_FITTED / 2.0, TILE));
        }
        let side = self.side.unwrap_or(fitted).round();
        let size = MapLayout::around(default(), map, side).whole.expand(MARGIN).size().max(room);
        let area =
            egui::ScrollArea::both().scroll_source(ScrollSource::SCROLL_BAR | ScrollSource::MOUSE_WHEEL);
        let shown = area.show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
            let layout = MapLayout::around(rect.center(), map, side);
            let point = ui.input(|input| input.pointer.latest_pos()).filter(|_| response.contains_pointer());
            let under = point.and_then(|point| layout.square_at(point));
            self.paint(ui, layout, scenario, (&*picked.0, *picked.1, under), catalog);
            self.handle_mouse(&response, layout, under, scenario, picked)
        });
        shown.inner
    }

    fn handle_mouse(
        &mut self,
        response: &Response,
        layout: MapLayout,
        under: Option<Square>,
        scenario: &Scenario,
        (tool, chosen): Picked,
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
            let picks_up = !matches!(tool, EditorTool::Paint(_) | EditorTool::Exit(_));
            let figure = from.and_then(standing).filter(|_| picks_up);
            (self.drag, *chosen) = (from.map(|from| Drag { from, to: from, figure }), figure);
        }
        let last = self.drag.map(|drag| drag.to);
        self.drag = self.drag.map(|drag| Drag { to: under.unwrap_or(drag.to), ..drag });
        let (held, let_go) = (self.drag, self.drag.take_if(|_| !pointer.primary_down()));
        // A creature can also be dragged straight out of the bestiary.
        let dropped = response.dnd_release_payload::<Id>().and(under);
        let empty = let_go.filter(|drag| drag.figure.is_none()).map(|drag| drag.to).or(dropped);
        match (tool.clone(), let_go) {
            (_, Some(drag @ Drag { figure: Some(creature), .. })) => (drag.from != drag.to)
                .then(|| Edit::Move(creature, drag.carried(scenario.space_of(creature)).at)),
            (EditorTool::Paint(terrain), _) if is_filling => {
                Some(Edit::Paint(let_go?.block().squares().collect(), terrain))
            }
            (EditorTool::Paint(terrain), _) => {
                let changed = stroke(last?, held?.to).filter(|&it| scenario.map.terrain(it) != terrain);
                let squares: Vec<_> = changed.collect();
                (!squares.is_empty()).then_some(Edit::Paint(squares, terrain))
            }
            (EditorTool::Place(kind), _) => Some(Edit::Place(kind, empty?)),
            (EditorTool::Repeat(creature), _) => Some(Edit::Duplicate(creature, empty?)),
            (EditorTool::Exit(place), Some(drag)) => {
                *tool = EditorTool::Point;
                let team = scenario.cast.goals.get(place)?.team;
                Some(Edit::Goal(place, Some(Goal { team, task: Task::Escape(drag.block()) })))
            }
            _ => None,
        }
    }

    fn paint(
        &self,
        ui: &Ui,
        layout: MapLayout,
        scenario: &Scenario,
        (tool, chosen, under): (&EditorTool, Option<CreatureId>, Option<Square>),
        catalog: &Catalog,
    ) {
        let (painter, cast) = (ui.painter(), &scenario.cast);
        layout.ground(painter, catalog.art, scenario, &[]);
        paint_coordinates(painter, layout, scenario);
        let carried = |creature| {
            let (space, drag) =
                (scenario.space_of(creature), self.drag.filter(|it| it.figure == Some(creature)));
            (creature, drag.map_or(space, |drag| drag.carried(space)))
        };
        layout.figures(painter, (catalog.art, scenario), cast.ids().map(carried).collect(), chosen);

        let is_boxing = matches!(tool, EditorTool::Exit(_)) || ui.input(|input| input.modifiers.shift);
        let to_place = match tool {
            EditorTool::Place(kind) => catalog.creature(kind),
            EditorTool::Repeat(creature) => cast.sheets.get(creature.index()),
            _ => None,
        };
        let is_free = |square: &Square| cast.ids().all(|creature| !carried(creature).1.contains(*square));
        if let Some(Area { from, to }) = self.drag.filter(|_| is_boxing).map(Drag::block) {
            layout.highlight(painter, layout.rect(from).union(layout.rect(to)), theme::BRASS);
        } else if let Some((sheet, square)) = to_place.zip(under.filter(is_free)) {
            let space = Space::new(square, sheet.size.side());
            let color = if scenario.map.fits(space) { theme::BRASS } else { theme::RED };
            layout.highlight(painter, layout.rect(space), color);
            let figure = egui::Image::new((catalog.art.figure(sheet).texture, vec2(1.0, 1.0)));
            figure.tint(Color32::WHITE.gamma_multiply(0.65)).paint_at(ui, layout.rect(space));
        } else if let Some(square) = under {
            layout.highlight(painter, layout.rect(square), theme::PARCHMENT);
        }
    }
}

/// Every square on the way, so that a fast drag leaves no gaps.
fn stroke(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let steps = from.distance(to).max(1);
    (0..=steps).map(move |step| {
        let along =
            |from: i16, to: i16| from + (f32::from(to - from) * step as f32 / steps as f32).round() as i16;
        Square::new(along(from.x, to.x), along(from.y, to.y))
    })
}

fn paint_coordinates(painter: &egui::Painter, layout: MapLayout, scenario: &Scenario) {
    let every = (20.0 / layout.side).ceil() as usize;
    let write = |at, text: String| paint::centered(painter, at, text, theme::bold(10.5), theme::FADED);
    for x in (0..scenario.map.width()).step_by(every) {
        write(layout.rect(Square::new(x, 0)).center_top() - vec2(0.0, MARGIN / 2.0), column_name(x));
    }
    for y in (0..scenario.map.height()).step_by(every) {
        write(layout.rect(Square::new(0, y)).left_center() - vec2(MARGIN / 2.0, 0.0), (y + 1).to_string());
    }
}
