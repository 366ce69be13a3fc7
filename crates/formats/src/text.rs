//! satgrid's own puzzle language. `docs/language.md` is its manual.

mod clue;
mod expression;
mod keywords;
mod parser;
mod prose;
mod spelling;
mod statement;
mod token;
mod value;
mod write;

pub use self::{
    keywords::keywords,
    statement::add_statement,
    write::{describe, embed, quote, write},
};
pub(crate) use self::{
    keywords::{Keyword, Setting, split_keyword},
    prose::{
        declared_names, is_statement, is_trailing_rule, lettered_cell, looks_like_rule, names_cells, uses_variables,
    },
    statement::apply,
    write::declaration,
};
