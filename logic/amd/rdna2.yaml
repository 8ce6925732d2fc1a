# RDNA 2, and the RDNA 1 chips with dot products. docs/targets.md says how the rates were modelled.
version: 1
target: [gfx1011, gfx1012, gfx1030, gfx1031, gfx1032, gfx1033, gfx1034, gfx1035, gfx1036]
source: modelled
machine: {bytes_per_ns: 400, helper_ns: 4000}
kernels:
  f32_large: {family: tiled, type: f32, tile: [128, 128, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 765, step_ps: 1180000, latency_ps: 1180000, unaligned_step_percent: 110}}
  f32_medium: {family: tiled, type: f32, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 416, step_ps: 356000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_small: {family: tiled, type: f32, tile: [32, 32, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 329, step_ps: 105000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_batched: {family: streamed, type: f32, tile: [4, 4, 4], rates: {launch_ns: 4000, tile_ns: 208, step_ps: 184000, latency_ps: 700000, unaligned_step_percent: 110}}
  f32_vector: {family: streamed, type: f32, layout: TN, tile: [2, 2, 8], lanes: 32, rates: {launch_ns: 4000, tile_ns: 150, step_ps: 131000, latency_ps: 700000, unaligned_step_percent: 110}}
  f64_large: {family: tiled, type: f64, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 533, step_ps: 1990000, latency_ps: 1990000, unaligned_step_percent: 110}}
  f64_small: {family: tiled, type: f64, tile: [32, 32, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 358, step_ps: 1030000, latency_ps: 2050000, unaligned_step_percent: 110}}
  f64_batched: {family: streamed, type: f64, tile: [4, 4, 2], rates: {launch_ns: 4000, tile_ns: 266, step_ps: 388000, latency_ps: 776000, unaligned_step_percent: 110}}
  c32_large: {family: tiled, type: c32, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 533, step_ps: 589000, latency_ps: 600000, unaligned_step_percent: 110}}
  c32_batched: {family: streamed, type: c32, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 179, step_ps: 92100, latency_ps: 700000, unaligned_step_percent: 110}}
  c64_large: {family: tiled, type: c64, tile: [32, 32, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 416, step_ps: 1990000, latency_ps: 1990000, unaligned_step_percent: 110}}
  c64_batched: {family: streamed, type: c64, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 208, step_ps: 388000, latency_ps: 776000, unaligned_step_percent: 110}}
  f16_large: {family: tiled, type: f16, step: dot, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 765, step_ps: 1180000, latency_ps: 1180000, unaligned_step_percent: 110}}
  f16_medium: {family: tiled, type: f16, step: dot, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 416, step_ps: 356000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_small: {family: tiled, type: f16, step: dot, tile: [32, 32, 32], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 329, step_ps: 105000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_skinny: {family: tiled, type: f16, step: dot, tile: [64, 16, 32], waves: [2, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 329, step_ps: 110000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_batched: {family: streamed, type: f16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 208, step_ps: 213000, latency_ps: 700000, unaligned_step_percent: 110}}
  f16_vector: {family: streamed, type: f16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 150, step_ps: 145000, latency_ps: 700000, unaligned_step_percent: 110}}
  bf16_large: {family: tiled, type: bf16, tile: [128, 128, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 765, step_ps: 1150000, latency_ps: 1150000, unaligned_step_percent: 110}}
  bf16_medium: {family: tiled, type: bf16, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 416, step_ps: 342000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_small: {family: tiled, type: bf16, tile: [32, 32, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 329, step_ps: 98200, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_skinny: {family: tiled, type: bf16, tile: [64, 16, 16], waves: [2, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 329, step_ps: 101000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_batched: {family: streamed, type: bf16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 208, step_ps: 213000, latency_ps: 700000, unaligned_step_percent: 110}}
  bf16_vector: {family: streamed, type: bf16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 150, step_ps: 145000, latency_ps: 700000, unaligned_step_percent: 110}}
  i8_large: {family: tiled, type: i8, step: dot, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 765, step_ps: 1180000, latency_ps: 1180000, unaligned_step_percent: 110}}
  i8_small: {family: tiled, type: i8, step: dot, tile: [32, 32, 64], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 329, step_ps: 105000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3_medium: {family: tiled, type: f8e4m3, tile: [64, 64, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 416, step_ps: 305000, latency_ps: 611000, unaligned_step_percent: 110}}
  f8e5m2_medium: {family: tiled, type: f8e5m2, tile: [64, 64, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 416, step_ps: 305000, latency_ps: 611000, unaligned_step_percent: 110}}
  f8e4m3fnuz_medium: {family: tiled, type: f8e4m3fnuz, tile: [64, 64, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 416, step_ps: 305000, latency_ps: 611000, unaligned_step_percent: 110}}
  f8e5m2fnuz_medium: {family: tiled, type: f8e5m2fnuz, tile: [64, 64, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 416, step_ps: 305000, latency_ps: 611000, unaligned_step_percent: 110}}
