//! Writing puzzle text that reads back as the same puzzle.

use itertools::Itertools;
use satgrid_puzzle::{Cell, Clue, Dot, Global, Grid, Kind, Line, Puzzle, ReadPart, Regions, Rule, Type, Variable};

use super::keywords::Keyword;
use crate::{Document, Inexpressible};

const REGION_LABELS: &[u8] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0";

/// The puzzle as text. Statements follow the grid, so that several puzzles can share a file.
pub fn write(document: &Document) -> Result<String, Inexpressible> {
    if document.script.is_some() {
        return Err(Inexpressible { format: "puzzle text", what: "an SMT-LIB script".into() });
    }
    let puzzle = &document.puzzle;
    let author = document.author.as_ref().map(|author| format!("by {author}"));
    let prose = [&document.title, &author, &document.ruleset]
        .into_iter()
        .flatten()
        .flat_map(|text| text.split(char::is_control));
    let mut lines: Vec<String> =
        prose.filter(|line| !line.trim().is_empty()).map(|line| format!("# {}", line.trim())).collect();
    let givens = puzzle.givens();
    if let Some(grid) = &puzzle.grid {
        let cells = givens.iter().map(|given| given.map_or(".".into(), |digit| puzzle.symbol(digit))).collect_vec();
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(1);
        lines.extend(cells.chunks(grid.columns).map(|row| row.iter().map(|cell| format!("{cell:>width$}")).join(" ")));
        lines.extend(settings(grid));
        lines.extend((!puzzle.symbols.is_empty()).then(|| format!("symbols {}", puzzle.symbols.iter().format(""))));
    }
    lines.extend(puzzle.variables.iter().map(declaration));
    let is_in_grid = |clue: &&Clue| matches!((&clue.rule, &puzzle.grid), (Rule::Given(cell, digit), Some(grid)) if givens[grid.index(*cell)] == Some(*digit));
    lines.extend(puzzle.clues.iter().filter(|clue| !is_in_grid(clue)).map(|clue| spell(puzzle, clue)));
    lines.extend(
        puzzle
            .reads
            .iter()
            .map(|parts| format!("read {}", parts.iter().map(|part| read_part(puzzle, part)).format(" "))),
    );
    Ok(lines.into_iter().map(|line| line + "\n").collect())
}

/// The statement that declares `variable`.
pub fn declaration(variable: &Variable) -> String {
    match &variable.ty {
        Type::Bool => format!("bool {}", variable.name),
        Type::Int(None) => format!("int {}", variable.name),
        Type::Int(Some((low, high))) => format!("int {} in {low}..{high}", variable.name),
        Type::Word(word) => format!("{} {}", satgrid_puzzle::Sort::Word(*word), variable.name),
    }
}

/// Text that reads back as this puzzle: its own SMT-LIB commands, or else puzzle text.
pub fn embed(document: &Document) -> String {
    document.script.clone().or_else(|| write(document).ok()).unwrap_or_default()
}

fn settings(grid: &Grid) -> Vec<String> {
    let mut lines = vec![if grid.is_sudoku() { "sudoku" } else { "binary" }.to_owned()];
    match &grid.kind {
        Kind::Sudoku(regions) if *regions == Regions::default_for(grid.columns) => {}
        Kind::Sudoku(Regions::Boxes { rows, columns }) => lines.push(format!("box {rows}x{columns}")),
        Kind::Sudoku(Regions::Irregular(regions)) if regions.iter().all(Option::is_none) => {
            lines.push("regions none".into())
        }
        Kind::Sudoku(Regions::Irregular(regions)) => {
            let label =
                |region: &Option<u8>| region.map_or('.', |region| char::from(REGION_LABELS[usize::from(region)]));
            lines.push(format!(
                "regions {}",
                regions.chunks(grid.columns).map(|row| row.iter().map(label).join("")).format(" ")
            ));
        }
        Kind::Binary(rules) => {
            lines.extend(rules.allows_equal_lines.then(|| "equal-lines allowed".into()));
            lines.extend(rules.odd_lines_favour_ones.then(|| "odd-lines ones".into()));
        }
    }
    lines
}

fn read_part(puzzle: &Puzzle, part: &ReadPart) -> String {
    match part {
        ReadPart::Text(text) => {
            let escapes = [('\\', r"\\"), ('"', "\\\""), ('\n', r"\n"), ('\t', r"\t"), ('\0', r"\0")];
            format!("\"{}\"", escapes.iter().fold(text.clone(), |text, (c, escape)| text.replace(*c, escape)))
        }
        ReadPart::Cell(cell) => cell.to_string(),
        ReadPart::Number(id) => puzzle.variables[id.0].name.clone(),
        ReadPart::Character(id) => format!("{} as char", puzzle.variables[id.0].name),
    }
}

/// A clue as it was typed or, if it was not, as it would be.
pub fn quote(puzzle: &Puzzle, clue: &Clue) -> String {
    clue.origin.text.clone().unwrap_or_else(|| spell(puzzle, clue))
}

