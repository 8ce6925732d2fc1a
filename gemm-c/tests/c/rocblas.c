/* A program as it would be written for rocBLAS. It declares what it uses, since ROCm is not installed. */
#include <complex.h>
#include <stdint.h>

#include "expect.h"

enum { N = 111, T = 112, C = 113, F16 = 150, F32 = 151, I8 = 160, I32 = 162, BF16 = 168 };
enum { INVALID_HANDLE = 1, NOT_IMPLEMENTED = 2, INVALID_POINTER = 3, INVALID_SIZE = 4, INVALID_VALUE = 11 };
typedef void *Handle, *Stream;
typedef const void *In;

int hipSetDevice(int), hipMalloc(void **, size_t), hipStreamCreateWithFlags(Stream *, unsigned), hipStreamSynchronize(Stream);
int hipMemcpyHtoDAsync(void *, In, size_t, Stream), hipMemcpyDtoHAsync(void *, In, size_t, Stream);
int rocblas_create_handle(Handle *), rocblas_destroy_handle(Handle);
int rocblas_set_stream(Handle, Stream), rocblas_get_stream(Handle, Stream *);
int rocblas_set_pointer_mode(Handle, int), rocblas_get_pointer_mode(Handle, int *);
int rocblas_set_math_mode(Handle, int), rocblas_get_math_mode(Handle, int *);
const char *rocblas_status_to_string(int);
typedef int Gemm(Handle, int, int, int, int, int, In, In, int, In, int, In, void *, int);
Gemm rocblas_hgemm, rocblas_sgemm, rocblas_zgemm;
int rocblas_dgemm_batched(Handle, int, int, int, int, int, In, In, int, In, int, In, In, int, int);
int rocblas_cgemm_strided_batched(Handle, int, int, int, int, int, In, In, int, int64_t, In, int, int64_t, In, void *, int,
                                  int64_t, int);
int rocblas_gemm_ex(Handle, int, int, int, int, int, In, In, int, int, In, int, int, In, In, int, int, void *, int, int,
                    int, int, int32_t, uint32_t);
int rocblas_gemm_batched_ex(Handle, int, int, int, int, int, In, In, int, int, In, int, int, In, In, int, int, void *, int,
                            int, int, int, int, int32_t, uint32_t);
int rocblas_gemm_strided_batched_ex(Handle, int, int, int, int, int, In, In, int, int, int64_t, In, int, int, int64_t, In,
                                    In, int, int, int64_t, void *, int, int, int64_t, int, int, int, int32_t, uint32_t);

static Stream stream;
static char fetched[64];

static void *upload(In values, size_t bytes) {
    void *memory;
    EXPECT(!hipMalloc(&memory, sizeof fetched) && !hipMemcpyHtoDAsync(memory, values, bytes, stream))
    EXPECT(!hipStreamSynchronize(stream))
    return memory;
}

static In fetch(In memory) {
    EXPECT(!hipMemcpyDtoHAsync(fetched, memory, sizeof fetched, stream) && !hipStreamSynchronize(stream))
    return fetched;
}

#define UPLOAD(type, ...) upload((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

