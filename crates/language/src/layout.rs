//! The statements that say what the grid is, rather than what is in it.

use itertools::Itertools;
use satgrid_puzzle::{Grid, Kind, MAX_BINARY_SIDE, MAX_SUDOKU_SIDE, Puzzle, Regions};

use crate::{
    Diagnostic,
    diagnostic::Result,
    keywords::{Keyword, Setting, split_keyword},
    source::Line,
};

#[derive(Default)]
pub struct Layout {
    /// Whether the puzzle is binary, by the first statement that tells.
    kind: Option<(bool, Line)>,
    pub size: Option<(usize, usize)>,
    pub symbols: Option<Vec<char>>,
    pub blank: Option<String>,
    boxes: Option<(usize, usize)>,
    /// One label per cell; empty for none at all.
    regions: Option<Vec<char>>,
    allows_equal_lines: Option<bool>,
    odd_lines_favour_ones: Option<bool>,
    lines: Vec<(Setting, Line)>,
}

/// `9` or `6x10`.
fn dimensions(line: &Line, text: &str) -> Result<(usize, usize)> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.trim().parse(), columns.trim().parse()) {
        (Ok(rows @ 1..=MAX_BINARY_SIDE), Ok(columns @ 1..=MAX_BINARY_SIDE)) => Ok((rows, columns)),
        (Ok(1..), Ok(1..)) => Err(too_large(line)),
        _ => Err(line.error_at(text, "expected rows by columns, as in `2x3`")),
    }
}

fn one_of(line: &Line, text: &str, [no, yes]: [&str; 2]) -> Result<bool> {
    let choice = [no, yes].iter().position(|word| text.eq_ignore_ascii_case(word));
    choice.map(|choice| choice == 1).ok_or_else(|| line.error_at(text, format!("expected `{yes}` or `{no}`")))
}

impl Layout {
    /// Where a setting is stated twice, the later one holds.
    pub fn of(statements: &[&Line]) -> Result<Layout> {
        let mut layout = Layout::default();
        statements.iter().try_for_each(|line| layout.absorb(line)).map(|()| layout)
    }

    /// For reading ahead; the error shows when a puzzle is built.
    pub fn absorb_if_valid(&mut self, line: &Line) {
        self.absorb(line).ok();
    }

    fn absorb(&mut self, line: &Line) -> Result<()> {
        let (setting, rest) = match split_keyword(&line.text) {
            Some((Keyword::Setting(setting), rest)) => (setting, rest),
            Some((keyword, _)) if keyword.needs_sudoku() => return self.require_kind(false, line),
            _ => return Ok(()),
        };
        self.lines.push((setting, line.clone()));
        match setting {
            Setting::Sudoku | Setting::Binary if !rest.is_empty() => {
                return Err(line.error_at(rest, "expected the end of the line"));
            }
            Setting::Sudoku | Setting::Binary => {}
            Setting::Size => self.size = Some(dimensions(line, rest)?),
            Setting::Box => (self.boxes, self.regions) = (Some(dimensions(line, rest)?), None),
            Setting::Regions if rest.eq_ignore_ascii_case("none") => self.regions = Some(Vec::new()),
            Setting::Regions if rest.is_empty() => return Err(line.error("expected a label for each cell, or `none`")),
            Setting::Regions => self.regions = Some(rest.chars().filter(|&c| !is_reserved(c)).collect()),
            Setting::EqualLines => self.allows_equal_lines = Some(one_of(line, rest, ["forbidden", "allowed"])?),
            Setting::OddLines => self.odd_lines_favour_ones = Some(one_of(line, rest, ["either", "ones"])?),
            Setting::Blank if rest.is_empty() || rest.contains(char::is_whitespace) => {
                return Err(line.error("expected the one mark of an empty cell, as in `blank 2`"));
            }
            Setting::Blank => self.blank = Some(rest.into()),
            Setting::Symbols => {
                let symbols = rest.chars().filter(|&c| !c.is_whitespace() && c != ',').collect_vec();
                if symbols.len() < 2
                    || !symbols.iter().all_unique()
                    || symbols.iter().any(|&c| is_reserved(c) || c == '.')
                {
                    return Err(line.error_at(
                        rest,
                        "expected two or more different symbols, and no dot, bracket, quote or separator",
                    ));
                }
                self.symbols = Some(symbols);
            }
        }
        match setting {
            Setting::Binary | Setting::EqualLines | Setting::OddLines => self.require_kind(true, line),
            Setting::Sudoku | Setting::Box | Setting::Regions => self.require_kind(false, line),
            Setting::Size | Setting::Symbols | Setting::Blank => Ok(()),
        }
    }

    fn require_kind(&mut self, is_binary: bool, line: &Line) -> Result<()> {
        match self.kind.get_or_insert_with(|| (is_binary, line.clone())) {
            (earlier, _) if *earlier == is_binary => Ok(()),
            (_, earlier) => {
                let (wanted, other) = (kind_name(is_binary), kind_name(!is_binary));
                Err(line.error(format!("this is for {wanted}, but `{}` makes the puzzle {other}", earlier.text.trim())))
            }
        }
    }

    pub fn says_binary(&self) -> Option<bool> {
        self.kind.as_ref().map(|kind| kind.0).or(self.symbols.as_ref().map(|symbols| symbols.len() == 2))
    }

