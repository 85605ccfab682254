//! Writing a permutation as a product of 3-cycles, one after another, each with its set-up.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::residual::Residual;
use super::{Cycles, Triple};
use crate::base::budget::Clock;
use crate::search::alphabet::{Alphabet, Letter};
use crate::synth::task::expression;
use crate::{Expression, Limit, Perm, Point, SparsePerm};

/// The cheapest 3-cycles that are tried after each product, when the beam is wider than one.
const BRANCHING: usize = 12;

/// The ways to set up one 3-cycle that are compared, and how much dearer than the best they may look.
const ROUTES: usize = 400;
const SLACK: usize = 2;

/// The letters at the end of a product with which the next factor may cancel.
const NEIGHBOURHOOD: usize = 64;

/// The start of a product: `[setup: bare …]`, in which the dots must do `remainder`.
#[derive(Clone)]
pub(in crate::synth) struct Opening {
    pub setup: Vec<Letter>,
    pub bare: Vec<Letter>,
    pub remainder: Perm,
}

/// An opening followed by 3-cycles.
#[derive(Clone)]
pub(in crate::synth) struct Product {
    setup: Arc<[Letter]>,
    bare: Arc<[Letter]>,
    factors: Vec<Arc<Expression>>,
    /// The last letters after cancellation, and the number before them.
    tail: Vec<Letter>,
    settled: usize,
}

impl Product {
    /// The letters after cancellation, with the set-up undone.
    pub fn length(&self, alphabet: &Alphabet) -> usize {
        self.settled
            + alphabet.reduce(self.tail.iter().copied().chain(alphabet.inverse_word(&self.setup))).len()
    }

    pub fn into_expression(self, alphabet: &Alphabet) -> Expression {
        let factors = self.factors.into_iter().map(Arc::unwrap_or_clone);
        Expression::product([expression(alphabet, &self.bare)].into_iter().chain(factors))
            .with_setup(expression(alphabet, &self.setup))
    }
}

impl Cycles {
    /// Whether 3-cycles alone can make this member of the group.
    pub fn suffice_for(&self, member: &Perm) -> bool {
        self.frame.image(&member.into()).is_identity()
    }

    /// What 3-cycles that make this member of the group are reckoned to cost.
    pub fn estimate(&self, member: &Perm) -> f32 {
        self.residual_of(member).estimate().1
    }

    /// How far the pieces of a permutation travel, in letters of set-up.
    pub fn spread(&self, perm: &SparsePerm) -> usize {
        perm.pairs()
            .iter()
            .filter_map(|&(from, to)| Some(self.table(from)?.separation(from, to)))
            .sum::<usize>()
            / 2
    }

    fn residual_of(&self, member: &Perm) -> Residual<'_> {
        let labels = member.images().iter().map(|&home| self.potential.label(home)).collect_vec();
        Residual::new(self, &self.potential, &labels, (0..labels.len() as Point).collect())
    }

    /// The shortest product that a beam of this width finds. 3-cycles must [suffice](Self::suffice_for).
    pub fn factorise(
        &self,
        openings: Vec<Opening>,
        width: usize,
        clock: Clock,
    ) -> Result<Option<Product>, Limit> {
        let start = |Opening { setup, bare, remainder }| {
            let tail = self.alphabet.reduce(setup.iter().chain(&bare).copied());
            (
                Product { setup: setup.into(), bare: bare.into(), factors: Vec::new(), tail, settled: 0 },
                self.residual_of(&remainder),
            )
        };
        let mut beam = openings.into_iter().map(start).collect_vec();
        let mut best: Option<Product> = None;
        while !beam.is_empty() {
            clock.check()?;
            let finished =
                beam.extract_if(.., |(_, residual)| residual.misplaced().next().is_none()).map(|node| node.0);
            best = best.into_iter().chain(finished).min_by_key(|product| product.length(&self.alphabet));
            let known = best.as_ref().map_or(usize::MAX, |best| best.length(&self.alphabet));
            let families: Vec<_> = beam
                .par_iter()
                .map(|(product, residual)| self.children(product, residual, width > 1, clock))
                .collect::<Result<_, _>>()?;
            let children =
                families.into_iter().flatten().filter(|child| child.1.length(&self.alphabet) < known);
            let ranked = children
                .sorted_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, product, residual)| (product, residual));
            beam = ranked
                .unique_by(|(product, residual)| (residual.hash(), product.setup.clone()))
                .take(width)
                .collect();
        }
        Ok(best)
    }

    /// The product followed by each of the best 3-cycles, with its expected final length.
    fn children<'a>(
        &self,
        product: &Product,
        residual: &Residual<'a>,
        wide: bool,
        clock: Clock,
    ) -> Result<Vec<(f32, Product, Residual<'a>)>, Limit> {
        let proposals = residual.proposals(&mut crate::base::rng(product.factors.len() as u64));
        let score = |&(triple, gain): &(Triple, f32)| {
            self.table(triple[0]).map_or(f32::MAX, |table| table.cost(triple) as f32 - gain)
        };
        let cheapest = proposals.iter().k_smallest_by(if wide { BRANCHING } else { 1 }, |a, b| {
            score(a).total_cmp(&score(b)).then(a.0.cmp(&b.0))
        });
        let child = |&(triple, _): &(Triple, f32)| {
            let mut residual = residual.clone();
            residual.cycle(triple);
            let product =
                self.followed_by(product, triple, residual.misplaced().next().is_none(), wide, clock)?;
            let length = product.settled + product.tail.len() + product.setup.len();
            Ok((length as f32 + residual.estimate().1, product, residual))
        };
        cheapest.map(child).collect()
    }

    fn followed_by(
        &self,
        product: &Product,
        triple: Triple,
        is_last: bool,
        thorough: bool,
        clock: Clock,
    ) -> Result<Product, Limit> {
        let (alphabet, table) = (&*self.alphabet, self.table(triple[0]).ok_or(super::NO_SETUP)?);
        let routes = table.routes(alphabet, &self.bases, triple, 0, ROUTES / 8, clock)?;
        let dearer = if thorough && is_last {
            table.routes(alphabet, &self.bases, triple, SLACK, ROUTES, clock)?
        } else {
            Vec::new()
        };
        let closing = if is_last { &product.setup[..] } else { &[] };
        let join = |(setup, base): &(Vec<Letter>, u32), closing: &[Letter]| {
            let letters = product.tail.iter().chain(setup).chain(&self.bases[*base as usize].word).copied();
            alphabet.reduce(letters.chain(alphabet.inverse_word(setup)).chain(alphabet.inverse_word(closing)))
        };
        let route = routes
            .iter()
            .chain(&dearer)
            .min_by_key(|route| (join(route, closing).len(), route.0.len()))
            .ok_or(super::NO_SETUP)?;
        let base = &self.bases[route.1 as usize];
        let form = base.form.as_deref().cloned().unwrap_or_else(|| expression(alphabet, &base.word));
        let mut longer = Product { tail: join(route, &[]), ..product.clone() };
        longer.factors.push(Arc::new(form.with_setup(expression(alphabet, &route.0))));
        longer.settled += base.length - base.word.len()
            + longer.tail.drain(..longer.tail.len().saturating_sub(NEIGHBOURHOOD)).count();
        Ok(longer)
    }
}
