// The targets by name, and libFuzzer's way in.
#include "tests/fuzz/targets.hpp"

#include <cstdint>
#include <cstdlib>
#include <map>

namespace outflank::fuzz {

Target find_target(std::string_view name) {
  const std::map<std::string_view, Target> targets{
      {"nboard", nboard_session},   {"gtp", gtp_session},        {"edax", edax_session},
      {"cassio", cassio_session},   {"xboard", xboard_session},  {"json", json_session},
      {"ggf", ggf_games},           {"sgf", sgf_games},          {"pgn", pgn_games},
      {"obf", obf_games},           {"json_game", json_games},   {"plain_text", plain_games},
      {"wthor", wthor_games},       {"book", json_book},         {"edax_book", edax_book},
      {"selfplay", selfplay_games}, {"weights", edited_weights}, {"ggs", ggs_messages}};
  expect(targets.contains(name), "a target has this name", name);
  return targets.at(name);
}

}  // namespace outflank::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const outflank::fuzz::Target kTarget = [] {
    const char* name = std::getenv("OUTFLANK_FUZZ_TARGET");
    return outflank::fuzz::find_target(name == nullptr ? "" : name);
  }();
  kTarget({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
