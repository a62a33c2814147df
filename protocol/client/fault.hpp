// The ways in which an engine loses a game without finishing it.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace outflank::match {

enum class Fault : std::uint8_t {
  kCrash,
  kHang,
  kFlood,
  kIllegalMove,
  kTime,
  kProtocol,
  kResignation,
};

// In the order of Fault. Saved games hold these words, so they can never change.
inline constexpr std::array<std::string_view, 7> kFaultNames{
    "crash", "hang", "flood", "illegal move", "time", "protocol error", "resignation"};

constexpr std::string_view fault_name(Fault fault) {
  return kFaultNames[static_cast<std::size_t>(fault)];
}

// The message says what the engine did, and reads on from its name: "exited with status 3".
class EngineFault : public std::runtime_error {
 public:
  EngineFault(Fault fault, const std::string& what) : std::runtime_error(what), fault_(fault) {}

  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

// An engine cannot be told a limit, and a match would not be fair without it. The message reads on
// from the engine's name: "cannot be told a number of nodes over GTP".
class UntoldLimit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Thrown out of any wait for an engine once the match is stopping. Nobody is at fault.
class Cancelled : public std::exception {};

}  // namespace outflank::match
