//! The cases for what only Hopper kernels do. A batch of thin matrices gives many tiles for little memory.

use static_gemm::{KernelConfig, Precision};
use static_gemm_core::kernel::Layout;

use crate::Spacing::{Aligned, Odd};
use crate::cases::Cases;
use crate::{Case, Level};

impl Cases {
    pub fn hopper(&mut self, compute_units: u64) {
        let KernelConfig { input, layout, .. } = self.config;
        self.widths(compute_units);
        self.turns(compute_units);
        if layout != Layout::Tn && (input.bytes() == 1 || self.config.precision() == Precision::Tf32) {
            self.transposing_copies();
        }
    }

    /// An update whose A and B are loaded where they lie, if any can be, and whose C and D are aligned or not.
    fn loaded_in_place(&mut self, size: [u64; 3]) -> Case {
        let output = self.pick(&[Aligned, Aligned, Odd]);
        self.update(size, Aligned).spaced([Aligned, Aligned, output, output])
    }

    /// A launch narrows its tiles until they fill the device. So each n up to two tiles, in steps of 8, meets a D that
    /// is tall enough for two columns of tiles to fill it, a batch that one column fills it with, or a short D.
    fn widths(&mut self, compute_units: u64) {
        let ([m, n, k], step) = (self.tile, 8 * u64::from(self.config.cluster[1]));
        // Clusters leave up to an eleventh of the compute units idle.
        let rows = (compute_units * 10 / 11 / u64::from(2 * self.config.cluster_size())).max(1);
        // Widths are 16 apart above 128, or else 8. Each gets one tall D.
        let steps_per_width = if n > 16 * step { 4 } else { 2 };
        self.group = "widths";
        for lap in 0..if self.level == Level::Thorough { 2 } else { 1 } {
            for at in 0..2 * n / step {
                let columns = (at + 1) * step - self.pick(&[0, 0, 1, 7]);
                let depth = self.pick(&[9, 9, k + 3]);
                let case = match at + lap {
                    turn if (turn + 1) % steps_per_width == 0 => self.loaded_in_place([rows * m - 3, columns, 9]),
                    turn if turn % 4 == 0 => {
                        let short = self.pick(&[5, 33, m + 1]);
                        self.loaded_in_place([short, columns, depth])
                    }
                    _ => self.loaded_in_place([9, columns, depth]).batch(2 * rows).shared(1),
                };
                self.add(case);
            }
        }
    }

    /// Warpgroups that take tiles in turn hand the ring of stages to each other. That must hold with an odd or even
    /// number of tiles, which are shorter or longer than the ring.
    fn turns(&mut self, compute_units: u64) {
        let ([m, n, k], clusters) = (self.tile, (compute_units / u64::from(self.config.cluster_size())).max(1));
        self.group = "turns";
        for lap in 0..if self.level == Level::Thorough { 2 } else { 1 } {
            for tiles in [1, 2, 3, 5] {
                for (steps, split_k) in [(1, 1), (2, 1), (7, 1), (7, 2)] {
                    // On the second lap some blocks have a tile more than others.
                    let batch = (tiles * clusters + 3 * lap).div_ceil(split_k.into());
                    let case = match steps {
                        7 => self.loaded_in_place([3, 9, 7 * k - 5]).shared(1),
                        _ => self.loaded_in_place([m - 3, 9, steps * k]).shared(0),
                    };
                    self.add_split(case.batch(batch), split_k);
                }
            }
        }
        // Whole tiles take long enough to store for the next to be multiplied meanwhile.
        let down = (3 * clusters).isqrt();
        let case = self.loaded_in_place([down * m, 3 * clusters / down * n, 2 * k]);
        self.add(case);
    }

    /// These tensor cores read only lines along k, so other layouts are copied first, in squares.
    fn transposing_copies(&mut self) {
        const SIDES: [u64; 7] = [1, 15, 17, 64, 129, 255, 272];
        self.each("transposing", 8, |all, round, spacing| {
            let first = 2 * round + usize::from(spacing == Odd);
            let case = all.update([0, 2, 5].map(|ahead| SIDES[(first + ahead) % SIDES.len()]), spacing);
            all.add(match round % 3 {
                0 => case.unguarded(),
                1 => Case { own_workspace: true, ..case.batch(3) },
                _ => case.batch(2).shared(round % 2),
            });
        });
    }
}
