//! A piece of a decoder, with its shortest spelling in each type.
//!
//! A stage says only what to compute. This module places the casts, suffixes and parentheses, and
//! it uses a type only if that holds every value on the way.

mod arithmetic;
mod spelling;

use std::rc::Rc;

use golf_source::integer::{Integer, shortest_signed};
use golf_source::operator::{Op, Precedence};
pub(crate) use spelling::{CodeType, Spelling};

use crate::formulas::SmallTable;
use crate::packing::{Packing, Stage, StoredLiteral};

/// The least and the greatest value, inclusive.
pub(crate) type Bounds = (i128, i128);

#[derive(Clone, Default)]
pub(crate) struct Code {
    /// With none, the code cannot be written, and nor can any that is built from it.
    spellings: Vec<Spelling>,
    pub(crate) bounds: Bounds,
    /// Its left side, operator and constant, if it ends with those.
    last_step: Option<Rc<(Code, Op, i128)>>,
    /// Its high part, base and low digit, if it was joined from those. Dividing it needs no code then.
    digits: Option<Rc<(Code, i128, Code)>>,
    /// About how many rounds its innermost loop makes, or 0 if it has no loop.
    pub(crate) rounds: usize,
    /// The `let` statements that must come first.
    bindings: Vec<String>,
    /// The letters that a new name must avoid.
    letters: Vec<char>,
    pub(crate) stages: Vec<&'static Stage>,
    data: Vec<StoredLiteral>,
    /// The tables in it that are small enough for the search to find a formula.
    pub(crate) small_tables: Vec<SmallTable>,
}

/// The types that hold all these values.
pub(crate) fn types_holding((low, high): Bounds) -> impl Iterator<Item = Integer> {
    let all = Integer::ALL.iter().copied();
    all.filter(move |ty| ty.holds(low) && ty.holds(high))
}

pub(crate) fn bounds_of(values: impl IntoIterator<Item = i128>) -> Bounds {
    let widen = |(low, high): Bounds, (n, _): Bounds| (low.min(n), high.max(n));
    let points = values.into_iter().map(|n| (n, n));
    points.reduce(widen).unwrap_or_default()
}

/// After a type, `<` or `<<` would open generic arguments.
pub(crate) fn ends_in_type(text: &str) -> bool {
    (text.rsplit_once("as ")).is_some_and(|(_, last)| last.parse::<Integer>().is_ok())
}

impl Code {
    pub(crate) fn new(spellings: impl IntoIterator<Item = Spelling>, bounds: Bounds) -> Self {
        Self {
            spellings: Vec::from_iter(spellings),
            bounds,
            ..Self::default()
        }
    }

    /// An expression in the table's variables.
    pub(crate) fn term(spelling: Spelling, bounds: Bounds) -> Self {
        let letters = spelling.text.chars().filter(char::is_ascii_alphabetic);
        Self {
            letters: letters.collect(),
            ..Self::new([spelling], bounds)
        }
    }

    /// An expression that takes its type from its place, unless a suffix stands between `head` and `tail`.
    pub(crate) fn untyped(head: &str, tail: &str, bounds: Bounds) -> Self {
        let precedence = match head.starts_with('-') {
            true => Precedence::Prefix,
            false => Precedence::Atom,
        };
        let spell = |ty| {
            [
                Spelling::new(format!("{head}{tail}"), CodeType::Inferred(ty), precedence),
                Spelling::new(format!("{head}{ty}{tail}"), CodeType::Own(ty), precedence),
            ]
        };
        Self::new(types_holding(bounds).flat_map(spell), bounds)
    }

    pub(crate) fn number(n: i128) -> Self {
        Self::untyped(&shortest_signed(n), "", (n, n))
    }

    /// Records that the text of `part` is inside this code.
    pub(crate) fn containing(mut self, part: &Self) -> Self {
        fn merge<T: PartialEq + Clone>(own: &mut Vec<T>, others: &[T]) {
            for other in others {
                if !own.contains(other) {
                    own.push(other.clone());
                }
            }
        }
        self.rounds = self.rounds.max(part.rounds);
        merge(&mut self.bindings, &part.bindings);
        merge(&mut self.letters, &part.letters);
        merge(&mut self.stages, &part.stages);
        merge(&mut self.data, &part.data);
        merge(&mut self.small_tables, &part.small_tables);
        self
    }

    /// Records a stage that was applied to the data before those inside this code.
    pub(crate) fn via(mut self, stage: &'static Stage) -> Self {
        self.stages.insert(0, stage);
        self
    }

    /// Records that it is a loop of this many rounds, each of which runs all its parts.
    pub(crate) fn looping(mut self, rounds: usize) -> Self {
        self.rounds = self.rounds.max(1).saturating_mul(rounds);
        self
    }

    pub(crate) fn holding(mut self, data: StoredLiteral) -> Self {
        self.data.push(data);
        self
    }

    /// The same code, in which only the data of `index` counts as data.
    pub(crate) fn with_data_of(mut self, index: &Self) -> Self {
        self.data.clone_from(&index.data);
        self
    }

    /// The same code, from which no name that `other` uses will be chosen.
    pub(crate) fn avoiding(&self, other: &Self) -> Self {
        self.clone().containing(&Self {
            letters: other.letters.clone(),
            ..Self::default()
        })
    }

