// Builds the hot path for one instruction set, which the build names in OUTFLANK_ISA.
//
// No -m flag is used: it would leak new instructions into inline functions that the rest of the
// program shares. Instead, every shared header comes first, and only the headers under hot/ and
// isa/, which put all they define into a namespace for this set, are inside the target region.
#include "engine/kernel/kernel.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "engine/kernel/team.hpp"
#include "engine/rules/scalar_moves.hpp"

#if defined(__x86_64__)
// g++ 12 warns about the undefined vectors that its own AVX-512 intrinsics start from.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#define OUTFLANK_PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define OUTFLANK_BEGIN_TARGET(features) \
  OUTFLANK_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define OUTFLANK_END_TARGET OUTFLANK_PRAGMA(clang attribute pop)
#else
#define OUTFLANK_BEGIN_TARGET(features) \
  OUTFLANK_PRAGMA(GCC push_options) OUTFLANK_PRAGMA(GCC target(features))
#define OUTFLANK_END_TARGET OUTFLANK_PRAGMA(GCC pop_options)
#endif

#ifdef OUTFLANK_TARGET
OUTFLANK_BEGIN_TARGET(OUTFLANK_TARGET)
#endif

#include OUTFLANK_ISA_HEADER

#include "engine/kernel/hot/perft.hpp"
#include "engine/kernel/hot/search.hpp"

#ifdef OUTFLANK_TARGET
OUTFLANK_END_TARGET
#endif

namespace outflank::kernel {

extern constinit const Kernel OUTFLANK_KERNEL{
    OUTFLANK_ISA::legal_moves,   OUTFLANK_ISA::flips,          OUTFLANK_ISA::stable_discs,
    OUTFLANK_ISA::price_of_move, OUTFLANK_ISA::evaluate_board, OUTFLANK_ISA::perft,
    OUTFLANK_ISA::search_window,
};

}  // namespace outflank::kernel
