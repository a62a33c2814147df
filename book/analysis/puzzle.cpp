#include "book/analysis/puzzle.hpp"

#include <algorithm>

#include "book/analysis/judge.hpp"

namespace outflank::review {
namespace {

constexpr double kEqualWithinDiscs = 1;  // For estimates.
// A smaller estimated loss often vanishes in a deeper search.
constexpr double kClearLossDiscs = 4;
// With a larger lead both before and after it, a mistake teaches little.
constexpr double kDecidedDiscs = 16;

bool is_worth_asking(double best_score, double loss, bool is_exact) {
  const bool is_decided = best_score < -kDecidedDiscs || best_score - loss > kDecidedDiscs;
  return (is_exact && changes_result(best_score, loss)) || (loss >= kClearLossDiscs && !is_decided);
}

}  // namespace

bool changes_result(double best_score, double loss) {
  return sign(best_score) != sign(hundredths(best_score - loss));
}

double Puzzle::loss() const {
  return hundredths(score() - std::ranges::find(values, played(), &Value::move)->score);
}

bool Puzzle::changes_result() const {
  return review::changes_result(score(), loss());
}

std::vector<Move> Puzzle::right_moves() const {
  const double margin = kind == ScoreKind::kExact ? 0 : kEqualWithinDiscs;
  std::vector<Move> moves;
  for (const Value& value : values) {
    if (hundredths(score() - value.score) <= margin) {
      moves.push_back(value.move);
    }
  }
  return moves;
}

std::string_view Puzzle::goal() const {
  const std::size_t right = right_moves().size();
  if (kind != ScoreKind::kExact || score() < 0 || right == values.size() ||
      sign(values[right].score) == sign(score())) {
    return "best";
  }
  return score() > 0 ? "win" : "draw";
}

Puzzle Puzzle::transformed(Symmetry symmetry) const {
  Puzzle image = *this;
  for (Value& value : image.values) {
    value.move = transform_move(value.move, symmetry);
  }
  for (std::vector<Move>* line : {&image.solution, &image.refutation}) {
    for (Move& move : *line) {
      move = transform_move(move, symmetry);
    }
  }
  return image;
}

bool may_be_a_puzzle(const ReviewedMove& move) {
  const bool will_be_solved = move.before.board.empties() <= kSolvedEmpties;
  const bool is_known_opening = move.in_book && !will_be_solved && move.loss < kBlunderDiscs;
  return move.counted && !is_known_opening &&
         is_worth_asking(move.score, move.loss, will_be_solved);
}

std::optional<Puzzle> make_puzzle(const ReviewedMove& move, Engine& engine, const StopToken& stop) {
  const Board board = move.before.board;
  const bool solves = board.empties() <= kSolvedEmpties;
  const Limits limits =
      solves ? Limits{.exact_empties = kSolvedEmpties} : Limits{.level = kSecondLookLevel};
  const Result result =
      engine.search({.board = board, .limits = limits, .multipv = kSquareCount}, stop);
  if (result.stopped) {
    return std::nullopt;
  }
  Puzzle puzzle{.kind = solves ? ScoreKind::kExact : ScoreKind::kEstimate,
                .solution = result.best().pv};
  for (const Line& line : result.lines) {
    puzzle.values.push_back({line.pv.front(), hundredths(line.score)});
    if (line.pv.front() == move.move) {
      puzzle.refutation = line.pv;
    }
  }
  if (!is_worth_asking(puzzle.score(), puzzle.loss(), solves)) {
    return std::nullopt;
  }
  // The best of the wrong answers has to be a mistake too, or a deeper search might prefer it.
  const double gap = puzzle.score() - puzzle.values[puzzle.right_moves().size()].score;
  return solves || gap >= kMistakeDiscs ? std::optional(puzzle) : std::nullopt;
}

}  // namespace outflank::review
