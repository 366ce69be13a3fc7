//! Shapes in layers, measured in cells from the grid's top left corner.

use std::ops::{Add, Mul, Sub};

use itertools::Itertools;
use satgrid_puzzle::{Cell, Step};
use svg::{
    Document, Node,
    node::element::{Circle, Element, Group, Path, Rectangle, Text},
};

pub(super) const INK: &str = "#000";
pub(super) const PAPER: &str = "#fff";
const PIXELS_PER_CELL: f64 = 56.0;

/// Rightwards and downwards.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Point(pub f64, pub f64);

impl Point {
    /// The centre of `cell`.
    pub fn of(cell: Cell) -> Point {
        Point(f64::from(cell.column) + 0.5, f64::from(cell.row) + 0.5)
    }

    pub fn along((down, right): Step) -> Point {
        Point(right.into(), down.into())
    }

    pub fn middle(cells: &[Cell]) -> Point {
        cells.iter().fold(Point(0.0, 0.0), |sum, &cell| sum + Point::of(cell)) * (1.0 / cells.len() as f64)
    }

    pub fn unit(self) -> Point {
        self * (1.0 / self.0.hypot(self.1).max(f64::EPSILON))
    }

    /// A quarter turn.
    pub fn turned(self) -> Point {
        Point(-self.1, self.0)
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        Point(self.0 * factor, self.1 * factor)
    }
}

/// From the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Shading,
    ThickLines,
    ThinLines,
    Bulbs,
    Grid,
    Markers,
    Text,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub stroke: &'static str,
    pub width: f64,
    pub fill: &'static str,
    pub is_dashed: bool,
}

impl Style {
    pub fn line(stroke: &'static str, width: f64) -> Style {
        Style { stroke, width, fill: "none", is_dashed: false }
    }

    pub fn solid(fill: &'static str) -> Style {
        Style { fill, ..Style::line("none", 0.0) }
    }

    pub fn hollow(stroke: &'static str, width: f64) -> Style {
        Style { fill: PAPER, ..Style::line(stroke, width) }
    }
}

fn pixels(cells: f64) -> f64 {
    (cells * PIXELS_PER_CELL * 10.0).round() / 10.0
}

#[derive(Default)]
pub(super) struct Canvas(Vec<(Layer, Element)>);

impl Canvas {
    fn add(&mut self, layer: Layer, shape: impl Into<Element>, style: Style) {
        let mut shape = shape.into();
        shape.assign("fill", style.fill);
        shape.assign("stroke", style.stroke);
        shape.assign("stroke-width", pixels(style.width));
        if style.is_dashed {
            shape.assign("stroke-dasharray", "4 3.5");
        }
        self.0.push((layer, shape));
    }

    /// One path of several open lines.
    pub fn strokes(&mut self, layer: Layer, lines: &[Vec<Point>], style: Style) {
        let line = |points: &Vec<Point>| {
            format!("M{}", points.iter().map(|point| format!("{},{}", pixels(point.0), pixels(point.1))).format("L"))
        };
        self.add(layer, Path::new().set("d", lines.iter().map(line).join("")), style);
    }

    pub fn circle(&mut self, layer: Layer, centre: Point, radius: f64, style: Style) {
        self.add(
            layer,
            Circle::new().set("cx", pixels(centre.0)).set("cy", pixels(centre.1)).set("r", pixels(radius)),
            style,
        );
    }

    pub fn rectangle(&mut self, layer: Layer, corner: Point, size: Point, style: Style) {
        let shape = Rectangle::new().set("x", pixels(corner.0)).set("y", pixels(corner.1));
        self.add(layer, shape.set("width", pixels(size.0)).set("height", pixels(size.1)), style);
    }

    pub fn square(&mut self, layer: Layer, centre: Point, side: f64, style: Style) {
        self.rectangle(layer, centre - Point(side, side) * 0.5, Point(side, side), style);
    }

    fn write(&mut self, at: Point, text: &str, size: f64, colour: &'static str, anchor: &str) {
        // XML has no way to write most control characters.
        let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        let element = Text::new(text).set("x", pixels(at.0)).set("y", pixels(at.1 + 0.36 * size));
        self.0.push((
            Layer::Text,
            element.set("font-size", pixels(size)).set("fill", colour).set("text-anchor", anchor).into(),
        ));
    }

    /// Text around a centre.
    pub fn text(&mut self, centre: Point, text: &str, size: f64, colour: &'static str) {
        self.write(centre, text, size, colour, "middle");
    }

    /// Text from a left end.
    pub fn label(&mut self, left: Point, text: &str, size: f64) {
        if !text.is_empty() {
            self.write(left, text, size, INK, "start");
        }
    }

    pub fn finish(mut self, top_left: Point, bottom_right: Point) -> Picture {
        self.0.sort_by_key(|entry| entry.0);
        let group = self.0.into_iter().fold(Group::new(), |group, (_, element)| group.add(element));
        Picture { group, top_left, size: bottom_right - top_left }
    }
}

/// A drawn puzzle.
pub struct Picture {
    group: Group,
    top_left: Point,
    size: Point,
}

/// An SVG document with the pictures one below the other.
pub fn sheet(pictures: Vec<Picture>) -> String {
    let width = pixels(pictures.iter().map(|picture| picture.size.0).fold(0.0, f64::max));
    let height = pixels(pictures.iter().map(|picture| picture.size.1).sum());
    let mut document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", PAPER));
    let mut top = 0.0;
    for Picture { group, top_left, size } in pictures {
        document
            .append(group.set("transform", format!("translate({} {})", pixels(-top_left.0), pixels(top - top_left.1))));
        top += size.1;
    }
    document.to_string() + "\n"
}
