#include "tools/match/archive.hpp"

#include <fmt/core.h>

#include <system_error>

#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "engine/error.hpp"

namespace outflank::match {
namespace {

std::filesystem::path made_folder(const std::filesystem::path& folder) {
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (failure) {
    throw InputError("io_error", fmt::format("cannot make the folder {}: {}", folder.string(),
                                             failure.message()));
  }
  return folder;
}

}  // namespace

Archive::Archive(const MatchConfig& config, const Settings& settings, Standings& standings)
    : games_(made_folder(config.folder) / "games.ggf") {
  std::error_code failure;
  const std::filesystem::path settings_file = config.folder / "match.json";
  const bool has_settings = std::filesystem::exists(settings_file, failure);
  const Settings saved = has_settings ? read_settings(settings_file) : Settings{};
  if (!games_.empty()) {
    if (!has_settings) {
      throw InputError("bad_match", games_.path().string() +
                                        " has no match.json beside it, so it cannot be resumed; "
                                        "choose another --out");
    }
    require_same_settings(saved, settings, config);
    games_.mend_last_line([](std::string_view line) { return trim(line).ends_with(";)"); });
    recount(config, standings);
  }
  if (saved != settings) {
    write_settings(settings_file, settings);
  }
}

void Archive::recount(const MatchConfig& config, Standings& standings) {
  ByteInput bytes(games_.path());
  TextInput text(bytes);
  for (std::size_t number = 1; const auto line = text.read_line(); ++number) {
    if (trim(*line).empty()) {
      continue;
    }
    try {
      const PlayedGame game = from_ggf_line(*line);
      const auto [black, white] = standings.schedule()[game.index].engines;
      if (game.index >= standings.schedule().size() ||
          game.record.black != config.engines[black].name ||
          game.record.white != config.engines[white].name) {
        throw InputError("bad_match", "the game is not of this match");
      }
      if (standings.has(game.index)) {
        throw InputError("bad_match", fmt::format("game {} is there twice", game.index + 1));
      }
      standings.add(game);
    } catch (const InputError& failure) {
      throw InputError(failure.code(),
                       fmt::format("{}:{}: {}. Delete that line and the match can be resumed.",
                                   games_.path().string(), number, failure.what()));
    }
  }
}

void Archive::append(const PlayedGame& game) {
  games_.append(to_ggf_line(game));
}

}  // namespace outflank::match
