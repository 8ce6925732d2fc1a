//! `devices`, `bench` and `tune`, as a user runs them. No test here judges a speed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use static_gemm::{Library, Problem, Target};
use static_gemm_logic::{Document, Filter, Sources};

/// An empty folder to work in, and the variables for the command.
struct Desk {
    folder: PathBuf,
    variables: Vec<(&'static str, String)>,
}

struct Ran {
    succeeded: bool,
    out: String,
    err: String,
}

impl Desk {
    fn new(shapes: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("timing").join(std::thread::current().name().unwrap());
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("shapes.csv"), shapes).unwrap();
        Self { folder, variables: Vec::new() }
    }

    fn with_cards(mut self, cards: &str) -> Self {
        let library = hip_stand_in::library().to_str().unwrap().to_owned();
        self.variables.extend([("STATIC_GEMM_HIP_LIBRARY", library), ("HIP_STAND_IN_DEVICES", cards.into())]);
        self
    }

    fn run(&self, arguments: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_static-gemm"));
        let output =
            command.args(arguments.split(' ')).envs(self.variables.clone()).current_dir(&self.folder).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { succeeded: output.status.success(), out, err }
    }

    fn succeed(&self, arguments: &str) -> Ran {
        let ran = self.run(arguments);
        assert!(ran.succeeded, "{arguments}\n{}{}", ran.out, ran.err);
        ran
    }

    fn refuse(&self, arguments: &str, message: &str) {
        let ran = self.run(arguments);
        assert!(!ran.succeeded && ran.err.contains(message), "{arguments}\n{}{}", ran.out, ran.err);
    }

    /// The files in `out` whose names end so, in order.
    fn outputs(&self, ending: &str) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.folder.join("out")).unwrap().map(|entry| entry.unwrap().path());
        let mut paths: Vec<_> = paths.filter(|path| path.to_str().unwrap().ends_with(ending)).collect();
        paths.sort();
        paths
    }

    fn logic(&self) -> Document {
        Document::read(&self.outputs(".yaml")[0]).unwrap()
    }
}

impl Ran {
    fn rows(&self) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_reader(self.out.as_bytes()).deserialize().map(Result::unwrap).collect()
    }
}

const BENCH: &str = "bench --device cpu --rotate 0 --csv";
const TUNE: &str = "tune --device cpu --threads 1 --rotate 0 --out out --csv";

#[test]
fn devices_says_which_cards_are_supported_and_why_not() {
    let rows = Desk::new("").with_cards("gfx1030,gfx700").succeed("devices --csv").rows();
    let seen: Vec<_> =
        rows[..3].iter().map(|row| format!("{} {} {}", row["device"], row["target"], row["supported"])).collect();
    assert_eq!(seen, ["cpu cpu yes", "hip:0 gfx1030 yes", "hip:1 gfx700 no"]);
    assert!(rows[2]["note"].contains("include_library!"));
}

#[test]
fn bench_verifies_and_times_each_row_and_keeps_a_name_as_text() {
    let desk = Desk::new("family,type,op,m,n,k,batch,beta\n=1+<b>&,f32,NT,5,6,7,2,0.5\nb,f8e5m2,TN,3,2,9,,\n");
    let ran = desk.succeed(&format!("{BENCH} --shapes shapes.csv --chart charts/chart.svg"));
    let rows = ran.rows();
    assert_eq!(rows.iter().map(|row| &*row["family"]).collect::<Vec<_>>(), ["'=1+<b>&", "b"]);
    assert!(rows.iter().all(|row| row["ok"] == "true" && row["us"].parse::<f64>().unwrap() > 0.0));
    assert!(ran.err.contains("Geometric means"));
    let chart = fs::read_to_string(desk.folder.join("charts/chart.svg")).unwrap();
    assert!(chart.contains(">=1+&lt;b&gt;&amp;: geometric mean") && chart.matches("<rect x=").count() == 2, "{chart}");

    let all =
        desk.succeed(&format!("{BENCH} --all-kernels ./rocblas-bench -f gemm -r f64_r -m 5 -n 6 -k 7 -i 10")).rows();
    assert!(all.len() > 1 && all.iter().all(|row| row["type"] == "f64"));
    assert_eq!(all.iter().filter(|row| row["selected"] == "true").count(), 1);
    let latency = &desk.succeed(&format!("{BENCH} --latency -m 2 -n 3 -k 4")).rows()[0];
    assert!(["first_ms", "host_us", "unseen_us"].iter().all(|&column| latency[column].parse::<f64>().is_ok()));
}

