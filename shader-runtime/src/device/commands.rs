//! Recording commands, submitting them and timing them.

use std::sync::Arc;
use std::time::Duration;

use ash::vk;

use super::Device;
use super::context::{Context, Owned, lock};
use super::descriptors::SetAllocator;
use super::log::Logging;
use crate::Result;
use crate::debug::Output;
use crate::error::require;

const QUERIES_PER_POOL: usize = 64;

/// Dispatches, draws and copies that go to the device in one submission.
///
/// They run in order, and each sees all that earlier commands and submissions wrote. They keep
/// their resources alive. A call that fails records nothing, and dropping them runs nothing.
#[must_use = "commands do nothing until `run` or `submit` is called"]
pub struct Commands {
    pub(super) context: Arc<Context>,
    buffer: vk::CommandBuffer,
    /// Owns `buffer`, and is dropped before all that the commands refer to.
    _pool: Owned<vk::CommandPool>,
    pub(super) sets: SetAllocator,
    pub(super) kept: Vec<Box<dyn Send + Sync>>,
    pub(super) logging: Option<Logging>,
    query_pools: Vec<Owned<vk::QueryPool>>,
    timestamps: usize,
}

impl Device {
    /// Starts to record commands.
    pub fn commands(&self) -> Result<Commands> {
        Commands::new(&self.context)
    }
}

impl Commands {
    pub(super) fn new(context: &Arc<Context>) -> Result<Self> {
        let device = &context.device;
        let pool =
            vk::CommandPoolCreateInfo::default().queue_family_index(context.physical.family_index);
        let begin = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the pool is new, so that no other thread uses it.
        let (pool, buffer) = unsafe {
            let pool = Owned::new(context, device.create_command_pool(&pool, None))?;
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(pool.handle)
                .command_buffer_count(1);
            let buffer = device.allocate_command_buffers(&info)?[0];
            device.begin_command_buffer(buffer, &begin)?;
            (pool, buffer)
        };
        let (sets, kept, query_pools) = Default::default();
        Ok(Self {
            context: context.clone(),
            buffer,
            _pool: pool,
            sets,
            kept,
            logging: None,
            query_pools,
            timestamps: 0,
        })
    }

    /// Runs what `record` records, and waits for it.
    pub(super) fn run_once(context: &Arc<Context>, record: impl FnOnce(&mut Self)) -> Result<()> {
        let mut commands = Self::new(context)?;
        record(&mut commands);
        commands.run().map(drop)
    }

    /// Keeps `used` alive until the commands have run, and starts a command that waits for all before it.
    pub(super) fn next(
        &mut self,
        used: impl Send + Sync + 'static,
    ) -> (&ash::Device, vk::CommandBuffer) {
        self.kept.push(Box::new(used));
        self.barrier(
            vk::PipelineStageFlags::ALL_COMMANDS,
            vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE,
        );
        (&self.context.device, self.buffer)
    }

