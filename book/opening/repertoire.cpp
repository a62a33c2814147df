#include "book/opening/repertoire.hpp"

#include <algorithm>
#include <vector>

namespace outflank {
namespace {

struct RepertoireWalk {
  const Book& book;
  const Repertoire& repertoire;
  const std::function<void(const Game&)>& visit;
  PositionIndex visited{};

  std::vector<Move> choices(const Position& position) {
    const bool is_bound = repertoire.side.value_or(position.side) == position.side;
    const std::vector<BookMove> moves = is_bound
                                            ? book.playable_moves(position.board, repertoire.margin)
                                            : book.moves(position.board);
    if (position.board == kStartBoard && !moves.empty()) {
      return {kFirstMove};
    }
    const std::size_t known = visited.size();
    const bool is_new = visited.find_or_add(key_of(position.board)) == known;
    std::vector<Move> chosen;
    std::vector<Board> reached;
    for (const BookMove& move : moves) {
      const Board next = key_of(position.board.after(move.move));
      if ((is_new || chosen.empty()) && std::ranges::count(reached, next) == 0) {
        reached.push_back(next);
        chosen.push_back(move.move);
      }
    }
    return chosen;
  }

  void walk(Game& game) {
    const int played = game.next_move_number() - 1;
    const std::vector<Move> moves =
        played < repertoire.plies ? choices(game.position()) : std::vector<Move>();
    for (const Move move : moves) {
      game.play(move);
      walk(game);
      game.undo();
    }
    if (moves.empty() && !game.moves().empty()) {
      visit(game);
    }
  }
};

}  // namespace

void for_each_line(const Book& book, Game game, const Repertoire& repertoire,
                   const std::function<void(const Game&)>& visit) {
  RepertoireWalk{book, repertoire, visit}.walk(game);
}

std::string_view opening_name(const Book& book, const Game& game) {
  for (auto position = game.positions().rbegin(); position != game.positions().rend(); ++position) {
    if (const std::string_view name = book.name(position->board); !name.empty()) {
      return name;
    }
  }
  return {};
}

}  // namespace outflank
