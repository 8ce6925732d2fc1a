version: 1
target: cpu
source: modelled
kernels:
  f32_blocked: {family: blocked, type: f32}
  f64_blocked: {family: blocked, type: f64}
  c32_blocked: {family: blocked, type: c32}
  c64_blocked: {family: blocked, type: c64}
  f16_blocked: {family: blocked, type: f16}
  bf16_blocked: {family: blocked, type: bf16}
