use spvlab_views::diff::diff;

/// The changed lines, as a patch has them.
fn changes(before: &str, after: &str) -> Vec<String> {
    let (old, new): (Vec<_>, Vec<_>) = (before.split('\n').collect(), after.split('\n').collect());
    let mut lines = Vec::new();
    for hunk in diff(before, after).hunks {
        lines.extend(old[hunk.before].iter().map(|line| format!("-{line}")));
        lines.extend(new[hunk.after].iter().map(|line| format!("+{line}")));
    }
    lines
}

#[test]
fn renumbering_and_spacing_are_no_change() {
    let before = "%0 = Load %a\n%1 = Load %i\n%2 = FAdd %0, %1\nBranch ^bb1\n^bb1:\nStore %a, %2";
    let after = "%0 = Load %a\n%1 = Load %c\n  %2 = Load %i$1\n%3 = FAdd %0,%2\nBranch ^bb4\n^bb4:\nStore %a, %3";
    assert_eq!(changes(before, after), ["+%1 = Load %c"]);
}

#[test]
fn another_operand_is_a_change() {
    let before = "%0 = Load %a\n%1 = Load %b\n%2 = FSub %0, %1";
    let after = "%0 = Load %a\n%1 = Load %b\n%2 = FSub %1, %0";
    assert_eq!(changes(before, after), ["-%2 = FSub %0, %1", "+%2 = FSub %1, %0"]);
}

#[test]
fn a_changed_definition_does_not_spread_to_its_uses() {
    let found = diff("// é\n%4 = FAdd %a, %b\nStore %c, %4", "// é\n%7 = FMul %a, %b\nStore %c, %7");
    assert_eq!(found.hunks.len(), 1);
    assert_eq!(found.marks, [[[1, 5, 9]], [[1, 5, 9]]]);
}

#[test]
fn of_two_lines_with_one_shape_the_new_one_is_shown() {
    let before = "%0 = Load %a\n%1 = Load %b\n%2 = Not %0\nUse %2";
    let after = "%0 = Load %a\n%1 = Load %b\n%2 = Not %1\n%3 = Not %0\nUse %3";
    assert_eq!(changes(before, after), ["+%2 = Not %1"]);
}

#[test]
fn each_function_counts_anew() {
    let function = |name: &str, first: u32| format!("spirv.func @{name}\n%{first} = Load %a\nUse %{first}\n");
    let (before, after) = (function("f", 0) + &function("g", 0), function("f", 1) + &function("g", 0));
    assert_eq!(changes(&before, &after), [""; 0]);
}

#[test]
fn digits_in_real_names_and_constants_count() {
    assert_eq!(changes("%x1 = Variable\n%c = Constant 1", "%x2 = Variable\n%c = Constant 2").len(), 4);
}
