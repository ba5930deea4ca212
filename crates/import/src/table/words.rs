//! Cells that are words.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use golf_source::integer::Integer;

use super::cell;
use super::split::CellRow;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WordType {
    Bytes,
    Str,
}

/// The type of a column, as `--type` or `--returns` gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellType {
    Integer(Integer),
    Char,
    Word(WordType),
    /// Only an output can be one.
    Bool,
}

impl fmt::Display for WordType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Bytes => "&[u8]",
            Self::Str => "&str",
        })
    }
}

impl CellType {
    pub fn integer(self) -> Option<Integer> {
        match self {
            Self::Integer(ty) => Some(ty),
            _ => None,
        }
    }

    pub(crate) fn word(self) -> Option<WordType> {
        match self {
            Self::Word(ty) => Some(ty),
            _ => None,
        }
    }
}

impl FromStr for CellType {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.replace(' ', "").as_str() {
            "&[u8]" => Ok(Self::Word(WordType::Bytes)),
            "char" => Ok(Self::Char),
            "bool" => Ok(Self::Bool),
            "&str" => Ok(Self::Word(WordType::Str)),
            _ => name.parse().map(Self::Integer).map_err(|_| {
                "give an integer type, such as i32, u8 or usize, or char, or for words '&str' or '&[u8]'"
            }),
        }
    }
}

/// Gives each word a number, in order of first appearance.
#[derive(Default)]
pub(super) struct Numbering {
    numbers: HashMap<String, i128>,
    words: Vec<String>,
}

impl Numbering {
    pub(super) fn number(&mut self, line: &CellRow, column: usize) -> Result<i128, String> {
        let entry = self.numbers.entry(word(line, column)?);
        Ok(*entry.or_insert_with_key(|word| {
            self.words.push(word.clone());
            self.words.len() as i128 - 1
        }))
    }

    pub(super) fn word(&self, number: i128) -> &str {
        &self.words[number as usize]
    }
}

/// A cell as a word. Double quotes keep its spaces, and `'a'` is the word `a`.
fn word(line: &CellRow, column: usize) -> Result<String, String> {
    let text = &line.cells[column];
    match (line.quoted(column), cell::quoted_character(text)) {
        (Some(exact), _) => Ok(exact.to_owned()),
        (None, Some(c)) => Ok(c.into()),
        _ if text.is_empty() => {
            Err("a cell is empty; fill it in, or write \"\" for no text".into())
        }
        _ => Ok(text.clone()),
    }
}

/// An output that is a word. It fails at `a|b` and `..`, which read as a choice.
pub(super) fn output(line: &CellRow, column: usize) -> Result<String, String> {
    let word = word(line, column)?;
    let is_choice = word.contains('|') && !word.split('|').any(str::is_empty);
    if (is_choice || word == "..") && line.quoted(column).is_none() {
        return Err(format!(
            "`{word}` could be one word or a choice, which words do not allow; \
            pick a word, or put this one in double quotes"
        ));
    }
    Ok(word)
}

/// Whether it can only be a word: it is no value, nor an attempt at a number or a set of them.
pub(super) fn is_word(text: &str) -> bool {
    let digits = text.trim_start_matches('-');
    let is_radix = ["0x", "0o", "0b"]
        .iter()
        .any(|prefix| digits.starts_with(prefix));
    let is_figure = text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
    let is_number = is_radix || is_figure || text.parse::<f64>().is_ok();
    !(text.is_empty() || is_number || cell::is_value(text) || cell::is_bool_or_set(text))
}

/// Whether these rows end in words. Among bare numbers, a word is taken for a slip.
pub(super) fn are_outputs(lines: &[&CellRow]) -> bool {
    let outputs = lines.iter().filter_map(|line| {
        let is_quoted = line.quoted(line.cells.len().checked_sub(1)?).is_some();
        Some((line.cells.last()?.as_str(), is_quoted))
    });
    let is_number = |text: &str| cell::integer(text).is_some() || cell::is_bool_or_set(text);
    let mut numbers = outputs
        .clone()
        .filter(|(text, _)| is_number(text))
        .peekable();
    let mut words = outputs.map(|(text, _)| text).filter(|text| is_word(text));
    match numbers.peek() {
        None => words.any(|word| !cell::is_missing(word)),
        // Some programs quote every cell, so quotes do not make a word of `12x` or `N/A`.
        Some(_) => numbers.all(|(_, is_quoted)| is_quoted) && words.any(cell::is_label),
    }
}

/// Empty cells at the end of a row are dropped, but `""` in a column of words is one of them.
/// `gives_words` says that the outputs are words, whatever they look like.
pub(super) fn restore_blank_words(lines: &mut [CellRow], gives_words: bool) {
    let width = lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
    let full = lines.iter().filter(|line| line.cells.len() == width);
    if width < 2 || !(gives_words || are_outputs(&Vec::from_iter(full.skip(1)))) {
        return;
    }
    for line in lines {
        // Some programs write a blank row as `"",""`.
        let has_text =
            !line.cells.is_empty() || line.quoted.iter().flatten().any(|text| !text.is_empty());
        if has_text && line.quoted(width - 1).is_some() {
            line.cells.resize(width, String::new());
        }
    }
}
