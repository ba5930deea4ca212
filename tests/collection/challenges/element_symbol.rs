//! The evidence for element-symbol: every element is a case, and a public table agrees.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;

use crate::challenges::support;

/// The column `symbol` of the `mendeleev` package, version 1.4.0: <https://pypi.org/project/mendeleev/>.
const PUBLISHED: &str = "
    H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se
    Br Kr Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb
    Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm
    Bk Cf Es Fm Md No Lr Rf Db Sg Bh Hs Mt Ds Rg Cn Nh Fl Mc Lv Ts Og";

#[apply(register!)]
fn all_118_inputs_agree_with_a_published_table() {
    let symbols = PUBLISHED.split_whitespace().map(str::to_owned);
    let expected = BTreeMap::from_iter((1..=118_u8).map(|number| (number,)).zip(symbols));
    assert_eq!(expected.len(), 118);
    support::assert_cases("element-symbol", &expected);
}
