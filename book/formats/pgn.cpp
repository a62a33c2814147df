#include "book/formats/pgn.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "book/board_text.hpp"
#include "book/io/text.hpp"
#include "book/move_list.hpp"
#include "engine/error.hpp"
#include "engine/notation.hpp"

namespace outflank {
namespace pgn {
namespace {

constexpr std::size_t kLineWidth = 80;

using Tags = std::map<std::string, std::string, std::less<>>;  // Keys are in lower case.

std::string_view tag_key(std::string_view text) {
  const auto in_key = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  return {text.begin() + 1, std::find_if_not(text.begin() + 1, text.end(), in_key)};
}

// Reads the tags at the front of a line, and returns the rest of it.
std::string_view read_tags(std::string_view line, Tags& tags) {
  while (starts_with_pgn_tag(line = trim(line))) {
    std::string value;
    std::size_t at = line.find('"') + 1;
    for (; at < line.size() && !(line[at] == '"' && trim(line.substr(at + 1)).starts_with(']'));
         ++at) {
      const bool escaped = line.substr(at, 2) == "\\\"" || line.substr(at, 2) == "\\\\";
      value += line[at += escaped ? 1 : 0];
    }
    const bool unknown = value == "?" || value == "????.??.??";
    tags.try_emplace(lower_case(tag_key(line)), unknown ? "" : value);
    line.remove_prefix(std::min(line.find(']', at), line.size() - 1) + 1);
  }
  return line;
}

// The moves of a game without its comments, variations and annotations.
class MoveText {
 public:
  void add(std::string_view line) {
    for (std::size_t at = 0; at < line.size() && (in_comment_ || line[at] != ';'); ++at) {
      const char c = line[at];
      if (in_comment_ || c == '{') {
        in_comment_ = c != '}';
      } else if (c == '(' || c == ')') {
        variations_ = std::max(variations_ + (c == '(' ? 1 : -1), 0);
      } else if (variations_ == 0 && c != '$') {
        text_ += c;
      }
    }
    text_ += '\n';
  }

  const std::string& text() const { return text_; }
  bool is_open() const { return in_comment_ || variations_ > 0; }

  bool ends_with_result() const {
    constexpr std::size_t kReach = 64;  // It is asked after every line.
    const std::string_view words =
        trim(std::string_view(text_).substr(text_.size() - std::min(text_.size(), kReach)));
    const std::string_view last = words.substr(words.find_last_of(" \n") + 1);
    return !is_open() && (last == "*" || (last.find('-') != last.npos && parse_outcome(last)));
  }

