//! Runs a prepared kernel on WebGPU: the browser's own, or wgpu's natively.
//!
//! Nothing here blocks. To cancel a run, drop its future: that destroys the device, which is the only way that WebGPU
//! has of stopping work, and the next run opens another.

mod dispatch;
mod limits;
mod waiting;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_lite::FutureExt;

use crate::wgsl::{self, Features};
use crate::{Error, Prepared, Results};

/// How long a run may take unless its caller says otherwise.
pub const TIME_LIMIT: Duration = Duration::from_secs(30);

/// In a browser, how often a loop may go round for each second of the time limit.
const ROUNDS_A_SECOND: f64 = 100_000.0;

#[derive(Clone, Debug)]
pub struct Run {
    pub results: Results,
    /// The shader that ran.
    pub wgsl: String,
    /// How long the dispatch took on the GPU, where the adapter reports that.
    pub gpu_milliseconds: Option<f64>,
    /// The adapter's name for itself. A browser may give none.
    pub adapter: String,
}

/// Keeps a device from one run to the next, and opens one when it has none that works.
#[derive(Default)]
pub struct Gpu {
    idle: Option<Device>,
}

struct Device {
    device: wgpu::Device,
    queue: wgpu::Queue,
    name: String,
    /// Why the device was lost, once it is.
    lost: Arc<OnceLock<String>>,
}

impl Gpu {
    pub async fn run(&mut self, prepared: &Prepared, time_limit: Duration) -> Result<Run, Error> {
        // A kernel that no adapter could run gets the same answer with a GPU and without.
        wgsl::translate(prepared, Features::default())?;
        self.dispatch_within(prepared, time_limit).or(time_out(time_limit)).await
    }

    async fn take_device(&mut self) -> Result<Device, Error> {
        match self.idle.take().filter(|device| device.lost.get().is_none()) {
            Some(device) => Ok(device),
            None => Device::open().await,
        }
    }

    async fn dispatch_within(&mut self, prepared: &Prepared, time_limit: Duration) -> Result<Run, Error> {
        let device = self.take_device().await?;
        let features = Features {
            subgroups: device.device.features().contains(wgpu::Features::SUBGROUP),
            storage_buffers: device.device.limits().max_storage_buffers_per_shader_stage,
            cuts_loops_short: cfg!(not(target_family = "wasm")) && device.name.starts_with("llvmpipe"),
            // A kernel ends with a command's process, but outlives a page.
            loop_rounds: cfg!(target_family = "wasm").then_some((time_limit.as_secs_f64() * ROUNDS_A_SECOND) as u32),
        };
        let run = async {
            let shader = wgsl::translate(prepared, features)?;
            limits::check(prepared, &shader, &device.device.limits())?;
            let (after, gpu_milliseconds) = dispatch::dispatch(&device, prepared, &shader).await?;
            Ok(Run {
                results: Results::new(prepared, after),
                wgsl: shader.text,
                gpu_milliseconds,
                adapter: device.name.clone(),
            })
        };
        let outcome = run.await;
        // A lost device fails in many ways, or gives zeros. The loss is the cause of them all.
        if let Some(cause) = device.lost.get() {
            return Err(Error::Device(format!(
                "the GPU was lost during the run, as happens when a kernel runs too long ({cause})"
            )));
        }
        self.idle = Some(device);
        outcome
    }
}

async fn time_out<T>(limit: Duration) -> Result<T, Error> {
    waiting::sleep(limit).await;
    Err(Error::Device(format!(
        "the run was stopped at its time limit of {} s; does a loop never end, or is the kernel too large to compile?",
        limit.as_secs_f64()
    )))
}

impl Device {
    async fn open() -> Result<Device, Error> {
        let missing = || Error::NoDevice("WebGPU is not available: no GPU adapter was found".into());
        #[cfg(target_family = "wasm")]
        if !wgpu::util::is_browser_webgpu_supported().await {
            return Err(missing());
        }
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.flags = wgpu::InstanceFlags::empty();
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter =
            wgpu::Instance::new(descriptor.with_env()).request_adapter(&options).await.map_err(|_| missing())?;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & (wgpu::Features::SUBGROUP | wgpu::Features::TIMESTAMP_QUERY),
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let opened = adapter.request_device(&descriptor).await;
        let (device, queue) =
            opened.map_err(|error| Error::NoDevice(format!("the GPU could not be opened: {error}")))?;
        // Error scopes catch what matters; wgpu's own handler would panic at the rest.
        device.on_uncaptured_error(Arc::new(|_| {}));
        let lost = Arc::new(OnceLock::new());
        let cause = Arc::clone(&lost);
        device.set_device_lost_callback(move |_, message| _ = cause.set(message));
        Ok(Device { device, queue, name: adapter.get_info().name, lost })
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.device.destroy();
    }
}
