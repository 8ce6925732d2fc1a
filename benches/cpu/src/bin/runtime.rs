//! Sizes that are known only at run time, beside the fastest of four other libraries.
//!
//! `runtime THREADS TYPES LAYOUTS SHAPES [kernels]` takes lists such as `f32,c64 NN,TN 16,4096x1x4096,8x8x8x1000`: a
//! cube, m by n by k, or that with a batch. With `kernels` it also times each kernel of the type.

use std::hint::black_box;

use cpu_bench::{Operands, fastest};
use peers::{Entrant, Product};
use static_gemm::{Complex, Device, Gemm, Input, Library, Mat, MatMut, Output, Plan, Target, bf16, f16};

#[inline(always)]
fn gemm<'a, I: Input, O: Output<I>>(product: &Product, (a, b, d): (&'a [I], &'a [I], &'a mut [O])) -> Gemm<'a, I, O> {
    let Product { transposed, size: [m, n, k], batch, .. } = *product;
    let a = if transposed[0] { Mat::row_major(a, m, k) } else { Mat::col_major(a, m, k) };
    let b = if transposed[1] { Mat::row_major(b, k, n) } else { Mat::col_major(b, k, n) };
    Gemm::new(a.batch(batch, m * k), b.batch(batch, k * n), MatMut::col_major(d, m, n).batch(batch, m * n))
}

fn compare<I: Input, O: Output<I>>(
    transposed: [bool; 2],
    size: [usize; 3],
    batch: usize,
    threads: usize,
    each_kernel: bool,
) {
    let mut operands = Operands::<I, O>::new(transposed, size, batch, threads);
    // SAFETY: the entrants are dropped before the operands, and run in turn.
    let (slices, product) = (unsafe { operands.slices() }, operands.product);
    let device = Device::cpu().with_threads(threads as u32);
    let planned = |name, plan: Plan| -> Entrant {
        let device = device.clone();
        (
            name,
            Box::new(move |times| {
                (0..times).for_each(|_| plan.run(gemm(black_box(&product), slices()), &device).unwrap())
            }),
        )
    };
    let (plan, unplanned) = (gemm(&product, slices()).plan(&device).unwrap(), device.clone());
    let run = move |times| (0..times).for_each(|_| gemm(black_box(&product), slices()).run(&unplanned).unwrap());
    let mut entrants: Vec<Entrant> = vec![("run", Box::new(run)), planned("plan", plan)];
    let kernels = Library::builtin().kernels(Target::Cpu).filter(|_| each_kernel);
    let forced = kernels.filter_map(|kernel| gemm(&product, slices()).plan_with(&device, kernel, 1).ok());
    entrants.extend(forced.map(|plan| planned(plan.kernel().name(), plan)));
    let ours = entrants.len();
    // SAFETY: as above.
    entrants.extend(unsafe { peers::at_run_time(I::TYPE.name(), product) });

    let times = operands.race(&mut entrants);
    let (peer, peer_ns) = fastest(&entrants[ours..], &times[ours..]);
    let ([m, n, k], [op_a, op_b]) = (size, transposed.map(|turned| if turned { 'T' } else { 'N' }));
    let speed = (m * n * k * batch) as f64 * if I::TYPE.is_complex() { 8.0 } else { 2.0 } / times[0];
    print!("{},{op_a}{op_b},{m}x{n}x{k},{batch},{},{speed:.1},", I::TYPE, plan.kernel().name());
    print!("{:.1},{:.1},{peer},{peer_ns:.1},{:.2}", times[0], times[1], peer_ns / times[0]);
    (2..ours).for_each(|at| print!(",{} {:.2}", entrants[at].0, peer_ns / times[at]));
    println!();
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [threads, types, layouts, shapes, rest @ ..] = &arguments[..] else {
        panic!("usage: runtime THREADS TYPES LAYOUTS SHAPES [kernels]");
    };
    println!("type,layout,size,batch,kernel,gflops,ns,planned_ns,peer,peer_ns,ratio");
    for name in types.split(',') {
        let compare = match name {
            "f32" => compare::<f32, f32>,
            "f64" => compare::<f64, f64>,
            "c32" => compare::<Complex<f32>, Complex<f32>>,
            "c64" => compare::<Complex<f64>, Complex<f64>>,
            "f16" => compare::<f16, f16>,
            "bf16" => compare::<bf16, bf16>,
            "i8" => compare::<i8, i32>,
            _ => panic!("the types are f32, f64, c32, c64, f16, bf16 and i8"),
        };
        for layout in layouts.split(',') {
            for shape in shapes.split(',') {
                let (size, batch) =
                    match shape.split('x').map(|size| size.parse().expect("a size")).collect::<Vec<_>>()[..] {
                        [size] => ([size; 3], 1),
                        [m, n, k] => ([m, n, k], 1),
                        [m, n, k, batch] => ([m, n, k], batch),
                        _ => panic!("a shape has one, three or four numbers"),
                    };
                compare(
                    [layout.starts_with('T'), layout.ends_with('T')],
                    size,
                    batch,
                    threads.parse().expect("a count"),
                    !rest.is_empty(),
                );
            }
        }
    }
}
