//! Reading puzzles in any format.

use std::{
    io::{Cursor, Read},
    str::FromStr,
};

use satgrid_language::{Document, diagnostic, source};

use crate::{Error, Puzzle};

/// How to read.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions(satgrid_import::ReadOptions);

impl ReadOptions {
    /// Adds a statement to every puzzle. Unlike [`Puzzle::rule`], it can say how the grid is to be read.
    pub fn rule(mut self, statement: &str) -> ReadOptions {
        self.0.rules.push(statement.into());
        self
    }

    /// Whether a line that would be [skipped](Puzzle::skipped) is an error.
    pub fn strict(mut self, is_on: bool) -> ReadOptions {
        self.0.is_strict = is_on;
        self
    }
}

/// The puzzles of an input, in order and in flat memory. There is always a puzzle or an error, and
/// reading goes on after an error.
pub struct Reader(Box<dyn Iterator<Item = diagnostic::Result<Document>> + Send>);

impl Reader {
    /// Reads `bytes`, which messages call `name`.
    pub fn new(name: &str, bytes: impl Read + Send + 'static, options: &ReadOptions) -> Reader {
        let mut input = source::decode(bytes);
        Reader(if satgrid_smt::is_script(&mut input) {
            Box::new(satgrid_smt::puzzles(name.into(), input, options.0.rule_lines()))
        } else {
            Box::new(satgrid_import::Reader::over(name, input, &options.0))
        })
    }
}

impl Iterator for Reader {
    type Item = Result<Puzzle, Error>;

    fn next(&mut self) -> Option<Result<Puzzle, Error>> {
        Some(self.0.next()?.map(Puzzle).map_err(Error::reading))
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle, Error> {
        let mut reader = Reader::new("puzzle", Cursor::new(text.to_owned()), &ReadOptions::default());
        let first = reader.next().expect("a reader yields a puzzle or an error")?;
        match reader.next().transpose()? {
            Some(_) => Err(Error::input("puzzle holds more than one puzzle")),
            None => Ok(first),
        }
    }
}
