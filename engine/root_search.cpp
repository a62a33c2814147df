#include "engine/root_search.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/kernel/team.hpp"
#include "engine/wipe_out.hpp"

namespace outflank {

using kernel::Draft;
using kernel::floor_to_final;
using kernel::kDisc;
using kernel::kFinalStep;
using kernel::kInfinity;
using kernel::kMaxScore;
using kernel::kProof;
using kernel::reaches_end;
using kernel::sign_of;
using kernel::step_at;

namespace {

// The search for wipe-outs starts with a free allowance of nodes, and earns more as the main search
// goes on. In most positions it needs only a few hundred.
constexpr std::uint64_t kFreeWipeOutNodes = 20'000;
constexpr std::uint64_t kNodesForEachWipeOutNode = 16;

constexpr Draft kLeastAspiringDraft = 5;

}  // namespace

RootSearch::RootSearch(const kernel::Kernel& kernel, kernel::Worker& worker, Board board,
                       Bitboard allowed, int multipv, Ordering ordering,
                       std::optional<ScoreWindow> window)
    : kernel_(kernel),
      worker_(worker),
      board_(board),
      allowed_(allowed),
      multipv_(multipv),
      ordering_(ordering),
      window_(range_of(window)) {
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

  // Each move is evaluated at once, so that there is a sensible answer however soon a stop comes.
  ++worker.nodes;
  for (RootMove& root_move : moves_) {
    root_move.score = -kernel.search(worker, root_move.child, 0, -kInfinity, kInfinity);
  }
  std::ranges::stable_sort(moves_, std::greater{}, &RootMove::score);
}

// Final scores are even, so an odd bound moves outwards. A window beyond all possible scores still
// has to hold the nearest of them.
RootSearch::Range RootSearch::range_of(std::optional<ScoreWindow> window) {
  if (!window) {
    return {};
  }
  const auto floor_of = [](int discs) {
    return floor_to_final(std::clamp(discs, -kMaxDiscs - 1, kMaxDiscs - 1) * kDisc);
  };
  return {floor_of(window->low), -floor_of(-window->high)};
}

RootSearch::Range RootSearch::range_at(Draft draft) const {
  return reaches_end(draft) ? window_ : Range{};
}

// The moves keep the order of their own evaluations, and the first stands for the board.
void RootSearch::evaluate_board() {
  multipv_ = 1;
  moves_.front().score = kernel_.search(worker_, board_, 0, -kInfinity, kInfinity);
  moves_.front().round = {0};
}

bool RootSearch::run(Round round) {
  if (round.draft == 0) {
    evaluate_board();
    return true;
  }
  for (RootMove& root_move : moves_) {
    seek_wipe_out(root_move, round, kMaxScore);
  }
  std::ranges::stable_sort(moves_, std::greater{}, &RootMove::wipes_out);
  if (is_decided()) {
    return true;
  }
  return (round.wld ? rank_by_outcome(round) : rank_by_score(round)) &&
         complete_proved_lines(round);
}

bool RootSearch::is_decided() const {
  const auto wins = std::ranges::count_if(moves_, &RootMove::wipes_out);
  return static_cast<std::size_t>(wins) >= multipv_ ||
         std::ranges::all_of(moves_, &RootMove::ends_in_wipe_out);
}

double RootSearch::rivals_share() const {
  return 1 - static_cast<double>(moves_.front().nodes) / static_cast<double>(worker_.team.nodes());
}

// Settles the move if a wipe-out with that score follows it within the round's depth.
void RootSearch::seek_wipe_out(RootMove& root_move, Round round, Score score) {
  // Only a search that prunes can miss one.
  const bool prunes = worker_.job.probcut != nullptr && (round.draft != kProof || round.wld);
  if (!prunes || root_move.ends_in_wipe_out) {
    return;
  }
  const std::uint64_t allowance =
      std::min(kFreeWipeOutNodes + worker_.nodes / kNodesForEachWipeOutNode,
               worker_.job.node_limit / kNodesForEachWipeOutNode);
  const std::uint64_t nodes_before = worker_.nodes;
  WipeOutSearch finder(kernel_, worker_, allowance - wipe_out_nodes_);
  const int plies = std::min(round.draft, board_.empties()) - (root_move.move == kPass ? 0 : 1);
  if (score > 0 ? finder.mover_loses(root_move.child, plies)
                : finder.mover_wins(root_move.child, plies)) {
    std::vector<Move> line = finder.line();
    line.insert(line.begin(), root_move.move);
    settle_wipe_out(root_move, score, std::move(line));
  }
  wipe_out_nodes_ += worker_.nodes - nodes_before;
}

void RootSearch::settle_wipe_out(RootMove& root_move, Score score, std::vector<Move> line) {
  root_move.score = root_move.lower = root_move.upper = score;
  root_move.round = {kProof};
  root_move.pv = std::move(line);
  root_move.ends_in_wipe_out = true;
}

// Gives every wanted move whose score is proved a line to the end. False if it was cut short.
bool RootSearch::complete_proved_lines(Round round) {
  for (std::size_t index = 0; index < std::min(multipv_, moves_.size()); ++index) {
    RootMove& root_move = moves_[index];
    const bool is_solved =
        round.draft == kProof && !round.wld && root_move.lower == root_move.upper;
    const bool is_wipe_out = root_move.lower == kMaxScore || root_move.upper == -kMaxScore;
    if (root_move.ends_in_wipe_out || !(is_solved || is_wipe_out)) {
      continue;
    }
    std::vector<Move> line = line_to_the_end(root_move, round.draft);
    if (worker_.is_aborted()) {
      return false;
    }
    if (is_solved) {
      root_move.pv = std::move(line);
    } else if (!line.empty()) {
      settle_wipe_out(root_move, root_move.bounded_score(), std::move(line));
    }
  }
  return true;
}

// For Ordering::kRootOnly this is alpha-beta as in the textbook, and the kernel only evaluates.
RootSearch::Score RootSearch::search(Board board, Draft draft, Score alpha, Score beta) {
  if (ordering_ == Ordering::kShallowSearch || draft == 0) {
    return kernel_.search(worker_, board, draft, alpha, beta);
  }
  const Bitboard legal = kernel_.legal_moves(board);
  if (legal == 0 && kernel_.legal_moves(board.passed()) == 0) {
    return search(board, 0, alpha, beta);
  }
  ++worker_.nodes;
  if (worker_.team.must_stop(worker_)) {
    return alpha;
  }
  if (legal == 0) {
    return -search(board.passed(), draft, -beta, -alpha);
  }
  kernel::Node node{board, draft, alpha, beta};
  for (const Move move : Squares(legal)) {
    const Board child = board.after(move, kernel_.flips(board, move));
    node.record(move, -search(child, reaches_end(draft) ? draft : draft - 1, -beta, -node.alpha));
    if (node.is_cut() || worker_.is_aborted()) {
      break;
    }
  }
  return node.best;
}

RootSearch::Score RootSearch::probe(RootMove& root_move, Draft draft, Score alpha, Score beta) {
  if (root_move.ends_in_wipe_out) {
    return root_move.score;
  }
  const std::uint64_t nodes_before = worker_.team.nodes();
  const Score score = -search(root_move.child, root_move.child_draft(draft), -beta, -alpha);
  root_move.nodes += worker_.team.nodes() - nodes_before;
  if (!worker_.is_aborted()) {
    root_move.keep_proof(draft, score, alpha, beta);
  }
  return score;
}

void RootSearch::RootMove::keep_proof(Draft draft, Score found, Score alpha, Score beta) {
  // No estimate is as high as a wipe-out's score, so any search that returns it has proved it.
  if (draft == kProof || std::abs(found) == kMaxScore) {
    lower = found > alpha ? std::max(lower, found) : lower;
    upper = found < beta ? std::min(upper, found) : upper;
  }
}

// Lets all threads probe the moves from `first` on, but for those already `refuted`, until one
// beats `floor`. Returns those that it has shown not to. With one thread it does nothing.
Bitboard RootSearch::refute_together(std::size_t first, Bitboard refuted, Draft draft,
                                     Score floor) {
  if (!kernel::is_worth_sharing(worker_.job, board_, draft) ||
      ordering_ != Ordering::kShallowSearch) {
    return 0;
  }
  const std::span rest = std::span(moves_).subspan(first);
  kernel::MoveList open;
  for (int place = 0; place < std::ssize(rest); ++place) {
    if (!rest[place].ends_in_wipe_out && !contains(refuted, rest[place].move)) {
      open.add(rest[place].move, 0, -place);
    }
  }
  // The threads write only here, because a report may read the moves meanwhile.
  std::array<std::optional<Score>, kSquareCount> scores{};
  const Score beta = floor + step_at(draft);
  kernel::Node node{board_, draft, floor, beta};
  worker_.team.split(worker_, node, open, [&](kernel::Worker& worker, const auto&, auto candidate) {
    const RootMove& root_move = rest[-candidate.merit];
    const Score score =
        -kernel_.search(worker, root_move.child, root_move.child_draft(draft), -beta, -floor);
    scores[root_move.move] = worker.is_aborted() ? std::nullopt : std::optional(score);
    return score;
  });
  for (RootMove& root_move : rest) {
    if (const std::optional<Score> score = scores[root_move.move]) {
      root_move.keep_proof(draft, *score, floor, beta);
      refuted |= *score <= floor ? bit(root_move.move) : 0;
    }
  }
  return refuted;
}

// The move's score. If that is `floor` or less, it is only an upper bound, and if it is the round's
// ceiling or more, only a lower one. Empty if the search is aborted.
std::optional<RootSearch::Score> RootSearch::value_above(RootMove& root_move, Draft draft,
                                                         Score floor, Score guess) {
  // An aspiration window starts narrow, around the guess, and moves whenever the score falls
  // outside it. Without ProbCut the midgame gains nothing from that, so its window is fully open.
  const Range range = range_at(draft);
  Score width = worker_.job.probcut != nullptr && draft >= kLeastAspiringDraft
                    ? kernel::knob("aspiration")
                    : 2 * kInfinity;
  if (reaches_end(draft)) {
    width = kFinalStep;
    guess = floor_to_final(guess + kDisc);
  }
  guess = std::clamp(guess, range.floor, range.ceiling);
  Score alpha = std::max(guess - width, floor);
  Score beta = std::min(guess + width, range.ceiling);
  for (int failures = 1;; ++failures) {
    const Score score = probe(root_move, draft, alpha, beta);
    if (worker_.is_aborted()) {
      return std::nullopt;
    }
    if ((score > alpha && score < beta) || score <= floor || score >= range.ceiling) {
      return score;
    }
    // The bounds that a proof finds are certain, so its window can follow them. Selective searches
    // can contradict each other, so after a few failures their window grows instead. The midgame's
    // does so at once.
    const bool moves_on = draft == kProof || (reaches_end(draft) && failures < 4);
    width = moves_on ? width : 2 * width;
    if (score <= alpha) {
      beta = moves_on ? std::min(score + kFinalStep, range.ceiling) : beta;
      alpha = std::max(score - width, floor);
    } else {
      alpha = moves_on ? std::max(score - kFinalStep, floor) : alpha;
      beta = std::min(score + width, range.ceiling);
    }
  }
}

// What a later move has to beat, to be among the first `multipv_`.
RootSearch::Score RootSearch::score_to_beat(Round round) const {
  const Score held = moves_[multipv_ - 1].score;
  const Score raised = held + kernel::knob("challenge");
  // Any move is better than being wiped out, and a wipe-out is better than any estimate.
  const bool is_moderate = held > -kMaxScore && raised < kMaxScore;
  return round.is_lenient && multipv_ == 1 && is_moderate ? raised : held;
}

// The first `multipv_` moves get a score. A later move gets one only if a null-window search shows
// that it beats the last of those. Outside the round's range, all scores on one side are as good.
bool RootSearch::rank_by_score(Round round) {
  const Range range = range_at(round.draft);
  Bitboard refuted = 0;
  std::optional<Score> shared_floor;
  for (std::size_t index = 0; index < moves_.size(); ++index) {
    RootMove& root_move = moves_[index];
    Score floor = range.floor;
    Score guess = root_move.score;
    if (index >= multipv_) {
      floor = std::max(floor, score_to_beat(round));
      if (floor >= range.ceiling) {
        break;
      }
      if (std::exchange(shared_floor, floor) != floor) {
        refuted |= refute_together(index, refuted, round.draft, floor);
      }
      if (contains(refuted, root_move.move)) {
        continue;
      }
      guess = probe(root_move, round.draft, floor, floor + step_at(round.draft));
      if (worker_.is_aborted()) {
        return false;
      }
      if (guess <= floor) {
        continue;
      }
      if (guess >= range.ceiling) {
        accept(index, round, guess);
        continue;
      }
    }
    seek_wipe_out(root_move, round, -kMaxScore);
    const std::optional<Score> score = value_above(root_move, round.draft, floor, guess);
    if (!score) {
      if (index >= multipv_ && multipv_ == 1) {
        // The move is known to be the best so far, but not by how much, so its score counts as an
        // estimate.
        accept(index, {std::min(round.draft, kProof - 1)}, guess);
      }
      return false;
    }
    const Score estimate = floor_to_final(root_move.score + kDisc);
    if (*score > floor) {
      accept(index, round, *score >= range.ceiling ? std::max(*score, estimate) : *score);
    } else if (index < multipv_) {
      accept(index, round, std::min(*score, estimate));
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
    seek_wipe_out(root_move, round, -kMaxScore);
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
  if (!root_move.ends_in_wipe_out) {
    root_move.score = score;
    root_move.round = round;
    root_move.pv = line_from_table(root_move, round.draft);
  }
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

// Follows a move with a proved score to the end of the game. The table may have lost part of the
// line, so each step is searched again. Empty if the search is aborted, or if one that prunes does
// not find its wipe-out a second time.
std::vector<Move> RootSearch::line_to_the_end(const RootMove& root_move, Draft draft) {
  const Score step = step_at(draft);
  std::vector<Move> line{root_move.move};
  Board board = root_move.child;
  Score score = -root_move.bounded_score();
  for (; !board.is_over(); score = -score) {
    Bitboard untried = kernel_.legal_moves(board);
    const std::optional<kernel::Entry> entry = worker_.job.table->find(board);
    Move move = untried == 0 ? kPass : (entry ? entry->move : first_square(untried));
    if (move != kPass && !reaches_end(draft)) {
      draft = std::max(std::min(draft - 1, board.empties() - 2), 0);
    }
    while (count(untried) > 1 && score > -kMaxScore) {
      const Score reply = search(board.after(move), draft, -score, -score + step);
      if (worker_.is_aborted()) {
        return {};
      }
      if (reply <= -score) {
        break;
      }
      untried ^= bit(move);
      move = first_square(untried);
    }
    line.push_back(move);
    board = board.after(move);
  }
  return board.final_score() * kDisc == score ? line : std::vector<Move>{};
}

}  // namespace outflank
