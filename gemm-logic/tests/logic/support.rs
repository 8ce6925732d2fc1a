use static_gemm_core::{Hardware, Op, Problem, Type};
use static_gemm_logic::{Compiled, Errors, Filter, Sources};

/// Compiles a folder that holds these files. Errors have their paths within it.
pub fn compile_with(files: &[(&str, impl AsRef<[u8]>)], filter: &Filter) -> Result<Compiled, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let prefix = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    let compiled = Sources::read(folder.path(), filter).and_then(|sources| sources.compile(None));
    compiled.map_err(|errors: Errors| errors.to_string().replace(&prefix, ""))
}

pub fn compile(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Compiled, String> {
    compile_with(files, &Filter::default())
}

pub fn card(target: &str, compute_units: u32) -> Hardware<'static> {
    Hardware { target: target.parse().unwrap(), compute_units, apu: false, name: "" }
}

pub fn f32_nn(size: [u64; 3]) -> Problem {
    Problem::tight(Type::F32, Type::F32, [Op::N, Op::N], size, 1)
}
