//! Turns a traced table into a task for the search, and its results back into code.

use std::collections::BTreeMap;

use golf_pack::words::TextType;
use golf_search::{Found, Question, Request, ResultForm, ValueSet};
use golf_source::integer::Integer;
use golf_source::quoted::{self, Charset};
use golf_source::tokens;

use super::coarser;
use crate::search_task::SearchTask;
use crate::search_task::column::TermColumn;
use crate::shorten::edit::Draft;
use crate::shorten::trials::Trials;
use crate::trace::TracedValue;
use crate::trace::tables::{KeyColumn, TracedCell, TracedTable};

/// How many more places a reordered array may have, so that a shorter index fits.
const SPARE_ELEMENTS: u32 = 2;

/// Makes the task for each of a draft's tables.
pub(super) struct TaskMaker {
    pub(super) charset: Charset,
    /// Overflow wraps.
    wrapping: bool,
    /// Nothing in the draft names `i32`, so a variable of that type would take another that is asked of it.
    has_open_integers: bool,
}

/// For a site's values and their type, the values that would do as well.
pub(super) type Allowed<'a> = &'a dyn Fn(&[i128], Integer) -> Option<Vec<ValueSet>>;

pub(super) struct SiteTask {
    pub(super) search: SearchTask<'static>,
    /// What makes the search's result into the site's type, such as `as char`.
    conversion: &'static str,
    /// Each key that is read through one reference. Operators take it without the `*` too.
    references: Vec<String>,
    /// The keys that are words.
    pub(super) text_keys: Vec<String>,
    /// Each row's word. For a choice, it is the code of the element that the row picks.
    pub(super) labels: Vec<String>,
    is_a_choice: bool,
}

pub(super) fn is_constant(table: &TracedTable) -> bool {
    table.values.iter().all(|cell| *cell == table.values[0])
}

/// The ways to write the value of a table that [`is_constant`].
pub(super) fn constant(table: &TracedTable, charset: Charset) -> Vec<String> {
    let cell = &table.values[0];
    match &cell.value {
        TracedValue::Signed(n, ty) => vec![n.to_string(), format!("{n}{ty}")],
        TracedValue::Unsigned(n, ty) => vec![n.to_string(), format!("{n}{ty}")],
        TracedValue::Bool(truth) => vec![if *truth { "1>0" } else { "0>1" }.into()],
        TracedValue::Char(c) => vec![format!("'{}'", quoted::character(*c, '\'', charset))],
        TracedValue::Text(text) => {
            let literal = quoted::string(text, charset);
            let owned = [".into()", ".to_owned()"].map(|call| format!("{literal}{call}"));
            let owned = owned.into_iter().filter(|_| cell.is_owned_text);
            std::iter::once(literal.clone()).chain(owned).collect()
        }
        TracedValue::F32(_) | TracedValue::F64(_) => Vec::new(),
    }
}

impl TaskMaker {
    pub(super) fn new(trials: &Trials, draft: &Draft) -> Self {
        let manifest = &trials.judge.challenge().manifest;
        Self {
            charset: draft.charset,
            wrapping: manifest.optimize,
            has_open_integers: !draft.text.contains("i32")
                && !manifest.signature.to_string().contains("i32"),
        }
    }

    /// The table is that of an index into `elements`. The task is for any index that tells them apart.
    pub(super) fn task_for_choice(
        &self,
        table: &TracedTable,
        elements: Vec<String>,
    ) -> Option<SiteTask> {
        let task = self
            .task_for(&table.keys, &table.values, &|_, _| None)
            .filter(SiteTask::is_plain)?;
        let element = |&index: &i128| elements.get(usize::try_from(index).ok()?).cloned();
        let labels: Vec<_> = task
            .search
            .request()
            .question
            .targets()
            .iter()
            .map(element)
            .collect::<Option<_>>()?;
        let request = Request {
            question: Question::labelled(&labels, elements.len() as u32 + SPARE_ELEMENTS),
            form: ResultForm::Bare,
            ..task.search.request().clone()
        };
        Some(SiteTask {
            labels,
            is_a_choice: true,
            search: SearchTask::table(request),
            ..task
        })
    }

