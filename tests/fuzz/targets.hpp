// What must hold for any bytes at all, for each parser. The fuzzer and the tests both run these.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace outflank::fuzz {

// It throws if a promise is broken. Bad input that is refused properly is no fault.
using Target = void (*)(std::string_view input);

// By the name of its folder in inputs/. Throws if there is no such target.
Target find_target(std::string_view name);

inline void expect(bool holds, std::string_view promise, std::string_view evidence) {
  if (!holds) {
    throw std::logic_error("broken: " + std::string(promise) + "\n" + std::string(evidence));
  }
}

void nboard_session(std::string_view input);
void gtp_session(std::string_view input);
void edax_session(std::string_view input);
void cassio_session(std::string_view input);
void xboard_session(std::string_view input);
void json_session(std::string_view input);  // As lines, or over HTTP.
void ggs_messages(std::string_view input);

void ggf_games(std::string_view input);
void sgf_games(std::string_view input);
void pgn_games(std::string_view input);
void json_games(std::string_view input);
void obf_games(std::string_view input);
void plain_games(std::string_view input);
void wthor_games(std::string_view input);

void selfplay_games(std::string_view input);
void json_book(std::string_view input);
void edax_book(std::string_view input);
void edited_weights(std::string_view input);

}  // namespace outflank::fuzz
