//! The page round the canvas: its loading screen, its address and its history.

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use wasm_bindgen::prelude::{Closure, wasm_bindgen};

use crate::app::platform::shared::{AddressChange, Visit};
use crate::app::platform::sleep::StayAwake;

/// By this frame, whatever a link opens has been drawn.
const FIRST_SHOWN_FRAME: u32 = 4;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// `wake` is called whenever the page has news for the game, which may be asleep.
    fn connect(wake: &Closure<dyn Fn()>);
    #[wasm_bindgen(js_name = showGame)]
    fn show_game();
    /// An `Address`, as JSON.
    #[wasm_bindgen(js_name = takeVisit)]
    fn take_visit() -> Option<String>;
    #[wasm_bindgen(js_name = setAddress)]
    fn set_address(json: &str, is_added: bool);
    #[wasm_bindgen(js_name = ownSite)]
    pub fn own_site() -> Option<String>;
    #[wasm_bindgen(js_name = usesCommandKey)]
    pub fn uses_command_key() -> bool;
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, listen)
        .add_systems(First, read_address)
        .add_systems(Last, (write_address, uncover_game));
}

fn listen(proxy: Res<EventLoopProxyWrapper>) {
    let proxy = (**proxy).clone();
    let wake = Closure::<dyn Fn()>::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
    connect(&wake);
    wake.forget();
}

fn read_address(mut visits: MessageWriter<Visit>, mut awake: MessageWriter<StayAwake>) {
    if let Some(json) = take_visit() {
        visits.write(Visit(serde_json::from_str(&json).unwrap_or_default()));
        awake.write(StayAwake);
    }
}

fn write_address(mut changes: MessageReader<AddressChange>) -> Result {
    for change in changes.read() {
        let (AddressChange::Add(address) | AddressChange::Replace(address)) = change;
        set_address(&serde_json::to_string(address)?, matches!(change, AddressChange::Add(_)));
    }
    Ok(())
}

fn uncover_game(frames: Res<FrameCount>, mut awake: MessageWriter<StayAwake>) {
    match frames.0 {
        ..FIRST_SHOWN_FRAME => _ = awake.write(StayAwake),
        FIRST_SHOWN_FRAME => show_game(),
        _ => {}
    }
}
