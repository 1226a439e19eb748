//! The game in a real window on a virtual display, with a real mouse and keys.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::picture::Picture;

/// Long enough for a software renderer on a busy machine. It only ends a test that has already failed.
const PATIENCE: Duration = Duration::from_secs(120);
/// Lets a few frames see the pointer before anything else happens.
const SETTLE: Duration = Duration::from_millis(200);

/// Stops its process when it is dropped.
pub struct Running(pub Child);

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

#[derive(Clone, Copy)]
pub struct Setup {
    pub size: (usize, usize),
    /// The text of the settings file.
    pub settings: &'static str,
    pub system_scale: &'static str,
    /// Whether turns are confirmed and ended as by default. Without that, one press always ends a turn.
    pub helps_with_turns: bool,
}

pub const PLAIN: Setup = Setup {
    size: (1280, 720),
    settings: "settings.pace = 'fast'",
    system_scale: "1",
    helps_with_turns: false,
};

pub struct Desktop {
    game: Option<Running>,
    _server: Running,
    folder: TempDir,
    display: String,
    setup: Setup,
    lines: Receiver<Value>,
    /// Everything that has happened so far.
    pub events: Vec<Value>,
}

impl Desktop {
    /// A home with settings and `fight.toml` in it, and nothing running.
    pub fn new(scenario: &str, setup: Setup) -> Self {
        let (folder, (server, display)) = (TempDir::new().unwrap(), display(setup.size));
        std::fs::create_dir(folder.path().join("nearmiss")).unwrap();
        let no_help = "\nsettings.confirm_unused_turn = false\nsettings.end_spent_turn = false";
        let settings = format!("{}{}", setup.settings, if setup.helps_with_turns { "" } else { no_help });
        std::fs::write(folder.path().join("nearmiss/settings.toml"), settings).unwrap();
        std::fs::write(folder.path().join("fight.toml"), scenario).unwrap();
        Self {
            game: None,
            _server: server,
            folder,
            display,
            setup,
            lines: mpsc::channel().1,
            events: Vec::new(),
        }
    }

    /// Opens a scenario, and waits for its first question.
    pub fn play(scenario: &str, flags: &str, setup: Setup) -> Self {
        let mut desktop = Self::new(scenario, setup);
        desktop.start(&format!("play fight.toml --json {flags}"));
        desktop.next_state();
        desktop
    }

    /// Kills the game if it is running, starts it with these arguments, and waits until it has drawn something.
    pub fn start(&mut self, arguments: &str) {
        self.game = None;
        let mut child = game(&self.display)
            .current_dir(self.folder.path())
            .envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, self.folder.path())))
            .env("PULSE_SERVER", self.sound_server())
            .env("WINIT_X11_SCALE_FACTOR", self.setup.system_scale)
            .args(arguments.split_whitespace())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, (send, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| send.send(line.parse().unwrap()))
        });
        (self.game, self.lines) = (Some(Running(child)), lines);
        self.events.clear();
        self.resize(self.setup.size);
        let began = Instant::now();
        while self.shot().colors() < 100 {
            assert!(began.elapsed() < PATIENCE, "the frame is blank");
        }
    }

    /// Where the game looks for a sound server. None runs there unless a test starts one.
    pub fn sound_server(&self) -> String {
        format!("unix:{}", self.folder.path().join("pulse").display())
    }

    /// No window manager runs here, so any size is granted.
    pub fn resize(&self, (width, height): (usize, usize)) {
        self.tool(
            "xdotool",
            &format!("search --sync --onlyvisible --name Near windowfocus %1 windowsize %1 {width} {height}"),
        );
    }

    /// The files in one of the library's folders.
    pub fn kept(&self, shelf: &str) -> Vec<PathBuf> {
        let files = std::fs::read_dir(self.folder.path().join("nearmiss").join(shelf));
        files.into_iter().flatten().map(|file| file.unwrap().path()).collect()
    }

    pub fn has_seen(&self, is_it: impl Fn(&Value) -> bool) -> bool {
        self.events.iter().any(is_it)
    }

    /// A blinking caret keeps the screen from coming to rest, so these do not wait for that.
    pub fn type_words(&self, words: &str) {
        thread::sleep(5 * SETTLE);
        self.tool("xdotool", &format!("type --delay 60 {words}"));
    }

    pub fn click_at_once(&self, at: (usize, usize)) {
        self.point(at);
        thread::sleep(2 * SETTLE);
        self.tool("xdotool", "click 1");
    }

    pub fn key_at_once(&self, key: &str) {
        self.tool("xdotool", &format!("key {key}"));
    }

    fn shot(&self) -> Picture {
        Picture::from_ppm(&self.tool("import", "-window root -depth 8 ppm:-"))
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

    pub fn drag(&self, from: (usize, usize), (x, y): (usize, usize)) {
        self.point(from);
        self.picture();
        let nudged = format!("mousemove {} {}", from.0 - 12, from.1);
        self.tool("xdotool", &format!("mousedown 1 sleep 0.4 {nudged} sleep 0.4 mousemove {x} {y}"));
        self.picture();
        self.tool("xdotool", "mouseup 1");
    }

    /// Rests the mouse until the window sleeps, and then holds the button for as long as a hand does.
    pub fn click_after_a_rest(&self, at: (usize, usize)) {
        self.point(at);
        self.picture();
        self.tool("xdotool", "sleep 3 mousedown 1 sleep 0.1 mouseup 1");
    }

    /// Two clicks, this many milliseconds apart.
    pub fn double_click(&self, at: (usize, usize), gap: u32) {
        self.point(at);
        self.picture();
        self.tool("xdotool", &format!("click --repeat 2 --delay {gap} 1"));
    }

    pub fn keys(&self, keys: &str) {
        keys.split(' ').for_each(|key| {
            self.picture();
            self.key_at_once(key);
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
