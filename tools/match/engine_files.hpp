// Each local program and the files that its command names, which must stay as they are in a match.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tools/match/config.hpp"

namespace outflank::match {

// By a name for messages: "engine 1 file 'new.bin'".
using Checksums = std::map<std::string, std::string>;

// A command also names files that the engine writes, such as a log or a book that learns. They are
// told from its inputs by when and how they change, and are then left out for good.
// One thread at a time may call it.
class EngineFiles {
 public:
  explicit EngineFiles(const MatchConfig& config);

  Checksums checksums() const;  // As they were at the start.

  // For a match that resumes, and had the first `engines` of its engines before. Throws Error,
  // naming each file that differs from `saved`.
  void require_as_saved(const Checksums& saved, std::size_t engines);

  enum class Since : std::uint8_t {
    kEnginesStartedOrQuit,  // Any change is the engine's work.
    kGamesWerePlayed,       // Only an addition at the end of a file is.
  };
  void look_for_changes(Since since);

  // Before an engine is started again. Throws Error if a look has found one of its inputs
  // changed.
  void require_unchanged(std::size_t engine) const;

 private:
  // Only a file of unknown role can turn out to be one that the engine writes.
  enum class Role : std::uint8_t { kProgram, kWeights, kUnknown };

  struct File {
    std::size_t engine = 0;
    Role role = Role::kUnknown;
    std::filesystem::path path{};
    std::uintmax_t size = 0;
    std::string checksum{};
    std::filesystem::file_time_type last_seen_write{};
    std::uintmax_t last_seen_size = 0;
    bool replaced = false;
  };

  void add_files_of(std::size_t engine);
  bool add(std::size_t engine, const std::string& word, const std::filesystem::path& path,
           Role role);
  [[noreturn]] void refuse(const std::vector<std::string>& changes) const;

  const MatchConfig& config_;
  std::map<std::string, File> files_;
};

}  // namespace outflank::match
