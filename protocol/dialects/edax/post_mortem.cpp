#include "protocol/dialects/edax/post_mortem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/rules/notation.hpp"
#include "engine/rules/symmetry.hpp"
#include "protocol/dialects/edax/display.hpp"

namespace outflank::edax {
namespace {

constexpr int kLargestMildLoss = 4;

// Unlike in a line of play, Black's moves are in upper case here, and a pass is "pa".
std::string move_of(Color side, Move move) {
  return in_alternate_cases(std::array{move}, side == Color::kBlack, "pa", "");
}

// A mirror image of the played move is no other move.
Bitboard moves_other_than(Move played, Board board) {
  const Board reached = canonical(board.after(played)).board;
  Bitboard others = 0;
  for (const Move move : Squares(board.legal_moves())) {
    others |= canonical(board.after(move)).board == reached ? 0 : bit(move);
  }
  return others;
}

}  // namespace

PostMortem::PostMortem(Game game, std::size_t moves)
    : game_(std::move(game)), moves_left_(std::min(moves, game_.moves().size())) {}

std::string PostMortem::take(const Line& best, const Options& options) {
  certainty_ = shown_certainty(best, position().board.empties(), options);
  is_proved_ = is_proved_ && best.kind == ScoreKind::kExact;
  std::string rows = played_ ? compare_with(best) : "";
  score_ = played_ ? std::max(score_, whole_discs(best)) : whole_discs(best);
  for (step_back(); !is_done_ && others_ == 0; step_back()) {
    rows += row_of_played_move() + '\n';
  }
  return rows;
}

void PostMortem::step_back() {
  is_done_ = moves_left_ == 0 || game_.moves().empty();
  if (!is_done_) {
    played_ = game_.moves().back();
    game_.undo();
    moves_left_ -= played_ == kPass ? 0 : 1;
    others_ = moves_other_than(*played_, position().board);
    score_ = -score_;
  }
}

std::string PostMortem::row_of_played_move() const {
  return fmt::format("{:3}  {:3}{:4}{:3}    {}    {:+3}  ",
                     kStartBoard.empties() + 1 - position().board.empties(), certainty_.depth,
                     certainty_.confidence < 100 ? fmt::format("@{}%", certainty_.confidence) : "",
                     count(others_), move_of(position().side, *played_), score_);
}

std::string PostMortem::compare_with(const Line& best) {
  const int loss = whole_discs(best) - score_;
  Losses& losses = (is_proved_ ? proved_ : estimated_).at(static_cast<int>(position().side));
  ++losses.choices;
  std::string verdict;
  if (loss > 0) {
    ++losses.moves;
    losses.discs += loss;
    verdict = is_proved_                                       ? "<- Mistake"
              : certainty_.depth >= position().board.empties() ? "<- Possible mistake"
              : loss > kLargestMildLoss                        ? "<- Edax disagrees strongly"
                                                               : "<- Edax disagrees";
  }
  return fmt::format("{} {}   {:+3}     {} {}\n", row_of_played_move(),
                     loss == 0 ? '=' : (loss > 0 ? '<' : '>'), whole_discs(best),
                     move_of(position().side, best.pv.front()), verdict);
}

std::string PostMortem::totals() const {
  std::string text = "\n      | rejections : discs | errors    : discs | error rate |\n";
  for (const Color side : {Color::kBlack, Color::kWhite}) {
    const Losses& rejections = estimated_.at(static_cast<int>(side));
    const Losses& errors = proved_.at(static_cast<int>(side));
    text += fmt::format("{} | {:3} / {:3}  :  {:+4} | {:3} / {:3} :  {:+4} |      {:.3f} |\n",
                        color_name(side), rejections.moves, rejections.choices, rejections.discs,
                        errors.moves, errors.choices, errors.discs,
                        static_cast<double>(errors.discs) / std::max(errors.choices, 1));
  }
  return text;
}

}  // namespace outflank::edax
