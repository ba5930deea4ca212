//! The ways to finish an enumerated expression `h` into an answer.
//!
//! To add a family, write a file with a `FAMILY` descriptor and add it to `ALL`.

mod bit_fields;
mod calls;
mod comparison;
mod double_remainder;
pub(super) mod enumeration;
mod indexed;
mod indexed_by_fields;
mod inversion;
mod logic;
pub(super) mod lookup;
mod meet_in_the_middle;
mod quotient;
mod remainder;
mod remainder_chain;
mod scaling;
pub(super) mod shape;

use super::findings::FamilyId;
use super::strategy::Family;

/// In the order of `--help`, of their first turns, and of results that have the same length.
const ALL: &[Family] = &[
    enumeration::FAMILY,
    meet_in_the_middle::FAMILY,
    comparison::FAMILY,
    logic::FAMILY,
    scaling::FAMILY,
    remainder_chain::FAMILY,
    remainder::FAMILY,
    double_remainder::FAMILY,
    quotient::FAMILY,
    bit_fields::FAMILY,
    indexed::FAMILY,
    indexed_by_fields::FAMILY,
    inversion::FAMILY,
    calls::FAMILY,
    shape::FAMILY,
    lookup::FAMILY,
];

pub fn family_ids() -> impl Iterator<Item = FamilyId> {
    (0..).zip(ALL).map(|(index, family)| FamilyId {
        index,
        name: family.name,
    })
}

pub(super) fn all() -> impl Iterator<Item = (FamilyId, &'static Family)> {
    family_ids().zip(ALL)
}

/// The family of the answers that need no search.
pub fn lookup_family() -> FamilyId {
    family_ids()
        .find(|id| id.name == lookup::FAMILY.name)
        .expect("every family is in `ALL`")
}
