//! No game's autosave costs another's.

use std::fs;
use std::path::Path;

use super::*;
use crate::content::Subfolder;

fn library() -> (tempfile::TempDir, DataFolder) {
    let home = tempfile::tempdir().unwrap();
    let library = DataFolder(Some(home.path().into()));
    (home, library)
}

fn resume(library: &DataFolder, path: &Path) -> Game {
    let autosave = Autosave::adopt(library, Subfolder::Autosaves, path);
    Game { autosave, ..Game::unpack(&Envelope::open(path).unwrap()).unwrap() }
}

fn moved(game: &mut Game, square: &str, library: &DataFolder) -> std::path::PathBuf {
    play(game, &format!("move {square}"));
    game.keep(library).unwrap().unwrap()
}

/// Where Ann stands in each autosave.
fn kept(library: &DataFolder) -> Vec<String> {
    let autosaves = library.items().into_iter().filter(|item| item.subfolder == Subfolder::Autosaves);
    let mut places: Vec<String> = autosaves.map(|item| at(&mut resume(library, &item.path), ANN)).collect();
    places.sort();
    places
}

#[test]
fn a_fight_that_is_continued_keeps_its_one_autosave() {
    let (_home, library) = library();
    assert_eq!(game("classic", "").keep(&library).unwrap(), None);
    let path = moved(&mut game("classic", ""), "B1", &library);
    assert_eq!(moved(&mut resume(&library, &path), "C1", &library), path);
    assert_eq!(kept(&library), ["C1"]);
}

#[test]
fn two_games_that_continue_one_autosave_each_keep_their_own() {
    let (_home, library) = library();
    let path = moved(&mut game("classic", ""), "B1", &library);
    let [mut one, mut other] = [(); 2].map(|()| resume(&library, &path));
    moved(&mut other, "D1", &library);
    assert_eq!(kept(&library), ["B1", "D1"]);
    moved(&mut one, "C1", &library);
    assert_eq!(kept(&library), ["C1", "D1"]);
}

#[test]
fn games_that_begin_at_once_find_different_names() {
    let (_home, library) = library();
    let squares = ["B1", "B2", "C1", "C2", "D1", "D2"];
    let (library, start) = (&library, &std::sync::Barrier::new(squares.len()));
    std::thread::scope(|scope| {
        for square in squares {
            scope.spawn(move || {
                let mut game = game("classic", "");
                start.wait();
                moved(&mut game, square, library)
            });
        }
    });
    assert_eq!(kept(library), squares);
}

#[test]
fn a_file_that_something_else_has_written_is_neither_replaced_nor_removed() {
    for ends in [false, true] {
        let (_home, library) = library();
        let mut game = game("classic", "");
        let path = moved(&mut game, "B1", &library);
        let theirs = self::game("line", "").save();
        fs::write(&path, &theirs).unwrap();
        for index in [IMP, ORC].into_iter().take(1 + usize::from(ends)) {
            game.apply_ruling(Ruling::HitPoints { creature: who(index), hp: 0 }).unwrap();
        }
        assert_ne!(game.keep(&library).unwrap().unwrap(), path);
        assert_eq!((fs::read_to_string(&path).unwrap(), library.items().len()), (theirs, 2));
    }
}

#[test]
fn a_named_save_is_never_taken_for_an_autosave() {
    let (_home, library) = library();
    let path = library.add(Subfolder::Saves, "Friday", &game("classic", "").save()).unwrap();
    moved(&mut resume(&library, &path), "B1", &library);
    assert_eq!((at(&mut resume(&library, &path), ANN), kept(&library)), ("A1".into(), vec!["B1".into()]));
}
