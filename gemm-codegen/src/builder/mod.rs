//! The staged builder. Running a kernel's Rust code records a program; nothing is computed.
//!
//! Rust's own loops and conditions run while recording, so they unroll and specialise. The builder's
//! ([`Builder::when`], [`Builder::count`], ...) run on the GPU.

pub mod ir;
mod value;

use std::cell::{Cell, RefCell};

use ir::{Assembly, Expr, Place, Program, Source, Statement, Term};
pub use ir::{Scalar, Space, Ty};
use static_gemm_core::kernel::args::{Fields, Kind};
use static_gemm_core::{Chip, Target};
pub use value::{Operand, Val, Var};

pub struct Builder {
    pub chip: &'static Chip,
    program: RefCell<Program>,
    locals: Cell<u32>,
}

impl Builder {
    pub fn new(chip: &'static Chip) -> Self {
        Self { chip, program: RefCell::new(Program { resident_blocks: 1, ..Program::default() }), locals: Cell::new(0) }
    }

    pub fn finish(self) -> Program {
        self.program.into_inner()
    }

    pub fn is_amd(&self) -> bool {
        matches!(self.chip.target, Target::Gfx(_))
    }

    pub fn is_nvidia(&self) -> bool {
        matches!(self.chip.target, Target::Sm(_))
    }

    pub fn is_opencl(&self) -> bool {
        self.chip.target.is_opencl()
    }

    fn push(&self, statement: Statement) {
        self.program.borrow_mut().statements.push(statement);
    }

    fn local(&self, ty: Ty) -> Term {
        Term { source: Source::Local(self.locals.replace(self.locals.get() + 1)), ty }
    }

