version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1)"
kernels:
  reduce_c32: {recipe: a17507e3c67c48ee65792c271def0dac, object: "750ae4548708fab4626661666ffb9bbcf1cf5fbfa615572723d37a3db036a10b", bytes: 5472, registers: 47, shared_bytes: 2048}
  reduce_c64: {recipe: "920eab2f56496b67e3a45f8946ec80eb", object: "5b915d2052fd3e3f435aa4cddbf364a42496a53a40c19a12d7b7d72fbf546c2e", bytes: 5856, registers: 56, shared_bytes: 4096}
  reduce_f32: {recipe: b1e7108cbb7b4f43c54bca52ffad0d88, object: "89568f65443a560f4fc91ead41ea9e4ca041baaf82e49b7c3e6fd8f5fc066d21", bytes: 6624, registers: 48, shared_bytes: 1024}
  reduce_f64: {recipe: b1340b87b53b735f1a0143eea3d1280c, object: "1476b7f9a28f71d2f22d9f6664731b9503a283aab76b6eb2f84eebf081931396", bytes: 6240, registers: 40, shared_bytes: 2048}
  reduce_i32: {recipe: "24fc0d1fc8a6da472c07d566a32766a6", object: ea46d40d8c644963dfc6240d3ce5655954c185538402ccb9c77efdbdf3397abf, bytes: 5344, registers: 46, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: ca8057b4408e6b38823703575a36a8a5, object: af848d28899b6de33876081b5d9f77c1cd4e8b67bdae574d0aff87cba3d7a44d, bytes: 23328, registers: 130, shared_bytes: 0}
  streamed_bf16_tn_2x2x16_l32: {recipe: "060e15030a2d642db9d4b357f45f9fad", object: c3fb79c46fb0cea600a86f9989aa4769989a85e19e6059f90f43f52598939927, bytes: 11480, registers: 101, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: "5238800d9460c2afe668dcfbf2b0ba80", object: "4a054691fcd11640ffebbe5a1a3d0b885098647b8a17398978e904a81dc24f40", bytes: 9496, registers: 64, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: "690c1f9976a650d67c9329ddb7cadc09", object: d7532716fd654c79c206842a9c9f472fee22a5a9f2f9cafff85de45967fc485f, bytes: 10008, registers: 88, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: "1fea10a36370504ba4cae29424ad9d84", object: "25e6ef7032c2d19f21b41c322fb129004b75df3a07fb1d8b3025307a39183430", bytes: 22296, registers: 130, shared_bytes: 0}
  streamed_f16_tn_2x2x16_l32: {recipe: "85813293b3e31329b6f1f5ca1b72222a", object: "2cae8295ceeb830746db05ae51f24f0c6f5c48f5eb92f33c1f726f769b884785", bytes: 11088, registers: 96, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: ed7032bbd6464a26e82f74721a1853c5, object: "7f0ede50d9e8e8ffa34fe89a17f088f145e66c3e0e736e1b6188f0f6b0dc8426", bytes: 16024, registers: 130, shared_bytes: 0}
  streamed_f32_tn_2x2x8_l32: {recipe: ae8ccd05e9dfcbedfd5b2488c2d5b0b2, object: "702763b3b09bfb8866950da6b9e616c99e2c3c6a97ffe28cc7ac1d75df6d6a1d", bytes: 9544, registers: 96, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: "3b833d9f395950e5bbcc0ba0b763e6e6", object: f7f615fb24c77bcfb3310debb0bb17f09e94a4457ede7c89060bb7351f4782c5, bytes: 21016, registers: 176, shared_bytes: 0}
  tiled_bf16_matrix_128x128x32_w2x2_s2: {recipe: "99441ce29f45b0fdac6ecba6f009c466", object: e169d0a04b27303efdbe2dca0f7222c53e80152a30ccca11fdbfadcad45da724, bytes: 21016, registers: 236, shared_bytes: 32768}
  tiled_bf16_matrix_32x32x64_w2x2_s2: {recipe: "653b2f23967b89e0ebca39614caa2c17", object: "1970743e769226dd572a5ce0f7fdd065a96d0a6469c3675fe11cd3c3311b88de", bytes: 13960, registers: 108, shared_bytes: 16384}
  tiled_bf16_matrix_64x16x64_w4x1_s2: {recipe: a63f2dc703dce7f6e1cf23f613fa0b85, object: "8fe65bfc2b3a54155c0611368d32110b4cd5baef9573c3e083ced4b066116612", bytes: 15240, registers: 117, shared_bytes: 20480}
  tiled_bf16_matrix_64x64x32_w2x2_s2: {recipe: "810db157afe92cd2a754bc3f176ea650", object: "76626b92ab0ebf84938ba4f043f899bbe91131c56b3c79cdf623c4780e6d700a", bytes: 14472, registers: 132, shared_bytes: 16384}
  tiled_c32_64x64x8_w2x2_s2: {recipe: "74330cbe88b1921f755ade66c8aeef24", object: b79ee172b8a72397e3fe6411af9706d8ebef038bc60930e9745814029fcbde88, bytes: 15304, registers: 137, shared_bytes: 16896}
  tiled_c64_32x32x8_w2x2_s2: {recipe: "745938a18ab6a4a461ce68dd8181fdcf", object: "207fb42ea39c4143be9bf61a165895ab83979e2ba4e2a6a4fe4b42df73d2baf8", bytes: 10568, registers: 115, shared_bytes: 16896}
  tiled_f16_matrix_128x128x32_w2x2_s2: {recipe: "42f3b1d7a98e4b1ded95dedd7b6431bf", object: f33cd581cc0924e08eadb5997d9d1754f780e4ca609d58e9105319c86312580d, bytes: 20752, registers: 236, shared_bytes: 32768}
  tiled_f16_matrix_32x32x64_w2x2_s2: {recipe: "0e617c29f3a546e6b9ba56d4c732f672", object: "6ca1a22786860e2561d65c9e891419665a7e8e6d0db11f77b19ac211e55eac78", bytes: 13696, registers: 108, shared_bytes: 16384}
  tiled_f16_matrix_64x16x64_w4x1_s2: {recipe: ef1043d0d9c4d283741fc98365a04bc3, object: ce2dd016246da2296146ba733d285e5f51049ad3d6f1d7cfb31fe65ba6ddeafb, bytes: 14976, registers: 117, shared_bytes: 20480}
  tiled_f16_matrix_64x64x32_w2x2_s2: {recipe: a787dd9f3b2aa8aa8ab4359633ff745e, object: "1d32ffbbb04737de7061f843c22c4ab31fae5f1df9f77955e81ce9b407a66795", bytes: 14208, registers: 132, shared_bytes: 16384}
  tiled_f32_128x128x16_w2x2_s2: {recipe: "18e289c6fa6c8958f2b89553628fd23c", object: "559aa8e5f243cb0032ff8a0ce78b6d9dc75281b243c5cb310582295447b99dc9", bytes: 22624, registers: 214, shared_bytes: 33792}
  tiled_f32_32x32x16_w1x2_s2: {recipe: cb79c9a2801f4df6f01dd316fa3c7e16, object: cca360a9107361c593453cec528e8bd07b90a8b02f3ebc2d855470df21c9ef2d, bytes: 11088, registers: 77, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "079d983e252f23fc5d0e9cd50f751083", object: fb8afd6741611331a6c9a2d671e122a02b66f8336bb4d54d6507e00aa5a05b40, bytes: 12624, registers: 89, shared_bytes: 17408}
  tiled_f64_32x32x16_w1x2_s2: {recipe: fbec1cec662699937759f75086c9dfb2, object: "65664d02d16d8d0e8157b472a2b1610e5e398a03f724c67e8f9356513090956c", bytes: 15312, registers: 117, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: "0fcc55a6a27e787444f5b3df46ee8840", object: dd2d24a8f15853c32b510b04b301a0b195d41d64f723739a9087ede51693a629, bytes: 13768, registers: 151, shared_bytes: 16896}
  tiled_f8e4m3_matrix_128x128x32_w2x4_s2: {recipe: abbc151df084544c4e4f6ad7b0c10f7d, object: a7c41d24247ec073376841be013e30fc2a0fa949332a4ebfb0e8f89d8c64ee4c, bytes: 17704, registers: 184, shared_bytes: 33792}
  tiled_f8e4m3fnuz_matrix_128x128x32_w2x4_s2: {recipe: d6c4acb6e28eebf0d282f494e2356b42, object: "8cf481b1fcad25de293bdee34328cf4a64bd0163d903e6a20185710f476800b7", bytes: 18368, registers: 184, shared_bytes: 33792}
  tiled_f8e5m2_matrix_128x128x32_w2x4_s2: {recipe: "61d7b152b7dcdc4d7467f085ce361ec5", object: "5eb2e77a21d15b8ea4b3d76e84c39cdc28017514b1c4d4e6a0226ba34750d2c9", bytes: 16168, registers: 184, shared_bytes: 33792}
  tiled_f8e5m2fnuz_matrix_128x128x32_w2x4_s2: {recipe: "1555571c2613ae9ac1a136951bc7585f", object: "85320d570d6d0e7089d2278cbb686d668bcb1ad433d1be37a5b1740d95fc1995", bytes: 18368, registers: 184, shared_bytes: 33792}
  tiled_i8_matrix_128x128x64_w2x2_s2: {recipe: cd5a24ddac867973dd71a28d20233055, object: "43e1472b0e9dc0f45ae282d3a64f64f50d67466ed8bcfca2d6c0be70511dfc74", bytes: 29192, registers: 216, shared_bytes: 32768}
  tiled_i8_matrix_32x32x128_w2x2_s2: {recipe: "44336a8b57d84b0ff460a0b50b6a6c83", object: dec8b8bfda045684275dd507e8e2e8484e39afe365972ce18037b9704676600d, bytes: 17280, registers: 82, shared_bytes: 16384}
