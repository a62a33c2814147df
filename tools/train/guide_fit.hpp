// Fits the solver's guide to trials.
#pragma once

#include <memory>
#include <span>

#include "engine/network/guide.hpp"
#include "tools/train/trials.hpp"

namespace outflank::train {

// Null if it is stopped.
std::unique_ptr<kernel::Guide> fit_guide(std::vector<Trial> trials, std::uint64_t seed,
                                         const StopToken& stop);

// The nodes that the trials take with their moves in the guide's order, as a multiple of the least
// that any order takes. Each number of empties counts alike.
double waste_of(const kernel::Guide& guide, std::span<const Trial> trials);

}  // namespace outflank::train
