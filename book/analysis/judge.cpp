#include "book/analysis/judge.hpp"

#include <algorithm>
#include <cmath>

namespace outflank::review {
namespace {

ScoreKind weaker(ScoreKind first, ScoreKind second) {
  if (!is_proof(first) || !is_proof(second)) {
    return ScoreKind::kEstimate;
  }
  return first == ScoreKind::kExact && second == ScoreKind::kExact ? ScoreKind::kExact
                                                                   : ScoreKind::kWld;
}

void set_values(ReviewedMove& move, Move rival, double rival_score, double played_score,
                ScoreKind kind) {
  move.score = hundredths(std::max(rival_score, played_score));
  move.loss = hundredths(move.score - hundredths(played_score));
  move.best = move.loss > 0 ? rival : move.move;
  // If both moves are proved to win, or both to lose, it is still a guess which one is better.
  const bool is_guess =
      kind == ScoreKind::kWld && move.loss > 0 && sign(rival_score) == sign(played_score);
  move.kind = is_guess ? ScoreKind::kEstimate : kind;
}

// A budget is for one move, which may take two searches.
void halve_budget(Limits& limits) {
  if (limits.movetime) {
    *limits.movetime /= 2;
  }
  if (limits.nodes) {
    *limits.nodes -= *limits.nodes / 2;
  }
}

// A search that is cut short may have taken one move further than the other. So this returns the
// last lines that were searched equally far.
std::vector<Line> search_pair(Query query, Bitboard pair, const Ask& ask) {
  query.request.root_moves = pair;
  query.request.multipv = 2;
  query.request.keep_table = true;
  std::vector<Line> level;
  const auto keep_if_level = [&level](const Result& result) {
    const Line& first = result.lines.front();
    const Line& second = result.lines.back();
    if (first.depth == second.depth && first.confidence == second.confidence) {
      level = result.lines;
    }
  };
  const Result last = ask(query, keep_if_level);
  return last.stopped && !level.empty() ? level : last.lines;
}

}  // namespace

double hundredths(double score) {
  return std::round(score * 100) / 100 + 0.0;
}

int sign(double score) {
  return (score > 0 ? 1 : 0) - (score < 0 ? 1 : 0);
}

bool judge_by_book(ReviewedMove& move, const Book& book) {
  const std::vector<BookMove> moves = book.moves(move.before.board);
  const auto played = std::ranges::find(moves, move.move, &BookMove::move);
  if (played == moves.end() || !played->score) {
    return false;
  }
  set_values(move, moves.front().move, *moves.front().score, *played->score, ScoreKind::kBook);
  return true;
}

// The first search starts from an empty table. What later positions left there would let it see
// further after the played move than after the others.
void judge_by_search(ReviewedMove& move, Value after, Query query, const Ask& ask) {
  query.request.board = move.before.board;
  halve_budget(query.request.limits);
  const Line best = ask(query, {}).best();
  const Move rival = best.pv.front();
  if (rival == move.move) {
    set_values(move, rival, best.score, best.score, best.kind);
  } else if (best.kind == ScoreKind::kExact && after.kind == ScoreKind::kExact) {
    set_values(move, rival, best.score, -after.score, ScoreKind::kExact);
  } else {
    const std::vector<Line> pair = search_pair(query, bit(rival) | bit(move.move), ask);
    const bool played_is_first = pair.front().move() == move.move;
    const Line& played = played_is_first ? pair.front() : pair.back();
    const Line& other = played_is_first ? pair.back() : pair.front();
    set_values(move, rival, other.score, played.score,
               weaker(best.kind, weaker(played.kind, other.kind)));
  }
}

}  // namespace outflank::review
