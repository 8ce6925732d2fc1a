//! Capturing and replaying graphs.

use std::mem::ManuallyDrop;

use super::context::RELAXED_CAPTURE;
use super::symbols::Handle;
use super::{Access, Allocation, Context, GpuStream, Usage, Uses, lock};
use crate::Error;

/// A capture in progress. Dropping it ends the capture and discards the work, so that the stream can be used again.
pub(crate) struct Capture<'a>(&'a GpuStream);

impl GpuStream {
    pub fn begin_capture(&self) -> Result<Capture<'_>, Error> {
        let _current = self.context().enter()?;
        {
            // Others take a capturing stream to have no unfinished work, so they must see both steps or neither.
            let _open = lock(&self.timeline.open);
            if self.timeline.is_capturing()? {
                return Err(Error::Unsupported("the stream is already being captured"));
            }
            self.synchronize()?;
            // SAFETY: the stream is alive.
            unsafe { self.context().driver.begin_capture(self.timeline.handle, RELAXED_CAPTURE) }?;
        }
        self.workspace.begin_capture();
        Ok(Capture(self))
    }
}

impl Capture<'_> {
    pub fn end(self) -> Result<GpuGraph, Error> {
        let mut graph = ManuallyDrop::new(self).stop()?;
        let _current = graph.context.enter_relaxed()?;
        // SAFETY: the graph is alive, and `executable` is writable.
        unsafe { graph.context.driver.instantiate_graph(&mut graph.executable, graph.graph, 0) }?;
        Ok(graph)
    }

    fn stop(&self) -> Result<GpuGraph, Error> {
        let (context, _workspace, mut graph) = (self.0.context(), self.0.workspace.end_capture(), Handle::NULL);
        let _current = context.enter()?;
        // SAFETY: the stream is alive, and `graph` is writable.
        unsafe { context.driver.end_capture(self.0.timeline.handle, &mut graph) }?;
        Ok(GpuGraph { context, graph, executable: Handle::NULL, launches: Usage::default(), _workspace })
    }
}

impl Drop for Capture<'_> {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

pub(crate) struct GpuGraph {
    context: &'static Context,
    /// Kept because older HIP runtimes' executables refer to it.
    graph: Handle,
    executable: Handle,
    /// Each launch writes the workspace, so launches follow one another.
    launches: Usage,
    _workspace: Vec<Allocation>,
}

impl GpuGraph {
    pub fn launch(&self, stream: &GpuStream) -> Result<(), Error> {
        let (found, expected) = (self.context.id(), stream.context().id());
        if found != expected {
            return Err(Error::Unsupported("a graph runs only on the device that it was captured on"));
        }
        let uses: Uses<'_> = &|visit| {
            visit(&self.launches, Access::Write);
            visit(&self.context.graph_launches, Access::Read);
        };
        // SAFETY: both handles are alive, and whoever captured the graph vouched for the memory that it uses.
        stream.submit(uses, || unsafe { self.context.driver.launch_graph(self.executable, stream.timeline.handle) })
    }
}

impl Drop for GpuGraph {
    fn drop(&mut self) {
        let _ = self.launches.wait_on_host(Access::Write);
        if let Ok(_current) = self.context.enter_relaxed() {
            // SAFETY: both are ours, and no launch is unfinished.
            unsafe {
                if self.executable != Handle::NULL {
                    let _ = self.context.driver.destroy_executable(self.executable);
                }
                let _ = self.context.driver.destroy_graph(self.graph);
            }
        }
    }
}
