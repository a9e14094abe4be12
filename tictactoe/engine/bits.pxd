ctypedef unsigned long long word

cdef extern from *:
    """
    #if defined(__GNUC__) && (defined(__POPCNT__) || defined(__aarch64__))
    #define bits_count __builtin_popcountll
    #else
    static inline int bits_count(unsigned long long x) {
        x -= x >> 1 & 0x5555555555555555ULL;
        x = (x & 0x3333333333333333ULL) + (x >> 2 & 0x3333333333333333ULL);
        return (int)(((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56);
    }
    #endif
    #ifdef _MSC_VER
    #include <intrin.h>
    static inline int bits_length(unsigned long long x) {
        unsigned long top;
        _BitScanReverse64(&top, x);
        return top + 1;
    }
    #else
    #define bits_length(x) (64 - __builtin_clzll(x))
    #endif
    """
    int count "bits_count" (word)
    int length "bits_length" (word)  # of anything but 0
    const word ONE "1ULL"
    const word WORD "(~0ULL)"
    const int STRIDE "128"
