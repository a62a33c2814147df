// A rating as text for people and as JSON.
#pragma once

#include <string>

#include "tools/match/rating/rater.hpp"

namespace outflank::match {

std::string rating_text(const Rating& rating);  // "812 Elo (95% interval: 763 to 861)".
std::string rating_report(const std::string& name, const RatingRun& run);
std::string rating_json(const std::string& name, const RatingRun& run);

}  // namespace outflank::match
