// One game of a match, and the line of GGF that holds all of it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "book/games/game_record.hpp"
#include "protocol/client/engine_spec.hpp"
#include "protocol/client/fault.hpp"

namespace outflank::match {

// The index of a colour in an array of two.
constexpr std::size_t seat(Color color) {
  return static_cast<std::size_t>(color);
}

struct Forfeit {
  Color loser = Color::kBlack;
  Fault fault = Fault::kCrash;
  std::string detail{};
};

struct PlayedGame {
  std::uint64_t index = 0;  // In the schedule. People see it counted from 1.
  GameRecord record{};
  std::optional<Forfeit> forfeit{};

  int black_margin() const;  // A forfeit loses by 64.
};

// A game that is about to begin, dated now. Each pair of arguments has Black's first.
PlayedGame new_game(std::uint64_t index, Game opening, const std::array<std::string, 2>& names,
                    const std::array<MoveLimits, 2>& limits);

// "game 7: Old loses (crash): it exited with status 3". The game must have been forfeited.
std::string forfeit_notice(const PlayedGame& game);

// NBoard refuses keys that it does not know, so the number and the forfeit go into the place:
// "PC[Outflank match game 7, White forfeits, crash: exited with status 3]".
std::string to_ggf_line(const PlayedGame& game);
PlayedGame from_ggf_line(std::string_view line);  // Throws Error.
bool could_begin_ggf_line(std::string_view text);

// Of the start and the moves. Saved settings hold it, so it can never change.
std::uint64_t fingerprint(const Game& game, std::uint64_t so_far = 0);

// Of the positions from the end of the opening on, in any symmetry. So it is the same for two games
// whose openings are mirror images or transpositions, if the engines then played alike.
std::uint64_t fingerprint_of_play(const PlayedGame& game);

}  // namespace outflank::match
