//! What `config!` checks by const evaluation. Each check gives the message of its compile error, if there is one.

use static_gemm_core::kernel::KernelRefusal;
use static_gemm_core::{Hardware, Problem, Target};

use super::narrow::{Wanted, for_each_shelf, is_among};
use super::targets::ENABLED_TARGETS;

/// A message that const code can build, since a const panic formats only `&str`. What does not fit is left out.
pub struct Message {
    bytes: [u8; 600],
    len: usize,
}

/// `Some` message of these parts, each a method of [`Message`] and its argument.
macro_rules! message {
    ($($method:ident $part:expr),+ $(,)?) => {
        Some(Message { bytes: [0; 600], len: 0 }$(.$method($part))+)
    };
}

impl Message {
    /// The text.
    pub const fn as_str(&self) -> &str {
        match std::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }

    const fn text(mut self, text: &str) -> Self {
        if let Some((room, _)) = self.bytes.split_at_mut(self.len).1.split_at_mut_checked(text.len()) {
            room.copy_from_slice(text.as_bytes());
            self.len += text.len();
        }
        self
    }

    const fn digits(self, number: u64, radix: u64, at_least: u32) -> Self {
        let before = if number >= radix || at_least > 1 {
            self.digits(number / radix, radix, at_least.saturating_sub(1))
        } else {
            self
        };
        before.text("0123456789abcdef".split_at((number % radix) as usize).1.split_at(1).0)
    }

    const fn number(self, number: u64) -> Self {
        self.digits(number, 10, 1)
    }

    const fn target(self, target: Target) -> Self {
        match target {
            Target::Gfx(number) => self.text("gfx").digits(number as u64, 16, 3),
            Target::Sm(number) => self.text("sm").number(number as u64),
            Target::Cpu => self.text("cpu"),
            Target::OpenCl => self.text("opencl"),
            Target::OpenClCpu => self.text("opencl_cpu"),
        }
    }

    /// Such as `f16 TN 768x77x768`, as selection sees it.
    const fn gemm(self, wanted: &Wanted) -> Self {
        let Problem { input, op_a, op_b, m, n, k, batch, .. } = wanted.problem;
        let kind = self.text(input.name()).text(" ").text(op_a.name()).text(op_b.name());
        if !wanted.constant {
            return kind;
        }
        let sized = kind.text(" ").number(m).text("x").number(n).text("x").number(k);
        if batch == 1 { sized } else { sized.text(" in a batch of ").number(batch) }
    }

    const fn refusal(self, refusal: KernelRefusal) -> Self {
        match refusal.words() {
            (before, Some(number), after) => self.text(before).number(number).text(after),
            (all, None, _) => self.text(all),
        }
    }

    /// The names of the kernels that suit, on some targets or on all.
    const fn choices(mut self, (wanted, targets): (&Wanted, &[Target])) -> Self {
        let mut lead = "; choose one of ";
        for_each_shelf!(shelf in wanted.library => {
            let mut rest = if targets.is_empty() || is_among(shelf.target, targets) { shelf.kernels } else { &[] };
            while let [kernel, later @ ..] = rest {
                if wanted.suits(kernel) && self.len + kernel.name.len() < 500 {
                    (self, lead) = (self.text(lead).text(kernel.name), ", ");
                }
                rest = later;
            }
        });
        self.text(if lead.len() > 2 { "; remove `kernel`" } else { ", or remove `kernel`" })
    }
}

impl Wanted {
    /// Operands may be laid out better than tight ones, so this asks the least of a kernel.
    const fn best_case(&self) -> Problem {
        Problem { aligned_a: true, aligned_b: true, aligned_d: true, workspace: u64::MAX, ..self.problem }
    }

    const fn refusal(&self, kernel: &super::Kernel) -> Option<KernelRefusal> {
        match kernel.config.accepts(&self.best_case(), 1) {
            Err(refusal) if self.constant || !self.suits(kernel) => Some(refusal),
            _ => None,
        }
    }

