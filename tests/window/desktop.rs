//! The game in a real window on a virtual display, with a real mouse and keys.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::picture::Picture;

/// Long enough for a software renderer on a busy machine. It only ends a test that has already failed.
const PATIENCE: Duration = Duration::from_secs(120);
/// Lets a few frames see the pointer before anything else happens.
const SETTLE: Duration = Duration::from_millis(200);

/// Stops its process when it is dropped.
pub struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Starts a virtual display, and returns its name.
pub fn display((width, height): (usize, usize)) -> (Running, String) {
    let mut server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", &format!("{width}x{height}x24")])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("these tests need Xvfb; .ci/run installs it");
    let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (Running(server), format!(":{number}"))
}

pub fn game(display: &str) -> Command {
    let mut game = Command::new(env!("CARGO_BIN_EXE_nearmiss"));
    game.env("DISPLAY", display).env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", std::env::temp_dir());
    game
}

pub struct Setup {
    pub size: (usize, usize),
    /// The text of the settings file.
    pub settings: &'static str,
    pub system_scale: &'static str,
}

pub const PLAIN: Setup = Setup { size: (1280, 720), settings: "settings.pace = 'fast'", system_scale: "1" };

pub struct Desktop {
    _game: Running,
    _server: Running,
    _folder: TempDir,
    display: String,
    lines: Receiver<Value>,
    /// Everything that has happened so far.
    pub events: Vec<Value>,
}

impl Desktop {
    /// Opens a scenario, and waits for its first question.
    pub fn play(scenario: &str, Setup { size, settings, system_scale }: Setup) -> Self {
        let (folder, (server, display)) = (TempDir::new().unwrap(), display(size));
        std::fs::create_dir(folder.path().join("nearmiss")).unwrap();
        std::fs::write(folder.path().join("nearmiss/settings.toml"), settings).unwrap();
        let file = folder.path().join("fight.toml");
        std::fs::write(&file, scenario).unwrap();
        let mut child = game(&display)
            .env("XDG_CONFIG_HOME", folder.path())
            .env("WINIT_X11_SCALE_FACTOR", system_scale)
            .arg("play")
            .arg(file)
            .arg("--json")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, (send, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| send.send(line.parse().unwrap()))
        });
        let mut desktop = Self {
            _game: Running(child),
            _server: server,
            _folder: folder,
            display,
            lines,
            events: Vec::new(),
        };
        desktop.next_state();
        desktop.tool(
            "xdotool",
            &format!("search --sync --name Near windowfocus %1 windowsize %1 {} {}", size.0, size.1),
        );
        desktop
    }

    fn tool(&self, program: &str, arguments: &str) -> Vec<u8> {
        let ran =
            Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        assert!(ran.status.success(), "{program} {arguments}: {}", String::from_utf8_lossy(&ran.stderr));
        thread::sleep(SETTLE);
        ran.stdout
    }

    pub fn point(&self, (x, y): (usize, usize)) {
        self.tool("xdotool", &format!("mousemove {x} {y}"));
    }

    pub fn click(&self, at: (usize, usize)) {
        self.point(at);
        self.picture();
        self.tool("xdotool", "click 1");
    }

    pub fn keys(&self, keys: &str) {
        keys.split(' ').for_each(|key| {
            self.picture();
            self.tool("xdotool", &format!("key {key}"));
        });
    }

    /// The screen, once it has stopped changing.
    pub fn picture(&self) -> Picture {
        let (began, mut last, mut alike) = (Instant::now(), Vec::new(), 0);
        while alike < 2 {
            assert!(began.elapsed() < PATIENCE, "the screen never comes to rest");
            let shot = self.tool("import", "-window root -depth 8 ppm:-");
            alike = if shot == last { alike + 1 } else { 0 };
            last = shot;
        }
        Picture::from_ppm(&last)
    }

    /// Waits until the screen has caught up with the fight, and returns how that stands.
    pub fn next_state(&mut self) -> Value {
        loop {
            let line: Value = self.lines.recv_timeout(PATIENCE).expect("the game has gone quiet");
            if line["event"] == "state" {
                return line;
            }
            self.events.push(line);
        }
    }
}
