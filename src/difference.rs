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
    let token = |side: usize, index: usize| {
        let end = starts[side].get(index + 1)?;
        Some(&texts[side][starts[side][index]..*end])
    };
    // Each token is compared along with the next, or stray brackets would outweigh a shared phrase.
    let [old, new] = [0, 1].map(|side| {
        Vec::from_iter(
            (1..starts[side].len()).map(|next| (token(side, next - 1), token(side, next))),
        )
    });
    let deadline = Some(Instant::now() + TIME_LIMIT);
    let (mut changes, mut passed) = (Vec::<Change>::new(), [0, 0]);
    for operation in similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
        let lengths = [operation.old_range().len(), operation.new_range().len()];
        // A token that differs only in what follows it is no part of the change.
        let shared =
            usize::from(!lengths.contains(&0) && token(0, passed[0]) == token(1, passed[1]));
        let change = [0, 1].map(|side| {
            let start = starts[side][passed[side] + shared];
            passed[side] += lengths[side];
            start..starts[side][passed[side]]
        });
        match changes.last_mut() {
            _ if operation.tag() == DiffTag::Equal || change.iter().all(Range::is_empty) => {}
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
