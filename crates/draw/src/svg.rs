//! A picture of a puzzle, fit to print.

mod sheet;

use itertools::Itertools;
use satgrid_genres::{Canvas, Cells, ClueKind, Drawn, Genre, INK, Layer, PAPER, Point, Scene, Style, marker};
use satgrid_language::{Document, Inexpressible, declaration, quote};
use satgrid_puzzle::{Board, Cell, Comparison, Content, Expression, Infix, Puzzle, Regions, Site, Solution, Symbol};

pub use self::sheet::{Picture, sheet};
use crate::row_name;

const SOLVED_INK: &str = "#1d5fbf";
const RULER_INK: &str = "#777";
// Sizes are in cells.
const HEADING_FONT: f64 = 0.42;
const LIST_FONT: f64 = 0.3;
const LIST_LINE: f64 = 0.45;
const MARGIN: f64 = 0.3;
/// An average character's width, as a share of the font size.
const CHARACTER_WIDTH: f64 = 0.62;
const LIST_COLUMNS: usize = 44;

/// Draws the puzzle, with `solution` filled in if there is one.
pub fn draw(document: &Document, solution: Option<&Solution>) -> Result<Picture, Inexpressible> {
    let puzzle = &document.puzzle;
    let board = puzzle.board.as_ref().ok_or(Inexpressible { format: "SVG", what: "a puzzle with no grid".into() })?;
    let mut canvas = Canvas::default();
    let (mut list, mut names_cells) = ((Genre::of(board).legend)(board), false);
    for (place, clue) in puzzle.clues.iter().enumerate() {
        match draw_clue(&mut canvas, puzzle, board, place) {
            Drawn::Plainly => {}
            Drawn::WithCaption(caption) => list.push(caption),
            Drawn::Not => {
                list.push(quote(puzzle, clue));
                names_cells |= clue.marking().is_none_or(|marking| !marking.cells.is_empty());
            }
        }
    }
    let list = list.into_iter().unique().chain(values(puzzle, solution)).flat_map(|line| wrap(&line)).collect_vec();
    draw_lines(&mut canvas, board);
    draw_digits(&mut canvas, puzzle, board, solution);

    let is_outside = |(_, clue)| matches!(ClueKind::of(clue, board).cells, Cells::View | Cells::Diagonal);
    let outside = if puzzle.markings().any(is_outside) { 1.0 } else { 0.0 };
    if names_cells {
        draw_rulers(&mut canvas, board, outside + MARGIN);
    }
    let before = outside + MARGIN + if names_cells { 0.4 } else { 0.0 };
    let end = Point::new(board.columns as f64 + outside, board.rows as f64 + outside);
    Ok(frame(canvas, &heading(document), &list, Point::new(-before, -before), end))
}

fn heading(document: &Document) -> String {
    document.title.iter().cloned().chain(document.author.iter().map(|author| format!("by {author}"))).join(", ")
}

/// Puts the heading above what lies between `start` and `end`, and the list to its right.
fn frame(mut canvas: Canvas, heading: &str, list: &[String], start: Point, end: Point) -> Picture {
    let width_of = |text: &str, font: f64| text.chars().count() as f64 * font * CHARACTER_WIDTH;
    let list_left = end.x + 0.5;
    canvas.label(Point::new(0.0, start.y - 0.25), heading, HEADING_FONT);
    for (place, line) in list.iter().enumerate() {
        canvas.label(Point::new(list_left, 0.25 + place as f64 * LIST_LINE), line, LIST_FONT);
    }
    let list_ends = list.iter().map(|line| list_left + width_of(line, LIST_FONT));
    let right = list_ends.chain([width_of(heading, HEADING_FONT)]).fold(end.x, f64::max);
    let bottom = end.y.max(list.len() as f64 * LIST_LINE);
    let top = start.y - if heading.is_empty() { 0.0 } else { 0.7 };
    Picture::of(canvas, Point::new(start.x, top), Point::new(right + MARGIN, bottom + MARGIN))
}

