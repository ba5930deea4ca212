//! An optimised golf has the collection and the exercises built in, so it is built again when a file is added to them.

fn main() {
    let is_embedded = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none();
    let watched = match is_embedded {
        true => &["solutions", "exercises"][..],
        false => &["build.rs"],
    };
    for path in watched {
        println!("cargo::rerun-if-changed={path}");
    }
}
