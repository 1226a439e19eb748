//! Fits the board between the panels, and lets the player pan and zoom.

use bevy::camera::{CameraOutputMode, Projection};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::emath::GuiRounding;

use super::coordinates::{Layer, center, in_world};
use super::map_atlas::Resolution;
use crate::app::input::{Control, Controls};
use crate::app::session::{ActiveGame, FightSystems};
use crate::app::ui::{Screen, TILE};
use crate::grid::{Map, Space, Square};

/// Room for the numbers to the left of the board and the letters above it, in points.
const LABELS: Vec2 = Vec2::new(19.0, 15.0);
/// Room to the right and below.
const RIM: f32 = 1.0;
/// The side of a square in points: the most that fitting gives, and the most that zooming does.
const LARGEST_FITTED: f32 = 104.0;
const LARGEST_ZOOMED: f32 = 160.0;
const PAN_POINTS_A_SECOND: f32 = 600.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands| {
        // Textures are smooth already, and multisampling halves the speed of a software renderer.
        // The frame covers the whole window, so that needs no clearing first.
        let output_mode = CameraOutputMode::Write { blend_state: None, clear_color: ClearColorConfig::None };
        commands.spawn((Camera2d, Camera { output_mode, ..default() }, Msaa::Off, Tonemapping::None));
    })
    .add_systems(OnEnter(Screen::Fight), fit_new_map)
    .add_systems(Update, (pan_and_zoom, place_camera).chain().in_set(FightSystems::Input));
}

/// The mapping between the board and the screen.
#[derive(Resource)]
pub struct Viewpoint {
    /// The space between the panels, in points.
    pub area: egui::Rect,
    /// The whole window, in points.
    pub screen: egui::Rect,
    /// Whether rows and columns are lettered and numbered.
    pub is_labelled: bool,
    pub pixels_per_point: f32,
    squares: Vec2,
    /// 1 when the whole board just fits.
    zoom: f32,
    /// The place on the board that is in the middle of the area.
    focus: Vec2,
}

impl Default for Viewpoint {
    fn default() -> Self {
        let [area, screen] = [egui::vec2(800.0, 500.0), egui::vec2(1280.0, 720.0)]
            .map(|size| egui::Rect::from_min_size(egui::Pos2::ZERO, size));
        Self {
            area,
            screen,
            is_labelled: true,
            pixels_per_point: 1.0,
            squares: Vec2::ONE,
            zoom: 1.0,
            focus: Vec2::ZERO,
        }
    }
}

impl Viewpoint {
    /// The whole of a map, in the middle of an area.
    pub fn fitting(map: &Map, area: egui::Rect) -> Self {
        let squares = Vec2::new(map.width().into(), map.height().into());
        Self { area, squares, focus: squares / 2.0, ..default() }
    }

    fn free_size(&self) -> Vec2 {
        (Vec2::new(self.area.width(), self.area.height()) - LABELS - RIM).max(Vec2::ONE)
    }

    fn middle(&self) -> egui::Pos2 {
        self.area.center() + egui::vec2(LABELS.x - RIM, LABELS.y - RIM) / 2.0
    }

    /// The side of a square, in points. A fitted square is a whole number of pixels, unless it is tiny.
    pub fn square(&self) -> f32 {
        let pixels =
            (self.free_size() / self.squares).min_element().min(LARGEST_FITTED) * self.pixels_per_point;
        (if pixels >= Resolution::SMALLEST_EXACT { pixels.floor() } else { pixels }) / self.pixels_per_point
            * self.zoom
    }

    pub fn is_zoomed_in(&self) -> bool {
        self.zoom > 1.0
    }

    pub fn on_screen(&self, place: Vec2) -> egui::Pos2 {
        let offset = (place - self.focus) * self.square();
        self.middle() + egui::vec2(offset.x, offset.y)
    }

    pub fn rect(&self, space: impl Into<Space>) -> egui::Rect {
        let space = space.into();
        let side = self.square() * f32::from(space.side);
        egui::Rect::from_center_size(self.on_screen(center(space)), egui::Vec2::splat(side))
    }

    pub fn map_rect(&self, map: &Map) -> egui::Rect {
        self.rect(Square::new(0, 0)).union(self.rect(Square::new(map.width() - 1, map.height() - 1)))
    }

    pub fn on_board(&self, point: egui::Pos2) -> Vec2 {
        let offset = point - self.middle();
        self.focus + Vec2::new(offset.x, offset.y) / self.square()
    }

    pub fn square_at(&self, point: egui::Pos2) -> Square {
        let place = self.on_board(point).floor();
        Square::new(place.x as i16, place.y as i16)
    }

    pub fn drag(&mut self, points: egui::Vec2) {
        self.focus -= Vec2::new(points.x, points.y) / self.square();
    }

    /// Zooms so that what is under `point` stays there.
    pub fn zoom_at(&mut self, point: egui::Pos2, factor: f32) {
        let held = self.on_board(point);
        self.zoom = (self.zoom * factor).min(LARGEST_ZOOMED * self.zoom / self.square()).max(1.0);
        self.focus += held - self.on_board(point);
    }

    /// Pans no more than it takes to bring a place well into view.
    pub fn reveal(&mut self, place: Vec2) {
        let slack = (self.free_size() / self.square() / 2.0 - 1.5).max(Vec2::ZERO);
        self.focus = self.focus.clamp(place - slack, place + slack);
    }

    fn keep_board_in_view(&mut self) {
        let half = (self.free_size() / self.square()).min(self.squares) / 2.0;
        self.focus = self.focus.clamp(half, self.squares - half);
    }
}

fn fit_new_map(mut view: ResMut<Viewpoint>, game: Res<ActiveGame>) {
    let map = &game.scenario.map;
    (view.squares, view.zoom) = (Vec2::new(map.width().into(), map.height().into()), 1.0);
}

fn pan_and_zoom(controls: Controls, time: Res<Time<Real>>, mut view: ResMut<Viewpoint>) {
    let axis = |less, more| f32::from(controls.pressed(&less)) - f32::from(controls.pressed(&more));
    let way = egui::vec2(axis(Control::PanLeft, Control::PanRight), axis(Control::PanUp, Control::PanDown));
    view.drag(way * PAN_POINTS_A_SECOND * time.delta_secs().min(0.05));
    for (control, factor) in [(Control::ZoomIn, 1.25), (Control::ZoomOut, 0.8), (Control::FitBoard, 0.0)] {
        if controls.just_pressed(&control) {
            let middle = view.area.center();
            view.zoom_at(middle, factor);
        }
    }
}

fn place_camera(
    mut view: ResMut<Viewpoint>,
    window: Single<&Window>,
    camera: Single<(&mut Transform, &mut Projection)>,
) {
    view.keep_board_in_view();
    let (mut transform, mut projection) = camera.into_inner();
    view.pixels_per_point = window.physical_width().max(1) as f32 / view.screen.width();
    // The board starts on a whole pixel, so that an exact tile's pixels are the screen's.
    let corner = view.on_screen(Vec2::ZERO);
    let middle =
        view.on_board(view.screen.center() + (corner - corner.round_to_pixels(view.pixels_per_point)));
    transform.translation = in_world(middle, Layer::Grass).with_z(0.0);
    if let Projection::Orthographic(flat) = &mut *projection {
        flat.scale = TILE / view.square() * view.screen.width() / window.width().max(1.0);
    }
}
