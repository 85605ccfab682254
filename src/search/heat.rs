//! Where pieces are likely to be after a scramble.
//!
//! Scramble the goal a little with random letters, and ask how likely each cell, or each pair of cells,
//! is to hold its present colours. The sum of the negative logarithms is an energy. On a grid this
//! gives squared distances, and on a stack of pancakes it counts broken adjacencies, with no knowledge
//! of either.

use rayon::prelude::*;

use super::space::Space;
use crate::base::budget::Clock;

/// The bytes that each probability takes while it is worked out.
pub(super) const PROBABILITY_BYTES: usize = 12;

/// Roughly how fast probabilities are spread.
const MULTIPLICATIONS_PER_NANOSECOND: f64 = 4.0;

/// The share of a scramble that is taken to be complete. It keeps one stray piece from outweighing
/// all others.
const FLOOR: f32 = 1e-12;

/// Runs the heat equation on rows of probabilities, each of which flows in from the rows that its
/// `exits` name. Time is continuous, by Jensen's uniformisation: a Poisson mixture of discrete steps.
pub(super) fn spread(
    space: &Space,
    mut now: Vec<f32>,
    exits: &[Vec<u32>],
    warmth: f64,
    work: f64,
    clock: Clock,
) -> Option<Vec<f32>> {
    let (alphabet, width) = (space.alphabet(), now.len() / exits.len());
    let rate = exits.iter().map(Vec::len).max()? as f64;
    let mean = warmth * rate / (alphabet.reach() * alphabet.len() as f64);
    let steps = (mean + 7.0 * mean.sqrt() + 4.0) as usize;
    let multiplications = steps as f64 * exits.iter().map(Vec::len).sum::<usize>() as f64 * width as f64;
    if multiplications > MULTIPLICATIONS_PER_NANOSECOND * work {
        return None;
    }

    let (mut next, mut total) = (vec![0.0; now.len()], vec![0.0; now.len()]);
    let mut log_weight = -mean;
    for step in 1..=steps {
        clock.check().ok()?;
        let weight = log_weight.exp().max(f64::from(FLOOR)) as f32;
        let rows =
            next.par_chunks_mut(width).zip(total.par_chunks_mut(width)).zip(now.par_chunks(width)).zip(exits);
        rows.with_min_len(1 + (1 << 14) / width).for_each(|(((next, total), here), exits)| {
            let stay = rate as f32 - exits.len() as f32;
            for (next, here) in next.iter_mut().zip(here) {
                *next = stay * here;
            }
            for &exit in exits {
                for (next, there) in next.iter_mut().zip(&now[exit as usize * width..]) {
                    *next += there;
                }
            }
            // Flushing tiny values avoids subnormal numbers, which are slow.
            next.iter_mut().for_each(|next| *next = if *next < FLOOR { 0.0 } else { *next / rate as f32 });
            for (total, here) in total.iter_mut().zip(here) {
                *total += weight * here;
            }
        });
        std::mem::swap(&mut now, &mut next);
        log_weight += (mean / step as f64).ln();
    }
    Some(total)
}

/// The negative logarithms.
pub(super) fn surprises(mut probabilities: Vec<f32>) -> Vec<f32> {
    probabilities.par_iter_mut().with_min_len(1 << 14).for_each(|value| *value = -(*value + FLOOR).ln());
    probabilities
}