    /// Whether the library has logic that this target runs, or any, and whether a kernel there accepts.
    const fn runs_on(&self, target: Option<Target>) -> (bool, bool) {
        let mut known = false;
        for_each_shelf!(shelf in self.library => {
            let asked = !matches!(target, Some(target) if !target.runs(shelf.target));
            let mut rest = if asked { shelf.kernels } else { &[] };
            known |= asked;
            while let [kernel, later @ ..] = rest {
                if self.suits(kernel) && self.refusal(kernel).is_none() {
                    return (true, true);
                }
                rest = later;
            }
        });
        (known, false)
    }

    /// The GEMM must run somewhere.
    pub const fn check_any_target(&self) -> Option<Message> {
        match self.runs_on(None) {
            (_, true) => None,
            (true, _) => message!(text "no kernel of any enabled target computes ", gemm self,
                text "; enable the feature of a target that has one, or give a `library` that does"),
            _ => message!(text "there are no kernels; enable a target's Cargo feature of static-gemm, such as `cpu`"),
        }
    }

    /// The GEMM must run on this target.
    pub const fn check_target(&self, target: Target) -> Option<Message> {
        let feature = match target.falls_back_to() {
            Some(other) if target.chip().is_none() => other,
            _ => target.feature(),
        };
        let has_feature = feature.chip().is_some() || matches!(feature, Target::Cpu);
        let back_end = match target {
            Target::Cpu => (cfg!(feature = "cpu"), "cpu"),
            Target::Gfx(_) => (cfg!(feature = "hip"), "hip"),
            Target::Sm(_) => (cfg!(feature = "cuda"), "cuda"),
            Target::OpenCl | Target::OpenClCpu => (cfg!(feature = "opencl"), "opencl"),
        };
        match self.runs_on(Some(target)) {
            (_, true) if back_end.0 => None,
            (_, true) => message!(text "nothing can launch kernels on ", target target,
                text "; enable the Cargo feature `", text back_end.1, text "` of static-gemm"),
            (true, _) => message!(text "no ", target target, text " kernel computes ", gemm self,
                text "; remove the target from `targets`, or give a `library` that has one"),
            _ if has_feature && !is_among(feature, ENABLED_TARGETS) => {
                message!(text "this GEMM must run on ", target target,
                text ", which is off; enable the Cargo feature `", target feature, text "` of static-gemm")
            }
            _ => message!(text "the `library` has no logic for ", target target,
                text "; add some, or put it over `Library::builtin()` with `Library::layered`"),
        }
    }

    /// The pinned kernel must be there, and accept the GEMM.
    pub const fn check_pinned(&self) -> Option<Message> {
        let (Some(name), mut found) = (self.pinned, false) else { return None };
        for_each_shelf!(shelf in self.library => {
            let choices = (self, std::slice::from_ref(&shelf.target));
            match self.pinned_on(shelf.target) {
                Some(pick) => match self.refusal(pick.kernel()) {
                    Some(refusal) => return message!(target shelf.target, text " kernel `", text name,
                        text "` cannot compute ", gemm self, text ": ", refusal refusal, choices choices),
                    None => found = true,
                },
                None if is_among(shelf.target, self.required) => {
                    return message!(target shelf.target, text " has no kernel `", text name, text "`", choices choices);
                }
                None => {}
            }
        });
        if found || !self.required.is_empty() {
            return None;
        }
        message!(text "no enabled target has a kernel `", text name, text "`", choices (self, &[]))
    }

    /// The logic of each required target, or else of each target, must list the size.
    pub const fn check_tuned(&self) -> Option<Message> {
        for_each_shelf!(shelf in self.library => {
            if (self.required.is_empty() || is_among(shelf.target, self.required)) && !self.is_tuned_on(shelf.target) {
                return message!(gemm self, text " is not tuned for ", target shelf.target,
                    text "; run `static-gemm tune` and give its output as `library`, name only tuned `targets`, or remove `tuned`");
            }
        });
        None
    }

    const fn is_tuned_on(&self, target: Target) -> bool {
        let hardware = Hardware { target, compute_units: target.typical_compute_units(), apu: false, name: "" };
        for_each_shelf!(shelf in self.library => {
            if shelf.logic.lists(target, &self.best_case())
                || shelf.logic.has_tensile() && matches!(shelf.find(&hardware, &self.problem), Some(found) if found.reason.is_exact())
            {
                return true;
            }
        });
        false
    }
}
