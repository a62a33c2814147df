// A match's standings as text for people and as JSON.
#pragma once

#include <string>
#include <vector>

#include "tools/match/config.hpp"
#include "tools/match/standings.hpp"

namespace outflank::match {

using TextRows = std::vector<std::vector<std::string>>;

// After an empty line. The first column is aligned to the left, and the others to the right.
std::string table_text(const TextRows& rows);
std::string record_text(const Tally& tally);  // "+5 =1 -4".

std::string standing_line(const MatchConfig& config, const Standings& standings);  // For the bar.
std::string text_report(const MatchConfig& config, const Standings& standings);
std::string repeats_note(const Standings& standings);  // Whole lines; empty if no pair repeats.
std::string json_report(const MatchConfig& config, const Standings& standings);

}  // namespace outflank::match
