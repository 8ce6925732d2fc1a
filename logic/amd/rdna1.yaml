# RDNA 1 chips with no dot products. docs/targets.md says how the rates were modelled.
version: 1
target: [gfx1010, gfx1013]
source: modelled
machine: {bytes_per_ns: 448, helper_ns: 4000}
kernels:
  f32_large: {family: tiled, type: f32, tile: [128, 128, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 869, step_ps: 1440000, latency_ps: 1440000, unaligned_step_percent: 110}}
  f32_medium: {family: tiled, type: f32, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 442, step_ps: 436000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_small: {family: tiled, type: f32, tile: [32, 32, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 336, step_ps: 129000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_batched: {family: streamed, type: f32, tile: [4, 4, 4], rates: {launch_ns: 4000, tile_ns: 221, step_ps: 225000, latency_ps: 700000, unaligned_step_percent: 110}}
  f32_vector: {family: streamed, type: f32, layout: TN, tile: [2, 2, 8], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 160000, latency_ps: 700000, unaligned_step_percent: 110}}
  f64_large: {family: tiled, type: f64, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 584, step_ps: 2430000, latency_ps: 2430000, unaligned_step_percent: 110}}
  f64_small: {family: tiled, type: f64, tile: [32, 32, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 371, step_ps: 1250000, latency_ps: 2510000, unaligned_step_percent: 110}}
  f64_batched: {family: streamed, type: f64, tile: [4, 4, 2], rates: {launch_ns: 4000, tile_ns: 292, step_ps: 474000, latency_ps: 948000, unaligned_step_percent: 110}}
  c32_large: {family: tiled, type: c32, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 584, step_ps: 720000, latency_ps: 720000, unaligned_step_percent: 110}}
  c32_batched: {family: streamed, type: c32, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 186, step_ps: 113000, latency_ps: 700000, unaligned_step_percent: 110}}
  c64_large: {family: tiled, type: c64, tile: [32, 32, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 442, step_ps: 2430000, latency_ps: 2430000, unaligned_step_percent: 110}}
  c64_batched: {family: streamed, type: c64, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 221, step_ps: 474000, latency_ps: 948000, unaligned_step_percent: 110}}
  f16_large: {family: tiled, type: f16, tile: [128, 128, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 869, step_ps: 1400000, latency_ps: 1400000, unaligned_step_percent: 110}}
  f16_medium: {family: tiled, type: f16, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 442, step_ps: 418000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_small: {family: tiled, type: f16, tile: [32, 32, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 336, step_ps: 120000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_skinny: {family: tiled, type: f16, tile: [64, 16, 16], waves: [2, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 336, step_ps: 123000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_batched: {family: streamed, type: f16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 221, step_ps: 261000, latency_ps: 700000, unaligned_step_percent: 110}}
  f16_vector: {family: streamed, type: f16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 178000, latency_ps: 700000, unaligned_step_percent: 110}}
  bf16_large: {family: tiled, type: bf16, tile: [128, 128, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 869, step_ps: 1400000, latency_ps: 1400000, unaligned_step_percent: 110}}
  bf16_medium: {family: tiled, type: bf16, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 442, step_ps: 418000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_small: {family: tiled, type: bf16, tile: [32, 32, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 336, step_ps: 120000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_skinny: {family: tiled, type: bf16, tile: [64, 16, 16], waves: [2, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 336, step_ps: 123000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_batched: {family: streamed, type: bf16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 221, step_ps: 261000, latency_ps: 700000, unaligned_step_percent: 110}}
  bf16_vector: {family: streamed, type: bf16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 178000, latency_ps: 700000, unaligned_step_percent: 110}}
  i8_large: {family: tiled, type: i8, tile: [128, 128, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 869, step_ps: 1390000, latency_ps: 1390000, unaligned_step_percent: 110}}
  i8_small: {family: tiled, type: i8, tile: [32, 32, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 336, step_ps: 116000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3_medium: {family: tiled, type: f8e4m3, tile: [64, 64, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 442, step_ps: 373000, latency_ps: 747000, unaligned_step_percent: 110}}
  f8e5m2_medium: {family: tiled, type: f8e5m2, tile: [64, 64, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 442, step_ps: 373000, latency_ps: 747000, unaligned_step_percent: 110}}
  f8e4m3fnuz_medium: {family: tiled, type: f8e4m3fnuz, tile: [64, 64, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 442, step_ps: 373000, latency_ps: 747000, unaligned_step_percent: 110}}
  f8e5m2fnuz_medium: {family: tiled, type: f8e5m2fnuz, tile: [64, 64, 16], waves: [1, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 442, step_ps: 373000, latency_ps: 747000, unaligned_step_percent: 110}}
