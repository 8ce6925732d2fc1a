//! Cases that pass the limits of 16 and 32 bits.

use static_gemm::{Kernel, Op, Type};

use crate::cases::{Cases, Forced};
use crate::placement::Placement;
use crate::{Case, Level, Spacing, Suite};

/// The cases for one kernel. Those that are slow to copy are only for an `example` of each kind of kernel.
pub fn of_kernel(kernel: &'static Kernel, example: bool) -> Vec<Forced> {
    let mut all = Cases::new(kernel, Level::Thorough);
    all.group = "large-ld";
    for operand in [0, 1, 3] {
        // The last column starts past 2^31 elements, or as many as make 4 to 16 GiB.
        let case = all.update([5, 5, 5], Spacing::Aligned).c_apart(false);
        let bytes = u64::from(case.type_of(operand).bytes());
        let far = (1u64 << 31).clamp((4 << 30) / bytes, (16 << 30) / bytes);
        let ld = (far / (case.stored(operand)[1] - 1) + 1).next_multiple_of(16);
        all.add(case.with_distances(operand, [ld, 0]));
    }
    all.group = "large-batch";
    for batch in [65_536, 1_000_000].into_iter().take(1 + usize::from(example)) {
        let case = all.update([2, 3, 2], Spacing::Tight).batch(batch);
        // A kernel that needs a long k would need gigabytes of A and B.
        all.add(if case.problem.k > 8 { case.shared(0).shared(1) } else { case });
    }
    if example {
        all.group = "large-stride";
        let case = all.update([5, 6, 7], Spacing::Aligned).c_apart(false).batch(2);
        let far = |case: Case, operand| {
            case.with_distances(
                operand,
                [case.distances(operand)[0], (1 << 32) / u64::from(case.type_of(operand).bytes()) + 16],
            )
        };
        all.add([0, 1, 3].into_iter().fold(case, far));
        all.group = "large-tile-count";
        for size in [[65_537 * all.tile[0], 1, 1], [1, 65_537 * all.tile[1], 1]] {
            let case = all.product(size);
            if case.problem.k <= 8 {
                all.add(case);
            }
        }
    }
    all.list
}

/// The cases for the library's own choice of kernel.
pub fn of_library() -> impl Iterator<Item = Forced> {
    let sizes = [(Type::F16, [5_326_464, 256, 48]), (Type::Bf16, [47_001, 46_000, 8])];
    sizes.into_iter().map(|(of, size)| Forced {
        group: "large-dense",
        kernel: None,
        split_k: 1,
        case: Case::new(of, of, [Op::N; 2], size),
    })
}

/// The host's free memory, where the system tells.
fn host_memory() -> Option<u64> {
    let text = std::fs::read_to_string("/proc/meminfo").ok()?;
    let available = text
        .lines()
        .find_map(|line| line.strip_prefix("MemAvailable:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok())?;
    let limit = std::fs::read_to_string("/sys/fs/cgroup/memory.max").ok().and_then(|text| text.trim().parse().ok());
    Some((available << 10).min(limit.unwrap_or(u64::MAX)))
}

/// Why the host cannot hold a case. A GPU's allocator refuses what does not fit; the host's may promise it, and then
/// end the process.
pub fn too_large(suite: &Suite<'_>, placements: &[Option<Placement>]) -> Option<String> {
    const SURELY_FREE: u64 = 1 << 30;
    let needed = placements.iter().flatten().map(|placement| placement.touched_bytes() as u64).sum::<u64>();
    if !suite.device.hardware().target.is_cpu() || needed <= SURELY_FREE {
        return None;
    }
    let room = host_memory().map_or(SURELY_FREE, |free| free / 2);
    (needed > room).then(|| format!("it needs {} MiB of memory, and {} MiB can be spared", needed >> 20, room >> 20))
}
