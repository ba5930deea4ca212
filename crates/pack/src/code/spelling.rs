//! Writes a piece of code in the type and the place that it is needed in.

use golf_source::integer::Integer;
use golf_source::operator::Precedence;

use super::{Bounds, Code, types_holding};

#[derive(Clone)]
pub(crate) struct Spelling {
    pub(crate) text: String,
    pub(crate) ty: CodeType,
    pub(crate) precedence: Precedence,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CodeType {
    Own(Integer),
    /// It has this type only where that is expected of it, as a literal does.
    Inferred(Integer),
    Bool,
    Char,
}

impl Spelling {
    pub(crate) fn new(text: String, ty: CodeType, precedence: Precedence) -> Self {
        Self {
            text,
            ty,
            precedence,
        }
    }

    /// A variable whose type its one use decides.
    pub(super) fn inferred(name: &str, bounds: Bounds) -> impl Iterator<Item = Self> {
        let spell = |ty| Self::new(name.into(), CodeType::Inferred(ty), Precedence::Atom);
        types_holding(bounds).map(spell)
    }

    /// Where nothing is expected of it, an integer falls back to `i32`.
    fn stands_alone(&self) -> bool {
        !matches!(self.ty, CodeType::Inferred(ty) if ty != Integer::I32)
    }

    fn is_integer(&self) -> bool {
        matches!(self.ty, CodeType::Own(_) | CodeType::Inferred(_))
    }

    fn bytes_at(&self, least: Precedence) -> usize {
        self.text.len() + 2 * usize::from(self.precedence < least)
    }

    /// In parentheses, if it binds more loosely than `least`.
    pub(crate) fn at(&self, least: Precedence) -> String {
        match self.precedence < least {
            true => format!("({})", self.text),
            false => self.text.clone(),
        }
    }
}

impl Code {
    fn shortest(&self, least: Precedence, fits: impl Fn(&Spelling) -> bool) -> Option<&Spelling> {
        let fitting = self.spellings.iter().filter(|spelling| fits(spelling));
        fitting.min_by_key(|spelling| spelling.bytes_at(least))
    }

    /// The shortest spelling that has an integer type whatever its place.
    pub(crate) fn shortest_own(&self) -> Option<Spelling> {
        let rank = |own: &Spelling| (own.text.len(), own.ty != CodeType::Own(Integer::USIZE));
        let all = types_holding(self.bounds).filter_map(|ty| self.own(ty, Precedence::Jump));
        all.min_by_key(rank)
    }

    /// `… as target`
    pub(super) fn cast(&self, target: &str) -> Option<String> {
        let inner = self.shortest(Precedence::Cast, Spelling::stands_alone)?;
        let inner = inner.at(Precedence::Cast);
        let space = if inner.ends_with([')', ']']) { "" } else { " " };
        Some(format!("{inner}{space}as {target}"))
    }

    /// The `char` with this code, which must be ASCII.
    pub(crate) fn as_char(&self) -> Option<String> {
        Self::new(self.own(Integer::U8, Precedence::Cast), self.bounds).cast("char")
    }

    /// The spelling that is a `ty` whatever its place, and is shortest where `least` is needed.
    pub(crate) fn own(&self, ty: Integer, least: Precedence) -> Option<Spelling> {
        if !ty.holds(self.bounds.0) || !ty.holds(self.bounds.1) {
            return None;
        }
        let direct = self.shortest(least, |spelling| spelling.ty == CodeType::Own(ty));
        let cast = self.cast(&ty.to_string());
        let cast = cast.map(|text| Spelling::new(text, CodeType::Own(ty), Precedence::Cast));
        let both = direct.cloned().into_iter().chain(cast);
        both.min_by_key(|spelling| spelling.bytes_at(least))
    }

    pub(super) fn inferred(&self, ty: Integer, least: Precedence) -> Option<String> {
        let spelling = self.shortest(least, |spelling| spelling.ty == CodeType::Inferred(ty));
        Some(spelling?.at(least))
    }

    /// For a place that makes it a `ty`, such as beside another `ty` or between brackets.
    pub(crate) fn operand(&self, ty: Integer, least: Precedence) -> Option<String> {
        let own = self.own(ty, least).map(|own| own.at(least));
        let both = self.inferred(ty, least).into_iter().chain(own);
        both.min_by_key(String::len)
    }

    /// For a place that takes only a `ty`, where `as _` will do.
    pub(crate) fn argument(&self, ty: Integer) -> Option<String> {
        let both = [self.operand(ty, Precedence::Jump)?].into_iter();
        both.chain(self.cast("_")).min_by_key(String::len)
    }

    /// For a place that takes any integer type, such as the right of a shift.
    pub(crate) fn alone(&self, least: Precedence) -> Option<String> {
        let direct = self.shortest(least, |own| own.stands_alone() && own.is_integer());
        Some(direct.cloned().or_else(|| self.shortest_own())?.at(least))
    }

    /// The same value, always written in one way. A closure's parameter inside it then has one type.
    pub(crate) fn fixed_as(&self, ty: Integer) -> Self {
        Self::new(self.own(ty, Precedence::Jump), self.bounds).containing(self)
    }

    /// Adds the spellings of `other`, which has the same value and the same parts.
    pub(crate) fn or(mut self, other: Self) -> Self {
        self.spellings.extend(other.spellings);
        self
    }
}
