# RDNA 3 and 3.5. docs/targets.md says how the rates were modelled.
version: 1
target: [gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153]
source: modelled
machine: {bytes_per_ns: 600, helper_ns: 4000}
kernels:
  f32_large: {family: tiled, type: f32, tile: [128, 128, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 727, step_ps: 653000, latency_ps: 653000, unaligned_step_percent: 110}}
  f32_medium: {family: tiled, type: f32, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 407, step_ps: 220000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_small: {family: tiled, type: f32, tile: [32, 32, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 327, step_ps: 70000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_batched: {family: streamed, type: f32, tile: [4, 4, 4], rates: {launch_ns: 4000, tile_ns: 203, step_ps: 156000, latency_ps: 700000, unaligned_step_percent: 110}}
  f32_vector: {family: streamed, type: f32, layout: TN, tile: [2, 2, 8], lanes: 32, rates: {launch_ns: 4000, tile_ns: 150, step_ps: 113000, latency_ps: 700000, unaligned_step_percent: 110}}
  f64_large: {family: tiled, type: f64, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 513, step_ps: 3530000, latency_ps: 3530000, unaligned_step_percent: 110}}
  f64_small: {family: tiled, type: f64, tile: [32, 32, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 353, step_ps: 1790000, latency_ps: 3590000, unaligned_step_percent: 110}}
  f64_batched: {family: streamed, type: f64, tile: [4, 4, 2], rates: {launch_ns: 4000, tile_ns: 257, step_ps: 569000, latency_ps: 1140000, unaligned_step_percent: 110}}
  c32_large: {family: tiled, type: c32, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 513, step_ps: 327000, latency_ps: 600000, unaligned_step_percent: 110}}
  c32_batched: {family: streamed, type: c32, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 177, step_ps: 77800, latency_ps: 700000, unaligned_step_percent: 110}}
  c64_large: {family: tiled, type: c64, tile: [32, 32, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 407, step_ps: 3530000, latency_ps: 3530000, unaligned_step_percent: 110}}
  c64_batched: {family: streamed, type: c64, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 203, step_ps: 569000, latency_ps: 1140000, unaligned_step_percent: 110}}
  f16_large: {family: tiled, type: f16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 727, step_ps: 547000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_medium: {family: tiled, type: f16, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 407, step_ps: 167000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_small: {family: tiled, type: f16, step: matrix, tile: [32, 32, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 327, step_ps: 113000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_skinny: {family: tiled, type: f16, step: matrix, tile: [64, 16, 64], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 327, step_ps: 122000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_batched: {family: streamed, type: f16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 203, step_ps: 169000, latency_ps: 700000, unaligned_step_percent: 110}}
  f16_vector: {family: streamed, type: f16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 150, step_ps: 120000, latency_ps: 700000, unaligned_step_percent: 110}}
  bf16_large: {family: tiled, type: bf16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 727, step_ps: 547000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_medium: {family: tiled, type: bf16, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 407, step_ps: 167000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_small: {family: tiled, type: bf16, step: matrix, tile: [32, 32, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 327, step_ps: 113000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_skinny: {family: tiled, type: bf16, step: matrix, tile: [64, 16, 64], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 327, step_ps: 122000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_batched: {family: streamed, type: bf16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 203, step_ps: 169000, latency_ps: 700000, unaligned_step_percent: 110}}
  bf16_vector: {family: streamed, type: bf16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 150, step_ps: 120000, latency_ps: 700000, unaligned_step_percent: 110}}
  i8_large: {family: tiled, type: i8, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 727, step_ps: 973000, latency_ps: 973000, unaligned_step_percent: 110}}
  i8_small: {family: tiled, type: i8, step: matrix, tile: [32, 32, 128], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 327, step_ps: 167000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3_large: {family: tiled, type: f8e4m3, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, rates: {launch_ns: 4000, tile_ns: 727, step_ps: 547000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e5m2_large: {family: tiled, type: f8e5m2, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, rates: {launch_ns: 4000, tile_ns: 727, step_ps: 547000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3fnuz_large: {family: tiled, type: f8e4m3fnuz, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, rates: {launch_ns: 4000, tile_ns: 727, step_ps: 547000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e5m2fnuz_large: {family: tiled, type: f8e5m2fnuz, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, rates: {launch_ns: 4000, tile_ns: 727, step_ps: 547000, latency_ps: 600000, unaligned_step_percent: 110}}
