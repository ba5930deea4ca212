//! What a search found.

use std::time::Duration;

use golf_judge::report::style::{BOLD, DIM, paint};
use golf_judge::report::text::{aligned, clip, count};
use golf_search::{Findings, Found, LARGEST_LITERAL, Request, ResultForm};
use golf_source::escape::visible;

/// Results other than the shortest are cut to this width.
const OTHER_RESULT_COLUMNS: usize = 200;

pub(crate) fn improvement(code: &str, after: Duration) -> String {
    let text = clip(visible(code).chars(), 72);
    let line = format!(
        "{:8.3} s {:>4} bytes  {text}",
        after.as_secs_f64(),
        code.len()
    );
    paint(DIM, line) + "\n"
}

fn shape_reach(bytes: usize) -> String {
    let swept = match bytes {
        0 => "No round of sweeping was finished or needed".into(),
        _ => format!(
            "The holes that are not solved for were swept up to {} in all",
            count(bytes, "byte")
        ),
    };
    format!("{swept}. That does not rule out other answers.\n")
}

pub(crate) fn text(findings: &Findings, request: &Request) -> String {
    if let Some(bytes) = findings.shape_swept_to
        && findings.results.is_empty()
    {
        return format!("Nothing of this shape was found.\n{}", shape_reach(bytes));
    }
    let is_bare = matches!(request.form, ResultForm::Bare);
    let heading = paint(
        DIM,
        format!(
            "bytes\tfamily\t{}",
            if is_bare {
                "returns\texpression"
            } else {
                "solution"
            }
        ),
    );
    let row = |(index, found): (usize, &Found)| {
        let returns = if is_bare {
            format!("{}\t", found.returns)
        } else {
            String::new()
        };
        let text = match index {
            0 => paint(BOLD, visible(&found.text)),
            _ => clip(visible(&found.text).chars(), OTHER_RESULT_COLUMNS),
        };
        format!(
            "{:>5}\t{}\t{returns}{text}\n",
            found.text.len(),
            found.family.name
        )
    };
    let mut out = aligned(
        [heading + "\n"]
            .into_iter()
            .chain(findings.results.iter().enumerate().map(row)),
    );

    out += "\n";
    if let Some(found) = &findings.opposite {
        out += &format!(
            "The opposite sense, true where the table says false, takes {}: {}\n",
            count(found.text.len(), "byte"),
            visible(&found.text)
        );
    }
    let rows = count(request.inputs.len(), "row");
    out += &match (findings.verified, is_bare) {
        (true, true) => format!("Each was compiled by rustc and run on {rows}.\n"),
        (true, false) if request.question.classes_below().is_some() => {
            "Each was compiled by rustc and run on every case. It gives a class, so it is not yet a solution.\n".into()
        }
        (true, false) => "Each passes the judge.\n".into(),
        (false, _) => "None was confirmed by rustc.\n".into(),
    };
    out.extend((findings.evidence.iter()).map(|cases| format!("The results rest on {cases}.\n")));
    let terms = visible(&findings.terms.join(", "));
    let within = if findings.within_32_bits {
        ", within 32 bits"
    } else {
        ""
    };
    let once = if findings.uses_terms_once {
        " (each once)"
    } else {
        ""
    };
    out.extend(findings.shape_swept_to.map(shape_reach));
    if let Some(bytes) = findings.complete_to {
        let calls = if bytes < "x.min(y)".len() {
            ""
        } else {
            ", with no calls"
        };
        out += &format!(
            "The enumeration was complete up to {}, over {terms}{once} and the literals 1 to {LARGEST_LITERAL}{within}{calls}.\n",
            count(bytes, "byte")
        );
    }
    if findings
        .results
        .iter()
        .any(|found| visible(&found.text) != found.text)
    {
        out += "A picture such as ␛ stands for one raw byte: save the best with -o FILE, or use --printable.\n";
    }
    out
}
