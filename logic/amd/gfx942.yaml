# CDNA 3. docs/targets.md says how the rates were modelled.
version: 1
target: gfx942
source: modelled
machine: {bytes_per_ns: 5300, helper_ns: 4000}
kernels:
  f32_large: {family: tiled, type: f32, step: matrix, tile: [128, 128, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1280, step_ps: 1190000, latency_ps: 1190000, unaligned_step_percent: 110}}
  f32_medium: {family: tiled, type: f32, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 544, step_ps: 701000, latency_ps: 701000, unaligned_step_percent: 110}}
  f32_small: {family: tiled, type: f32, step: matrix, tile: [32, 32, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 361, step_ps: 229000, latency_ps: 600000, unaligned_step_percent: 110}}
  f32_batched: {family: streamed, type: f32, tile: [4, 4, 4], rates: {launch_ns: 4000, tile_ns: 272, step_ps: 356000, latency_ps: 711000, unaligned_step_percent: 110}}
  f32_vector: {family: streamed, type: f32, layout: TN, tile: [2, 2, 8], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 259000, latency_ps: 700000, unaligned_step_percent: 110}}
  f64_large: {family: tiled, type: f64, step: matrix, tile: [128, 128, 8], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 2250, step_ps: 716000, latency_ps: 716000, unaligned_step_percent: 110}}
  f64_medium: {family: tiled, type: f64, step: matrix, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 788, step_ps: 457000, latency_ps: 600000, unaligned_step_percent: 110}}
  f64_small: {family: tiled, type: f64, step: matrix, tile: [32, 32, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 422, step_ps: 168000, latency_ps: 600000, unaligned_step_percent: 110}}
  f64_batched: {family: streamed, type: f64, tile: [4, 4, 2], rates: {launch_ns: 4000, tile_ns: 394, step_ps: 356000, latency_ps: 711000, unaligned_step_percent: 110}}
  c32_large: {family: tiled, type: c32, step: matrix, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 788, step_ps: 1190000, latency_ps: 1190000, unaligned_step_percent: 110}}
  c32_batched: {family: streamed, type: c32, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 211, step_ps: 178000, latency_ps: 700000, unaligned_step_percent: 110}}
  c64_large: {family: tiled, type: c64, step: matrix, tile: [64, 64, 8], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 1280, step_ps: 716000, latency_ps: 716000, unaligned_step_percent: 110}}
  c64_batched: {family: streamed, type: c64, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 272, step_ps: 356000, latency_ps: 711000, unaligned_step_percent: 110}}
  f16_huge: {family: tiled, type: f16, step: matrix, tile: [256, 256, 32], waves: [4, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 4200, step_ps: 1460000, latency_ps: 731000, unaligned_step_percent: 110}}
  f16_large: {family: tiled, type: f16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1280, step_ps: 457000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_medium: {family: tiled, type: f16, step: matrix, tile: [64, 64, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 544, step_ps: 335000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_small: {family: tiled, type: f16, step: matrix, tile: [32, 32, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 361, step_ps: 137000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_skinny: {family: tiled, type: f16, step: matrix, tile: [64, 16, 64], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 361, step_ps: 156000, latency_ps: 600000, unaligned_step_percent: 110}}
  f16_batched: {family: streamed, type: f16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 272, step_ps: 386000, latency_ps: 772000, unaligned_step_percent: 110}}
  f16_vector: {family: streamed, type: f16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 274000, latency_ps: 700000, unaligned_step_percent: 110}}
  bf16_huge: {family: tiled, type: bf16, step: matrix, tile: [256, 256, 32], waves: [4, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 4200, step_ps: 1460000, latency_ps: 731000, unaligned_step_percent: 110}}
  bf16_large: {family: tiled, type: bf16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1280, step_ps: 457000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_medium: {family: tiled, type: bf16, step: matrix, tile: [64, 64, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 544, step_ps: 335000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_small: {family: tiled, type: bf16, step: matrix, tile: [32, 32, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 361, step_ps: 137000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_skinny: {family: tiled, type: bf16, step: matrix, tile: [64, 16, 64], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 361, step_ps: 156000, latency_ps: 600000, unaligned_step_percent: 110}}
  bf16_batched: {family: streamed, type: bf16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 272, step_ps: 386000, latency_ps: 772000, unaligned_step_percent: 110}}
  bf16_vector: {family: streamed, type: bf16, layout: TN, tile: [2, 2, 16], lanes: 32, rates: {launch_ns: 4000, tile_ns: 151, step_ps: 274000, latency_ps: 700000, unaligned_step_percent: 110}}
  i8_large: {family: tiled, type: i8, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1280, step_ps: 457000, latency_ps: 600000, unaligned_step_percent: 110}}
  i8_small: {family: tiled, type: i8, step: matrix, tile: [32, 32, 128], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 361, step_ps: 137000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3_large: {family: tiled, type: f8e4m3, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1280, step_ps: 396000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e5m2_large: {family: tiled, type: f8e5m2, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1280, step_ps: 396000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3fnuz_large: {family: tiled, type: f8e4m3fnuz, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1280, step_ps: 457000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e4m3fnuz_skinny: {family: tiled, type: f8e4m3fnuz, step: matrix, tile: [64, 16, 128], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 361, step_ps: 156000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e5m2fnuz_large: {family: tiled, type: f8e5m2fnuz, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1280, step_ps: 457000, latency_ps: 600000, unaligned_step_percent: 110}}
  f8e5m2fnuz_skinny: {family: tiled, type: f8e5m2fnuz, step: matrix, tile: [64, 16, 128], waves: [4, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 361, step_ps: 156000, latency_ps: 600000, unaligned_step_percent: 110}}
