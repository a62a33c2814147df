// The user's browser, and the folder where programs keep that user's data.
#pragma once

#include <filesystem>
#include <string>

namespace outflank {

// Does not wait for the browser. False if nothing could be started.
bool open_in_browser(const std::string& url);

std::filesystem::path user_data_folder();  // Empty if the user has none.

}  // namespace outflank
