//! From a form for each gap to the sites' programs, and from one candidate to its text.

use std::ops::Range;

use golf_source::operator::Precedence;

use super::forms::{Form, FormNode, Forms, Leaf};
use super::portable::machine::{Instruction, Operation};
use super::{Context, Sketch, Type};

const ANY: Range<i64> = 0..i64::MAX;

/// A form for each of some gaps. With a choice for each of their leaves, it is a candidate.
#[derive(Clone, Default)]
pub(super) struct Outline {
    /// Each gap that has a form, with the number of its first leaf.
    gaps: Vec<(usize, Form, usize)>,
    /// What each leaf may be.
    pub(super) leaves: Vec<Range<i64>>,
}

impl Outline {
    pub(super) fn push(&mut self, gap: usize, form: Form, forms: &Forms) {
        self.gaps.push((gap, form, self.leaves.len()));
        self.add_leaves(&form, forms, ANY);
    }

    /// Holds a constant gap at one value.
    pub(super) fn push_pinned(&mut self, gap: usize, value: i64, forms: &Forms) {
        self.gaps.push((gap, forms.digit(), self.leaves.len()));
        self.leaves.push(value..value + 1);
    }

    pub(super) fn pop(&mut self) {
        let first_leaf = self.gaps.pop().map_or(0, |(_, _, first_leaf)| first_leaf);
        self.leaves.truncate(first_leaf);
    }

    /// What its candidates add to the program. A pinned constant counts as one digit.
    pub(super) fn bytes(&self, forms: &[Forms]) -> usize {
        self.gaps
            .iter()
            .map(|(gap, form, _)| forms[*gap].bytes_in_place(form))
            .sum()
    }

    /// Of literals, it takes only the `useful` ones.
    fn add_leaves(&mut self, form: &Form, forms: &Forms, useful: Range<i64>) {
        match form.node {
            FormNode::Leaf(leaf) => {
                let Leaf {
                    operation, choices, ..
                } = &forms.leaves[usize::from(leaf)];
                let useful = if *operation == Operation::ChosenLiteral {
                    useful
                } else {
                    ANY
                };
                self.leaves
                    .push(choices.start.max(useful.start)..choices.end.min(useful.end));
            }
            FormNode::Unary(_, inner) => self.add_leaves(forms.get(inner), forms, ANY),
            FormNode::Binary(operation, a, b) => {
                let bits = forms.types[usize::from(form.ty)].arithmetic(false).bits;
                let [first, second] = useful_literals(operation, bits.into());
                self.add_leaves(forms.get(a), forms, first);
                self.add_leaves(forms.get(b), forms, second);
            }
        }
    }

    /// Writes each site's program, which is empty if one of its gaps has no form yet.
    pub(super) fn compile(
        &self,
        sketch: &Sketch,
        forms: &[Forms],
        programs: &mut Vec<Vec<Instruction>>,
    ) {
        programs.resize(sketch.sites.len(), Vec::new());
        for (site, program) in sketch.sites.iter().zip(programs) {
            program.clear();
            let mut compiler = Compiler {
                program,
                wrapping: sketch.wrapping,
            };
            let mut write_gap = |compiler: &mut Compiler, gap: usize| {
                let (_, form, first_leaf) = self.gaps.iter().find(|(other, ..)| *other == gap)?;
                compiler.form(form, &forms[gap], &mut { *first_leaf });
                Some(())
            };
            if compiler.context(&site.context, &mut write_gap).is_none() {
                program.clear();
            }
        }
    }

    /// The text of each gap.
    pub(super) fn print(&self, sketch: &Sketch, forms: &[Forms], choices: &[i64]) -> Vec<String> {
        let mut texts = vec![String::new(); sketch.gaps.len()];
        for (gap, form, first_leaf) in &self.gaps {
            let terms = &sketch.sites[sketch.gaps[*gap].site].terms;
            texts[*gap] = print(
                form,
                &forms[*gap],
                terms,
                &mut choices[*first_leaf..].iter(),
            );
        }
        texts
    }
}

