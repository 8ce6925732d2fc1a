version: 1
target: cpu
source: measured
kernels:
  any_f32: {family: blocked, type: f32, tile: [64, 512, 256]}
  transposed_f32: {family: blocked, type: f32, layout: TN, tile: [64, 512, 256]}
sizes:
  - {kernel: any_f32, op: NN, size: [64, 64, 64]}
