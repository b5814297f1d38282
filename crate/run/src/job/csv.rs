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
    let mut cells = Vec::new();
    for (text, line) in lines {
        let mut row = split(text, separator.unwrap_or(','));
        if cells.is_empty() && !row.iter().any(|cell| starts_like_number(cell)) {
            continue;
        }
        if let Some(column) = row.iter().position(|cell| cell.is_empty()) {
            return Err(format!("line {line}: column {} is empty", column + 1));
        }
        // Spaces part numbers only where nothing else does: in a cell, `1 234` could be one number.
        if let [only] = row[..] {
            row = only.split_whitespace().collect();
        }
        cells.extend(row.into_iter().map(|text| Cell { line, text: text.into() }));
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
    let is_heading = |&(text, _): &(&str, usize)| !split(text, ',').into_iter().any(starts_like_number);
    let (heading, rows) = (lines.clone().take_while(is_heading).last(), lines.skip_while(is_heading));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (mut has_lone_number, mut is_told, mut first_pair) = (false, false, None);
    for (text, line) in rows {
        let mantissa = text.split('E').next().unwrap_or_default();
        let (whole, fraction) = mantissa.split_once(',').unwrap_or((mantissa, "0"));
        let size = whole.trim_start_matches(['-', '−']);
        if !is_digits(size) || !is_digits(fraction) {
            return Ok(false);
        } else if whole == mantissa {
            has_lone_number = true;
            continue;
        }
        let is_negative_zero = size == "0" && size != whole;
        is_told |= has_lone_number || is_negative_zero || fraction.len() > 1 && fraction.starts_with('0');
        first_pair.get_or_insert((text, line));
    }
    match (first_pair, heading) {
        (Some((text, line)), Some((heading, _))) if !is_told && split(heading, ',').len() == 1 => Err(format!(
            "line {line}: `{text}` could be one number or two; write decimals with a point, or give each column a heading"
        )),
        _ => Ok(is_told),
    }
}

/// A spreadsheet's errors start with `#` too, and their rows must not vanish.
fn is_comment(line: &str) -> bool {
    const ERRORS: [&str; 9] = ["#N/A", "#NV", "#DIV/0", "#NAME?", "#NUM!", "#REF!", "#VALUE!", "#NULL!", "#SPILL!"];
    let first = line.trim().split([',', ';', '\t']).next().unwrap_or_default();
    let is_error = ERRORS.iter().any(|error| first.starts_with(error)) || first.ends_with('!') && !first.contains(' ');
    first.starts_with('#') && !is_error
}

fn split(line: &str, separator: char) -> Vec<&str> {
    let mut quoted = false;
    let ends_cell = |mark: char| {
        quoted ^= mark == '"';
        !quoted && mark == separator
    };
    let is_wrapping = |mark: char| mark.is_whitespace() || "\"[]".contains(mark);
    let mut row: Vec<&str> = line.split(ends_cell).map(|cell| cell.trim_matches(is_wrapping)).collect();
    while row.pop_if(|cell| cell.is_empty()).is_some() {}
    row
}

fn starts_like_number(cell: &str) -> bool {
    cell.split_whitespace().next().is_some_and(|word| numbers::from_text(ScalarType::F64, word).is_ok())
        || cell.trim_start_matches(['-', '−', '+', '.']).starts_with(|first: char| first.is_ascii_digit())
}

/// Spreadsheets part cells by semicolons where the comma is the decimal mark. Elsewhere `1,234` could be a thousand,
/// so it takes a comma that cannot be one to tell.
fn has_decimal_commas(cells: &[Cell], separator: Option<char>) -> bool {
    let mut fractions = cells.iter().filter_map(|cell| Some(cell.text.split_once(',')?.1));
    let is_telling = |fraction: &str| separator == Some(';') || fraction.len() != 3;
    cells.iter().all(|cell| !cell.text.contains('.') && cell.text.matches(',').count() < 2) && fractions.any(is_telling)
}
