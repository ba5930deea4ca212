//! Reads what is round each gap: its site, the variables in scope, and the loops to be counted.
//!
//! All offsets here are in the sketch with its placeholders.

use std::ops::Range;

use golf_search::sketch::portable::machine::Operation;
use golf_search::sketch::{Context, Type};
use golf_source::bindings::{Bindings, Role};
use golf_source::operator::{Comparison, Op, Precedence};
use golf_source::syntax::{Tree, encloses, range, visit_arguments};
use golf_source::tokens;
use syn::visit::{self, Visit};
use syn::{Expr, UnOp};

/// The most variables that a gap is offered, the innermost first.
const MAX_VARIABLES: usize = 24;
/// A longer stretch of arithmetic is split into several sites.
const MAX_OPERANDS: usize = 12;

pub(super) struct Layout {
    pub(super) places: Vec<Surroundings>,
    /// In the order of the text. Those of a [`Context::Gap`] are the numbers of places, and no type is known yet.
    pub(super) sites: Vec<SiteLayout>,
    /// What to insert so that steps are counted.
    pub(super) counters: Vec<(usize, Counter)>,
    /// The place that ends the range of an outermost `for`, which prints.
    pub(super) bound: Option<usize>,
}

pub(super) struct Surroundings {
    pub(super) bytes: Range<usize>,
    /// The loosest filling that needs no parentheses.
    pub(super) loosest: Precedence,
    /// The variables in scope, and the reads in the code that the gap is over.
    pub(super) reads: Vec<String>,
    /// It was found where an expression stands.
    pub(super) is_expression: bool,
}

pub(super) struct SiteLayout {
    pub(super) bytes: Range<usize>,
    pub(super) context: Context,
    /// The bytes of each [`Context::Term`].
    pub(super) operands: Vec<Range<usize>>,
    /// For a site such as `a+=?`, whose value is that of `a+?`: the variable, which is its first operand.
    pub(super) assigned: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Counter {
    LoopBody,
    FunctionBody,
    ClosureStart,
    ClosureEnd,
}

struct Reader<'a> {
    text: &'a str,
    layout: Layout,
    /// How many loops, closures and functions the walk is in.
    depth: usize,
}

impl SiteLayout {
    pub(super) fn bare(place: usize, bytes: Range<usize>) -> Self {
        Self {
            bytes,
            context: Context::Gap(place),
            operands: Vec::new(),
            assigned: None,
        }
    }
}

impl Layout {
    /// `None` if the text does not parse. Call this with a deep stack.
    pub(super) fn of(text: &str, places: &[Range<usize>]) -> Option<Self> {
        let tree = Tree::parse(text)?;
        let bindings = Bindings::of(text, &tokens::lex(text).ok()?, &tree);
        let surroundings = |bytes: &Range<usize>| {
            let mut visible = Vec::from_iter(bindings.iter().filter(|binding| {
                (binding.is_variable() || binding.role == Role::Constant)
                    && bindings.is_visible(binding, bytes.start)
            }));
            visible.sort_by_key(|binding| binding.place.start.abs_diff(bytes.start));
            let reads = visible
                .iter()
                .take(MAX_VARIABLES)
                .map(|binding| binding.name.clone());
            // Inside a macro that golf cannot read, only an atom is safe.
            Surroundings {
                bytes: bytes.clone(),
                loosest: Precedence::Atom,
                reads: reads.collect(),
                is_expression: false,
            }
        };
        let layout = Self {
            places: places.iter().map(surroundings).collect(),
            sites: Vec::new(),
            counters: Vec::new(),
            bound: None,
        };
        let mut reader = Reader {
            text,
            layout,
            depth: 0,
        };
        tree.walk(&mut reader);
        let mut layout = reader.layout;
        for (number, bytes) in places.iter().enumerate() {
            if !layout.sites.iter().any(|site| encloses(&site.bytes, bytes)) {
                layout.sites.push(SiteLayout::bare(number, bytes.clone()));
            }
        }
        layout.sites.sort_by_key(|site| site.bytes.start);
        Some(layout)
    }
}

