#include "tools/match/rating/rung_player.hpp"

#include <random>

#include "book/analysis/analyst.hpp"
#include "book/analysis/skill.hpp"
#include "book/io/text.hpp"
#include "engine/rules/checksum.hpp"
#include "tools/match/played_game.hpp"

namespace outflank::match {
namespace {

constexpr double kRungHashMegabytes = 4;

Query query_of_rung(std::string_view name) {
  Query query{.request = {.keep_table = true}};
  std::string_view number = name;
  const std::string_view kind = take_field(number, '-');
  if (kind == "skill") {
    query.style.skill = static_cast<int>(require_integer(number, "a rung's skill", 0, kMaxSkill));
  } else if (kind == "level") {
    query.request.limits.level =
        static_cast<int>(require_integer(number, "a rung's level", 1, kMaxDepth));
  } else {
    throw Error(ErrorCode::kBadEngine,
                excerpt(name) + " is no rung: expected a name such as skill-3 or level-4");
  }
  return query;
}

class RungPlayer : public Player {
 public:
  RungPlayer(std::string_view name, StopToken stop)
      : own_seed_(checksum(name)), stop_(std::move(stop)) {
    while (!name.empty()) {
      queries_.push_back(query_of_rung(take_field(name, '+')));
    }
  }

  void new_game(const Game& opening) override {
    engine_.forget();
    random_.seed(fingerprint(opening, own_seed_));
  }

  void follow(const GameRecord& /*record*/, MoveTime /*time*/) override {}

  NotedMove choose(const Game& game, MoveTime /*time*/) override {
    Query query = queries_[random_() % queries_.size()];
    query.request.board = game.position().board;
    query.seed = random_();
    const Result result = analyst_.answer(engine_, query, stop_);
    if (stop_.stop_requested()) {
      throw Cancelled();
    }
    return {*result.best().move(), {.score = result.best().score, .seconds = result.seconds}};
  }

  bool can_set_up_boards() const override { return true; }

 private:
  const std::uint64_t own_seed_;
  const StopToken stop_;
  const Analyst analyst_{{.enabled = false}};
  Engine engine_{{.hash_mb = kRungHashMegabytes}};
  std::vector<Query> queries_;
  std::mt19937_64 random_;
};

}  // namespace

std::unique_ptr<Player> start_rung_player(std::string_view name, StopToken stop) {
  return std::make_unique<RungPlayer>(name, std::move(stop));
}

}  // namespace outflank::match
