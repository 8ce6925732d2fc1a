version: 1
target: gfx1030
source: modelled
kernels:
  f32_large: {family: tiled, type: f32, tile: [128, 128, 8], waves: [2, 4], stages: 2}
  f16_large: {family: tiled, type: f16, step: dot, tile: [128, 128, 16], waves: [2, 4], stages: 2}
