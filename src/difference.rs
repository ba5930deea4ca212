//! Where two texts of Rust differ, token by token.

use std::ops::Range;
use std::time::{Duration, Instant};

use golf_source::tokens;
use similar::{Algorithm, DiffTag};

/// A shorter stretch that two texts share between two changes is likely to be chance, so it joins them.
const SHORTEST_SHARED_BYTES: usize = 3;
/// After this, the rest of two huge texts counts as one change.
const TIME_LIMIT: Duration = Duration::from_secs(2);

/// The bytes of the first text that give way to those of the second. One of the two may be empty.
pub(crate) type Change = [Range<usize>; 2];

/// In order. Comments and spaces count as tokens, since they cost bytes.
pub(crate) fn changes(texts: [&str; 2]) -> Vec<Change> {
    let starts = texts.map(token_boundaries);
    let [old, new] = [0, 1].map(|side| {
        Vec::from_iter(
            starts[side]
                .windows(2)
                .map(|ends| &texts[side][ends[0]..ends[1]]),
        )
    });
    let deadline = Some(Instant::now() + TIME_LIMIT);
    let (mut changes, mut passed) = (Vec::<Change>::new(), [0, 0]);
    for operation in similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
        let lengths = [operation.old_range().len(), operation.new_range().len()];
        let change = [0, 1].map(|side| {
            let start = starts[side][passed[side]];
            passed[side] += lengths[side];
            start..starts[side][passed[side]]
        });
        match changes.last_mut() {
            _ if operation.tag() == DiffTag::Equal => {}
            Some(last) if change[0].start < last[0].end + SHORTEST_SHARED_BYTES => {
                (last[0].end, last[1].end) = (change[0].end, change[1].end);
            }
            _ => changes.push(change),
        }
    }
    changes
}

/// One of the two texts in stretches, each with the change that it is part of. Changed ones may be empty.
pub(crate) fn stretches<'a>(
    text: &'a str,
    changes: &'a [Change],
    side: usize,
) -> Vec<(&'a str, Option<&'a Change>)> {
    let (mut stretches, mut end) = (Vec::new(), 0);
    for change in changes {
        stretches.push((&text[end..change[side].start], None));
        stretches.push((&text[change[side].clone()], Some(change)));
        end = change[side].end;
    }
    stretches.push((&text[end..], None));
    stretches
}

/// A text that does not lex is one token.
fn token_boundaries(text: &str) -> Vec<usize> {
    let tokens = tokens::lex(text).unwrap_or_default();
    let inner = tokens.iter().flat_map(|token| [token.offset, token.end()]);
    let mut boundaries = Vec::from_iter([0].into_iter().chain(inner).chain([text.len()]));
    boundaries.dedup();
    boundaries
}
