//! Grids and solutions as text for people.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use satgrid_engine::Stats;
use satgrid_language::{self as language, Document};
use satgrid_puzzle::{BigInt, Board, Cell, Puzzle, Regions, Solution, Type, Variable};

use crate::{json::milliseconds, report::printable};

const GIVEN: Style = AnsiColor::Cyan.on_default().bold();
const DIFFERENT: Style = AnsiColor::Yellow.on_default().bold();

/// Which puzzle this is, and what was read.
pub fn heading(document: &Document, is_first: bool) -> String {
    let name = match &document.title {
        Some(title) => title.replace('\n', " "),
        None if is_first => document.source.to_string(),
        None => format!("{}:{}", document.source, document.line),
    };
    printable(&format!("{}{name}: {}\n", if is_first { "" } else { "\n" }, language::describe(&document.puzzle)))
}

/// A framed grid with rulers, which reads back as a puzzle.
pub fn framed(grid: &Board, cell: impl Fn(Cell) -> (String, Style)) -> String {
    let (band, stack) = match grid.regions {
        Regions::Boxes { rows: rows @ 2.., columns } => (rows, columns),
        _ => (grid.rows, grid.columns),
    };
    let cells = grid.cells().map(cell).collect_vec();
    let width =
        cells.iter().map(|cell| cell.0.chars().count()).chain([grid.columns.to_string().len()]).max().unwrap_or(1);
    let label = |row: usize| {
        if grid.rows <= 26 { Cell::new(row, 0).to_string()[..1].to_owned() } else { format!("{:>3}", row + 1) }
    };
    let indent = " ".repeat(label(0).len());
    let rule =
        format!("{indent} +{}\n", format!("{}+", "-".repeat(stack * (width + 1) + 1)).repeat(grid.columns / stack));
    let ruler = (1..=grid.columns).map(|column| format!("{column:^width$}")).collect_vec();
    let mut text =
        format!("{indent}   {}", ruler.chunks(stack).map(|part| part.join(" ")).join("   ")).trim_end().to_owned()
            + "\n";
    for (row, cells) in cells.chunks(grid.columns).enumerate() {
        let painted = |(text, style): &(String, Style)| format!("{style}{text:>width$}{style:#}");
        let parts = cells.chunks(stack).map(|part| part.iter().map(painted).join(" ")).join(" | ");
        writeln!(text, "{}{} | {parts} |", if row % band == 0 { &rule } else { "" }, label(row)).expect("strings grow");
    }
    text + &rule
}

pub fn value(variable: &Variable, value: &BigInt) -> String {
    if variable.ty == Type::Bool { (*value != BigInt::ZERO).to_string() } else { value.to_string() }
}

/// The grid and the variables, marking where `other` differs.
pub fn solution(puzzle: &Puzzle, solution: &Solution, other: Option<&Solution>, has_colour: bool) -> String {
    let givens = puzzle.givens();
    let grid = puzzle.board.iter().map(|grid| {
        framed(grid, |cell| {
            let index = grid.index(cell);
            let style = match other {
                Some(other) if has_colour && other.sites[index] != solution.sites[index] => DIFFERENT,
                _ if has_colour && givens[index].is_some() => GIVEN,
                _ => Style::new(),
            };
            (puzzle.symbol(solution.sites[index]), style)
        })
    });
    let shown = puzzle.variables.iter().zip(&solution.values).filter(|(variable, _)| !variable.is_hidden);
    grid.chain(shown.map(|(variable, own)| printable(&format!("{} = {}\n", variable.name, value(variable, own)))))
        .collect()
}

/// A second solution, with `.` wherever it is like the first.
pub fn differences(puzzle: &Puzzle, first: &Solution, second: &Solution, has_colour: bool) -> String {
    let grid = puzzle.board.iter().filter(|_| first.sites != second.sites).map(|grid| {
        framed(grid, |cell| match second.sites[grid.index(cell)] {
            digit if digit == first.sites[grid.index(cell)] => (".".into(), Style::new()),
            digit => (puzzle.symbol(digit), if has_colour { DIFFERENT } else { Style::new() }),
        })
    });
    let changed = puzzle
        .variables
        .iter()
        .zip(first.values.iter().zip(&second.values))
        .filter(|(variable, (a, b))| !variable.is_hidden && a != b);
    grid.chain(
        changed.map(|(variable, (_, own))| printable(&format!("{} = {}\n", variable.name, value(variable, own)))),
    )
    .collect()
}

pub fn stats(&Stats { variables, clauses, encode, solve, conflicts }: &Stats) -> String {
    let conflicts = conflicts.map(|conflicts| format!(", {conflicts} conflicts")).unwrap_or_default();
    format!(
        "{variables} variables, {clauses} clauses, encode {:.2} ms, solve {:.2} ms{conflicts}",
        milliseconds(encode),
        milliseconds(solve)
    )
}

pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
