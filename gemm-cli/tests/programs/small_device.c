/* An OpenCL loader that passes all on to the real one, but makes each device an old GPU: no doubles, no subnormals,
 * work-groups of GROUP work-items, LOCAL bytes of local memory and buffers of at most 16 MiB.
 * It logs each build, which fails if BROKEN is set, and ends the process if a launch is past the limits. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120

#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

static cl_ulong setting(const char *name) { return strtoul(getenv(name), NULL, 10); }

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info key, size_t size, void *value, size_t *needed) {
    cl_int status = REAL(clGetDeviceInfo)(device, key, size, value, needed);
    if (status || !value) return status;
    cl_ulong *number = value;
    if (key == CL_DEVICE_TYPE) *number = CL_DEVICE_TYPE_GPU;
    if (key == CL_DEVICE_MAX_WORK_GROUP_SIZE) *number = setting("GROUP");
    if (key == CL_DEVICE_LOCAL_MEM_SIZE) *number = setting("LOCAL");
    if (key == CL_DEVICE_MAX_MEM_ALLOC_SIZE) *number = 16 << 20;
    if (key == CL_DEVICE_SINGLE_FP_CONFIG) *number &= ~CL_FP_DENORM;
    if (key == CL_DEVICE_EXTENSIONS) memset(strstr(value, "cl_khr_fp64"), ' ', strlen("cl_khr_fp64"));
    return status;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void (*notify)(cl_program, void *), void *data) {
    fputs("building\n", stderr);
    return REAL(clBuildProgram)(program, count, devices, getenv("BROKEN") ? "-DArguments=nonsense+" : options, notify, data);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *all, const size_t *group, cl_uint waits, const cl_event *list, cl_event *event) {
    cl_ulong local;
    if (clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local, &local, NULL) ||
        local > setting("LOCAL") || *group > setting("GROUP")) {
        fputs("a launch is past the device's limits\n", stderr);
        exit(3);
    }
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, all, group, waits, list, event);
}
