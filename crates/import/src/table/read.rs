//! Makes a table of the rows in a file, or of pairs on the command line.

use std::collections::HashMap;
use std::path::Path;

use golf_search::{MAX_WORD_BYTES, Variable};
use golf_source::integer::Integer;
use golf_source::{Error, Result, text};

use super::output::{self, OutputColumn};
use super::split::{self, CellRow};
use super::words::{self, CellType, Numbering};
use super::{Goal, RowOutput, Table, TableRow, cell, header, pair};

const DEFAULT_NAMES: [&str; 4] = ["x", "y", "z", "w"];

/// Reads tables, and checks their cells against the search's types.
#[derive(Clone, Copy)]
pub struct Reader {
    pub ty: CellType,
    pub returns: Option<CellType>,
    pub goal: Goal,
    pub max_rows: usize,
}

/// The row to blame, if there is one, and what is wrong.
type RowError = (Option<usize>, String);

impl Reader {
    /// Reads CSV or TSV, with a note for the user on each row that was left out but
    /// might be data. `path` names the file in notes and errors.
    pub fn file(self, content: &str, path: &Path) -> Result<(Table, Vec<String>)> {
        let error = |(line, problem)| Error::File {
            path: path.to_owned(),
            line,
            problem,
        };
        let ambiguous = |(line, problem)| error((Some(line), problem));
        let gives_words = self.returns.and_then(CellType::word).is_some();
        let mut lines = split::lines(&text::normalize(content).replace('\r', "\n"));
        words::restore_blank_words(&mut lines, gives_words);
        let parts = header::separate(&lines, self.ty.word()).map_err(ambiguous)?;
        let table = self.table(parts.header, &parts.data, "line");
        let table = table.map_err(|(line, mut problem)| {
            if parts.header.is_none()
                && parts
                    .data
                    .first()
                    .is_some_and(|first| line == Some(first.number) && header::has_names(first))
            {
                problem += ". If this row is a header, name its last column `out`";
            }
            error((line, problem))
        })?;
        let gives_chars = self.returns == Some(CellType::Char);
        if !self.goal.ignores_output() && !gives_chars && table.output_words().is_none() {
            header::refuse_placeholders(&parts.data).map_err(ambiguous)?;
        }
        let placed = |(line, note)| format!("{}:{line}: {note}", path.display());
        Ok((table, parts.notes.into_iter().map(placed).collect()))
    }

    /// Reads arguments such as `K=13` or `A,X=4`.
    pub fn pairs(self, pairs: &[String]) -> Result<Table> {
        let lines = Vec::from_iter(
            (1..)
                .zip(pairs)
                .map(|(number, pair)| pair::line(number, pair, self.goal.ignores_output())),
        );
        self.table(None, &Vec::from_iter(&lines), "pair")
            .map_err(|(number, problem)| {
                let place = number.map(|n| format!("pair {n}, `{}`: ", pairs[n - 1]));
                Error::Request(place.unwrap_or_default() + &problem)
            })
    }

