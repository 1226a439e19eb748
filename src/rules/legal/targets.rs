//! Legal targets and areas for a power.

use super::*;

/// Checks range and line of effect for a melee or ranged power.
pub fn reaches(board: &Board, from: Space, range: Range, target: Space) -> Result<(), Refusal> {
    let too_far = if range.is_melee() { "it is out of reach" } else { "it is out of range" };
    Refusal::unless(from.distance(target) <= range.longest(), too_far)?;
    Refusal::unless(board.map().line_of_effect(from, target), "a wall is in the way")
}

/// Checks that a user standing in `from` may name this target. `index` is its position among the named targets.
pub fn may_name(
    board: &Board,
    user: CreatureId,
    from: Space,
    power: &Power,
    target: CreatureId,
    index: usize,
) -> Result<(), Refusal> {
    let state = board.state(target);
    Refusal::unless(state.health.presence != Presence::Dead, "the target is dead")?;
    Refusal::unless(state.is_present(), "the target has not arrived")?;
    suits(board, user, power, target, index)?;
    // The aided ally may be anywhere. Only the enemy must be in reach.
    if power.whom == Whom::AllyThenEnemy && index == 0 {
        Ok(())
    } else {
        reaches(board, from, power.range, state.space)
    }
}

/// The checks of [`may_name`] that do not depend on position.
pub fn suits(
    board: &Board,
    user: CreatureId,
    power: &Power,
    target: CreatureId,
    index: usize,
) -> Result<(), Refusal> {
    let may_target_self = power.whom == Whom::Party && !power.is_attack();
    Refusal::unless(target != user || may_target_self, "it cannot target its own user")?;
    let whom = match power.whom {
        Whom::AllyThenEnemy if index == 0 => Whom::Allies,
        Whom::AllyThenEnemy => Whom::Enemies,
        whom => whom,
    };
    let wrong_side = if whom == Whom::Enemies { "it must target an enemy" } else { "it must target an ally" };
    Refusal::unless(board.is_among(whom, user, target), wrong_side)?;
    let too_large = power.size_limited && board.sheet(target).size as u8 > board.sheet(user).size as u8 + 1;
    Refusal::unless(!too_large, "the target is too large")?;
    qualifies(board, user, power, target)
}

/// Checks what the power asks of any target, named or in an area, and that nothing keeps the user from attacking it.
pub fn qualifies(board: &Board, user: CreatureId, power: &Power, target: CreatureId) -> Result<(), Refusal> {
    if power.only.is_always() && !board.has_special_statuses() {
        return Ok(());
    }
    let Some((id, _)) = board.sheet(user).power_named(&power.id) else { return Ok(()) };
    let advantage = power.only.asks(Manner::Advantage) && board.has_advantage(user, id, target);
    let now = Circumstances { advantage, ..Circumstances::using(user, id) };
    if !board.passes(&power.only, user, Some(target), now) {
        return Err(format!("it can be used only if {}", power.only.clause("its user", "the target")).into());
    }
    let is_barred = power.is_attack()
        && board.has_feature_in(board.standpoint(user, Some(target), now), Feature::CannotAttack);
    Refusal::unless(!is_barred, "it cannot attack that creature")
}

pub fn check_targets(board: &Board, declared: &PowerUse) -> Result<(), Refusal> {
    let (user, from) = (declared.user, board.space(declared.user));
    let power = &board.sheet(user)[declared.power];
    match (power.range, &declared.pointed) {
        (Range::Melee(_) | Range::Ranged { .. } | Range::Close(_), Pointed::On(named)) => {
            if named.len() > power.targets.into() {
                return Err(format!("it takes at most {}", counted(power.targets.into(), "target")).into());
            }
            let needs_two = power.whom == Whom::AllyThenEnemy;
            Refusal::unless(!needs_two || named.len() == 2, "name an ally, then an enemy")?;
            named.iter().enumerate().try_for_each(|(index, target)| {
                Refusal::unless(!named[..index].contains(target), "no creature can be targeted twice")?;
                may_name(board, user, from, power, *target, index)
            })
        }
        (Range::Melee(_) | Range::Ranged { .. } | Range::Close(_), _) => {
            Err("it needs a target: add `on ID`".into())
        }
        (Range::CloseBlast(size), &Pointed::At(square)) => Refusal::unless(
            Area::blast(square, size).adjoins(from),
            "a blast must touch its user; name its top-left square",
        ),
        (Range::AreaBurst { within, .. }, &Pointed::At(square)) => {
            Refusal::unless(board.map().contains(square), "that square is off the map")?;
            reaches(board, from, Range::Ranged { normal: within, long: within }, square.into())
        }
        (Range::CloseBlast(_) | Range::AreaBurst { .. }, _) => {
            Err("it needs a square: add `at SQUARE`".into())
        }
        (Range::Personal | Range::CloseBurst(_), pointed) => {
            Refusal::unless(*pointed == Pointed::Around, "it takes no target or square")
        }
    }
}

