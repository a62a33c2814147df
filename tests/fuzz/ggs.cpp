// What a GGS server sends, and what its users send through it.
#include <map>

#include "book/games/formats/ggf.hpp"
#include "engine/rules/error.hpp"
#include "tests/fuzz/targets.hpp"
#include "tools/ggs/followed_game.hpp"
#include "tools/ggs/terms.hpp"

namespace outflank::fuzz {
namespace {

std::vector<ggs::Message> ggs_messages_in(std::string_view bytes, std::size_t piece) {
  std::vector<ggs::Message> messages;
  ggs::Inbox inbox;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    inbox.add(bytes.substr(at, piece));
    while (const std::optional<ggs::Message> message = inbox.next_message()) {
      messages.push_back(*message);
    }
  }
  return messages;
}

std::optional<ggs::Event> ggs_event_if_readable(const ggs::Message& message) {
  try {
    return ggs::read_event(message);
  } catch (const Error&) {
    return std::nullopt;
  }
}

void expect_ggs_id(const std::string& id) {
  expect(id.find_first_not_of(".0123456789") == id.npos, "an id is safe in a command", id);
}

// The server marks each further line of a private message.
void check_as_private_message(std::string_view input) {
  std::string relayed = "alice: ";
  for (const char byte : input) {
    relayed += byte == '\n' ? "\n|" : std::string(1, byte);
  }
  const std::vector<ggs::Message> messages = ggs_messages_in(relayed + "\r\nREADY\r\n", 4096);
  expect(messages.size() == 1 && !ggs::is_from_service(messages[0]),
         "a private message stays one message from its sender", input);
}

}  // namespace

void ggs_messages(std::string_view input) {
  check_as_private_message(input);
  const std::vector<ggs::Message> messages = ggs_messages_in(input, 4096);
  expect(messages == ggs_messages_in(input, 3), "it does not matter how the bytes are cut", input);
  std::map<std::string, ggs::FollowedGame> boards;
  for (const ggs::Message& message : messages) {
    const std::optional<ggs::Event> event = ggs_event_if_readable(message);
    if (!event) {
      continue;
    }
    if (const auto* challenge = std::get_if<ggs::Challenge>(&*event)) {
      expect_ggs_id(challenge->id);
      expect(challenge->type.is_othello || ggs::Terms{}.objection_to(*challenge),
             "only Othello is accepted", message[0]);
    } else if (const auto* news = std::get_if<ggs::BoardNews>(&*event)) {
      expect_ggs_id(news->id);
      boards[news->id].follow(*news);
      expect(boards[news->id].finished_record({}).game.position() == news->position,
             "the record ends in the server's position", message[0]);
    } else if (const auto* end = std::get_if<ggs::GameEnd>(&*event)) {
      const GameRecord record = boards[end->id].finished_record(*end);
      const std::string line = write_ggf(record);
      expect(line.find('\n') == line.npos && parse_ggf(line).game.start() == record.game.start(),
             "a saved game is one line that can be read", line);
    }
  }
}

}  // namespace outflank::fuzz
