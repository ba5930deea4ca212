//! What a search in sketches found.

use golf_golfer::sketch::Fillings;
use golf_judge::report::style::{BOLD, DIM, paint};
use golf_judge::report::text::{aligned, clip, count};
use golf_source::escape::visible;

/// Results other than the shortest are cut to this width.
const OTHER_RESULT_COLUMNS: usize = 200;

pub(crate) fn text(fillings: &Fillings) -> String {
    let mut out = match (fillings.results.first(), fillings.existing_bytes) {
        (None, Some(bytes)) => format!(
            "Nothing shorter than its {} was found.\n",
            count(bytes, "byte")
        ),
        (None, None) => "No filling was found.\n".into(),
        (Some(_), _) => results(fillings),
    };
    if fillings.fails_before_any_gap {
        out += "The sketch fails before it reaches a gap, so no filling can pass.\n";
    } else if let Some(complete) = fillings.completeness {
        let over = match &fillings.terms[..] {
            [] => String::new(),
            terms => format!(", over {}", visible(&terms.join(", "))),
        };
        let stopped = complete.steps.map(|steps| {
            format!(
                " Runs were stopped after {} or more with no output.",
                count(steps as usize, "step")
            )
        });
        out += &format!(
            "The enumeration was complete up to {} in the gaps{over}.{}\n",
            count(complete.bytes, "byte"),
            stopped.unwrap_or_default()
        );
    }
    out
}

fn results(fillings: &Fillings) -> String {
    let rows = fillings.results.iter().enumerate().map(|(index, filled)| {
        let text = match index {
            0 => paint(BOLD, visible(&filled.text)),
            _ => clip(visible(&filled.text).chars(), OTHER_RESULT_COLUMNS),
        };
        format!("{:>5}\t{}\t{text}\n", filled.text.len(), filled.family)
    });
    let (best, heading) = (
        &fillings.results[0],
        paint(DIM, "bytes\tfamily\tsolution") + "\n",
    );
    let mut out = aligned([heading].into_iter().chain(rows)) + "\n";
    if !best.gaps.is_empty() {
        out += &format!("In the gaps: {}\n", visible(&best.gaps.join("   ")));
    }
    out += &format!("It passes on {}.\n", fillings.evidence);
    if fillings.made_cases > 0 {
        out += &format!(
            "It gives the known solution's result on {} that golf made.\n",
            count(fillings.made_cases, "more input")
        );
    }
    if visible(&best.text) != best.text {
        out += "A picture such as ␊ stands for one raw byte: save the best with -o FILE.\n";
    }
    out
}
