version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1)"
kernels:
  reduce_c32: {recipe: "7a348eb1a7c791ae78ef21318e5d1da8", object: "6c1aa78e9436da554c645f2f1ff053ce4b39d30109d322ac30173abcf279fb29", bytes: 5096, registers: 45, shared_bytes: 2048}
  reduce_c64: {recipe: "2682172933818648029998fe66c955c8", object: "127a947efeb6fcc44b3038bbe45ac16b84d2dee5b3e5baac0735a76fa4043728", bytes: 5512, registers: 55, shared_bytes: 4096}
  reduce_f32: {recipe: db3761cdc347a3235408080c368422fd, object: "02fe90738bf7603273935ed7844c22218bf393848f919e9ebeadef37e32c90ba", bytes: 6112, registers: 46, shared_bytes: 1024}
  reduce_f64: {recipe: "888ca7d65e1ccfd5e4e55cab9252aad8", object: "155427591c0078435676bc5e7a09a7b79cb16763bf684b081f401f00d12d8b9f", bytes: 5776, registers: 39, shared_bytes: 2048}
  reduce_i32: {recipe: "5be46498bc6e923678439fb9a9cdfb15", object: af94e54549c396996797fe91a54e8245c33c49c55dd81e3912292dd10313fbd4, bytes: 4928, registers: 44, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: "9584bdeb8296101c2d333c102e7c392b", object: "9b64ca4ba51787caa6f056700613191e73176b4ce8bc54e76a14d49f94779913", bytes: 23184, registers: 130, shared_bytes: 0}
  streamed_bf16_tn_2x2x16_l32: {recipe: fccc1eddf7bd104e859c1afe428a9fa1, object: "9e9df9120164bdd3f0d859229a1e4fd099120ce72f42c29f6b2b904e8a76b77b", bytes: 10384, registers: 81, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: b1542ea62a1041bb1694ec0d96a73970, object: e214866675b17d9c28799f5f9dc90df72e3d546bff2b25788c29fb09f3d0178b, bytes: 9080, registers: 64, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: c453ee3e216bc49841f5f37385360e7a, object: "4a326b12640aedfafcba64ca450a653b859c561888cb4b6c7b24a3b10e2702af", bytes: 9232, registers: 88, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: "2da6788d20f91aa966f60b5929aca67d", object: "99ed88bd8428548565c1e13b856d5c19da3b3ac1f66762a3e9d94a0de69b9c05", bytes: 21912, registers: 130, shared_bytes: 0}
  streamed_f16_tn_2x2x16_l32: {recipe: "25df979286de9e7554311b918d397b3e", object: "46bc0043cefe963f28bf6be24fd93c4fbd614f3fb5cf47dffad9119f27182824", bytes: 10224, registers: 77, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: "8d9f656c3736620ad7223d39c37b34ac", object: ef31ae781689f777b2068effce866b8df26f32c26e213f2b65f4a33842d43445, bytes: 15704, registers: 130, shared_bytes: 0}
  streamed_f32_tn_2x2x8_l32: {recipe: fbdd58ed61ff75b5ca55a344aa573c08, object: b40e4c980db993da003bb308ba722f1edf6711bbf776f37a7eb4e1097e863fad, bytes: 8728, registers: 77, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: d8f096f35a3e275dd3eed6aa0d6f70b5, object: "00c0dc0f2519fc8dac22a77eeb09909c1cf5cf3313d192c987ca56ace30eecd4", bytes: 18440, registers: 124, shared_bytes: 0}
  tiled_bf16_128x128x16_w2x2: {recipe: ac57b35b5363811608b908b60db8a536, object: ac02ac53fae55d549ef255d7d62fa92aa92b14f6ee3687564e393ddaf94527ae, bytes: 19504, registers: 150, shared_bytes: 32768}
  tiled_bf16_32x32x16_s2: {recipe: "36bf604e39ac500405c80c7371ff2e14", object: "8fe77a809c52f04b6315b380d73cb2eb4cea571efee175a7248ad98c1a56944c", bytes: 12360, registers: 61, shared_bytes: 9216}
  tiled_bf16_64x64x16_w2x2_s2: {recipe: f46192e519a40d4ad763a94a6c1844c6, object: c52d9a0b0d0e2cdcec91331c62e8175995ec161868df100f407c47dbfe81609d, bytes: 11384, registers: 59, shared_bytes: 17408}
  tiled_c32_64x64x8_w2x2_s2: {recipe: "8314759bbd8c3c24ebea5736ddb40d90", object: "752aeb6d85a0d6c456246de6d25122bf3d4f4a2902c6e9a9a549929cbb5865c3", bytes: 12064, registers: 94, shared_bytes: 16896}
  tiled_c64_64x64x8_w2x2: {recipe: b6f3bdd86dbac65fe7cc7469a3289dfb, object: "8ee8d74e4c13f2b61c934e379810a500ddab61bcef261644064fbf81aaee4abb", bytes: 12464, registers: 176, shared_bytes: 16640}
  tiled_f16_128x128x16_w2x2: {recipe: "2c12a9921b82c1feff1e62f32e41a897", object: e54b90a9a2579ba7a27d536dae47f4186c291855ad675ba53d1981cc6449fc78, bytes: 19344, registers: 129, shared_bytes: 32768}
  tiled_f16_32x32x16_s2: {recipe: c1450dfd7a6570d6f1d9955ebcfafa1e, object: "96a19bd08edc5623303366bd1f85a77a2c8f6de5d8e9c8e11718ed4d44d1a5da", bytes: 12184, registers: 61, shared_bytes: 9216}
  tiled_f16_64x64x16_w2x2_s2: {recipe: "28d0dfd8000ff2fab735cd699a7400a9", object: "2eb132d0ccf0588d53f11969344f748832db1f6ba6bed6f56378b60f5c8d3ad7", bytes: 11200, registers: 59, shared_bytes: 17408}
  tiled_f32_128x128x16_w2x2: {recipe: "3369b65b0845e042bf580126561456a5", object: f70b75f244728987014958868000d5e567836afff1af4d610b93ceea07671799, bytes: 18576, registers: 135, shared_bytes: 32768}
  tiled_f32_32x32x16_s2: {recipe: "8a51806dc10c12a419ff937c9dc98861", object: "4521dcf7275cbd112857c461ccdfec638c7f449910048e814f95909830a83dea", bytes: 11584, registers: 70, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: c5496f8aacbfead32fe39beea8c4d7c8, object: "7cbb42589441507d29b123ea59306ff019c1dac17934db24573359eec4df9cd9", bytes: 10544, registers: 59, shared_bytes: 17408}
  tiled_f64_32x32x16_w2x2_s2: {recipe: "4052f1052ac92fae3c125e216916e5d1", object: "6951c63c7ff8ca85080083f38e6b944364218267ae6ba80029ac2b5cf9d98b57", bytes: 10040, registers: 56, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: ce8e4523f99dd2d0fa338bb75104cf8a, object: "2b6ea69cd665759aca14c21f99a5946161045bf9eeb430485ce7aa10356b6538", bytes: 10416, registers: 85, shared_bytes: 16896}
  tiled_f8e4m3_64x64x16_w2x2_s2: {recipe: "115d0cdef6b6d398098b245c245947c4", object: fb9eae55d919a4c2e96b381ca2eab2448c266992fc97a7b998e24dcf2562b10b, bytes: 13192, registers: 58, shared_bytes: 17408}
  tiled_f8e4m3fnuz_64x64x16_w2x2_s2: {recipe: "2be5617abb6acb4448d13d96a89b5feb", object: "01385baacd70d38e7fa43154eae14f6b71bb9e4f47c5374b429a49865abd5c79", bytes: 13448, registers: 55, shared_bytes: 17408}
  tiled_f8e5m2_64x64x16_w2x2_s2: {recipe: e158881b13ab625ad819908f58aa6fa6, object: a26f938f52f4fec1722a27009da40c9c860504df6ad2b54bbfc476e9c4063a2f, bytes: 12952, registers: 57, shared_bytes: 17408}
  tiled_f8e5m2fnuz_64x64x16_w2x2_s2: {recipe: "3c5ce339067c6efd24a4c8ebe203a463", object: "433b52cc80c7e8ede73df10772a2fe3a302edbd932cebb3f421948a301ebba70", bytes: 13448, registers: 55, shared_bytes: 17408}
  tiled_i8_128x128x16_w2x2: {recipe: "790bf163a1c40c755a1acc995f393c99", object: "0ffc34a162d05becb1e09eb055751fd61198fbba3e57f2e5675c85246419a641", bytes: 18192, registers: 121, shared_bytes: 32768}
  tiled_i8_32x32x16_s2: {recipe: "83261a96f32e92df11d3e74eecb4ca29", object: fd660a27ea311d2b01b6b5be3af0c1b7066a9e919002b4d432cb498cc51112e4, bytes: 11160, registers: 57, shared_bytes: 9216}
