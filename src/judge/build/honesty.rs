//! Refuses source that takes bytes from elsewhere.
//!
//! Rustc's dep-info is the authority, as it sees through renamed and generated
//! macros. This scan of the tokens says where the fault is, and also catches a
//! read that fails, which dep-info leaves out.

use super::{Diagnostic, Location};
use crate::Source;
use crate::source::tokens::{self, Kind, Token};

const MACROS: &[&str] = &[
    "include",
    "include_str",
    "include_bytes",
    "env",
    "option_env",
];
const ADVICE: &str = "a score counts one file; put all that the solution needs in it";

pub(super) fn objection(source: &Source) -> Option<Diagnostic> {
    let tokens = tokens::lex(source.text()).ok()?;
    let words: Vec<_> = tokens.iter().map(word).collect();
    let own_macros: Vec<_> = words
        .windows(3)
        .filter(|w| w[..2] == ["macro_rules", "!"])
        .collect();
    let borrowed = |name| MACROS.contains(&name) && !own_macros.iter().any(|w| w[2] == name);
    let uses_assembly = words.iter().any(|&w| w == "asm" || w == "global_asm");

    (0..tokens.len()).find_map(|index| {
        let (what, length) = match words[index..] {
            [name, "!", "(" | "[" | "{", ..] if borrowed(name) => (format!("{name}!"), 2),
            ["use" | "::" | "{", name, "as", ..] if borrowed(name) && name != "env" => {
                (format!("{name}!"), 2)
            }
            ["#", "[", "path", "=", ..] => ("#[path]".into(), 3),
            ["mod", name, ";", ..] => (format!("mod {name};"), 3),
            [_, ..] if uses_assembly && includes_in_assembly(&tokens[index]) => {
                (".incbin".into(), 1)
            }
            _ => return None,
        };
        let last = tokens[index + length - 1];
        let place = tokens[index].offset..last.end();
        Some(Diagnostic {
            location: Some(Location::of(source, place)),
            ..refusal(format!("`{what}` takes bytes from outside this file"))
        })
    })
}

/// For what only dep-info saw.
pub(super) fn read_elsewhere(what: &str) -> Diagnostic {
    refusal(format!("compiling this reads {what}"))
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic {
        help: vec![ADVICE.into()],
        ..Diagnostic::unplaced(message)
    }
}

fn word<'a>(token: &Token<'a>) -> &'a str {
    match token.kind {
        Kind::Word => token.text.trim_start_matches("r#"),
        _ => token.text,
    }
}

fn includes_in_assembly(token: &Token) -> bool {
    token.kind == Kind::Literal
        && [".incbin", ".include"]
            .iter()
            .any(|d| token.text.contains(d))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(r#"|_|include!("a")"#, true)]
    #[case(r#"|_|std::r#include_bytes /* */ !["a"][0]"#, true)]
    #[case(r#"|_|{use include_str as i;i!("a")}"#, true)]
    #[case(r#"|_|option_env!{"A"}"#, true)]
    #[case(r#"#[path="a"]mod m{}"#, true)]
    #[case("mod m;fn f(){}", true)]
    #[case(r#"std::arch::global_asm!(".incbin \"a\"");"#, true)]
    #[case(r#"|env|env!=1&&include!=(2)//env!("A")"#, false)]
    #[case(r#"|_|"include!(\"a\") mod m; .incbin""#, false)]
    #[case("use std::env as e;mod m{}", false)]
    #[case("macro_rules!env{()=>{1}}fn f()->u8{env!()}", false)]
    fn only_outside_reads_are_refused(#[case] code: &str, #[case] refused: bool) {
        assert_eq!(objection(&Source::new("a.rs", code)).is_some(), refused);
    }
}
