#include "tools/play/tris_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "book/io/text.hpp"

namespace outflank::play {

View tris_view(std::span<const Move> moves) {
  const tris::Grid grid = tris::grid_after(moves);
  View view{.title = "Tris", .size = 3, .keypad = true};
  for (const Move cell : {6, 7, 8, 3, 4, 5, 0, 1, 2}) {
    view.cells.push_back({.name = tris::key_name(cell),
                          .legal = contains(grid.legal_moves(), cell),
                          .last = !moves.empty() && cell == moves.back(),
                          .flipped = contains(grid.winning_cells(), cell)});
    if (!contains(grid.empty_cells(), cell)) {
      view.cells.back().disc = contains(grid.player, cell) ? grid.side() : other(grid.side());
    }
  }
  return view;
}

TrisSession::TrisSession(Seats seats, std::vector<Move> moves, std::uint64_t seed)
    : PlaySession(seats, {tris::mark_name(Color::kBlack), tris::mark_name(Color::kWhite)}),
      moves_(std::move(moves)),
      random_(seed) {
  say("The keys 1 to 9 are the cells, as on the keypad. Or type help.");
  game_changed();
}

bool TrisSession::leave(bool /*interrupted*/) {
  if (!moves_.empty() && !is_over()) {
    say("To play on: outflank play --game tris --load " + tris::key_names(moves_));
  }
  return true;
}

View TrisSession::view_at(int ply, std::optional<Move> hint) const {
  View view = tris_view(std::span(moves_).first(ply));
  for (Cell& cell : view.cells) {
    cell.hinted = hint && cell.name == tris::key_name(*hint);
  }
  for (const Color side : {Color::kBlack, Color::kWhite}) {
    view.players[static_cast<int>(side)] = player(side) == Seat::kHuman ? "Human" : "Outflank";
  }
  return view;
}

bool TrisSession::is_move(std::string_view word) const {
  return word.size() == 1 && is_digit(word.front());
}

void TrisSession::play_typed(std::string_view word) {
  play(tris::parse_keys(word, moves_).back());
}

void TrisSession::play(Move move) {
  say(fmt::format("{} plays {}.", side_name(grid().side()), tris::key_name(move)));
  moves_.push_back(move);
  game_changed();
}

void TrisSession::take_back_to(int ply) {
  say("Took back " + tris::key_names(std::span(moves_).subspan(ply)) + ".");
  moves_.resize(ply);
}

void TrisSession::restart(std::string_view start) {
  moves_ = tris::parse_keys(start);
  game_changed();
}

Task TrisSession::computer_move() {
  return [this](const StopToken&) -> Step {
    return [this, rated = tris::rate_moves(grid())] {
      const auto equals = std::ranges::count(rated, rated.front().score, &tris::RatedMove::score);
      play(rated[random_() % equals].move);
    };
  };
}

Task TrisSession::hint() {
  return [this](const StopToken&) -> Step {
    return [this, best = tris::rate_moves(grid()).front()] {
      show_hint(best.move, fmt::format("Hint: {}, {} for {}.", tris::key_name(best.move),
                                       tris::outcome_name(best.score), side_name(grid().side())));
    };
  };
}

}  // namespace outflank::play
