//! Uses a second core for a large module, where there is one. No result depends on whether there is.

use std::sync::{LazyLock, Mutex};
use std::thread;

use crate::ir::Module;

/// For fewer ops than this, a thread saves little time for the memory that it takes.
const FEWEST_OPS: usize = 40_000;

#[inline]
pub fn has_second_core() -> bool {
    static HAS_ONE: LazyLock<bool> =
        LazyLock::new(|| thread::available_parallelism().is_ok_and(|cores| cores.get() > 1));
    cfg!(not(target_family = "wasm")) && *HAS_ONE
}

/// Whether work on this module is worth sharing with a second thread.
#[inline]
pub fn pays(module: &Module) -> bool {
    module.op_count() >= FEWEST_OPS && has_second_core()
}

/// Does two jobs on a module: side by side if that [`pays`], and else in turn.
pub fn both<A, B: Send>(module: &Module, here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    if pays(module) { side_by_side(here, beside) } else { (here(), beside()) }
}

pub fn side_by_side<A, B: Send>(here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    // Whichever thread comes to it first does it, so it gets done even if the system refuses another thread.
    let beside = Mutex::new(Some(beside));
    let take = || beside.lock().ok()?.take();
    let run = || take().map(|job| job());
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, on_another_core(run));
        // The helper starts on this core, and must run in order to leave it.
        thread::yield_now();
        let first = here();
        let second = run().or_else(|| helper.ok()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        (first, second.expect("one of the threads took the job"))
    })
}

/// Linux may keep a new thread on its parent's core for 10 ms, which is as long as the job takes.
fn on_another_core<T>(job: impl FnOnce() -> T + Send) -> impl FnOnce() -> T + Send {
    #[cfg(target_os = "linux")]
    let parents = rustix::thread::sched_getcpu();
    move || {
        #[cfg(target_os = "linux")]
        if let Ok(mut cores) = rustix::thread::sched_getaffinity(None) {
            cores.unset(parents);
            _ = rustix::thread::sched_setaffinity(None, &cores);
        }
        job()
    }
}
