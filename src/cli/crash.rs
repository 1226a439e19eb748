//! The message shown if the game panics.

use std::path::Path;
use std::sync::Once;
use std::{env, panic};

use super::note;
use crate::content::Subfolder;

pub fn set_panic_hook() {
    // One thread's panic often sets off others.
    static PRINTED: Once = Once::new();
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        usual(panic);
        PRINTED.call_once(|| {
            let words: Vec<_> = env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
            note(crash_message(Subfolder::Autosaves.default_folder().as_deref(), &words.join(" ")));
        });
    }));
}

fn crash_message(autosaves: Option<&Path>, command: &str) -> String {
    let (kept, autosave) = match autosaves {
        Some(folder) => (
            format!(
                "A fight is saved at each of your decisions. Its autosave is the newest file in\n  \
                 {}\nTo continue it, start the game again, or run `nearmiss play --load FILE`.",
                folder.display()
            ),
            "that autosave, ",
        ),
        None => ("There is no autosave, because there is no home folder to keep one in.".into(), ""),
    };
    format!(
        "\nNear Miss has crashed. This is a bug in the game.\n\n{kept}\n\n\
         To report it, attach {autosave}any files of your own that were in use, the message above, and these lines:\n  \
         nearmiss {} on {} {}\n  {command}",
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
        env::consts::ARCH,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_tells_where_the_autosave_is_and_what_to_attach() {
        let folder = Path::new("data").join(Subfolder::Autosaves.to_string());
        let printed = crash_message(Some(&folder), "nearmiss play crossroads");
        let version = env!("CARGO_PKG_VERSION");
        for wanted in
            [&*folder.to_string_lossy(), "--load", "attach that autosave", version, "play crossroads"]
        {
            assert!(printed.contains(wanted), "there is no {wanted} in {printed}");
        }
    }

    #[test]
    fn with_no_home_it_promises_no_autosave() {
        let printed = crash_message(None, "nearmiss");
        assert!(
            printed.contains("There is no autosave") && printed.contains("attach any files"),
            "{printed}"
        );
    }
}
