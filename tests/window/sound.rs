//! What the game plays, recorded from a sound server of the test's own.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use crate::desktop::{Desktop, PLAIN, Running, Setup};
use crate::{DUEL, open};

/// Runs a client of the server until it succeeds and `is_done` with its output.
fn wait_for(desktop: &Desktop, question: &str, is_done: fn(&str) -> bool) {
    let has_come = (0..300).any(|_| {
        thread::sleep(Duration::from_millis(200));
        let mut pactl = Command::new("pactl");
        let ran = pactl.args(["-s", &desktop.sound_server(), "list", "short", question]).output().unwrap();
        ran.status.success() && is_done(&String::from_utf8_lossy(&ran.stdout))
    });
    assert!(has_come, "the server's {question} never came to be as expected");
}

/// The loudest sample of a blow, out of 32,768. The server starts after the game, as when it is restarted.
fn loudest(settings: &'static str) -> u16 {
    let ((mut desktop, mat), home) = (open(DUEL, "", Setup { settings, ..PLAIN }), TempDir::new().unwrap());
    let (server, recording) = (desktop.sound_server(), home.path().join("heard"));
    let socket = format!("module-native-protocol-unix auth-anonymous=1 socket={}", &server["unix:".len()..]);
    let mut pulse = Command::new("pulseaudio");
    pulse.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "-L", &socket, "-L", "module-null-sink"]);
    pulse.envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home.path()))).stderr(Stdio::null());
    let _pulse = Running(pulse.spawn().expect("this test needs PulseAudio; .ci/run installs it"));
    wait_for(&desktop, "sinks", |sinks| !sinks.is_empty());
    let mut parec = Command::new("parec");
    parec.args(["-s", &server, "-d", "null.monitor", "--format=s16le", "--latency-msec=50"]);
    let _parec = Running(parec.stdout(File::create(&recording).unwrap()).spawn().unwrap());
    wait_for(&desktop, "source-outputs", |recorders| !recorders.is_empty());

    desktop.click(mat.at("H1"));
    while desktop.next_state()["creatures"]["goblin"]["hp"] != 4 {}
    desktop.picture();
    // An idle game holds no stream open.
    wait_for(&desktop, "sink-inputs", str::is_empty);
    let samples = fs::read(recording).unwrap();
    samples.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes).unsigned_abs()).max().unwrap()
}

#[test]
fn a_blow_is_heard_by_default_and_not_with_the_sound_off() {
    let by_default = loudest("");
    assert!((1_000..32_000).contains(&by_default), "{by_default}");
    assert_eq!(loudest("settings.volume = 0"), 0);
}
