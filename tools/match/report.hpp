// A match's standings as text for people and as JSON.
#pragma once

#include <string>

#include "tools/match/config.hpp"
#include "tools/match/standings.hpp"

namespace outflank::match {

std::string standing_line(const MatchConfig& config, const Standings& standings);  // For the bar.
std::string text_report(const MatchConfig& config, const Standings& standings);
std::string repeats_note(const Standings& standings);  // Whole lines; empty if no pair repeats.
std::string json_report(const MatchConfig& config, const Standings& standings, bool finished);

}  // namespace outflank::match
