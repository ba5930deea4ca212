//! A link to Attempt This Online, in version 1 of the format that its
//! `frontend/lib/urls.ts` reads. The site joins header, code and footer with newlines.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::collection::manifest::{Example, Kind, Manifest};
use crate::judge::{Input, entry_name};
use crate::source::tokens;
use crate::{Source, Value};

pub(super) fn link(manifest: &Manifest, source: &Source) -> String {
    // The site builds in edition 2015 unless it is told otherwise.
    let mut options = vec![format!("--edition={}", manifest.edition.year())];
    options.extend(manifest.optimize.then(|| "-O".into()));
    let (mut header, mut footer, mut arguments, mut stdin) =
        (String::new(), String::new(), String::new(), "");
    match (
        manifest.kind,
        manifest.examples.first().map(|example| &example.input[..]),
    ) {
        (Kind::Function, _) => (header, footer) = harness(manifest, source),
        // A program runs once, so it gets the first example.
        (Kind::Program, Some([args, Value::Text(text)])) => {
            (arguments, stdin) = (serde_json::json!(args).to_string(), text)
        }
        (Kind::Program, _) => {}
    }
    let options = serde_json::json!(options).to_string();
    let fields = [
        "rust",
        &options,
        &header,
        "utf-8",
        source.text(),
        "utf-8",
        &footer,
        "utf-8",
        &arguments,
        stdin,
        "utf-8",
    ];

    let mut packed = rmp::encode::ByteBuf::new();
    let _ = rmp::encode::write_array_len(&mut packed, fields.len() as u32);
    // Writing to memory cannot fail.
    fields
        .iter()
        .for_each(|field| _ = rmp::encode::write_str(&mut packed, field));
    let deflated = miniz_oxide::deflate::compress_to_vec(packed.as_slice(), 9);
    format!(
        "https://ato.pxeger.com/run?1={}",
        URL_SAFE_NO_PAD.encode(deflated)
    )
}

/// The code before and after a function that runs it on the examples.
fn harness(manifest: &Manifest, source: &Source) -> (String, String) {
    let signature = &manifest.signature;
    let call = |example: &Example| {
        let (shown, arguments) = (
            Input::Call(example.input.clone()).to_string(),
            signature.spell(&example.input),
        );
        let expected = example.output.iter().map(|output| format!(" // {output}"));
        format!(
            "    println!(\"{{}} -> {{:?}}\", {shown:?}, f({arguments}));{}\n",
            String::from_iter(expected)
        )
    };
    let calls: String = manifest.examples.iter().map(call).collect();
    let main =
        |function: &str| format!("fn main() {{\n    let f: {signature} = {function};\n{calls}}}");
    let tokens = tokens::lex(source.text()).unwrap_or_default();
    let has_main = tokens
        .windows(2)
        .any(|pair| (pair[0].depth, pair[0].text, pair[1].text) == (0, "fn", "main"));
    match entry_name(source) {
        None => (
            format!("fn main() {{\n    let f: {signature} ="),
            format!(";\n{calls}}}"),
        ),
        Some(name) if has_main => (
            "mod solution {".into(),
            format!(
                "pub const ENTRY: {signature} = {name};\n}}\n\n{}",
                main("solution::ENTRY")
            ),
        ),
        Some(name) => (String::new(), main(name)),
    }
}