#[test]
fn a_precision_goes_from_a_column_or_an_option_to_the_rows_and_the_logic() {
    let desk = Desk::new("type,m,n,k,precision\nf32,5,6,7,\nf32,5,6,7,tf32\nf64,5,6,7,tf32\n");
    let precisions = |options: &str| {
        let rows = desk.succeed(&format!("{BENCH} {options}")).rows();
        rows.iter().map(|row| row["precision"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(precisions("--shapes shapes.csv"), ["full", "tf32", "full"]);
    assert_eq!(precisions("--shapes shapes.csv --precision bf16x3"), ["bf16x3", "bf16x3", "full"]);
    assert_eq!(precisions("--precision tf32 -m 2 -n 3 -k 4"), ["tf32"]);
    assert_eq!(desk.succeed(&format!("{BENCH} --precision f64_r -m 2 -n 3 -k 4")).rows()[0]["type"], "f64");
    desk.refuse(&format!("{BENCH} --shapes shapes.csv --precision f64"), "write full, bf16x3 or tf32");
    desk.succeed(&format!("{TUNE} --shapes shapes.csv"));
    let listed: Vec<_> = desk.logic().sizes.iter().map(|size| size.precision.name()).collect();
    assert_eq!(listed, ["full", "tf32", "full"]);
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let desk = Desk::new("type,m,n,k\nf32,1,2,3\nf32,1,x,3\n");
    desk.refuse(&format!("{BENCH} --shapes shapes.csv"), "shapes.csv: line 3: n is `x`");
    desk.refuse(&format!("{TUNE} --shapes absent.csv"), "cannot read shapes from absent.csv");
    desk.refuse("bench -m 1 -n 2 -k 3 --peer", "before the GEMM's flags");
    desk.refuse("bench --device gpu -m 1 -n 2 -k 3", "write cpu, hip:N, cuda:N or opencl:N");
    assert!(!desk.folder.join("out").exists());
    desk.with_cards("gfx1030").refuse("bench --device hip:1 -m 1 -n 2 -k 3", "there is no device hip:1");
}

#[test]
#[ignore = "needs OpenBLAS"]
fn the_peer_on_the_cpu_is_the_faster_of_gemm_and_gemv() {
    let desk =
        Desk::new("type,op,m,n,k,batch,beta\nc64,CT,5,6,7,2,1\nf32,TT,9,1,7,,\nf64,NT,1,9,7,3,2\nf16,NN,2,2,2,,\n");
    let rows = desk.succeed(&format!("{BENCH} --peer --shapes shapes.csv")).rows();
    let times: Vec<_> =
        rows.iter().map(|row| ["default_us", "other_us"].map(|column| row[column].parse::<f64>().ok())).collect();
    assert_eq!(times.iter().map(|pair| pair.iter().flatten().count()).collect::<Vec<_>>(), [1, 2, 2, 0]);
    assert_eq!(rows[1]["peer_us"].parse().ok(), times[1].into_iter().flatten().reduce(f64::min));
    assert_eq!((&*rows[0]["note"], &*rows[3]["note"]), ("", "OpenBLAS has no f16"));
}

#[test]
fn tune_resumes_merges_and_keeps_devices_apart() {
    let desk = Desk::new("type,op,m,n,k\nf32,TN,9,10,11\n");
    let first = desk.succeed(&format!("{TUNE} --shapes shapes.csv")).rows();
    let [before, after] = ["before_us", "after_us"].map(|column| first[0][column].parse::<f64>().unwrap());
    assert!(after <= before);
    let (size, timings) = (desk.logic().sizes.remove(0), desk.outputs(".jsonl").remove(0));
    assert_eq!((size.size, &size.kernel), ([9, 10, 11], &first[0]["kernel"]));

    // Stopped while it wrote a line, and before it wrote the logic.
    let torn = fs::read_to_string(&timings).unwrap() + "\n{\"timed\":{\"sha";
    fs::write(&timings, &torn).unwrap();
    fs::remove_file(&desk.outputs(".yaml")[0]).unwrap();
    assert!(desk.succeed(&format!("{TUNE} --shapes shapes.csv --all-kernels")).err.contains("cut short"));
    let again = fs::read_to_string(&timings).unwrap();
    desk.succeed(&format!("{TUNE} --shapes shapes.csv"));
    assert!(again.starts_with(&torn) && fs::read_to_string(&timings).unwrap() == again, "nothing is timed twice");
    let tuned = desk.logic().sizes;

    fs::remove_file(&timings).unwrap();
    fs::write(
        desk.folder.join("more.log"),
        "./rocblas-bench -f gemm -r d -m 3 -n 4 -k 5\n./rocblas-bench -f dot -n 1\n",
    )
    .unwrap();
    let ran = desk.succeed(&format!("{TUNE} --shapes more.log --held-out shapes.csv"));
    assert!(ran.err.contains("left out line 2: not a GEMM") && ran.err.contains("on 1 held-out shapes"), "{}", ran.err);
    let merged = desk.logic();
    assert_eq!((&merged.sizes[0], merged.sizes[1].size, merged.sizes.len()), (&tuned[0], [3, 4, 5], 2));

    desk.succeed("tune --device cpu --threads 2 --rotate 0 --out out --shapes more.log");
    assert_eq!((desk.outputs(".yaml").len(), desk.logic()), (2, merged));
    Sources::read(&desk.folder.join("out"), &Filter::default()).unwrap().compile(None).unwrap();
}

#[test]
fn tune_refits_with_no_device_and_never_replaces_a_file_that_it_cannot_read() {
    let desk = Desk::new("type,m,n,k\nf64,4,5,6\n");
    desk.succeed(&format!("{TUNE} --shapes shapes.csv --timings t.jsonl"));
    desk.succeed("tune --refit t.jsonl --any-device --out anywhere");
    let refitted = Document::read(&desk.folder.join("anywhere/cpu-measured.yaml")).unwrap();
    assert_eq!((refitted.sizes, refitted.device, refitted.compute_units), (desk.logic().sizes, None, None));

    let path = desk.outputs(".yaml").remove(0);
    fs::write(&path, "version: [").unwrap();
    desk.refuse(&format!("{TUNE} --shapes shapes.csv"), "mend it or move it away");
    desk.refuse(&format!("{TUNE} --shapes shapes.csv --timings shapes.csv"), "is not a file of timings");
    desk.refuse(
        "tune --device cpu --threads 2 --out out --shapes shapes.csv --timings t.jsonl",
        "holds the timings of",
    );
    assert_eq!(fs::read_to_string(path).unwrap(), "version: [");
}

#[test]
fn tuned_sizes_keep_their_kernels_when_others_are_added_and_reordered() {
    let desk = Desk::new("type,op,m,n,k\nf32,NN,3,40,5\nf32,TN,6,1,70\n");
    desk.succeed(&format!("{TUNE} --shapes shapes.csv"));
    let (path, mut document) = (desk.outputs(".yaml").remove(0), desk.logic());
    let mut added = document.kernels[0].clone();
    (added.name, added.config.tile[1], added.rates.launch_ns) = ("added".into(), added.config.tile[1] * 2, 0);
    document.kernels.push(added);
    document.kernels.reverse();
    document.write(&path).unwrap();

    let compiled = Sources::read(&path, &Filter::default()).unwrap().compile(None).unwrap();
    let (logic, cpu) = (compiled.logic(), static_gemm::Device::cpu().with_threads(1).hardware());
    for size in &document.sizes {
        let found = logic.select(&cpu, &size.problem(static_gemm::Type::F32)).unwrap();
        assert_eq!(logic.solution(found.id).kernel.unwrap().0, size.kernel);
    }
    assert_eq!(document.sizes.len(), 2);
}

#[test]
fn a_logged_program_is_tuned_and_then_runs_the_tuned_kernel() {
    let (desk, root) = (Desk::new(""), Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap());
    let manifest = format!(
        "[package]\nname = 'tuned'\nedition = '2024'\n[workspace]\n[features]\ntuned = []\n\
         [dependencies]\nstatic-gemm.path = {root:?}\n[profile.dev]\ndebug = false\n[[bin]]\nname = 'tuned'\npath = {:?}\n",
        root.join("gemm-cli/tests/programs/tuned.rs"),
    );
    fs::write(desk.folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join("Cargo.lock"), desk.folder.join("Cargo.lock")).unwrap();
    let program = |features: &str, log: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["run", "--quiet", "--offline", "--features", features])
            .current_dir(&desk.folder)
            .env("STATIC_GEMM_LOG", log);
        let output =
            cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("target")).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };

    assert!(program("", "absent/gemms.csv").contains("cannot write the log of GEMMs to absent/gemms.csv"));
    let untuned = program("", "gemms.csv");
    assert!(untuned.contains("cost model"), "{untuned}");
    assert_eq!(fs::read_to_string(desk.folder.join("gemms.csv")).unwrap().lines().count(), 2, "a header and one row");
    let winner = desk.succeed(&format!("{TUNE} --shapes gemms.csv")).rows()[0]["kernel"].clone();
    assert_eq!(program("tuned", ""), format!("{winner} on cpu (exact size in measured logic)\n"));
}