    /// The statement that makes the puzzle a binary one.
    pub fn binary_statement(&self) -> Option<&str> {
        self.kind.as_ref().filter(|kind| kind.0).map(|kind| kind.1.text.trim())
    }

    pub fn states_regions(&self) -> bool {
        self.boxes.is_some() || self.regions.is_some()
    }

    fn line_of(&self, setting: Setting) -> &Line {
        &self.lines.iter().rfind(|entry| entry.0 == setting).expect("it was stated").1
    }

    /// The grid that the statements describe when no rows are given.
    pub fn empty_grid(&self) -> Result<Option<Grid>> {
        let size = self.size.or(self.boxes.map(|(rows, columns)| (rows * columns, rows * columns)));
        let Some(line) = self.kind.as_ref().map(|kind| &kind.1).or(self.lines.first().map(|entry| &entry.1)) else {
            return Ok(None);
        };
        match (self.says_binary(), size) {
            (_, None) => {
                Err(line.error("there is no grid").help("write its rows, or for an empty one add `size 9` or the like"))
            }
            (None, _) => {
                Err(line.error("the kind of puzzle is not stated").help("add the statement `sudoku` or `binary`"))
            }
            (_, Some((rows, columns))) if rows.min(columns) < 2 => Err(line.error("a grid is at least 2x2")),
            (Some(true), Some((rows, columns))) => Ok(Some(Grid::binary(rows, columns))),
            (Some(false), Some((rows, _))) if rows > MAX_SUDOKU_SIDE => Err(too_large(line)),
            (Some(false), Some((rows, _))) => Ok(Some(Grid::sudoku(rows))),
        }
    }

    pub fn check_symbols(&self, puzzle: &Puzzle) -> Result<()> {
        let (Some(symbols), Some(grid)) = (&self.symbols, &puzzle.grid) else { return Ok(()) };
        let (line, needed) = (self.line_of(Setting::Symbols), grid.digits().count());
        if symbols.len() != needed {
            return Err(line.error(format!("this grid has {needed} values, but {} symbols are listed", symbols.len())));
        }
        match symbols.iter().find(|symbol| self.blank == Some(symbol.to_string())) {
            Some(symbol) => Err(line.error(format!("`{symbol}` cannot be both a value and the blank"))),
            None => Ok(()),
        }
    }

    /// Gives the puzzle's grid what is stated.
    pub fn apply(&self, puzzle: &mut Puzzle) -> Result<()> {
        self.check_symbols(puzzle)?;
        let Some(grid) = &mut puzzle.grid else { return Ok(()) };
        self.symbols.iter().for_each(|symbols| puzzle.symbols.clone_from(symbols));
        if let Some((is_binary, line)) = self.kind.as_ref().filter(|kind| kind.0 == grid.is_sudoku()) {
            return Err(line.error(format!("this is for {}, and the puzzle is not one", kind_name(*is_binary))));
        }
        if self.size.is_some_and(|size| size != (grid.rows, grid.columns)) {
            return Err(self.line_of(Setting::Size).error(format!("the grid is {}x{}", grid.rows, grid.columns)));
        }
        match &mut grid.kind {
            Kind::Binary(rules) => {
                rules.allows_equal_lines = self.allows_equal_lines.unwrap_or(rules.allows_equal_lines);
                rules.odd_lines_favour_ones = self.odd_lines_favour_ones.unwrap_or(rules.odd_lines_favour_ones);
            }
            Kind::Sudoku(regions) => {
                self.stated_regions(grid.columns)?.into_iter().for_each(|stated| *regions = stated)
            }
        }
        Ok(())
    }

    fn stated_regions(&self, side: usize) -> Result<Option<Regions>> {
        match (&self.regions, self.boxes) {
            (Some(labels), _) if labels.is_empty() => Ok(Some(Regions::Irregular(vec![None; side * side]))),
            (Some(labels), _) => {
                let line = self.line_of(Setting::Regions);
                if labels.len() != side * side {
                    return Err(line.error(format!(
                        "expected {} labels, one per cell, but found {}",
                        side * side,
                        labels.len()
                    )));
                }
                let labels = labels.iter().map(|&label| Some(label).filter(|&label| label != '.')).collect_vec();
                let wrong_size =
                    |(cell, size)| line.error(format!("the region of {cell} has {size} cells, not {side}"));
                Regions::from_labels(side, &labels).map(Some).map_err(wrong_size)
            }
            (None, Some((rows, columns))) if rows * columns == side => Ok(Some(Regions::Boxes { rows, columns })),
            (None, Some(_)) => Err(self.line_of(Setting::Box).error(format!("a box of this grid holds {side} cells"))),
            (None, None) => Ok(None),
        }
    }
}

fn kind_name(is_binary: bool) -> &'static str {
    if is_binary { "a binary puzzle" } else { "a sudoku" }
}

/// The error for a grid past the limits.
pub fn too_large(line: &Line) -> Diagnostic {
    line.error(format!(
        "this grid is over the limit: {MAX_SUDOKU_SIDE}x{MAX_SUDOKU_SIDE} for sudoku, {MAX_BINARY_SIDE}x{MAX_BINARY_SIDE} for binary puzzles"
    ))
}

/// Whether `c` has another job in a grid, and so cannot be a symbol.
fn is_reserved(c: char) -> bool {
    ('─'..='╿').contains(&c) || c.is_whitespace() || "|¦#,;:=<>\"'`()[]{}/\\".contains(c)
}
