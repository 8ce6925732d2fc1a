# Logic in our own format: one kernel, and one size that always takes it.
version: 1
target: cpu
source: modelled
kernels:
  deep_blocks: {family: blocked, type: f32, tile: [64, 768, 768]}
sizes:
  - {kernel: deep_blocks, op: TN, size: [768, 77, 768]}
