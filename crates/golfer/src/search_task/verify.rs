//! Has rustc confirm the results of the search and of the packer.

use golf_import::table::WordType;
use golf_judge::collection::signature::Type;
use golf_judge::parallel::in_parallel;
use golf_judge::run::run_program;
use golf_judge::{Judge, Profile, Value};
use golf_pack::Packing;
use golf_search::{Found, Question, Request};
use golf_source::edition::Edition;
use golf_source::{Result, Source};

use super::challenge::integer;
use super::packed::as_found;
use super::word_task::WordTask;

/// Whether each result passes the judge as a whole solution.
pub(super) fn solutions(judge: &Judge, results: &[Found]) -> Result<Vec<bool>> {
    in_parallel(results, |found| {
        Ok(judge
            .check(&Source::new("result", &found.text).altered())?
            .passed())
    })
}

/// The same for packings.
pub fn packed_solutions(judge: &Judge, packings: &[Packing]) -> Result<Vec<bool>> {
    solutions(judge, &Vec::from_iter(packings.iter().map(as_found)))
}

/// Whether each program prints exactly `text`.
pub fn programs(text: &str, programs: &[Packing]) -> Result<Vec<bool>> {
    in_parallel(programs, |program| {
        let source = Source::new("packed", &program.text);
        let printed = run_program(&source, Edition::E2024, Profile::Checked)?;
        Ok(printed.is_ok_and(|printed| printed == text))
    })
}

/// Whether each result gives different values to a challenge's inputs that have different results.
pub(super) fn classifiers(
    judge: &Judge,
    request: &Request,
    results: &[Found],
) -> Result<Vec<bool>> {
    let cases = judge
        .cases()?
        .map(|case| (case.input, case.expected.to_string()));
    let (inputs, labels): (Vec<_>, Vec<_>) = cases.unzip();
    let question = Question::labelled(labels, request.question.classes_below().unwrap_or(0));
    let is_text = judge.challenge().manifest.signature.result == Type::Text;
    in_parallel(results, |found| {
        let (head, body) = found.text.split_at(request.form.head().len());
        // The judge runs only closures of the challenge's own signature.
        let closure = match is_text {
            true => format!("{head}{{let h:usize={body};(&*h.to_string().leak()).into()}}"),
            false => found.text.clone(),
        };
        let values = judge
            .answers(&Source::new("result", &closure).altered(), &inputs)?
            .results;
        let number = |value: &Value| match value.as_text() {
            Some(text) => text.parse().ok(),
            None => integer(value),
        };
        Ok(question.is_answered_by(values.iter().map(number)))
    })
}

/// Whether each result answers the request. They are compiled one by one only if some result fails.
pub(super) fn expressions(
    request: &Request,
    words: &WordTask,
    results: &[Found],
) -> Result<Vec<bool>> {
    if all_hold(request, words, results)? {
        return Ok(vec![true; results.len()]);
    }
    in_parallel(results, |found| {
        all_hold(request, words, std::slice::from_ref(found))
    })
}

/// Whether a predicate is false on the true rows, and true on the false.
pub(super) fn opposite(request: &Request, words: &WordTask, found: &Found) -> Result<bool> {
    let Some(question) = request.question.opposite() else {
        return Ok(false);
    };
    let request = Request {
        question,
        ..request.clone()
    };
    all_hold(&request, words, std::slice::from_ref(found))
}

/// Compiles the results into one program, and runs each on every row.
fn all_hold(request: &Request, words: &WordTask, results: &[Found]) -> Result<bool> {
    let Request {
        variables, inputs, ..
    } = request;
    let list =
        |item: &dyn Fn(usize) -> String| Vec::from_iter((0..variables.len()).map(item)).join(",");
    let names = list(&|index| variables[index].name().into());
    let is_char = |index: usize| variables[index].character.is_some();
    let mut types = list(&|index| match is_char(index) {
        true => "char".into(),
        false => variables[index].ty.to_string(),
    });
    let mut rows = format!("{inputs:?}");
    if let Some(keys) = &words.keys {
        types = list(&|index| keys.words[index].ty.to_string());
        let cell = |column: usize, row: usize| {
            let (word, ty) = (&keys.words[column].words[row], keys.words[column].ty);
            match ty {
                WordType::Bytes => format!("&b\"{}\"[..]", word.escape_ascii()),
                WordType::Str => format!("{:?}", String::from_utf8_lossy(word)),
            }
        };
        let row = |row| format!("[{}],", list(&|column| cell(column, row)));
        rows = format!("[{}]", String::from_iter((0..inputs.len()).map(row)));
    }
    // A word is printed as its place among the outputs, which is what the question asks for.
    let print = match &words.outputs {
        Some(outputs) => format!(
            "fn print(word: &str) {{ println!(\"{{}}\", {:?}.iter().position(|w| *w == word).unwrap()) }}",
            outputs.words
        ),
        None if request.gives_char => "fn print(c: char) { println!(\"{}\", c as u32) }".into(),
        None => "fn print(value: impl std::fmt::Display) { println!(\"{value}\") }".into(),
    };
    let arguments = list(&|index| match is_char(index) {
        true => format!("char::from_u32(row[{index}]).unwrap()"),
        false => format!("row[{index}]"),
    });

    let mut program = format!("{print} fn main() {{ let rows = {rows};\n");
    for Found { text, returns, .. } in results {
        let returns = returns.replace('&', "&'static ");
        // In braces it is read as a function's body is, where fewer expressions can start.
        program += &format!(
            "let f: fn({types}) -> {returns} = |{names}| {{ {text} }};
            for row in &rows {{ print(f({arguments})) }}\n"
        );
    }
    program += "}";
    let profile = if request.wrapping {
        Profile::Optimized
    } else {
        Profile::Checked
    };
    let Ok(printed) = run_program(&Source::new("results", &program), Edition::E2024, profile)?
    else {
        return Ok(false);
    };
    let values: Vec<_> = printed
        .lines()
        .map_while(|line| line.parse().or(line.parse::<bool>().map(i128::from)).ok())
        .collect();
    let holds = |values: &[i128]| {
        request
            .question
            .is_answered_by(values.iter().copied().map(Some))
    };
    Ok(values.len() == results.len() * inputs.len() && values.chunks(inputs.len()).all(holds))
}

#[cfg(test)]
mod tests {
    use golf_search::{Variable, family_ids};
    use golf_source::integer::Integer;

    use super::*;

    #[test]
    fn only_what_compiles_runs_and_is_right_is_confirmed() {
        let x = Variable::new("x", Integer::U8);
        let question = Question::exact(vec![2, 200]);
        let request = Request::new(vec![x], vec![vec![1], vec![100]], question);
        let found = |text: &str| Found {
            text: text.into(),
            returns: "u8".into(),
            family: family_ids().next().unwrap(),
            operand: None,
        };
        let results = ["x+1", "x*3-x", "x*2", "x*-2", "match x{_=>2}*x"].map(found);
        assert_eq!(
            expressions(&request, &WordTask::default(), &results).unwrap(),
            [false, false, true, false, false]
        );
    }
}
