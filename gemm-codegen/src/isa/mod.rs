//! Named instructions. These wrappers and the printer hold all of the generator's source text.
//!
//! This file has what every GPU can do, under one name.

pub mod amd;
pub mod hopper;
pub mod nvidia;

use static_gemm_core::{MatrixUnit, Target};

use crate::builder::{Builder, Scalar, Val};

impl Builder {
    /// This target's name for a builtin. The printer defines those of OpenCL's that are in capitals.
    fn among(&self, [amd, nvidia, opencl]: [&'static str; 3]) -> &'static str {
        match self.chip.target {
            Target::Gfx(_) => amd,
            Target::Sm(_) => nvidia,
            _ => opencl,
        }
    }

    /// The thread's index in its block.
    pub fn thread(&self) -> Val<'_> {
        let name = self.among(["__builtin_amdgcn_workitem_id_x", "__nvvm_read_ptx_sreg_tid_x", "THREAD"]);
        self.builtin(name, Scalar::U32, &[])
    }

    /// The block's index in the launch.
    pub fn block(&self) -> Val<'_> {
        let name = self.among(["__builtin_amdgcn_workgroup_id_x", "__nvvm_read_ptx_sreg_ctaid_x", "BLOCK"]);
        self.builtin(name, Scalar::U32, &[])
    }

    /// Waits for the kernel before this one, and lets the one after it get ready. Every kernel does so before it
    /// touches memory, so that the launches of one call can overlap on chips that allow it.
    pub fn follow_previous_kernel(&self) {
        if self.chip.matrix == MatrixUnit::Hopper {
            self.assembly("griddepcontrol.wait; griddepcontrol.launch_dependents;", &[], &[], &[]);
        }
    }
}

impl<'k> Val<'k> {
    /// `self * factor + addend`, rounded once, or twice on an OpenCL device where that is faster. Integers wrap.
    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        match self.scalar() {
            _ if self.k.is_opencl() => self.k.builtin("MULTIPLY_ADD", self.ty(), &[self, factor, addend]),
            Scalar::F32 => self.k.builtin("__builtin_fmaf", Scalar::F32, &[self, factor, addend]),
            Scalar::F64 => self.k.builtin("__builtin_fma", Scalar::F64, &[self, factor, addend]),
            _ => self * factor + addend,
        }
    }

    /// The same condition, with the code that it guards moved out of the usual path.
    pub fn rarely(self) -> Self {
        if self.known().is_some() || self.k.is_opencl() {
            self
        } else {
            self.k.builtin("__builtin_expect", Scalar::Bool, &[self, self.k.bool(false)])
        }
    }

    /// The same word, which the compiler must take as new here. What derives from it then cannot be hoisted out of a
    /// loop, to sit in registers that the sums need.
    pub fn anew(self) -> Self {
        if self.k.is_opencl() {
            return self;
        }
        let held = self.k.var(self);
        self.k.assembly("", &[], &[held], &[]);
        held.get()
    }

    /// Two to the power of an `f32`, within two units in the last place, or OpenCL's three.
    pub fn exp2(self) -> Self {
        let name = self.k.among(["__builtin_amdgcn_exp2f", "__nvvm_ex2_approx_ftz_f", "exp2"]);
        self.k.builtin(name, Scalar::F32, &[self])
    }

    /// The reciprocal of an `f32`, within one unit in the last place, or OpenCL's three.
    pub fn reciprocal(self) -> Self {
        let name = self.k.among(["__builtin_amdgcn_rcpf", "__nvvm_rcp_approx_ftz_f", "RECIPROCAL"]);
        self.k.builtin(name, Scalar::F32, &[self])
    }

    /// This word in the lane whose index differs from ours by the bits of `mask`.
    pub fn exchange(self, mask: u32) -> Self {
        let k = self.k;
        if k.is_amd() {
            let source = ((k.thread() % k.chip.wave) ^ mask) * 4;
            k.builtin("__builtin_amdgcn_ds_bpermute", Scalar::U32, &[source, self])
        } else {
            k.builtin("__nvvm_shfl_sync_bfly_i32", Scalar::U32, &[k.u32(u32::MAX), self, k.u32(mask), k.u32(31)])
        }
    }

    /// The `f32` with the value of the `f16` in the low half of this word.
    pub fn widen_f16(self) -> Self {
        if self.k.is_opencl() {
            self.k.builtin("FROM_HALF", Scalar::F32, &[self])
        } else {
            self.to(Scalar::U16).bits_as(Scalar::F16).to(Scalar::F32)
        }
    }

    /// This `f32` and `high`, rounded to nearest even, as the two `f16` of a word.
    pub fn f16_pair(self, high: Self) -> Self {
        if self.k.is_opencl() {
            self.k.builtin("TO_HALVES", Scalar::U32, &[self, high])
        } else if self.k.is_amd() {
            self.k.vector(&[self.to(Scalar::F16), high.to(Scalar::F16)]).bits_as(Scalar::U32)
        } else {
            self.k.pure_assembly("cvt.rn.f16x2.f32 %0, %1, %2;", &[Scalar::U32], &[high, self])[0]
        }
    }

    /// This `f32` and `high`, rounded to nearest even, as the two `bf16` of a word.
    pub fn bf16_pair(self, high: Self) -> Self {
        if self.k.is_nvidia() {
            return self.k.pure_assembly("cvt.rn.bf16x2.f32 %0, %1, %2;", &[Scalar::U32], &[high, self])[0];
        }
        let [low, high] = [self, high].map(|value| {
            let bits = value.bits_as(Scalar::U32);
            value.equals(value).pick(bits + 0x7fff + ((bits >> 16) & 1), 0x7fc0_0000)
        });
        (low >> 16) | (high & 0xffff_0000)
    }
}
