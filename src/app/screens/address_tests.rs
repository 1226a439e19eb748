//! Links and a browser's history, over the whole game.

use bevy::prelude::*;
use bevy_egui::egui;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::fit_tests::whole_game;
use crate::app::platform::{Address, AddressChange, Visit};
use crate::app::session::ActiveGame;
use crate::app::ui::Screen;
use crate::content::Settings;
use crate::window_request::StartScreen;

/// A browser's tab, with its history.
struct Tab {
    screen: Harness<'static, App>,
    history: Vec<Address>,
    clipboard: String,
}

impl Tab {
    fn at(fragment: &str, home: &tempfile::TempDir) -> Self {
        Self::restored(Address { fragment: fragment.into(), file: None }, home)
    }

    fn restored(address: Address, home: &tempfile::TempDir) -> Self {
        let screen = whole_game(StartScreen::Menu, home);
        let mut tab = Self { screen, history: vec![address], clipboard: String::new() };
        tab.visit();
        tab
    }

    fn world(&mut self) -> &mut World {
        self.screen.state_mut().world_mut()
    }

    fn visit(&mut self) {
        let address = self.history.last().unwrap().clone();
        self.world().resource_mut::<Messages<AddressChange>>().clear();
        self.world().write_message(Visit(address));
        self.run();
    }

    fn back(&mut self) {
        self.history.pop();
        self.visit();
    }

    fn click(&mut self, label: &str) {
        self.screen.get_all_by_label_contains(label).next_back().unwrap().click_accesskit();
        self.run();
    }

    fn run(&mut self) {
        for _ in 0..12 {
            self.screen.step();
            for change in
                self.screen.state_mut().world_mut().resource_mut::<Messages<AddressChange>>().drain()
            {
                match change {
                    AddressChange::Add(address) => self.history.push(address),
                    AddressChange::Replace(address) => *self.history.last_mut().unwrap() = address,
                }
            }
            for command in &self.screen.output().platform_output.commands {
                if let egui::OutputCommand::CopyText(text) = command {
                    self.clipboard.clone_from(text);
                }
            }
        }
    }

    fn fragments(&self) -> Vec<&str> {
        self.history.iter().map(|address| &*address.fragment).collect()
    }

    fn shown(&mut self) -> Screen {
        **self.world().resource::<State<Screen>>()
    }
}

#[test]
fn each_screen_is_a_place_that_back_returns_to() {
    let home = tempfile::tempdir().unwrap();
    let mut tab = Tab::at("", &home);
    ["Rule gallery", "The dragon's chest swells", "Try it"].iter().for_each(|label| tab.click(label));
    assert_eq!(tab.fragments()[..2], ["", "demo=player-rolls"]);
    assert!(tab.fragments()[2].starts_with("demo=player-rolls&at="));
    for screen in [Screen::Gallery, Screen::Title] {
        tab.back();
        assert_eq!(tab.shown(), screen);
    }
    assert_eq!(tab.fragments(), [""]);
}

#[test]
fn a_link_opens_its_screen_and_stays_in_the_address_bar() {
    let home = tempfile::tempdir().unwrap();
    for (fragment, screen) in [
        ("campaign", Screen::Scenarios),
        ("lab", Screen::Lab),
        ("editor", Screen::Editor),
        ("gauntlet=12", Screen::Gauntlet),
        ("demo=sweep", Screen::Gallery),
        ("demo=line&at=0&rules=line,sweep&moves=ranger:A1", Screen::Fight),
        ("play=crossroads&rules=as-written&seed=7", Screen::Fight),
    ] {
        let mut tab = Tab::at(fragment, &home);
        assert_eq!((tab.shown(), tab.fragments()), (screen, vec![fragment]));
    }
}

#[test]
fn a_reload_goes_on_with_the_fight_or_the_gauntlet() {
    let home = tempfile::tempdir().unwrap();
    let mut tab = Tab::at("play=rival-companies&seed=1", &home);
    // An unused turn takes two presses to end.
    ["End turn"; 2].iter().for_each(|label| tab.click(label));
    let journal = |tab: &mut Tab| tab.world().resource::<ActiveGame>().fight.log().collect::<Vec<_>>();
    let mut reloaded = Tab::restored(tab.history[0].clone(), &home);
    assert_eq!(journal(&mut reloaded), journal(&mut tab));
    assert_ne!(journal(&mut reloaded), journal(&mut Tab::at("play=rival-companies&seed=1", &home)));

    let mut tab = Tab::at("gauntlet=12", &home);
    tab.click("Begin");
    assert_eq!(tab.fragments(), ["gauntlet=12"]);
    let reloaded = Tab::restored(tab.history[0].clone(), &home);
    assert!(reloaded.screen.query_by_label_contains("Begin").is_none());
}

#[test]
fn a_damaged_link_says_so_over_the_title() {
    let home = tempfile::tempdir().unwrap();
    let mut tab = Tab::at("own-play=eJw", &home);
    assert_eq!(tab.shown(), Screen::Title);
    tab.screen.get_by_label_contains("cut short");
}

#[test]
fn copy_link_asks_for_the_site_once() {
    let home = tempfile::tempdir().unwrap();
    let mut tab = Tab::at("demo=line", &home);
    tab.click("Copy link");
    assert_eq!(tab.clipboard, "");
    tab.screen.event(egui::Event::Text("example.org/play/".into()));
    tab.run();
    assert_eq!(tab.clipboard, "https://example.org/play/#demo=line");
    assert_eq!(tab.world().resource::<Settings>().general.site, "example.org/play/");
}
