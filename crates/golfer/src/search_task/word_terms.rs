//! The integers that can be read from a word, such as `x[1]`, `x.len()` or a fold of its bytes.

use std::collections::{HashMap, HashSet};

use golf_import::table::WordType;
use golf_source::integer::Integer;

use super::column::TermColumn;

/// How many of a word's first bytes are terms.
const FIRST_BYTES: usize = 16;
/// The largest modulus in a fold that keeps to `u8`.
const LARGEST_BYTE_MODULUS: i128 = 40;

/// A variable whose values are words.
pub(super) struct WordColumn {
    pub(super) name: String,
    pub(super) ty: WordType,
    /// Whether it may be a `String`, which a function of `&str` must borrow.
    pub(super) may_be_owned: bool,
    /// Its word on each row.
    pub(super) words: Vec<Vec<u8>>,
}

/// The body of a fold's closure, and its meaning. `None` is an overflow.
type FoldStep<'a> = &'a dyn Fn(i128, i128) -> Option<i128>;

impl WordColumn {
    /// The terms that look at one byte or at none, spelt for a variable of type `ty`.
    pub(super) fn simple_terms(&self, ty: WordType) -> Vec<TermColumn> {
        let x = &self.name;
        let bytes = match ty {
            WordType::Bytes => x.clone(),
            WordType::Str => format!("{x}.as_bytes()"),
        };
        let mut terms = Vec::new();
        for index in 0..FIRST_BYTES {
            let byte = |word: &[u8]| word.get(index).map(|&byte| byte.into());
            terms.extend(self.term(format!("{bytes}[{index}]"), Integer::U8, byte));
        }
        if self.has_different_lengths() {
            let length = |word: &[u8]| Some(word.len() as i128);
            terms.extend(self.term(format!("{x}.len()"), Integer::USIZE, length));
            for back in 1..=2 {
                let byte = |word: &[u8]| Some(word[word.len().checked_sub(back)?].into());
                terms.extend(self.term(format!("{bytes}[{x}.len()-{back}]"), Integer::U8, byte));
            }
        }
        terms
    }

    pub(super) fn has_different_lengths(&self) -> bool {
        self.words
            .iter()
            .any(|word| word.len() != self.words[0].len())
    }

    /// The terms that look at every byte. It makes no more once `must_stop` says so.
    pub(super) fn whole_terms(
        &self,
        wrapping: bool,
        must_stop: &dyn Fn() -> bool,
    ) -> Vec<TermColumn> {
        let bytes = self.iterator();
        let byte = |n: i128| (wrapping || n < 256).then_some(n % 256);
        let total = |word: &[u8]| byte(word.iter().map(|&b| i128::from(b)).sum());
        let mut terms =
            Vec::from_iter(self.term(format!("{bytes}.sum::<u8>()"), Integer::U8, total));
        let mut fold = |body: &str, ty, step: FoldStep| {
            if !must_stop() {
                terms.extend(self.fold(body, ty, step));
            }
        };
        fold("a^b", Integer::U8, &|a, b| Some(a ^ b));
        fold("a|b", Integer::U8, &|a, b| Some(a | b));
        fold("a+b as i32", Integer::I32, &|a, b| Some(a + b));
        fold("a+b as usize", Integer::USIZE, &|a, b| Some(a + b));
        for n in 2..=9 {
            fold(&format!("a/{n}+b"), Integer::U8, &|a, b| byte(a / n + b));
            fold(&format!("a/{n}^b"), Integer::U8, &|a, b| Some((a / n) ^ b));
            fold(&format!("a*{n}^b"), Integer::U8, &|a, b| {
                Some(byte(a * n)? ^ b)
            });
        }
        for n in 2..=LARGEST_BYTE_MODULUS {
            fold(&format!("a%{n}+b"), Integer::U8, &|a, b| byte(a % n + b));
            fold(&format!("a%{n}^b"), Integer::U8, &|a, b| Some((a % n) ^ b));
        }
        for n in 2..=5 {
            let step = |a, b| Some(a * n + b).filter(|&sum| sum <= i32::MAX.into());
            fold(&format!("a*{n}+b as i32"), Integer::I32, &step);
        }
        if self.ty == WordType::Str && !must_stop() {
            terms.extend(self.numerals());
        }
        terms
    }

    /// The word read as a number, in the common radices that take its digits.
    fn numerals(&self) -> Vec<TermColumn> {
        let (x, mut terms) = (&self.name, Vec::new());
        let borrow = if self.may_be_owned { "&" } else { "" };
        for radix in [2, 8, 10, 16, 36] {
            let in_type = |ty: Integer| {
                let text = match radix {
                    10 => format!("{x}.parse::<{ty}>().unwrap()"),
                    _ => format!("{ty}::from_str_radix({borrow}{x},{radix}).unwrap()"),
                };
                self.term(text, ty, |word| {
                    let number = i128::from_str_radix(str::from_utf8(word).ok()?, radix).ok()?;
                    (ty.holds(number) && (ty.is_signed() || word[0] != b'-')).then_some(number)
                })
            };
            terms.extend(in_type(Integer::U8));
            terms.extend(in_type(Integer::I32).or_else(|| in_type(Integer::I64)));
            terms.extend(in_type(Integer::USIZE));
        }
        terms
    }

