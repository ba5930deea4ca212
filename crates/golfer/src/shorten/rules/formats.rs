//! Savings inside one call of `print!`, `format!` or `write!`.

use golf_source::format_string::{FormatPiece, Placeholder};
use golf_source::quoted;
use golf_source::syntax::range;
use syn::{BinOp, Expr, Macro};

use super::Proposer;
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::format::{self, Format, Sink};
use crate::shorten::literal;
use crate::shorten::parts::call_of;
use crate::shorten::rule::Chance::{Likely, Maybe, Sure};
use crate::shorten::rule::Rule;

const INSIDE: Rule = Rule::new(
    Sure,
    "arguments inside the format string",
    r#"|a,w|format!("{:1$}{2}{}",a,w,a+1)"#,
    r#"|a,w|format!("{a:w$}{}{w}",a+1)"#,
);
const NEWLINE: Rule = Rule::new(
    Sure,
    "a raw newline for `println!`",
    r#"|a|println!("{a}")"#,
    "|a|print!(\"{a}\n\")",
);
const BARE: Rule = Rule::new(
    Likely,
    "print without converting",
    r#"|a|format!("{}!",a.to_string())"#,
    r#"|a|format!("{a}!")"#,
);
const FLATTEN: Rule = Rule::new(
    Likely,
    "an argument into the text",
    r#"|a|print!("<{}>",format!("{a}!"))"#,
    r#"|a|print!("<{a}!>")"#,
);
const ALIGNMENT: Rule = Rule::new(
    Likely,
    "the default alignment",
    r#"|n|format!("{n:>3}")"#,
    r#"|n|format!("{n:3}")"#,
);
const PADDING: Rule = Rule::new(
    Likely,
    "padding for `repeat`",
    r#"|n|print!("{}","-".repeat(n))"#,
    r#"|n|print!("{:-<n$}","")"#,
);
const RUN: Rule = Rule::new(
    Sure,
    "padding for a run",
    r#"||print!("+--------------+")"#,
    r#"||print!("+{:-<14}+","")"#,
)
.finishing();
const NEIGHBOUR: Rule = Rule::new(
    Maybe,
    "pad the neighbour",
    r#"|s,w|print!("{s}{:.<1$}","",w-s.len())"#,
    r#"|s,w|print!("{s:.<w$}")"#,
);
const WIDTH: Rule = Rule::new(
    Likely,
    "text for part of a width",
    r#"|w|print!("{:-<1$}","",w+2)"#,
    r#"|w|print!("--{:-<w$}","")"#,
);
const PRECISION: Rule = Rule::new(
    Likely,
    "precision for a slice",
    r#"|s,n|print!("{}",&s[..n])"#,
    r#"|s,n|print!("{s:.n$}")"#,
);
const TO_FORMAT: Rule = Rule::new(
    Likely,
    "one `format!` for joined strings",
    r#"|a,b|a.to_string()+"-"+&b"#,
    r#"|a,b|format!("{a}-{b}")"#,
);
const FROM_FORMAT: Rule = Rule::new(
    Maybe,
    "do without `format!`",
    r#"|a|format!("{a}!")"#,
    r#"|a|a+"!""#,
);

pub(super) const PROPOSER: Proposer = Proposer {
    rules: &[
        INSIDE,
        NEWLINE,
        BARE,
        FLATTEN,
        ALIGNMENT,
        PADDING,
        RUN,
        NEIGHBOUR,
        WIDTH,
        PRECISION,
        TO_FORMAT,
        FROM_FORMAT,
    ],
    edits,
};

/// Gives what may stand for a placeholder, whose value is also given as a tree.
type PlaceholderRule = fn(&Placeholder, &Expr) -> Option<Vec<FormatPiece>>;

const PLACEHOLDER_RULES: [(Rule, PlaceholderRule); 6] = [
    (BARE, bare),
    (FLATTEN, flatten),
    (ALIGNMENT, default_alignment),
    (PADDING, padding),
    (WIDTH, text_for_width),
    (PRECISION, precision),
];

/// The value of a placeholder that prints only its padding.
const NOTHING: &str = "\"\"";
/// More padding than this is shorter as a placeholder.
const MAX_SPELLED_PADDING: usize = 10;

