#include "engine/weights.hpp"

#include <cmath>
#include <cstring>
#include <fstream>
#include <string_view>

#include "engine/checksum.hpp"
#include "engine/error.hpp"
#include "engine/kernel/network.hpp"
#include "engine/large_buffer.hpp"

asm(".pushsection .rodata\n"
    "outflank_weights_begin: .incbin \"" OUTFLANK_WEIGHTS_FILE
    "\"\n"
    "outflank_weights_end:\n"
    ".popsection");
// NOLINTBEGIN(modernize-avoid-c-arrays, readability-identifier-naming)
extern "C" __attribute__((visibility("hidden"))) const char outflank_weights_begin[];
extern "C" __attribute__((visibility("hidden"))) const char outflank_weights_end[];
// NOLINTEND(modernize-avoid-c-arrays, readability-identifier-naming)

namespace outflank {
namespace {

static_assert(std::endian::native == std::endian::little, "the file is little-endian");

// The file is this header, then Weights as it lies in memory.
struct WeightsHeader {
  std::array<char, 16> magic{"outflank-eval"};
  std::uint32_t version = 1;
  std::array<std::uint32_t, 5> shape{kernel::kPatternCount, kernel::kRowCount, kernel::kRowWidth,
                                     kernel::kHidden, kernel::kPhases};
  std::uint64_t checksum = 0;  // Of all that follows the header.
};
constexpr std::size_t kWeightsFileSize = sizeof(WeightsHeader) + sizeof(Weights);

// Values outside these ranges would overflow, and differently on each instruction set.
bool is_in_range(const Weights& weights) {
  const auto within = [](const auto& values, double limit) {
    return std::ranges::all_of(values, [limit](double value) { return std::abs(value) <= limit; });
  };
  const auto is_sound = [&within](const kernel::Head& head) {
    return std::ranges::all_of(
               head.hidden_weights,
               [&within](const auto& unit) { return within(unit, kernel::kMaxHiddenWeight); }) &&
           within(head.hidden_bias, 1 << 20) && within(head.output_weights, 32) &&
           within(std::array{head.output_bias}, 1 << 24);
  };
  return std::ranges::all_of(weights.heads, is_sound) && within(weights.midgame_error, 100) &&
         within(weights.endgame_error, 100);
}

}  // namespace

std::shared_ptr<const Weights> parse_weights(std::string_view content, const std::string& name) {
  const auto refuse = [&name](const std::string& reason) {
    throw InputError("bad_weights", name + ": " + reason);
  };
  const WeightsHeader expected;
  WeightsHeader header;
  if (content.size() < sizeof header ||
      !content.starts_with(std::string_view(expected.magic.data(), expected.magic.size()))) {
    refuse("not an Outflank weights file");
  }
  std::memcpy(&header, content.data(), sizeof header);
  if (header.version != expected.version) {
    refuse("weights of version " + std::to_string(header.version) +
           ", but this program reads version " + std::to_string(expected.version));
  }
  if (header.shape != expected.shape) {
    refuse("the weights are for a network of another shape");
  }
  if (content.size() != kWeightsFileSize) {
    refuse("damaged: " + std::string(content.size() < kWeightsFileSize ? "shorter" : "longer") +
           " than the " + std::to_string(kWeightsFileSize) + " bytes of a weights file");
  }
  content.remove_prefix(sizeof header);
  if (checksum(content) != header.checksum) {
    refuse("damaged: the checksum is wrong");
  }
  const std::shared_ptr<Weights> weights = zero_weights();
  std::memcpy(weights.get(), content.data(), sizeof(Weights));
  if (!is_in_range(*weights)) {
    refuse("damaged: a weight is out of range");
  }
  return weights;
}

std::shared_ptr<Weights> zero_weights() {
  const auto memory = std::make_shared<LargeBuffer>(sizeof(Weights));
  return {memory, memory->as<Weights>()};
}

std::shared_ptr<const Weights> builtin_weights() {
  static const std::shared_ptr<const Weights> kBuiltin =
      parse_weights({&outflank_weights_begin[0], &outflank_weights_end[0]}, "built-in weights");
  return kBuiltin;
}

std::shared_ptr<const Weights> load_weights(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string content(kWeightsFileSize + 1, '\0');
  file.read(content.data(), std::ssize(content));
  if (!file.is_open() || file.bad()) {
    throw InputError("bad_weights", path.string() + ": cannot read the weights: " +
                                        std::generic_category().message(errno));
  }
  content.resize(file.gcount());
  return parse_weights(content, path.string());
}

std::string weights_file_content(const Weights& weights) {
  std::string content(kWeightsFileSize, '\0');
  std::memcpy(&content[sizeof(WeightsHeader)], &weights, sizeof weights);
  WeightsHeader header;
  header.checksum = checksum(std::string_view(content).substr(sizeof header));
  std::memcpy(content.data(), &header, sizeof header);
  return content;
}

}  // namespace outflank
