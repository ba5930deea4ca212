//! Rustc: finding it, giving it a crate, and reading what it says.

mod diagnostic;
pub(super) mod outside_reads;
mod rustc;
mod toolchain;

pub use diagnostic::Diagnostic;
pub(super) use diagnostic::{
    CODE_GOLF_FILE, Location, RustcError, SOLUTION_FILE, is_solution_file,
};
pub(super) use rustc::{Built, Crate, LIBRARY, compile, compile_trusted};
pub(super) use toolchain::Rustc;
pub use toolchain::require_rustc;

/// The code that runs inside the child processes, as text for their crates.
pub(super) const CODEC: &str = include_str!("../runtime/codec.rs");
pub(super) const CONVERT: &str = include_str!("../runtime/convert.rs");
pub(super) const MEMBER: &str = include_str!("../runtime/member.rs");
pub(super) const RNG: &str = include_str!("../runtime/rng.rs");
pub(super) const SERVE: &str = include_str!("../runtime/serve.rs");
