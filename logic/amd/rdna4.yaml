# RDNA 4. docs/targets.md says how the rates were modelled.
version: 1
target: [gfx1200, gfx1201]
source: modelled
machine: {bytes_per_ns: 640, helper_ns: 4000}
kernels:
  f32_large: {family: tiled, type: f32, tile: [128, 128, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 560000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_medium: {family: tiled, type: f32, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 391, step_ps: 189000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_small: {family: tiled, type: f32, tile: [32, 32, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 323, step_ps: 60000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_batched: {family: streamed, type: f32, tile: [4, 4, 4], rates: {launch_ns: 4000, tile_ns: 196, step_ps: 133000, latency_ps: 700000, unaligned_step_percent: 110}}
  f32_vector: {family: streamed, type: f32, layout: TN, tile: [2, 2, 8], lanes: 32, rates: {launch_ns: 4000, tile_ns: 150, step_ps: 97100, latency_ps: 700000, unaligned_step_percent: 110}}
  f64_large: {family: tiled, type: f64, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 483, step_ps: 3020000, latency_ps: 3020000, unaligned_step_percent: 110}}
  f64_small: {family: tiled, type: f64, tile: [32, 32, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 346, step_ps: 1540000, latency_ps: 3070000, unaligned_step_percent: 110}}
  f64_batched: {family: streamed, type: f64, tile: [4, 4, 2], rates: {launch_ns: 4000, tile_ns: 241, step_ps: 488000, latency_ps: 975000, unaligned_step_percent: 110}}
  c32_large: {family: tiled, type: c32, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 483, step_ps: 280000, latency_ps: 600000, unaligned_step_percent: 110}}
  c32_batched: {family: streamed, type: c32, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 173, step_ps: 66700, latency_ps: 700000, unaligned_step_percent: 110}}
  c64_large: {family: tiled, type: c64, tile: [32, 32, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 391, step_ps: 3020000, latency_ps: 3020000, unaligned_step_percent: 110}}
  c64_batched: {family: streamed, type: c64, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 196, step_ps: 488000, latency_ps: 975000, unaligned_step_percent: 110}}
  f16_large: {family: tiled, type: f16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 263000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_medium: {family: tiled, type: f16, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 391, step_ps: 85700, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_small: {family: tiled, type: f16, step: matrix, tile: [32, 32, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 323, step_ps: 62900, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_skinny: {family: tiled, type: f16, step: matrix, tile: [64, 16, 64], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 323, step_ps: 70000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_batched: {family: streamed, type: f16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 196, step_ps: 145000, latency_ps: 700000, unaligned_step_percent: 110}}
  f16_vector: {family: streamed, type: f16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 150, step_ps: 103000, latency_ps: 700000, unaligned_step_percent: 110}}
  bf16_large: {family: tiled, type: bf16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 263000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_medium: {family: tiled, type: bf16, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 391, step_ps: 85700, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_small: {family: tiled, type: bf16, step: matrix, tile: [32, 32, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 323, step_ps: 62900, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_skinny: {family: tiled, type: bf16, step: matrix, tile: [64, 16, 64], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 323, step_ps: 70000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_batched: {family: streamed, type: bf16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 196, step_ps: 145000, latency_ps: 700000, unaligned_step_percent: 110}}
  bf16_vector: {family: streamed, type: bf16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 150, step_ps: 103000, latency_ps: 700000, unaligned_step_percent: 110}}
  i8_large: {family: tiled, type: i8, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 263000, latency_ps: 600000, unaligned_step_percent: 110}}
  i8_small: {family: tiled, type: i8, step: matrix, tile: [32, 32, 128], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 323, step_ps: 62900, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3_large: {family: tiled, type: f8e4m3, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 263000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3_skinny: {family: tiled, type: f8e4m3, step: matrix, tile: [64, 16, 128], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 323, step_ps: 70000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e5m2_large: {family: tiled, type: f8e5m2, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 263000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e5m2_skinny: {family: tiled, type: f8e5m2, step: matrix, tile: [64, 16, 128], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 323, step_ps: 70000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3fnuz_large: {family: tiled, type: f8e4m3fnuz, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 251000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e5m2fnuz_large: {family: tiled, type: f8e5m2fnuz, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 251000, latency_ps: 600000, unaligned_step_percent: 110}}
