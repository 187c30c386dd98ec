#pragma once

namespace brickyard {

#if defined(__x86_64__)

/// Compiles a function, and all that it calls inline, for processors of which `has_avx2` is true.
#define BY_AVX2 gnu::target("avx2,bmi,bmi2,lzcnt"), gnu::flatten

/// Every processor with these two also has the rest of `BY_AVX2`.
inline bool has_avx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"); }

template <class Work>
[[BY_AVX2]] void with_avx2(Work& work) {
  work();
}

/// Few processors need this copy, so it is made small.
template <class Work>
[[gnu::cold, gnu::noinline, gnu::flatten]] void without_avx2(Work& work) {
  work();
}

#endif

/// Calls `work`, which is compiled a second time for the wider instructions that this processor may have.
template <class Work>
void with_best_instructions(Work&& work) {
#if defined(__x86_64__)
  has_avx2() ? with_avx2(work) : without_avx2(work);
#else
  work();
#endif
}

}  // namespace brickyard
