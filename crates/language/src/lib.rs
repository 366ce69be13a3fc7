//! satgrid's own puzzle language. `docs/language.md` is its manual.

mod clue;
mod condition;
mod declaration;
mod describe;
pub mod diagnostic;
mod document;
mod expression;
mod keywords;
mod layout;
mod operators;
mod parser;
mod prose;
pub mod source;
mod spell;
mod spelling;
mod statement;
mod token;
mod types;
mod write;

pub use self::{
    declaration::fault_of_name,
    describe::describe,
    diagnostic::{Diagnostic, Place},
    document::{Document, Inexpressible},
    keywords::{Keyword, LayoutWord, Spelling, body, spellings, split_keyword},
    layout::{Layout, Size},
    prose::{
        declared_names, is_statement, is_trailing_rule, lettered_cell, looks_like_rule, names_cells, uses_variables,
    },
    spell::quote,
    statement::{Scope, Statement, add_statements, apply, statement_lines},
    write::{declaration, embed, write},
};
