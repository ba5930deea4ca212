//! Rust text as golf reads it.
//!
//! Start at [`Source`], a solution's scored bytes. [`tokens`] and [`syntax`] take it apart, [`bindings`]
//! resolves its names, and [`format_string`] reads its format strings. [`minify`] removes its spaces,
//! and [`escape`] makes it safe to show. Every package shares this one's [`Error`].

pub mod abilities;
pub mod bindings;
pub mod cutoff;
pub mod data;
pub mod edition;
pub mod entry;
pub mod error;
pub mod escape;
pub mod format_string;
pub mod integer;
pub mod language;
pub mod macro_context;
pub mod minify;
pub mod operator;
mod own_signature;
pub mod quoted;
pub mod syntax;
pub mod text;
pub mod tokens;

use std::path::{Path, PathBuf};

pub use error::{Error, Result};
pub use own_signature::OwnSignature;
use sha2::{Digest, Sha256};

/// The scored text of a solution, and the name of the file it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    path: PathBuf,
    text: String,
    unscored: Unscored,
    /// The file as it is, if that differs from `text`.
    content: Option<String>,
    /// The score is of the file as it is.
    is_untrimmed: bool,
    /// `None` if it has its challenge's.
    signature: Option<OwnSignature>,
    /// Golf made this text, so the user has not vouched for it.
    is_altered: bool,
}

/// The bytes of a file that its score leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unscored {
    pub bom: bool,
    pub carriage_returns: usize,
    pub trailing_whitespace: usize,
}

impl Source {
    /// Takes `content` as rustc would read it from `path`: without a leading BOM
    /// or trailing whitespace, and with CRLF as LF.
    pub fn new(path: impl Into<PathBuf>, content: &str) -> Self {
        let body = content.strip_prefix(text::BOM).unwrap_or(content);
        let trimmed = body.trim_end_matches(is_rust_whitespace);
        let text = trimmed.replace("\r\n", "\n");
        let unscored = Unscored {
            bom: body.len() < content.len(),
            carriage_returns: trimmed.len() - text.len(),
            trailing_whitespace: body.len() - trimmed.len(),
        };
        Self {
            path: path.into(),
            content: (text != content).then(|| content.to_owned()),
            text,
            unscored,
            is_untrimmed: false,
            signature: None,
            is_altered: false,
        }
    }

    /// Reads a file, which must be UTF-8 and at most 4 MiB.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(Self::new(path, &text::read(path)?))
    }

    /// The score.
    pub fn bytes(&self) -> usize {
        self.scored_text().len()
    }

    /// The score, as bytes of data and of logic.
    #[doc(hidden)]
    pub fn split(&self) -> data::ByteSplit {
        let literals = data::literals(&self.text);
        let data = literals.iter().map(|literal| literal.bytes.len()).sum();
        let logic = self.bytes() - data;
        data::ByteSplit { data, logic }
    }

    /// The code, without a BOM, the CR of a CRLF, or trailing whitespace. That is what is scored,
    /// except under the rules of a site that counts every byte.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same source, with every byte of its file in its score.
    #[doc(hidden)]
    pub fn untrimmed(self) -> Self {
        Self {
            is_untrimmed: true,
            ..self
        }
    }

    /// The same source, known to be of golf's making.
    #[doc(hidden)]
    pub fn altered(self) -> Self {
        Self {
            is_altered: true,
            ..self
        }
    }

    #[doc(hidden)]
    pub fn is_altered(&self) -> bool {
        self.is_altered
    }

    /// An altered version, under the same name and signature.
    #[doc(hidden)]
    pub fn with_text(&self, content: &str) -> Self {
        Self {
            signature: self.signature.clone(),
            ..Self::new(&self.path, content).altered()
        }
    }

    #[doc(hidden)]
    pub fn with_signature(self, signature: OwnSignature) -> Self {
        Self {
            signature: Some(signature),
            ..self
        }
    }

    #[doc(hidden)]
    pub fn signature(&self) -> Option<&OwnSignature> {
        self.signature.as_ref()
    }

    #[doc(hidden)]
    pub fn signature_text(&self) -> Option<&str> {
        self.signature().map(OwnSignature::text)
    }

    #[doc(hidden)]
    pub fn is_untrimmed(&self) -> bool {
        self.is_untrimmed
    }

    #[doc(hidden)]
    pub fn scored_text(&self) -> &str {
        let content = self.content.as_ref().filter(|_| self.is_untrimmed);
        content.unwrap_or(&self.text)
    }

    /// The digest of the scored text, in hexadecimal.
    #[doc(hidden)]
    pub fn sha256(&self) -> String {
        let digest = Sha256::digest(self.scored_text());
        digest.iter().map(|byte| format!("{byte:02x}")).collect()
    }

    #[doc(hidden)]
    pub fn chars(&self) -> usize {
        self.scored_text().chars().count()
    }

    #[doc(hidden)]
    pub fn path(&self) -> &Path {
        &self.path
    }

    #[doc(hidden)]
    pub fn unscored(&self) -> Unscored {
        self.unscored
    }

    /// File content that rustc reads as exactly the scored text. A CRLF that is
    /// left in that text would otherwise be normalised a second time.
    #[doc(hidden)]
    pub fn for_rustc(&self) -> String {
        self.text.replace("\r\n", "\r\r\n")
    }
}

/// Unlike `char::is_whitespace`, this leaves out the no-break space, which rustc rejects.
fn is_rust_whitespace(c: char) -> bool {
    matches!(
        c,
        '\t'..='\r' | ' ' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}'
    )
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::plain("|x|x", 4)]
    #[case::final_newline("|x|x\n", 4)]
    #[case::bom_and_crlf("\u{feff}|x|\r\nx \t\r\n", 5)]
    #[case::leading_space_counts(" |x|x", 5)]
    #[case::comments_count("|x|x//é", 8)]
    #[case::control_bytes_count("\"\0\x0b\"", 4)]
    #[case::no_break_space_counts("x\u{a0}", 3)]
    fn score(#[case] content: &str, #[case] bytes: usize) {
        let source = Source::new("a.rs", content);
        assert_eq!(source.bytes(), bytes);
        let left_out = source.unscored();
        let bom = usize::from(left_out.bom) * 3;
        let total = bytes + bom + left_out.carriage_returns + left_out.trailing_whitespace;
        assert_eq!(total, content.len());
    }

    #[test]
    fn a_bare_carriage_return_still_reaches_rustc() {
        assert_eq!(Source::new("a.rs", "\"\r\r\n\"").for_rustc(), "\"\r\r\n\"");
    }
}
