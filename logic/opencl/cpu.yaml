version: 1
target: opencl_cpu
source: modelled
machine: {bytes_per_ns: 20, helper_ns: 30000}
kernels:
  f32_vectors: {family: tiled, type: f32, step: vector, tile: [128, 192, 256], waves: [2, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  f64_vectors: {family: tiled, type: f64, step: vector, tile: [64, 96, 256], waves: [2, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  c32_vectors: {family: tiled, type: c32, step: vector, tile: [64, 96, 256], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  c64_vectors: {family: tiled, type: c64, step: vector, tile: [64, 96, 128], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  f16_vectors: {family: tiled, type: f16, step: vector, tile: [128, 96, 256], waves: [2, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  bf16_vectors: {family: tiled, type: bf16, step: vector, tile: [128, 96, 256], waves: [2, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  i8_vectors: {family: tiled, type: i8, step: vector, tile: [128, 96, 256], waves: [2, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  f8e4m3_vectors: {family: tiled, type: f8e4m3, step: vector, tile: [128, 96, 256], waves: [2, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  f8e5m2_vectors: {family: tiled, type: f8e5m2, step: vector, tile: [128, 96, 256], waves: [2, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  f8e4m3fnuz_vectors: {family: tiled, type: f8e4m3fnuz, step: vector, tile: [128, 96, 256], waves: [2, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  f8e5m2fnuz_vectors: {family: tiled, type: f8e5m2fnuz, step: vector, tile: [128, 96, 256], waves: [2, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
