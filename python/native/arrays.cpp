// The rules, applied to every row of an array of positions.
#include <array>
#include <cstring>
#include <string>

#include "engine/rules/error.hpp"
#include "engine/rules/scalar_moves.hpp"
#include "engine/rules/symmetry.hpp"
#include "python/native/rows.hpp"

namespace outflank::python {
namespace {

using WritableRows = Array<std::uint64_t, kRowWords>;

// Each pattern of one row of the board, with a byte for each square.
constexpr auto kRowBytes = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (unsigned pattern = 0; pattern < table.size(); ++pattern) {
    for (const Move square : Squares(pattern)) {
      table[pattern][square] = 1;
    }
  }
  return table;
}();

void write_squares(Bitboard squares, std::uint8_t* bytes) {
  for (int square = 0; square < kSquareCount; square += 8) {
    std::memcpy(bytes + square, kRowBytes[(squares >> square) & 0xff].data(), 8);
  }
}

void write_position(const Position& position, std::uint64_t* rows, std::size_t index) {
  std::uint64_t* row = rows + kRowWords * index;
  row[0] = position.board.player;
  row[1] = position.board.opponent;
  row[2] = static_cast<std::uint64_t>(position.side);
  row[3] = kernel::scalar::legal_moves(position.board);
}

// Calls `visit` with the index, the position and the legal moves of each row.
template <class Visit, class... Others>
void for_each_row(const Rows& rows, Visit visit, const Others&... others) {
  const std::uint64_t* words = rows.data();
  for (std::size_t index = 0, size = row_count(rows, others...); index < size; ++index) {
    visit(index, position_at(words, index), words[kRowWords * index + 3]);
  }
}

void complete_rows(const WritableRows& rows) {
  for (std::size_t index = 0; index < rows.shape(0); ++index) {
    write_position(position_at(rows.data(), index), rows.data(), index);
  }
}

void legal_masks(const Rows& rows, const Array<std::uint8_t, kActionCount>& masks) {
  const auto visit = [bytes = masks.data()](std::size_t index, Position position, Bitboard legal) {
    write_squares(legal, bytes + kActionCount * index);
    bytes[kActionCount * index + kPass] = legal == 0 && position.board.must_pass() ? 1 : 0;
  };
  for_each_row(rows, visit, masks);
}

void disc_planes(const Rows& rows, const Array<std::uint8_t, 2, 8, 8>& planes) {
  const auto visit = [bytes = planes.data()](std::size_t index, Position position,
                                             Bitboard /*legal*/) {
    write_squares(position.board.player, bytes + kSquareCount * 2 * index);
    write_squares(position.board.opponent, bytes + kSquareCount * (2 * index + 1));
  };
  for_each_row(rows, visit, planes);
}

void games_over(const Rows& rows, const Array<bool>& over) {
  const auto visit = [flags = over.data()](std::size_t index, Position position, Bitboard legal) {
    flags[index] = legal == 0 && position.board.is_over();
  };
  for_each_row(rows, visit, over);
}

void final_scores(const Rows& rows, const Array<std::int32_t>& scores) {
  const auto visit = [margins = scores.data()](std::size_t index, Position position,
                                               Bitboard legal) {
    const Board board = position.board;
    margins[index] = legal == 0 && board.is_over() ? position.for_black(board.final_score()) : 0;
  };
  for_each_row(rows, visit, scores);
}

// For all but a legal move on a square, which play_actions() makes by itself.
Position after_rare_action(Position position, std::int64_t action, std::size_t index) {
  if (position.board.is_over()) {
    return position;
  }
  if (action == kPass && position.board.must_pass()) {
    return position.after(kPass);
  }
  std::string legal;
  for (const Move move : Squares(position.board.legal_moves())) {
    legal += ' ' + std::to_string(move);
  }
  throw Error(ErrorCode::kIllegalMove,
              "action " + std::to_string(action) +
                  " is not legal; legal:" + (legal.empty() ? ' ' + std::to_string(kPass) : legal),
              "game " + std::to_string(index));
}

void play_actions(const Rows& rows, const Array<const std::int64_t>& actions,
                  const WritableRows& next) {
  const auto visit = [chosen = actions.data(), words = next.data()](
                         std::size_t index, Position position, Bitboard legal) {
    const Board board = position.board;
    const std::int64_t action = chosen[index];
    const auto square = static_cast<Move>(action);
    if (action >= 0 && action < kPass && contains(legal, square)) {
      const Board after = board.after(square, kernel::scalar::flips(board, square));
      write_position({after, other(position.side)}, words, index);
    } else {
      write_position(after_rare_action(position, action, index), words, index);
    }
  };
  for_each_row(rows, visit, actions, next);
}

// Each draw lies in [0, 1), and says which of the legal moves to take.
void random_actions(const Rows& rows, const Array<const double>& draws,
                    const Array<std::int64_t>& actions) {
  const auto visit = [shares = draws.data(), chosen = actions.data()](
                         std::size_t index, Position /*position*/, Bitboard legal) {
    for (auto skipped = static_cast<int>(shares[index] * count(legal)); skipped > 0; --skipped) {
      legal &= legal - 1;
    }
    chosen[index] = legal == 0 ? kPass : first_square(legal);
  };
  for_each_row(rows, visit, draws, actions);
}

void transform_rows(const Rows& rows, const Array<const std::int64_t>& symmetries,
                    const WritableRows& images) {
  const auto visit = [which = symmetries.data(), words = images.data()](
                         std::size_t index, Position position, Bitboard /*legal*/) {
    const Board image = transform(position.board, static_cast<Symmetry>(which[index]));
    write_position({image, position.side}, words, index);
  };
  for_each_row(rows, visit, symmetries, images);
}

}  // namespace

void bind_arrays(nb::module_& module) {
  module.def("complete_rows", complete_rows);
  module.def("legal_masks", legal_masks);
  module.def("disc_planes", disc_planes);
  module.def("games_over", games_over);
  module.def("final_scores", final_scores);
  module.def("play_actions", play_actions);
  module.def("random_actions", random_actions);
  module.def("transform_rows", transform_rows);
  module.def("transform_move", transform_move);
}

}  // namespace outflank::python
