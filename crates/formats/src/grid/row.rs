//! Cutting one line into cells.

use std::ops::Range;

use itertools::Itertools;

use crate::source::Line;

/// The fewest cells at which numbers of two digits make sense, short of zero padding.
const MIN_NUMBERS: usize = 9;
/// A field at least this long is a whole puzzle, and its neighbours are columns about it.
const MIN_LISTED_LENGTH: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// Only digits and blanks.
    None,
    /// It has letters, so it may be a title.
    Wordy,
    /// Only empty fields, or only dashes or the like: an empty row, or a separator.
    Filler,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub line: Line,
    pub cells: Vec<Range<usize>>,
    pub doubt: Doubt,
    /// Its cells stand side by side in one word.
    pub is_packed: bool,
    /// It stood in a column of a list.
    pub is_listed: bool,
    /// The width of the groups that bars or spaces cut it into.
    pub group: Option<usize>,
    /// It ends a nested array.
    pub closes: bool,
    pub is_after_frame: bool,
    pub is_after_blank: bool,
}

pub(crate) enum Shape {
    Blank,
    Frame,
    Rows(Vec<Row>),
    Other(Line),
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

/// A character that marks an empty cell wherever it is not a value.
pub(super) fn is_blank_mark(c: char) -> bool {
    matches!(c, '.' | '_' | '-' | '*' | '+' | '?' | 'x' | 'X' | '·' | '•' | '□' | '–' | '—')
}

pub(super) fn is_blank_word(cell: &str) -> bool {
    cell.chars().all(is_blank_mark)
        || ["null", "none", "nan", "na", "-1"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// Whether `c` has another job in a grid, and so cannot be a symbol.
pub(super) fn is_reserved(c: char) -> bool {
    is_bar(c) || ('─'..='╿').contains(&c) || c.is_whitespace() || "#,;:=<>\"'`()[]{}/\\".contains(c)
}

fn is_plain(c: char) -> bool {
    c.is_ascii_digit() || is_blank_mark(c)
}

/// The value of `7`, `07` or a spreadsheet's `7.0`.
pub(super) fn number(cell: &str) -> Option<u8> {
    let digits = cell.strip_suffix(".0").unwrap_or(cell);
    (digits.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().ok())?
}

fn is_one_cell(word: &str) -> bool {
    word.chars().nth(1).is_none()
        || number(word).is_some()
        || (is_blank_word(word) && (word.len() <= 2 || word.contains(['n', 'N'])))
}

/// The row number in a label such as `C`, `3`, `r3` or `Row 3`, with A as 1.
pub(super) fn label(cell: &str) -> Option<usize> {
    match cell.trim_end_matches([':', ')']).as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_lowercase() - b'a') + 1),
        _ => {
            let digits =
                cell.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == ' ').trim_end_matches([':', ')']);
            let prefix = cell[..cell.find(|c: char| c.is_ascii_digit())?].trim().to_ascii_lowercase();
            digits
                .parse()
                .ok()
                .filter(|_| digits.len() <= 3 && ["", "r", "c", "row", "col", "column"].contains(&prefix.as_str()))
        }
    }
}

impl Row {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, place: usize) -> &str {
        &self.line.text[self.cells[place].clone()]
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|span| &self.line.text[span.clone()])
    }

    /// Whether at least half of it is digits and blanks.
    pub(super) fn is_mostly_plain(&self) -> bool {
        2 * self.texts().filter(|cell| cell.chars().all(|c| is_plain(c) && !c.is_alphabetic())).count() >= self.width()
    }

    /// The dimensions, if it could be a line such as `9`, `16 16` or `6x10`.
    pub(super) fn as_size(&self) -> Option<(usize, usize)> {
        let text = self.line.text.trim().trim_end_matches([',', ';']);
        let mut numbers = text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|part| !part.is_empty());
        let side = |part: &str| part.parse().ok().filter(|side| (4..=100).contains(side) && !part.starts_with('0'));
        let first = side(numbers.next()?)?;
        let second = numbers.next().map_or(Some(first), side)?;
        numbers.next().is_none().then_some((first, second))
    }
}

/// A row's cells as slices of its line.
#[derive(Default)]
struct Cut<'a> {
    cells: Vec<&'a str>,
    is_packed: bool,
    is_listed: bool,
    group: Option<usize>,
}