    /// A long term that differs between any two words, so that every table has an answer.
    pub(super) fn hash(&self) -> Option<TermColumn> {
        let count = HashSet::<&Vec<u8>>::from_iter(&self.words).len();
        let large = (0..20).map(|attempt| (259 + 2 * attempt, 999_999_937));
        let mut constants = [(31, 997), (97, 99_991)].into_iter().chain(large);
        constants.find_map(|(factor, modulus): (i64, i64)| {
            if (count * count) as i64 > 4 * modulus {
                return None;
            }
            // Starting from 1 makes leading zero bytes count.
            let text = self.fold_text(1, &format!("a*{factor}%{modulus}+b as usize"));
            let step = |a: i64, &b: &u8| a * factor % modulus + i64::from(b);
            let term = self.term(text, Integer::USIZE, |word| {
                Some(word.iter().fold(1, step).into())
            })?;
            let mut words = HashMap::new();
            let mut rows = term.values.iter().zip(&self.words);
            rows.all(|(value, word)| *words.entry(value).or_insert(word) == word)
                .then(|| term.clone())
        })
    }

    pub(super) fn iterator(&self) -> String {
        match self.ty {
            WordType::Bytes => format!("{}.iter()", self.name),
            WordType::Str => format!("{}.bytes()", self.name),
        }
    }

    fn fold_text(&self, start: u8, body: &str) -> String {
        // Operators take a reference to a byte, but a cast does not.
        let needs_value = self.ty == WordType::Bytes && body.contains(" as ");
        let byte = if needs_value { "&b" } else { "b" };
        format!("{}.fold({start},|a,{byte}|{body})", self.iterator())
    }

    fn fold(&self, body: &str, ty: Integer, step: FoldStep) -> Option<TermColumn> {
        let value = |word: &[u8]| word.iter().try_fold(0, |a, &b| step(a, b.into()));
        self.term(self.fold_text(0, body), ty, value)
    }

    /// `None` if the term fails on some word.
    fn term(
        &self,
        text: String,
        ty: Integer,
        value: impl Fn(&[u8]) -> Option<i128>,
    ) -> Option<TermColumn> {
        let values = self.words.iter().map(|word| value(word));
        Some(TermColumn::new(text, ty, values.collect::<Option<_>>()?))
    }
}

#[cfg(test)]
mod tests {
    use golf_judge::Profile;
    use golf_judge::run::run_program;
    use golf_search::Variable;
    use golf_source::Source;
    use golf_source::edition::Edition;

    use super::*;

    /// Every term has the type and the values that rustc gives it, on seeded random words.
    #[rstest::rstest]
    #[case(Profile::Checked)]
    #[ignore = "it is slow, so .ci/run runs it apart"]
    #[case(Profile::Optimized)]
    fn rustc_agrees(#[case] profile: Profile) {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut program, mut expected) = ("fn main(){".to_owned(), String::new());
        for (ty, letters, lengths) in [
            (WordType::Str, "abzAZ09", 2..7),
            (WordType::Str, "01", 2..12),
            (WordType::Bytes, "\0\u{1} !", 0..4),
            (WordType::Bytes, "aZ\"\\é€", 2..9),
        ] {
            let letters = Vec::from_iter(letters.chars());
            let words = [(); 8].map(|()| {
                String::from_iter(
                    (0..rng.usize(lengths.clone())).map(|_| rng.choice(&letters).unwrap()),
                )
            });
            let column = WordColumn {
                name: "b".into(),
                ty,
                may_be_owned: false,
                words: words.iter().map(|word| word.clone().into()).collect(),
            };
            let mut terms = column.simple_terms(ty);
            terms.extend(column.whole_terms(profile == Profile::Optimized, &|| false));
            terms.push(column.hash().unwrap());
            // Folds that differ only in a constant are many, and slow to compile.
            terms.retain(|term| !term.variable.text.contains("|a%") || rng.u8(..8) == 0);
            for TermColumn { variable, values } in terms {
                let Variable { text, ty: own, .. } = variable;
                program += &format!(
                    "for w in {words:?}{{let b:{ty}=w.as_ref();let v={text};
                    println!(\"{{}} {{v}}\",std::any::type_name_of_val(&v))}}\n"
                );
                expected.extend(values.iter().map(|value| format!("{own} {value}\n")));
            }
        }
        assert!(
            ["radix(b,36)", "radix(b,2)", "parse", "sum", "-2]"]
                .iter()
                .all(|term| program.contains(term))
        );
        let source = Source::new("terms.rs", &(program + "}"));
        let printed = run_program(&source, Edition::E2024, profile)
            .unwrap()
            .unwrap();
        assert_eq!(printed.trim_end(), expected.trim_end());
    }
}
