version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1)"
kernels:
  reduce_c32: {recipe: "6f50fc1ba35bdfd2758cabada9e64b4f", object: "3ab19906608c45b11aa7688bb7204d534a07372c7c290ff40430b3914fd8da14", bytes: 5472, registers: 47, shared_bytes: 2048}
  reduce_c64: {recipe: a582ff2e83e74f57e3ccb5b96d6ac261, object: "4cb6ecdfa753f3aad4c83a6a1fa1c7cbc0a950e4e8e371ffa21b7486ba5018b7", bytes: 5856, registers: 56, shared_bytes: 4096}
  reduce_f32: {recipe: "7c9050f0a8cf911b2eda60c988e7eaf9", object: "9f1f42a8027b09764f439c3f399a8b5de2e06ddf088a33b8e1da2175ede8d468", bytes: 6624, registers: 48, shared_bytes: 1024}
  reduce_f64: {recipe: "3f6e355e11afb03c791d5edb0871517d", object: ebfe3242db8330625fd13f4ff6b518db5599ec05cb4fa26aca8b4ffa296b3d3c, bytes: 6240, registers: 40, shared_bytes: 2048}
  reduce_i32: {recipe: fc72b66e5772e91633dae165dbdc6074, object: "6dbe812fad18c74f3861eef148cdc7824f4600af4f09cbd89649f41233d207c9", bytes: 5344, registers: 46, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: "8f78d51878f81be67aebc5888a6825a2", object: "909ebb0d999ed7e13e9bf97e2cd17008903cde883cff0fd84cecef1f8778c2bd", bytes: 23200, registers: 130, shared_bytes: 0}
  streamed_bf16_tn_2x2x16_l32: {recipe: "3fe07d6d35f3cadba9f8053403178e2a", object: "2980f05b5a9136c41bd44da932dff8caeca0a4d697c9b20085dfa2e22e0f2866", bytes: 11480, registers: 101, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: "7ea68893b75fd9916d9d2ce44184cbbd", object: "04903efb1926fa1f94403b1369b51d603ea63e2bbfb4929ca324ae02e7ede16d", bytes: 9496, registers: 64, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: "8253a7f3fa16b7dc995630efc4530146", object: "9c7324ddd93eb2e2b7a5e3d05dfae246ac0383b60759f6fd2d3d6d63387fd76f", bytes: 10008, registers: 88, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: "836d8a3b71a0a70ece357e6c76d07614", object: b7fa6534bb248db1b4b4f24aff16f5ec4d9d3a594bfeae3f29523375710f9804, bytes: 22296, registers: 130, shared_bytes: 0}
  streamed_f16_tn_2x2x16_l32: {recipe: "26b083bf4e71be251c370143744c8b22", object: "5e4f2925b20be18a5a29c4c4b75702665f31b5f062084c474595b17d04fd5f04", bytes: 11088, registers: 98, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: a8eb7e4d518f5cc69bf47f3d7764bd2c, object: "7f1169418d8c90dd788768fdd47983abf290a4bad421b596ee37415505458b02", bytes: 16024, registers: 130, shared_bytes: 0}
  streamed_f32_tn_2x2x8_l32: {recipe: b41fbc29bfa09a7a7a5b22d6d6e1b680, object: "36d15070838338ad2a982fb978cfff80c178eaf78410b80956aac4cf4a00301f", bytes: 9672, registers: 98, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: "388452e0b6cfcf0ae2119fdd6fd46a59", object: "8d49965b804f1a00b83350bfefec4e223429629a81865730b3ee56e1ab24d967", bytes: 21016, registers: 176, shared_bytes: 0}
  tiled_bf16_matrix_128x128x32_w2x2_s2: {recipe: "0d1fe8e9e5c44c3e74a6955e73cb7873", object: b91cc7901b2c8c8c42f7dcad0837685d736b352f143d646598f6923bbd97959a, bytes: 21016, registers: 236, shared_bytes: 32768}
  tiled_bf16_matrix_32x32x64_w2x2_s2: {recipe: "5e2af9204fbb04068c8e1f3cde151b94", object: d45285a88004f1b8128da42c32c93c84f5ad5c995deb57b106bb1363c45be25e, bytes: 13960, registers: 108, shared_bytes: 16384}
  tiled_bf16_matrix_64x16x64_w4x1_s2: {recipe: b60872df4eb789df9bd5912759fbd7af, object: "93e2ef940f56fb86d6d75cac7d92fa22b95ba9893480eab50f59c23cc15c71a3", bytes: 15240, registers: 117, shared_bytes: 20480}
  tiled_bf16_matrix_64x64x32_w2x2_s2: {recipe: "857681a1f1f29c003ae6504055779f3f", object: "4d9befe06f8a6377675857f94ba367c9db7f2fc19b238f33822563d9abe11a73", bytes: 14472, registers: 132, shared_bytes: 16384}
  tiled_c32_64x64x8_w2x2_s2: {recipe: c3144bde3ddc691b26090bf5616513ab, object: "871626198dd3ebb2500d5fb1114b956e2f440f7339f99fa13d136541eec35be3", bytes: 15304, registers: 137, shared_bytes: 16896}
  tiled_c64_32x32x8_w2x2_s2: {recipe: e747d72141ed4db18a28c94a356b1138, object: "0ee3b148f4c1387f71f541f9e8ed4e38c67204cd5b7b922ec8fb022ddcea87f0", bytes: 10568, registers: 115, shared_bytes: 16896}
  tiled_f16_matrix_128x128x32_w2x2_s2: {recipe: "87c12131c13241cf48d2ea5c9333ae1f", object: "42a2338f9ead69474860a4ad099b3a62e17a70f4af338bbc256ec96e5e026507", bytes: 20752, registers: 236, shared_bytes: 32768}
  tiled_f16_matrix_32x32x64_w2x2_s2: {recipe: "136e3e99908d8ff4239a3c352e6990bf", object: e8b676c827e2ed7d249b0514b6712d5077c4addfed8162f8a61bac7832cfa883, bytes: 13824, registers: 108, shared_bytes: 16384}
  tiled_f16_matrix_64x16x64_w4x1_s2: {recipe: "13a07499c4580dae33a7f289c21a678a", object: b6659daddb96fffa209525965d7b046d1e9c82d38cef94c02d93817c1001a660, bytes: 14976, registers: 117, shared_bytes: 20480}
  tiled_f16_matrix_64x64x32_w2x2_s2: {recipe: "9e542b046422caa3d653226f306d15c0", object: "8d0d2f498d74cf0050c5e6d2f8f14143d78364167a0f4ea2894aa26563263ee8", bytes: 14208, registers: 132, shared_bytes: 16384}
  tiled_f32_128x128x16_w2x2_s2: {recipe: "2b3a894f19ef175d97fa51ff6d63d079", object: "0fc072824aaa43539bb5564542ac94276c84e78828f59206e284dd345adbd7e4", bytes: 22624, registers: 214, shared_bytes: 33792}
  tiled_f32_32x32x16_w1x2_s2: {recipe: a5f14af19ae402431c154a7627e25717, object: "65ed777e55af1d9b5421023f07b2e7793861c232eeec006b078c6a65d62833d7", bytes: 11088, registers: 77, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "3648fc42443fbf2c6a948e4c8b8ee3ac", object: a304094a9b020e727ba83bfa19cb78cf48b6a20f3ef69383c6ae253af18f2638, bytes: 12624, registers: 89, shared_bytes: 17408}
  tiled_f64_32x32x16_w1x2_s2: {recipe: "77fbd255e0e5aee806696083d48d41a1", object: da9560904559db6ac45ff2c631c9acdf2c4c7da9926cdf73d817928ad1bd914f, bytes: 15312, registers: 117, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: "6bbf56bd6a6082aba261b4ced2b6354f", object: ff2a8c95787e9756a0f1173435e1a933c56fe2a72ca32b2bfd6d57e808ea7ddc, bytes: 13768, registers: 150, shared_bytes: 16896}
  tiled_f8e4m3_matrix_128x128x32_w2x4_s2: {recipe: "0cf333651540bb360fd6c5ad10986fe8", object: f069f597da81e8bd6f3c0951c1716bea14b592cd64fc4556758dde7c8d247d9a, bytes: 17704, registers: 184, shared_bytes: 33792}
  tiled_f8e4m3fnuz_matrix_128x128x32_w2x4_s2: {recipe: "5abe10daed1035903bf2f53a17d3b35c", object: "78bec72b52f5a45ad220189d29ab02756291bd0c83c0796dca4f765bfee553a5", bytes: 18368, registers: 184, shared_bytes: 33792}
  tiled_f8e5m2_matrix_128x128x32_w2x4_s2: {recipe: "7df0abacc6096fe580c536cac94f4aa5", object: "7926f98d73346c6754c39ab6be8db520cad7837324d1ef25c8a0c0e2797da4ad", bytes: 16168, registers: 184, shared_bytes: 33792}
  tiled_f8e5m2fnuz_matrix_128x128x32_w2x4_s2: {recipe: "695c3f31d9f0e6ae40988a0556d65a93", object: "9f71d39018243d6d418ea8a767bc8f7e4a6b942c4cdffeadcac7d3c87eaffa7f", bytes: 18368, registers: 184, shared_bytes: 33792}
  tiled_i8_matrix_128x128x64_w2x2_s2: {recipe: cd7718d0f470114560bc8da3952fa318, object: a50840b4a9eeafe4a16af753c531e503315ce29e3a77d21b5e1e80544f332d12, bytes: 29192, registers: 216, shared_bytes: 32768}
  tiled_i8_matrix_32x32x128_w2x2_s2: {recipe: "5dfee4068d7eb5a8c7c05e8a0220c30c", object: "08ade15651b4c91e118169a764998f6d68ccd730f046c4a43d2adc5ac833e9e9", bytes: 17152, registers: 82, shared_bytes: 16384}
