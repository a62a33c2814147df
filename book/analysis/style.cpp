#include "book/analysis/style.hpp"

#include <fmt/format.h>

#include <random>

#include "book/analysis/preset.hpp"
#include "book/analysis/skill.hpp"
#include "book/opening/book.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

// A skill weakens only the moves that are played: a learner's hints should be good ones.
bool plays_by_skill(const Query& query) {
  return query.style.skill && query.purpose == Purpose::kPlay;
}

}  // namespace

void check_style(const Style& style) {
  if (style.skill && (*style.skill < 0 || *style.skill > kMaxSkill)) {
    throw Error(ErrorCode::kBadValue,
                fmt::format("skill must be from 0 to {}, not {}", kMaxSkill, *style.skill));
  }
  if (!style.preset.empty()) {
    find_preset(style.preset);
    if (style.skill) {
      throw Error(ErrorCode::kBadValue, "a skill and a preset are two opponents; choose one");
    }
  }
}

std::shared_ptr<const Book> book_in_style(const Query& query, std::shared_ptr<const Book> usual) {
  if (!query.style.preset.empty()) {
    return find_preset(query.style.preset).uses_book(query.request.board) ? small_book() : nullptr;
  }
  return plays_by_skill(query) ? nullptr : std::move(usual);
}

Result search_in_style(Engine& engine, const Query& query, const StopToken& stop,
                       const ProgressFn& progress) {
  if (!query.style.preset.empty()) {
    return engine.search(find_preset(query.style.preset).schedule(query.request), stop, progress);
  }
  if (plays_by_skill(query)) {
    const std::uint64_t seed = query.seed ? *query.seed : std::random_device{}();
    return search_with_skill(engine, query.request, *query.style.skill, seed, stop);
  }
  return engine.search(query.request, stop, progress);
}

}  // namespace outflank
