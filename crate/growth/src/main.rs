//! Times every operation on every shape at two sizes, ten times apart, and fails if one grows much more than that.

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use cpu_time::ThreadTime;
use spvlab_growth::shapes::{self, Shape};
use spvlab_growth::{Case, Operation, Source, operations};

/// Linear work comes out at up to 20 once it outgrows the caches, and quadratic work near 100.
const WORST_FACTOR: f64 = 30.0;
/// A shorter time is mostly noise, and no reason to wait.
const SHORTEST_JUDGED: Duration = Duration::from_millis(5);
const REPEATS: usize = 3;

#[derive(Parser)]
#[command(about)]
struct Arguments {
    /// Only the shapes with this in their name
    #[arg(long, default_value = "")]
    shape: String,
    /// Only the operations with this in their name
    #[arg(long, default_value = "")]
    operation: String,
    /// Print every operation, and not just each shape's steepest
    #[arg(long)]
    all: bool,
}

struct Growth {
    operation: &'static str,
    small: Duration,
    large: Duration,
    refusal: Option<String>,
}

impl Growth {
    fn measure(operation: &Operation, small: &Case, large: &Case) -> Growth {
        let time = |case| {
            let start = ThreadTime::now();
            (operation.run(case).err(), start.elapsed())
        };
        let (refusal, large_time) = time(large);
        let small_time = (0..REPEATS).map(|_| time(small).1).min().unwrap_or_default();
        let mut growth = Growth { operation: operation.name, small: small_time, large: large_time, refusal };
        for _ in 1..REPEATS {
            if growth.judged_factor() > WORST_FACTOR / 2.0 && growth.large < Duration::from_secs(1) {
                growth.large = growth.large.min(time(large).1);
            }
        }
        growth
    }

    fn factor(&self) -> f64 {
        self.large.div_duration_f64(self.small)
    }

    fn judged_factor(&self) -> f64 {
        if self.large < SHORTEST_JUDGED || self.refusal.is_some() && self.small < SHORTEST_JUDGED / 10 {
            return 0.0;
        }
        self.factor()
    }

    fn is_too_steep(&self) -> bool {
        self.judged_factor() > WORST_FACTOR
    }
}

impl std::fmt::Display for Growth {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (factor, milliseconds) = (self.factor(), self.large.as_secs_f64() * 1e3);
        let verdict = if self.is_too_steep() { "  TOO STEEP" } else { "" };
        write!(f, "{factor:5.1}x {milliseconds:7.1} ms  {}{verdict}", self.operation)
    }
}

/// Returns how many operations grow too steeply.
fn report(shape: &Shape, arguments: &Arguments) -> usize {
    let sources = [shape.size / 10, shape.size].map(|size| Source::new((shape.generate)(size)));
    let [small, large] = sources.each_ref().map(Case::new);
    let chosen = operations().filter(|it| it.name.contains(&arguments.operation) && it.applies_to(&large));
    let mut growths: Vec<Growth> = chosen.map(|operation| Growth::measure(&operation, &small, &large)).collect();
    growths.sort_by(|a, b| b.judged_factor().total_cmp(&a.judged_factor()));

    let too_steep = growths.iter().filter(|growth| growth.is_too_steep()).count();
    let mut heading = format!("{:<30}{:>7}{:>7} KB", shape.name, shape.size, sources[1].binary.len() / 1000);
    for growth in growths.iter().take(if arguments.all { usize::MAX } else { too_steep.max(1) }) {
        println!("{:<47}  {growth}", std::mem::take(&mut heading));
    }
    for (operation, refusal) in growths.iter().filter_map(|it| Some((it.operation, it.refusal.as_ref()?))) {
        println!("    {operation} refuses it: {refusal}");
    }
    too_steep
}

/// Runs `work` with no more stack than the page's WebAssembly has.
fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).expect("a thread starts").join().expect("no panic"))
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    println!("{:<30}{:>7}{:>10}  growth {:>10}  steepest operation", "shape", "size", "binary", "time");
    let chosen = shapes::all().filter(|shape| shape.name.contains(&arguments.shape));
    let too_steep: usize = chosen.map(|shape| on_small_stack(|| report(shape, &arguments))).sum();
    println!("{too_steep} operations take over {WORST_FACTOR} times as long for ten times the size");
    if too_steep == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
