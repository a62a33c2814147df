#include "tools/match/openings.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "book/analysis/openings.hpp"
#include "book/games/game_reader.hpp"
#include "engine/rules/error.hpp"
#include "tools/match/played_game.hpp"

namespace outflank::match {

Openings::Openings(const std::filesystem::path& file, const TextOptions& text, std::uint64_t seed,
                   std::optional<std::size_t> count) {
  GameReader reader = file.empty()
                          ? GameReader("the built-in openings", std::string(balanced_openings()))
                          : GameReader(file, text);
  std::unordered_set<std::uint64_t> seen;
  while (const std::optional<GameRecord> record = reader.next()) {
    const Game& game = record->game;
    if (game.position().board.is_over()) {
      throw Error(ErrorCode::kBadOpening,
                  reader.place() + ": the game is over, so it is no opening");
    }
    if (!seen.insert(match::fingerprint(game)).second) {
      continue;
    }
    if (openings_.size() == kMaxOpenings) {
      throw Error(ErrorCode::kTooLarge,
                  fmt::format("{}: over the limit of {} openings", file.string(), kMaxOpenings));
    }
    openings_.push_back({game.start(), game.moves()});
    has_set_up_boards_ = has_set_up_boards_ || game.start() != Position{};
    fingerprint_ = match::fingerprint(game, fingerprint_);
    if (openings_.size() == count) {
      break;
    }
  }
  shuffle_portably(openings_, seed);
}

Game Openings::for_round(std::uint64_t round) const {
  const Opening& opening = openings_[round % openings_.size()];
  Game game(opening.start);
  for (const Move move : opening.moves) {
    game.play(move);
  }
  return game;
}

}  // namespace outflank::match
