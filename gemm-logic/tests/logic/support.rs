use static_gemm_core::{Hardware, Op, Problem, Type};
use static_gemm_logic::{Compiled, Errors, Filter, Sources};

/// Compiles a folder that holds these files. Errors have their paths within it.
pub fn compile_with(files: &[(impl AsRef<str>, impl AsRef<[u8]>)], filter: &Filter) -> Result<Compiled, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name.as_ref());
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let prefix = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    let compiled = Sources::read(folder.path(), filter).and_then(|sources| sources.compile(None));
    compiled.map_err(|errors: Errors| errors.to_string().replace(&prefix, ""))
}

pub fn compile(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Compiled, String> {
    compile_with(files, &Filter::default())
}

pub fn card(target: &str, compute_units: u32) -> Hardware<'static> {
    Hardware { target: target.parse().unwrap(), compute_units, apu: false, name: "" }
}

pub fn f32_nn(size: [u64; 3]) -> Problem {
    Problem::tight(Type::F32, Type::F32, [Op::N, Op::N], size, 1)
}

/// A file of Tensile's for f32 NN, with one line for each slot, each solution and each row.
#[derive(Clone)]
pub struct Tensile {
    pub architecture: String,
    pub problem_type: String,
    /// What each has besides, or in place of, a plain solution's keys.
    pub solutions: Vec<String>,
    pub rows: Vec<([u32; 4], usize, f64)>,
    /// The slots from 10 on.
    pub tail: Vec<&'static str>,
}

impl Tensile {
    pub fn classic(solutions: &[&str], rows: &[([u32; 4], usize, f64)]) -> Self {
        Self {
            architecture: "gfx90a".into(),
            problem_type: "DataType: 0, TransposeA: false, TransposeB: false".into(),
            solutions: solutions.iter().map(ToString::to_string).collect(),
            rows: rows.to_vec(),
            tail: Vec::new(),
        }
    }

    pub fn lite(kind: &'static str, solutions: &[&str], rows: &[([u32; 4], usize, f64)]) -> Self {
        let classic = Self::classic(solutions, rows);
        Self {
            problem_type: classic.problem_type.clone() + ", UseBias: 0",
            tail: vec!["DeviceEfficiency", kind],
            ..classic
        }
    }

    /// One solution for one size, which in a classic file serves every other size too.
    pub fn single() -> Self {
        Self::classic(&[""], &[([64, 64, 1, 64], 0, 1.0)])
    }

    pub fn on(self, architecture: &str) -> Self {
        Self { architecture: architecture.into(), ..self }
    }

    pub fn with_tail(self, tail: &[&'static str]) -> Self {
        Self { tail: tail.to_vec(), ..self }
    }

    pub fn of(self, more: &str) -> Self {
        Self { problem_type: format!("{}, {more}", self.problem_type), ..self }
    }

    /// The solutions start on line 7.
    pub fn text(&self) -> String {
        const PLAIN: [&str; 6] = [
            "MacroTile0: 64",
            "MacroTile1: 32",
            "DepthU: 8",
            "NumThreads: 64",
            "GlobalLoadVectorWidthA: 1",
            "GlobalReadVectorWidthA: 1",
        ];
        let solution = |own: &String| {
            let plain = PLAIN.into_iter().filter(|pair| !own.contains(pair.split_inclusive(':').next().unwrap()));
            format!("  - {{{}, {own}}}\n", plain.collect::<Vec<_>>().join(", "))
        };
        let solutions: String = self.solutions.iter().map(solution).collect();
        let rows: String =
            self.rows.iter().map(|(size, at, speed)| format!("  - [{size:?}, [{at}, {speed:?}]]\n")).collect();
        let tail: String = self.tail.iter().map(|slot| format!("- {slot}\n")).collect();
        let (architecture, problem_type) = (&self.architecture, &self.problem_type);
        let head = format!(
            "- {{MinimumRequiredVersion: 4.33.0}}\n- name\n- {architecture}\n- [Device 0]\n- {{{problem_type}}}"
        );
        format!("{head}\n-\n{solutions}- [2, 3, 0, 1]\n-\n{rows}- null\n- null\n{tail}")
    }

    pub fn compiled(&self) -> Compiled {
        compile(&[("a.yaml", self.text())]).unwrap()
    }
}

/// A file of decision trees: solution 0 if m is at most 100, else 1 if m is a multiple of 64, else 2. All need k < 1000.
pub const TREES: &str = "ArchitectureName: gfx90a
LibraryType: DecisionTree
PerfMetric: ExperimentalDTree
ProblemType: {DataType: 0, TransposeA: false, TransposeB: true}
Library:
- region: [{index: 3, type: SizeInRange, value: {min: 0, max: 1000}}]
  features: [{type: FreeSizeA, index: 0}, {type: Tile0Granularity, value: 0.015625}]
  fallback: 2
  trees:
  - solution: 0
    tree: [{featureIdx: 0, threshold: 100.0, nextIdxLTE: -2, nextIdxGT: -1}]
  - solution: 1
    tree:
    - {featureIdx: 0, threshold: 0.0, nextIdxLTE: -1, nextIdxGT: 1}
    - {featureIdx: 1, threshold: 0.9999, nextIdxLTE: -1, nextIdxGT: -2}
Solutions:
- &plain {MacroTile0: 64, MacroTile1: 64, DepthU: 8, NumThreads: 64, GlobalReadVectorWidth: 1}
- {MacroTile0: 64, MacroTile1: 64, DepthU: 8, NumThreads: 64, GlobalReadVectorWidth: 1, AssertFree1ElementMultiple: 2}
- *plain
";

/// hipBLASLt's newer shape.
pub const MAP_SHAPED: &str = "MinimumRequiredVersion: 5.0.0
ScheduleName: gfx950
ArchitectureName: gfx950
CUCount: null
ProblemType: {DataType: 0, TransposeA: 0, TransposeB: 0, UseBias: 0}
DefaultSolution: {DepthU: 16, GlobalReadVectorWidthA: 4, AssertSummationElementMultiple: 8, StreamK: 0}
Solutions:
- {MacroTile0: 64, MacroTile1: 64}
- {MacroTile0: 16, MacroTile1: 16, AssertSummationElementMultiple: 1}
IndexOrder: [2, 3, 0, 1]
ExactLogic:
- [[64, 64, 1, 64], [0, 0.0]]
- [[64, 64, 1, 4096], [1, 0.0]]
RangeLogic: null
PerfMetric: DeviceEfficiency
LibraryType: GridBased
";
