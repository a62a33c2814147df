#include "tools/match/archive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "protocol/client/engine_log.hpp"
#include "protocol/dialects/byte_stream.hpp"

namespace outflank::match {
namespace {

bool holds_something(const std::filesystem::path& file) {
  std::error_code missing;
  return std::filesystem::file_size(file, missing) > 0 && !missing;
}

// Files with our names are ours only if our match.json is beside them. Others must not be touched.
void refuse_foreign_files(const MatchConfig& config, const std::filesystem::path& games) {
  if (std::error_code ignored; std::filesystem::exists(settings_path(config), ignored)) {
    read_settings(settings_path(config));
    return;
  }
  std::vector<std::filesystem::path> files{games};
  for (std::size_t engine = 0; engine < config.engines.size(); ++engine) {
    files.push_back(log_path(config, engine));
    files.push_back(older_log_path(files.back()));
  }
  if (const auto found = std::ranges::find_if(files, holds_something); found != files.end()) {
    throw Error(ErrorCode::kBadMatch,
                found->string() +
                    " has no match.json beside it, so it is not of a match that "
                    "can be resumed; choose another --out");
  }
}

// Returns the path of the games.
std::filesystem::path prepare_folder(const MatchConfig& config) {
  std::filesystem::path games = config.folder / "games.ggf";
  refuse_foreign_files(config, games);
  std::error_code failure;
  std::filesystem::create_directories(config.folder, failure);
  if (failure) {
    throw Error(ErrorCode::kIoError, fmt::format("cannot make the folder {}: {}",
                                                 config.folder.string(), failure.message()));
  }
  return games;
}

// Judges a last line that lacks its end. Throws Error if it is not the start of one of our games.
bool is_whole_game(std::string_view line, const std::filesystem::path& file) {
  line = bare_line(line.substr(0, line.find('\0')));  // A power cut can leave zeros.
  if (!could_begin_ggf_line(line)) {
    throw Error(ErrorCode::kBadMatch, file.string() +
                                          ": the last line is not a game of a match. "
                                          "Delete that line and the match can be resumed.");
  }
  return line.ends_with(";)");
}

}  // namespace

Openings openings_for_folder(const MatchConfig& config) {
  if (config.openings.empty() && holds_something(settings_path(config))) {
    Openings older({}, {}, config.seed, kBuiltinOpeningsOfRelease1);
    if (read_settings(settings_path(config)).settings["--openings"] == openings_setting(older)) {
      return older;
    }
  }
  return {config.openings, config.openings_text, config.seed};
}

std::filesystem::path log_path(const MatchConfig& config, std::size_t engine) {
  std::string name = config.engines[engine].name;
  std::ranges::replace_if(
      name, [](char c) { return !is_letter(c) && !is_digit(c) && c != '-'; }, '_');
  return config.folder / fmt::format("{}-{}.log", engine + 1, name);
}

Archive::Archive(const MatchConfig& config, const Settings& settings, EngineFiles& files,
                 Standings& standings)
    : settings_path_(settings_path(config)), games_(prepare_folder(config)) {
  if (!games_.empty()) {
    saved_ = read_settings(settings_path_);
    require_same_settings(saved_.settings, settings, config);
    if (saved_.checksums) {
      files.require_as_saved(*saved_.checksums);
    }
    games_.mend_last_line(
        [this](std::string_view line) { return is_whole_game(line, games_.path()); });
    recount(config, standings);
  }
  save({settings, saved_.checksums});
}

void Archive::save(SettingsFile content) {
  if (content != saved_) {
    write_settings(settings_path_, content);
    saved_ = std::move(content);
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
        throw Error(ErrorCode::kBadMatch, "the game is not of this match");
      }
      if (standings.has(game.index)) {
        throw Error(ErrorCode::kBadMatch, fmt::format("game {} is there twice", game.index + 1));
      }
      standings.add(game);
    } catch (const Error& failure) {
      throw Error(failure.code(),
                  fmt::format("{}:{}: {}. Delete that line and the match can be resumed.",
                              games_.path().string(), number, failure.what()));
    }
  }
}

}  // namespace outflank::match
