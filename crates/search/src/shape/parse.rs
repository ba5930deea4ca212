//! Reads a shape, at Rust's precedence.

use golf_source::integer::{self, Integer, IntegerLiteral};

use super::{HoleKind, Mistake, NodeKind, Shape, ShapeNode, TableSyntax};
use crate::expr::{Comparison, Op, Precedence, Scope, Unary};

const MAX_BYTES: usize = 1000;
const MAX_NODES: usize = 100;
const MAX_DEPTH: usize = 32;
const MAX_HOLES: usize = 12;

type Parsed<T = usize> = Result<T, Mistake>;

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    scope: &'a Scope,
    shape: Shape,
    /// The name of each hole, which may be empty.
    names: Vec<&'a str>,
    /// The first lookup in the table to find, without its spaces.
    free_lookup: Option<String>,
}

pub(super) fn parse(text: &str, scope: &Scope) -> Parsed<Shape> {
    if text.len() > MAX_BYTES {
        let problem = format!("it is over {MAX_BYTES} bytes long; search for a part of it");
        return Err(Mistake(0, problem));
    }
    let mut parser = Parser {
        text,
        at: 0,
        depth: 0,
        scope,
        shape: Shape {
            nodes: Vec::new(),
            holes: Vec::new(),
        },
        names: Vec::new(),
        free_lookup: None,
    };
    parser.comparison()?;
    if ["&&", "||"]
        .iter()
        .any(|symbol| parser.rest().starts_with(symbol))
    {
        return Err(parser.expected("one comparison at most; search for each side in turn"));
    }
    if !parser.rest().is_empty() {
        return Err(parser.expected("an operator, such as `*` or `%`"));
    }
    if parser.names.is_empty() && parser.free_lookup.is_none() {
        let problem = "it has no hole; write `#` for a constant to find, or `?` for an expression";
        return Err(Mistake(0, problem.into()));
    }
    Ok(parser.shape)
}

impl<'a> Parser<'a> {
    fn comparison(&mut self) -> Parsed {
        let left = self.expression(None)?;
        let at = self.at;
        // From the end of the list, so that `<=` is not read as `<`.
        let mut comparisons = Comparison::ALL.into_iter().rev();
        let Some(comparison) = comparisons.find(|comparison| self.take(comparison.symbol())) else {
            return Ok(left);
        };
        let right = self.expression(None)?;
        self.add(NodeKind::Compare(comparison, left, right), at)
    }

    /// An expression whose operators all bind more tightly than `above`.
    fn expression(&mut self, above: Option<Precedence>) -> Parsed {
        let mut left = self.cast()?;
        while let Some(op) = self.operator().filter(|op| Some(op.precedence()) > above) {
            let at = self.at;
            self.at += op.symbol().len();
            let right = self.expression(Some(op.precedence()))?;
            left = self.add(NodeKind::Binary(op, left, right), at)?;
        }
        Ok(left)
    }

    fn operator(&mut self) -> Option<Op> {
        let rest = self.rest();
        let is_logical = rest.starts_with("&&") || rest.starts_with("||");
        Op::ALL
            .into_iter()
            .find(|op| !is_logical && rest.starts_with(op.symbol()))
    }

    fn cast(&mut self) -> Parsed {
        let mut inner = self.prefixed()?;
        while self.word() == "as" {
            self.at += "as".len();
            let (name, at) = (self.word(), self.at);
            let ty = name
                .parse()
                .map_err(|_| self.expected("an integer type, such as `u8` or `usize`"))?;
            self.at += name.len();
            inner = self.add(NodeKind::Cast(inner, ty), at)?;
        }
        Ok(inner)
    }

    fn prefixed(&mut self) -> Parsed {
        let (rest, at) = (self.rest(), self.at);
        if self.depth > MAX_DEPTH {
            let problem = format!("it nests over {MAX_DEPTH} deep; search for a part of it");
            return Err(Mistake(at, problem));
        }
        self.depth += 1;
        let node = if self.take("-") || self.take("!") {
            let op = match rest.starts_with('-') {
                true => Unary::Neg,
                false => Unary::Not,
            };
            let inner = self.prefixed()?;
            self.add(NodeKind::Unary(op, inner), at)
        } else {
            self.operand(at)
        };
        self.depth -= 1;
        node
    }

    fn operand(&mut self, at: usize) -> Parsed {
        if self.take("(") {
            let inner = self.expression(None)?;
            self.require(")")?;
            return Ok(inner);
        }
        if self.take("?") {
            return self.hole(HoleKind::Expression, "", at);
        }
        if self.take("#") {
            let rest = &self.text[self.at..];
            let name = &rest[..rest.starts_with(|c: char| c.is_ascii_uppercase()).into()];
            self.at += name.len();
            return self.hole(HoleKind::Constant, name, at);
        }
        if self.rest().starts_with("b\"") {
            let entries = self.byte_string()?;
            return self.lookup(TableSyntax::Bytes, entries, at);
        }
        if self.take("[") {
            let entries = self.array()?;
            return self.lookup(TableSyntax::Array, entries, at);
        }
        let kind = match self.rest().starts_with(|c: char| c.is_ascii_digit()) {
            true => NodeKind::Literal(self.number()?),
            false => NodeKind::Variable(self.variable()?),
        };
        self.add(kind, at)
    }

