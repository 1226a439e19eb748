//! The board and its creatures, in characters.

use std::io::{self, Write};

use crate::{
    fight::{status_lines, trait_lines},
    rules::prelude::*,
};

/// Heroes are capital letters and monsters small ones, each the first of its id that is still free.
fn letters(cast: &Cast) -> Vec<char> {
    let mut letters: Vec<char> = Vec::new();
    for sheet in &cast.sheets {
        let cased = |letter: char| {
            if sheet.kind == Kind::Hero { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
        };
        let mut candidates = sheet.id.chars().filter(char::is_ascii_alphabetic).chain('a'..='z').map(cased);
        letters.push(candidates.find(|letter| !letters.contains(letter)).unwrap_or('?'));
    }
    letters
}

/// The map as a team knows it, and who is on it.
pub fn draw(out: &mut impl Write, board: &Board, team: Team) -> io::Result<()> {
    let (map, letters) = (board.map(), letters(board.cast()));
    let zones: Vec<Square> = board.zones().flat_map(|zone| zone.2.squares(map)).collect();
    let symbol = |square: Square| match board
        .occupants(square.into())
        .find(|&creature| !board.is_hidden_from(creature, team))
    {
        Some(creature) => letters[creature.index()],
        None if zones.contains(&square) => '*',
        None => map.terrain(square).symbol(),
    };
    writeln!(out, "\n   {}", (0..map.width()).map(|x| format!("{:>3}", column_name(x))).collect::<String>())?;
    for y in 0..map.height() {
        writeln!(
            out,
            "{:>3}{}",
            y + 1,
            (0..map.width()).map(|x| format!("{:>3}", symbol(Square::new(x, y)))).collect::<String>()
        )?;
    }
    let kinds = Terrain::ALL
        .into_iter()
        .filter(|&kind| !kind.is_open() && map.squares().any(|square| map.terrain(square) == kind));
    let legend = kinds
        .map(|kind| format!("{} {}", kind.symbol(), kind.name()))
        .chain(zones.first().map(|_| "* zone".into()));
    writeln!(out, "     {}\n", legend.collect::<Vec<_>>().join("   "))?;

    let width = board.cast().sheets.iter().map(|sheet| sheet.id.chars().count()).max().unwrap_or(0);
    for creature in board.by_initiative().filter(|&creature| !board.is_hidden_from(creature, team)) {
        let (sheet, at) = (board.sheet(creature), board.space(creature).at.to_string());
        let statuses: Vec<String> =
            board.statuses(creature).map(|status| status.2.status.to_string()).collect();
        let (letter, hp) = (letters[creature.index()], board.hp(creature));
        let line = format!(
            "  {letter} {:width$} {at:>4} {hp:>4}/{:<3} {}",
            sheet.id,
            sheet.max_hp,
            statuses.join(", ")
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// The creature's own powers that it could use now.
pub fn list_powers(
    out: &mut impl Write,
    board: &Board,
    creature: CreatureId,
    grant: Grant,
) -> io::Result<()> {
    writeln!(out)?;
    if matches!(grant, Grant::Turn { .. }) {
        let left = [Action::Standard, Action::Move, Action::Minor]
            .into_iter()
            .filter(|&action| board.actions(creature).count(action) > 0);
        let left = listed(left);
        writeln!(
            out,
            "  Actions left: {}. Speed {}.",
            if left.is_empty() { "none" } else { &left },
            board.speed(creature)
        )?;
    }
    let own = board
        .sheet(creature)
        .powers()
        .filter(|&(power, data)| !data.common && legal::may_use(board, creature, power, grant).is_ok());
    for (_, power) in own {
        let gist = crate::model::describe(if power.is_attack() { &power.hit } else { &power.effect });
        writeln!(out, "  {:15} {}: {gist} [{}]", power.id, power.headline(), power.usage)?;
    }
    Ok(())
}

/// A creature's whole stat block.
pub fn describe(
    out: &mut impl Write,
    board: &Board,
    rules: &Rulebook,
    creature: CreatureId,
) -> io::Result<()> {
    let sheet = board.sheet(creature);
    let defenses =
        Defense::ALL.iter().map(|&defense| format!("{defense} {}", board.defense(creature, defense, None)));
    writeln!(
        out,
        "{}, level {} {}: {}/{} hp, speed {}",
        sheet.name,
        sheet.level,
        sheet.kind,
        board.hp(creature),
        sheet.max_hp,
        board.speed(creature)
    )?;
    writeln!(out, "  {}", defenses.collect::<Vec<_>>().join(", "))?;
    status_lines(board, creature).iter().try_for_each(|(_, line)| writeln!(out, "  Now: {line}"))?;
    trait_lines(sheet, rules).iter().try_for_each(|(heading, text)| writeln!(out, "  {heading}: {text}"))?;
    for (_, power) in sheet.powers().filter(|(_, power)| !power.common) {
        writeln!(out, "  {} ({}): {}", power.id, power.price(), power.headline())?;
        power.card().iter().try_for_each(|(heading, text)| writeln!(out, "    {heading}: {text}"))?;
    }
    writeln!(
        out,
        "  Like anyone, it can also use {}.",
        listed(sheet.powers().filter(|power| power.1.common).map(|power| &power.1.id))
    )
}
