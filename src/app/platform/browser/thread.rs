//! Long work in a web worker, which runs another copy of this program. Work and reports cross over as JSON.

use std::any::type_name;
use std::marker::PhantomData;

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::app::platform::shared::{Report, ReportOf, Work};

#[wasm_bindgen(raw_module = "./threads.js")]
extern "C" {
    pub fn cores() -> usize;
    #[wasm_bindgen(js_name = startWork)]
    fn start_work(program: JsValue, kind: &str, json: &str) -> u32;
    #[wasm_bindgen(js_name = takeReport)]
    fn take_report(id: u32) -> Option<String>;
    #[wasm_bindgen(js_name = endWork)]
    fn end_work(id: u32);
    /// In a worker.
    #[wasm_bindgen(js_name = sendReport)]
    fn send_report(json: &str, is_last: bool);
}

pub struct Thread<W>(u32, PhantomData<fn() -> W>);

impl<W: Work> Thread<W> {
    pub fn start(work: W) -> Self {
        let json = serde_json::to_string(&work).expect("work is plain data");
        Self(start_work(wasm_bindgen::module(), type_name::<W>(), &json), PhantomData)
    }

    pub fn receive(&mut self) -> Option<ReportOf<W>> {
        Some(serde_json::from_str(&take_report(self.0)?).unwrap_or(Report::Failed))
    }
}

impl<W> Drop for Thread<W> {
    fn drop(&mut self) {
        end_work(self.0);
    }
}

/// In a worker, does the work if it is of this kind. Returns whether it was.
pub fn serve<W: Work>(kind: &str, json: &str) -> bool {
    let send = |report: ReportOf<W>| {
        let json = serde_json::to_string(&report).expect("reports are plain data");
        send_report(&json, !matches!(report, Report::Progress(_)));
        // The page ends a worker that it no longer wants.
        true
    };
    kind == type_name::<W>()
        && send(serde_json::from_str::<W>(json).map_or(Report::Failed, |work| {
            Report::Done(work.run(&|progress| send(Report::Progress(progress))))
        }))
}
