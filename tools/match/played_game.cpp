#include "tools/match/played_game.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include "book/games/formats/ggf.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/symmetry.hpp"
#include "tools/match/config.hpp"

namespace outflank::match {
namespace {

constexpr std::string_view kPlacePrefix = "Outflank match game ";

std::string forfeit_prefix(Color loser, Fault fault) {
  return fmt::format(", {} forfeits, {}: ", color_name(loser), fault_name(fault));
}

Forfeit read_forfeit(std::string_view text) {
  for (const Color loser : {Color::kBlack, Color::kWhite}) {
    for (std::size_t kind = 0; kind < kFaultNames.size(); ++kind) {
      const auto fault = static_cast<Fault>(kind);
      if (const std::string prefix = forfeit_prefix(loser, fault); text.starts_with(prefix)) {
        return {loser, fault, std::string(text.substr(prefix.size()))};
      }
    }
  }
  throw Error(ErrorCode::kBadGame, "PC gives an unknown reason, " + excerpt(text));
}

// The finaliser of SplitMix64.
std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

}  // namespace

int PlayedGame::black_margin() const {
  if (forfeit) {
    return forfeit->loser == Color::kBlack ? -kMaxDiscs : kMaxDiscs;
  }
  const Position& end = record.game.position();
  return end.for_black(end.board.final_score());
}

PlayedGame new_game(std::uint64_t index, Game opening, const std::array<std::string, 2>& names,
                    const std::array<MoveLimits, 2>& limits) {
  return {index,
          {.game = std::move(opening),
           .black = names[0],
           .white = names[1],
           .date = fmt::format("{:%Y-%m-%d %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))),
           .black_clock = ggf_clock(in_whole_seconds(limits[0].clock)),
           .white_clock = ggf_clock(in_whole_seconds(limits[1].clock))}};
}

std::string forfeit_notice(const PlayedGame& game) {
  const auto& [loser, fault, detail] = *game.forfeit;
  return fmt::format("game {}: {} loses ({}): it {}", game.index + 1,
                     loser == Color::kBlack ? game.record.black : game.record.white,
                     fault_name(fault), detail);
}

std::string to_ggf_line(const PlayedGame& game) {
  GameRecord record = game.record;
  record.event = fmt::format("{}{}", kPlacePrefix, game.index + 1);
  record.result = Outcome{.margin = static_cast<double>(game.black_margin())};
  if (game.forfeit) {
    const auto& [loser, fault, detail] = *game.forfeit;
    record.event += forfeit_prefix(loser, fault) + detail;
    record.result->ending =
        fault == Fault::kTime || fault == Fault::kHang ? Ending::kTimeout : Ending::kResigned;
  }
  return write_ggf(record) + '\n';
}

PlayedGame from_ggf_line(std::string_view line) {
  PlayedGame game{.record = parse_ggf(line)};
  std::string_view place = game.record.event;
  if (!place.starts_with(kPlacePrefix)) {
    throw Error(ErrorCode::kBadGame, "the game was not played in a match");
  }
  place.remove_prefix(kPlacePrefix.size());
  const std::size_t comma = place.find(',');
  game.index = require_integer(place.substr(0, comma), "the game's number", 1, kMaxMatchGames) - 1;
  if (comma != place.npos) {
    game.forfeit = read_forfeit(place.substr(comma));
  } else if (!game.record.game.position().board.is_over()) {
    throw Error(ErrorCode::kBadGame, "the game is neither finished nor forfeited");
  }
  if (!game.record.result || game.record.result->margin != game.black_margin()) {
    throw Error(ErrorCode::kBadGame, "RE is not the game's result");
  }
  return game;
}

bool could_begin_ggf_line(std::string_view text) {
  const std::string start = fmt::format("(;GM[Othello]PC[{}", kPlacePrefix);
  return start.starts_with(text.substr(0, start.size()));
}

std::uint64_t fingerprint(const Game& game, std::uint64_t so_far) {
  const auto add = [&so_far](std::uint64_t word) { so_far = mix_bits(so_far + word + 1); };
  add(game.start().board.player);
  add(game.start().board.opponent);
  add(seat(game.start().side));
  std::ranges::for_each(game.moves(), add);
  return so_far;
}

std::uint64_t fingerprint_of_play(const PlayedGame& game) {
  const std::vector<Position>& positions = game.record.game.positions();
  const std::vector<MoveNote>& notes = game.record.notes;
  // Only the moves that the engines chose have times.
  const auto chosen =
      std::ranges::find_if(notes, [](const MoveNote& note) { return note.seconds.has_value(); });
  const std::size_t first = chosen == notes.end() ? positions.size() - 1 : chosen - notes.begin();
  std::uint64_t sum = 0;
  for (std::size_t ply = first; ply < positions.size(); ++ply) {
    const Board board = canonical(positions[ply].board).board;
    sum = mix_bits(mix_bits(sum + board.player) + board.opponent);
  }
  return sum;
}

}  // namespace outflank::match
