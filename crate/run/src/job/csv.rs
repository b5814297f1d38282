//! Numbers as they are typed, pasted or saved from a spreadsheet.

use std::borrow::Cow;

use spvlab_ir::reflect::ScalarType;

use crate::numbers;

/// A number as text, with its line.
pub struct Cell<'t> {
    line: usize,
    text: Cow<'t, str>,
}

impl Cell<'_> {
    pub fn bits(&self, ty: ScalarType) -> Result<u64, String> {
        numbers::from_text(ty, &self.text).map_err(|cause| {
            let hint = if self.text.contains(',') { "; write decimals with a point, and no thousands" } else { "" };
            format!("line {}: {cause}{hint}", self.line)
        })
    }
}

/// Splits text into numbers, row by row. Comments, and lines of headings before the first number, are left out.
pub fn cells(text: &str) -> Result<Vec<Cell<'_>>, String> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).zip(1..);
    let lines = lines.filter(|(line, _)| !is_comment(line));
    // Where semicolons or tabs part the cells, a comma must not split a number in two.
    let separator = [';', '\t'].into_iter().find(|&mark| lines.clone().any(|(line, _)| line.trim().contains(mark)));
    let separator = match separator {
        None => is_one_column(lines.clone())?.then_some('\t'),
        found => found,
    };
    let mark = separator.unwrap_or(',');
    let (mut cells, columns, mut short_row) = (Vec::new(), columns_of_grid(lines.clone(), mark), None);
    let empty_cell = |line: usize, column: usize| format!("line {line}: column {} is empty", column + 1);
    let mut headings = Vec::new();
    for (text, line) in lines {
        let mut row = split(text, mark);
        if row.is_empty() {
            // That is how a single column writes an empty cell.
            short_row = short_row.or((text.trim() == "\"\"").then_some((line, 0)));
            continue;
        } else if cells.is_empty() && !row.iter().any(|cell| is_data(cell)) {
            headings.push((text.trim(), line));
            continue;
        }
        // A short row would move all that follows it to other columns.
        if let Some((line, column)) = short_row {
            return Err(empty_cell(line, column));
        }
        short_row = (row.len() < columns).then_some((line, row.len()));
        if let Some(column) = row.iter().position(|cell| cell.is_empty()) {
            return Err(empty_cell(line, column));
        }
        // Spaces part numbers only where nothing else does: in a cell, `1 234` could be one number.
        if let [only] = row[..] {
            row = only.split_whitespace().collect();
        }
        cells.extend(row.into_iter().map(|text| Cell { line, text: text.into() }));
    }
    // Under a heading, `about 1.5` is a first row gone wrong.
    if let [_, .., (text, line)] = headings[..]
        && text.split_whitespace().any(|word| word.contains('.') && is_data(word))
    {
        return Err(format!("line {line}: `{text}` is not a number; if it is a heading, put `#` before it"));
    }
    if has_decimal_commas(&cells, separator) {
        cells.iter_mut().for_each(|cell| cell.text = cell.text.replace(',', ".").into());
    }
    if cells.is_empty() { Err("there are no numbers in this text".into()) } else { Ok(cells) }
}

