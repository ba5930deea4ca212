//! Tables as people type them and spreadsheets save them.

use std::collections::HashMap;
use std::path::Path;

use super::{MAX_ROWS, Row, Table, Variable};
use crate::source::{integer::Integer, text};
use crate::{Error, Result};

const DEFAULT_NAMES: [&str; 4] = ["x", "y", "z", "w"];
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// What is asked of a table.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) ty: Integer,
    pub(crate) returns: Option<Integer>,
    /// A table of one column is then a list of keys.
    pub(crate) ignores_output: bool,
}

/// The number of a row, from 1, and its cells.
type Line = (usize, Vec<String>);
/// The row to blame, if there is one, and what is wrong.
type Fault = (Option<usize>, String);

impl Reading {
    /// Reads CSV or TSV. `path` names it in errors.
    pub(crate) fn file(self, content: &str, path: &Path) -> Result<Table> {
        let content = text::normalize(content).replace('\r', "\n");
        let table =
            headed(lines(&content)).and_then(|(names, lines)| self.table(names, &lines, "line"));
        table.map_err(|(line, problem)| Error::File {
            path: path.to_owned(),
            line,
            problem,
        })
    }

    /// Reads arguments such as `K=13` or `A,X=4`.
    pub(crate) fn pairs(self, pairs: &[String]) -> Result<Table> {
        let cells = |pair: &String| {
            // Either side may be the character `=` itself.
            let sign = pair
                .char_indices()
                .rfind(|&(at, c)| c == '=' && at > 0 && at + 1 < pair.len() && &pair[at..] != "='");
            let (keys, output) = sign.map_or((&pair[..], None), |(at, _)| {
                (&pair[..at], Some(&pair[at + 1..]))
            });
            let keys = if cell(keys).is_some() {
                vec![keys]
            } else {
                keys.split(',').collect()
            };
            let output = output.or(self.ignores_output.then_some("0"));
            keys.into_iter().chain(output).map(str::to_owned).collect()
        };
        let lines: Vec<Line> = (1..).zip(pairs.iter().map(cells)).collect();
        self.table(None, &lines, "pair")
            .map_err(|(number, problem)| {
                let place = number.map(|n| format!("pair {n}, `{}`: ", pairs[n - 1]));
                Error::Request(place.unwrap_or_default() + &problem)
            })
    }

    fn table(self, header: Option<Line>, lines: &[Line], noun: &str) -> Result<Table, Fault> {
        let Some((first, cells)) = lines.first() else {
            let problem = "the table has no rows; write one like `K,13`, the output last";
            return Err((header.map(|(number, _)| number), problem.into()));
        };
        let width = header
            .as_ref()
            .map_or(cells.len(), |(_, names)| names.len());
        let inputs = if width == 1 && self.ignores_output {
            1
        } else {
            width - 1
        };
        if !(1..=DEFAULT_NAMES.len()).contains(&inputs) {
            let problem =
                format!("give 1 to 4 variables and then the output, not {width} cells in all");
            return Err((Some(*first), problem));
        }
        let names = match header {
            Some((number, names)) => {
                checked_names(&names[..inputs]).map_err(|why| (Some(number), why))?
            }
            None => DEFAULT_NAMES[..inputs]
                .iter()
                .map(|&name| name.into())
                .collect(),
        };

        let (mut rows, mut seen) = (Vec::new(), HashMap::new());
        for (number, cells) in lines {
            let fault = |problem| (Some(*number), problem);
            if cells.len() != width {
                return Err(fault(format!(
                    "expected {width} cells and found {}; complete the row",
                    cells.len()
                )));
            }
            let row = self
                .row(&cells[..inputs], &cells[width - 1])
                .map_err(fault)?;
            let &mut (earlier, output) = seen
                .entry(row.input.clone())
                .or_insert((number, row.output));
            if output != row.output {
                return Err(fault(format!(
                    "this input gives {} here but {output} in {noun} {earlier}; remove one of the two",
                    row.output
                )));
            }
            rows.extend((earlier == number).then_some(row));
            if rows.len() > MAX_ROWS {
                return Err(fault(format!(
                    "a table may have at most {MAX_ROWS} rows; split it"
                )));
            }
        }
        let variables = names
            .into_iter()
            .map(|text| Variable { text, ty: self.ty })
            .collect();
        Ok(Table { variables, rows })
    }

    fn row(self, inputs: &[String], output: &str) -> Result<Row, String> {
        let value = |text: &str, ty: Option<Integer>, option| match (cell(text), ty) {
            (Some(n), Some(ty)) if !ty.holds(n) => {
                Err(format!("{n} is outside {ty}; choose another {option}"))
            }
            (Some(n), _) => Ok(n),
            (None, _) if text.is_empty() => Err("a cell is empty; fill it in".into()),
            (None, _) => Err(format!(
                "`{text}` is not a character or an integer within i128; write it like 12, K or '0'"
            )),
        };
        let input = inputs
            .iter()
            .map(|text| value(text, Some(self.ty), "--type"));
        Ok(Row {
            input: input.collect::<Result<_, _>>()?,
            output: if self.ignores_output {
                0
            } else {
                value(output, self.returns, "--returns")?
            },
        })
    }
}

