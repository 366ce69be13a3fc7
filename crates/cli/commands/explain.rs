//! `satgrid explain`.

use anstyle::Style;
use itertools::Itertools;
use satgrid_engine::{self as engine, Broken, Explanation, Loose, Pin, Status};
use satgrid_language::quote;
use satgrid_puzzle::{ClueId, Puzzle, Site};

use super::candidates::pencil_marks;
use crate::{
    batch,
    exit::{Exit, Result},
    flags::{BatchFlags, SearchFlags},
    input::InputFlags,
    json::Object,
    render::{self, counted},
    report::printable,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  satgrid explain --example sudo-sudoku
  satgrid explain --example sudo-sudoku -r 'A1 + A2 = 3'")]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(flags: &Flags) -> Result<Exit> {
    let options = flags.search.options();
    batch::for_each_puzzle(&flags.input, &flags.batch, move |job| {
        let puzzle = &job.document.puzzle;
        let (explanation, stats) = engine::explain(puzzle, &options)?;
        let text = || job.heading() + &printable(&text(puzzle, &explanation));
        Ok(job.reply(status(&explanation), Some(&stats), || json(puzzle, &explanation), text))
    })
}

fn status(explanation: &Explanation) -> Status {
    match explanation {
        Explanation::Broken { .. } => Status::None,
        Explanation::Loose { .. } => Status::Multiple,
        Explanation::Unique { .. } => Status::Unique,
    }
}

fn statement(puzzle: &Puzzle, pin: &Pin) -> String {
    match pin {
        Pin::Site(cell, digit) => format!("{cell} = {digit}"),
        Pin::Variable(id, value) => {
            let variable = &puzzle.variables[id.0];
            format!("{} = {}", variable.name, render::value(variable, value))
        }
    }
}

fn json(puzzle: &Puzzle, explanation: &Explanation) -> Object {
    let quotes = |clues: &[ClueId]| clues.iter().map(|clue| quote(puzzle, &puzzle.clues[clue.0])).collect_vec();
    let object = Object::with_status(status(explanation));
    match explanation {
        Explanation::Broken(Broken { conflict, genre_rule, repairs, .. }) => object
            .field("conflict", quotes(conflict))
            .field("repairs", quotes(repairs))
            .optional("rule", genre_rule.map(|rule| rule.to_string())),
        Explanation::Loose(Loose { open, pins }) => object
            .field("open", open.iter().map(|open| open.site.to_string()).collect_vec())
            .field("suggested", pins.iter().map(|pin| statement(puzzle, pin)).collect_vec()),
        Explanation::Unique { redundant } => object.field("redundant", quotes(redundant)),
    }
}

/// A sentence, and under it these clues as typed, with their lines.
fn listing(puzzle: &Puzzle, sentence: &str, clues: &[ClueId]) -> String {
    let lines = clues.iter().map(|clue| &puzzle.clues[clue.0]).map(|clue| {
        let place = clue.origin.line.map(|line| format!("line {line}:")).unwrap_or_default();
        format!("  {place:9} {}\n", quote(puzzle, clue))
    });
    format!("{sentence}\n{}", lines.format(""))
}

fn text(puzzle: &Puzzle, explanation: &Explanation) -> String {
    match explanation {
        Explanation::Broken(Broken { conflict, .. }) if conflict.is_empty() => {
            "none: no grid of this size obeys the rules, whatever the clues\n".into()
        }
        Explanation::Broken(Broken { conflict, genre_rule, is_outright, repairs, has_exemptions }) => {
            let repairs = match repairs[..] {
                [] => "No single clue's removal makes it solvable, so more than one is wrong.\n".into(),
                [_] => listing(puzzle, "Removing this clue makes it solvable:", repairs),
                _ => listing(
                    puzzle,
                    &format!("Removing any one of these {} clues makes it solvable:", repairs.len()),
                    repairs,
                ),
            };
            let sentence = match (genre_rule, conflict.len()) {
                (Some(rule), _) => format!("These givens break the rule that {rule}:"),
                (None, 1) => "This clue cannot hold, even on its own:".into(),
                (None, _) if *is_outright => "This rule cannot hold with these givens:".into(),
                (None, count) => format!("These {count} clues clash, and would not without any one of them:"),
            };
            let proviso = if *has_exemptions {
                "Edges with a dot, an X or a V stay exempt from the negative rules.\n"
            } else {
                ""
            };
            let conflict = listing(puzzle, &sentence, conflict) + proviso;
            let [first, second] = if *is_outright { [conflict, repairs] } else { [repairs, conflict] };
            format!("none: there is no solution\n\n{first}\n{second}")
        }
        Explanation::Loose(Loose { open, pins }) => {
            let marks = puzzle.board.iter().filter(|_| !open.is_empty()).map(|grid| {
                let digits = |cell| {
                    open.iter()
                        .find(|entry| entry.site == Site::Cell(cell))
                        .map_or(".".into(), |entry| pencil_marks(puzzle, &entry.digits))
                };
                format!(
                    "\nStill open are {}:\n{}",
                    counted(open.len() as u64, "cell"),
                    render::framed(grid, |cell| (digits(cell), Style::new()))
                )
            });
            let givens = pins.iter().map(|pin| format!("  {}\n", statement(puzzle, pin)));
            format!(
                "multiple: there are several solutions\n{}\nAdding {} would make it unique:\n{}",
                marks.format(""),
                counted(pins.len() as u64, "given"),
                givens.format("")
            )
        }
        Explanation::Unique { redundant } => {
            let spare = match redundant[..] {
                [] => "Every clue is needed.\n".into(),
                [_] => listing(puzzle, "This clue can be removed:", redundant),
                _ => listing(
                    puzzle,
                    &format!(
                        "Each of these {} clues can be removed, but they may not all go together:",
                        redundant.len()
                    ),
                    redundant,
                ),
            };
            format!("unique: there is no other solution\n\n{spare}")
        }
    }
}