fn draw_clue(canvas: &mut Canvas, puzzle: &Puzzle, board: &Board, place: usize) -> Drawn {
    let before = &puzzle.clues[..place];
    match &puzzle.clues[place].content {
        Content::Given(site, digit) => {
            let contradicts =
                |other: &Content| matches!(other, Content::Given(same, own) if same == site && own != digit);
            let is_shown = matches!(site, Site::Cell(_)) && !before.iter().any(|clue| contradicts(&clue.content));
            if is_shown { Drawn::Plainly } else { Drawn::Not }
        }
        Content::Condition { expression, .. } => match expression.as_deref().and_then(sign_between) {
            Some((sign, cells)) if board.digits == (0..=1) => {
                marker(canvas, Point::middle(&cells), Style::solid(PAPER), sign, 0.38);
                Drawn::Plainly
            }
            _ => Drawn::Not,
        },
        Content::Marking(clue) => (ClueKind::of(clue, board).look)(canvas, &Scene { puzzle, board, clue, before }),
    }
}

/// For `A1 = A2` or `A1 != A2` between neighbours: the sign that Tango draws, and the cells.
fn sign_between(expression: &Expression) -> Option<(&'static str, [Cell; 2])> {
    let symbols = expression.parts().iter().map(|part| &part.symbol).collect_array()?;
    let [&Symbol::Site(Site::Cell(a)), &Symbol::Site(Site::Cell(b)), Symbol::Infix(Infix::Compare(comparison))] =
        symbols
    else {
        return None;
    };
    match comparison {
        Comparison::Equal if a.touches(b) => Some(("=", [a, b])),
        Comparison::Unequal if a.touches(b) => Some(("×", [a, b])),
        _ => None,
    }
}

/// The declarations, and with a solution the values and the text to read.
fn values(puzzle: &Puzzle, solution: Option<&Solution>) -> Vec<String> {
    let mut lines = puzzle.variables.iter().map(declaration).collect_vec();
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

fn draw_lines(canvas: &mut Canvas, board: &Board) {
    let has_boxes = !matches!(board.regions, Regions::Boxes { rows: 1, .. });
    let (mut thin, mut thick) = (Vec::new(), Vec::new());
    for [a, b] in board.adjacent_pairs() {
        let start = Point::corner_of(b);
        let end = start + if a.row == b.row { Point::new(0.0, 1.0) } else { Point::new(1.0, 0.0) };
        let is_wall = has_boxes && board.region_of(a) != board.region_of(b);
        if is_wall { &mut thick } else { &mut thin }.push(vec![start, end]);
    }
    let (right, bottom) = (board.columns as f64, board.rows as f64);
    let corners = [(0.0, 0.0), (right, 0.0), (right, bottom), (0.0, bottom), (0.0, 0.0)];
    thick.push(corners.map(|(x, y)| Point::new(x, y)).to_vec());
    canvas.strokes(Layer::Grid, &thin, Style::line("#555", 0.018));
    canvas.strokes(Layer::Grid, &thick, Style::line(INK, 0.06));
}

fn draw_digits(canvas: &mut Canvas, puzzle: &Puzzle, board: &Board, solution: Option<&Solution>) {
    for (cell, given) in board.cells().zip(puzzle.givens()) {
        let Some(digit) = given.or(solution.map(|solution| solution.sites[board.index(cell)])) else { continue };
        let symbol = puzzle.symbol(digit);
        let size = if symbol.len() > 1 { 0.5 } else { 0.62 };
        canvas.text(Point::of(cell), &symbol, size, if given.is_some() { INK } else { SOLVED_INK });
    }
}

/// The names of rows and columns, by which the list is read.
fn draw_rulers(canvas: &mut Canvas, board: &Board, distance: f64) {
    for row in 0..board.rows {
        canvas.text(Point::new(-distance, row as f64 + 0.5), &row_name(board, row), LIST_FONT, RULER_INK);
    }
    for column in 0..board.columns {
        canvas.text(Point::new(column as f64 + 0.5, -distance), &(column + 1).to_string(), LIST_FONT, RULER_INK);
    }
}