 private:
  std::string text_;
  bool in_comment_ = false;
  int variations_ = 0;
};

GameRecord make_record(Tags& tags, const MoveText& moves) {
  const std::string variant = lower_case(tags["variant"]);
  if (variant.find("anti") != variant.npos || variant.find("10") != variant.npos) {
    throw InputError("unsupported_game", "the variant " + excerpt(variant) +
                                             " is another game; only 8x8 Othello is read");
  }
  if (moves.is_open()) {
    throw InputError("bad_game", "a PGN comment or variation is never closed");
  }
  GameRecord record{.game = tags["fen"].empty() ? Game() : Game(parse_board(tags["fen"])),
                    .black = tags["black"],
                    .white = tags["white"],
                    .date = tags["date"],
                    .event = tags["event"],
                    .black_rating = tags[tags.contains("blackelo") ? "blackelo" : "blackrating"],
                    .white_rating = tags[tags.contains("whiteelo") ? "whiteelo" : "whiterating"],
                    .result = parse_outcome(tags["result"])};
  const MoveList list = scan_move_list(moves.text());
  play_move_list(record.game, list);
  if (!record.result) {
    record.result = list.result;
  }
  if (const std::string termination = lower_case(tags["termination"]); record.result) {
    record.result->ending = termination.starts_with("time")     ? Ending::kTimeout
                            : termination.starts_with("resign") ? Ending::kResigned
                                                                : record.result->ending;
  }
  return record;
}

void write_tag(std::string& out, std::string_view key, std::string_view value) {
  out.append("[").append(key) += " \"";
  for (const char c : printable(value)) {
    if (c == '"' || c == '\\') {
      out += '\\';
    }
    out += c;
  }
  out += "\"]\n";
}

std::string result_text(const std::optional<Outcome>& outcome) {
  if (!outcome) {
    return "*";
  }
  const double black = (kMaxDiscs + outcome->margin) / 2;
  if (outcome->winner_only || black != std::floor(black) || black < 0 || black > kMaxDiscs) {
    return outcome->margin > 0 ? "1-0" : "0-1";
  }
  return decimal_text(black) + '-' + decimal_text(kMaxDiscs - black);
}

void write_moves(std::string& out, const Game& game, const std::string& result) {
  std::size_t line_start = out.size();
  const auto write = [&](const std::string& words) {
    if (out.size() - line_start + words.size() >= kLineWidth) {
      out += '\n';
      line_start = out.size();
    } else if (out.size() > line_start) {
      out += ' ';
    }
    out += words;
  };
  int number = 0;
  for (std::size_t index = 0; index < game.moves().size(); ++index) {
    const std::string move = game.moves()[index] == kPass ? "--" : move_name(game.moves()[index]);
    if (game.positions()[index].side == Color::kBlack) {
      write(std::to_string(++number) + ". " + move);
    } else {
      write(index == 0 ? std::to_string(++number) + "... " + move : move);
    }
  }
  write(result);
}

}  // namespace
}  // namespace pgn

bool starts_with_pgn_tag(std::string_view text) {
  return text.size() > 1 && text[0] == '[' && is_letter(text[1]) &&
         trim(text.substr(1 + pgn::tag_key(text).size())).starts_with('"');
}

GameRecord read_pgn(TextInput& input) {
  pgn::Tags tags;
  pgn::MoveText moves;
  bool in_moves = false;
  bool after_blank = false;
  std::size_t size = 0;
  for (std::optional<std::string_view> line; (line = input.peek_line());) {
    const std::string_view text = trim(*line);
    if (starts_with_pgn_tag(text) &&
        (in_moves || (after_blank && tags.contains(lower_case(pgn::tag_key(text)))))) {
      break;
    }
    if ((size += line->size() + 1) > kMaxRecordBytes) {
      throw InputError("too_large", "the game is over 1 MB long");
    }
    after_blank = text.empty();
    const std::string_view rest = text.starts_with('%') ? "" : pgn::read_tags(text, tags);
    const bool has_moves = !rest.empty();
    if (has_moves) {
      moves.add(rest);
      in_moves = true;
    }
    input.read_line();
    if (has_moves && moves.ends_with_result()) {
      break;
    }
  }
  return pgn::make_record(tags, moves);
}

std::string write_pgn(const GameRecord& record) {
  const std::optional<Outcome> outcome = record.outcome();
  const std::string result = pgn::result_text(outcome);
  std::string out;
  pgn::write_tag(out, "Event", record.event.empty() ? "?" : record.event);
  pgn::write_tag(out, "Date", record.date.empty() ? "????.??.??" : record.date);
  pgn::write_tag(out, "Black", record.black.empty() ? "?" : record.black);
  pgn::write_tag(out, "White", record.white.empty() ? "?" : record.white);
  pgn::write_tag(out, "Result", result);
  if (!record.black_rating.empty()) {
    pgn::write_tag(out, "BlackElo", record.black_rating);
  }
  if (!record.white_rating.empty()) {
    pgn::write_tag(out, "WhiteElo", record.white_rating);
  }
  if (outcome && (outcome->ending == Ending::kResigned || outcome->ending == Ending::kTimeout)) {
    pgn::write_tag(out, "Termination",
                   outcome->ending == Ending::kTimeout ? "time forfeit" : "resignation");
  }
  if (record.game.start() != Position{}) {
    pgn::write_tag(out, "FEN", fen_text(record.game.start()));
  }
  out += '\n';
  pgn::write_moves(out, record.game, result);
  return out + '\n';
}

}  // namespace outflank
