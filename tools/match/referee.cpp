#include "tools/match/referee.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/rules/notation.hpp"

namespace outflank::match {
namespace {

// A clock may fall below zero by the margin. It keeps that debt, so the margin is given once in a
// game and not for every move.
NotedMove take_turn(const GameRecord& record, const Contestant& side, double& clock,
                    const MatchConfig& config) {
  const std::optional<double> limit = side.limits.clock ? clock : side.limits.movetime;
  const bool timed =
      limit && !(config.timeout_caps_clock && config.timeout < *limit + config.margin);
  const MoveTime time{clock, timed ? *limit + config.margin : config.timeout};
  const auto out_of_time = [&] {
    return EngineFault(Fault::kTime, fmt::format("ran out of time, with {:.3f} s for the move",
                                                 std::max(*limit, 0.0)));
  };

  side.player.follow(record, time);
  NotedMove reply{};
  try {
    reply = side.player.choose(record.game, time);
  } catch (const EngineFault& fault) {
    if (timed && fault.fault() == Fault::kHang) {
      throw out_of_time();
    }
    throw;
  }
  // To the microsecond, as in the file, so that a recount gives the same totals.
  const double seconds = std::round(*reply.note.seconds * 1e6) / 1e6;
  reply.note.seconds = seconds;
  if (timed && seconds > time.patience) {
    throw out_of_time();
  }
  if (side.limits.clock) {
    clock += side.limits.clock->increment - seconds;
  }

  if (const Board board = record.game.position().board; !board.is_legal(reply.move)) {
    throw EngineFault(Fault::kIllegalMove,
                      fmt::format("played {}; legal: {}", move_name(reply.move),
                                  square_names(board.legal_moves())));
  }
  return reply;
}

}  // namespace

std::optional<Forfeit> referee_game(GameRecord& record, const std::array<Contestant, 2>& sides,
                                    const MatchConfig& config) {
  Game& game = record.game;
  record.notes.resize(game.moves().size());
  std::array<double, 2> clocks{};
  Color acting = Color::kBlack;
  try {
    for (const Color color : {Color::kBlack, Color::kWhite}) {
      acting = color;
      clocks[seat(color)] = sides[seat(color)].limits.clock.value_or(TimeControl{}).base;
      sides[seat(color)].player.new_game(game);
    }
    while (!game.position().board.is_over()) {
      acting = game.position().side;
      const NotedMove turn =
          game.position().board.must_pass()
              ? NotedMove{kPass, {}}
              : take_turn(record, sides[seat(acting)], clocks[seat(acting)], config);
      game.play(turn.move);
      record.notes.push_back(turn.note);
    }
  } catch (const EngineFault& fault) {
    return Forfeit{acting, fault.fault(), fault.what()};
  }
  return std::nullopt;
}

}  // namespace outflank::match
