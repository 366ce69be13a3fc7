//! From a puzzle to f-puzzles JSON.

use std::collections::BTreeSet;

use itertools::Itertools;
use satgrid_puzzle::{Cell, Dot, Global, Grid, Line, Mark, Puzzle, Rule};
use serde_json::{Map, Value, json};

use super::keys::{self, key};
use satgrid_language::{Document, Inexpressible, quote};

fn refusal(what: impl Into<String>) -> Inexpressible {
    Inexpressible { format: "f-puzzles", what: what.into() }
}

/// The puzzle as JSON on one line.
pub fn write(document: &Document) -> Result<String, Inexpressible> {
    let puzzle = &document.puzzle;
    let grid = puzzle.grid.as_ref().filter(|grid| grid.is_sudoku() && puzzle.variables.is_empty());
    let grid = grid.ok_or_else(|| refusal("variables or a binary puzzle"))?;
    let mut json = Map::from_iter([("size".to_owned(), json!(grid.columns))]);
    for (name, text) in [("title", &document.title), ("author", &document.author), ("ruleset", &document.ruleset)] {
        json.extend(text.as_ref().map(|text| (name.into(), json!(text))));
    }
    let cells: Vec<Value> = grid.cells().map(|cell| grid_cell(puzzle, grid, cell)).try_collect()?;
    json.insert("grid".into(), cells.chunks(grid.columns).collect());
    check_negative_ratios(puzzle)?;
    for clue in puzzle.clues.iter().filter(|clue| !matches!(clue.rule, Rule::Given(..) | Rule::PencilMarks(..))) {
        match entry(grid, &clue.rule).ok_or_else(|| refusal(format!("`{}`", quote(puzzle, clue))))? {
            (key, Value::Bool(flag)) => json.extend([(key.into(), flag.into())]),
            (key, item) => {
                let items = json.entry(key).or_insert(json!([])).as_array_mut();
                items
                    .filter(|items| !item.is_string() || !items.contains(&item))
                    .into_iter()
                    .for_each(|items| items.push(item.clone()));
            }
        }
    }
    Ok(Value::Object(json).to_string() + "\n")
}

fn grid_cell(puzzle: &Puzzle, grid: &Grid, cell: Cell) -> Result<Value, Inexpressible> {
    let (mut fields, mut allowed, mut is_given) = (json!({}), None::<Vec<u8>>, false);
    for rule in puzzle.rules() {
        let digits = match rule {
            Rule::Given(own, digit) if *own == cell => std::slice::from_ref(digit),
            Rule::PencilMarks(own, digits) if *own == cell => digits,
            _ => continue,
        };
        is_given |= matches!(rule, Rule::Given(..));
        allowed.get_or_insert_with(|| digits.to_vec()).retain(|digit| digits.contains(digit));
    }
    match allowed.as_deref() {
        None => {}
        Some([]) => return Err(refusal(format!("that {cell} can hold no digit"))),
        Some([digit, ..]) if is_given => fields = json!({"value": digit, "given": true}),
        Some(digits) => fields["givenPencilMarks"] = json!(digits),
    }
    if grid.region_of(cell) != Grid::sudoku(grid.columns).region_of(cell) {
        fields["region"] = json!(grid.region_of(cell));
    }
    Ok(fields)
}

/// f-puzzles forbids exactly the ratios that its black dots show, or 2 if there are none.
fn check_negative_ratios(puzzle: &Puzzle) -> Result<(), Inexpressible> {
    let (mut forbidden, mut shown) = (BTreeSet::new(), BTreeSet::new());
    for rule in puzzle.rules() {
        match *rule {
            Rule::Global(Global::NegativeRatio(ratio)) => forbidden.extend([ratio]),
            Rule::Dot(Dot::Ratio(ratio), _) => shown.extend([ratio]),
            _ => {}
        }
    }
    shown.extend(shown.is_empty().then_some(2));
    if forbidden.is_empty() || forbidden == shown {
        Ok(())
    } else {
        Err(refusal("`negative-ratio` for other ratios than the black dots show"))
    }
}

fn name(row: impl Into<i32>, column: impl Into<i32>) -> String {
    format!("R{}C{}", row.into() + 1, column.into() + 1)
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|cell| name(cell.row, cell.column)).collect()
}

/// The key under which a rule goes, and its flag or item.
fn entry(grid: &Grid, rule: &Rule) -> Option<(&'static str, Value)> {
    let cells = names(&rule.cells(grid));
    let valued = |mut item: Value, value: u32, usual: Option<u32>| {
        if Some(value) != usual {
            item["value"] = json!(value.to_string());
        }
        item
    };
    Some(match *rule {
        // A sum of 0 would be read as no sum.
        Rule::Holds(_) | Rule::Given(..) | Rule::PencilMarks(..) | Rule::Cage(_, Some(0)) => return None,
        Rule::Global(Global::NegativeRatio(_)) => ("negative", json!("ratio")),
        Rule::Global(Global::NegativeXv) => ("negative", json!("xv")),
        Rule::Global(global) => (key(&keys::FLAGS, global), json!(true)),
        Rule::Mark(mark @ (Mark::RowIndexer | Mark::ColumnIndexer | Mark::BoxIndexer), _) => {
            (key(&keys::MARKS, mark), json!({"cells": cells}))
        }
        Rule::Mark(mark, _) => (key(&keys::MARKS, mark), json!({"cell": cells[0]})),
        Rule::Dot(Dot::Difference(value), _) => ("difference", valued(json!({"cells": cells}), value, Some(1))),
        Rule::Dot(Dot::Ratio(value), _) => ("ratio", valued(json!({"cells": cells}), value, Some(2))),
        Rule::Dot(Dot::X, _) => ("xv", json!({"cells": cells, "value": "X"})),
        Rule::Dot(Dot::V, _) => ("xv", json!({"cells": cells, "value": "V"})),
        Rule::Dot(Dot::BlankXv, _) => ("xv", json!({"cells": cells})),
        Rule::Distinct(_) if cells.len() == grid.columns => ("extraregion", json!({"cells": cells})),
        Rule::Distinct(_) | Rule::Cage(_, None) => ("killercage", json!({"cells": cells})),
        Rule::Cage(_, Some(sum)) => ("killercage", valued(json!({"cells": cells}), sum, None)),
        Rule::Clone(ref first, ref second) => ("clone", json!({"cells": names(first), "cloneCells": names(second)})),
        Rule::Quadruple(_, ref digits) => ("quadruple", json!({"cells": cells, "values": digits})),
        Rule::Line(Line::Whisper(value), _) => {
            ("whispers", valued(json!({"lines": [cells]}), value, Some(Line::default_whisper(grid))))
        }
        Rule::Line(line, _) => (key(&keys::LINES, line), json!({"lines": [cells]})),
        Rule::Arrow { ref bulb, ref shaft } => {
            let line = names(&[&[satgrid_draw::svg::arrow_start(bulb, shaft)], &shaft[..]].concat());
            ("arrow", json!({"cells": names(bulb), "lines": [line]}))
        }
        Rule::Outside { kind, first, step, value } => {
            let mut item = json!({"cell": name(i32::from(first.row) - step.0, i32::from(first.column) - step.1)});
            if step.0 != 0 && step.1 != 0 {
                (item["direction"], item["cells"]) =
                    (json!(key(&keys::DIRECTIONS, step)), json!((value > 0).then_some(cells)?));
            }
            (key(&keys::OUTSIDE, kind), valued(item, value, None))
        }
    })
}
