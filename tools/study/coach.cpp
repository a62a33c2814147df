#include "tools/study/coach.hpp"

#include <utility>

#include "book/database/names.hpp"
#include "tools/study/kept_work.hpp"

namespace outflank::study {

database::Sides sides_of(database::Database& games, const std::string& player,
                         const GameRecord& record) {
  const std::int64_t person = person_named(games, player);
  const auto side_if = [&](const std::string& name, Color side) {
    return person != 0 && person_named(games, name) == person ? database::only(side) : 0;
  };
  return side_if(record.black, Color::kBlack) | side_if(record.white, Color::kWhite);
}

Coach::Coach(database::Database& games, const Analyst& analyst, EngineConfig engine, Query query,
             StopToken stop)
    : games_(games),
      analyst_(analyst),
      engine_config_(std::move(engine)),
      query_(std::move(query)),
      stop_(std::move(stop)) {}

Engine& Coach::engine() {
  return engine_ ? *engine_ : engine_.emplace(engine_config_);
}

void Coach::work_on(database::GameId id, const GameRecord& record, database::Sides sides) {
  const int level = query_.request.limits.level.value_or(kDefaultDepth);
  std::optional<database::KeptReview> kept = find_review(games_, id);
  if (!kept || kept->level < level) {
    const std::optional<review::Review> made =
        review::review_game(record, {query_, drawn_moves(record)}, analyst_, engine(), stop_,
                            [](std::size_t /*done*/) {});
    if (!made) {
      return;
    }
    kept = {level, 0, pack_review(*made)};
    keep_review(games_, id, *kept);
    ++new_reviews_;
  }
  sides &= ~kept->searched_sides;
  if (sides == 0) {
    return;
  }
  for (const review::ReviewedMove& move : unpack_review(kept->text, record).moves) {
    if ((sides & database::only(move.before.side)) != 0 && may_be_a_puzzle(move)) {
      make_card(id, move);
    }
    if (stop_.stop_requested()) {
      return;
    }
  }
  mark_searched(games_, id, sides);
}

void Coach::make_card(database::GameId id, const review::ReviewedMove& move) {
  const database::PositionKey position = database::Orientation(move.before).key();
  if (const std::int64_t card = card_at(games_, position)) {
    const std::vector<Move> right =
        unpack_puzzle(load_card(games_, card).puzzle, move.before).right_moves();
    if (std::ranges::find(right, move.move) == right.end()) {
      add_game_to_card(games_, card, id);
    }
  } else if (const std::optional<review::Puzzle> puzzle = make_puzzle(move, engine(), stop_)) {
    add_card(games_,
             {.position = position, .game = id, .puzzle = pack_puzzle(*puzzle, move.before)});
    ++new_cards_;
  }
}

}  // namespace outflank::study
