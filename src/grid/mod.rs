//! The board's geometry: squares, spaces, walls, sight, cover, rays and pathfinding.
//!
//! It uses only integers, so a line that exactly grazes a corner gets the same answer on every machine. Nothing here
//! knows about creatures; the rules pass in their [`Space`]s.

mod area;
mod cover;
mod direction;
mod flood;
mod line;
mod map;
mod map_text;
mod pair_cache;
mod patch;
mod ray;
mod rooms;
mod sight;
mod space;
mod square;
mod sweep;
mod terrain;
#[cfg(test)]
mod test_maps;
mod wall_counts;

pub use area::Area;
pub use cover::{Cover, SightLine};
pub use direction::Direction;
pub use flood::{Flood, Onward, PathCost};
pub use map::Map;
pub use map_text::MapError;
pub use patch::Patch;
pub use ray::{Ray, RayEnd, lies_beyond};
pub use rooms::Rooms;
pub use space::{Space, flanks};
pub use square::{Square, column_name};
pub use sweep::{Turning, sweep_order};
pub use terrain::Terrain;
