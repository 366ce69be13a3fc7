//! `satgrid convert`.

use std::io::Write;

use clap::ValueEnum;
use satgrid::{Handout, Note, Puzzle, Sheet, Status};

use crate::{
    exit::{Exit, Failure, Result},
    flags::OutputFlags,
    input::InputFlags,
    output::Output,
    report,
};

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// satgrid's puzzle text
    Text,
    /// A classic grid on one line
    Line,
    /// A link that plays in a browser
    Link,
    /// f-puzzles JSON, one line per puzzle
    Fpuzzles,
    /// A picture to print, with the puzzles one below the other
    Svg,
    /// HTML to print: four puzzles to a page with their rules, and then the solutions
    Handout,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  satgrid convert --to text 'https://f-puzzles.com/?load=N4Igzgl...'
  satgrid convert --to svg --example sudo-sudoku -o sudo.svg")]
pub struct Flags {
    /// The form to write; a rule that it cannot express is an error
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Default)]
struct Converter {
    /// Whether the puzzle written last had a grid, once there is one.
    last_had_grid: Option<bool>,
    pictures: Vec<Sheet>,
    handout: Handout,
}

impl Converter {
    /// What can be written at once.
    fn convert(&mut self, puzzle: &Puzzle, format: Format) -> Result<String> {
        Ok(match format {
            Format::Text => self.text(puzzle)?,
            Format::Line => puzzle.to_line()?,
            Format::Link => puzzle.to_link()?,
            Format::Fpuzzles => puzzle.to_fpuzzles()?,
            Format::Handout => {
                let outcome = puzzle.solve()?;
                if outcome.status != Status::Unique {
                    report::note(&Note::new(format!(
                        "{}:{}: this puzzle does not have exactly one solution",
                        puzzle.source(),
                        puzzle.line()
                    )));
                }
                self.handout.add(puzzle, outcome.solutions.first())?;
                String::new()
            }
            Format::Svg => {
                self.pictures.push(Sheet::of(puzzle, None)?);
                String::new()
            }
        })
    }

    fn text(&mut self, puzzle: &Puzzle) -> Result<String> {
        let has_grid = puzzle.size().is_some();
        if self.last_had_grid.is_some_and(|had_grid| !had_grid || !has_grid) {
            return Err(Failure::new(
                "a puzzle with no grid cannot share a file, as the statements would run together",
            ));
        }
        let text = puzzle.to_text()?;
        Ok(if self.last_had_grid.replace(has_grid).is_some() { format!("\n{text}") } else { text })
    }
}

pub fn run(flags: &Flags) -> Result<Exit> {
    let mut output = Output::open(flags.output.output.as_deref())?;
    let (mut converter, mut exit) = (Converter::default(), Exit::Done);
    for puzzle in flags.input.puzzles() {
        match puzzle.and_then(|puzzle| converter.convert(&puzzle, flags.to).map_err(|failure| failure.about(&puzzle))) {
            Ok(text) => output.write_all(text.as_bytes())?,
            Err(failure) => exit = failure.report(),
        }
    }
    if !converter.pictures.is_empty() {
        output.write_all(Sheet::from_iter(converter.pictures).into_svg().as_bytes())?;
    }
    output.write_all(converter.handout.to_html().unwrap_or_default().as_bytes())?;
    output.close(exit == Exit::Done).map(|()| exit)
}
