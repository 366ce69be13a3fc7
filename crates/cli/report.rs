//! Errors and notes on standard error, in the manner of rustc.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use satgrid_cnf::SyntaxError;
use satgrid_language::{Diagnostic, Place};

/// A longer line is cut after the fault, or not shown if the fault lies further in.
const MAX_SHOWN_BYTES: usize = 4096;
const MAX_SKIPPED_SHOWN: usize = 10;

/// Prints a line. There is nobody to tell if that fails.
pub fn say(text: &str) {
    writeln!(anstream::stderr(), "{text}").ok();
}

pub fn error(diagnostic: &Diagnostic) {
    show(Level::ERROR, diagnostic);
}

pub fn note(diagnostic: &Diagnostic) {
    show(Level::NOTE, diagnostic);
}

fn show(level: Level, Diagnostic { message, help, place }: &Diagnostic) {
    let mut group = Group::with_title(level.primary_title(message));
    if let Some(place @ Place { source, line, text, span }) = place.as_deref() {
        let shown = (0..=text.len().min(MAX_SHOWN_BYTES)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        group = if span.start < shown || shown == text.len() && shown > 0 {
            let annotation = AnnotationKind::Primary.span(span.start..span.end.min(shown));
            group.element(Snippet::source(&text[..shown]).line_start(*line).path(&**source).annotation(annotation))
        } else {
            group.element(Origin::path(&**source).line(*line).char_column(place.column()))
        };
    }
    say(&Renderer::styled().render(&[group.elements(help.iter().map(|help| Level::HELP.message(printable(help))))]));
}

/// A user's text without what would steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

pub fn of_syntax(source: &str, SyntaxError { message, line, text, span }: SyntaxError) -> Diagnostic {
    Diagnostic::new(message).at(Place { source: source.into(), line, text, span })
}

/// Notes on skipped lines, which are a line each, and few: a list may have a title per puzzle.
#[derive(Default)]
pub struct Skipped(usize);

impl Skipped {
    pub fn report(&mut self, note: &Diagnostic) {
        const QUOTED_CHARACTERS: usize = 60;
        self.0 += 1;
        match note.place.as_deref() {
            Some(place) if self.0 <= MAX_SKIPPED_SHOWN => {
                let text = place.text.trim();
                let quote: String = text
                    .chars()
                    .take(QUOTED_CHARACTERS)
                    .chain(text.chars().nth(QUOTED_CHARACTERS).map(|_| '…'))
                    .collect();
                say(&printable(&format!("note: {}:{}: {}: {quote}", place.source, place.line, note.message)));
            }
            _ if self.0 == MAX_SKIPPED_SHOWN + 1 => say("note: more lines are skipped, without a note each"),
            _ => {}
        }
    }
}