/// A spreadsheet writes one column with no separator at all, so `1,5` may be one number or two. It is one if some
/// line makes no sense as two.
fn is_one_column<'t>(lines: impl Iterator<Item = (&'t str, usize)> + Clone) -> Result<bool, String> {
    let lines = lines.map(|(text, line)| (text.trim(), line)).filter(|(text, _)| !text.is_empty());
    let is_heading = |&(text, _): &(&str, usize)| !split(text, ',').into_iter().any(is_data);
    let (heading, rows) = (lines.clone().take_while(is_heading).last(), lines.skip_while(is_heading));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (mut has_lone_number, mut is_told, mut first_pair) = (false, false, None);
    for (text, line) in rows {
        let mantissa = text.split('E').next().unwrap_or_default();
        let (whole, fraction) = mantissa.split_once(',').unwrap_or((mantissa, "0"));
        let size = whole.trim_start_matches(['-', '−']);
        // Only the last row of a list in pairs may be short.
        is_told |= has_lone_number;
        if !is_digits(size) || !is_digits(fraction) {
            return Ok(false);
        } else if whole == mantissa {
            has_lone_number = true;
            continue;
        }
        let is_negative_zero = size == "0" && size != whole;
        is_told |= is_negative_zero || fraction.len() > 1 && fraction.starts_with('0');
        first_pair.get_or_insert((text, line));
    }
    match (first_pair, heading) {
        (Some((text, line)), Some((heading, _))) if !is_told && split(heading, ',').len() == 1 => Err(format!(
            "line {line}: `{text}` could be one number or two; write decimals with a point, or give each column a heading"
        )),
        _ => Ok(is_told),
    }
}

/// How many columns hold something, if every line has as many cells, as in a spreadsheet's file. Else none.
fn columns_of_grid<'t>(lines: impl Iterator<Item = (&'t str, usize)>, separator: char) -> usize {
    let lines = lines.filter(|(text, _)| !text.trim().is_empty());
    let mut rows = lines.map(|(text, _)| all_cells(text, separator).collect::<Vec<_>>()).peekable();
    let cells = rows.peek().map_or(0, Vec::len);
    rows.try_fold(0, |columns, row| (row.len() == cells).then(|| columns_used(&row).max(columns))).unwrap_or(0)
}

/// A spreadsheet's errors start with `#` too, and their rows must not vanish.
fn is_comment(line: &str) -> bool {
    let first = line.trim().split([',', ';', '\t']).next().unwrap_or_default();
    first.starts_with('#') && !is_error(first)
}

/// What a spreadsheet or a statistics program writes where it has no number.
fn is_error(cell: &str) -> bool {
    const ERRORS: [&str; 9] = ["#N/A", "#NV", "#DIV/0", "#NAME?", "#NUM!", "#REF!", "#VALUE!", "#NULL!", "#SPILL!"];
    ERRORS.iter().any(|error| cell.starts_with(error))
        || cell.starts_with('#') && cell.ends_with('!') && !cell.contains(' ')
        || ["NA", "N/A", "NULL", "NONE"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// The cells up to the last that holds something.
fn split(line: &str, separator: char) -> Vec<&str> {
    let mut row: Vec<&str> = all_cells(line, separator).collect();
    row.truncate(columns_used(&row));
    row
}

fn columns_used(row: &[&str]) -> usize {
    row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

fn all_cells(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let ends_cell = move |mark: char| {
        quoted ^= mark == '"';
        !quoted && mark == separator
    };
    let is_wrapping = |mark: char| mark.is_whitespace() || "\"[]".contains(mark);
    line.split(ends_cell).map(move |cell| cell.trim_matches(is_wrapping))
}

/// Whether a cell is meant as a number, even if it is none, like `$5`. Any other can be a heading.
fn is_data(cell: &str) -> bool {
    cell.split_whitespace().next().is_some_and(|word| numbers::from_text(ScalarType::F64, word).is_ok())
        || cell.chars().find(|first| first.is_alphanumeric()).is_some_and(char::is_numeric)
        || is_error(cell)
}

/// Spreadsheets part cells by semicolons where the comma is the decimal mark. Elsewhere `1,234` could be a thousand,
/// so it takes a comma that cannot be one to tell.
fn has_decimal_commas(cells: &[Cell], separator: Option<char>) -> bool {
    let mut fractions = cells.iter().filter_map(|cell| Some(cell.text.split_once(',')?.1));
    let is_telling = |fraction: &str| separator == Some(';') || fraction.len() != 3;
    cells.iter().all(|cell| !cell.text.contains('.') && cell.text.matches(',').count() < 2) && fractions.any(is_telling)
}
