#include "tools/study/kept_work.hpp"

#include <algorithm>
#include <functional>

#include "book/analysis/result_text.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::study {
namespace {

void require_sound(bool is_sound) {
  if (!is_sound) {
    throw Error(ErrorCode::kBadFile, "a kept review or puzzle is damaged");
  }
}

template <class Read>
auto read_kept(const std::string& text, const Read& read) {
  try {
    return read(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception&) {
    require_sound(false);
    throw;
  }
}

Move kept_move(const nlohmann::json& name) {
  const std::optional<Move> move = parse_move(name.get<std::string>());
  require_sound(move.has_value());
  return *move;
}

ScoreKind kept_kind(const nlohmann::json& name) {
  using enum ScoreKind;
  for (const ScoreKind kind : {kBook, kEstimate, kWld}) {
    if (kind_name(kind) == name.get<std::string>()) {
      return kind;
    }
  }
  return kExact;
}

Json index_json(std::optional<std::size_t> index) {
  return index ? Json(*index) : Json();
}

std::optional<std::size_t> kept_index(const nlohmann::json& index, std::size_t size) {
  const bool is_one = !index.is_null() && index.get<std::size_t>() < size;
  return is_one ? std::optional(index.get<std::size_t>()) : std::nullopt;
}

}  // namespace

int drawn_moves(const GameRecord& record) {
  constexpr int kXotMoves = 8;
  std::string words = ' ' + lower_case(record.event) + ' ';
  std::ranges::replace_if(words, std::not_fn(is_letter), ' ');
  return record.has_drawn_opening || words.find(" xot ") != words.npos ? kXotMoves : 0;
}

std::string pack_review(const review::Review& review) {
  Json moves = Json::array();
  for (const review::ReviewedMove& move : review.moves) {
    const Move best = transform_move(move.best, database::Orientation(move.before).symmetry());
    moves.push_back({move_name(best), json_number(move.score), json_number(move.loss),
                     kind_name(move.kind), move.in_book});
  }
  return json_line({{"opening", review.opening},
                    {"left_book", index_json(review.left_book)},
                    {"turning_move", index_json(review.turning_move)},
                    {"final_score", json_number(review.final_score)},
                    {"final_kind", kind_name(review.final_kind)},
                    {"moves", std::move(moves)}});
}

review::Review unpack_review(const std::string& text, GameRecord record) {
  return read_kept(text, [&record](const nlohmann::json& kept) {
    review::Review review{.record = std::move(record),
                          .final_score = kept.at("final_score"),
                          .final_kind = kept_kind(kept.at("final_kind")),
                          .opening = kept.at("opening")};
    const Game& game = review.record.game;
    const int drawn = drawn_moves(review.record);
    for (std::size_t index = 0; index < game.moves().size(); ++index) {
      const nlohmann::json& row = kept.at("moves").at(index);
      const Position& before = game.positions()[index];
      const Move best =
          transform_move(kept_move(row.at(0)), inverse(database::Orientation(before).symmetry()));
      const Move played = game.moves()[index];
      require_sound(before.board.is_legal(best));
      review.moves.push_back({.number = game.move_number(before),
                              .before = before,
                              .move = played,
                              .best = row.at(2) == 0 ? played : best,
                              .score = row.at(1),
                              .loss = row.at(2),
                              .kind = kept_kind(row.at(3)),
                              .in_book = row.at(4),
                              .counted = game.move_number(before) > drawn});
    }
    review.turning_move = kept_index(kept.at("turning_move"), review.moves.size());
    review.left_book = kept_index(kept.at("left_book"), review.moves.size());
    return review;
  });
}

std::string pack_puzzle(const review::Puzzle& puzzle, const Position& position) {
  const review::Puzzle image = puzzle.transformed(database::Orientation(position).symmetry());
  Json values = Json::array();
  for (const auto& [move, score] : image.values) {
    values.push_back(Json::array({move_name(move), json_number(score)}));
  }
  return json_line({{"kind", kind_name(image.kind)},
                    {"values", std::move(values)},
                    {"solution", move_names(image.solution)},
                    {"refutation", move_names(image.refutation)}});
}

review::Puzzle unpack_puzzle(const std::string& text, const Position& position) {
  return read_kept(text, [&position](const nlohmann::json& kept) {
    review::Puzzle image{.kind = kept_kind(kept.at("kind"))};
    for (const nlohmann::json& value : kept.at("values")) {
      image.values.push_back({kept_move(value.at(0)), value.at(1)});
    }
    std::ranges::transform(kept.at("solution"), std::back_inserter(image.solution), kept_move);
    std::ranges::transform(kept.at("refutation"), std::back_inserter(image.refutation), kept_move);
    require_sound(!image.refutation.empty() &&
                  std::ranges::count(image.values, image.played(), &review::Puzzle::Value::move) ==
                      1);
    return image.transformed(inverse(database::Orientation(position).symmetry()));
  });
}

std::optional<review::Review> kept_review(database::Database& games, database::GameId id,
                                          const GameRecord& record) {
  const std::optional<database::KeptReview> kept = find_review(games, id);
  return kept ? std::optional(unpack_review(kept->text, record)) : std::nullopt;
}

}  // namespace outflank::study
