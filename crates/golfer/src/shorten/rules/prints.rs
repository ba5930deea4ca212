//! Savings across the statements that print, or that build a string.

use golf_source::format_string::{FormatPiece, Placeholder};

use golf_source::quoted;
use golf_source::syntax::{encloses, range};
use syn::{BinOp, Block, Expr, Pat, Stmt};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit, Replacement};
use crate::shorten::format::{self, Format, Sink};
use crate::shorten::literal;
use crate::shorten::parts::{call_of, macro_of, split_type};
use crate::shorten::rule::Chance::{Likely, Maybe, Sure};
use crate::shorten::rule::Rule;

const MERGE: Rule = Rule::new(
    Sure,
    "merge prints",
    r#"|a|{print!("{a}");print!("!");}"#,
    r#"|a|{print!("{a}!")}"#,
);
const APPEND: Rule = Rule::new(
    Likely,
    "one `+=` for writes and pushes",
    r#"|s,a|{write!(s,"{a}").unwrap();s.push('!');}"#,
    r#"|s,a|{s+=&format!("{a}!")}"#,
);
const AS_YOU_GO: Rule = Rule::new(
    Maybe,
    "print as you go",
    r#"|v|{let mut s=String::new();for c in v{s.push(c)}print!("{s}!")}"#,
    r#"|v|{for c in v{print!("{c}")}print!("!")}"#,
);
const STDOUT: Rule = Rule::new(
    Likely,
    "`print!` for a writer",
    r#"|a|{let mut o=stdout().lock();write!(o,"{a}").unwrap();o.flush().unwrap();}"#,
    r#"|a|{print!("{a}")}"#,
);

const UNJOIN: Rule = Rule::new(
    Maybe,
    "a loop for a printed `join`",
    r#"|v|{println!("{}",v.join(" "));}"#,
    r#"|v|{for a in v{print!("{a} ")}println!()}"#,
);

const SEPARATOR: Rule = Rule::new(
    Likely,
    "a variable for a printed separator",
    r#"|v|{print!("{}",v.join("+"))}"#,
    r#"|v|{let mut b="";for a in v{print!("{b}{a}");b="+"}}"#,
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[MERGE, APPEND, AS_YOU_GO, STDOUT, UNJOIN, SEPARATOR],
    edits,
};

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for block in &draft.outline().blocks {
        edits.extend(merged(draft, block));
        for call in block.stmts.iter().filter_map(macro_of) {
            edits.extend(unjoined(draft, call).unwrap_or_default());
        }
        edits.extend(without_writer(draft, block));
        for statement in &block.stmts {
            edits.extend(as_you_go(draft, block, statement));
        }
    }
    edits
}

/// One statement for each run of those that send text to the same place.
fn merged(draft: &Draft, block: &Block) -> Vec<Edit> {
    let output = |statement: &Stmt| match (macro_of(statement), statement) {
        (Some(call), _) => Format::parse_print(draft.text, call),
        (None, Stmt::Expr(expr, _)) => appended(draft, expr),
        _ => None,
    };
    let outputs = Vec::from_iter(
        block
            .stmts
            .iter()
            .map(|statement| (statement, output(statement))),
    );
    let sink = |output: &Option<Format>| output.as_ref().map(|format| format.sink.clone());
    let mut edits = Vec::new();
    for run in outputs.chunk_by(|(_, a), (_, b)| sink(a) == sink(b)) {
        let Some(sink) = sink(&run[0].1) else {
            continue;
        };
        let place = range(run[0].0).start..range(run[run.len() - 1].0).end;
        let pieces = Vec::from_iter(
            run.iter()
                .flat_map(|(_, format)| format)
                .flat_map(|format| format.pieces.clone()),
        );
        let (rule, spellings) = match sink {
            Sink::Write(target) => {
                let text = format::as_str(&pieces, draft.charset);
                let target = target.trim_start_matches("&mut ");
                (
                    APPEND,
                    vec![format!("{target}+={text};"), format!("*{target}+={text};")],
                )
            }
            _ if run.len() > 1 => (MERGE, vec![sink.spell(&pieces, draft.charset) + ";"]),
            _ => continue,
        };
        let shorter = spellings
            .into_iter()
            .filter(|spelling| spelling.len() < place.len());
        edits.extend(draft.alternatives(rule, place.clone(), shorter));
    }
    edits
}

