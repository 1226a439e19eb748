//! The window's frame rate beside that of the least that Bevy could draw, and its start, memory and idle cost.
//!
//! It needs Linux and a display: `xvfb-run -s '-screen 0 1280x720x24' cargo bench --bench window`.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

/// The built-in scenarios with most creatures.
const BUSIEST: [&str; 3] = ["until-dawn", "the-larder", "ember-throne"];
const ROUNDS: usize = 3;
const WARM_UP_SECONDS: f32 = 4.0;
const SECONDS: f32 = 12.0;

/// A process that prints "N frames in S s" as it goes.
struct Watched(Child, Lines<BufReader<ChildStderr>>);

impl Watched {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().expect("it can be started");
        let lines = BufReader::new(child.stderr.take().expect("it is piped")).lines();
        Self(child, lines)
    }

    fn game(arguments: &str) -> Self {
        Self::start(Command::new(env!("CARGO_BIN_EXE_nearmiss")).args(arguments.split(' ')))
    }

    /// The first count at or after so many seconds.
    fn count_after(&mut self, seconds: f32) -> (f32, f32) {
        let read = |line: String| {
            let (frames, time) = line.strip_suffix(" s")?.split_once(" frames in ")?;
            Some((frames.parse().ok()?, time.parse().ok()?))
        };
        self.1
            .by_ref()
            .map_while(Result::ok)
            .filter_map(read)
            .find(|count| count.1 >= seconds)
            .expect("it has stopped")
    }

    fn frame_rate(&mut self) -> f32 {
        let (first, last) = (self.count_after(WARM_UP_SECONDS), self.count_after(WARM_UP_SECONDS + SECONDS));
        (last.0 - first.0) / (last.1 - first.1)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.0.id())).expect("this is Linux")
    }

    /// In hundredths of a second.
    fn cpu(&self) -> u32 {
        self.read("stat").split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<u32>().ok()).sum()
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn main() {
    if env::args().any(|argument| argument == "empty") {
        return empty_window();
    }
    let program = env::current_exe().expect("it has a path");
    let empty = || Watched::start(Command::new(&program).arg("empty")).frame_rate();
    // A shared machine's speed drifts, so each round measures both windows, and the middle round counts.
    for scenario in BUSIEST {
        let mut rounds = [(); ROUNDS].map(|()| {
            let empty = empty();
            let mut fight = Watched::game(&format!("--fps play {scenario} --seat heroes=ai --seed 1"));
            let rate = fight.frame_rate();
            (rate / empty, rate, empty, fight.read("status"))
        });
        rounds.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (ratio, rate, empty, status) = &rounds[ROUNDS / 2];
        let (least, most) = (rounds[0].0, rounds[ROUNDS - 1].0);
        println!("frames a second: {rate:.1} in {scenario}, {empty:.1} in an empty window");
        println!("ratio: {ratio:.2}, from {least:.2} to {most:.2} in {ROUNDS} rounds");
        println!(
            "most memory: {}",
            status.lines().find(|line| line.starts_with("VmHWM")).unwrap_or_default()
        );
    }

    let began = Instant::now();
    Watched::game("--fps").count_after(0.0);
    println!("to the title screen: {:.2?}", began.elapsed());

    let waiting = Watched::game("--fps play crossroads --seat monsters=human --seed 1");
    thread::sleep(Duration::from_secs(10));
    let before = waiting.cpu();
    thread::sleep(Duration::from_secs(20));
    println!("waiting for the player: {:.1}% of a core", (waiting.cpu() - before) as f32 / 20.0);
}

/// One layer of tiles and one panel.
fn empty_window() {
    let lay_out = |mut commands: Commands, mut images: ResMut<Assets<Image>>| {
        commands.spawn((Camera2d, Msaa::Off, bevy::core_pipeline::tonemapping::Tonemapping::None));
        let (size, map) = (TilemapSize { x: 16, y: 11 }, commands.spawn_empty().id());
        let (mut storage, tile_size) = (TileStorage::empty(size), TilemapTileSize { x: 1.0, y: 1.0 });
        fill_tilemap(TileTextureIndex(0), size, TilemapId(map), &mut commands, &mut storage);
        commands.entity(map).insert(TilemapBundle {
            size,
            storage,
            tile_size,
            grid_size: tile_size.into(),
            anchor: TilemapAnchor::Center,
            texture: TilemapTexture::Single(images.add(Image::default())),
            transform: Transform::from_scale(Vec3::new(44.0, 44.0, 1.0)),
            ..default()
        });
    };
    let panel = |mut contexts: EguiContexts| -> Result {
        let context = contexts.ctx_mut()?;
        let ui = &mut egui::Ui::new(
            context.clone(),
            "root".into(),
            egui::UiBuilder::new().max_rect(context.viewport_rect()),
        );
        egui::Panel::right("panel").exact_size(288.0).show(ui, |ui| ui.label("A panel"));
        Ok(())
    };
    let count = |time: Res<Time<Real>>, mut frames: Local<u32>| {
        *frames += 1;
        eprintln!("{} frames in {:.3} s", *frames, time.elapsed_secs());
    };
    App::new()
        .add_plugins((DefaultPlugins.build().disable::<LogPlugin>(), TilemapPlugin, EguiPlugin::default()))
        .insert_resource(bevy::winit::WinitSettings::continuous())
        .add_systems(Startup, lay_out)
        .add_systems(EguiPrimaryContextPass, panel)
        .add_systems(Last, count)
        .run();
}
