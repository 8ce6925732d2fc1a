//! Square matrices whose size is a constant, on one thread, beside the fastest of five other libraries.

use std::hint::black_box;

use cpu_bench::{Operands, best_times, fastest, set_environment};
use peers::Entrant;
use static_gemm::{Device, Input, Output, SGemm, SMat, SMatMut};

fn compare<T: Input + Output<T>, const N: usize>() {
    let mut operands = Operands::<T, T>::new([false; 2], [N; 3], 1, 1);
    // SAFETY: the entrants are dropped before the operands, and run in turn.
    let (slices, device) = (unsafe { operands.slices() }, Device::cpu());
    let ours = move |times| {
        let (a, b, d) = slices();
        let (a, b): (&[[T; N]; N], &[[T; N]; N]) =
            (a.as_chunks().0.try_into().unwrap(), b.as_chunks().0.try_into().unwrap());
        let d: &mut [[T; N]; N] = d.as_chunks_mut().0.try_into().unwrap();
        for _ in 0..times {
            let (a, b) = (SMat::from_columns(black_box(a)), SMat::from_columns(black_box(b)));
            SGemm::new(a, b, SMatMut::from_columns(black_box(&mut *d))).run(&device).unwrap();
        }
    };
    let mut entrants: Vec<Entrant> = vec![("static-gemm", Box::new(ours))];
    // SAFETY: as above.
    unsafe {
        entrants.extend(peers::at_run_time(T::TYPE.name(), operands.product));
        entrants.push(peers::nalgebra(T::TYPE.name(), operands.product));
    }
    operands.agreed_result(&mut entrants);
    let times = best_times(&mut entrants, 1);
    let (peer, peer_ns) = fastest(&entrants[1..], &times[1..]);
    println!("{},{N},{:.2},{peer},{peer_ns:.2},{:.2}", T::TYPE, times[0], peer_ns / times[0]);
}

fn main() {
    // SAFETY: no other thread has started.
    unsafe { set_environment(1) };
    println!("type,size,ns,peer,peer_ns,ratio");
    macro_rules! all {
        ($($size:literal)*) => {
            $(compare::<f32, $size>();)*
            $(compare::<f64, $size>();)*
        };
    }
    peers::with_constant_sizes!(all);
}
