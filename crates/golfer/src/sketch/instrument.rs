//! Rewrites a sketch to ask the runtime for each site's value, to count its steps, and to print there.

use std::ops::Range;

use golf_judge::collection::manifest::Kind;
use golf_judge::run::RUNTIME_CRATE;
use golf_search::sketch::{Site, Type};
use golf_source::abilities::can_keep_state;
use golf_source::entry::MAIN;
use golf_source::tokens;

use super::layout::{Counter, Layout};
use super::splice::Splice;
use super::terms::TermSource;

const PRINTS: [&str; 4] = ["print", "println", "eprint", "eprintln"];
/// What the runtime's `std` has its own of, besides those.
const STAND_INS: [&str; 4] = ["args", "exit", "stdin", "stdout"];

/// A site, with the code that reads each of its terms.
pub(super) struct TypedSite {
    pub(super) bytes: Range<usize>,
    pub(super) assigned: Option<String>,
    pub(super) site: Site,
    pub(super) terms: Vec<TermSource>,
}

/// The offset of the first thing that cannot be run many times in one process, and what to do about it.
pub(super) fn obstacle(code: &str) -> Option<(usize, &'static str)> {
    let (tokens, keeps_state) = (tokens::lex(code).ok()?, can_keep_state(code));
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    tokens.iter().enumerate().find_map(|(index, token)| {
        let advice = match [text(index.wrapping_sub(1)), token.text, text(index + 1)] {
            [before, "static", _] if before != "'" && keeps_state => {
                "a static would keep its value; use a `let`"
            }
            [_, "args_os", "("] => "it has no arguments of its own; use `args`",
            ["::" | ".", "spawn", "("] => {
                "it can start no thread or program; do that work in place"
            }
            [_, "catch_unwind", "("] => "a panic ends the run; test for its cause",
            _ => return None,
        };
        Some((token.offset, advice))
    })
}

/// `plain` is the sketch with its placeholders.
pub(super) fn instrument(plain: &str, layout: &Layout, sites: &[TypedSite], kind: Kind) -> String {
    let mut splice = Splice::default();
    for &(offset, counter) in &layout.counters {
        splice.insert(
            offset,
            match counter {
                Counter::LoopBody => format!("{RUNTIME_CRATE}::step();"),
                Counter::FunctionBody => format!("{RUNTIME_CRATE}::enter();"),
                Counter::ClosureStart => format!("{{{RUNTIME_CRATE}::enter();("),
                Counter::ClosureEnd => ")}".into(),
            },
        );
    }
    for (
        number,
        TypedSite {
            bytes,
            assigned,
            site,
            terms,
        },
    ) in sites.iter().enumerate()
    {
        let terms = Vec::from_iter(terms.iter().map(|term| term.code.as_str())).join(",");
        let conversion = match site.ty {
            Type::Bool => "!=0".into(),
            ty => format!("as {ty}"),
        };
        let assignment = assigned
            .as_ref()
            .map_or(String::new(), |name| format!("{name}="));
        splice.replace(
            bytes.clone(),
            format!("{assignment}({RUNTIME_CRATE}::site({number},&[{terms}]){conversion})"),
        );
    }
    let code = with_stand_ins(&splice.apply(plain).text, kind);
    match kind {
        Kind::Program => {
            format!("{code}\nfn {MAIN}(){{{RUNTIME_CRATE}::serve(&|_,_|{{golf_{MAIN}();}})}}")
        }
        Kind::Function => code,
    }
}

/// Sends prints and the uses of `std` to the runtime, and renames a program's `main`.
fn with_stand_ins(code: &str, kind: Kind) -> String {
    let (tokens, mut splice) = (tokens::lex(code).unwrap_or_default(), Splice::default());
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let is_bare_print = |index: usize| {
        PRINTS.contains(&text(index))
            && text(index + 1) == "!"
            && text(index.wrapping_sub(1)) != "::"
    };
    let needs_std = (0..tokens.len()).any(|index| {
        STAND_INS.contains(&text(index)) || PRINTS.contains(&text(index)) && !is_bare_print(index)
    });
    for (index, token) in tokens.iter().enumerate() {
        let new = match [text(index.wrapping_sub(1)), token.text, text(index + 1)] {
            [_, name, _] if is_bare_print(index) => format!("{RUNTIME_CRATE}::{name}"),
            [_, "std", "::"] if needs_std => format!("{RUNTIME_CRATE}::stand_ins"),
            [before, MAIN, _] if kind == Kind::Program && before != "." => format!("golf_{MAIN}"),
            _ => continue,
        };
        splice.replace(token.bytes(), new);
    }
    splice.apply(code).text
}
