//! Uses a second core for a large module, where there is one. No result depends on whether there is.

use std::sync::Mutex;
use std::thread;

use crate::ir::Module;

/// For fewer ops than this, a thread saves little time and takes a fifth more memory.
const FEWEST_OPS: usize = 100_000;

/// Whether work on this module is worth sharing with a second thread.
#[inline]
pub fn pays(module: &Module) -> bool {
    cfg!(not(target_family = "wasm"))
        && module.op_count() >= FEWEST_OPS
        && thread::available_parallelism().is_ok_and(|cores| cores.get() > 1)
}

/// Does two jobs on a module: side by side if that [`pays`], and else in turn.
pub fn both<A, B: Send>(module: &Module, here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    if !pays(module) {
        return (here(), beside());
    }
    // Whichever thread comes to it first does it, so it gets done even if the system refuses another thread.
    let beside = Mutex::new(Some(beside));
    let take = || beside.lock().ok()?.take();
    let run = || take().map(|job| job());
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, run);
        let first = here();
        let second = run().or_else(|| helper.ok()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        (first, second.expect("one of the threads took the job"))
    })
}
