// The base of outflank.Board: all that a loop over moves calls, with no Python code in between.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <array>
#include <optional>
#include <utility>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/symmetry.hpp"
#include "python/native/bindings.hpp"
#include "python/native/reading.hpp"

namespace outflank::python {
namespace {

constexpr Symmetry kSwapRowsWithColumns = 4;

// The package's Move and Color objects, so that no call has to make one. They are set once, as the
// package loads, and are never freed.
std::array<nb::handle, kPass + 1> move_objects;
std::array<nb::handle, 2> color_objects;

void use_objects(const nb::list& moves, nb::handle black, nb::handle white) {
  for (std::size_t move = 0; move < move_objects.size(); ++move) {
    move_objects[move] = nb::object(moves[move]).release();
  }
  color_objects = {black.inc_ref(), white.inc_ref()};
}

// UTF-8 has no room for the lone surrogates that stand for bytes of another encoding.
std::string utf8_of(nb::handle text) {
  if (std::string utf8; nb::try_cast(text, utf8)) {
    return utf8;
  }
  return nb::cast<std::string>(text.attr("encode")("utf-8", "backslashreplace").attr("decode")());
}

Move move_of(nb::handle given) {
  if (nb::isinstance<nb::str>(given)) {
    std::string_view name;
    if (const auto move = nb::try_cast(given, name) ? parse_move(trim(name)) : std::nullopt) {
      return *move;
    }
  } else if (PyIndex_Check(given.ptr()) != 0) {
    const Py_ssize_t number = PyNumber_AsSsize_t(given.ptr(), nullptr);
    if (number >= 0 && number <= kPass) {
      return static_cast<Move>(number);
    }
    PyErr_Clear();
  } else if (given.is_none()) {  // An engine's answer to a finished game.
    throw Error(ErrorCode::kIllegalMove, "None is not a move: is the game over?");
  }
  throw Error(ErrorCode::kBadMove,
              utf8_of(nb::str("{!r:.40}").format(given)) +
                  " is not a square from a1 to h8, a pass, or a number from 0 to 64");
}

// A list of `size` items, which `next_item` gives in turn. It is quicker than appending.
template <class NextItem>
nb::object list_of(Py_ssize_t size, NextItem next_item) {
  nb::object list = nb::steal(PyList_New(size));
  if (!list.is_valid()) {
    throw nb::python_error();
  }
  for (Py_ssize_t index = 0; index < size; ++index) {
    PyList_SET_ITEM(list.ptr(), index, next_item().release().ptr());
  }
  return list;
}

nb::object move_object(Move move) {
  return nb::borrow(move_objects[move]);
}

nb::object move_list(const std::vector<Move>& moves) {
  return list_of(std::ssize(moves),
                 [next = moves.begin()]() mutable { return move_object(*next++); });
}

Move take_first(Bitboard& squares) {
  return first_square(std::exchange(squares, squares & (squares - 1)));
}

// In alphabetical order, which is by columns.
nb::object legal_move_objects(const Game& game) {
  const Board board = game.position().board;
  Bitboard rest = transform_squares(board.legal_moves(), kSwapRowsWithColumns);
  if (rest == 0) {
    return list_of(board.must_pass() ? 1 : 0, [] { return move_object(kPass); });
  }
  return list_of(count(rest), [&rest] {
    const Move swapped = take_first(rest);
    return move_object(swapped % 8 * 8 + swapped / 8);
  });
}

nb::object legal_move_numbers(const Game& game) {
  const Board board = game.position().board;
  Bitboard rest = board.legal_moves();
  if (rest == 0) {
    return list_of(board.must_pass() ? 1 : 0, [] { return nb::int_(kPass); });
  }
  return list_of(count(rest), [&rest] { return nb::int_(take_first(rest)); });
}

void play_all(Game& game, nb::handle moves) {
  if (nb::isinstance<nb::str>(moves)) {
    play_moves(game, utf8_of(moves));
    return;
  }
  Game played = game;
  for (const nb::handle move : moves) {
    played.play_after_forced_pass(move_of(move));
  }
  game = std::move(played);
}

Game game_of(nb::handle position) {
  if (nb::isinstance<Game>(position)) {
    return nb::cast<const Game&>(position);
  }
  if (nb::isinstance<nb::str>(position)) {
    return read_game(utf8_of(position));
  }
  Game game;
  play_all(game, position);
  return game;
}

nb::object take_back(Game& game) {
  if (game.moves().empty()) {
    throw nb::index_error("there is no move to take back");
  }
  const Move last = game.moves().back();
  game.undo();
  return move_object(last);
}

nb::tuple key_of(const Game& game, bool symmetric) {
  const Position& position = game.position();
  const Board board = symmetric ? canonical(position.board).board : position.board;
  return nb::make_tuple(board.player, board.opponent, static_cast<int>(position.side));
}

void bind_notation(nb::module_& module) {
  module.def("use_objects", use_objects);
  module.def("move_name", move_name);
  module.def("move_number", move_of, nb::arg("move").none());
  module.def("read_moves", [](nb::handle text) { return move_list(read_moves(utf8_of(text))); });
  module.def("board_text", [](Bitboard player, Bitboard opponent, int side) {
    return board_text({{player, opponent}, static_cast<Color>(side != 0)});
  });
}

}  // namespace

void bind_board(nb::module_& module) {
  bind_notation(module);
  nb::class_<Game>(module, "Board")
      .def(nb::init<>())
      .def(
          "__init__", [](Game* self, nb::handle position) { new (self) Game(game_of(position)); },
          nb::arg("position"))
      .def_prop_ro(
          "turn",
          [](const Game& game) { return color_objects[static_cast<int>(game.position().side)]; },
          "The side to move.")
      .def_prop_ro("legal_moves", legal_move_objects,
                   "In alphabetical order. Just the pass if it is forced, and none after the end.")
      .def_prop_ro(
          "move_stack", [](const Game& game) { return move_list(game.moves()); },
          "The moves so far, passes included.")
      .def_prop_ro("empties", [](const Game& game) { return game.position().board.empties(); })
      .def("legal_squares", legal_move_numbers,
           "The legal moves as rising numbers: 0 is a1, 37 is f5, and 64 is a pass.")
      .def("must_pass", [](const Game& game) { return game.position().board.must_pass(); })
      .def("is_game_over", [](const Game& game) { return game.position().board.is_over(); })
      .def(
          "push", [](Game& game, nb::handle move) { game.play(move_of(move)); },
          nb::arg("move").none(), "Plays one of the legal moves, or raises IllegalMoveError.")
      .def("push_moves", play_all, nb::arg("moves"),
           "Plays a move list, which may leave forced passes out: all of it, or on error none.")
      .def("pop", take_back, "Takes back the last move or pass, or raises IndexError.")
      .def("key", key_of, nb::arg("symmetric") = false,
           "A hashable value for the position. With symmetric=True, its 8 images share one.")
      .def(
          "text", [](const Game& game) { return board_text(game.position()); },
          "64 cells from a1 to h8, a blank and the side to move.")
      .def(
          "transcript", [](const Game& game) { return transcript(game.moves()); },
          "The moves so far as \"f5d6c3\", without passes.")
      .def("_margin", [](const Game& game) { return game.position().board.final_score(); })
      .def("_assign", [](Game& game, const Game& source) { game = source; })
      .def("_rewind", [](Game& game) { game = Game(game.start()); });
}

}  // namespace outflank::python
