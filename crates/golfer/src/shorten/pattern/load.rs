//! Reads a file of patterns, and refuses one that could not work.

use golf_source::tokens::{self, Kind};

use super::template::{Part, Template};
use super::{Hole, HoleKind, Line, Pattern, Piece};
use crate::shorten::rule::{Chance, Rule};
use crate::shorten::types::TypeClass;

/// The hole whose uses `and` lines rewrite.
pub(super) const VARIABLE: &str = "variable";
const FINISHING: &str = " (finishing)";

/// An error names the file, the line and the fix.
pub(in crate::shorten) fn load(file: &str, text: &'static str) -> Result<Vec<Pattern>, String> {
    let (mut patterns, mut heading) = (Vec::<Pattern>::new(), None);
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let place = format!("{file}:{number}");
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let read = match word {
            "" | "//" => continue,
            "##" => {
                heading = Some(rest);
                continue;
            }
            "and" | "also" | "e.g." => match patterns.last_mut() {
                Some(pattern) => pattern.add(word, rest.trim()),
                None => Err("put a pattern before this line".into()),
            },
            _ => Pattern::new(heading, word, rest, &place).map(|pattern| patterns.push(pattern)),
        };
        read.map_err(|problem| format!("{place}: {problem}"))?;
    }
    match patterns
        .iter()
        .find(|pattern| pattern.rule.example[0].is_empty())
    {
        Some(bare) => Err(format!(
            "{}: add an example, on a line that starts with `e.g.`",
            bare.place
        )),
        None => Ok(patterns),
    }
}

impl Pattern {
    fn new(
        heading: Option<&'static str>,
        chance: &str,
        line: &'static str,
        place: &str,
    ) -> Result<Self, String> {
        let heading = heading.ok_or("put the rule's name before it, after `##`")?;
        let chance = match chance {
            "sure" => Chance::Sure,
            "likely" => Chance::Likely,
            "maybe" => Chance::Maybe,
            "guess" => Chance::Guess,
            "gamble" => Chance::Gamble,
            _ => return Err("start with sure, likely, maybe, guess or gamble".into()),
        };
        let (rule, mut holes) = (
            Rule::new(chance, heading.trim_end_matches(FINISHING), "", ""),
            Vec::new(),
        );
        Ok(Self {
            rule: if heading.ends_with(FINISHING) {
                rule.finishing()
            } else {
                rule
            },
            place: place.into(),
            head: Line::read(line, &mut holes, &[])?,
            holes,
            uses: Vec::new(),
            others: Vec::new(),
        })
    }

    fn add(&mut self, word: &str, text: &'static str) -> Result<(), String> {
        let inherited = Vec::from_iter(self.head.holes());
        match word {
            "also" => self.others.push(Line::read(text, &mut self.holes, &[])?),
            "and"
                if inherited
                    .iter()
                    .any(|&hole| self.holes[hole].name == VARIABLE) =>
            {
                self.uses
                    .push(Line::read(text, &mut self.holes, &inherited)?)
            }
            "and" => {
                return Err(format!(
                    "the pattern's first line must declare `${VARIABLE}`"
                ));
            }
            _ if self.rule.example[0].is_empty() => self.rule.example[0] = text,
            _ => return Err("a pattern has one example".into()),
        }
        Ok(())
    }
}

impl Line {
    /// Its right side may use its own holes, and those that are `inherited`.
    fn read(
        text: &'static str,
        holes: &mut Vec<Hole>,
        inherited: &[usize],
    ) -> Result<Self, String> {
        let (left, right) = text.split_once('⇒').ok_or("part the two sides with `⇒`")?;
        let (right, substitution) = right.split_once(" where ").unwrap_or((right, ""));
        tokens::lex(right).map_err(|_| "the right side does not lex; close its brackets")?;
        let mut line = Self {
            left: pieces(left, holes)?,
            right: Template::default(),
        };
        let bound = Vec::from_iter(line.holes().chain(inherited.iter().copied()));
        line.right.parts = parts(right.trim(), holes, &bound)?;
        line.right.substitution = match &parts(substitution, holes, &bound)?[..] {
            [] => None,
            [Part::Hole(variable), Part::Text("="), value @ ..] => {
                Some((*variable, value.to_vec()))
            }
            _ => return Err("write `where $name=value`".into()),
        };
        Ok(line)
    }

    fn holes(&self) -> impl Iterator<Item = usize> {
        self.left.iter().filter_map(|piece| match piece {
            Piece::Hole(hole) => Some(*hole),
            _ => None,
        })
    }
}

