// The actions that keep and drill the opening lines that the user wants to know.
#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "book/analysis/openings.hpp"
#include "book/database/notebook.hpp"
#include "book/games/move_list.hpp"
#include "engine/rules/notation.hpp"
#include "tools/study/call.hpp"
#include "tools/study/game_json.hpp"

namespace outflank::study::actions {
namespace {

using database::Orientation;

// The lines of one colour as positions, so that transpositions and mirror images are joined.
class PreparedLines {
 public:
  PreparedLines(database::Database& games, Color colour) {
    for (const database::RepertoireLine& line : repertoire_lines(games)) {
      if (line.colour == colour) {
        const Game game = parse_move_list(line.moves);
        for (const Position& position : game.positions()) {
          positions_.insert(Orientation(position).key());
        }
      }
    }
  }

  bool has(const Position& position) const {
    return positions_.contains(Orientation(position).key());
  }

  // The moves that stay within the lines.
  Bitboard moves_in(const Position& position) const {
    Bitboard moves = 0;
    for (const Move move : Squares(position.board.legal_moves())) {
      moves |= has(position.after(move)) ? bit(move) : 0;
    }
    return moves;
  }

 private:
  std::set<database::PositionKey> positions_;
};

Position after_any_pass(const Position& position) {
  return position.board.must_pass() ? position.after(kPass) : position;
}

Json names_of(Bitboard moves) {
  Json names = Json::array();
  for (const Move move : Squares(moves)) {
    names.push_back(move_name(move));
  }
  return names;
}

Setting colour_setting(std::string& colour) {
  return {.name = "colour", .target = &colour, .choices = {"black", "white"}};
}

Json lines_json(Call& call) {
  Json lines = Json::array();
  for (const database::RepertoireLine& line : repertoire_lines(call.games())) {
    const std::string opening =
        name_opening(parse_move_list(line.moves), *call.workshop().analyst.book());
    lines.push_back({{"id", line.id},
                     {"colour", side_name(line.colour)},
                     {"moves", line.moves},
                     {"opening", opening.empty() ? Json() : Json(opening)}});
  }
  return {{"lines", std::move(lines)}};
}

// A prepared reply that no game has counts as one game, so that every line is drilled at times.
Move draw_reply(const Position& position, Bitboard prepared, const database::Exploration& played) {
  const Orientation seen(position);
  std::vector<Move> replies;
  std::vector<double> weights;
  const auto offer = [&](Move move, std::uint32_t games) {
    if (contains(prepared, move)) {
      replies.push_back(move);
      weights.push_back(games);
      prepared &= ~seen.from_key(seen.to_key(move));
    }
  };
  for (const database::ExploredMove& move : played.moves) {
    offer(move.move, move.tally.games);
  }
  offer(*parse_move("f5"), 1);  // The usual name of the first move.
  for (const Move move : Squares(prepared)) {
    offer(move, 1);
  }
  std::random_device random;
  return replies[std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random)];
}

// The position before the last disc was placed.
Position before_last_move(Game game) {
  while (game.moves().back() == kPass) {
    game.undo();
  }
  game.undo();
  return game.position();
}

}  // namespace

Json repertoire(Call& call) {
  call.read({});
  return lines_json(call);
}

Json add_line(Call& call) {
  std::string moves;
  std::string colour;
  call.read({{"moves", &moves}, colour_setting(colour)});
  const Game game = parse_move_list(moves);
  if (game.moves().empty()) {
    throw Error(ErrorCode::kBadValue, "a line needs at least one move");
  }
  const Color side = colour.empty()      ? before_last_move(game).side
                     : colour == "black" ? Color::kBlack
                                         : Color::kWhite;
  database::add_line(call.games(), side, transcript(game.moves()));
  return lines_json(call);
}

Json remove_line(Call& call) {
  std::int64_t id = 0;
  call.read({{"line", &id}});
  database::remove_line(call.games(), id);
  return lines_json(call);
}

Json drill(Call& call) {
  std::string moves;
  std::string colour;
  call.read({{"moves", &moves}, colour_setting(colour)});
  const Color player = colour == "white" ? Color::kWhite : Color::kBlack;
  const PreparedLines lines(call.games(), player);
  const Game game = parse_move_list(moves);
  Json step{{"left", false},
            {"expected", Json::array()},
            {"reply", nullptr},
            {"done", false},
            {"gaps", Json::array()}};
  if (!game.moves().empty() && !lines.has(game.position())) {
    step["left"] = true;
    step["expected"] = names_of(lines.moves_in(before_last_move(game)));
    return step;
  }
  Position position = after_any_pass(game.position());
  if (position.side != player) {
    const Bitboard prepared = lines.moves_in(position);
    const database::Exploration played = database::Explorer(call.games(), {}).explore(position);
    for (const database::ExploredMove& move : played.moves) {
      if (!contains(prepared, move.move)) {
        step["gaps"].push_back({{"move", move_name(move.move)}, {"games", move.tally.games}});
      }
    }
    if (prepared != 0) {
      const Move reply = draw_reply(position, prepared, played);
      step["reply"] = move_name(reply);
      position = after_any_pass(position.after(reply));
    }
  }
  const Bitboard next = lines.moves_in(position);
  step["expected"] = names_of(position.side == player ? next : 0);
  step["done"] = next == 0;
  return step;
}

}  // namespace outflank::study::actions