/// A push, a `+=` or a `write!`, as the `write!` that would do the same.
fn appended(draft: &Draft, expr: &Expr) -> Option<Format> {
    let write = |target: &Expr, value| {
        Some(Format::new(
            Sink::Write(draft.text_of(target).into()),
            format::pieces_of(draft.text, value),
        ))
    };
    match expr {
        Expr::MethodCall(call) => match call.method.to_string().as_str() {
            "push" | "push_str" => write(&call.receiver, call.args.first()?),
            "unwrap" | "expect" | "ok" => appended(draft, &call.receiver),
            _ => None,
        },
        Expr::Binary(sum)
            if matches!(sum.op, BinOp::AddAssign(_)) && literal::number(&sum.right).is_none() =>
        {
            write(&sum.left, &sum.right)
        }
        Expr::Try(attempt) => appended(draft, &attempt.expr),
        Expr::Macro(call) => Format::parse(draft.text, &call.mac)
            .filter(|format| matches!(format.sink, Sink::Write(_))),
        _ => None,
    }
}

/// A `print!` for all that `block` appends to the variable `name`, each with `after` it.
fn as_prints(draft: &Draft, block: &Block, name: &str, after: &[FormatPiece]) -> Vec<Replacement> {
    let exprs = draft.outline().exprs.iter();
    let others = exprs.filter_map(|expr| appended(draft, expr).map(|format| (range(expr), format)));
    let mut changes: Vec<Replacement> = Vec::new();
    for (place, format) in format::calls(draft).chain(others) {
        if let Sink::Write(target) = format.sink
            && target.trim_start_matches("&mut ") == name
            && encloses(&range(block), &place)
        {
            changes.retain(|(inner, _)| !encloses(&place, inner));
            let pieces = [&format.pieces, after].concat();
            changes.push((place, Sink::Print.spell(&pieces, draft.charset)));
        }
    }
    changes
}

/// Nothing, if there are no pieces.
fn print_statement(draft: &Draft, pieces: &[FormatPiece]) -> String {
    match pieces {
        [] => String::new(),
        _ => Sink::Print.spell(pieces, draft.charset) + ";",
    }
}

/// Prints the parts of a joined or collected string one by one. A separator then follows the last too,
/// or comes from a variable that is empty at first.
fn unjoined(draft: &Draft, call: &syn::Macro) -> Option<Vec<Edit>> {
    let print = Format::parse_print(draft.text, call)?;
    let (name, gap) = (draft.unused_names().next()?, draft.unused_names().nth(1)?);
    let edit = |((at, piece), is_exact): ((usize, &FormatPiece), bool)| {
        let value = &piece
            .placeholder()
            .filter(|placeholder| placeholder.is_plain())?
            .value;
        let Expr::MethodCall(joining) = syn::parse_str(value).ok()? else {
            return None;
        };
        let separator = match joining.method.to_string().as_str() {
            "join" => format::text(&literal::string(joining.args.first()?)?),
            "concat" | "collect" => Vec::new(),
            _ => return None,
        };
        let parts = call_of("collect", &joining.receiver)
            .map_or(&joining.receiver, |collect| &collect.receiver);
        let (before, after, part) = (
            &print.pieces[..at],
            &print.pieces[at + 1..],
            Placeholder::new(&name).into(),
        );
        let (start, each, after) = match is_exact {
            true => {
                let separator = quoted::string(&format::as_text(&separator)?, draft.charset);
                let each = print_statement(draft, &[Placeholder::new(&gap).into(), part]);
                (
                    format!("let mut {gap}=\"\";"),
                    format!("{each}{gap}={separator}"),
                    after,
                )
            }
            false => (
                String::new(),
                print_statement(draft, &[&[part], &separator[..]].concat()),
                after.strip_prefix(&separator[..]).unwrap_or(after),
            ),
        };
        let [before, after] = [before, after].map(|pieces| print_statement(draft, pieces));
        let text = format!(
            "{before}{start}for {name} in {}{{{each}}}{after}",
            &value[range(parts)]
        );
        Some(draft.replace(
            if is_exact { SEPARATOR } else { UNJOIN },
            range(call),
            text.trim_end_matches(';'),
        ))
    };
    let ways = print
        .pieces
        .iter()
        .enumerate()
        .flat_map(|piece| [(piece, false), (piece, true)]);
    Some(ways.filter_map(edit).collect())
}

