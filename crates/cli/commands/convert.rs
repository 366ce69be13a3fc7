//! `satgrid convert`.

use std::io::Write;

use clap::ValueEnum;
use satgrid_draw::svg;
use satgrid_import::{fpuzzles, one_line};
use satgrid_language::{self as language, Document};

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
    /// f-puzzles JSON, one line per puzzle
    Fpuzzles,
    /// A picture to print, with the puzzles one below the other
    Svg,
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

pub fn run(flags: &Flags) -> Result<Exit> {
    let mut output = Output::open(flags.output.output.as_deref())?;
    let (mut exit, mut pictures) = (Exit::Done, Vec::new());
    // Whether the puzzle written last had a grid, once there is one.
    let mut last_had_grid: Option<bool> = None;
    let mut convert = |document: &Document| -> Result<String> {
        let has_grid = document.puzzle.board.is_some();
        Ok(match (flags.to, last_had_grid) {
            (Format::Text, Some(had_grid)) if !had_grid || !has_grid => {
                return Err(Failure::new(
                    "a puzzle with no grid cannot share a file, as the statements would run together",
                ));
            }
            (Format::Text, _) => {
                let text = language::write(document)?;
                if last_had_grid.replace(has_grid).is_some() { format!("\n{text}") } else { text }
            }
            (Format::Line, _) => one_line::write(&document.puzzle)?,
            (Format::Fpuzzles, _) => fpuzzles::write(document)?,
            (Format::Svg, _) => {
                svg::draw(document, None).map(|picture| pictures.push(picture)).map(|()| String::new())?
            }
        })
    };
    for document in flags.input.documents() {
        match document.and_then(|document| convert(&document).map_err(|failure| failure.about(&document))) {
            Ok(text) => output.write_all(text.as_bytes())?,
            Err(failure) => {
                failure.diagnostic.iter().for_each(report::error);
                exit = failure.exit;
            }
        }
    }
    if !pictures.is_empty() {
        output.write_all(svg::sheet(pictures).as_bytes())?;
    }
    output.close(exit == Exit::Done).map(|()| exit)
}
