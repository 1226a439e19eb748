//! From a `[[goal]]` table to a goal.

use toml::Spanned;

use super::format::GoalEntry;
use super::{FileError, Source};
use crate::grid::{Area, Map, Square};
use crate::model::{BadText, Cast, Goal, Id, Task, tidy};

pub fn read(entry: Spanned<GoalEntry>, cast: &Cast, map: &Map, source: &Source) -> Result<Goal, FileError> {
    let (span, entry) = (entry.span(), entry.into_inner());
    let creatures = |ids: Vec<Spanned<Id>>| {
        if ids.is_empty() {
            return Err(source.error(span.clone(), "this goal names no creature; list at least one id"));
        }
        ids.iter().map(|id| cast.find(id.get_ref()).map_err(|error| source.error(id.span(), error))).collect()
    };
    let task = match (entry.hold_out, entry.escape, entry.slay, entry.protect) {
        (Some(round), None, None, None) => Task::HoldOut(round.0 as u32),
        (None, Some(exit), None, None) => {
            Task::Escape(block(exit.get_ref(), map).map_err(|error| source.error(exit.span(), error))?)
        }
        (None, None, Some(targets), None) => Task::Slay(creatures(targets)?),
        (None, None, None, Some(protected)) => Task::Protect(creatures(protected)?),
        _ => {
            let error = "a goal needs exactly one of `hold_out`, `escape`, `slay` and `protect`";
            return Err(source.error(span, error));
        }
    };
    let named =
        |id: Spanned<Id>| cast.find_team(id.get_ref()).map_err(|error| source.error(id.span(), error));
    Ok(Goal { team: entry.team.map_or(Ok(cast.home_team()), named)?, task })
}

/// One square, or two opposite corners: `A1:B3`.
fn block(text: &str, map: &Map) -> Result<Area, BadText> {
    let plain = tidy(text).replace(" to ", ":");
    let (one, other) = plain.split_once([':', '-']).unwrap_or((&plain, &plain));
    let corner = |word: &str| word.trim().parse::<Square>().ok();
    let (a, b) = corner(one).zip(corner(other)).ok_or(BadText::expected("an area", text, "`A1:B3`"))?;
    let area =
        Area { from: Square::new(a.x.min(b.x), a.y.min(b.y)), to: Square::new(a.x.max(b.x), a.y.max(b.y)) };
    if !map.contains(area.to) || !area.squares().any(|square| map.fits(square.into())) {
        return Err(BadText(format!("`{text}` must be on the map, and have an open square")));
    }
    Ok(area)
}
