// The trained evaluation's weights and their file.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace outflank {

struct NetworkVersion1;

namespace kernel {

struct Network;

// The standard deviation, in discs, of a deep search's score around a shallow one's is
// exp(coefficients . terms), with the terms of probcut_terms().
inline constexpr int kErrorTerms = 8;
using ErrorModel = std::array<float, kErrorTerms>;

}  // namespace kernel

struct Weights {
  std::shared_ptr<const kernel::Network> network{};
  std::shared_ptr<const NetworkVersion1> version1{};  // In place of `network`, from such a file.
  kernel::ErrorModel midgame_error{};
  kernel::ErrorModel endgame_error{};
};

// The weights inside the program.
std::shared_ptr<const Weights> builtin_weights();

// Throw Error, naming the file, if it is damaged or of an unknown version or shape.
std::shared_ptr<const Weights> parse_weights(std::string_view content, const std::string& name);
std::shared_ptr<const Weights> load_weights(const std::filesystem::path& path);

std::string weights_file_content(const Weights& weights);

// Completes a network, once each row's own half is set.
void pair_rows(kernel::Network& network);

}  // namespace outflank