/// For each operand. Any other literal panics, or gives what a shorter filling does.
fn useful_literals(operation: Operation, bits: i64) -> [Range<i64>; 2] {
    use Operation::*;
    let from = |least| least..i64::MAX;
    match operation {
        Mul => [from(2), from(2)],
        Div | Rem | Pow => [from(1), from(2)],
        Add | And | Xor | Or => [from(1), from(1)],
        Sub => [ANY, from(1)],
        Shl | Shr => [from(1), 1..bits],
        _ => [ANY, ANY],
    }
}

pub(super) struct Compiler<'a> {
    pub(super) program: &'a mut Vec<Instruction>,
    pub(super) wrapping: bool,
}

impl Compiler<'_> {
    pub(super) fn push(&mut self, operation: Operation, ty: Type, argument: usize) {
        let (arithmetic, argument) = (ty.arithmetic(self.wrapping), argument as u8);
        self.program.push(Instruction {
            operation,
            arithmetic,
            argument,
        });
    }

    pub(super) fn context(
        &mut self,
        context: &Context,
        write_gap: &mut impl FnMut(&mut Self, usize) -> Option<()>,
    ) -> Option<()> {
        match context {
            Context::Gap(gap) => write_gap(self, *gap)?,
            Context::Term(term) => self.push(Operation::Term, Type::Bool, *term),
            Context::Operation(operation, ty, operands) => {
                operands
                    .iter()
                    .try_for_each(|operand| self.context(operand, write_gap))?;
                self.push(*operation, *ty, 0);
            }
        }
        Some(())
    }

    fn form(&mut self, form: &Form, forms: &Forms, next_leaf: &mut usize) {
        let type_of = |form: &Form| forms.types[usize::from(form.ty)];
        match form.node {
            FormNode::Leaf(leaf) => {
                self.push(
                    forms.leaves[usize::from(leaf)].operation,
                    type_of(form),
                    *next_leaf,
                );
                *next_leaf += 1;
            }
            FormNode::Unary(operation, inner) => {
                let inner = forms.get(inner);
                self.form(inner, forms, next_leaf);
                self.push(
                    operation,
                    type_of(if operation == Operation::Cast {
                        form
                    } else {
                        inner
                    }),
                    0,
                );
            }
            FormNode::Binary(operation, a, b) => {
                self.form(forms.get(a), forms, next_leaf);
                self.form(forms.get(b), forms, next_leaf);
                self.push(operation, type_of(forms.get(a)), 0);
            }
        }
    }
}

fn print(
    form: &Form,
    forms: &Forms,
    terms: &[super::Term],
    choices: &mut std::slice::Iter<i64>,
) -> String {
    let ty = forms.types[usize::from(form.ty)];
    let (operation, first, second) = match form.node {
        FormNode::Leaf(leaf) => {
            let choice = choices.next().copied().unwrap_or(0);
            return match (forms.leaves[usize::from(leaf)].operation, ty) {
                (Operation::ChosenTerm, _) => terms[choice as usize].text.clone(),
                (_, Type::Char) => format!("{:?}", char::from(choice as u8)),
                _ => choice.to_string(),
            };
        }
        FormNode::Unary(operation, inner) => (operation, forms.get(inner), None),
        FormNode::Binary(operation, a, b) => (operation, forms.get(a), Some(forms.get(b))),
    };
    let ([around_first, around_second], (symbol, precedence)) =
        (operation.parentheses(first, second), operation.spelling());
    let mut operand = |form, is_enclosed| match (print(form, forms, terms, choices), is_enclosed) {
        (text, true) => format!("({text})"),
        (text, false) => text,
    };
    let first = operand(first, around_first);
    let second = second.map_or(String::new(), |second| operand(second, around_second));
    match precedence {
        Precedence::Prefix => format!("{symbol}{first}"),
        Precedence::Cast if first.ends_with([')', ']']) => format!("{first}{symbol}{ty}"),
        Precedence::Cast => format!("{first} {symbol}{ty}"),
        Precedence::Atom => format!("{first}{symbol}{second})"),
        // Without the space, this would open a comment.
        _ if symbol == "/" && second.starts_with('*') => format!("{first}/ {second}"),
        _ => format!("{first}{symbol}{second}"),
    }
}
