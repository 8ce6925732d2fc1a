version: 1
target: gfx1030
source: modelled
compute_unit: 40
kernels:
  too_deep: {family: tiled, type: f32, tile: [128, 128, 128], waves: [2, 2], stages: 2}
  too_wide: {family: tiled, type: f32, tile: [256, 256, 8], waves: [8, 8]}
  too_new: {family: tiled, type: f16, step: matrix, tile: [64, 64, 32], waves: [2, 2]}
  plain: {family: streamed, type: f32, tile: [4, 4, 4]}
sizes:
  - {kernel: plane, op: NN, size: [8, 8, 8]}
  - {kernel: plain, op: NN, size: [64, 64, 64]}
  - {kernel: plain, op: NN, size: [64, 64, 64]}
