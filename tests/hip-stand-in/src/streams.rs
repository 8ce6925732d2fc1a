//! Queued work, which runs as late as the program's waits allow.

use std::collections::VecDeque;
use std::ffi::c_void;
use std::io::Write;
use std::sync::Arc;
use std::{env, fs};

use gfx_sim::{Counts, Fault, Kernel, Launch, Memory};

use crate::runtime::{
    CAPTURE_UNSUPPORTED, CURRENT_DEVICE, Device, Handle, INVALID_HANDLE, LAUNCH_FAILURE, Runtime, Status, report,
};

/// A stream, and how much work had been queued on it.
pub type Point = (Handle, u64);

#[derive(Clone)]
pub enum Work {
    Launch {
        kernel: Arc<Kernel>,
        grid: [u32; 3],
        threads: u32,
        dynamic_lds: u32,
        arguments: Vec<u8>,
    },
    Write {
        to: u64,
        bytes: Vec<u8>,
    },
    Copy {
        to: u64,
        from: u64,
        bytes: usize,
    },
    Fill {
        to: u64,
        byte: u8,
        bytes: usize,
    },
    Wait(Point),
    /// Keeps a graph's objects alive until its launch has run.
    Release(Vec<Arc<UserObject>>),
}

/// A callback that runs when the last graph that holds it is gone.
pub struct UserObject {
    pub data: usize,
    pub destroy: extern "system" fn(*mut c_void),
}

impl Drop for UserObject {
    fn drop(&mut self) {
        (self.destroy)(std::ptr::with_exposed_provenance_mut(self.data));
    }
}

#[derive(Clone, Default)]
pub struct Graph {
    pub work: Vec<Work>,
    pub objects: Vec<Arc<UserObject>>,
}

pub struct Stream {
    pub device: usize,
    /// The graph that takes its work instead.
    pub capture: Option<Handle>,
    queue: VecDeque<Work>,
    finished: u64,
}

impl Stream {
    pub fn new(device: usize) -> Self {
        Self { device, capture: None, queue: VecDeque::new(), finished: 0 }
    }
}

impl Runtime {
    pub fn stream(&mut self, handle: Handle) -> Status<&mut Stream> {
        self.streams.get_mut(&resolved(handle)).ok_or(INVALID_HANDLE)
    }

    pub fn graph(&mut self, handle: Handle) -> Status<&mut Graph> {
        self.graphs.get_mut(&handle).ok_or(INVALID_HANDLE)
    }

    pub fn queue(&mut self, stream: Handle, work: Work) -> Status {
        match self.stream(stream)?.capture {
            Some(graph) => self.graph(graph)?.work.push(work),
            None => self.stream(stream)?.queue.push_back(work),
        }
        Ok(())
    }

    /// The end of a stream's queue. A stream that is being captured has none.
    pub fn end_of(&mut self, handle: Handle) -> Status<Point> {
        let stream = self.stream(handle)?;
        if stream.capture.is_some() {
            Err(CAPTURE_UNSUPPORTED)
        } else {
            Ok((resolved(handle), stream.finished + stream.queue.len() as u64))
        }
    }

    pub fn finish(&mut self, stream: Handle) -> Status {
        let end = self.end_of(stream)?;
        self.reach(end)
    }

    /// Runs all that is queued on the current device.
    pub fn finish_device(&mut self) -> Status {
        let own = self.streams.iter().filter(|(_, stream)| stream.device == CURRENT_DEVICE.get());
        let handles: Vec<Handle> = own.map(|(&handle, _)| handle).collect();
        handles.into_iter().try_for_each(|handle| self.reach((handle, u64::MAX)))
    }

    pub fn reach(&mut self, (handle, count): Point) -> Status {
        while let Some(stream) = self.streams.get_mut(&handle).filter(|stream| stream.finished < count)
            && let Some(work) = stream.queue.pop_front()
        {
            stream.finished += 1;
            let device = stream.device;
            self.perform(device, work)?;
        }
        Ok(())
    }

    fn perform(&mut self, device: usize, work: Work) -> Status {
        let device = &mut self.devices[device];
        let write = |memory: &mut Memory, to, bytes: &[u8]| {
            memory.bytes(to, bytes.len()).map(|room| room.copy_from_slice(bytes))
        };
        let copied: Result<(), Fault> = match work {
            Work::Wait(point) => return self.reach(point),
            Work::Release(objects) => {
                drop(objects);
                Ok(())
            }
            Work::Launch { kernel, grid, threads, dynamic_lds, arguments } => {
                return run(device, &kernel, &Launch { grid, threads, dynamic_lds, arguments: &arguments });
            }
            Work::Write { to, bytes } => write(&mut device.memory, to, &bytes),
            Work::Copy { to, from, bytes } => device
                .memory
                .bytes(from, bytes)
                .map(|bytes| bytes.to_vec())
                .and_then(|bytes| write(&mut device.memory, to, &bytes)),
            Work::Fill { to, byte, bytes } => device.memory.bytes(to, bytes).map(|room| room.fill(byte)),
        };
        copied.map_err(|fault| report(&fault, LAUNCH_FAILURE))
    }
}

fn resolved(stream: Handle) -> Handle {
    if stream == 0 { CURRENT_DEVICE.get() } else { stream }
}

fn run(device: &mut Device, kernel: &Kernel, launch: &Launch<'_>) -> Status {
    let sabotage = env::var("HIP_STAND_IN_SABOTAGE").unwrap_or_default();
    match sabotage.split(',').filter_map(|rule| rule.split_once(':')).find(|(_, text)| kernel.name.contains(text)) {
        // The real runtime does this on a memory fault.
        Some(("abort", _)) => std::process::abort(),
        Some(("hang", _)) => std::thread::sleep(std::time::Duration::MAX),
        Some(_) => return Ok(()),
        None => {}
    }
    let mut counts = env::var_os("HIP_STAND_IN_PROFILE").map(|_| Counts::default());
    kernel.run(&mut device.memory, launch, counts.as_mut()).map_err(|error| report(&error, LAUNCH_FAILURE))?;
    if let Some(counts) = counts {
        eprintln!("{} {:?} {counts:?}", kernel.name, launch.grid);
    }
    if let Some(path) = env::var_os("HIP_STAND_IN_LOG") {
        let line = format!("{} {}\n", device.target(), kernel.name);
        let written =
            fs::File::options().create(true).append(true).open(path).and_then(|mut log| log.write_all(line.as_bytes()));
        written.map_err(|error| report(&error, LAUNCH_FAILURE))?;
    }
    Ok(())
}
