cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GNUC__)
    #define FCQ_HAS(feature) __builtin_cpu_supports(feature)
    #else
    #define FCQ_HAS(feature) 0
    #endif
    /* Every processor with AVX2 and BMI2 also counts leading zeros, which compilers cannot all ask about. */
    #define FCQ_HAS_AVX2 (FCQ_HAS("avx2") && FCQ_HAS("bmi") && FCQ_HAS("bmi2") && FCQ_HAS("popcnt"))
    """
    const bint HAS_AVX2 "FCQ_HAS_AVX2"
