#include "engine/network/weights.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <string_view>

#include "embedded/weights.hpp"
#include "engine/large_buffer.hpp"
#include "engine/network/network.hpp"
#include "engine/network/version1.hpp"
#include "engine/rules/checksum.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

static_assert(std::endian::native == std::endian::little, "the file is little-endian");

// A file is this header, then its network, then the midgame's and the endgame's error models.
struct WeightsHeader {
  std::array<char, 16> magic{"outflank-eval"};
  std::uint32_t version = 0;
  std::array<std::uint32_t, 5> shape{};
  std::uint64_t checksum = 0;  // Of all that follows the header.
};

struct FileLayout {
  WeightsHeader header;
  std::size_t network_bytes;
  std::size_t error_terms;
  std::size_t padding = 0;

  std::size_t model_bytes() const { return error_terms * sizeof(float); }
  std::size_t size() const { return sizeof header + network_bytes + 2 * model_bytes() + padding; }
};

// Tells networks apart that have the same sizes but read other squares, or read them otherwise.
std::uint32_t shape_fingerprint() {
  std::string shape = "saturating sums, positive parts pooled, positive parts, score and spread";
  for (const kernel::Pattern& pattern : kernel::kPatterns) {
    shape.append(pattern.names).append(std::to_string(static_cast<int>(pattern.reading)));
  }
  return static_cast<std::uint32_t>(checksum(shape) >> 32);
}

// The file holds only the `own` half of each RowPair; pair_rows() makes the other.
FileLayout current_layout() {
  return {{.version = 2,
           .shape = {shape_fingerprint(), kernel::kRowCount, kernel::kRowWidth, kernel::kHidden,
                     kernel::kHeads}},
          kernel::kRowCount * sizeof(kernel::Row) + sizeof(kernel::Network::heads),
          kernel::kErrorTerms};
}

FileLayout version1_layout() {
  using Old = NetworkVersion1;
  return {
      .header = {.version = 1,
                 .shape = {Old::kPatterns, Old::kRows, Old::kRowWidth, Old::kHidden, Old::kHeads}},
      .network_bytes = sizeof(Old),
      .error_terms = 7,
      .padding = 8};
}

bool all_within(const auto& values, double limit) {
  return std::ranges::all_of(values, [limit](double value) { return std::abs(value) <= limit; });
}

// Values outside these ranges would overflow, and differently on each instruction set.
bool is_in_range(const Weights& weights) {
  const auto is_sound = [](const kernel::Head& head) {
    return all_within(head.hidden_bias, kernel::kLargestBias) &&
           all_within(std::array{head.score.bias, head.spread.bias}, kernel::kLargestBias) &&
           all_within(head.score.weights, INT16_MAX) && all_within(head.spread.weights, INT16_MAX);
  };
  const auto is_sound_in_version1 = [](const NetworkVersion1::Head& head) {
    return std::ranges::all_of(head.hidden_weights,
                               [](const auto& unit) { return all_within(unit, 63); }) &&
           all_within(head.hidden_bias, 1 << 20) && all_within(head.output_weights, 32) &&
           all_within(std::array{head.output_bias}, 1 << 24);
  };
  return (weights.network ? std::ranges::all_of(weights.network->heads, is_sound)
                          : std::ranges::all_of(weights.version1->heads, is_sound_in_version1)) &&
         all_within(weights.midgame_error, 100) && all_within(weights.endgame_error, 100);
}

void take_bytes(std::string_view& content, void* target, std::size_t bytes) {
  std::memcpy(target, content.data(), bytes);
  content.remove_prefix(bytes);
}

void append_bytes(std::string& content, const void* source, std::size_t bytes) {
  content.append(static_cast<const char*>(source), bytes);
}