/// The rows that hold something, by the delimiter that makes the most of them data.
fn lines(content: &str) -> Vec<Line> {
    let lines: Vec<_> = (1..).zip(content.lines()).collect();
    let by = |lines: &[(usize, &str)], delimiter| -> Vec<Line> {
        let rows = lines
            .iter()
            .map(|&(number, line)| (number, split(line, delimiter)));
        rows.filter(|(_, cells)| !cells.is_empty()).collect()
    };
    let merit = |&delimiter: &u8| {
        let rows = by(&lines[..lines.len().min(50)], delimiter);
        let count =
            |test: fn(&[String]) -> bool| rows.iter().filter(|(_, cells)| test(cells)).count();
        (
            count(|cells| cells.len() > 1 && is_data(cells)),
            count(|cells| cells.len() > 1),
        )
    };
    let delimiter = DELIMITERS
        .into_iter()
        .chain([b' '])
        .rev()
        .max_by_key(merit)
        .unwrap_or(b',');
    let mut rows = by(&lines, delimiter);
    // A spreadsheet's table need not start in its first column.
    let blank = |(_, cells): &Line| cells.iter().take_while(|cell| cell.is_empty()).count();
    let margin = rows.iter().map(blank).min().unwrap_or(0);
    rows.iter_mut()
        .for_each(|(_, cells)| drop(cells.drain(..margin)));
    rows
}

