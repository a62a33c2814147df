#include "tools/cli/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "book/io/atomic_file.hpp"
#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank::cli {
namespace {

constexpr std::size_t kSignatureReach = 512;

// How every release writes one kind of file. In `start`, '#' stands for any digit.
struct Signature {
  Output kind;
  std::string_view name;
  std::string_view start;
  std::string_view further_on{};
};

constexpr std::array kSignatures{
    Signature{Output::kLog, "a log of outflank", "####-##-## ##:##:##.### "},
    Signature{Output::kReviewPage, "a review's page", "<!DOCTYPE html>",
              "<title>Outflank review</title>"},
    Signature{Output::kWeights, "a weights file", "outflank-eval"},
    Signature{Output::kGuide, "a solver's guide", "outflank-guide"},
    Signature{Output::kErrorPlot, "a plot of training errors", "<svg ", "Error on held-out games"},
};

bool has_signature(std::string_view head, const Signature& signature) {
  const auto fits = [](char byte, char wanted) {
    return wanted == '#' ? is_digit(byte) : byte == wanted;
  };
  return std::ranges::equal(head.substr(0, signature.start.size()), signature.start, fits) &&
         head.find(signature.further_on) != std::string_view::npos;
}

// As in `--log-file /dev/stderr 2>> all.txt`, where the log is meant to join other text.
bool is_own_stream(const std::filesystem::path& file) {
  return file == "/dev/stderr" || file == "/dev/stdout";
}

void check_content(const NamedOutput& output) {
  const auto signature = std::ranges::find(kSignatures, output.kind, &Signature::kind);
  std::error_code ignored;
  if (signature == kSignatures.end() || !std::filesystem::is_regular_file(output.file, ignored) ||
      (output.kind == Output::kLog && is_own_stream(output.file))) {
    return;
  }
  ByteInput bytes(output.file == "-" ? "./-" : output.file);
  const std::string_view head = bytes.peek(kSignatureReach);
  if (!head.empty() && !has_signature(head, *signature)) {
    throw Error(ErrorCode::kBadFile,
                fmt::format("{}: {} holds something other than {}; choose another name",
                            output.option, printable(output.file.string()), signature->name));
  }
}

}  // namespace

void check_outputs(const std::vector<NamedOutput>& outputs) {
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    check_content(*output);
    for (auto earlier = outputs.begin(); earlier != output; ++earlier) {
      if (is_same_file(earlier->file, output->file)) {
        throw Error(ErrorCode::kBadUsage,
                    fmt::format("{} and {} both name {}; give each a file of its own",
                                earlier->option, output->option, printable(output->file.string())));
      }
    }
  }
}

}  // namespace outflank::cli
