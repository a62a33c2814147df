#include "tools/ggs/followed_game.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <ctime>

namespace outflank::ggs {
namespace {

std::optional<Move> move_between(const Position& before, const Position& after) {
  const Bitboard filled = before.board.empty_squares() & ~after.board.empty_squares();
  const Move move = filled == 0 ? kPass : *Squares(filled).begin();
  return before.board.is_legal(move) && before.after(move) == after ? std::optional(move)
                                                                    : std::nullopt;
}

}  // namespace

void FollowedGame::follow(const BoardNews& news) {
  if (news.history) {
    record_ = *news.history;
    record_.date = fmt::format("{:%Y-%m-%d %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr)));
  } else if (const std::optional<Move> move =
                 move_between(record_.game.position(), news.position)) {
    record_.game.play(*move);
    record_.notes.push_back(news.last_note);
  } else if (record_.game.position() != news.position) {
    record_.game = Game(news.position);
    record_.notes.clear();
  }
  record_.event = fmt::format("GGS {} {}", news.id, news.type.text);
  record_.komi = news.komi.value_or(0);
  record_.black = news.seats[0].name;
  record_.white = news.seats[1].name;
  record_.black_rating = news.seats[0].rating;
  record_.white_rating = news.seats[1].rating;
}

// NBoard reads no komi in GGF. So the komi, and the result that counts it, go into the place.
GameRecord FollowedGame::finished_record(const std::optional<GameEnd>& end) const {
  GameRecord record = record_;
  if (record.komi != 0) {
    record.event += fmt::format(", komi {:+}", record.komi);
  }
  if (!end || !end->margin) {
    return record;
  }
  const double margin = end->players[0] == record.black ? *end->margin : 0 - *end->margin;
  if (record.komi != 0) {
    record.event += fmt::format(", result {:+}", margin);
    return record;
  }
  const bool is_over = record.game.position().board.is_over();
  record.result = {
      margin, lost_on_time_ ? Ending::kTimeout : (is_over ? Ending::kNormal : Ending::kResigned)};
  return record;
}

}  // namespace outflank::ggs
