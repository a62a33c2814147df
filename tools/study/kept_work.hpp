// Reviews and puzzles in the form in which the database keeps them. Their moves are stored in the
// orientation of each position's key, so they fit every mirror image of a game.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "book/analysis/puzzle.hpp"
#include "book/database/notebook.hpp"

namespace outflank::study {

// The first moves that the players did not choose, as in an event with XOT openings.
int drawn_moves(const GameRecord& record);

std::string pack_review(const review::Review& review);
std::string pack_puzzle(const review::Puzzle& puzzle, const Position& position);

// These throw Error kBadFile if the text is damaged, or is not about that game or position.
review::Review unpack_review(const std::string& text, GameRecord record);
review::Puzzle unpack_puzzle(const std::string& text, const Position& position);

std::optional<review::Review> kept_review(database::Database& games, database::GameId id,
                                          const GameRecord& record);

}  // namespace outflank::study