/// The name and the value of a `let`.
fn binding<'a>(draft: &Draft<'a>, statement: &Stmt) -> Option<(&'a str, &'a str)> {
    let Stmt::Local(local) = statement else {
        return None;
    };
    let Pat::Ident(name) = split_type(&local.pat).0 else {
        return None;
    };
    Some((
        draft.text_of(&name.ident),
        draft.text_of(&local.init.as_ref()?.expr),
    ))
}

/// Does without the string, or the list of strings, that `declaration` begins and a later statement prints.
fn as_you_go(draft: &Draft, block: &Block, declaration: &Stmt) -> Option<Edit> {
    let (name, value) = binding(draft, declaration)?;
    let is_empty = ["String::new", "String::with", "Vec::", "vec![]"]
        .iter()
        .any(|empty| value.starts_with(empty));
    let start = if is_empty {
        Vec::new()
    } else {
        format::pieces_of(value, &syn::parse_str(value).ok()?)
    };
    let is_it = |piece: &FormatPiece| {
        piece
            .placeholder()
            .is_some_and(|placeholder| placeholder.value.split('.').next() == Some(name))
    };
    let (call, print, at) = block
        .stmts
        .iter()
        .rev()
        .filter_map(macro_of)
        .find_map(|call| {
            let print = Format::parse(draft.text, call)?;
            let at = print.pieces.iter().position(is_it)?;
            Some((call, print.pieces, at))
        })?;
    let separator = match syn::parse_str(&print[at].placeholder()?.value).ok()? {
        Expr::MethodCall(join) if join.method == "join" => {
            format::text(&literal::string(join.args.first()?)?)
        }
        _ => Vec::new(),
    };
    let (first, end) = (range(declaration), range(call));
    let mut changes = as_prints(draft, block, name, &separator);
    changes.retain(|(place, _)| first.end <= place.start && place.end <= end.start);
    if changes.is_empty() {
        return None;
    }
    let (before, rest) = (&print[..at], &print[at + 1..]);
    changes.push((first, print_statement(draft, &[before, &start].concat())));
    changes.push((
        end,
        print_statement(draft, rest.strip_prefix(&separator[..]).unwrap_or(rest))
            .trim_end_matches(';')
            .into(),
    ));
    Some(draft.edit(AS_YOU_GO, changes))
}

/// Does without the variables that hold stdout, its lock and its buffer.
fn without_writer(draft: &Draft, block: &Block) -> Option<Edit> {
    let (mut writer, mut changes) = (None, Vec::new());
    for statement in &block.stmts {
        let calls = |code: &str, method| {
            writer.is_some_and(|name| code.contains(&format!("{name}.{method}()")))
        };
        match binding(draft, statement) {
            Some((name, value))
                if value.contains("stdout()")
                    || calls(value, "lock")
                    || value.contains("BufWriter::") =>
            {
                writer = Some(name)
            }
            None if !draft.text_of(statement).contains('{')
                && calls(draft.text_of(statement), "flush") => {}
            _ => continue,
        }
        changes.push((range(statement), String::new()));
    }
    changes.extend(as_prints(draft, block, writer?, &[]));
    Some(draft.edit(STDOUT, changes))
}