fn pieces(left: &'static str, holes: &mut Vec<Hole>) -> Result<Vec<Piece>, String> {
    let tokens = tokens::lex(left).map_err(|_| "the left side does not lex; close its brackets")?;
    let texts = Vec::from_iter(tokens.iter().map(|token| token.text));
    let (mut pieces, mut at) = (Vec::new(), 0);
    while at < texts.len() {
        let (piece, length) = match texts[at..] {
            [sign @ ("&" | "*" | "," | "mut"), "?", ..] => (Piece::MaybeToken(sign), 2),
            [":", "?", ..] => (Piece::MaybeType, 2),
            ["::", "?", ..] => (Piece::MaybeTurbofish, 2),
            ["$", name, ref rest @ ..] if tokens[at + 1].kind == Kind::Word => {
                let (kind, length) = match *rest {
                    [":", "[", ref choices @ ..] => {
                        let choices =
                            Vec::from_iter(choices.iter().copied().take_while(|&text| text != "]"));
                        let length = choices.len() + 5;
                        (Some(HoleKind::OneOf(choices)), length)
                    }
                    [":", kind, ..] if tokens[at + 3].kind == Kind::Word => {
                        (Some(HoleKind::named(kind)?), 4)
                    }
                    _ => (None, 2),
                };
                (Piece::Hole(declare(holes, name, kind)?), length)
            }
            ["$", ..] => return Err("give each hole a name, as in `$value`".into()),
            _ => (Piece::Token(texts[at]), 1),
        };
        pieces.push(piece);
        at += length;
    }
    match pieces.is_empty() {
        true => Err("the left side is empty".into()),
        false => Ok(pieces),
    }
}

/// The hole's place in the list. A new one with no kind is an expression.
fn declare(
    holes: &mut Vec<Hole>,
    name: &'static str,
    kind: Option<HoleKind>,
) -> Result<usize, String> {
    match holes.iter().position(|hole| hole.name == name) {
        Some(old) if kind.as_ref().is_none_or(|kind| *kind == holes[old].kind) => Ok(old),
        Some(_) => Err(format!(
            "`${name}` has two kinds; give it one, where it first stands"
        )),
        None => {
            let kind = kind.unwrap_or(HoleKind::Expression(None));
            holes.push(Hole { name, kind });
            Ok(holes.len() - 1)
        }
    }
}

fn parts(right: &'static str, holes: &mut Vec<Hole>, bound: &[usize]) -> Result<Vec<Part>, String> {
    let (mut parts, mut rest) = (Vec::new(), right);
    while let Some((text, hole)) = rest.split_once('$') {
        let length = hole.find(|c: char| !c.is_alphanumeric() && c != '_');
        let (name, after) = hole.split_at(length.unwrap_or(hole.len()));
        let new = after.strip_prefix(":new");
        if new.is_some() {
            declare(holes, name, Some(HoleKind::New))?;
        }
        let found = (holes.iter().position(|hole| hole.name == name))
            .filter(|hole| bound.contains(hole) || holes[*hole].kind == HoleKind::New)
            .ok_or_else(|| {
                format!("`${name}` is not on the left; for a new name, write `${name}:new`")
            });
        let (text, part, after) = match text.strip_suffix("typeof(").zip(after.strip_prefix(')')) {
            _ if hole.starts_with('#') => (text, Part::UseNumber, &hole[1..]),
            Some((text, after)) => (text, Part::TypeOf(found?), after),
            None => (text, Part::Hole(found?), new.unwrap_or(after)),
        };
        rest = after;
        parts.extend([Part::Text(text), part]);
    }
    parts.push(Part::Text(rest));
    parts.retain(|part| !matches!(part, Part::Text("")));
    Ok(parts)
}

impl HoleKind {
    fn named(kind: &str) -> Result<Self, String> {
        Ok(match kind {
            "expr" => Self::Expression(None),
            "pat" => Self::Pattern,
            "ty" => Self::Type,
            "name" => Self::Name,
            "path" => Self::Path,
            "var" => Self::Variable,
            "letter" => Self::Letter,
            "lit" => Self::Literal,
            "stmts" | "tokens" => Self::Tokens,
            _ => Self::Expression(Some(TypeClass::named(kind).ok_or_else(|| {
                format!("`{kind}` is no kind of hole; docs/rules.md lists them")
            })?)),
        })
    }
}