/// The operation, and whether it takes the operands the other way round.
fn operation(op: syn::BinOp) -> Option<(Operation, bool)> {
    Some(match Comparison::of(op) {
        Some(Comparison::Less) => (Operation::Greater, true),
        Some(Comparison::Greater) => (Operation::Greater, false),
        Some(Comparison::AtMost) => (Operation::AtLeast, true),
        Some(Comparison::AtLeast) => (Operation::AtLeast, false),
        Some(Comparison::Equal) => (Operation::Equal, false),
        Some(Comparison::Unequal) => (Operation::Unequal, false),
        None => (Operation::of(Op::of(op)?), false),
    })
}

fn tighter_than(precedence: Precedence) -> Precedence {
    use Precedence::*;
    let order = [
        Assign, Range, Or, And, Compare, BitOr, BitXor, BitAnd, Shift, Sum, Product, Cast,
    ];
    order
        .into_iter()
        .find(|&other| other > precedence)
        .unwrap_or(Prefix)
}

impl Reader<'_> {
    fn place_of(&self, expr: &Expr) -> Option<usize> {
        let bytes = matches!(expr, Expr::Paren(_)).then(|| range(expr))?;
        self.layout
            .places
            .iter()
            .position(|place| place.bytes == bytes)
    }

    fn has_gap(&self, bytes: &Range<usize>) -> bool {
        self.layout
            .places
            .iter()
            .any(|place| encloses(bytes, &place.bytes))
    }

    fn site(&self, expr: &Expr) -> Option<SiteLayout> {
        let (bytes, mut operands) = (range(expr), Vec::new());
        let Expr::Binary(e) = expr else {
            let context = self.context(expr, &mut operands)?;
            return Some(SiteLayout {
                bytes,
                context,
                operands,
                assigned: None,
            });
        };
        let symbol = self.text[range(&e.op)].strip_suffix('=');
        let compound = Op::ALL
            .into_iter()
            .find(|op| Some(op.symbol()) == symbol)
            .filter(|_| matches!(*e.left, Expr::Path(_)));
        let context = match compound {
            Some(op) => {
                let parts = [
                    self.context(&e.left, &mut operands)?,
                    self.context(&e.right, &mut operands)?,
                ];
                Context::Operation(Operation::of(op), Type::Bool, parts.into())
            }
            None => self.context(expr, &mut operands)?,
        };
        let assigned = compound.map(|_| self.text[range(&e.left)].to_owned());
        Some(SiteLayout {
            bytes,
            context,
            operands,
            assigned,
        })
    }

    /// `None` if a gap is inside anything but arithmetic.
    fn context(&self, expr: &Expr, operands: &mut Vec<Range<usize>>) -> Option<Context> {
        if let Some(place) = self.place_of(expr) {
            return Some(Context::Gap(place));
        }
        let bytes = range(expr);
        if !self.has_gap(&bytes) {
            // An operand is copied as it is, so its loops would go uncounted.
            let has_code =
                self.text[bytes.clone()].contains(['{', '|']) && !matches!(expr, Expr::Lit(_));
            operands.push(bytes);
            return (!has_code && operands.len() <= MAX_OPERANDS)
                .then_some(Context::Term(operands.len() - 1));
        }
        let mut of = |operation, ty, parts: &[&Expr], is_reversed| {
            let mut parts = parts
                .iter()
                .map(|part| self.context(part, operands))
                .collect::<Option<Vec<_>>>()?;
            if is_reversed {
                parts.reverse();
            }
            Some(Context::Operation(operation, ty, parts))
        };
        match expr {
            Expr::Binary(e) => operation(e.op).and_then(|(operation, is_reversed)| {
                of(operation, Type::Bool, &[&e.left, &e.right], is_reversed)
            }),
            Expr::Cast(e) => of(
                Operation::Cast,
                Type::Integer(self.text[range(&e.ty)].parse().ok()?),
                &[&e.expr],
                false,
            ),
            Expr::Paren(e) => self.context(&e.expr, operands),
            Expr::Unary(e) if matches!(e.op, UnOp::Neg(_)) => {
                of(Operation::Neg, Type::Bool, &[&e.expr], false)
            }
            Expr::Unary(e) if matches!(e.op, UnOp::Not(_)) => {
                of(Operation::Not, Type::Bool, &[&e.expr], false)
            }
            _ => None,
        }
    }

    fn visit_operand(&mut self, expr: &Expr, loosest: Precedence) {
        let Some(place) = self.place_of(expr) else {
            return self.visit_expr(expr);
        };
        let mut reads = Vec::new();
        self.reads_in(expr, &mut reads);
        let place = &mut self.layout.places[place];
        (place.loosest, place.is_expression) = (loosest, true);
        reads.into_iter().for_each(|read| {
            place
                .reads
                .extend((!place.reads.contains(&read)).then_some(read))
        });
    }

    /// The elements, fields and lengths that some arithmetic always reads.
    fn reads_in(&self, expr: &Expr, reads: &mut Vec<String>) {
        match expr {
            Expr::Binary(e) if operation(e.op).is_some() => [&e.left, &e.right]
                .into_iter()
                .for_each(|side| self.reads_in(side, reads)),
            Expr::Cast(syn::ExprCast { expr, .. })
            | Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Unary(syn::ExprUnary { expr, .. }) => self.reads_in(expr, reads),
            Expr::Field(_) | Expr::Index(_) => reads.push(self.text[range(expr)].into()),
            Expr::MethodCall(e) if e.method == "len" => reads.push(self.text[range(expr)].into()),
            _ => {}
        }
    }

    fn within_body(&mut self, visit: impl FnOnce(&mut Self)) {
        self.depth += 1;
        visit(self);
        self.depth -= 1;
    }

    fn count_in(&mut self, body: &syn::Block, counter: Counter) {
        self.layout.counters.push((range(body).start + 1, counter));
        self.within_body(|this| this.visit_block(body));
    }

    fn visit_function(&mut self, signature: &syn::Signature, body: &syn::Block) {
        if signature.constness.is_none() {
            self.depth += usize::from(signature.ident != "main");
            self.count_in(body, Counter::FunctionBody);
            self.depth -= usize::from(signature.ident != "main");
        }
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let bytes = range(expr);
        let is_in_site = self
            .layout
            .sites
            .last()
            .is_some_and(|site| encloses(&site.bytes, &bytes));
        if !is_in_site && self.has_gap(&bytes) {
            self.layout.sites.extend(self.site(expr));
        }
        match expr {
            _ if self.place_of(expr).is_some() => self.visit_operand(expr, Precedence::Jump),
            Expr::Binary(e) => {
                let precedence = Precedence::of_operator(e.op);
                let can_regroup =
                    matches!(Op::of(e.op), Some(Op::Add | Op::And | Op::Xor | Op::Or));
                let is_chained = precedence != Precedence::Compare;
                self.visit_operand(
                    &e.left,
                    if is_chained {
                        precedence
                    } else {
                        tighter_than(precedence)
                    },
                );
                self.visit_operand(
                    &e.right,
                    if can_regroup {
                        precedence
                    } else {
                        tighter_than(precedence)
                    },
                );
            }
            Expr::Cast(e) => self.visit_operand(&e.expr, Precedence::Cast),
            Expr::Unary(syn::ExprUnary { expr, .. })
            | Expr::Reference(syn::ExprReference { expr, .. }) => {
                self.visit_operand(expr, Precedence::Prefix)
            }
            Expr::MethodCall(e) => {
                self.visit_operand(&e.receiver, Precedence::Atom);
                e.args.iter().for_each(|argument| self.visit_expr(argument));
            }
            Expr::Closure(e) => {
                let body = range(&e.body);
                self.layout.counters.extend([
                    (body.start, Counter::ClosureStart),
                    (body.end, Counter::ClosureEnd),
                ]);
                // It may stand in a constant, where the depth is 0.
                self.depth += 2;
                self.visit_expr(&e.body);
                self.depth -= 2;
            }
            Expr::ForLoop(syn::ExprForLoop {
                expr: head, body, ..
            })
            | Expr::While(syn::ExprWhile {
                cond: head, body, ..
            }) if self.depth > 0 => {
                if let Expr::Range(syn::ExprRange { end: Some(end), .. }) = &**head
                    && self.depth == 1
                    && self.text[range(body)].contains("print")
                {
                    self.layout.bound = self.place_of(end).or(self.layout.bound);
                }
                self.visit_expr(head);
                self.count_in(body, Counter::LoopBody);
            }
            Expr::Loop(e) if self.depth > 0 => self.count_in(&e.body, Counter::LoopBody),
            Expr::Const(_) => {}
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_item(&mut self, item: &syn::Item) {
        let depth = std::mem::take(&mut self.depth);
        match item {
            syn::Item::Fn(function) => self.visit_function(&function.sig, &function.block),
            _ => visit::visit_item(self, item),
        }
        self.depth = depth;
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.visit_function(&method.sig, &method.block);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        visit_arguments(self, call);
    }
}
