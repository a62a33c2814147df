// Growing a book file by search.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>

#include "book/opening/frontier.hpp"
#include "engine/engine.hpp"
#include "engine/rules/stop.hpp"

namespace outflank {

struct BuildOptions {
  Growth growth{};
  // The limits and the evaluation of each search. Without a limit, the searches are as deep as
  // those that the book holds.
  Request request{};
  EngineConfig engine{};  // Each of its threads gets an engine and searches on its own.
  std::optional<double> seconds{};
};

struct BuildProgress {
  std::size_t positions = 0;
  std::size_t searches = 0;  // In this run.
};

// Goes on from what the file holds, and saves as it goes, so that a kill loses a few seconds at
// most. `progress` is called on this thread, first before any search. Throws Error.
BuildProgress build_book(const std::filesystem::path& path, const BuildOptions& options,
                         const StopToken& stop,
                         const std::function<void(const BuildProgress&)>& progress);

}  // namespace outflank
