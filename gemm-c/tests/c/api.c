/* The general entry point, and what is refused. */
#include <static_gemm.h>

#include "expect.h"

#define REFUSED(call, status, words) EXPECT(call == STATIC_GEMM_STATUS_##status && strstr(static_gemm_last_error(), words))

int main(void) {
    static_gemm_handle *cpu;
    EXPECT(!*static_gemm_last_error())
    REFUSED(static_gemm_open("gpu", &cpu), INVALID_ARGUMENT, "write cpu, hip:N, cuda:N or opencl:N")
    REFUSED(static_gemm_open("cuda:999", &cpu), NO_DEVICE, "")
    EXPECT(!cpu && !static_gemm_open("cpu", &cpu) && !static_gemm_set_threads(cpu, 1))

    /* Two rows of 8-bit floats, (1, 2) and (2, 2), by pointers, times a shared matrix ((1, -1), (2, -2)). */
    uint8_t first[] = {0x38, 0x40}, second[] = {0x40, 0x40}, weights[] = {0x38, 0xb8, 0x40, 0xc0};
    const void *rows[] = {first, second};
    float scale = 10, bias[] = {1, 55}, d[4];
    static_gemm_description gemm = {
        .order = STATIC_GEMM_ORDER_ROW_MAJOR, .input = STATIC_GEMM_TYPE_F8E4M3, .output = STATIC_GEMM_TYPE_F32,
        .activation = STATIC_GEMM_ACTIVATION_RELU, .m = 1, .n = 2, .k = 2, .batch = 2,
        .a = {rows, 2, 0, true}, .b = {weights, 2, 0, false}, .d = {d, 2, 2, false},
        .bias_per_column = {bias, 2}, .scale_b = {&scale, 1},
    };
    EXPECT(!static_gemm_run(cpu, &gemm))
    EXPECT_VALUES(float, d, 51, 5, 61, 0)

#define CHANGED(change, words)                                           \
    {                                                                    \
        static_gemm_description wrong = gemm;                            \
        wrong.change;                                                    \
        REFUSED(static_gemm_run(cpu, &wrong), INVALID_ARGUMENT, words)   \
        EXPECT_VALUES(float, d, 51, 5, 61, 0)                            \
    }
    CHANGED(op_a = 111, "`op_a` is 111")
    CHANGED(input = -1, "`input` is -1")
    CHANGED(output = STATIC_GEMM_TYPE_I32, "a GEMM of f8e4m3 cannot give i32")
    CHANGED(input = STATIC_GEMM_TYPE_I32, "cannot give")
    CHANGED(k = -1, "negative")
    CHANGED(b.ld = 1, "leading dimension of B is 1")
    CHANGED(d.stride = INT64_MAX, "the view of D")
    CHANGED(d.stride = 1, "overlap")
    CHANGED(b.data = NULL, "address of B is null")
    CHANGED(d.data = (char *)d + 1, "not aligned")
    CHANGED(c.data = d, "same leading dimension")
    CHANGED(bias_per_row = gemm.bias_per_column, "at most one bias")
    CHANGED(bias_per_column.length = 1, "must have 2")
    REFUSED(static_gemm_run(NULL, &gemm), INVALID_ARGUMENT, "`handle` is null")

    /* With an alpha of 0, A and B may be null. */
    EXPECT(!static_gemm_sgemm(cpu, 0, 0, 0, 2, 2, 9, 0, NULL, 2, NULL, 9, 2, d, 2))
    EXPECT_VALUES(float, d, 102, 10, 122, 0)

    /* The log shows which precision each of these three had. */
    REFUSED(static_gemm_set_precision(cpu, 3), INVALID_ARGUMENT, "`precision` is 3")
    EXPECT(!static_gemm_sgemm(cpu, 0, 0, 0, 1, 1, 1, 1, bias, 1, &scale, 1, 0, d, 1))
    EXPECT(!static_gemm_set_precision(cpu, STATIC_GEMM_PRECISION_TF32))
    EXPECT(!static_gemm_sgemm(cpu, 0, 0, 0, 1, 1, 1, 1, bias, 1, &scale, 1, 0, d, 1) && d[0] == 10)
    EXPECT(!static_gemm_set_precision(cpu, STATIC_GEMM_PRECISION_BF16X3) && !static_gemm_run(cpu, &gemm))

    void *memory;
    REFUSED(static_gemm_alloc(cpu, SIZE_MAX / 2, &memory), OUT_OF_MEMORY, "out of memory")
    EXPECT(!static_gemm_alloc(cpu, 0, &memory) && !static_gemm_free(cpu, memory))
    REFUSED(static_gemm_free(cpu, memory), INVALID_ARGUMENT, "freed already")
    EXPECT(!static_gemm_close(cpu))
    puts("done");
}