    fn barrier(&mut self, stage: vk::PipelineStageFlags, access: vk::AccessFlags) {
        let memory = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(access)];
        let (earlier, flags) = (vk::PipelineStageFlags::ALL_COMMANDS, vk::DependencyFlags::empty());
        // SAFETY: the buffer is recording, outside a render pass.
        unsafe {
            self.context.device.cmd_pipeline_barrier(
                self.buffer,
                earlier,
                stage,
                flags,
                &memory,
                &[],
                &[],
            )
        }
    }

    /// Hands the command buffer to `record`, between the same barriers as any other command.
    ///
    /// # Safety
    ///
    /// What is recorded is valid, leaves the buffer recording outside a render pass, and leaves
    /// every texture in its layout. All that it uses stays alive until the commands have run.
    pub unsafe fn record_raw<T>(
        &mut self,
        record: impl FnOnce(&ash::Device, vk::CommandBuffer) -> T,
    ) -> T {
        let (device, buffer) = self.next(());
        record(device, buffer)
    }

    /// Notes the time on the device when all earlier commands have finished; see [`Timings`].
    pub fn timestamp(&mut self) -> Result<()> {
        let physical = &self.context.physical;
        require!(
            physical.family.timestamp_valid_bits > 0,
            "{} has no timestamps: time it on the host",
            physical.name
        );
        let (device, query) = (&self.context.device, self.timestamps % QUERIES_PER_POOL);
        if query == 0 {
            let info = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP);
            // SAFETY: the buffer is recording, outside a render pass, and the pool has these queries.
            unsafe {
                let pool =
                    device.create_query_pool(&info.query_count(QUERIES_PER_POOL as u32), None);
                let pool = Owned::new(&self.context, pool)?;
                device.cmd_reset_query_pool(self.buffer, pool.handle, 0, QUERIES_PER_POOL as u32);
                self.query_pools.push(pool);
            }
        }
        let pool = self.query_pools[self.timestamps / QUERIES_PER_POOL].handle;
        // SAFETY: the query has been reset, and is written once.
        unsafe {
            device.cmd_write_timestamp(
                self.buffer,
                vk::PipelineStageFlags::BOTTOM_OF_PIPE,
                pool,
                query as u32,
            )
        };
        self.timestamps += 1;
        Ok(())
    }

    /// Sends the commands to the device, and returns at once.
    pub fn submit(mut self) -> Result<Submission> {
        self.end_logging();
        self.barrier(vk::PipelineStageFlags::HOST, vk::AccessFlags::HOST_READ);
        let (device, buffers) = (&self.context.device, [self.buffer]);
        // SAFETY: the buffer is recording, the queue is locked, and the submission keeps all that is used.
        let fence = unsafe {
            device.end_command_buffer(self.buffer)?;
            let fence = Owned::new(&self.context, device.create_fence(&Default::default(), None))?;
            let submission = vk::SubmitInfo::default().command_buffers(&buffers);
            device.queue_submit(*lock(&self.context.queue), &[submission], fence.handle)?;
            fence
        };
        Ok(Submission { running: Some((fence, self)) })
    }

    /// Sends the commands to the device, and [waits](Submission::wait) for them.
    pub fn run(self) -> Result<Timings> {
        self.submit()?.wait()
    }

    /// Like [`run`](Self::run), but hands over the prints and the panic of shaders in `debug` mode as data.
    pub fn output(self) -> Result<Output> {
        self.submit()?.output()
    }

    fn timings(&self) -> Result<Timings> {
        let mut ticks = vec![0u64; self.timestamps];
        for (pool, ticks) in self.query_pools.iter().zip(ticks.chunks_mut(QUERIES_PER_POOL)) {
            let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
            // SAFETY: these queries have been written.
            unsafe { self.context.device.get_query_pool_results(pool.handle, 0, ticks, flags) }?;
        }
        let interval = |pair: &[u64]| {
            let valid = u64::MAX >> (64 - self.context.physical.family.timestamp_valid_bits);
            let ticks = pair[1].wrapping_sub(pair[0]) & valid;
            Duration::from_nanos(
                (ticks as f64 * f64::from(self.context.limits().timestamp_period)) as u64,
            )
        };
        Ok(Timings { intervals: ticks.windows(2).map(interval).collect() })
    }
}

/// Commands that the device may still be running. Dropping this waits for them.
#[must_use = "dropping a submission waits for it, and hides its errors"]
pub struct Submission {
    running: Option<(Owned<vk::Fence>, Commands)>,
}

impl Submission {
    /// Whether the commands have finished.
    pub fn is_finished(&self) -> Result<bool> {
        let Some((fence, _)) = &self.running else { return Ok(true) };
        // SAFETY: the fence belongs to this device.
        Ok(unsafe { fence.context.device.get_fence_status(fence.handle) }?)
    }

    /// Waits for the commands. What shaders in `debug` mode have printed is then printed, and their panic is an error.
    pub fn wait(mut self) -> Result<Timings> {
        let Some((commands, output)) = self.finish()? else { return Ok(Timings::default()) };
        output.report()?;
        commands.timings()
    }

    /// Like [`wait`](Self::wait), but hands over the prints and the panic as data.
    pub fn output(mut self) -> Result<Output> {
        Ok(self.finish()?.map(|(_, output)| output).unwrap_or_default())
    }

    fn finish(&mut self) -> Result<Option<(Commands, Output)>> {
        let Some((fence, commands)) = self.running.take() else { return Ok(None) };
        // SAFETY: the fence was submitted to this device.
        match unsafe { fence.context.device.wait_for_fences(&[fence.handle], true, u64::MAX) } {
            // SAFETY: the commands have finished.
            Ok(()) => unsafe { commands.read_log() }.map(|output| Some((commands, output))),
            Err(error @ vk::Result::ERROR_DEVICE_LOST) => Err(error.into()),
            Err(error) => {
                // The device may still be at work, so that nothing it uses can be freed.
                std::mem::forget((fence, commands));
                Err(error.into())
            }
        }
    }
}

impl Drop for Submission {
    fn drop(&mut self) {
        if let Ok(Some((_, output))) = self.finish()
            && let Err(panic) = output.report()
        {
            eprintln!("{panic}");
        }
    }
}

/// The time that passed on the device between the timestamps of one submission.
#[derive(Clone, Debug, Default)]
pub struct Timings {
    intervals: Vec<Duration>,
}

impl Timings {
    /// The time from each timestamp to the next.
    pub fn intervals(&self) -> &[Duration] {
        &self.intervals
    }

    /// The time from the first timestamp to the last.
    pub fn total(&self) -> Duration {
        self.intervals.iter().sum()
    }
}
