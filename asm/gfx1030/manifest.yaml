version: 1
toolchain: "Debian clang version 22.1.8 (1~deb12u1)"
kernels:
  reduce_c32: {recipe: bef384437f909d6da381b1d1e62cb33c, object: "0c9b7abd2e3d77945a1a300fee329545c474c72a0ab7064783cb432c0bf6f941", bytes: 5024, registers: 45, shared_bytes: 2048}
  reduce_c64: {recipe: "34c6481923ac5749bbed7bde4af7272b", object: "0f0d46e8ca16c4bf4c6598eadb5c93bd9ba36db5c9d0b48a0dbe3f58c271c20b", bytes: 5472, registers: 55, shared_bytes: 4096}
  reduce_f32: {recipe: "80bdb786133bba17a5acc876c72371da", object: "9a6996ca05d3cb5a9a6ac8c255d7eea2dfb436b4594a64a4c0626b86447b24f0", bytes: 6048, registers: 42, shared_bytes: 1024}
  reduce_f64: {recipe: e48029d83bd3b1e4da2e0835650db321, object: "7dbea6119f78c54102290dad8fb84f04e9dfa56fa753528c0a7a8a4b63dd3439", bytes: 5664, registers: 39, shared_bytes: 2048}
  reduce_i32: {recipe: a71094b2969da3d06563579aa05614c0, object: "733042dcdfd1d6140ede2dc4f76d19c0ddffecc1042b33322bfc407469117bba", bytes: 4832, registers: 44, shared_bytes: 1024}
  streamed_bf16_4x4x8: {recipe: "3c8b695d1df0d49e9df3941dc4e66d01", object: "7ffc8a5ba4711210ad1512aecb0f405dac5d21b0f06dfa567e1d1598a6ff226c", bytes: 21792, registers: 130, shared_bytes: 0}
  streamed_bf16_tn_2x2x16_l32: {recipe: ef3f3a83ba63bd510e83db9ffdb074cc, object: f20cdf8398171aa5280cc314f87ab51145498cf87eaba08a5bc0147d820c458a, bytes: 10520, registers: 101, shared_bytes: 0}
  streamed_c32_2x2x2: {recipe: b6092c911615e6956ee6ccff22ef283c, object: "68ba688cbd308903722b05b397cac3a047e28a14f96c68be5a4c06ff694cd9e7", bytes: 8856, registers: 64, shared_bytes: 0}
  streamed_c64_2x2x2: {recipe: cb09d0e9d0d5ccb4e62118db224a3ad7, object: "36bcc5e796927cb651fcaae11fda857612b329229839c7479a112cc45ebc81e2", bytes: 9368, registers: 88, shared_bytes: 0}
  streamed_f16_4x4x8: {recipe: "43dc8959ee84cc2cc250aa90bfe64e7e", object: "0ec6bb7f5e29b6b271edc1433e987556552ba119f50454bdc92ee834e08c1560", bytes: 21144, registers: 130, shared_bytes: 0}
  streamed_f16_tn_2x2x16_l32: {recipe: "165737ff53fb937b638b8be498290db8", object: "01209ff6e27ab95383e5f00d90c15a78a72dfa86d3ee352cf313ea0d5f7286ac", bytes: 10192, registers: 93, shared_bytes: 0}
  streamed_f32_4x4x4: {recipe: b530d36efcffeeccc2c6ce17e97df717, object: eeeef2627b391e01c7d987682dae796a1f4104c3918516056ae48cc5d042fd15, bytes: 15000, registers: 130, shared_bytes: 0}
  streamed_f32_tn_2x2x8_l32: {recipe: "56146e862ab917cd5d35e6f33e97387b", object: b46185751042af9d9c9f1bf978b8afcdef80dbf303e8ef74700067e3f026eaa0, bytes: 8840, registers: 96, shared_bytes: 0}
  streamed_f64_4x4x2: {recipe: "2bf635b863a5577f488aeb99963b4f91", object: "70d8ebfb2f9f66fca1b1d6b9e5f4b5c9ac49a0615652532ae472d3f24dad58a7", bytes: 19288, registers: 176, shared_bytes: 0}
  tiled_bf16_128x128x16_w2x2_s2: {recipe: "088933a94bc67387ec160755d14a8481", object: d731711d083ba4b03fc5b6280b65f29196dabe03026e4b6849d8465cd75c6657, bytes: 23144, registers: 193, shared_bytes: 33792}
  tiled_bf16_32x32x16_w1x2_s2: {recipe: e81ad0d13002d5a1f9ac219ac3366ab7, object: f369b96d5352edf55bf57bb9d38b9cc1af76bb91a5d955bf0d0e29712ec6af3d, bytes: 11288, registers: 67, shared_bytes: 9216}
  tiled_bf16_64x16x16_w2x1_s2: {recipe: "19f7aaa5cf4136d5bdb2e3e49fed8b79", object: "2a82eff5ca42ff457d83a9795a529bb64171167a5b25b86850c834c96a9bf554", bytes: 11992, registers: 76, shared_bytes: 11264}
  tiled_bf16_64x64x16_w2x2_s2: {recipe: c244c383fc2178b00b0f12faa834fc8d, object: "40d1ff0673569851298f0f76cb692cc70a66432d949ce62114251141e8fe0de5", bytes: 12952, registers: 82, shared_bytes: 17408}
  tiled_c32_64x64x8_w2x2_s2: {recipe: "2f280a142db6deaa26b149744d185445", object: "5ddab54c2ba37b16cae44739a3bced2243ef5708b5305ae97b5349ccf1c71052", bytes: 14664, registers: 138, shared_bytes: 16896}
  tiled_c64_32x32x8_w2x2_s2: {recipe: "20b0d2e64a98502a21aab3fe548eed75", object: "998947af03d2d24488c6d5c271592fb3abaef51575c1ec8ebd0f53af8dd44b8b", bytes: 9992, registers: 124, shared_bytes: 16896}
  tiled_f16_dot_128x128x32_w2x2_s2: {recipe: b855d7c178f90f4041c8e868138da988, object: "0500785ad99eaa81121f8435eeec49de63a297feecc9406f4bd3e9382ecd62f2", bytes: 27512, registers: 215, shared_bytes: 33792}
  tiled_f16_dot_32x32x32_w1x2_s2: {recipe: "078539a8a2dccaf67691d0bf350cf8b0", object: "933cbb3b4742cb452ce36cf01ee649e17e19991374d1f665a79ef89f61845532", bytes: 13616, registers: 77, shared_bytes: 9216}
  tiled_f16_dot_64x16x32_w2x1_s2: {recipe: e277bcd373725a5282992e580397530b, object: "72c6ec328e191cc207f23dbbe4bf4114fe73e945bd4019238b04f26b05b34704", bytes: 14768, registers: 85, shared_bytes: 11264}
  tiled_f16_dot_64x64x32_w2x2_s2: {recipe: "64df52a5e7af03b532f89de64e5bdb2e", object: "74a647534c7dea28579adc0d5bba0cbb552907085371182f88bd09b29558f714", bytes: 15280, registers: 89, shared_bytes: 17408}
  tiled_f32_128x128x16_w2x2_s2: {recipe: "6379a235cd6480b756dec290227e4be0", object: "2cfb3a0845e3267a902719889e3bb92ade6b2d2e200598c99edad3ba2a818ebd", bytes: 21664, registers: 218, shared_bytes: 33792}
  tiled_f32_32x32x16_w1x2_s2: {recipe: "92d36ac03de103207f83d6da64096b75", object: "2c6e71448e33a161bfc0fbf856513c5c81940024aa831e04320b73485f810dc7", bytes: 10384, registers: 79, shared_bytes: 9216}
  tiled_f32_64x64x16_w2x2_s2: {recipe: "4e18984bd2957c2d545c00a96672677e", object: "4a40408c98c9a366f99e3cb0a6803367b115be475c5feadbe8c51cd02a794780", bytes: 11920, registers: 89, shared_bytes: 17408}
  tiled_f64_32x32x16_w1x2_s2: {recipe: e1167c244079c62819df38fde83626ff, object: "5481150a167682fec19384508353cbb7d6407ecb15a6c6ae49bd53bd31cf4f25", bytes: 14160, registers: 137, shared_bytes: 17408}
  tiled_f64_64x64x8_w2x2_s2: {recipe: "824e9e94a17773a4f4488a0956810e3a", object: f2be70813739643169ae150f1433e304a31cb0716ff4146db0b1a7a2002ed662, bytes: 12936, registers: 150, shared_bytes: 16896}
  tiled_f8e4m3_64x64x16_w1x2_s2: {recipe: c085ec27d6ec19fdc24cc00838992e4f, object: "61a9209adf5b0a545f0676966bbaa29a705eb69ffba4537f4811836fa7267cb4", bytes: 20520, registers: 127, shared_bytes: 17408}
  tiled_f8e4m3fnuz_64x64x16_w1x2_s2: {recipe: "59f91122728b23219e58c48d52f82005", object: "34efcd48ebe33a72607c4d9bd6ca37a73ea4295a470e76da64386caa7b768011", bytes: 20992, registers: 127, shared_bytes: 17408}
  tiled_f8e5m2_64x64x16_w1x2_s2: {recipe: "5237e8275f0511bfbb31593bbac69323", object: "3e3616e5f2c30bbe191e02085ae0426c119725e6fbf219eb21202f777ab588e8", bytes: 19304, registers: 127, shared_bytes: 17408}
  tiled_f8e5m2fnuz_64x64x16_w1x2_s2: {recipe: d74c3dfd1b2cf42b3a285bd8d00cb8cf, object: "3dbad3c915b90f2810bfd759c1bbd6f257328ef3fa26da3a953e94ff5776afed", bytes: 20992, registers: 127, shared_bytes: 17408}
  tiled_i8_dot_128x128x64_w2x2_s2: {recipe: a7a3fb5d571404109be5da1725de97a2, object: "9b11d42833fa9ceacf32e1da25e8fbf9937b9faf16b99e1668c706bca7e1f0aa", bytes: 34800, registers: 217, shared_bytes: 33792}
  tiled_i8_dot_32x32x64_w1x2_s2: {recipe: b1e2b7cb0a22f26619f9aac4ca90a8aa, object: f02621aaeec43df5f6422605007703e9c42d9bb263f4382cfb79de5a016f97c5, bytes: 16872, registers: 78, shared_bytes: 9216}
