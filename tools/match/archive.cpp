#include "tools/match/archive.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "book/input.hpp"
#include "book/text.hpp"
#include "engine/error.hpp"

namespace outflank::match {

Archive::Archive(const MatchConfig& config, const Settings& settings, Standings& standings)
    : path_(config.folder / "games.ggf") {
  std::error_code failure;
  std::filesystem::create_directories(config.folder, failure);
  if (failure) {
    throw InputError("io_error", fmt::format("cannot make the folder {}: {}",
                                             config.folder.string(), failure.message()));
  }
  file_ = Descriptor(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!file_) {
    fail_to_write();
  }
  if (flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError("busy", "another match is running in " + config.folder.string());
  }
  size_ = std::max<off_t>(lseek(file_.get(), 0, SEEK_END), 0);

  const std::filesystem::path settings_file = config.folder / "match.json";
  const bool has_settings = std::filesystem::exists(settings_file, failure);
  const Settings saved = has_settings ? read_settings(settings_file) : Settings{};
  if (size_ > 0) {
    if (!has_settings) {
      throw InputError("bad_match", path_.string() +
                                        " has no match.json beside it, so it cannot be resumed; "
                                        "choose another --out");
    }
    require_same_settings(saved, settings, config);
    mend_last_line();
    recount(config, standings);
  }
  if (saved != settings) {
    write_settings(settings_file, settings);
  }
}

// A kill or a power cut can leave part of a game, and an editor a whole one without its line end.
void Archive::mend_last_line() {
  std::string tail(std::min<std::size_t>(size_, kMaxRecordBytes), '\0');
  const auto tail_size = static_cast<off_t>(tail.size());
  if (pread(file_.get(), tail.data(), tail.size(), size_ - tail_size) != tail_size) {
    throw InputError("io_error", "cannot read " + path_.string());
  }
  const std::string_view rest = std::string_view(tail).substr(tail.find_last_of("\r\n") + 1);
  if (rest.empty()) {
    return;
  }
  const bool whole = trim(rest).ends_with(";)");
  size_ += whole ? 1 : -static_cast<off_t>(rest.size());
  if (whole ? !file_.write_all("\n") : ftruncate(file_.get(), size_) != 0) {
    fail_to_write();
  }
}

void Archive::recount(const MatchConfig& config, Standings& standings) {
  ByteInput bytes(path_);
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
                                   path_.string(), number, failure.what()));
    }
  }
}

void Archive::append(const PlayedGame& game) {
  const std::string line = to_ggf_line(game);
  if (!file_.write_all(line)) {
    const int cause = errno;
    // If this fails too, the next run cuts the fragment off.
    [[maybe_unused]] const int cut = ftruncate(file_.get(), size_);
    errno = cause;
    fail_to_write();
  }
  size_ += static_cast<off_t>(line.size());
}

void Archive::fail_to_write() const {
  const std::string cause = std::generic_category().message(errno);
  throw InputError("io_error", fmt::format("cannot write {}: {}", path_.string(), cause));
}

}  // namespace outflank::match
