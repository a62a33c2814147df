#include "book/games/formats/sgf.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "book/games/board_text.hpp"
#include "book/games/move_list.hpp"
#include "book/games/scanning.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/symmetry.hpp"

namespace outflank {
namespace sgf {
namespace {

constexpr Symmetry kMirrorRows = 2;
// A private property for what RE has no room for, such as a margin beside "B+R".
constexpr std::string_view kMarginKey = "OM";

struct Property {
  std::string_view key;
  std::string_view value;  // With its escapes.
  int node;

  bool is_move() const { return key == "B" || key == "W"; }
  bool is_setup() const { return key == "AB" || key == "AW" || key == "AE"; }
};

// The main line is everything up to the first closing parenthesis.
std::vector<Property> main_line(std::string_view text) {
  std::vector<Property> properties;
  std::string_view key;
  int node = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at++;
    if (text[begin] == ')') {
      return properties;
    }
    if (is_letter(text[begin])) {
      key = leading(text.substr(begin), is_letter);
      at = begin + key.size();
    } else if (text[begin] == '[' && !key.empty()) {
      while (at < text.size() && text[at] != ']') {
        at += text[at] == '\\' ? 2 : 1;
      }
      properties.push_back({key, trim(text.substr(begin + 1, at++ - begin - 1)), node});
    } else if (text[begin] == ';') {
      ++node;
    } else if (!is_blank(text[begin]) && text[begin] != '(') {
      throw Error(ErrorCode::kBadGame,
                  "the SGF game needs KEY[value] at " + excerpt(text.substr(begin)));
    }
  }
  throw Error(ErrorCode::kBadGame, "the SGF game is cut off before its \")\"");
}

std::string unescape(std::string_view value, char line_end = ' ') {
  std::string text;
  for (std::size_t at = 0; at < value.size(); ++at) {
    const bool escaped = value[at] == '\\' && at + 1 < value.size();
    if (const char c = value[at += escaped ? 1 : 0]; c != '\n' || !escaped) {
      text += c == '\n' ? line_end : c;
    }
  }
  return text;
}

// Two letters count rows from the top, or in GoGui's dialect from the bottom; "f5" is Edax's.
std::optional<Move> parse_point(std::string_view value, bool from_bottom) {
  const std::string point = lower_case(value);
  if (point.empty() || point == "tt") {
    return kPass;
  }
  if (point.size() == 2 && point.find_first_not_of("abcdefgh") == point.npos) {
    return transform_move((point[1] - 'a') * 8 + (point[0] - 'a'), from_bottom ? kMirrorRows : 0);
  }
  return parse_move(point);
}

// One point, or a rectangle such as "aa:cc".
Bitboard parse_area(std::string_view value, bool from_bottom) {
  const std::size_t colon = value.find(':');
  const Move first = parse_point(value.substr(0, colon), from_bottom).value_or(kPass);
  const Move last = parse_point(value.substr(colon + 1), from_bottom).value_or(kPass);
  if (!value.empty() && (first == kPass || last == kPass)) {
    throw Error(ErrorCode::kBadBoard,
                "the set-up point " + excerpt(value) + " is not on the board");
  }
  const auto between = [](int at, int a, int b) { return (at - a) * (at - b) <= 0; };
  Bitboard area = 0;
  for (const Move square : Squares(value.empty() ? 0 : kAllSquares)) {
    if (between(square % 8, first % 8, last % 8) && between(square / 8, first / 8, last / 8)) {
      area |= bit(square);
    }
  }
  return area;
}

Color colour_of(std::string_view letter) {
  return letter == "W" || letter == "w" || letter == "2" ? Color::kWhite : Color::kBlack;
}

// A set-up that leaves the centre alone, such as a handicap, adds to the standard start.
Position read_start(const std::vector<Property>& properties, bool from_bottom) {
  Bitboard black = 0;
  Bitboard white = 0;
  Bitboard touched = 0;
  std::optional<Color> side;
  for (const Property& property : properties) {
    if (property.is_move()) {
      side = side.value_or(colour_of(property.key));
      break;
    }
    if (property.key == "PL") {
      side = colour_of(property.value);
    } else if (property.is_setup()) {
      const Bitboard area = parse_area(property.value, from_bottom);
      black = property.key == "AB" ? black | area : black & ~area;
      white = property.key == "AW" ? white | area : white & ~area;
      touched |= area;
    }
  }
  if ((touched & ~kStartBoard.empty_squares()) == 0) {
    black |= kStartBoard.player;
    white |= kStartBoard.opponent;
  }
  return Position::from_discs(black, white, side.value_or(Color::kBlack));
}

bool counts_rows_from_bottom(const std::vector<Property>& properties) {
  const auto first = std::ranges::find_if(properties, &Property::is_move);
  if (first != properties.end() && std::ranges::none_of(properties, &Property::is_setup)) {
    const Board board = first->key == "B" ? kStartBoard : kStartBoard.passed();
    for (const bool from_bottom : {false, true}) {
      if (board.is_legal(parse_point(first->value, from_bottom).value_or(kPass))) {
        return from_bottom;
      }
    }
  }
  return std::ranges::any_of(properties, [](const Property& property) {
    return property.key == "AP" && lower_case(property.value).starts_with("gogui");
  });
}

void read_header(GameRecord& record, const Property& property) {
  const std::string_view key = property.key;
  const std::string_view value = property.value;
  if (key == "GM" && value != "2" && lower_case(value) != "othello") {
    throw Error(ErrorCode::kUnsupportedGame, "the SGF game is of kind " + excerpt(value) +
                                                 (value == "1" ? ", Go" : "") +
                                                 "; Othello is GM[2]");
  }
  if (key == "SZ") {
    check_board_size(value == "8:8" ? "8" : value);
  } else if (key == "PB" || key == "PW") {
    (key == "PB" ? record.black : record.white) = unescape(value);
  } else if (key == "BR" || key == "WR") {
    (key == "BR" ? record.black_rating : record.white_rating) = unescape(value);
  } else if (key == "DT") {
    record.date = unescape(value);
  } else if (key == "EV" || (key == "PC" && record.event.empty())) {
    record.event = unescape(value);
  } else if (key == "RE") {
    record.result = parse_outcome(value);
  } else if (key == "KM") {
    record.komi = parse_decimal(value).value_or(0);
  } else if (const auto exact = key == kMarginKey ? parse_outcome(value) : std::nullopt;
             exact && record.result) {
    const Ending ending = exact->ending == Ending::kNormal ? record.result->ending : exact->ending;
    record.result = Outcome{exact->margin, ending, exact->winner_only};
  }
}

void read_move(Game& game, const Property& property, bool from_bottom) {
  const std::optional<Move> move = parse_point(property.value, from_bottom);
  if (!move) {
    throw bad_move(game, property.value, "is not a square of an 8x8 board");
  }
  const Position before = game.position();
  if (colour_of(property.key) != before.side && before.board.legal_moves() != 0) {
    throw bad_move(game, property.value,
                   "is out of turn: " + color_name(before.side) +
                       " is to move; legal: " + square_names(before.board.legal_moves()));
  }
  play_recorded_move(game, *move);
}

// A comment belongs to its node's move, even if it is written before that.
void read_comments(GameRecord& record, const std::vector<Property>& properties) {
  int moves = 0;
  auto counted = properties.begin();
  for (const Property& property : properties) {
    for (; counted != properties.end() && counted->node <= property.node; ++counted) {
      moves += counted->is_move() && parse_point(counted->value, false) != kPass ? 1 : 0;
    }
    if (property.key == "C" || property.key == "GC") {
      record.add_comment(moves, unescape(property.value, '\n'));
    }
  }
}

void write_text(std::string& out, std::string_view key, std::string_view value) {
  if (!value.empty()) {
    out.append(key) += '[' + backslashed(value, ']') + ']';
  }
}

void write_point(std::string& out, Move square) {
  out += {'[', static_cast<char>('a' + square % 8), static_cast<char>('a' + square / 8), ']'};
}

void write_points(std::string& out, std::string_view key, Bitboard squares) {
  out += squares == 0 ? "" : key;
  for (const Move square : Squares(squares)) {
    write_point(out, square);
  }
}

void write_result(std::string& out, const Outcome& outcome) {
  const bool is_forfeit = outcome.ending == Ending::kResigned || outcome.ending == Ending::kTimeout;
  std::string text = outcome.margin > 0 ? "B+" : "W+";
  if (outcome.margin == 0) {
    text = "0";
  } else if (is_forfeit) {
    text += outcome.ending == Ending::kTimeout ? 'T' : 'R';
  } else if (!outcome.winner_only) {
    text += margin_text(std::abs(outcome.margin));
  }
  write_text(out, "RE", text);
  if (parse_outcome(text) != outcome) {
    write_text(out, kMarginKey, outcome_text(outcome));
  }
}

}  // namespace
}  // namespace sgf

