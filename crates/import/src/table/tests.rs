//! What files and pairs are read as.

use std::path::Path;

use golf_source::Result;
use golf_source::integer::Integer;
use rstest::rstest;

use super::*;

const BYTES: Reader = Reader {
    max_rows: golf_search::MAX_ROWS,
    ty: CellType::Integer(Integer::U8),
    returns: None,
    goal: Goal::Outputs,
};

fn read(content: &str) -> Result<Table> {
    Ok(BYTES.file(content, Path::new("t"))?.0)
}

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
#[case::integers_as_in_pastes("x,out\n0X4B,13.0\n48,–1")]
#[case::old_mac("x,out\rK,13\r'0',-1\r")]
fn saved_forms_read_alike(#[case] content: &str) {
    assert_eq!(summary(read(content)), "x [75]=13 [48]=-1");
}

#[rstest]
#[case(
    "c,out\n',',1\n'\"',2\n' ',3\n'\\n',4\n';',5",
    "c [44]=1 [34]=2 [32]=3 [10]=4 [59]=5"
)]
#[case("a,b\nc,d", "x [97]=98 [99]=100")]
#[case("'a','b'\n'c',','\nb',',' '", "x [97]=98 [99]=44 [44]=32")]
#[case("+,+\n-,-", "x [43]=43 [45]=45")]
#[case("'-','-'\nK,1", "x [45]=45 [75]=1")]
#[case(
    "1,-0x8000_0000_0000_0000_0000_0000_0000_0000",
    "x [1]=-170141183460469231731687303715884105728"
)]
#[case("1,0x8000_0000_0000_0000_0000_0000_0000_0000", "t:1: `0x8000")]
#[case("K,1e3\nQ,17\nB,13", "t:1: `1e3` is not")]
#[case("K,13.5\nQ,17", "t:1: `13.5` is not")]
#[case("K,NaN\nQ,17", "t:1: `NaN` is not")]
#[case("K,#DIV/0!\nQ,17", "t:1: `#DIV/0!` is not")]
#[case("5,five\n6,17", "t:1: `five` is not")]
#[case("K;13\nQ,17\nB,13", "t:1: give 1 to 4")]
#[case("x,out\n-,-\nK,13", "t:2: `-,-` could be data, names or units")]
#[case("x,out\nm,s\n1,13", "t:2: `m,s` could be data, names or units")]
#[case("x,y\n1,a\n2,b", "t:1: `x,y` could be data, names or units")]
#[case("K,13\n\n\nQ,-\nB,1", "t:4: `Q,-` could end in a character")]
#[case("K,king\nQ,queen", "t:1: `K,king` could be a header or data")]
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
#[case("a,true\nb,FALSE", "x [97]=true [98]=false")]
#[case(
    "x;y\n1;1|5 | 9\n2;-3..7\n3;..\n4;..0|'|'|a..=c",
    "x [1]=1|5|9 [2]=-3..=6 [3]=.. [4]=..=-1|97..=99|124"
)]
#[case("a,b|c\nb,_\nc,|\nd,.", "x [97]=98..=99 [98]=95 [99]=124 [100]=46")]
#[case("1,1..9\n1,5..|0", "x [1]=5..=8")]
#[case("1,1..5\n1,5..", "t:2: this input gives 5.. here but 1..=4 in line 1")]
#[case("1,1\n2,9|3..3", "t:2: the range `3..3` is empty")]
#[case("1,1\n2,1|", "t:2: `1|` is not a set")]
#[case("1,1\n2,1...5", "t:2: `1...5` is not a set")]
#[case("x,y", "t:1: `x,y` could be a header or data")]
#[case("out,x\n1,2", "t:1: `out,x` has `out` before its last column")]
#[case("x,out,notes\n1,2,good", "t:1: `x,out,notes` has `out` before")]
#[case(
    "1,one\n2,\" two \"\n3,\"\"\n4,I",
    "x [1]=`one` [2]=` two ` [3]=`` [4]=`I`"
)]
#[case(
    "1,\"a\\\"\n2,\"b,\"\"c\"\"\nd\"\n3,\"e\"",
    "x [1]=`a\\` [2]=`b,\"c\"\nd` [3]=`e`"
)]
#[case("1,one\n1,uno", "t:2: this input gives `uno` here but `one` in line 1")]
#[case("1,one|uno\n2,two", "t:1: `one|uno` could be one word or a choice")]
#[case("1,one\n2,..", "t:1: `one` is not a character")]
#[case("1,K\n2,N/A", "t:2: `N/A` is not a character")]
#[case("1,true\n2,0", "t:2: this output is 0 but line 1 has true")]
fn files(#[case] content: &str, #[case] start: &str) {
    let found = summary(read(content));
    assert!(found.starts_with(start), "{found}");
}

