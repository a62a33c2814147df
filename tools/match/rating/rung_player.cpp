#include "tools/match/rating/rung_player.hpp"

#include <random>

#include "book/analysis/analyst.hpp"
#include "book/analysis/ladder.hpp"
#include "engine/rules/checksum.hpp"
#include "tools/match/played_game.hpp"

namespace outflank::match {
namespace {

constexpr double kRungHashMegabytes = 4;

class RungPlayer : public Player {
 public:
  RungPlayer(std::string_view name, StopToken stop)
      : own_seed_(checksum(name)), stop_(std::move(stop)), queries_(queries_of_rung(name)) {}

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