GameRecord parse_sgf(std::string_view text) {
  const std::vector<sgf::Property> properties = sgf::main_line(text);
  GameRecord record;
  for (const sgf::Property& property : properties) {
    if (!property.is_move()) {
      sgf::read_header(record, property);
    }
  }
  const bool from_bottom = sgf::counts_rows_from_bottom(properties);
  record.game = Game(sgf::read_start(properties, from_bottom));
  for (const sgf::Property& property : properties) {
    if (property.is_move()) {
      sgf::read_move(record.game, property, from_bottom);
    } else if (property.is_setup() && !record.game.moves().empty()) {
      throw Error(ErrorCode::kUnsupportedGame, "discs are set up in the middle of the game");
    }
  }
  sgf::read_comments(record, properties);
  return record;
}

std::string write_sgf(const GameRecord& record) {
  std::string out = "(;GM[2]FF[4]CA[UTF-8]SZ[8]";
  sgf::write_text(out, "EV", record.event);
  sgf::write_text(out, "DT", record.date);
  sgf::write_text(out, "PB", record.black);
  sgf::write_text(out, "PW", record.white);
  sgf::write_text(out, "BR", record.black_rating);
  sgf::write_text(out, "WR", record.white_rating);
  sgf::write_text(out, "KM", record.komi == 0 ? "" : margin_text(record.komi));
  if (const std::optional<Outcome> outcome = record.outcome()) {
    sgf::write_result(out, *outcome);
  }
  if (const Position& start = record.game.start(); start != Position{}) {
    sgf::write_points(out, "AB", start.discs(Color::kBlack));
    sgf::write_points(out, "AW", start.discs(Color::kWhite));
    sgf::write_points(out, "AE", start.board.empty_squares() & ~kStartBoard.empty_squares());
    out += start.side == Color::kBlack ? "PL[B]" : "PL[W]";
  }
  sgf::write_text(out, "C", record.comment_after(0));
  for (std::size_t index = 0; index < record.game.moves().size(); ++index) {
    if (const Move move = record.game.moves()[index]; move != kPass) {
      out += record.game.positions()[index].side == Color::kBlack ? ";B" : ";W";
      sgf::write_point(out, move);
      sgf::write_text(out, "C", record.comment_after(index + 1));
    }
  }
  return out + ')';
}

}  // namespace outflank
