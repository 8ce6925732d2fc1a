# Any OpenCL device. The kernels and their rates are those of logic/amd/gcn.yaml: the cards that need OpenCL are GCN's.
# A streamed kernel needs no local memory and takes work-groups of any size, so every device has one for each type.
version: 1
target: opencl
source: modelled
machine: {bytes_per_ns: 200, helper_ns: 6000}
kernels:
  f32_large: {family: tiled, type: f32, tile: [128, 128, 16], waves: [2, 2], stages: 1, rates: {launch_ns: 4000, tile_ns: 1760, step_ps: 3890000, latency_ps: 3890000, unaligned_step_percent: 110}}
  f32_medium: {family: tiled, type: f32, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 1210000, latency_ps: 1210000, unaligned_step_percent: 110}}
  f32_small: {family: tiled, type: f32, tile: [32, 32, 16], waves: [1, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 391, step_ps: 331000, latency_ps: 1330000, unaligned_step_percent: 110}}
  f32_batched: {family: streamed, type: f32, tile: [4, 4, 4], rates: {launch_ns: 4000, tile_ns: 333, step_ps: 579000, latency_ps: 1160000, unaligned_step_percent: 110}}
  f64_large: {family: tiled, type: f64, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1030, step_ps: 6330000, latency_ps: 6330000, unaligned_step_percent: 110}}
  f64_small: {family: tiled, type: f64, tile: [32, 32, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 483, step_ps: 3410000, latency_ps: 3410000, unaligned_step_percent: 110}}
  f64_batched: {family: streamed, type: f64, tile: [4, 4, 2], rates: {launch_ns: 4000, tile_ns: 516, step_ps: 1220000, latency_ps: 2440000, unaligned_step_percent: 110}}
  c32_large: {family: tiled, type: c32, tile: [64, 64, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 1030, step_ps: 1940000, latency_ps: 1940000, unaligned_step_percent: 110}}
  c32_batched: {family: streamed, type: c32, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 241, step_ps: 290000, latency_ps: 700000, unaligned_step_percent: 110}}
  c64_large: {family: tiled, type: c64, tile: [64, 64, 8], waves: [2, 2], stages: 1, rates: {launch_ns: 4000, tile_ns: 1760, step_ps: 24400000, latency_ps: 24400000, unaligned_step_percent: 110}}
  c64_batched: {family: streamed, type: c64, tile: [2, 2, 2], rates: {launch_ns: 4000, tile_ns: 333, step_ps: 1220000, latency_ps: 2440000, unaligned_step_percent: 110}}
  f16_large: {family: tiled, type: f16, tile: [128, 128, 16], waves: [2, 2], stages: 1, rates: {launch_ns: 4000, tile_ns: 1760, step_ps: 3790000, latency_ps: 3790000, unaligned_step_percent: 110}}
  f16_small: {family: tiled, type: f16, tile: [32, 32, 16], waves: [1, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 391, step_ps: 309000, latency_ps: 1230000, unaligned_step_percent: 110}}
  f16_batched: {family: streamed, type: f16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 333, step_ps: 670000, latency_ps: 1340000, unaligned_step_percent: 110}}
  bf16_large: {family: tiled, type: bf16, tile: [128, 128, 16], waves: [2, 2], stages: 1, rates: {launch_ns: 4000, tile_ns: 1760, step_ps: 3790000, latency_ps: 3790000, unaligned_step_percent: 110}}
  bf16_small: {family: tiled, type: bf16, tile: [32, 32, 16], waves: [1, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 391, step_ps: 309000, latency_ps: 1230000, unaligned_step_percent: 110}}
  bf16_batched: {family: streamed, type: bf16, tile: [4, 4, 8], rates: {launch_ns: 4000, tile_ns: 333, step_ps: 670000, latency_ps: 1340000, unaligned_step_percent: 110}}
  i8_small: {family: tiled, type: i8, tile: [32, 32, 16], waves: [1, 1], stages: 2, rates: {launch_ns: 4000, tile_ns: 391, step_ps: 297000, latency_ps: 1190000, unaligned_step_percent: 110}}
  f8e4m3_medium: {family: tiled, type: f8e4m3, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 1140000, latency_ps: 1140000, unaligned_step_percent: 110}}
  f8e5m2_medium: {family: tiled, type: f8e5m2, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 1140000, latency_ps: 1140000, unaligned_step_percent: 110}}
  f8e4m3fnuz_medium: {family: tiled, type: f8e4m3fnuz, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 1140000, latency_ps: 1140000, unaligned_step_percent: 110}}
  f8e5m2fnuz_medium: {family: tiled, type: f8e5m2fnuz, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 4000, tile_ns: 666, step_ps: 1140000, latency_ps: 1140000, unaligned_step_percent: 110}}
  i8_batched: {family: streamed, type: i8, tile: [2, 2, 4], rates: {launch_ns: 4000, tile_ns: 241, step_ps: 400000, latency_ps: 800000, unaligned_step_percent: 110}}
  f8e4m3_batched: {family: streamed, type: f8e4m3, tile: [2, 2, 4], rates: {launch_ns: 4000, tile_ns: 241, step_ps: 400000, latency_ps: 800000, unaligned_step_percent: 110}}
  f8e5m2_batched: {family: streamed, type: f8e5m2, tile: [2, 2, 4], rates: {launch_ns: 4000, tile_ns: 241, step_ps: 400000, latency_ps: 800000, unaligned_step_percent: 110}}
  f8e4m3fnuz_batched: {family: streamed, type: f8e4m3fnuz, tile: [2, 2, 4], rates: {launch_ns: 4000, tile_ns: 241, step_ps: 400000, latency_ps: 800000, unaligned_step_percent: 110}}
  f8e5m2fnuz_batched: {family: streamed, type: f8e5m2fnuz, tile: [2, 2, 4], rates: {launch_ns: 4000, tile_ns: 241, step_ps: 400000, latency_ps: 800000, unaligned_step_percent: 110}}
