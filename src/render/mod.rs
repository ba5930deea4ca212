//! Turns finished results into text, JSON, Markdown and HTML. It reads no file and runs no judge.
//!
//! Outcomes and scoreboards are in `golf_judge::report`, with the colours and the helpers for text.

pub(crate) mod bytes;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod explain;
pub(crate) mod import;
pub(crate) mod json;
pub(crate) mod learn;
pub(crate) mod pack;
pub(crate) mod post;
pub(crate) mod search;
pub(crate) mod shorten;
pub(crate) mod site;
pub(crate) mod sketch;
pub(crate) mod trace;
