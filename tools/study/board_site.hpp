// The study board as a site of the server.
#pragma once

#include <memory>
#include <vector>

#include "book/games/game_record.hpp"
#include "protocol/net/http/site.hpp"

namespace outflank::study {

// The page opens with `games`. Without an `api` it has no database.
std::shared_ptr<const http::Site> board_site(const std::vector<GameRecord>& games = {},
                                             http::Site::Api api = {});

}  // namespace outflank::study
