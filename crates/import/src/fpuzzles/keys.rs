//! The top-level keys, shared by the reader and the writer.

use satgrid_puzzle::{Global, Line, Mark, Outside, Step};

pub(super) const FLAGS: [(&str, Global); 6] = [
    ("diagonal+", Global::RisingDiagonal),
    ("diagonal-", Global::FallingDiagonal),
    ("antiknight", Global::AntiKnight),
    ("antiking", Global::AntiKing),
    ("disjointgroups", Global::DisjointGroups),
    ("nonconsecutive", Global::NonConsecutive),
];

/// Those with a `cell` each, and then the indexers, which have `cells`.
pub(super) const MARKS: [(&str, Mark); 7] = [
    ("odd", Mark::Odd),
    ("even", Mark::Even),
    ("minimum", Mark::Minimum),
    ("maximum", Mark::Maximum),
    ("rowindexer", Mark::RowIndexer),
    ("columnindexer", Mark::ColumnIndexer),
    ("boxindexer", Mark::BoxIndexer),
];

/// All but `whispers`, which has a value.
pub(super) const LINES: [(&str, Line); 12] = [
    ("thermometer", Line::Thermo),
    ("slowthermometer", Line::SlowThermo),
    ("palindrome", Line::Palindrome),
    ("betweenline", Line::Between),
    ("renban", Line::Renban),
    ("nabner", Line::Nabner),
    ("entropicline", Line::Entropic),
    ("modularline", Line::Modular),
    ("regionsumline", Line::RegionSum),
    ("zipperline", Line::Zipper),
    ("doublearrow", Line::DoubleArrow),
    ("lockout", Line::Lockout),
];

pub(super) const OUTSIDE: [(&str, Outside); 4] = [
    ("sandwichsum", Outside::Sandwich),
    ("xsum", Outside::XSum),
    ("skyscraper", Outside::Skyscraper),
    ("littlekillersum", Outside::LittleKiller),
];

pub(super) const DIRECTIONS: [(&str, Step); 4] = [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

pub(super) const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// Fields by which a userscript marks the drawn twin of one of its clues.
pub(super) const TWIN_TAGS: [&str; 4] = ["fromConstraint", "isNewConstraint", "fromRangskSolver", "isLLConstraint"];

/// Keys that hold no rule.
pub(super) const OTHERS: [&str; 14] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "successMessage",
    "metadata",
    "solution",
    "fogofwar",
    "foglight",
    "triggereffect",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];

pub(super) fn meaning<T: Copy>(table: &[(&str, T)], key: &str) -> Option<T> {
    table.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
}

pub(super) fn key<T: PartialEq>(table: &[(&'static str, T)], meaning: T) -> &'static str {
    table.iter().find(|entry| entry.1 == meaning).expect("every rule of this shape has a key").0
}
