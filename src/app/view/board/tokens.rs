//! The figures on the board. They show the fight as far as playback has got, which may be behind the rules.

use std::collections::VecDeque;
use std::f32::consts::PI;
use std::sync::LazyLock;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::coordinates::{Layer, center, in_world};
use crate::app::session::{ActiveGame, FightSystems};
use crate::app::ui::{Art, Picture, Screen, TILE};
use crate::content::{Scenario, Settings};
use crate::grid::{Map, Space, Square};
use crate::model::{Condition, CreatureId, Label, Presence, Status};
use crate::rules::first_conditions;
use crate::table::Audience;

const SQUARES_A_SECOND: f32 = 7.5;
/// Where the feet are in a drawing, and how far below the middle of its space a figure stands.
const FEET: Anchor = Anchor(Vec2::new(0.0, -0.32));
const FEET_OFFSET: f32 = 0.2;
/// How much wider than its space a drawing is, in squares.
const OVERHANG: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), spawn_figures)
        .add_systems(Update, (animate, pose_figures, move_bases).chain().in_set(FightSystems::Show));
}

/// What the player has been shown of a creature.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Shown {
    pub creature: CreatureId,
    pub space: Space,
    pub hp: i32,
    pub temporary: i32,
    pub presence: Presence,
    pub statuses: Vec<Status>,
    pub wounds: Vec<Label>,
    /// Whether the people at the screen may see it even while it is hidden.
    pub watched: bool,
}

impl Shown {
    fn at_start(scenario: &Scenario, creature: CreatureId, audience: &Audience) -> Self {
        let (sheet, start) = (&scenario.cast[creature], &scenario.starts[creature.index()]);
        Self {
            creature,
            space: Space::new(start.at, sheet.size.side()),
            hp: sheet.max_hp - start.wounds,
            temporary: start.temporary,
            presence: start.presence,
            statuses: first_conditions(sheet, start).into_iter().map(Status::Condition).collect(),
            wounds: Vec::new(),
            watched: audience.sees(sheet.team),
        }
    }

    fn is_lying(&self) -> bool {
        self.presence == Presence::Dead || self.has(Condition::Prone) || self.has(Condition::Dying)
    }

    fn opacity(&self) -> f32 {
        let is_faint = self.has(Condition::Hidden) || self.has(Condition::Invisible);
        f32::from(self.is_on_view()) * if is_faint { 0.55 } else { 1.0 }
    }

    pub fn has(&self, condition: Condition) -> bool {
        self.statuses.contains(&Status::Condition(condition))
    }

    pub fn is_secret(&self) -> bool {
        !self.watched && self.has(Condition::Hidden)
    }

    pub fn is_on_view(&self) -> bool {
        self.presence == Presence::Here && !self.is_secret()
    }
}

/// Where a figure is drawn, and how it is moving.
#[derive(Component, Default)]
pub struct Figure {
    pub place: Vec2,
    pub path: VecDeque<Vec2>,
    faces_left: bool,
    gesture: Option<(Gesture, f32)>,
    /// These ease toward 0 or 1.
    fallen: f32,
    opacity: f32,
}

#[derive(Clone, Copy)]
pub enum Gesture {
    Lunge(Vec2),
    Flinch,
    /// It draws itself up for an attack that can be seen coming.
    Swell,
}

impl Gesture {
    fn seconds(self) -> f32 {
        if matches!(self, Self::Swell) { 1.1 } else { 0.32 }
    }
}

impl Figure {
    fn at_start(shown: &Shown, map: &Map) -> Self {
        Self { place: center(shown.space), faces_left: shown.space.at.x >= map.width() / 2, ..default() }
    }

    pub fn face(&mut self, toward: Vec2) {
        if (toward.x - self.place.x).abs() > 0.01 {
            self.faces_left = toward.x < self.place.x;
        }
    }

    /// From 1 as it is hurt, down to 0.
    pub fn hurt_flash(&self) -> f32 {
        if let Some((Gesture::Flinch, done)) = self.gesture { 1.0 - done } else { 0.0 }
    }