    /// `None` if the search cannot take the table.
    pub(super) fn task_for(
        &self,
        keys: &[KeyColumn],
        values: &[TracedCell],
        allowed: Allowed,
    ) -> Option<SiteTask> {
        let words = texts(values);
        let outputs = match &words {
            Some(words) => Question::numbered(words).targets().to_vec(),
            None => numbers(values)?,
        };
        let (returns, conversion) = match values[0].value {
            TracedValue::Signed(_, ty) | TracedValue::Unsigned(_, ty) => (Some(ty), ""),
            TracedValue::Char(_) if outputs.iter().all(|&n| n < 256) => {
                (Some(Integer::U8), "as char")
            }
            TracedValue::Bool(_) | TracedValue::Text(_) => (None, ""),
            _ => return None,
        };
        let varies = |key: &&KeyColumn| key.cells.iter().any(|cell| *cell != key.cells[0]);
        let keys = Vec::from_iter(keys.iter().filter(varies));
        let cast_to = keys
            .iter()
            .find_map(|key| integer_type(&key.cells[0].value))
            .or(returns);
        let (mut columns, mut text_keys) = (Vec::new(), Vec::new());
        for key in &keys {
            match texts(&key.cells) {
                Some(words) => text_keys.push((key.text.as_str(), words)),
                None => columns.push(column(key, cast_to)?),
            }
        }
        for column in columns.iter_mut().filter(|_| self.has_open_integers) {
            let takes = |ty: &Integer| {
                column.variable.ty == Integer::I32
                    && ty.bits >= 32
                    && column.values.iter().all(|&n| ty.holds(n))
            };
            column.variable.ty = returns.filter(takes).unwrap_or(column.variable.ty);
        }
        if text_keys.is_empty() {
            coarser::coarsen(&mut columns, &outputs);
        }

        // Coarser keys make rows alike, and one of each is enough.
        let input = |row: usize| TermColumn::row(&columns, row);
        let identity = |row: usize| {
            (
                input(row),
                Vec::from_iter(text_keys.iter().map(|(_, words)| words[row])),
            )
        };
        let rows = Vec::from_iter(
            BTreeMap::from_iter((0..outputs.len()).map(|row| (identity(row), row))).into_values(),
        );
        let outputs = pick(&outputs, &rows);
        let question = match returns {
            None => Question::predicate(outputs.iter().map(|&n| n != 0)),
            Some(ty) => match allowed(&outputs, ty) {
                Some(sets) => Question::one_of(sets),
                None => Question::exact(outputs),
            },
        };
        let inputs = rows.iter().map(|&row| input(row)).collect();
        let variables = columns.into_iter().map(|column| column.variable).collect();
        let request = Request {
            returns,
            wrapping: self.wrapping,
            charset: self.charset,
            // As for a challenge, the search may drop and merge the variables.
            form: ResultForm::Closure(String::new()),
            ..Request::new(variables, inputs, question)
        };
        let text_type = if values[0].is_owned_text {
            TextType::Owned
        } else {
            TextType::Borrowed
        };
        let words = words.map(|words| pick(&words, &rows));
        let task = match &words {
            Some(words) => SearchTask::words(request, words, text_type).ok()?,
            None => SearchTask::table(request),
        };
        let keyed = text_keys.iter().flat_map(|(_, words)| words);
        let labels = words
            .iter()
            .flatten()
            .chain(keyed)
            .map(|&word| word.into())
            .collect();
        let names = text_keys.iter().map(|&(name, _)| name.into()).collect();
        let text_keys = text_keys
            .iter()
            .map(|(name, words)| (*name, pick(words, &rows)));
        let references = keys.iter().filter(|key| key.cells[0].references == 1);
        Some(SiteTask {
            search: task.with_text_keys(text_keys.collect()),
            conversion,
            text_keys: names,
            labels,
            is_a_choice: false,
            references: references.map(|key| key.text.clone()).collect(),
        })
    }
}

impl SiteTask {
    pub(super) fn plain(search: SearchTask<'static>) -> Self {
        Self {
            search,
            conversion: "",
            references: Vec::new(),
            text_keys: Vec::new(),
            labels: Vec::new(),
            is_a_choice: false,
        }
    }

    /// Whether it is from numbers to a number or a `bool`.
    pub(super) fn is_plain(&self) -> bool {
        self.labels.is_empty() && self.conversion.is_empty()
    }

