//! The keyword that some other text may be meant as.

use crate::{
    diagnostic::closest,
    keywords::{body, spellings},
};

/// The first word of the line, and the keyword that it may be meant as.
pub fn misspelt_keyword(line: &str) -> Option<(&str, &'static str)> {
    let first = body(line).split(|c: char| c.is_whitespace() || c == ':').next()?;
    Some((first, closest(&first.to_lowercase(), spellings().flat_map(|spelling| spelling.all()))?))
}
