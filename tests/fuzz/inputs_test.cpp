// The fuzzer's starting points, and every input with which it has found a fault.
#include <doctest/doctest.h>

#include <filesystem>

#include "book/io/input.hpp"
#include "tests/fuzz/targets.hpp"

namespace outflank::fuzz {
namespace {

TEST_CASE("every kept input passes its target") {
  for (const auto& folder : std::filesystem::directory_iterator("tests/fuzz/inputs")) {
    const Target target = find_target(folder.path().filename().string());
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      CAPTURE(file.path());
      CHECK_NOTHROW(target(ByteInput(file.path()).peek(kMaxRecordBytes)));
    }
  }
}

}  // namespace
}  // namespace outflank::fuzz
