//! Lets loops over lanes use the host's vector and FMA instructions.

/// Runs `work`, which should be an `#[inline(always)]` closure, compiled for AVX2 and FMA if the host has them.
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        #[target_feature(enable = "avx2,fma")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the host has both features.
        return unsafe { with_avx2(work) };
    }
    work()
}
