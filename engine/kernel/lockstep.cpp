#include "engine/kernel/lockstep.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace outflank::kernel {

std::unique_ptr<Lockstep> Lockstep::if_wanted([[maybe_unused]] int threads) {
#ifdef OUTFLANK_TUNING
  if (std::getenv("OUTFLANK_LOCKSTEP") != nullptr) {
    return std::make_unique<Lockstep>(threads);
  }
#endif
  return nullptr;
}

void Lockstep::Member::give_turn() {
  ++turns;
  turns.notify_one();
}

void Lockstep::wait_for_turn(int thread) {
  members_[thread].turns.wait(0);
  --members_[thread].turns;
}

void Lockstep::pass_turn(int thread, std::uint64_t searched, bool is_idle) {
  if (is_dismissed_) {
    return;
  }
  Member& own = members_[thread];
  own.searched = searched;
  own.waited += is_idle ? kNodesInTurn : 0;
  Member& next = *std::ranges::min_element(members_, {}, &Member::time);
  if (&next != &own) {
    next.give_turn();
    wait_for_turn(thread);
  }
}

void Lockstep::report() {
  std::fputs(("lockstep " + std::to_string(members_.front().time()) + "\n").c_str(), stderr);
  for (Member& member : members_) {
    member.searched = member.waited = 0;
  }
}

void Lockstep::dismiss() {
  is_dismissed_ = true;
  for (std::size_t thread = 1; thread < members_.size(); ++thread) {
    members_[thread].give_turn();
  }
}

}  // namespace outflank::kernel
