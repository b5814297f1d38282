//! Waiting without blocking, in a browser's worker and natively.

use std::time::Duration;

#[cfg(target_family = "wasm")]
pub async fn sleep(duration: Duration) {
    // A longer delay overflows `setTimeout`, which then fires at once.
    gloo_timers::future::sleep(duration.min(Duration::from_millis(i32::MAX as u64))).await;
}

#[cfg(not(target_family = "wasm"))]
pub async fn sleep(duration: Duration) {
    futures_timer::Delay::new(duration).await;
}

/// A browser compiles shaders in another process.
#[cfg(target_family = "wasm")]
pub async fn aside<F: Future>(work: impl FnOnce() -> F) -> F::Output {
    work().await
}

/// Does work that blocks on a thread, so that the wait for it can be given up.
#[cfg(not(target_family = "wasm"))]
pub async fn aside<F: Future<Output: Send + 'static>>(work: impl FnOnce() -> F + Send + 'static) -> F::Output {
    // Shader compilers recurse, and expect the stack of a main thread.
    const STACK_BYTES: usize = 8 << 20;
    let (done, waiter) = futures_channel::oneshot::channel();
    let run = move || _ = done.send(futures_lite::future::block_on(work()));
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).expect("a thread");
    waiter.await.expect("the work ends")
}

/// A browser calls back for submitted work by itself.
#[cfg(target_family = "wasm")]
pub async fn drive(_: &wgpu::Device, _: &wgpu::Queue) {}

/// Waits on a thread for the submitted work, which makes the device call back. That thread holds the device and the
/// queue meanwhile, since dropping the last handle to them would wait for a kernel that may never end.
#[cfg(not(target_family = "wasm"))]
pub fn drive(device: &wgpu::Device, queue: &wgpu::Queue) -> impl Future<Output = ()> + use<> {
    let (handles, (done, waiter)) = ((device.clone(), queue.clone()), futures_channel::oneshot::channel());
    std::thread::spawn(move || {
        _ = handles.0.poll(wgpu::PollType::wait_indefinitely());
        // Drivers crash if the process ends while another thread is closing them, so this one lets go first.
        drop(handles);
        _ = done.send(());
    });
    async { _ = waiter.await }
}