fn edits(draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    for call in &draft.outline().macros {
        edits.extend(of_call(draft, call).unwrap_or_default());
    }
    for expr in &draft.outline().exprs {
        if let Expr::Binary(_) | Expr::MethodCall(_) = expr
            && let Some(pieces) = format::taken_apart(draft.text, expr)
        {
            let call = Sink::Format.spell(&pieces, draft.charset);
            edits.push(draft.replace(TO_FORMAT, range(expr), call));
        }
    }
    edits
}

fn of_call(draft: &Draft, call: &Macro) -> Option<Vec<Edit>> {
    let (format, place) = (Format::parse(draft.text, call)?, range(call));
    let mut edits = draft.alternatives(FROM_FORMAT, place.clone(), without_format(draft, &format));
    let mut propose = |rule, format: Format| {
        edits.extend(draft.alternatives(rule, place.clone(), [format.spell(draft.charset)]))
    };

    let spelled = format.spell(draft.charset);
    if spelled.len() < place.len() {
        let keeps_name = spelled.starts_with(&format!("{}!", draft.text_of(&call.path)));
        propose(if keeps_name { INSIDE } else { NEWLINE }, format.clone());
    }
    for (index, piece) in format.pieces.iter().enumerate() {
        let Some(placeholder) = piece
            .placeholder()
            .filter(|_| !format.pieces[..index].contains(piece))
        else {
            continue;
        };
        let value = syn::parse_str(&placeholder.value).ok()?;
        for (rule, rewrite) in PLACEHOLDER_RULES {
            if let Some(new) = rewrite(placeholder, &value) {
                propose(rule, format.replace(std::slice::from_ref(piece), &new));
            }
        }
    }
    for pair in format.pieces.windows(2) {
        if let [
            FormatPiece::Placeholder(left),
            FormatPiece::Placeholder(right),
        ] = pair
            && let Some(padded) = padded(left, right, '<').or_else(|| padded(right, left, '>'))
        {
            propose(
                NEIGHBOUR,
                format.replace(pair, &[FormatPiece::Placeholder(padded)]),
            );
        }
    }
    // A placeholder takes at least five bytes.
    for run in format
        .pieces
        .chunk_by(FormatPiece::eq)
        .filter(|run| run.len() > 4)
    {
        if let Some(fill) = run[0].char() {
            let new = format.replace(run, &[blank(fill, run.len().to_string())]);
            if new.spell(draft.charset).len() < spelled.len() {
                propose(RUN, new);
            }
        }
    }
    Some(edits)
}

fn bare(placeholder: &Placeholder, value: &Expr) -> Option<Vec<FormatPiece>> {
    let value = placeholder.value[range(format::shown(value))].to_owned();
    (value != placeholder.value).then(|| {
        vec![FormatPiece::Placeholder(Placeholder {
            value,
            ..placeholder.clone()
        })]
    })
}

fn flatten(placeholder: &Placeholder, value: &Expr) -> Option<Vec<FormatPiece>> {
    let pieces = format::taken_apart(&placeholder.value, format::shown(value))?;
    if placeholder.is_plain() {
        return Some(pieces);
    }
    let (text, width) = (
        literal::string(value)?,
        placeholder.width.as_ref()?.parse().ok()?,
    );
    let room = usize::saturating_sub(width, text.chars().count());
    let left = match placeholder.align {
        Some('>') => room,
        Some('^') => room / 2,
        _ => 0,
    };
    let fill = |count| vec![FormatPiece::Char(placeholder.fill.unwrap_or(' ')); count];
    (!text.is_empty() && room < MAX_SPELLED_PADDING)
        .then(|| [fill(left), pieces, fill(room - left)].concat())
}

/// Numbers stand to the right and text to the left. Zeros have a flag of their own.
fn default_alignment(placeholder: &Placeholder, _: &Expr) -> Option<Vec<FormatPiece>> {
    let flags = match (placeholder.fill, placeholder.align?) {
        (None, '<' | '>') => placeholder.flags.clone(),
        (Some('0'), '>') => "0".into(),
        _ => return None,
    };
    Some(vec![FormatPiece::Placeholder(Placeholder {
        fill: None,
        align: None,
        flags,
        ..placeholder.clone()
    })])
}

