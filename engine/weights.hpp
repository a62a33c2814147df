// The trained evaluation's weights and their file.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace outflank {

struct Weights;

// The weights inside the program.
std::shared_ptr<const Weights> builtin_weights();

// Throw InputError, naming the file, if it is damaged or of another version or shape.
std::shared_ptr<const Weights> parse_weights(std::string_view content, const std::string& name);
std::shared_ptr<const Weights> load_weights(const std::filesystem::path& path);

std::shared_ptr<Weights> zero_weights();
std::string weights_file_content(const Weights& weights);

}  // namespace outflank