/// A spreadsheet's `#REF!` is a cell gone wrong, and no comment.
fn without_comment(text: &str) -> &str {
    let is_cell = |rest: &str| {
        ["#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"].iter().any(|error| rest.starts_with(error))
    };
    let end = text.match_indices('#').map(|(place, _)| place).find(|&place| !is_cell(&text[place..]));
    text[..end.unwrap_or(text.len())].split(" //").next().unwrap_or_default()
}

pub(crate) fn scan(line: Line) -> Shape {
    let text = without_comment(&line.text);
    // Mail and forums quote with `>`.
    let text = if text.starts_with("> ") { text.trim_start_matches(['>', ' ']) } else { text };
    if text.trim().is_empty() && text.matches('\t').count() < 3 {
        return Shape::Blank;
    }
    let cuts: Option<Vec<Cut>> = match array_part(text) {
        Some(array) => {
            let parts =
                array.split(['[', ']', '{', '}', '(', ')']).map(|part| part.trim_matches([',', ';', ' ', '\t']));
            parts.filter(|part| !part.is_empty()).map(cut).collect()
        }
        None if is_frame(text) => return Shape::Frame,
        None => cut(text).map(|cut| vec![cut]),
    };
    let Some(cuts) = cuts else { return Shape::Other(line) };
    let closes = text.trim_end_matches([',', ';', ' ', ')']).ends_with("]]") || text.contains("}}");
    let mut rows: Vec<Row> = Vec::with_capacity(cuts.len());
    let is_single = cuts.len() == 1;
    for Cut { cells, is_packed, is_listed, group } in cuts {
        let is_filler =
            !is_listed && ["", "-", "_", "*", "+", "—", "–"].iter().any(|mark| cells.iter().all(|cell| cell == mark));
        let is_wordy = cells.iter().any(|cell| !cell.chars().all(is_plain) && !is_blank_word(cell));
        let doubt = if is_filler {
            Doubt::Filler
        } else if is_wordy {
            Doubt::Wordy
        } else {
            Doubt::None
        };
        // Many rows on one line each keep only their own part of it, or memory would be quadratic.
        let mut cells: Vec<Range<usize>> = cells.iter().map(|cell| line.span_of(cell)).collect();
        let mut own = Line { source: line.source.clone(), number: line.number, text: String::new() };
        if !is_single {
            let start = if line.text.len() > 1 << 12 { cells[0].start } else { 0 };
            own.text = line.text[start..cells[cells.len() - 1].end].into();
            cells.iter_mut().for_each(|span| *span = span.start - start..span.end - start);
        }
        let (is_after_frame, is_after_blank) = (false, false);
        rows.push(Row {
            line: own,
            cells,
            doubt,
            is_packed,
            is_listed,
            group,
            closes: false,
            is_after_frame,
            is_after_blank,
        });
    }
    let Some(last) = rows.last_mut() else { return Shape::Frame };
    last.closes = closes;
    if is_single {
        last.line = line;
    }
    Shape::Rows(rows)
}

/// The brackets and their content, if the line is an array or a part of one, as in `grid = [[`.
pub(crate) fn array_part(text: &str) -> Option<&str> {
    let text = text.trim().trim_start_matches("np.").trim_start_matches("array");
    if let Some((name, value)) = text.split_once('=') {
        let is_name = name.trim().chars().all(|c| c.is_alphanumeric() || " _[]:".contains(c));
        let value = value.trim_start().trim_start_matches(|c: char| c.is_alphabetic() || c == '.');
        return (is_name
            && (value.starts_with(['[', '{'])
                || value.starts_with("([")
                || (value.starts_with("((") && value.contains(','))))
        .then_some(value);
    }
    (text.starts_with(['[', ']', '{', '}', '(', ')']) || text.trim_end_matches([',', ';']).ends_with([']', '}']))
        .then_some(text)
}

/// Drawing that cannot be an empty row: it mixes strokes, or has one that is no blank mark.
fn is_frame(text: &str) -> bool {
    let mut strokes = text.chars().filter(|&c| !c.is_whitespace() && !is_bar(c));
    let is_stroke = |c: char| "-+=*_~:.'`".contains(c) || ('─'..='╿').contains(&c);
    strokes.clone().all(is_stroke)
        && strokes.clone().any(|c| c != '.' && c != '\'')
        && (strokes.clone().any(|c| !is_blank_mark(c)) || !strokes.all_equal())
}