fn padding(placeholder: &Placeholder, value: &Expr) -> Option<Vec<FormatPiece>> {
    let call = call_of("repeat", format::shown(value))?;
    let count = call.args.first().filter(|_| placeholder.is_plain())?;
    match format::pieces_of(&placeholder.value, format::shown(&call.receiver))[..] {
        [FormatPiece::Char(fill)] => {
            Some(vec![blank(fill, placeholder.value[range(count)].into())])
        }
        _ => None,
    }
}

/// A placeholder that prints `fill`, `width` times.
fn blank(fill: char, width: String) -> FormatPiece {
    let fill = Some(fill).filter(|&fill| fill != ' ');
    FormatPiece::Placeholder(Placeholder {
        fill,
        align: fill.and(Some('<')),
        width: Some(width),
        ..Placeholder::new(NOTHING)
    })
}

fn text_for_width(placeholder: &Placeholder, _: &Expr) -> Option<Vec<FormatPiece>> {
    let width = placeholder
        .width
        .as_ref()
        .filter(|_| placeholder.value == NOTHING)?;
    let (rest, count) = match syn::parse_str(width).ok()? {
        Expr::Binary(sum) if matches!(sum.op, BinOp::Add(_)) => {
            (Some(&width[range(&sum.left)]), literal::number(&sum.right)?)
        }
        whole => (None, literal::number(&whole)?),
    };
    let fill = placeholder.fill.unwrap_or(' ');
    let mut pieces = vec![
        FormatPiece::Char(fill);
        usize::try_from(count)
            .ok()
            .filter(|&count| count < MAX_SPELLED_PADDING)?
    ];
    pieces.extend(rest.map(|rest| blank(fill, rest.into())));
    Some(pieces)
}

/// `placeholder` with the padding of `blank`. Unless that allows for its length, it is taken to be one character.
fn padded(placeholder: &Placeholder, blank: &Placeholder, align: char) -> Option<Placeholder> {
    let width = blank
        .width
        .as_ref()
        .filter(|_| blank.value == NOTHING && placeholder.is_plain())?;
    let lengths = ["len()", "chars().count()", "to_string().len()"];
    let whole = lengths
        .iter()
        .find_map(|length| width.strip_suffix(&format!("-{}.{length}", placeholder.value)));
    let width = whole
        .or(width.strip_suffix("-1"))
        .map_or(format!("{width}+1"), String::from);
    Some(Placeholder {
        fill: blank.fill,
        align: Some(align),
        width: Some(width),
        ..placeholder.clone()
    })
}

fn precision(placeholder: &Placeholder, value: &Expr) -> Option<Vec<FormatPiece>> {
    let Expr::Index(slice) = format::shown(value) else {
        return None;
    };
    let Expr::Range(ends) = &*slice.index else {
        return None;
    };
    if placeholder.precision.is_some()
        || ends
            .start
            .as_ref()
            .is_some_and(|start| literal::number(start) != Some(0))
    {
        return None;
    }
    let end = &placeholder.value[range(ends.end.as_ref()?)];
    let precision = match ends.limits {
        syn::RangeLimits::HalfOpen(_) => end.into(),
        syn::RangeLimits::Closed(_) => format!("{end}+1"),
    };
    let value = placeholder.value[range(&slice.expr)].into();
    Some(vec![FormatPiece::Placeholder(Placeholder {
        value,
        precision: Some(precision),
        ..placeholder.clone()
    })])
}

/// A conversion for a `format!` of one part, and a sum for one that starts with a `String`.
fn without_format(draft: &Draft, format: &Format) -> Vec<String> {
    if format.sink != Sink::Format || !format.placeholders().all(Placeholder::is_plain) {
        return Vec::new();
    }
    let parts = format
        .pieces
        .chunk_by(|a, b| a.char().and(b.char()).is_some());
    let parts = Vec::from_iter(parts.map(|part| match part {
        [FormatPiece::Placeholder(placeholder)] => format!("({})", placeholder.value),
        _ => quoted::string(&format::as_text(part).unwrap_or_default(), draft.charset),
    }));
    match &parts[..] {
        [only] => vec![format!("{only}.to_string()"), format!("{only}.into()")],
        [first, _, ..] if first.starts_with('(') && parts.len() < 5 => {
            let borrowed =
                |part: &String| format!("+{}{part}", if part.starts_with('(') { "&" } else { "" });
            vec![format!(
                "({first}{})",
                String::from_iter(parts[1..].iter().map(borrowed))
            )]
        }
        _ => Vec::new(),
    }
}
