// Links to board viewers, which hold the moves in their address. Nothing is ever fetched.
#include <algorithm>
#include <charconv>

#include "book/games/board_text.hpp"
#include "book/games/formats/plain/forms.hpp"
#include "book/games/formats/plain/words.hpp"
#include "book/io/text.hpp"

namespace outflank::plain {
namespace {

// Empty if the line has none.
std::string_view link_in(std::string_view line) {
  constexpr std::string_view kAround = " \t\"'<>()";
  const std::size_t sign = std::min({line.find("://"), line.find("?kifu="), line.find("&kifu=")});
  if (sign == line.npos) {
    return {};
  }
  const std::size_t begin = line.find_last_of(kAround, sign) + 1;
  return line.substr(begin, line.find_first_of(kAround, sign) - begin);
}

std::string without_percent_escapes(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view digits = text.substr(at + 1, 2);
    unsigned char byte = 0;
    const bool is_escape =
        text[at] == '%' && digits.size() == 2 &&
        std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr == digits.data() + 2;
    plain += is_escape ? static_cast<char>(byte) : text[at] == '+' ? ' ' : text[at];
    at += is_escape ? 2 : 0;
  }
  return plain;
}

struct LinkParts {
  std::string moves{};  // Empty if it has none.
  bool sets_up_board = false;
};

// A named parameter comes first, then what follows the "?", then any part that is a game.
LinkParts parts_of(std::string_view link) {
  LinkParts parts;
  std::string after_mark;
  std::string elsewhere;
  for (char separator = '/'; !link.empty();) {
    const std::string_view part = link.substr(0, link.find_first_of("?&#/"));
    const std::size_t equals = part.find('=');
    const std::string value = without_percent_escapes(part.substr(equals + 1));
    const ScannedMoves list = scan_move_list(value);
    if (equals != part.npos && detail_named(part.substr(0, equals)) == Detail::kMoves &&
        !parse_decimal(value)) {
      parts.moves = value;
    } else if (separator == '?' && equals == part.npos && is_square_at(value, 0)) {
      after_mark = value;
    } else if (list.moves.size() >= kMovesThatMakeAGame && list.unread.empty() &&
               legal_prefix(kStartBoard, list) >= kMovesThatMakeAGame) {
      elsewhere = value;
    } else if (equals != part.npos && value.size() >= kSquareCount && looks_like_board(value)) {
      parts.sets_up_board = true;
    }
    separator = part.size() < link.size() ? link[part.size()] : '/';
    link.remove_prefix(std::min(part.size() + 1, link.size()));
  }
  if (parts.moves.empty()) {
    parts.moves = after_mark.empty() ? elsewhere : after_mark;
  }
  return parts;
}

}  // namespace

// A link without moves is a title if words stand beside it, or if it only names the page that the
// other lines came from.
bool is_link(Page& page, std::string_view line) {
  const std::string_view link = link_in(line);
  if (link.empty() || !scan_move_list(line.substr(0, link.data() - line.data())).moves.empty()) {
    return false;
  }
  if (!parts_of(link).moves.empty()) {
    return true;
  }
  if (trim(line).size() > link.size() + 2 || moves_after_label(line, /*in_list=*/false)) {
    return false;
  }
  const std::string later = page.text_ahead(line.size() + 1);
  return later.empty() ? !page.has_move_lists : !link_in(later).empty();
}

std::optional<GameRecord> read_link(Page& page) {
  const std::string line = page.take_line();
  const LinkParts parts = parts_of(link_in(line));
  if (parts.sets_up_board) {
    throw Error(ErrorCode::kUnsupportedGame, "the link sets up a board; give the board itself");
  }
  if (parts.moves.empty()) {
    throw Error(ErrorCode::kBadGame,
                "the link holds no moves, and links are never fetched; copy the moves instead");
  }
  return GameRecord{.game = parse_move_list(parts.moves)};
}

}  // namespace outflank::plain
