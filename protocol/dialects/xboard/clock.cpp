#include "protocol/dialects/xboard/clock.hpp"

#include <algorithm>

#include "book/games/formats/ggf.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "protocol/json/limits.hpp"

namespace outflank::xboard {

EngineClock EngineClock::for_game(std::string_view text) {
  constexpr int kMostMoves = 1000;
  const std::vector<std::string_view> words = split_words(text);
  const std::optional<double> base = words.size() == 3 ? parse_ggf_seconds(words[1]) : std::nullopt;
  if (!base) {
    throw Error(ErrorCode::kBadValue, "it takes moves, a time and an increment, as in 0 5:00 0");
  }
  const bool has_seconds = words[1].find(':') != std::string_view::npos;
  const Clock full{
      .remaining = std::min(has_seconds ? *base : *base * 60, kMaxSeconds),
      .increment = require_number(words[2], "the increment", 0, kMaxSeconds),
      .moves_to_go = static_cast<int>(require_integer(words[0], "the moves", 0, kMostMoves))};
  return {full, false};
}

EngineClock EngineClock::for_each_move(double seconds) {
  return {Clock{.remaining = seconds, .moves_to_go = 1}, true};
}

void EngineClock::set_left(double seconds) {
  if (!is_per_move_) {
    now_ = now_.value_or(Clock{});
    now_->remaining = std::max(seconds, 0.0);
  }
}

void EngineClock::spend(double seconds) {
  if (!now_ || is_per_move_) {
    return;
  }
  now_->remaining = std::max(now_->remaining - seconds, 0.0) + now_->increment;
  if (full_ && now_->moves_to_go > 0 && --now_->moves_to_go == 0) {
    now_->remaining += full_->remaining;
    now_->moves_to_go = full_->moves_to_go;
  }
}

}  // namespace outflank::xboard
