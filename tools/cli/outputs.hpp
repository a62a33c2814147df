// The one guard for the files that options name as outputs. An option asks for it with
// Option::output(), and it runs before the command does.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace outflank::cli {

enum class Output : std::uint8_t {
  kLog,
  kReviewPage,
  kWeights,
  kGuide,
  kErrorPlot,
  // A book, a journal, a saved game or a match's folder. The command adds to it, so it reads the
  // whole first and refuses what it cannot read.
  kContinued,
};

struct NamedOutput {
  std::string option;
  std::filesystem::path file;
  Output kind;
};

// Throws Error if a file holds another kind of content, or if two options name one file.
// A file that is missing or empty, a device and a pipe hold nothing.
void check_outputs(const std::vector<NamedOutput>& outputs);

}  // namespace outflank::cli
