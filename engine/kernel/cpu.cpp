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
// As the target pragma names them. Not every toolchain can link __builtin_cpu_supports().
struct Features {
  bool popcnt, lzcnt, bmi, bmi2, avx2, avx512f, avx512vl, avx512bw, avx512dq, avx512cd, avx512vbmi,
      avx512vnni;
};

struct CpuidLeaf {
  explicit CpuidLeaf(unsigned leaf) { __get_cpuid_count(leaf, 0, &eax, &ebx, &ecx, &edx); }

  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
};

Features read_features() {
  const unsigned basic = CpuidLeaf(1).ecx;
  const CpuidLeaf extended(7);
  // A vector instruction is of use only if the system saves its registers when it switches threads.
  unsigned saved = 0;
  if ((basic & bit_OSXSAVE) != 0) {
    asm volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  }
  constexpr unsigned kAvxRegisters = 0x06;
  constexpr unsigned kAvx512Registers = 0xE6;
  const bool has_avx = (saved & kAvxRegisters) == kAvxRegisters;
  const bool has_avx512 = (saved & kAvx512Registers) == kAvx512Registers;
  return {.popcnt = (basic & bit_POPCNT) != 0,
          .lzcnt = (CpuidLeaf(0x80000001).ecx & bit_LZCNT) != 0,
          .bmi = (extended.ebx & bit_BMI) != 0,
          .bmi2 = (extended.ebx & bit_BMI2) != 0,
          .avx2 = has_avx && (extended.ebx & bit_AVX2) != 0,
          .avx512f = has_avx512 && (extended.ebx & bit_AVX512F) != 0,
          .avx512vl = has_avx512 && (extended.ebx & bit_AVX512VL) != 0,
          .avx512bw = has_avx512 && (extended.ebx & bit_AVX512BW) != 0,
          .avx512dq = has_avx512 && (extended.ebx & bit_AVX512DQ) != 0,
          .avx512cd = has_avx512 && (extended.ebx & bit_AVX512CD) != 0,
          .avx512vbmi = has_avx512 && (extended.ecx & bit_AVX512VBMI) != 0,
          .avx512vnni = has_avx512 && (extended.ecx & bit_AVX512VNNI) != 0};
}
#endif

}  // namespace

std::string_view cpu_name(Cpu cpu) {
  return kCpuNames[static_cast<std::size_t>(cpu)];
}

Cpu parse_cpu(std::string_view name) {
  const auto place = std::ranges::find(kCpuNames, name) - kCpuNames.begin();
  if (place == std::ssize(kCpuNames)) {
    throw Error(ErrorCode::kBadValue,
                "unknown instruction set '" + std::string(name) +
                    "'; choose auto, portable, avx2, avx512, neon or simd128");
  }
  return static_cast<Cpu>(place);
}

std::vector<Cpu> available_cpus() {
  std::vector<Cpu> cpus{Cpu::kPortable};
#if defined(__x86_64__)
  static const Features kFeatures = read_features();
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
