//! Prints the map and stat blocks.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use crate::fight::status_lines;
use crate::grid::{Square, Terrain, column_name};
use crate::model::{CreatureId, Defense, Kind, Sheet, by_hand, listed};
use crate::rulebook::Rulebook;
use crate::rules::Board;
use crate::table::SeatView;

/// Marks a hidden creature that the question is about.
const UNSEEN: &str = "?";

/// The map symbol of each visible creature.
pub struct Tokens(BTreeMap<CreatureId, String>);

impl Tokens {
    /// Each is a letter of its id, capital for a hero, and the digit that ends the id. No two differ only in case,
    /// so that they can be typed in either. They are assigned in the order of meeting, so none changes or hints at
    /// another.
    pub fn of(view: &SeatView) -> Self {
        let mut tokens: BTreeMap<CreatureId, String> = BTreeMap::new();
        for &creature in view.met() {
            let sheet = &view.cast()[creature];
            let digit =
                sheet.id.chars().last().filter(char::is_ascii_digit).map(String::from).unwrap_or_default();
            let letters = sheet.id.chars().filter(char::is_ascii_alphabetic).chain('a'..='z');
            let pairs =
                ('a'..='z').flat_map(|first| ('a'..='z').map(move |second| format!("{first}{second}")));
            let mut candidates = letters.map(|letter| format!("{letter}{digit}")).chain(pairs);
            let free =
                candidates.find(|token| !tokens.values().any(|taken| taken.eq_ignore_ascii_case(token)));
            let token = free.unwrap_or(UNSEEN.into());
            let is_hero = sheet.kind == Kind::Hero;
            tokens.insert(creature, if is_hero { token.to_uppercase() } else { token.to_lowercase() });
        }
        tokens.retain(|&creature, _| !view.is_unseen(creature));
        Self(tokens)
    }

    pub fn iter(&self) -> impl Iterator<Item = (CreatureId, &str)> {
        self.0.iter().map(|(&creature, token)| (creature, token.as_str()))
    }

    fn get(&self, creature: CreatureId) -> Option<&str> {
        self.0.get(&creature).map(String::as_str)
    }
}

pub fn draw(out: &mut impl Write, board: &Board, tokens: &Tokens) -> io::Result<()> {
    let map = board.map();
    let zones: BTreeSet<Square> = board.zones().flat_map(|zone| zone.2.squares(map)).collect();
    let symbol = |square: Square| match board.occupants(square.into()).next() {
        Some(creature) => String::from(tokens.get(creature).unwrap_or(UNSEEN)),
        None if zones.contains(&square) => "*".into(),
        None => map.terrain(square).symbol().into(),
    };
    writeln!(out, "\n   {}", (0..map.width()).map(|x| format!("{:>3}", column_name(x))).collect::<String>())?;
    for y in 0..map.height() {
        let row: String = (0..map.width()).map(|x| format!("{:>3}", symbol(Square::new(x, y)))).collect();
        writeln!(out, "{:>3}{row}", y + 1)?;
    }
    let kinds = Terrain::ALL
        .into_iter()
        .filter(|&kind| !kind.is_open() && map.squares().any(|square| map.terrain(square) == kind));
    let legend = kinds
        .map(|kind| format!("{} {}", kind.symbol(), kind.name()))
        .chain(zones.first().map(|_| "* zone".into()));
    writeln!(out, "     {}\n", legend.collect::<Vec<_>>().join("   "))?;

    let seen = || board.by_initiative().filter_map(|creature| Some((creature, tokens.get(creature)?)));
    let width = seen().map(|(creature, _)| board.sheet(creature).id.chars().count()).max().unwrap_or(0);
    for (creature, token) in seen() {
        let (sheet, at) = (board.sheet(creature), board.space(creature).at.to_string());
        let temporary = board.health(creature).temporary;
        let statuses = board.statuses(creature).map(|status| status.2.status.to_string());
        let statuses: Vec<String> =
            (temporary > 0).then(|| format!("{temporary} temporary")).into_iter().chain(statuses).collect();
        let (id, hp, max_hp) = (&sheet.id, board.hp(creature), sheet.max_hp);
        let line = format!("  {token:2} {id:width$} {at:>4} {hp:>4}/{max_hp:<3} {}", statuses.join(", "));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

pub fn describe(
    out: &mut impl Write,
    board: &Board,
    rules: &Rulebook,
    creature: CreatureId,
) -> io::Result<()> {
    let sheet = board.sheet(creature);
    let defenses =
        Defense::ALL.iter().map(|&defense| format!("{defense} {}", board.defense(creature, defense, None)));
    let Sheet { name, level, kind, max_hp, .. } = sheet;
    let (hp, speed) = (board.hp(creature), board.speed(creature));
    writeln!(out, "{name}, level {level} {kind}: {hp}/{max_hp} hp, speed {speed}")?;
    writeln!(out, "  {}", defenses.collect::<Vec<_>>().join(", "))?;
    status_lines(board, creature).iter().try_for_each(|(_, line)| writeln!(out, "  Now: {line}"))?;
    rules.traits_of(sheet).iter().try_for_each(|(heading, text)| writeln!(out, "  {heading}: {text}"))?;
    for (_, power) in sheet.powers().filter(|(_, power)| !power.common) {
        writeln!(out, "  {} ({}): {}", power.id, power.price(), power.headline())?;
        power.card().iter().try_for_each(|(heading, text)| writeln!(out, "    {heading}: {text}"))?;
    }
    by_hand(&sheet.notes).try_for_each(|(heading, text)| writeln!(out, "  {heading}: {text}"))?;
    let common = sheet.powers.iter().filter(|power| power.common).map(|power| &power.id);
    writeln!(out, "  Common actions: {}.", listed(common))
}
