/* The loops of _bit_loops.py, which says what each does, for three sets of instructions.

   Only two steps need intrinsics: comparing 64 bytes with one, and counting ANDed bits. Each loop
   is written once, and takes its step as an argument. It is inlined into a function for each set
   of instructions, where the compiler vectorizes the rest. */

#include "machine.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <immintrin.h>
#define HAS_SSE2
#if defined(__GNUC__) && !defined(_WIN32)
#define AVX2 __attribute__((target("avx2")))
#endif
#endif

#ifdef __GNUC__
#define INLINED static inline __attribute__((always_inline))
#else
#define INLINED static __forceinline
#endif

/* The bytes of the widest vector. */
#define CHUNK 32
/* The bytes of each plane that are matched at a time, so that all stay in the nearest cache.
   A block must have fewer than 65,536 bits, since they are counted in 16-bit fields. */
#define BLOCK 1024
/* How many bytes ahead to ask for memory, so that it arrives while others are compared. */
#define LOOKAHEAD 1024

/* The arguments of the three loops. */

typedef struct {
    int64_t code, plane;
} Code;

typedef struct {
    const uint8_t *cells;
    int64_t height, width, cell_size;
    const Code *codes;
    int64_t code_count;
    uint8_t *planes;
    int64_t plane_size, start, row_size;
} Packing;

typedef struct {
    const uint8_t *source;
    uint8_t *target;
    int64_t size, distance;
} Shifting;

typedef struct {
    const uint8_t *planes;
    const int64_t *offsets;
    int64_t query_count, offsets_each, size;
    int64_t *counts;
    uint8_t *found;
} Matching;

/* Here a word is 64 bits. Its lowest bit is that of its first byte, in either byte order. */

INLINED uint64_t little_endian(uint64_t word) {
#if PY_BIG_ENDIAN
    return __builtin_bswap64(word);
#else
    return word;
#endif
}

INLINED uint64_t load_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, 8);
    return little_endian(word);
}

INLINED void store_word(uint8_t *bytes, uint64_t word) {
    word = little_endian(word);
    memcpy(bytes, &word, 8);
}

/* Comparing: bit k of the result says whether byte k of the 64 is the code. */

typedef uint64_t Compare(const uint8_t *bytes, uint8_t code);

static inline uint64_t compare_portably(const uint8_t *bytes, uint8_t code) {
    uint8_t is_equal[64];
    for (int k = 0; k < 64; k++) is_equal[k] = bytes[k] == code;
    uint64_t bits = 0;
    for (int first = 0; first < 64; first += 8) {
        /* The product has the low bit of each of the eight bytes in its top byte. */
        uint64_t gathered = load_word(is_equal + first) * 0x0102040810204080u >> 56;
        bits |= gathered << first;
    }
    return bits;
}

#ifdef HAS_SSE2
static inline uint64_t compare_with_sse2(const uint8_t *bytes, uint8_t code) {
    uint64_t bits = 0;
    for (int first = 0; first < 64; first += 16) {
        __m128i some = _mm_loadu_si128((const __m128i *)(bytes + first));
        __m128i is_equal = _mm_cmpeq_epi8(some, _mm_set1_epi8((char)code));
        bits |= (uint64_t)(uint32_t)_mm_movemask_epi8(is_equal) << first;
    }
    return bits;
}
#endif

#ifdef AVX2
AVX2 static inline uint64_t compare_with_avx2(const uint8_t *bytes, uint8_t code) {
    uint64_t bits = 0;
    for (int first = 0; first < 64; first += 32) {
        __m256i some = _mm256_loadu_si256((const __m256i *)(bytes + first));
        __m256i is_equal = _mm256_cmpeq_epi8(some, _mm256_set1_epi8((char)code));
        bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(is_equal) << first;
    }
    return bits;
}
#endif

/* ANDing blocks. The first holds the matches so far, and the other four are the planes of four more
   cells. Taking four at once saves three passes. The target may be the first block. */

typedef struct {
    const uint8_t *a, *b, *c, *d, *e;
    uint8_t *target;
    int64_t size;
} Blocks;

/* Return whether any bit is left. */
INLINED int and_blocks(Blocks blocks) {
    uint64_t any = 0;
    for (int64_t at = 0; at < blocks.size; at += 8) {
        uint64_t bits = load_word(blocks.a + at) & load_word(blocks.b + at)
            & load_word(blocks.c + at) & load_word(blocks.d + at) & load_word(blocks.e + at);
        store_word(blocks.target + at, bits);
        any |= bits;
    }
    return any != 0;
}

