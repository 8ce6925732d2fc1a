//! Times what the macros do to a logic file or folder. Macros run unoptimised, so ask for that profile:
//!
//!     cargo bench -p static-gemm-logic --bench compile --profile dev -- PATH

use std::time::Instant;

use static_gemm_logic::{Errors, Filter, Sources};

fn main() -> Result<(), Errors> {
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let start = Instant::now();
        let sources = Sources::read(path.as_ref(), &Filter::default())?;
        let table_bytes = sources.compile(None)?.bytes.len();
        // Linux counts the thread's own nanoseconds, which leaves out other programs' work.
        let own = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
        let own = own.split(' ').next().and_then(|ns| ns.parse::<f64>().ok());
        let seconds = own.map_or(f64::INFINITY, |ns| ns / 1e9).min(start.elapsed().as_secs_f64());
        let megabytes = sources.paths().filter_map(|file| Some(file.metadata().ok()?.len())).sum::<u64>() as f64 / 1e6;
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
        let rate = megabytes / seconds;
        println!(
            "{path}\n  {megabytes:.1} MB in {seconds:.2} s, {rate:.1} MB/s, peak {peak}, {table_bytes} bytes of tables"
        );
    }
    Ok(())
}
