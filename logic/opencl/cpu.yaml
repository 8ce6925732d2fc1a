# OpenCL on a CPU. The kernels `_columns` and `_rows` multiply a vector by an A that is stored that way, in long runs.
# The model rounds k up to whole steps, which overcharges `_vectors` for a short k, so the others' rates are raised to match.
version: 1
target: opencl_cpu
source: modelled
machine: {bytes_per_ns: 20, helper_ns: 30000}
kernels:
  f32_vectors: {family: tiled, type: f32, step: vector, tile: [128, 192, 256], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 105000000, empty_step_percent: 0, empty_tile_percent: 2}}
  f32_columns: {family: tiled, type: f32, step: vector, tile: [1024, 1, 32], waves: [4, 1], rates: {launch_ns: 10000, tile_ns: 81000, step_ps: 25000000, empty_step_percent: 25, empty_tile_percent: 25, a_along_k_percent: 300}}
  f32_rows: {family: tiled, type: f32, step: vector, tile: [16, 1, 512], waves: [1, 1], rates: {launch_ns: 10000, tile_ns: 100, step_ps: 25000000, a_along_k_percent: 25}}
  f32_tiny: {family: streamed, type: f32, tile: [4, 4, 4], rates: {launch_ns: 10000, tile_ns: 1000, step_ps: 58000000}}
  f64_vectors: {family: tiled, type: f64, step: vector, tile: [64, 96, 256], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 48000000, empty_step_percent: 0, empty_tile_percent: 2}}
  f64_columns: {family: tiled, type: f64, step: vector, tile: [512, 1, 32], waves: [4, 1], rates: {launch_ns: 10000, tile_ns: 37000, step_ps: 12000000, empty_step_percent: 25, empty_tile_percent: 25, a_along_k_percent: 300}}
  f64_rows: {family: tiled, type: f64, step: vector, tile: [8, 1, 512], waves: [1, 1], rates: {launch_ns: 10000, tile_ns: 100, step_ps: 12000000, a_along_k_percent: 25}}
  f64_tiny: {family: streamed, type: f64, tile: [4, 4, 2], rates: {launch_ns: 10000, tile_ns: 1000, step_ps: 45000000}}
  c32_vectors: {family: tiled, type: c32, step: vector, tile: [64, 96, 256], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 125000000, empty_step_percent: 0, empty_tile_percent: 2}}
  c32_columns: {family: tiled, type: c32, step: vector, tile: [512, 1, 32], waves: [4, 1], rates: {launch_ns: 10000, tile_ns: 98000, step_ps: 30000000, empty_step_percent: 25, empty_tile_percent: 25, a_along_k_percent: 300}}
  c32_rows: {family: tiled, type: c32, step: vector, tile: [16, 1, 512], waves: [2, 1], rates: {launch_ns: 10000, tile_ns: 100, step_ps: 61000000, a_along_k_percent: 25}}
  c64_vectors: {family: tiled, type: c64, step: vector, tile: [64, 96, 128], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 125000000, empty_step_percent: 0, empty_tile_percent: 2}}
  c64_columns: {family: tiled, type: c64, step: vector, tile: [256, 1, 32], waves: [4, 1], rates: {launch_ns: 10000, tile_ns: 49000, step_ps: 30000000, empty_step_percent: 25, empty_tile_percent: 25, a_along_k_percent: 300}}
  c64_rows: {family: tiled, type: c64, step: vector, tile: [8, 1, 512], waves: [2, 1], rates: {launch_ns: 10000, tile_ns: 100, step_ps: 61000000, a_along_k_percent: 25}}
  f16_vectors: {family: tiled, type: f16, step: vector, tile: [128, 96, 256], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  bf16_vectors: {family: tiled, type: bf16, step: vector, tile: [128, 96, 256], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  i8_vectors: {family: tiled, type: i8, step: vector, tile: [128, 96, 256], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  f8e4m3_vectors: {family: tiled, type: f8e4m3, step: vector, tile: [128, 96, 256], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  f8e5m2_vectors: {family: tiled, type: f8e5m2, step: vector, tile: [128, 96, 256], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  f8e4m3fnuz_vectors: {family: tiled, type: f8e4m3fnuz, step: vector, tile: [128, 96, 256], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
  f8e5m2fnuz_vectors: {family: tiled, type: f8e5m2fnuz, step: vector, tile: [128, 96, 256], waves: [1, 6], rates: {launch_ns: 10000, tile_ns: 5000, step_ps: 150000000, empty_step_percent: 0, empty_tile_percent: 2}}
