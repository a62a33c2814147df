// How to reach one engine, and how long it may think.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace outflank::match {

inline constexpr std::size_t kMaxNameBytes = 64;
inline constexpr double kShortestTime = 0.001;

inline constexpr int kMovesOfASide = 30;

struct TimeControl {
  double base = 0;       // Seconds for the game.
  double increment = 0;  // Added after each move.

  double for_a_game() const { return base + kMovesOfASide * increment; }
  bool operator==(const TimeControl&) const = default;
};

// "60+0.5", "60" or "1:30+2". Throws Error.
TimeControl parse_time_control(std::string_view text);

std::string ggf_clock(const std::optional<TimeControl>& clock);  // "1:00/0.5", or empty.

// Other programs read a GGF clock only in whole seconds. To them, the digits before a dot are days.
std::optional<TimeControl> in_whole_seconds(std::optional<TimeControl> clock);

struct MoveLimits {
  std::optional<int> depth{};
  std::optional<std::uint64_t> nodes{};
  std::optional<double> movetime{};
  std::optional<TimeControl> clock{};

  void validate() const;  // Throws Error.
};

// How the referee drives an engine: in a dialect, or as a rung of the ladder, in its own process.
enum class Driver : std::uint8_t { kNBoard, kGtp, kEdax, kRung };

struct EngineSpec {
  std::string name{};
  Driver driver = Driver::kNBoard;
  std::vector<std::string> command{};  // Empty for a server or a rung.
  std::string folder{};
  std::string address{};  // HOST:PORT, for a server.
  std::string token_file{};
  std::string rung{};                      // Such as "skill-3".
  std::optional<MoveLimits> own_limits{};  // They replace the match's as a whole.

  std::string target() const;  // "gtp:engine --level 3", for messages and saved settings.
};

// "[KEY=VALUE,]...nboard:COMMAND", the same with gtp:, edax:, rung: or tcp://HOST:PORT, or a JSON
// object. Throws Error.
EngineSpec parse_engine_spec(std::string_view text);

// Names the nameless after their programs and strengths. Throws Error if two were given the same
// name.
void give_unique_names(std::vector<EngineSpec>& engines);

}  // namespace outflank::match