    /// A name that this code does not use, and now reserves.
    pub(crate) fn new_name(&mut self) -> String {
        let mut names = ('a'..='z').chain('A'..='Z').chain('α'..);
        let name = names.find(|name| !self.letters.contains(name));
        self.letters.extend(name);
        String::from_iter(name)
    }

    /// Adds a `let` statement after those that it has.
    pub(crate) fn bind(&mut self, statement: String) {
        self.bindings.push(statement);
    }

    /// The same value, in a variable if that is shorter than writing it `uses` times.
    pub(crate) fn shared(&self, uses: usize) -> Self {
        let is_long = |own: &Spelling| (uses - 1) * own.text.len() > "{let a=;}".len() + uses;
        let mut bound = self.clone();
        if let Some(own) = self.shortest_own().filter(is_long) {
            // Most such values become an index, which would need a cast of its own.
            let is_near = |index: &Spelling| index.text.len() < own.text.len() + " as usize".len();
            let own = self
                .own(Integer::USIZE, Precedence::Jump)
                .filter(is_near)
                .unwrap_or(own);
            let name = bound.new_name();
            bound.last_step = None;
            bound.bind(format!("let {name}={};", own.text));
            bound.spellings = vec![Spelling::new(name, own.ty, Precedence::Atom)];
        }
        bound
    }

    /// `(range).fold(start,|total,item|body)`, where `body` makes the step from the total so far.
    /// `outer` is what the range is written from, and has reserved `item`.
    pub(crate) fn fold(
        mut outer: Self,
        (range, item): (&str, &str),
        (start, total_bounds): (i128, Bounds),
        body: impl FnOnce(Self) -> Self,
    ) -> Self {
        let total = outer.new_name();
        let body = body(Self {
            letters: outer.letters.clone(),
            ..Self::new(Spelling::inferred(&total, total_bounds), total_bounds)
        });
        let typed = (body.spellings.iter()).filter(|step| matches!(step.ty, CodeType::Own(_)));
        let spell = |step: &Spelling| {
            let (start, step_text) = (shortest_signed(start), body.within(&outer, &step.text));
            let text = format!("({range}).fold({start},|{total},{item}|{step_text})");
            Spelling::new(text, step.ty, Precedence::Atom)
        };
        Self::new(typed.map(spell), body.bounds).around(&outer, &body)
    }

    /// Records that it is written from `outer`, and has `body` in a closure with that body's own bindings.
    pub(crate) fn around(self, outer: &Self, body: &Self) -> Self {
        let bindings = Vec::new();
        self.containing(outer).containing(&Self {
            bindings,
            ..body.clone()
        })
    }

    /// `text`, which was written from this code, after those bindings that `outer` has not made.
    pub(crate) fn within(&self, outer: &Self, text: &str) -> String {
        let own = (self.bindings.iter()).filter(|binding| !outer.bindings.contains(binding));
        match String::from_iter(own.map(String::as_str)) {
            bindings if bindings.is_empty() => text.into(),
            bindings => format!("{{{bindings}{text}}}"),
        }
    }

    fn after_bindings(&self, text: &str) -> String {
        self.within(&Self::default(), text)
    }

    /// Its length with its bindings, as a `ty` if that is given and holds it.
    pub(crate) fn bytes(&self, ty: Option<Integer>) -> Option<usize> {
        let typed = ty.and_then(|ty| Some(self.operand(ty, Precedence::Jump)?.len()));
        let any = || self.spellings.iter().map(|own| own.text.len()).min();
        Some(typed.or_else(any)? + self.after_bindings("").len())
    }

    /// The whole expression, where a `returns` is expected. With `None`, any integer type will do.
    pub(crate) fn finish(&self, returns: Option<Integer>) -> Option<Packing> {
        let usual = [Integer::I32, Integer::U8, Integer::I64, Integer::U64];
        let types = usual.iter().chain(Integer::ALL).copied();
        let types = types.filter(|&ty| returns.is_none_or(|wanted| ty == wanted));
        let spellings = types.filter_map(|ty| Some((self.argument(ty)?, ty)));
        let (text, ty) = spellings.min_by_key(|(text, _)| text.len())?;
        Some(self.packing(&text, &ty.to_string()))
    }

    /// The whole expression as a `bool`, which is true where it is not zero.
    pub(crate) fn finish_bool(&self) -> Option<Packing> {
        let text = match self.spellings.iter().find(|own| own.ty == CodeType::Bool) {
            Some(truth) => truth.text.clone(),
            None => self.alone(Precedence::BitOr)? + ">0",
        };
        Some(self.packing(&text, "bool"))
    }

    /// The whole expression as the `char` with this code, where a `char` is expected.
    pub(crate) fn finish_char(&self) -> Option<Packing> {
        let direct = self.spellings.iter().find(|own| own.ty == CodeType::Char);
        let byte = self.own(Integer::U8, Precedence::Cast);
        let code = self.argument(Integer::U32);
        let texts = [
            direct.map(|own| own.text.clone()),
            byte.and_then(|byte| Self::new([byte], self.bounds).cast("_")),
            code.map(|code| format!("char::from_u32({code}).unwrap()")),
        ];
        let text = texts.into_iter().flatten().min_by_key(String::len)?;
        Some(self.packing(&text, "char"))
    }

    /// A result whose expression is `text`, which was written from this code.
    pub(crate) fn packing(&self, text: &str, returns: &str) -> Packing {
        Packing {
            text: self.after_bindings(text),
            returns: returns.into(),
            stages: self.stages.clone(),
            data: self.data.clone(),
        }
    }
}
