//! What ends up in a user's program, and when Cargo builds it again.

mod fixture;
mod manual;
mod tensile;

use std::path::Path;

use fixture::{Fixture, holds, repository, write};

const KERNELS: &str = "{family: streamed, type: f32, tile: [4, 4, 4]}";

fn logic(target: &str, kernels: &[(&str, &str)]) -> String {
    let kernels: String = kernels.iter().map(|(name, config)| format!("  {name}: {config}\n")).collect();
    format!("version: 1\ntarget: {target}\nsource: modelled\nkernels:\n{kernels}")
}

/// Stands for a kernel's bytes, so that a test can look for them.
fn marker(target: &str, of: &str) -> String {
    format!("<the object of {target}'s {of} kernel>")
}

/// A copy of the library whose GPU logic and kernels are stand-ins: an f32 and an f64 kernel for gfx942 and gfx1030.
fn library_with_markers(root: &Path) {
    let is_source = |path: &Path| path.extension().is_some_and(|extension| extension == "rs" || extension == "toml");
    let copied = ["Cargo.toml", "gemm", "gemm-core", "gemm-logic", "gemm-macros", "examples", "tests", "logic/cpu"];
    for entry in copied.iter().flat_map(|part| walkdir::WalkDir::new(repository().join(part))).map(Result::unwrap) {
        let within = entry.path().strip_prefix(repository()).unwrap();
        if entry.file_type().is_file() && (is_source(within) || within.starts_with("logic")) {
            write(&root.join(within), std::fs::read(entry.path()).unwrap());
        }
    }
    for target in ["gfx942", "gfx1030"] {
        let mut manifest = String::from("version: 1\ntoolchain: none\nkernels:\n");
        for of in ["f32", "f64"] {
            manifest +=
                &format!("  streamed_{of}_4x4x4: {{recipe: 0, object: 0, bytes: 1, registers: 1, shared_bytes: 0}}\n");
            write(&root.join(format!("asm/{target}/streamed_{of}_4x4x4.deflate")), marker(target, of));
        }
        write(&root.join(format!("asm/{target}/manifest.yaml")), manifest);
        let kernels = [(&*format!("single_{target}"), KERNELS), ("double", &KERNELS.replace("f32", "f64"))];
        write(&root.join(format!("logic/{target}.yaml")), logic(target, &kernels));
    }
}

/// One test, since each step changes what the next builds on.
#[test]
fn a_program_holds_only_what_it_can_select_and_follows_the_built_in_logic() {
    let library = fixture::scratch().join("library");
    let extra = library.join("logic/more/extra.yml");
    _ = std::fs::remove_file(&extra);
    library_with_markers(&library);
    let fixture = Fixture::new("embedding", &library, "default-features = false, features = [\"gfx1030\"]");
    fixture.write(
        "src/bin/whole.rs",
        "fn main() {
            let kernels = gemm::Library::builtin().kernels(gemm::Target::Gfx(0x1030));
            kernels.for_each(|kernel| print!(\"{} \", std::hint::black_box(kernel).name()));
        }",
    );
    for (name, m) in [("constant", "8"), ("open", "_")] {
        let program = "fn main() -> Result<(), gemm::Error> {
            let device = gemm::Device::best()?;
            let (a, mut d) = (device.zeros::<f32>(64)?, device.zeros(64)?);
            Only::run(a.col_major(8, 8).typed()?, a.col_major(8, 8).typed()?, d.col_major_mut(8, 8).typed()?, &device)
        }";
        fixture.write(
            &format!("src/bin/{name}.rs"),
            format!("gemm::config!(struct Only {{ input: f32, m: {m}, n: 8, k: 8 }});\n{program}"),
        );
    }

    let whole = fixture.build("whole", &[]);
    assert!(holds(&whole, &marker("gfx1030", "f32")) && holds(&whole, &marker("gfx1030", "f64")));
    assert!(holds(&whole, "single_gfx1030") && !holds(&whole, "single_gfx942") && !holds(&whole, "object of gfx942"));
    for name in ["constant", "open"] {
        let program = fixture.build(name, &[]);
        assert!(holds(&program, &marker("gfx1030", "f32")) && !holds(&program, &marker("gfx1030", "f64")), "{name}");
    }

    write(&extra, logic("gfx1030", &[("added", KERNELS)]));
    assert_eq!(fixture.run("whole"), "single_gfx1030 double added ");
    write(&extra, logic("gfx1030", &[("edited", KERNELS)]));
    assert_eq!(fixture.run("whole"), "single_gfx1030 double edited ");
    std::fs::remove_file(&extra).unwrap();
    assert_eq!(fixture.run("whole"), "single_gfx1030 double ");
}