/* Return how many bits are left. */
typedef int64_t AndCount(Blocks blocks);

static inline int64_t and_count_portably(Blocks blocks) {
    if (!and_blocks(blocks)) return 0;
    uint64_t fields = 0;
    for (int64_t at = 0; at < blocks.size; at += 8) {
        fields += gridgeom_ones_in_fields(load_word(blocks.target + at));
    }
    /* The product has the sum of the four 16-bit fields in its top one. */
    return (int64_t)(fields * 0x0001000100010001u >> 48);
}

#ifdef AVX2
AVX2 static inline __m256i load_vector(const uint8_t *bytes) {
    return _mm256_loadu_si256((const __m256i *)bytes);
}

/* Looking up the count of each half of each byte is quicker than popcnt on each word. */
AVX2 static inline __m256i ones_in_words(__m256i bits) {
    __m128i ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    __m256i table = _mm256_broadcastsi128_si256(ones);
    __m256i half = _mm256_set1_epi8(15);
    __m256i in_low = _mm256_shuffle_epi8(table, bits & half);
    __m256i in_high = _mm256_shuffle_epi8(table, _mm256_srli_epi16(bits, 4) & half);
    return _mm256_sad_epu8(_mm256_add_epi8(in_low, in_high), _mm256_setzero_si256());
}

AVX2 static inline int64_t and_count_with_avx2(Blocks blocks) {
    __m256i counts = _mm256_setzero_si256();
    for (int64_t at = 0; at < blocks.size; at += 32) {
        __m256i bits = load_vector(blocks.a + at) & load_vector(blocks.b + at)
            & load_vector(blocks.c + at) & load_vector(blocks.d + at) & load_vector(blocks.e + at);
        _mm256_storeu_si256((__m256i *)(blocks.target + at), bits);
        counts += ones_in_words(bits);
    }
    return counts[0] + counts[1] + counts[2] + counts[3];
}
#endif

/* The loops. */

/* Copy 64 cells to bytes, and return whether they all fit. */
INLINED int narrow(const uint32_t *cells, uint8_t *bytes) {
    uint32_t all_bits = 0;
    for (int k = 0; k < 64; k++) {
        all_bits |= cells[k];
        bytes[k] = (uint8_t)cells[k];
    }
    return all_bits <= 255;
}

/* Pack a row for four codes, which share the work of reading it. */
INLINED int pack_row(
    Packing job, int64_t row, int64_t first_code, int cell_size, Compare compare
) {
    uint8_t codes[4];
    uint8_t *targets[4];
    for (int k = 0; k < 4; k++) {
        /* Taking the last code again, to make up four, changes nothing. */
        Code code = job.codes[Py_MIN(first_code + k, job.code_count - 1)];
        codes[k] = (uint8_t)code.code;
        targets[k] = job.planes + code.plane * job.plane_size + job.start + row * job.row_size;
    }
    const uint8_t *cells = job.cells + row * job.width * cell_size;
    const uint8_t *end = job.cells + job.height * job.width * cell_size;
    /* Each turn reads 64 cells, and writes the word that is `at` bytes into each target. */
    int64_t stride = 64 * cell_size;
    for (int64_t at = 0; 8 * at < job.width; at += 8, cells += stride) {
        /* The 64 cells may run on into the next row, but must not run past the last one. */
        const uint8_t *bytes = cells;
        uint32_t last_cells[64];
        if (end - cells < stride) {
            memset(last_cells, 0, sizeof last_cells);
            memcpy(last_cells, cells, end - cells);
            bytes = (const uint8_t *)last_cells;
        }
        for (int line = 0; line < stride; line += 64) gridgeom_prefetch(cells + LOOKAHEAD + line);
        uint8_t narrowed[64];
        if (cell_size == 4) {
            if (!narrow((const uint32_t *)bytes, narrowed)) return 0;
            bytes = narrowed;
        }
        uint64_t bits[4];
        for (int k = 0; k < 4; k++) bits[k] = compare(bytes, codes[k]);
        int64_t cells_left = job.width - 8 * at;
        if (cells_left < 64) {
            for (int k = 0; k < 4; k++) bits[k] &= ((uint64_t)1 << cells_left) - 1;
        }
        for (int k = 0; k < 4; k++) {
            store_word(targets[k] + at, load_word(targets[k] + at) | bits[k]);
        }
    }
    return 1;
}

