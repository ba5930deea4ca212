//! A lookup in place of a `match` on literals.

use std::collections::BTreeMap;

use golf_source::quoted;
use syn::{Expr, ExprMatch};

use super::Proposer;
use super::arrays::split;
use crate::shorten::choice::{self, is_catch_all, panics};
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::rule::Chance::Maybe;
use crate::shorten::rule::Rule;
use crate::shorten::{format, literal};

const ARRAY: Rule = Rule::new(
    Maybe,
    "an array for `match`",
    "|x|match x{0=>5,1=>9,_=>7}",
    "|x|[5,9,7][x]",
);
const FIND: Rule = Rule::new(
    Maybe,
    "`find` for a `match` on characters",
    "|c|match c{'x'=>5,'A'=>9,_=>7}",
    r#"|c|"Ax".find(c).map_or(7,|a|[9,5][a])"#,
);
const NTH: Rule = Rule::new(
    Maybe,
    "`nth` for a `match` that gives words",
    r#"|x|match x{0=>"no",1=>"one",_=>"many"}"#,
    r#"|x|"no one".split(' ').nth(x).unwrap_or("many")"#,
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[ARRAY, FIND, NTH],
    edits,
};

const MAX_ENTRIES: usize = 64;

struct MatchTable<'a> {
    draft: &'a Draft<'a>,
    /// The text of what is matched, in parentheses.
    subject: String,
    /// By each key, or the code of its character.
    values: BTreeMap<i128, &'a Expr>,
    /// The value for any other key.
    default: Option<&'a Expr>,
}

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for expr in &draft.outline().exprs {
        // A conversion of the result may become part of the lookup.
        let Expr::Match(choice) = format::shown(expr) else {
            continue;
        };
        let Some(table) = MatchTable::of(draft, choice) else {
            continue;
        };
        let has_characters = draft.text_of(&choice.arms[0].pat).starts_with('\'');
        if let Expr::Match(_) = expr {
            edits.extend(draft.in_place_of(
                ARRAY,
                expr,
                [table.by_offset(), table.by_remainder()].concat(),
            ));
            edits.extend(
                draft.in_place_of(
                    FIND,
                    expr,
                    table
                        .by_find()
                        .filter(|_| has_characters)
                        .unwrap_or_default(),
                ),
            );
        }
        edits.extend(draft.in_place_of(NTH, expr, table.by_nth().unwrap_or_default()));
    }
    edits
}

impl<'a> MatchTable<'a> {
    fn of(draft: &'a Draft<'a>, choice: &'a ExprMatch) -> Option<Self> {
        let (mut values, mut default) = (BTreeMap::new(), None);
        for arm in choice.arms.iter().filter(|arm| !panics(&arm.body)) {
            if is_catch_all(&arm.pat) {
                default = Some(&*arm.body);
                break;
            }
            for key in choice::keys(&arm.pat)?
                .into_iter()
                .flatten()
                .take(MAX_ENTRIES + 1)
            {
                values.entry(key).or_insert(&*arm.body);
            }
        }
        let subject = format!("({})", draft.text_of(&choice.expr));
        (2..=MAX_ENTRIES).contains(&values.len()).then_some(Self {
            draft,
            subject,
            values,
            default,
        })
    }

    /// The first key and the last.
    fn span(&self) -> (i128, i128) {
        let mut keys = self.values.keys().copied();
        let first = keys.next().unwrap_or_default();
        (first, keys.last().unwrap_or(first))
    }

    /// An array in which the default, or else the shortest value, fills the gaps.
    fn array(&self, slots: impl Iterator<Item = Option<&'a Expr>>) -> String {
        let shortest = self
            .values
            .values()
            .copied()
            .min_by_key(|value| self.draft.text_of(value).len());
        let filler = self
            .default
            .filter(|value| !matches!(value, Expr::Return(_)))
            .or(shortest);
        let texts = slots
            .filter_map(|slot| slot.or(filler))
            .map(|value| self.draft.text_of(value));
        format!("[{}]", Vec::from_iter(texts).join(","))
    }

