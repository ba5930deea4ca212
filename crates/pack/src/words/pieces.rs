//! Words cut into lines or letters. The pieces make a table of their own, which the decoder loops over.

use golf_source::data::{Data, DataLiteral, literals};
use golf_source::integer::Integer;
use golf_source::operator::{Op, Precedence};
use golf_source::{quoted, tokens};

use super::{TextType, WordCode, WordOutputs, listed, overlaps};
use crate::code::{Code, CodeType, Spelling};
use crate::lookup::Lookup;
use crate::packer::Packer;
use crate::packing::Stage;

pub(super) const LINES: Stage = Stage {
    name: "lines",
    summary: "Cuts each picture into lines, and keeps each different line once.",
    example: r##"[0,1].map(|i|&"#..#"[18>>x*4+i*2&3..][..2]).join("\n")"##,
    needs: "words as outputs, which all have the same number of lines, from 2 to 64",
};
pub(super) const LETTERS: Stage = Stage {
    name: "letters",
    summary: "Pads the words to one length, and packs their letters as a table of numbers.",
    example: r#"(0..2).map(|i|["","a","b"][41>>x*4+i*2&3]).collect()"#,
    needs: "words as outputs, of which the longest has 2 to 64 letters",
};

const MAX_PIECES: usize = 64;
/// The most pieces of all the rows together. A larger table would take the time of the other stages.
const MAX_TABLE: usize = 2048;
/// More letters than this are shorter as their codes than as a list of strings.
const MAX_LISTED_LETTERS: usize = 8;

/// A closure's parameter that counts the pieces of a word, and the table of them.
struct PieceLoop {
    /// The word's index. It has reserved `name`.
    outer: Code,
    name: String,
    ty: Integer,
    /// The pieces in each word.
    count: usize,
    /// For each key, a piece's place among those of all the words.
    lookup: Lookup,
}

pub(super) fn codes(packer: &Packer, places: &Lookup, outputs: &WordOutputs) -> Vec<WordCode> {
    let longest = outputs.words.iter().map(|word| word.chars().count()).max();
    let padded = |word: &String| {
        let mut letters = Vec::from_iter(word.split_inclusive(|_| true).map(String::from));
        letters.resize(longest.unwrap_or(0), String::new());
        letters
    };
    let lines = |word: &String| Vec::from_iter(word.split('\n').map(String::from));
    let cuts = [
        (&LINES, Vec::from_iter(outputs.words.iter().map(lines))),
        (&LETTERS, Vec::from_iter(outputs.words.iter().map(padded))),
    ];
    let mut codes = Vec::new();
    for (stage, words) in cuts {
        let count = words[0].len();
        let is_even = words.iter().all(|pieces| pieces.len() == count);
        if !is_even
            || !(2..=MAX_PIECES).contains(&count)
            || count * places.entries.len() > MAX_TABLE
        {
            continue;
        }
        let pieces = Vec::from_iter(words.iter().flatten().map(String::as_str));
        let Ok(different) = WordOutputs::new(&pieces, TextType::Borrowed) else {
            continue;
        };
        for each in PieceLoop::all(places, count).filter(|_| !(packer.must_stop)()) {
            let written = match stage == &LINES {
                true => each.lines(packer, &different, outputs.returns),
                false => each.letters(packer, &different, outputs.returns),
            };
            for (text, body) in written {
                let code = Code::default().around(&each.outer, &body);
                codes.push((text, code.looping(count).via(stage)));
            }
        }
    }
    codes
}

impl PieceLoop {
    /// The pieces word by word or place by place, counted in a byte or in an index.
    fn all(places: &Lookup, count: usize) -> impl Iterator<Item = Self> {
        let (pieces, count, words) = (count, count as i128, places.last_key() + 1);
        let ways = [Integer::USIZE, Integer::U8]
            .into_iter()
            .flat_map(|ty| [(ty, true), (ty, false)]);
        ways.filter_map(move |(ty, is_by_word)| {
            let mut outer = places.index.clone();
            let name = outer.new_name();
            let place = Spelling::new(name.clone(), CodeType::Own(ty), Precedence::Atom);
            let place = Code::term(place, (0, count - 1)).avoiding(&outer);
            let bounds = (0, words.checked_mul(count)? - 1);
            if !ty.holds(bounds.1) {
                return None;
            }
            let index = match is_by_word {
                true => outer.with_digit(count, &place, bounds),
                false => place.with_digit(words, &outer, bounds),
            };
            let entries = places.entries.iter().flat_map(|&(key, word)| {
                let key = move |place| {
                    if is_by_word {
                        key * count + place
                    } else {
                        place * words + key
                    }
                };
                (0..count).map(move |place| (key(place), word * count + place))
            });
            let lookup = Lookup::new(index, entries, None)?;
            Some(Self {
                outer,
                name,
                ty,
                count: pieces,
                lookup,
            })
        })
    }