int main(void) {
    Handle handle;
    Stream reported = &reported;
    int mode = -1;
    const float zero = 0, one = 1, two = 2;
    EXPECT(!hipSetDevice(1) && !rocblas_create_handle(&handle))
    EXPECT(!rocblas_get_stream(handle, &reported) && !reported && !rocblas_get_pointer_mode(handle, &mode) && mode == 0)

    float *a = UPLOAD(float, 1, 2, 3, 4), *c = UPLOAD(float, 1, 1, 1, 1);
    EXPECT(!rocblas_sgemm(handle, T, N, 2, 2, 2, &two, a, 2, a, 2, &one, c, 2))
    EXPECT_VALUES(float, fetch(c), 11, 23, 23, 51)

    EXPECT(!hipStreamCreateWithFlags(&stream, 1) && !rocblas_set_stream(handle, stream))
    EXPECT(!rocblas_get_stream(handle, &reported) && reported == stream && !rocblas_set_pointer_mode(handle, 1))
    EXPECT(!rocblas_sgemm(handle, N, N, 2, 2, 2, UPLOAD(float, -1), a, 2, a, 2, UPLOAD(float, 1), c, 2))
    EXPECT_VALUES(float, fetch(c), 4, 13, 8, 29)
    EXPECT(!rocblas_set_pointer_mode(handle, 0))

    /* The rest allows xf32. A mode that is not known changes nothing. */
    EXPECT(!rocblas_get_math_mode(handle, &mode) && mode == 0 && rocblas_set_math_mode(NULL, 1) == 1)
    EXPECT(!rocblas_set_math_mode(handle, 1) && !rocblas_set_math_mode(handle, 7))
    EXPECT(!rocblas_get_math_mode(handle, &mode) && mode == 1)

    /* 0x3c00 is 1, 0x4000 is 2 and 0x4900 is 10. */
    void *halves = UPLOAD(uint16_t, 0x3c00, 0x4000), *d = UPLOAD(char, 0);
    EXPECT(!rocblas_hgemm(handle, N, N, 1, 1, 2, &(uint16_t){0x4000}, halves, 1, halves, 2, &(uint16_t){0}, d, 1))
    EXPECT_VALUES(uint16_t, fetch(d), 0x4900)

    void *z = UPLOAD(double complex, 1 + 2 * I, 3);
    EXPECT(!rocblas_zgemm(handle, C, N, 1, 1, 2, &(double complex){1 + I}, z, 2, z, 2, &(double complex){0}, d, 1))
    EXPECT_VALUES(double, fetch(d), 14, 14)

    void *w = UPLOAD(float complex, 1 + I, 2 + I);
    EXPECT(!rocblas_cgemm_strided_batched(handle, N, N, 1, 1, 1, &(float complex){1}, w, 1, 1, w, 1, 0,
                                          &(float complex){0}, d, 1, 1, 2))
    EXPECT_VALUES(float, fetch(d), 0, 2, 1, 3)

    double *x = UPLOAD(double, 3, 5);
    void *backwards = UPLOAD(double *, x + 1, x), *outputs = UPLOAD(double *, d, (double *)d + 1);
    EXPECT(!rocblas_dgemm_batched(handle, N, N, 1, 1, 1, &(double){1}, backwards, 1, backwards, 1, &(double){0}, outputs, 1, 2))
    EXPECT_VALUES(double, fetch(d), 25, 9)

    /* In bf16, 0x4000 is 2 and 0x4040 is 3. C is apart from D. */
    void *brains = UPLOAD(uint16_t, 0x4000, 0x4040);
    EXPECT(!rocblas_gemm_ex(handle, N, N, 1, 1, 2, &one, brains, BF16, 1, brains, BF16, 2, &two, a, F32, 1, d, F32, 1, F32, 0, 0, 0))
    EXPECT_VALUES(float, fetch(d), 15)

    int8_t *bytes = UPLOAD(int8_t, 100, -100);
    EXPECT(!rocblas_gemm_strided_batched_ex(handle, N, N, 1, 1, 1, &(int){3}, bytes, I8, 1, 1, bytes, I8, 1, 0, &(int){0},
                                            NULL, I32, 1, 0, d, I32, 1, 1, 2, I32, 0, 0, 0))
    EXPECT_VALUES(int, fetch(d), 30000, -30000)

    void *inputs = UPLOAD(void *, halves), *output = UPLOAD(void *, d);
    EXPECT(!rocblas_gemm_batched_ex(handle, T, N, 1, 1, 2, &one, inputs, F16, 2, inputs, F16, 2, &zero, output, F32, 1,
                                    output, F32, 1, 1, F32, 0, 0, 0))
    EXPECT_VALUES(float, fetch(d), 5)

    EXPECT(rocblas_sgemm(NULL, N, N, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2) == INVALID_HANDLE)
    EXPECT(rocblas_sgemm(handle, 0, N, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2) == INVALID_VALUE)
    EXPECT(rocblas_sgemm(handle, N, N, 2, 2, 2, &one, a, 1, a, 2, &one, c, 2) == INVALID_SIZE)
    EXPECT(rocblas_sgemm(handle, N, N, 2, 2, 2, &one, NULL, 2, a, 2, &one, c, 2) == INVALID_POINTER)
    EXPECT(!rocblas_sgemm(handle, N, N, 0, 2, 2, NULL, NULL, 2, NULL, 2, NULL, NULL, 2))
    EXPECT(!rocblas_sgemm(handle, N, N, 2, 2, 2, &zero, NULL, 2, NULL, 2, &one, NULL, 2))
    EXPECT(!rocblas_sgemm(handle, N, N, 2, 2, 0, NULL, NULL, 2, NULL, 0, &two, c, 2))
    EXPECT_VALUES(float, fetch(c), 8, 26, 16, 58)
    int status = rocblas_gemm_ex(handle, N, N, 1, 1, 1, &one, a, F16, 1, a, BF16, 1, &one, d, F32, 1, d, F32, 1, F32, 0, 0, 0);
    EXPECT(status == NOT_IMPLEMENTED && !strcmp(rocblas_status_to_string(status), "rocblas_status_not_implemented"))
    EXPECT(!rocblas_destroy_handle(handle) && rocblas_destroy_handle(NULL) == INVALID_HANDLE)
    puts("done");
}
