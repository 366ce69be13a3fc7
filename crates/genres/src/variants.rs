//! The rules of variant sudoku, a file for each family.

pub mod arrow;
mod between;
pub mod cage;
mod chess;
pub mod clone;
pub mod diagonal;
mod disjoint;
pub mod distinct;
mod entropic;
mod equal_sums;
mod fortress;
mod indexer;
pub mod kropki;
mod outside_sums;
mod palindrome;
pub mod pencil;
pub mod quadruple;
mod renban;
mod sandwich;
pub mod skyscraper;
mod thermo;
mod whisper;
pub mod xv;

use satgrid_puzzle::Var;

use crate::ClueKind;

/// Every rule, in the order of the manual.
pub(crate) static KINDS: &[&ClueKind] = &[
    &diagonal::RISING,
    &diagonal::FALLING,
    &chess::ANTI_KNIGHT,
    &chess::ANTI_KING,
    &disjoint::DISJOINT_GROUPS,
    &kropki::NON_CONSECUTIVE,
    &kropki::NEGATIVE_RATIO,
    &xv::NEGATIVE_XV,
    &pencil::PENCIL,
    &pencil::ODD,
    &pencil::EVEN,
    &fortress::MINIMUM,
    &fortress::MAXIMUM,
    &indexer::COLUMN_INDEXER,
    &indexer::ROW_INDEXER,
    &indexer::BOX_INDEXER,
    &kropki::WHITE_DOT,
    &kropki::BLACK_DOT,
    &xv::X,
    &xv::V,
    &xv::XV_EXEMPT,
    &cage::CAGE,
    &clone::CLONE,
    &quadruple::QUADRUPLE,
    &thermo::THERMO,
    &thermo::SLOW_THERMO,
    &palindrome::PALINDROME,
    &between::BETWEEN,
    &renban::RENBAN,
    &renban::NABNER,
    &whisper::WHISPER,
    &entropic::ENTROPIC,
    &entropic::MODULAR,
    &equal_sums::REGION_SUM,
    &equal_sums::ZIPPER,
    &arrow::DOUBLE_ARROW,
    &between::LOCKOUT,
    &arrow::ARROW,
    &sandwich::SANDWICH,
    &outside_sums::X_SUM,
    &skyscraper::SKYSCRAPER,
    &outside_sums::LITTLE_KILLER,
];

/// A keyword that stands for several rules of the whole board.
pub struct Shorthand {
    /// The keyword.
    pub keyword: &'static str,
    /// The rules.
    pub kinds: &'static [&'static ClueKind],
}

/// Every shorthand.
pub static SHORTHANDS: &[Shorthand] = &[
    Shorthand { keyword: "diagonals", kinds: &[&diagonal::RISING, &diagonal::FALLING] },
    Shorthand { keyword: "negative-kropki", kinds: &[&kropki::NON_CONSECUTIVE, &kropki::NEGATIVE_RATIO] },
];

/// The pairs of a line that are equally far from its middle.
fn mirrored(line: &[Var]) -> impl Iterator<Item = [Var; 2]> {
    (0..line.len() / 2).map(|place| [line[place], line[line.len() - 1 - place]])
}

/// Whether `count` different digits from `low..=high` can add up to `total`.
fn can_add_up(count: i64, low: i64, high: i64, total: i64) -> bool {
    let steps = count * (count - 1) / 2;
    (count * low + steps..=count * high - steps).contains(&total)
}
