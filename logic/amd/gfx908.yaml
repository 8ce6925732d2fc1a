# CDNA 1. docs/targets.md says how the rates were modelled.
version: 1
target: gfx908
source: modelled
machine: {bytes_per_ns: 1200, helper_ns: 4000}
kernels:
  f32_large: {family: tiled, type: f32, step: matrix, tile: [128, 128, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1670, step_ps: 1660000, latency_ps: 1660000, unaligned_step_percent: 110}}
  f32_medium: {family: tiled, type: f32, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 641, step_ps: 981000, latency_ps: 981000, unaligned_step_percent: 110}}
  f32_small: {family: tiled, type: f32, step: matrix, tile: [32, 32, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 385, step_ps: 320000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_batched: {family: streamed, type: f32, tile: [4, 4, 4], rates: {launch_ns: 4000, tile_ns: 321, step_ps: 540000, latency_ps: 1080000, unaligned_step_percent: 110}}
  f32_vector: {family: streamed, type: f32, layout: TN, tile: [2, 2, 8], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 384000, latency_ps: 768000, unaligned_step_percent: 110}}
  f64_large: {family: tiled, type: f64, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 983, step_ps: 1130000, latency_ps: 1130000, unaligned_step_percent: 110}}
  f64_small: {family: tiled, type: f64, tile: [32, 32, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 471, step_ps: 789000, latency_ps: 789000, unaligned_step_percent: 110}}
  f64_batched: {family: streamed, type: f64, tile: [4, 4, 2], rates: {launch_ns: 4000, tile_ns: 491, step_ps: 540000, latency_ps: 1080000, unaligned_step_percent: 110}}
  c32_large: {family: tiled, type: c32, step: matrix, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 983, step_ps: 1660000, latency_ps: 1660000, unaligned_step_percent: 110}}
  c32_batched: {family: streamed, type: c32, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 235, step_ps: 270000, latency_ps: 700000, unaligned_step_percent: 110}}
  c64_large: {family: tiled, type: c64, tile: [64, 64, 8], waves: [2, 2], stages: 1, rates: {launch_ns: 4000, tile_ns: 1670, step_ps: 3630000, latency_ps: 3630000, unaligned_step_percent: 110}}
  c64_batched: {family: streamed, type: c64, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 321, step_ps: 540000, latency_ps: 1080000, unaligned_step_percent: 110}}
  f16_huge: {family: tiled, type: f16, step: matrix, tile: [256, 256, 32], waves: [4, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 5760, step_ps: 3410000, latency_ps: 1710000, unaligned_step_percent: 110}}
  f16_large: {family: tiled, type: f16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1670, step_ps: 981000, latency_ps: 981000, unaligned_step_percent: 110}}
  f16_medium: {family: tiled, type: f16, step: matrix, tile: [64, 64, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 641, step_ps: 640000, latency_ps: 640000, unaligned_step_percent: 110}}
  f16_small: {family: tiled, type: f16, step: matrix, tile: [32, 32, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 385, step_ps: 235000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_skinny: {family: tiled, type: f16, step: matrix, tile: [64, 16, 64], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 385, step_ps: 261000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_batched: {family: streamed, type: f16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 321, step_ps: 626000, latency_ps: 1250000, unaligned_step_percent: 110}}
  f16_vector: {family: streamed, type: f16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 427000, latency_ps: 853000, unaligned_step_percent: 110}}
  bf16_huge: {family: tiled, type: bf16, step: matrix, tile: [256, 256, 32], waves: [4, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 5760, step_ps: 6140000, latency_ps: 3070000, unaligned_step_percent: 110}}
  bf16_large: {family: tiled, type: bf16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1670, step_ps: 1660000, latency_ps: 1660000, unaligned_step_percent: 110}}
  bf16_medium: {family: tiled, type: bf16, step: matrix, tile: [64, 64, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 641, step_ps: 981000, latency_ps: 981000, unaligned_step_percent: 110}}
  bf16_small: {family: tiled, type: bf16, step: matrix, tile: [32, 32, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 385, step_ps: 320000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_skinny: {family: tiled, type: bf16, step: matrix, tile: [64, 16, 64], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 385, step_ps: 347000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_batched: {family: streamed, type: bf16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 321, step_ps: 626000, latency_ps: 1250000, unaligned_step_percent: 110}}
  bf16_vector: {family: streamed, type: bf16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 427000, latency_ps: 853000, unaligned_step_percent: 110}}
  i8_large: {family: tiled, type: i8, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1670, step_ps: 1660000, latency_ps: 1660000, unaligned_step_percent: 110}}
  i8_small: {family: tiled, type: i8, step: matrix, tile: [32, 32, 128], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 385, step_ps: 320000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3_large: {family: tiled, type: f8e4m3, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1670, step_ps: 896000, latency_ps: 896000, unaligned_step_percent: 110}}
  f8e5m2_large: {family: tiled, type: f8e5m2, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1670, step_ps: 896000, latency_ps: 896000, unaligned_step_percent: 110}}
  f8e4m3fnuz_large: {family: tiled, type: f8e4m3fnuz, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1670, step_ps: 896000, latency_ps: 896000, unaligned_step_percent: 110}}
  f8e5m2fnuz_large: {family: tiled, type: f8e5m2fnuz, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1670, step_ps: 896000, latency_ps: 896000, unaligned_step_percent: 110}}
