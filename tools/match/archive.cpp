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

std::filesystem::path games_path(const std::filesystem::path& folder) {
  return folder / "games.ggf";
}

bool holds_something(const std::filesystem::path& file) {
  std::error_code missing;
  return std::filesystem::file_size(file, missing) > 0 && !missing;
}

// Files with our names are ours only if our match.json is beside them. Others must not be touched.
void refuse_foreign_files(const MatchConfig& config, const std::filesystem::path& games) {
  if (std::error_code ignored; std::filesystem::exists(settings_path(config.folder), ignored)) {
    read_settings(settings_path(config.folder));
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
  std::filesystem::path games = games_path(config.folder);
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

std::optional<Settings> settings_of_saved_games(const std::filesystem::path& folder) {
  if (folder.empty() || !holds_something(games_path(folder)) ||
      !holds_something(settings_path(folder))) {
    return std::nullopt;
  }
  return read_settings(settings_path(folder)).settings;
}

void fit_to_folder(MatchConfig& config) {
  if (const std::optional<Settings> saved = settings_of_saved_games(config.folder)) {
    adopt_history(config, *saved);
  }
  give_unique_names(config.engines);
}

Openings openings_for_folder(const MatchConfig& config) {
  if (config.openings.empty() && holds_something(settings_path(config.folder))) {
    Openings older({}, {}, config.seed, kBuiltinOpeningsOfRelease1);
    if (read_settings(settings_path(config.folder)).settings["--openings"] ==
        openings_setting(older)) {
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

void read_saved_games(const std::filesystem::path& folder, const Recount& recount) {
  const std::filesystem::path file = games_path(folder);
  if (!holds_something(file)) {
    return;
  }
  ByteInput bytes(file);
  TextInput text(bytes);
  std::vector<bool> seen;
  for (std::size_t number = 1; const auto line = text.read_line(); ++number) {
    const bool is_cut_short = text.line_number() == number && !is_whole_game(*line, file);
    if (trim(*line).empty() || is_cut_short) {
      continue;
    }
    try {
      const PlayedGame game = from_ggf_line(*line);
      seen.resize(std::max<std::size_t>(seen.size(), game.index + 1));
      if (seen[game.index]) {
        throw Error(ErrorCode::kBadMatch, fmt::format("game {} is there twice", game.index + 1));
      }
      seen[game.index] = true;
      recount(game);
    } catch (const Error& failure) {
      throw Error(failure.code(),
                  fmt::format("{}:{}: {}. Delete that line and the match can be resumed.",
                              file.string(), number, failure.what()));
    }
  }
}

Archive::Archive(const MatchConfig& config, const Settings& settings, EngineFiles& files,
                 const Recount& recount)
    : settings_path_(settings_path(config.folder)),
      settings_(settings),
      games_(prepare_folder(config)) {
  if (!games_.empty()) {
    saved_ = read_settings(settings_path_);
    require_same_settings(saved_.settings, settings, config);
    first_new_engine_ = outline_of(saved_.settings).engines.size();
    if (saved_.checksums) {
      files.require_as_saved(*saved_.checksums, first_new_engine_);
    }
    games_.mend_last_line(
        [this](std::string_view line) { return is_whole_game(line, games_.path()); });
    read_saved_games(config.folder, recount);
  }
  if (first_new_engine_ == 0 || first_new_engine_ == config.engines.size()) {
    save({settings, saved_.checksums});
  }
}

void Archive::save(SettingsFile content) {
  if (content != saved_) {
    write_settings(settings_path_, content);
    saved_ = std::move(content);
  }
}

}  // namespace outflank::match
