// The file of finished solves that lets a long run resume.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "book/io/line_file.hpp"
#include "engine/result.hpp"

namespace outflank::solve {

// JSON lines: a header with the settings, then a reply for each solved position.
class Journal {
 public:
  // Creates the file if need be. Throws Error if it is another kind of file or was made with
  // other settings, and leaves it untouched.
  Journal(const std::filesystem::path& path, bool wld, int multipv);

  const Result* find(const Position& position) const;
  void add(const Position& position, const Result& result);  // Throws Error.

 private:
  void check_header(const std::string& header) const;
  void load();

  LineFile file_;
  std::map<std::string, Result> results_;  // By the board's text.
};

}  // namespace outflank::solve
