//! Short words for any permutation or board, from the generators alone.
//!
//! A [`Solver`] takes direct factors apart, solves abelian ones by arithmetic, and looks for a shortest word where
//! that is cheap. Otherwise it races two phases, joins, beam search with annealing and insertion of 3-cycles, and
//! Minkwitz's tables, and gives most of its budget to whichever leads. None of them knows any particular puzzle.

mod abelian;
mod algs;
mod catalogue;
mod commutators;
mod cycles;
mod descent;
mod engine;
mod exact;
mod forms;
mod forward;
pub(crate) mod goals;
mod heuristics;
mod joins;
mod ladder;
mod lattice;
mod minkwitz;
mod model;
mod optimal;
mod phases;
mod portfolio;
mod product;
mod question;
mod shorten;
mod solver;
mod strategy;
mod structure;
mod tables;
mod task;

pub use algs::{Effect, PieceCycle, algs};
pub(crate) use catalogue::{Catalogue, CatalogueEntry, until_spent};
pub(crate) use forms::commutator_forms;
pub(crate) use model::{Model, Pieces};
pub use solver::Solver;
pub(crate) use task::{Candidate, expression};
