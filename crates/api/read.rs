//! Choosing the reader for an input.

use std::io::{Cursor, Read};

use satgrid_import::ReadOptions;
use satgrid_language::{Diagnostic, Document, diagnostic::Result, source};

pub(crate) fn one(name: &str, text: &str) -> Result<Document> {
    let mut documents = all(name, Cursor::new(text.to_owned()), &ReadOptions::default());
    let first = documents.next().expect("a reader yields a puzzle or an error")?;
    documents
        .next()
        .transpose()?
        .map_or(Ok(first), |_| Err(Diagnostic::new(format!("{name} holds more than one puzzle"))))
}

fn all(
    name: &str,
    bytes: impl Read + Send + 'static,
    options: &ReadOptions,
) -> Box<dyn Iterator<Item = Result<Document>> + Send> {
    let mut input = source::decode(bytes);
    if satgrid_smt::is_script(&mut input) {
        Box::new(satgrid_smt::puzzles(name.into(), input, options.rule_lines()))
    } else {
        Box::new(satgrid_import::Reader::over(name, input, options))
    }
}
