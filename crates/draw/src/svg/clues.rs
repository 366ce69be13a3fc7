//! Each clue, as setters draw it.

use itertools::Itertools;
use satgrid_puzzle::{Cell, Dot, Global, Grid, Line, Mark, Op, Outside, Puzzle, Rule};

use super::canvas::{Canvas, INK, Layer, PAPER, Point, Style};

const GREY: &str = "#cfcfcf";
const DARK_GREY: &str = "#8c8c8c";
const CAGE_INSET: f64 = 0.41;

pub(super) enum Drawn {
    Plainly,
    /// Setters' colours vary, so the picture says what this one means.
    WithCaption(String),
    /// It has no picture, or none where its cells are, and is listed in words.
    Not,
}

fn caption(text: &str) -> Drawn {
    Drawn::WithCaption(text.into())
}

fn distance(a: Cell, b: Cell) -> i32 {
    let (down, right) = a.step_to(b);
    down * down + right * right
}

fn is_joined(cells: &[Cell]) -> bool {
    let mut reached = vec![cells[0]];
    while let Some(&next) =
        cells.iter().find(|cell| !reached.contains(cell) && reached.iter().any(|&other| distance(**cell, other) == 1))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

/// The cell of the bulb from which the shaft leaves.
pub fn arrow_start(bulb: &[Cell], shaft: &[Cell]) -> Cell {
    bulb.iter().copied().min_by_key(|&cell| distance(cell, shaft[0])).unwrap_or(shaft[0])
}

/// For Tango's `A1 = A2` or `A1 != A2` between neighbours: its sign and its cells.
pub(super) fn sign_between(puzzle: &Puzzle, rule: &Rule) -> Option<(&'static str, [Cell; 2])> {
    let (Rule::Holds(term), false) = (rule, puzzle.grid.as_ref()?.is_sudoku()) else { return None };
    let node = &puzzle.terms[*term];
    let (sign, node) = if node.op == Op::Not { ("×", &puzzle.terms[node.operands[0]]) } else { ("=", node) };
    let cell =
        |place: usize| if let Op::Cell(cell) = puzzle.terms[*node.operands.get(place)?].op { Some(cell) } else { None };
    let [a, b] = [cell(0)?, cell(1)?];
    (node.op == Op::Equal && distance(a, b) == 1).then_some((sign, [a, b]))
}

pub(super) fn draw(canvas: &mut Canvas, puzzle: &Puzzle, grid: &Grid, rule: &Rule) -> Drawn {
    let earlier = || puzzle.rules().take_while(|other| !std::ptr::eq(*other, rule));
    match rule {
        Rule::Given(cell, digit)
            if earlier().any(|other| matches!(other, Rule::Given(c, d) if c == cell && d != digit)) =>
        {
            return Drawn::Not;
        }
        Rule::Given(..) => {}
        Rule::PencilMarks(cell, digits) => {
            let marks = digits.iter().map(|&digit| puzzle.symbol(digit)).join(if grid.columns > 9 { " " } else { "" });
            canvas.text(Point::of(*cell) + Point(0.0, 0.36), &marks, (1.5 / marks.len() as f64).min(0.22), INK);
        }
        Rule::Holds(_) => {
            let Some((sign, cells)) = sign_between(puzzle, rule) else { return Drawn::Not };
            marker(canvas, Point::middle(&cells), Style::solid(PAPER), sign, 0.38, INK);
        }
        Rule::Global(global @ (Global::RisingDiagonal | Global::FallingDiagonal)) => {
            let side = grid.columns as f64;
            let left = if *global == Global::RisingDiagonal { side } else { 0.0 };
            canvas.strokes(
                Layer::ThinLines,
                &[vec![Point(0.0, left), Point(side, side - left)]],
                Style::line("#34bbe6", 0.04),
            );
        }
        Rule::Global(_) | Rule::Dot(Dot::BlankXv, _) => return Drawn::Not,
        Rule::Mark(mark, cell) => return draw_mark(canvas, puzzle, grid, *mark, *cell),
        Rule::Dot(_, [a, b]) if distance(*a, *b) != 1 => return Drawn::Not,
        Rule::Dot(dot, cells) => draw_dot(canvas, *dot, Point::middle(cells)),
        Rule::Cage(cells, sum) => {
            // A cage in pieces, or on top of another, cannot be read off the picture.
            let overlaps = earlier()
                .any(|other| matches!(other, Rule::Cage(others, _) if others.iter().any(|cell| cells.contains(cell))));
            if overlaps || !is_joined(cells) {
                return Drawn::Not;
            }
            draw_cage(canvas, grid, cells, *sum);
        }
        Rule::Distinct(cells) => {
            shade(canvas, cells, "#e2e2e2");
            return if is_joined(cells) { caption("Grey areas: no digit repeats.") } else { Drawn::Not };
        }
        Rule::Clone(first, second) => {
            let colours = ["#ffe0b3", "#cdeccd", "#f6cfe8", "#cfe2fa", "#f5f2b3", "#ddd0f5", "#bdeeea", "#f5c4b8"];
            let Some(&colour) = colours.get(earlier().filter(|other| matches!(other, Rule::Clone(..))).count()) else {
                return Drawn::Not;
            };
            [first, second].into_iter().for_each(|cells| shade(canvas, cells, colour));
            let is_shifted = first.iter().zip(second).map(|(&a, &b)| a.step_to(b)).all_equal();
            return if is_shifted { caption("Areas of one colour are clones.") } else { Drawn::Not };
        }
        Rule::Quadruple(cells, digits) => {
            if cells.len() != 4
                || digits.len() > 4
                || cells.iter().array_combinations().any(|[&a, &b]| !(1..=2).contains(&distance(a, b)))
            {
                return Drawn::Not;
            }
            let (centre, rows) = (Point::middle(cells), digits.chunks(2).collect_vec());
            canvas.circle(Layer::Markers, centre, 0.27, Style::hollow(INK, 0.02));
            for (place, row) in rows.iter().enumerate() {
                let offset = 0.21 * (place as f64 - (rows.len() - 1) as f64 / 2.0);
                canvas.text(centre + Point(0.0, offset), &row.iter().join(" "), 0.2, INK);
            }
        }
        Rule::Line(kind, cells) => return draw_line(canvas, *kind, cells),
        Rule::Arrow { bulb, shaft } => draw_arrow(canvas, bulb, shaft),
        Rule::Outside { kind, first, step, value } => {
            let direction = Point::along(*step);
            let centre = Point::of(*first) - direction;
            if earlier().any(|other| matches!(other, Rule::Outside { first, step, .. } if Point::of(*first) - Point::along(*step) == centre)) {
                return Drawn::Not;
            }
            let (colour, meaning) = match kind {
                Outside::Sandwich => (INK, "Black outside: sandwich sums."),
                Outside::XSum => ("#b3361f", "Red outside: X-sums."),
                Outside::Skyscraper => ("#1b7a3d", "Green outside: skyscrapers."),
                Outside::LittleKiller => (INK, ""),
            };
            canvas.text(centre, &value.to_string(), 0.42, colour);
            if *kind != Outside::LittleKiller {
                return caption(meaning);
            }
            let (tail, tip) = (centre + direction * 0.24, centre + direction * 0.43);
            canvas.strokes(Layer::Markers, &[vec![tail, tip], head(tip, direction, 0.09)], Style::line(INK, 0.025));
        }
    }
    Drawn::Plainly
}

fn shade(canvas: &mut Canvas, cells: &[Cell], colour: &'static str) {
    cells.iter().for_each(|&cell| canvas.square(Layer::Shading, Point::of(cell), 1.0, Style::solid(colour)));
}

fn marker(canvas: &mut Canvas, centre: Point, style: Style, text: &str, size: f64, colour: &'static str) {
    canvas.circle(Layer::Markers, centre, 0.13, style);
    if !text.is_empty() {
        canvas.text(centre, text, size, colour);
    }
}

/// The two barbs of an arrow that ends at `tip`.
fn head(tip: Point, direction: Point, size: f64) -> Vec<Point> {
    let back = direction.unit() * -size;
    vec![tip + back + back.turned(), tip, tip + back - back.turned()]
}

fn draw_dot(canvas: &mut Canvas, dot: Dot, centre: Point) {
    let unless = |usual: u32, value: u32| if value == usual { String::new() } else { value.to_string() };
    match dot {
        Dot::Difference(value) => marker(canvas, centre, Style::hollow(INK, 0.025), &unless(1, value), 0.2, INK),
        Dot::Ratio(value) => marker(canvas, centre, Style::solid(INK), &unless(2, value), 0.2, PAPER),
        _ => marker(canvas, centre, Style::solid(PAPER), if dot == Dot::X { "X" } else { "V" }, 0.32, INK),
    }
}

fn draw_mark(canvas: &mut Canvas, puzzle: &Puzzle, grid: &Grid, mark: Mark, cell: Cell) -> Drawn {
    let centre = Point::of(cell);
    let mut indexer = |colour, meaning| {
        shade(canvas, &[cell], colour);
        caption(meaning)
    };
    match mark {
        Mark::RowIndexer => return indexer("#cfe6fa", "Blue cells: row indexers."),
        Mark::ColumnIndexer => return indexer("#fad2d2", "Red cells: column indexers."),
        Mark::BoxIndexer => return indexer("#d3f0d3", "Green cells: box indexers."),
        Mark::Odd => canvas.circle(Layer::Bulbs, centre, 0.38, Style::solid(GREY)),
        Mark::Even => canvas.square(Layer::Bulbs, centre, 0.74, Style::solid(GREY)),
        Mark::Minimum | Mark::Maximum => {
            shade(canvas, &[cell], "#dcdcdc");
            let rivals =
                grid.neighbours(cell).filter(|&other| !puzzle.rules().any(|rule| *rule == Rule::Mark(mark, other)));
            let chevron = |other| {
                let outwards = Point::of(other) - centre;
                if mark == Mark::Maximum {
                    head(centre + outwards * 0.44, outwards, 0.08)
                } else {
                    head(centre + outwards * 0.35, outwards * -1.0, 0.08)
                }
            };
            canvas.strokes(Layer::Markers, &rivals.map(chevron).collect_vec(), Style::line(INK, 0.025));
        }
    }
    Drawn::Plainly
}

fn draw_cage(canvas: &mut Canvas, grid: &Grid, cells: &[Cell], sum: Option<u32>) {
    let has = |cell: Cell, step| grid.moved(cell, step).is_some_and(|other| cells.contains(&other));
    let mut walls = Vec::new();
    for (&cell, out) in
        cells.iter().cartesian_product([(0, 1), (1, 0), (0, -1), (-1, 0)]).filter(|&(&cell, out)| !has(cell, out))
    {
        // A wall stops short at an outer corner, and runs on at an inner one.
        let end = |side: (i32, i32)| {
            let reach = match (has(cell, side), has(cell, (side.0 + out.0, side.1 + out.1))) {
                (false, _) => CAGE_INSET,
                (true, false) => 0.5,
                (true, true) => 1.0 - CAGE_INSET,
            };
            Point::of(cell) + Point::along(out) * CAGE_INSET + Point::along(side) * reach
        };
        walls.push(vec![end((out.1, out.0)), end((-out.1, -out.0))]);
    }
    canvas.strokes(Layer::Grid, &walls, Style { is_dashed: true, ..Style::line("#333", 0.018) });
    if let Some((sum, &first)) = sum.map(|sum| sum.to_string()).zip(cells.iter().min()) {
        let corner = Point::of(first) - Point(0.46, 0.46);
        canvas.rectangle(Layer::Markers, corner, Point(0.04 + 0.135 * sum.len() as f64, 0.23), Style::solid(PAPER));
        canvas.label(corner + Point(0.02, 0.12), &sum, 0.22);
    }
}

fn draw_line(canvas: &mut Canvas, kind: Line, cells: &[Cell]) -> Drawn {
    let points = cells.iter().map(|&cell| Point::of(cell)).collect_vec();
    let ends = [points[0], points[points.len() - 1]];
    let (colour, width, meaning) = match kind {
        Line::Thermo => (GREY, 0.28, String::new()),
        Line::SlowThermo => ("#f3d9b1", 0.28, "Tan thermometers are slow.".into()),
        Line::Palindrome => ("#b8b8b8", 0.17, "Grey lines: palindromes.".into()),
        Line::Between => (DARK_GREY, 0.06, "Grey lines with circles: between lines.".into()),
        Line::Renban => ("#f0a6f0", 0.2, "Pink lines: renban.".into()),
        Line::Nabner => ("#ecd560", 0.2, "Yellow lines: nabner.".into()),
        Line::Whisper(4) => ("#ffb066", 0.2, "Orange lines: neighbours differ by 4 or more.".into()),
        Line::Whisper(least) => ("#7fe37f", 0.2, format!("Green lines: neighbours differ by {least} or more.")),
        Line::Entropic => ("#ffccaa", 0.2, "Peach lines: entropic.".into()),
        Line::Modular => ("#66c9bd", 0.2, "Teal lines: modular.".into()),
        Line::RegionSum => ("#7cc7f5", 0.2, "Blue lines: equal sums in each region.".into()),
        Line::Zipper => ("#c3adf2", 0.2, "Lavender lines: zippers.".into()),
        Line::DoubleArrow => ("#c76b5a", 0.06, "Red lines with circles: double arrows.".into()),
        Line::Lockout => ("#6f8fd6", 0.06, "Lines with diamonds: lockout lines.".into()),
    };
    canvas.strokes(
        if width > 0.1 { Layer::ThickLines } else { Layer::ThinLines },
        &[points],
        Style::line(colour, width),
    );
    match kind {
        Line::Thermo | Line::SlowThermo => canvas.circle(Layer::ThickLines, ends[0], 0.38, Style::solid(colour)),
        Line::Between | Line::DoubleArrow => {
            ends.into_iter().for_each(|end| canvas.circle(Layer::Bulbs, end, 0.39, Style::hollow(colour, 0.045)))
        }
        Line::Lockout => {
            let diamond = |end: Point| {
                [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 1)].map(|step| end + Point::along(step) * 0.45).to_vec()
            };
            canvas.strokes(Layer::Bulbs, &ends.map(diamond), Style::hollow(colour, 0.045));
        }
        _ => {}
    }
    match cells.windows(2).all(|pair| distance(pair[0], pair[1]) <= 2) {
        false => Drawn::Not,
        true if meaning.is_empty() => Drawn::Plainly,
        true => Drawn::WithCaption(meaning),
    }
}

fn draw_arrow(canvas: &mut Canvas, bulb: &[Cell], shaft: &[Cell]) {
    let mut points = [arrow_start(bulb, shaft)].iter().chain(shaft).map(|&cell| Point::of(cell)).collect_vec();
    let last = points.len() - 1;
    let direction = (points[last] - points[last - 1]).unit();
    points[last] = points[last] + direction * 0.2;
    canvas.strokes(Layer::ThinLines, &[head(points[last], direction, 0.15), points], Style::line(DARK_GREY, 0.05));
    // A round-capped stroke inside a wider one is a circle or a pill alike.
    let pill = [bulb[0]].iter().chain(bulb).map(|&cell| Point::of(cell)).collect_vec();
    for (colour, width) in [(DARK_GREY, 0.84), (PAPER, 0.74)] {
        canvas.strokes(Layer::Bulbs, std::slice::from_ref(&pill), Style::line(colour, width));
    }
}