/// The symbols of gfx1030's kernels for this shape, the built-in choice first.
fn simulated_kernels() -> (&'static str, Vec<String>) {
    use static_gemm::{Op, Type};
    let (target, problem) = (Target::Gfx(0x1030), Problem::tight(Type::F16, Type::F16, [Op::N; 2], [8; 3], 1));
    let hardware = static_gemm::Hardware { target, compute_units: 8, apu: false, name: "" };
    let chosen = Library::builtin().select(&hardware, &problem).unwrap().kernel;
    let others = Library::builtin()
        .kernels(target)
        .filter(|&kernel| kernel != chosen && kernel.config().accepts(&problem, 1).is_ok());
    ("type,m,n,k\nf16,8,8,8\n", [chosen].into_iter().chain(others).map(|kernel| kernel.config().to_string()).collect())
}

#[test]
#[ignore = "needs LLVM"]
fn a_wrong_faulting_or_hanging_kernel_fails_alone_and_is_left_out_of_the_logic() {
    let (shapes, symbols) = simulated_kernels();
    for (sabotage, message) in [("skip", "wrong result"), ("abort", "SIGABRT"), ("hang", "it hung")] {
        let mut desk = Desk::new(shapes).with_cards("gfx1030");
        desk.variables.push(("HIP_STAND_IN_SABOTAGE", format!("{sabotage}:{}", symbols[0])));
        let common = "--device hip:0 --rotate 0 --timeout 10 --shapes shapes.csv --all-kernels --csv";
        if sabotage != "hang" {
            let ran = desk.run(&format!("bench {common}"));
            let (failed, passed): (Vec<_>, Vec<_>) = ran.rows().into_iter().partition(|row| row["ok"] == "false");
            assert!(!ran.succeeded && !passed.is_empty() && failed[0]["note"].contains(message), "{}", ran.out);
        }
        let ran = desk.succeed(&format!("tune {common} --out out"));
        assert!(ran.err.contains(message), "{}", ran.err);
        let logic = desk.logic();
        assert!(logic.sizes.len() == 1 && logic.kernels.iter().all(|kernel| kernel.config.to_string() != symbols[0]));
    }
}

