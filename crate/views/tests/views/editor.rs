use spvlab_ir::Document;
use spvlab_ir::diagnostic::Span;
use spvlab_views::editor::{self, Edit};

use crate::{fixtures, inside, line_of, shader_text, with_subject};

fn apply(text: &str, edits: &[Edit]) -> String {
    let mut text = text.to_string();
    edits.iter().rev().for_each(|(span, new)| text.replace_range(span.range(), new));
    text
}

fn renamed(text: &str, old: &str, new: &str) -> Result<String, String> {
    with_subject(text, |subject| editor::rename(subject, inside(text, old), new)).map(|edits| apply(text, &edits))
}

fn assembly(text: &str) -> String {
    let document = Document::open(text.as_bytes());
    assert_eq!(document.verify(), []);
    document.to_assembly().unwrap()
}

fn lines_of(text: &str, spans: impl IntoIterator<Item = Span>) -> Vec<u32> {
    spans.into_iter().map(|span| text[..span.end as usize].split('\n').count() as u32).collect()
}

#[test]
fn references_tell_labels_of_one_spelling_apart() {
    let text = shader_text();
    let found = with_subject(&text, |subject| editor::references(subject, inside(&text, "^merge")));
    let expected = [line_of(&text, "^body, ^merge"), line_of(&text, "^merge:")];
    assert_eq!(lines_of(&text, found.into_iter().map(|it| it.0)), expected);
}

#[test]
fn definitions_lead_from_a_use_to_the_address_to_the_global_and_into_types() {
    let text = shader_text();
    for (from, to) in [("%ripples[", "%ripples ="), ("%ripples =", "@ripples bind"), ("!Ripples, U", "!Ripples =")] {
        let found = with_subject(&text, |subject| editor::definition(subject, inside(&text, from)));
        assert_eq!(found.unwrap().start + 1, inside(&text, to), "{from}");
    }
}

#[test]
fn a_value_is_renamed_to_any_op_name() {
    let text = shader_text();
    for (wanted, spelling) in
        [("heat", "%heat"), ("radius", "%radius$1"), ("größe \\", "%\"größe \\\\\""), ("2x", "%\"2x\"")]
    {
        let after = renamed(&text, "%glow", wanted).unwrap();
        assert_eq!(after, text.replace("%glow", spelling));
        let module = Document::open(after.as_bytes()).module;
        assert!(module.all_ops().any(|op| module.name(op) == Some(wanted.as_bytes())), "{wanted}");
    }
    assert_eq!(renamed(&text, "%glow", "7").unwrap_err(), "`%7` is taken.");
    assert!(renamed(&text.replace("FSub", "Slip"), "%glow", "heat").is_err());
}

#[test]
fn renaming_keeps_the_entry_name_and_leaves_comments_alone() {
    let text = shader_text() + "// @main !Ripples\n";
    let after = renamed(&text, "@main", "shade").unwrap();
    assert!(assembly(&after).contains("OpEntryPoint Fragment %shade \"main\""));
    let after = renamed(&after, "!Ripples", "Waves").unwrap();
    assert!(after.contains("!spirv.ptr<!Waves, Uniform>") && after.ends_with("// @main !Ripples\n"));
    assert_eq!(assembly(&renamed(&text, "^merge", "done").unwrap()), assembly(&text));
    assert!(renamed(&text, "^merge", "body").is_err());
}

#[test]
fn hover_explains_values_ops_and_enumerants() {
    let text = shader_text();
    let hover = |piece| with_subject(&text, |subject| editor::hover(subject, inside(&text, piece))).unwrap().1;
    assert_eq!(hover("%7, ^body").code, "%7 : i1");
    assert!(hover("%13 : f32").facts.contains(&("Reaches", ".time".into())));
    let sample = hover("spirv.ImageSampleImplicitLod");
    assert!(sample.facts.contains(&("Capability", "Shader".into())));
    assert!(sample.link.unwrap().ends_with("SPIRV.html#OpImageSampleImplicitLod"));
    assert_eq!(hover("Uniform>").facts[0], ("StorageClass", "2".into()));
    assert_eq!(hover("OriginUpperLeft").facts[0], ("ExecutionMode", "7".into()));
    assert_eq!(hover("location").facts[0], ("Decoration", "30".into()));
}

#[test]
fn completion_offers_what_fits() {
    for (typed, offered, not_offered) in [
        ("%new = spirv.FA", "spirv.FAdd", "spirv.Label"),
        ("%new = spirv.FAdd %ra", "%radius", "%30"),
        ("%new = spirv.FAdd %0, %1 : ", "!Ripples", "spirv.FAdd"),
        ("%new = spirv.Variable : !spirv.ptr<f32, ", "Function", "f32"),
        ("%new = spirv.Load \"", "Uniform", "Volatile"),
        ("%new = spirv.Load \"Input\" %uv [\"", "Volatile", "Uniform"),
        ("spirv.ControlBarrier <Workgroup>, <", "Subgroup", "Acquire"),
        ("spirv.ControlBarrier <Workgroup>, <Workgroup>, <Acquire|", "WorkgroupMemory", "Subgroup"),
        ("spirv.Branch ^", "^then", "%radius"),
        ("%new = spirv.mlir.addressof @", "@albedo", "!Ripples"),
        ("%new = spirv.FAdd %0, %1 {", "no_contraction", "NoContraction"),
        ("// #spirv.vce<v1.0, [", "", "Shader"),
    ] {
        let text = shader_text().replace("    %21 =", &format!("    {typed}\n    %21 ="));
        let offset = inside(&text, "\n    %21 =") - 1;
        let (_, found) = with_subject(&text, |subject| editor::complete(subject, offset));
        assert!(offered.is_empty() || found.iter().any(|it| it.label == offered), "{typed}");
        assert!(found.iter().all(|it| it.label != not_offered), "{typed}");
    }
}

#[test]
fn hints_name_members_and_the_outline_lists_globals() {
    let text = shader_text();
    let hints = with_subject(&text, |subject| editor::member_hints(subject, Span::new(0, text.len())));
    assert_eq!(hints.iter().map(|it| &it.1).collect::<Vec<_>>(), [".center", ".rings", ".time"]);
    assert!(text[..hints[0].0.start as usize].ends_with("%ripples[%c0_si32]"));
    let outline = with_subject(&text, editor::outline);
    let names: Vec<_> = outline.iter().map(|(_, symbol)| &symbol.name).collect();
    assert_eq!(names, ["!Ripples", "!image2D", "!sampled_image2D", "@uv", "@ripples", "@albedo", "@color", "@main"]);
}

#[test]
fn format_restores_the_printer_s_layout() {
    for text in fixtures() {
        assert_eq!(apply(&text, &editor::format(&text)), text);
        let flat: String = text.lines().flat_map(|line| ["\t", line.trim(), " \n"]).collect();
        assert_eq!(apply(&flat, &editor::format(&flat)), text);
    }
}

#[test]
fn format_keeps_comments_and_strings() {
    let text = "spirv.module {// a  {\n\n\n\n// b,c\n%x=spirv.Foo  %a ,%b,\"c ,d\":f32->f32   // e\n}";
    let tidy = "spirv.module { // a  {\n\n  // b,c\n  %x = spirv.Foo %a, %b, \"c ,d\" : f32 -> f32   // e\n}\n";
    assert_eq!(apply(text, &editor::format(text)), tidy);
}
