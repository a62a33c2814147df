// The instruction sets that the hot path is compiled for.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace outflank {

enum class Cpu : std::uint8_t { kAuto, kPortable, kAvx2, kAvx512, kNeon, kSimd128 };

std::string_view cpu_name(Cpu cpu);
Cpu parse_cpu(std::string_view name);  // Throws Error.

// The sets that this program has and this machine runs, fastest last.
std::vector<Cpu> available_cpus();

// Turns kAuto into a set. Throws Error for one that is not available.
Cpu resolve_cpu(Cpu cpu);

}  // namespace outflank
