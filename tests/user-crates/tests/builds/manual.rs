//! The manual's samples of Rust and of logic, in a user's crate that has the folders that they name.

use std::fs;
use std::path::PathBuf;

use crate::fixture::{Fixture, repository};

/// Makes a whole file of a sample that lists only kernels.
const HEADER: &str = "version: 1\ntarget: gfx942\nsource: modelled\n";

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().unwrap() == "md").chain([repository().join("README.md")]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

#[test]
fn every_sample_in_the_manual_compiles_and_runs() {
    let fixture = Fixture::calling_it("static-gemm", "manual", &repository(), "");
    let tensile = "logic/tensile/gfx1030_Cijk_Alik_Bljk_HHS_BH.yaml";
    for (example, place) in [
        (tensile, "Logic/asm_full/navi21.yaml"),
        ("logic/tuned/cpu.yaml", "tuned/cpu.yaml"),
        ("own_kernels/logic.yaml", "logic/navi22.yaml"),
        ("own_kernels/kernels/gfx1031/hgemm_tn.co", "kernels/hgemm_tn.co"),
    ] {
        fixture.write(place, fs::read(repository().join("examples").join(example)).unwrap());
    }
    fs::create_dir_all(fixture.path("tuned/kernels")).unwrap();

    let (mut library, mut samples) = (String::new(), 0);
    for (page, (path, text)) in pages().enumerate() {
        if text.contains("```rust") {
            library += &format!("#[doc = include_str!({path:?})]\npub mod page_{page} {{}}\n");
            samples += text.matches("```rust").count();
        }
        for (index, rest) in text.split("```yaml\n").skip(1).enumerate() {
            let (logic, file) =
                (rest.split_once("```").unwrap().0, format!("{}-{index}.yaml", path.file_stem().unwrap().display()));
            fixture.write(&file, if logic.starts_with("version") { logic.into() } else { format!("{HEADER}{logic}") });
            library += &format!("const _: static_gemm::Logic = static_gemm::include_logic!({file:?});\n");
        }
    }
    fixture.write("src/lib.rs", library);
    let printed = fixture.cargo(&["test", "--doc"]);
    assert!(samples > 0 && printed.contains(&format!("ok. {samples} passed; 0 failed; 0 ignored")), "{printed}");
}
