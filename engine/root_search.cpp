#include "engine/root_search.hpp"

#include <algorithm>

namespace outflank {

using kernel::Draft;
using kernel::floor_to_final;
using kernel::kDisc;
using kernel::kFinalStep;
using kernel::kInfinity;
using kernel::kMaxScore;
using kernel::kProof;
using kernel::reaches_end;

namespace {

int sign_of(kernel::Score score) {
  return static_cast<int>(score > 0) - static_cast<int>(score < 0);
}

}  // namespace

RootSearch::RootSearch(const kernel::Kernel& kernel, kernel::Worker& worker, Board board,
                       Bitboard allowed, int multipv)
    : kernel_(kernel), worker_(worker), board_(board), allowed_(allowed), multipv_(multipv) {
  for (Symmetry symmetry = 1; symmetry < kSymmetryCount; ++symmetry) {
    if (transform(board, symmetry) == board) {
      symmetries_.push_back(symmetry);
    }
  }
  moves_.reserve(count(allowed));
  for (const Move move : Squares(allowed)) {
    const auto has_earlier_twin = [&](Symmetry symmetry) {
      const Move twin = transform_move(move, symmetry);
      return twin < move && contains(allowed, twin);
    };
    if (std::ranges::none_of(symmetries_, has_earlier_twin)) {
      moves_.push_back({move, board.after(move, kernel.flips(board, move))});
    }
  }
  if (moves_.empty()) {
    moves_.push_back({kPass, board.passed()});
  }

  // Evaluating cannot be stopped, so there is a sensible answer however soon a stop comes.
  ++worker.nodes;
  for (RootMove& root_move : moves_) {
    root_move.score = -kernel.search(worker, root_move.child, 0, -kInfinity, kInfinity);
  }
  std::ranges::stable_sort(moves_, std::greater{}, &RootMove::score);
}

bool RootSearch::run(Round round) {
  if (!(round.wld ? rank_by_outcome(round) : rank_by_score(round))) {
    return false;
  }
  if (round.draft == kProof && !round.wld) {
    for (std::size_t index = 0; index < std::min(multipv_, moves_.size()); ++index) {
      complete_line(moves_[index]);
    }
  }
  return true;
}

RootSearch::Score RootSearch::probe(RootMove& root_move, Draft draft, Score alpha, Score beta) {
  const Draft child_draft = reaches_end(draft) || root_move.move == kPass ? draft : draft - 1;
  const Score score = -kernel_.search(worker_, root_move.child, child_draft, -beta, -alpha);
  if (draft == kProof && !worker_.is_aborted()) {
    if (score > alpha) {
      root_move.lower = std::max(root_move.lower, score);
    }
    if (score < beta) {
      root_move.upper = std::min(root_move.upper, score);
    }
  }
  return score;
}

// A score of `floor` or less is only a bound. Empty if the search is aborted.
std::optional<RootSearch::Score> RootSearch::value_above(RootMove& root_move, Draft draft,
                                                         Score floor, Score guess) {
  // A solve aspires: a narrow window round the guess moves on while the score falls outside it.
  // The midgame gains nothing by that.
  Score width = reaches_end(draft) ? kFinalStep : 2 * kInfinity;
  guess = floor_to_final(guess + kDisc);
  Score alpha = std::max(guess - width, floor);
  Score beta = std::min(guess + width, kInfinity);
  for (int failures = 1;; ++failures) {
    const Score score = probe(root_move, draft, alpha, beta);
    if (worker_.is_aborted()) {
      return std::nullopt;
    }
    if ((score > alpha && score < beta) || score <= floor) {
      return score;
    }
    // A proof's bounds hold, so its window can move. Estimates waver, so theirs has to grow.
    const bool moves_on = draft == kProof || failures < 4;
    width = moves_on ? width : 2 * width;
    if (score <= alpha) {
      beta = moves_on ? score + kFinalStep : beta;
      alpha = std::max(score - width, floor);
    } else {
      alpha = moves_on ? std::max(score - kFinalStep, floor) : alpha;
      beta = std::min(score + width, kInfinity);
    }
  }
}

// The first moves get values. A later one gets one only if it beats the last of those.
bool RootSearch::rank_by_score(Round round) {
  const Score step = reaches_end(round.draft) ? kFinalStep : 1;
  for (std::size_t index = 0; index < moves_.size(); ++index) {
    RootMove& root_move = moves_[index];
    Score floor = -kInfinity;
    Score guess = root_move.score;
    if (index >= multipv_) {
      floor = moves_[multipv_ - 1].score;
      guess = probe(root_move, round.draft, floor, floor + step);
      if (worker_.is_aborted()) {
        return false;
      }
      if (guess <= floor) {
        continue;
      }
    }
    const std::optional<Score> score = value_above(root_move, round.draft, floor, guess);
    if (!score) {
      if (index >= multipv_ && multipv_ == 1) {
        // It is known to be better, though not by how much; so this is no proof of a score.
        accept(index, {std::min(round.draft, kProof - 1)}, guess);
      }
      return false;
    }
    if (*score > floor) {
      accept(index, round, *score);
    }
  }
  return true;
}

// Ranks wins before draws before losses, and keeps the order of the estimates within each.
bool RootSearch::rank_by_outcome(Round round) {
  for (std::size_t index = 0; index < moves_.size(); ++index) {
    RootMove& root_move = moves_[index];
    const int to_beat = index < multipv_ ? -2 : sign_of(moves_[multipv_ - 1].score);
    if (to_beat == 1) {
      break;
    }
    const Score bound = probe(root_move, round.draft, to_beat == 0 ? 0 : -kFinalStep, kFinalStep);
    if (worker_.is_aborted()) {
      return false;
    }
    if (sign_of(bound) > to_beat) {
      const Score estimate = floor_to_final(root_move.score + kDisc);
      accept(index, round,
             bound > 0 ? std::max(bound, estimate) : (bound < 0 ? std::min(bound, estimate) : 0));
    }
  }
  return true;
}

// Gives a move its value, and its place among those that this round has valued.
void RootSearch::accept(std::size_t index, Round round, Score score) {
  RootMove& root_move = moves_[index];
  root_move.score = score;
  root_move.round = round;
  root_move.pv = line_from_table(root_move, round.draft);
  const auto rank = [round](Score value) { return round.wld ? sign_of(value) : value; };
  for (; index > 0 && (index >= multipv_ || rank(moves_[index - 1].score) < rank(score)); --index) {
    std::swap(moves_[index - 1], moves_[index]);
  }
}

std::vector<Move> RootSearch::line_from_table(const RootMove& root_move, Draft draft) const {
  std::vector<Move> line{root_move.move};
  Board board = root_move.child;
  for (int plies = root_move.move == kPass ? 0 : 1; plies < draft; ++plies) {
    const bool passes = kernel_.legal_moves(board) == 0;
    board = passes ? board.passed() : board;
    const std::optional<kernel::Entry> entry = worker_.job.table->find(board);
    if (!entry) {
      break;
    }
    if (passes) {
      line.push_back(kPass);
    }
    line.push_back(entry->move);
    board = board.after(entry->move, kernel_.flips(board, entry->move));
  }
  return line;
}

// Follows a solved move to the end of the game. The table may have lost part of the line, so each
// step is proved to keep the score.
void RootSearch::complete_line(RootMove& root_move) {
  root_move.pv.assign(1, root_move.move);
  Board board = root_move.child;
  for (Score score = -root_move.score; !board.is_over(); score = -score) {
    Bitboard untried = kernel_.legal_moves(board);
    const std::optional<kernel::Entry> entry = worker_.job.table->find(board);
    Move move = untried == 0 ? kPass : (entry ? entry->move : first_square(untried));
    while (count(untried) > 1) {
      const Score reply =
          kernel_.search(worker_, board.after(move), kProof, -score, -score + kFinalStep);
      if (worker_.is_aborted()) {
        return;
      }
      if (reply <= -score) {
        break;
      }
      untried ^= bit(move);
      move = first_square(untried);
    }
    root_move.pv.push_back(move);
    board = board.after(move);
  }
}

Line RootSearch::line_of(const RootMove& root_move) const {
  const Round round = root_move.round;
  Line line{root_move.pv.empty() ? std::vector{root_move.move} : root_move.pv,
            static_cast<double>(root_move.score) / kDisc, Kind::kEstimate, round.draft};
  if (reaches_end(round.draft)) {
    line.depth = board_.empties();
    line.confidence = kernel::confidence_percent(round.draft);
  }
  if (round.draft == kProof) {
    line.kind = round.wld ? Kind::kWld : Kind::kExact;
  }
  return line;
}

void RootSearch::report(Result& result) const {
  const Score lower = std::ranges::max_element(moves_, {}, &RootMove::lower)->lower;
  const Score upper = std::ranges::max_element(moves_, {}, &RootMove::upper)->upper;
  result.lower_bound = lower / kDisc;
  result.upper_bound = upper / kDisc;

  result.lines.clear();
  for (std::size_t index = 0; index < moves_.size() && result.lines.size() < multipv_; ++index) {
    const Line& line = result.lines.emplace_back(line_of(moves_[index]));
    Bitboard twins = line.pv[0] == kPass ? 0 : allowed_ ^ bit(line.pv[0]);
    const std::size_t original = result.lines.size() - 1;
    for (const Symmetry symmetry : symmetries_) {
      Line twin = result.lines[original];
      for (Move& move : twin.pv) {
        move = transform_move(move, symmetry);
      }
      if (twins != 0 && contains(twins, twin.pv[0]) && result.lines.size() < multipv_) {
        twins ^= bit(twin.pv[0]);
        result.lines.push_back(std::move(twin));
      }
    }
  }

  // A move's own value may be proved while another move could still be better. The best line
  // stands for the position, so until that is ruled out it is an estimate.
  Line& best = result.lines.front();
  const Score score = moves_.front().score;
  if ((best.kind == Kind::kExact && upper > score) ||
      (best.kind == Kind::kWld && sign_of(upper) > sign_of(score))) {
    best.kind = score > 0 ? Kind::kWld : Kind::kEstimate;
    best.confidence = score > 0 ? 100 : kernel::confidence_percent(kProof - 1);
  }
}

}  // namespace outflank
