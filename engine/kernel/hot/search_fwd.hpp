// The search, declared apart because ordering and ProbCut call back into it.
#pragma once

#include "engine/kernel/worker.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

enum class Goal : std::uint8_t { kMidgame, kEndgame };
enum class Window : std::uint8_t { kNull, kOpen };

template <Goal kGoal, Window kWindow>
Score search(Worker& worker, Board board, Draft draft, Score alpha, Score beta);

template <Goal kGoal>
inline constexpr Score kStep = step_at(kGoal == Goal::kMidgame ? 1 : kProof);

}  // namespace outflank::kernel::OUTFLANK_ISA
