//! A picture of a puzzle, fit to print.

mod canvas;
mod clues;

use itertools::Itertools;
use satgrid_puzzle::{Cell, Grid, Kind, Puzzle, Regions, Rule, Solution};

pub use self::canvas::{Picture, sheet};
pub use self::clues::arrow_start;
use self::{
    canvas::{Canvas, INK, Layer, Point, Style},
    clues::Drawn,
};
use satgrid_language::{Document, Inexpressible, quote};

const SOLVED_INK: &str = "#1d5fbf";
/// Sizes are in cells.
const LIST_FONT: f64 = 0.3;
const LIST_LINE: f64 = 0.45;
/// An average character's width, as a share of the font size.
const CHARACTER_WIDTH: f64 = 0.62;
const LIST_COLUMNS: usize = 44;

/// Draws the puzzle, with `solution` filled in if there is one.
pub fn draw(document: &Document, solution: Option<&Solution>) -> Result<Picture, Inexpressible> {
    let puzzle = &document.puzzle;
    let grid = puzzle.grid.as_ref().ok_or(Inexpressible { format: "SVG", what: "a puzzle with no grid".into() })?;
    let mut canvas = Canvas::default();
    let mut list = rules_of_grid(puzzle, grid);
    for clue in &puzzle.clues {
        match clues::draw(&mut canvas, puzzle, grid, &clue.rule) {
            Drawn::Plainly => {}
            Drawn::WithCaption(caption) => list.push(caption),
            Drawn::Not => list.push(quote(puzzle, clue)),
        }
    }
    let list = list.into_iter().unique().chain(values(puzzle, solution)).flat_map(|line| wrap(&line)).collect_vec();
    draw_lines(&mut canvas, grid);
    draw_digits(&mut canvas, puzzle, grid, solution);

    let has_outside = puzzle.rules().any(|rule| matches!(rule, Rule::Outside { .. }));
    let is_ruled =
        puzzle.rules().any(|rule| matches!(rule, Rule::Holds(_)) && clues::sign_between(puzzle, rule).is_none());
    let outside = if has_outside { 1.0 } else { 0.0 };
    if is_ruled {
        draw_rulers(&mut canvas, grid, outside + 0.3);
    }
    let margin = outside + if is_ruled { 0.7 } else { 0.3 };
    let heading = [document.title.clone(), document.author.as_ref().map(|author| format!("by {author}"))]
        .into_iter()
        .flatten()
        .join(", ");
    canvas.label(Point(0.0, -margin - 0.25), &heading, 0.42);
    let list_left = grid.columns as f64 + outside + 0.5;
    for (place, line) in list.iter().enumerate() {
        canvas.label(Point(list_left, 0.25 + place as f64 * LIST_LINE), line, LIST_FONT);
    }
    let width_of = |text: &str, font: f64| text.chars().count() as f64 * font * CHARACTER_WIDTH;
    let list_right = list.iter().map(|line| list_left + width_of(line, LIST_FONT));
    let right = list_right.chain([width_of(&heading, 0.42)]).fold(grid.columns as f64 + outside, f64::max);
    let bottom = (grid.rows as f64 + outside).max(list.len() as f64 * LIST_LINE);
    let top = -margin - if heading.is_empty() { 0.0 } else { 0.7 };
    Ok(canvas.finish(Point(-margin, top), Point(right + 0.3, bottom + 0.3)))
}

fn rules_of_grid(puzzle: &Puzzle, grid: &Grid) -> Vec<String> {
    let Kind::Binary(rules) = grid.kind else { return Vec::new() };
    let mut lines = vec!["No three alike in a row.".to_owned(), "Each line is balanced.".into()];
    lines.extend(rules.odd_lines_favour_ones.then(|| format!("An odd line has a spare {}.", puzzle.symbol(1))));
    lines.extend((!rules.allows_equal_lines).then(|| "No two rows or columns are equal.".into()));
    lines
}

/// The declarations, and with a solution the values and the text to read.
fn values(puzzle: &Puzzle, solution: Option<&Solution>) -> Vec<String> {
    let mut lines = puzzle.variables.iter().map(satgrid_language::declaration).collect_vec();
    if let Some(solution) = solution {
        lines.iter_mut().zip(&solution.values).for_each(|(line, value)| *line += &format!(": {value}"));
        lines.extend(puzzle.read(solution));
    }
    lines
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LIST_COLUMNS => line.extend([" ", word]),
            Some(_) => lines.push(format!("\u{a0}\u{a0}{word}")),
            None => lines.push(word.into()),
        }
    }
    lines
}

fn draw_lines(canvas: &mut Canvas, grid: &Grid) {
    let has_boxes = !matches!(grid.kind, Kind::Sudoku(Regions::Boxes { rows: 1, .. }));
    let (mut thin, mut thick) = (Vec::new(), Vec::new());
    for [a, b] in grid.edges() {
        let corner = Point(b.column.into(), b.row.into());
        let end = corner + if a.row == b.row { Point(0.0, 1.0) } else { Point(1.0, 0.0) };
        if has_boxes && grid.region_of(a) != grid.region_of(b) { &mut thick } else { &mut thin }
            .push(vec![corner, end]);
    }
    let (right, bottom) = (grid.columns as f64, grid.rows as f64);
    thick.push(vec![Point(0.0, 0.0), Point(right, 0.0), Point(right, bottom), Point(0.0, bottom), Point(0.0, 0.0)]);
    canvas.strokes(Layer::Grid, &thin, Style::line("#555", 0.018));
    canvas.strokes(Layer::Grid, &thick, Style::line(INK, 0.06));
}

fn draw_digits(canvas: &mut Canvas, puzzle: &Puzzle, grid: &Grid, solution: Option<&Solution>) {
    for (cell, given) in grid.cells().zip(puzzle.givens()) {
        if let Some(digit) = given.or(solution.map(|solution| solution.cells[grid.index(cell)])) {
            let symbol = puzzle.symbol(digit);
            canvas.text(
                Point::of(cell),
                &symbol,
                if symbol.len() > 1 { 0.5 } else { 0.62 },
                if given.is_some() { INK } else { SOLVED_INK },
            );
        }
    }
}

/// The names of rows and columns, by which the equations are read.
fn draw_rulers(canvas: &mut Canvas, grid: &Grid, distance: f64) {
    for row in 0..grid.rows {
        let name = if grid.rows <= 26 { Cell::new(row, 0).to_string()[..1].to_owned() } else { (row + 1).to_string() };
        canvas.text(Point(-distance, row as f64 + 0.5), &name, LIST_FONT, "#777");
    }
    for column in 0..grid.columns {
        canvas.text(Point(column as f64 + 0.5, -distance), &(column + 1).to_string(), LIST_FONT, "#777");
    }
}
