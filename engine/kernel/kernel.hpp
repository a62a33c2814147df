// The hot path's entry points. kernel.cpp is compiled once for each instruction set.
#pragma once

#include "engine/kernel/cpu.hpp"
#include "engine/kernel/worker.hpp"

namespace outflank::kernel {

struct Kernel {
  Bitboard (*legal_moves)(Board board);
  Bitboard (*flips)(Board board, Move square);
  // Some of the opponent's.
  Bitboard (*stable_discs)(const EdgeTable& edges, Board board, int enough);
  int (*price_of_move)(const Guide& guide, Board board, Move move, bool is_played);
  Evaluation (*evaluate)(const Network& network, Board board);
  std::uint64_t (*perft)(Board board, int depth);

  // Fail-soft. A midgame draft must be less than the number of empties; with any other, the
  // window's ends must be multiples of kFinalStep. Worthless if the worker is aborted.
  Score (*search)(Worker& worker, Board board, Draft draft, Score alpha, Score beta);
};

const Kernel& kernel_for(Cpu cpu);

}  // namespace outflank::kernel
