//! The keys of `challenge.toml`, as they are written.

use golf_source::edition::Edition;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use toml::Spanned;

use super::tables::{CompareTable, LimitsTable, Size};
use crate::collection::literal::Literal;
use crate::collection::rules::Rules;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct File {
    pub(super) title: String,
    pub(super) link: Option<String>,
    pub(super) signature: Option<String>,
    #[serde(default)]
    pub(super) program: bool,
    #[serde(default)]
    pub(super) rules: Rules,
    #[serde(default)]
    pub(super) no_input: bool,
    #[serde(default)]
    pub(super) quine: bool,
    pub(super) each_argument: Option<Unit>,
    #[serde(default, deserialize_with = "sizes")]
    pub(super) arguments_per_run: Option<Vec<Size>>,
    #[serde(default)]
    pub(super) official_cases: bool,
    pub(super) reference: Option<String>,
    #[serde(default, deserialize_with = "edition")]
    pub(super) edition: Option<Edition>,
    pub(super) optimize: Option<bool>,
    pub(super) domain: Option<Vec<Literal>>,
    pub(super) valid: Option<String>,
    pub(super) generator: Option<Generator>,
    #[serde(default)]
    pub(super) limits: LimitsTable,
    #[serde(default)]
    pub(super) compare: CompareTable,
    #[serde(default)]
    pub(super) records: Vec<Record>,
    #[serde(default)]
    pub(super) examples: Vec<Spanned<ExampleTable>>,
}

/// What one argument gives, under `each-argument`.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Unit {
    Line,
    /// Some lines, and a blank one before the next argument's.
    Paragraph,
}

/// One size, or a list of them.
fn sizes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<Size>>, D::Error> {
    let sizes = match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(sizes) if sizes.is_empty() => {
            return Err(Error::custom("give at least one size"));
        }
        toml::Value::Array(sizes) => sizes,
        size => vec![size],
    };
    let sizes: Result<_, _> = sizes.into_iter().map(Size::deserialize).collect();
    sizes
        .map(Some)
        .map_err(|error| Error::custom(error.message()))
}

/// An edition may be written as a number or a string.
fn edition<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Edition>, D::Error> {
    let written = Literal::deserialize(deserializer)?.to_string();
    written
        .trim_matches('"')
        .parse()
        .map(Some)
        .map_err(Error::custom)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [generator] table")]
pub(super) struct Generator {
    #[serde(default)]
    pub(super) seed: u64,
    pub(super) count: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an [[examples]] table")]
pub(super) struct ExampleTable {
    pub name: Option<String>,
    #[serde(default)]
    pub(super) featured: bool,
    pub input: Option<Literal>,
    pub(super) args: Option<Vec<String>>,
    pub(super) stdin: Option<String>,
    pub output: Option<Literal>,
    #[serde(rename = "output-file")]
    pub(super) output_file: Option<String>,
}

/// An answer that was published in another language.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a [[records]] table")]
pub struct Record {
    pub language: String,
    pub bytes: usize,
    pub technique: Option<String>,
    /// What is known of its correctness.
    pub correctness: Option<String>,
}

impl Record {
    /// A version or a flag may follow the name, as in `Rust 1.89` or `rust -O`.
    pub fn is_in_rust(&self) -> bool {
        let mut words = self.language.trim().split(|c: char| !c.is_alphabetic());
        words
            .next()
            .is_some_and(|name| name.eq_ignore_ascii_case("rust"))
    }
}

/// The plain keys of [`File`], which TOML takes for a table's if they follow one.
const TOP_LEVEL: &[&str] = &[
    "title",
    "link",
    "signature",
    "program",
    "rules",
    "no-input",
    "quine",
    "each-argument",
    "arguments-per-run",
    "official-cases",
    "reference",
    "edition",
    "optimize",
    "domain",
    "valid",
];

/// The parser's complaint in a manifest writer's words, with the fix.
pub(super) fn explain(error: &toml::de::Error, text: &str) -> String {
    let message = error.message().trim().replace('\n', "; ");
    // Serde quotes the key, then every key it would have taken.
    let quoted: Vec<_> = message
        .split('`')
        .skip(1)
        .step_by(2)
        .map(str::to_owned)
        .collect();
    match quoted.split_first() {
        Some((key, _))
            if message.starts_with("unknown field") && TOP_LEVEL.contains(&key.as_str()) =>
        {
            format!("`{key}` is inside a table here; move it above the first `[…]` line")
        }
        Some((key, known)) if message.starts_with("unknown field") => {
            format!(
                "unknown key `{key}`; {}",
                golf_source::error::suggest(key, known)
            )
        }
        Some((key, _)) if message.starts_with("missing field") => {
            format!("the key `{key}` is missing; add it")
        }
        _ if toml::de::DeTable::parse(text).is_err() => {
            format!("this is not valid TOML: {message}")
        }
        _ => message,
    }
}
