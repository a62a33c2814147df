// Converts between the trainer's floating-point numbers and the engine's integers.
#pragma once

#include <memory>

#include "tools/train/model.hpp"

namespace outflank::train {

std::shared_ptr<const kernel::Network> quantise(const Model& model);
std::shared_ptr<Model> model_of(const kernel::Network& network);

}  // namespace outflank::train
