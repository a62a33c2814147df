// The trained evaluation's weights and their file.
#pragma once

#include <filesystem>
#include <memory>

namespace outflank {

struct Weights;

// The weights inside the program.
std::shared_ptr<const Weights> builtin_weights();

// Throws InputError, naming the file, if it is damaged or of another version or shape.
std::shared_ptr<const Weights> load_weights(const std::filesystem::path& path);

}  // namespace outflank