/// The cells of a line, without empty ones at its end. No cell spans lines.
fn split(line: &str, delimiter: u8) -> Vec<String> {
    let quoted_delimiter = format!("'{}'", char::from(delimiter));
    let line = line.replace(&quoted_delimiter, &delimiter.to_string());
    let mut cells: Vec<String> = if line.contains('"') {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader
            .has_headers(false)
            .delimiter(delimiter)
            .from_reader(line.as_bytes());
        reader
            .into_records()
            .flatten()
            .flat_map(|record| Vec::from_iter(record.iter().map(unpadded)))
            .collect()
    } else {
        line.split(char::from(delimiter)).map(unpadded).collect()
    };
    if delimiter == b' ' {
        cells.retain(|cell| !cell.is_empty());
    }
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// CSV keeps the quotes of a cell that follows a space.
fn unpadded(cell: &str) -> String {
    let cell = cell.trim();
    let unquoted = cell
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    unquoted.map_or(cell, str::trim).to_owned()
}

/// Takes off any title rows, and the header if there is one.
fn headed(mut lines: Vec<Line>) -> Result<(Option<Line>, Vec<Line>), Fault> {
    let width = lines
        .iter()
        .map(|(_, cells)| cells.len())
        .max()
        .unwrap_or(0);
    let is_title = |(_, cells): &&Line| {
        cells.len() < width && !is_data(cells) && cells.iter().skip(1).all(|c| cell(c).is_none())
    };
    let titles = lines.iter().take_while(is_title).count();
    // In a table whose later row is too wide, those were the header and not a title.
    let usual = lines.get(titles).map(|(_, cells)| cells.len());
    let titles = lines[..titles]
        .iter()
        .take_while(|(_, cells)| Some(cells.len()) != usual)
        .count();
    lines.drain(..titles);

    let Some(((_, first), rest)) = lines.split_first() else {
        return Ok((None, lines));
    };
    let is_letter = |text: &String| text.len() == 1 && text.starts_with(char::is_alphabetic);
    let ends_in_number =
        |(_, cells): &Line| cells.last().is_some_and(|text| number(text).is_some());
    // `x,y` over numbers is a header, and over letters a row.
    let names_a_column =
        !rest.is_empty() && first.iter().all(is_letter) && rest.iter().all(ends_in_number);
    let is_header = !is_data(first) && !ends_in_number(&lines[0]) || names_a_column;
    Ok((is_header.then(|| lines.remove(0)), lines))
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

fn is_data(cells: &[String]) -> bool {
    cells.iter().all(|text| cell(text).is_some())
}

/// An integer, or a character for its code: bare, or quoted as in Rust.
/// A bare digit of another script could mean either.
fn cell(text: &str) -> Option<i128> {
    let code = |c: char| i128::from(u32::from(c));
    number(text)
        .or_else(|| {
            text.parse()
                .ok()
                .filter(|c: &char| !c.is_numeric())
                .map(code)
        })
        .or_else(|| {
            let text = text.replace(['‘', '’'], "'");
            let inner = text
                .strip_prefix('b')
                .unwrap_or(&text)
                .strip_prefix('\'')?
                .strip_suffix('\'')?;
            let escaped = || {
                syn::parse_str::<syn::LitChar>(&format!("'{inner}'"))
                    .ok()
                    .map(|c| c.value())
            };
            inner.parse().ok().or_else(escaped).map(code)
        })
}

fn number(text: &str) -> Option<i128> {
    let (sign, digits) = match text.strip_prefix(['-', '−']) {
        Some(digits) => (-1, digits),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    // Spreadsheets write whole numbers as `13.0`. But `1.000` may mean a thousand.
    let digits = [".0", ".00"]
        .iter()
        .find_map(|zeros| digits.strip_suffix(zeros))
        .unwrap_or(digits);
    let radix = |(prefix, radix)| Some((digits.strip_prefix(prefix)?, radix));
    let (digits, radix) = [("0x", 16), ("0b", 2), ("0o", 8)]
        .into_iter()
        .find_map(radix)
        .unwrap_or((digits, 10));
    let size = i128::from_str_radix(&digits.replace('_', ""), radix).ok();
    size.filter(|_| digits.starts_with(|c: char| c.is_ascii_hexdigit()))
        .map(|size| sign * size)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const BYTES: Reading = Reading {
        ty: Integer::U8,
        returns: None,
        ignores_output: false,
    };

    fn summary(table: Result<Table>) -> String {
        let table = match table {
            Ok(table) => table,
            Err(error) => return error.to_string(),
        };
        let names = table.variables.iter().map(|variable| variable.text.clone());
        let rows = table
            .rows
            .iter()
            .map(|row| format!("{:?}={}", row.input, row.output));
        Vec::from_iter(names.chain(rows)).join(" ")
    }

    #[rstest]
    #[case::clean("x,out\nK,13\n'0',-1\n")]
    #[case::no_header("K,13\n'0',-1")]
    #[case::one_letter_header("x,y\nK,13\n48,-1")]
    #[case::semicolons("\u{feff}x;out\r\nK;13\r\n;\r\n\r\n'0';-1\r\n")]
    #[case::tabs("x\tthe output\nK\t13\n0x30\t−1\n")]
    #[case::spaces("x   out\nK   13\n'0' -1\n")]
    #[case::padded(" x , out \n K , \"13\" \n\"'0'\" , -1.0,\n")]
    #[case::title("Fill counts, by piece;;\n\nx;out\nK;13\n'0';-1\nK;13\n")]
    #[case::title_without_header("Fill\nK,13\n'0',-1\n")]
    #[case::margin(",x,out\n,K,13\n,'0',-1\n")]
    #[case::old_mac("x,out\rK,13\r'0',-1\r")]
    fn saved_forms_read_alike(#[case] content: &str) {
        assert_eq!(
            summary(BYTES.file(content, Path::new("t"))),
            "x [75]=13 [48]=-1"
        );
    }

    #[rstest]
    #[case(
        "c,out\n',',1\n'\"',2\n' ',3\n'\\n',4\n';',5",
        "c [44]=1 [34]=2 [32]=3 [10]=4 [59]=5"
    )]
    #[case("a,b\nc,d", "x [97]=98 [99]=100")]
    #[case("", "t: the table has no rows")]
    #[case("x,out\n", "t:1: the table has no rows")]
    #[case("x,out\nK,1\n\n75,2", "t:4: this input gives 2 here but 1 in line 2")]
    #[case("x,out\n256,1", "t:2: 256 is outside u8")]
    #[case("my key,out\n1,1", "t:1: the header `my key` is no Rust")]
    #[case("fn,out\n1,1", "t:1: the header `fn` is no Rust")]
    #[case("x,x,out\n1,1,1", "t:1: the header `x` names two")]
    #[case("x,out\n1,1\n2\n", "t:3: expected 2 cells and found 1")]
    #[case("x,out\n1,1\n2,1,000\n", "t:3: expected 2 cells and found 3")]
    #[case("KK,1\nQ,2", "t:1: `KK` is not a character")]
    #[case("x,out\n1,1.000", "t:2: `1.000` is not")]
    #[case("x,out\n1,４", "t:2: `４` is not")]
    #[case("1,2,3,4,5,6", "t:1: give 1 to 4 variables")]
    fn files(#[case] content: &str, #[case] start: &str) {
        let found = summary(BYTES.file(content, Path::new("t")));
        assert!(found.starts_with(start), "{found}");
    }

    #[rstest]
    #[case("K=13 '0'=-1 ==2 ,=3 1='='", "x [75]=13 [48]=-1 [61]=2 [44]=3 [1]=61")]
    #[case("A,X=4 A,Y=8", "x y [65, 88]=4 [65, 89]=8")]
    #[case("K=1 K=2", "pair 2, `K=2`: this input gives 2 here but 1 in pair 1")]
    fn arguments(#[case] pairs: &str, #[case] start: &str) {
        let found = summary(BYTES.pairs(&Vec::from_iter(pairs.split(' ').map(String::from))));
        assert!(found.starts_with(start), "{found}");
    }
}
