//! Replaces parts of a text, and remembers where everything came from.

use std::ops::Range;

#[derive(Default)]
pub(super) struct Splice(Vec<(Range<usize>, String)>);

pub(super) struct Spliced {
    pub(super) text: String,
    /// For each edit, its old bytes and its new ones. One that was dropped has none.
    places: Vec<Option<(Range<usize>, Range<usize>)>>,
}

impl Splice {
    /// Returns the edit's number.
    pub(super) fn replace(&mut self, bytes: Range<usize>, text: impl Into<String>) -> usize {
        self.0.push((bytes, text.into()));
        self.0.len() - 1
    }

    /// Insertions at one offset keep their order.
    pub(super) fn insert(&mut self, offset: usize, text: impl Into<String>) -> usize {
        self.replace(offset..offset, text)
    }

    /// An edit inside bytes that are replaced is dropped.
    pub(super) fn apply(self, old: &str) -> Spliced {
        let mut edits = Vec::from_iter(self.0.into_iter().enumerate());
        edits.sort_by_key(|(_, (bytes, _))| (bytes.start, !bytes.is_empty()));
        let (mut text, mut copied, mut places) = (String::new(), 0, vec![None; edits.len()]);
        for (number, (bytes, new)) in edits {
            if bytes.start >= copied {
                text += &old[copied..bytes.start];
                copied = bytes.end;
                places[number] = Some((bytes, text.len()..text.len() + new.len()));
                text += &new;
            }
        }
        Spliced {
            text: text + &old[copied..],
            places,
        }
    }
}

impl Spliced {
    pub(super) fn bytes_of(&self, edit: usize) -> Range<usize> {
        self.places[edit].clone().unwrap_or_default().1
    }

    /// The number of the edit that wrote this byte.
    pub(super) fn edit_at(&self, offset: usize) -> Option<usize> {
        (0..self.places.len()).find(|&edit| self.bytes_of(edit).contains(&offset))
    }

    /// Where this byte was in the old text. One that an edit wrote is at the start of what it replaced.
    pub(super) fn old_offset(&self, offset: usize) -> usize {
        let earlier = self
            .places
            .iter()
            .flatten()
            .filter(|(_, new)| new.start <= offset);
        match earlier.max_by_key(|(_, new)| (new.start, new.end)) {
            Some((old, new)) if offset < new.end => old.start,
            Some((old, new)) => old.end + (offset - new.end),
            None => offset,
        }
    }
}
