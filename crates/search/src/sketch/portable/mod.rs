//! The code that the search shares with a compiled sketch. These files are also handed to rustc as
//! text, so they use the standard library alone.

pub mod driver;
pub mod machine;
pub mod words;

/// Those files as modules.
pub const SOURCE: &str = concat!(
    "pub mod driver {\n",
    include_str!("driver.rs"),
    "}\npub mod machine {\n",
    include_str!("machine.rs"),
    "}\npub mod words {\n",
    include_str!("words.rs"),
    "}\n",
);
