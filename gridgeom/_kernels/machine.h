/* What Python cannot say: bit counts, prefetching, and looking for Ctrl-C. */

#ifndef GRIDGEOM_MACHINE_H
#define GRIDGEOM_MACHINE_H

#include <Python.h>
#include <stdint.h>

/* Loops report their work here, and take the GIL to look for Ctrl-C every few hundredths of
   a second. Doing it more often would keep them waiting on other threads. */
static inline int64_t gridgeom_pace(int64_t work) {
    if (work < (1 << 22)) return work;
    PyGILState_STATE state = PyGILState_Ensure();
    int status = PyErr_CheckSignals();
    PyGILState_Release(state);
    return status;
}

/* Each 16-bit field gets the number of its bits that are set, by adding them in parallel. */
static inline uint64_t gridgeom_ones_in_fields(uint64_t word) {
    word -= (word >> 1) & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + ((word >> 2) & 0x3333333333333333u);
    word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu;
    return (word + (word >> 8)) & 0x00ff00ff00ff00ffu;
}

/* The oldest x86-64 processors lack the instruction. */
static inline int gridgeom_count_ones(uint64_t word) {
#if defined(__GNUC__) && defined(__x86_64__) && defined(__linux__)
    if (__builtin_cpu_supports("popcnt")) {
        __asm__ volatile("popcntq %0, %0" : "+r"(word) : : "cc");
        return (int)word;
    }
#endif
    return (int)((gridgeom_ones_in_fields(word) * 0x0001000100010001u) >> 48);
}

#if defined(__GNUC__)
#define gridgeom_trailing_zeros __builtin_ctzll
#define gridgeom_leading_zeros __builtin_clzll
#else
static inline int gridgeom_trailing_zeros(uint64_t word) {
    return gridgeom_count_ones(~word & (word - 1));
}
static inline int gridgeom_leading_zeros(uint64_t word) {
    for (int shift = 1; shift < 64; shift *= 2) word |= word >> shift;
    return 64 - gridgeom_count_ones(word);
}
#endif

/* Ask for memory that will soon be read. It is only a hint. */
#if defined(__GNUC__)
#define gridgeom_prefetch __builtin_prefetch
#else
#define gridgeom_prefetch(address)
#endif

/* The return type of a function that is compiled three times: the loader picks the copy with
   the widest vectors that the processor has. */
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wattributes"
#define GRIDGEOM_VECTORIZED __attribute__((target_clones("avx512f", "avx2", "default"))) void
#else
#define GRIDGEOM_VECTORIZED void
#endif

#endif
