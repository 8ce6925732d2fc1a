//! `STATIC_GEMM_LOG`: a CSV of the distinct GEMMs that a program runs, for `static-gemm tune` and `bench`.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use static_gemm_core::{Batching, Factor, Problem};

use crate::Error;

const HEADER: &str =
    "type,output,op,m,n,k,batch,lda,ldb,ldd,stride_a,stride_b,stride_d,beta,bias,activation,precision\n";

/// Past this many rows the log forgets those that it has written, so it may repeat them.
const REMEMBERED: usize = 1 << 16;

/// True until the first GEMM finds that the variable is not set.
static MAY_BE_ON: AtomicBool = AtomicBool::new(true);
static LOG: Mutex<Option<Log>> = Mutex::new(None);

struct Log {
    path: PathBuf,
    file: Option<File>,
    written: HashSet<String>,
}

#[inline(always)]
pub(crate) fn may_be_on() -> bool {
    MAY_BE_ON.load(Ordering::Relaxed)
}

#[inline(always)]
pub(crate) fn record(problem: &Problem) -> Result<(), Error> {
    if may_be_on() { record_if_on(&{ *problem }) } else { Ok(()) }
}

#[cold]
#[inline(never)]
fn record_if_on(problem: &Problem) -> Result<(), Error> {
    let mut log = LOG.lock().unwrap_or_else(PoisonError::into_inner);
    if log.is_none() {
        let path = std::env::var_os("STATIC_GEMM_LOG").filter(|path| !path.is_empty());
        *log = path.map(|path| Log { path: path.into(), file: None, written: HashSet::new() });
        MAY_BE_ON.store(log.is_some(), Ordering::Relaxed);
    }
    let Some(log) = log.as_mut().filter(|_| problem.k > 0) else { return Ok(()) };
    log.add(row(problem)).map_err(|cause| Error::Log { cause: format!("{}: {cause}", log.path.display()).into() })
}

impl Log {
    /// Each row is one appending write, so several processes can share a file and one that is killed loses nothing.
    fn add(&mut self, row: String) -> io::Result<()> {
        if self.written.contains(&row) {
            return Ok(());
        }
        match &mut self.file {
            Some(file) => file.write_all(row.as_bytes())?,
            None => {
                let mut file = File::options().create(true).append(true).open(&self.path)?;
                let header = if file.metadata()?.len() > 0 && self.has_our_header() { "" } else { HEADER };
                file.write_all([header, &row].concat().as_bytes())?;
                self.file = Some(file);
            }
        }
        if self.written.len() == REMEMBERED {
            self.written.clear();
        }
        self.written.insert(row);
        Ok(())
    }

    /// A file that was begun with other columns gets a second header, which the command reads.
    fn has_our_header(&self) -> bool {
        let mut start = [0; HEADER.len()];
        File::open(&self.path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == HEADER.as_bytes()
    }
}

fn row(problem: &Problem) -> String {
    let Problem { input, output, op_a, op_b, m, n, k, batch, lda, ldb, ldd, stride_a, stride_b, stride_d, .. } =
        problem;
    let is_strided = problem.batching == Batching::Strided && *batch > 1;
    let strides = if is_strided { format!("{stride_a},{stride_b},{stride_d}") } else { ",,".into() };
    // Only whether C is read affects the time.
    let (beta, bias, activation) = (u8::from(problem.beta != Factor::Zero), u8::from(problem.bias), problem.activation);
    let options = format!("{beta},{bias},{activation},{}", problem.precision);
    format!("{input},{output},{op_a}{op_b},{m},{n},{k},{batch},{lda},{ldb},{ldd},{strides},{options}\n")
}
