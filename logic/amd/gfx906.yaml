# Vega 20. docs/targets.md says how the rates were modelled.
version: 1
target: gfx906
source: modelled
machine: {bytes_per_ns: 1000, helper_ns: 4000}
kernels:
  f32_large: {family: tiled, type: f32, tile: [128, 128, 16], waves: [2, 2], stages: 1, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 3200000, latency_ps: 3200000, unaligned_step_percent: 110}}
  f32_medium: {family: tiled, type: f32, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 601, step_ps: 998000, latency_ps: 998000, unaligned_step_percent: 110}}
  f32_small: {family: tiled, type: f32, tile: [32, 32, 16], waves: [1, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 375, step_ps: 273000, latency_ps: 1090000, unaligned_step_percent: 110}}
  f32_batched: {family: streamed, type: f32, tile: [4, 4, 4], rates: {launch_ns: 4000, tile_ns: 301, step_ps: 477000, latency_ps: 954000, unaligned_step_percent: 110}}
  f32_vector: {family: streamed, type: f32, layout: TN, tile: [2, 2, 8], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 339000, latency_ps: 700000, unaligned_step_percent: 110}}
  f64_large: {family: tiled, type: f64, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 902, step_ps: 1600000, latency_ps: 1600000, unaligned_step_percent: 110}}
  f64_small: {family: tiled, type: f64, tile: [32, 32, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 451, step_ps: 998000, latency_ps: 998000, unaligned_step_percent: 110}}
  f64_batched: {family: streamed, type: f64, tile: [4, 4, 2], rates: {launch_ns: 4000, tile_ns: 451, step_ps: 552000, latency_ps: 1100000, unaligned_step_percent: 110}}
  c32_large: {family: tiled, type: c32, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 902, step_ps: 1600000, latency_ps: 1600000, unaligned_step_percent: 110}}
  c32_batched: {family: streamed, type: c32, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 225, step_ps: 238000, latency_ps: 700000, unaligned_step_percent: 110}}
  c64_large: {family: tiled, type: c64, tile: [64, 64, 8], waves: [2, 2], stages: 1, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 5610000, latency_ps: 5610000, unaligned_step_percent: 110}}
  c64_batched: {family: streamed, type: c64, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 301, step_ps: 552000, latency_ps: 1100000, unaligned_step_percent: 110}}
  f16_large: {family: tiled, type: f16, step: dot, tile: [128, 128, 32], waves: [2, 2], stages: 1, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 3200000, latency_ps: 3200000, unaligned_step_percent: 110}}
  f16_medium: {family: tiled, type: f16, step: dot, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 601, step_ps: 998000, latency_ps: 998000, unaligned_step_percent: 110}}
  f16_small: {family: tiled, type: f16, step: dot, tile: [32, 32, 32], waves: [1, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 375, step_ps: 273000, latency_ps: 1090000, unaligned_step_percent: 110}}
  f16_batched: {family: streamed, type: f16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 301, step_ps: 552000, latency_ps: 1100000, unaligned_step_percent: 110}}
  f16_vector: {family: streamed, type: f16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 376000, latency_ps: 753000, unaligned_step_percent: 110}}
  bf16_large: {family: tiled, type: bf16, tile: [128, 128, 16], waves: [2, 2], stages: 1, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 3120000, latency_ps: 3120000, unaligned_step_percent: 110}}
  bf16_medium: {family: tiled, type: bf16, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 601, step_ps: 960000, latency_ps: 960000, unaligned_step_percent: 110}}
  bf16_small: {family: tiled, type: bf16, tile: [32, 32, 16], waves: [1, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 375, step_ps: 254000, latency_ps: 1020000, unaligned_step_percent: 110}}
  bf16_batched: {family: streamed, type: bf16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 301, step_ps: 552000, latency_ps: 1100000, unaligned_step_percent: 110}}
  bf16_vector: {family: streamed, type: bf16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 376000, latency_ps: 753000, unaligned_step_percent: 110}}
  i8_large: {family: tiled, type: i8, step: dot, tile: [128, 128, 64], waves: [2, 2], stages: 1, rates: {launch_ns: 4000, tile_ns: 1500, step_ps: 3200000, latency_ps: 3200000, unaligned_step_percent: 110}}
  i8_small: {family: tiled, type: i8, step: dot, tile: [32, 32, 64], waves: [1, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 375, step_ps: 273000, latency_ps: 1090000, unaligned_step_percent: 110}}
  f8e4m3_medium: {family: tiled, type: f8e4m3, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 601, step_ps: 941000, latency_ps: 941000, unaligned_step_percent: 110}}
  f8e5m2_medium: {family: tiled, type: f8e5m2, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 601, step_ps: 941000, latency_ps: 941000, unaligned_step_percent: 110}}
  f8e4m3fnuz_medium: {family: tiled, type: f8e4m3fnuz, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 601, step_ps: 941000, latency_ps: 941000, unaligned_step_percent: 110}}
  f8e5m2fnuz_medium: {family: tiled, type: f8e5m2fnuz, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 601, step_ps: 941000, latency_ps: 941000, unaligned_step_percent: 110}}