    fn hole(&mut self, kind: HoleKind, name: &'a str, at: usize) -> Parsed {
        let is_same = |&other: &&str| other == name && !name.is_empty();
        let hole = self.names.iter().position(is_same).unwrap_or_else(|| {
            self.names.push(name);
            self.shape.holes.push(kind);
            self.names.len() - 1
        });
        if hole == MAX_HOLES {
            let problem = format!("it has over {MAX_HOLES} holes; fill some in");
            return Err(Mistake(at, problem));
        }
        self.add(NodeKind::Hole(hole), at)
    }

    fn number(&mut self) -> Parsed<i128> {
        let word = self.word();
        let number = integer::read(word)
            .and_then(IntegerLiteral::to_i128)
            .ok_or_else(|| self.expected("a number within i128 and with no suffix, as in `2*x`"))?;
        self.at += word.len();
        Ok(number)
    }

    /// A variable may be more than a name, as `s[0]` and `c as u8` are.
    fn variable(&mut self) -> Parsed {
        let (rest, word) = (self.rest(), self.word());
        let names = Vec::from_iter(self.scope.variables.iter().map(|v| v.text.as_str()));
        let starts = |name: &str| rest.starts_with(name) && name.len() >= word.len();
        // A `char` may also be written with no cast, or before another.
        let variables = self.scope.variables.iter().enumerate();
        let spellings = variables.flat_map(|(index, v)| [(index, &*v.text), (index, v.name())]);
        let found = spellings.filter(|(_, name)| starts(name));
        let Some((index, name)) = found.max_by_key(|(_, name)| name.len()) else {
            let names = names.join("`, `");
            return Err(self.expected(&format!("`#`, `?`, a number or a variable (`{names}`)")));
        };
        self.at += name.len();
        Ok(index)
    }

    /// `None` for `b"#"`.
    fn byte_string(&mut self) -> Parsed<Option<Vec<i128>>> {
        if self.take("b\"#\"") {
            return Ok(None);
        }
        let rest = self.rest();
        for (end, _) in rest.match_indices('"') {
            if let Ok(literal) = syn::parse_str::<syn::LitByteStr>(&rest[..=end]) {
                self.at += end + 1;
                return Ok(Some(literal.value().into_iter().map(i128::from).collect()));
            }
        }
        let problem = "this is no byte string; write `b\"#\"[…]`, or give its bytes in ASCII";
        Err(Mistake(self.at, problem.into()))
    }

    /// What follows `[`. `None` for `[#]`.
    fn array(&mut self) -> Parsed<Option<Vec<i128>>> {
        let mut entries = Vec::new();
        if !self.take("#") {
            while entries.is_empty() || self.take(",") {
                let sign = if self.take("-") { -1 } else { 1 };
                entries.push(sign * self.number()?);
            }
        }
        if !self.take("]") {
            return Err(self.expected("`]`: an array is `[#]`, or lists all its numbers"));
        }
        Ok(Some(entries).filter(|entries| !entries.is_empty()))
    }

    fn lookup(&mut self, table: TableSyntax, entries: Option<Vec<i128>>, at: usize) -> Parsed {
        self.require("[")?;
        let holes_before = self.names.len();
        let index = self.expression(None)?;
        self.require("]")?;
        if entries.is_none() {
            let text = String::from_iter(self.text[at..self.at].split_whitespace());
            let is_new = self.names.len() > holes_before;
            let first = self.free_lookup.replace(text.clone());
            if first.is_some_and(|first| first != text || is_new) {
                let problem = "a shape has one table to find; repeat its lookup exactly, \
                    and name any constant in the index, as in `#A`";
                return Err(Mistake(at, problem.into()));
            }
        }
        self.add(NodeKind::Lookup(table, entries, index), at)
    }

    fn add(&mut self, kind: NodeKind, at: usize) -> Parsed {
        let nodes = &mut self.shape.nodes;
        let number = nodes.len();
        if number == MAX_NODES {
            let problem = format!("it has over {MAX_NODES} parts; search for a part of it");
            return Err(Mistake(at, problem));
        }
        let operands = match kind {
            NodeKind::Variable(_) | NodeKind::Literal(_) | NodeKind::Hole(_) => vec![],
            NodeKind::Unary(_, a) | NodeKind::Cast(a, _) | NodeKind::Lookup(_, _, a) => vec![a],
            NodeKind::Binary(_, a, b) | NodeKind::Compare(_, a, b) => vec![a, b],
        };
        for &operand in &operands {
            nodes[operand].parent = Some(number);
        }
        nodes.push(ShapeNode {
            kind,
            ty: Integer::I32,
            parent: None,
            first: operands.first().map_or(number, |&a| nodes[a].first),
            at,
        });
        Ok(number)
    }

    /// Skips spaces, and returns what is left.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    /// The name or number that comes next, if any.
    fn word(&mut self) -> &'a str {
        let rest = self.rest();
        let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_');
        &rest[..end.unwrap_or(rest.len())]
    }

    fn take(&mut self, symbol: &str) -> bool {
        let is_next = self.rest().starts_with(symbol);
        self.at += if is_next { symbol.len() } else { 0 };
        is_next
    }

    fn require(&mut self, symbol: &str) -> Parsed<()> {
        match self.take(symbol) {
            true => Ok(()),
            false => Err(self.expected(&format!("`{symbol}`"))),
        }
    }

    fn expected(&mut self, what: &str) -> Mistake {
        let found = match (self.word(), self.rest().chars().next()) {
            (_, None) => "the end".into(),
            ("", Some(symbol)) => format!("`{}`", symbol.escape_debug()),
            (word, _) => format!("`{word}`"),
        };
        Mistake(self.at, format!("found {found}; write {what}"))
    }
}
