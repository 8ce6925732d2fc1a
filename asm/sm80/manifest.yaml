version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1); Cuda compilation tools, release 12.9, V12.9.86"
kernels:
  reduce_c32: {recipe: "6b59cda69234027b9ab2f5265064a82e", object: "26dee8936e02b2522eef3a5d7a772397630e6c0d249aac09682264c31de4632a", bytes: 16665, registers: 40, shared_bytes: 2048}
  reduce_c64: {recipe: e6b2b23ee00bc9b29b76229fdd8f1ae5, object: ad0ef1bab4c0e889b905f7b732400e51befd01cf80c4da38cc823b539fab63a0, bytes: 20204, registers: 60, shared_bytes: 4096}
  reduce_f32: {recipe: "1d41671f0516469cd758eb9f4fd19167", object: "0e12b4e3af1189ae15f1ea0647bfb441f6bb74c5c2312e4d9f70f1cfec33da81", bytes: 21391, registers: 40, shared_bytes: 1024}
  reduce_f64: {recipe: b66a1c2be2ff7c368379d34bfa4f17fb, object: "3c741e639a84c9d17a99d43cf1826f774d6f2deea33a201465cd238fabd00487", bytes: 21265, registers: 39, shared_bytes: 2048}
  reduce_i32: {recipe: "865515c6326c5565379d3637e283dc3c", object: "1d1edb7e33090dbf69f9e762e1d34186276aa9c978f53f8c5070bb4cc75cf5b0", bytes: 15001, registers: 39, shared_bytes: 1024}
  streamed_bf16_2x1x16_l32: {recipe: "01325eae176ec78b23ff74dac412c4fe", object: "3c958c102126fa61430f54c249db78ef72df4d334a34b3b190a9e142674870f8", bytes: 66332, registers: 72, shared_bytes: 0}
  streamed_c32_1x1x4: {recipe: "6f9aa8b3fd249e1dc00f4f430411b7a2", object: fa216c28625d1833d5d1c2fc851ba98467ca0bbd0e6f6b5a183e86ba41815af9, bytes: 32012, registers: 64, shared_bytes: 0}
  streamed_c64_1x1x4: {recipe: "75a07dc3e1a01804d8a147d0d66ce912", object: "91fecd01a08a855d5bb56edf00399063d1f4c4bad58169661725e3a9050638aa", bytes: 43980, registers: 80, shared_bytes: 0}
  streamed_f16_2x1x16_l32: {recipe: "9219ffc0edb8acf2b9f20fd9c52108c4", object: "255e4f29ac22753510b0b11041057120eca6d28451d2419941eb35f00fe1fa35", bytes: 69557, registers: 72, shared_bytes: 0}
  streamed_f32_2x1x8_l32: {recipe: a87fbaf2beda58d2a487f4b74f21919c, object: ce22292115b3612a22ba7e2bf4bbba286e299e6e8df3b659570ab9ef94971ea6, bytes: 42003, registers: 72, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: f356edb2552997bf9b605294c1d56328, object: "68bd07cb09ee2d5db7002f740628a1a90e1bb7e0f90847d687cd9572b85a3f8f", bytes: 92385, registers: 96, shared_bytes: 0}
  streamed_f64_2x2x4: {recipe: "29d7ad9d775baebe7caabe3dd10582c1", object: fc86cad5c509d2d8b97cf19d3a867a3e7e50a7165fa3e742b205fcddd61ab066, bytes: 68759, registers: 80, shared_bytes: 0}
  tiled_bf16_matrix_128x128x32_w2x2_s2: {recipe: "26c217fa1447ec344296c47275f6f786", object: "1132f78b222da18caeed75410888a4a446f8d9354b7e69b0b34a60b4c4deb311", bytes: 129738, registers: 252, shared_bytes: 32768}
  tiled_bf16_matrix_64x64x32_w2x2_s2: {recipe: "1ace316622b2b27c3b52820d9e2cfb57", object: e5b9dd2feb44dd1fc053afe68d2763c0140eacaefd14560328e296ac96588130, bytes: 77321, registers: 128, shared_bytes: 16384}
  tiled_bf16_tn_matrix_128x128x64_w2x2_s2: {recipe: "08a4558f5a8554569469756104314122", object: a7ef0d772011d1035481b39f205dbb9a785e783bf1db092626101e4dd117a66b, bytes: 189040, registers: 255, shared_bytes: 66048}
  tiled_c32_64x64x8_w2x4_s2: {recipe: "6159a13d99725c5377b73f27d19d2f7a", object: "1cbbce8961c6578ccd9ed09be12cffd75196c55292342a167e9b7772147e8176", bytes: 66906, registers: 124, shared_bytes: 16896}
  tiled_c64_matrix_32x32x8_w2x2_s2: {recipe: "8f4d85f1fb70bdcfde5dde60e75f1bfb", object: e7ae3ff766cff3ce421df023d30eb41bbf70b91484002370143d70202f2d1432, bytes: 34994, registers: 128, shared_bytes: 17408}
  tiled_f16_matrix_128x128x32_w2x2_s2: {recipe: "6532dd395d77a493481ee3cd1649449b", object: "2ab7d42449ca0b3f71a1a0f2bc3faa524449c243fe17f832eeaa3fbcb15fdd98", bytes: 129534, registers: 252, shared_bytes: 32768}
  tiled_f16_matrix_64x64x32_w2x2_s2: {recipe: "2b134b13cab8ba1e1ba1c83ebf5adf3f", object: fdde32ac4c16359e5f544eda0e724ce7abafb84011718b708eb5d80488acfdf5, bytes: 77276, registers: 128, shared_bytes: 16384}
  tiled_f16_tn_matrix_128x128x64_w2x2_s2: {recipe: a7550d32f26bdd49e68f6fd98fad5801, object: "0dbaaae83c907acc716577bb0d03ee593ecc604b214956052e91ad034231d369", bytes: 188749, registers: 255, shared_bytes: 66048}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "3317998d3f0a847fa22f2b193004abc8", object: bb2c9c48f9aadcae9416235c5ceb861dd6616ae7518bbee259515c50c0aca81c, bytes: 80268, registers: 126, shared_bytes: 17408}
  tiled_f32_nn_128x128x8_w2x4_s2: {recipe: fd3f40dcd4512063e9ec27d0ae23c643, object: "62c98f65512bbf92535a5c5a74c6e0fcde604782fa0bedc8d8cdfdac350bd7b5", bytes: 70611, registers: 128, shared_bytes: 32768}
  tiled_f32_tn_128x128x8_w2x4_s2: {recipe: "3bff913e77e8a689744ed8cc9943284f", object: "1d40eb8e74dca2a529d00ecffbd412e17c4916b221a7ef1a81a72985478b8505", bytes: 70617, registers: 128, shared_bytes: 32768}
  tiled_f64_matrix_64x64x16_w2x2_s2: {recipe: c759b41608095dda4c79629d09509bea, object: f2ddd7beed00ef2dfc9abea387c3b277e8c7d911a7ccde65872d0fee98c9bd3f, bytes: 78641, registers: 168, shared_bytes: 33792}
  tiled_f8e4m3_matrix_64x64x32_w2x2_s2: {recipe: "0dedb0415e9c72e3686f9d4c0eddadfd", object: e9c0acbb59b6c5857850f6a1ff9203270588257a5b55e53db2cd3a015b18d7c5, bytes: 96625, registers: 95, shared_bytes: 16384}
  tiled_f8e4m3fnuz_matrix_64x64x32_w2x2_s2: {recipe: b179c1053c51200b9c954a3939aa0a45, object: cb5a895e5e1f07409f7ab9eed1d9293cb75def75192037a88fb9362411ee1c7d, bytes: 99633, registers: 93, shared_bytes: 16384}
  tiled_f8e5m2_matrix_64x64x32_w2x2_s2: {recipe: "767f69d4eef1a817fbc8383812818e53", object: "1d38f2b6fb2ba9ce73d4a549e943e345d3a8599da4bb023e710205ee21dc82c8", bytes: 89047, registers: 91, shared_bytes: 16384}
  tiled_f8e5m2fnuz_matrix_64x64x32_w2x2_s2: {recipe: "7efe182014496d31a2c07018295984b1", object: a199a930afb97d28e1eed1c6a0ab5e0016adb0fd6f08cb60ce4fa31724f9b2f0, bytes: 99633, registers: 93, shared_bytes: 16384}
  tiled_i8_matrix_128x128x64_w2x4_s2: {recipe: e9e2a7dc68177e019e9afe6eaf0fd4a2, object: "55d89221453c46a90ee1b681b52f275dbcb4af19b1f4bb8fa70af46ea304e932", bytes: 100810, registers: 182, shared_bytes: 33792}
