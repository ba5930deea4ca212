//! The real binary, driven as a user would, in temporary folders.

mod cache;
mod check;
mod files;
mod guide;
mod honesty;
mod manifest;
mod minify;
mod misbehaviour;
mod post;
mod program;
mod run;
mod sandbox;
mod scaffold;
mod score;
mod search;
mod types;
mod usage;
mod watch;