INLINED int pack_loop(Packing job, Compare compare) {
    for (int64_t row = 0; row < job.height; row++) {
        for (int64_t first_code = 0; first_code < job.code_count; first_code += 4) {
            /* With the size as a constant, the compiler makes a loop for each. */
            int are_bytes = job.cell_size == 1 ? pack_row(job, row, first_code, 1, compare)
                                               : pack_row(job, row, first_code, 4, compare);
            if (!are_bytes) return 0;
        }
    }
    return 1;
}

INLINED void shift_loop(Shifting job) {
    int64_t last = job.size - 8;
    for (int64_t at = 0; at < last; at += 8) {
        uint64_t own = load_word(job.source + at) >> job.distance;
        uint64_t following = load_word(job.source + at + 8) << (64 - job.distance);
        store_word(job.target + at, own | following);
    }
    store_word(job.target + last, load_word(job.source + last) >> job.distance);
}

/* Leave in `target` the AND of the blocks at some offsets from `planes`, and count its bits. */
INLINED int64_t match_block(
    const uint8_t *planes, const int64_t *offsets, int64_t offset_count, uint8_t *target,
    int64_t size, AndCount and_count
) {
    int64_t last = offset_count - 1;
    Blocks blocks = {.a = planes + offsets[0], .target = target, .size = size};
    for (int64_t done = 0;; done += 4) {
        /* Taking the last offset again, to make up four, changes nothing. */
        blocks.b = planes + offsets[Py_MIN(done + 1, last)];
        blocks.c = planes + offsets[Py_MIN(done + 2, last)];
        blocks.d = planes + offsets[Py_MIN(done + 3, last)];
        blocks.e = planes + offsets[Py_MIN(done + 4, last)];
        if (done + 4 >= last) return and_count(blocks);
        /* Most long queries are ruled out by their first few cells. */
        if (!and_blocks(blocks)) return 0;
        blocks.a = target;
    }
}

INLINED void match_loop(Matching job, AndCount and_count) {
    uint8_t unkept[BLOCK];
    for (int64_t at = 0; at < job.size; at += BLOCK) {
        int64_t size = Py_MIN(BLOCK, job.size - at);
        for (int64_t query = 0; query < job.query_count; query++) {
            const int64_t *offsets = job.offsets + query * job.offsets_each;
            uint8_t *target = job.found ? job.found + query * job.size + at : unkept;
            job.counts[query] +=
                match_block(job.planes + at, offsets, job.offsets_each, target, size, and_count);
        }
    }
}

/* The loops for each set of instructions. */

static int pack_portably(Packing job) { return pack_loop(job, compare_portably); }
static void shift_portably(Shifting job) { shift_loop(job); }
static void match_portably(Matching job) { match_loop(job, and_count_portably); }

#ifdef HAS_SSE2
static int pack_with_sse2(Packing job) { return pack_loop(job, compare_with_sse2); }
#endif

#ifdef AVX2
AVX2 static int pack_with_avx2(Packing job) { return pack_loop(job, compare_with_avx2); }
AVX2 static void shift_with_avx2(Shifting job) { shift_loop(job); }
AVX2 static void match_with_avx2(Matching job) { match_loop(job, and_count_with_avx2); }
#endif

typedef struct {
    const char *name;
    int (*pack)(Packing);
    void (*shift)(Shifting);
    void (*match)(Matching);
} Loops;

/* The slowest comes first. On x86-64 the compiler already uses SSE2 for the portable loops. */
static const Loops all_loops[] = {
    {"portable", pack_portably, shift_portably, match_portably},
#ifdef HAS_SSE2
    {"sse2", pack_with_sse2, shift_portably, match_portably},
#endif
#ifdef AVX2
    {"avx2", pack_with_avx2, shift_with_avx2, match_with_avx2},
#endif
};

/* How many of those this processor can run. */
static int count_usable_loops(void) {
    int count = sizeof all_loops / sizeof *all_loops;
#ifdef AVX2
    if (!__builtin_cpu_supports("avx2")) count--;
#endif
    return count;
}