/// The keyword of a rule that has one.
fn keyword(rule: &Rule) -> Option<&'static str> {
    let keyword = match *rule {
        Rule::Given(..) | Rule::Holds(_) => return None,
        Rule::Global(Global::NegativeRatio(_)) => Keyword::Globals(&[Global::NegativeRatio(2)]),
        Rule::Global(global) => {
            return super::keywords()
                .find(|name| matches!(Keyword::named(name), Some(Keyword::Globals(&[only])) if only == global));
        }
        Rule::PencilMarks(..) => Keyword::Pencil,
        Rule::Mark(mark, _) => Keyword::Mark(mark),
        Rule::Dot(Dot::Difference(_), _) => Keyword::Dot(Dot::Difference(1)),
        Rule::Dot(Dot::Ratio(_), _) => Keyword::Dot(Dot::Ratio(2)),
        Rule::Dot(dot, _) => Keyword::Dot(dot),
        Rule::Cage(..) => Keyword::Cage,
        Rule::Distinct(_) => Keyword::Distinct,
        Rule::Clone(..) => Keyword::Clone,
        Rule::Quadruple(..) => Keyword::Quadruple,
        Rule::Line(Line::Whisper(_), _) => Keyword::Line(Line::Whisper(0)),
        Rule::Line(line, _) => Keyword::Line(line),
        Rule::Arrow { .. } => Keyword::Arrow,
        Rule::Outside { kind, .. } => Keyword::Outside(kind),
    };
    Some(keyword.name())
}

fn spell(puzzle: &Puzzle, Clue { rule, origin }: &Clue) -> String {
    let (Some(keyword), Some(grid)) = (keyword(rule), &puzzle.grid) else {
        return if let Rule::Given(cell, digit) = rule {
            format!("{cell} = {digit}")
        } else {
            origin.text.clone().unwrap_or_default()
        };
    };
    let (cells, list) = (rule.cells(grid), |cells: &[Cell]| cells.iter().join(" "));
    let unless = |usual: u32, value: u32| (value != usual).then(|| value.to_string());
    let (before, after) = match rule {
        Rule::Clone(first, second) => (list(first), Some(list(second))),
        Rule::Arrow { bulb, shaft } if bulb.len() > 1 => (list(bulb), Some(list(shaft))),
        Rule::Quadruple(cells, digits) => (list(cells), Some(digits.iter().join(" "))),
        Rule::PencilMarks(_, digits) => (list(&cells), Some(digits.iter().join(" "))),
        Rule::Cage(_, sum) => (list(&cells), sum.map(|sum| sum.to_string())),
        Rule::Dot(Dot::Difference(value), _) => (list(&cells), unless(1, *value)),
        Rule::Dot(Dot::Ratio(value), _) | Rule::Global(Global::NegativeRatio(value)) => {
            (list(&cells), unless(2, *value))
        }
        Rule::Line(Line::Whisper(value), _) => (list(&cells), unless(Line::default_whisper(grid), *value)),
        Rule::Outside { first, value, .. } => (format!("{first}..{}", cells[cells.len() - 1]), Some(value.to_string())),
        _ => (list(&cells), None),
    };
    [keyword.to_owned(), before]
        .into_iter()
        .filter(|part| !part.is_empty())
        .chain(after.map(|after| format!("= {after}")))
        .join(" ")
}

/// What was read, in one line, such as "9x9 sudoku with 3x3 boxes, 11 givens, 12 equations".
pub fn describe(puzzle: &Puzzle) -> String {
    let mut parts = Vec::new();
    if let Some(Grid { rows, columns, kind }) = &puzzle.grid {
        let details = match kind {
            Kind::Sudoku(Regions::Boxes { rows: 2.., columns: 1 } | Regions::Boxes { rows: 1, .. }) => {
                "sudoku with no boxes".into()
            }
            Kind::Sudoku(Regions::Boxes { rows, columns }) => format!("sudoku with {rows}x{columns} boxes"),
            Kind::Sudoku(Regions::Irregular(regions)) if regions.iter().all(Option::is_none) => {
                "sudoku with no boxes".into()
            }
            Kind::Sudoku(Regions::Irregular(_)) => "sudoku with irregular regions".into(),
            Kind::Binary(rules) => {
                let lines = if rules.allows_equal_lines { "equal lines allowed" } else { "distinct lines" };
                let spare = if rules.odd_lines_favour_ones {
                    ", a spare 1 in odd lines"
                } else {
                    ", either digit spare in odd lines"
                };
                format!("binary puzzle with {lines}{}", if (rows | columns) % 2 == 1 { spare } else { "" })
            }
        };
        parts.push(format!("{rows}x{columns} {details}"));
    }
    let variables = puzzle.variables.iter().filter(|variable| !variable.is_hidden).map(|_| ("variable", true));
    let kinds = variables.chain(puzzle.rules().map(|rule| match rule {
        Rule::Given(..) => ("given", true),
        _ => (keyword(rule).unwrap_or("equation"), !matches!(rule, Rule::Global(_))),
    }));
    let counts = kinds.clone().counts();
    parts.extend(kinds.unique().map(|kind @ (name, is_counted)| match counts[&kind] {
        _ if !is_counted => name.to_owned(),
        1 => format!("1 {name}"),
        count if ["variable", "given", "equation", "cage", "arrow", "thermo"].contains(&name) => {
            format!("{count} {name}s")
        }
        count => format!("{count} {name} clues"),
    }));
    parts.join(", ")
}
