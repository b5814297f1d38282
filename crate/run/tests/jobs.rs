//! Reflection, job files, sample data and verdicts.

use std::path::Path;

use serde_json::json;
use spvlab_ir::diagnostic::Place;
use spvlab_ir::{Document, reflect};
use spvlab_run::job::Data;
use spvlab_run::texel::FORMATS;
use spvlab_run::{Error, Job, Prepared, Results, prepare};

fn binary(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/kernels/{name}.spv"))).unwrap()
}

/// The run, or the message and the text that it points at.
fn try_prepare(name: &str, text: &str) -> Result<Prepared, (String, String)> {
    let prepared = Job::parse(text).and_then(|job| match prepare(&Document::open(&binary(name)).module, &job) {
        Ok(prepared) => Ok(prepared),
        Err(Error::Job(error)) => Err(error.diagnose(text)),
        Err(other) => panic!("{other}"),
    });
    prepared.map_err(|problem| match problem.place {
        Place::Text(span) => (problem.message, text[span.range()].to_owned()),
        place => panic!("{place:?}"),
    })
}

fn bytes(prepared: &Prepared, key: &str) -> Vec<u8> {
    prepared.bindings.iter().find(|binding| binding.key == key).unwrap().bytes.clone()
}

fn words<T: bytemuck::Pod>(name: &str, key: &str, data: serde_json::Value) -> Vec<T> {
    let prepared = try_prepare(name, &json!({"buffers": {key: data}}).to_string()).unwrap();
    bytemuck::pod_collect_to_vec(&bytes(&prepared, key))
}

fn unchanged(prepared: &Prepared) -> Results {
    Results::new(prepared, prepared.bindings.iter().map(|binding| binding.bytes.clone()).collect())
}

#[test]
fn reflection_has_names_offsets_strides_and_usage() {
    let reflection = serde_json::to_value(reflect::reflect(&Document::open(&binary("layouts")).module)).unwrap();
    let entry = &reflection["entry_points"][0];
    assert_eq!(entry["workgroup_size"], json!([4, 1, 1]));
    let resources = entry["resources"].as_array().unwrap();
    let keys: Vec<_> = resources.iter().map(|resource| resource["key"].as_str().unwrap()).collect();
    assert_eq!(keys, ["0.0", "0.7", "1.1", "1.1", "5.900", "push"]);
    assert_eq!(resources[0]["usage"], json!({"used": true, "read": true, "written": false, "atomic": false}));
    let matrix = json!({"size": 32, "kind": "matrix", "scalar": "f32", "columns": 3, "rows": 2, "stride": 16, "row_major": true});
    assert_eq!(resources[0]["layout"]["members"][1], json!({"name": "wide", "offset": 320, "layout": matrix}));
    assert_eq!(resources[1]["layout"]["members"][1]["layout"]["stride"], 36);
}

#[test]
fn each_source_gives_its_bytes() {
    let of = |data| words::<u32>("control-flow", "0.0", data);
    assert_eq!(of(json!({"length": 3})), [0; 3]);
    assert_eq!(of(json!({"length": 3, "fill": "ramp", "start": 5, "step": 2})), [5, 7, 9]);
    assert_eq!(
        of(json!({"type": "f32", "data": [1, "-Infinity", "0x7fc00001"]})),
        [0x3f80_0000, 0xff80_0000, 0x7fc0_0001]
    );
    assert_eq!(of(json!({"type": "i16", "data": [-1, 2], "length": 4})), [0x0002_ffff, 0]);
    assert_eq!(of(json!({"type": "u64", "data": [u64::MAX - 1]})), [u32::MAX - 1, u32::MAX]);
    assert_eq!(of(json!({"value": [4, 5]})), [4, 5]);
    assert_eq!(of(json!({"base64": "AQAAAA=="})), [1]);
    // SplitMix64's published outputs for seed 0 start with e220a839, 6e789e6a and 06c45d18.
    assert_eq!(of(json!({"length": 3, "fill": "random", "max": 65536})), [0xe220, 0x6e78, 0x06c4]);
}

