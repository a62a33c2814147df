#include "tools/study/board_site.hpp"

#include <string>
#include <utility>

#include "book/games/formats/json_game.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"
#include "embedded/study_board.hpp"
#include "protocol/json/version.hpp"

namespace outflank::study {
namespace {

// In the form that embed_folder() gives them.
http::Site::Files unpack(std::string_view bundle) {
  std::string_view list = take_field(bundle, '\n');
  http::Site::Files files;
  while (!list.empty()) {
    std::string_view entry = take_field(list, ';');
    const std::size_t size = std::stoul(std::string(take_field(entry, ' ')));
    files.emplace('/' + std::string(entry), bundle.substr(0, size));
    bundle.remove_prefix(size);
  }
  return files;
}

}  // namespace

std::shared_ptr<const http::Site> board_site(const std::vector<GameRecord>& games,
                                             http::Site::Api api) {
  Json config{{"server", true},
              {"database", !api.path.empty()},
              {"version", version()},
              {"games", Json::array()}};
  for (const GameRecord& record : games) {
    config["games"].push_back(Json::parse(write_json_game(record)));
  }
  http::Site::Files files = unpack(embedded::study_board());
  files["/config.json"] = json_line(config) + '\n';
  return std::make_shared<const http::Site>(std::move(files), std::move(api));
}

}  // namespace outflank::study
