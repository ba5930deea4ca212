//! The encodings that the packer found.

use golf_judge::Evidence;
use golf_judge::report::style::{BOLD, DIM, paint};
use golf_judge::report::text::{aligned, clip, count};
use golf_pack::{Encodings, Packing};
use golf_source::escape::visible;

use super::trace::one_line;

/// The shortest result is cut to this width. `-o` and `--json` give it whole.
const BEST_COLUMNS: usize = 2000;

/// What confirmed the results.
#[derive(Clone, Copy)]
pub(crate) enum Confirmation {
    Rows(usize),
    Judge(Evidence),
    Text,
}

pub(crate) fn text(comparison: &Encodings, confirmation: Option<Confirmation>) -> String {
    let heading = paint(DIM, "bytes\t data\tdecoder\tbits/byte\tencoding\tcode") + "\n";
    let row = |packing: &Packing| {
        let density = comparison.bits_per_byte(packing);
        format!(
            "{:>5}\t{:>5}\t{:>7}\t{:>9}\t{}\t{}\n",
            packing.text.len(),
            packing.data_bytes(),
            packing.decoder_bytes(),
            density.map_or("".into(), |bits| format!("{bits:.2}")),
            packing.encoding(),
            one_line(&packing.text)
        )
    };
    let mut out = aligned(
        [heading]
            .into_iter()
            .chain(comparison.results.iter().map(row)),
    );
    out += &format!(
        "\nEntry by entry, the data holds {:.0} bits: a floor of {}, which only a pattern can go below.\n",
        comparison.bits,
        count(comparison.floor(), "byte")
    );
    out += &match confirmation {
        Some(Confirmation::Rows(rows)) => format!(
            "Each was compiled by rustc and run on {}.\n",
            count(rows, "row")
        ),
        Some(Confirmation::Judge(evidence)) => {
            format!("Each passes the judge.\nThe results rest on {evidence}.\n")
        }
        Some(Confirmation::Text) => {
            "Each was compiled by rustc, and prints the text exactly.\n".into()
        }
        None => "None was confirmed by rustc.\n".into(),
    };
    out.extend(
        comparison
            .results
            .first()
            .map(|best| format!("\n{}", code(best))),
    );
    out
}

/// A result, and what each of its stages does.
pub(crate) fn stages(packing: &Packing) -> String {
    let rows = packing.distinct_stages().into_iter();
    let rows = rows.map(|stage| format!("  {}\t{}\n", stage.name, stage.summary));
    format!("{}\n{}", code(packing), aligned(rows))
}

fn code(packing: &Packing) -> String {
    let whole = visible(&packing.text);
    let shown = clip(whole.chars(), BEST_COLUMNS);
    let ty = Some(&packing.returns).filter(|&ty| ty != "()");
    let ty = ty.map_or(String::new(), |ty| format!(", as {ty}"));
    let mut out = format!(
        "{}{ty}:\n{}\n",
        count(packing.text.len(), "byte"),
        paint(BOLD, &shown)
    );
    if shown != whole {
        out += &paint(DIM, "That is only its start: save it with -o FILE.\n");
    } else if whole != packing.text {
        out += &paint(
            DIM,
            "A picture such as ␛ stands for one raw byte: save it with -o FILE, or use --printable.\n",
        );
    }
    out
}