fn unquoted(field: &str) -> &str {
    field.trim().trim_matches(['"', '\'', '`']).trim()
}

fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.char_indices().map(move |(start, c)| &word[start..start + c.len_utf8()])
}

fn cut(text: &str) -> Option<Cut<'_>> {
    if text.contains(['=', '<', '>']) {
        // Only a rating such as `ED=11.9` after a puzzle; anything else with a sign is an equation.
        let first = text.split(is_separator).find(|field| !field.is_empty())?;
        let is_difference = first.contains('-') && first.contains(char::is_alphabetic);
        let is_puzzle =
            first.len() >= MIN_LISTED_LENGTH && first.chars().all(|c| c.is_alphanumeric() || c == '.' || c == '-');
        return listed(text).filter(|_| is_puzzle && !is_difference);
    }
    let cut = listed(text).or_else(|| delimited(text)).or_else(|| barred(text)).or_else(|| words(text))?;
    Some(cut).filter(|cut| !cut.cells.is_empty())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_bar(c) || matches!(c, ',' | ';' | ':' | '"' | '\'' | '`' | '/')
}

/// A whole puzzle in one column of a list, beside its number, rating or solution.
fn listed(text: &str) -> Option<Cut<'_>> {
    let fields = || text.split(is_separator).filter(|field| !field.is_empty());
    let is_long = |field: &&str| {
        field.len() >= MIN_LISTED_LENGTH || (field.len() == 16 && field.chars().all(|c| "01234.".contains(c)))
    };
    let first = fields().find(is_long)?;
    let is_mostly_plain = 4 * first.chars().filter(|&c| is_plain(c)).count() >= first.len();
    if fields().nth(1).is_none()
        || text.contains("://") && !is_mostly_plain
        || text.contains(is_bar) && first.len() < 81
    {
        return None;
    }
    // The solution may come first, but never stands in for a puzzle that cannot be read.
    let is_full = |field: &str| {
        !field.contains(is_blank_mark) && (!field.contains('0') || field.chars().all(|c| c == '0' || c == '1'))
    };
    let before = || fields().take_while(|field| field.as_ptr() != first.as_ptr());
    let is_rectangle =
        |field: &&str| field.split_once('x').is_some_and(|(a, b)| a != b && number(a).and(number(b)).is_some());
    let puzzle = match is_full(first) {
        true => fields()
            .find(|field| field.len() == first.len() && !is_full(field))
            .or_else(|| before().find(|field| field.len() >= 10)),
        false => before().find(is_rectangle),
    };
    let cells = characters(puzzle.unwrap_or(first)).collect();
    (is_mostly_plain || puzzle.is_some()).then_some(Cut { cells, is_packed: true, is_listed: true, group: None })
}

/// One cell to a field, as spreadsheets write; an empty field is an empty cell.
fn delimited(text: &str) -> Option<Cut<'_>> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| text.contains(delimiter))?;
    let mut cells: Vec<&str> = text.split(delimiter).map(unquoted).collect();
    // Where a sudoku's blanks are written out, tabs with nothing between them only indent or align.
    let has_written_blanks =
        cells.contains(&".") || cells.contains(&"0") && cells.iter().any(|cell| number(cell) > Some(1));
    if delimiter == '\t' && has_written_blanks && !text.contains(char::is_alphabetic) {
        cells.retain(|cell| !cell.is_empty());
    }
    are_cells(&cells).then_some(Cut { cells, ..Cut::default() })
}

fn are_cells(fields: &[&str]) -> bool {
    let is_cell = |field: &&str| is_one_cell(field) && !field.contains(is_bar);
    fields.len() >= 2 && (is_cell(&fields[0]) || label(fields[0]).is_some()) && fields[1..].iter().all(is_cell)
}

