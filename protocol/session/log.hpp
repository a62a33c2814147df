// The program's log, on stderr or in a file. Any thread may write to it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace outflank::logging {

enum class Level : std::uint8_t { kDebug, kInfo, kWarning, kError, kOff };

Level parse_level(std::string_view name);  // Throws Error.

// Call before starting threads; until then nothing is logged. An empty path means stderr.
// Throws Error if the file cannot be opened.
void configure(Level level, const std::filesystem::path& file);

bool enabled(Level level);

// One entry. Control characters are escaped, so that users' text cannot forge another.
void write(Level level, std::string_view text);

inline void debug(std::string_view text) {
  write(Level::kDebug, text);
}

inline void info(std::string_view text) {
  write(Level::kInfo, text);
}

inline void warning(std::string_view text) {
  write(Level::kWarning, text);
}

inline void error(std::string_view text) {
  write(Level::kError, text);
}

}  // namespace outflank::logging
