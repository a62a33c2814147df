#include "book/analysis/style.hpp"

#include "book/analysis/preset.hpp"

namespace outflank {

Approach approach_to(const Query& query) {
  const Request& request = query.request;
  const bool wants_book = query.use_book && request.root_moves == kAllSquares;
  if (!query.style.preset.empty()) {
    const Preset& preset = find_preset(query.style.preset);
    const bool in_opening = wants_book && preset.uses_book(request.board);
    return {in_opening ? BookChoice::kSmall : BookChoice::kNone, preset.schedule(request)};
  }
  // A skill weakens only the moves that are played: a learner's hints should be good ones.
  if (query.style.skill && query.purpose == Purpose::kPlay) {
    const Skill& skill = find_skill(*query.style.skill);
    return {BookChoice::kNone, skill.schedule(request), &skill};
  }
  return {wants_book ? BookChoice::kUsual : BookChoice::kNone, request};
}

}  // namespace outflank
