/* Multiplies in all four types on every device at once, with a thread for each device.
 *
 *     cc all_devices.c $(pkg-config --cflags --libs static-gemm) -pthread
 */
#include <complex.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include <static_gemm.h>

#define CHECK(call)                                                   \
    if ((call) != STATIC_GEMM_STATUS_SUCCESS) {                       \
        fprintf(stderr, "%s: %s\n", name, static_gemm_last_error()); \
        exit(1);                                                      \
    }

/* Squares the row-major matrix ((1, x), (3, 4)) on the device. */
#define SQUARE(type, gemm, x, one, zero)                                                                            \
    {                                                                                                               \
        type host[4] = {1, x, 3, 4}, wanted[4] = {1 + 3 * x, 5 * x, 15, 3 * x + 16};                                \
        CHECK(static_gemm_upload(handle, a, host, sizeof host))                                                     \
        CHECK(gemm(handle, STATIC_GEMM_ORDER_ROW_MAJOR, STATIC_GEMM_OP_N, STATIC_GEMM_OP_N, 2, 2, 2, one, a, 2, a, \
                   2, zero, c, 2))                                                                                  \
        CHECK(static_gemm_download(handle, host, c, sizeof host))                                                   \
        int right = host[0] == wanted[0] && host[1] == wanted[1] && host[2] == wanted[2] && host[3] == wanted[3];   \
        printf("%s %s %s\n", name, #gemm, right ? "right" : "WRONG");                                               \
        if (!right) exit(1);                                                                                        \
    }

static void *on_device(void *device_name) {
    const char *name = device_name;
    static_gemm_handle *handle;
    void *a, *c;
    CHECK(static_gemm_open(name, &handle))
    CHECK(static_gemm_alloc(handle, 4 * sizeof(double complex), &a))
    CHECK(static_gemm_alloc(handle, 4 * sizeof(double complex), &c))
    SQUARE(float, static_gemm_sgemm, 2, 1, 0)
    SQUARE(double, static_gemm_dgemm, 2, 1, 0)
    SQUARE(float complex, static_gemm_cgemm, I, &(float complex){1}, &(float complex){0})
    SQUARE(double complex, static_gemm_zgemm, I, &(double complex){1}, &(double complex){0})
    CHECK(static_gemm_close(handle))
    return NULL;
}

int main(void) {
    size_t count = 0;
    while (static_gemm_device_name(count)) count++;
    pthread_t threads[count];
    for (size_t i = 0; i < count; i++)
        if (pthread_create(&threads[i], NULL, on_device, (void *)static_gemm_device_name(i))) return 1;
    for (size_t i = 0; i < count; i++) pthread_join(threads[i], NULL);
}
