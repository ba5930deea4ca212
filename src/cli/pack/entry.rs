//! Traces how a packing finds one entry, as `golf explain` would.

use std::borrow::Cow;

use golf_explain::Annotations;
use golf_explain::walkthrough::{Extent, Walkthrough};
use golf_golfer::trace::trace;
use golf_import::table::Table;
use golf_judge::collection::SolutionsFolder;
use golf_judge::{Judge, Value};
use golf_pack::Packing;
use golf_source::{Error, Result, Source};

use crate::cli::input::valid_input;
use crate::cli::output;
use crate::render;

/// The input to trace.
pub(super) enum Traced<'a> {
    Case(&'a Judge, Vec<Value>),
    /// The closure's head, its parameters' type, and the row as it was typed.
    Row(String, String, &'a [String]),
    Text,
}

impl<'a> Traced<'a> {
    pub(super) fn case(judge: &'a Judge, typed: &[String]) -> Result<Self> {
        Ok(Self::Case(judge, valid_input(judge, typed)?))
    }

    pub(super) fn row(table: &Table, typed: &'a [String]) -> Result<Self> {
        let has_chars = table.variables[0].character.is_some();
        let cell = |&n: &i128| match char::from_u32(n as u32).filter(|_| has_chars) {
            Some(c) => c.to_string(),
            None => n.to_string(),
        };
        let cells = |row: &Vec<i128>| Vec::from_iter(row.iter().map(cell));
        let (rows, ty) = match &table.input_words {
            Some((ty, rows)) => (rows.clone(), ty.to_string()),
            None => (
                Vec::from_iter(table.inputs().iter().map(cells)),
                match has_chars {
                    true => "char".into(),
                    false => table.variables[0].ty.to_string(),
                },
            ),
        };
        if !rows.iter().any(|row| row == typed) {
            return Err(Error::Request(format!(
                "no row has that input; give one that does{}, such as `--explain {}`",
                if has_chars {
                    ""
                } else {
                    ", with characters as their codes"
                },
                rows[0].join(" ")
            )));
        }
        let names = Vec::from_iter(table.variables.iter().map(|variable| variable.name()));
        Ok(Self::Row(format!("|{}|", names.join(",")), ty, typed))
    }

    pub(super) fn text(typed: &[String]) -> Result<Self> {
        match typed {
            [] => Ok(Self::Text),
            _ => Err(Error::Request(
                "a text has no input; give --explain alone".into(),
            )),
        }
    }

    pub(super) fn trace(self, packing: &Packing) -> Result<String> {
        let (head, form, typed) = match self {
            Self::Case(judge, input) => return traced(judge, &packing.text, input),
            Self::Row(head, ty, typed) => {
                let list = |item: &str| vec![item; typed.len()].join(",");
                let (types, returns) = (list(&ty), packing.returns.replace('&', "&'static "));
                let (input, output) = (list(any_value(&ty)), any_value(&returns));
                let example = format!("{{ input = [{input}], output = {output} }}");
                let form =
                    format!("signature = \"fn({types}) -> {returns}\"\nexamples = [{example}]");
                (head, form, typed)
            }
            Self::Text => {
                let form = "program = true\nexamples = [{ output = \"\" }]";
                (String::new(), form.into(), &[][..])
            }
        };
        // The tracer runs the solutions of a challenge, so this makes one. Its example is never judged.
        let manifest = format!("title = \"Packed\"\n{form}\n");
        let file = (
            "packed/challenge.toml".to_owned(),
            Cow::from(manifest.into_bytes()),
        );
        let judge = Judge::new(SolutionsFolder::built_in([file].into_iter()).challenge("packed")?)?;
        let input = judge.challenge().parse_input(typed)?;
        traced(&judge, &(head + &packing.text), input)
    }
}

/// Some value of this type, in TOML.
fn any_value(ty: &str) -> &'static str {
    match ty {
        "bool" => "false",
        "char" => "\"a\"",
        _ if ty.starts_with('&') => "\"\"",
        _ => "0",
    }
}

fn traced(judge: &Judge, code: &str, input: Vec<Value>) -> Result<String> {
    let source = Source::new("packed.rs", code).altered();
    let (run, annotations) = (trace(judge, &source, input)?, Annotations::default());
    let walkthrough = Walkthrough::new(&source, &run, &annotations, Extent::Ends);
    Ok(render::trace::text(
        &walkthrough,
        &run.answers,
        output::columns(),
    ))
}
