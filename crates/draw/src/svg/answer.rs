//! A solution, or the givens, as the genre's solvers would pencil them in.

use std::f64::consts::PI;

use itertools::Itertools;
use satgrid_genres::{Answer, Canvas, Genre, INK, Layer, Point, Style, side_of};
use satgrid_puzzle::{Board, Cell, Edge, Lattice, Puzzle, Site, Solution};

const SOLVED_INK: &str = "#1d5fbf";
/// Light enough for a black number to be read on it.
const SHADE: &str = "#6f8fc0";
const BRIDGE_SPACING: f64 = 0.2;

pub(super) fn draw(canvas: &mut Canvas, puzzle: &Puzzle, board: &Board, solution: Option<&Solution>) {
    let answer = Genre::of(board).answer;
    if let Some(solution) = solution.filter(|_| board.has_unknown_regions()) {
        let label = |cell: Cell| solution.sites[board.index(cell.region_label())];
        let walls =
            board.adjacent_pairs().filter(|&[a, b]| label(a) != label(b)).map(|[a, b]| side_of(a, a.step_to(b)));
        canvas.strokes(Layer::Markers, &walls.collect_vec(), Style::line(SOLVED_INK, 0.07));
    }
    for (site, given) in board.sites().zip(puzzle.givens()).filter(|&(site, _)| board.has_site(site)) {
        let Some(digit) = given.or(solution.map(|solution| solution.sites[board.var(site).index()])) else { continue };
        let ink = if given.is_some() { INK } else { SOLVED_INK };
        match (answer, site, digit) {
            (_, Site::Cell(cell), _) if !cell.is_on_grid() => {}
            (Answer::Digits, Site::Cell(cell), _) => {
                let symbol = puzzle.symbol(digit);
                canvas.text(Point::of(cell), &symbol, if symbol.len() > 1 { 0.5 } else { 0.62 }, ink);
            }
            (Answer::Shading, Site::Cell(cell), 1) => {
                canvas.square(Layer::Shading, Point::of(cell), 1.0, Style::solid(SHADE))
            }
            (Answer::Objects('★'), Site::Cell(cell), 1) => star(canvas, Point::of(cell), ink),
            (Answer::Objects(_), Site::Cell(cell), 1) => {
                canvas.circle(Layer::Markers, Point::of(cell), 0.3, Style { fill: "#ffe27a", ..Style::line(ink, 0.05) })
            }
            (Answer::Lines, Site::Edge(edge), _) => lines(canvas, board, edge, digit, ink),
            (Answer::Areas, Site::Edge(edge), 0) => {
                let wall = side_of(edge.from, edge.from.step_to(edge.ends()[1]));
                canvas.strokes(Layer::Markers, &[wall], Style::line(ink, 0.08));
            }
            _ => {}
        }
    }
}

fn lines(canvas: &mut Canvas, board: &Board, edge: Edge, count: u8, ink: &'static str) {
    let has_corners = board.edges.is_some_and(|edges| edges.lattice == Lattice::Corners);
    let [from, to] = edge.ends().map(if has_corners { Point::corner_of } else { Point::of });
    let shift = |line: u8| (to - from).turned() * (BRIDGE_SPACING * (f64::from(line) - f64::from(count - 1) / 2.0));
    if count > 0 {
        canvas.strokes(
            Layer::ThickLines,
            &(0..count).map(|line| vec![from + shift(line), to + shift(line)]).collect_vec(),
            Style::line(ink, 0.09),
        );
    }
}

fn star(canvas: &mut Canvas, centre: Point, ink: &'static str) {
    let corner = |place: u8| {
        let (angle, radius) = (f64::from(place) * PI / 5.0, if place.is_multiple_of(2) { 0.38 } else { 0.16 });
        centre + Point::new(angle.sin(), -angle.cos()) * radius
    };
    canvas.strokes(Layer::Markers, &[(0..=10).map(corner).collect()], Style::solid(ink));
}