    /// Hides it at once, and returns whether it faced left.
    pub fn vanish(&mut self) -> bool {
        self.opacity = 0.0;
        self.faces_left
    }

    pub fn make(&mut self, gesture: Gesture) {
        self.gesture = Some((gesture, 0.0));
    }
}

/// Where an upright figure's drawing lies: its middle, and its side in squares.
pub fn drawing_of(space: Space) -> (Vec2, f32) {
    let (side, size) = (f32::from(space.side), f32::from(space.side) + OVERHANG);
    (center(space) + Vec2::Y * (FEET_OFFSET * side + FEET.0.y * size), size)
}

#[derive(Component)]
struct BaseOf(Entity);

/// The figures, by creature. Only `get_mut`, which playback uses, gives access to a hidden one.
#[derive(SystemParam)]
pub struct Tokens<'w, 's>(Query<'w, 's, (&'static mut Shown, &'static mut Figure)>);

/// What is shown of any creature that is secret.
static UNSEEN: LazyLock<Shown> = LazyLock::new(|| Shown {
    creature: CreatureId::new(0),
    space: Square::new(0, 0).into(),
    hp: 1,
    temporary: 0,
    presence: Presence::Here,
    statuses: vec![Status::Condition(Condition::Hidden)],
    wounds: Vec::new(),
    watched: false,
});

impl Tokens<'_, '_> {
    pub fn iter(&self) -> impl Iterator<Item = (&Shown, &Figure)> {
        self.0.iter().filter(|token| !token.0.is_secret())
    }

    pub fn finish_walking(&mut self) {
        for figure in self.0.iter_mut().map(|token| token.1.into_inner()) {
            figure.place = figure.path.drain(..).next_back().unwrap_or(figure.place);
        }
    }

    /// Puts every figure back as the fight began.
    pub fn reset(&mut self, scenario: &Scenario, audience: &Audience) {
        for (mut shown, mut figure) in &mut self.0 {
            *shown = Shown::at_start(scenario, shown.creature, audience);
            *figure = Figure::at_start(&shown, &scenario.map);
        }
    }

    /// Finishes every figure's movement at once.
    pub fn come_to_rest(&mut self) {
        for (shown, mut figure) in &mut self.0 {
            let (fallen, opacity) = (shown.is_lying().into(), shown.opacity());
            let (place, faces_left) = (center(shown.space), figure.faces_left);
            *figure = Figure { place, faces_left, fallen, opacity, ..default() };
        }
    }

    pub fn shown(&self, creature: CreatureId) -> &Shown {
        self.iter().find(|token| token.0.creature == creature).map_or(&UNSEEN, |token| token.0)
    }

    pub fn center(&self, creature: CreatureId) -> Vec2 {
        center(self.shown(creature).space)
    }

    pub fn get_mut(&mut self, creature: CreatureId) -> (&mut Shown, &mut Figure) {
        let token = self.0.iter_mut().find(|token| token.0.creature == creature);
        let (shown, figure) = token.expect("every creature has a figure");
        (shown.into_inner(), figure.into_inner())
    }

    /// The creature that can be seen in a square.
    pub fn at(&self, square: Square) -> Option<CreatureId> {
        let mut on_view = self.iter().map(|token| token.0).filter(|shown| shown.is_on_view());
        on_view.find(|shown| shown.space.contains(square)).map(|shown| shown.creature)
    }
}

fn spawn_figures(mut commands: Commands, game: Res<ActiveGame>, art: Res<Art>) {
    let (cast, audience) = (game.cast(), game.table.public(game.cast()));
    for creature in cast.ids() {
        let (sheet, shown) = (&cast[creature], Shown::at_start(&game.scenario, creature, &audience));
        let figure = Figure::at_start(&shown, &game.scenario.map);
        let sprite = |picture: &Picture| (picture.sprite(Color::WHITE), FEET, DespawnOnExit(Screen::Fight));
        let entity = commands.spawn((shown, figure, sprite(art.figure(sheet)))).id();
        commands.spawn((BaseOf(entity), sprite(art.base(cast, sheet.team))));
    }
}

