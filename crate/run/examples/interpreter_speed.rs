//! Times the tiled matrix product on the interpreter and on the GPU path.
//!
//! `cargo run --release -p spvlab-run --features gpu --example interpreter_speed -- TILED_MATMUL.spv...`

use cpu_time::ThreadTime;
use futures_lite::future::block_on;
use spvlab_ir::Document;
use spvlab_run::cpu::{self, Command, Debugger, InvocationId, Options};
use spvlab_run::gpu::{Gpu, TIME_LIMIT};
use spvlab_run::{Error, Job, prepare};

const SIDE: u32 = 128;
const TILE: u32 = 8;
const REPEATS: usize = 7;

fn least(mut seconds: impl FnMut() -> Result<f64, Error>) -> Result<f64, Error> {
    (0..REPEATS).try_fold(f64::INFINITY, |least, _| Ok(least.min(seconds()?)))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (tiles, matrix) = (SIDE / TILE, format!(r#"{{"length": {}, "fill": "random"}}"#, SIDE * SIDE));
    let buffers = format!(r#"{{"0.0": {matrix}, "0.1": {matrix}, "0.2": {matrix}, "1.0": {{"data": [{SIDE}]}}}}"#);
    let job = Job::parse(&format!(r#"{{"workgroups": [{tiles}, {tiles}], "buffers": {buffers}}}"#))?;
    let mut gpu = Gpu::default();
    for file in std::env::args().skip(1) {
        let prepared = prepare(&Document::open(&std::fs::read(&file)?).module, &job)?;
        // Every invocation runs the same ops. Labels, phis and merge instructions are not counted.
        let mut debugger = Debugger::new(&prepared, Options::default(), InvocationId::default())?;
        debugger.command(Command::Continue);
        debugger.advance(u64::MAX)?;
        let millions = debugger.position() as f64 * f64::from(SIDE * SIDE) / 1e6;

        println!("{file}: {millions:.0} million ops");
        let show = |label: &str, seconds: f64| {
            println!("  {label:<24}{:8.1} ms{:8.0} million a second", seconds * 1e3, millions / seconds)
        };
        for (label, check_races) in [("interpreter", true), ("without the race check", false)] {
            let run = || {
                let start = ThreadTime::now();
                cpu::run(&prepared, Options { check_races, ..Options::default() })
                    .map(|_| start.elapsed().as_secs_f64())
            };
            show(label, least(run)?);
        }
        let dispatch = || Ok(block_on(gpu.run(&prepared, TIME_LIMIT))?.gpu_milliseconds.unwrap_or(f64::INFINITY) / 1e3);
        show("GPU path, dispatch only", least(dispatch)?);
    }
    Ok(())
}
