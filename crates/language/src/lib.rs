//! satgrid's own puzzle language. `docs/language.md` is its manual.

mod clue;
mod condition;
pub mod diagnostic;
mod document;
mod expression;
mod keywords;
#[allow(missing_docs, reason = "the grid reader still shares its fields")]
mod layout;
mod operators;
mod parser;
mod prose;
pub mod source;
mod spelling;
mod statement;
mod token;
mod types;
mod write;

pub use self::{
    diagnostic::{Diagnostic, Place},
    document::{Document, Inexpressible},
    keywords::keywords,
    layout::{Layout, too_large},
    prose::{
        declared_names, is_statement, is_trailing_rule, lettered_cell, looks_like_rule, names_cells, uses_variables,
    },
    statement::{add_statement, apply},
    write::{declaration, describe, embed, quote, write},
};
