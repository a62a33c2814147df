// The actions that take files from the page, and give it files.
#include <algorithm>
#include <map>

#include "book/database/names.hpp"
#include "book/games/game_writers.hpp"
#include "book/io/text.hpp"
#include "protocol/json/parse.hpp"
#include "tools/study/backup.hpp"
#include "tools/study/call.hpp"
#include "tools/study/game_json.hpp"
#include "tools/study/import.hpp"

namespace outflank::study::actions {
namespace {

struct Upload {
  std::string name;
  std::string_view bytes;

  std::unique_ptr<ByteInput> open() const {
    return std::make_unique<ByteInput>(name, std::string(bytes));
  }
  std::string suffix() const {
    return lower_case(name.substr(std::min(name.rfind('.'), name.size())));
  }
};

std::vector<Upload> uploads_of(const Call& call) {
  std::vector<Upload> uploads;
  std::string_view rest = call.attachment();
  const nlohmann::json* files = json::find_member(call.keys(), "files");
  for (const nlohmann::json& file : files == nullptr ? nlohmann::json::array() : *files) {
    if (!file.is_object()) {
      json::refuse("files", file, "a list of objects");
    }
    std::string name;
    std::uint64_t size = 0;
    json::store_members(file, {{"name", &name}, {"size", &size}});
    if (size > rest.size()) {
      throw Error(ErrorCode::kBadRequest, "the request ends within the file " + excerpt(name));
    }
    uploads.push_back({printable(name), rest.substr(0, size)});
    rest.remove_prefix(size);
  }
  return uploads;
}

// The file is known by its suffix, since a browser may have saved it as "WTHOR (1).JOU".
FindNeighbour neighbours_among(const std::vector<Upload>& uploads) {
  return [&uploads](const std::string& name) {
    const auto found = std::ranges::find(uploads, Upload{name, {}}.suffix(), &Upload::suffix);
    return found == uploads.end() ? nullptr : found->open();
  };
}

Json most_frequent(const std::map<std::string, int>& games_by_player) {
  constexpr std::size_t kOffered = 8;
  std::vector<std::pair<std::string, int>> players(games_by_player.begin(), games_by_player.end());
  std::ranges::stable_sort(players, std::greater(), &std::pair<std::string, int>::second);
  Json offered = Json::array();
  for (const auto& [name, games] : players) {
    if (offered.size() < kOffered && !database::folded_name(name).empty()) {
      offered.push_back({{"name", name}, {"games", games}});
    }
  }
  return offered;
}

}  // namespace

Json import_games(Call& call) {
  constexpr std::size_t kMostErrors = 20;
  constexpr std::size_t kMostIds = 1000;
  std::string text;
  TextOptions options;
  call.read({{"text", &text}, {"encoding", &options.encoding}}, {"files"});
  std::vector<Upload> uploads = uploads_of(call);
  if (!text.empty()) {
    uploads.push_back({"", text});
  }

  std::vector<std::string> errors;
  std::size_t bad = 0;
  std::size_t unnamed = 0;
  std::map<std::string, int> games_by_player;
  const auto on_error = [&](const Error& error) {
    if (bad++ < kMostErrors) {
      errors.emplace_back(error.what());
    }
  };
  const auto on_game = [&](const GameRecord& record, const Import& so_far) {
    ++games_by_player[record.black];
    ++games_by_player[record.white];
    unnamed += record.black.empty() && record.white.empty() ? 1 : 0;
    if (call.is_time_to_report()) {
      call.report({{"done", so_far.bytes_read()},
                   {"total", call.attachment().size() + text.size()},
                   {"added", so_far.added()},
                   {"known", so_far.known()}});
    }
  };
  Import job(call.games(), call.stop(), {on_error, on_game});
  for (const Upload& upload : uploads) {
    GameReader reader(upload.open(), neighbours_among(uploads), options);
    job.read(reader);
  }
  job.store();
  return {{"added", job.added()},
          {"known", job.known()},
          {"bad", bad},
          {"errors", errors},
          {"unnamed", unnamed},
          {"ids", job.ids().size() <= kMostIds ? Json(job.ids()) : Json()},
          {"players", most_frequent(games_by_player)}};
}

Json export_games(Call& call) {
  constexpr std::size_t kPartBytes = std::size_t{256} << 10;
  std::string format;
  call.read_selection({{.name = "format", .target = &format, .choices = game_format_names()}});
  // Each line's end is sent with the next line, and the last one ends the reply.
  std::string part;
  const char* line_end = "";
  const LineSink write = [&](const std::string& line) {
    if (part.size() >= kPartBytes) {
      call.send_file_part(std::exchange(part, {}));
    }
    part += std::exchange(line_end, "\n") + line;
    return !call.stop().stop_requested();
  };
  if (format.empty()) {
    write_backup(call.games(), write);
  } else {
    const std::optional<Position> position = call.position_if_given();
    database::Explorer explorer(call.games(), call.filter());
    for (const database::GameId id : selected_games(explorer, call).ids()) {
      if (!write(game_writer(format)(load_game_at(call.games(), id, position).record))) {
        break;
      }
    }
  }
  if (!part.empty()) {
    call.send_file_part(std::move(part));
  }
  return nullptr;
}

}  // namespace outflank::study::actions