#[test]
#[ignore = "needs LLVM and clang"]
fn a_search_compiles_verifies_and_times_new_kernels() {
    let (shapes, embedded) = simulated_kernels();
    let desk = Desk::new(shapes).with_cards("gfx1030");
    desk.succeed("tune --device hip:0 --rotate 0 --shapes shapes.csv --out out --search 1");

    // The simulator's times mean nothing, so make a new kernel the winner.
    let mut records = fs::read_to_string(&desk.outputs(".jsonl")[0]).unwrap();
    let mut timed = records.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
    let is_new = |timing: &serde_json::Value| {
        timing["us"]["Ok"].is_number() && !embedded.iter().any(|symbol| timing["kernel"] == **symbol)
    };
    let mut record = timed.rfind(|record| is_new(&record["timed"]["timings"][0])).expect("a new kernel was timed");
    record["timed"]["timings"][0]["us"]["Ok"] = 0.001.into();
    records += &format!("\n{record}");
    fs::write(desk.folder.join("t.jsonl"), records).unwrap();
    desk.succeed("tune --refit t.jsonl --out out");

    let (symbol, kernels) = (desk.logic().sizes.remove(0).kernel, desk.folder.join("out/kernels"));
    assert_eq!(record["timed"]["timings"][0]["kernel"], symbol);
    let target = Target::Gfx(0x1030);
    let manifest = static_gemm_logic::Manifest::read(&kernels, target).unwrap().unwrap();
    manifest.kernels[&symbol].stored(&kernels, target, &symbol).unwrap();
    Sources::read(&desk.folder.join("out"), &Filter::default()).unwrap();
}
