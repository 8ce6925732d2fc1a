version: 1
target: sm90
source: modelled
machine: {bytes_per_ns: 3000, helper_ns: 1500}
kernels:
  bf16_hopper_128x256_c2x1: {family: hopper, type: bf16, step: matrix, tile: [128, 256, 64], waves: [2, 1], stages: 4, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 1292, step_ps: 589824, latency_ps: 393216}}
  bf16_hopper_128x256: {family: hopper, type: bf16, step: matrix, tile: [128, 256, 64], waves: [2, 1], stages: 4, rates: {launch_ns: 2200, tile_ns: 1292, step_ps: 707788, latency_ps: 471859}}
  bf16_hopper_128x208_c2x1: {family: hopper, type: bf16, step: matrix, tile: [128, 208, 64], waves: [2, 1], stages: 4, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 1087, step_ps: 479232, latency_ps: 319488}}
  bf16_hopper_128x192_c2x1: {family: hopper, type: bf16, step: matrix, tile: [128, 192, 64], waves: [2, 1], stages: 4, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 1019, step_ps: 442368, latency_ps: 294912}}
  bf16_hopper_128x128_c2x1: {family: hopper, type: bf16, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 6, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 746, step_ps: 353894, latency_ps: 235929}}
  bf16_hopper_128x128: {family: hopper, type: bf16, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 746, step_ps: 471859, latency_ps: 314572}}
  bf16_hopper_128x64: {family: hopper, type: bf16, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 8, rates: {launch_ns: 2200, tile_ns: 473, step_ps: 353894, latency_ps: 235929}}
  bf16_hopper_128x64_c1x2: {family: hopper, type: bf16, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 8, cluster: [1, 2], rates: {launch_ns: 2200, tile_ns: 473, step_ps: 235929, latency_ps: 157286}}
  bf16_hopper_64x128: {family: hopper, type: bf16, step: matrix, tile: [64, 128, 64], waves: [1, 1], stages: 8, rates: {launch_ns: 2200, tile_ns: 473, step_ps: 353894, latency_ps: 393216}}
  bf16_hopper_64x64: {family: hopper, type: bf16, step: matrix, tile: [64, 64, 64], waves: [1, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 336, step_ps: 235929, latency_ps: 262144}}
  bf16_hopper_64x64_deep: {family: hopper, type: bf16, step: matrix, tile: [64, 64, 64], waves: [1, 1], stages: 12, rates: {launch_ns: 2200, tile_ns: 336, step_ps: 235929, latency_ps: 262144}}
  bf16_hopper_64x32: {family: hopper, type: bf16, step: matrix, tile: [64, 32, 64], waves: [1, 1], stages: 13, rates: {launch_ns: 2200, tile_ns: 268, step_ps: 176947, latency_ps: 196608}}
  bf16_hopper_64x32_tn: {family: hopper, type: bf16, layout: TN, step: matrix, tile: [64, 32, 64], waves: [1, 1], stages: 8, rates: {launch_ns: 2200, tile_ns: 268, step_ps: 176947, latency_ps: 196608}}
  bf16_hopper_64x16_tn: {family: hopper, type: bf16, layout: TN, step: matrix, tile: [64, 16, 64], waves: [1, 1], stages: 10, rates: {launch_ns: 2200, tile_ns: 234, step_ps: 147456, latency_ps: 163840}}
  bf16_hopper_128x16_tn: {family: hopper, type: bf16, layout: TN, step: matrix, tile: [128, 16, 64], waves: [1, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 268, step_ps: 265420, latency_ps: 294912}}
  bf16_tiled_128x128x32: {family: tiled, type: bf16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 403298, latency_ps: 500000}}
  bf16_tiled_64x64x32: {family: tiled, type: bf16, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 124129, latency_ps: 500000}}
  bf16_streamed_4x4x8: {family: streamed, type: bf16, tile: [4, 4, 8], rates: {launch_ns: 2200, tile_ns: 246, step_ps: 204800, latency_ps: 600000}}
  bf16_streamed_2x1x16_l32: {family: streamed, type: bf16, tile: [2, 1, 16], lanes: 32, rates: {launch_ns: 2200, tile_ns: 182, step_ps: 153600, latency_ps: 600000}}
  f16_hopper_128x256_c2x1: {family: hopper, type: f16, step: matrix, tile: [128, 256, 64], waves: [2, 1], stages: 4, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 1292, step_ps: 589824, latency_ps: 393216}}
  f16_hopper_128x256: {family: hopper, type: f16, step: matrix, tile: [128, 256, 64], waves: [2, 1], stages: 4, rates: {launch_ns: 2200, tile_ns: 1292, step_ps: 707788, latency_ps: 471859}}
  f16_hopper_128x208_c2x1: {family: hopper, type: f16, step: matrix, tile: [128, 208, 64], waves: [2, 1], stages: 4, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 1087, step_ps: 479232, latency_ps: 319488}}
  f16_hopper_128x192_c2x1: {family: hopper, type: f16, step: matrix, tile: [128, 192, 64], waves: [2, 1], stages: 4, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 1019, step_ps: 442368, latency_ps: 294912}}
  f16_hopper_128x128_c2x1: {family: hopper, type: f16, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 6, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 746, step_ps: 353894, latency_ps: 235929}}
  f16_hopper_128x128: {family: hopper, type: f16, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 746, step_ps: 471859, latency_ps: 314572}}
  f16_hopper_128x64: {family: hopper, type: f16, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 8, rates: {launch_ns: 2200, tile_ns: 473, step_ps: 353894, latency_ps: 235929}}
  f16_hopper_128x64_c1x2: {family: hopper, type: f16, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 8, cluster: [1, 2], rates: {launch_ns: 2200, tile_ns: 473, step_ps: 235929, latency_ps: 157286}}
  f16_hopper_64x128: {family: hopper, type: f16, step: matrix, tile: [64, 128, 64], waves: [1, 1], stages: 8, rates: {launch_ns: 2200, tile_ns: 473, step_ps: 353894, latency_ps: 393216}}
  f16_hopper_64x64: {family: hopper, type: f16, step: matrix, tile: [64, 64, 64], waves: [1, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 336, step_ps: 235929, latency_ps: 262144}}
  f16_hopper_64x64_deep: {family: hopper, type: f16, step: matrix, tile: [64, 64, 64], waves: [1, 1], stages: 12, rates: {launch_ns: 2200, tile_ns: 336, step_ps: 235929, latency_ps: 262144}}
  f16_hopper_64x32: {family: hopper, type: f16, step: matrix, tile: [64, 32, 64], waves: [1, 1], stages: 13, rates: {launch_ns: 2200, tile_ns: 268, step_ps: 176947, latency_ps: 196608}}
  f16_hopper_64x32_tn: {family: hopper, type: f16, layout: TN, step: matrix, tile: [64, 32, 64], waves: [1, 1], stages: 8, rates: {launch_ns: 2200, tile_ns: 268, step_ps: 176947, latency_ps: 196608}}
  f16_hopper_64x16_tn: {family: hopper, type: f16, layout: TN, step: matrix, tile: [64, 16, 64], waves: [1, 1], stages: 10, rates: {launch_ns: 2200, tile_ns: 234, step_ps: 147456, latency_ps: 163840}}
  f16_hopper_128x16_tn: {family: hopper, type: f16, layout: TN, step: matrix, tile: [128, 16, 64], waves: [1, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 268, step_ps: 265420, latency_ps: 294912}}
  f16_tiled_128x128x32: {family: tiled, type: f16, step: matrix, tile: [128, 128, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 403298, latency_ps: 500000}}
  f16_tiled_64x64x32: {family: tiled, type: f16, step: matrix, tile: [64, 64, 32], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 124129, latency_ps: 500000}}
  f16_streamed_4x4x8: {family: streamed, type: f16, tile: [4, 4, 8], rates: {launch_ns: 2200, tile_ns: 246, step_ps: 204800, latency_ps: 600000}}
  f16_streamed_2x1x16_l32: {family: streamed, type: f16, tile: [2, 1, 16], lanes: 32, rates: {launch_ns: 2200, tile_ns: 182, step_ps: 153600, latency_ps: 600000}}
  i8_hopper_128x256_c2x1: {family: hopper, type: i8, layout: TN, step: matrix, tile: [128, 256, 128], waves: [2, 1], stages: 4, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 1292, step_ps: 589824, latency_ps: 393216}}
  i8_hopper_128x128: {family: hopper, type: i8, layout: TN, step: matrix, tile: [128, 128, 128], waves: [2, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 746, step_ps: 471859, latency_ps: 314572}}
  i8_hopper_64x64: {family: hopper, type: i8, layout: TN, step: matrix, tile: [64, 64, 128], waves: [1, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 336, step_ps: 235929, latency_ps: 262144}}
  i8_tiled_128x128x64: {family: tiled, type: i8, step: matrix, tile: [128, 128, 64], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 806596, latency_ps: 500000}}
  i8_streamed_4x4x4: {family: streamed, type: i8, tile: [4, 4, 4], rates: {launch_ns: 2200, tile_ns: 246, step_ps: 54613, latency_ps: 600000}}
  f8e4m3_hopper_128x192_c2x1: {family: hopper, type: f8e4m3, layout: TN, step: matrix, tile: [128, 192, 128], waves: [2, 1], stages: 4, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 1019, step_ps: 442368, latency_ps: 294912}}
  f8e4m3_hopper_128x128: {family: hopper, type: f8e4m3, layout: TN, step: matrix, tile: [128, 128, 128], waves: [2, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 746, step_ps: 471859, latency_ps: 314572}}
  f8e4m3_hopper_64x64: {family: hopper, type: f8e4m3, layout: TN, step: matrix, tile: [64, 64, 128], waves: [1, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 336, step_ps: 235929, latency_ps: 262144}}
  f8e4m3_hopper_64x16: {family: hopper, type: f8e4m3, layout: TN, step: matrix, tile: [64, 16, 128], waves: [1, 1], stages: 10, rates: {launch_ns: 2200, tile_ns: 234, step_ps: 147456, latency_ps: 163840}}
  f8e5m2_hopper_128x192_c2x1: {family: hopper, type: f8e5m2, layout: TN, step: matrix, tile: [128, 192, 128], waves: [2, 1], stages: 4, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 1019, step_ps: 442368, latency_ps: 294912}}
  f8e5m2_hopper_128x128: {family: hopper, type: f8e5m2, layout: TN, step: matrix, tile: [128, 128, 128], waves: [2, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 746, step_ps: 471859, latency_ps: 314572}}
  f8e5m2_hopper_64x64: {family: hopper, type: f8e5m2, layout: TN, step: matrix, tile: [64, 64, 128], waves: [1, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 336, step_ps: 235929, latency_ps: 262144}}
  f8e5m2_hopper_64x16: {family: hopper, type: f8e5m2, layout: TN, step: matrix, tile: [64, 16, 128], waves: [1, 1], stages: 10, rates: {launch_ns: 2200, tile_ns: 234, step_ps: 147456, latency_ps: 163840}}
  f8e4m3_tiled_128x128x32: {family: tiled, type: f8e4m3, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 403298, latency_ps: 500000}}
  f8e5m2_tiled_128x128x32: {family: tiled, type: f8e5m2, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 403298, latency_ps: 500000}}
  f8e4m3fnuz_tiled_128x128x32: {family: tiled, type: f8e4m3fnuz, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 403298, latency_ps: 500000}}
  f8e5m2fnuz_tiled_128x128x32: {family: tiled, type: f8e5m2fnuz, step: matrix, tile: [128, 128, 32], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 403298, latency_ps: 500000}}
  f32_hopper_128x128_c2x1: {family: hopper, type: f32, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 2, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 746, step_ps: 1769472, latency_ps: 1179648}}
  f32_hopper_128x128: {family: hopper, type: f32, step: matrix, tile: [128, 128, 64], waves: [2, 1], stages: 2, rates: {launch_ns: 2200, tile_ns: 746, step_ps: 1769472, latency_ps: 1179648}}
  f32_hopper_128x64: {family: hopper, type: f32, step: matrix, tile: [128, 64, 64], waves: [2, 1], stages: 3, rates: {launch_ns: 2200, tile_ns: 473, step_ps: 1061683, latency_ps: 707788}}
  f32_hopper_64x64: {family: hopper, type: f32, step: matrix, tile: [64, 64, 64], waves: [1, 1], stages: 2, rates: {launch_ns: 2200, tile_ns: 336, step_ps: 707788, latency_ps: 786432}}
  f32_tiled_128x128x8: {family: tiled, type: f32, tile: [128, 128, 8], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 1938, step_ps: 771011, latency_ps: 500000}}
  f32_tiled_64x64x16: {family: tiled, type: f32, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 474613, latency_ps: 500000}}
  f32_tiled_32x32x32: {family: tiled, type: f32, tile: [32, 32, 32], waves: [1, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 402, step_ps: 359689, latency_ps: 500000}}
  f32_streamed_4x2x8: {family: streamed, type: f32, tile: [4, 2, 8], rates: {launch_ns: 2200, tile_ns: 198, step_ps: 307200, latency_ps: 600000}}
  f32_streamed_4x4x8: {family: streamed, type: f32, tile: [4, 4, 8], rates: {launch_ns: 2200, tile_ns: 246, step_ps: 409600, latency_ps: 600000}}
  f32_streamed_4x8x4: {family: streamed, type: f32, tile: [4, 8, 4], rates: {launch_ns: 2200, tile_ns: 342, step_ps: 307200, latency_ps: 600000}}
  f32_streamed_1x1x4: {family: streamed, type: f32, tile: [1, 1, 4], rates: {launch_ns: 2200, tile_ns: 156, step_ps: 51200, latency_ps: 600000}}
  f32_streamed_4x8x4_l32: {family: streamed, type: f32, tile: [4, 8, 4], lanes: 32, rates: {launch_ns: 2200, tile_ns: 662, step_ps: 307200, latency_ps: 600000}}
  f32_streamed_4x4x4_l32: {family: streamed, type: f32, tile: [4, 4, 4], lanes: 32, rates: {launch_ns: 2200, tile_ns: 406, step_ps: 204800, latency_ps: 600000}}
  f32_streamed_2x1x8_l32: {family: streamed, type: f32, tile: [2, 1, 8], lanes: 32, rates: {launch_ns: 2200, tile_ns: 182, step_ps: 153600, latency_ps: 600000}}
  c32_hopper_64x128_c2x1: {family: hopper, type: c32, step: matrix, tile: [64, 128, 32], waves: [2, 1], stages: 2, cluster: [2, 1], rates: {launch_ns: 2200, tile_ns: 473, step_ps: 1769472, latency_ps: 1179648}}
  c32_hopper_64x64: {family: hopper, type: c32, step: matrix, tile: [64, 64, 32], waves: [2, 1], stages: 3, rates: {launch_ns: 2200, tile_ns: 336, step_ps: 1061683, latency_ps: 707788}}
  c32_hopper_32x64: {family: hopper, type: c32, step: matrix, tile: [32, 64, 32], waves: [1, 1], stages: 2, rates: {launch_ns: 2200, tile_ns: 268, step_ps: 707788, latency_ps: 786432}}
  c32_tiled_64x64x8: {family: tiled, type: c32, tile: [64, 64, 8], waves: [2, 4], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 896492, latency_ps: 500000}}
  c32_tiled_32x32x16: {family: tiled, type: c32, tile: [32, 32, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 402, step_ps: 679413, latency_ps: 500000}}
  c32_streamed_2x2x8: {family: streamed, type: c32, tile: [2, 2, 8], rates: {launch_ns: 2200, tile_ns: 174, step_ps: 409600, latency_ps: 600000}}
  c32_streamed_4x4x2_l32: {family: streamed, type: c32, tile: [4, 4, 2], lanes: 32, rates: {launch_ns: 2200, tile_ns: 406, step_ps: 204800, latency_ps: 600000}}
  f64_hopper_128x128: {family: hopper, type: f64, step: matrix, tile: [128, 128, 16], waves: [2, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 746, step_ps: 1032192, latency_ps: 688128}}
  f64_hopper_128x96: {family: hopper, type: f64, step: matrix, tile: [128, 96, 16], waves: [2, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 609, step_ps: 774144, latency_ps: 516096}}
  f64_hopper_128x64: {family: hopper, type: f64, step: matrix, tile: [128, 64, 16], waves: [2, 1], stages: 8, rates: {launch_ns: 2200, tile_ns: 473, step_ps: 516096, latency_ps: 344064}}
  f64_hopper_64x64: {family: hopper, type: f64, step: matrix, tile: [64, 64, 16], waves: [1, 1], stages: 6, rates: {launch_ns: 2200, tile_ns: 336, step_ps: 258048, latency_ps: 286720}}
  f64_hopper_64x32: {family: hopper, type: f64, step: matrix, tile: [64, 32, 16], waves: [1, 1], stages: 8, rates: {launch_ns: 2200, tile_ns: 268, step_ps: 176947, latency_ps: 196608}}
  f64_tiled_64x64x16: {family: tiled, type: f64, step: matrix, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 709, step_ps: 403421, latency_ps: 500000}}
  f64_streamed_2x4x4: {family: streamed, type: f64, tile: [2, 4, 4], rates: {launch_ns: 2200, tile_ns: 198, step_ps: 307200, latency_ps: 600000}}
  f64_streamed_2x8x4: {family: streamed, type: f64, tile: [2, 8, 4], rates: {launch_ns: 2200, tile_ns: 246, step_ps: 512000, latency_ps: 600000}}
  f64_streamed_4x4x2_l32: {family: streamed, type: f64, tile: [4, 4, 2], lanes: 32, rates: {launch_ns: 2200, tile_ns: 406, step_ps: 204800, latency_ps: 600000}}
  f64_streamed_2x1x4_l32: {family: streamed, type: f64, tile: [2, 1, 4], lanes: 32, rates: {launch_ns: 2200, tile_ns: 182, step_ps: 153600, latency_ps: 600000}}
  c64_hopper_64x128: {family: hopper, type: c64, step: matrix, tile: [64, 128, 8], waves: [2, 1], stages: 8, rates: {launch_ns: 2200, tile_ns: 473, step_ps: 1032192, latency_ps: 688128}}
  c64_hopper_32x64: {family: hopper, type: c64, step: matrix, tile: [32, 64, 8], waves: [1, 1], stages: 8, rates: {launch_ns: 2200, tile_ns: 268, step_ps: 258048, latency_ps: 286720}}
  c64_tiled_32x32x8: {family: tiled, type: c64, step: matrix, tile: [32, 32, 8], waves: [2, 2], stages: 2, rates: {launch_ns: 2200, tile_ns: 402, step_ps: 293977, latency_ps: 500000}}
  c64_streamed_1x1x4: {family: streamed, type: c64, tile: [1, 1, 4], rates: {launch_ns: 2200, tile_ns: 156, step_ps: 204800, latency_ps: 600000}}
  c64_streamed_2x2x2: {family: streamed, type: c64, tile: [2, 2, 2], rates: {launch_ns: 2200, tile_ns: 174, step_ps: 204800, latency_ps: 600000}}
  c64_streamed_4x2x2_l32: {family: streamed, type: c64, tile: [4, 2, 2], lanes: 32, rates: {launch_ns: 2200, tile_ns: 278, step_ps: 307200, latency_ps: 600000}}
