// Tells from the first characters of each game which text format it is in.
#include "book/games/formats/ggf.hpp"
#include "book/games/formats/json_game.hpp"
#include "book/games/formats/pgn.hpp"
#include "book/games/formats/plain/page.hpp"
#include "book/games/formats/plain_text.hpp"
#include "book/games/formats/records.hpp"
#include "book/games/formats/sgf.hpp"
#include "book/games/formats/source.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

constexpr std::size_t kTellingBytes = 256;

// ["f5", "d6"] is one game, whereas ["f5d6", "f5f6"] and [{...}, {...}] are lists of games.
bool opens_list_of_games(std::string_view head) {
  if (!head.starts_with('[')) {
    return false;
  }
  const std::string_view first = trim(head.substr(1));
  if (first.starts_with('"')) {
    return first.find('"', 1) > 3;
  }
  return !first.starts_with('{') || !trim(first.substr(1)).starts_with("\"m\"");
}

class TextGames : public GameSource {
 public:
  TextGames(ByteInput& bytes, const TextOptions& options) : input_(bytes, options) {}

  std::optional<GameRecord> next() override {
    for (std::string_view head; !(head = skip_separators()).empty();) {
      line_number_ = input_.line_number();
      if (!in_json_list_ && begins_json(head) && opens_list_of_games(head)) {
        in_json_list_ = true;
        input_.skip(1);
      } else if (std::optional<GameRecord> record = read_record(head)) {
        return record;
      }
    }
    if (in_json_list_) {
      throw Error(ErrorCode::kBadFile, "the JSON list of games is cut off before its \"]\"");
    }
    return std::nullopt;
  }

  std::optional<std::size_t> line_number() const override { return line_number_; }

 private:
  // Returns the text that follows.
  std::string_view skip_separators() {
    for (std::string_view next; !(next = input_.peek(1)).empty(); input_.skip(1)) {
      if (in_json_list_ && next[0] == ']') {
        in_json_list_ = false;
      } else if (next[0] == '\t' ? begins_with_empty_field()
                                 : !is_blank(next[0]) && !(in_json_list_ && next[0] == ',')) {
        break;
      }
    }
    return peek_head();
  }

  // In a table, the tabs before a line's text count.
  bool begins_with_empty_field() {
    std::string_view head = peek_head();
    head.remove_prefix(std::min(head.find_first_not_of('\t'), head.size()));
    return !in_json_list_ && !head.empty() && !is_blank(head[0]) && !begins_record(head);
  }

  // Enough text to tell the format by. A pipe may hold no more than one line.
  std::string_view peek_head() {
    for (std::size_t seen = 0;;) {
      const std::string_view head = input_.peek_at_least(seen + 1).substr(0, kTellingBytes);
      const bool has_telling_line =
          head.find('\n', head.find_first_not_of("[{( \t\n")) != head.npos;
      if (has_telling_line || head.size() == seen || head.size() == kTellingBytes) {
        return head;
      }
      seen = head.size();
    }
  }

  std::optional<GameRecord> read_record(std::string_view head) {
    if (begins_record(head)) {
      page_.paused_game.reset();  // No later line can go on with the plain game above.
    }
    if (begins_json(head) || (in_json_list_ && head.starts_with('"'))) {
      return parse_json_game(take_json_value(input_));
    }
    if (const std::optional<std::size_t> offset = tree_offset(head)) {
      input_.skip(*offset);
      const Tree tree = take_tree(input_);
      return tree.is_ggf ? parse_ggf(tree.text) : parse_sgf(tree.text);
    }
    if (starts_with_pgn_tag(head)) {
      return read_pgn(input_);
    }
    try {
      return plain::read_next(page_);
    } catch (const Error&) {
      if (input_.line_number() == line_number_) {
        input_.read_line();  // Or the same error would come for ever.
      }
      line_number_ = page_.line_number;
      throw;
    }
  }

  TextInput input_;
  plain::Page page_{.input = input_};
  std::size_t line_number_ = 1;
  bool in_json_list_ = false;
};

}  // namespace

std::unique_ptr<GameSource> open_text_games(ByteInput& bytes, const TextOptions& options) {
  return std::make_unique<TextGames>(bytes, options);
}

}  // namespace outflank
