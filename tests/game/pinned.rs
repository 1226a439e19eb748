//! Whole fights whose logs must come out the same, word for word, until a rule or the AI is changed on purpose.
//!
//! After such a change, run this with `REPIN=1`, and read what differs before committing it.

use std::path::Path;
use std::{env, fs};

use crate::commands::program::Folder;

const FIGHTS: [(&str, &str); 6] = [
    ("crossroads", "--rules classic --seed 1 --ai heroes=quick"),
    ("last-orders", "--rules skirmish --seed 2 --ai heroes=smart"),
    ("until-dawn", "--rules as-written --seed 3 --ai heroes=quick"),
    ("the-larder", "--rules as-written --seed 4 --ai heroes=smart"),
    ("sunken-road", "--rules as-written --seed 5 --ai heroes=random"),
    ("chiefs-hall", "--rules line,scatter,sweep,openings,miss-reactions,movement,miscasts --seed 6"),
];

#[test]
fn seeded_fights_give_their_pinned_logs() {
    for (id, flags) in FIGHTS {
        let log = Folder::new().run(&format!("run {id} {flags}")).ok();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pinned/{id}.txt"));
        if env::var_os("REPIN").is_some() {
            fs::write(&path, &log).unwrap();
        }
        let pinned = fs::read_to_string(path).unwrap();
        for (number, (line, pinned)) in (1..).zip(log.lines().zip(pinned.lines())) {
            assert_eq!(line, pinned, "line {number} of {id}");
        }
        assert_eq!(log.lines().count(), pinned.lines().count(), "the length of {id}");
    }
}
