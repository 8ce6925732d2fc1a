//! Prints a program as source that needs no header. This file has the C that all dialects share.

mod clang;
mod opencl;

use static_gemm_core::Target;
use static_gemm_core::kernel::Block;

use crate::builder::ir::{Assembly, Binary, Expr, Place, Program, Statement, Term, Ty};

pub fn source(program: &Program, symbol: &str, block: Block, target: Target) -> String {
    if target.is_opencl() {
        opencl::source(program, symbol, block)
    } else {
        clang::source(program, symbol, block, matches!(target, Target::Gfx(_)))
    }
}

fn operator(op: Binary) -> &'static str {
    match op {
        Binary::Add => "+",
        Binary::Sub => "-",
        Binary::Mul => "*",
        Binary::Div => "/",
        Binary::Rem => "%",
        Binary::And => "&",
        Binary::Or => "|",
        Binary::Xor => "^",
        Binary::Shl => "<<",
        Binary::Shr => ">>",
        Binary::Less => "<",
        Binary::AtMost => "<=",
        Binary::Equal => "==",
        Binary::Unequal => "!=",
    }
}

trait Dialect {
    /// What keeps a loop from being unrolled.
    const ROLLED: &str;

    fn ty(&mut self, ty: Ty) -> String;
    fn term(term: &Term) -> String;
    /// An expression that [`Dialect::expr`] does not print itself.
    fn own_expr(&mut self, expr: &Expr, ty: Ty) -> String;
    fn store(&mut self, place: &Place, value: &Term) -> String;
    fn assembly(&self, assembly: &Assembly) -> String;
    fn barrier(&self) -> &'static str;

    fn list(terms: &[Term]) -> String {
        terms.iter().map(Self::term).collect::<Vec<_>>().join(", ")
    }

    fn expr(&mut self, expr: &Expr, ty: Ty) -> String {
        let term = Self::term;
        match expr {
            Expr::Copy(value) => term(value),
            Expr::Binary(op, left, right) => format!("{} {} {}", term(left), operator(*op), term(right)),
            Expr::Negate(value) => format!("-{}", term(value)),
            Expr::Select(condition, then, otherwise) => {
                format!("{} ? {} : {}", term(condition), term(then), term(otherwise))
            }
            Expr::Convert(value) => format!("({}){}", self.ty(ty), term(value)),
            Expr::Builtin(function, arguments) => format!("{function}({})", Self::list(arguments)),
            _ => self.own_expr(expr, ty),
        }
    }

    fn statement(&mut self, statement: &Statement) -> String {
        let term = Self::term;
        match statement {
            Statement::Declare(local) => format!("{} {};", self.ty(local.ty), term(local)),
            Statement::Define(local, expr) => {
                format!("{} {} = {};", self.ty(local.ty), term(local), self.expr(expr, local.ty))
            }
            Statement::Assign(local, value) => format!("{} = {};", term(local), term(value)),
            Statement::Store(place, value) => self.store(place, value),
            Statement::Assembly(assembly) => self.assembly(assembly),
            Statement::Barrier => self.barrier().into(),
            Statement::If(condition) => format!("if ({}) {{", term(condition)),
            Statement::ElseIf(condition) => format!("}} else if ({}) {{", term(condition)),
            Statement::Else => "} else {".into(),
            Statement::Loop => format!("{}\nfor (;;) {{", Self::ROLLED),
            Statement::BreakUnless(condition) => format!("if (!{}) break;", term(condition)),
            Statement::End => "}".into(),
            Statement::Return => "return;".into(),
        }
    }
}
