#include "protocol/session/log.hpp"

// Without this spdlog starts with a logger that writes to stdout, where the protocols are spoken.
#define SPDLOG_DISABLE_DEFAULT_LOGGER

#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <memory>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank::logging {
namespace {

constexpr std::size_t kMaxEntryBytes = 8192;

// In the order of Level.
constexpr std::array kSpdlogLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                   spdlog::level::err, spdlog::level::off};

spdlog::level::level_enum to_spdlog(Level level) {
  return kSpdlogLevels.at(static_cast<std::size_t>(level));
}

spdlog::sink_ptr open_sink(const std::filesystem::path& file) {
  if (file.empty()) {
    return std::make_shared<spdlog::sinks::stderr_sink_mt>();
  }
  try {
    return std::make_shared<spdlog::sinks::basic_file_sink_mt>(file.string());
  } catch (const spdlog::spdlog_ex& failure) {
    throw Error(ErrorCode::kBadFile, std::string("cannot open the log: ") + failure.what());
  }
}

}  // namespace

Level parse_level(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Level>, 7> kNames{{
      {"trace", Level::kDebug},
      {"debug", Level::kDebug},
      {"info", Level::kInfo},
      {"warn", Level::kWarning},
      {"warning", Level::kWarning},
      {"error", Level::kError},
      {"off", Level::kOff},
  }};
  for (const auto& [word, level] : kNames) {
    if (word == lower_case(name)) {
      return level;
    }
  }
  throw Error(ErrorCode::kBadValue,
              "--log-level must be debug, info, warning, error or off, not " + excerpt(name));
}

void configure(Level level, const std::filesystem::path& file) {
  auto logger = std::make_shared<spdlog::logger>("outflank", open_sink(file));
  logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %l %v");
  logger->set_level(to_spdlog(level));
  logger->flush_on(spdlog::level::debug);
  spdlog::set_default_logger(std::move(logger));
}

bool enabled(Level level) {
  const spdlog::logger* logger = spdlog::default_logger_raw();
  return logger != nullptr && logger->should_log(to_spdlog(level));
}

void write(Level level, std::string_view text) {
  if (enabled(level)) {
    spdlog::default_logger_raw()->log(to_spdlog(level), printable(text, kMaxEntryBytes));
  }
}

}  // namespace outflank::logging
