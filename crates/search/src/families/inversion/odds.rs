//! Shares a hole's work between the moves that can follow, by how likely each is to be right.

use super::catalogue::{MAX_RARITY, Rarity};
use super::frame::Move;
use super::round::Work;
use super::step::{OuterStep, exp2, log2};
use crate::expr::{Op, Side};

/// Rows are far from independent, so only this fraction of the bits that a move explains counts.
const TRUST: f32 = 0.34;
/// The most bits by which that can raise or lower its odds.
const MAX_EVIDENCE: f32 = 22.0;
/// If one in `n` of a step's operands pass, their odds rise by `n` to this power.
const SURVIVAL_POWER: f32 = 0.8;
/// Each unit of rarity takes this many bits off an operand's chance. It is more than one, so that the
/// many rare operands together do not outweigh the few common ones.
const BITS_PER_RARITY: f32 = 1.25;
/// The fractions of the work that are shared with regard to the evidence, and without, in case
/// it misleads. They add up to less than 1, so that every chain of moves ends.
const INFORMED_SHARE: f32 = 0.7;
const PLAIN_SHARE: f32 = 0.25;

/// A move that no row rules out.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub(super) next: Move,
    odds: Odds,
}

#[derive(Clone, Copy, Default)]
struct Odds {
    plain: f32,
    /// With regard to how much of the goal the move explains.
    informed: f32,
}

/// How likely an operand is, before any row is looked at.
#[inline(always)]
pub(super) fn chance(rarity: Rarity) -> f32 {
    const CHANCES: [f32; 256] = {
        let (mut chances, mut rarity) = ([0.0; 256], 0);
        while rarity <= MAX_RARITY {
            chances[rarity as usize] = exp2(-BITS_PER_RARITY * rarity as f32);
            rarity += 1;
        }
        chances
    };
    CHANCES[usize::from(rarity)]
}

impl Guess {
    #[inline(always)]
    pub(super) fn new(next: Move, chance: f32, explained_bits: f32) -> Self {
        let evidence = (TRUST * explained_bits).clamp(-MAX_EVIDENCE, MAX_EVIDENCE);
        let odds = Odds {
            plain: chance,
            informed: chance * exp2(evidence),
        };
        Self { next, odds }
    }
}

/// Takes the guesses of one step, and the sum of the chances of all the operands that it tried.
#[inline(always)]
pub(super) fn weigh_step(step: OuterStep, guesses: &mut [Guess], tried: f32) {
    if guesses.is_empty() {
        return;
    }
    // A step that commutes stands for both its orders, and a divisor or a count is mostly the shorter side.
    let usual = match (step.op, step.hole) {
        (Op::Sub, _) | (_, Side::Right) => 1.0,
        _ => 2.0,
    };
    let factor = usual * exp2(SURVIVAL_POWER * log2(tried / total(guesses).plain));
    for Guess { odds, .. } in guesses {
        odds.plain *= factor;
        odds.informed *= factor;
    }
}

/// Each guess's part of the work.
#[inline(always)]
pub(super) fn shares(guesses: &[Guess], work: Work) -> impl Fn(&Guess) -> Work + use<> {
    let total = total(guesses);
    let plain = work * PLAIN_SHARE / total.plain;
    let informed = work * INFORMED_SHARE / total.informed;
    move |guess| plain * guess.odds.plain + informed * guess.odds.informed
}

#[inline(always)]
fn total(guesses: &[Guess]) -> Odds {
    guesses
        .iter()
        .fold(Odds::default(), |sum, Guess { odds, .. }| Odds {
            plain: sum.plain + odds.plain,
            informed: sum.informed + odds.informed,
        })
}
