//! What each interface adds to the plain Rust call, for `f32` cubes on one thread.

use cpu_bench::ours::{INTERFACES, Task};
use cpu_bench::{Operands, best_times, set_environment};

fn main() {
    // SAFETY: no other thread has started.
    unsafe { set_environment(1) };
    println!("size,interface,ns,percent_added");
    for size in [16, 512] {
        let mut operands = Operands::<f32, f32>::new([false; 2], [size; 3], 1, 1);
        let task = Task { product: operands.product, epilogue: None, pointers: false };
        // SAFETY: the entrants are dropped before the operands, and run in turn.
        let mut entrants = unsafe { task.entrants::<f32, f32>(&INTERFACES) };
        operands.agreed_result(&mut entrants);
        let times = best_times(&mut entrants, 1);
        for ((name, _), ns) in entrants.iter().zip(&times) {
            println!("{size},{name},{ns:.1},{:.1}", 100.0 * (ns / times[0] - 1.0));
        }
    }
}
