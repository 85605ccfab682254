//! Searches over boards, one of each kind: breadth-first, iterative deepening and beam.
//!
//! They see only letters and colours. Deciding which to run is the job of `synth`.

pub(crate) mod alphabet;
pub(crate) mod ball;
pub(crate) mod beam;
pub(crate) mod canonical;
pub(crate) mod energy;
pub(crate) mod gates;
pub(crate) mod hashed;
mod heat;
pub(crate) mod ida;
pub(crate) mod pairs;
pub(crate) mod pattern;
pub(crate) mod relations;
pub(crate) mod space;
mod spectrum;
