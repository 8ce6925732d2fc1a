version: 1
toolchain: "none: the driver compiles OpenCL C 1.2"
kernels:
  reduce_c32: {recipe: "3632aadb1c47d5de9685d3e11627dd93", object: "3632aadb1c47d5de9685d3e11627dd9352f42c0dec8f1979a3219c45cb27c8d8", bytes: 17324, registers: 0, shared_bytes: 2048}
  reduce_c64: {recipe: "6c50eb7d72327a69966251570034ff70", object: "6c50eb7d72327a69966251570034ff7046cc65e426b0ecbd2f0b8fcead1c662b", bytes: 21259, registers: 0, shared_bytes: 4096}
  reduce_f32: {recipe: b6b079e36dbcc8d594c4aaea9b2b4756, object: b6b079e36dbcc8d594c4aaea9b2b4756fe4bc751bebd719c1461c3a73fa44995, bytes: 22777, registers: 0, shared_bytes: 1024}
  reduce_f64: {recipe: e1d719452eea6398044687f4aa6e8d66, object: e1d719452eea6398044687f4aa6e8d66914886eab8b7e44396da549137edcf23, bytes: 18824, registers: 0, shared_bytes: 2048}
  reduce_i32: {recipe: "75fe65febe4ef34070204178b30c36c8", object: "75fe65febe4ef34070204178b30c36c8a5c325c46fa5b65b41e4c230fa29cc24", bytes: 13166, registers: 0, shared_bytes: 1024}
  streamed_f32_4x4x4: {recipe: "37c5e79d5ca319b38868dceb40e0fe10", object: "37c5e79d5ca319b38868dceb40e0fe10e692b134c2cc3f5417399bb1b2325276", bytes: 122832, registers: 0, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: "44adc8464ebcf4230f9454a2abef16db", object: "44adc8464ebcf4230f9454a2abef16dbb1b5016f0da35ab6b5cfb096da4a0f8d", bytes: 112467, registers: 0, shared_bytes: 0}
  tiled_bf16_vector_128x96x256_w1x6: {recipe: "0211630eade4d04fe49f68ddba0088c3", object: "0211630eade4d04fe49f68ddba0088c3bbe317258586fa6f18c7ef802d543813", bytes: 68919, registers: 0, shared_bytes: 0}
  tiled_c32_vector_16x1x512_w2x1: {recipe: a1197019f292354e0faa972526946c87, object: a1197019f292354e0faa972526946c87391a2346570e59d245f3686cde8b7109, bytes: 41833, registers: 0, shared_bytes: 0}
  tiled_c32_vector_512x1x32_w4x1: {recipe: eaab5eeb1768ff161a2dd1187e486311, object: eaab5eeb1768ff161a2dd1187e48631150855104581d913172b8ac64f1df27cc, bytes: 48244, registers: 0, shared_bytes: 0}
  tiled_c32_vector_64x96x256_w1x6: {recipe: "0950f51ab4be7a64e8153e0f87c9b66d", object: "0950f51ab4be7a64e8153e0f87c9b66d0bd155db86af767b9063f5215eff95d8", bytes: 50395, registers: 0, shared_bytes: 0}
  tiled_c64_vector_256x1x32_w4x1: {recipe: "6bffea0a45af62f511e33a7dde301a06", object: "6bffea0a45af62f511e33a7dde301a0600e3432b079509e44cbead1fd57fbe07", bytes: 45319, registers: 0, shared_bytes: 0}
  tiled_c64_vector_64x96x128_w1x6: {recipe: f3e8c3d3a465556e384685576a1d98e0, object: f3e8c3d3a465556e384685576a1d98e037311f3b4c4216f24ecdd643f09d0f5d, bytes: 48196, registers: 0, shared_bytes: 0}
  tiled_c64_vector_8x1x512_w2x1: {recipe: a32214f418f1cf8573c1baeb3a61b9ad, object: a32214f418f1cf8573c1baeb3a61b9adb3bd89bf3e5e485b65dee0c1d967d9f7, bytes: 39208, registers: 0, shared_bytes: 0}
  tiled_f16_vector_128x96x256_w1x6: {recipe: ba3cea7d52c9532cb70ffdde4383acc0, object: ba3cea7d52c9532cb70ffdde4383acc01142adb4504c73b6108814778d5d235b, bytes: 65391, registers: 0, shared_bytes: 0}
  tiled_f32_vector_1024x1x32_w4x1: {recipe: e2e4e7118acff8404207b880d6deef57, object: e2e4e7118acff8404207b880d6deef573303ed25d0b03d322369208c6a290905, bytes: 79070, registers: 0, shared_bytes: 0}
  tiled_f32_vector_128x192x256_w1x6: {recipe: "33ed6cad00772c031f887b7f1461ca5f", object: "33ed6cad00772c031f887b7f1461ca5f6678e854df1ad84ee60ac307f087f2f9", bytes: 81581, registers: 0, shared_bytes: 0}
  tiled_f32_vector_16x1x512: {recipe: f800ef0811f76fd3e19a6d4141cf864e, object: f800ef0811f76fd3e19a6d4141cf864e37e60be56cf4a19b905b66a80a8ca5f9, bytes: 74975, registers: 0, shared_bytes: 0}
  tiled_f64_vector_512x1x32_w4x1: {recipe: "9f4f6f00355481504dbebe60a80289f4", object: "9f4f6f00355481504dbebe60a80289f4e399edcb8312fc9f6d1453343d7cf496", bytes: 51474, registers: 0, shared_bytes: 0}
  tiled_f64_vector_64x96x256_w1x6: {recipe: "747e145332a5105244134909c7427d50", object: "747e145332a5105244134909c7427d5019e4592b5259e7033b34bc0140a3b8bd", bytes: 53982, registers: 0, shared_bytes: 0}
  tiled_f64_vector_8x1x512: {recipe: "540b2cf43f314d8e6660e507159c4e5e", object: "540b2cf43f314d8e6660e507159c4e5e0be7a5623989e16faf3da7aaee1b7887", bytes: 47424, registers: 0, shared_bytes: 0}
  tiled_f8e4m3_vector_128x96x256_w1x6: {recipe: f3f644b538a0788d0da87a2065cd6961, object: f3f644b538a0788d0da87a2065cd6961ef93f3e9c7e52cc440eab5aaa9cce1e1, bytes: 118924, registers: 0, shared_bytes: 0}
  tiled_f8e4m3fnuz_vector_128x96x256_w1x6: {recipe: "4ddff3f1c53e8f67d719570fefc1957d", object: "4ddff3f1c53e8f67d719570fefc1957d94a061e2f0921db1431f4042e622b0e3", bytes: 117076, registers: 0, shared_bytes: 0}
  tiled_f8e5m2_vector_128x96x256_w1x6: {recipe: "4c52d0ba6c7493a7fd475af26f9b52fd", object: "4c52d0ba6c7493a7fd475af26f9b52fd13df473bcca8235999648591ad9b6217", bytes: 83792, registers: 0, shared_bytes: 0}
  tiled_f8e5m2fnuz_vector_128x96x256_w1x6: {recipe: "953952014fb1c70098b41f705200087f", object: "953952014fb1c70098b41f705200087fc69422e432c3e8d7c0bbe2c43d42c272", bytes: 117076, registers: 0, shared_bytes: 0}
  tiled_i8_vector_128x96x256_w1x6: {recipe: "2d0799e9e9c6c5e7eddd1bf86e184cba", object: "2d0799e9e9c6c5e7eddd1bf86e184cbaeb12e6ad008d574d63c7205a109fdd5f", bytes: 56296, registers: 0, shared_bytes: 0}
