//! The puzzles that are built in.

macro_rules! examples {
    ($($name:literal),* $(,)?) => {
        /// Each example's name and text.
        pub const EXAMPLES: &[(&str, &str)] = &[$(($name, include_str!(concat!("../../puzzles/", $name, ".txt")))),*];
    };
}

examples![
    "sudo-sudoku",
    "binary-10x10",
    "tango",
    "killer",
    "medley",
    "send-more-money",
    "squares",
    "squares-i32",
    "key-check",
    "kenken",
    "futoshiki",
    "skyscrapers",
    "kakuro",
    "samurai",
    "nonogram",
    "star-battle",
    "light-up",
    "hitori",
    "nurikabe",
    "heyawake",
    "slitherlink",
    "masyu",
    "bridges",
    "shikaku"
];