/// The origin and the area of a close or area power used from this space.
pub fn spread_from(from: Space, range: Range, pointed: &Pointed<CreatureId>) -> Option<(Space, Area)> {
    match (range, pointed) {
        (Range::CloseBurst(size), _) => Some((from, Area::burst(from, size))),
        (Range::CloseBlast(size), &Pointed::At(square)) => Some((from, Area::blast(square, size))),
        (Range::AreaBurst { radius, .. }, &Pointed::At(square)) => {
            Some((square.into(), Area::burst(square.into(), radius)))
        }
        _ => None,
    }
}

pub fn spread(board: &Board, declared: &PowerUse) -> Option<(Space, Area)> {
    spread_from(
        board.space(declared.user),
        board.sheet(declared.user)[declared.power].range,
        &declared.pointed,
    )
}

/// The current intended targets: named ones in order, or the creatures in an area in reading order.
pub fn targets(board: &Board, declared: &PowerUse) -> Group {
    let user = declared.user;
    let power = &board.sheet(user)[declared.power];
    if let Pointed::On(named) = &declared.pointed {
        let legal = |&(index, &target): &(usize, &CreatureId)| {
            may_name(board, user, board.space(user), power, target, index).is_ok()
        };
        return named.iter().enumerate().filter(legal).map(|named| *named.1).collect();
    }
    let Some((origin, area)) = spread(board, declared) else { return Group::from_slice(&[user]) };
    let spares_user = !power.range.provokes() && power.whom != Whom::Party;
    let caught = |&other: &CreatureId| {
        !(spares_user && other == user)
            && board.is_among(power.whom, user, other)
            && board.map().reaches(origin, area, board.space(other))
            && qualifies(board, user, power, other).is_ok()
    };
    let mut inside: Group = board.living().filter(caught).collect();
    inside.sort_by_key(|&creature| board.space(creature).at);
    inside
}

/// The candidates to check: each creature that the user knows of, or each area that covers one.
pub fn candidate_targets(board: &Board, user: CreatureId, power: PowerId) -> Vec<Pointed<CreatureId>> {
    let (power, from) = (&board.sheet(user)[power], board.space(user));
    let near = || {
        board
            .known_to(board.sheet(user).team)
            .filter(|&other| from.distance(board.space(other)) <= power.range.longest())
    };
    match power.range {
        Range::Personal | Range::CloseBurst(_) => vec![Pointed::Around],
        Range::CloseBlast(size) => Area::blasts_around(from, size).map(Pointed::At).collect(),
        Range::AreaBurst { radius, .. } => {
            let around = near().flat_map(|other| board.space(other).grown(radius).squares());
            let mut origins: Vec<Square> = around.filter(|&square| board.map().contains(square)).collect();
            origins.sort_unstable();
            origins.dedup();
            origins.into_iter().map(Pointed::At).collect()
        }
        _ if power.whom == Whom::AllyThenEnemy => {
            let allies = || board.living().filter(|&ally| board.is_among(Whom::Allies, user, ally));
            near().flat_map(|enemy| allies().map(move |ally| Pointed::On(vec![ally, enemy]))).collect()
        }
        _ => near().map(|other| Pointed::On(vec![other])).collect(),
    }
}
