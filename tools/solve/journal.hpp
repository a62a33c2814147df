// The file of finished solves that lets a long run resume.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "engine/result.hpp"

namespace outflank::solve {

// JSON lines: a header with the settings, then a reply for each solved position. Lines are only
// ever added, so a kill can spoil no more than the last, which is then dropped.
class Journal {
 public:
  // Creates the file if need be. Throws InputError if it is another kind of file or was made with
  // other settings, and leaves it untouched.
  Journal(const std::filesystem::path& path, bool wld, int multipv);
  ~Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  const Result* find(const Position& position) const;
  void add(const Position& position, const Result& result);  // Throws InputError.

 private:
  std::uintmax_t load(const std::filesystem::path& path, const std::string& header);
  void append(const std::string& line);

  std::string name_;
  std::map<std::string, Result> results_;  // By the board's text.
  int descriptor_ = -1;
};

}  // namespace outflank::solve
