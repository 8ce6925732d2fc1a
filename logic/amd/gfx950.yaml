# CDNA 4. docs/targets.md says how the rates were modelled.
version: 1
target: gfx950
source: modelled
machine: {bytes_per_ns: 8000, helper_ns: 4000}
kernels:
  f32_large: {family: tiled, type: f32, step: matrix, tile: [128, 128, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1230, step_ps: 1130000, latency_ps: 1130000, unaligned_step_percent: 110}}
  f32_medium: {family: tiled, type: f32, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 533, step_ps: 669000, latency_ps: 669000, unaligned_step_percent: 110}}
  f32_small: {family: tiled, type: f32, step: matrix, tile: [32, 32, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 358, step_ps: 218000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_batched: {family: streamed, type: f32, tile: [4, 4, 4], rates: {launch_ns: 4000, tile_ns: 266, step_ps: 339000, latency_ps: 700000, unaligned_step_percent: 110}}
  f32_vector: {family: streamed, type: f32, layout: TN, tile: [2, 2, 8], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 247000, latency_ps: 700000, unaligned_step_percent: 110}}
  f64_large: {family: tiled, type: f64, step: matrix, tile: [128, 128, 8], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 2160, step_ps: 1150000, latency_ps: 1150000, unaligned_step_percent: 110}}
  f64_medium: {family: tiled, type: f64, step: matrix, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 765, step_ps: 669000, latency_ps: 669000, unaligned_step_percent: 110}}
  f64_small: {family: tiled, type: f64, step: matrix, tile: [32, 32, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 416, step_ps: 218000, latency_ps: 600000, unaligned_step_percent: 110}}
  f64_batched: {family: streamed, type: f64, tile: [4, 4, 2], rates: {launch_ns: 4000, tile_ns: 383, step_ps: 339000, latency_ps: 700000, unaligned_step_percent: 110}}
  c32_large: {family: tiled, type: c32, step: matrix, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 765, step_ps: 1130000, latency_ps: 1130000, unaligned_step_percent: 110}}
  c32_batched: {family: streamed, type: c32, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 208, step_ps: 170000, latency_ps: 700000, unaligned_step_percent: 110}}
  c64_large: {family: tiled, type: c64, step: matrix, tile: [64, 64, 8], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 1230, step_ps: 1150000, latency_ps: 1150000, unaligned_step_percent: 110}}
  c64_batched: {family: streamed, type: c64, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 266, step_ps: 339000, latency_ps: 700000, unaligned_step_percent: 110}}
  f16_huge: {family: tiled, type: f16, step: matrix, tile: [256, 256, 32], waves: [4, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 4020, step_ps: 931000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_large: {family: tiled, type: f16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1230, step_ps: 320000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_medium: {family: tiled, type: f16, step: matrix, tile: [64, 64, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 533, step_ps: 262000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_small: {family: tiled, type: f16, step: matrix, tile: [32, 32, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 358, step_ps: 116000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_skinny: {family: tiled, type: f16, step: matrix, tile: [64, 16, 64], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 358, step_ps: 135000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_batched: {family: streamed, type: f16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 266, step_ps: 368000, latency_ps: 737000, unaligned_step_percent: 110}}
  f16_vector: {family: streamed, type: f16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 262000, latency_ps: 700000, unaligned_step_percent: 110}}
  bf16_huge: {family: tiled, type: bf16, step: matrix, tile: [256, 256, 32], waves: [4, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 4020, step_ps: 931000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_large: {family: tiled, type: bf16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1230, step_ps: 320000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_medium: {family: tiled, type: bf16, step: matrix, tile: [64, 64, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 533, step_ps: 262000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_small: {family: tiled, type: bf16, step: matrix, tile: [32, 32, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 358, step_ps: 116000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_skinny: {family: tiled, type: bf16, step: matrix, tile: [64, 16, 64], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 358, step_ps: 135000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_batched: {family: streamed, type: bf16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 266, step_ps: 368000, latency_ps: 737000, unaligned_step_percent: 110}}
  bf16_vector: {family: streamed, type: bf16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 262000, latency_ps: 700000, unaligned_step_percent: 110}}
  i8_large: {family: tiled, type: i8, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1230, step_ps: 320000, latency_ps: 600000, unaligned_step_percent: 110}}
  i8_small: {family: tiled, type: i8, step: matrix, tile: [32, 32, 128], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 358, step_ps: 116000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3_large: {family: tiled, type: f8e4m3, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1230, step_ps: 436000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3_skinny: {family: tiled, type: f8e4m3, step: matrix, tile: [64, 16, 128], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 358, step_ps: 149000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e5m2_large: {family: tiled, type: f8e5m2, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1230, step_ps: 436000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e5m2_skinny: {family: tiled, type: f8e5m2, step: matrix, tile: [64, 16, 128], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 358, step_ps: 149000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3fnuz_large: {family: tiled, type: f8e4m3fnuz, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1230, step_ps: 262000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e5m2fnuz_large: {family: tiled, type: f8e5m2fnuz, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1230, step_ps: 262000, latency_ps: 600000, unaligned_step_percent: 110}}
