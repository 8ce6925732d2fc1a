version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1)"
kernels:
  reduce_c32: {recipe: efb04b71cba90a0821c596f9f0c15aa3, object: "51c8c8192f032dbf7144dd0e8176ab0f3f4dc3f8bf4d52a6879f070782c741fb", bytes: 5472, registers: 45, shared_bytes: 2048}
  reduce_c64: {recipe: b64e54e40de19bda71adfa07574a125a, object: dcdb6442c6c317095cd74a16f6999da97e119a2618fbef51b1ad9913b9a34c13, bytes: 5856, registers: 55, shared_bytes: 4096}
  reduce_f32: {recipe: "09f5429f9b7d0cd835b13e4683dfc370", object: b33aa93bfcd1d787df1f394faa8d855af2b541e485d9561bc3356f9d7003a884, bytes: 6624, registers: 42, shared_bytes: 1024}
  reduce_f64: {recipe: af7de8ec78774eecf48f15eed646ead5, object: c67b3bc8e3b47efce274441f9e30441b8a22d868392e636739dab68ee9a5ed4d, bytes: 6240, registers: 39, shared_bytes: 2048}
  reduce_i32: {recipe: "990801c35e136ac8d06ff5bd2d96d8a0", object: "5b400506eb4749aee8c502ffa5b0a8c2ff880cff2a1a095e30d30b6a29d17a23", bytes: 5216, registers: 44, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: ac0d07f7bf586ecbab4395541544e3d5, object: d85bfee2cb28ba82492e8d3dcb701d69b80ed116e76c7c4de324b989cf8c7bbe, bytes: 23200, registers: 130, shared_bytes: 0}
  streamed_bf16_tn_2x2x16_l32: {recipe: "8d06fad9f5e6ed0b71853bf1682a96cb", object: "9eebd4c2e8d87e71756571707c01d89171d368c8ab5f160fc9eb3cd31b77f674", bytes: 11352, registers: 101, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: "25c60c5ed9a13d2a25e74d75c453ab37", object: "3030263c5e334dc8957b8e250fadcfb78dc66307ee3c0195c2bac9631a244a23", bytes: 9496, registers: 64, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: "07179f2b33f8a9193325249ebf365416", object: "428317cfd628ab052cdb8f287923bff03d530ed50bcad6171f8a4ff38952299c", bytes: 9880, registers: 88, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: cca73ba41fcc540812f3a61f186a555d, object: af531f9703874ff95e35e8a999f6dae780da26c1880aefe94c1f21df1f4ec766, bytes: 22168, registers: 130, shared_bytes: 0}
  streamed_f16_tn_2x2x16_l32: {recipe: cfd5ed0267ca4675479d7bc8187d3ee2, object: "438413edcffc09c1b194a0bb932d28a6fc183fe2a0fe465b8d7f819c126d8536", bytes: 11088, registers: 98, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: f0df9057846be010d450fbfebb35401b, object: bc766b431c0a455c83c9dde3115552781ee659a5f65e91e38518b0316d2a2b43, bytes: 15896, registers: 130, shared_bytes: 0}
  streamed_f32_tn_2x2x8_l32: {recipe: "2abb0069c25430e60275a954dbd2d8df", object: b73409c4b6b3134457314985dd20db4104c9eef4fe2a583f10d38471a89a3734, bytes: 9544, registers: 98, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: "269bbb37c92d57d4a6e067dacb859c73", object: c14f9998f500dfa60c23d8304b04c449d2c780ec402b468868307d7b9f52dcf4, bytes: 21016, registers: 176, shared_bytes: 0}
  tiled_bf16_matrix_128x128x32_w2x2_s2: {recipe: "96c5b31b9d52f8de582c817497f65c40", object: "09937a63379e5392c901f2c44312c862d25372b6c0459c8fea100a849ee88897", bytes: 20760, registers: 236, shared_bytes: 32768}
  tiled_bf16_matrix_32x32x64_w2x2_s2: {recipe: b1ea043df853e0be534fe1d7e5c7f4a5, object: c8bfe4c956f75b416099e91328a53da8fa62161c86c39872a203d0e03216792a, bytes: 13960, registers: 108, shared_bytes: 16384}
  tiled_bf16_matrix_64x16x64_w4x1_s2: {recipe: "61ceffa3a9bcff32e2087067cbe1e99d", object: "9f1a3af5bedd43437c90cecad9128f3e3d86b32a8811a0cd19d39f8f6eeea0b6", bytes: 15112, registers: 118, shared_bytes: 20480}
  tiled_bf16_matrix_64x64x32_w2x2_s2: {recipe: "4af1bef60a8ec969ac15e926ae9ea305", object: "0287525c31a8505d40f8bc9560149213b43ec6aee534a039720fd9882b77ff4d", bytes: 14344, registers: 132, shared_bytes: 16384}
  tiled_c32_64x64x8_w2x2_s2: {recipe: "39e56c9c8c6e86831f910ae1220b1fa5", object: a1f9abd19b0691393ce36240060c92e44f782f3e23d34d85e681a768ef48c059, bytes: 15176, registers: 138, shared_bytes: 16896}
  tiled_c64_32x32x8_w2x2_s2: {recipe: beac3c16b93602e2bf5cb875e2645412, object: "5c3e170911ab93d1f4a1011cec6bcddc3a77949958ee8fa451cc39fd04cb10c4", bytes: 10440, registers: 112, shared_bytes: 16896}
  tiled_f16_matrix_128x128x32_w2x2_s2: {recipe: "228a0cbec148425470442124e05b1000", object: "71eae47a9fce8ae8dc1ffbc859037e9cf8ec6c79da390c5fc7f08e6c3426137c", bytes: 20624, registers: 236, shared_bytes: 32768}
  tiled_f16_matrix_32x32x64_w2x2_s2: {recipe: "30e5f1831347aa9873d9d884a07a4ec9", object: "7da0935122f6b7f386950d83cac7fc4d75670f4830061cc45cdd6481938a6b4e", bytes: 13696, registers: 108, shared_bytes: 16384}
  tiled_f16_matrix_64x16x64_w4x1_s2: {recipe: "51dca2e61cd6eb0469bf0e5c8e36696d", object: "72ffce7ce46c3a03060f859225a874b043414833bf7954895531780acb3501fc", bytes: 14848, registers: 118, shared_bytes: 20480}
  tiled_f16_matrix_64x64x32_w2x2_s2: {recipe: e8b2f3077fbb3adf6633197a3e97f98b, object: f43f1027c4466e397348f233c80c8ec4dcc6a3fd3a8de627675603a57e73f19e, bytes: 14208, registers: 132, shared_bytes: 16384}
  tiled_f32_128x128x16_w2x2_s2: {recipe: "8ee5f1c8f1c255d7b19c9ac20b92c798", object: "40f6b0da8a7714cb743cd08eb073f15fc1ded3f3a607caa8097882c9c76b64da", bytes: 22496, registers: 218, shared_bytes: 33792}
  tiled_f32_32x32x16_w1x2_s2: {recipe: c7d586f4c010fb32e49e6e4688118a75, object: "8596382a5629a0775cc46b204f6ac4102f36806f9aa734873307c2c9f726a03f", bytes: 10960, registers: 79, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "2cd98a239a6f2af83a468075ed401ec4", object: "28fddd9adc33abe1b6493f32213a1deaefb462713343e032c07e1edfe38c62ec", bytes: 12624, registers: 89, shared_bytes: 17408}
  tiled_f64_32x32x16_w1x2_s2: {recipe: "5e8d69a56ff7837dd9d8a0a1f8d24190", object: d94ba8aa60ae02370cc1a41840b1567ae6fcf1a18e111b33a7794dea4fb1f90a, bytes: 15056, registers: 119, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: "87bbe3a0e7e3de65700786de10d4e057", object: "0146062b3790397f0fcbb2ffa53b0405e2a67926755dc580fbdd226b8447e0e1", bytes: 13768, registers: 150, shared_bytes: 16896}
  tiled_f8e4m3_matrix_128x128x32_w2x4_s2: {recipe: "193e724e4b9139793254ff9f4793addc", object: "2f2213cf9c4016ea319a357509afafcf19f454ca43184803049afeef1da90981", bytes: 17704, registers: 184, shared_bytes: 33792}
  tiled_f8e4m3fnuz_matrix_128x128x32_w2x4_s2: {recipe: d2f8716513bbd2d800f569dc63ae6268, object: "4f88a0bf0e8f02634a58c7a726567cc1069e60e85e364cdc87c2dfd983ff815a", bytes: 18368, registers: 184, shared_bytes: 33792}
  tiled_f8e5m2_matrix_128x128x32_w2x4_s2: {recipe: f736271c669037e9fdc4b33bf0a935ae, object: fb6b73f4a7ee2e9fb878307d1e0822c8f17d2767400903c72c0be83f315a3060, bytes: 16168, registers: 184, shared_bytes: 33792}
  tiled_f8e5m2fnuz_matrix_128x128x32_w2x4_s2: {recipe: "15d5612c072a6d66e9b591e1eaf0b022", object: "7b0d56629439bedd6d58022c1891a9005ddcd521cc6a6a372ad42e8a17c29d9e", bytes: 18368, registers: 184, shared_bytes: 33792}
  tiled_i8_matrix_128x128x64_w2x2_s2: {recipe: abdb17fa818c18abcca1431cdb09fdcc, object: "05b0936820d70adad32228b0a7560393956f7fc57bbb0c6f0c02b9e6aa9d0adb", bytes: 29064, registers: 216, shared_bytes: 32768}
  tiled_i8_matrix_32x32x128_w2x2_s2: {recipe: "15b806111925202240b392335c6ab233", object: "60f4bd19456793f6347dd0fa62b4146bf7dd2f1981399e848f82eb7b6cad79c9", bytes: 17152, registers: 82, shared_bytes: 16384}
