#include "tools/train/games.hpp"

#include <algorithm>

#include "engine/error.hpp"

namespace outflank::train {

std::vector<std::filesystem::path> find_game_files(
    const std::vector<std::filesystem::path>& folders) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& folder : folders) {
    const std::size_t before = files.size();
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, error)) {
      if (entry.path().extension() == ".games") {
        files.push_back(entry.path());
      }
    }
    if (files.size() == before) {
      throw InputError("bad_file",
                       folder.string() + ": " + (error ? error.message() : "holds no .games file"));
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace outflank::train
