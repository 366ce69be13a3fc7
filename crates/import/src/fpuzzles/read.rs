//! From f-puzzles JSON to a puzzle.

use itertools::Itertools;
use satgrid_puzzle::{Cell, Dot, Global, Grid, Kind, Line, MAX_SUDOKU_SIDE, Mark, Outside, Puzzle, Regions, Rule};
use serde_json::{Map, Value};

use super::keys::{self, meaning};
use satgrid_language::{
    Diagnostic, Document, diagnostic,
    source::{self, MAX_LINE_BYTES},
};

/// What is wrong, and the JSON string by which to find the place.
pub(super) struct Fault {
    message: String,
    landmark: String,
}

type Result<T> = std::result::Result<T, Fault>;

fn fault<T>(landmark: &str, message: String) -> Result<T> {
    Err(Fault { message, landmark: format!("\"{landmark}\"") })
}

impl Fault {
    pub(super) fn at_link(self, link: &source::Line) -> Diagnostic {
        link.error(format!("in this link, {}", self.message))
    }

    fn at_json(self, lines: &[source::Line]) -> Diagnostic {
        let found = lines.iter().find_map(|line| Some((line, line.text.matches(&self.landmark).next()?)));
        found.map_or_else(|| lines[0].error(&self.message), |(line, text)| line.error_at(text, &self.message))
    }
}

/// Reads the JSON object on these lines.
pub(crate) fn read_json(lines: &[source::Line]) -> diagnostic::Result<Document> {
    let text = lines.iter().map(|line| &line.text).join("\n");
    if text.len() > MAX_LINE_BYTES {
        return Err(lines[0].error(format!("this JSON is over the limit of {MAX_LINE_BYTES} bytes")));
    }
    let json: Value = serde_json::from_str(&text).map_err(|error| {
        let line = &lines[error.line().clamp(1, lines.len()) - 1];
        let start =
            (0..error.column().min(line.text.len())).rfind(|&start| line.text.is_char_boundary(start)).unwrap_or(0);
        let message = error.to_string();
        line.error_at(
            &line.text[start..start],
            format!("this JSON is malformed: {}", message.split(" at line").next().unwrap_or_default()),
        )
    })?;
    puzzle(&json).map_err(|fault| fault.at_json(lines))
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        _ => false,
    }
}

fn whole_number(value: &Value) -> Option<u32> {
    value.as_str().map_or_else(|| value.as_u64()?.try_into().ok(), |text| text.trim().parse().ok())
}

pub(super) fn puzzle(json: &Value) -> Result<Document> {
    let side = match whole_number(&json["size"]).map(|side| side as usize) {
        Some(side @ 2..=MAX_SUDOKU_SIDE) => side,
        Some(side) => return fault("size", format!("the size {side} is outside the limits of 2 to {MAX_SUDOKU_SIDE}")),
        None => {
            return fault(
                "size",
                "there is no `size`, so this is not f-puzzles JSON; a plain grid is an array of rows alone".into(),
            );
        }
    };
    let rows = json["grid"].as_array().filter(|rows| rows.len() == side).into_iter().flatten();
    let cells: Vec<&Map<String, Value>> = rows
        .filter_map(Value::as_array)
        .filter(|row| row.len() == side)
        .flatten()
        .filter_map(Value::as_object)
        .collect();
    if cells.len() != side * side {
        return fault("grid", format!("`grid` is not {side} rows of {side} objects"));
    }
    let grid = Grid { rows: side, columns: side, kind: Kind::Sudoku(regions(side, &cells)?) };
    let mut reader = Reader { grid: &grid, key: "grid", rules: Vec::new() };
    grid.cells().zip(&cells).try_for_each(|(cell, fields)| reader.grid_cell(cell, fields))?;
    for (key, value) in json.as_object().into_iter().flatten().filter(|(_, value)| !is_empty(value)) {
        reader.key = key;
        reader.top_level(value, json)?;
    }
    let mut puzzle = Puzzle::on(grid.clone());
    reader.rules.into_iter().for_each(|rule| puzzle.add(rule));

    let has_only_progress = puzzle.givens().iter().all(Option::is_none)
        && cells.iter().any(|fields| fields.get("value").is_some_and(|value| !is_empty(value)));
    let notes = has_only_progress
        .then(|| Diagnostic::new("digits without `\"given\": true` are a player's entries, and were left out"))
        .into_iter()
        .collect();
    let text = |key: &str| json[key].as_str().map(str::trim).filter(|text| !text.is_empty()).map(String::from);
    let is_own_drawing = |item: &Value| keys::TWIN_TAGS.iter().all(|tag| is_empty(&item[tag]));
    let has_drawings = keys::DRAWINGS.iter().filter_map(|key| json[key].as_array()).flatten().any(is_own_drawing)
        || cells
            .iter()
            .any(|fields| ["c", "cArray"].iter().any(|key| fields.get(*key).is_some_and(|colour| !is_empty(colour))));
    let digits = json["solution"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|digit| u8::try_from(whole_number(digit)?).ok().filter(|&digit| digit > 0));
    let claimed_solution = digits.collect::<Option<Vec<u8>>>().filter(|digits| digits.len() == side * side);
    Ok(Document {
        title: text("title"),
        author: text("author"),
        ruleset: text("ruleset"),
        has_drawings,
        claimed_solution,
        notes,
        ..puzzle.into()
    })
}

