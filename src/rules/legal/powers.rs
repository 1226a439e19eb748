//! Whether a power may be used now.

use super::*;

pub(super) const ONLY_TRIGGERED: &str = "it can be used only when it is triggered";
pub const NO_AIMS: &str = "aims need the overkill rule, which is off";

pub fn find_power(board: &Board, user: CreatureId, word: &str) -> Result<PowerId, BadText> {
    let sheet = board.sheet(user);
    let found = sheet.power_named(word).map(|power| power.0);
    found.ok_or_else(|| BadText::unknown("power", word, sheet.powers().map(|power| &power.1.id)))
}

/// Returns `None` for an at-will power.
pub fn uses_left(board: &Board, user: CreatureId, power: PowerId) -> Option<usize> {
    let data = &board.sheet(user)[power];
    let spent = || board.actions(user).spent.iter().filter(|&&spent| spent == power).count();
    (data.usage != Usage::AtWill).then(|| usize::from(data.uses).saturating_sub(spent()))
}

/// Checks that the power is available, ignoring targets, and returns the action that would pay for it.
pub fn may_use(
    board: &Board,
    user: CreatureId,
    power: PowerId,
    grant: Grant,
) -> Result<Option<Action>, Refusal> {
    let data = &board.sheet(user)[power];
    let payment = match grant {
        Grant::Power { which, .. } => {
            Refusal::unless(which.covers(power, data), "that power cannot be used for this").map(|()| None)?
        }
        _ if data.is_triggered() => return Err(ONLY_TRIGGERED.into()),
        _ => pay(board, user, grant, data.action)?,
    };
    let now = Circumstances::using(user, power);
    if !data.is_triggered() && !board.passes(&data.requires, user, None, now) {
        return Err(
            format!("it can be used only if {}", data.requires.clause("its user", "the target")).into()
        );
    }
    let is_barred =
        data.is_attack() && board.has_feature_in(board.standpoint(user, None, now), Feature::CannotAttack);
    Refusal::unless(!is_barred, "it cannot attack")?;
    Refusal::unless(uses_left(board, user, power) != Some(0), "it is used up")?;
    let is_disabled = board.has_lost(user, |id| data.id.is(id) || data.has(id));
    Refusal::unless(!is_disabled, "a wound has disabled that power")?;
    let is_allowed = data.usage == Usage::AtWill || !board.has(user, Condition::Dominated);
    Refusal::unless(is_allowed, "a dominated creature can use only at-will powers")?;
    let only_moves =
        !data.makes_attacks() && data.effect.iter().any(|effect| matches!(effect, Effect::Move(..)));
    if only_moves && matches!(grant, Grant::Turn { may_move: false, .. }) {
        return Err(NO_MOVING.into());
    }
    Ok(payment)
}

pub fn use_power(board: &Board, grant: Grant, mut declared: PowerUse) -> Result<LegalAction, Refusal> {
    let PowerUse { user, power, verb, .. } = declared;
    let payment = may_use(board, user, power, grant)?;
    let data = &board.sheet(user)[power];
    let (on, expected) =
        if let Grant::Power { on, verb, .. } = grant { (on, verb) } else { (None, Verb::Use) };
    if let Some(only) = on {
        let fits = declared.pointed == Pointed::Around || declared.pointed == Pointed::On(vec![only]);
        if !fits {
            return Err(format!("it must be used on {} alone", board.sheet(only).name).into());
        }
        declared.pointed = Pointed::On(vec![only]);
    }
    declared.is_opportunity = grant.is_opportunity();
    check_targets(board, &declared)?;
    match verb {
        Verb::CoupDeGrace if payment.is_some() || matches!(grant, Grant::Action { .. }) => {
            let helpless = |&target: &CreatureId| {
                board.has(target, Condition::Helpless) && board.distance(user, target) == 1
            };
            let lone = matches!(&targets(board, &declared)[..], [target] if helpless(target));
            let proper = data.is_attack() && data.action == Action::Standard;
            Refusal::unless(
                proper && lone,
                "a coup de grace is a standard attack on one adjacent, helpless creature",
            )?;
        }
        _ if verb != expected => return Err(format!("write `{expected} {}`", data.id).into()),
        _ => {}
    }
    check_aim(board, &mut declared, |declared| targets(board, declared).first().copied())?;
    Ok(LegalAction { actor: user, payment, act: Act::Power(declared) })
}

