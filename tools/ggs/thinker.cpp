#include "tools/ggs/thinker.hpp"

#include "engine/plan.hpp"

namespace outflank::ggs {
namespace {

// The server charges the time that we report, so the network costs none. This is for a busy
// machine.
constexpr double kLagSeconds = 0.05;

// Discs count on GGS, and with a komi the sign alone says nothing. So a level or a depth solves for
// the score wherever it would have proved only a win.
Query playing_for_discs(Query query) {
  Limits& limits = query.request.limits;
  if (!limits.exact_empties && (limits.level || limits.depth)) {
    limits.exact_empties = limits.wld_empties.value_or(
        limits.level ? level_thresholds(*limits.level).wld_empties : kDefaultWldEmpties);
  }
  query.request.keep_table = true;
  return query;
}

}  // namespace

Thinker::Thinker(const GgsConfig& config, Post post)
    : query_(playing_for_discs(config.query)),
      post_(std::move(post)),
      analyst_(config.book),
      engines_{SearchPool({config.engine}), SearchPool({config.engine})} {}

void Thinker::think(const std::string& board_id, Board board, const GgsClock& clock, Done done) {
  cancel(board_id);
  const bool is_second_board = board_id.ends_with(".1") && board_id != ".1";
  SearchPool& engine = engines_[is_second_board ? 1 : 0];
  // A tournament director can start a second match. No clock may run while it waits for an engine.
  for (auto& [id, turn] : turns_) {
    if (turn.engine == &engine) {
      turn.ticket.stop();
    }
  }
  Query query = query_;
  query.request.board = board;
  query.request.limits.clock = {
      .remaining = clock.main, .increment = clock.increment, .lag = kLagSeconds};
  const auto listener = std::make_shared<Done>(std::move(done));
  const auto line = std::make_shared<Line>();
  SearchPool::Job job;
  job.run = [this, query, line](Engine& searcher, const StopToken& stop) {
    *line = analyst_.answer(searcher, query, stop).best();
  };
  job.finish = [this, board_id, line, weak = std::weak_ptr(listener)] {
    post_([this, board_id, line, weak] {
      if (const std::shared_ptr<Done> alive = weak.lock()) {
        cancel(board_id);
        (*alive)(*line);
      }
    });
  };
  turns_.emplace(board_id, Turn{&engine, engine.submit(0, std::move(job)), listener});
}

}  // namespace outflank::ggs