    /// Each whole expression, with the code of its closure's body.
    fn lines(&self, packer: &Packer, pieces: &WordOutputs, returns: TextType) -> Vec<WordCode> {
        let (places, newline) = (
            self.places_among(pieces),
            quoted::string("\n", packer.charset),
        );
        let bodies = [overlaps::codes, listed].map(|step| step(packer, &places, pieces));
        let joined = |body: WordCode| {
            let text = format!("{}.join({newline})", self.over_an_array(packer, &body));
            (returns.of_owned(&text), body.1)
        };
        bodies.into_iter().flatten().map(joined).collect()
    }

    /// The same for letters, which may be strings or `char`s.
    fn letters(&self, packer: &Packer, pieces: &WordOutputs, returns: TextType) -> Vec<WordCode> {
        let mut written = Vec::new();
        if pieces.words.len() <= MAX_LISTED_LETTERS {
            for body in listed(packer, &self.places_among(pieces), pieces) {
                let array = self.over_an_array(packer, &body) + ".concat()";
                written.push((returns.of_owned(&array), body.1.clone()));
                written.push((returns.of_letters(&self.over_a_range(&body)), body.1));
            }
        }
        let in_order = Vec::from_iter(pieces.rows.iter().map(|&place| &*pieces.words[place]));
        if let Some((body, filter)) = self.as_character_codes(packer, &in_order) {
            let letters = self.over_a_range(&body) + &filter;
            written.push((returns.of_letters(&letters), body.1));
        }
        written
    }

    /// For each key, the place of its piece among the different ones.
    fn places_among(&self, pieces: &WordOutputs) -> Lookup {
        self.lookup
            .with_values(|(_, piece)| pieces.rows[piece as usize] as i128)
    }

    fn over_a_range(&self, (text, body): &WordCode) -> String {
        format!(
            "(0..{}).map(|{}|{})",
            self.count,
            self.name,
            body.within(&self.outer, text)
        )
    }

    /// An array's `map` gives an array, which can be joined. If the body only looks its place up in
    /// a table, that table is the array.
    fn over_an_array(&self, packer: &Packer, (text, body): &WordCode) -> String {
        let (name, text) = (&self.name, body.within(&self.outer, text));
        let tokens = tokens::lex(&text).unwrap_or_default();
        let uses = Vec::from_iter(tokens.iter().filter(|token| token.text == name));
        let is_its_table = |table: &DataLiteral| {
            let is_whole = match &table.data {
                Data::Bytes(entries) => entries.len() == self.count,
                Data::Array(entries) => entries.len() == self.count,
                _ => false,
            };
            is_whole && uses.len() == 1 && text[table.bytes.end..].starts_with(&format!("[{name}]"))
        };
        if let Some(DataLiteral { bytes, .. }) = literals(&text).into_iter().find(is_its_table) {
            let (before, after) = (&text[..bytes.start], &text[uses[0].end() + 1..]);
            let space = if after.starts_with("as ") { " " } else { "" };
            return format!("{}.map(|{name}|{before}{name}{space}{after})", &text[bytes]);
        }
        let places = Vec::from_iter(0..self.count as u8);
        let array = match self.ty {
            Integer::U8 => quoted::bytes(&places, packer.charset),
            _ => format!("{places:?}").replace(' ', ""),
        };
        format!("{array}.map(|{name}|{text})")
    }

    /// Each letter as a `char` from its code, less the least in its place. With it comes the filter that drops the padding.
    fn as_character_codes(&self, packer: &Packer, pieces: &[&str]) -> Option<(WordCode, String)> {
        let count = self.count;
        let in_place = |place: usize| pieces[place..].iter().step_by(count);
        let padded = (0..count).filter(|&place| in_place(place).any(|piece| piece.is_empty()));
        let lowest = padded
            .flat_map(in_place)
            .flat_map(|piece| piece.bytes())
            .min();
        let padding =
            lowest.and_then(|lowest| (0..lowest).rfind(|&c| !pieces.concat().contains(c as char)));
        let code = |piece: &&str| match *piece.as_bytes() {
            [] => padding.map(i128::from),
            [ascii] => Some(ascii.into()),
            _ => None,
        };
        let codes: Vec<_> = pieces.iter().map(code).collect::<Option<_>>()?;
        let least: Vec<_> = (0..count)
            .map(|place| codes[place..].iter().step_by(count).copied().min())
            .collect::<Option<_>>()?;
        let steps = Lookup {
            ty: Some(Integer::U8),
            ..self
                .lookup
                .with_values(|(_, piece)| codes[piece as usize] - least[piece as usize % count])
        };
        let place = Spelling::new(self.name.clone(), CodeType::Own(self.ty), Precedence::Atom);
        let least = packer.constants(
            &Code::term(place, (0, count as i128 - 1)),
            &least,
            Integer::U8,
        );
        let letter = packer
            .pack(&steps, 0)?
            .join_within(Op::Add, &least, (0, 127));
        let filter = padding.map(|c| format!(".filter(|&c|c!={:?})", c as char));
        Some(((letter.as_char()?, letter), filter.unwrap_or_default()))
    }
}
