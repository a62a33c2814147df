#include "tools/match/openings.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "book/input.hpp"
#include "book/move_list.hpp"
#include "engine/error.hpp"
#include "tools/match/builtin_openings.hpp"
#include "tools/match/played_game.hpp"

namespace outflank::match {

Openings::Openings(const std::filesystem::path& file, std::uint64_t seed) {
  ByteInput bytes = file.empty()
                        ? ByteInput("the built-in openings", std::string(builtin_openings()))
                        : ByteInput(file);
  TextInput text(bytes);
  std::unordered_set<std::uint64_t> seen;
  while (const std::optional<std::string> line = text.read_line()) {
    if (line->empty() || line->starts_with('#')) {
      continue;
    }
    const Game game = parse_moves_or_board(*line);
    if (game.position().board.is_over()) {
      throw InputError("bad_opening", text.name() + ": the game is over, so it is no opening");
    }
    if (!seen.insert(match::fingerprint(game)).second) {
      continue;
    }
    if (openings_.size() == kMaxOpenings) {
      throw InputError("too_large", fmt::format("{}: over the limit of {} openings", file.string(),
                                                kMaxOpenings));
    }
    openings_.push_back({game.start(), game.moves()});
    has_set_up_boards_ = has_set_up_boards_ || game.start() != Position{};
    fingerprint_ = match::fingerprint(game, fingerprint_);
  }
  if (openings_.empty()) {
    throw InputError("bad_opening", text.name() + " holds no opening");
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
