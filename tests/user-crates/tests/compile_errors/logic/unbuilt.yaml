version: 1
target: gfx1030
source: modelled
kernels:
  unbuilt: {family: streamed, type: f32, tile: [4, 4, 4]}