    /// The array in the order that this index needs, with its shortest element in any spare place.
    fn arranged(&self, found: &Found) -> Option<String> {
        let picked = BTreeMap::from_iter(
            found
                .operand
                .as_ref()?
                .values
                .iter()
                .copied()
                .zip(&self.labels),
        );
        let filler = self.labels.iter().min_by_key(|label| label.len())?;
        let elements = (0..=*picked.keys().last()?)
            .map(|index| picked.get(&index).unwrap_or(&filler).as_str());
        Some(format!(
            "[{}][{}]",
            Vec::from_iter(elements).join(","),
            found.text
        ))
    }

    /// Ways to write a result. Which of them compile depends on what rustc can infer round the site.
    pub(super) fn spellings(&self, found: &Found) -> Vec<String> {
        if self.is_a_choice {
            return Vec::from_iter(self.arranged(found));
        }
        let mut texts = vec![found.text.clone()];
        if let Some(value) = found.text.strip_suffix("as _") {
            texts.extend([
                value.trim_end().to_owned(),
                format!("{value}as {}", found.returns),
            ]);
        } else if found.returns.parse::<Integer>().is_ok() {
            texts.extend(with_suffix(&found.text, &found.returns));
        }
        for text in texts.clone() {
            let bare = |text: String, key| text.replace(&format!("(*{key})"), key);
            texts.push(
                self.references
                    .iter()
                    .fold(text, |text, key| bare(text, key.as_str())),
            );
        }
        if !self.conversion.is_empty() {
            texts = texts
                .iter()
                .map(|text| format!("({text}){}", self.conversion))
                .collect();
        }
        texts
    }
}

/// `text` with its type on its first literal, if it starts with one. In `9>>a`, nothing else gives it.
fn with_suffix(text: &str, ty: &str) -> Option<String> {
    let start = text.find(|c| !"([-!".contains(c))?;
    let digits = text[start..].find(|c: char| !c.is_ascii_alphanumeric())?;
    let (literal, rest) = text.split_at(start + digits);
    let is_number = text[start..].starts_with(|c: char| c.is_ascii_digit());
    is_number.then(|| format!("{literal}{ty}{rest}"))
}

/// A key as a variable of the search. A `char` or a `bool` needs a cast anyway, so it takes the
/// type `cast_to` if that holds it.
fn column(key: &KeyColumn, cast_to: Option<Integer>) -> Option<TermColumn> {
    let values = numbers(&key.cells)?;
    let text = operand(key);
    if let Some(ty) = integer_type(&key.cells[0].value) {
        return Some(TermColumn::new(text, ty, values));
    }
    let mut types = cast_to.into_iter().chain([Integer::U8, Integer::U32]);
    let ty = types.find(|ty| values.iter().all(|&n| ty.holds(n)))?;
    let text = format!("{text} as {ty}");
    Some(TermColumn::new(text, ty, values))
}

/// The key's value, written so that any operator can stand beside it.
pub(super) fn operand(key: &KeyColumn) -> String {
    let tokens = tokens::lex(&key.text).unwrap_or_default();
    let is_atom = tokens.iter().all(|token| {
        token.depth > 0
            || token.text != "as" && !token.text.starts_with(|c| "+-*/%&|^<>=!".contains(c))
    });
    match key.cells[0].references {
        0 if is_atom => key.text.clone(),
        references => format!("({}{})", "*".repeat(references), key.text),
    }
}

fn integer_type(value: &TracedValue) -> Option<Integer> {
    match *value {
        TracedValue::Signed(_, ty) | TracedValue::Unsigned(_, ty) => Some(ty),
        _ => None,
    }
}

fn pick<T: Copy>(column: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().map(|&row| column[row]).collect()
}

fn texts(cells: &[TracedCell]) -> Option<Vec<&str>> {
    let texts = cells.iter().map(|cell| match &cell.value {
        TracedValue::Text(text) => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

pub(super) fn numbers(cells: &[TracedCell]) -> Option<Vec<i128>> {
    cells.iter().map(|cell| number(&cell.value)).collect()
}

fn number(value: &TracedValue) -> Option<i128> {
    match *value {
        TracedValue::Signed(n, _) => Some(n),
        TracedValue::Unsigned(n, _) => n.try_into().ok(),
        TracedValue::Bool(truth) => Some(truth.into()),
        TracedValue::Char(c) => Some(u32::from(c).into()),
        TracedValue::F32(_) | TracedValue::F64(_) | TracedValue::Text(_) => None,
    }
}
