/* Multiplies in all four types on the first OpenCL device, with the program's own queue, buffers and events.
 *
 *     cc opencl.c $(pkg-config --cflags --libs static-gemm) -lOpenCL
 */
#define CL_TARGET_OPENCL_VERSION 120

#include <complex.h>
#include <stdio.h>
#include <stdlib.h>

#include <static_gemm_opencl.h>

static void check(int status, const char *what) {
    if (status != 0) {
        fprintf(stderr, "%s failed with status %d. %s\n", what, status, static_gemm_last_error());
        exit(1);
    }
}

/* Squares the row-major matrix ((1, x), (3, 4)). One buffer holds it at offset 0 and its square at offset 4. */
#define SQUARE(type, gemm, x, one, zero)                                                                           \
    {                                                                                                              \
        type host[4] = {1, x, 3, 4}, wanted[4] = {1 + 3 * x, 5 * x, 15, 3 * x + 16};                               \
        cl_event written, multiplied;                                                                              \
        check(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof host, host, 0, NULL, &written), "writing");  \
        check(gemm(STATIC_GEMM_CL_ROW_MAJOR, STATIC_GEMM_OP_N, STATIC_GEMM_OP_N, 2, 2, 2, one, buffer, 0, 2,       \
                   buffer, 0, 2, zero, buffer, 4, 2, 1, &queue, 1, &written, &multiplied),                         \
              #gemm);                                                                                              \
        check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, sizeof host, sizeof host, host, 1, &multiplied, NULL),   \
              "reading");                                                                                          \
        clReleaseEvent(written);                                                                                   \
        clReleaseEvent(multiplied);                                                                                \
        int right = host[0] == wanted[0] && host[1] == wanted[1] && host[2] == wanted[2] && host[3] == wanted[3];  \
        printf("%s %s\n", #gemm, right ? "right" : "WRONG");                                                       \
        if (!right) exit(1);                                                                                       \
    }

int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    cl_int status;
    check(clGetPlatformIDs(1, &platform, NULL), "finding a platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "finding a device");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "making a context");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "making a queue");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 8 * sizeof(cl_double2), NULL, &status);
    check(status, "making a buffer");

    const cl_float2 c_one = {{1, 0}}, c_zero = {{0, 0}};
    const cl_double2 z_one = {{1, 0}}, z_zero = {{0, 0}};
    SQUARE(float, static_gemm_cl_sgemm, 2, 1, 0)
    SQUARE(float complex, static_gemm_cl_cgemm, I, c_one, c_zero)
    SQUARE(double, static_gemm_cl_dgemm, 2, 1, 0)
    SQUARE(double complex, static_gemm_cl_zgemm, I, z_one, z_zero)

    check(static_gemm_cl_teardown(), "static_gemm_cl_teardown");
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}
