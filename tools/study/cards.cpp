#include "tools/study/cards.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <tuple>

#include "book/analysis/result_text.hpp"
#include "book/analysis/schedule.hpp"
#include "book/database/stored_game.hpp"
#include "engine/rules/notation.hpp"
#include "tools/study/game_json.hpp"
#include "tools/study/kept_work.hpp"

namespace outflank::study {

std::int64_t seconds_since_1970() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::seconds>(now).count();
}

void sort_by_importance(std::vector<database::Card>& cards) {
  std::map<std::int64_t, std::tuple<bool, int, double>> importance;
  for (const database::Card& card : cards) {
    const review::Puzzle puzzle =
        unpack_puzzle(card.puzzle, {card.position.board, card.position.side});
    importance[card.id] = {puzzle.changes_result(), card.times, puzzle.loss()};
  }
  std::ranges::stable_sort(cards, std::greater(),
                           [&](const database::Card& card) { return importance[card.id]; });
}

Json card_json(database::Database& games, const database::Card& card) {
  const GameRecord record = load_game(games, card.game);
  const std::optional<std::size_t> index = find_position(record.game, card.position);
  if (!index) {
    games.fail_as_damaged();
  }
  const Position& position = record.game.positions()[*index];
  const review::Puzzle puzzle = unpack_puzzle(card.puzzle, position);
  Json values = Json::array();
  for (const auto& [move, score] : puzzle.values) {
    values.push_back({{"move", move_name(move)}, {"score", json_number(score)}});
  }
  Json object{{"id", card.id}};
  object.update(moment_json(games, card.game, record, *index));
  object.update({{"goal", puzzle.goal()},
                 {"kind", kind_name(puzzle.kind)},
                 {"played", move_name(puzzle.played())},
                 {"best", move_names(puzzle.right_moves())},
                 {"score", json_number(puzzle.score())},
                 {"loss", json_number(puzzle.loss())},
                 {"values", std::move(values)},
                 {"solution", move_names(puzzle.solution)},
                 {"refutation", move_names(puzzle.refutation)},
                 {"times", card.times},
                 {"due", card.progress.due ? Json(*card.progress.due) : Json()}});
  return object;
}

database::Progress grade_card(database::Database& games, std::int64_t id, bool was_right,
                              std::int64_t now) {
  database::Transaction writing(games, database::Transaction::kWrite);
  database::Card card = load_card(games, id);
  const database::Progress& before = card.progress;
  const fsrs::Memory memory =
      before.last_try ? fsrs::after_try({before.stability, before.difficulty},
                                        (now - *before.last_try) / kSecondsPerDay, was_right)
                      : fsrs::after_first_try(was_right);
  card.progress = {memory.stability, memory.difficulty, now,
                   now + days_until_due(memory) * kSecondsPerDay};
  update_card(games, card);
  writing.commit();
  return card.progress;
}

}  // namespace outflank::study
