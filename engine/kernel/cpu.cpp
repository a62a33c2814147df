#include "engine/kernel/cpu.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "engine/kernel/kernel.hpp"
#include "engine/rules/error.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace outflank {
namespace kernel {

extern const Kernel kPortableKernel, kAvx2Kernel, kAvx512Kernel, kNeonKernel, kSimd128Kernel;

const Kernel& kernel_for(Cpu cpu) {
  switch (resolve_cpu(cpu)) {
#if defined(__x86_64__)
    case Cpu::kAvx2:
      return kAvx2Kernel;
    case Cpu::kAvx512:
      return kAvx512Kernel;
#elif defined(__aarch64__)
    case Cpu::kNeon:
      return kNeonKernel;
#elif defined(__wasm_simd128__)
    case Cpu::kSimd128:
      return kSimd128Kernel;
#endif
    default:
      return kPortableKernel;
  }
}

}  // namespace kernel

namespace {
constexpr std::array<std::string_view, 6> kCpuNames{"auto",   "portable", "avx2",
                                                    "avx512", "neon",     "simd128"};

#if defined(__x86_64__)
// Older releases of clang cannot ask __builtin_cpu_supports() about this one.
bool has_lzcnt() {
  std::array<unsigned, 4> words{};
  return __get_cpuid(0x80000001, &words[0], &words[1], &words[2], &words[3]) != 0 &&
         (words[2] & bit_LZCNT) != 0;
}

#define OUTFLANK_HAS(feature) __builtin_cpu_supports(#feature)
#endif

}  // namespace

std::string_view cpu_name(Cpu cpu) {
  return kCpuNames[static_cast<std::size_t>(cpu)];
}

Cpu parse_cpu(std::string_view name) {
  const auto* const found = std::ranges::find(kCpuNames, name);
  if (found == kCpuNames.end()) {
    throw Error(ErrorCode::kBadValue, "unknown instruction set '" + std::string(name) +
                                          "'; choose auto, portable, avx2, avx512 or neon");
  }
  return static_cast<Cpu>(found - kCpuNames.begin());
}

std::vector<Cpu> available_cpus() {
  std::vector<Cpu> cpus{Cpu::kPortable};
#if defined(__x86_64__)
  if (OUTFLANK_RUNS_AVX2) {
    cpus.push_back(Cpu::kAvx2);
  }
  if (OUTFLANK_RUNS_AVX512) {
    cpus.push_back(Cpu::kAvx512);
  }
#elif defined(__aarch64__)
  cpus.push_back(Cpu::kNeon);
#elif defined(__wasm_simd128__)
  cpus.push_back(Cpu::kSimd128);
#endif
  return cpus;
}

Cpu resolve_cpu(Cpu cpu) {
  const std::vector<Cpu> cpus = available_cpus();
  if (cpu == Cpu::kAuto) {
    return cpus.back();
  }
  if (std::ranges::find(cpus, cpu) == cpus.end()) {
    std::string message = "this machine cannot run " + std::string(cpu_name(cpu)) + "; it has";
    for (const Cpu available : cpus) {
      message += " " + std::string(cpu_name(available));
    }
    throw Error(ErrorCode::kBadValue, message);
  }
  return cpu;
}

}  // namespace outflank
