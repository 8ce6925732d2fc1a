# CDNA 2. docs/targets.md says how the rates were modelled.
version: 1
target: gfx90a
source: modelled
machine: {bytes_per_ns: 1600, helper_ns: 4000}
kernels:
  f32_large: {family: tiled, type: f32, step: matrix, tile: [128, 128, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 1470000, latency_ps: 1470000, unaligned_step_percent: 110}}
  f32_medium: {family: tiled, type: f32, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 601, step_ps: 866000, latency_ps: 866000, unaligned_step_percent: 110}}
  f32_small: {family: tiled, type: f32, step: matrix, tile: [32, 32, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 375, step_ps: 282000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_batched: {family: streamed, type: f32, tile: [4, 4, 4], rates: {launch_ns: 4000, tile_ns: 301, step_ps: 439000, latency_ps: 878000, unaligned_step_percent: 110}}
  f32_vector: {family: streamed, type: f32, layout: TN, tile: [2, 2, 8], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 320000, latency_ps: 700000, unaligned_step_percent: 110}}
  f64_large: {family: tiled, type: f64, step: matrix, tile: [128, 128, 8], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 2710, step_ps: 885000, latency_ps: 885000, unaligned_step_percent: 110}}
  f64_medium: {family: tiled, type: f64, step: matrix, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 902, step_ps: 565000, latency_ps: 600000, unaligned_step_percent: 110}}
  f64_small: {family: tiled, type: f64, step: matrix, tile: [32, 32, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 451, step_ps: 207000, latency_ps: 600000, unaligned_step_percent: 110}}
  f64_batched: {family: streamed, type: f64, tile: [4, 4, 2], rates: {launch_ns: 4000, tile_ns: 451, step_ps: 439000, latency_ps: 878000, unaligned_step_percent: 110}}
  c32_large: {family: tiled, type: c32, step: matrix, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 902, step_ps: 1470000, latency_ps: 1470000, unaligned_step_percent: 110}}
  c32_batched: {family: streamed, type: c32, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 225, step_ps: 220000, latency_ps: 700000, unaligned_step_percent: 110}}
  c64_large: {family: tiled, type: c64, step: matrix, tile: [64, 64, 8], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 885000, latency_ps: 885000, unaligned_step_percent: 110}}
  c64_batched: {family: streamed, type: c64, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 301, step_ps: 439000, latency_ps: 878000, unaligned_step_percent: 110}}
  f16_huge: {family: tiled, type: f16, step: matrix, tile: [256, 256, 32], waves: [4, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 5120, step_ps: 3010000, latency_ps: 1510000, unaligned_step_percent: 110}}
  f16_large: {family: tiled, type: f16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 866000, latency_ps: 866000, unaligned_step_percent: 110}}
  f16_medium: {family: tiled, type: f16, step: matrix, tile: [64, 64, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 601, step_ps: 565000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_small: {family: tiled, type: f16, step: matrix, tile: [32, 32, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 375, step_ps: 207000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_skinny: {family: tiled, type: f16, step: matrix, tile: [64, 16, 64], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 375, step_ps: 231000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_batched: {family: streamed, type: f16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 301, step_ps: 477000, latency_ps: 954000, unaligned_step_percent: 110}}
  f16_vector: {family: streamed, type: f16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 339000, latency_ps: 700000, unaligned_step_percent: 110}}
  bf16_huge: {family: tiled, type: bf16, step: matrix, tile: [256, 256, 32], waves: [4, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 5120, step_ps: 3010000, latency_ps: 1510000, unaligned_step_percent: 110}}
  bf16_large: {family: tiled, type: bf16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 866000, latency_ps: 866000, unaligned_step_percent: 110}}
  bf16_medium: {family: tiled, type: bf16, step: matrix, tile: [64, 64, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 601, step_ps: 565000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_small: {family: tiled, type: bf16, step: matrix, tile: [32, 32, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 375, step_ps: 207000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_skinny: {family: tiled, type: bf16, step: matrix, tile: [64, 16, 64], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 375, step_ps: 231000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_batched: {family: streamed, type: bf16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 301, step_ps: 477000, latency_ps: 954000, unaligned_step_percent: 110}}
  bf16_vector: {family: streamed, type: bf16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 339000, latency_ps: 700000, unaligned_step_percent: 110}}
  i8_large: {family: tiled, type: i8, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 1470000, latency_ps: 1470000, unaligned_step_percent: 110}}
  i8_small: {family: tiled, type: i8, step: matrix, tile: [32, 32, 128], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 375, step_ps: 282000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3_large: {family: tiled, type: f8e4m3, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 791000, latency_ps: 791000, unaligned_step_percent: 110}}
  f8e5m2_large: {family: tiled, type: f8e5m2, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 791000, latency_ps: 791000, unaligned_step_percent: 110}}
  f8e4m3fnuz_large: {family: tiled, type: f8e4m3fnuz, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 791000, latency_ps: 791000, unaligned_step_percent: 110}}
  f8e5m2fnuz_large: {family: tiled, type: f8e5m2fnuz, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 791000, latency_ps: 791000, unaligned_step_percent: 110}}
