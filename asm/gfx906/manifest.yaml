version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1)"
kernels:
  reduce_c32: {recipe: afa006e51860e1098281808deed813fa, object: "7fdf730dcf0d276fa5c358465b75b35d62cb6a6be029e9524ce6f163005f9756", bytes: 4904, registers: 60, shared_bytes: 2048}
  reduce_c64: {recipe: eb753151a2eb719827e11e0fc565806e, object: "91a914195848e33e066424bfcc5893ebbe365fd3edfc60344b85125bd161fc01", bytes: 5336, registers: 54, shared_bytes: 4096}
  reduce_f32: {recipe: d9a2aac77a1396dfaf9d96f8b52fcfec, object: "1c6db491574be1f85901621562ecd701cbaf31ea0b153678f133554023a9e850", bytes: 5952, registers: 44, shared_bytes: 1024}
  reduce_f64: {recipe: "30de849a8ba54ec1af67b2ca32173076", object: "3f16b2eb78afb8a681791ebd53b7f0b189d458e5b4a8c49d1f94f36eb975bf5f", bytes: 5616, registers: 40, shared_bytes: 2048}
  reduce_i32: {recipe: b83703676cad0b43144eebeef32ea243, object: "9566a24ccf6f3cc9d6bee21ddf625ae4f78db39aa893934f145bcbc6af7cfdf8", bytes: 4720, registers: 37, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: "1c6a3b4edadbe374fcb803cf2d183f24", object: "444c3e0acecad99a82347358ef778cc40046858be10cc1b9d19ce857df9cdb76", bytes: 20280, registers: 130, shared_bytes: 0}
  streamed_bf16_tn_2x2x16_l32: {recipe: eeb5cee742565787cdf499a0d890bff4, object: "0cab9ea6cf3433c97bd246f111bbad13684a04bd7cbe52f71025688184c41a9a", bytes: 9864, registers: 80, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: "02d4b96ec726c42687339d7d4567732a", object: "741ab6d85fe1a1d81fe9eabaa8045bcb292ee4de11258acf9b16a36d31a9bfa3", bytes: 8360, registers: 68, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: a1a20be06b80cda6bb9922b3a5abaf75, object: "9a08184769ec51dae25c5ccd00938dcae521e0d98b30a91425fd5969fffea66f", bytes: 8936, registers: 92, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: b9ef1e2711b43d4da15a079aa18cdb06, object: "035044d6a40b9f53f546d6b28c52b7cf1f5824ef857db4541e8bdc652df3e4cb", bytes: 19704, registers: 130, shared_bytes: 0}
  streamed_f16_tn_2x2x16_l32: {recipe: "26e27924d1b3b4df94d2fbf98548f54a", object: ea3c9df2a89d9488a01dae8f318f99d8ce611a514ff94763074756ef7a5abe95, bytes: 9600, registers: 85, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: ac784cc21363b376d7bf1fc8d6bbb28c, object: "8931a02b68b6078640c2350016e798dd0ee58729d054102b03bbf0f41176e914", bytes: 14064, registers: 130, shared_bytes: 0}
  streamed_f32_tn_2x2x8_l32: {recipe: fb3ccb72e957b0c3a8a15f8c02c7c477, object: bbeb1f375cdc22856cd6e712853f6045bd97a94912ff5cc5054144f1888af1bd, bytes: 8360, registers: 85, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: "6423c76d2707029169f4422f59b514a4", object: d5d223c0bb5c480ae69d73fb794de702c441579f976df950d7cd960505b2e632, bytes: 18128, registers: 128, shared_bytes: 0}
  tiled_bf16_128x128x16_w2x2: {recipe: fa097e4f1c8abfd8d00b9847e7001bf2, object: "0b82c3c6a1e913e9e6fb283893c8faed066a2c0d60b9a6574d97779e3f556d54", bytes: 15224, registers: 127, shared_bytes: 32768}
  tiled_bf16_32x32x16_s2: {recipe: fdadf009c056b0b0eeeae903057c705d, object: c23f2617b1fc258ecf305cf9028010b844e98aaa015a05fc054fed8af03acdde, bytes: 11184, registers: 61, shared_bytes: 9216}
  tiled_bf16_64x64x16_w2x2_s2: {recipe: "403591bf5a4e24ae2570cfd73d7a5c66", object: "5d2adc6eca27e3e5817a1c40741a3f3e5692185ccd6da308bd17b2edd0f43bf0", bytes: 10176, registers: 59, shared_bytes: 17408}
  tiled_c32_64x64x8_w2x2_s2: {recipe: dcd3a2f2b650434e44aebedc1e1024b6, object: "857c00b19ed4a6414a8679225067d27368cdd047b8e861ada992a732ab6adc48", bytes: 10352, registers: 87, shared_bytes: 16896}
  tiled_c64_64x64x8_w2x2: {recipe: ae5c207ec1a78dfd50b130591b03e1d7, object: "44e1ba433a7cc4775b9928d71e496745db27dfec47914f72bd2c1f6c3b331ab8", bytes: 12360, registers: 174, shared_bytes: 16640}
  tiled_f16_dot_128x128x32_w2x2: {recipe: a6802e46eabfff86eccc9fa1c0a2a051, object: a49e8972cba9e4602a3a4f611f43eeacfb748b4e07c79648529f30cbb3c8c1bf, bytes: 21608, registers: 133, shared_bytes: 32768}
  tiled_f16_dot_32x32x32_s2: {recipe: "4c7d22947dddd8b094d32f592f50c544", object: "3109a1e33f0222a44d2bfbbdfe4e1d0629329588d331196ab29175e25000c5fe", bytes: 14528, registers: 71, shared_bytes: 9216}
  tiled_f16_dot_64x64x32_w2x2_s2: {recipe: "2d3df22429bb78187a4f92c0bff60879", object: "0fff676360ad525d375593e8e0ca0d1ac113369cbffdd74d8b7693119d3f02d9", bytes: 12184, registers: 63, shared_bytes: 17408}
  tiled_f32_128x128x16_w2x2: {recipe: "2afbe4c9ad0ffe5fb51fa8d663c7eeed", object: d45a508a68da4f9a5aff043cc0cd0a50258245190b3ebd0f371b1072b4783539, bytes: 14192, registers: 121, shared_bytes: 32768}
  tiled_f32_32x32x16_s2: {recipe: b7aab8385bd153cdfb60ba2340d50bfa, object: "20aee0beac506ce7966326394013d4e6c7815970d724a31c1f3605f6ca27934a", bytes: 10256, registers: 70, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "25cd6547f65639ca4df7ec4333cb6b88", object: "051feb5d0df9b91771f3ede7bfaf75426d476ba1e237638fe3c82c8939db035b", bytes: 9296, registers: 58, shared_bytes: 17408}
  tiled_f64_32x32x16_w2x2_s2: {recipe: "38173aba6ca56233c8a1293ee53acb69", object: dd9969e7b36b925dbdaa276e3362a18aeae6a31d48b11f6389f5631719184180, bytes: 10048, registers: 56, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: "12a9c4617642f8a3519eb3aa232a1563", object: eaba1b6f698624dbc8c1b099609b939356acf2e318faeb2580d049b008df521a, bytes: 10320, registers: 86, shared_bytes: 16896}
  tiled_f8e4m3_64x64x16_w2x2_s2: {recipe: "2a505ba66ba23f1e15458538bbddd423", object: ac39d445da300bba0e692334c45f09b9d981977c938dbedd64eb8bc335354971, bytes: 12000, registers: 59, shared_bytes: 17408}
  tiled_f8e4m3fnuz_64x64x16_w2x2_s2: {recipe: f284b78948819cba5bde3fba6a469a16, object: b488676350ebdeacbf07c29bbd419913fc9a128f5c633586398eded306b9e99e, bytes: 12240, registers: 56, shared_bytes: 17408}
  tiled_f8e5m2_64x64x16_w2x2_s2: {recipe: "9b1e936ae04c31e3fbe928f93636f24c", object: "2213cdd29265a4edcbf37e8e12c9f093a71212537d72d4132cb188a81634ad8e", bytes: 11768, registers: 58, shared_bytes: 17408}
  tiled_f8e5m2fnuz_64x64x16_w2x2_s2: {recipe: "2e4967b94156b86adc3aab8d052c6108", object: "345985eaac204778821d26239f12e3d0836740a8e6f9e99a99b8c198dd6e1715", bytes: 12240, registers: 56, shared_bytes: 17408}
  tiled_i8_dot_128x128x64_w2x2: {recipe: "2f68e64e41a484e141deb11ac88f8c26", object: "3092b774333bf080815484b441f9ebf572fc4be7b914719adf4c785e7714034a", bytes: 24800, registers: 139, shared_bytes: 32768}
  tiled_i8_dot_32x32x64_s2: {recipe: e3546f614b014c1d2a780891d386a5ef, object: "65dd46a42fab10e1152d8bd8c5fb7e3c861bc767dfd1d55140282896fcef3f41", bytes: 17832, registers: 77, shared_bytes: 9216}
