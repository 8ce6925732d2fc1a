# For tests/precision.rs. The second kernel is the faster.
version: 1
target: sm90
source: modelled
kernels:
  exact: {family: tiled, type: f32, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {step_ps: 900000}}
  three: {family: hopper, type: f32, step: bf16x3, tile: [64, 64, 64], stages: 2}