    fn table(
        self,
        header: Option<&CellRow>,
        lines: &[&CellRow],
        noun: &str,
    ) -> Result<Table, RowError> {
        let Some(&first) = lines.first() else {
            let problem = "the table has no rows; write one like `K,13`, the output last";
            return Err((header.map(|line| line.number), problem.into()));
        };
        let width = header.unwrap_or(first).cells.len();
        let inputs = if width == 1 && self.goal.ignores_output() {
            1
        } else {
            width - 1
        };
        if !(1..=DEFAULT_NAMES.len()).contains(&inputs) {
            let problem =
                format!("give 1 to 4 variables and then the output, not {width} cells in all");
            return Err((Some(header.unwrap_or(first).number), problem));
        }
        let names = match header {
            Some(CellRow { number, cells, .. }) => {
                checked_names(&cells[..inputs]).map_err(|why| (Some(*number), why))?
            }
            None => DEFAULT_NAMES[..inputs]
                .iter()
                .map(|&name| name.into())
                .collect(),
        };

        let (mut rows, mut seen) = (Vec::<TableRow>::new(), HashMap::new());
        let mut column = OutputColumn::new(self.goal, noun);
        let gives_words = match self.returns {
            Some(ty) => ty.word().is_some(),
            None => self.goal == Goal::Outputs && words::are_outputs(lines),
        };
        let (mut keys, mut word_bytes) = (Numbering::default(), 0);
        for line @ CellRow { number, cells, .. } in lines {
            let fault = |problem| (Some(*number), problem);
            if cells.len() != width {
                return Err(fault(format!(
                    "expected {width} cells and found {}; complete the row",
                    cells.len()
                )));
            }
            let row = TableRow {
                input: self.input(line, inputs, &mut keys).map_err(fault)?,
                output: self.output(line, gives_words).map_err(fault)?,
            };
            column.admit(&row.output, *number).map_err(fault)?;
            let &mut (earlier, index) = seen
                .entry(row.input.clone())
                .or_insert((number, rows.len()));
            match rows.get_mut(index) {
                None => {
                    word_bytes += cells.iter().map(String::len).sum::<usize>();
                    rows.push(row);
                }
                Some(TableRow { output, .. }) => {
                    *output = output.intersection(&row.output).ok_or_else(|| {
                        fault(format!(
                            "this input gives {} here but {output} in {noun} {earlier}; remove one of the two",
                            row.output
                        ))
                    })?;
                }
            }
            if word_bytes > MAX_WORD_BYTES && (gives_words || self.ty.word().is_some()) {
                return Err(fault(format!(
                    "a table of words may have at most {MAX_WORD_BYTES} bytes; split it"
                )));
            }
            if rows.len() > self.max_rows {
                return Err(fault(format!(
                    "a table may have at most {} rows; split it",
                    self.max_rows
                )));
            }
        }
        let ty = self.ty.integer().unwrap_or(Integer::I32);
        let variable = |name: &String| match self.ty {
            CellType::Char => Variable::of_char(name, ty),
            _ => Variable::new(name, ty),
        };
        let words_of = |row: &TableRow| row.input.iter().map(|&n| keys.word(n).into()).collect();
        Ok(Table {
            variables: names.iter().map(variable).collect(),
            input_words: (self.ty.word()).map(|ty| (ty, rows.iter().map(words_of).collect())),
            rows,
        })
    }

    /// The first `count` cells. Words are given numbers.
    fn input(
        self,
        line: &CellRow,
        count: usize,
        keys: &mut Numbering,
    ) -> Result<Vec<i128>, String> {
        let value = |(column, text): (usize, &String)| match self.ty {
            CellType::Integer(ty) => match cell::value(text) {
                Some(n) if ty.holds(n) => Ok(n),
                Some(n) => Err(format!("{n} is outside {ty}; choose another --type")),
                None => Err(cell::not_a_value(text, "--type")),
            },
            CellType::Char => {
                cell::character(text).ok_or_else(|| cell::not_a_character(text, "--type"))
            }
            CellType::Word(_) | CellType::Bool => keys.number(line, column),
        };
        line.cells[..count].iter().enumerate().map(value).collect()
    }

    fn output(self, line: &CellRow, is_word: bool) -> Result<RowOutput, String> {
        let last = line.cells.len() - 1;
        let text = &line.cells[last];
        if self.returns == Some(CellType::Bool) && cell::boolean(text).is_none() {
            return Err(format!(
                "`{text}` is no bool; write true or false, or leave out --returns"
            ));
        }
        match is_word {
            true => words::output(line, last).map(RowOutput::Word),
            false if self.returns == Some(CellType::Char) => output::characters(text),
            false => (self.goal).read(text, self.returns.and_then(CellType::integer)),
        }
    }
}

fn checked_names(names: &[String]) -> Result<Vec<String>, String> {
    for (index, name) in names.iter().enumerate() {
        let is_name = syn::parse_str::<syn::Ident>(name).is_ok_and(|ident| ident == name);
        if !is_name || ["gen", "None", "Some", "Ok", "Err"].contains(&name.as_str()) {
            return Err(format!(
                "the header `{name}` is no Rust variable name; use one like `x`"
            ));
        }
        if names[..index].contains(name) {
            return Err(format!("the header `{name}` names two columns; rename one"));
        }
    }
    Ok(names.to_vec())
}
