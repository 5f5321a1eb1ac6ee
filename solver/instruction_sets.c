/* Finds the builds of the kernels that this CPU runs. */
#include "solver/kernels/kernels.h"

extern const kernels kernels_portable, kernels_avx2, kernels_avx512;

size_t kernels_supported(const kernels *sets[KERNEL_SET_LIMIT]) {
    size_t count = 0;
    sets[count++] = &kernels_portable;
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
        return count;
    sets[count++] = &kernels_avx2;
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq"))
        sets[count++] = &kernels_avx512;
#endif
    return count;
}
