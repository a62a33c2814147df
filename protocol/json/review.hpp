// A review as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "book/analysis/review.hpp"

namespace outflank::review {

void to_json(nlohmann::ordered_json& object, const Review& review);
// A report of progress, with the moves that have been judged.
nlohmann::ordered_json progress_object(const PartialReview& partial);

// One object on one line, without its end.
std::string review_json(const Review& review);
std::string player_json(const std::string& name, const PlayerSummary& player);

}  // namespace outflank::review