#[rstest]
#[case("x,out\nK,13", &[])]
#[case("x,y\nK,Q", &["t:1: `x,y` was taken as data; a header must end in `out`"])]
#[case("K,Q\nR,13", &["t:1: `K,Q` was taken as the header"])]
#[case("K13\n\nK,about 13\nQ,1", &["t:1: `K13` was skipped as a title", "t:3: `K,about 13` was taken as the header"])]
fn rows_that_are_left_out_are_noted(#[case] content: &str, #[case] notes: &[&str]) {
    assert_eq!(BYTES.file(content, Path::new("t")).unwrap().1, notes);
}

#[test]
fn outputs_that_are_said_to_be_words_may_look_like_anything() {
    let returns = "&str".parse().ok();
    let read = Reader { returns, ..BYTES }.file("x,out\n1,10\n2,\"\"\n3,I", Path::new("t"));
    assert_eq!(read.unwrap().0.output_words().unwrap(), ["10", "", "I"]);
}

#[rstest]
#[case("name,n\nJan,1\n\" 12\",2\n12,3", r#"[["Jan"], [" 12"], ["12"]]"#)]
#[case("Smith, J;1\nLee, K;2", r#"[["Smith, J"], ["Lee, K"]]"#)]
#[case("New York\t1\nRome\t2", r#"[["New York"], ["Rome"]]"#)]
#[case("out,1\nin,0", r#"[["out"], ["in"]]"#)]
#[case(
    "rock,paper\npaper,scissors",
    "t:1: `rock,paper` could be a header or data"
)]
#[case("x,out\n-,-\nJan,one", "t:2: `-,-` could be data, names or units")]
#[case("a,1\nb,2\nTotal,3", "t:3: `Total,3` could be data or the sum")]
fn words_as_keys(#[case] content: &str, #[case] start: &str) {
    let ty = "&str".parse().unwrap();
    let found = match (Reader { ty, ..BYTES }).file(content, Path::new("t")) {
        Ok((table, _)) => format!("{:?}", table.input_words.unwrap().1),
        Err(error) => error.to_string(),
    };
    assert!(found.starts_with(start), "{found}");
}

#[rstest]
#[case("1=\"a=b\" 2=cd", "x [1]=`a=b` [2]=`cd`")]
#[case("K=13 '0'=-1 ==2 ,=3 1='='", "x [75]=13 [48]=-1 [61]=2 [44]=3 [1]=61")]
#[case("A,X=4 A,Y=8", "x y [65, 88]=4 [65, 89]=8")]
#[case("K=1 K=2", "pair 2, `K=2`: this input gives 2 here but 1 in pair 1")]
#[case("1=3..=7 2=..=4 .=. 3='='|1", "x [1]=3..=7 [2]=..=4 [46]=46 [3]=1|61")]
fn arguments(#[case] pairs: &str, #[case] start: &str) {
    let found = summary(BYTES.pairs(&Vec::from_iter(pairs.split(' ').map(String::from))));
    assert!(found.starts_with(start), "{found}");
}

#[rstest]
#[case("7,a\n',',0|x..=z", "x as i32 [55]=97 [44]=48|120..=122")]
#[case("a,..", "x as i32 [97]=0..=55295|57344..=1114111")]
#[case("x,out\n65,c", "t:2: `65` is no char")]
fn a_column_of_chars_has_no_numbers(#[case] content: &str, #[case] expected: &str) {
    let reader = Reader {
        ty: CellType::Char,
        returns: Some(CellType::Char),
        ..BYTES
    };
    let table = reader.file(content, Path::new("t")).map(|(table, _)| table);
    let summary = summary(table);
    assert!(summary.starts_with(expected), "{summary}");
}
