//! What is asked of a search, and what it may spend.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use golf_source::integer::Integer;
use golf_source::quoted::Charset;

use super::expr::Variable;
use super::question::Question;

/// The most rows that the search works on.
pub const MAX_ROWS: usize = 4096;
/// The most bytes in all the words of a table, so that work on them never holds up a deadline.
pub const MAX_WORD_BYTES: usize = 100_000;

#[derive(Clone)]
pub struct Request {
    pub variables: Vec<Variable>,
    /// The variables' values on each row. There is at least one row. Equal rows have equal targets.
    pub inputs: Vec<Vec<i128>>,
    pub question: Question,
    /// The result's type. With `None`, any type will do.
    pub returns: Option<Integer>,
    /// The result is the `char` whose code that is. See [`Request::giving_chars`].
    pub gives_char: bool,
    /// For a predicate, the rows on which either result will do. Some row is not among them.
    pub free_rows: BTreeSet<usize>,
    /// Overflow wraps, as under `-O`.
    pub wrapping: bool,
    pub charset: Charset,
    pub form: ResultForm,
    /// If it is given, every result has this shape, such as `x*#%#`.
    pub shape: Option<String>,
    /// Whether to try only expressions that use each variable once, which reaches further if
    /// several are long.
    pub uses_terms_once: bool,
    /// If there are any, the expression is an index, and the result is the word that it picks.
    pub words: Option<Arc<dyn WordLayout>>,
}

impl Request {
    /// A request for a bare expression of any type, with overflow checks on.
    pub fn new(variables: Vec<Variable>, inputs: Vec<Vec<i128>>, question: Question) -> Self {
        Self {
            variables,
            inputs,
            question,
            returns: None,
            gives_char: false,
            free_rows: BTreeSet::new(),
            wrapping: false,
            charset: Charset::Any,
            form: ResultForm::Bare,
            shape: None,
            uses_terms_once: false,
            words: None,
        }
    }

    /// Asks for a `char`. Every result that the question allows must be the code of one.
    pub fn giving_chars(self) -> Self {
        let are_bytes = self.question.fits(Integer::U8);
        Self {
            returns: Some(if are_bytes { Integer::U8 } else { Integer::U32 }),
            gives_char: true,
            ..self
        }
    }

    /// The fewest bytes that a result has beyond its expression.
    pub fn overhead(&self) -> usize {
        let words = self.words.as_ref().map_or(0, |words| words.overhead());
        self.form.head().len() + words + usize::from(self.gives_char) * "as _".len()
    }
}

/// An index as it is written between brackets, times a stride. `None` if it cannot stand there.
pub type IndexSpelling<'a> = &'a dyn Fn(usize) -> Option<String>;

/// Lays out words to suit an index that the search has found.
pub trait WordLayout: Send + Sync {
    /// What the layout adds to an index that wastes no room.
    fn overhead(&self) -> usize;

    fn type_name(&self) -> &'static str;

    /// The shortest expression that picks each row's word, given the index's value on each row.
    /// `argument` is the index as a method takes it.
    fn around(&self, values: &[usize], argument: &str, index: IndexSpelling) -> Option<String>;
}

/// What stands around the expression in a result, and counts towards its bytes.
#[derive(Clone)]
pub enum ResultForm {
    Bare,
    /// A closure that starts with this, such as `|s|`.
    Closure(String),
}

impl ResultForm {
    /// What comes before the expression.
    pub fn head(&self) -> &str {
        match self {
            Self::Bare => "",
            Self::Closure(head) => head,
        }
    }

    pub(super) fn around(&self, expression: String) -> String {
        self.head().to_owned() + &expression
    }
}

#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub time: Duration,
    /// In bytes.
    pub memory: usize,
    pub threads: usize,
    /// The search ends at the first result of at most this many bytes.
    pub stop_at: Option<usize>,
    /// The names of the families to run. If it is empty, they all run.
    pub families: &'a [String],
    /// Another thread sets this to end the search.
    pub interrupted: &'a AtomicBool,
}

impl Budget<'_> {
    pub(super) fn allows(&self, family: &str) -> bool {
        self.families.is_empty() || self.families.iter().any(|name| name == family)
    }
}
