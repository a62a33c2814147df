#include "book/analysis/style.hpp"

#include "book/analysis/preset.hpp"

namespace outflank {
namespace {

// A choice among the good moves needs the score of every move.
Approach with_variety(const Query& query, BookChoice book, Request request) {
  const bool varies = query.vary > 0 && query.purpose == Purpose::kPlay && request.multipv == 1 &&
                      !request.limits.window;
  if (!varies) {
    return {book, request};
  }
  request.multipv = kSquareCount;
  return {.book = book, .request = request, .vary = query.vary};
}

}  // namespace

Approach approach_to(const Query& query) {
  const Request& request = query.request;
  const bool wants_book = query.use_book && request.root_moves == kAllSquares;
  if (!query.style.preset.empty()) {
    const Preset& preset = find_preset(query.style.preset);
    const bool in_opening = wants_book && preset.uses_book(request.board);
    return with_variety(query, in_opening ? BookChoice::kSmall : BookChoice::kNone,
                        preset.schedule(request));
  }
  // A skill weakens only the moves that are played: a learner's hints should be good ones.
  if (query.style.skill && query.purpose == Purpose::kPlay) {
    const Skill& skill = find_skill(*query.style.skill);
    return {BookChoice::kNone, skill.schedule(request), &skill};
  }
  // A proof and a bare evaluation are the engine's to give.
  const bool book_will_do = wants_book && !request.limits.window && request.limits.depth != 0;
  return with_variety(query, book_will_do ? BookChoice::kUsual : BookChoice::kNone, request);
}

}  // namespace outflank
