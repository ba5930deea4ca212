//! A solution's note: Markdown whose title names the technique.

use crate::Source;
use crate::source::{escape::visible, text, tokens};

/// The explanation that stands beside a solution.
#[derive(Clone, Debug)]
pub struct Note {
    markdown: String,
}

impl Note {
    pub(crate) fn new(content: &str) -> Self {
        Self {
            markdown: text::normalize(content).replace('\r', "\n"),
        }
    }

    /// The note's first line, without its heading mark.
    pub fn technique(&self) -> Option<&str> {
        let title = self.markdown.trim_start().lines().next()?;
        Some(title.trim_start_matches('#').trim()).filter(|title| !title.is_empty())
    }

    /// The first code block after the heading `Listing`.
    pub fn listing(&self) -> Option<String> {
        self.block("listing")
    }

    /// The note for a reader: without its last section, if that only lays out fields.
    pub(crate) fn prose(&self) -> &str {
        match self.markdown.rsplit_once("\n## ") {
            Some((prose, last))
                if last.lines().next().map(str::trim) == Some("Fields")
                    && last.trim_end().ends_with("```") =>
            {
                prose.trim_end()
            }
            _ => &self.markdown,
        }
    }

    /// The first code block after this heading.
    pub(crate) fn block(&self, heading: &str) -> Option<String> {
        let is_heading = |line: &str| {
            let title = line.trim_start_matches('#').trim();
            line.starts_with('#') && title.eq_ignore_ascii_case(heading)
        };
        let mut lines = self.markdown.lines().skip_while(|line| !is_heading(line));
        let opening = lines.find(|line| line.starts_with("```"))?;
        let fence = &opening[..opening.len() - opening.trim_start_matches('`').len()];
        let code: Vec<_> = lines.take_while(|line| !line.starts_with(fence)).collect();
        Some(code.join("\n"))
    }

    /// Where the listing, if there is one, first departs from the tokens of `source`.
    /// Comments and layout are free, and so is the spelling of a text or character literal.
    pub fn listing_mismatch(&self, source: &Source) -> Option<String> {
        let listing = self.listing()?;
        let (listed, scored) = match (tokens::lex(&listing), tokens::lex(source.text())) {
            (Ok(listed), Ok(scored)) => (listed, scored),
            (Err(error), _) => return Some(format!("in the listing, {error}")),
            (_, Err(error)) => return Some(format!("in the solution, {error}")),
        };
        let pairs = listed.iter().zip(&scored);
        let same = pairs.take_while(|(a, b)| a.same_as(b)).count();
        let (ours, theirs) = (listed.get(same), scored.get(same));
        ours.or(theirs)?;
        let offset = ours.map_or(listing.len(), |token| token.offset);
        let show = |token: Option<&tokens::Token>| {
            token.map_or("nothing".into(), |t| format!("`{}`", visible(t.text)))
        };
        Some(format!(
            "line {} of the listing has {} where the solution has {}",
            text::line_after(&listing.as_bytes()[..offset]),
            show(ours),
            show(theirs)
        ))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const NOTE: &str = "\u{feff}# Tiny table \r\n```rust\r\nother\r\n```\r\n## Listing\r\n\r\n\
                        ```rust\r\n|x| // index\r\n    b\"\\x01\"[x && y]\r\n```\r\n";

    #[test]
    fn the_title_is_the_technique() {
        assert_eq!(Note::new(NOTE).technique(), Some("Tiny table"));
        assert_eq!(Note::new("\n").technique(), None);
    }

    #[rstest]
    #[case("|x|b\"\x01\"[x&&y]", None)]
    #[case("|x|b\"\x02\"[x&&y]", Some("where the solution has `b\"␂\"`"))]
    #[case("|x|b\"\x01\"[x& &y]", Some("line 2 of the listing has `&&` where"))]
    #[case("|x|b\"\x01\"[x&&y]+1", Some("has nothing where the solution has `+`"))]
    #[case("|x|b\"\x01\"", Some("has `[` where the solution has nothing"))]
    fn listings_are_held_to_the_source(#[case] code: &str, #[case] expected: Option<&str>) {
        let mismatch = Note::new(NOTE).listing_mismatch(&Source::new("a.rs", code));
        match (&mismatch, expected) {
            (Some(found), Some(part)) => assert!(found.contains(part), "{found}"),
            _ => assert_eq!(mismatch.as_deref(), expected),
        }
    }
}
