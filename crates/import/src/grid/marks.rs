//! What a character or a word can be in a grid: a bar, a blank, a number or a label.

pub(super) fn is_bar(c: char) -> bool {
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

pub(super) fn is_plain(c: char) -> bool {
    c.is_ascii_digit() || is_blank_mark(c)
}

/// The value of `7`, `07` or a spreadsheet's `7.0`.
pub(super) fn number(cell: &str) -> Option<u8> {
    let digits = cell.strip_suffix(".0").unwrap_or(cell);
    (digits.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().ok())?
}

pub(super) fn is_one_cell(word: &str) -> bool {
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
