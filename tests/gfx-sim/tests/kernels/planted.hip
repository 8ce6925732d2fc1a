// Reverses `count` words, 128 at a time, through LDS. Each kernel but the first has one bug.
enum Bug { NONE, LOAD_GUARD, STORE_GUARD, LDS_INDEX, FIRST_BARRIER, SECOND_BARRIER, LDS_UNWRITTEN, VALUE_UNWRITTEN, ADDRESS_UNWRITTEN, BRANCH_UNWRITTEN };

template <Bug BUG> __attribute__((device, always_inline)) void reverse(const u32 *from, u32 *to, u32 count) {
  __attribute__((shared)) u32 tile[128];
  u32 unwritten, scalar_unwritten;
  asm volatile("" : "={v40}"(unwritten), "={s40}"(scalar_unwritten));
  for (u32 start = 0; start < count; start += 128) {
    u32 at = start + THREAD, back = start + 127 - THREAD;
    u32 word = at < count || BUG == LOAD_GUARD ? from[at] : 0;
    if (BUG != LDS_UNWRITTEN || THREAD != 5) tile[THREAD] = word;
    if (BUG != FIRST_BARRIER) { BARRIER; }
    word = tile[127 - THREAD + (BUG == LDS_INDEX)];
    if (BUG == VALUE_UNWRITTEN) word += unwritten >> 31;
    if (BUG == BRANCH_UNWRITTEN && scalar_unwritten) return;
    if (back < count || BUG == STORE_GUARD) to[(count - 1 - back) ^ (BUG == ADDRESS_UNWRITTEN ? unwritten & 1 : 0)] = word;
    if (BUG != SECOND_BARRIER) { BARRIER; }
  }
}

#define PLANT(BUG) KERNEL k_##BUG(const u32 *from, u32 *to, u32 count) { reverse<BUG>(from, to, count); }
PLANT(NONE) PLANT(LOAD_GUARD) PLANT(STORE_GUARD) PLANT(LDS_INDEX) PLANT(FIRST_BARRIER) PLANT(SECOND_BARRIER)
PLANT(LDS_UNWRITTEN) PLANT(VALUE_UNWRITTEN) PLANT(ADDRESS_UNWRITTEN) PLANT(BRANCH_UNWRITTEN)

KERNEL k_UNKNOWN_INSTRUCTION(const u32 *, u32 *, u32) { asm volatile("v_sin_f32 v0, v0"); }
KERNEL k_UNKNOWN_MODIFIER(const u32 *, u32 *, u32) { asm volatile("v_add_f32_e64 v0, v0, v0 mul:2"); }
