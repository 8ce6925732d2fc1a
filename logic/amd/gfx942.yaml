version: 1
target: gfx942
source: modelled
kernels:
  f32_large: {family: tiled, type: f32, step: matrix, tile: [128, 128, 16], waves: [2, 2], stages: 2}
  f16_large: {family: tiled, type: f16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2}
