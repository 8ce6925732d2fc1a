//! Binding Tensile's solutions to code objects, starting from the example's.

use static_gemm_core::Target;
use static_gemm_core::kernel::foreign::{Argument, Matrix, Slot};
use static_gemm_logic::{BoundKernel, CodeObjects, Filter, Sources};

const LOGIC: &str = include_str!("../../../examples/own_kernels/logic.yaml");
const OBJECT: &[u8] = include_bytes!("../../../examples/own_kernels/kernels/gfx1031/hgemm_tn.co");

/// The example's object with some text replaced by other text of the same length.
fn edited(from: &str, to: &str) -> Vec<u8> {
    let mut bytes = OBJECT.to_vec();
    for at in (0..OBJECT.len()).filter(|&at| OBJECT[at..].starts_with(from.as_bytes())) {
        bytes[at..at + from.len()].copy_from_slice(to.as_bytes());
    }
    bytes
}

fn bind(logic: &str, objects: &[&[u8]]) -> Result<Option<BoundKernel>, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("logic.yaml"), logic).unwrap();
    objects
        .iter()
        .zip(0..)
        .for_each(|(bytes, at)| std::fs::write(folder.path().join(format!("{at}.co")), bytes).unwrap());
    let sources = Sources::read(folder.path(), &Filter { keep_parameters: true, ..Filter::default() }).unwrap();
    let bound = CodeObjects::read(folder.path())
        .and_then(|objects| objects.bind(&sources.tensile_files()[0], Target::Gfx(0x1031)));
    bound.map(|mut bound| bound.remove(0)).map_err(|errors| errors.to_string())
}

fn with(parameters: &str) -> String {
    LOGIC.replace("StaggerU: 0", &format!("StaggerU: 0, {parameters}"))
}

#[test]
fn arguments_are_placed_as_the_metadata_says() {
    let slots = bind(LOGIC, &[OBJECT]).unwrap().unwrap().slots;
    assert!(slots.contains(&Slot { argument: Argument::Stride(Matrix::A), offset: 76, bytes: 4 }));
    let swapped = bind(LOGIC, &[&edited("AddressD", "AddressB")]).unwrap().unwrap().slots;
    assert_eq!(swapped[2], Slot { argument: Argument::Address(Matrix::B), offset: 16, bytes: 8 });
}

#[test]
fn a_symbol_is_matched_by_its_abbreviations_or_named() {
    let (one, two) = (edited("SN_K1", "TT1_2"), edited("SN_K1", "TT2_1"));
    let symbol = |logic: &str| bind(logic, &[&one, &two]).map(|bound| bound.unwrap().symbol);
    assert!(symbol(&with("ThreadTile: [2, 1]")).unwrap().ends_with("TT2_1"));
    assert!(symbol(&with("ThreadTile: [4, 4]")).unwrap_err().contains("has no kernel"));
    assert!(symbol(LOGIC).unwrap_err().contains("fits both"));
    assert!(symbol(&with("CustomKernelName: Cijk_Alik_Bljk_HHS_BH_MT16x16x1_TT1_2")).unwrap().ends_with("TT1_2"));
}

#[test]
fn a_global_split_needs_no_kernel() {
    assert_eq!(bind(&with("GlobalSplitU: 4").replace("DepthU: 1", "DepthU: 8"), &[OBJECT]), Ok(None));
}

#[test]
fn each_mismatch_is_named() {
    let cases: [(String, &[u8], &str); 7] = [
        (LOGIC.replace("DepthU: 1", "DepthU: 8"), OBJECT, "logic.yaml:8: solution 0 has no kernel"),
        (LOGIC.into(), &edited("gfx1031", "gfx1030"), "is for gfx1031 and the code objects are for gfx1030"),
        (LOGIC.into(), &edited("NumWorkGroups1", "SKItersPerWG_1"), "an argument, `SKItersPerWG_1`, that"),
        (LOGIC.replace("NumThreads: 256", "NumThreads: 64"), OBJECT, "has 256 threads"),
        (LOGIC.replace("WorkGroupMapping: 1", "WorkGroupMapping: 4"), OBJECT, "`WorkGroupMapping` of 4"),
        (LOGIC.into(), &OBJECT[..OBJECT.len() / 2], "not a whole AMD code object"),
        (LOGIC.into(), b"CCOB....", "clang-offload-bundler"),
    ];
    for (logic, object, words) in cases {
        let error = bind(&logic, &[object]).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}
