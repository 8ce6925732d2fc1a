//! Selects from a rocBLAS logic file, for a card that the file does not name, at compile time and at run time.

use static_gemm::{Hardware, Logic, Op, Problem, Selection, Target, Type, include_logic};

static LOGIC: Logic = include_logic!("examples/logic/tensile", retarget = [gfx1030 => gfx1031]);

const CARD: Hardware = Hardware { target: Target::Gfx(0x1031), compute_units: 20, apu: false, name: "" };

const fn select(size: [u64; 3]) -> Option<Selection> {
    LOGIC.select(&CARD, &Problem::tight(Type::F16, Type::F16, [Op::T, Op::N], size, 1))
}

const LARGE: Option<Selection> = select([4096; 3]);

fn main() {
    for found in [LARGE, select([768, 77, 768]), select([768, 78, 768])].into_iter().flatten() {
        let solution = LOGIC.solution(found.id);
        println!("solution {} of {}, tile {:?}: {}", solution.position, solution.file, solution.tile, found.reason);
    }
}
