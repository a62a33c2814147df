// The file from which a stopped fit goes on.
#pragma once

#include <cstdint>
#include <filesystem>

#include "tools/train/model.hpp"

namespace outflank::train {

class Checkpoint {
 public:
  // `fit` is a checksum of all that the fit depends on.
  Checkpoint(std::filesystem::path path, std::uint64_t fit) : path_(std::move(path)), fit_(fit) {}

  // Fills the model and returns the rounds that are done, or returns 0 if there is no file.
  // Throws Error if the file is damaged, from another fit, or no checkpoint at all.
  std::size_t restore(Model& model) const;
  void save(const Model& model, std::size_t rounds_done) const;

 private:
  std::filesystem::path path_;
  std::uint64_t fit_;
};

}  // namespace outflank::train
