// The path /v1/study, through which the page uses the database.
#pragma once

#include <filesystem>

#include "protocol/json/search_options.hpp"
#include "protocol/net/http/site.hpp"

namespace outflank::study {

// Creates the database if it is missing. Throws Error if it cannot be used.
http::Site::Api database_api(const std::filesystem::path& file, const SearchOptions& search);

}  // namespace outflank::study
