//! Shares a hole's work between the moves that can follow, by how likely each is to be right.

use super::catalogue::Rarity;
use super::frame::Move;
use super::round::Work;
use super::step::{OuterStep, exp2, log2};

/// Rows are far from independent, so only this fraction of the bits that a move explains counts.
const TRUST: f32 = 0.34;
/// The most bits by which that can raise or lower its odds.
const MAX_EVIDENCE: f32 = 22.0;
/// If one in `n` of a step's operands pass, their odds rise by `n` to this power.
const SURVIVAL_POWER: f32 = 0.8;
/// A step that commutes stands for both its orders.
const COMMUTING_ODDS: f32 = 2.3;
/// The fractions of the work that are shared with regard to the evidence, and without, in case
/// it misleads. They add up to less than 1, so that every chain of moves ends.
const INFORMED_SHARE: f32 = 0.85;
const PLAIN_SHARE: f32 = 0.1;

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

/// How likely an operand is before any row is looked at: a half to the power of its rarity.
#[inline(always)]
pub(super) fn chance(rarity: Rarity) -> f32 {
    f32::from_bits(1f32.to_bits() - (u32::from(rarity) << (f32::MANTISSA_DIGITS - 1)))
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
    let orders = if step.op.commutes() {
        COMMUTING_ODDS
    } else {
        1.0
    };
    let factor = orders * exp2(SURVIVAL_POWER * log2(tried / total(guesses).plain));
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
