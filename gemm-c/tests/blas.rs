//! Other people's programs, with our library preloaded as their GEMM.
//!
//! They exit with 0 on wrong results, and a failed preload only warns. So each test reads what they print, looks for
//! the loader's binding of our symbol, and shows that a wrong GEMM fails.
#![cfg(target_os = "linux")]

mod common;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{Prefix, output};

/// The file of a Debian package whose path ends so.
fn packaged(package: &str, ending: &str) -> PathBuf {
    let files = output(Command::new("dpkg").args(["-L", package]));
    files.lines().find(|line| line.ends_with(ending)).unwrap_or_else(|| panic!("{package} has no {ending}")).into()
}

/// A folder to run programs in, with ours preloaded and, if `planted`, a wrong GEMM before it.
struct Preloaded {
    prefix: Prefix,
    libraries: &'static str,
}

impl Preloaded {
    fn new(test: &str, planted: bool) -> Self {
        let prefix = Prefix::with(&format!("{test}-{planted}"), "so");
        if planted {
            prefix.compile("tests/c/planted.c", &["-shared", "-fPIC"]);
        }
        Self {
            prefix,
            libraries: if planted { "./program lib/libstatic_gemm_c.so" } else { "lib/libstatic_gemm_c.so" },
        }
    }

    fn variables(&self) -> [(&str, &str); 4] {
        [
            ("LD_PRELOAD", self.libraries),
            ("LD_DEBUG", "bindings"),
            ("LD_DEBUG_OUTPUT", "bindings"),
            ("OPENBLAS_NUM_THREADS", "1"),
        ]
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.prefix.0).envs(self.variables());
        command
    }

    /// How many processes have had this symbol bound to ours for a file whose name holds `user`.
    fn bindings(&self, user: &str, symbol: &str) -> usize {
        let files = fs::read_dir(&self.prefix.0).unwrap().map(|entry| entry.unwrap().path());
        let logs = files.filter(|path| path.file_stem().is_some_and(|stem| stem == "bindings"));
        let ours = format!("libstatic_gemm_c.so [0]: normal symbol `{symbol}'");
        logs.filter(|log| {
            fs::read_to_string(log).unwrap().lines().any(|line| line.contains(user) && line.contains(&ours))
        })
        .count()
    }

    /// Copies an input file here, with the lines that hold a label replaced by a value, and those that `drop` likes gone.
    fn input(&self, from: &Path, values: &[(&str, &str)], drop: impl Fn(&str) -> bool) -> PathBuf {
        let (text, to) = (fs::read_to_string(from).unwrap(), self.prefix.0.join(from.file_name().unwrap()));
        assert!(values.iter().all(|(label, _)| text.to_uppercase().contains(label)), "{}", from.display());
        let changed = |line| {
            values.iter().find(|(label, _)| str::to_uppercase(line).contains(label)).map_or(line, |value| value.1)
        };
        fs::write(
            &to,
            text.lines().filter(|line| !drop(line)).map(|line| changed(line).to_owned() + "\n").collect::<String>(),
        )
        .unwrap();
        to
    }
}

/// Whether one of Netlib's programs passes GEMM, with sizes up to its limit of 65 and with the error exits.
fn netlib_passes(letter: char, cblas: bool, planted: bool) -> bool {
    let (name, input, symbol) = match cblas {
        true => (format!("x{letter}cblat3"), format!("{letter}in3"), format!("cblas_{letter}gemm")),
        false => (format!("xblat3{letter}"), format!("{letter}blat3.in"), format!("{letter}gemm_")),
    };
    let (place, program) = (Preloaded::new(&name, planted), packaged("libblas-test", &name));
    let sizes = [("NUMBER OF VALUES OF N", "9"), ("VALUES OF N", "0 1 2 7 16 17 33 64 65")];
    let other_routine = |line: &str| line.contains("PUT F FOR NO TEST") && !line.to_uppercase().contains("GEMM");
    let input = File::open(place.input(&program.with_file_name(input), &sizes, other_routine)).unwrap();
    // The programs need the reference BLAS, which lies beside them.
    let mut text = output(place.command(&program).env("LD_LIBRARY_PATH", program.parent().unwrap()).stdin(input));
    if !cblas {
        text = fs::read_to_string(place.prefix.0.join(format!("{letter}blat3.out"))).unwrap();
    }
    println!("{text}");
    assert!(planted || place.bindings(&name, &symbol) == 1, "{name} did not call our {symbol}");
    let passed = text.lines().filter(|line| line.to_uppercase().contains("GEMM") && line.contains("PASSED"));
    passed.count() == if cblas { 3 } else { 2 } && !text.contains("*****")
}

