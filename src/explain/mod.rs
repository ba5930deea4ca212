//! What a solution's constants hold, and what its arithmetic does on an input.
//! Both are computed from the source, so neither can go stale.

mod fields;
mod instrument;
mod reporter;
mod trace;

pub(crate) use fields::{Packed, data_bytes, unpack};
pub(crate) use trace::{Obstacle, Step, Trace, trace};
