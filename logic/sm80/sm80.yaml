version: 1
target: sm80
source: modelled
machine: {bytes_per_ns: 1500, helper_ns: 1500}
kernels:
  bf16_tiled_128x128x32: {family: tiled, type: bf16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 403298, latency_ps: 500000}}
  bf16_tiled_128x128x32_tn: {family: tiled, type: bf16, layout: TN, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 403298, latency_ps: 500000}}
  bf16_tiled_256x128x64_tn: {family: tiled, type: bf16, layout: TN, step: matrix, tile: [256, 128, 64], waves: [4, 2], stages: 1, rates: {launch_ns: 2200, tile_ns: 3576, step_ps: 1613193, latency_ps: 500000}}
  bf16_tiled_256x128x32_tn: {family: tiled, type: bf16, layout: TN, step: matrix, tile: [256, 128, 32], waves: [4, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 3576, step_ps: 806596, latency_ps: 500000}}
  bf16_tiled_128x128x64_tn: {family: tiled, type: bf16, layout: TN, step: matrix, tile: [128, 128, 64], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 806596, latency_ps: 500000}}
  bf16_tiled_128x128x32_tt: {family: tiled, type: bf16, layout: TT, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 403298, latency_ps: 500000}}
  bf16_tiled_128x128x32_nn: {family: tiled, type: bf16, layout: NN, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 403298, latency_ps: 500000}}
  f32_tiled_128x128x8: {family: tiled, type: f32, tile: [128, 128, 8], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 771011, latency_ps: 500000}}
  f32_tiled_128x128x8_nn: {family: tiled, type: f32, layout: NN, tile: [128, 128, 8], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 771011, latency_ps: 500000}}
  f32_tiled_256x128x8_nn: {family: tiled, type: f32, layout: NN, tile: [256, 128, 8], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 3576, step_ps: 1542023, latency_ps: 500000}}
