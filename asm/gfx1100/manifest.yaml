version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1)"
kernels:
  reduce_c32: {recipe: d3bb0fe7622bec05ab3c4cb9cf863c01, object: a3e8fb216db7fe5cc61cfe256c773004b515af8e87308bcf8a4fb817c641fb45, bytes: 5472, registers: 47, shared_bytes: 2048}
  reduce_c64: {recipe: "2e8af33bc40296f603b1c77dc9169628", object: "0954812c59b1839a6066bbd31a2718549303d9fdb853dd1909650cdd789db825", bytes: 5856, registers: 56, shared_bytes: 4096}
  reduce_f32: {recipe: b93e82fcf5c492d72dae14c7f74bcb55, object: "861a7864e9562015dcb3ba3694fffc2fb6f1e847234c9c2d6fd04fbf8ece27f7", bytes: 6624, registers: 48, shared_bytes: 1024}
  reduce_f64: {recipe: "0791fb422335ddf7033c179c727d36e6", object: "2a3ca21edc85f5c9a0d063dd690cf3be21e2fe253656278a21ed43f0231a6908", bytes: 6240, registers: 40, shared_bytes: 2048}
  reduce_i32: {recipe: d7203079007cf58f836af937dfd47070, object: ff4bc71eba766fa0f80a3b107a1cefdad4201861359df7bff24276dce44bcb70, bytes: 5344, registers: 46, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: "1f32b32e97ab6e52829113d319abfc75", object: "427ea3be3b42ef7f45a83fc9c50723e959f6e8e084cc563c85f1f76ca8b77b41", bytes: 23200, registers: 130, shared_bytes: 0}
  streamed_bf16_tn_2x2x16_l32: {recipe: "0ea05b46ae5051b29dd0a4dc2c881148", object: "95d0057049c43c18e0a578430512148928e8fe2ed547dc695b58e098f1cf94bb", bytes: 11480, registers: 101, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: a9d8ac8a3e6972e09585b0bdbf552a73, object: "07813813d0edcf643f5e28d3c7bc5949de0b7c9d4c190e0fe360057b2e25037d", bytes: 9496, registers: 64, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: "20c330f7d9dd335c5a6896afd7c63870", object: "00d0e504d4e6f572985a7cdf7056d11e3f492a29f86ea0d74861420e682571c3", bytes: 10008, registers: 88, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: "9daa8d3a56e316ff798049b042cc91da", object: f1b048da9db768d08cdeeebe1598e86663b50cfbf86148f4ee714eb6a25667f6, bytes: 22296, registers: 130, shared_bytes: 0}
  streamed_f16_tn_2x2x16_l32: {recipe: "16bb3e0f917c9bae15baa817bdd40f19", object: "8fe3fea300c2e11bf730b800ba3cde4a7189ca6c31b6f9d8915bde4dce1144a6", bytes: 11088, registers: 98, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: "40945dbd8226d49aa12891fff4057904", object: "8e9b3590f50c43b859acb6145931b66eb95f332d81e2303e9c445490414a02c8", bytes: 16024, registers: 130, shared_bytes: 0}
  streamed_f32_tn_2x2x8_l32: {recipe: efc22b0dabc8e33f98589fd09f602ab4, object: "8bf8ed885d88c0e7383719cf343ce04fa8dc35330ed439a5495c3d9c25f434f3", bytes: 9672, registers: 98, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: "5fd7b4252daee00b7e37508f712508b9", object: "8b437cffff874d2866c8d0fde34b04e86a6ac84d4892baacdc2a4da9d4a3b5d5", bytes: 21016, registers: 176, shared_bytes: 0}
  tiled_bf16_matrix_128x128x32_w2x2_s2: {recipe: ea662aaf674eec9ae6bf6f4c04d1e2bf, object: "648a13fb20cb54e6e1a8dbfcdb0dbe7f6e9a8e6e2305ac1e2ad856e41955e59e", bytes: 21016, registers: 236, shared_bytes: 32768}
  tiled_bf16_matrix_32x32x64_w2x2_s2: {recipe: "6a70b871b68fa0a45518018e6f844ab2", object: "3d9a4f9b3932e9e6ab04fbe0cef58387c2ec948ac35e5b7822754373b64bb7ae", bytes: 13960, registers: 108, shared_bytes: 16384}
  tiled_bf16_matrix_64x16x64_w4x1_s2: {recipe: d89899311c8e124862f716aba7ac9df2, object: a115d97824f4144289a9f5ac3c4203b1c599c230cfe2c1da9ad97bd4d7d98a63, bytes: 15240, registers: 117, shared_bytes: 20480}
  tiled_bf16_matrix_64x64x32_w2x2_s2: {recipe: fbfec07d64de3cfeddb98576c7b9c022, object: b2544088bd848478cc6dd7bb35b83e6b1f003670a8a6b3360327f5acf6701085, bytes: 14472, registers: 132, shared_bytes: 16384}
  tiled_c32_64x64x8_w2x2_s2: {recipe: f9b6346adb6fe8601d38a163423c1ff8, object: "3b773791261acd7dafdab30f151522061805ad978aecaeefe5c331dcf26ebe8d", bytes: 15304, registers: 137, shared_bytes: 16896}
  tiled_c64_32x32x8_w2x2_s2: {recipe: "83fbf0aa66e7297d7dadee22a7d390e5", object: "4a6b1571753400b9b414f3844c72cbb6c94728f8dd78afd648c0227c30940756", bytes: 10568, registers: 115, shared_bytes: 16896}
  tiled_f16_matrix_128x128x32_w2x2_s2: {recipe: "978df1cdcf19673609fe89ce5313d91f", object: e6e40593a31ba63c65b7e2dcbbf11d7bd96f355081ddcce7ff4d679b42582027, bytes: 20752, registers: 236, shared_bytes: 32768}
  tiled_f16_matrix_32x32x64_w2x2_s2: {recipe: ee037ede8cfd20691ba9435eb42b5408, object: "628775c2031e523679d23ce4f3152555b3394be31c0d9a304632df08426acdb3", bytes: 13824, registers: 108, shared_bytes: 16384}
  tiled_f16_matrix_64x16x64_w4x1_s2: {recipe: e3173325394a025ff1ea430b782bfb44, object: ba696455d5f6f9b0af541f39b4394d9320873843852bef8e93b7650f1fb5a118, bytes: 14976, registers: 117, shared_bytes: 20480}
  tiled_f16_matrix_64x64x32_w2x2_s2: {recipe: "819f38b896d394bf7436a91e6a6a45ce", object: "6d12706a1dc2658a01b35dec6c6deb458d84e7e4a367a3b57d208c6a149e71d7", bytes: 14208, registers: 132, shared_bytes: 16384}
  tiled_f32_128x128x16_w2x2_s2: {recipe: d4d6184279717d4d197de84f4d92a4a2, object: acb08140c764e934d031e682221239d0a7574c60899d9cec4a462c2ef8723b11, bytes: 22624, registers: 214, shared_bytes: 33792}
  tiled_f32_32x32x16_w1x2_s2: {recipe: f364766ce06a4406d322b17e3aae22b1, object: "781ba9e6b8de748595bd90b6b1211da676bf520c82d7ba4f919a2442936aa337", bytes: 11088, registers: 77, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "859e1b4f362be1ea810a36c401ffdb28", object: "7003d0a125a74bdb91f27f58cdf2347d795453837d1df435f7ef67bf3aa57b74", bytes: 12624, registers: 89, shared_bytes: 17408}
  tiled_f64_32x32x16_w1x2_s2: {recipe: "4351fcf5f954ffa8d275a10561bd74fb", object: "27f1960e60db1b78b6de377c7617c2ac6456eec64fd15e2cb558934577b89361", bytes: 15312, registers: 117, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: df1a7667d5e22f67cce1468aa00446f2, object: "0c55acd66682f6541003f1000721b9d37fe7a04cb69ac4f34686fee1b11caf59", bytes: 13768, registers: 150, shared_bytes: 16896}
  tiled_f8e4m3_matrix_128x128x32_w2x4_s2: {recipe: "40c82d538979d755eae0876c9e7696b1", object: abb670e4ccb08df8b76a5f83352ece96c3637eb0de74e49093f3b78772fbb341, bytes: 17704, registers: 184, shared_bytes: 33792}
  tiled_f8e4m3fnuz_matrix_128x128x32_w2x4_s2: {recipe: c950661202ea0ae76752925e1b5fae34, object: fc62c8401e5c3292c84ffb489e5c62cdbc90c8c1dabd6deeda190e55efebd683, bytes: 18368, registers: 184, shared_bytes: 33792}
  tiled_f8e5m2_matrix_128x128x32_w2x4_s2: {recipe: "9205d9d58fedd83f1a91be17538af6fc", object: "3e43b7ccd29fba792f8fa01f342995a9804ce15c5d322cee3ef36b0ac69c988e", bytes: 16168, registers: 184, shared_bytes: 33792}
  tiled_f8e5m2fnuz_matrix_128x128x32_w2x4_s2: {recipe: "6e1a9d052f941eab892b5eb839dd0d3f", object: f808f4064711e0e568b6fdadbd005e87470811a9a4a21db12584dd0a25bc5811, bytes: 18368, registers: 184, shared_bytes: 33792}
  tiled_i8_matrix_128x128x64_w2x2_s2: {recipe: "9e3f36d3d6247d46f09031953130e7ef", object: d9ffa128a9816be56a7dee8076e750279e1267d344335c4d4f7f52ec40607f1e, bytes: 29192, registers: 216, shared_bytes: 32768}
  tiled_i8_matrix_32x32x128_w2x2_s2: {recipe: "2c4f693c800eb080dc9a00339aa22467", object: ed8f6f99ff43e98949469af91ec06f6c70668ff639383e4427c15818c7f78d09, bytes: 17152, registers: 82, shared_bytes: 16384}
