//! The genres, and the rules of variant sudoku: a file and a list entry each.
//!
//! A file gives all there is to know: keywords, the rule in words and in general rules, links and
//! look. The parser, the printer, help, drawing and the tests iterate over [`GENRES`] and
//! [`clue_kinds`].

pub mod binary;
mod canvas;
mod clue_kind;
mod genre;
mod looks;
pub mod sudoku;
pub mod variants;

use itertools::Itertools;

pub use self::{
    canvas::{Canvas, Figure, INK, Layer, PAPER, Point, Shape, Style},
    clue_kind::{Cells, ClueKind, Drawn, Scene, Tail},
    genre::{Genre, Relaxation, Setting},
    looks::{arrow_start, marker, view_of},
};

/// Every genre. Where a statement could belong to several, the first is meant.
pub static GENRES: &[&Genre] = &[&sudoku::SUDOKU, &binary::BINARY];

/// Every kind of clue, of every genre.
pub fn clue_kinds() -> impl Iterator<Item = &'static ClueKind> {
    GENRES.iter().flat_map(|genre| genre.clue_kinds()).unique_by(|kind| kind.keyword)
}