#[test]
#[ignore = "needs Debian's libblas-test and libblas3, a C compiler and pkg-config"]
fn netlib_passes_in_fortran_and_in_c() {
    for cblas in [false, true] {
        assert!(['s', 'd', 'c', 'z'].into_iter().all(|letter| netlib_passes(letter, cblas, false)));
        assert!(!netlib_passes('d', cblas, true));
    }
}

#[test]
#[ignore = "needs Debian's python3-numpy, a C compiler and pkg-config"]
fn numpy_multiplies_through_us() {
    let script = "import numpy as n; r = n.random.default_rng(1).integers; \
        f = lambda t, *s: (r(-3, 4, s) + (1j * r(-3, 4, s) if t in 'FD' else 0)).astype(t); \
        print(*((a @ b.T == (a[..., None, :] * b).sum(-1)).all() for a, b in ((f(t, 2, 90, 70), f(t, 33, 70)) for t in 'fdFD')))";
    for (planted, wanted) in [(false, "True True True True\n"), (true, "True False True True\n")] {
        let place = Preloaded::new("numpy", planted);
        assert_eq!(output(place.command("/usr/bin/python3").args(["-W", "ignore", "-c", script])), wanted);
        assert!(
            planted
                || ['s', 'd', 'c', 'z']
                    .iter()
                    .all(|letter| place.bindings("numpy", &format!("cblas_{letter}gemm")) == 1)
        );
    }
}

/// Whether ScaLAPACK's test of its level-3 routines passes GEMM on two ranks, as a row and as a column.
fn pblas_passes(letter: char, planted: bool) -> bool {
    let (place, upper) = (Preloaded::new(&format!("pblas-{letter}"), planted), letter.to_ascii_uppercase());
    let program = packaged("scalapack-mpi-test", &format!("openmpi-tests/PBLAS/{letter}pb3tst"));
    let grids = [("NUMBER OF PROCESS GRIDS", "2"), ("VALUES OF P", "2 1"), ("VALUES OF Q", "1 2")];
    place.input(&program.with_file_name(format!("P{upper}BLAS3TST.dat")), &grids, |_| false);
    let options = "--allow-run-as-root --host localhost:2 -n 2 --mca plm isolated --mca pml ob1 --mca btl self,vader \
        --mca btl_vader_single_copy_mechanism none --mca oob_tcp_if_include lo --mca mpi_yield_when_idle 1";
    let mut mpi = Command::new("mpiexec.openmpi");
    mpi.current_dir(&place.prefix.0).args(options.split_whitespace());
    for (name, value) in place.variables() {
        mpi.args(["-x", &format!("{name}={value}")]);
    }
    let text = output(mpi.arg(program));
    println!("{text}");
    assert!(planted || place.bindings("", &format!("{letter}gemm_")) == 2, "both ranks must call our GEMM");
    text.split_whitespace().collect::<Vec<_>>().join(" ").contains(&format!("P{upper}GEMM 8 8 0 0"))
}

#[test]
#[ignore = "needs Debian's scalapack-mpi-test and openmpi-bin, a C compiler and pkg-config"]
fn scalapack_passes_on_two_ranks() {
    assert!(['s', 'd', 'c', 'z'].into_iter().all(|letter| pblas_passes(letter, false)));
    assert!(!pblas_passes('d', true));
}

#[test]
#[ignore = "needs a C compiler and pkg-config"]
fn a_wrong_argument_goes_to_the_programs_handler_or_to_stderr() {
    for extension in ["a", "so"] {
        let prefix = Prefix::with(&format!("xerbla-{extension}"), extension);
        assert_eq!(output(&mut prefix.compile("tests/c/xerbla.c", &["-DOWN_HANDLER"])), "own handler: DGEMM 8\n");
        let printed = output(&mut prefix.compile("tests/c/xerbla.c", &[]));
        assert_eq!(printed, "static-gemm: DGEMM: argument 8 has an illegal value, so nothing was computed\n");
    }
}
