//! What `golf minify --for` saves on each reference, beyond plain minifying. Run with
//! `cargo bench --bench minify`.

use std::process::Command;
use std::time::Instant;

use proc_macro2::{TokenStream, TokenTree};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn main() {
    for challenge in golf::Collection::find(ROOT).challenges().unwrap() {
        let (name, cache) = (challenge.name(), tempfile::tempdir().unwrap());
        let file = format!("solutions/{name}/straightforward.rs");
        let minify = |options: &[&str]| {
            let mut golf = Command::new(env!("CARGO_BIN_EXE_golf"));
            golf.current_dir(ROOT).env("GOLF_CACHE", cache.path());
            let output = golf.args(["minify", &file]).args(options).output().unwrap();
            assert!(output.status.success());
            let text = String::from_utf8(output.stdout).unwrap();
            text.len() - string_bytes(text.parse().unwrap())
        };
        let (plain, start) = (minify(&[]), Instant::now());
        let judged = minify(&["--for", name]);
        let saved = 100.0 * (1.0 - judged as f64 / plain as f64);
        println!(
            "{name}: {plain} to {judged} bytes, {saved:.0}% less, in {:.0} s",
            start.elapsed().as_secs_f64()
        );
    }
}

fn string_bytes(tokens: TokenStream) -> usize {
    let bytes = |tree| match tree {
        TokenTree::Group(group) => string_bytes(group.stream()),
        TokenTree::Literal(literal) if literal.to_string().contains('"') => {
            literal.to_string().len()
        }
        _ => 0,
    };
    tokens.into_iter().map(bytes).sum()
}
