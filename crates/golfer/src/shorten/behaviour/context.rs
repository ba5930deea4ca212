//! Finds the values that are used only in a comparison, a remainder, a mask or an index, so that
//! other values would do as well.

use std::collections::HashMap;
use std::ops::Range;

use golf_search::ValueSet;
use golf_source::integer::{Integer, IntegerLiteral};
use golf_source::operator::{Comparison, Op};
use golf_source::syntax::{range, visit_arguments, without_parentheses};
use syn::visit::{self, Visit};
use syn::{Expr, Lit, Pat, Stmt};

use crate::shorten::edit::Draft;
use crate::shorten::literal;

/// Values from 0 to this are compared, to find those that do as well as a row's own.
const LARGEST_COMPARED: i128 = 255;

/// An operation that uses a value, and cannot tell it from some other values.
#[derive(Clone)]
enum Observer {
    /// The value is on the left of this operator, and the literal on its right.
    Arithmetic(Op, i128),
    Comparison(Comparison, i128),
    /// It chooses among these elements. Equal elements have the same number.
    Index(Vec<usize>),
}

/// The observers of each expression that has no other use, by its bytes.
pub(super) struct Observers(HashMap<Range<usize>, Vec<Observer>>);

struct ObserverFinder<'a> {
    draft: &'a Draft<'a>,
    observers: HashMap<Range<usize>, Vec<Observer>>,
}

impl Observers {
    pub(super) fn of(draft: &Draft) -> Self {
        let mut finder = ObserverFinder {
            draft,
            observers: HashMap::new(),
        };
        draft.walk(&mut finder);
        Self(finder.observers)
    }

    /// For each of the `values` of the expression at `bytes`, those that would have the same effect.
    pub(super) fn allowed(
        &self,
        bytes: &Range<usize>,
        values: &[i128],
        ty: Integer,
    ) -> Option<Vec<ValueSet>> {
        let observers = self.0.get(bytes)?;
        let effect = |value| Vec::from_iter(observers.iter().map(|observer| observer.sees(value)));
        let mut alike = HashMap::<_, Vec<_>>::new();
        for value in 0..=LARGEST_COMPARED {
            alike.entry(effect(value)).or_default().push((value, value));
        }
        if observers.iter().all(Observer::is_small_comparison) {
            let above = (LARGEST_COMPARED, i128::MAX);
            alike
                .entry(effect(LARGEST_COMPARED))
                .or_default()
                .push(above);
        }
        let set = |&value: &i128| {
            let others = alike.get(&effect(value)).into_iter().flatten().copied();
            ValueSet::union(others.chain([(value, value)]))?.within(ty)
        };
        values.iter().map(set).collect()
    }
}

impl Observer {
    /// `None` where it panics.
    fn sees(&self, value: i128) -> Option<i128> {
        match *self {
            Self::Index(ref elements) => Some(*elements.get(usize::try_from(value).ok()?)? as i128),
            Self::Arithmetic(op, n) => op.apply(value, n, Integer::I128, false),
            Self::Comparison(comparison, n) => Some(comparison.holds(value, n).into()),
        }
    }

    /// Whether all the values from [`LARGEST_COMPARED`] up look the same to it.
    fn is_small_comparison(&self) -> bool {
        matches!(self, Self::Comparison(_, ..LARGEST_COMPARED))
    }
}

/// Each element's first place.
fn numbered<T: PartialEq>(elements: &[T]) -> Observer {
    let first = |element| elements.iter().position(|other| other == element);
    Observer::Index(elements.iter().filter_map(first).collect())
}

impl ObserverFinder<'_> {
    /// The operand of `expr`, if `expr` only observes it.
    fn observed<'e>(&self, expr: &'e Expr) -> Option<(&'e Expr, Observer)> {
        match expr {
            Expr::Binary(e) => {
                let n = IntegerLiteral::of_token(literal::token(&e.right)?)?.to_i128()?;
                let observer = match Op::of(e.op) {
                    Some(op @ (Op::Rem | Op::Div | Op::And)) => Observer::Arithmetic(op, n),
                    _ => Observer::Comparison(Comparison::of(e.op)?, n),
                };
                let loses_something =
                    (0..LARGEST_COMPARED).any(|value| observer.sees(value) != Some(value));
                loses_something.then_some((&e.left, observer))
            }
            Expr::Index(e) => {
                let observer = match (&*e.expr, literal::token(&e.expr)) {
                    (Expr::Array(array), _) => numbered(&Vec::from_iter(
                        array
                            .elems
                            .iter()
                            .map(|element| self.draft.text_of(element)),
                    )),
                    (_, Some(Lit::ByteStr(bytes))) => numbered(&bytes.value()),
                    _ => return None,
                };
                Some((&e.index, observer))
            }
            _ => None,
        }
    }

    /// The observers of `name` within these bytes, if it is mentioned nowhere else in them.
    fn observers_of(&self, name: &str, bytes: Range<usize>) -> Option<Vec<Observer>> {
        let mut observers = Vec::new();
        for token in self
            .draft
            .tokens
            .iter()
            .filter(|token| bytes.contains(&token.offset))
        {
            if token.text == name {
                observers.extend_from_slice(self.observers.get(&(token.offset..token.end()))?);
            } else if token.text.contains(&format!("{{{name}"))
                || token.text.contains(&format!("{name}$"))
            {
                return None;
            }
        }
        Some(observers).filter(|observers| !observers.is_empty())
    }
}

impl Visit<'_> for ObserverFinder<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        if let Some((operand, observer)) = self.observed(expr) {
            self.observers
                .insert(range(without_parentheses(operand)), vec![observer]);
        }
        visit::visit_expr(self, expr);
    }

    fn visit_block(&mut self, block: &syn::Block) {
        visit::visit_block(self, block);
        let end = range(block).end;
        for statement in &block.stmts {
            if let Stmt::Local(local) = statement
                && let (Pat::Ident(variable), Some(init)) = (&local.pat, &local.init)
                && let Some(observers) =
                    self.observers_of(&variable.ident.to_string(), range(local).end..end)
            {
                self.observers.insert(range(&init.expr), observers);
            }
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        visit_arguments(self, call);
    }
}

#[cfg(test)]
#[rstest::rstest]
#[case("|a|g(a)>2", 7, Some("3..=255"))]
#[case("|a|g(a)%100", 7, Some("7|107|207"))]
#[case("|a|[5,6,5,8][g(a)]", 2, Some("0|2"))]
#[case("|a|{let b=g(a);if b<9{b%4}else{0}}", 1, Some("1|5"))]
#[case("|a|{let b=g(a);if b<9{b}else{0}}", 1, None)]
#[case(r#"|a|{let b=g(a);print!("{b}");b<9}"#, 1, None)]
#[case("|a|g(a)+1", 1, None)]
fn a_use_allows_other_values(#[case] text: &str, #[case] value: i128, #[case] set: Option<&str>) {
    let draft = Draft::new(text, Default::default(), Default::default()).unwrap();
    let start = text.find("g(a)").unwrap();
    let sets = Observers::of(&draft).allowed(&(start..start + 4), &[value], Integer::U8);
    assert_eq!(sets.map(|sets| sets[0].to_string()).as_deref(), set);
}
