// What the headings of a table, the keys of an object and the labels of a saved game stand for.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "book/games/game_record.hpp"

namespace outflank {

enum class Detail : std::uint8_t {
  kMoves,
  kBoard,
  kBlack,
  kWhite,
  kDate,
  kEvent,
  kBlackRating,
  kWhiteRating,
  kBlackDiscs,
  kWhiteDiscs,
  kResult,
  kWinner,
  kEnding,
  kKomi,
};

using Details = std::map<Detail, std::string>;

// Without case, blanks and punctuation, so that "Black player" and "black_player" are alike.
std::string bare_key(std::string_view name);
std::optional<Detail> detail_named(std::string_view name);

// A record with all the details but the board and the moves. A result that it cannot read is none.
GameRecord record_with(Details details);

std::string_view ending_name(Ending ending);

}  // namespace outflank