    /// The subject less `start`, with and without a cast.
    fn indices(&self, start: i128) -> [String; 2] {
        let offset = if start == 0 {
            String::new()
        } else {
            format!("{:+}", -start)
        };
        ["", "as usize"].map(|cast| format!("{}{cast}{offset}", self.subject))
    }

    /// The keys that a table may start from, if it is not to be too long.
    fn starts(&self) -> Vec<i128> {
        let (first, last) = self.span();
        let mut starts = vec![first];
        starts.extend((1..4).contains(&first).then_some(0));
        starts.retain(|start| last - start < MAX_ENTRIES as i128);
        starts
    }

    fn by_offset(&self) -> Vec<String> {
        let (mut texts, last) = (Vec::new(), self.span().1);
        for start in self.starts() {
            let through = |end| self.array((start..=end).map(|key| self.values.get(&key).copied()));
            for index in self.indices(start) {
                texts.push(format!("{}[{index}]", through(last)));
                let Some(default) = self.default else {
                    continue;
                };
                let (subject, default) = (&self.subject, self.draft.text_of(default));
                texts.extend([
                    format!("{}[{index}]", through(last + 1)),
                    format!("{}[({index}).min({})]", through(last + 1), last + 1 - start),
                    format!(
                        "if {subject}>{last}{{{default}}}else{{{}[{index}]}}",
                        through(last)
                    ),
                ]);
            }
        }
        texts
    }

    /// With the smallest modulus that keeps different values apart, and leaves a slot for any default.
    fn by_remainder(&self) -> Vec<String> {
        let slots = |modulus: usize| {
            let mut slots = vec![None; modulus];
            for (key, &value) in &self.values {
                let earlier = slots[key.rem_euclid(modulus as i128) as usize].replace(value);
                if earlier
                    .is_some_and(|earlier| self.draft.text_of(earlier) != self.draft.text_of(value))
                {
                    return None;
                }
            }
            (self.default.is_none() || slots.iter().any(Option::is_none)).then_some(slots)
        };
        let Some(slots) = (2..=2 * self.values.len()).find_map(slots) else {
            return Vec::new();
        };
        let (modulus, array) = (slots.len(), self.array(slots.into_iter()));
        self.indices(0)
            .map(|index| format!("{array}[{index}%{modulus}]"))
            .into()
    }

    fn by_find(&self) -> Option<Vec<String>> {
        let key = |&code| u8::try_from(code).ok().filter(u8::is_ascii).map(char::from);
        let keys: String = self.values.keys().map(key).collect::<Option<_>>()?;
        let found = format!(
            "{}.find({})",
            quoted::string(&keys, self.draft.charset),
            self.subject
        );
        let values = || self.values.values().copied().map(Some);
        let array = self.array(values());
        let Some(default) = self.default else {
            return Some(vec![format!("{array}[{found}.unwrap()]")]);
        };
        let (index, longer) = (
            self.draft.unused_names().next()?,
            self.array(values().chain([None])),
        );
        Some(vec![
            format!(
                "{found}.map_or({},|{index}|{array}[{index}])",
                self.draft.text_of(default)
            ),
            format!("{longer}[{found}.unwrap_or({})]", keys.len()),
        ])
    }

    fn by_nth(&self) -> Option<Vec<String>> {
        let default = match self.default? {
            Expr::Return(leave) => self.draft.text_of(leave.expr.as_ref()?),
            value => self.draft.text_of(value),
        };
        let word = |key| {
            self.values.get(&key).map_or(Some(String::new()), |value| {
                literal::string(format::shown(value))
            })
        };
        let mut texts = Vec::new();
        for start in self.starts() {
            let words: Vec<_> = (start..=self.span().1).map(word).collect::<Option<_>>()?;
            let [index, _] = self.indices(start);
            for words in split(&words, self.draft.charset) {
                for index in [index.clone(), format!("({index})as _")] {
                    texts.push(format!("{words}.nth({index}).unwrap_or({default})"));
                    texts.push(format!("{words}.nth({index}).map_or({default},<_>::from)"));
                }
            }
        }
        Some(texts)
    }
}