    fn define(&self, ty: impl Into<Ty>, expr: Expr) -> Val<'_> {
        let term = self.local(ty.into());
        self.push(Statement::Define(term, expr));
        Val { k: self, term }
    }

    /// Declares the kernel's arguments.
    pub fn arguments<'k, A: Fields<Val<'k>>>(&'k self) -> A {
        A::declare(&mut |kind| {
            let scalar = match kind {
                Kind::Pointer => Scalar::Pointer,
                Kind::U64 => Scalar::U64,
                Kind::U32 => Scalar::U32,
            };
            let arguments = &mut self.program.borrow_mut().arguments;
            arguments.push(scalar);
            Val { k: self, term: Term { source: Source::Argument(arguments.len() as u32 - 1), ty: scalar.into() } }
        })
    }

    /// Declares a tensor map, which comes before the other arguments, and gives its address.
    pub fn tensor_map(&self) -> Val<'_> {
        let index = self.program.borrow().tensor_maps;
        self.program.borrow_mut().tensor_maps += 1;
        self.define(Scalar::U64, Expr::TensorMap(index))
    }

    /// Asks the compiler to leave registers for this many blocks on a compute unit.
    pub fn keep_resident(&self, blocks: u32) {
        self.program.borrow_mut().resident_blocks = blocks.max(1);
    }

    /// Gives each thread this much of [`Space::Private`].
    pub fn reserve_private(&self, bytes: u32) {
        self.program.borrow_mut().private_bytes = bytes;
    }

    /// Says that the threads of a block share nothing.
    pub fn ungroup(&self) {
        self.program.borrow_mut().ungrouped = true;
    }

    pub fn constant(&self, scalar: Scalar, bits: u64) -> Val<'_> {
        Val { k: self, term: Term { source: Source::Constant(bits), ty: scalar.into() } }
    }

    pub fn bool(&self, value: bool) -> Val<'_> {
        self.constant(Scalar::Bool, value.into())
    }

    pub fn u32(&self, value: u32) -> Val<'_> {
        self.constant(Scalar::U32, value.into())
    }

    pub fn vector<'k>(&'k self, lanes: &[Val<'k>]) -> Val<'k> {
        match lanes {
            [only] => *only,
            _ => self.define(lanes[0].scalar().times(lanes.len() as u32), Expr::Vector(terms(lanes))),
        }
    }

    pub fn var<'k>(&'k self, initial: Val<'k>) -> Var<'k> {
        Var(self.define(initial.term.ty, Expr::Copy(initial.term)))
    }

    pub fn load<'k>(&'k self, space: Space, address: Val<'k>, ty: impl Into<Ty>, align: u32) -> Val<'k> {
        self.define(ty, Expr::Load(Place { space, address: address.term, align }))
    }

    pub fn store(&self, space: Space, address: Val, value: Val, align: u32) {
        self.push(Statement::Store(Place { space, address: address.term, align }, value.term));
    }

    pub fn shared_base(&self) -> Val<'_> {
        self.define(Scalar::U32, Expr::SharedBase)
    }

    /// Waits for the whole block, and orders its accesses to shared memory.
    pub fn barrier(&self) {
        self.push(Statement::Barrier);
    }

    /// Calls a compiler builtin. Only the wrappers in `isa` name one.
    pub fn builtin<'k>(&'k self, name: &'static str, result: impl Into<Ty>, arguments: &[Val<'k>]) -> Val<'k> {
        self.define(result, Expr::Builtin(name, terms(arguments)))
    }

    /// Assembly that is a pure function of its inputs. Only the wrappers in `isa` write any.
    pub fn pure_assembly<'k>(&'k self, text: &str, outputs: &[Scalar], inputs: &[Val<'k>]) -> Vec<Val<'k>> {
        self.assemble(text, outputs, &[], inputs, false)
    }

    /// Assembly with effects, which stays in order.
    pub fn assembly<'k>(
        &'k self,
        text: &str,
        outputs: &[Scalar],
        updated: &[Var<'k>],
        inputs: &[Val<'k>],
    ) -> Vec<Val<'k>> {
        self.assemble(text, outputs, updated, inputs, true)
    }

    fn assemble(&self, text: &str, outputs: &[Scalar], updated: &[Var], inputs: &[Val], ordered: bool) -> Vec<Val<'_>> {
        let outputs: Vec<_> = outputs.iter().map(|&scalar| self.local(scalar.into())).collect();
        outputs.iter().for_each(|&term| self.push(Statement::Declare(term)));
        let results = outputs.iter().map(|&term| Val { k: self, term }).collect();
        let updated = updated.iter().map(|var| var.0.term).collect();
        self.push(Statement::Assembly(Assembly {
            text: text.into(),
            outputs,
            updated,
            inputs: terms(inputs),
            ordered,
        }));
        results
    }

    pub fn when(&self, condition: Val, body: impl FnOnce()) {
        self.push(Statement::If(condition.term));
        body();
        self.push(Statement::End);
    }

    pub fn either(&self, condition: Val, then: impl FnOnce(), otherwise: impl FnOnce()) {
        self.push(Statement::If(condition.term));
        then();
        self.push(Statement::Else);
        otherwise();
        self.push(Statement::End);
    }

    /// Runs `arm(i)` for the first condition that holds or, if none does, `arm(conditions.len())`.
    /// Every arm gives values of the same types. Arms that constant conditions rule out are not recorded.
    pub fn first_of<'k>(&'k self, conditions: &[Val<'k>], mut arm: impl FnMut(usize) -> Vec<Val<'k>>) -> Vec<Val<'k>> {
        let last = conditions.iter().position(|c| c.known() == Some(1)).unwrap_or(conditions.len());
        let open: Vec<_> = (0..last).filter(|&i| conditions[i].known().is_none()).collect();
        if open.is_empty() {
            return arm(last);
        }
        let start = self.program.borrow().statements.len();
        let mut results = Vec::new();
        for &i in open.iter().chain([&last]) {
            self.push(match i {
                _ if i == last => Statement::Else,
                _ if i == open[0] => Statement::If(conditions[i].term),
                _ => Statement::ElseIf(conditions[i].term),
            });
            let values = arm(i);
            if i == open[0] {
                results = values.iter().map(|value| self.local(value.term.ty)).collect();
            }
            assert!(values.iter().map(|v| v.term.ty).eq(results.iter().map(|r| r.ty)), "the arms' types differ");
            results.iter().zip(values).for_each(|(&result, value)| self.push(Statement::Assign(result, value.term)));
        }
        self.push(Statement::End);
        self.program.borrow_mut().statements.splice(start..start, results.iter().copied().map(Statement::Declare));
        results.into_iter().map(|term| Val { k: self, term }).collect()
    }

    /// `if` as an expression.
    pub fn choose<'k>(
        &'k self,
        condition: Val<'k>,
        mut then: impl FnMut() -> Vec<Val<'k>>,
        mut otherwise: impl FnMut() -> Vec<Val<'k>>,
    ) -> Vec<Val<'k>> {
        self.first_of(&[condition], |arm| if arm == 0 { then() } else { otherwise() })
    }

    /// Runs `arm(index)` for an index below `arms`. This is how registers are indexed at run time.
    pub fn switch<'k>(&'k self, index: Val<'k>, arms: usize, arm: impl FnMut(usize) -> Vec<Val<'k>>) -> Vec<Val<'k>> {
        let conditions: Vec<_> = (0..arms as u32 - 1).map(|i| index.equals(i)).collect();
        self.first_of(&conditions, arm)
    }

    /// A loop that is never unrolled.
    pub fn repeat_while<'k>(&'k self, condition: impl FnOnce() -> Val<'k>, body: impl FnOnce()) {
        self.push(Statement::Loop);
        let holds = condition();
        self.push(Statement::BreakUnless(holds.term));
        body();
        self.push(Statement::End);
    }

    /// `for i in (start..end).step_by(step)`.
    pub fn count<'k>(
        &'k self,
        start: Val<'k>,
        end: impl Operand<'k>,
        step: impl Operand<'k>,
        body: impl FnOnce(Val<'k>),
    ) {
        let index = self.var(start);
        self.repeat_while(
            || index.get().below(end),
            || {
                body(index.get());
                index.set(index.get() + step);
            },
        );
    }

    /// Ends the threads for which the condition holds.
    pub fn exit_if(&self, condition: Val) {
        self.when(condition, || self.push(Statement::Return));
    }
}

fn terms(values: &[Val]) -> Vec<Term> {
    values.iter().map(|value| value.term).collect()
}