/// Checks a declared aim, and replaces it with the aim's exact id.
pub(super) fn check_aim(
    board: &Board,
    declared: &mut PowerUse,
    first: impl Fn(&PowerUse) -> Option<CreatureId>,
) -> Result<(), Refusal> {
    let Some(word) = &declared.aim else { return Ok(()) };
    let aims = || board.aims(declared.user);
    Refusal::unless(aims().next().is_some(), NO_AIMS)?;
    let aim = aims()
        .find(|aim| aim.id.is(word))
        .ok_or_else(|| BadText::unknown("aim", word, aims().map(|aim| &aim.id)))?;
    may_aim(board, declared.user, declared.power, first(declared).ok_or("there is nobody to aim at")?, aim)?;
    declared.aim = Some(aim.id.clone());
    Ok(())
}

pub fn may_aim(
    board: &Board,
    user: CreatureId,
    power: PowerId,
    target: CreatureId,
    aim: &Aim,
) -> Result<(), Refusal> {
    let (power, victim) = (&board.sheet(user)[power], board.sheet(target));
    let can_be_aimed = power.is_attack() && board.is_hero(user) && !board.is_hero(target);
    Refusal::unless(can_be_aimed, "only a hero's attack on a monster can be aimed")?;
    if let Some(part) = aim.anatomy.as_ref().filter(|_| !aim.has_part(victim)) {
        return Err(format!("{} has no {part}", victim.name).into());
    }
    Refusal::unless(!aim.melee || power.range.is_melee(), "that aim needs a melee power")?;
    if !aim.suits(power) {
        let keywords: Vec<&str> = aim.keywords.iter().map(|keyword| &**keyword).collect();
        return Err(format!("that aim needs a {} power", keywords.join(" or ")).into());
    }
    Ok(())
}

/// Each way in which a grant lets a creature use a power, with one named target at a time and no aim.
pub fn uses(board: &Board, user: CreatureId, grant: Grant) -> impl Iterator<Item = PowerUse> {
    let (on, verb) = if let Grant::Power { on, verb, .. } = grant { (on, verb) } else { (None, Verb::Use) };
    let usable =
        board.sheet(user).powers().filter(move |&(power, _)| may_use(board, user, power, grant).is_ok());
    usable.flat_map(move |(power, _)| {
        let candidates =
            on.map_or_else(|| candidate_targets(board, user, power), |only| vec![Pointed::On(vec![only])]);
        let declared = candidates.into_iter().map(move |pointed| PowerUse {
            verb,
            is_opportunity: grant.is_opportunity(),
            ..PowerUse::of(user, power, pointed)
        });
        declared.filter(|declared| check_targets(board, declared).is_ok())
    })
}

/// Whether the grant lets the creature use some power on at least one target.
pub fn has_use(board: &Board, user: CreatureId, grant: Grant) -> bool {
    uses(board, user, grant).any(|declared| !targets(board, &declared).is_empty())
}

/// The order that declares this use of a power.
pub fn order_for(board: &Board, declared: &PowerUse) -> Order {
    let pointed = match &declared.pointed {
        _ if declared.verb == Verb::Counter => Pointed::Around,
        Pointed::On(targets) => {
            Pointed::On(targets.iter().map(|&target| board.sheet(target).id.clone()).collect())
        }
        Pointed::At(square) => Pointed::At(*square),
        Pointed::Around => Pointed::Around,
    };
    let power = board.sheet(declared.user)[declared.power].id.clone();
    Order::Power { verb: declared.verb, power, pointed, aim: declared.aim.clone() }
}
