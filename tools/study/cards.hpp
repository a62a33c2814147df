// The cards of the trainer: their order, their form as JSON, and the grading of an answer.
#pragma once

#include <cstdint>
#include <vector>

#include "book/database/notebook.hpp"
#include "book/io/json.hpp"

namespace outflank::study {

std::int64_t seconds_since_1970();

// Those that changed a result come first, then those that were repeated, then the larger losses.
void sort_by_importance(std::vector<database::Card>& cards);

// In the orientation of the card's game.
Json card_json(database::Database& games, const database::Card& card);

// Returns the card's new progress.
database::Progress grade_card(database::Database& games, std::int64_t id, bool was_right,
                              std::int64_t now);

inline constexpr std::int64_t kSecondsPerDay = 86'400;

}  // namespace outflank::study