Weights read_body(std::string_view body, const FileLayout& layout) {
  Weights weights;
  if (layout.header.version == 1) {
    const auto network = in_large_buffer<NetworkVersion1>();
    take_bytes(body, network.get(), sizeof *network);
    weights.version1 = network;
  } else {
    const auto network = in_large_buffer<kernel::Network>();
    for (kernel::RowPair& row : network->rows) {
      take_bytes(body, &row.own, sizeof row.own);
    }
    take_bytes(body, &network->heads, sizeof network->heads);
    pair_rows(*network);
    weights.network = network;
  }
  take_bytes(body, &weights.midgame_error, layout.model_bytes());
  take_bytes(body, &weights.endgame_error, layout.model_bytes());
  return weights;
}

}  // namespace

std::shared_ptr<const Weights> parse_weights(std::string_view content, const std::string& name) {
  const auto refuse = [&name](const std::string& reason) {
    throw Error(ErrorCode::kBadWeights, name + ": " + reason);
  };
  WeightsHeader header;
  if (content.size() < sizeof header ||
      !content.starts_with(std::string_view(header.magic.data(), header.magic.size()))) {
    refuse("not an Outflank weights file");
  }
  std::memcpy(&header, content.data(), sizeof header);
  const FileLayout layout = header.version == 1 ? version1_layout() : current_layout();
  if (header.version != layout.header.version) {
    refuse("weights of version " + std::to_string(header.version) +
           ", but this program reads up to version " + std::to_string(layout.header.version));
  }
  if (header.shape != layout.header.shape) {
    refuse("the weights are for a network of another shape");
  }
  if (content.size() != layout.size()) {
    refuse("damaged: " + std::string(content.size() < layout.size() ? "shorter" : "longer") +
           " than the " + std::to_string(layout.size()) + " bytes of a weights file");
  }
  content.remove_prefix(sizeof header);
  if (checksum(content) != header.checksum) {
    refuse("damaged: the checksum is wrong");
  }
  const auto weights = std::make_shared<const Weights>(read_body(content, layout));
  if (!is_in_range(*weights)) {
    refuse("damaged: a weight is out of range");
  }
  return weights;
}

std::shared_ptr<const Weights> builtin_weights() {
  static const std::shared_ptr<const Weights> kBuiltin =
      parse_weights(embedded::weights(), "built-in weights");
  return kBuiltin;
}

std::shared_ptr<const Weights> load_weights(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string content(std::max(version1_layout().size(), current_layout().size()) + 1, '\0');
  file.read(content.data(), std::ssize(content));
  if (!file.is_open() || file.bad()) {
    throw Error(ErrorCode::kBadWeights, path.string() + ": cannot read the weights: " +
                                            std::generic_category().message(errno));
  }
  content.resize(file.gcount());
  return parse_weights(content, path.string());
}

std::string weights_file_content(const Weights& weights) {
  FileLayout layout = weights.network ? current_layout() : version1_layout();
  std::string content(sizeof layout.header, '\0');
  if (weights.network) {
    for (const kernel::RowPair& row : weights.network->rows) {
      append_bytes(content, &row.own, sizeof row.own);
    }
    append_bytes(content, &weights.network->heads, sizeof weights.network->heads);
  } else {
    append_bytes(content, weights.version1.get(), sizeof *weights.version1);
  }
  append_bytes(content, &weights.midgame_error, layout.model_bytes());
  append_bytes(content, &weights.endgame_error, layout.model_bytes());
  content.resize(layout.size());
  layout.header.checksum = checksum(std::string_view(content).substr(sizeof layout.header));
  std::memcpy(content.data(), &layout.header, sizeof layout.header);
  return content;
}

void pair_rows(kernel::Network& network) {
  for (int pattern = 0; pattern < kernel::kPatternCount; ++pattern) {
    const int first_of_twin = kernel::kFirstRow[kernel::kTwins[pattern].pattern];
    int row = kernel::kFirstRow[pattern];
    for (const int twin_row : kernel::twin_rows(pattern)) {
      network.rows[row++].twins = network.rows[first_of_twin + twin_row].own;
    }
  }
}

}  // namespace outflank