/// Between bars, where spaces may be empty cells: one cell to a field, or fixed places in each.
fn barred(text: &str) -> Option<Cut<'_>> {
    let mut fields: Vec<&str> = text.trim().split(is_bar).collect();
    fields.pop_if(|last| last.is_empty());
    let label = fields
        .first()
        .map(|first| first.trim())
        .filter(|first| label(first).is_some() && fields[1..].iter().all(|other| other.len() > fields[0].len()));
    if fields.first()?.is_empty() || label.is_some() {
        fields.remove(0);
    }
    // A double bar parts boxes, unless nothing else could mark an empty cell.
    fields.retain(|field| !field.is_empty() || !text.trim().contains(|c| c == ' ' || c == '0' || is_blank_mark(c)));
    let trimmed: Vec<&str> = fields.iter().map(|field| unquoted(field)).collect();
    if !text.contains(is_bar) || fields.is_empty() {
        return None;
    }
    let width = fields.iter().map(|field| field.chars().count()).all_equal_value().ok();
    let is_spaced = |field: &&str| field.chars().step_by(2).all(|c| c == ' ');
    let has_marks = text.contains(is_blank_mark);
    let (cells, group): (Vec<&str>, _) = match width {
        Some(width @ 5..)
            if width % 2 == 1
                && fields.iter().all(is_spaced)
                && (fields.len() < 4 || !are_cells(&trimmed) || width > 5) =>
        {
            (
                fields.iter().flat_map(|field| characters(field).skip(1).step_by(2)).map(str::trim).collect(),
                Some(width / 2),
            )
        }
        _ if fields.len() >= 4 && are_cells(&trimmed) => (trimmed, None),
        Some(width @ ..=3) if !has_marks && fields.iter().any(|field| field.contains(' ')) => {
            (fields.iter().flat_map(|field| characters(field)).map(str::trim).collect(), Some(width))
        }
        Some(width) if fields.len() == 1 && width % 2 == 0 && fields[0].chars().all(|c| " 01".contains(c)) => {
            (characters(fields[0]).map(str::trim).collect(), None)
        }
        _ => return None,
    };
    Some(Cut { cells: label.into_iter().chain(cells).collect(), group, ..Cut::default() })
}

/// Words that are one number each, or else one cell to a character.
fn words(text: &str) -> Option<Cut<'_>> {
    fn split(text: &str) -> impl Iterator<Item = &str> {
        text.split(is_separator).filter(|word| !word.is_empty())
    }
    let words: Vec<&str> = split(text).collect();
    let is_numbers = words.len() >= MIN_NUMBERS && are_cells(&words);
    let is_labelled = |first: &&&str| {
        let is_set_apart =
            text.trim_start()[first.len().min(text.trim_start().len())..].starts_with([':', ' ', '\t', '|']);
        first.len() <= 3
            && label(first).is_some()
            && is_set_apart
            && words[1..].iter().map(|word| word.len()).all_equal_value().is_ok_and(|rest| rest != first.len())
            && (first.starts_with(char::is_alphabetic) || words[1].len() > 2)
    };
    let (label, rest) = words.split_at(usize::from(
        words.first().filter(|first| text.trim_start().starts_with(**first)).filter(is_labelled).is_some(),
    ));
    let length = rest.iter().map(|word| word.chars().count()).all_equal_value().ok();
    let cells: Vec<&str> = if is_numbers {
        words.clone()
    } else {
        label.iter().copied().chain(rest.iter().flat_map(|word| characters(word))).collect()
    };
    let plain = cells.iter().filter(|cell| cell.chars().all(is_plain)).count();
    let is_symbolic = length.is_some()
        && cells
            .iter()
            .all(|cell| cell.chars().all(|c| is_plain(c) || c.is_alphanumeric() || length == Some(1) || !c.is_ascii()));
    let has_operator =
        words.len() > 1 && length.is_none() && words.contains(&"+") && text.contains(char::is_alphabetic);
    if !(is_numbers || is_symbolic || 4 * plain >= 3 * cells.len()) || (has_operator && !is_numbers) {
        return None;
    }
    let mut between_bars = text.split(is_bar).map(|part| split(part).count()).filter(|&count| count > 1);
    let group = match length {
        Some(length @ 2..) if !is_numbers => Some(length),
        _ => between_bars.all_equal_value().ok(),
    };
    Some(Cut {
        is_packed: words.len() == 1,
        is_listed: false,
        group: group.filter(|&group| group + 1 < cells.len()),
        cells,
    })
}