/// The fixture is a workspace member, renames the dependency, and has spaces and accents in its path.
#[test]
fn a_users_logic_is_followed_and_its_names_stay_text() {
    const NAME: &str = r##"a"#); compile_error!("{x}\ é */"##;
    let fixture = Fixture::new("own_logic", &repository(), "");
    let cpu =
        |name: &str| logic("cpu", &[(&format!("'{name}'"), "{family: blocked, type: f32, tile: [64, 512, 256]}")]);
    _ = std::fs::remove_dir_all(fixture.path("mes règles"));
    fixture.write("mes règles/a.yaml", cpu(NAME));
    fixture.write("mes règles/b.yaml", cpu("b"));
    fixture.write(
        "src/bin/names.rs",
        "static MINE: gemm::Library = gemm::include_library!(logic = \"mes règles\");
        gemm::config!(struct Mine { input: f32, m: _, n: _, k: _, library: MINE });
        fn main() { Mine::kernels(gemm::Target::Cpu).for_each(|kernel| print!(\"{};\", kernel.name())) }",
    );
    assert_eq!(fixture.run("names"), format!("{NAME};b;"));
    fixture.write("mes règles/a.yaml", cpu("edited"));
    assert_eq!(fixture.run("names"), "edited;b;");
    std::fs::remove_file(fixture.path("mes règles/b.yaml")).unwrap();
    assert_eq!(fixture.run("names"), "edited;");
}

const ONE_GEMM: &str = "use gemm::{Device, SMat, SMatMut, f16};
gemm::config!(struct Projection { input: f16, op: TN, m: 768, n: 77, k: 768 });
fn main() -> Result<(), gemm::Error> {
    let device = Device::best()?;
    let (ones, mut d) = (device.upload(&vec![f16::ONE; 768 * 768])?, device.zeros(768 * 77)?);
    Projection::run(SMat::col_major(&ones), SMat::col_major(&ones), SMatMut::col_major(&mut d), &device)?;
    print!(\"{} on {}\", d.to_vec()?[768 * 77 - 1], device.id());
    if std::env::args().len() > 1 { print!(\"; {}\", Device::open(gemm::DeviceId::Hip(0)).map(drop).unwrap_err()) }
    Ok(())
}";

#[test]
#[ignore = "needs the C library's static archives, on x86-64 Linux"]
fn a_fully_static_program_runs_on_the_cpu_and_says_why_it_cannot_open_a_gpu() {
    let fixture = Fixture::new("fully_static", &repository(), "features = [\"gfx1100\"]");
    fixture.write("src/bin/fully_static.rs", ONE_GEMM);
    let flags = "target.x86_64-unknown-linux-gnu.rustflags = ['-C', 'target-feature=+crt-static']";
    let program = fixture.build("fully_static", &["--target", "x86_64-unknown-linux-gnu", "--config", flags]);
    assert!(!holds(&program, "/lib64/ld-linux-x86-64.so.2"), "it names a dynamic loader");
    let said = fixture::output(std::process::Command::new(program).arg("gpu"));
    assert!(said.starts_with("768 on cpu; ") && said.contains("build without `crt-static`"), "{said}");
}

#[test]
fn a_program_holds_no_kernel_of_the_reserve_that_it_does_not_name() {
    let fixture = Fixture::new("reserve", &repository(), "features = [\"sm90\"]");
    let program = std::fs::read_to_string(repository().join("examples/first.rs")).unwrap();
    fixture.write("src/bin/reserve.rs", program.replace("static_gemm", "gemm"));
    let program = std::fs::read(fixture.build("reserve", &[])).unwrap();
    let largest = |folder| {
        let files = std::fs::read_dir(repository().join(folder)).unwrap().map(|entry| entry.unwrap().path());
        files
            .filter(|path| path.extension().unwrap() == "deflate")
            .map(|path| std::fs::read(path).unwrap())
            .max_by_key(Vec::len)
            .unwrap()
    };
    let is_held = |object: Vec<u8>| program.windows(object.len()).any(|window| window == object);
    assert!(is_held(largest("asm/sm90")) && !is_held(largest("reserve/sm90")));
}

#[test]
#[ignore = "needs minutes, for two release builds"]
fn a_first_gpu_target_adds_at_most_100_kb_to_a_program_with_one_gemm() {
    let [without, with] = [("cpu_only", ""), ("with_gfx1100", "features = [\"gfx1100\"]")].map(|(name, features)| {
        let fixture = Fixture::new(name, &repository(), features);
        fixture.write(&format!("src/bin/{name}.rs"), ONE_GEMM);
        fixture.build(name, &["--release", "--config", "profile.release.strip = true"]).metadata().unwrap().len()
    });
    println!("{without} bytes, and {with} with gfx1100");
    assert!(without < with && with - without <= 100_000);
}
