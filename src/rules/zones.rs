//! What happens to a creature because of where it is: hindering terrain, auras, and the zones that powers create.

use std::sync::Arc;

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_saved_component::<PlacedZone>("zone")
        .add_rule("place-zone", place_zone)
        .add_rule("lay-zones", rebuild_map)
        .add_rule("tread", enter_terrain)
        .add_rule("suffer-terrain", apply_hazard)
        .add_rule("cross-zone", apply_zone)
        .add_fact::<ZonePlaced>()
        .add_fact::<ZoneEnded>();
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct PlaceZone {
    pub user: CreatureId,
    pub power: Option<PowerId>,
    pub zone: Arc<Zone>,
    pub origin: Space,
    pub area: Area,
}

/// Rebuilds the map after the zones have changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct RebuildMap;

/// Applies terrain and zones to a creature whose turn starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct EnterTerrain(pub CreatureId);

/// Hindering terrain deals damage at most once a turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct ApplyHazard(CreatureId);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct ApplyZone(CreatureId, Serial);

impl PlacedZone {
    /// The squares of the zone's area that have line of effect to its origin.
    pub fn squares(&self, map: &Map) -> Vec<Square> {
        self.area.squares().filter(|&square| map.reaches(self.origin, self.area, square.into())).collect()
    }
}

fn place_zone(mut step: Step<PlaceZone>, board: Board, mut commands: Commands) {
    let PlaceZone { user, power, zone, origin, area } = step.clone();
    let lasting = Lasting { source: Some(user), power, duration: zone.lasts, since: board.clock().tick };
    let placed = PlacedZone { zone, origin, area, touched: Vec::new() };
    let serial = step.serial();
    step.note(ZonePlaced { user, zone: serial, squares: placed.squares(board.map()) });
    commands.spawn((serial, lasting, placed));
    step.then(RebuildMap);
}

fn rebuild_map(mut step: Step<RebuildMap>, mut index: ResMut<BoardIndex>) {
    index.lay_zones();
    step.then(RefreshConditions);
}

impl Board<'_, '_> {
    pub(crate) fn is_hindering(&self, creature: CreatureId, space: Space) -> bool {
        !self.sheet(creature).flies && self.map().touches(space, Terrain::Hindering)
    }

    /// The zones that would affect a creature in this space.
    pub(crate) fn zones_over(&self, creature: CreatureId, space: Space) -> impl Iterator<Item = Serial> {
        let affects = move |(_, lasting, placed): &Active<PlacedZone>| {
            !placed.zone.effects.is_empty()
                && lasting.source.is_some_and(|user| self.is_among(placed.zone.whom, user, creature))
                && self.map().reaches(placed.origin, placed.area, space)
        };
        self.zones().filter(affects).map(|zone| zone.0)
    }
}

fn enter_terrain(mut step: Step<EnterTerrain>, board: Board) {
    let creature = step.0;
    apply_terrain(step.flow(), &board, creature, Moment::TurnStart);
}

pub(super) fn apply_terrain(flow: &mut Flow, board: &Board, creature: CreatureId, moment: Moment) {
    let space = board.space(creature);
    if moment != Moment::TurnEnd && board.is_hindering(creature, space) {
        flow.then(ApplyHazard(creature));
    }
    let acts_now =
        |&serial: &Serial| board.zones().any(|it| it.0 == serial && it.2.zone.moments().contains(&moment));
    board.zones_over(creature, space).filter(acts_now).for_each(|zone| flow.then(ApplyZone(creature, zone)));
}

/// Applies the auras that act at this moment and pass a test, which is given each with its owner.
pub(super) fn apply_auras(
    flow: &mut Flow,
    board: &Board,
    creature: CreatureId,
    moment: Moment,
    is_due: impl Fn(CreatureId, &Aura) -> bool,
) {
    let auras = board.some_auras_on(creature, board.space(creature), |aura| aura.acts_at(moment));
    for (owner, aura) in auras.filter(|&(owner, aura)| is_due(owner, aura)) {
        flow.then(Affect::new(Origin::of(owner, Cause::Effect), creature, aura.effects.clone()));
    }
}

fn apply_hazard(mut step: Step<ApplyHazard>, mut board: BoardMut) {
    let creature = step.0;
    let read = board.read();
    let (tick, hazard) = (read.clock().tick, read.hazard().clone());
    let exposed = !read.is_dead(creature) && read.is_hindering(creature, read.space(creature));
    if exposed && board.actions(creature).hindered_in.replace(tick) != Some(tick) {
        step.roll(hazard.dice, DealDamage::plain(creature, None, Cause::Terrain, hazard.types));
    }
}

fn apply_zone(
    mut step: Step<ApplyZone>,
    clock: Res<Clock>,
    zones: Query<(Entity, &Serial, &Lasting, &PlacedZone)>,
    mut commands: Commands,
) {
    let ApplyZone(creature, serial) = *step;
    let Some((zone, _, lasting, placed)) = zones.iter().find(|zone| *zone.1 == serial) else { return };
    if let Some(user) = lasting.source.filter(|_| !placed.touched.contains(&(creature, clock.tick))) {
        let in_this_turn = placed.touched.iter().copied().filter(|touch| touch.1 == clock.tick);
        let touched = in_this_turn.chain([(creature, clock.tick)]).collect();
        commands.entity(zone).insert(PlacedZone { touched, ..placed.clone() });
        let origin = Origin { power: lasting.power, ..Origin::of(user, Cause::Effect) };
        step.then(Affect::new(origin, creature, placed.zone.effects.clone()));
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ZonePlaced {
    pub user: CreatureId,
    pub zone: Serial,
    pub squares: Vec<Square>,
}

impl Fact for ZonePlaced {
    const NAME: &'static str = "zone";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{} leaves a zone of {} squares.", cast.name(self.user), self.squares.len()))
    }

    fn secrecy(&self) -> Secrecy {
        Secrecy::Public
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ZoneEnded {
    pub zone: Serial,
}

impl Fact for ZoneEnded {
    const NAME: &'static str = "zone_ended";

    fn tell(&self, _: &Cast) -> Option<String> {
        Some("A zone fades.".into())
    }

    fn tone(&self) -> Tone {
        Tone::Quiet
    }
}
