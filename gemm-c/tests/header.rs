//! The header, the pkg-config file and the features say what the Rust source does.

use std::path::Path;
use std::{env, fs};

use static_gemm::{Activation, Precision, Target, Type};

#[test]
fn the_header_is_the_generated_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut builder = cbindgen::Builder::new().with_config(cbindgen::Config::from_root_or_default(root));
    for module in ["status", "description", "handle", "gemm"] {
        builder = builder.with_src(root.join(format!("src/{module}.rs")));
    }
    let (mut generated, path) = (Vec::new(), root.join("include/static_gemm.h"));
    builder.generate().unwrap().write(&mut generated);
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let header = fs::read_to_string(path).unwrap();
    assert!(header.lines().eq(String::from_utf8(generated).unwrap().lines()), "run this test with UPDATE_HEADER=1");

    let types = Type::ALL.iter().enumerate().map(|(index, name)| format!("STATIC_GEMM_TYPE_{name} = {index},"));
    let functions =
        Activation::ALL.iter().enumerate().map(|(index, name)| format!("STATIC_GEMM_ACTIVATION_{name} = {index},"));
    let precisions =
        Precision::ALL.iter().enumerate().map(|(index, name)| format!("STATIC_GEMM_PRECISION_{name} = {index},"));
    for line in types.chain(functions).chain(precisions) {
        assert!(header.contains(&line.to_uppercase()), "the header lacks {line}");
    }
}

#[test]
fn pkg_config_has_this_version() {
    assert!(include_str!("../static-gemm.pc").contains(concat!("Version: ", env!("CARGO_PKG_VERSION"))));
}

#[test]
fn every_target_feature_is_forwarded() {
    let features = include_str!("../../Cargo.toml").lines().filter_map(|line| Some(line.split_once(" = [")?.0));
    for name in features.filter(|name| name.parse().is_ok_and(|target: Target| target != Target::Cpu)) {
        let line = format!("{name} = [\"static-gemm/{name}\"]");
        assert!(include_str!("../Cargo.toml").contains(&line), "gemm-c/Cargo.toml lacks {line}");
    }
}
