//! The table or the challenge that `golf search` and `golf pack` work on.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::Path;

use golf_golfer::search_task::SearchTask;
use golf_import::table::{CellType, Goal, Reader, Table, WordType};
use golf_judge::Judge;
use golf_judge::collection::Rules;
use golf_judge::destination::Destination;
use golf_pack::words::TextType;
use golf_search::Request;
use golf_source::integer::Integer;
use golf_source::quoted::Charset;
use golf_source::{Error, Result};

use super::input::{load_challenge, read_text};
use super::output;

#[derive(clap::Args)]
pub(super) struct TableArgs {
    /// A file, - for stdin, or pairs such as K=13 or A,X=4 [default: stdin]
    #[arg(value_name = "TABLE", conflicts_with = "challenge")]
    table: Vec<String>,
    /// Find a whole solution to this challenge, which has a small domain
    #[arg(long, conflicts_with_all = ["ty", "returns", "wrapping"])]
    challenge: Option<String>,
    /// Fit the challenge's cases, though it may have other inputs
    #[arg(long, requires = "challenge", conflicts_with = "table")]
    trust_cases: bool,
    /// The variables' type: an integer type, char, or '&str' or '&[u8]' for words [default: i32]
    #[arg(long = "type", value_name = "TYPE")]
    ty: Option<CellType>,
    /// The result's type: an integer type, bool, char or '&str' [default: whichever is shortest]
    #[arg(long, value_name = "TYPE")]
    returns: Option<CellType>,
    /// Let overflow wrap, for a judge that builds with -O
    #[arg(long)]
    wrapping: bool,
    /// Follow a site's rules: code.golf builds with -O, and takes no raw NUL
    #[arg(long, value_name = "SITE", conflicts_with = "challenge")]
    rules: Option<Rules>,
    /// Use no control bytes
    #[arg(long)]
    printable: bool,
}

/// One thread for each core.
pub(super) fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Saves the shortest result, once the results have been printed.
pub(super) fn save_best(destination: Destination, text: &str) -> Result<()> {
    let saved = destination.save(text);
    saved.map_err(|error| Error::Request(format!("{error}; the results are on stdout")))
}

impl TableArgs {
    pub(super) fn charset(&self) -> Charset {
        let rules = self.rules.unwrap_or_default();
        rules.charset(Charset::from_flag(self.printable))
    }

    /// Whether a result need only fit the challenge's cases, which may not be all its inputs.
    pub(super) fn trusts_cases(&self) -> bool {
        self.trust_cases
    }

    /// The challenge's judge, if one is named.
    pub(super) fn judge(&self) -> Result<Option<Judge>> {
        let judge = |name: &String| Judge::new(load_challenge(name)?);
        self.challenge.as_ref().map(judge).transpose()
    }

    /// The file to save a result in, unless it is the input: `other_input` if that is given, or the table.
    pub(super) fn claim(
        &self,
        output: Option<&Path>,
        other_input: Option<&Path>,
    ) -> Result<Option<Destination>> {
        let Some(destination) = output.map(Destination::claim).transpose()? else {
            return Ok(None);
        };
        match (other_input, &self.table[..]) {
            (Some(input), _) => destination.refuse_if_input(input)?,
            (_, []) if self.challenge.is_none() => destination.refuse_if_input(Path::new("-"))?,
            (_, [only]) => destination.refuse_if_input(Path::new(only))?,
            _ => {}
        }
        Ok(Some(destination))
    }

    pub(super) fn challenge_task<'a>(
        &self,
        judge: &'a Judge,
        classes: Option<u32>,
    ) -> Result<SearchTask<'a>> {
        SearchTask::challenge(judge, self.charset(), classes, self.trust_cases)
    }

    pub(super) fn task(&self, table: &Table, goal: Goal) -> Result<SearchTask<'static>> {
        let request = Request {
            returns: self.returns.and_then(CellType::integer),
            wrapping: self.wrapping || self.rules == Some(Rules::CodeGolf),
            charset: self.charset(),
            ..Request::new(
                table.variables.clone(),
                table.inputs(),
                table.question(goal),
            )
        };
        let task = match table.output_words() {
            Some(words) => SearchTask::words(request, &words, TextType::Borrowed)?,
            None if self.returns == Some(CellType::Char) => {
                SearchTask::table(request.giving_chars())
            }
            None => SearchTask::table(request),
        };
        Ok(task.with_keys_of(table))
    }

    pub(super) fn read(&self, goal: Goal, max_rows: usize) -> Result<Table> {
        let refusal = match (self.ty, self.returns) {
            (Some(CellType::Bool), _) => Some("a variable cannot be a bool; write it as 1 and 0"),
            (_, Some(CellType::Word(WordType::Bytes))) => {
                Some("words are returned as text; give --returns '&str'")
            }
            (_, Some(CellType::Word(_) | CellType::Bool | CellType::Char))
                if goal != Goal::Outputs =>
            {
                Some("--distinct, --classes and --nonzero give integers; leave out --returns")
            }
            _ => None,
        };
        if let Some(problem) = refusal {
            return Err(Error::Request(problem.into()));
        }
        let reader = Reader {
            ty: self.ty.unwrap_or(CellType::Integer(Integer::I32)),
            returns: self.returns,
            goal,
            max_rows,
        };
        let from_file = |path: &str| {
            let (content, name) = read_text(Path::new(path))?;
            let (table, notes) = reader.file(&content, name)?;
            notes.iter().for_each(|note| output::note(note));
            Ok(table)
        };
        match &self.table[..] {
            [] if io::stdin().is_terminal() => Err(Error::Request(
                "give a table: a file, or pairs such as `K=13 Q=17 B=13`".into(),
            )),
            [] => from_file("-"),
            [only] if !only.contains('=') || Path::new(only).exists() => from_file(only),
            pairs => reader.pairs(pairs),
        }
    }
}
