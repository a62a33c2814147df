// The engine's whole surface: a request goes in and a result comes out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/kernel/cpu.hpp"
#include "engine/network/weights.hpp"
#include "engine/request.hpp"
#include "engine/result.hpp"
#include "engine/rules/stop.hpp"

namespace outflank {

inline constexpr int kMaxThreads = 256;

struct EngineConfig {
  int threads = 1;
  double hash_mb = 64;
  Cpu cpu = Cpu::kAuto;
  std::shared_ptr<const Weights> weights{};  // The built-in ones if null.
};

// Owns a hash table and helper threads. One thread at a time may call it; any may stop it.
class Engine {
 public:
  // Throws Error if the memory, the threads or the instruction set cannot be had.
  explicit Engine(const EngineConfig& config = {});
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  // Blocks. However early it is stopped, the result has a legal move if there is one: a pass if
  // that is forced, and none in a finished game.
  Result search(const Request& request, const StopToken& stop = {},
                const ProgressFn& progress = {});

  // The next search starts from an empty table, even if it asks to keep the table.
  void forget();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// The number of lines of `depth` plies. A pass is a ply, and a finished game is a leaf.
std::uint64_t perft(Board board, int depth, Cpu cpu = Cpu::kAuto);

}  // namespace outflank