/// A cell lists its region only where it leaves its default box; `null` is no region at all.
fn regions(side: usize, cells: &[&Map<String, Value>]) -> Result<Regions> {
    let boxes = Grid::sudoku(side);
    let label = |(cell, fields): (Cell, &&Map<String, Value>)| match fields.get("region") {
        None => Ok(boxes.region_of(cell).map(u32::from)),
        Some(Value::Null) => Ok(None),
        Some(region) => whole_number(region).map_or_else(
            || fault("region", format!("the region of {cell} is not a number")),
            |region| Ok(Some(region)),
        ),
    };
    let labels: Vec<Option<u32>> = boxes.cells().zip(cells).map(label).try_collect()?;
    Regions::from_labels(side, &labels)
        .or_else(|(cell, size)| fault("region", format!("the region of {cell} has {size} cells, not {side}")))
}

struct Reader<'a> {
    grid: &'a Grid,
    key: &'a str,
    rules: Vec<Rule>,
}

impl Reader<'_> {
    fn malformed<T>(&self, what: &str) -> Result<T> {
        fault(self.key, format!("`{}` has {what}", self.key))
    }

    fn list<'v>(&self, value: &'v Value) -> Result<&'v [Value]> {
        value.as_array().map_or_else(|| self.malformed("something else where a list belongs"), |items| Ok(&items[..]))
    }

    /// A row and a column from 0, which may lie in the margin.
    fn position(&self, name: &Value) -> Result<(i32, i32)> {
        let name = name.as_str().unwrap_or_default().to_ascii_uppercase();
        let position = name.strip_prefix('R').and_then(|rest| rest.split_once('C'));
        let position = position.and_then(|(row, column)| row.parse::<i16>().ok().zip(column.parse::<i16>().ok()));
        position.map_or_else(
            || self.malformed("a cell that is not named like `R1C1`"),
            |(row, column)| Ok((i32::from(row) - 1, i32::from(column) - 1)),
        )
    }

    fn cell(&self, name: &Value) -> Result<Cell> {
        let ((row, column), name) = (self.position(name)?, name.as_str().unwrap_or_default());
        self.grid
            .cell_at(row, column)
            .map_or_else(|| fault(name, format!("`{}` uses {name}, which is outside the grid", self.key)), Ok)
    }

    fn cells(&self, names: &Value) -> Result<Vec<Cell>> {
        self.list(names)?.iter().map(|name| self.cell(name)).collect()
    }

    fn lines(&self, item: &Value) -> Result<Vec<Vec<Cell>>> {
        self.list(&item["lines"])?.iter().map(|line| self.cells(line)).filter_ok(|line| !line.is_empty()).collect()
    }

    fn digits(&self, values: &[Value]) -> Result<Vec<u8>> {
        let digit = |value| u8::try_from(whole_number(value)?).ok().filter(|digit| self.grid.digits().contains(digit));
        values
            .iter()
            .map(digit)
            .collect::<Option<_>>()
            .map_or_else(|| self.malformed("a digit that is out of range"), Ok)
    }

    /// A clue's number; none if it is blank.
    fn value(&self, item: &Value) -> Result<Option<u32>> {
        match (&item["value"], whole_number(&item["value"])) {
            (value, None) if !is_empty(value) => fault(
                value.as_str().unwrap_or(self.key),
                format!("`{}` has the value {value}, which stands for a rule that the file does not state", self.key),
            ),
            (_, number) => Ok(number),
        }
    }

    fn grid_cell(&mut self, cell: Cell, fields: &Map<String, Value>) -> Result<()> {
        let field = |name: &str| fields.get(name).filter(|value| !is_empty(value));
        // A value that is not given is someone's progress.
        if let Some(value) = field("given").and(field("value")).filter(|value| whole_number(value) != Some(0)) {
            self.rules.push(Rule::Given(cell, self.digits(std::slice::from_ref(value))?[0]));
        } else if let Some(marks) = field("givenPencilMarks") {
            self.rules.push(Rule::PencilMarks(cell, self.digits(self.list(marks)?)?));
        }
        let parity = field("parity").and_then(Value::as_str).map(str::to_lowercase);
        self.rules
            .extend(parity.and_then(|parity| meaning(&keys::MARKS[..2], &parity)).map(|mark| Rule::Mark(mark, cell)));
        Ok(())
    }

    fn top_level(&mut self, value: &Value, json: &Value) -> Result<()> {
        if let Some(global) = meaning(&keys::FLAGS, self.key) {
            self.rules.push(if *value == true {
                Rule::Global(global)
            } else {
                self.malformed("something else than true or false")?
            });
        } else if self.key == "negative" {
            self.list(value)?.iter().try_for_each(|name| self.negative(name, json))?;
        } else if self.key == "cage" {
            let is_digital_root = |item: &&Value| {
                item["value"].as_str().and_then(|text| text.strip_prefix("DR")?.parse::<u8>().ok()).is_some()
            };
            if self.list(value)?.iter().any(|item| is_digital_root(&item)) {
                return self.malformed("a digital-root clue, which is not supported");
            }
        } else if !keys::OTHERS.contains(&self.key) && !keys::DRAWINGS.contains(&self.key) {
            value
                .as_array()
                .map_or(std::slice::from_ref(value), |items| items)
                .iter()
                .try_for_each(|item| self.clue(item))?;
        }
        Ok(())
    }

    fn negative(&mut self, name: &Value, json: &Value) -> Result<()> {
        match name.as_str() {
            Some("xv") => self.rules.push(Rule::Global(Global::NegativeXv)),
            Some("ratio") => {
                let dots =
                    json["ratio"].as_array().filter(|dots| !dots.is_empty()).map_or(&[Value::Null][..], |dots| dots);
                let ratios = dots.iter().map(|dot| whole_number(&dot["value"]).unwrap_or(2)).unique();
                self.rules.extend(ratios.map(|ratio| Rule::Global(Global::NegativeRatio(ratio))));
            }
            Some("foglight") => {}
            _ => return self.malformed(&format!("the unknown rule {name}")),
        }
        Ok(())
    }

    fn clue(&mut self, item: &Value) -> Result<()> {
        let cells = || self.cells(&item["cells"]);
        let pair = || cells()?.try_into().or_else(|_| self.malformed("a marker that is not between two cells"));
        let lines_of = |kind: Line| {
            self.lines(item).map(|lines| lines.into_iter().map(|line| Rule::Line(kind, line)).collect_vec())
        };
        let rules = match self.key {
            "difference" => vec![Rule::Dot(Dot::Difference(self.value(item)?.unwrap_or(1)), pair()?)],
            "ratio" => vec![Rule::Dot(Dot::Ratio(self.value(item)?.unwrap_or(2)), pair()?)],
            "xv" => match item["value"].as_str().map(str::trim) {
                Some("X" | "x") => vec![Rule::Dot(Dot::X, pair()?)],
                Some("V" | "v") => vec![Rule::Dot(Dot::V, pair()?)],
                _ if is_empty(&item["value"]) => vec![Rule::Dot(Dot::BlankXv, pair()?)],
                _ => return self.malformed("a marker that is neither X nor V"),
            },
            "killercage" => vec![Rule::Cage(cells()?, self.value(item)?.filter(|&sum| sum > 0))],
            "extraregion" => vec![Rule::Distinct(cells()?)],
            "clone" => match (cells()?, self.cells(&item["cloneCells"])?) {
                (first, second) if first.len() == second.len() => vec![Rule::Clone(first, second)],
                _ => return self.malformed("two shapes of different sizes"),
            },
            "quadruple" => match (cells()?, &item["values"]) {
                (_, values) if is_empty(values) => Vec::new(),
                (cells, values) if (2..=4).contains(&cells.len()) => {
                    vec![Rule::Quadruple(cells, self.digits(self.list(values)?)?)]
                }
                _ => return self.malformed("a clue that is not on a 2x2 block"),
            },
            "whispers" => lines_of(Line::Whisper(self.value(item)?.unwrap_or(Line::default_whisper(self.grid))))?,
            "arrow" => {
                let bulb = Some(cells()?)
                    .filter(|bulb| !bulb.is_empty())
                    .map_or_else(|| self.malformed("an arrow with no bulb"), Ok)?;
                // A line's first cell is in the bulb.
                let shafts = self.lines(item)?.into_iter().filter(|line| line.len() > 1);
                shafts.map(|line| Rule::Arrow { bulb: bulb.clone(), shaft: line[1..].to_vec() }).collect()
            }
            key => match (meaning(&keys::LINES, key), meaning(&keys::MARKS, key), meaning(&keys::OUTSIDE, key)) {
                (Some(kind), ..) => lines_of(kind)?,
                (_, Some(mark @ (Mark::RowIndexer | Mark::ColumnIndexer | Mark::BoxIndexer)), _) => {
                    cells()?.into_iter().map(|cell| Rule::Mark(mark, cell)).collect()
                }
                (_, Some(mark), _) => vec![Rule::Mark(mark, self.cell(&item["cell"])?)],
                (.., Some(kind)) => self.outside(kind, item)?.into_iter().collect(),
                _ => return fault(key, format!("the rule `{}` is unknown to satgrid", diagnostic::excerpt(key))),
            },
        };
        let says_nothing = |rule: &Rule| rule.cells(self.grid).is_empty() && !matches!(rule, Rule::Cage(_, Some(_)));
        if rules.iter().any(|rule| rule.cells(self.grid).is_empty() && !says_nothing(rule)) {
            return self.malformed("a sum of no cells");
        }
        self.rules.extend(rules.into_iter().filter(|rule| !says_nothing(rule)));
        Ok(())
    }

    fn outside(&self, kind: Outside, item: &Value) -> Result<Option<Rule>> {
        let Some(value) = self.value(item)?.filter(|&value| value > 0 || kind != Outside::LittleKiller) else {
            return Ok(None);
        };
        let (row, column) = self.position(&item["cell"])?;
        let inwards = |place: i32| i32::from(place < 0) - i32::from(place >= self.grid.rows as i32);
        let step = match kind {
            Outside::LittleKiller => meaning(&keys::DIRECTIONS, item["direction"].as_str().unwrap_or_default()),
            _ => Some((inwards(row), inwards(column))).filter(|(down, right)| down.abs() + right.abs() == 1),
        };
        match step.and_then(|step| Some((self.grid.cell_at(row + step.0, column + step.1)?, step))) {
            Some((first, step)) if self.grid.cell_at(row, column).is_none() => {
                Ok(Some(Rule::Outside { kind, first, step, value }))
            }
            _ => self.malformed(&format!(
                "a clue at R{}C{} that does not look into the grid from its margin",
                row + 1,
                column + 1
            )),
        }
    }
}