#[test]
fn structured_values_go_to_their_declared_offsets() {
    let floats = words::<f32>("layouts", "5.900", json!({"value": [[[1, 2, 3], [4, 5, 6]]]}));
    assert_eq!(floats, [1.0, 4.0, 2.0, 5.0, 3.0, 6.0]);
    let floats = words::<f32>("layouts", "0.7", json!({"value": {"first": 9, "tight": [{"weights": [7, 8]}]}}));
    assert_eq!(floats, [9.0, 0.0, 0.0, 0.0, 7.0, 8.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn csv_reads_the_same_however_it_was_saved() {
    let texts = [
        "1,2\n3,4",
        "1, 2, 3,\n4",
        "1,2,3\n4,,",
        "\u{feff}a,b\r\n1,2\r\n\r\n3,4\r\n",
        "Title\n1;2;\n3;4;",
        "1\t2\r3\t4",
        "1 2 3 4",
        "[1, 2, 3, 4]",
        "\"1\",\"2.0\"\n3,4e0",
    ];
    for text in texts {
        assert_eq!(words::<u32>("control-flow", "0.0", json!({"csv": text})), [1, 2, 3, 4], "{text:?}");
    }
}

#[test]
fn decimal_commas_are_read_where_they_cannot_be_thousands() {
    for text in ["1,5;-2,125", "x\ty\n1,5\t−2,125", "\"1,5\",\"-2,125\"", "# a; b\n1.5,-2.125"] {
        assert_eq!(words::<f32>("control-flow", "0.0", json!({"type": "f32", "csv": text})), [1.5, -2.125], "{text:?}");
    }
}

#[test]
fn one_column_keeps_its_decimal_commas() {
    let read = |text| words::<f32>("control-flow", "0.0", json!({"type": "f32", "csv": text}));
    assert_eq!(read("Wert\r\n1,5\r\n2\r\n2,25\r\n"), [1.5, 2.0, 2.25]);
    assert_eq!(read("1,5\n2,5\n3\n4"), [1.5, 2.5, 3.0, 4.0]);
    assert_eq!(read("1,5\n3,0625"), [1.5, 3.0625]);
    assert_eq!(read("-0,5\n2,5E+03"), [-0.5, 2500.0]);
    assert_eq!(read("1,5\n2,0\n3"), [1.0, 5.0, 2.0, 0.0, 3.0]);
    assert_eq!(read("Title\n1\n2,5,6"), [1.0, 2.0, 5.0, 6.0]);
}

#[test]
fn a_table_in_utf16_is_refused_as_such_with_or_without_its_mark() {
    for bytes in [&b"\xff\xfe1\0,\x002\0"[..], b"1\0,\x002\0"] {
        assert_eq!(Data::default().set_file("a.csv", bytes).unwrap_err(), "a.csv is not UTF-8 text; save it as that");
    }
}

#[test]
fn errors_say_why_and_point_at_the_value() {
    let buffer = |data: &str| format!(r#"{{"buffers": {{"0.7": {data}}}}}"#);
    let cases = [
        (r#"{"workgroup": [1]}"#.into(), "unknown field `workgroup`", "\""),
        (r#"{"workgroups": [0]}"#.into(), "each at least 1", "}"),
        ("\u{feff}{\r\n\"version\": 2, \"later\": 1}".into(), "version 2", "2"),
        (r#"{"entry": "other"}"#.into(), "the module has main", "\"other\""),
        (r#"{"buffers": {"Tight": {}}}"#.into(), "it has 0.0, 0.7, 1.1, 5.900", "{"),
        (buffer(r#"{"type": "u8", "data": [1, 256]}"#), "256 does not fit in u8", "256"),
        (buffer(r#"{"type": "i32", "data": [1.5]}"#), "not a whole number", "1.5"),
        (buffer(r#"{"value": {"frist": 1}}"#), "the struct has first, tight", "1"),
        (buffer(r#"{"data": [1], "fill": "ramp"}"#), "not both", "\"ramp\""),
        (buffer(r#"{"data": [1, 2], "length": 1}"#), "the contents take 8", "1"),
        (buffer(r#"{"csv": "1.5;2,5", "type": "f32"}"#), "line 1: `2,5` is not a number", "\"1.5;2,5\""),
        (buffer(r#"{"csv": "1\t2,500", "type": "f32"}"#), "`2,500` is not a number; write decimals", r#""1\t2,500""#),
        (buffer(r#"{"csv": "x\n#N/A,2", "type": "f32"}"#), "line 2: `#N/A` is not a number", r#""x\n#N/A,2""#),
        (buffer(r##"{"csv": "#N/A\n1", "type": "f32"}"##), "line 1: `#N/A` is not a number", r##""#N/A\n1""##),
        (buffer(r#"{"csv": "NA\n1", "type": "f32"}"#), "line 1: `NA` is not a number", r#""NA\n1""#),
        (buffer(r#"{"csv": "x\nn/a\n1", "type": "f32"}"#), "line 2: `n/a` is not a number", r#""x\nn/a\n1""#),
        (buffer(r#"{"csv": "x\n５\n1", "type": "f32"}"#), "line 2: `５` is not a number", r#""x\n５\n1""#),
        (buffer(r#"{"csv": "x\nca 1.5\n1"}"#), "line 2: `ca 1.5` is not a number", r#""x\nca 1.5\n1""#),
        (buffer(r#"{"csv": "1\n\"\"\n2"}"#), "line 2: column 1 is empty", r#""1\n\"\"\n2""#),
        (buffer(r#"{"csv": "$5\n7", "type": "f32"}"#), "line 1: `$5` is not a number", r#""$5\n7""#),
        (buffer(r#"{"csv": "a,b\n1,\n2,7"}"#), "line 2: column 2 is empty", r#""a,b\n1,\n2,7""#),
        (buffer(r#"{"csv": "1,2,\n4,,\n7,8,"}"#), "line 2: column 2 is empty", r#""1,2,\n4,,\n7,8,""#),
        (buffer(r#"{"csv": "1;\n2;7"}"#), "line 1: column 2 is empty", r#""1;\n2;7""#),
        (buffer(r#"{"csv": "x\n1,5", "type": "f32"}"#), "line 2: `1,5` could be one number or two", r#""x\n1,5""#),
        (buffer(r#"{"csv": "9\n1,050", "type": "f32"}"#), "`1,050` is not a number; write decimals", r#""9\n1,050""#),
        (buffer(r#"{"data": [-Infinity]}"#), "in quotes", "I"),
        ("{\n// four\n}".into(), "JSON has no comments", "/"),
        ("{'entry': 'main'}".into(), "plain double quotes", "'"),
        ("{\u{a0}}".into(), "no-break", "\u{a0}"),
        (String::new(), "this job is empty", ""),
        (buffer(r#"{"csv": "1,2"}"#), "takes 1, and then 9 for each element", "\"1,2\""),
        (buffer(r#"{"length": 99999999999999}"#), "past its limit", "{"),
    ];
    for (text, cause, place) in cases {
        let (message, pointed) = try_prepare("layouts", &text).err().expect(&text);
        assert!(message.contains(cause) && pointed == place, "{text}: {message} at {pointed}");
    }
}

#[test]
fn a_binding_that_the_kernel_lacks_comes_through_with_a_warning() {
    let prepared = try_prepare("control-flow", r#"{"buffers": {"3.3": {"data": [7]}}}"#).unwrap();
    assert_eq!(prepared.warnings.len(), 1);
    assert_eq!(unchanged(&prepared).output("3.3").unwrap().bytes, [7, 0, 0, 0]);
}

#[test]
fn sample_data_fits_what_the_job_gives() {
    let prepared = try_prepare("particles", r#"{"buffers": {"0.1": {"length": 100, "fill": "random"}}}"#).unwrap();
    assert_eq!(prepared.workgroups, [4, 1, 1]);
    assert_eq!(prepared.job.buffers["0.0"].value.as_ref().unwrap()["count"], 100);
    assert!(bytes(&prepared, "0.2").iter().all(|&byte| byte == 0), "counters start at zero");

    let prepared = try_prepare("blur", r#"{"buffers": {"0.0": {"size": [30, 20]}}}"#).unwrap();
    assert_eq!((prepared.workgroups, prepared.bindings[1].image.unwrap().size), ([4, 3, 1], [30, 20, 1]));
}

#[test]
fn a_completed_job_gives_the_same_run_again() {
    for name in ["layouts", "sampling", "particles", "formats", "mandelbrot", "halves", "many-buffers", "edges"] {
        let first = try_prepare(name, "{}").unwrap();
        let again = try_prepare(name, &first.job.to_json()).unwrap();
        assert_eq!(again.job.to_json(), first.job.to_json(), "{name}");
        assert!(first.bindings.iter().zip(&again.bindings).all(|(a, b)| a.bytes == b.bytes), "{name}");
        assert!(try_prepare(name, &unchanged(&first).to_json()).is_ok(), "{name}: results are a job too");
    }
}

#[test]
fn sample_parameters_that_the_job_names_are_the_same_again() {
    for parameters in [json!({"type": "u32"}), json!({"fill": "sample"})] {
        let job =
            json!({"workgroups": [12], "buffers": {"0.0": parameters, "0.3": {"type": "f32", "data": [1, 4, 9, 16]}}});
        let first = try_prepare("particles", &job.to_string()).unwrap();
        let again = try_prepare("particles", &first.job.to_json()).unwrap();
        assert!(first.bindings.iter().zip(&again.bindings).all(|(a, b)| a.bytes == b.bytes), "{parameters}");
    }
}

#[test]
fn a_sample_count_in_a_storage_buffer_fits_the_given_data_again() {
    let text = "
        !List = !spirv.struct<(count: i32 [0], items: !spirv.rtarray<i32, stride=4> [4]), Block>
        spirv.module Logical GLSL450 {
          spirv.GlobalVariable @given bind(0, 0) : !spirv.ptr<!List, StorageBuffer>
          spirv.GlobalVariable @sample bind(0, 1) : !spirv.ptr<!List, StorageBuffer>
          spirv.func @main() \"None\" { spirv.Return }
          spirv.EntryPoint \"GLCompute\" @main
          spirv.ExecutionMode @main \"LocalSize\", 48, 1, 1
        }";
    let module = Document::open(text.as_bytes()).module;
    let three = json!({"type": "u32", "data": [3, 7, 8, 9]});
    for (buffers, count) in [
        (json!({"0.0": three}), 3u32),
        (json!({"0.0": {"fill": "sample", "length": 3}}), 3),
        (json!({"0.0": three, "0.1": {"fill": "sample", "length": 64}}), 64),
        (json!({"0.0": {"value": {"count": 5}}}), 64),
    ] {
        let first = prepare(&module, &Job::parse(&json!({"buffers": buffers}).to_string()).unwrap()).unwrap();
        let again = prepare(&module, &Job::parse(&first.job.to_json()).unwrap()).unwrap();
        assert_eq!(bytes(&first, "0.1")[..4], count.to_le_bytes(), "{buffers}");
        assert!(["0.0", "0.1"].iter().all(|key| bytes(&first, key) == bytes(&again, key)), "{buffers}");
    }
}

#[test]
fn an_image_that_has_only_a_length_keeps_its_size_in_the_completed_job() {
    let first = try_prepare("blur", r#"{"buffers": {"0.0": {"length": 1024}}}"#).unwrap();
    assert_eq!(first.job.buffers["0.0"].size.map(|size| size.0), first.bindings[0].image.map(|image| image.size));
}

#[test]
fn verdicts_name_the_first_difference() {
    let verdict = |expected: serde_json::Value| {
        let job = json!({"buffers": {"0.0": {"data": [1000, 0, "NaN"]}}, "expect": {"0.0": expected}});
        unchanged(&try_prepare("floats", &job.to_string()).unwrap()).verdicts[0].to_string()
    };
    assert_eq!(verdict(json!({"data": [1000.5, 0.0005, "NaN"], "tolerance": 1e-3})), "0.0 is as expected");
    assert_eq!(verdict(json!({"data": [1000.5, 0, 1]})), "0.0[0] is 1000.0, not 1000.5, and 1 more differ");
    assert_eq!(verdict(json!({"data": [1000]})), "0.0 has 3 elements, not 1");
}

#[test]
fn every_format_keeps_its_texels() {
    for format in FORMATS {
        let texel = if format.is_integer() { [100.0, 7.0, 0.0, 1.0] } else { [1.0, 0.0, 1.0, 1.0] };
        let mut bytes = [0; 16];
        format.encode(texel, &mut bytes);
        assert_eq!(format.decode(&bytes)[..format.bits.len()], texel[..format.bits.len()], "{}", format.name);
    }
}
