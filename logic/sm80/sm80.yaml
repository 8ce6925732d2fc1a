version: 1
target: sm80
source: modelled
machine: {bytes_per_ns: 1500, helper_ns: 1500}
kernels:
  bf16_tiled_128x128x64_tn: {family: tiled, type: bf16, layout: TN, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 806596, latency_ps: 500000}}
  bf16_tiled_128x128x32: {family: tiled, type: bf16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 403298, latency_ps: 500000}}
  bf16_tiled_64x64x32: {family: tiled, type: bf16, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 124129, latency_ps: 500000}}
  bf16_streamed_2x1x16_l32: {family: streamed, type: bf16, tile: [2, 1, 16], lanes: 32, rates: {launch_ns: 2200, tile_ns: 182, step_ps: 153600, latency_ps: 600000}}
  f16_tiled_128x128x64_tn: {family: tiled, type: f16, layout: TN, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 806596, latency_ps: 500000}}
  f16_tiled_128x128x32: {family: tiled, type: f16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 403298, latency_ps: 500000}}
  f16_tiled_64x64x32: {family: tiled, type: f16, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 124129, latency_ps: 500000}}
  f16_streamed_2x1x16_l32: {family: streamed, type: f16, tile: [2, 1, 16], lanes: 32, rates: {launch_ns: 2200, tile_ns: 182, step_ps: 153600, latency_ps: 600000}}
  f32_tiled_128x128x8_nn: {family: tiled, type: f32, layout: NN, tile: [128, 128, 8], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 771011, latency_ps: 500000}}
  f32_tiled_128x128x8_tn: {family: tiled, type: f32, layout: TN, tile: [128, 128, 8], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 771011, latency_ps: 500000}}
  f32_tiled_64x64x16: {family: tiled, type: f32, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 474613, latency_ps: 500000}}
  f32_streamed_4x4x4: {family: streamed, type: f32, tile: [4, 4, 4], rates: {launch_ns: 2200, tile_ns: 246, step_ps: 204800, latency_ps: 600000}}
  f32_streamed_2x1x8_l32: {family: streamed, type: f32, tile: [2, 1, 8], lanes: 32, rates: {launch_ns: 2200, tile_ns: 182, step_ps: 153600, latency_ps: 600000}}
  f64_tiled_64x64x16: {family: tiled, type: f64, step: matrix, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 403421, latency_ps: 500000}}
  f64_streamed_2x2x4: {family: streamed, type: f64, tile: [2, 2, 4], rates: {launch_ns: 2200, tile_ns: 174, step_ps: 204800, latency_ps: 600000}}
  c32_tiled_64x64x8: {family: tiled, type: c32, tile: [64, 64, 8], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 896492, latency_ps: 500000}}
  c32_streamed_1x1x4: {family: streamed, type: c32, tile: [1, 1, 4], rates: {launch_ns: 2200, tile_ns: 156, step_ps: 102400, latency_ps: 600000}}
  c64_tiled_32x32x8: {family: tiled, type: c64, step: matrix, tile: [32, 32, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 402, step_ps: 293977, latency_ps: 500000}}
  c64_streamed_1x1x4: {family: streamed, type: c64, tile: [1, 1, 4], rates: {launch_ns: 2200, tile_ns: 156, step_ps: 204800, latency_ps: 600000}}
  i8_tiled_128x128x64: {family: tiled, type: i8, step: matrix, tile: [128, 128, 64], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 806596, latency_ps: 500000}}
  f8e4m3_tiled_64x64x32: {family: tiled, type: f8e4m3, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 124129, latency_ps: 500000}}
  f8e5m2_tiled_64x64x32: {family: tiled, type: f8e5m2, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 124129, latency_ps: 500000}}
  f8e4m3fnuz_tiled_64x64x32: {family: tiled, type: f8e4m3fnuz, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 124129, latency_ps: 500000}}
  f8e5m2fnuz_tiled_64x64x32: {family: tiled, type: f8e5m2fnuz, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 124129, latency_ps: 500000}}