fn animate(time: Res<Time>, mut tokens: Query<(&Shown, &mut Figure)>) {
    let most = time.delta_secs() * 3.0;
    let ease = |value: &mut f32, goal: f32| *value += (goal - *value).clamp(-most, most);
    for (shown, mut figure) in &mut tokens {
        let mut stride = if shown.is_secret() { f32::INFINITY } else { SQUARES_A_SECOND * time.delta_secs() };
        while let Some(&next) = figure.path.front() {
            figure.face(next);
            let distance = figure.place.distance(next);
            figure.place = figure.place.move_towards(next, stride);
            if distance > stride {
                break;
            }
            stride -= distance;
            figure.path.pop_front();
        }
        let gesture =
            figure.gesture.map(|(gesture, done)| (gesture, done + time.delta_secs() / gesture.seconds()));
        figure.gesture = gesture.filter(|gesture| gesture.1 < 1.0);
        ease(&mut figure.fallen, shown.is_lying().into());
        ease(&mut figure.opacity, shown.opacity());
        if shown.is_secret() {
            // It must not fade out, or it would be seen where it has moved to.
            figure.opacity = 0.0;
        }
    }
}

fn pose_figures(settings: Res<Settings>, mut tokens: Query<(&Shown, &Figure, &mut Sprite, &mut Transform)>) {
    for (shown, figure, mut sprite, mut transform) in &mut tokens {
        let (side, facing) = (f32::from(shown.space.side), if figure.faces_left { -1.0 } else { 1.0 });
        let offset = match figure.gesture {
            Some((Gesture::Lunge(toward), done)) => {
                (toward - figure.place).normalize_or_zero() * (done * PI).sin() * 0.4
            }
            Some((Gesture::Flinch, done)) => Vec2::X * (done * 5.0 * PI).sin() * 0.09 * (1.0 - done),
            Some((Gesture::Swell, _)) | None => Vec2::ZERO,
        };
        let swelling = match figure.gesture {
            Some((Gesture::Swell, done)) if !settings.general.reduced_motion => (done * PI).sin() * 0.22,
            _ => 0.0,
        };
        let hop =
            figure.path.front().map_or(0.0, |next| (figure.place.distance(*next).min(1.0) * PI).sin() * 0.1);
        let (offset, hop) = if settings.general.reduced_motion { (Vec2::ZERO, 0.0) } else { (offset, hop) };
        let lying = Vec2::new(0.42 * facing, -0.12) * side * figure.fallen;
        transform.translation =
            in_world(figure.place + offset + lying + Vec2::Y * (FEET_OFFSET * side - hop), Layer::Figures);
        transform.rotation = Quat::from_rotation_z(figure.fallen * 1.35 * facing);
        sprite.custom_size =
            Some(Vec2::splat(TILE * (side + OVERHANG) * (1.0 + swelling - 0.15 * figure.fallen)));
        sprite.flip_x = figure.faces_left;
        let light = if shown.hp <= 0 { 0.6 } else { 1.0 };
        let reddened = light * (1.0 - 0.7 * figure.hurt_flash());
        sprite.color = Color::srgba(light, reddened, reddened, figure.opacity);
    }
}

fn move_bases(mut bases: Query<(&BaseOf, &mut Sprite, &mut Transform)>, tokens: Query<(&Shown, &Figure)>) {
    for (base, mut sprite, mut transform) in &mut bases {
        let Ok((shown, figure)) = tokens.get(base.0) else { continue };
        let side = f32::from(shown.space.side);
        transform.translation = in_world(figure.place + Vec2::Y * FEET_OFFSET * side, Layer::Bases);
        sprite.custom_size = Some(Vec2::splat(TILE * side * 1.04));
        sprite.color = Color::WHITE.with_alpha(figure.opacity);
    }
}
