// Runs the network on one board, or on several children of one board.
#pragma once

#include "engine/kernel/move_list.hpp"
#include "engine/network/network.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

inline Mobility mobility_of(Board board) {
  return {legal_moves(board), legal_moves(board.passed())};
}

inline Evaluation run_layers(const Network& network, Board board, Mobility mobility,
                             const Inputs& inputs) {
  if (mobility.is_over()) {
    return {board.final_score() * kDisc};
  }
  const PooledViews pooled = pool_views(network, in_memory(inputs), {board.empties(), mobility});
  return run_head(network.heads[head_of(board.empties())], pooled);
}

[[gnu::always_inline]] inline Evaluation run_network(const Network& network,
                                                     const StateTables& tables, Board board) {
  const Mobility mobility = mobility_of(board);
  Inputs inputs;
  InputReader(tables, board).read(mobility, inputs);
  return run_layers(network, board, mobility, inputs);
}

inline Evaluation evaluate_board(const Network& network, Board board) {
  return run_network(network, state_tables(), board);
}

// Some children of one board, laid out so that their moves can be found in lanes.
class Children {
 public:
  void add(Candidate& candidate, Board child) {
    players_[size_] = child.player;
    opponents_[size_] = child.opponent;
    candidates_[size_++] = &candidate;
  }

  // The lanes beyond the last child work on whatever is there.
  [[gnu::always_inline]] void find_moves() {
    for (int part = 0; part * kLanes < size_; ++part) {
      const auto players = vector_of<Lanes>(players_, part);
      const auto opponents = vector_of<Lanes>(opponents_, part);
      const Lanes moves = legal_moves_in_lanes(players, opponents);
      const Lanes replies = legal_moves_in_lanes(opponents, players);
      std::memcpy(&moves_[part * kLanes], &moves, sizeof moves);
      std::memcpy(&replies_[part * kLanes], &replies, sizeof replies);
    }
  }

  int size() const { return size_; }
  Candidate& candidate(int child) const { return *candidates_[child]; }
  Board board(int child) const { return {players_[child], opponents_[child]}; }
  Mobility mobility(int child) const { return {moves_[child], replies_[child]}; }

 private:
  // Left unset: clearing them would cost every node.
  alignas(64) std::array<Bitboard, kSquareCount> players_, opponents_, moves_, replies_;
  std::array<Candidate*, kSquareCount> candidates_;
  int size_ = 0;
};

// Calls take(candidate, board, evaluation) for each. Every step is done for all of them before the
// next, so that they wait for their rows together.
template <class Take>
[[gnu::always_inline]] inline void run_network(const Network& network, const InputReader& parent,
                                               int empties, Children& children, Take take) {
  children.find_moves();
  std::array<Inputs, kSquareCount> inputs;
  for (int child = 0; child < children.size(); ++child) {
    const Candidate& candidate = children.candidate(child);
    parent.read_after(candidate.move, candidate.flips, children.mobility(child), inputs[child]);
  }
  std::array<PooledViews, kSquareCount> pooled;
  for (int child = 0; child < children.size(); ++child) {
    pooled[child] =
        pool_views(network, in_memory(inputs[child]), {empties, children.mobility(child)});
  }
  const Head& head = network.heads[head_of(empties)];
  for (int child = 0; child < children.size(); ++child) {
    const Board board = children.board(child);
    take(children.candidate(child), board,
         children.mobility(child).is_over() ? Evaluation{board.final_score() * kDisc}
                                            : run_head(head, pooled[child]));
  }
}

}  // namespace outflank::kernel::OUTFLANK_ISA
